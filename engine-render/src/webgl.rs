//! Hears when a browser takes the WebGL context away. wgpu does not listen for that.

use std::cell::Cell;
use std::rc::Rc;

use engine_core::window::Surface;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlCanvasElement, WebGl2RenderingContext};
use wgpu::rwh::RawWindowHandle;

const LOST: &str = "webglcontextlost";

pub(crate) struct ContextWatch {
    canvas: HtmlCanvasElement,
    context: WebGl2RenderingContext,
    was_lost: Rc<Cell<bool>>,
    listener: Closure<dyn Fn(Event)>,
}

impl ContextWatch {
    /// For a window that already has its surface. `None` if that uses WebGPU.
    pub fn new(window: &dyn Surface) -> Option<Self> {
        let RawWindowHandle::WebCanvas(handle) = window.window_handle().ok()?.as_raw() else { return None };
        #[allow(unsafe_code)]
        // SAFETY: `WebCanvasWindowHandle::obj` points to a `JsValue` that lives as long as `window`.
        let canvas = unsafe { handle.obj.cast::<JsValue>().as_ref() };
        let canvas: HtmlCanvasElement = canvas.clone().unchecked_into();
        let context = canvas.get_context("webgl2").ok()??.unchecked_into();

        let was_lost = Rc::new(Cell::new(false));
        let flag = Rc::clone(&was_lost);
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            // Only then does the browser restore it.
            event.prevent_default();
            flag.set(true);
        });
        canvas.add_event_listener_with_callback(LOST, listener.as_ref().unchecked_ref()).ok()?;
        Some(Self { canvas, context, was_lost, listener })
    }

    pub fn is_lost(&self) -> bool {
        self.context.is_context_lost()
    }

    /// True even once it is back, as it comes back empty.
    pub fn was_lost(&self) -> bool {
        self.was_lost.get() || self.is_lost()
    }
}

impl Drop for ContextWatch {
    fn drop(&mut self) {
        let _ = self.canvas.remove_event_listener_with_callback(LOST, self.listener.as_ref().unchecked_ref());
    }
}
