//! The driver for a page: each animation frame runs one frame, and nothing ever blocks.

use std::cell::RefCell;
use std::rc::Rc;

use engine_core::window::Caller;
use engine_core::{Config, Flow, Launch, Program, Result, Starter};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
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
    let page =
        Page { config: config.clone(), canvas, launch: Some(launch), window: None, program: Rc::default() };
    EventLoop::new().map_err(|error| error.to_string())?.spawn_app(page);
    Ok(())
}

struct Page {
    config: Config,
    canvas: HtmlCanvasElement,
    launch: Option<Launch>,
    window: Option<Rc<RefCell<NativeWindow>>>,
    /// Filled in when the launch, which waits for the GPU, is over.
    program: Rc<RefCell<Option<Box<dyn Program>>>>,
}

impl Page {
    fn start(&mut self, window: Rc<RefCell<NativeWindow>>) {
        let Some(launch) = self.launch.take() else { return };
        let (program, canvas) = (Rc::clone(&self.program), self.canvas.clone());
        wasm_bindgen_futures::spawn_local(async move {
            window.borrow_mut().caller = Some(Caller::Page);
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

    fn frame(&self, window: &RefCell<NativeWindow>) {
        // After a panic, which does not unwind here, the program is not put back and so never runs again.
        let Some(mut program) = self.program.take() else { return };
        match program.frame() {
            Ok(Flow::Continue) => {
                self.program.replace(Some(program));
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
            let attributes = Window::default_attributes().with_canvas(Some(self.canvas.clone()));
            match NativeWindow::open(event_loop, attributes, &self.config) {
                Ok(window) => self.window = Some(Rc::new(RefCell::new(window))),
                Err(error) => report_error(&error.to_string()),
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone() else { return };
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
