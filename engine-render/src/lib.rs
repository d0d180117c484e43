//! Takt's batched wgpu renderer, for a window or off screen
