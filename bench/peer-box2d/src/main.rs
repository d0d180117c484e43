//! Box2D through boxdd, on one thread, with its recommended four substeps.

use bodies::{FRICTION, GRAVITY, Part, STEP, World};
use boxdd::{
    BodyBuilder, BodyId, BodyType, Foundation, Position, ShapeDef, SurfaceMaterial, Vec2, WorldBuilder,
    shapes,
};

struct Box2d {
    foundation: &'static Foundation,
    world: boxdd::World,
}

impl World for Box2d {
    type Body = BodyId;

    fn new() -> Self {
        let foundation = Foundation::initialize_default().unwrap();
        let settings = WorldBuilder::from(foundation.world_def()).gravity(Vec2::new(0.0, GRAVITY));
        Self { foundation, world: foundation.create_world(settings.build().unwrap()).unwrap() }
    }

    fn add(&mut self, part: Part) -> BodyId {
        let body = BodyBuilder::from(self.foundation.body_def())
            .body_type(if part.fixed { BodyType::Static } else { BodyType::Dynamic })
            .position(Position::new(part.at[0], part.at[1]))
            .enable_sleep(part.sleeps);
        let id = self.world.create_body(body.build().unwrap()).unwrap();
        let material = SurfaceMaterial::default().with_friction(FRICTION).unwrap();
        let shape = ShapeDef::builder().density(part.density).material(material).build().unwrap();
        let (mut body, [x, y]) = (self.world.body(id).unwrap(), part.half);
        if part.ball {
            body.create_circle(&shape, &shapes::circle(Vec2::new(0.0, 0.0), x).unwrap()).unwrap();
        } else {
            body.create_polygon(&shape, &shapes::box_polygon(x, y).unwrap()).unwrap();
        }
        id
    }

    fn step(&mut self) {
        let _ = self.world.step(STEP, 4).unwrap();
    }

    fn y(&mut self, body: BodyId) -> f32 {
        self.world.body(body).unwrap().position().unwrap().y
    }
}

fn main() {
    bodies::run_basic::<Box2d>();
}
