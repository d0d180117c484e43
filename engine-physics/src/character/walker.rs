//! A character among the pieces near it: casting, sliding, and getting out of walls.

use engine_core::math::{Vec2, vec2};
use engine_core::physics::{BodyId, Hit};
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{Aabb, Collider, RigidBodyType};
use smallvec::SmallVec;

use super::sweep::{Convex, Corner, Hull};
use crate::convert::key_of;
use crate::hooks::{ONE_WAY_FACING, top_of};
use crate::record::Character;
use crate::shapes::each_piece;
use crate::world::World;

// Lengths are in slops, which are 1/16 of a pixel at the default scale.
const SLOPS_PER_METER: f32 = 512.0;
/// Pieces are gathered this far beyond a cast, so that one gathering serves a whole ordinary move.
const GATHER_MARGIN: f32 = 128.0;
/// An overlap deeper than the solver leaves between bodies that merely touch.
const DEEP: f32 = 16.0;
/// A character deeper than this in a one-way platform is passing through it.
const ONE_WAY_DEPTH: f32 = 2.0;
/// This far into an opening, its sides hold a character.
const ENTERED: f32 = 4.0;
/// The surfaces that one slide may meet.
pub const MAX_SLIDES: usize = 8;
/// A buried character looks this many quarters of its size away for room.
const ESCAPE_STEPS: usize = 64;

/// The pieces near a character. It is kept between moves only so that they allocate nothing.
#[derive(Default)]
pub struct Surroundings {
    pieces: Vec<Piece>,
    corners: Vec<Corner>,
}

struct Piece {
    convex: Convex,
    body: BodyId,
    kind: RigidBodyType,
    /// For a one-way platform, its top, and how deep in it a character may be that has just landed.
    one_way: Option<(Vec2, f32)>,
}

/// Which pieces stop a cast.
#[derive(Clone, Copy, PartialEq)]
pub enum Against {
    All,
    Fixed,
}

fn each_obstacle(world: &World, own: &Collider, area: &Aabb, mut visit: impl FnMut(&Collider)) {
    world.each_near(area, |other| {
        let meets = other.collision_groups().test(own.collision_groups());
        if meets && !other.is_sensor() && other.parent() != own.parent() {
            visit(other);
        }
    });
}

/// Coordinates are relative to where the move starts, which keeps them precise far from the origin.
pub struct Walker<'a> {
    world: &'a World,
    near: &'a mut Surroundings,
    own: &'a Collider,
    character: &'a Character,
    origin: Vec2,
    gathered: Aabb,
    /// Whether the one-way platforms that it starts on are left out.
    dropping: bool,
    pub hull: Hull,
    pub at: Vec2,
}

impl<'a> Walker<'a> {
    pub fn new(
        world: &'a World,
        id: BodyId,
        character: &'a Character,
        dropping: bool,
        near: &'a mut Surroundings,
    ) -> Option<Self> {
        let own = world.colliders_of(id).next()?.1;
        let shape = own.shape();
        let mut pose =
            world.body(id)?.next_position() * own.position_wrt_parent().copied().unwrap_or_default();
        let position = std::mem::take(&mut pose.translation);
        let bounds = shape.compute_aabb(&pose);
        let radius = shape.as_capsule().map(|pill| pill.radius).or(shape.as_ball().map(|ball| ball.radius));
        let radius = radius.unwrap_or(0.0);
        let slop = world.meter() / SLOPS_PER_METER;
        let hull = Hull { half: (bounds.half_extents() - radius).max(Vec2::ZERO), radius, slop };
        let (origin, gathered) = (position + bounds.center(), Aabb::new_invalid());
        Some(Self { world, near, own, character, origin, gathered, dropping, hull, at: Vec2::ZERO })
    }

