//! Tests of the owner and the plain data.

mod lifecycle;
mod math;
mod random;
mod state;
