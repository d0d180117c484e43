use engine_core::input::InputEvent;
use engine_core::math::vec2;
use engine_core::window::{CursorGrab, WindowSettings};
use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

/// Hides and grabs the cursor, and decides which of the mouse's two kinds of movement counts.
#[derive(Default)]
pub(crate) struct Cursor {
    hidden: bool,
    grab: CursorGrab,
    /// The platform refused `grab`, as X11 does while the window manager holds the pointer.
    refused: bool,
    /// An X server sends each raw motion twice to a client that has grabbed the pointer.
    echoes: bool,
    awaited_echo: Option<(f64, f64)>,
    position: Option<PhysicalPosition<f64>>,
    /// A browser has ended or refused the lock, and grants another only after a click.
    pub is_withheld: bool,
}

impl Cursor {
    pub fn apply(&mut self, window: &Window, settings: &WindowSettings, focused: bool) {
        let grab = if focused && !self.is_withheld { settings.cursor_grab } else { CursorGrab::Free };
        if grab != self.grab {
            let was_locked = std::mem::replace(&mut self.grab, grab) == CursorGrab::Locked;
            // Where the lock was only imitated, the hidden cursor has wandered.
            if let Some(position) = self.position.filter(|_| was_locked && focused) {
                let _ = window.set_cursor_position(position);
            }
            self.take_hold(window);
        }
        let hidden = settings.cursor_hidden || grab == CursorGrab::Locked;
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            window.set_cursor_visible(!hidden);
        }
    }

    pub fn is_locked(&self) -> bool {
        self.grab == CursorGrab::Locked
    }

    pub fn retry(&mut self, window: &Window) {
        if self.refused {
            self.take_hold(window);
        }
    }

    fn take_hold(&mut self, window: &Window) {
        let grab = |mode| window.set_cursor_grab(mode).is_ok();
        let granted = grab(match self.grab {
            CursorGrab::Free => CursorGrabMode::None,
            // macOS cannot confine. Locking there instead would leave a cursor that does not move.
            CursorGrab::Confined => CursorGrabMode::Confined,
            CursorGrab::Locked => CursorGrabMode::Locked,
        });
        // X11 cannot lock, but a confined cursor that nobody sees comes to the same.
        let imitated = !granted && self.grab == CursorGrab::Locked && grab(CursorGrabMode::Confined);
        self.refused = !granted && !imitated;
        (self.echoes, self.awaited_echo) = (imitated && cfg!(target_os = "linux"), None);
    }

    pub fn moved_to(&mut self, position: PhysicalPosition<f64>) -> Option<InputEvent> {
        (!self.is_locked()).then(|| {
            self.position = Some(position);
            InputEvent::CursorAt(vec2(position.x as f32, position.y as f32))
        })
    }

    pub fn moved_by(&mut self, delta: (f64, f64)) -> Option<InputEvent> {
        if !self.is_locked() || self.awaited_echo.take() == Some(delta) {
            return None;
        }
        self.awaited_echo = self.echoes.then_some(delta);
        Some(InputEvent::LockedMotion(vec2(delta.0 as f32, delta.1 as f32)))
    }
}
