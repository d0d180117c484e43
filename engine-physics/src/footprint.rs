//! The memory that a copy of the world holds.

use engine_core::Footprint;
use engine_core::math::Vec2;
use rapier2d::parry::shape::TypedShape;
use rapier2d::prelude::*;

use crate::record::Form;
use crate::world::World;

// rapier does not show the size of its tables. These bytes are fitted to what the allocator reports, and
// tests hold them to it.
/// Tree nodes, graph nodes and island entries.
const COLLIDER_EXTRA: usize = 290;
/// Table, island and solver entries.
const PAIR_EXTRA: usize = 220;
/// The tables and lists that even a small world has.
const WORLD_EXTRA: usize = 12 << 10;
/// A patch's place in its map, and the loop of one that is solid throughout.
const PATCH_EXTRA: usize = 140;
/// rapier keeps up to this many pairs that have parted, to use again.
const MOST_RETIRED_PAIRS: usize = 2048;

/// With the points that it was built from.
fn shape_bytes(shape: &dyn Shape) -> usize {
    let point = size_of::<Vec2>();
    size_of_val(shape)
        + match shape.as_typed_shape() {
            TypedShape::ConvexPolygon(polygon) => 3 * point * polygon.points().len(),
            TypedShape::Polyline(line) => {
                line.bvh().heap_memory_size()
                    + 3 * point * line.vertices().len()
                    + size_of_val(line.indices())
            }
            TypedShape::Compound(compound) => {
                let part = |(_, part): &(Pose, SharedShape)| 5 * shape_bytes(&**part) / 2;
                compound.bvh().heap_memory_size() + compound.shapes().iter().map(part).sum::<usize>()
            }
            _ => 0,
        }
}

impl World {
    pub fn footprint(&self) -> Footprint {
        let rapier = &self.rapier;
        let pairs = rapier.narrow_phase.contact_graph().raw_graph().raw_edges();
        let overlaps = rapier.narrow_phase.intersection_graph().raw_graph().raw_edges();
        let retired = rapier.most_pairs.saturating_sub(pairs.len()).min(MOST_RETIRED_PAIRS);
        // rapier's sets double when they are full, and a copy has all of their slots.
        let own = WORLD_EXTRA
            + self.records.heap_bytes()
            + self.joints.heap_bytes()
            + size_of_val(&self.ended[..])
            + rapier.most_bodies.next_power_of_two() * size_of::<RigidBody>()
            + rapier.most_colliders.next_power_of_two() * size_of::<Collider>()
            + rapier.most_colliders * COLLIDER_EXTRA
            + rapier.fresh_tree.heap_memory_size()
            + size_of_val(pairs)
            + pairs.iter().map(|pair| size_of_val(pair.weight.manifolds()) + PAIR_EXTRA).sum::<usize>()
            + retired * size_of::<ContactPair>()
            + overlaps.len() * PAIR_EXTRA * 3 / 4
            + rapier.impulse_joints.len() * (size_of::<ImpulseJoint>() + PAIR_EXTRA / 2);
        let mut footprint = Footprint { own, shared: Vec::new() };
        for (_, collider) in rapier.colliders.iter() {
            // To list a box or a circle would take as much room as it does.
            if !matches!(
                collider.shape().shape_type(),
                ShapeType::Ball | ShapeType::Cuboid | ShapeType::Capsule
            ) {
                footprint.share(collider.shape(), shape_bytes(collider.shape()));
            }
        }
        for id in &self.agenda.patched {
            if let Form::Patched(patchwork) = &self.records[*id].form {
                footprint.share(&**patchwork, patchwork.patches.len() * PATCH_EXTRA);
            }
        }
        footprint
    }
}
