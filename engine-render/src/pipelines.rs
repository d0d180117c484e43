//! Compiles the engine's shaders and the game's, and keeps a pipeline for each use.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use engine_core::Result;
use engine_core::assets::{AssetSystem, Shader};
use engine_core::canvas::records::Demand;
use engine_core::canvas::{AnyShader, Blend};
use rustc_hash::FxHashMap;
use wgpu::naga;

use crate::bindings::Layouts;
use crate::gpu::{Gpu, one_line};
use crate::program::{Fit, Program};
use crate::{meshes, texture, uniforms};

const QUADS: &str = include_str!("shaders/quads.wgsl");
const EFFECT: &str = include_str!("shaders/effect.wgsl");
const MESH: &str = include_str!("shaders/mesh.wgsl");
const DECODE: &str = include_str!("shaders/decode.wgsl");
const BUILT_IN: &str = "the engine's shader";
/// Browsers refuse `fwidth` and `textureSample` in a branch that varies between pixels, and naga does not
/// (`DISABLE_UNIFORMITY_REQ_FOR_FRAGMENT_STAGE` in its valid/analyzer.rs). With this, both accept them.
const SAME_RULES_EVERYWHERE: &str = "diagnostic(off, derivative_uniformity);";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub program: Program,
    pub format: wgpu::TextureFormat,
    pub blend: Blend,
    pub is_mesh: bool,
    /// Whether it leaves alpha alone, as erasing on the screen must.
    pub keeps_alpha: bool,
}

impl Key {
    /// For quads with ordinary blending.
    pub fn plain(program: Program, format: wgpu::TextureFormat) -> Self {
        Self { program, format, blend: Blend::Alpha, is_mesh: false, keeps_alpha: false }
    }
}

struct Compiled {
    /// The latest version that was tried. The module is from the latest that worked.
    version: u64,
    path: String,
    module: wgpu::ShaderModule,
}

pub(crate) struct Pipelines {
    layout: wgpu::PipelineLayout,
    custom_layout: wgpu::PipelineLayout,
    quads: wgpu::ShaderModule,
    /// The rest of the engine's code, which most games never need.
    complete: Option<wgpu::ShaderModule>,
    custom: FxHashMap<AnyShader, Compiled>,
    pipelines: FxHashMap<Key, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        Self {
            layout: layouts.pipeline(gpu, false),
            custom_layout: layouts.pipeline(gpu, true),
            quads: module(gpu, BUILT_IN, QUADS),
            complete: None,
            custom: Default::default(),
            pipelines: Default::default(),
        }
    }

    /// Compiles a shader of the game's if it is new or has changed. A broken edit leaves the old one in use.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        assets: &dyn AssetSystem,
        id: AnyShader,
        fit: Fit,
    ) -> Result<Program> {
        let shader = match id {
            AnyShader::Loaded(id) => assets.shader(id).ok_or("a shader that is drawn with does not exist")?,
            AnyShader::Static(_) if self.custom.contains_key(&id) => return Ok(Program::Custom(id, fit)),
            AnyShader::Static(own) => {
                &Shader { path: own.name.into(), source: own.source.into(), version: 0 }
            }
        };
        if self.custom.get(&id).is_none_or(|compiled| compiled.version != shader.version) {
            let key = Key::plain(Program::Custom(id, fit), texture::COLOR);
            match (self.compile(gpu, shader, key), self.custom.get_mut(&id)) {
                (Ok((module, pipeline)), _) => {
                    self.custom
                        .insert(id, Compiled { version: shader.version, path: shader.path.clone(), module });
                    self.pipelines
                        .retain(|old, _| !matches!(old.program, Program::Custom(old, _) if old == id));
                    self.pipelines.insert(key, pipeline);
                }
                (Err(error), Some(old)) => {
                    log::warn!("{error} (the previous version stays in use)");
                    old.version = shader.version;
                }
                (Err(error), None) => return Err(error),
            }
        }
        Ok(Program::Custom(id, fit))
    }

    pub fn get(&mut self, gpu: &Gpu, key: Key) -> &wgpu::RenderPipeline {
        self.pipelines.entry(key).or_insert_with(|| {
            let module = match key.program {
                Program::Custom(id, _) => {
                    let Compiled { path, module, .. } = &self.custom[&id];
                    return pipeline(gpu, path, &self.custom_layout, module, key);
                }
                Program::BuiltIn(_) if !key.is_mesh => &self.quads,
                _ => self.complete.get_or_insert_with(|| module(gpu, BUILT_IN, &with_engine_code(DECODE))),
            };
            pipeline(gpu, BUILT_IN, &self.layout, module, key)
        })
    }

    fn compile(
        &self,
        gpu: &Gpu,
        shader: &Shader,
        key: Key,
    ) -> Result<(wgpu::ShaderModule, wgpu::RenderPipeline)> {
        let source = with_engine_code(&shader.source);
        let source = uniforms::padded(&source, &validate(shader, &source)?).unwrap_or(source);
        // What is left to go wrong is how the shader fits the engine's bindings, and the system's own
        // compiler: wgpu reports what Metal or FXC refuses as `Internal`.
        let [misfit, refusal] = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
            .map(|filter| gpu.device.push_error_scope(filter));
        let module = module(gpu, &shader.path, &source);
        let pipeline = pipeline(gpu, &shader.path, &self.custom_layout, &module, key);
        match [refusal, misfit].map(|scope| pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()))) {
            [Poll::Ready(Some(error)), _] | [_, Poll::Ready(Some(error))] => {
                Err(format!("{}: {}", shader.path, one_line(error)).into())
            }
            _ => Ok((module, pipeline)),
        }
    }
}

