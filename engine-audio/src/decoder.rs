use std::sync::Arc;

use engine_core::Result;
use kira::Frame;
use symphonia::core::codecs::audio::AudioDecoder;

use crate::recording::{Recording, explain};

/// Files of floats can hold anything. Past this a sample is no sound, and one NaN would spoil the mix.
const LOUDEST_SAMPLE: f32 = 1000.0;
/// Enough for a packet of any usual encoder.
pub const PACKET_FRAMES: usize = 8192;

/// Turns a recording into stereo frames, a packet at a time, without the encoder's padding.
pub struct Decoder {
    recording: Arc<Recording>,
    codec: Box<dyn AudioDecoder>,
    next_packet: usize,
    interleaved: Vec<f32>,
}

impl Decoder {
    pub fn new(recording: Arc<Recording>) -> Result<Self> {
        let codecs = symphonia::default::get_codecs();
        let codec = codecs.make_audio_decoder(&recording.codec, &Default::default()).map_err(explain)?;
        Ok(Self { recording, codec, next_packet: 0, interleaved: Vec::with_capacity(2 * PACKET_FRAMES) })
    }

    /// False at the end. A packet that does not decode is skipped, as symphonia advises.
    pub fn append_next(&mut self, frames: &mut Vec<Frame>) -> bool {
        let Some(packet) = self.recording.packets.get(self.next_packet) else { return false };
        self.next_packet += 1;
        if let Ok(decoded) = self.codec.decode(packet) {
            decoded.copy_to_vec_interleaved(&mut self.interleaved);
            let channels = decoded.num_planes();
            let sane = |sample: f32| if sample.abs() <= LOUDEST_SAMPLE { sample } else { 0.0 };
            let samples = self.interleaved.chunks_exact(channels);
            frames.extend(samples.map(|frame| Frame::new(sane(frame[0]), sane(frame[channels - 1]))));
        }
        true
    }

    pub fn rewind(&mut self) {
        self.next_packet = 0;
        self.codec.reset();
    }
}
