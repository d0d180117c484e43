//! What every implementation of a trait must do. Each suite panics at the first promise broken.
