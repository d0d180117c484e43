//! Triangles of the game's own, given in each frame or kept.

use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::records::{Content, Geometry, KeptMesh, MeshRecord, MeshVertex, bits, slot};
use super::{Canvas, Color, NOT_FINITE};
use crate::assets::ImageId;
use crate::math::{Affine2, Rect, Vec2, vec2};
use crate::{Error, Result};

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// Its point of the image, from (0, 0) at the top left to (1, 1) at the bottom right.
    pub uv: Vec2,
    /// Its colour, which tints the image if there is one.
    pub color: Color,
}

impl Vertex {
    /// A vertex with all three values.
    #[inline]
    pub const fn new(position: Vec2, uv: Vec2, color: Color) -> Self {
        Self { position, uv, color }
    }

    /// A [strip](Canvas::strip) that fills `rect` with the part `uvs` of an image.
    #[inline]
    pub fn rect(rect: Rect, uvs: Rect, color: Color) -> [Self; 4] {
        let corners = |Rect { min, max }| [min, vec2(max.x, min.y), vec2(min.x, max.y), max];
        let (positions, uvs) = (corners(rect), corners(uvs));
        std::array::from_fn(|corner| Self::new(positions[corner], uvs[corner], color))
    }
}

/// Triangles that stay on the GPU, so that drawing them costs the same however many they are.
///
/// Clones share them, and dropping the last one frees them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Triangles", into = "Triangles")]
pub struct Mesh {
    triangles: Arc<Triangles>,
    bounds: Rect,
}

/// What a [`Mesh`] holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Triangles {
    /// All are finite.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle, all in range.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Each three `indices` name the vertices of a triangle.
    ///
    /// # Errors
    /// If a value is NaN or infinite, an index is out of range, or the last triangle is unfinished.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self> {
        let checked = check_indices(&indices, vertices.len()).and_then(|()| bounds(&vertices));
        let bounds = checked.map_err(|cause| format!("Mesh::new: {cause}"))?;
        Ok(Self { triangles: Arc::new(Triangles { vertices, indices }), bounds })
    }

    /// Its vertices and indices.
    pub fn triangles(&self) -> &Triangles {
        &self.triangles
    }

    /// For a renderer, to tell meshes apart and to learn when one is gone.
    pub fn downgrade(&self) -> Weak<Triangles> {
        Arc::downgrade(&self.triangles)
    }
}

impl TryFrom<Triangles> for Mesh {
    type Error = Error;

    fn try_from(Triangles { vertices, indices }: Triangles) -> Result<Self> {
        Self::new(vertices, indices)
    }
}

impl From<Mesh> for Triangles {
    fn from(mesh: Mesh) -> Self {
        Arc::unwrap_or_clone(mesh.triangles)
    }
}

fn check_indices(indices: &[u32], vertex_count: usize) -> std::result::Result<(), &'static str> {
    if !indices.len().is_multiple_of(3) {
        Err("the number of indices is not a multiple of 3")
    } else if indices.iter().copied().max().is_some_and(|most| most as usize >= vertex_count) {
        Err("an index is past the last vertex")
    } else {
        Ok(())
    }
}

fn bounds(vertices: &[Vertex]) -> std::result::Result<Rect, &'static str> {
    let Some(first) = vertices.first() else { return Ok(Rect::default()) };
    let lanes =
        |Vertex { position, uv, .. }: &Vertex| f32x4::from_array([position.x, position.y, uv.x, uv.y]);
    let (mut min, mut max, mut zeros) = (lanes(first), lanes(first), f32x4::ZERO);
    for values in vertices.iter().map(lanes) {
        (min, max, zeros) =
            (min.fast_min(values), max.fast_max(values), zeros | (values * f32x4::ZERO).abs());
    }
    let [min, max] = [min, max].map(|corner| Vec2::from_slice(corner.as_array()));
    if zeros.to_array() == [0.0; 4] { Ok(Rect { min, max }) } else { Err(NOT_FINITE) }
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Indexed(&'a [Vertex], &'a [u32]),
    Strip(&'a [Vertex]),
    Kept(&'a Mesh),
}

/// Triangles that can still be adjusted. They are drawn at the end of the statement.
pub struct MeshBuilder<'a> {
    canvas: &'a mut Canvas,
    call: &'static str,
    source: Source<'a>,
    image: Option<ImageId>,
    bits: u32,
    transform: Option<Affine2>,
    tint: Color,
}

