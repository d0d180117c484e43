//! The part of an event's journey that happens once, as the frame receives it: seating, dead zones,
//! text, and capture for rebinding. What is left are the [`Change`]s that frames and steps track.

use std::collections::BTreeMap;
use std::time::Duration;

use engine_core::input::{
    Control, InputEvent, Key, MAX_PLAYERS, MenuInput, PadChange, PadEvent, PadId, TouchZone, Wheel,
};
use engine_core::math::Vec2;
use engine_core::window::WindowEvent;
use engine_core::{Event, TimedEvent};

use crate::fingers::{Fingers, Surroundings};
use crate::seats::{Seat, Seats};
use crate::tracker::{Change, PRESS_AT, RELEASE_BELOW, Tracker};

pub(crate) struct Translator {
    pub frame: Tracker,
    pub menu: MenuInput,
    pub seats: Seats,
    pub key_caps: BTreeMap<Key, char>,
    /// What the frame's tracker has been told, and the steps' has not.
    pub changes: Vec<Change>,
    fingers: Fingers,
    /// Captured controls, which stay unseen until they are let go.
    withheld: Vec<(Seat, Control)>,
    /// What a touchpad has scrolled towards the next notch.
    part_notch: Vec2,
}

impl Translator {
    pub fn new() -> Self {
        Self {
            frame: Tracker::new(1),
            menu: MenuInput::default(),
            seats: Seats::new(),
            key_caps: BTreeMap::new(),
            changes: Vec::new(),
            fingers: Fingers::default(),
            withheld: Vec::new(),
            part_notch: Vec2::ZERO,
        }
    }

    pub fn begin_frame(&mut self) {
        self.menu.typed.clear();
        self.menu.pad_changes.clear();
        self.menu.captured = None;
    }

    pub fn receive(&mut self, timed: &TimedEvent, dead_zone: f32) {
        let desk = if timed.at.is_some() { Seat::ScriptedDesk } else { Seat::Desk };
        let event = match &timed.event {
            Event::Input(event) => event,
            // The releases would go to another window.
            Event::Window(WindowEvent::Focused(false)) => {
                self.menu.composing.clear();
                self.move_fingers(|fingers, _, tell| fingers.lift_all(timed.at, tell));
                return self.release_all(desk);
            }
            Event::Window(_) | Event::Preloaded(_) | Event::Inspector(_) => return,
        };
        match *event {
            InputEvent::Key(key, down) => self.set(desk, key.into(), down.into()),
            InputEvent::Mouse(button, down) => self.set(desk, button.into(), down.into()),
            InputEvent::CursorAt(by) | InputEvent::LockedMotion(by) | InputEvent::Wheel(by)
                if !by.is_finite() => {}
            InputEvent::CursorAt(pixel) => self.emit(Change::CursorAt(pixel)),
            InputEvent::LockedMotion(pixels) => self.emit(Change::Motion(pixels)),
            InputEvent::Wheel(notches) => self.scroll(notches),
            InputEvent::Typed(typed) => self.menu.typed.push(typed),
            InputEvent::Composing(ref text) => self.menu.composing.clone_from(text),
            InputEvent::KeyCap(key, cap) => drop(self.key_caps.insert(key, cap)),
            InputEvent::AsPlayer(player, ..) if usize::from(player) >= MAX_PLAYERS => {}
            InputEvent::AsPlayer(player, control, down) => {
                self.set(Seat::Player(player.into()), control, down.into())
            }
            InputEvent::Pad(pad, ref event) => self.receive_pad(pad, event, dead_zone),
            InputEvent::Touch(_, Some(pixel)) if !pixel.is_finite() => {}
            InputEvent::Touch(id, Some(pixel)) => self.touch(id, pixel, timed.at, dead_zone),
            InputEvent::Touch(id, None) => {
                if let Some(change) = self.fingers.lift(id, timed.at) {
                    self.emit(change);
                }
            }
        }
    }

    fn touch(&mut self, id: u64, pixel: Vec2, at: Option<Duration>, dead_zone: f32) {
        let lands = !self.fingers.is_down(id, at);
        self.menu.is_touch |= lands;
        let cancels = lands && std::mem::take(&mut self.menu.capturing);
        self.move_fingers(|fingers, zones, tell| {
            fingers.touch(id, pixel, at, &Surroundings { zones, dead_zone, cancels }, tell);
        });
    }