/// The game's code comes first, so that its line numbers are the file's.
fn with_engine_code(source: &str) -> String {
    let mut code = source.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let is_premultiplied = code.any(|line| line.contains("premultiplied_fragment"));
    let adapter = match is_premultiplied {
        true => {
            "const TAKT_STRAIGHT = false; fn fragment(in: Fragment) -> vec4f { return premultiplied_fragment(in); }"
        }
        false => "const TAKT_STRAIGHT = true;",
    };
    [source, adapter, EFFECT, MESH, QUADS].join("\n")
}

/// wgpu checks the same, but a browser answers too late, and neither gives the line as data.
fn validate(shader: &Shader, source: &str) -> Result<naga::Module> {
    let own = |span: &naga::Span| span.to_range().is_some_and(|bytes| bytes.start < shader.source.len());
    let located = |span: Option<naga::Span>, message: String| match span.map(|span| span.location(source)) {
        Some(at) => format!("{}:{}:{}: {message}", shader.path, at.line_number, at.line_position),
        None => format!("{}: {message}; it has to define `fn fragment(in: Fragment) -> vec4f`", shader.path),
    };
    let module = naga::front::wgsl::parse_str(source).map_err(|error| {
        let span = error.labels().map(|(span, _)| span).find(own);
        // An unfinished file is found out only in the engine's code that follows it.
        let alone = span.is_none().then(|| naga::front::wgsl::parse_str(&shader.source).err()).flatten();
        match alone.filter(|error| error.message().starts_with("expected")) {
            Some(error) => located(error.labels().map(|(span, _)| span).next(), one_line(error.message())),
            None => located(span, one_line(error.message())),
        }
    })?;
    let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
    validator.validate(&module).map_err(|error| {
        let causes =
            std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |cause| cause.source());
        let message = causes.map(one_line).collect::<Vec<_>>().join(": ");
        // The spans run from the whole function inwards.
        located(error.spans().map(|(span, _)| *span).filter(own).last(), message)
    })?;
    Ok(module)
}

/// A failure that comes late, as all do in a browser, quotes `name`.
fn module(gpu: &Gpu, name: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl([SAME_RULES_EVERYWHERE, source].concat().into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(name), source })
}

fn pipeline(
    gpu: &Gpu,
    name: &str,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    key: Key,
) -> wgpu::RenderPipeline {
    let (vertex, fragment) = match key.program {
        Program::BuiltIn(_) if key.is_mesh => ("takt_mesh_vertex", "takt_mesh_fragment"),
        Program::Custom(..) if key.is_mesh => ("takt_mesh_vertex", "takt_mesh_effect"),
        Program::BuiltIn(Demand::WholeTexels) => ("takt_plain_vertex", "takt_whole_fragment"),
        Program::BuiltIn(Demand::Sprites) => ("takt_plain_vertex", "takt_plain_fragment"),
        Program::BuiltIn(Demand::Shapes) => ("takt_vertex", "takt_fragment"),
        Program::BuiltIn(Demand::ShrunkSprites) => ("takt_vertex", "takt_shrunk_fragment"),
        Program::Decode | Program::Custom(_, Fit::Screen) => ("takt_vertex", "takt_screen_effect"),
        Program::Custom(_, Fit::Exact) => ("takt_vertex", "takt_copy_effect"),
        Program::Custom(_, Fit::Any) => ("takt_vertex", "takt_effect"),
    };
    let write_mask = if key.keeps_alpha { wgpu::ColorWrites::COLOR } else { wgpu::ColorWrites::ALL };
    let replaces = matches!(key.program, Program::Decode | Program::Custom(_, Fit::Screen));
    let blend = (!replaces).then(|| blend_state(key.blend));
    let target = wgpu::ColorTargetState { format: key.format, blend, write_mask };
    let buffers: &[_] = if key.is_mesh { &[Some(meshes::VERTEX_LAYOUT)] } else { &[] };
    link(gpu, name, Some(layout), module, [vertex, fragment], buffers, target)
}

/// Direct3D's shader compiler is a library apart from the driver. Wine 8 has one that compiles nothing.
pub(crate) fn try_compiler(gpu: &Gpu) -> Result {
    let code = "@vertex fn corner() -> @builtin(position) vec4f { return vec4f(); }
                @fragment fn color() -> @location(0) vec4f { return vec4f(); }";
    link(gpu, BUILT_IN, None, &module(gpu, BUILT_IN, code), ["corner", "color"], &[], texture::COLOR.into());
    gpu.check()
}

fn link(
    gpu: &Gpu,
    name: &str,
    layout: Option<&wgpu::PipelineLayout>,
    module: &wgpu::ShaderModule,
    [vertex, fragment]: [&str; 2],
    buffers: &[Option<wgpu::VertexBufferLayout>],
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(name),
        layout,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn blend_state(blend: Blend) -> wgpu::BlendState {
    use wgpu::BlendFactor::{Dst, One, OneMinusSrcAlpha, Zero};
    use wgpu::BlendOperation::{Add, Max};
    let [color, alpha] = match blend {
        // Additive records need no state of their own: they are premultiplied colours without alpha.
        Blend::Alpha | Blend::Additive => [(One, Add, OneMinusSrcAlpha); 2],
        Blend::Multiply => [(Dst, Add, OneMinusSrcAlpha), (Zero, Add, One)],
        Blend::Lighten => [(One, Max, One); 2],
        Blend::Erase => [(Zero, Add, OneMinusSrcAlpha); 2],
    }
    .map(|(src_factor, operation, dst_factor)| wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation,
    });
    wgpu::BlendState { color, alpha }
}
