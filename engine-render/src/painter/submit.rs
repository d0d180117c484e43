//! Sends a planned frame to the GPU.

use std::ops::Range;

use engine_core::Result;
use engine_core::canvas::records::Records;
use engine_core::canvas::{Blend, Color};
use engine_core::math::Rect;

use super::Painter;
use crate::atlas::FIRST_PAGE;
use crate::bindings::{FrameBindings, View};
use crate::gpu::Gpu;
use crate::pipelines::Key;
use crate::plan::{Batch, Shapes, Step, Style};
use crate::program::Program;
use crate::quad_buffer::QuadBuffer;
use crate::texture;
use crate::upload::Upload;
use crate::viewport::Viewport;

/// A software driver holds every triangle of a render pass in memory, at several hundred bytes each. Starting a
/// new pass after this many quads bounds that, and keeps them in its cache. Hardware would only lose by it.
const SOFTWARE_PASS_QUADS: u32 = 8192;

/// What a pass was last given. wgpu leaves out a repeated pipeline by itself, but none of these.
#[derive(Default)]
struct Bound<'a> {
    scissor: Option<Rect>,
    effect: Option<u32>,
    shapes: Option<&'a Shapes>,
}

impl Painter {
    pub(super) fn submit(
        &mut self,
        records: &Records,
        steps: Range<usize>,
        output: Option<&wgpu::Texture>,
    ) -> Result {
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
            let (mut pass, mut bound) = (begin_pass(&mut encoder, view, step.clear), Bound::default());
            for (batch, index) in plan.batches[step.batches.clone()].iter().zip(step.batches.clone()) {
                let Style { material, program, .. } = batch.style;
                let (blend, is_mesh) = (material.blend, !matches!(batch.shapes, Shapes::Quads));
                let keeps_alpha = blend == Blend::Erase && index >= first_screen_batch;
                let pipeline = self.pipelines.get(gpu, Key { program, format, blend, is_mesh, keeps_alpha });
                let page = &atlas.page(batch.page.unwrap_or(FIRST_PAGE)).binding;
                for part in parts(gpu, batch) {
                    if part.start > 0 {
                        drop(pass);
                        (pass, bound) = (begin_pass(&mut encoder, view, None), Bound::default());
                    }
                    pass.set_pipeline(pipeline);
                    if bound.scissor.replace(material.scissor) != Some(material.scissor) {
                        viewport.set(&mut pass, material.scissor);
                    }
                    let effect = material.effect.unwrap_or(0);
                    if bound.effect.replace(effect) != Some(effect) {
                        bindings.set_effect(&mut pass, effect as usize);
                    }
                    bindings.set_view(&mut pass, first_view + index, page);
                    if let Program::Custom(..) = program {
                        pass.set_bind_group(
                            3,
                            self.shader_images.get(gpu, layouts, (atlas, images), slots(batch)),
                            &[],
                        );
                    }
                    if !bound
                        .shapes
                        .replace(&batch.shapes)
                        .is_some_and(|last| last.shares_buffers(&batch.shapes))
                    {
                        match &batch.shapes {
                            Shapes::Quads => self.quads.bind(&mut pass),
                            Shapes::Triangles => self.meshes.bind(&mut pass, None),
                            Shapes::Kept(kept, _) => self.meshes.bind(&mut pass, Some(&kept.mesh)),
                        }
                    }
                    match is_mesh {
                        true => pass.draw_indexed(
                            batch.range.start + part.start..batch.range.start + part.end,
                            0,
                            0..1,
                        ),
                        false => QuadBuffer::draw(&mut pass, part),
                    }
                }
            }
        }
        gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}

/// The draw calls of a batch, counting from its start.
pub(super) fn parts(gpu: &Gpu, batch: &Batch) -> impl Iterator<Item = Range<u32>> {
    let count = batch.range.len() as u32;
    let per_quad = if matches!(batch.shapes, Shapes::Quads) { 1 } else { 6 };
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
