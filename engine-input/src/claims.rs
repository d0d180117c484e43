//! Keeps what a UI has claimed from the game.
//!
//! Claims are made a frame ahead, since a match reads its input before `frame_update` runs.

use engine_core::canvas::Screen;
use engine_core::input::{Claim, Control, Key, Source};
use engine_core::math::Vec2;

use crate::seats::{Seat, Seats};
use crate::tracker::{Change, RELEASE_BELOW};
use crate::triggers::Triggers;

struct Held {
    seat: Seat,
    control: Control,
    /// It then stays unseen until it is let go, even if the claim ends.
    is_taken: bool,
}

#[derive(Default)]
pub(crate) struct Claims {
    pub made: Vec<Claim>,
    held: Vec<Held>,
    /// In physical pixels.
    cursor: Option<Vec2>,
}

impl Claims {
    /// Lets go, for the game, of the keys and buttons that were down before they were claimed.
    pub fn take_held(&mut self, triggers: &Triggers, seats: &Seats, mut tell: impl FnMut(Change)) {
        for Held { seat, control, is_taken } in &mut self.held {
            if !*is_taken && names(&self.made, *seat, *control, triggers, seats) {
                *is_taken = true;
                tell(Change::Value(*seat, *control, 0.0));
            }
        }
    }

    /// What the game is told of `change`.
    pub fn pass(
        &mut self,
        change: Change,
        triggers: &Triggers,
        seats: &Seats,
        screen: &Screen,
    ) -> Option<Change> {
        match change {
            Change::CursorAt(pixel) => self.cursor = Some(pixel),
            Change::Notch(_) | Change::Wheel(_) if self.covers_cursor(screen) => return None,
            Change::ReleaseAll(seat) => self.held.retain(|held| held.seat != seat),
            Change::Value(seat, control, value) => {
                let before =
                    self.held.extract_if(.., |held| (held.seat, held.control) == (seat, control)).next();
                let is_click = matches!(control, Control::Mouse(_)) && before.is_none();
                let is_taken = before.is_some_and(|held| held.is_taken && value >= RELEASE_BELOW)
                    || (is_click && self.covers_cursor(screen))
                    || names(&self.made, seat, control, triggers, seats);
                self.held.extend((value > 0.0).then_some(Held { seat, control, is_taken }));
                return Some(Change::Value(seat, control, if is_taken { 0.0 } else { value }));
            }
            _ => {}
        }
        Some(change)
    }

    fn covers_cursor(&self, screen: &Screen) -> bool {
        self.cursor.is_some_and(|pixel| self.covers(screen.point_at(pixel)))
    }

    fn covers(&self, point: Vec2) -> bool {
        self.made.iter().any(|claim| matches!(claim, Claim::Area(area) if area.contains(point)))
    }
}

fn names(claims: &[Claim], seat: Seat, control: Control, triggers: &Triggers, seats: &Seats) -> bool {
    let player = seats.player(seat) as u8;
    claims.iter().any(|claim| match *claim {
        Claim::Area(_) => false,
        Claim::Keyboard => matches!(control, Control::Key(key) if !(Key::F1..=Key::F24).contains(&key)),
        Claim::Source(Source::Control(claimed), whose) => {
            claimed == control && whose.is_none_or(|whose| whose == triggers.owner(control, player))
        }
        Claim::Source(claimed, whose) => triggers
            .of(control, seat, player)
            .any(|(source, player)| source == claimed && whose.is_none_or(|whose| whose == player)),
    })
}
