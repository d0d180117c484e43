use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Control, MAX_PLAYERS};
use crate::Result;

/// Which controls trigger which actions, and which actions make up each axis.
///
/// ```
/// use engine_core::prelude::*;
///
/// let bindings = Bindings::new()
///     .action("jump", (Key::Space, PadButton::South))
///     .action("left", (Key::ArrowLeft, Key::A, PadButton::LeftStickLeft))
///     .action("right", (Key::ArrowRight, Key::D, PadButton::LeftStickRight))
///     .axis("run", ["left", "right"]);
/// let config = Config { bindings, ..Config::default() };
/// ```
// Recordings store these fields with postcard, so a change to them needs a new version of that format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bindings {
    /// How far a stick or trigger moves before it counts, from 0 to below 1. The default is 0.15.
    pub dead_zone: f32,
    /// The controls of each action.
    pub actions: BTreeMap<String, Vec<Control>>,
    /// The actions of each axis: negative and positive, or left, right, up and down.
    pub axes: BTreeMap<String, Vec<String>>,
}

impl Default for Bindings {
    fn default() -> Self {
        Self::new()
    }
}

impl Bindings {
    /// No actions yet.
    pub const fn new() -> Self {
        Self { dead_zone: 0.15, actions: BTreeMap::new(), axes: BTreeMap::new() }
    }

    /// Adds one control, or a tuple or array of them, to the action `name`.
    pub fn action(mut self, name: &str, controls: impl Controls) -> Self {
        self.actions.entry(name.into()).or_default().extend(controls.list());
        self
    }

    /// Gives one player controls of their own for the action `name`, so that two can share a keyboard. They
    /// replace the action's usual keys for that player, or its usual pad controls.
    ///
    /// They are the action `"name@player"` to [`rebind`](super::Input#method.rebind), menus and settings.
    pub fn action_for(mut self, player: usize, name: &str, controls: impl Controls) -> Self {
        self.actions.entry(name.into()).or_default();
        self.action(&format!("{name}@{player}"), controls)
    }

    /// For an action that [`action_for`](Self::action_for) made: the one that it triggers, and whose it is.
    pub fn owner<'a>(&self, action: &'a str) -> Option<(&'a str, usize)> {
        let (name, player) = action.rsplit_once('@').filter(|(name, _)| self.actions.contains_key(*name))?;
        Some((name, player.parse().ok()?))
    }

    /// Adds an axis that runs from -1 at the first action to 1 at the second.
    pub fn axis(mut self, name: &str, negative_positive: [&str; 2]) -> Self {
        self.axes.insert(name.into(), negative_positive.map(String::from).into());
        self
    }

    /// Adds a two-dimensional axis.
    pub fn vector(mut self, name: &str, left_right_up_down: [&str; 4]) -> Self {
        self.axes.insert(name.into(), left_right_up_down.map(String::from).into());
        self
    }

    /// The controls of `action`; none if there is no such action.
    pub fn controls(&self, action: &str) -> &[Control] {
        self.actions.get(action).map_or(&[], Vec::as_slice)
    }

    /// Refuses a dead zone out of range, and an axis that is not made of two or four actions.
    pub fn check(&self) -> Result {
        if !(0.0..1.0).contains(&self.dead_zone) {
            return Err(format!("dead_zone is {}, but must be from 0 to below 1", self.dead_zone).into());
        }
        if let Some((name, player)) = self
            .actions
            .keys()
            .filter_map(|action| self.owner(action))
            .find(|(_, player)| *player >= MAX_PLAYERS)
        {
            return Err(format!(
                "{name:?} is bound for player {player}, but players are below {MAX_PLAYERS}"
            )
            .into());
        }
        for (axis, actions) in &self.axes {
            if !matches!(actions.len(), 2 | 4) {
                let count = actions.len();
                return Err(format!("the axis {axis:?} has {count} actions, but needs 2 or 4").into());
            }
            if let Some(unknown) = actions.iter().find(|action| !self.actions.contains_key(*action)) {
                return Err(format!("the axis {axis:?} uses {unknown:?}, which is not an action").into());
            }
        }
        Ok(())
    }
}

/// One control, an array of one kind, or a tuple of up to eight of any kinds.
pub trait Controls {
    /// The controls, in order.
    fn list(self) -> Vec<Control>;
}

impl<T: Into<Control>> Controls for T {
    fn list(self) -> Vec<Control> {
        vec![self.into()]
    }
}

impl<T: Into<Control>, const N: usize> Controls for [T; N] {
    fn list(self) -> Vec<Control> {
        self.map(T::into).into()
    }
}

macro_rules! tuples_of_controls {
    ($last:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: Into<Control>, $($rest: Into<Control>),+> Controls for ($first, $($rest),+) {
            #[expect(non_snake_case, reason = "each value is named for its type")]
            fn list(self) -> Vec<Control> {
                let ($first, $($rest),+) = self;
                vec![$first.into(), $($rest.into()),+]
            }
        }
        tuples_of_controls!($($rest)+);
    };
}

tuples_of_controls!(A B C D E F G H);
