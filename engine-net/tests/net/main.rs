//! All of it runs on loopback.

use std::cell::RefCell;
use std::net::UdpSocket;
use std::rc::Rc;
use std::time::Duration;

use engine_core::net::{Ending, Identity, Match, NetSystem, Order, PackedInput, Stage};
use engine_core::testing::{CountingHeap, HeapUse, contracts, wait_for};
use engine_core::{Config, Random, Result};
use engine_net::{GgrsNet, Peer, Transport};

#[global_allocator]
static HEAP: CountingHeap = CountingHeap;

const ANY_PORT: &str = "127.0.0.1:0";

#[test]
fn udp_keeps_the_contract() {
    contracts::net(ANY_PORT, || Box::new(GgrsNet::new(&Config::default())));
}

#[test]
fn a_slow_and_lossy_network_keeps_the_contract() {
    let config = Config { net_lag: Duration::from_millis(80), net_loss: 0.1, ..Config::default() };
    contracts::net(ANY_PORT, || Box::new(GgrsNet::new(&config)));
}

fn identity() -> Identity {
    Identity { game: "Duel".into(), version: "1.0".into(), assets: 7 }
}

fn open(plan: &Match, identity: Identity) -> GgrsNet {
    let mut net = GgrsNet::new(&Config::default());
    net.open(plan, identity);
    net
}

fn host() -> GgrsNet {
    open(&Match { code: "LEMON-10".into(), ..Match::host(ANY_PORT, 2) }, identity())
}

fn frame(net: &mut GgrsNet) {
    let mut orders = Vec::new();
    net.receive(&mut orders);
    net.advance(&mut |step| PackedInput { held: vec![(step / 9) as u8], once: Vec::new() }, &mut orders);
    net.send();
    if orders.contains(&Order::Share) {
        net.share(vec![0; 3000], 0);
    }
}

fn run_until<T>(host: &mut GgrsNet, guest: &mut GgrsNet, found: impl Fn(&GgrsNet) -> Option<T>) -> T {
    wait_for("the guest", || {
        frame(host);
        frame(guest);
        found(guest)
    })
}

fn play(host: &mut GgrsNet, guest: &mut GgrsNet) {
    run_until(host, guest, |guest| (guest.status().stage == Stage::Playing).then_some(()));
}

#[test]
fn who_does_not_belong_is_refused_with_the_reason_on_both_sides() {
    let mut host = host();
    let address = host.status().address.clone();
    let refuse = |host: &mut GgrsNet, code, identity, reason: &str| {
        let ending = run_until(host, &mut open(&Match::join(&address, code), identity), |guest| {
            guest.status().ending.clone()
        });
        assert!(matches!(&ending, Ending::Refused(given) if given.contains(reason)), "{ending}");
        assert!(host.status().news.contains(reason), "{}", host.status().news);
    };
    refuse(&mut host, "MELON-10", identity(), "the code is wrong");
    refuse(
        &mut host,
        "LEMON-10",
        Identity { game: "Golf\n".into(), ..identity() },
        "\"Duel\", and the guest \"Golf\"",
    );
    refuse(
        &mut host,
        "LEMON-10",
        Identity { version: "1.1".into(), ..identity() },
        "version 1.0, and the guest 1.1",
    );
    refuse(&mut host, "LEMON-10", Identity { assets: 8, ..identity() }, "different assets");

    // As someone might type it.
    let mut guest = open(&Match::join(&format!(" {address} "), "lemon 1o"), identity());
    play(&mut host, &mut guest);
    refuse(&mut host, "LEMON-10", identity(), "the game is full");
}

#[test]
fn a_host_that_does_not_answer_and_an_address_that_cannot_be_used_are_told() {
    let deaf = UdpSocket::bind(ANY_PORT).unwrap();
    let address = deaf.local_addr().unwrap().to_string();
    for (plan, cause) in [
        (Match::host(&address, 2), "cannot host at 127"),
        (Match::join("127.0.0.1", ""), "cannot join"),
        (Match::host(ANY_PORT, 5), "not 5"),
    ] {
        let ending = open(&plan, identity()).status().ending.clone().unwrap();
        assert!(ending.to_string().contains(cause), "{ending}");
    }
    let mut guest = open(&Match::join(&address, "any"), identity());
    assert_eq!(
        run_until(&mut GgrsNet::new(&Config::default()), &mut guest, |guest| guest.status().ending.clone()),
        Ending::NoAnswer
    );
}

