//! Draws a canvas with one device. All that a lost device takes with it is in here.

use std::ops::Range;

use engine_core::Result;
use engine_core::assets::AssetSystem;
use engine_core::canvas::Color;
use engine_core::canvas::records::{Content, Demand, Order, Pass, Piece, Records};
use engine_core::math::{Rect, UVec2, Vec2};
use engine_core::render::RenderStats;

use crate::atlas::{Atlas, FIRST_PAGE, PageId, Place};
use crate::bindings::{FrameBindings, Layouts, View};
use crate::glyphs::{Glyphs, Sources};
use crate::gpu::Gpu;
use crate::images::Images;
use crate::pipelines::{Key, Pipelines};
use crate::plan::{Batch, Plan, Program, Step, Style};
use crate::quad_buffer::QuadBuffer;
use crate::texture;
use crate::viewport::Viewport;

/// A software driver holds every triangle of a render pass in memory, at several hundred bytes each. Starting a
/// new pass after this many quads bounds that, and keeps them in its cache. Hardware would only lose by it.
const SOFTWARE_PASS_QUADS: u32 = 8192;

pub(crate) struct Painter {
    pub gpu: Gpu,
    pub output_format: wgpu::TextureFormat,
    layouts: Layouts,
    pipelines: Pipelines,
    atlas: Atlas,
    images: Images,
    glyphs: Glyphs,
    quads: QuadBuffer,
    bindings: Option<FrameBindings>,
    /// Pictures of the window's size, between which whole-screen shaders pass the frame.
    intermediates: [Option<Place>; 2],
    order: Order,
    plan: Plan,
    /// The frame whose targets were drawn last.
    painted: Option<u64>,
}

impl Painter {
    pub fn new(gpu: Gpu, output_format: wgpu::TextureFormat) -> Self {
        let layouts = Layouts::new(&gpu);
        let mut pipelines = Pipelines::new(&gpu, &layouts);
        // Now, so that the first frames do not wait for the compiler.
        for program in [Demand::Sprites, Demand::Shapes, Demand::ShrunkSprites].map(Program::BuiltIn) {
            pipelines.get(&gpu, Key { program, format: output_format, multiply: false });
        }
        Self {
            atlas: Atlas::new(&gpu, layouts.clone()),
            images: Images::new(&gpu),
            quads: QuadBuffer::new(&gpu),
            glyphs: Glyphs::default(),
            bindings: None,
            intermediates: [None; 2],
            order: Order::default(),
            plan: Plan::default(),
            painted: None,
            gpu,
            output_format,
            layouts,
            pipelines,
        }
    }

    /// Draws a frame's targets, and the rest of it if there is an `output`.
    pub fn paint(
        &mut self,
        records: &Records,
        assets: &mut dyn AssetSystem,
        output: Option<&wgpu::Texture>,
    ) -> Result<RenderStats> {
        self.plan(records, assets, self.output_format)?;
        let steps = if output.is_some() { self.plan.steps.len() } else { records.targets.len() };
        self.submit(records, 0..steps, output)?;
        let draw_calls = self.plan.batches.iter().map(|batch| parts(&self.gpu, batch).count() as u32).sum();
        Ok(RenderStats { draw_calls, sprites: self.plan.quad_count })
    }

    /// Draws a frame that may have been drawn before. If so its targets stay as they are: drawing adds up there.
    pub fn repaint(
        &mut self,
        records: &Records,
        assets: &mut dyn AssetSystem,
        output: &wgpu::Texture,
    ) -> Result {
        self.plan(records, assets, output.format())?;
        let first = if self.painted == Some(records.frame) { records.targets.len() } else { 0 };
        self.submit(records, first..self.plan.steps.len(), Some(output))
    }

    /// Plans one step for each target, then those of the screen.
    fn plan(
        &mut self,
        records: &Records,
        assets: &mut dyn AssetSystem,
        format: wgpu::TextureFormat,
    ) -> Result {
        self.images.sync(&self.gpu, &mut self.atlas, assets);
        self.glyphs.begin_frame(&mut Sources { gpu: &self.gpu, atlas: &mut self.atlas, assets });
        self.order.sort(records);
        self.plan.clear();
        self.plan.blocks.extend(records.effects.iter().map(|effect| effect.uniforms));

        // Becoming a target moves an image, so that comes before anything is batched by where images are.
        for target in &records.targets {
            self.images.target(&self.gpu, &mut self.atlas, assets, target.image)?;
        }
        for (target, index) in records.targets.iter().zip(0..) {
            let page = self.images.target(&self.gpu, &mut self.atlas, assets, target.image)?;
            self.plan.begin_step(Some(page), target.clear);
            self.plan_pass(records, assets, Pass::Target(index))?;
        }

        let size = records.screen.window_size();
        let mut copies_left = records.post_effects.len() + usize::from(format.has_srgb_suffix());
        let mut page = self.begin_screen_step(size, copies_left, records.clear.unwrap_or(Color::BLACK));
        self.plan_pass(records, assets, Pass::Screen)?;
        for effect in &records.post_effects {
            let program = self.pipelines.prepare(&self.gpu, assets, effect.shader)?;
            copies_left -= 1;
            let source =
                std::mem::replace(&mut page, self.begin_screen_step(size, copies_left, Color::BLACK));
            self.plan.add_copy(
                source.unwrap_or(FIRST_PAGE),
                size,
                records.screen.area(),
                program,
                effect.uniforms,
            );
        }
        self.plan_pass(records, assets, Pass::Overlay)?;
        if let Some(source) = page {
            self.begin_screen_step(size, 0, Color::BLACK);
            let all = Rect { min: Vec2::ZERO, max: size.as_vec2() };
            self.plan.add_copy(source, size, all, Program::Decode, bytemuck::Zeroable::zeroed());
        }
        Ok(())
    }

