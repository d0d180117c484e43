//! The physics world, through the API that games use.

mod bad_input;
mod bodies;
mod character;
mod joints;
mod memory;
mod platforms;
mod queries;
mod random_edits;
mod scene;
mod snapshots;

#[test]
fn keeps_the_contract() {
    engine_core::testing::contracts::physics(|config| Box::new(engine_physics::RapierPhysics::new(config)));
}