impl MeshBuilder<'_> {
    /// Paints them with `image`.
    #[inline]
    pub fn image(&mut self, image: ImageId) -> &mut Self {
        self.image = Some(image);
        self
    }

    /// Repeats the image where `uv` leaves 0 to 1. Otherwise its edge is drawn out.
    #[inline]
    pub fn repeat(&mut self) -> &mut Self {
        self.bits |= bits::REPEATS;
        self
    }

    /// Moves, turns, scales or shears them.
    #[inline]
    pub fn transform(&mut self, transform: Affine2) -> &mut Self {
        self.transform = Some(transform);
        self
    }

    /// Multiplies their colours and opacity.
    #[inline]
    pub fn tint(&mut self, tint: Color) -> &mut Self {
        self.tint = tint;
        self
    }

    /// The bits for the record, if anything may be seen, and the height to sort by.
    fn admit(&mut self) -> std::result::Result<Option<(u32, f32)>, &'static str> {
        let bounds = match self.source {
            Source::Indexed(vertices, indices) => {
                check_indices(indices, vertices.len())?;
                bounds(vertices)?
            }
            Source::Strip(vertices) => bounds(vertices)?,
            Source::Kept(mesh) => mesh.bounds,
        };
        let bounds = self.transform.map_or(bounds, |transform| super::state::bounds(transform, bounds));
        if self.transform.is_some_and(|transform| !transform.is_finite()) {
            return Err(NOT_FINITE);
        }
        let exists = self.image.is_none_or(|image| self.canvas.known_image(self.call, image).is_some());
        let is_seen = exists && self.canvas.sees(self.call, bounds.center(), bounds.size() / 2.0);
        let bits = self.image.map_or(0, slot) as u32 | self.bits | self.canvas.state.bits;
        Ok(is_seen.then_some((bits, bounds.max.y)))
    }

    /// Appends `vertices` to the frame's, and returns the index of the first.
    fn add_vertices(&mut self, vertices: &[Vertex], bits: u32) -> u32 {
        let all = &mut self.canvas.records.vertices;
        let first = all.len();
        all.extend(vertices.iter().map(|&vertex| MeshVertex { vertex, bits }));
        if self.transform.is_some() || self.tint != Color::WHITE {
            let transform = self.transform.unwrap_or_default();
            for MeshVertex { vertex, .. } in &mut all[first..] {
                vertex.position = transform.transform_point2(vertex.position);
                vertex.color = vertex.color * self.tint;
            }
        }
        first as u32
    }
}

impl Drop for MeshBuilder<'_> {
    fn drop(&mut self) {
        let (bits, foot) = match self.admit() {
            Ok(Some(admitted)) => admitted,
            Ok(None) => return,
            Err(cause) => return self.canvas.refuse(self.call, cause),
        };
        let start = self.canvas.records.indices.len() as u32;
        match self.source {
            Source::Indexed(vertices, indices) => {
                let first = self.add_vertices(vertices, bits);
                self.canvas.records.indices.extend(indices.iter().map(|index| first + index));
            }
            Source::Strip(vertices) => {
                let (first, count) =
                    (self.add_vertices(vertices, bits), 3 * vertices.len().saturating_sub(2));
                let Canvas { strip_indices, records, .. } = self.canvas;
                strip_indices.extend((strip_indices.len()..count).map(|at| (at / 3 + at % 3) as u32));
                records.indices.extend(strip_indices[..count].iter().map(|index| first + index));
            }
            Source::Kept(mesh) if mesh.triangles.indices.is_empty() => return,
            Source::Kept(mesh) => {
                let (transform, tint) = (self.transform.unwrap_or_default(), self.tint);
                let geometry = Geometry::Kept(KeptMesh { mesh: mesh.clone(), transform, tint });
                return self.canvas.add_mesh(foot, MeshRecord { bits, geometry });
            }
        }
        let end = self.canvas.records.indices.len() as u32;
        self.canvas.add_mesh(foot, MeshRecord { bits, geometry: Geometry::Indices(start..end) });
    }
}

impl Canvas {
    /// Draws a triangle for each three `indices`: `canvas.triangles(&vertices, &indices).image(cloth);`
    #[inline]
    pub fn triangles<'a>(&'a mut self, vertices: &'a [Vertex], indices: &'a [u32]) -> MeshBuilder<'a> {
        self.mesh_of("triangles", Source::Indexed(vertices, indices))
    }

    /// Draws a triangle for each three vertices in a row, as for a ribbon given side to side.
    #[inline]
    pub fn strip<'a>(&'a mut self, vertices: &'a [Vertex]) -> MeshBuilder<'a> {
        self.mesh_of("strip", Source::Strip(vertices))
    }

    /// Draws a kept mesh, in a draw call of its own.
    #[inline]
    pub fn mesh<'a>(&'a mut self, mesh: &'a Mesh) -> MeshBuilder<'a> {
        self.mesh_of("mesh", Source::Kept(mesh))
    }

    #[inline]
    fn mesh_of<'a>(&'a mut self, call: &'static str, source: Source<'a>) -> MeshBuilder<'a> {
        MeshBuilder { canvas: self, call, source, image: None, bits: 0, transform: None, tint: Color::WHITE }
    }

    fn add_mesh(&mut self, foot: f32, mesh: MeshRecord) {
        let (state, records) = (&self.state, &mut self.records);
        if self.run_is_open
            && !state.y_sort
            && let Some(piece) = records.pieces.last()
            && (piece.layer, piece.depth) == (state.layer, 0)
            && let Content::Mesh(last) = piece.content
            && let MeshRecord { bits, geometry: Geometry::Indices(ours) } = &mut records.meshes[last as usize]
            && let Geometry::Indices(more) = &mesh.geometry
            && *bits == mesh.bits
        {
            ours.end = more.end;
            return;
        }
        self.open_piece(foot, Content::Mesh(self.records.meshes.len() as u32));
        self.records.meshes.push(mesh);
    }
}
