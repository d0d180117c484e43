//! The driver for a page: an animation frame runs at most one frame, and nothing ever blocks.

mod browser_keys;
mod page;

use std::cell::RefCell;
use std::rc::Rc;

pub(crate) use browser_keys::BrowserKeys;
use engine_core::time::NextFrame;
use engine_core::window::Caller;
use engine_core::{Config, Flow, Launch, Program, Result, Starter};
pub(crate) use page::insets;
use wasm_bindgen::prelude::*;
use web_sys::{Document, HtmlCanvasElement};
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowId};

use crate::native::{NativeWindow, SharedWindow};

const CANVAS_ID: &str = "game";

#[wasm_bindgen]
extern "C" {
    /// Raises the page's `error` event. By the time that a run fails, `main` has long returned.
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(message: &str);
}

/// Returns at once, and leaves the run to the browser.
pub(crate) fn run(config: &Config, launch: Launch) -> Result {
    let document = web_sys::window().and_then(|window| window.document()).ok_or("there is no page")?;
    let canvas = document.get_element_by_id(CANVAS_ID).and_then(|element| element.dyn_into().ok());
    let canvas = canvas.ok_or_else(|| format!("the page has no <canvas id=\"{CANVAS_ID}\">"))?;
    document.set_title(&config.title);
    let page = Page {
        config: config.clone(),
        document,
        canvas,
        launch: Some(launch),
        window: None,
        program: Rc::default(),
        rests_until: None,
    };
    EventLoop::new().map_err(|error| error.to_string())?.spawn_app(page);
    Ok(())
}

struct Page {
    config: Config,
    document: Document,
    canvas: HtmlCanvasElement,
    launch: Option<Launch>,
    window: Option<Rc<RefCell<NativeWindow>>>,
    /// Filled in when the launch, which waits for the GPU, is over.
    program: Rc<RefCell<Option<Box<dyn Program>>>>,
    /// Under a frame cap, animation frames before this are passed up.
    rests_until: Option<Instant>,
}

impl Page {
    fn start(&mut self, window: Rc<RefCell<NativeWindow>>) {
        let Some(launch) = self.launch.take() else { return };
        let (program, canvas) = (Rc::clone(&self.program), self.canvas.clone());
        wasm_bindgen_futures::spawn_local(async move {
            window.borrow_mut().caller = Some(Caller::Page);
            let caps = page::key_caps().await;
            window.borrow_mut().note_caps(caps.unwrap_or_default());
            let shared = SharedWindow(Rc::clone(&window));
            match launch(Starter::new(|_| Ok(shared))).await {
                Ok(started) => *program.borrow_mut() = Some(started),
                Err(error) => return report_error(&error.to_string()),
            }
            show_state(&canvas, "running");
            window.borrow_mut().begin();
            window.borrow().request_redraw();
        });
    }

    fn frame(&mut self, window: &RefCell<NativeWindow>) {
        // After a panic, which does not unwind here, the program is not put back and so never runs again.
        let Some(mut program) = self.program.take() else { return };
        match program.frame() {
            Ok(Flow::Continue) => {
                self.program.replace(Some(program));
                self.rests_until = match window.borrow().schedule {
                    (_, NextFrame::FirstCallAfter(rest)) => Some(Instant::now() + rest),
                    _ => None,
                };
                window.borrow().request_redraw();
            }
            ended => match program.shutdown(ended.map(drop)) {
                Ok(()) => show_state(&self.canvas, "ended"),
                Err(error) => report_error(&error.to_string()),
            },
        }
    }
}

fn show_state(canvas: &HtmlCanvasElement, state: &str) {
    // Only an invalid name can fail.
    let _ = canvas.set_attribute("data-state", state);
}

impl ApplicationHandler for Page {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            // The page's style decides the size.
            let attributes = Window::default_attributes()
                .with_canvas(Some(self.canvas.clone()))
                .with_prevent_default(false);
            match NativeWindow::open(event_loop, attributes, &self.config) {
                Ok(window) => {
                    page::listen(
                        &self.document,
                        &self.canvas,
                        self.window.insert(Rc::new(RefCell::new(window))),
                    );
                }
                Err(error) => report_error(&error.to_string()),
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone() else { return };
        if event == WindowEvent::RedrawRequested && self.rests_until.is_some_and(|end| Instant::now() < end) {
            return window.borrow().request_redraw();
        }
        // A hidden page gets no animation frames, so one more frame is needed to stop the clock.
        let runs_frame = matches!(event, WindowEvent::RedrawRequested | WindowEvent::Occluded(true));
        // A canvas has no size until the page has been laid out.
        let has_size = matches!(event, WindowEvent::Resized(size) if size.width > 0 && size.height > 0);
        window.borrow_mut().receive(event);
        if has_size {
            self.start(window);
        } else if runs_frame {
            self.frame(&window);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(window) = &self.window {
            window.borrow_mut().receive_raw(event);
        }
    }
}
