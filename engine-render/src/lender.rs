//! Lends the pages that a frame's off-screen pictures are drawn on, and keeps them for the next.

use engine_core::canvas::records::Lent;

use crate::atlas::{Atlas, Place};
use crate::gpu::Gpu;
use crate::texture;

/// An effect that comes and goes finds its pages again within this many frames.
const FRAMES_KEPT: u32 = 120;

struct Spare {
    place: Place,
    hdr: bool,
    idle_frames: u32,
}

#[derive(Default)]
pub(crate) struct Lender {
    pages: Vec<Spare>,
    has_grown: bool,
}

impl Lender {
    /// The same requests in the same order get the same pages, which a screenshot relies on.
    pub fn lend(&mut self, gpu: &Gpu, atlas: &mut Atlas, Lent { size, hdr, .. }: Lent) -> Place {
        let suits = |page: &&mut Spare| page.idle_frames > 0 && (page.place.size, page.hdr) == (size, hdr);
        if let Some(page) = self.pages.iter_mut().find(suits) {
            page.idle_frames = 0;
            return page.place;
        }
        let format = if hdr && can_draw_hdr(gpu) { texture::HDR } else { texture::COLOR };
        let place = atlas.place_alone_in(gpu, size, format);
        self.pages.push(Spare { place, hdr, idle_frames: 0 });
        self.has_grown = true;
        place
    }

    /// Ends a frame's requests. If any needed a new page, as all do in a resize, no idle one is kept.
    pub fn finish(&mut self, gpu: &Gpu, atlas: &mut Atlas) {
        let most_idle = if std::mem::take(&mut self.has_grown) { 0 } else { FRAMES_KEPT };
        for page in self.pages.extract_if(.., |page| page.idle_frames > most_idle) {
            atlas.free(gpu, page.place);
        }
        self.pages.iter_mut().for_each(|page| page.idle_frames += 1);
    }
}

/// In WebGL2 that is an extension.
fn can_draw_hdr(gpu: &Gpu) -> bool {
    let usages = gpu.adapter.get_texture_format_features(texture::HDR).allowed_usages;
    let can = usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT);
    if !can {
        engine_core::warn_once!("this GPU cannot draw in 16-bit floats, so bright light is cut off at white");
    }
    can
}
