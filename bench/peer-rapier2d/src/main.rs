//! rapier2d with its default features and settings, and no engine around it.

use bodies::{FRICTION, FullWorld, GRAVITY, HERO, Part, STEP, World};
use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;

struct Stock(PhysicsWorld);

impl World for Stock {
    type Body = RigidBodyHandle;

    fn new() -> Self {
        let mut world = PhysicsWorld::new();
        (world.gravity, world.integration_parameters.dt) = (Vector::Y * GRAVITY, STEP);
        Self(world)
    }

    fn add(&mut self, part: Part) -> RigidBodyHandle {
        let [x, y] = part.half;
        let body = if part.fixed { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic() };
        let collider = if part.ball { ColliderBuilder::ball(x) } else { ColliderBuilder::cuboid(x, y) };
        let body = body.translation(part.at.into()).can_sleep(part.sleeps);
        self.0.insert(body, collider.density(part.density).friction(FRICTION)).0
    }

    fn step(&mut self) {
        self.0.step();
    }

    fn y(&mut self, body: RigidBodyHandle) -> f32 {
        self.0.bodies[body].translation().y
    }
}

impl FullWorld for Stock {
    fn remove(&mut self, body: RigidBodyHandle) {
        self.0.remove_body(body);
    }

    fn hinge(&mut self, a: RigidBodyHandle, b: RigidBodyHandle, pivot: [f32; 2]) {
        let on = |body: RigidBodyHandle| Vector::from(pivot) - self.0.bodies[body].translation();
        let joint = RevoluteJointBuilder::new().local_anchor1(on(b)).local_anchor2(on(a));
        self.0.insert_impulse_joint(b, a, joint.contacts_enabled(false));
    }

    fn ray_hits(&self, from: [f32; 2], to: [f32; 2]) -> bool {
        let ray = Ray::new(from.into(), Vector::from(to) - Vector::from(from));
        self.0.cast_ray_and_get_normal(&ray, 1.0, true, QueryFilter::default()).is_some()
    }

    fn count_in_box(&self, center: [f32; 2], half: f32) -> usize {
        let shape = Cuboid::new(Vector::splat(half));
        self.0.query_pipeline().intersect_shape(Pose::from_translation(center.into()), &shape).count()
    }

    fn add_hero(&mut self, at: [f32; 2]) -> RigidBodyHandle {
        // Its controller keeps a small distance from the floor, and has to start there.
        let body =
            RigidBodyBuilder::kinematic_position_based().translation(Vector::from(at) - Vector::Y * 0.02);
        self.0.insert(body, ColliderBuilder::cuboid(HERO[0], HERO[1])).0
    }

    fn walk(&mut self, hero: RigidBodyHandle, motion: [f32; 2]) -> bool {
        let controller = KinematicCharacterController { up: Vector::NEG_Y, ..Default::default() };
        let queries = self.0.query_pipeline_with_filter(QueryFilter::default().exclude_rigid_body(hero));
        let (pose, shape) = (*self.0.bodies[hero].position(), Cuboid::new(HERO.into()));
        let moved = controller.move_shape(STEP, &queries, &shape, &pose, motion.into(), |_| {});
        self.0.bodies[hero].set_next_kinematic_translation(pose.translation + moved.translation);
        moved.grounded
    }
}

fn main() {
    bodies::run::<Stock>();
}
