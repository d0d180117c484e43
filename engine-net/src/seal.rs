//! ChaCha20-Poly1305 under a key made from the match's code. A packet is its nonce, then the sealed bytes.

use chacha20poly1305::ChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit};
use engine_core::Result;

/// The sender's id, and its count of packets.
const NONCE_BYTES: usize = 12;
/// Crockford's base 32, which has no two signs that look alike.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

pub fn random() -> Result<u64> {
    getrandom::u64().map_err(|cause| format!("the system gives no random numbers: {cause}").into())
}

/// 60 random bits, as in `7Q2M-XD4K-91VB`.
pub fn new_code() -> Result<String> {
    let bits = random()?;
    let group = |group: u64| {
        (0..4).map(|place| char::from(ALPHABET[(bits >> (20 * group + 5 * place)) as usize % 32])).collect()
    };
    Ok([0, 1, 2].map::<_, String>(group).join("-"))
}

pub struct Seal {
    cipher: ChaCha20Poly1305,
    /// Random, so that no two senders ever use one nonce.
    pub id: u64,
    sent: u32,
}

impl Seal {
    pub fn new(code: &str) -> Result<Self> {
        // People read codes out and type them in.
        let plain = code.to_uppercase().replace([' ', '-'], "").replace('O', "0").replace(['I', 'L'], "1");
        let key = hmac_sha256::HMAC::mac(plain.trim(), "Takt match code");
        Ok(Self { cipher: ChaCha20Poly1305::new(&key.into()), id: random()?, sent: 0 })
    }

    /// `None` once the nonces are used up, which takes months of play.
    pub fn close(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        self.sent = self.sent.checked_add(1)?;
        let nonce: [u8; NONCE_BYTES] =
            [&self.id.to_le_bytes()[..], &self.sent.to_le_bytes()].concat().try_into().ok()?;
        Some([&nonce[..], &self.cipher.encrypt(&nonce.into(), bytes).ok()?].concat())
    }

    /// The sender's id, its count and the bytes, if the packet was sealed with the same code.
    pub fn open(&self, packet: &[u8]) -> Option<(u64, u32, Vec<u8>)> {
        let (nonce, sealed) = packet.split_first_chunk::<NONCE_BYTES>()?;
        let bytes = self.cipher.decrypt(&(*nonce).into(), sealed).ok()?;
        Some((u64::from_le_bytes(*nonce.first_chunk()?), u32::from_le_bytes(*nonce.last_chunk()?), bytes))
    }
}

/// Which of a sender's latest packets have come, so that none counts twice.
#[derive(Default)]
pub struct Seen {
    highest: u32,
    /// Bit n is for the packet n before the highest.
    recent: u128,
}

impl Seen {
    pub fn is_new(&mut self, count: u32) -> bool {
        if count > self.highest {
            self.recent = self.recent.unbounded_shl(count - self.highest);
            self.highest = count;
        }
        let bit = 1_u128.unbounded_shl(self.highest - count);
        let is_new = bit & !self.recent != 0;
        self.recent |= bit;
        is_new
    }
}

#[test]
fn each_packet_is_new_once_in_any_order_unless_it_is_very_late() {
    let mut seen = Seen::default();
    let answers = [3, 1, 3, 2, 1, 200, 100, 100, 72, 2].map(|count| seen.is_new(count));
    assert_eq!(answers, [true, true, false, true, false, true, true, false, false, false]);
}
