use engine_core::prelude::*;

use crate::sandbox::{CHECKPOINT, Harness, PLAY_KEYS, Sandbox, World, fiddle};

fn steps(game: &Harness) -> u64 {
    game.view().time.steps()
}

/// Rewinds from `frame_update`'s side, in a frame that has no step.
fn rewind(game: &mut Harness, steps: u32) {
    let engine = game.parts_mut().0;
    engine.frame_context().timeline.rewind(steps);
    pause_for_a_frame(game);
}

fn pause_for_a_frame(game: &mut Harness) {
    game.parts_mut().0.time_mut().set_paused(true);
    game.advance(1).unwrap();
    game.parts_mut().0.time_mut().set_paused(false);
}

fn with_boxes(change: impl FnOnce(&mut Config)) -> Harness {
    let mut game = Harness::with(change).unwrap();
    for _ in 0..5 {
        game.tap(Key::Space);
        game.advance(10).unwrap();
    }
    game
}

#[test]
fn every_rewind_lands_on_the_state_that_the_run_had_then() {
    let keys = [&PLAY_KEYS[..], &[Key::G, Key::S, Key::C, Key::L]].concat();
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let mut game = Harness::with(|config| config.seed = Some(seed)).unwrap();
        // A rewind to the very step before which `frame_update` changed the wind lands after that change.
        let state = |game: &mut Harness| {
            let (engine, sandbox) = game.parts_mut();
            let becalmed = Tracked::new(World { wind: 0.0, ..World::clone(&sandbox.world) });
            let hash = engine.state_hash(&mut Sandbox {
                world: becalmed,
                calls: StateHasher::default(),
                ..*sandbox
            });
            (hash, steps(game), game.game().world.boxes.clone())
        };
        let mut past = vec![state(&mut game)];
        for _ in 0..1200 {
            if random.chance(0.03) {
                let reach = [5, 40, 200][random.below(3) as usize];
                let back = random.below(reach);
                rewind(&mut game, back);
                past.truncate(past.len().saturating_sub(back as usize).max(1));
                assert_eq!(Some(&state(&mut game)), past.last(), "seed {seed}");
            } else {
                fiddle(&mut game, &mut random, &keys);
                game.advance(1).unwrap();
                past.push(state(&mut game));
            }
        }
        assert!(game.game().resimulated > 0);
    }
}

#[test]
fn a_run_that_is_rewound_and_played_again_ends_as_the_straight_run_does() {
    for seed in 0..8 {
        let mut random = Random::new(seed);
        let plan: Vec<_> =
            (0..500).map(|_| random.chance(0.1).then(|| PLAY_KEYS[random.below(5) as usize])).collect();
        let mut play = |chance_of_rewind| {
            let mut game = Harness::new().unwrap();
            while let Some(key) = plan.get(steps(&game) as usize) {
                key.inspect(|&key| game.tap(key));
                game.advance(1).unwrap();
                if random.chance(chance_of_rewind) {
                    rewind(&mut game, random.below(60));
                }
            }
            game.state_hash()
        };
        assert_eq!(play(0.02), play(0.0), "seed {seed}");
    }
}

#[test]
fn a_change_from_frame_update_survives_rewinding_to_after_it() {
    for key in [Key::T, Key::G] {
        let mut game = with_boxes(|_| {});
        game.tap(key);
        game.advance(3).unwrap();
        let hash = game.state_hash();
        game.advance(4).unwrap();
        rewind(&mut game, 4);
        assert_eq!(game.state_hash(), hash, "{key:?}");
    }
}

#[test]
fn a_restore_continues_bit_for_bit_and_later_ids_go_stale() {
    let mut game = with_boxes(|_| {});
    game.tap(Key::J);
    game.tap(Key::C);
    game.advance(1).unwrap();
    let play_on = |game: &mut Harness| {
        game.tap(Key::Space);
        (0..200).map(|_| game.advance(1).map(|()| game.state_hash()).unwrap()).collect::<Vec<_>>()
    };
    let first = play_on(&mut game);
    let later = *game.game().world.boxes.last().unwrap();

    game.tap(Key::L);
    game.advance(1).unwrap();
    assert_eq!((steps(&game), game.view().physics.position(later)), (51, None));
    assert_eq!(play_on(&mut game), first);
}

#[test]
fn a_snapshot_asked_for_by_the_constructor_restarts_the_game() {
    let start = Harness::new().unwrap().state_hash();
    let mut game = with_boxes(|_| {});
    game.parts_mut().0.frame_context().timeline.restore(CHECKPOINT);
    pause_for_a_frame(&mut game);
    assert_eq!((game.state_hash(), game.game().world.boxes.len()), (start, 0));
}

