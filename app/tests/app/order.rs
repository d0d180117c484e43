use std::cell::OnceCell;
use std::rc::Rc;

use app::Application;
use engine_assets::DataFolder;
use engine_core::prelude::*;
use engine_core::testing::{Journal, fake_subsystems};
use engine_core::{Flow, Program, catch_panic};
use engine_tools::{Flags, Tools};

thread_local! {
    static JOURNAL: OnceCell<Journal> = const { OnceCell::new() };
}

fn journal() -> Journal {
    JOURNAL.with(|journal| journal.get_or_init(Journal::default).clone())
}

/// Notes each hook, and panics in the one that is named by its first argument.
struct Noting {
    panics_in: String,
}

impl Noting {
    fn note(&self, hook: &'static str) -> Result {
        journal().note(hook);
        assert_ne!(hook, self.panics_in, "asked to panic");
        Ok(())
    }
}

impl GameLogic for Noting {
    fn new(ctx: &mut Context) -> Result<Self> {
        let game = Self { panics_in: ctx.config.args.concat() };
        game.note("game.new").map(|()| game)
    }

    fn frame_update(&mut self, _: &mut Context) -> Result {
        self.note("game.frame_update")
    }

    fn before_physics_update(&mut self, _: &mut Context) -> Result {
        self.note("game.before")
    }

    fn after_physics_update(&mut self, _: &mut Context, _: &[Contact]) -> Result {
        self.note("game.after")
    }

    fn draw(&self, _: &mut Canvas, _: &View) {
        self.note("game.draw").unwrap();
    }
}

impl Drop for Noting {
    fn drop(&mut self) {
        journal().note("game.drop");
    }
}

const SHUTDOWN: [&str; 8] = [
    "game.drop",
    "audio.shutdown",
    "render.shutdown",
    "assets.shutdown",
    "physics.shutdown",
    "input.shutdown",
    "time.shutdown",
    "window.shutdown",
];

fn start(steps_per_frame: u32, panics_in: &str) -> Result<Box<Application<Noting>>> {
    let mut config = Config { args: vec![panics_in.into()], headless: true, ..Config::default() };
    let tools =
        Tools::new::<Noting>(&mut config, &Flags::default(), |config| Rc::new(DataFolder::new(config)))?;
    let subsystems = fake_subsystems(&journal(), steps_per_frame, None);
    pollster::block_on(Application::start(config, subsystems, tools)).map(Box::new)
}

#[test]
fn a_frame_keeps_its_order_with_zero_one_or_several_steps() {
    for steps in [0, 1, 3] {
        let mut application = start(steps, "").unwrap();
        journal().take();
        assert_eq!(application.frame().unwrap(), Flow::Continue);

        let mut expected = vec!["window.update", "time.update", "input.update", "game.frame_update"];
        expected.extend(["game.before", "physics.step", "game.after"].repeat(steps as usize));
        expected.extend(["game.draw", "render.render", "time.wait"]);
        assert_eq!(journal().take(), expected);
    }
}

#[test]
fn the_game_starts_last_and_ends_first() {
    let application = start(0, "").unwrap();
    assert_eq!(journal().take()[6..], ["audio.start", "game.new", "render.render"], "no clock runs yet");
    application.shutdown(Ok(())).unwrap();
    assert_eq!(journal().take(), SHUTDOWN);
}

#[test]
fn a_panic_in_any_hook_ends_in_one_orderly_shutdown() {
    for hook in ["game.new", "game.frame_update", "game.before", "game.after", "game.draw"] {
        let outcome = start(1, hook).and_then(|mut application| {
            let outcome = catch_panic(|| application.frame()).map(drop);
            application.shutdown(outcome)
        });
        assert!(outcome.unwrap_err().to_string().contains("asked to panic"));
        let calls = journal().take();
        assert_eq!(calls.split(|call| *call == hook).nth(1).unwrap(), SHUTDOWN, "{hook}");
    }
}
