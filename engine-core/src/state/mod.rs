//! A game's state, as the game declares it and as the engine's tools read it.

pub mod cbor;
mod footprint;
pub(crate) mod handle;
mod part;
mod tracked;
pub(crate) mod walk;

pub use footprint::Footprint;
pub use handle::{Handle, Kind};
pub use part::Part;
pub(crate) use part::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use tracked::Tracked;
use walk::{Goal, Walk};

use crate::GameLogic;
use crate::saves::FieldNames;

/// What [`GameLogic::state`] declares the game's state to. From that one list the engine derives
/// snapshots, rewind, the hash, saved worlds and its checks.
///
/// ```
/// # use engine_core::prelude::*;
/// struct Game {
///     coins: Vec<BodyId>,
///     deaths: u32,
/// }
///
/// impl GameLogic for Game {
/// #   fn new(_: &mut Context) -> Result<Self> { Ok(Self { coins: Vec::new(), deaths: 0 }) }
///     fn state(&mut self, state: &mut State) {
///         state.rewound("coins", &mut self.coins);
///         state.kept("deaths", &mut self.deaths);
///     }
/// }
/// ```
pub struct State<'a> {
    visit: &'a mut dyn FnMut(&'static str, bool, &mut dyn Value),
}

impl State<'_> {
    /// Declares a part that goes back in time with the physics world. Saved worlds know it by `name`.
    pub fn rewound<T: Clone + Serialize + DeserializeOwned + 'static>(
        &mut self,
        name: &'static str,
        value: &mut T,
    ) {
        (self.visit)(name, false, value);
    }

    /// Declares a part that outlasts a rewind and a restore. It is hashed and saved like the rest.
    pub fn kept<T: Clone + Serialize + DeserializeOwned + 'static>(
        &mut self,
        name: &'static str,
        value: &mut T,
    ) {
        (self.visit)(name, true, value);
    }

    /// Calls `visit` with the name of each part, whether it is kept, and its value.
    pub(crate) fn visit(game: &mut dyn GameLogic, mut visit: impl FnMut(&'static str, bool, &mut dyn Value)) {
        game.state(&mut State { visit: &mut visit });
    }

    /// Whether `game` declares any.
    pub fn is_declared_by(game: &mut dyn GameLogic) -> bool {
        let mut any = false;
        Self::visit(game, |_, _, _| any = true);
        any
    }
}

pub(crate) fn field_names<T: Serialize + ?Sized>(value: &T) -> FieldNames {
    let mut walk = Walk::new(Goal::Names);
    let _ = walk.member(value);
    walk.names
}
