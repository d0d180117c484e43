//! Keeps the assets' images in the atlas, and the table by which the vertex shader finds them.

use engine_core::Result;
use engine_core::assets::{AssetSystem, Filter, Image, ImageId};
use engine_core::canvas::records::slot;
use engine_core::math::{UVec2, uvec2};

use crate::atlas::{Atlas, FIRST_PAGE, PageId, Place};
use crate::gpu::Gpu;
use crate::texture;

/// Entries in a row of the table. `TAKT_IMAGE_COLUMNS` in the shader.
const COLUMNS: usize = 256;

/// Left and top in the page, page texels per image texel, and the filter.
type Entry = [f32; 4];

const SMOOTH: f32 = 0.0;
const HARD: f32 = 1.0;
const HARD_IN_PIXEL_ART: f32 = 2.0;
/// No image has slot 0, which lets glyphs and whole pages give their regions in page texels.
const WHOLE_PAGE: Entry = [0.0, 0.0, 1.0, SMOOTH];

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
    /// Whether any image is off the first page. If none is, batching need not look at sprites.
    pub scattered: bool,
}

impl Images {
    pub fn new(gpu: &Gpu) -> Self {
        let table = texture::table(gpu, UVec2::ONE);
        Self { residents: Vec::new(), entries: vec![WHOLE_PAGE], table, revision: None, scattered: false }
    }

    pub fn page_of(&self, slot: usize) -> Option<PageId> {
        Some(self.residents.get(slot)?.as_ref()?.place.page)
    }

    /// Uploads what is new or has changed, and frees what is gone.
    pub fn sync(&mut self, gpu: &Gpu, atlas: &mut Atlas, assets: &dyn AssetSystem) {
        let revision = assets.revision();
        if self.revision.replace(revision) == Some(revision) {
            return;
        }
        let mut unwritten = Vec::new();
        assets.image_versions(&mut |id, version| {
            let Some(image) = assets.image(id) else { return };
            match self.residents.get_mut(slot(id)) {
                Some(Some(old)) if (old.id, old.version) == (id, version) => {
                    (old.listed, self.entries[slot(id)][3]) = (revision, filter(image));
                }
                _ => unwritten.push((image, self.settle(gpu, atlas, (id, version), image, false))),
            }
        });
        unwritten.iter().for_each(|(image, place)| write(gpu, atlas, image, place));
        for gone in self.residents.iter_mut().filter_map(|slot| slot.take_if(|old| old.listed != revision)) {
            atlas.free(gpu, gone.place);
        }
        self.write_table(gpu);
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
            self.write_table(gpu);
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
        let slots = (slot(id) + 1).next_multiple_of(COLUMNS).max(self.entries.len());
        self.residents.resize_with(slots, || None);
        self.entries.resize(slots, WHOLE_PAGE);
        if let Some(old) = self.residents[slot(id)].take() {
            atlas.free(gpu, old.place);
        }

        let shrink = shrink_factor(gpu, image);
        let size = image.size.map(|side| side.div_ceil(shrink));
        let place = if alone { atlas.place_alone(gpu, size) } else { atlas.place(gpu, size) };
        self.entries[slot(id)] =
            [place.origin.x as f32, place.origin.y as f32, 1.0 / shrink as f32, filter(image)];
        self.residents[slot(id)] = Some(Resident { id, version, place, listed: self.revision.unwrap_or(0) });
        place
    }

    fn write_table(&mut self, gpu: &Gpu) {
        let size = uvec2(self.entries.len().min(COLUMNS) as u32, self.entries.len().div_ceil(COLUMNS) as u32);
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
    let mut pixels: Vec<_> = image.rgba.as_chunks().0.iter().copied().map(texture::premultiplied).collect();
    if place.size != image.size {
        pixels = shrunk(&pixels, image.size, place.size, shrink_factor(gpu, image));
    }
    atlas.write(gpu, place, &pixels);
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
