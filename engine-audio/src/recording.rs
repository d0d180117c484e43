//! A sound file, checked and split into packets that are still compressed.

use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;
use std::sync::Arc;

use engine_core::audio::SoundInfo;
use engine_core::{Error, Result};
use kira::Frame;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error as FileError;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

use crate::decoder::Decoder;

/// The longest sound: 64 MiB decoded, or nearly three minutes at 48 kHz. Music may be longer.
pub const MAX_SOUND_FRAMES: u32 = 1 << 23;

const RATES: RangeInclusive<u32> = 1_000..=384_000;
/// Two MPEG frames. Encoders differ on whether the stated length counts the header and the padding.
const MP3_LENGTH_SLACK: u64 = 2 * 1152;

const WRONG_TYPE: &str = "not a WAV, Ogg Vorbis, MP3 or FLAC file";
const CUT_SHORT: &str = "the file is cut short";
const NO_SOUND: &str = "the file holds no sound";

/// With the container gone, playing on and looping need no reading, seeking or allocation.
pub struct Recording {
    pub codec: AudioCodecParameters,
    pub packets: Vec<Packet>,
    pub rate: u32,
    channels: u16,
    frames: u64,
}

/// A whole sound, decoded.
pub struct Samples {
    pub info: SoundInfo,
    pub frames: Vec<Frame>,
}

impl Recording {
    pub fn read(file: &[u8]) -> Result<Arc<Self>> {
        let mut reader = open(file)?;
        let track = reader.default_track(TrackType::Audio).ok_or(WRONG_TYPE)?.clone();
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(WRONG_TYPE)?.clone();
        let rate = codec.sample_rate.unwrap_or(0);
        if !RATES.contains(&rate) {
            return Err(
                format!("its rate is {rate} Hz, but must be {} to {}", RATES.start(), RATES.end()).into()
            );
        }
        let channels = match codec.channels.as_ref().map_or(0, |channels| channels.count()) {
            count @ (1 | 2) => count as u16,
            count => return Err(format!("it has {count} channels, but must be mono or stereo").into()),
        };

        let (mut packets, mut frames) = (Vec::new(), 0);
        while let Some(packet) = reader.next_packet().map_err(explain)? {
            if packet.track_id == track.id {
                frames = packet.dur.get().saturating_add(frames);
                packets.push(packet);
            }
        }
        let slack = if codec.codec == CODEC_ID_MP3 { MP3_LENGTH_SLACK } else { 0 };
        if frames < track.num_frames.unwrap_or(0).saturating_sub(slack) {
            return Err(CUT_SHORT.into());
        }
        Ok(Arc::new(Self { codec, packets, rate, channels, frames }))
    }

    /// Decodes everything.
    pub fn decode(self: Arc<Self>) -> Result<Samples> {
        let check_length = |frames: u64| match frames > MAX_SOUND_FRAMES.into() {
            true => Err(format!("a sound may have {MAX_SOUND_FRAMES} frames at most; load it as music")),
            false => Ok(()),
        };
        check_length(self.frames)?;
        let mut frames = Vec::with_capacity(self.frames as usize);
        let mut decoder = Decoder::new(self.clone())?;
        while decoder.append_next(&mut frames) {
            // A packet may hold more than it claimed.
            check_length(frames.len() as u64)?;
        }
        if frames.is_empty() {
            return Err(NO_SOUND.into());
        }
        let info = SoundInfo { rate: self.rate, channels: self.channels, frames: frames.len() as u32 };
        Ok(Samples { info, frames })
    }

    /// Decodes just enough to know that it will play.
    pub fn probe(self: Arc<Self>) -> Result<Arc<Self>> {
        let (mut decoder, mut frames) = (Decoder::new(self.clone())?, Vec::new());
        while frames.is_empty() {
            if !decoder.append_next(&mut frames) {
                return Err(NO_SOUND.into());
            }
        }
        Ok(self)
    }
}

fn open(file: &[u8]) -> Result<Box<dyn FormatReader + '_>> {
    if file.is_empty() {
        return Err("the file is empty".into());
    }
    // Given a source that can seek, symphonia guesses the length of an MP3 that states none, and then
    // cuts the sound off at its guess.
    let source = ReadOnlySource::new(Cursor::new(after_id3_tags(file).ok_or(CUT_SHORT)?));
    let stream = MediaSourceStream::new(Box::new(source), Default::default());
    let probe = symphonia::default::get_probe();
    probe.probe(&Default::default(), stream, Default::default(), Default::default()).map_err(explain)
}

/// A cover picture in an ID3v2 tag can look like MPEG frames, or outlast symphonia's search for them.
fn after_id3_tags(mut file: &[u8]) -> Option<&[u8]> {
    while let [b'I', b'D', b'3', _, _, _, a, b, c, d, rest @ ..] = file {
        let size = [a, b, c, d].iter().fold(0, |size, &&byte| size << 7 | usize::from(byte));
        file = rest.get(size..)?;
    }
    Some(file)
}

pub fn explain(error: FileError) -> Error {
    match error {
        FileError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => CUT_SHORT.into(),
        FileError::Unsupported(detail) if detail.contains("probe") => WRONG_TYPE.into(),
        FileError::Unsupported(detail) => format!("its encoding cannot be played ({detail})").into(),
        FileError::ResetRequired => "it chains several Ogg streams, but must hold one".into(),
        error => format!("the file is damaged ({error})").into(),
    }
}
