//! Screens what a game passes in, once for every implementation.

use std::ops::Deref;

use crate::Result;
use crate::math::Vec2;

/// The largest size or coordinate, in pixels. Beyond it an `f32` cannot tell pixels apart.
pub const MAX_LENGTH: f32 = 1.0e7;
/// How far from the origin slow motion is still smooth, in pixels. An `f32` holds 1/64 of a pixel there.
pub const PRECISE_RANGE: f32 = 200_000.0;
/// The largest speed, force or factor. Squares and products of these still fit an `f32`.
const MAX_AMOUNT: f32 = 1.0e12;
/// The smallest size, mass or density.
const MIN_SIZE: f32 = 1.0e-6;

pub(super) const OUT_OF_RANGE: &str = "a value is NaN, infinite or out of range";
pub(super) const NO_BODY: &str = "the body does not exist";
pub(super) const UNSUPPORTED: &str = "this physics does not support it";

/// A value that the engine has found to be finite and within range. Only the engine can make one.
#[derive(Clone, Copy, Debug)]
pub struct Checked<T>(pub(super) T);

impl<T> Deref for Checked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

// NaN fails every comparison, so these refuse it too.
pub(super) fn is_place(point: Vec2) -> bool {
    point.x.abs() <= MAX_LENGTH && point.y.abs() <= MAX_LENGTH
}

pub(super) fn is_amount(value: f32) -> bool {
    value.abs() <= MAX_AMOUNT
}

pub(super) fn is_vector(vector: Vec2) -> bool {
    is_amount(vector.x) && is_amount(vector.y)
}

fn within(name: &str, value: f32, least: f32, most: f32, wording: &str) -> Result {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(format!("{name} is {value}, but must be {wording} and at most {most:e}").into())
}

pub(super) fn place(name: &str, point: Vec2) -> Result {
    let fault = || format!("{name} is {point}, but must be within {MAX_LENGTH:e} of the origin").into();
    is_place(point).then_some(()).ok_or_else(fault)
}

pub(super) fn amount(name: &str, value: f32) -> Result {
    within(name, value, -MAX_AMOUNT, MAX_AMOUNT, "finite")
}

pub(super) fn not_negative(name: &str, value: f32) -> Result {
    within(name, value, 0.0, MAX_AMOUNT, "0 or more")
}

pub(super) fn positive(name: &str, value: f32) -> Result {
    within(name, value, MIN_SIZE, MAX_LENGTH, "above 0")
}

/// Logs that `call` was ignored, the first time only: a game repeats its mistakes every step.
pub(super) fn refuse(call: &'static str, reason: &'static str) {
    crate::warn_once!("physics.{call} was ignored: {reason}");
}

/// `value`, if it is `sound`; else a warning that names `call`.
pub(super) fn screen<T>(call: &'static str, sound: bool, value: T) -> Option<Checked<T>> {
    if !sound {
        refuse(call, OUT_OF_RANGE);
    }
    sound.then_some(Checked(value))
}
