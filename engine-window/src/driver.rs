//! winit's event loop, and when it runs a frame.
//!
//! A frame ends with the limiter's wait. The loop then reads whatever came in meanwhile and starts
//! the next frame at once, with no timer of its own that could add jitter. Only a Wayland compositor's
//! call is followed by a timer, as the time to start is counted from that call.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use engine_core::render::Presentation;
use engine_core::time::NextFrame;
use engine_core::window::Caller;
use engine_core::{Config, Error, Flow, Launch, Program, Result, Starter, catch_panic};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::WindowId;

use crate::native::{NativeWindow, SharedWindow};

/// A window that is refused a redraw for this long is taken to be hidden. Wayland gives no other sign.
const REDRAW_PATIENCE: Duration = Duration::from_millis(500);

pub(crate) fn run(config: &Config, launch: Launch) -> Result {
    #[cfg(target_os = "linux")]
    crate::system::check_desktop().map_err(no_window)?;
    let event_loop =
        EventLoop::new().map_err(|error| no_window(format!("no display answers ({})", cause(&error))))?;
    let mut driver = Driver { config, launch: Some(launch), running: None, outcome: Ok(()) };
    let ended = catch_panic(|| event_loop.run_app(&mut driver).map_err(|error| cause(&error).into()));
    // If winit itself failed, `exiting` may not have come.
    driver.outcome = driver.outcome.and(ended);
    driver.shut_down();
    driver.outcome
}

fn no_window(cause: impl std::fmt::Display) -> Error {
    format!("cannot open a window: {cause}; --headless runs without one").into()
}

/// winit's message, without the path into its own source that it starts with.
fn cause(error: &dyn std::error::Error) -> String {
    let message = error.to_string();
    let located = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    located.map_or(&*message, |(_, cause)| cause).into()
}

/// What starts a frame.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    /// The end of the waiting events. On X11 a redraw is only winit's own echo of the request.
    Events,
    /// Wayland: the compositor's call while vsync is on, as presenting before it could block for as
    /// long as the window is hidden.
    RedrawsWithVsync,
    /// The platform's call to redraw, which Windows keeps up even while the window is dragged.
    Redraws,
}

struct Running {
    program: Box<dyn Program>,
    window: Rc<RefCell<NativeWindow>>,
    pace: Pace,
    redraw_asked: Option<Instant>,
    /// The compositor has called, and the frame waits until then so as to read later input.
    starts_at: Option<Instant>,
}

impl Running {
    fn waits_for_redraw(&self) -> bool {
        let window = self.window.borrow();
        // A call is asked for by a present. After a frame that was lost on its way there, none comes.
        self.pace == Pace::Redraws || (window.caller().is_some() && window.schedule.0 == Presentation::Shown)
    }
}

struct Driver<'a> {
    config: &'a Config,
    launch: Option<Launch>,
    running: Option<Running>,
    outcome: Result,
}

impl Driver<'_> {
    fn start(&self, event_loop: &ActiveEventLoop, launch: Launch) -> Result<Running> {
        let attributes = crate::monitor::placed(event_loop, self.config);
        let window = NativeWindow::open(event_loop, attributes, self.config)
            .map_err(|error| no_window(cause(&error)))?;
        let window = Rc::new(RefCell::new(window));
        let shared = SharedWindow(Rc::clone(&window));
        let pace = match event_loop.display_handle()?.as_raw() {
            RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_) => Pace::Events,
            RawDisplayHandle::Wayland(_) => Pace::RedrawsWithVsync,
            _ => Pace::Redraws,
        };
        window.borrow_mut().caller = (pace == Pace::RedrawsWithVsync).then_some(Caller::Compositor);
        let program = pollster::block_on(launch(Starter::new(|_| Ok(shared))))?;
        window.borrow_mut().begin();
        Ok(Running { program, window, pace, redraw_asked: None, starts_at: None })
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) {
        let Some(running) = self.running.as_mut().filter(|_| !event_loop.exiting()) else { return };
        running.starts_at = None;
        match catch_panic(|| running.program.frame()) {
            Ok(Flow::Continue) if running.pace == Pace::Events => {}
            Ok(Flow::Continue) => {
                running.window.borrow().request_redraw();
                if running.waits_for_redraw() || running.window.borrow().caller().is_none() {
                    running.redraw_asked.get_or_insert_with(Instant::now);
                }
            }
            ended => {
                self.outcome = ended.map(drop);
                event_loop.exit();
            }
        }
    }

    fn shut_down(&mut self) {
        if let Some(Running { program, .. }) = self.running.take() {
            let outcome = std::mem::replace(&mut self.outcome, Ok(()));
            self.outcome = catch_panic(|| program.shutdown(outcome));
        }
    }
}

impl ApplicationHandler for Driver<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        // This can come more than once.
        let Some(launch) = self.launch.take() else { return };
        match catch_panic(|| self.start(event_loop, launch)) {
            Ok(running) => self.running = Some(running),
            Err(error) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = &mut self.running else { return };
        if event != WindowEvent::RedrawRequested {
            return running.window.borrow_mut().receive(event);
        }
        running.redraw_asked = None;
        running.window.borrow_mut().starved = false;
        let (_, next) = running.window.borrow().schedule;
        match next {
            _ if !running.waits_for_redraw() => {}
            NextFrame::AfterCall(delay) => _ = running.starts_at.get_or_insert(Instant::now() + delay),
            _ => self.frame(event_loop),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(running) = &self.running {
            running.window.borrow_mut().receive_raw(event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(running) = &self.running else { return };
        if let Some(start) = running.starts_at.filter(|start| Instant::now() < *start) {
            return event_loop.set_control_flow(ControlFlow::WaitUntil(start));
        }
        if let Some(deadline) = running.redraw_asked.map(|asked| asked + REDRAW_PATIENCE) {
            if Instant::now() >= deadline {
                running.window.borrow_mut().starved = true;
            } else if running.waits_for_redraw() {
                return event_loop.set_control_flow(ControlFlow::WaitUntil(deadline));
            }
        }
        // This does not spin: even a hidden window's frames end with a rest.
        event_loop.set_control_flow(ControlFlow::Poll);
        self.frame(event_loop);
    }

    // On macOS `run_app` may never return.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shut_down();
    }
}
