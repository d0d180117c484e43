//! A real window: winit's events become the engine's, and the game's settings become winit's calls.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use engine_core::input::{InputEvent, MouseButton};
use engine_core::math::{Rect, UVec2, uvec2, vec2};
use engine_core::render::Presentation;
use engine_core::time::NextFrame;
use engine_core::window::{
    Caller, Display, Surface, WindowEvent, WindowRequests, WindowSettings, WindowSystem,
};
use engine_core::{Config, Subsystem, TimedEvent};
use web_time::Instant;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::error::OsError;
use winit::event::{self, MouseScrollDelta};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window, WindowAttributes};

use crate::cursor::Cursor;
use crate::interrupt;
use crate::keyboard::{Keyboard, typing};

/// How often to ask for what no event reports: the refresh rate, minimising and fullscreen.
const SURVEY_PERIOD: Duration = Duration::from_millis(500);
/// How long a window manager may take over a change.
const SETTLING_TIME: Duration = Duration::from_secs(1);
/// How far a touchpad scrolls for one notch of a wheel, in logical pixels: about three lines of text.
const PIXELS_PER_NOTCH: f32 = 50.0;

pub(crate) struct NativeWindow {
    window: Arc<Window>,
    #[cfg(target_os = "linux")]
    x11_fullscreen: Option<crate::linux::X11Fullscreen>,
    events: Vec<TimedEvent>,
    keyboard: Keyboard,
    cursor: Cursor,
    /// Whether the next turn of the wheel has been reported already.
    wheel_repeats: bool,
    text_entry: Option<Rect>,
    /// As of the last update. The fields below are as of the last event or survey.
    display: Display,
    size: UVec2,
    scale_factor: f32,
    refresh_hz: Option<f64>,
    focused: bool,
    fullscreen: bool,
    minimized: bool,
    covered: bool,
    /// The platform has stopped granting redraws.
    pub starved: bool,
    /// Who calls for frames, at least while vsync is on.
    pub caller: Option<Caller>,
    /// What became of the latest frame that was called for, and when the next should start.
    pub schedule: (Presentation, NextFrame),
    /// Whether `before_present`, which surveys, has been called since the last update.
    has_presented: bool,
    next_survey: Instant,
    /// Until then, more may follow from the latest change to the window.
    settled_at: Instant,
    /// Until then, the window manager may not have acted on a request for fullscreen.
    fullscreen_due: Option<Instant>,
    /// A new window counts as focused until then, or a game that pauses without focus would start paused.
    first_focus_due: Option<Instant>,
}

