//! A steady frame of the sample game leaves the heap alone, outside rapier's step and keyframes.

use engine_core::prelude::*;
use engine_core::testing::{CountingHeap, HeapUse};

#[global_allocator]
static HEAP: CountingHeap = CountingHeap;

/// The sample game, and a count of the allocations between its two fixed hooks.
struct Counted {
    game: game::Game,
    before_step: u64,
    in_steps: u64,
}

impl GameLogic for Counted {
    fn config() -> Config {
        game::Game::config()
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self { game: game::Game::new(ctx)?, before_step: 0, in_steps: 0 })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.game.frame_update(ctx)
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.game.before_physics_update(ctx)?;
        self.before_step = HeapUse::so_far().allocations;
        Ok(())
    }

    fn after_physics_update(&mut self, ctx: &mut Context, contacts: &[Contact]) -> Result {
        self.in_steps += HeapUse::so_far().allocations - self.before_step;
        self.game.after_physics_update(ctx, contacts)
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.game.draw(canvas, view);
    }

    fn state(&mut self, state: &mut State) {
        self.game.state(state);
    }
}

/// rapier's step drops its list of edited bodies, so the hero's next move has to make a new one.
const RAPIERS_LIST: u64 = 1;

/// Of 600 frames of pacing to and fro, with the black box recording, those that allocate. The game's
/// clock runs on, in digits that it has shown before.
fn allocating_frames(rewind_budget: usize) -> Vec<u64> {
    let folder = tempfile::tempdir().unwrap();
    let mut play = app::Harness::<Counted>::with(|config| {
        (config.data_dir, config.rewind_budget) = (Some(folder.path().into()), rewind_budget);
        // As in a release build.
        config.check_rewinds = false;
    })
    .unwrap();
    let own_allocations = |game: &Counted| HeapUse::so_far().allocations - game.in_steps;
    let mut allocating = Vec::new();
    for frame in 1..=1800 {
        let before = own_allocations(play.game());
        if frame % 20 == 0 {
            let (old, new) = if frame % 40 == 0 { (Key::A, Key::D) } else { (Key::D, Key::A) };
            play.release(old);
            play.press(new);
        }
        play.advance(1).unwrap();
        if own_allocations(play.game()) - before > RAPIERS_LIST && frame > 1200 {
            allocating.push(frame);
        }
    }
    allocating
}

#[test]
fn a_steady_frame_allocates_nothing_of_its_own() {
    assert_eq!(allocating_frames(0), [0; 0]);
}

#[test]
fn with_rewind_only_keyframes_allocate() {
    // Each of the ten allocates when it is taken, when the game's state is next copied, and when a list
    // in that copy first grows.
    let frames = allocating_frames(Config::default().rewind_budget);
    assert!((10..=30).contains(&frames.len()), "{frames:?}");
}

#[test]
fn a_keyframe_of_the_sample_game_takes_no_more_than_it_declares() {
    let mut play = app::Harness::<game::Game>::with(|config| config.rewind_budget = 0).unwrap();
    play.press(Key::D);
    play.advance(240).unwrap();
    let (engine, game) = play.parts_mut();
    let keyframe = engine.snapshot(game);
    // From the next step on, the game has a copy of its own.
    play.advance(1).unwrap();
    let (engine, game) = play.parts_mut();
    let (now, then) = (engine.snapshot(game).footprint(), keyframe.footprint());
    let declared = then.own
        + then.shared.iter().filter(|part| !now.shared.contains(part)).map(|[_, bytes]| bytes).sum::<usize>();
    let taken = -HeapUse::of(|| drop(keyframe)).1.growth as usize;
    assert!((declared * 2 / 3..=declared).contains(&taken), "{taken} bytes, and {declared} declared");
}