/// UDP that keeps a copy of what it sends.
struct Tapped(UdpSocket, Rc<RefCell<Vec<Vec<u8>>>>, [u8; 2000]);

impl Transport for Tapped {
    fn send(&mut self, _: Option<Peer>, packet: &[u8]) {
        self.1.borrow_mut().push(packet.into());
        self.0.send(packet).unwrap();
    }

    fn receive(&mut self) -> Result<Option<(Peer, &[u8])>> {
        Ok(self.0.recv(&mut self.2).ok().map(|length| (Peer::Id(0), &self.2[..length])))
    }
}

#[test]
fn junk_cut_repeated_and_oversized_packets_neither_disturb_a_match_nor_grow_memory() {
    let (mut host, sent) = (host(), Rc::new(RefCell::new(Vec::new())));
    let (address, tap) = (host.status().address.clone(), sent.clone());
    let socket = move || {
        UdpSocket::bind(ANY_PORT)
            .and_then(|socket| socket.connect(&address).and(socket.set_nonblocking(true)).map(|()| socket))
    };
    let noise = socket().unwrap();
    let mut guest = GgrsNet::over(&Config::default(), move |_| {
        Ok((Box::new(Tapped(socket()?, tap.clone(), [0; 2000])), String::new()))
    });
    guest.open(&Match::join("", "LEMON-10"), identity());
    play(&mut host, &mut guest);
    let (genuine, mut random) = (sent.borrow().clone(), Random::new(1));
    assert!(
        genuine.iter().all(|packet| !packet.windows(4).any(|text| text == b"Duel")),
        "nothing is readable"
    );

    let mut pester = |host: &mut GgrsNet, guest: &mut GgrsNet, frames| {
        for _ in 0..frames {
            for _ in 0..50 {
                let mut packet = genuine[random.below(genuine.len() as u32) as usize].clone();
                let at = random.below(packet.len() as u32) as usize;
                match random.below(5) {
                    0 => packet.truncate(at),
                    1 => packet[at] ^= 1,
                    2 => packet.fill_with(|| random.below(256) as u8),
                    3 if at.is_multiple_of(8) => packet.resize(20_000, 7),
                    _ => {}
                }
                noise.send(&packet).unwrap();
            }
            frame(host);
            frame(guest);
            sent.borrow_mut().clear();
            std::thread::sleep(Duration::from_millis(2));
        }
    };
    pester(&mut host, &mut guest, 200);
    let growth = HeapUse::of(|| pester(&mut host, &mut guest, 600)).1.growth;
    assert!(growth < 20_000, "{growth}");
    assert_eq!([host.status().stage, guest.status().stage], [Stage::Playing; 2]);

    // The guest's own knocks, played again after it has left, and at another host with the same code.
    guest.close(Ending::Left);
    let mut other = self::host();
    for host in [&mut host, &mut other] {
        noise.connect(&host.status().address).unwrap();
        for packet in &genuine {
            frame(host);
            noise.send(packet).unwrap();
        }
        frame(host);
        assert_eq!(host.status().players.len(), 1);
    }
}

#[test]
fn mutated_messages_never_panic_the_parser() {
    // One message for GGRS, with input whose run lengths unpack to 2 GiB.
    let good = [1, 6, 0, 1, 0, 12, 9, 2, 0, 0, 0, 0, 5, 0xFD, 0xFF, 0xFF, 0xFF, 0x0F];
    let mut random = Random::new(2);
    for _ in 0..20_000 {
        let mut bytes = good.to_vec();
        bytes.resize_with(good.len() + random.below(20) as usize, || random.below(256) as u8);
        (0..random.below(4))
            .for_each(|_| bytes[random.below(good.len() as u32) as usize] = random.below(256) as u8);
        let largest = HeapUse::of(|| engine_net::parse_for_fuzzing(&bytes)).1.largest;
        assert!(largest <= 1 << 20, "{largest} for {bytes:?}");
    }
}
