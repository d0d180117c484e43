use super::{Contact, Physics};
use crate::{Result, Saved, StateHasher, Subsystem};

const CANNOT_BE_SAVED: &str = "this physics does not support saved worlds";

/// The physics world, as the loop drives it.
#[expect(unused_variables, reason = "the names document the optional methods")]
pub trait PhysicsSystem: Physics + Subsystem {
    /// Advances by `seconds`, and appends the contacts that began or ended.
    fn step(&mut self, seconds: f32, contacts: &mut Vec<Contact>);
    /// Adds the state of the world to `hasher`.
    fn hash_state(&self, hasher: &mut StateHasher);
    /// A copy of the whole world, with edits that no step has seen yet.
    fn snapshot(&self) -> Saved;
    /// Returns to a snapshot, so that the world continues bit for bit as it did from there.
    fn restore(&mut self, snapshot: &Saved) -> Result;
    /// A number that differs after any edit through [`Physics`].
    fn revision(&self) -> u64;

    /// *Optional.* Whether a force or torque is waiting for the next step.
    fn is_forced(&self) -> bool {
        false
    }

    /// *Optional.* The whole world in the engine's own terms, as CBOR with named fields, with the edits that no
    /// step has seen and the ids to come. It is stored data, which every later release must open.
    fn describe(&self) -> Result<Vec<u8>> {
        Err(CANNOT_BE_SAVED.into())
    }

    /// *Optional.* What another process needs, beside the description, to continue bit for bit. Any other build
    /// ignores it.
    fn solver_state(&self) -> Result<Vec<u8>> {
        Err(CANNOT_BE_SAVED.into())
    }

    /// *Optional.* Checks a description, and makes of it what [`restore`](Self::restore) takes.
    ///
    /// Without a solver state that fits, the result depends on `described` alone: ids keep naming their bodies,
    /// and contacts that had begun do not begin again. A solver state is trusted, so never take one from a peer.
    fn rebuild(&self, described: &[u8], solver_state: Option<&[u8]>) -> Result<Saved> {
        Err(CANNOT_BE_SAVED.into())
    }
}
