//! Finds the chunks of a WAV file, whose stated sizes are often wrong, and which symphonia takes at their word.

use std::ops::Range;

use engine_core::Result;

use crate::recording::CUT_SHORT;

/// A program that writes to a pipe cannot go back for the sizes, and states 0, or this or more.
const UNKNOWN_SIZE: u32 = 0x7FFF_0000;
const CHUNK_HEADER: usize = 8;

pub struct Wav<'a> {
    /// A tidy header, to be read in front of the data.
    pub header: Vec<u8>,
    pub data: &'a [u8],
    /// The frames that repeat, if not all: as a rule, the first loop of the sampler chunk.
    pub repeated: Option<Range<u64>>,
}

fn dword(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

impl<'a> Wav<'a> {
    pub fn begins(file: &[u8]) -> bool {
        matches!(file.get(..4), Some(b"RIFF" | b"RF64")) && file.get(8..12) == Some(b"WAVE")
    }

    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let is_finished = dword(file, 4).is_some_and(|size| size as usize == file.len() - CHUNK_HEADER);
        let (mut format, mut data, mut long_size, mut repeated) = (None, None, None, None);
        let (mut frames, mut at) = (None, 12);
        while let Some(stated) = dword(file, at + 4) {
            let (name, rest) = (&file[at..at + 4], &file[at + CHUNK_HEADER..]);
            let mut body = &rest[..rest.len().min(stated as usize)];
            match name {
                b"fmt " => format = Some(body),
                b"ds64" => long_size = dword(body, 8),
                b"fact" => frames = dword(body, 0).filter(|frames| *frames > 0),
                b"smpl" => repeated = first_loop(body),
                b"data" if data.is_none() => {
                    let size = long_size.unwrap_or(stated);
                    let is_unknown = size >= UNKNOWN_SIZE || size == 0 && !is_finished;
                    // Some programs count the header in the size of the data.
                    if !is_unknown && size as usize > file.len() {
                        return Err(CUT_SHORT.into());
                    }
                    body = if is_unknown { rest } else { &rest[..rest.len().min(size as usize)] };
                    data = Some(body);
                }
                _ => {}
            }
            at += CHUNK_HEADER + body.len();
            // A chunk of odd length is meant to be followed by a zero.
            at += usize::from(body.len() % 2 == 1 && !file.get(at).is_some_and(u8::is_ascii_alphabetic));
        }
        let (Some(format), Some(data)) = (format, data) else { return Err(CUT_SHORT.into()) };
        // ADPCM fills its last block up, which would be a gap in a loop.
        let is_adpcm = matches!(format, [0x02 | 0x11, 0, ..]);
        let repeated = repeated.or(frames.filter(|_| is_adpcm).map(|frames| 0..frames.into()));
        let format = &format[..format.len() & !1];
        let size = |bytes: usize| u32::try_from(bytes).unwrap_or(u32::MAX).to_le_bytes();
        let whole = size(4 + 2 * CHUNK_HEADER + format.len() + data.len());
        let header = [
            b"RIFF".as_slice(),
            &whole,
            b"WAVEfmt ",
            &size(format.len()),
            format,
            b"data",
            &size(data.len()),
        ];
        Ok(Self { header: header.concat(), data, repeated })
    }
}

fn first_loop(sampler: &[u8]) -> Option<Range<u64>> {
    let (loops, first, last) = (dword(sampler, 28)?, dword(sampler, 44)?, dword(sampler, 48)?);
    (loops > 0).then(|| first.into()..u64::from(last) + 1)
}
