use std::time::Duration;

use engine_core::input::{InputEvent, PadEvent};
use engine_core::math::Vec2;
use engine_core::{Event, TimedEvent};

/// What a stream of events has left pressed: each as the event that lets it go, and whether a script holds it.
#[derive(Default)]
pub struct Held(Vec<(InputEvent, bool)>);

impl Held {
    pub fn note(&mut self, timed: &TimedEvent) {
        let Event::Input(event) = &timed.event else { return };
        let release = match *event {
            InputEvent::Key(key, _) => InputEvent::Key(key, false),
            InputEvent::Mouse(button, _) => InputEvent::Mouse(button, false),
            InputEvent::AsPlayer(player, control, _) => InputEvent::AsPlayer(player, control, false),
            InputEvent::Pad(pad, PadEvent::Button(button, _)) => {
                InputEvent::Pad(pad, PadEvent::Button(button, 0.0))
            }
            InputEvent::Pad(pad, PadEvent::Stick(stick, _)) => {
                InputEvent::Pad(pad, PadEvent::Stick(stick, Vec2::ZERO))
            }
            _ => return,
        };
        let held = (release, timed.at.is_some());
        self.0.retain(|other| *other != held);
        if held.0 != *event {
            self.0.push(held);
        }
    }

    /// The events that let go, at the time `now`, of all that `kept` does not hold too.
    pub fn release_all_but(&mut self, kept: &Self, now: Duration) -> Vec<TimedEvent> {
        let released = self.0.drain(..).filter(|held| !kept.0.contains(held));
        released
            .map(|(event, is_scripted)| TimedEvent {
                at: is_scripted.then_some(now),
                event: Event::Input(event),
            })
            .collect()
    }
}
