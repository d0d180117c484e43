//! Edges for one sequence of periods. Frames have one tracker and steps another, and both are told
//! of every change: that is why each press is seen exactly once by each.

use engine_core::canvas::Screen;
use engine_core::input::{Control, MAX_PLAYERS, Reading, Signal, StepInput, Wheel};
use engine_core::math::Vec2;

use crate::seats::{Seat, Seats};
use crate::triggers::Triggers;

/// A stick or trigger goes down here, and up only at a lower value, so that a tremor is not a press.
pub(crate) const PRESS_AT: f32 = 0.5;
pub(crate) const RELEASE_BELOW: f32 = 0.4;

/// An event, once its pad is seated and its dead zone applied.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Value(Seat, Control, f32),
    ReleaseAll(Seat),
    Pad { index: usize, connected: bool, rumbles: bool },
    Notch(Wheel),
    Wheel(Vec2),
    CursorAt(Vec2),
    Motion(Vec2),
}

/// A control that is not at rest.
struct Active {
    seat: Seat,
    control: Control,
    value: f32,
    down: bool,
    /// Edges that no period has shown. A period shows one of each, so a double tap inside one slow
    /// frame is still two presses.
    presses: u32,
    releases: u32,
    shown: Reading,
}

impl Active {
    fn set(&mut self, value: f32) {
        let down = value >= if self.down { RELEASE_BELOW } else { PRESS_AT };
        self.presses += u32::from(down && !self.down);
        self.releases += u32::from(!down && self.down);
        (self.value, self.down) = (value, down);
    }

    fn advance(&mut self, memory: u16) {
        let (pressed, released) = (self.presses > 0, self.releases > 0);
        self.presses -= u32::from(pressed);
        self.releases -= u32::from(released);
        let older = self.shown.press_age.map(|age| age + 1).filter(|age| *age < memory);
        // A notch is never down, yet an axis made of the wheel has to move.
        let value = if pressed && matches!(self.control, Control::Wheel(_)) { 1.0 } else { self.value };
        self.shown = Reading { value, down: self.down, released, press_age: pressed.then_some(0).or(older) };
    }
}

#[derive(Default)]
pub(crate) struct Tracker {
    /// For how many periods a press is remembered.
    pub memory: u16,
    /// What the latest period saw.
    pub state: StepInput,
    active: Vec<Active>,
    connected: [bool; MAX_PLAYERS],
    rumbles: [bool; MAX_PLAYERS],
    /// This and `motion` are in physical pixels.
    cursor: Option<Vec2>,
    motion: Vec2,
    wheel: Vec2,
}

impl Tracker {
    pub fn new(memory: u16) -> Self {
        Self { memory, ..Self::default() }
    }

    pub fn is_down(&self, seat: Seat, control: Control) -> bool {
        self.active.iter().any(|active| active.seat == seat && active.control == control && active.down)
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Value(seat, control, value) => self.entry(seat, control).set(value),
            Change::ReleaseAll(seat) => {
                self.active
                    .iter_mut()
                    .filter(|active| active.seat == seat)
                    .for_each(|active| active.set(0.0));
            }
            Change::Pad { index, connected, rumbles } => {
                (self.connected[index], self.rumbles[index]) = (connected, rumbles);
            }
            // Notches are not queued: a spinning wheel would go on scrolling after it had stopped.
            Change::Notch(direction) => {
                let notch = self.entry(Seat::Desk, direction.into());
                (notch.presses, notch.releases) = (1, 1);
            }
            Change::Wheel(notches) => self.wheel += notches,
            Change::CursorAt(pixel) => self.motion += pixel - self.cursor.replace(pixel).unwrap_or(pixel),
            Change::Motion(pixels) => self.motion += pixels,
        }
    }

    fn entry(&mut self, seat: Seat, control: Control) -> &mut Active {
        let found = self.active.iter().position(|active| active.seat == seat && active.control == control);
        let index = found.unwrap_or_else(|| {
            let shown = Reading::default();
            self.active.push(Active {
                seat,
                control,
                value: 0.0,
                down: false,
                presses: 0,
                releases: 0,
                shown,
            });
            self.active.len() - 1
        });
        &mut self.active[index]
    }

    /// Forgets the presses and movement that no period has shown. What was last shown as held is
    /// still released.
    pub fn discard_presses(&mut self) {
        for active in &mut self.active {
            active.presses = 0;
            active.releases = active.releases.min(active.shown.down.into());
        }
        (self.motion, self.wheel) = (Vec2::ZERO, Vec2::ZERO);
    }

    /// Begins a period: `state` becomes all that has happened since the last one began.
    pub fn advance(&mut self, triggers: &Triggers, seats: &Seats, screen: &Screen) {
        self.active.retain_mut(|active| {
            active.advance(self.memory);
            active.shown != Reading::default()
        });

        let signals = &mut self.state.signals;
        signals.clear();
        for active in &self.active {
            let reading = active.shown;
            for (source, player) in triggers.of(active.control, active.seat, seats.player(active.seat) as u8)
            {
                match signals.iter_mut().find(|signal| signal.source == source && signal.player == player) {
                    Some(signal) => signal.reading = signal.reading.merge(reading),
                    None => signals.push(Signal { source, player, reading }),
                }
            }
        }

        let players = |by_seat: [bool; MAX_PLAYERS]| {
            by_seat.iter().zip(&seats.0).map(|(set, seat)| u8::from(*set) << seat.player).sum()
        };
        self.state.pads = players(self.connected);
        self.state.rumbling_pads = players(self.rumbles);
        self.state.mouse_position = self.cursor.map_or(Vec2::ZERO, |pixel| screen.point_at(pixel));
        self.state.mouse_motion = std::mem::take(&mut self.motion) / screen.scale();
        self.state.wheel = std::mem::take(&mut self.wheel);
    }
}
