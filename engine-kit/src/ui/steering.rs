//! Turns one player's keys and pad into directions, confirm and back.

use engine_core::input::{Claim, Control, Input, Key, MouseButton, PadButton, Reading, Source, StepInput};
use engine_core::math::Vec2;

/// Seconds before a held direction repeats, and between repeats.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_PERIOD: f32 = 0.08;
/// How fast a stick or a held page key scrolls.
const ROWS_PER_SECOND: f32 = 16.0;

/// In the order of an axis's ends.
const DIRECTIONS: [(Vec2, [Control; 4]); 4] = [
    (Vec2::NEG_X, controls([Key::ArrowLeft, Key::A], [PadButton::Left, PadButton::LeftStickLeft])),
    (Vec2::X, controls([Key::ArrowRight, Key::D], [PadButton::Right, PadButton::LeftStickRight])),
    (Vec2::NEG_Y, controls([Key::ArrowUp, Key::W], [PadButton::Up, PadButton::LeftStickUp])),
    (Vec2::Y, controls([Key::ArrowDown, Key::S], [PadButton::Down, PadButton::LeftStickDown])),
];
const CONFIRM: [Control; 4] = [
    Control::Key(Key::Enter),
    Control::Key(Key::NumpadEnter),
    Control::Key(Key::Space),
    Control::Pad(PadButton::South),
];
const BACK: [Control; 3] =
    [Control::Key(Key::Escape), Control::Pad(PadButton::East), Control::Mouse(MouseButton::Right)];
const SCROLL_UP: [Control; 2] = [Control::Key(Key::PageUp), Control::Pad(PadButton::RightStickUp)];
const SCROLL_DOWN: [Control; 2] = [Control::Key(Key::PageDown), Control::Pad(PadButton::RightStickDown)];
/// The keys that a text field leaves to the steering.
const WHILE_TYPING: [Key; 5] = [Key::ArrowUp, Key::ArrowDown, Key::Enter, Key::NumpadEnter, Key::Escape];

const fn controls(keys: [Key; 2], pad: [PadButton; 2]) -> [Control; 4] {
    [Control::Key(keys[0]), Control::Key(keys[1]), Control::Pad(pad[0]), Control::Pad(pad[1])]
}

/// What the player asked for in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wish {
    pub direction: Option<Vec2>,
    pub confirms: bool,
    pub goes_back: bool,
    pub scrolled_rows: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steering {
    /// At this machine. `None` is everybody.
    pub player: Option<usize>,
    /// The ends of the game's own axis, and its own confirming action.
    pub own: Option<([Source; 4], Source)>,
    /// Whether their latest press was on a pad, if there has been one.
    pub on_pad: Option<bool>,
    /// An index into `DIRECTIONS`, and the seconds until it repeats.
    pub held: Option<(usize, f32)>,
}

impl Steering {
    pub(super) fn note_device(&mut self, input: &StepInput) {
        let theirs =
            input.signals.iter().filter(|signal| self.player.is_none_or(|own| own == signal.player.into()));
        let mut pressed = theirs.filter_map(|signal| match signal.source {
            Source::Control(control) if signal.reading.pressed() => Some(control.is_pad()),
            _ => None,
        });
        self.on_pad = pressed.next().or(self.on_pad);
    }

    pub(super) fn read(&mut self, input: &StepInput, seconds: f32, is_typing: bool) -> Wish {
        let (player, own) = (self.player, self.own.filter(|_| !is_typing));
        let read = |controls: &[Control], action: Option<Source>| {
            let fixed = controls.iter().filter_map(|&control| match control {
                // Whoever types has the whole keyboard.
                Control::Key(key) if is_typing => {
                    input.read(Source::Control(control), None).filter(|_| WHILE_TYPING.contains(&key))
                }
                _ => input.read(Source::Control(control), player),
            });
            fixed
                .chain(action.and_then(|action| input.read(action, player)))
                .fold(Reading::default(), Reading::merge)
        };
        let ways = [0, 1, 2, 3].map(|way| read(&DIRECTIONS[way].1, own.map(|(ends, _)| ends[way])));
        Wish {
            direction: self.repeat(ways, seconds).map(|way| DIRECTIONS[way].0),
            confirms: read(&CONFIRM, own.map(|(_, confirm)| confirm)).pressed(),
            goes_back: read(&BACK, None).pressed(),
            scrolled_rows: (read(&SCROLL_DOWN, None).value - read(&SCROLL_UP, None).value)
                * ROWS_PER_SECOND
                * seconds,
        }
    }

    /// The direction that was pressed or repeats. One held since before the panel opened does neither.
    fn repeat(&mut self, ways: [Reading; 4], seconds: f32) -> Option<usize> {
        // Up and down win over a slant.
        if let Some(way) = ways.iter().rposition(|way| way.pressed()) {
            self.held = Some((way, REPEAT_DELAY));
            return Some(way);
        }
        self.held.take_if(|(way, _)| !ways[*way].down);
        let (way, wait) = self.held.as_mut()?;
        *wait -= seconds;
        (*wait <= 0.0).then(|| {
            *wait = (*wait + REPEAT_PERIOD).max(0.0);
            *way
        })
    }

    pub(super) fn claim(&self, input: &mut dyn Input) {
        let directions = DIRECTIONS.iter().flat_map(|(_, controls)| controls);
        let fixed = directions.chain(&CONFIRM).chain(&BACK).chain(&SCROLL_UP).chain(&SCROLL_DOWN);
        let own = self.own.into_iter().flat_map(|(ends, confirm)| ends.into_iter().chain([confirm]));
        for source in fixed.copied().map(Source::Control).chain(own) {
            input.claim(Claim::Source(source, self.player.map(|player| player as u8)));
        }
    }
}
