use std::any::Any;
use std::rc::Rc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::walk::{Fault, Goal, Walk};
use super::{Footprint, State, cbor};
use crate::{GameLogic, Result};

/// All that the engine does with a declared value, without its type.
pub(crate) trait Value: Any {
    fn freeze(&self) -> Rc<dyn Value>;
    fn thaw(&mut self, frozen: &dyn Value);
    fn walk(&self, name: &'static str, walk: &mut Walk) -> std::result::Result<(), Fault>;
    fn encode(&self) -> Result<Vec<u8>>;
    fn decode(&self, name: &str, bytes: &[u8]) -> Result<Rc<dyn Value>>;
}

impl<T: Clone + Serialize + DeserializeOwned + 'static> Value for T {
    fn freeze(&self) -> Rc<dyn Value> {
        Rc::new(self.clone())
    }

    fn thaw(&mut self, frozen: &dyn Value) {
        if let Some(frozen) = (frozen as &dyn Any).downcast_ref() {
            self.clone_from(frozen);
        }
    }

    fn walk(&self, name: &'static str, walk: &mut Walk) -> std::result::Result<(), Fault> {
        walk.field(name, self)
    }

    fn encode(&self) -> Result<Vec<u8>> {
        cbor::encode(self)
    }

    fn decode(&self, name: &str, bytes: &[u8]) -> Result<Rc<dyn Value>> {
        Ok(Rc::new(cbor::decode::<T>(name, bytes)?))
    }
}

/// A frozen copy of one part of a game's [`State`]. Cloning it is cheap.
#[derive(Clone)]
pub struct Part {
    /// What the game calls it.
    pub name: &'static str,
    /// Whether it outlasts a rewind.
    pub kept: bool,
    value: Rc<dyn Value>,
}

impl Part {
    /// Copies the parts that `game` declares: all, or the kept ones.
    pub fn freeze(game: &mut dyn GameLogic, only_kept: bool) -> Vec<Self> {
        let mut parts = Vec::new();
        State::visit(game, |name, kept, value| {
            parts.extend((kept || !only_kept).then(|| Self { name, kept, value: value.freeze() }));
        });
        parts
    }

    /// Puts each of `parts` back into `game`.
    pub fn thaw(parts: &[Self], game: &mut dyn GameLogic) {
        State::visit(game, |name, _, value| {
            if let Some(part) = parts.iter().find(|part| part.name == name) {
                value.thaw(&*part.value);
            }
        });
    }

    fn walk(&self, mut walk: Walk) -> (Walk, std::result::Result<(), Fault>) {
        let outcome = self.value.walk(self.name, &mut walk);
        (walk, outcome)
    }

    /// The memory that it holds.
    pub fn footprint(&self) -> Footprint {
        self.walk(Walk::new(Goal::Size)).0.footprint
    }

    /// Its value as CBOR.
    pub fn encode(&self) -> Result<Vec<u8>> {
        self.value
            .encode()
            .map_err(|cause| self.walk(Walk::new(Goal::Hash)).1.err().map_or(cause, Into::into))
    }

    /// The same part, with the value in `bytes`.
    pub fn decode(&self, bytes: &[u8]) -> Result<Self> {
        Ok(Self { value: self.value.decode(self.name, bytes)?, ..*self })
    }

    /// Whether this build can read all of `old`, as far as its own value `new` shows.
    pub fn covers(&self, new: &[u8], old: &[u8]) -> bool {
        self.decode(old).is_ok() && self.walk(Walk::new(Goal::Names)).0.names.cover(new, old)
    }

    /// Fails, naming the field, unless the value comes back from being stored as it is.
    pub fn check(&self) -> Result {
        let copy = self.decode(&self.encode()?)?;
        let [own, copied] = [self, &copy].map(|part| part.walk(Walk::new(Goal::Hash)).0);
        if own.digest() == copied.digest() {
            return Ok(());
        }
        let stop_at = own.trail.iter().zip(&copied.trail).position(|(own, copied)| own != copied);
        let fault = self.walk(Walk::stopping_at(stop_at)).1.err();
        Err(format!("`{}` comes back as another value", fault.as_ref().map_or(self.name, Fault::path)).into())
    }
}
