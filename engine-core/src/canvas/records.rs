//! What a [`Canvas`] holds, as a renderer reads it. Games need nothing from here.
//!
//! Everything but text and meshes is a [`Quad`] that a GPU can take as it is. Consecutive quads that share their
//! state and layer form a [`Piece`], so sorting and batching seldom have to touch single sprites.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use slotmap::Key;

pub use super::order::Order;
use super::{AnyShader, Blend, Canvas, Color, Mesh, Screen, Vertex};
use crate::assets::{ImageId, TextStyle};
use crate::math::{Affine2, Rect, UVec2, Vec2};

/// The meaning of [`Quad::bits`].
pub mod bits {
    /// The [`slot`](super::slot) of a sprite's image.
    pub const IMAGE: u32 = (1 << 24) - 1;
    /// The record is a [`BoxQuad`](super::BoxQuad).
    pub const BOX: u32 = 1 << 24;
    /// The record is a [`PatchQuad`](super::PatchQuad).
    pub const PATCH: u32 = 1 << 25;
    /// Adds its colour to what is beneath it.
    pub const ADDITIVE: u32 = 1 << 26;
    /// The picture's x and y are swapped.
    pub const TRANSPOSED: u32 = 1 << 27;
    /// When it snaps to pixels, its edges do so and not its position: it has to meet its neighbours.
    pub const ABUTS: u32 = 1 << 28;
    /// Snaps to pixels whenever it is upright, as a glyph must.
    pub const CRISP: u32 = 1 << 29;
    /// A patch whose coverage falls from full at its first two corners to none at the others.
    pub const FADES: u32 = 1 << 30;
    /// A mesh whose image repeats.
    pub const REPEATS: u32 = 1 << 31;
}

/// A small number for an image, for tables. It is never 0, and two live images never share one.
#[inline]
pub fn slot(image: ImageId) -> usize {
    image.data().as_ffi() as u32 as usize
}

/// A sprite, unless its `bits` say to cast it to one of the other two records.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Where the pivot is.
    pub position: Vec2,
    /// Negative where the picture is mirrored.
    pub size: Vec2,
    /// Left, top, right and bottom, in texels of the image.
    pub region: [u16; 4],
    /// The tint.
    pub color: Color,
    /// See [`bits`].
    pub bits: u32,
    /// From the pivot to the picture's first corner, before rotation.
    pub offset: Vec2,
    /// Radians clockwise about the pivot.
    pub rotation: f32,
    /// Replaces the picture's colour, as far as its alpha says.
    pub flash: Color,
}

/// A rectangle with round corners, which is also what circles and lines are.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BoxQuad {
    /// The middle.
    pub center: Vec2,
    /// Width and height.
    pub size: Vec2,
    /// Of the corners.
    pub radius: f32,
    /// How far inwards from the edge it is painted.
    pub thickness: f32,
    /// The paint.
    pub color: Color,
    /// See [`bits`].
    pub bits: u32,
    /// The unit vector along its width.
    pub direction: Vec2,
    /// Pads it to the size of a [`Quad`].
    pub unused: [u32; 2],
}

/// Any four corners, in the order of a triangle strip: a piece of a polygon or polyline.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PatchQuad {
    /// The first three corners.
    pub corners: [Vec2; 3],
    /// The paint.
    pub color: Color,
    /// See [`bits`].
    pub bits: u32,
    /// The fourth corner.
    pub last_corner: Vec2,
    /// If not 0, a stroke this wide runs between the even and the odd corners, half a pixel inside them.
    pub stroke: f32,
    /// Pads it to the size of a [`Quad`].
    pub unused: u32,
}

/// A vertex of a mesh that was given in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MeshVertex {
    /// As the game gave it.
    pub vertex: Vertex,
    /// Those of its [`MeshRecord`], so that one draw call can take many of those.
    pub bits: u32,
}

/// Triangles with one image.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshRecord {
    /// See [`bits`]. Slot 0 means no image.
    pub bits: u32,
    /// Where they are.
    pub geometry: Geometry,
}

/// The triangles of a [`MeshRecord`].
#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// A part of [`Records::indices`].
    Indices(Range<u32>),
    /// A mesh that the game keeps.
    Kept(KeptMesh),
}

/// One use of a [`Mesh`].
#[derive(Clone, Debug, PartialEq)]
pub struct KeptMesh {
    /// The mesh.
    pub mesh: Mesh,
    /// Applies before the material's.
    pub transform: Affine2,
    /// Multiplies its colours.
    pub tint: Color,
}

/// A text, still to be laid out.
#[derive(Clone, Debug, PartialEq)]
pub struct TextRecord {
    /// Its part of [`Records::characters`].
    pub bytes: Range<usize>,
    /// Its part of [`Records::spans`].
    pub spans: Range<usize>,
    /// Its font, size, wrapping and alignment.
    pub style: TextStyle,
    /// Where the pivot is.
    pub position: Vec2,
    /// As a fraction of the text's size.
    pub pivot: Vec2,
    /// Radians clockwise about the pivot.
    pub rotation: f32,
    /// Magnifies it about the pivot.
    pub scale: f32,
    /// The width and colour of a line around its glyphs.
    pub outline: (f32, Color),
    /// The offset and colour of a copy beneath it.
    pub shadow: (Vec2, Color),
    /// Glyphs that begin at this byte or later are left out.
    pub revealed: u32,
    /// The colour before the first span.
    pub color: Color,
    /// See [`bits`].
    pub bits: u32,
}

/// The colour of a text from one byte on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// Counted from the start of its text.
    pub byte: u32,
    /// The colour.
    pub color: Color,
    /// The slot and region of an image that stands in for its first character.
    pub image: Option<(u32, [u16; 4])>,
}

