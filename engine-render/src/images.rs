//! Keeps the assets' images in the atlas, and the table by which the vertex shader finds them.

use engine_core::Result;
use engine_core::assets::{AssetSystem, Filter, Image, ImageId};
use engine_core::canvas::records::slot;
use engine_core::math::{Rect, UVec2, uvec2};

use crate::atlas::{Atlas, FIRST_PAGE, PageId, Place};
use crate::gpu::Gpu;
use crate::texture;

/// Entries in a row of the table. `TAKT_IMAGE_COLUMNS` in the shader.
const COLUMNS: usize = 256;

/// Left and top in the page, page texels per image texel, and the filter. Then the width and height in the
/// page, and two unused numbers.
pub(crate) type Entry = [f32; 8];

const SMOOTH: f32 = 0.0;
const HARD: f32 = 1.0;
const HARD_IN_PIXEL_ART: f32 = 2.0;
/// No image has slot 0, which lets glyphs and whole pages give their regions in page texels.
const WHOLE_PAGE: Entry = [0.0, 0.0, 1.0, SMOOTH, 0.0, 0.0, 0.0, 0.0];

struct Resident {
    id: ImageId,
    version: u64,
    place: Place,
    /// The revision of the assets that last listed it.
    listed: u64,
}

pub(crate) struct Images {
    /// By slot, as the entries are.
    residents: Vec<Option<Resident>>,
    entries: Vec<Entry>,
    pub table: wgpu::Texture,
    revision: Option<u64>,
    /// Whether any asset is off the first page.
    scattered: bool,
    /// The slots and pages of this frame's off-screen pictures.
    lent: Vec<(usize, PageId)>,
    is_table_stale: bool,
}

impl Images {
    pub fn new(gpu: &Gpu) -> Self {
        let table = texture::table(gpu, UVec2::ONE);
        let (residents, entries, lent) = (Vec::new(), vec![WHOLE_PAGE], Vec::new());
        Self { residents, entries, table, revision: None, scattered: false, lent, is_table_stale: true }
    }

    /// If not, batching need not look at sprites.
    pub fn is_scattered(&self) -> bool {
        self.scattered || !self.lent.is_empty()
    }

    pub fn page_of(&self, slot: usize) -> Option<PageId> {
        match self.residents.get(slot) {
            Some(Some(resident)) => Some(resident.place.page),
            _ => self.lent.get(slot.checked_sub(self.lent.first()?.0)?).map(|(_, page)| *page),
        }
    }

    pub fn entry(&self, slot: u32) -> Entry {
        self.entries.get(slot as usize).copied().unwrap_or(WHOLE_PAGE)
    }

    /// Makes `place` the image `id` for this frame. The slots of such images follow each other.
    pub fn lend(&mut self, id: ImageId, place: &Place) {
        self.lent.push((slot(id), place.page));
        self.set_entry(slot(id), place, 1, SMOOTH);
    }

    fn set_entry(&mut self, slot: usize, place: &Place, shrink: u32, filter: f32) {
        let slots = (slot + 1).next_multiple_of(COLUMNS).max(self.entries.len());
        self.residents.resize_with(slots, || None);
        self.entries.resize(slots, WHOLE_PAGE);
        let (origin, size) = (place.origin.as_vec2(), place.size.as_vec2());
        let entry = [origin.x, origin.y, 1.0 / shrink as f32, filter, size.x, size.y, 0.0, 0.0];
        self.is_table_stale |= std::mem::replace(&mut self.entries[slot], entry) != entry;
    }

    /// Uploads what is new or has changed, and frees what is gone.
    pub fn sync(&mut self, gpu: &Gpu, atlas: &mut Atlas, assets: &dyn AssetSystem) {
        self.lent.clear();
        let revision = assets.revision();
        if self.revision.replace(revision) == Some(revision) {
            return;
        }
        let mut unwritten = Vec::new();
        assets.image_versions(&mut |id, version| {
            let Some(image) = assets.image(id) else { return };
            let old = self.residents.get_mut(slot(id)).and_then(Option::as_mut).filter(|old| old.id == id);
            let Some(old) = old.filter(|old| old.version == version || old.place.size == image.size) else {
                return unwritten.push((id, version, image));
            };
            if old.version != version {
                match assets.changed_pixels(id, old.version) {
                    Some(part) => write_part(gpu, atlas, image, &old.place, part),
                    None => write(gpu, atlas, image, &old.place),
                }
            }
            (old.version, old.listed) = (version, revision);
            self.is_table_stale |=
                std::mem::replace(&mut self.entries[slot(id)][3], filter(image)) != filter(image);
        });
        // First, so that the next level takes the room of the last.
        for gone in self.residents.iter_mut().filter_map(|slot| slot.take_if(|old| old.listed != revision)) {
            atlas.free(gpu, gone.place);
            self.is_table_stale = true;
        }
        let settle = |(id, version, image)| (image, self.settle(gpu, atlas, (id, version), image, false));
        let unwritten: Vec<_> = unwritten.into_iter().map(settle).collect();
        unwritten.iter().for_each(|(image, place)| write(gpu, atlas, image, place));
    }