#[test]
fn a_held_rewind_key_runs_few_steps_again_and_stops_at_the_start() {
    let mut game = with_boxes(|_| {});
    game.advance(1150).unwrap();
    game.press(Key::R);
    game.advance(500).unwrap();
    assert_eq!(steps(&game), 200);
    assert!(game.game().resimulated < 500 * 6, "{}", game.game().resimulated);
    game.advance(200).unwrap();
    assert_eq!((steps(&game), game.game().world.boxes.len()), (0, 0));
}

#[test]
fn no_rewind_goes_back_beyond_what_was_forgotten() {
    let mut game = with_boxes(|_| {});
    game.parts_mut().0.frame_context().timeline.forget();
    game.advance(20).unwrap();
    rewind(&mut game, 1000);
    assert_eq!(steps(&game), 50);
}

#[test]
fn bodies_never_move_forwards_on_screen_while_rewinding() {
    let mut game = Harness::with(|config| config.frame_cap = FrameCap::Fixed(500.0)).unwrap();
    game.tap(Key::Space);
    game.advance(150).unwrap();
    game.press(Key::R);
    game.advance(5).unwrap();
    let falling = game.game().world.boxes[0];
    let heights: Vec<_> = (0..50)
        .map(|_| game.advance(1).map(|()| game.view().pose(falling).unwrap().position.y).unwrap())
        .collect();
    assert!(
        heights.is_sorted_by(|earlier, later| earlier >= later) && heights[0] > heights[49],
        "{heights:?}"
    );
}

#[test]
fn contacts_that_were_undone_never_reach_frame_update() {
    let contacts_seen = |rewinding| {
        let mut game = Harness::new().unwrap();
        game.tap(Key::Space);
        game.advance(1).unwrap();
        // The second box appears on the first.
        game.tap(Key::Space);
        game.send(engine_core::input::InputEvent::Key(Key::R, rewinding));
        game.advance(1).unwrap();
        pause_for_a_frame(&mut game);
        game.parts_mut().0.frame_context().frame_contacts.len()
    };
    assert_eq!([contacts_seen(false), contacts_seen(true)], [1, 0]);
}

/// Has nothing to rewind until its tenth step.
struct AfterTitle(Option<Tracked<u32>>);

impl GameLogic for AfterTitle {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self(None))
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.time.steps() >= 9 {
            **self.0.get_or_insert_default() += 1;
        }
        if ctx.input.pressed(Key::R) {
            ctx.timeline.rewind(100);
        }
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        if let Some(count) = &mut self.0 {
            state.rewound("count", count);
        }
    }
}

#[test]
fn rewind_begins_when_the_game_first_hands_over_state() {
    let mut game = app::Harness::<AfterTitle>::new().unwrap();
    game.advance(30).unwrap();
    game.tap(Key::R);
    game.advance(1).unwrap();
    assert_eq!((game.view().time.steps(), game.game().0.as_deref()), (10, Some(&1)));
}

#[test]
fn a_step_that_used_a_save_is_not_run_again() {
    let mut game = with_boxes(|_| {});
    game.tap(Key::S);
    game.advance(8).unwrap();
    rewind(&mut game, 2);
    assert_eq!((game.game().saves_written, game.game().world.luck), (1, 7));
}

#[test]
fn the_budget_bounds_how_far_back_it_goes() {
    let reach = |keyframes: usize| {
        let mut sample = with_boxes(|_| {});
        let (engine, game) = sample.parts_mut();
        let keyframe_bytes = engine.snapshot(game).bytes();
        let mut game = with_boxes(|config| config.rewind_budget = keyframes * keyframe_bytes);
        game.advance(2950).unwrap();
        rewind(&mut game, u32::MAX);
        3000 - steps(&game)
    };
    assert!((120..=600).contains(&reach(10)), "{}", reach(10));
    assert_eq!(reach(1000), 3000);
}

#[test]
fn rewinding_without_a_budget_says_what_it_needs() {
    let mut game = with_boxes(|config| config.rewind_budget = 0);
    game.press(Key::R);
    assert!(game.advance(1).unwrap_err().to_string().contains("rewind_budget"));
}

#[test]
fn the_overlay_keys_pause_step_slow_and_scrub_only_while_it_is_open() {
    let mut game = with_boxes(|_| {});
    let mut tap = |key, frames| {
        game.tap(key);
        game.advance(frames).unwrap();
        steps(&game)
    };
    assert_eq!(tap(Key::F5, 5), 55, "closed");
    assert_eq!(tap(Key::F3, 5), 60);
    assert_eq!(tap(Key::F5, 5), 60);
    assert_eq!(tap(Key::F6, 5), 61);
    assert_eq!(tap(Key::F8, 5), 60);
    assert_eq!(tap(Key::F7, 5), 60);
    assert_eq!(tap(Key::F5, 20), 70, "at half speed");
}
