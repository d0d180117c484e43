//! Every picture on the GPU: pages that small images and glyphs share, and pages of their own for the rest.

use engine_core::math::{UVec2, uvec2};

use crate::bindings::Layouts;
use crate::gpu::Gpu;
use crate::texture;

/// The side that a shared page can grow to, where the device allows.
const PAGE_SIDE: u32 = 4096;
/// A shared page starts this small, so that a game with few pictures pays for few.
const FIRST_SIDE: u32 = 256;
/// wgpu keeps a copy of each write until it has been sent and done. Sending early lets it reuse that memory.
const MOST_UNSENT_BYTES: usize = 2 << 20;

pub(crate) type PageId = usize;

/// The first shared page, which always exists.
pub(crate) const FIRST_PAGE: PageId = 0;

pub(crate) struct Page {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
    /// How far its places reach. It grows to that at the next write, and so only once for many of them.
    reach: UVec2,
}

impl Page {
    fn new(gpu: &Gpu, layouts: &Layouts, size: UVec2, format: wgpu::TextureFormat) -> Self {
        let texture = texture::picture_in(&gpu.device, size, format);
        let view = texture::view(&texture);
        Self { binding: layouts.bind_page(gpu, &view), texture, view, reach: size }
    }

    pub fn size(&self) -> UVec2 {
        texture::size(&self.texture)
    }
}

/// A rectangle of a page.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub page: PageId,
    pub origin: UVec2,
    pub size: UVec2,
    /// `None` if it is all of a page of its own.
    pub share: Option<etagere::AllocId>,
}

pub(crate) struct Atlas {
    layouts: Layouts,
    pages: Vec<Page>,
    /// Each packs a whole `side` square from the top left; its texture covers only what is in use.
    packers: Vec<(PageId, etagere::AtlasAllocator)>,
    unused: Vec<PageId>,
    side: u32,
    unsent_bytes: usize,
}

impl Atlas {
    pub fn new(gpu: &Gpu, layouts: Layouts) -> Self {
        let side = PAGE_SIDE.min(gpu.max_side);
        let mut atlas = Self {
            layouts,
            pages: Vec::new(),
            packers: Vec::new(),
            unused: Vec::new(),
            side,
            unsent_bytes: 0,
        };
        atlas.add_shared_page(gpu);
        atlas
    }

    pub fn page(&self, id: PageId) -> &Page {
        &self.pages[id]
    }

    /// Finds room for a picture, among others if it is small enough.
    pub fn place(&mut self, gpu: &Gpu, size: UVec2) -> Place {
        if size.max_element() > self.side / 2 {
            return self.place_alone(gpu, size);
        }
        let wanted = etagere::size2(size.x as i32, size.y as i32);
        let found =
            self.packers.iter_mut().find_map(|(page, packer)| Some((*page, packer.allocate(wanted)?)));
        let Some((page, allocation)) = found else {
            self.add_shared_page(gpu);
            return self.place(gpu, size);
        };
        let origin = uvec2(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32);
        self.pages[page].reach = self.pages[page].reach.max(origin + size);
        Place { page, origin, size, share: Some(allocation.id) }
    }

    /// Gives a picture a page of its own, which can then be drawn into.
    pub fn place_alone(&mut self, gpu: &Gpu, size: UVec2) -> Place {
        self.place_alone_in(gpu, size, texture::COLOR)
    }

    pub fn place_alone_in(&mut self, gpu: &Gpu, size: UVec2, format: wgpu::TextureFormat) -> Place {
        let texture = Page::new(gpu, &self.layouts, size, format);
        let page = self.unused.pop().unwrap_or(self.pages.len());
        match self.pages.get_mut(page) {
            Some(old) => *old = texture,
            None => self.pages.push(texture),
        }
        Place { page, origin: UVec2::ZERO, size, share: None }
    }

    /// Fills a place with premultiplied pixels.
    pub fn write(&mut self, gpu: &Gpu, place: &Place, pixels: &[[u8; 4]]) {
        self.grow(gpu, place.page);
        texture::write(gpu, &self.pages[place.page].texture, place.origin, place.size, pixels.as_flattened());
        self.unsent_bytes += size_of_val(pixels);
        if self.unsent_bytes >= MOST_UNSENT_BYTES {
            self.unsent_bytes = 0;
            gpu.queue.submit([]);
        }
    }

    pub fn free(&mut self, gpu: &Gpu, place: Place) {
        let packer = self.packers.iter().position(|(page, _)| *page == place.page);
        if let (Some(index), Some(share)) = (packer, place.share) {
            self.packers[index].1.deallocate(share);
            if place.page == FIRST_PAGE || !self.packers[index].1.is_empty() {
                return;
            }
            self.packers.remove(index);
        }
        self.pages[place.page] = Page::new(gpu, &self.layouts, UVec2::ONE, texture::COLOR);
        self.unused.push(place.page);
    }

    fn add_shared_page(&mut self, gpu: &Gpu) {
        let page = self.place_alone(gpu, UVec2::splat(FIRST_SIDE)).page;
        self.packers.push((page, etagere::AtlasAllocator::new(etagere::Size::splat(self.side as i32))));
    }

    /// Makes a page's texture cover its places. Places count in texels, so they stay right.
    fn grow(&mut self, gpu: &Gpu, page: PageId) {
        let old = &self.pages[page];
        let size = old.size().max(old.reach.map(u32::next_power_of_two));
        if size != old.size() {
            let new = Page::new(gpu, &self.layouts, size, texture::COLOR);
            let mut encoder = gpu.encoder();
            encoder.copy_texture_to_texture(
                old.texture.as_image_copy(),
                new.texture.as_image_copy(),
                old.texture.size(),
            );
            // At once, so that it comes after the writes to the old texture and before those to the new.
            gpu.queue.submit([encoder.finish()]);
            self.pages[page] = new;
        }
    }
}
