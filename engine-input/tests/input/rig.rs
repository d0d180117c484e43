use std::time::Duration;

use engine_core::input::{InputEvent, InputSystem, PadId};
use engine_core::prelude::*;
pub use engine_core::testing::logs::warnings;
use engine_core::{Startup, TimedEvent};
use engine_input::{InputMachine, Pads};

/// Pads that send nothing, and note each rumble.
#[derive(Default)]
pub struct NotedPads(pub Vec<(PadId, f32, Duration)>);

impl Pads for NotedPads {
    fn open(_: &Config) -> Self {
        Self::default()
    }
    fn poll(&mut self, _: &mut Vec<TimedEvent>) {}
    fn rumble(&mut self, pad: PadId, strength: f32, duration: Duration) {
        self.0.push((pad, strength, duration));
    }
}

pub fn bindings() -> Bindings {
    Bindings::new()
        .action("jump", (Key::Space, Key::Z, PadButton::South))
        .action("fire", (MouseButton::Left, PadButton::RightTrigger))
        .action("left", (Key::A, PadButton::LeftStickLeft))
        .action("right", (Key::D, PadButton::LeftStickRight))
        .action("up", (Key::W, PadButton::LeftStickUp))
        .action("down", (Key::S, PadButton::LeftStickDown))
        .action("zoom_in", Wheel::Up)
        .action("zoom_out", Wheel::Down)
        .axis("run", ["left", "right"])
        .axis("zoom", ["zoom_out", "zoom_in"])
        .vector("move", ["left", "right", "up", "down"])
}

pub fn down(control: impl Into<Control>) -> TimedEvent {
    InputEvent::control(control.into(), true).into()
}

pub fn up(control: impl Into<Control>) -> TimedEvent {
    InputEvent::control(control.into(), false).into()
}

/// Pressed, down and released.
pub fn edges<'a>(input: &dyn Input, button: impl Into<engine_core::input::Button<'a>> + Copy) -> [bool; 3] {
    [input.pressed(button), input.down(button), input.released(button)]
}

pub struct Rig {
    pub input: InputMachine<NotedPads>,
    pub screen: Screen,
    steps: u32,
}

impl Rig {
    pub fn new() -> Self {
        Self::start(Config::default()).unwrap()
    }

    pub fn with_script(script: impl AsRef<[u8]>) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("台本 1.txt");
        std::fs::write(&path, script)?;
        Self::start(Config { script: Some(path), ..Config::default() })
    }

    pub fn start(config: Config) -> Result<Self> {
        let input = InputMachine::start(&Startup {
            config: Config { bindings: bindings(), ..config },
            surface: None,
        })?;
        Ok(Self { input, screen: Screen::new(uvec2(640, 360), 1.0), steps: 0 })
    }

    pub fn frame(&mut self, events: impl IntoIterator<Item = TimedEvent>) -> &mut dyn Input {
        self.input.update(&Vec::from_iter(events), &self.screen);
        &mut self.input
    }

    pub fn step<T>(&mut self, look: impl FnOnce(&mut dyn Input) -> T) -> T {
        self.steps += 1;
        self.input.begin_step(Duration::from_secs(self.steps.into()) / 120);
        let seen = look(&mut self.input);
        self.input.end_step();
        seen
    }

    /// Plays the script, and returns what `look` made of each frame and of each step. With
    /// `as_devices`, events lose their times, as a keyboard's would.
    pub fn play<T>(
        &mut self,
        fps: u32,
        seconds: u32,
        as_devices: bool,
        look: impl Fn(&dyn Input) -> T,
    ) -> [Vec<T>; 2] {
        let (mut frames, mut steps) = (Vec::new(), Vec::new());
        for frame in 1..=fps * seconds {
            let mut events = Vec::new();
            self.input.poll(Duration::from_secs(frame.into()) / fps, &mut events);
            events.iter_mut().for_each(|event| event.at = event.at.filter(|_| !as_devices));
            frames.push(look(self.frame(events)));
            while self.steps < frame * 120 / fps {
                steps.push(self.step(|input| look(input)));
            }
        }
        [frames, steps]
    }
}
