//! Hashing, saving and loading a world of bodies and plain entities.

use bodies::{microseconds, report};
use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

const SLOT: SaveSlot = SaveSlot { name: "world", version: 1 };
const ENTITIES_PER_BODY: usize = 20;

#[derive(Clone, Serialize, Deserialize)]
enum Mood {
    Idle,
    Chasing(BodyId),
}

#[derive(Clone, Serialize, Deserialize)]
struct Entity {
    position: Vec2,
    velocity: Vec2,
    health: u32,
    mood: Mood,
}

struct Crowd(Vec<Entity>);

impl GameLogic for Crowd {
    fn new(ctx: &mut Context) -> Result<Self> {
        let count: usize = scenes::argument(2);
        let (columns, mut entities) = ((2 * count).isqrt(), Vec::new());
        ctx.physics.add(Body::fixed(Shape::rect(columns as f32 * 80.0, 32.0)).at(vec2(0.0, 32.0)))?;
        for index in 0..count {
            let place = vec2((index % columns) as f32 * 35.0, (index / columns) as f32 * -35.0);
            let body = ctx.physics.add(Body::dynamic(Shape::rect(32.0, 32.0)).at(place).never_sleep())?;
            entities.extend((0..ENTITIES_PER_BODY).map(|_| {
                let [position, velocity] =
                    [(); 2].map(|()| vec2(ctx.random.range(0.0..999.0), ctx.random.range(0.0..999.0)));
                let mood = if ctx.random.chance(0.5) { Mood::Idle } else { Mood::Chasing(body) };
                Entity { position, velocity, health: ctx.random.below(100), mood }
            }));
        }
        Ok(Self(entities))
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("entities", &mut self.0);
    }
}

pub fn time() -> Result {
    let mut play = app::Harness::<Crowd>::with(|config| config.rewind_budget = 0)?;
    play.advance(120)?;
    report("step_us", [microseconds(60, |_| play.advance(1).unwrap())]);
    report("hash_us", [microseconds(60, |_| _ = std::hint::black_box(play.state_hash()))]);
    play.parts_mut().0.time_mut().set_paused(true);
    let mut time = |ask: fn(&mut engine_core::timeline::Timeline, SaveSlot)| {
        microseconds(10, |_| {
            ask(play.parts_mut().0.frame_context().timeline, SLOT);
            play.advance(1).unwrap();
            assert!(play.parts_mut().0.frame_context().timeline.world_error().is_none());
        }) / 1e3
    };
    report("save_ms", [time(|timeline, slot| timeline.store_world(slot))]);
    report("load_ms", [time(|timeline, slot| timeline.load_world(slot))]);
    Ok(())
}