impl NativeWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        config: &Config,
    ) -> Result<Self, OsError> {
        let attributes =
            attributes.with_title(title(&config.title)).with_fullscreen(borderless(config.fullscreen));
        let window = event_loop.create_window(attributes)?;
        let (size, scale_factor) = (physical(window.inner_size()), window.scale_factor() as f32);
        let (refresh_hz, now) = (refresh_hz(&window), Instant::now());
        let visible = size.min_element() > 0;
        Ok(Self {
            #[cfg(target_os = "linux")]
            x11_fullscreen: crate::linux::X11Fullscreen::new(&window),
            window: Arc::new(window),
            events: Vec::new(),
            keyboard: Keyboard::default(),
            cursor: Cursor::default(),
            wheel_repeats: false,
            text_entry: None,
            display: Display { size, scale_factor, refresh_hz, visible, vsync: config.vsync },
            size,
            scale_factor,
            refresh_hz,
            focused: false,
            fullscreen: config.fullscreen,
            minimized: false,
            covered: false,
            starved: false,
            caller: None,
            schedule: (Presentation::Shown, NextFrame::AtCall),
            has_presented: false,
            next_survey: now,
            settled_at: now,
            fullscreen_due: None,
            first_focus_due: None,
        })
    }

    /// Called once the game has loaded. No event is read before then, however long it takes.
    pub fn begin(&mut self) {
        self.settled_at = Instant::now() + SETTLING_TIME;
        self.first_focus_due = Some(self.settled_at);
        self.fullscreen_due = self.fullscreen.then_some(self.settled_at);
    }

    pub fn caller(&self) -> Option<Caller> {
        self.caller.filter(|caller| *caller == Caller::Page || self.display.vsync)
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn receive(&mut self, event: event::WindowEvent) {
        use event::WindowEvent::*;
        match event {
            CloseRequested | Destroyed => self.events.push(WindowEvent::CloseRequested.into()),
            Resized(size) => self.resized(size),
            ScaleFactorChanged { scale_factor, .. } => {
                self.scale_factor = scale_factor as f32;
                self.changed(WindowEvent::ScaleFactor(self.scale_factor));
            }
            Focused(focused) if focused != self.focused => {
                (self.focused, self.first_focus_due) = (focused, None);
                if !focused {
                    self.keyboard.lose_focus();
                }
                self.changed(WindowEvent::Focused(focused));
            }
            Occluded(covered) => self.covered = covered,
            ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            KeyboardInput { event, is_synthetic, .. } => {
                self.keyboard.receive(&event, is_synthetic, &mut self.events)
            }
            Ime(event::Ime::Commit(text)) => self.events.extend(typing(&text)),
            Ime(event::Ime::Preedit(text, _)) => self.report(InputEvent::Composing(text)),
            Ime(event::Ime::Disabled) => self.report(InputEvent::Composing(String::new())),
            CursorMoved { position, .. } => {
                let moved = self.cursor.moved_to(position);
                self.report(moved);
            }
            MouseInput { state, button, .. } => {
                self.report(mouse_button(button).map(|button| InputEvent::Mouse(button, state.is_pressed())));
            }
            MouseWheel { .. } if std::mem::take(&mut self.wheel_repeats) => {}
            // winit gives the way that the content moves, which is the opposite.
            MouseWheel { delta, .. } => self.report(InputEvent::Wheel(-match delta {
                MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                MouseScrollDelta::PixelDelta(by) => {
                    vec2(by.x as f32, by.y as f32) / (PIXELS_PER_NOTCH * self.scale_factor)
                }
            })),
            _ => {}
        }
    }

    pub fn receive_raw(&mut self, event: event::DeviceEvent) {
        match event {
            event::DeviceEvent::MouseMotion { delta } => {
                let moved = self.cursor.moved_by(delta);
                self.report(moved);
            }
            // Remote desktops send X11 a notch as a click of one of these, and winit scrolls for both halves.
            event::DeviceEvent::Button { button: 4..=7, state } if cfg!(target_os = "linux") => {
                self.wheel_repeats = !state.is_pressed();
            }
            _ => {}
        }
    }

    fn report(&mut self, event: impl Into<Option<InputEvent>>) {
        self.events.extend(event.into().map(TimedEvent::from));
    }

    fn resized(&mut self, size: PhysicalSize<u32>) {
        if self.size != physical(size) {
            self.size = physical(size);
            self.changed(WindowEvent::Resized(self.size));
        }
    }

    fn changed(&mut self, event: WindowEvent) {
        self.events.push(event.into());
        self.next_survey = Instant::now();
        self.settled_at = self.next_survey + SETTLING_TIME;
    }

    fn grant(&mut self, requests: &WindowRequests) {
        if let Some(fullscreen) = requests.fullscreen {
            // winit ignores a request for what it believes to be so, and on X11 it can be wrong.
            let is_mistaken = self.window.fullscreen().is_some() != self.fullscreen;
            if is_mistaken && self.fullscreen_due.is_none() {
                self.window.set_fullscreen(borderless(self.fullscreen));
            }
            if self.window.fullscreen().is_some() != fullscreen {
                self.window.set_fullscreen(borderless(fullscreen));
                self.fullscreen_due = Some(Instant::now() + SETTLING_TIME);
            }
        }
        // A platform that resizes at once may send no event.
        if let Some(size) = requests.size
            && let Some(granted) = self.window.request_inner_size(LogicalSize::new(size.x, size.y))
        {
            self.resized(granted);
        }
        if let Some(text) = &requests.title {
            self.window.set_title(&title(text));
        }
        if let Some(icon) = &requests.icon {
            self.window.set_window_icon(Icon::from_rgba(icon.rgba.clone(), icon.size.x, icon.size.y).ok());
        }
    }

    fn set_text_entry(&mut self, field: Option<Rect>) {
        let before = std::mem::replace(&mut self.text_entry, field);
        if before.is_some() != field.is_some() {
            self.window.set_ime_allowed(field.is_some());
        }
        if let Some(field) = field.filter(|_| before != field) {
            let size = PhysicalSize::new(field.size().x, field.size().y);
            self.window.set_ime_cursor_area(PhysicalPosition::new(field.min.x, field.min.y), size);
        }
    }

    fn survey_if_due(&mut self) {
        let now = Instant::now();
        if now < self.next_survey && !self.minimized {
            return;
        }
        self.next_survey = now + SURVEY_PERIOD;
        self.refresh_hz = refresh_hz(&self.window);
        self.cursor.retry(&self.window);
        if self.first_focus_due.take_if(|due| now >= *due).is_some() {
            self.events.push(WindowEvent::Focused(false).into());
        }
        // The rest are round trips to an X server, and neither changes without a resize or a loss of focus.
        if self.focused && !self.minimized && self.fullscreen_due.is_none() && now > self.settled_at {
            return;
        }
        self.minimized = self.window.is_minimized() == Some(true);
        let fullscreen = self.is_really_fullscreen();
        let is_as_asked = fullscreen == self.window.fullscreen().is_some();
        self.fullscreen_due.take_if(|due| is_as_asked || now >= *due);
        if fullscreen != self.fullscreen && self.fullscreen_due.is_none() {
            self.fullscreen = fullscreen;
            self.events.push(WindowEvent::Fullscreen(fullscreen).into());
        }
    }

    fn is_really_fullscreen(&self) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(fullscreen) = self.x11_fullscreen.as_ref().and_then(|x11| x11.get()) {
            return fullscreen;
        }
        self.window.fullscreen().is_some()
    }
}