    /// Starts on the output if the picture will not be copied again, and otherwise on an intermediate.
    fn begin_screen_step(&mut self, size: UVec2, copies_left: usize, background: Color) -> Option<PageId> {
        let page = (copies_left > 0).then(|| {
            let intermediate = &mut self.intermediates[(copies_left - 1) % 2];
            if let Some(outgrown) = intermediate.take_if(|place| place.size != size) {
                self.atlas.free(&self.gpu, outgrown);
            }
            intermediate.get_or_insert_with(|| self.atlas.place_alone(&self.gpu, size)).page
        });
        // The screen is opaque: a background that is not lies on black.
        let [red, green, blue, _] = texture::premultiplied(bytemuck::cast(background));
        self.plan.begin_step(page, Some(Color::rgb(red, green, blue)));
        page
    }

    fn plan_pass(&mut self, records: &Records, assets: &mut dyn AssetSystem, pass: Pass) -> Result {
        let is_quads = |piece: &Piece| matches!(piece.content, Content::Quads { .. });
        let alike = |a: &Piece, b: &Piece| a.run == b.run && is_quads(a) && is_quads(b);
        for pieces in self.order.pieces(records, pass).chunk_by(alike) {
            let run = &records.runs[pieces[0].run as usize];
            let material = run.material;
            let program = match material.effect {
                Some(effect) => {
                    self.pipelines.prepare(&self.gpu, assets, records.effects[effect as usize].shader)?
                }
                None => Program::BuiltIn(run.demand),
            };
            let style = Style { material, program };
            if let Content::Text(text) = pieces[0].content {
                let sources = &mut Sources { gpu: &self.gpu, atlas: &mut self.atlas, assets };
                let text = (records, &records.texts[text as usize]);
                self.glyphs
                    .sprites(sources, text, &material, |quad, page| self.plan.add_quad(&style, page, quad));
            } else {
                let ranges = pieces.iter().filter_map(|piece| match piece.content {
                    Content::Quads { start, end } => Some(start..end),
                    Content::Text(_) => None,
                });
                self.plan.add_ranges(&style, &self.images, &records.quads, ranges);
            }
        }
        Ok(())
    }

    fn submit(&mut self, records: &Records, steps: Range<usize>, output: Option<&wgpu::Texture>) -> Result {
        let Self { gpu, plan, atlas, .. } = self;
        self.painted = Some(records.frame);
        if steps.is_empty() {
            // This sends off any new pictures, which would otherwise pile up.
            gpu.queue.submit([]);
            return Ok(());
        }

        // Only now have the pages stopped growing.
        let (first_view, window) = (plan.blocks.len(), records.screen.window_size());
        let viewport = |step: &Step| match step.destination {
            Some(page) => Viewport::new(gpu, atlas.page(page).size(), atlas.page(page).size()),
            None => Viewport::new(gpu, window, output.map_or(window, texture::size)),
        };
        for step in &plan.steps {
            let viewport = viewport(step);
            plan.blocks.extend(plan.batches[step.batches.clone()].iter().map(|batch| {
                View::block(batch, &viewport, atlas.page(batch.page.unwrap_or(FIRST_PAGE)).size())
            }));
        }
        let mut encoder = gpu.encoder();
        self.quads.upload(gpu, &mut encoder, plan.quad_count, plan.quads(&records.quads))?;
        let tables = [&self.quads.table, &self.images.table];
        let bindings = FrameBindings::update(&mut self.bindings, gpu, &self.layouts, tables, &plan.blocks);

        let output = output.map(texture::view);
        for step in &plan.steps[steps] {
            let Some(view) = step.destination.map(|page| &atlas.page(page).view).or(output.as_ref()) else {
                continue;
            };
            let (format, viewport) = (view.texture().format(), viewport(step));
            let mut pass = begin_pass(&mut encoder, view, step.clear);
            for (batch, index) in plan.batches[step.batches.clone()].iter().zip(step.batches.clone()) {
                let Style { material, program } = batch.style;
                let pipeline = self.pipelines.get(gpu, Key { program, format, multiply: material.multiply });
                let page = &atlas.page(batch.page.unwrap_or(FIRST_PAGE)).binding;
                for part in parts(gpu, batch) {
                    if part.start > 0 {
                        drop(pass);
                        pass = begin_pass(&mut encoder, view, None);
                    }
                    pass.set_pipeline(pipeline);
                    viewport.set(&mut pass, material.scissor);
                    bindings.set(&mut pass, material.effect.unwrap_or(0) as usize, first_view + index, page);
                    self.quads.draw(&mut pass, part);
                }
            }
        }
        gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}

/// The draw calls of a batch, counting quads from its start.
fn parts(gpu: &Gpu, batch: &Batch) -> impl Iterator<Item = Range<u32>> {
    let count = batch.quads.len() as u32;
    let most = if gpu.is_software { SOFTWARE_PASS_QUADS } else { count };
    (0..count).step_by(most as usize).map(move |start| start..count.min(start + most))
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<Color>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |color| {
        let [r, g, b, a] = texture::premultiplied(bytemuck::cast(color)).map(|byte| f64::from(byte) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    })
}
