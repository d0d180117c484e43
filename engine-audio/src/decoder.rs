use std::ops::Range;
use std::sync::Arc;

use engine_core::Result;
use kira::Frame;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;

use crate::formats::CODECS;
use crate::recording::{Recording, explain};

/// Files of floats can hold anything. Past this a sample is no sound, and one NaN would spoil the mix.
const LOUDEST_SAMPLE: f32 = 1000.0;
/// Enough for a packet of any usual encoder.
pub const PACKET_FRAMES: usize = 8192;
/// A packet overlaps the one before it. An MP3's may also keep its bits in the 511 bytes before that.
const MP3_RESERVOIR_BYTES: usize = 511;
/// The most of an MP3 packet that is not room for those.
const MP3_HEADER_BYTES: usize = 38;

/// Turns a recording into stereo frames, a packet at a time, without the encoder's padding.
pub struct Decoder {
    recording: Arc<Recording>,
    codec: Box<dyn AudioDecoder>,
    next_packet: usize,
    /// The frame that the next packet begins at.
    position: u64,
    /// The frames of this pass, and of each later one.
    wanted: Range<u64>,
    repeated: Range<u64>,
    interleaved: Vec<f32>,
}

impl Decoder {
    pub fn new(recording: Arc<Recording>) -> Result<Self> {
        let codec = CODECS.make_audio_decoder(&recording.codec, &Default::default()).map_err(explain)?;
        let interleaved = Vec::with_capacity(2 * PACKET_FRAMES);
        let (wanted, repeated) = (0..u64::MAX, 0..u64::MAX);
        Ok(Self { recording, codec, next_packet: 0, position: 0, wanted, repeated, interleaved })
    }

    /// Makes it end where `frames` do, and [`rewind`](Self::rewind) to their start.
    pub fn repeating(self, frames: Range<u64>) -> Self {
        Self { wanted: 0..frames.end, repeated: frames, ..self }
    }

    /// False at the end. A packet that does not decode is skipped, as symphonia advises.
    pub fn append_next(&mut self, frames: &mut Vec<Frame>) -> bool {
        let next = self.recording.packets.get(self.next_packet).filter(|_| self.position < self.wanted.end);
        let Some((_, packet)) = next else { return false };
        self.next_packet += 1;
        if let Ok(decoded) = self.codec.decode(packet) {
            decoded.copy_to_vec_interleaved(&mut self.interleaved);
            let channels = decoded.num_planes();
            let sane = |sample: f32| if sample.abs() <= LOUDEST_SAMPLE { sample } else { 0.0 };
            let samples = self.interleaved.chunks_exact(channels);
            let first = self.position;
            self.position = first.saturating_add(samples.len() as u64);
            let [start, end] = [self.wanted.start, self.wanted.end]
                .map(|at| (at.clamp(first, self.position) - first) as usize);
            let samples = samples.take(end).skip(start);
            frames.extend(samples.map(|frame| Frame::new(sane(frame[0]), sane(frame[channels - 1]))));
        }
        true
    }

    pub fn rewind(&mut self) {
        let packets = &self.recording.packets;
        let start = self.repeated.start;
        let target = if start == 0 { 0 } else { packets.partition_point(|(first, _)| *first <= start) - 1 };
        let mut lead_in = target.saturating_sub(2);
        let mut lacking = if self.recording.codec.codec == CODEC_ID_MP3 { MP3_RESERVOIR_BYTES } else { 0 };
        while lacking > 0 && lead_in > 0 {
            lead_in -= 1;
            lacking =
                lacking.saturating_sub(packets[lead_in].1.data.len().saturating_sub(MP3_HEADER_BYTES).max(1));
        }
        self.codec.reset();
        packets[lead_in..target].iter().for_each(|(_, packet)| _ = self.codec.decode(packet));
        self.position = packets.get(target).map_or(0, |(first, _)| *first);
        (self.next_packet, self.wanted) = (target, self.repeated.clone());
    }
}
