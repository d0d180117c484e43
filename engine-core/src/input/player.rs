use super::{Bindings, Button, Control, Input, MAX_PLAYERS, Reading, Source, Stick};
use crate::math::{Vec2, vec2};
use crate::warn_once;

/// One player's share of the input: their pad, and for player 0 the keyboard and mouse too.
/// The methods of the same names on [`Input`] answer for all players together.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub(super) input: &'a dyn Input,
    /// `None` is everybody.
    pub(super) number: Option<usize>,
}

impl Player<'_> {
    /// Whether it is held.
    pub fn down<'b>(self, button: impl Into<Button<'b>>) -> bool {
        self.read(button.into()).down
    }

    /// Whether it went down.
    pub fn pressed<'b>(self, button: impl Into<Button<'b>>) -> bool {
        self.read(button.into()).pressed()
    }

    /// Whether it went up.
    pub fn released<'b>(self, button: impl Into<Button<'b>>) -> bool {
        self.read(button.into()).released
    }

    /// Whether it went down in the last `steps` steps, this one included.
    pub fn pressed_within<'b>(self, button: impl Into<Button<'b>>, steps: u32) -> bool {
        let memory = self.input.press_memory();
        if steps > memory {
            warn_once!(about: "", "pressed_within: asked about {steps} steps, but this hook remembers {memory}");
        }
        self.read(button.into()).press_age.is_some_and(|age| u32::from(age) < steps)
    }

    /// How far down it is, from 0 to 1.
    pub fn value<'b>(self, button: impl Into<Button<'b>>) -> f32 {
        self.read(button.into()).value
    }

    /// An axis of the bindings, from -1 to 1.
    pub fn axis(self, name: &str) -> f32 {
        self.vector(name).x
    }

    /// A two-dimensional axis of the bindings: y down, and never longer than 1.
    pub fn vector(self, name: &str) -> Vec2 {
        self.direction(Source::axis_ends(name)).unwrap_or_else(|| {
            if !self.input.bindings().axes.contains_key(name) {
                warn_unknown(self.input.bindings(), "axis", name);
            }
            Vec2::ZERO
        })
    }

    /// A stick, past its dead zone: y down, and never longer than 1.
    pub fn stick(self, stick: Stick) -> Vec2 {
        self.direction(stick.directions().map(|end| Source::Control(end.into()))).unwrap_or_default()
    }

    /// Whether their pad is plugged in.
    pub fn has_pad(self) -> bool {
        self.is_among(self.input.state().pads)
    }

    /// Whether their pad can rumble on this platform.
    pub fn can_rumble(self) -> bool {
        self.is_among(self.input.state().rumbling_pads)
    }

    fn is_among(self, players: u8) -> bool {
        self.number.map_or(players != 0, |number| number < MAX_PLAYERS && players >> number & 1 == 1)
    }

    fn read(self, button: Button) -> Reading {
        if let Button::Control(Control::Key(key)) = button {
            self.input.menu().asked_about.insert(key);
        }
        let source = match button {
            Button::Control(control) => Source::Control(control),
            Button::Action(name) => Source::action(name),
        };
        self.input.state().read(source, self.number).unwrap_or_else(|| {
            if let Button::Action(name) = button
                && !self.input.bindings().actions.contains_key(name)
            {
                warn_unknown(self.input.bindings(), "action", name);
            }
            Reading::default()
        })
    }

    /// `None` if all four ends are at rest.
    fn direction(self, ends: [Source; 4]) -> Option<Vec2> {
        let readings = ends.map(|end| self.input.state().read(end, self.number));
        let [left, right, up, down] = readings.map(|reading| reading.unwrap_or_default().value);
        readings.iter().any(Option::is_some).then(|| vec2(right - left, down - up).clamp_length_max(1.0))
    }
}

fn warn_unknown(bindings: &Bindings, kind: &str, name: &str) {
    let (actions, axes) = (bindings.actions.keys(), bindings.axes.keys());
    warn_once!(
        about: format_args!("{kind} {name}"),
        "input: there is no {kind} {name:?}; the actions are {actions:?} and the axes {axes:?}"
    );
}
