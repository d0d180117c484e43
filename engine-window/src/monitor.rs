//! Where a new window goes, and how fast its monitor is.

use engine_core::Config;
use engine_core::math::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use engine_core::window::Placement;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

/// What a title bar and a task bar take of a screen, in logical pixels. winit cannot tell.
const BARS: Vec2 = vec2(0.0, 80.0);

pub(crate) fn placed(event_loop: &ActiveEventLoop, config: &Config) -> WindowAttributes {
    let attributes = centred(event_loop, config.size);
    let Some(Placement { position, maximized, focused }) = config.placement else { return attributes };
    let attributes = attributes.with_maximized(maximized).with_active(focused);
    let Some(corner) = position else { return attributes };
    // That may be on a larger monitor than the main one.
    attributes
        .with_inner_size(LogicalSize::new(config.size.x, config.size.y))
        .with_position(PhysicalPosition::new(corner.x, corner.y))
}

/// A window of `size` in logical pixels, or as near as fits, in the middle of the main monitor.
fn centred(event_loop: &ActiveEventLoop, size: UVec2) -> WindowAttributes {
    let attributes = Window::default_attributes();
    // Wayland has no main monitor, and places windows itself. X11's may be a made-up one.
    let monitor = event_loop
        .primary_monitor()
        .and_then(|main| event_loop.available_monitors().min_by_key(|monitor| *monitor != main));
    let Some(monitor) = monitor else { return attributes.with_inner_size(LogicalSize::new(size.x, size.y)) };
    let (screen, origin) = (monitor.size(), monitor.position());
    let (size, corner) = fit(size, uvec2(screen.width, screen.height), monitor.scale_factor() as f32);
    let corner = corner + ivec2(origin.x, origin.y);
    attributes
        .with_inner_size(LogicalSize::new(size.x, size.y))
        .with_position(PhysicalPosition::new(corner.x, corner.y))
}

/// The logical size, of the same shape, and the physical place of the window's corner.
fn fit(size: UVec2, screen: UVec2, scale_factor: f32) -> (UVec2, IVec2) {
    let room = (screen.as_vec2() / scale_factor - BARS).floor().max(Vec2::ONE);
    let shrink = (room / size.as_vec2()).min_element().min(1.0);
    let size = (size.as_vec2() * shrink).round().max(Vec2::ONE);
    (size.as_uvec2(), ((room - size) / 2.0 * scale_factor).as_ivec2())
}

pub(crate) fn refresh_hz(window: &Window) -> Option<f64> {
    let mut monitor = window.current_monitor()?;
    // On X11 that is a copy, which keeps its old rate. On macOS, listing monitors panics while the displays
    // sleep (`available_monitors` in winit's macos/monitor.rs).
    if cfg!(target_os = "linux") {
        monitor = window.available_monitors().find(|listed| *listed == monitor).unwrap_or(monitor);
    }
    let millihertz = monitor.refresh_rate_millihertz().filter(|rate| *rate > 0)?;
    if cfg!(windows) { windows_rate(millihertz / 1000) } else { Some(f64::from(millihertz) / 1000.0) }
}

/// Windows rounds down to whole hertz (`dmDisplayFrequency`), so 59.94 comes as 59. 1 means "the default".
fn windows_rate(hz: u32) -> Option<f64> {
    let is_one_short = (hz + 1).is_multiple_of(12) || (hz + 1).is_multiple_of(15);
    (hz > 1).then(|| if is_one_short { f64::from(hz + 1) / 1.001 } else { hz.into() })
}

#[test]
fn windows_rates_get_their_fraction_back() {
    for (reported, rate) in
        [(59, 59.94), (119, 119.88), (143, 143.86), (239, 239.76), (60, 60.0), (144, 144.0)]
    {
        assert!((windows_rate(reported).unwrap() - rate).abs() < 0.01, "{reported}");
    }
    assert_eq!(windows_rate(1), None);
}
