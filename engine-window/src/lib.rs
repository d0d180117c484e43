//! Takt's window and platform event loop, and a headless window
