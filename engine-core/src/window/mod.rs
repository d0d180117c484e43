//! The window as games see it, and the trait behind it.

mod settings;

use std::sync::Arc;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use serde::{Deserialize, Serialize};
pub use settings::{CursorGrab, WindowRequests, WindowSettings};

use crate::assets::Image;
use crate::canvas::{Resolution, Screen};
use crate::input::Key;
use crate::math::{IVec2, Rect, UVec2, Vec2};
use crate::render::Presentation;
use crate::time::NextFrame;
use crate::{Config, Event, Result, Subsystem, TimedEvent};

/// Larger than any desktop shows an icon, and well inside what one X11 request can carry.
const MAX_ICON_SIDE: u32 = 1024;

/// Native handles that a renderer can draw to.
pub trait Surface: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync {}

impl<T: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync> Surface for T {}

/// The real state of the window, for the renderer and the limiter. Games read [`Window`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Display {
    /// In physical pixels. Never zero while `visible`.
    pub size: UVec2,
    /// Physical pixels per logical pixel.
    pub scale_factor: f32,
    /// What the monitor claims, which may be rounded.
    pub refresh_hz: Option<f64>,
    /// False while minimised, covered or of no size.
    pub visible: bool,
    /// Whether the game wants frames to wait for the display. It can change at any frame.
    pub vsync: bool,
}

/// Where a window is on the desktop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    /// The top-left corner of its frame, in physical pixels. Wayland neither tells nor takes one.
    pub position: Option<IVec2>,
    /// Whether it fills the desktop.
    pub maximized: bool,
    /// Whether it has the keyboard. On X11 and Wayland the desktop decides that for a new window.
    pub focused: bool,
}

/// A change to the window. Recordings store these, so variants are only ever appended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WindowEvent {
    /// The new size in physical pixels.
    Resized(UVec2),
    /// The new number of physical pixels per logical pixel.
    ScaleFactor(f32),
    /// Keyboard focus was gained or lost.
    Focused(bool),
    /// The close button, or Ctrl-C.
    CloseRequested,
    /// Fullscreen began or ended, at the game's wish or the player's.
    Fullscreen(bool),
    /// How many physical pixels a notch or a system bar now covers at the top, right, bottom and left.
    Insets([f32; 4]),
}

/// The window, as a game sees it. It follows events alone, so a replay shows the recorded window.
///
/// Requests are passed on at the start of the next frame, and the platform may take longer still, or
/// refuse. Keep the window out of the simulation: a rewind does not restore it.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    size: UVec2,
    scale_factor: f32,
    resolution: Resolution,
    pixel_art: bool,
    focused: bool,
    fullscreen: bool,
    insets: [f32; 4],
    pub(crate) can_set_vsync: bool,
    settings: WindowSettings,
}

impl Window {
    pub(crate) fn new(config: &Config, display: &Display) -> Self {
        let settings = WindowSettings { vsync: config.vsync, ..WindowSettings::default() };
        Self {
            size: display.size,
            scale_factor: display.scale_factor,
            resolution: config.resolution,
            pixel_art: config.pixel_art,
            focused: true,
            fullscreen: config.fullscreen,
            insets: [0.0; 4],
            can_set_vsync: true,
            settings,
        }
    }

    /// The same on every machine of a match.
    pub(crate) fn shared(config: &Config, display: &Display) -> Self {
        Self { fullscreen: false, settings: WindowSettings::default(), ..Self::new(config, display) }
    }

    pub(crate) fn settings(&self) -> &WindowSettings {
        &self.settings
    }

    pub(crate) fn observe(&mut self, events: &[TimedEvent]) {
        // The window system has had these earlier in the frame.
        self.settings.requests = WindowRequests::default();
        for timed in events {
            match timed.event {
                Event::Window(WindowEvent::Resized(size)) if size.min_element() > 0 => self.size = size,
                Event::Window(WindowEvent::ScaleFactor(factor)) => self.scale_factor = factor,
                Event::Window(WindowEvent::Focused(focused)) => self.focused = focused,
                Event::Window(WindowEvent::Fullscreen(fullscreen)) => self.fullscreen = fullscreen,
                Event::Window(WindowEvent::Insets(insets)) => self.insets = insets,
                _ => {}
            }
        }
    }

    /// The space that the game draws in, and where it lies in the window.
    pub fn screen(&self) -> Screen {
        Screen::new(self.size, self.scale_factor).fitted(self.resolution, self.pixel_art)
    }

    /// The part of the screen, in screen units, that no notch, rounded corner or system bar of a phone covers.
    pub fn safe_area(&self) -> Rect {
        let (screen, safe) = (self.screen(), self.safe_pixels());
        // Rounding keeps an edge that nothing covers exactly on the screen's.
        let point = |pixel| (screen.point_at(pixel) * 256.0).round() / 256.0;
        let [min, max] = [safe.min, safe.max].map(|pixel| point(pixel).clamp(Vec2::ZERO, screen.size()));
        Rect { min, max }
    }

