//! What steps do outside the simulation happens once, and what the game keeps outlasts a rewind.

use engine_core::prelude::*;

const HUM: &str = "sounds/rewind.ogg";

#[derive(Default)]
struct Workshop {
    hum: VoiceId,
    pictures: Vec<ImageId>,
    /// Kept, and read by the steps.
    upgrades: u32,
    output: u32,
    steps_finished: u32,
}

impl GameLogic for Workshop {
    fn config() -> Config {
        game::Game::config()
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        ctx.timeline.save(Slot(0));
        ctx.audio.load_sound(ctx.assets, HUM).map(|_| Self::default())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(Key::H) {
            self.hum = ctx.audio.play(Sound::named(HUM).looping());
            self.pictures.push(ctx.assets.add_image(Image::blank(uvec2(4, 4)))?);
        }
        if ctx.input.pressed(Key::S) {
            ctx.audio.stop(self.hum, 0.0);
        }
        if ctx.input.pressed(Key::R) {
            ctx.timeline.rewind(1);
        }
        self.upgrades += u32::from(ctx.input.pressed(Key::U));
        self.output += self.upgrades;
        Ok(())
    }

    fn after_physics_update(&mut self, _: &mut Context, _: &[Contact]) -> Result {
        self.steps_finished += 1;
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("hum", &mut self.hum);
        state.rewound("pictures", &mut self.pictures);
        state.rewound("output", &mut self.output);
        state.kept("upgrades", &mut self.upgrades);
        state.kept("steps", &mut self.steps_finished);
    }
}

type Harness = app::Harness<Workshop>;

fn tap(game: &mut Harness, key: Key) {
    game.tap(key);
    game.advance(10).unwrap();
}

/// The frame's own step comes after the rewind.
fn rewind(game: &mut Harness, steps: u32) {
    game.parts_mut().0.frame_context().timeline.rewind(steps);
    game.advance(1).unwrap();
}

#[test]
fn a_step_that_runs_again_gets_the_same_voice_and_image() {
    let mut game = Harness::new().unwrap();
    tap(&mut game, Key::H);
    let (hum, pictures) = (game.game().hum, game.game().pictures.clone());
    rewind(&mut game, 3);
    assert_eq!((game.game().hum, &game.game().pictures), (hum, &pictures));
    assert_eq!(game.engine().audio().loops().len(), 1);
    tap(&mut game, Key::S);
    assert_eq!(game.engine().audio().loops(), []);

    let mut twice = Harness::with(|config| config.sync_test = true).unwrap();
    [Key::H, Key::H, Key::U, Key::S].into_iter().for_each(|key| tap(&mut twice, key));
}

#[test]
fn a_loop_follows_a_rewind() {
    let mut game = Harness::new().unwrap();
    [Key::X, Key::H, Key::S].into_iter().for_each(|key| tap(&mut game, key));
    let loops = [15, 10].map(|steps| {
        rewind(&mut game, steps);
        game.engine().audio().loops().len()
    });
    assert_eq!(loops, [1, 0]);
}

#[test]
fn a_kept_part_outlasts_rewinds_and_restores_and_the_past_sees_it_as_it_was() {
    let mut game = Harness::new().unwrap();
    [Key::U, Key::U].into_iter().for_each(|key| tap(&mut game, key));
    let seen = |game: &Harness| (game.game().upgrades, game.game().output);
    rewind(&mut game, 15);
    assert_eq!(seen(&game), (2, 5 + 2));
    game.advance(9).unwrap();
    rewind(&mut game, 5);
    assert_eq!(seen(&game), (2, 5 + 2 * 6));
    game.parts_mut().0.frame_context().timeline.restore(Slot(0));
    game.advance(1).unwrap();
    assert_eq!(seen(&game), (2, 2));
}

#[test]
fn a_step_that_asks_for_a_rewind_ends_with_its_first_hook() {
    let mut game = Harness::new().unwrap();
    tap(&mut game, Key::R);
    assert_eq!((game.game().steps_finished, game.view().time.steps()), (9, 9));
}

#[test]
fn a_change_to_a_plain_part_from_outside_the_steps_survives_rewinding_to_after_it() {
    let mut game = Harness::new().unwrap();
    game.advance(10).unwrap();
    game.parts_mut().1.output = 77;
    game.advance(10).unwrap();
    rewind(&mut game, 5);
    assert_eq!(game.game().output, 77);
}
