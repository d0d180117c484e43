use std::f32::consts::{PI, TAU};

use engine_core::physics::OutlineKind;
use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::refuse::accept;

/// The most edges in a leaf of the tree.
const LEAF_EDGES: usize = 8;
/// The edges of half a circle.
const ARC_EDGES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Edge {
    from: Vec2,
    to: Vec2,
    /// Whether a solid lies on its right. It then blocks only what comes from outside.
    is_one_sided: bool,
}

impl Edge {
    /// Its ends from `eye`, in clockwise order, unless it lets through what comes from there.
    #[inline]
    pub fn facing(&self, eye: Vec2) -> Option<[Vec2; 2]> {
        let (from, to) = (self.from - eye, self.to - eye);
        match from.perp_dot(to) {
            turn if turn < 0.0 => Some([to, from]),
            turn if turn > 0.0 && !self.is_one_sided => Some([from, to]),
            _ => None,
        }
    }

    fn bounds(&self) -> Rect {
        Rect { min: self.from.min(self.to), max: self.from.max(self.to) }
    }
}

/// Edges that block light and sight. Make them once for what stands still; cloning is cheap.
///
/// A solid does not block a light or an eye that is inside it.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// let pillar = Occluders::from_shapes([(&Shape::rect(20.0, 20.0), vec2(50.0, 0.0).into())]);
/// assert!(pillar.blocks(vec2(0.0, 0.0), vec2(100.0, 0.0)));
/// assert!(!pillar.blocks(vec2(0.0, 0.0), vec2(100.0, 30.0)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Edge>", into = "Vec<Edge>")]
pub struct Occluders {
    tree: Tracked<Tree>,
}

/// Each node has half of its parent's edges. Those of node `n` are nodes `2n + 1` and `2n + 2`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tree {
    edges: Vec<Edge>,
    bounds: Vec<Rect>,
}

impl Occluders {
    /// What is solid in a layer of tiles or objects, as [`TileColliders`](crate::TileColliders) reads it.
    /// One-way platforms cast no shadow.
    ///
    /// # Errors
    /// If the map has no such layer.
    pub fn from_layer(map: &Map, layer: &str) -> Result<Self> {
        Ok(Self::from_shapes([(&crate::tile_colliders::solid_shape(map, layer)?, Pose::default())]))
    }

    /// Shapes, each at a pose. For a body, that is its shape at [`View::pose`].
    pub fn from_shapes<'a>(shapes: impl IntoIterator<Item = (&'a Shape, Pose)>) -> Self {
        let mut edges = Vec::new();
        for (shape, pose) in shapes {
            shape.each_part(pose, &mut |pose, part| add_shape(&mut edges, pose, part));
        }
        edges.into()
    }

    /// Closed polygons, whose points may run either way round.
    pub fn from_outlines(outlines: impl IntoIterator<Item = impl AsRef<[Vec2]>>) -> Self {
        let mut edges = Vec::new();
        outlines.into_iter().for_each(|outline| add_solid(&mut edges, Pose::default(), outline.as_ref()));
        edges.into()
    }

    /// Every body in or near `area` that is not a sensor, where it is drawn in this frame. These also block
    /// a light that is inside them, so for a hero with a torch use [`from_shapes`](Self::from_shapes).
    pub fn from_bodies(view: &View, area: Rect) -> Self {
        let mut edges = Vec::new();
        view.physics.outlines(area, view.time.blend(), &mut |kind, from, to| {
            edges.extend((kind == OutlineKind::Collider).then_some(Edge { from, to, is_one_sided: false }));
        });
        edges.into()
    }

    /// Visits at least every edge that reaches into `area`.
    pub(super) fn each_near(&self, area: Rect, visit: &mut impl FnMut(&Edge)) {
        self.tree.search(0, &self.tree.edges, area, visit);
    }
}

