//! Writes each picture as the part of it that has changed.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::Duration;

use engine_core::Result;
use engine_core::assets::Image;
use engine_core::math::{UVec2, uvec2};
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::palette::{Palette, Rgb};

/// The last byte of a GIF.
const TRAILER: u8 = 0x3b;
/// In hundredths of a second. Browsers show a shorter delay as 10.
const SHORTEST_DELAY: u16 = 2;

pub struct Writer {
    path: PathBuf,
    goes_on: bool,
    /// It is opened with the first picture, which gives the size.
    output: Option<Output>,
    shown: Vec<Rgb>,
    /// The latest change and its time. How long it shows is known only at the next.
    pending: Option<(Frame<'static>, Duration)>,
}

struct Output {
    file: File,
    encoder: Encoder<Vec<u8>>,
    size: UVec2,
}

impl Writer {
    pub fn new(path: PathBuf, goes_on: bool) -> Self {
        Self { path, goes_on, output: None, shown: Vec::new(), pending: None }
    }

    pub fn add(&mut self, picture: Image, from: Duration) -> Result {
        let size = match &self.output {
            Some(output) => output.size,
            None => self.output.insert(self.open(picture.size)?).size,
        };
        let pixels = stretched(&picture, size);
        if let Some(frame) = change(&self.shown, &pixels, size.x as usize) {
            self.write_pending(from)?;
            (self.pending, self.shown) = (Some((frame, from)), pixels);
        }
        Ok(())
    }

    pub fn finish(mut self, end: Duration) -> Result {
        self.write_pending(end)
    }

    fn open(&self, size: UVec2) -> Result<Output> {
        let (mut file, mut start) = (
            File::options()
                .read(self.goes_on)
                .write(true)
                .create(true)
                .truncate(!self.goes_on)
                .open(&self.path)?,
            [0; 10],
        );
        let has_begun = self.goes_on && file.read_exact(&mut start).is_ok();
        let [.., width, height] = start.as_chunks().0 else { return Err("it is damaged".into()) };
        let [width, height] = match has_begun {
            true => [*width, *height].map(u16::from_le_bytes),
            false => [size.x.try_into()?, size.y.try_into()?],
        };
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        if has_begun {
            encoder.get_mut().clear();
            file.seek(SeekFrom::End(-1))?;
        }
        Ok(Output { file, encoder, size: uvec2(width.into(), height.into()) })
    }

    /// The file is a whole GIF after each, so a game that is killed leaves one too.
    fn write_pending(&mut self, until: Duration) -> Result {
        let (Some((mut frame, from)), Some(output)) = (self.pending.take(), &mut self.output) else {
            return Ok(());
        };
        // The times are rounded, not the lengths, so that no error adds up.
        let [from, until] = [from, until].map(|time| (time.as_millis() + 5) / 10);
        frame.delay = u16::try_from(until - from).unwrap_or(u16::MAX).max(SHORTEST_DELAY);
        output.encoder.write_frame(&frame)?;
        let mut bytes = std::mem::take(output.encoder.get_mut());
        bytes.push(TRAILER);
        output.file.write_all(&bytes)?;
        Ok(output.file.seek_relative(-1)?)
    }
}

/// A GIF has one size, whatever becomes of the window.
fn stretched(picture: &Image, size: UVec2) -> Vec<Rgb> {
    let (pixels, mut stretched) =
        (picture.rgba.as_chunks::<4>().0, Vec::with_capacity(size.element_product() as usize));
    for y in 0..size.y {
        let row = &pixels[(y * picture.size.y / size.y * picture.size.x) as usize..];
        stretched.extend(
            (0..size.x).map(|x| row[(x * picture.size.x / size.x) as usize]).map(|[r, g, b, _]| [r, g, b]),
        );
    }
    stretched
}

/// The smallest rectangle that turns `shown` into `pixels`, clear where they agree.
fn change(shown: &[Rgb], pixels: &[Rgb], width: usize) -> Option<Frame<'static>> {
    let changed: Vec<usize> =
        (0..pixels.len()).filter(|&place| shown.get(place) != Some(&pixels[place])).collect();
    let (top, bottom) = (changed.first()? / width, changed.last()? / width);
    let columns = changed.iter().map(|place| place % width);
    let (left, right) = (columns.clone().min()?, columns.max()?);

    let palette = Palette::of(changed.iter().map(|&place| pixels[place]));
    let (columns, rows) = (right - left + 1, bottom - top + 1);
    let mut buffer = vec![Palette::CLEAR; columns * rows];
    for place in changed {
        buffer[(place / width - top) * columns + place % width - left] = palette.index_of(pixels[place]);
    }
    Some(Frame {
        left: left as u16,
        top: top as u16,
        width: columns as u16,
        height: rows as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(Palette::CLEAR),
        palette: Some(palette.colors.into_flattened()),
        buffer: buffer.into(),
        ..Frame::default()
    })
}
