//! The physics world, through the API that games use.

mod bad_input;
mod bodies;
mod character;
mod joints;
mod memory;
mod pairs;
mod platforms;
mod queries;
mod random_edits;
mod saved;
mod scene;
mod slow;
mod snapshots;
mod terrain;

#[test]
fn keeps_the_contract() {
    engine_core::testing::contracts::physics(|config| Box::new(engine_physics::RapierPhysics::new(config)));
}
