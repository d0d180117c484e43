//! Edges for one sequence of periods. Frames have one tracker and steps another, and both are told
//! of every change: that is why each press is seen exactly once by each.

use engine_core::canvas::Screen;
use engine_core::input::{Control, MAX_FINGERS, MAX_PLAYERS, Reading, Signal, Source, StepInput, Wheel};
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
    /// From an on-screen control, which no binding stands between.
    Action(Seat, Source, f32),
    FingerAt(usize, Vec2),
    ReleaseAll(Seat),
    Pad {
        index: usize,
        connected: bool,
        rumbles: bool,
    },
    Notch(Wheel),
    Wheel(Vec2),
    CursorAt(Vec2),
    /// The next place of the cursor is no motion.
    CursorGone,
    Motion(Vec2),
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Control(Control),
    Action(Source),
    Finger(usize),
}

/// Something that is not at rest.
struct Active {
    seat: Seat,
    cause: Cause,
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
        let value =
            if pressed && matches!(self.cause, Cause::Control(Control::Wheel(_))) { 1.0 } else { self.value };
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
    /// This, `cursor` and `motion` are in physical pixels.
    fingers: [Vec2; MAX_FINGERS],
    cursor: Option<Vec2>,
    motion: Vec2,
    wheel: Vec2,
}

impl Tracker {
    pub fn new(memory: u16) -> Self {
        Self { memory, ..Self::default() }
    }

    pub fn is_down(&self, seat: Seat, control: Control) -> bool {
        self.active
            .iter()
            .any(|active| active.seat == seat && active.cause == Cause::Control(control) && active.down)
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Value(seat, control, value) => self.entry(seat, Cause::Control(control)).set(value),
            Change::Action(seat, action, value) => self.entry(seat, Cause::Action(action)).set(value),
            Change::FingerAt(number, pixel) => {
                self.fingers[number] = pixel;
                self.entry(Seat::Finger(number), Cause::Finger(number)).set(1.0);
            }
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
                let notch = self.entry(Seat::Desk, Cause::Control(direction.into()));
                (notch.presses, notch.releases) = (1, 1);
            }
            Change::Wheel(notches) => self.wheel += notches,
            Change::CursorAt(pixel) => self.motion += pixel - self.cursor.replace(pixel).unwrap_or(pixel),
            Change::CursorGone => self.cursor = None,
            Change::Motion(pixels) => self.motion += pixels,
        }
    }

    fn entry(&mut self, seat: Seat, cause: Cause) -> &mut Active {
        let found = self.active.iter().position(|active| active.seat == seat && active.cause == cause);
        let index = found.unwrap_or_else(|| {
            let shown = Reading::default();
            self.active.push(Active { seat, cause, value: 0.0, down: false, presses: 0, releases: 0, shown });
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
            let (reading, player) = (active.shown, seats.player(active.seat) as u8);
            let mut add = |(source, player)| match signals
                .iter_mut()
                .find(|signal| signal.source == source && signal.player == player)
            {
                Some(signal) => signal.reading = signal.reading.merge(reading),
                None => signals.push(Signal { source, player, reading }),
            };
            match active.cause {
                Cause::Control(control) => triggers.of(control, active.seat, player).for_each(add),
                Cause::Action(action) => triggers.of_action(action).for_each(|source| add((source, player))),
                Cause::Finger(number) if reading.down || reading.pressed() || reading.released => {
                    add((Source::Finger(number as u8, screen.point_at(self.fingers[number])), player));
                }
                Cause::Finger(_) => {}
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
