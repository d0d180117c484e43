//! A real window: winit's events become the engine's, and the game's settings become winit's calls.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use engine_core::input::{InputEvent, Key, MouseButton};
use engine_core::math::{Rect, UVec2, ivec2, uvec2, vec2};
use engine_core::render::Presentation;
use engine_core::time::NextFrame;
use engine_core::window::{
    Caller, Display, Placement, Surface, WindowEvent, WindowRequests, WindowSettings, WindowSystem,
};
use engine_core::{Config, Subsystem, TimedEvent};
use web_time::Instant;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::error::OsError;
use winit::event;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window, WindowAttributes};

use crate::cursor::Cursor;
use crate::interrupt;
use crate::keyboard::{Keyboard, key_at, typing};
use crate::monitor::refresh_hz;
use crate::system::System;
use crate::wheel;

/// How often to ask for what no event reports: the refresh rate, minimising and fullscreen.
const SURVEY_PERIOD: Duration = Duration::from_millis(500);
/// How long a window manager may take over a change.
const SETTLING_TIME: Duration = Duration::from_secs(1);
/// How long the display is kept awake after a pad was last used.
const WAKEFULNESS: Duration = Duration::from_secs(300);

pub(crate) struct NativeWindow {
    // It is dropped before the window, as it must be.
    system: System,
    window: Arc<Window>,
    events: Vec<TimedEvent>,
    keyboard: Keyboard,
    pub cursor: Cursor,
    #[cfg(target_family = "wasm")]
    pub browser_keys: crate::driver::BrowserKeys,
    #[cfg(target_family = "wasm")]
    insets: [f32; 4],
    /// When Escape was last pressed.
    escaped_at: Option<Instant>,
    awake_until: Option<Instant>,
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
    /// Whether the game's latest request was to leave it.
    is_leaving_fullscreen: bool,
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
            system: System::new(&window),
            window: Arc::new(window),
            events: Vec::new(),
            keyboard: Keyboard::default(),
            cursor: Cursor::default(),
            #[cfg(target_family = "wasm")]
            browser_keys: Default::default(),
            #[cfg(target_family = "wasm")]
            insets: [0.0; 4],
            escaped_at: None,
            awake_until: None,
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
            is_leaving_fullscreen: false,
            first_focus_due: None,
        })
    }

    /// Called once the game has loaded. Only a page has read any event by then.
    pub fn begin(&mut self) {
        self.settled_at = Instant::now() + SETTLING_TIME;
        self.first_focus_due = (!self.focused).then_some(self.settled_at);
        self.fullscreen_due = self.fullscreen.then_some(self.settled_at);
        self.read_layout();
    }

    fn read_layout(&mut self) {
        let caps = self.system.key_caps().into_iter();
        self.note_caps(caps.filter_map(|(place, cap)| Some((key_at(place)?, cap))));
    }

    pub fn note_caps(&mut self, caps: impl IntoIterator<Item = (Key, char)>) {
        caps.into_iter().for_each(|(key, cap)| self.keyboard.note_cap(key, cap, &mut self.events));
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
                if focused {
                    self.read_layout();
                } else {
                    self.keyboard.lose_focus();
                }
                self.changed(WindowEvent::Focused(focused));
            }
            Occluded(covered) => self.covered = covered,
            ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            KeyboardInput { event, is_synthetic, .. } => {
                if event.state.is_pressed() && key_at(event.physical_key) == Some(Key::Escape) {
                    self.escaped_at = Some(Instant::now());
                }
                self.keyboard.receive(&event, is_synthetic, &mut self.events);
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
            Touch(touch) => self.touched(touch),
            MouseWheel { .. } if std::mem::take(&mut self.wheel_repeats) => {}
            MouseWheel { delta, .. } => {
                self.report(InputEvent::Wheel(wheel::notches(delta, self.scale_factor)))
            }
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

    fn touched(&mut self, event::Touch { id, phase, location, .. }: event::Touch) {
        let pixel = vec2(location.x as f32, location.y as f32);
        // On X11, winit has just moved the cursor there, though the finger may be on an on-screen control.
        self.events.pop_if(|last| *last == InputEvent::CursorAt(pixel).into());
        let is_down = matches!(phase, event::TouchPhase::Started | event::TouchPhase::Moved);
        self.report(InputEvent::Touch(id, is_down.then_some(pixel)));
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
                self.is_leaving_fullscreen = !fullscreen;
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
        // A phone that is turned right round has its notch on the other side, with no change of size.
        #[cfg(target_family = "wasm")]
        if let Some(insets) = crate::driver::insets(&self.window)
            && std::mem::replace(&mut self.insets, insets) != insets
        {
            self.events.push(WindowEvent::Insets(insets).into());
        }
        if self.awake_until.take_if(|end| now >= *end).is_some() {
            self.system.keep_awake(false);
        }
        if self.first_focus_due.take_if(|due| now >= *due).is_some() {
            self.events.push(WindowEvent::Focused(false).into());
        }
        // The rest are round trips to an X server, and neither changes without a resize or a loss of focus.
        if self.focused && !self.minimized && self.fullscreen_due.is_none() && now > self.settled_at {
            return;
        }
        self.minimized = self.window.is_minimized() == Some(true);
        let fullscreen = self.system.is_fullscreen().unwrap_or_else(|| self.window.fullscreen().is_some());
        let is_as_asked = fullscreen == self.window.fullscreen().is_some();
        self.fullscreen_due.take_if(|due| is_as_asked || now >= *due);
        if fullscreen != self.fullscreen && self.fullscreen_due.is_none() {
            self.fullscreen = fullscreen;
            self.events.push(WindowEvent::Fullscreen(fullscreen).into());
        }
    }
}

