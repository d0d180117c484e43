//! A small game that touches everything which replay and rewind must get right.

use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

pub const CHECKPOINT: Slot = Slot(0);
pub const LUCK: SaveSlot = SaveSlot { name: "luck", version: 1 };

/// The keys that change the simulation from the fixed hooks.
pub const PLAY_KEYS: [Key; 5] = [Key::Space, Key::X, Key::J, Key::ArrowLeft, Key::ArrowRight];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct World {
    pub boxes: Vec<BodyId>,
    pub contacts: u32,
    /// Changed from `frame_update`.
    pub wind: f32,
    pub luck: u32,
}

pub struct Sandbox {
    pub world: Tracked<World>,
    /// Outside the simulation: a digest of every hook call that is not a re-simulation.
    pub calls: StateHasher,
    pub resimulated: u32,
    pub saves_written: u32,
}

impl GameLogic for Sandbox {
    fn config() -> Config {
        Config { title: "Sandbox".into(), size: uvec2(320, 240), ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        ctx.physics.add(Body::fixed(Shape::rect(4000.0, 20.0)).at(vec2(160.0, 230.0)))?;
        let world = World { luck: ctx.saves.load(LUCK)?.unwrap_or(0), ..World::default() };
        ctx.timeline.save(CHECKPOINT);
        Ok(Self {
            world: Tracked::new(world),
            calls: StateHasher::default(),
            resimulated: 0,
            saves_written: 0,
        })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.calls.add((
            ctx.time.elapsed(),
            ctx.window.size(),
            ctx.random.below(1000),
            ctx.frame_contacts.len(),
        ));
        if ctx.input.pressed(Key::G) {
            self.world.wind += 3.0;
        }
        if let (true, Some(&last)) = (ctx.input.pressed(Key::T), self.world.boxes.last()) {
            ctx.physics.teleport(last, vec2(100.0, 20.0));
        }
        if ctx.input.pressed(Key::P) {
            ctx.time.set_paused(!ctx.time.is_paused());
        }
        if ctx.input.pressed(Key::V) {
            ctx.audio.set_volumes(Volumes { music: 0.25, ..ctx.audio.volumes() });
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.timeline.is_resimulating() {
            self.resimulated += 1;
        } else {
            self.calls.add(ctx.time.steps());
        }
        let world = &mut *self.world;
        if ctx.input.pressed(Key::Space) {
            let x = ctx.random.range(0.4..0.6) * ctx.window.screen().size().x + world.luck as f32;
            world.boxes.push(ctx.physics.add(Body::dynamic(Shape::rect(20.0, 20.0)).at(vec2(x, 150.0)))?);
        }
        if ctx.input.pressed(Key::X) && !world.boxes.is_empty() {
            ctx.physics.remove(world.boxes.remove(0));
        }
        if let (true, [.., one, other]) = (ctx.input.pressed(Key::J), &world.boxes[..]) {
            let pivot = ctx.physics.position(*one).unwrap_or_default();
            ctx.physics.add_joint(Joint::hinge(*one, *other, pivot))?;
        }
        let push = f32::from(ctx.input.down(Key::ArrowRight)) - f32::from(ctx.input.down(Key::ArrowLeft));
        for &body in &world.boxes {
            let velocity = ctx.physics.velocity(body).ok_or("an id of the restored state is stale")?;
            ctx.physics.set_velocity(body, velocity + vec2(push * 8.0 + world.wind, 0.0));
        }
        if ctx.input.pressed(Key::S) {
            world.luck = ctx.saves.load(LUCK)?.unwrap_or(0) + 7;
            ctx.saves.store(LUCK, &world.luck)?;
            self.saves_written += 1;
        }
        Ok(())
    }

    fn after_physics_update(&mut self, ctx: &mut Context, contacts: &[Contact]) -> Result {
        self.world.contacts += contacts.len() as u32;
        if ctx.input.pressed(Key::C) {
            ctx.timeline.save(CHECKPOINT);
        }
        if ctx.input.pressed(Key::L) {
            ctx.timeline.restore(CHECKPOINT);
        }
        if ctx.input.down(Key::R) {
            ctx.timeline.rewind(3);
        }
        assert!(!ctx.input.pressed(Key::K), "the sandbox broke at step {}", ctx.time.steps());
        match ctx.input.pressed(Key::E) {
            true => Err(format!("the sandbox gave up at step {}", ctx.time.steps()).into()),
            false => Ok(()),
        }
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        for pose in self.world.boxes.iter().filter_map(|&body| view.pose(body)) {
            canvas.rect(Rect::centered(pose.position, Vec2::splat(20.0)), Color::RED).rotation(pose.angle);
        }
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("world", &mut self.world);
    }
}

pub type Harness = app::Harness<Sandbox>;

/// Now and then presses or releases one of `keys`, or resizes the window.
pub fn fiddle(game: &mut Harness, random: &mut Random, keys: &[Key]) {
    if random.chance(0.2) {
        let key = keys[random.below(keys.len() as u32) as usize];
        game.send(engine_core::input::InputEvent::Key(key, random.chance(0.5)));
    }
    if random.chance(0.01) {
        game.send(engine_core::window::WindowEvent::Resized(uvec2(200 + random.below(200), 240)));
    }
}