/// A shader with the values of its uniforms.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// The shader. `None` draws nothing.
    pub shader: Option<AnyShader>,
    /// Padded with zeros.
    pub uniforms: [f32; Canvas::MAX_UNIFORMS],
    /// The slots of its images, padded with zeros.
    pub images: [u32; Canvas::MAX_SHADER_IMAGES],
}

impl Effect {
    /// No shader, and only zeros.
    pub const NOTHING: Self = Self { shader: None, uniforms: [0.0; _], images: [0; _] };
}

/// The state that one draw call cannot vary.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Material {
    /// From the units of the records to physical pixels: a rotation, one scale and a translation.
    pub transform: Affine2,
    /// The whole physical pixels that may change.
    pub scissor: Rect,
    /// Whether pixel-art mode applies.
    pub pixel_art: bool,
    /// Never additive, which is a bit of each record.
    pub blend: Blend,
    /// An index into [`Records::effects`].
    pub effect: Option<u32>,
}

impl Material {
    /// Physical pixels per unit.
    pub fn scale(&self) -> f32 {
        let axis = self.transform.matrix2.x_axis;
        if axis.y == 0.0 { axis.x.abs() } else { axis.length() }
    }
}

/// Where a run is drawn. Targets come first, in their [order](Records::target_order), then the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// An index into [`Records::targets`].
    Target(u32),
    /// The game's picture, to which [`Records::post_effects`] apply.
    #[default]
    Screen,
    /// On top of the finished picture.
    Overlay,
}

/// An image that is drawn into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The image.
    pub image: ImageId,
    /// What to fill it with first. `None` keeps what it holds.
    pub clear: Option<Color>,
    /// Set if it is no asset, but a picture that the renderer lends for this frame.
    pub lent: Option<Lent>,
}

/// An off-screen picture. Its slot is past those of all assets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lent {
    /// The pixels, as materials count them, that it stands for.
    pub area: Rect,
    /// In texels.
    pub size: UVec2,
    /// Whether it has room above white.
    pub hdr: bool,
}

/// The state that consecutive calls shared.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// Where they are drawn.
    pub pass: Pass,
    /// Differs after a change of viewport. Layers do not sort across that.
    pub(super) stage: u32,
    /// How they are drawn.
    pub material: Material,
    /// The most that any of them asks for.
    pub demand: Demand,
}

/// What it takes to draw something, so that a renderer can pick its cheapest shader. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Demand {
    /// Hard sprites in which no pixel blends two texels, as in most pixel art. A run's text is not counted.
    WholeTexels,
    /// Text and ordinary sprites.
    Sprites,
    /// Shapes, and sprites with a flash.
    Shapes,
    /// Smooth sprites with texels smaller than [`SHRUNK`].
    ShrunkSprites,
}

/// Below this many pixels a texel, a smooth sprite shimmers unless each pixel takes several samples.
pub const SHRUNK: f32 = 0.6;

/// What moves as one when a frame is sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// An index into [`Records::runs`].
    pub run: u32,
    /// What to draw.
    pub content: Content,
    pub(super) layer: i32,
    /// 0 unless it is y-sorted.
    pub(super) depth: u32,
}

/// What a [`Piece`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A part of [`Records::quads`].
    Quads {
        /// The first.
        start: u32,
        /// One past the last.
        end: u32,
    },
    /// Y-sorted sprites: a part of [`Order::crowd`].
    Crowd {
        /// The first.
        start: u32,
        /// One past the last.
        end: u32,
    },
    /// An index into [`Records::texts`].
    Text(u32),
    /// An index into [`Records::meshes`].
    Mesh(u32),
}

/// One frame's drawing.
#[derive(Clone, Debug, Default)]
pub struct Records {
    /// Differs from frame to frame.
    pub frame: u64,
    /// Where the game's picture lies in the window.
    pub screen: Screen,
    /// The background. `None` is black.
    pub clear: Option<Color>,
    /// Sprites and shapes, in the order of submission.
    pub quads: Vec<Quad>,
    /// Meshes, in the order of submission.
    pub meshes: Vec<MeshRecord>,
    /// The vertices of all meshes that were given in this frame.
    pub vertices: Vec<MeshVertex>,
    /// Three indices into those for each triangle.
    pub indices: Vec<u32>,
    /// Texts, in the order of submission.
    pub texts: Vec<TextRecord>,
    /// The characters of all texts.
    pub characters: String,
    /// The colour spans of all texts.
    pub spans: Vec<Span>,
    /// What materials refer to.
    pub effects: Vec<Effect>,
    /// Shaders for the whole screen, first to last.
    pub post_effects: Vec<Effect>,
    /// Images to draw into.
    pub targets: Vec<Target>,
    /// The index of each of those, first to last.
    pub target_order: Vec<u32>,
    /// What pieces refer to.
    pub runs: Vec<Run>,
    /// The last has no end yet. An [`Order`] has them whole.
    pub(super) pieces: Vec<Piece>,
}

impl Records {
    /// The characters of `text`.
    pub fn string(&self, text: &TextRecord) -> &str {
        &self.characters[text.bytes.clone()]
    }

    pub(super) fn restart(&mut self, screen: Screen) {
        (self.frame, self.screen, self.clear) = (self.frame + 1, screen, None);
        self.quads.clear();
        self.meshes.clear();
        self.vertices.clear();
        self.indices.clear();
        self.texts.clear();
        self.characters.clear();
        self.spans.clear();
        self.effects.clear();
        self.post_effects.clear();
        self.targets.clear();
        self.target_order.clear();
        self.runs.clear();
        self.pieces.clear();
    }
}
