//! Draws a canvas with one device. All that a lost device takes with it is in here.

use std::ops::Range;

use engine_core::Result;
use engine_core::assets::AssetSystem;
use engine_core::canvas::records::{Content, Demand, Effect, Geometry, Order, Pass, Piece, Records, slot};
use engine_core::canvas::{Blend, Color};
use engine_core::math::{Rect, UVec2, Vec2};
use engine_core::render::RenderStats;

use crate::atlas::{Atlas, FIRST_PAGE, PageId, Place};
use crate::bindings::{FrameBindings, Layouts, View};
use crate::glyphs::{Glyphs, Sources};
use crate::gpu::Gpu;
use crate::images::Images;
use crate::lender::Lender;
use crate::meshes::Meshes;
use crate::pipelines::{Key, Pipelines};
use crate::plan::{Batch, Fit, Plan, Program, Shapes, Step, Style};
use crate::quad_buffer::QuadBuffer;
use crate::shader_images::ShaderImages;
use crate::texture;
use crate::upload::{Belt, Upload};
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
    meshes: Meshes,
    belt: Belt,
    lender: Lender,
    shader_images: ShaderImages,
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
        for program in [Demand::WholeTexels, Demand::Sprites, Demand::Shapes, Demand::ShrunkSprites]
            .map(Program::BuiltIn)
        {
            pipelines.get(&gpu, Key::plain(program, output_format));
        }
        Self {
            atlas: Atlas::new(&gpu, layouts.clone()),
            images: Images::new(&gpu),
            quads: QuadBuffer::new(&gpu),
            glyphs: Glyphs::default(),
            meshes: Meshes::default(),
            belt: Belt::new(&gpu),
            lender: Lender::default(),
            shader_images: ShaderImages::default(),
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

    /// Draws what a frame leaves in images, and the rest of it if there is an `output`.
    pub fn paint(
        &mut self,
        records: &Records,
        assets: &mut dyn AssetSystem,
        output: Option<&wgpu::Texture>,
    ) -> Result<RenderStats> {
        self.plan(records, assets, self.output_format)?;
        let steps = match output {
            Some(_) => self.plan.steps.len(),
            None if records.targets.iter().all(|target| target.lent.is_some()) => 0,
            None => records.targets.len(),
        };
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
        self.meshes.free_dropped();
        self.shader_images.end_frame();
        records.effects.iter().for_each(|effect| _ = self.plan.add_effect(effect));

        // Becoming a target moves an image, so that comes before anything is batched by where images are.
        for target in &records.targets {
            if let Some(lent) = target.lent {
                self.gpu.check_size("an off-screen picture", lent.size)?;
                self.images.lend(target.image, &self.lender.lend(&self.gpu, &mut self.atlas, lent));
            } else {
                self.images.target(&self.gpu, &mut self.atlas, assets, target.image)?;
            }
        }
        self.lender.finish(&self.gpu, &mut self.atlas);
        self.images.write_table(&self.gpu);
        for &index in &records.target_order {
            let target = &records.targets[index as usize];
            let page = self.images.page_of(slot(target.image)).unwrap_or(FIRST_PAGE);
            let area = target.lent.map_or(all_of(self.atlas.page(page).size()), |lent| lent.area);
            self.plan.begin_step(Some(page), area, target.clear);
            self.plan_pass(records, assets, Pass::Target(index))?;
        }

        let size = records.screen.window_size();
        let mut copies_left = records.post_effects.len() + usize::from(format.has_srgb_suffix());
        let mut page = self.begin_screen_step(size, copies_left, records.clear.unwrap_or(Color::BLACK));
        self.plan_pass(records, assets, Pass::Screen)?;
        for effect in &records.post_effects {
            let shader = effect.shader.ok_or("an effect has no shader")?;
            let program = self.pipelines.prepare(&self.gpu, assets, shader, Fit::Exact)?;
            copies_left -= 1;
            let source =
                std::mem::replace(&mut page, self.begin_screen_step(size, copies_left, Color::BLACK));
            self.plan.add_copy(source.unwrap_or(FIRST_PAGE), size, records.screen.area(), program, effect);
        }
        self.plan_pass(records, assets, Pass::Overlay)?;
        if let Some(source) = page {
            self.begin_screen_step(size, 0, Color::BLACK);
            self.plan.add_copy(source, size, all_of(size), Program::Decode, &Effect::NOTHING);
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
        self.plan.begin_step(page, all_of(size), Some(Color::rgb(red, green, blue)));
        page
    }

    fn plan_pass(&mut self, records: &Records, assets: &mut dyn AssetSystem, pass: Pass) -> Result {
        let is_quads = |piece: &Piece| matches!(piece.content, Content::Quads { .. });
        let alike = |a: &Piece, b: &Piece| a.run == b.run && is_quads(a) && is_quads(b);
        let lent = if let Pass::Target(index) = pass { records.targets[index as usize].lent } else { None };
        let is_shrunk = lent.is_some_and(|lent| lent.size.as_vec2() != lent.area.size());
        for pieces in self.order.pieces(records, pass).chunk_by(alike) {
            let run = &records.runs[pieces[0].run as usize];
            let material = run.material;
            let program = match material.effect.map(|effect| &records.effects[effect as usize]) {
                None if is_quads(&pieces[0]) && !is_shrunk => Program::BuiltIn(run.demand),
                None => Program::BuiltIn(run.demand.max(Demand::Sprites)),
                Some(Effect { shader: Some(shader), images, .. })
                    if images.iter().all(|&slot| self.plan.may_read(self.images.page_of(slot as usize))) =>
                {
                    let fit = match pieces {
                        &[Piece { content: Content::Quads { start, end }, .. }] if !is_shrunk => {
                            Fit::of(&material, &records.quads[start as usize..end as usize])
                        }
                        _ => Fit::Any,
                    };
                    self.pipelines.prepare(&self.gpu, assets, *shader, fit)?
                }
                Some(_) => continue,
            };
            let style = Style { material, program };
            match pieces[0].content {
                Content::Text(text) => {
                    let sources = &mut Sources { gpu: &self.gpu, atlas: &mut self.atlas, assets };
                    let text = (records, &records.texts[text as usize]);
                    self.glyphs.sprites(sources, &self.images, text, &material, |quad, page| {
                        self.plan.add_quad(&style, page, quad);
                    });
                }
                Content::Mesh(mesh) => {
                    let mesh = &records.meshes[mesh as usize];
                    if let Geometry::Kept(kept) = &mesh.geometry {
                        self.meshes.keep(&self.gpu, &kept.mesh)?;
                    }
                    // The engine has one shader for all meshes.
                    let program =
                        if material.effect.is_some() { program } else { Program::BuiltIn(Demand::Sprites) };
                    self.plan.add_mesh(&Style { material, program }, &self.images, mesh);
                }
                Content::Quads { .. } => {
                    let ranges = pieces.iter().filter_map(|piece| match piece.content {
                        Content::Quads { start, end } => Some(start..end),
                        _ => None,
                    });
                    self.plan.add_ranges(&style, &self.images, &records.quads, ranges);
                }
            }
        }
        Ok(())
    }

    fn submit(&mut self, records: &Records, steps: Range<usize>, output: Option<&wgpu::Texture>) -> Result {
        let Self { gpu, plan, atlas, images, layouts, .. } = self;
        if steps.is_empty() {
            // This sends off any new pictures, which would otherwise pile up.
            gpu.queue.submit([]);
            return Ok(());
        }

        self.painted = Some(records.frame);

        // Only now have the pages stopped growing.
        let (first_view, window) = (plan.blocks.len(), records.screen.window_size());
        let viewport = |step: &Step| match step.destination {
            Some(page) => Viewport::new(gpu, step.area, atlas.page(page).size()),
            None => Viewport::new(gpu, step.area, output.map_or(window, texture::size)),
        };
        let slots =
            |batch: &Batch| batch.style.material.effect.map_or([0; _], |at| plan.effect_images[at as usize]);
        for step in &plan.steps {
            let viewport = viewport(step);
            let hdr =
                step.destination.is_some_and(|page| atlas.page(page).view.texture().format() == texture::HDR);
            plan.blocks.extend(plan.batches[step.batches.clone()].iter().map(|batch| {
                let page = atlas.page(batch.page.unwrap_or(FIRST_PAGE)).size();
                View::block(batch, (&viewport, hdr), page, slots(batch).map(|slot| images.entry(slot)))
            }));
        }
        let mut upload = Upload { encoder: gpu.encoder(), belt: &mut self.belt };
        self.quads.upload(gpu, &mut upload, plan.quad_count, plan.quads(&records.quads))?;
        let indices = (plan.index_count, plan.indices(&records.indices));
        self.meshes.upload(gpu, &mut upload, &records.vertices, indices)?;
        let tables = [&self.quads.table, &images.table];
        let bindings =
            FrameBindings::update(&mut self.bindings, gpu, &mut upload, layouts, tables, &plan.blocks)?;
        let mut encoder = upload.finish();

        let output = output.map(texture::view);
        let first_screen_batch = plan.steps[records.targets.len()].batches.start;
        for step in &plan.steps[steps] {
            let Some(view) = step.destination.map(|page| &atlas.page(page).view).or(output.as_ref()) else {
                continue;
            };
            let (format, viewport) = (view.texture().format(), viewport(step));
            let mut pass = begin_pass(&mut encoder, view, step.clear);
            for (batch, index) in plan.batches[step.batches.clone()].iter().zip(step.batches.clone()) {
                let Style { material, program } = batch.style;
                let (blend, is_mesh) = (material.blend, batch.shapes != Shapes::Quads);
                let keeps_alpha = blend == Blend::Erase && index >= first_screen_batch;
                let pipeline = self.pipelines.get(gpu, Key { program, format, blend, is_mesh, keeps_alpha });
                let page = &atlas.page(batch.page.unwrap_or(FIRST_PAGE)).binding;
                for part in parts(gpu, batch) {
                    if part.start > 0 {
                        drop(pass);
                        pass = begin_pass(&mut encoder, view, None);
                    }
                    pass.set_pipeline(pipeline);
                    viewport.set(&mut pass, material.scissor);
                    bindings.set(&mut pass, material.effect.unwrap_or(0) as usize, first_view + index, page);
                    if let Program::Custom(..) = program {
                        pass.set_bind_group(
                            3,
                            self.shader_images.get(gpu, layouts, (atlas, images), slots(batch)),
                            &[],
                        );
                    }
                    let indices = batch.range.start + part.start..batch.range.start + part.end;
                    match &batch.shapes {
                        Shapes::Quads => self.quads.draw(&mut pass, part),
                        Shapes::Triangles => self.meshes.draw(&mut pass, None, indices),
                        Shapes::Kept(kept, _) => self.meshes.draw(&mut pass, Some(&kept.mesh), indices),
                    }
                }
            }
        }
        gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}

fn all_of(size: UVec2) -> Rect {
    Rect { min: Vec2::ZERO, max: size.as_vec2() }
}

/// The draw calls of a batch, counting from its start.
fn parts(gpu: &Gpu, batch: &Batch) -> impl Iterator<Item = Range<u32>> {
    let count = batch.range.len() as u32;
    let per_quad = if batch.shapes == Shapes::Quads { 1 } else { 6 };
    let most = if gpu.is_software { SOFTWARE_PASS_QUADS * per_quad } else { count };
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