    fn move_fingers(&mut self, work: impl FnOnce(&mut Fingers, &[TouchZone], &mut dyn FnMut(Change))) {
        work(&mut self.fingers, &self.menu.touch_zones, &mut |change| {
            self.frame.apply(change);
            self.changes.push(change);
        });
    }

    /// Lets go of one on-screen control that has gone from under a finger, and returns the time to give that.
    pub fn release_next_stray(&mut self) -> Option<Option<Duration>> {
        let (change, at) = self.fingers.release_next_stray(&self.menu.touch_zones)?;
        self.emit(change);
        Some(at)
    }

    fn receive_pad(&mut self, pad: PadId, event: &PadEvent, dead_zone: f32) {
        let is_use = matches!(event, PadEvent::Button(..) | PadEvent::Stick(..));
        if is_use && !self.seats.remembers(pad) {
            self.receive_pad(pad, &PadEvent::Connected { name: "Pad".into(), rumbles: false }, dead_zone);
        }
        match (event, self.seats.find(pad)) {
            (PadEvent::Connected { name, rumbles }, _) => {
                if let Some(index) = self.seats.connect(pad, name) {
                    self.announce(index, *rumbles);
                }
            }
            (PadEvent::Disconnected, Some(index)) => {
                self.seats.0[index].connected = false;
                self.release_all(Seat::Pad(index));
                self.announce(index, false);
            }
            (&PadEvent::Button(button, value), Some(index)) if value.is_finite() => {
                self.set(Seat::Pad(index), button.into(), past_dead_zone(value, dead_zone));
            }
            (&PadEvent::Stick(stick, raw), Some(index)) if raw.is_finite() => {
                // Only the length changes, so the dead zone is round and angles are kept.
                let Vec2 { x, y } = raw.normalize_or_zero() * past_dead_zone(raw.length(), dead_zone);
                for (end, value) in stick.directions().into_iter().zip([-x, x, -y, y]) {
                    self.set(Seat::Pad(index), end.into(), if value > 0.0 { value } else { 0.0 });
                }
            }
            _ => {}
        }
    }

    fn announce(&mut self, index: usize, rumbles: bool) {
        let seat = &self.seats.0[index];
        let connected = seat.connected;
        self.menu.pad_changes.push(PadChange { player: seat.player, connected, name: seat.name.clone() });
        self.emit(Change::Pad { index, connected, rumbles });
    }

    fn scroll(&mut self, notches: Vec2) {
        self.part_notch += notches;
        let whole = self.part_notch.trunc();
        self.part_notch -= whole;
        let directions = [Wheel::Left, Wheel::Right, Wheel::Up, Wheel::Down];
        for (direction, turned) in directions.into_iter().zip([-whole.x, whole.x, -whole.y, whole.y]) {
            if turned > 0.0 {
                if self.capture(direction.into()) {
                    return;
                }
                self.emit(Change::Notch(direction));
            }
        }
        self.emit(Change::Wheel(notches));
    }

    fn set(&mut self, seat: Seat, control: Control, mut value: f32) {
        self.menu.is_touch &= value < PRESS_AT;
        if let Some(index) = self.withheld.iter().position(|withheld| *withheld == (seat, control)) {
            if value >= RELEASE_BELOW {
                return;
            }
            self.withheld.swap_remove(index);
        } else if value >= PRESS_AT && !self.frame.is_down(seat, control) && self.capture(control) {
            self.withheld.push((seat, control));
            value = 0.0;
        }
        self.emit(Change::Value(seat, control, value));
    }

    /// Whether a capture was waiting, and so takes this press.
    fn capture(&mut self, control: Control) -> bool {
        let capturing = std::mem::take(&mut self.menu.capturing);
        if capturing {
            self.menu.captured = Some(control);
        }
        capturing
    }

    fn release_all(&mut self, seat: Seat) {
        self.withheld.retain(|(held_at, _)| *held_at != seat);
        self.emit(Change::ReleaseAll(seat));
    }

    fn emit(&mut self, change: Change) {
        self.frame.apply(change);
        self.changes.push(change);
    }
}

/// What lies past the dead zone, rescaled to run from 0 to 1.
pub(crate) fn past_dead_zone(travel: f32, dead_zone: f32) -> f32 {
    ((travel - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}
