//! Tests of the owner and the plain data.

mod lifecycle;
mod state;
