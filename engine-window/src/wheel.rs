use engine_core::math::{Vec2, vec2};
use winit::event::MouseScrollDelta;

/// How far a touchpad scrolls for one notch of a wheel, in logical pixels: about three lines of text.
const PIXELS_PER_NOTCH: f32 = 50.0;
/// Browsers report a wheel in pixels too, from 53 to 140 for a notch by browser and system, or as 3 lines.
const BROWSER_NOTCH: f32 = 110.0;
const BROWSER_LINES: f32 = 3.0;

/// Down and right are positive.
pub(crate) fn notches(delta: MouseScrollDelta, scale_factor: f32) -> Vec2 {
    let in_browser = cfg!(target_family = "wasm");
    // winit gives the way that the content moves, which is the opposite.
    -match delta {
        MouseScrollDelta::LineDelta(x, y) => vec2(x, y) / if in_browser { BROWSER_LINES } else { 1.0 },
        MouseScrollDelta::PixelDelta(by) => (vec2(by.x as f32, by.y as f32) / scale_factor).map(|pixels| {
            if in_browser && pixels.abs() >= PIXELS_PER_NOTCH {
                (pixels.abs() / BROWSER_NOTCH).round().max(1.0).copysign(pixels)
            } else {
                pixels / PIXELS_PER_NOTCH
            }
        }),
    }
}
