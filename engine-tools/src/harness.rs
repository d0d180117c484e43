use std::path::Path;

use engine_core::assets::Image;
use engine_core::input::{Control, InputEvent, Key, Typed};
use engine_core::math::Vec2;
use engine_core::time::FrameCap;
use engine_core::{
    Config, Engine, Flow, GameLogic, Program, Result, Subsystems, TimedEvent, View, catch_panic,
};

use crate::outputs;

/// Drivers round blending differently, by a level or two.
const CHANNEL_TOLERANCE: u8 = 3;

/// A loop that a [`Harness`] can start and look into. `app::Application` is the one.
pub trait Inspectable: Program + Sized {
    /// The game that it runs.
    type Game: GameLogic;
    /// Starts it without a window, after `swap` has had its say on the subsystems.
    fn start_headless(config: Config, swap: impl FnOnce(&mut Subsystems)) -> Result<Self>;
    /// The engine and the game.
    fn parts(&self) -> (&Engine, &Self::Game);
    /// The engine and the game, to change.
    fn parts_mut(&mut self) -> (&mut Engine, &mut Self::Game);
}

/// Plays a game in a test, through the real frame. Games use it as `app::Harness<MyGame>`.
pub struct Harness<A> {
    application: Box<A>,
    has_quit: bool,
    failure: Option<String>,
}

impl<A: Inspectable> Harness<A> {
    /// Starts the game headless with seed 0 and empty saves. Each frame is one step.
    pub fn new() -> Result<Self> {
        Self::with(|_| {})
    }

    /// Like [`new`](Self::new), with changes to the [`Config`]: `offscreen` allows screenshots,
    /// `script` and `replay` play files, and `sync_test` runs each step twice.
    pub fn with(change: impl FnOnce(&mut Config)) -> Result<Self> {
        Self::on(change, |_| {})
    }

    /// Like [`with`](Self::with), for a game that replaces subsystems.
    pub fn on(change: impl FnOnce(&mut Config), swap: impl FnOnce(&mut Subsystems)) -> Result<Self> {
        let mut config = A::Game::config();
        // Whole nanoseconds, rounded up, so that no frame falls short of its step, even after a pause.
        let period_nanos = (1e9 / f64::from(config.physics_hz)).ceil();
        (config.frame_cap, config.show_fps) = (FrameCap::Fixed(1e9 / period_nanos), false);
        config.inspector = false;
        change(&mut config);
        config.headless = true;
        Ok(Self { application: Box::new(A::start_headless(config, swap)?), has_quit: false, failure: None })
    }

    /// The game, to look at its fields.
    pub fn game(&self) -> &A::Game {
        self.application.parts().1
    }

    /// The engine.
    pub fn engine(&self) -> &Engine {
        self.application.parts().0
    }

    /// Physics, time and the rest, as `draw` sees them.
    pub fn view(&self) -> View<'_> {
        self.engine().view()
    }

    /// The engine and the game, to set a scene up.
    pub fn parts_mut(&mut self) -> (&mut Engine, &mut A::Game) {
        self.application.parts_mut()
    }

    /// The hash that replays verify.
    pub fn state_hash(&mut self) -> u64 {
        let (engine, game) = self.parts_mut();
        engine.state_hash(game)
    }

    /// Sends any [`InputEvent`] or window event with the next frame: the mouse, a pad, a resize.
    pub fn send(&mut self, event: impl Into<TimedEvent>) {
        self.parts_mut().0.inject(event);
    }

    /// Holds a key down from the next frame on.
    pub fn press(&mut self, key: Key) {
        self.send(InputEvent::Key(key, true));
        Typed::by(key).into_iter().for_each(|typed| self.send(InputEvent::Typed(typed)));
    }

    /// Lets it go.
    pub fn release(&mut self, key: Key) {
        self.send(InputEvent::Key(key, false));
    }

    /// Presses and releases it.
    pub fn tap(&mut self, key: Key) {
        self.press(key);
        self.release(key);
    }

    /// Holds a control down (`true`) or lets it go for any player, as if they had the keyboard to themselves.
    pub fn hold_for(&mut self, player: u8, control: impl Into<Control>, down: bool) {
        self.send(InputEvent::AsPlayer(player, control.into(), down));
    }

    /// Puts a finger on a physical pixel of the window, or moves it there.
    pub fn touch(&mut self, finger: u64, pixel: Vec2) {
        self.send(InputEvent::Touch(finger, Some(pixel)));
    }

    /// Takes it off.
    pub fn lift(&mut self, finger: u64) {
        self.send(InputEvent::Touch(finger, None));
    }

    /// Runs this many frames, or until the game quits. They are steps too, unless the game is paused
    /// or the time scale or frame cap was changed.
    pub fn advance(&mut self, frames: u64) -> Result {
        for _ in 0..frames {
            if self.has_quit {
                break;
            }
            let flow = catch_panic(|| self.application.frame());
            self.has_quit = !matches!(flow, Ok(Flow::Continue));
            flow.inspect_err(|error| self.failure = Some(error.to_string()))?;
        }
        Ok(())
    }

    /// Whether the run has ended.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Shuts down, and writes what the [`Config`] asks for: after a failure, the crash files too.
    pub fn finish(self) -> Result {
        self.application.shutdown(self.failure.map_or(Ok(()), |failure| Err(failure.into())))
    }

    /// The latest frame. It needs [`Config::offscreen`].
    pub fn screenshot(&mut self) -> Result<Image> {
        self.parts_mut().0.screenshot()
    }

    /// Fails unless the latest frame looks like the PNG at `expected`. It then writes the frame beside
    /// that file as `NAME.new.png`, to look at and perhaps rename.
    pub fn compare_screenshot(&mut self, expected: impl AsRef<Path>) -> Result {
        let (path, seen) = (expected.as_ref(), self.screenshot()?);
        let fault = match image::open(path).map(|file| file.into_rgba8()) {
            Err(cause) => cause.to_string(),
            Ok(file) if file.dimensions() != seen.size.into() => {
                format!(
                    "it is {}x{}, and the frame {}x{}",
                    file.width(),
                    file.height(),
                    seen.size.x,
                    seen.size.y
                )
            }
            Ok(file) => {
                let differ = |(one, other): &(&[u8], &[u8])| {
                    one.iter().zip(*other).any(|(a, b)| a.abs_diff(*b) > CHANNEL_TOLERANCE)
                };
                match file.chunks(4).zip(seen.rgba.chunks(4)).filter(differ).count() {
                    0 => return Ok(()),
                    wrong => format!("{wrong} pixels differ"),
                }
            }
        };
        let beside = path.with_extension("new.png");
        outputs::write_png(&beside, &seen)?;
        Err(format!("{}: {fault}; the frame is in {}", path.display(), beside.display()).into())
    }
}
