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
    position: Option<PhysicalPosition<f64>>,
}

impl Cursor {
    pub fn apply(&mut self, window: &Window, settings: &WindowSettings, focused: bool) {
        let grab = if focused { settings.cursor_grab } else { CursorGrab::Free };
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

    pub fn retry(&mut self, window: &Window) {
        if self.refused {
            self.take_hold(window);
        }
    }

    fn take_hold(&mut self, window: &Window) {
        let grabbed = match self.grab {
            CursorGrab::Free => window.set_cursor_grab(CursorGrabMode::None),
            // macOS cannot confine. Locking there instead would leave a cursor that does not move.
            CursorGrab::Confined => window.set_cursor_grab(CursorGrabMode::Confined),
            // X11 cannot lock, but a confined cursor that nobody sees comes to the same.
            CursorGrab::Locked => window
                .set_cursor_grab(CursorGrabMode::Locked)
                .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined)),
        };
        self.refused = grabbed.is_err();
    }

    pub fn moved_to(&mut self, position: PhysicalPosition<f64>) -> Option<InputEvent> {
        (self.grab != CursorGrab::Locked).then(|| {
            self.position = Some(position);
            InputEvent::CursorAt(vec2(position.x as f32, position.y as f32))
        })
    }

    pub fn moved_by(&self, (x, y): (f64, f64)) -> Option<InputEvent> {
        (self.grab == CursorGrab::Locked).then_some(InputEvent::LockedMotion(vec2(x as f32, y as f32)))
    }
}
