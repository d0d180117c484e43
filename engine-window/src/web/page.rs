//! What a browser keeps from winit, and what it should keep from the game.

use std::cell::RefCell;
use std::rc::Rc;

use engine_core::input::{Control, Key};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Map, Promise};
use web_sys::{Document, Event, EventTarget, HtmlCanvasElement, KeyboardEvent, WheelEvent};
use winit::platform::web::WindowExtWebSys;
use winit::window::Window;

use super::BrowserKeys;
use crate::clipboard::Transfer;
use crate::native::NativeWindow;

#[wasm_bindgen]
extern "C" {
    /// Only Chromium has it.
    #[wasm_bindgen(js_namespace = ["navigator", "keyboard"], js_name = getLayoutMap, catch)]
    fn layout_map() -> Result<Promise, JsValue>;
}

/// Listens for as long as the page lasts.
pub(super) fn listen(document: &Document, canvas: &HtmlCanvasElement, window: &Rc<RefCell<NativeWindow>>) {
    let on = |target: &EventTarget, name, react: fn(&mut NativeWindow, &Document, &Event)| {
        let (window, document) = (Rc::clone(window), document.clone());
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            // After a panic the window stays borrowed.
            if let Ok(mut window) = window.try_borrow_mut() {
                react(&mut window, &document, &event);
            }
        });
        // Only a target that is no object can refuse.
        let _ = target.add_event_listener_with_callback(name, listener.into_js_value().unchecked_ref());
    };
    on(canvas, "keydown", |window, _, event| {
        let key: &KeyboardEvent = event.unchecked_ref();
        // Cancelling one of these would cancel the clipboard's event too.
        let is_for_browser = match key.key().to_ascii_lowercase().as_str() {
            "a" if window.is_editing() => false,
            "x" | "c" | "v" if window.is_editing() && (key.ctrl_key() || key.meta_key()) => true,
            _ => is_for_browser(key, window.browser_keys),
        };
        if !is_for_browser {
            event.prevent_default();
        }
    });
    on(document, "cut", |window, _, event| window.transfer(Transfer::Cut, event.unchecked_ref()));
    on(document, "copy", |window, _, event| window.transfer(Transfer::Copy, event.unchecked_ref()));
    on(document, "paste", |window, _, event| window.transfer(Transfer::Paste, event.unchecked_ref()));
    on(canvas, "wheel", |_, _, event| {
        // With Ctrl it zooms the page.
        if !event.unchecked_ref::<WheelEvent>().ctrl_key() {
            event.prevent_default();
        }
    });
    on(canvas, "contextmenu", |_, _, event| event.prevent_default());
    on(canvas, "pointerdown", |window, _, _| window.cursor.is_withheld = false);

    on(document, "fullscreenchange", |window, document, _| {
        if window.fullscreen_changed(document.fullscreen_element().is_some()) {
            stand_in_for_escape(window, document);
        }
    });
    // winit answers Ok to every request for a lock (`set_cursor_lock` in its web_sys/canvas.rs).
    on(document, "pointerlockerror", |window, _, _| window.cursor.is_withheld = true);
    on(document, "pointerlockchange", |window, document, _| {
        if document.pointer_lock_element().is_none() && window.cursor.is_locked() {
            window.cursor.is_withheld = true;
            stand_in_for_escape(window, document);
        }
    });
}

/// Escape ends fullscreen and a cursor lock, and the page sees only the effect. So does leaving the page.
fn stand_in_for_escape(window: &mut NativeWindow, document: &Document) {
    if document.has_focus() == Ok(true) {
        window.tap_escape();
    }
}

/// Shortcuts, Tab and the function keys are the browser's, unless the game uses that key or modifier.
fn is_for_browser(event: &KeyboardEvent, keys: BrowserKeys) -> bool {
    let modifiers = [
        (event.ctrl_key(), [Key::ControlLeft, Key::ControlRight]),
        (event.alt_key(), [Key::AltLeft, Key::AltRight]),
        (event.meta_key(), [Key::MetaLeft, Key::MetaRight]),
    ];
    modifiers.into_iter().any(|(held, pair)| held && pair.into_iter().all(|key| keys.has(key)))
        || key_named(&event.code()).is_some_and(|key| keys.has(key))
}

fn key_named(code: &str) -> Option<Key> {
    if let Ok(Control::Key(key)) = code.parse() { Some(key) } else { None }
}

/// What a notch or a system bar covers of the canvas, in physical pixels. Only a style sheet can ask for that,
/// so the page's passes it on as the canvas's `scroll-margin`, which has no other effect.
pub(crate) fn insets(window: &Window) -> Option<[f32; 4]> {
    let style = web_sys::window()?.get_computed_style(window.canvas()?.as_ref()).ok()??;
    Some(["top", "right", "bottom", "left"].map(|side| {
        let length = style.get_property_value(&format!("scroll-margin-{side}")).unwrap_or_default();
        (web_sys::js_sys::parse_float(&length).max(0.0) * window.scale_factor()) as f32
    }))
}

/// The character on each key, if the browser will say.
pub(super) async fn key_caps() -> Option<Vec<(Key, char)>> {
    let layout = wasm_bindgen_futures::JsFuture::from(layout_map().ok()?).await.ok()?;
    let mut caps = Vec::new();
    layout.unchecked_into::<Map>().for_each(&mut |cap, code| {
        let key = code.as_string().and_then(|code| key_named(&code));
        caps.extend(key.zip(cap.as_string().and_then(|cap| cap.parse().ok())));
    });
    Some(caps)
}
