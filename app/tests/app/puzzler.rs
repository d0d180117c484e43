//! The example `puzzler` ends with tests of its own, which run here.

#[path = "../../examples/puzzler.rs"]
#[expect(dead_code, reason = "only its tests are run here, and not its `main`")]
mod example;
