//! Decides what each finger is: an on-screen control's, the mouse, or only a finger.

use std::time::Duration;

use engine_core::input::{MAX_FINGERS, MouseButton, Source, TouchControl, TouchZone};
use engine_core::math::Vec2;

use crate::seats::Seat;
use crate::tracker::Change;

/// The share of a stick's reach at which it is at full tilt.
const THROW: f32 = 1.0 / 3.0;
/// A thumb on glass strays, so a slope below this, 22 degrees, counts as straight along an axis.
const STRAIGHT: f32 = 0.4;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    Mouse,
    Holds(TouchControl),
    /// It does nothing more until it lifts.
    Spent,
}

#[derive(Clone, Copy)]
struct Finger {
    id: u64,
    role: Role,
    /// When it last moved, if it is a script's.
    at: Option<Duration>,
}

/// What the fate of a finger depends on.
pub(crate) struct Surroundings<'a> {
    pub zones: &'a [TouchZone],
    pub dead_zone: f32,
    /// Whether it only ends a wait for a press to bind.
    pub cancels: bool,
}

/// By their numbers.
#[derive(Default)]
pub(crate) struct Fingers([Option<Finger>; MAX_FINGERS]);

impl Fingers {
    /// A script's ids are its own.
    fn number(&self, id: u64, at: Option<Duration>) -> Option<usize> {
        self.0
            .iter()
            .position(|finger| finger.is_some_and(|it| it.id == id && it.at.is_some() == at.is_some()))
    }

    pub fn is_down(&self, id: u64, at: Option<Duration>) -> bool {
        self.number(id, at).is_some()
    }

    /// Lands a finger on `pixel`, or moves it there.
    pub fn touch(
        &mut self,
        id: u64,
        pixel: Vec2,
        at: Option<Duration>,
        around: &Surroundings,
        tell: &mut dyn FnMut(Change),
    ) {
        let known = self.number(id, at);
        let Some(number) = known.or_else(|| self.0.iter().position(Option::is_none)) else { return };
        let role = self.0[number].map_or_else(|| self.role_at(pixel, around), |finger| finger.role);
        self.0[number] = Some(Finger { id, role, at });

        let seat = Seat::Finger(number);
        match role {
            Role::Plain => tell(Change::FingerAt(number, pixel)),
            Role::Mouse if known.is_some() => {
                [Change::FingerAt(number, pixel), Change::CursorAt(pixel)].into_iter().for_each(tell)
            }
            Role::Mouse => {
                let click = Change::Value(seat, MouseButton::Left.into(), 1.0);
                [Change::CursorGone, Change::CursorAt(pixel), click, Change::FingerAt(number, pixel)]
                    .into_iter()
                    .for_each(tell);
            }
            Role::Holds(TouchControl::Button { action, .. }) => {
                tell(Change::Action(seat, Source::action(action), 1.0))
            }
            Role::Holds(control @ TouchControl::Stick(actions)) => {
                let Some(zone) = find(around.zones, control) else { return };
                let tilt = tilt((pixel - zone.center) / (THROW * zone.reach), around.dead_zone);
                for (action, way) in
                    actions.into_iter().zip(TouchControl::WAYS).filter(|(name, _)| !name.is_empty())
                {
                    let value = tilt.dot(way);
                    tell(Change::Action(seat, Source::action(action), if value > 0.0 { value } else { 0.0 }));
                }
            }
            Role::Spent => {}
        }
    }

    fn role_at(&self, pixel: Vec2, around: &Surroundings) -> Role {
        let depth = |zone: &&TouchZone| zone.center.distance(pixel) / zone.reach;
        let under = around.zones.iter().filter(|zone| zone.reach > 0.0 && depth(zone) < 1.0);
        match under.min_by(|one, other| depth(one).total_cmp(&depth(other))) {
            _ if around.cancels => Role::Spent,
            Some(zone) => Role::Holds(zone.control),
            None if self.0.iter().flatten().any(|finger| finger.role == Role::Mouse) => Role::Plain,
            None => Role::Mouse,
        }
    }

    pub fn lift(&mut self, id: u64, at: Option<Duration>) -> Option<Change> {
        let number = self.number(id, at)?;
        self.0[number] = None;
        Some(Change::ReleaseAll(Seat::Finger(number)))
    }

    /// Lifts the real fingers, or a script's.
    pub fn lift_all(&mut self, at: Option<Duration>, tell: &mut dyn FnMut(Change)) {
        for finger in self.0.into_iter().flatten() {
            self.lift(finger.id, at).map(&mut *tell);
        }
    }

    /// Lets one finger go of a control that is no longer there. The time keeps that behind its other changes.
    pub fn release_next_stray(&mut self, zones: &[TouchZone]) -> Option<(Change, Option<Duration>)> {
        self.0.iter_mut().enumerate().find_map(|(number, finger)| {
            let finger = finger
                .as_mut()
                .filter(|it| matches!(it.role, Role::Holds(held) if find(zones, held).is_none()))?;
            finger.role = Role::Spent;
            Some((Change::ReleaseAll(Seat::Finger(number)), finger.at))
        })
    }
}

fn find(zones: &[TouchZone], control: TouchControl) -> Option<&TouchZone> {
    zones.iter().find(|zone| zone.control == control && zone.reach > 0.0)
}

/// The stick's position for a finger at `offset`, where 1 is full tilt. Every direction can still be reached.
fn tilt(offset: Vec2, dead_zone: f32) -> Vec2 {
    let straightened =
        (offset.abs() - STRAIGHT * offset.abs().max_element()).max(Vec2::ZERO).copysign(offset);
    straightened.normalize_or_zero() * crate::translator::past_dead_zone(offset.length(), dead_zone)
}