    /// Makes sure that every piece within reach of a move by `motion` is at hand.
    fn gather(&mut self, motion: Vec2) {
        let (reach, to) = (self.hull.half + self.hull.radius + self.hull.slop, self.at + motion);
        let needed = Aabb::new(self.at.min(to) - reach, self.at.max(to) + reach);
        if self.gathered.contains(&needed) {
            return;
        }
        let (world, hull, origin, dropping) = (self.world, self.hull, self.origin, self.dropping);
        self.gathered = needed.loosened(GATHER_MARGIN * hull.slop);
        let area = self.gathered.translated(origin);
        let Surroundings { pieces, corners } = &mut *self.near;
        pieces.clear();
        corners.clear();
        each_obstacle(world, self.own, &area, |collider| {
            let id: BodyId = key_of(collider.user_data);
            if self.character.dropping_through == Some(id) {
                return;
            }
            let record = &world.records[id];
            let body = &world.rapier.bodies[record.link.body];
            let carries = !body.is_fixed() && self.character.floor.is_some_and(|floor| floor.body == id);
            let mut pose = *collider.position();
            // Two characters must not both step into the room between them.
            if record.character.is_some() && !carries {
                pose.translation += body.next_position().translation - body.translation();
            }
            let one_way = record.traits.one_way.then(|| {
                let rise = body.velocity_at_point(origin).dot(top_of(body)).max(0.0) * world.seconds();
                (top_of(body), rise + hull.slop * if carries { DEEP } else { ONE_WAY_DEPTH })
            });
            let is_terrain = collider.shape().as_polyline().is_some();
            each_piece(collider.shape(), &pose, &area, &mut |points, pose, radius| {
                let shift = pose.translation - origin;
                let convex =
                    Convex::new(points.iter().map(|point| pose.rotation * *point + shift), radius, corners);
                let passes = one_way.is_some_and(|(top, _)| {
                    let is_underside =
                        is_terrain && corners[convex.corners.start].normal.dot(top) < ONE_WAY_FACING;
                    is_underside || (dropping && hull.gap(Vec2::ZERO, &convex, corners).0 < DEEP * hull.slop)
                });
                if !passes {
                    pieces.push(Piece { convex, body: id, kind: body.body_type(), one_way });
                }
            });
        });
    }

    fn gap(&self, piece: &Piece) -> (f32, Vec2) {
        self.hull.gap(self.at, &piece.convex, &self.near.corners)
    }

    /// What a move by `motion` would meet first.
    pub fn cast(&mut self, motion: Vec2, against: Against) -> Option<Hit> {
        let direction = motion.try_normalize()?;
        self.gather(motion);
        let (hull, corners, length) = (&self.hull, &self.near.corners, motion.length());
        let solid = self.near.pieces.iter().filter(|piece| against == Against::All || piece.kind.is_fixed());
        let hits = solid.filter_map(|piece| {
            let (distance, normal) = hull.cast(self.at, direction, length, &piece.convex, corners)?;
            let holds =
                |(top, depth): (Vec2, f32)| normal.dot(top) >= ONE_WAY_FACING && self.gap(piece).0 >= -depth;
            piece.one_way.is_none_or(holds).then_some((distance, normal, piece))
        });
        // Of two surfaces met together, the one that faces the motion more squarely decides.
        let rank =
            |(distance, normal, _): &(f32, Vec2, &Piece)| distance + normal.dot(direction) * hull.slop / 4.0;
        let (distance, normal, piece) = hits.min_by(|a, b| rank(a).total_cmp(&rank(b)))?;
        let point =
            hull.touch_point(self.at + direction * distance, normal, &piece.convex, corners) + self.origin;
        Some(Hit { body: piece.body, tag: self.world.records[piece.body].tag, point, normal, distance })
    }

    /// Moves until something is in the way, and returns that with the motion that is left.
    pub fn advance(&mut self, motion: Vec2, against: Against) -> Option<(Hit, Vec2)> {
        let hit = self.cast(motion, against);
        let moved = hit.map_or(motion, |hit| motion.normalize() * hit.distance);
        self.at += moved;
        Some((hit?, motion - moved))
    }

    /// Moves by `motion`, along each surface for which `go_on` says so. Returns whether it ended wedged
    /// between two of them.
    pub fn slide(&mut self, motion: Vec2, against: Against, mut go_on: impl FnMut(Hit) -> bool) -> bool {
        let (mut left, mut last_normal) = (motion, Vec2::ZERO);
        for _ in 0..MAX_SLIDES {
            let Some((hit, rest)) = self.advance(left, against).filter(|(hit, _)| go_on(*hit)) else { break };
            left = rest.reject_from_normalized(hit.normal);
            if last_normal != Vec2::ZERO
                && (left.dot(motion) <= 0.0 || left.dot(last_normal) < -1.0e-3 * left.length())
            {
                return true;
            }
            last_normal = hit.normal;
        }
        false
    }

    /// Goes along the wall that it touches as far as the first opening within `motion`, and into that. Returns
    /// the motion that is left. A whole move would overshoot an opening that is only just wide enough.
    pub fn enter_opening(&mut self, normal: Vec2, motion: Vec2) -> Option<Vec2> {
        let sliding = motion.reject_from_normalized(normal);
        let (along, length) = (sliding.try_normalize()?, sliding.length());
        self.gather(sliding);
        let (start, Hull { half, radius, slop }) = (self.at, self.hull);
        let reach = |way: Vec2| way.abs().dot(half) + radius;
        // An opening begins at a corner of the wall, which the back of the hull has to pass.
        let corners = self.near.corners.iter().map(|corner| corner.point - start);
        let on_wall = corners.filter(|corner| (corner.dot(normal) + reach(normal)).abs() <= slop);
        let passings = on_wall.map(|corner| corner.dot(along) + reach(along));
        let mut passings: SmallVec<f32, 8> = passings.filter(|at| (-slop..=length).contains(at)).collect();
        passings.sort_unstable_by(f32::total_cmp);
        for distance in passings {
            let left = 1.0 - distance.max(0.0) / length;
            let inward = -normal * (-motion.dot(normal) * left).max(ENTERED * slop);
            let is_reached = self.advance(along * distance, Against::All).is_none();
            if is_reached && self.advance(inward, Against::All).is_none() {
                return Some(sliding * left);
            }
            self.at = start;
        }
        None
    }