    /// The same for the whole window, black bars included, in physical pixels.
    pub fn safe_pixels(&self) -> Rect {
        let ([top, right, bottom, left], size) =
            (self.insets.map(|inset| inset.max(0.0)), self.size.as_vec2());
        let min = Vec2::new(left, top).min(size);
        Rect { min, max: (size - Vec2::new(right, bottom)).max(min) }
    }

    /// The size in physical pixels. While the window has no size, this is the last that it had.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Asks for a size in logical pixels.
    pub fn set_size(&mut self, size: UVec2) -> Result {
        Config::check_size(size).map_err(|fault| format!("set_size: {fault}"))?;
        self.settings.requests.size = Some(size);
        Ok(())
    }

    /// Physical pixels per logical pixel.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor
    }

    /// Whether the window has the keyboard.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// Whether the window fills its monitor.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Asks to enter or leave borderless fullscreen.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.settings.requests.fullscreen = Some(fullscreen);
    }

    /// Whether frames are asked to wait for the display.
    pub fn vsync(&self) -> bool {
        self.settings.vsync
    }

    /// False on a web page, whose frames always wait for the display. A menu should not offer it there.
    pub fn can_set_vsync(&self) -> bool {
        self.can_set_vsync
    }

    /// Turns vsync on or off.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.settings.vsync = vsync;
    }

    /// Changes the title bar, but not the name of the game's data folder.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.settings.requests.title = Some(title.into());
    }

    /// Sets the icon on Windows and X11. Other platforms take it from the installed application.
    pub fn set_icon(&mut self, icon: &Image) -> Result {
        let (UVec2 { x, y }, bytes) = (icon.size, icon.rgba.len());
        if !(1..=MAX_ICON_SIDE).contains(&x) || !(1..=MAX_ICON_SIDE).contains(&y) {
            return Err(format!("set_icon: {x}x{y}, but each side must be 1 to {MAX_ICON_SIDE}").into());
        }
        if bytes != (x * y * 4) as usize {
            return Err(format!("set_icon: {bytes} bytes are not {x}x{y} RGBA pixels").into());
        }
        self.settings.requests.icon = Some(icon.clone());
        Ok(())
    }

    /// Shows or hides the cursor while it is over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.settings.cursor_hidden = !visible;
    }

    /// Keeps the cursor in the window, or lets it go.
    pub fn set_cursor_grab(&mut self, grab: CursorGrab) {
        self.settings.cursor_grab = grab;
    }

    /// Turns the input method on for a text field, given in screen units, or off with `None`.
    /// Its list of candidates appears beside the field. While it composes, keys are not pressed.
    /// Pasted text arrives as if it were typed.
    pub fn set_text_entry(&mut self, field: Option<Rect>) {
        if field.is_some_and(|field| !field.size().is_finite()) {
            return crate::warn_once!("set_text_entry: refused a field that is not finite");
        }
        self.settings.text_entry = field.map(|field| self.pixels_of(field));
    }

    /// Like [`set_text_entry`](Self::set_text_entry) for the next frame alone, with the text that the
    /// player would cut or copy.
    pub fn edit_text(&mut self, field: Rect, selection: Arc<str>) {
        self.settings.requests.text_field =
            field.size().is_finite().then(|| (self.pixels_of(field), selection));
    }

    fn pixels_of(&self, rect: Rect) -> Rect {
        let screen = self.screen();
        Rect { min: screen.pixel_at(rect.min), max: screen.pixel_at(rect.max) }
    }
}

/// A platform that says when it wants each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    /// Wayland's, while vsync is on.
    Compositor,
    /// A web page, which must never block.
    Page,
}

/// The window, as the loop drives it.
pub trait WindowSystem: Subsystem {
    /// Applies `settings`, and appends every event since the last call.
    fn update(&mut self, settings: &WindowSettings, events: &mut Vec<TimedEvent>);
    /// The state as of the last `update`.
    fn display(&self) -> Display;
    /// The handles to draw to, if there is a real window.
    fn surface(&self) -> Option<Arc<dyn Surface>>;
    /// Called once the renderer has an image to draw this frame into.
    fn before_present(&self) {}
    /// Whether it fills the desktop, so that its size is not one that the player chose.
    fn is_maximized(&self) -> bool {
        false
    }
    /// Where it is, if on a desktop.
    fn placement(&self) -> Option<Placement> {
        None
    }
    /// Keeps the display awake for a while. Systems do not count the use of a pad as activity.
    fn keep_awake(&mut self) {}
    /// Says which keys the game has a use for. A page leaves the browser's shortcuts among the others alone.
    fn claim_keys(&mut self, _is_used: &dyn Fn(Key) -> bool) {}
    /// Who calls for frames. With nobody, the next one starts as soon as this one ends.
    fn caller(&self) -> Option<Caller> {
        None
    }
    /// Ends a frame that a [`Caller`] called for.
    fn schedule(&mut self, _presentation: Presentation, _next: NextFrame) {}
}
