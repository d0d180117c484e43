//! Keeps a queue of short buffers scheduled on a page's `AudioContext`.
//!
//! cpal's web host does the same with two buffers, but never moves its cursor up to the present
//! (host/webaudio/mod.rs). After one slow frame it plays both at once.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::wasm_bindgen::prelude::*;
use web_sys::{AudioContext, Window};

use super::{Link, warn_of_silence};

/// A browser lets sound start during the first two. At the third, the page was hidden or shown.
const EVENTS: [&str; 3] = ["keydown", "pointerup", "visibilitychange"];
const REFILL_MS: i32 = 10;
const BUFFER_FRAMES: usize = 1024;
/// Seconds of sound that are queued. It is mixed between frames, so the queue has to outlast one.
const LEAST_QUEUE: f64 = 0.06;
const MOST_QUEUE: f64 = 0.3;
/// What is left of the queue's length after each buffer: half in about a minute.
const QUEUE_DECAY: f64 = 0.9998;
/// A buffer that is to start sooner than this may start late, and so overlap the next.
const START_MARGIN: f64 = 0.015;

/// Connects the mixer at the player's first input.
pub(super) struct Connection {
    listener: Closure<dyn FnMut()>,
    timer: Option<i32>,
    stream: Rc<RefCell<Option<Stream>>>,
}

impl Connection {
    pub fn open(link: Link) -> Self {
        let stream = Rc::new(RefCell::new(None));
        let (shared, mut has_tried) = (Rc::clone(&stream), false);
        let listener = Closure::new(move || {
            let Some(page) = web_sys::window() else { return };
            // Some keys, such as Escape, do not count as a gesture.
            if !has_tried && page.navigator().user_activation().has_been_active() {
                has_tried = true;
                let refused = |error| warn_of_silence(format!("{error:?}").into());
                shared.replace(Stream::open(&link).map_err(refused).ok());
            }
            if let Some(stream) = &mut *shared.borrow_mut() {
                // These calls fail only on a context that was closed.
                let _ = stream.keep_up(&page, &link);
            }
        });
        let (page, function) = (web_sys::window(), listener.as_ref().unchecked_ref());
        for (page, event) in page.iter().cycle().zip(EVENTS) {
            let _ = page.add_event_listener_with_callback(event, function);
        }
        let timer = page.and_then(|page| {
            page.set_interval_with_callback_and_timeout_and_arguments_0(function, REFILL_MS).ok()
        });
        Self { listener, timer, stream }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let Some(page) = web_sys::window() else { return };
        for event in EVENTS {
            let _ = page.remove_event_listener_with_callback(event, self.listener.as_ref().unchecked_ref());
        }
        self.timer.inspect(|timer| page.clear_interval_with_handle(*timer));
        self.stream.take().map(|stream| stream.context.close());
    }
}

struct Stream {
    context: AudioContext,
    is_hidden: bool,
    /// Where the queue ends on the context's clock, in whole frames so that buffers join exactly.
    end: u64,
    queue_seconds: f64,
}

impl Stream {
    fn open(link: &Link) -> Result<Self, JsValue> {
        let context = AudioContext::new()?;
        link.tap.set_rate(context.sample_rate() as u32);
        Ok(Self { context, is_hidden: false, end: 0, queue_seconds: LEAST_QUEUE })
    }

    fn keep_up(&mut self, page: &Window, link: &Link) -> Result<(), JsValue> {
        let is_hidden = page.document().is_some_and(|document| document.hidden());
        if std::mem::replace(&mut self.is_hidden, is_hidden) != is_hidden {
            // This stops the context's clock too, so the music goes on from the same place.
            let _ = if is_hidden { self.context.suspend() } else { self.context.resume() }?;
        }
        let (rate, now) = (f64::from(self.context.sample_rate()), self.context.current_time());
        let earliest = ((now + START_MARGIN) * rate) as u64;
        if self.end < earliest {
            if self.end > 0 {
                let gap = (earliest - self.end) as f64 / rate;
                self.queue_seconds = (self.queue_seconds + gap + START_MARGIN).min(MOST_QUEUE);
            }
            self.end = earliest;
        }
        while (self.end as f64) < (now + self.queue_seconds) * rate {
            self.queue_buffer(link, rate)?;
            self.queue_seconds = (self.queue_seconds * QUEUE_DECAY).max(LEAST_QUEUE);
        }
        Ok(())
    }

    fn queue_buffer(&mut self, link: &Link, rate: f64) -> Result<(), JsValue> {
        let mut frames = [[0.0; 2]; BUFFER_FRAMES];
        link.fill(frames.as_flattened_mut(), 2);
        let buffer = self.context.create_buffer(2, BUFFER_FRAMES as u32, rate as f32)?;
        for channel in 0..2 {
            buffer.copy_to_channel(&frames.map(|frame| frame[channel]), channel as i32)?;
        }
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(self.end as f64 / rate)?;
        self.end += BUFFER_FRAMES as u64;
        Ok(())
    }
}