    /// The depth and the way out of the deepest overlap among the pieces that `counts`.
    fn deepest(&mut self, counts: impl Fn(&Piece, f32, Vec2) -> bool) -> Option<(f32, Vec2)> {
        self.gather(Vec2::ZERO);
        let overlaps = self.near.pieces.iter().filter_map(|piece| {
            let (gap, normal) = self.gap(piece);
            (gap < -self.hull.slop / 2.0 && counts(piece, -gap, normal)).then_some((-gap, normal))
        });
        overlaps.max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn wall_overlap(&mut self) -> Option<(f32, Vec2)> {
        self.deepest(|piece, _, _| piece.kind.is_fixed() && piece.one_way.is_none())
    }

    fn is_buried(&self) -> bool {
        let (records, mut buried) = (&self.world.records, false);
        let own = key_of(self.own.user_data);
        self.world.each_burying(self.origin + self.at, |id| {
            let traits = &records[id].traits;
            buried |= id != own && !traits.one_way && !traits.sensor && traits.meets(&records[own].traits);
        });
        buried
    }

    /// Gets out of fixed bodies by the shortest way that it finds, and says whether there was one.
    pub fn leave_walls(&mut self) -> bool {
        let start = self.at;
        for _ in 0..MAX_SLIDES {
            match self.wall_overlap() {
                Some((depth, normal)) => self.at += normal * depth,
                None if self.is_buried() => break,
                None => return true,
            }
        }
        // Deep inside, or among several, the nearest face may lead nowhere. Look further and further away.
        let stride = (self.hull.half + self.hull.radius).min_element() / 2.0;
        let ways = [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        for step in 1..=ESCAPE_STEPS {
            for (x, y) in ways {
                let way = vec2(x as f32, y as f32).normalize();
                self.at = start + way * stride * step as f32;
                if self.wall_overlap().is_none() && !self.is_buried() {
                    self.advance(-way * stride, Against::Fixed);
                    return true;
                }
            }
        }
        self.at = start;
        false
    }

    /// Lets bodies that have moved into the character push it, but never into a fixed one. Says whether
    /// it got clear. One-way platforms and dynamic bodies only ever lift it, unless it is deep in the latter or
    /// is `heading` into it: else a crate that leans on it would edge it along.
    pub fn yield_to_movers(&mut self, heading: Vec2, lifts: impl Fn(Vec2) -> bool) -> bool {
        let deep = DEEP * self.hull.slop;
        let pushes = |piece: &Piece, depth: f32, normal: Vec2| match piece.one_way {
            Some((top, landed)) => depth <= landed && normal.dot(top) >= ONE_WAY_FACING && lifts(normal),
            None if piece.kind.is_dynamic() => depth > deep || lifts(normal) || normal.dot(heading) < -0.5,
            None => piece.kind.is_kinematic(),
        };
        for _ in 0..MAX_SLIDES / 2 {
            let Some((depth, normal)) = self.deepest(pushes) else { return true };
            self.slide(normal * depth, Against::Fixed, |_| true);
        }
        self.deepest(|piece, depth, _| piece.kind.is_kinematic() && piece.one_way.is_none() && depth > deep)
            .is_none()
    }

    /// The dynamic bodies that it touches with a normal for which `is_floor` holds.
    pub fn dynamic_floors(&self, is_floor: impl Fn(Vec2) -> bool) -> impl Iterator<Item = BodyId> {
        let dynamic = self.near.pieces.iter().filter(|piece| piece.kind.is_dynamic());
        dynamic.filter_map(move |piece| {
            let (gap, normal) = self.gap(piece);
            (gap < 4.0 * DEEP * self.hull.slop && is_floor(normal)).then_some(piece.body)
        })
    }

    /// How far `point` is above the lowest point of the hull centred `at`.
    pub fn height_above_feet(&self, point: Vec2, at: Vec2, up: Vec2) -> f32 {
        (point - self.origin - at).dot(up) + up.abs().dot(self.hull.half) + self.hull.radius
    }
}