    /// The page to draw into for `id`, which leaves the shared pages the first time.
    pub fn target(
        &mut self,
        gpu: &Gpu,
        atlas: &mut Atlas,
        assets: &dyn AssetSystem,
        id: ImageId,
    ) -> Result<PageId> {
        let (Some(Some(resident)), Some(image)) = (self.residents.get(slot(id)), assets.image(id)) else {
            return Err("an image that is drawn into no longer exists".into());
        };
        gpu.check_size("an image that is drawn into", image.size)?;
        if resident.place.share.is_some() {
            let place = self.settle(gpu, atlas, (id, resident.version), image, true);
            write(gpu, atlas, image, &place);
        }
        Ok(self.page_of(slot(id)).unwrap_or(FIRST_PAGE))
    }

    /// Gives an image a new place, which is yet to be written.
    fn settle(
        &mut self,
        gpu: &Gpu,
        atlas: &mut Atlas,
        (id, version): (ImageId, u64),
        image: &Image,
        alone: bool,
    ) -> Place {
        if let Some(old) = self.residents.get_mut(slot(id)).and_then(Option::take) {
            atlas.free(gpu, old.place);
        }

        let shrink = shrink_factor(gpu, image);
        let size = image.size.map(|side| side.div_ceil(shrink));
        let place = if alone { atlas.place_alone(gpu, size) } else { atlas.place(gpu, size) };
        self.set_entry(slot(id), &place, shrink, filter(image));
        self.is_table_stale = true;
        self.residents[slot(id)] = Some(Resident { id, version, place, listed: self.revision.unwrap_or(0) });
        place
    }

    /// Call it once all of a frame's images have their places.
    pub fn write_table(&mut self, gpu: &Gpu) {
        if !std::mem::take(&mut self.is_table_stale) {
            return;
        }
        let columns = self.entries.len().min(COLUMNS) * size_of::<Entry>() / texture::DATA_TEXEL as usize;
        let size = uvec2(columns as u32, self.entries.len().div_ceil(COLUMNS) as u32);
        if size != texture::size(&self.table) {
            self.table = texture::table(gpu, size);
        }
        texture::write(gpu, &self.table, UVec2::ZERO, size, bytemuck::cast_slice(&self.entries));
        self.scattered = self.residents.iter().flatten().any(|resident| resident.place.page != FIRST_PAGE);
    }
}

/// An image that is too large for the device loses detail, but still draws.
fn shrink_factor(gpu: &Gpu, image: &Image) -> u32 {
    image.size.max_element().div_ceil(gpu.max_side)
}

fn write(gpu: &Gpu, atlas: &mut Atlas, image: &Image, place: &Place) {
    let straight = image.rgba.as_chunks::<4>().0;
    // Backdrops and tiles are mostly opaque, and need no copy. A fold, unlike `all`, is vectorised.
    let is_opaque = straight.iter().fold(u8::MAX, |alpha, pixel| alpha & pixel[3]) == u8::MAX;
    let mut pixels = std::borrow::Cow::Borrowed(straight);
    if !is_opaque {
        pixels = straight.iter().copied().map(texture::premultiplied).collect();
    }
    if place.size != image.size {
        pixels = shrunk(&pixels, image.size, place.size, shrink_factor(gpu, image)).into();
    }
    atlas.write(gpu, place, &pixels);
}

/// For an image that fills `place` texel for texel.
fn write_part(gpu: &Gpu, atlas: &mut Atlas, image: &Image, place: &Place, part: Rect) {
    let (min, max) = (part.min.as_uvec2(), part.max.as_uvec2().min(image.size));
    if min.cmplt(max).all() {
        let rows =
            image.rgba.as_chunks().0.chunks(image.size.x as usize).take(max.y as usize).skip(min.y as usize);
        let straight = rows.flat_map(|row| &row[min.x as usize..max.x as usize]);
        let pixels: Vec<_> = straight.copied().map(texture::premultiplied).collect();
        atlas.write(gpu, &Place { origin: place.origin + min, size: max - min, ..*place }, &pixels);
    }
}

fn filter(image: &Image) -> f32 {
    match image.filter {
        Some(Filter::Linear) => SMOOTH,
        Some(Filter::Nearest) => HARD,
        None => HARD_IN_PIXEL_ART,
    }
}

/// Each pixel is the mean of a square of side `factor`.
fn shrunk(pixels: &[[u8; 4]], from: UVec2, to: UVec2, factor: u32) -> Vec<[u8; 4]> {
    let mean = |corner: UVec2, channel: usize| {
        let square = (0..factor * factor).map(|at| (corner + uvec2(at % factor, at / factor)).min(from - 1));
        let sum: u32 = square.map(|at| u32::from(pixels[(at.y * from.x + at.x) as usize][channel])).sum();
        (sum / (factor * factor)) as u8
    };
    (0..to.element_product())
        .map(|at| std::array::from_fn(|channel| mean(uvec2(at % to.x, at / to.x) * factor, channel)))
        .collect()
}