#[cfg(target_family = "wasm")]
impl NativeWindow {
    /// Returns whether the player, and not the game, has ended fullscreen.
    pub fn fullscreen_changed(&mut self, fullscreen: bool) -> bool {
        // A key that is let go during the change is never reported.
        self.keyboard.release_all(&mut self.events);
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen {
            self.events.push(WindowEvent::Fullscreen(fullscreen).into());
        }
        !fullscreen && !std::mem::take(&mut self.is_leaving_fullscreen)
    }

    /// Answers a page's `cut`, `copy` or `paste`, if the game has a text field in use.
    pub fn transfer(&mut self, transfer: crate::clipboard::Transfer, event: &web_sys::ClipboardEvent) {
        if let Some((selection, mut data)) =
            self.keyboard.clipboard.selection.as_ref().zip(event.clipboard_data())
        {
            transfer.run(selection, &mut data, &mut self.events);
            event.prevent_default();
        }
    }

    /// Whether the game has a text field in use.
    pub fn is_editing(&self) -> bool {
        self.text_entry.is_some()
    }

    /// Unless the key itself has just come, as it does in some browsers.
    pub fn tap_escape(&mut self) {
        const SAME_PRESS: Duration = Duration::from_millis(500);
        if self.escaped_at.replace(Instant::now()).is_none_or(|at| at.elapsed() > SAME_PRESS) {
            self.events.extend([true, false].map(|down| InputEvent::Key(Key::Escape, down).into()));
        }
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
        let (field, selection) = settings.requests.text_field.clone().unzip();
        native.set_text_entry(field.or(settings.text_entry));
        native.keyboard.clipboard.selection =
            selection.or_else(|| settings.text_entry.map(|_| Arc::default()));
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

    fn is_maximized(&self) -> bool {
        self.0.borrow().window.is_maximized()
    }

    fn placement(&self) -> Option<Placement> {
        let native = self.0.borrow();
        // Windows parks a minimised window far off the screen.
        let corner = native.window.outer_position().ok().filter(|_| !native.minimized);
        let position = corner.map(|corner| ivec2(corner.x, corner.y));
        Some(Placement { position, maximized: native.window.is_maximized(), focused: native.focused })
    }

    fn keep_awake(&mut self) {
        let native = &mut *self.0.borrow_mut();
        if native.awake_until.replace(Instant::now() + WAKEFULNESS).is_none() {
            native.system.keep_awake(true);
        }
    }

    #[cfg(target_family = "wasm")]
    fn claim_keys(&mut self, is_used: &dyn Fn(Key) -> bool) {
        self.0.borrow_mut().browser_keys = crate::driver::BrowserKeys::new(is_used);
    }

    fn caller(&self) -> Option<Caller> {
        self.0.borrow().caller()
    }

    fn schedule(&mut self, presentation: Presentation, next: NextFrame) {
        self.0.borrow_mut().schedule = (presentation, next);
    }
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