impl Tree {
    fn search(&self, node: usize, edges: &[Edge], area: Rect, visit: &mut impl FnMut(&Edge)) {
        let touches = |rect: &Rect| rect.min.cmple(area.max).all() && area.min.cmple(rect.max).all();
        if !self.bounds.get(node).is_some_and(touches) {
        } else if edges.len() <= LEAF_EDGES {
            edges.iter().for_each(visit);
        } else {
            let (first, second) = edges.split_at(edges.len() / 2);
            self.search(2 * node + 1, first, area, visit);
            self.search(2 * node + 2, second, area, visit);
        }
    }
}

fn build(bounds: &mut Vec<Rect>, node: usize, edges: &mut [Edge]) {
    let union = |a: Rect, b: Rect| Rect { min: a.min.min(b.min), max: a.max.max(b.max) };
    let Some(all) = edges.iter().map(Edge::bounds).reduce(union) else { return };
    bounds.resize(bounds.len().max(node + 1), Rect::default());
    bounds[node] = all;
    if edges.len() > LEAF_EDGES {
        let axis = usize::from(all.size().y > all.size().x);
        // The order is total, so that the same edges make the same tree, also when they are read back.
        let key = |edge: &Edge| {
            ([edge.from, edge.to].map(|end| end.to_array().map(f32::to_bits)), edge.is_one_sided)
        };
        let middle = |edge: &Edge| edge.from[axis] + edge.to[axis];
        edges.sort_unstable_by(|a, b| middle(a).total_cmp(&middle(b)).then_with(|| key(a).cmp(&key(b))));
        let (first, second) = edges.split_at_mut(edges.len() / 2);
        build(bounds, 2 * node + 1, first);
        build(bounds, 2 * node + 2, second);
    }
}

impl From<Vec<Edge>> for Occluders {
    fn from(mut edges: Vec<Edge>) -> Self {
        edges.retain(|edge| {
            accept!(
                edge.from.is_finite() && edge.to.is_finite(),
                "Occluders: left out an edge that is NaN or infinite"
            ) && edge.from != edge.to
        });
        let mut bounds = Vec::new();
        build(&mut bounds, 0, &mut edges);
        Self { tree: Tracked::new(Tree { edges, bounds }) }
    }
}

impl From<Occluders> for Vec<Edge> {
    fn from(occluders: Occluders) -> Self {
        occluders.tree.edges.clone()
    }
}

fn add_shape(edges: &mut Vec<Edge>, pose: Pose, shape: &Shape) {
    let pill = |size: Vec2| {
        let radius = size.min_element() / 2.0;
        let (center, start) = (size / 2.0 - radius, if size.x > size.y { -TAU / 4.0 } else { 0.0 });
        let arc = |at: usize| center + Vec2::from_angle(start + PI * at as f32 / ARC_EDGES as f32) * radius;
        (0..=ARC_EDGES).map(arc).chain((0..=ARC_EDGES).map(|at| -arc(at))).collect::<Vec<_>>()
    };
    match shape {
        Shape::Rect(size) => {
            let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
            add_solid(edges, pose, &corners.map(|corner| corner * size));
        }
        Shape::Circle(radius) => add_solid(edges, pose, &pill(Vec2::splat(2.0 * radius))),
        Shape::Capsule(size) => add_solid(edges, pose, &pill(*size)),
        Shape::Polygon(points) => add_solid(edges, pose, points),
        Shape::Chain(points) => edges.extend(points.array_windows().map(|&ends| edge(pose, ends, false))),
        Shape::Terrain(loops) => {
            edges.extend(loops.iter().flat_map(|ring| sides(ring)).map(|ends| edge(pose, ends, true)))
        }
        Shape::Compound(_) | Shape::Placed(..) => {}
    }
}

fn add_solid(edges: &mut Vec<Edge>, pose: Pose, ring: &[Vec2]) {
    let is_clockwise =
        sides(ring).map(|[from, to]| (from - ring[0]).perp_dot(to - ring[0])).sum::<f32>() >= 0.0;
    edges.extend(
        sides(ring).map(|[from, to]| edge(pose, if is_clockwise { [from, to] } else { [to, from] }, true)),
    );
}

fn sides(ring: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
}

fn edge(pose: Pose, [from, to]: [Vec2; 2], is_one_sided: bool) -> Edge {
    Edge { from: pose.to_world(from), to: pose.to_world(to), is_one_sided }
}
