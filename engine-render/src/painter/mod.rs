//! Draws a canvas with one device. All that a lost device takes with it is in here.

mod submit;

use engine_core::Result;
use engine_core::assets::AssetSystem;
use engine_core::canvas::Color;
use engine_core::canvas::records::{
    Content, Demand, Effect, Geometry, Order, Pass, Piece, Quad, Records, slot,
};
use engine_core::math::{Rect, UVec2, Vec2};
use engine_core::render::RenderStats;

use crate::atlas::{Atlas, FIRST_PAGE, PageId, Place};
use crate::bindings::{FrameBindings, Layouts};
use crate::glyphs::{Glyphs, Sources};
use crate::gpu::Gpu;
use crate::images::Images;
use crate::lender::Lender;
use crate::meshes::Meshes;
use crate::pipelines::{Key, Pipelines};
use crate::plan::{Plan, Style};
use crate::program::{Fit, Program};
use crate::quad_buffer::QuadBuffer;
use crate::shader_images::ShaderImages;
use crate::texture;
use crate::upload::Belt;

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
            plan: Plan::new(gpu.is_software),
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
        let draw_calls =
            self.plan.batches.iter().map(|batch| submit::parts(&self.gpu, batch).count() as u32).sum();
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
            let program = self.pipelines.prepare(&self.gpu, assets, shader, Fit::Screen)?;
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
                None if matches!(pieces[0].content, Content::Quads { .. } | Content::Crowd { .. })
                    && !is_shrunk =>
                {
                    Program::BuiltIn(run.demand)
                }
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
            let style = Style::new(material, program);
            match pieces[0].content {
                Content::Text(text) => {
                    let sources = &mut Sources { gpu: &self.gpu, atlas: &mut self.atlas, assets };
                    let text = (records, &records.texts[text as usize]);
                    let (style, shift) = self.plan.join(&style).unwrap_or((style, Vec2::ZERO));
                    self.glyphs.sprites(sources, &self.images, text, &material, |quad, page| {
                        self.plan.add_quad(
                            &style,
                            Some(page),
                            Quad { position: quad.position + shift, ..quad },
                        );
                    });
                    self.plan.end_quads(&style);
                }
                Content::Mesh(mesh) => {
                    let mesh = &records.meshes[mesh as usize];
                    if let Geometry::Kept(kept) = &mesh.geometry {
                        self.meshes.keep(&self.gpu, &kept.mesh)?;
                    }
                    // The engine has one shader for all meshes.
                    let program =
                        if material.effect.is_some() { program } else { Program::BuiltIn(Demand::Sprites) };
                    self.plan.add_mesh(&Style::new(material, program), &self.images, mesh);
                }
                Content::Crowd { start, end } => {
                    let sprites = self.order.crowd()[start as usize..end as usize].iter();
                    self.plan.add_ranges(&style, &self.images, &records.quads, sprites.map(|&at| at..at + 1));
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
}

fn all_of(size: UVec2) -> Rect {
    Rect { min: Vec2::ZERO, max: size.as_vec2() }
}
