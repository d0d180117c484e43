//! Turns keys, pads and the mouse into a focus and one command.

use engine_core::input::{Control, Input, Key, MouseButton, PadButton, Source};
use engine_core::math::IVec2;

use super::Menu;
use super::layout::Layout;
use super::row::Kind;

/// Seconds before a held direction repeats, and between repeats.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_PERIOD: f32 = 0.08;

const DIRECTIONS: [(IVec2, [Control; 4]); 4] = [
    (IVec2::NEG_Y, controls([Key::ArrowUp, Key::W], [PadButton::Up, PadButton::LeftStickUp])),
    (IVec2::Y, controls([Key::ArrowDown, Key::S], [PadButton::Down, PadButton::LeftStickDown])),
    (IVec2::NEG_X, controls([Key::ArrowLeft, Key::A], [PadButton::Left, PadButton::LeftStickLeft])),
    (IVec2::X, controls([Key::ArrowRight, Key::D], [PadButton::Right, PadButton::LeftStickRight])),
];
const CONFIRM: [Control; 4] = [
    Control::Key(Key::Enter),
    Control::Key(Key::NumpadEnter),
    Control::Key(Key::Space),
    Control::Pad(PadButton::South),
];
const BACK: [Control; 3] =
    [Control::Key(Key::Escape), Control::Pad(PadButton::East), Control::Mouse(MouseButton::Right)];

const fn controls(keys: [Key; 2], pad: [PadButton; 2]) -> [Control; 4] {
    [Control::Key(keys[0]), Control::Key(keys[1]), Control::Pad(pad[0]), Control::Pad(pad[1])]
}

/// What the player asked for in this frame. All but `Back` are for the row in focus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Back,
    Confirm,
    /// One notch left (-1) or right (1).
    Nudge(i32),
    /// A slider was dragged to this fraction.
    Drag(f32),
    /// An action has got a new control.
    Rebound,
}

/// What is being held, from frame to frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Held {
    /// An index into `DIRECTIONS`, and the seconds until it repeats.
    direction: Option<(usize, f32)>,
    slider: bool,
    /// Parts of a notch, from a touchpad.
    wheel: f32,
}

impl Held {
    /// The direction that was pressed or repeats. One held since before the menu opened does neither.
    fn direction(&mut self, input: &dyn Input, seconds: f32) -> IVec2 {
        let pressed = |(_, controls): &(IVec2, [Control; 4])| controls.iter().any(|one| input.pressed(*one));
        if let Some(index) = DIRECTIONS.iter().position(pressed) {
            self.direction = Some((index, REPEAT_DELAY));
            return DIRECTIONS[index].0;
        }
        self.direction.take_if(|(index, _)| !DIRECTIONS[*index].1.iter().any(|one| input.down(*one)));
        let Some((index, wait)) = &mut self.direction else { return IVec2::ZERO };
        *wait -= seconds;
        if *wait > 0.0 {
            return IVec2::ZERO;
        }
        *wait = (*wait + REPEAT_PERIOD).max(0.0);
        DIRECTIONS[*index].0
    }
}

/// Whether this frame's press, if there was one, came from a pad.
pub(super) fn pressed_on_pad(input: &dyn Input) -> Option<bool> {
    input.state().signals.iter().find_map(|signal| match signal.source {
        Source::Control(control) if signal.reading.pressed() => Some(control.is_pad()),
        _ => None,
    })
}

impl Menu {
    pub(super) fn navigate(&mut self, input: &dyn Input, seconds: f32, layout: &Layout) -> Option<Command> {
        if BACK.iter().any(|control| input.pressed(*control)) {
            return Some(Command::Back);
        }
        self.scroll = layout.shown.start;
        if let Some(command) = self.point(input, layout) {
            return Some(command);
        }
        let direction = self.held.direction(input, seconds);
        let confirmed = CONFIRM.iter().any(|control| input.pressed(*control));
        if direction.y != 0 {
            self.move_focus(direction.y);
        }
        if confirmed || direction != IVec2::ZERO {
            self.reveal_focus(layout.shown.len());
        }
        if confirmed {
            Some(Command::Confirm)
        } else {
            (direction.x != 0).then_some(Command::Nudge(direction.x))
        }
    }

    /// Goes to the next row that is not a note, round the ends.
    fn move_focus(&mut self, way: i32) {
        let count = self.rows().len() as i32;
        let mut rows =
            (1..=count).map(|distance| (self.focus as i32 + way * distance).rem_euclid(count) as usize);
        self.focus = rows.find(|index| self.rows[*index].kind != Kind::Note).unwrap_or(self.focus);
    }

    /// Scrolls to the focus, with a row to spare on each side so that notes come into view too.
    fn reveal_focus(&mut self, room: usize) {
        let spare = usize::from(room > 2);
        self.scroll = self.scroll.max((self.focus + spare + 1).saturating_sub(room));
        self.scroll = self.scroll.min(self.focus.saturating_sub(spare));
    }

    fn point(&mut self, input: &dyn Input, layout: &Layout) -> Option<Command> {
        let cursor = input.mouse_position();
        let clicked = input.pressed(MouseButton::Left);
        self.held.wheel += input.wheel().y;
        self.scroll = self.scroll.saturating_add_signed(self.held.wheel as isize);
        self.held.wheel = self.held.wheel.fract();

        if clicked || !self.held.slider {
            self.held.slider = false;
            let row = layout.row_at(cursor).filter(|index| self.rows[*index].kind != Kind::Note)?;
            // A cursor that merely lies there must not take the focus from the keys.
            if clicked || cursor != self.cursor {
                self.focus = row;
            }
            if !clicked {
                return None;
            }
        }
        let control = layout.control(self.focus);
        let along = (cursor.x - control.min.x) / control.size().x;
        let on_control = along >= -layout.padding / control.size().x;
        match self.rows().get(self.focus)?.kind {
            Kind::Slider(_) if on_control || self.held.slider => {
                self.held.slider = input.down(MouseButton::Left);
                Some(Command::Drag(along.clamp(0.0, 1.0)))
            }
            Kind::List if on_control && along < 0.25 => Some(Command::Nudge(-1)),
            _ => {
                self.held.slider = false;
                clicked.then_some(Command::Confirm)
            }
        }
    }
}
