//! A steady frame of the sample game leaves the heap alone, outside rapier's step and keyframes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use engine_core::prelude::*;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static FREED_BYTES: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller has made the same promises to us.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        FREED_BYTES.set(FREED_BYTES.get() + layout.size());
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The sample game, with what happens between its two fixed hooks taken off the count.
struct WithoutPhysics {
    game: game::Game,
    before_step: u64,
}

impl GameLogic for WithoutPhysics {
    fn config() -> Config {
        game::Game::config()
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        Ok(Self { game: game::Game::new(ctx)?, before_step: 0 })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.game.frame_update(ctx)
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.game.before_physics_update(ctx)?;
        self.before_step = ALLOCATIONS.get();
        Ok(())
    }

    fn after_physics_update(&mut self, ctx: &mut Context, contacts: &[Contact]) -> Result {
        ALLOCATIONS.set(self.before_step);
        self.game.after_physics_update(ctx, contacts)
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        self.game.draw(canvas, view);
    }

    fn save_state(&self) -> Option<Saved> {
        self.game.save_state()
    }
}

/// rapier's step drops its list of edited bodies, so the hero's next move has to make a new one.
const RAPIERS_LIST: u64 = 1;

/// Of 600 frames of pacing to and fro, with the black box recording, those that allocate. Frames in which
/// the game's clock shows new digits do not count, as cosmic-text allocates to shape them.
fn allocating_frames(rewind_budget: usize) -> Vec<u64> {
    let folder = tempfile::tempdir().unwrap();
    let mut play = app::Harness::<WithoutPhysics>::with(|config| {
        (config.data_dir, config.rewind_budget) = (Some(folder.path().into()), rewind_budget);
    })
    .unwrap();
    let (mut text, mut steady_frames, mut allocating) = (String::new(), 0, Vec::new());
    for frame in 1..=1800 {
        let before = ALLOCATIONS.get();
        if frame % 20 == 0 {
            let (old, new) = if frame % 40 == 0 { (Key::A, Key::D) } else { (Key::D, Key::A) };
            play.release(old);
            play.press(new);
        }
        play.advance(1).unwrap();
        let allocated = ALLOCATIONS.get() - before > RAPIERS_LIST;

        let drawn = play.parts_mut().0.canvas().0.records().characters.clone();
        if std::mem::replace(&mut text, drawn) == text && frame > 1200 {
            steady_frames += 1;
            allocating.extend(allocated.then_some(frame));
        }
    }
    assert!(steady_frames > 500);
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
    let keyframe = play.engine().snapshot(play.game());
    // From the next step on, the game has a copy of its own.
    play.advance(1).unwrap();
    let (declared, before) = (keyframe.bytes(), FREED_BYTES.get());
    drop(keyframe);
    let taken = FREED_BYTES.get() - before;
    assert!((declared * 2 / 3..=declared).contains(&taken), "{taken} bytes, and {declared} declared");
}
