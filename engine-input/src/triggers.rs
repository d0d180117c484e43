//! What each control triggers, and for whom.

use engine_core::input::{Bindings, Control, Source};

use crate::seats::Seat;

struct Trigger {
    control: Control,
    source: Source,
    /// `None` for an action's usual controls.
    owner: Option<u8>,
    /// A bit for each player who has controls of their own in its place.
    replaced_for: u8,
}

/// Each control with an action or axis end that it triggers, sorted by control. Then each action with an axis end
/// that it is.
pub(crate) struct Triggers(Vec<Trigger>, Vec<(Source, Source)>);

impl Triggers {
    /// `bindings` must have passed their check.
    pub fn new(bindings: &Bindings) -> Self {
        let actions = bindings
            .actions
            .keys()
            .filter(|action| bindings.owner(action).is_none())
            .map(|action| (action, Source::action(action)));
        let ends = bindings.axes.iter().flat_map(|(axis, ends)| ends.iter().zip(Source::axis_ends(axis)));
        let of_actions = ends.clone().map(|(action, end)| (Source::action(action), end)).collect();
        let mut triggers = Vec::new();
        for (action, source) in actions.chain(ends) {
            let first = triggers.len();
            for (name, controls) in &bindings.actions {
                if let Some((_, player)) = bindings.owner(name).filter(|(of, _)| of == action) {
                    triggers.extend(controls.iter().map(|&control| Trigger {
                        control,
                        source,
                        owner: Some(player as u8),
                        replaced_for: 0,
                    }));
                }
            }
            for &control in bindings.controls(action) {
                let rivals = triggers[first..].iter().filter(|own| own.control.is_pad() == control.is_pad());
                let replaced_for =
                    rivals.filter_map(|own| own.owner).fold(0, |players, owner| players | 1 << owner);
                triggers.push(Trigger { control, source, owner: None, replaced_for });
            }
        }
        triggers.sort_by_key(|trigger| trigger.control);
        Self(triggers, of_actions)
    }

    /// Whose `control` is: a key may be bound for another than the `player` whose device it is on.
    pub fn owner(&self, control: Control, player: u8) -> u8 {
        let is_shared = player == 0 && matches!(control, Control::Key(_));
        self.bound_to(control).find_map(|trigger| trigger.owner).filter(|_| is_shared).unwrap_or(player)
    }

    fn bound_to(&self, control: Control) -> impl Iterator<Item = &Trigger> {
        let first = self.0.partition_point(|trigger| trigger.control < control);
        self.0[first..].iter().take_while(move |trigger| trigger.control == control)
    }

    /// What `control` does at the `seat` of `player`, and for which player.
    pub fn of(&self, control: Control, seat: Seat, player: u8) -> impl Iterator<Item = (Source, u8)> {
        let triggered = self.bound_to(control).filter_map(move |trigger| match (trigger.owner, seat) {
            (Some(owner), Seat::Desk | Seat::ScriptedDesk) => Some((trigger.source, owner)),
            (Some(owner), _) => (owner == player).then_some((trigger.source, player)),
            // A stand-in works the usual controls for anyone.
            (None, Seat::Player(_)) => Some((trigger.source, player)),
            (None, _) => (trigger.replaced_for >> player & 1 == 0).then_some((trigger.source, player)),
        });
        triggered.chain([(Source::Control(control), player)])
    }

    /// What an on-screen control for `action` does.
    pub fn of_action(&self, action: Source) -> impl Iterator<Item = Source> {
        self.1.iter().filter(move |(of, _)| *of == action).map(|(_, end)| *end).chain([action])
    }
}
