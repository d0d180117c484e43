//! A sound file, checked and split into packets that are still compressed.

use std::io::{ErrorKind, Read};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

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
use crate::formats::{PROBE, WRONG_TYPE};
use crate::loop_points;
use crate::wav::Wav;

/// The longest sound: 64 MiB decoded, or nearly three minutes at 48 kHz. Music may be longer.
pub const MAX_SOUND_FRAMES: u32 = 1 << 23;

const RATES: RangeInclusive<u32> = 1_000..=384_000;
/// Two MPEG frames. Encoders differ on whether the stated length counts the header and the padding.
const MP3_LENGTH_SLACK: u64 = 2 * 1152;

const WHOLE: Range<u64> = 0..u64::MAX;

pub const CUT_SHORT: &str = "the file is cut short";
const NO_SOUND: &str = "the file holds no sound";

/// With the container gone, playing on and looping need no reading, seeking or allocation.
pub struct Recording {
    pub codec: AudioCodecParameters,
    /// Each with the frame that it begins at.
    pub packets: Vec<(u64, Packet)>,
    /// The frames that the file says to repeat, or else all.
    pub repeated: Range<u64>,
    pub rate: u32,
    channels: u16,
    frames: u64,
}

/// A whole sound, decoded.
pub struct Samples {
    pub info: SoundInfo,
    pub frames: Vec<Frame>,
    /// What repeats when it loops; never empty.
    pub repeated: Range<usize>,
}

impl Recording {
    pub fn read(file: &[u8]) -> Result<Arc<Self>> {
        let file = after_id3_tags(file).ok_or(CUT_SHORT)?;
        let wav = Wav::begins(file).then(|| Wav::parse(file)).transpose()?;
        let mut reader = wav.as_ref().map_or_else(|| open(&[], file), |wav| open(&wav.header, wav.data))?;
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

        let tagged = reader.metadata().skip_to_latest().and_then(|tags| loop_points::from_tags(tags, rate));
        let repeated = wav.as_ref().and_then(|wav| wav.repeated.clone()).or(tagged);

        let (mut packets, mut frames, is_mp3) = (Vec::new(), 0, codec.codec == CODEC_ID_MP3);
        while let Some(packet) = reader.next_packet().map_err(explain)? {
            if packet.track_id == track.id {
                // symphonia 0.6.1 leaves an MP3's padding in `dur`, against its own docs.
                let padding = if is_mp3 { packet.trim_start.get() + packet.trim_end.get() } else { 0 };
                let end = packet.dur.get().saturating_sub(padding).saturating_add(frames);
                packets.push((std::mem::replace(&mut frames, end), packet));
            }
        }
        let slack = if is_mp3 { MP3_LENGTH_SLACK } else { 0 };
        if frames < track.num_frames.unwrap_or(0).saturating_sub(slack) {
            return Err(CUT_SHORT.into());
        }
        let repeated = repeated.filter(|repeated| repeated.start < repeated.end.min(frames)).unwrap_or(WHOLE);
        Ok(Arc::new(Self { codec, packets, repeated, rate, channels, frames }))
    }

    /// The frames of a stretch of time; `None` if it has none.
    pub fn frames_in(&self, times: Range<Duration>) -> Option<Range<u64>> {
        let frame = |time: Duration| (time.as_secs_f64() * f64::from(self.rate)).round() as u64;
        Some(frame(times.start)..frame(times.end)).filter(|frames| frames.start < frames.end.min(self.frames))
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
        let end = self.repeated.end.min(frames.len() as u64);
        let repeated = self.repeated.start.min(end - 1) as usize..end as usize;
        Ok(Samples { info, frames, repeated })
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

fn open<'a>(header: &'a [u8], rest: &'a [u8]) -> Result<Box<dyn FormatReader + 'a>> {
    if header.is_empty() && rest.is_empty() {
        return Err("the file is empty".into());
    }
    // Given a source that can seek, symphonia guesses the length of an MP3 that states none, and then
    // cuts the sound off at its guess.
    let source = ReadOnlySource::new(header.chain(rest));
    let stream = MediaSourceStream::new(Box::new(source), Default::default());
    PROBE.probe(&Default::default(), stream, Default::default(), Default::default()).map_err(explain)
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