/// The engine's handle on the window that the driver feeds. winit delivers events to its own
/// handler and never during a frame, so the two borrows cannot meet.
pub(crate) struct SharedWindow(pub Rc<RefCell<NativeWindow>>);

impl Subsystem for SharedWindow {}

impl WindowSystem for SharedWindow {
    fn update(&mut self, settings: &WindowSettings, events: &mut Vec<TimedEvent>) {
        let native = &mut *self.0.borrow_mut();
        // A click outside the window is followed by no turn.
        native.wheel_repeats = false;
        native.grant(&settings.requests);
        native.set_text_entry(settings.text_entry);
        native.cursor.apply(&native.window, settings, native.focused);
        // A resize and the fullscreen that caused it belong in one frame.
        if !std::mem::take(&mut native.has_presented) || native.size != native.display.size {
            native.survey_if_due();
        }
        let NativeWindow { size, scale_factor, refresh_hz, minimized, covered, starved, .. } = *native;
        let visible = size.min_element() > 0 && !(minimized || covered || starved);
        native.display = Display { size, scale_factor, refresh_hz, visible, vsync: settings.vsync };
        events.append(&mut native.events);
        events.extend(interrupt::take());
    }

    fn display(&self) -> Display {
        self.0.borrow().display
    }

    fn surface(&self) -> Option<Arc<dyn Surface>> {
        Some(self.0.borrow().window.clone())
    }

    fn before_present(&self) {
        let mut native = self.0.borrow_mut();
        // In `update`, a survey would delay the reading of the clock, and show as jitter.
        native.survey_if_due();
        native.has_presented = true;
        native.window.pre_present_notify();
    }

    fn caller(&self) -> Option<Caller> {
        self.0.borrow().caller()
    }

    fn schedule(&mut self, presentation: Presentation, next: NextFrame) {
        self.0.borrow_mut().schedule = (presentation, next);
    }
}

fn refresh_hz(window: &Window) -> Option<f64> {
    // On X11 the current monitor is a copy that keeps its old rate.
    let current = window.current_monitor()?;
    let monitor = window.available_monitors().find(|monitor| *monitor == current).unwrap_or(current);
    monitor.refresh_rate_millihertz().filter(|rate| *rate > 0).map(|rate| f64::from(rate) / 1000.0)
}

/// winit panics at a NUL on X11.
fn title(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn borderless(fullscreen: bool) -> Option<Fullscreen> {
    fullscreen.then_some(Fullscreen::Borderless(None))
}

fn physical(size: PhysicalSize<u32>) -> UVec2 {
    uvec2(size.width, size.height)
}

fn mouse_button(button: event::MouseButton) -> Option<MouseButton> {
    Some(match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    })
}
