//! The parts of a frame. Each only passes data between subsystems; their order belongs to `app`.

use super::{Engine, Hurry};
use crate::assets::Image;
use crate::input::InputEvent;
use crate::render::Presentation;
use crate::time::NextFrame;
use crate::window::{Caller, CursorGrab, WindowEvent, WindowSettings};
use crate::{Event, GameLogic, Result, TimedEvent};

impl Engine {
    /// Applies the game's window settings and collects what happened to the window.
    pub fn update_window(&mut self) {
        self.events.clear();
        // First, so that the platform's word on the keyboard layout replaces a remembered one.
        self.events.append(&mut self.injected);
        let asked = self.window_state.settings();
        let freed = self.is_cursor_freed.then(|| WindowSettings {
            cursor_hidden: false,
            cursor_grab: CursorGrab::Free,
            ..asked.clone()
        });
        self.window.update(freed.as_ref().unwrap_or(asked), &mut self.events);
        self.events.dedup_by(TimedEvent::merges_into);
        self.window.claim_keys(&|key| self.input.uses_key(key));
        self.replayed = false;
        self.quit_if_closed();
    }

    /// Whether the real window is maximised. It may take a round trip to the display server.
    pub fn is_maximized(&self) -> bool {
        self.window.is_maximized()
    }

    pub(super) fn quit_if_closed(&mut self) {
        let close = Event::Window(WindowEvent::CloseRequested);
        self.quit |= self.events.iter().any(|timed| timed.event == close);
    }

    /// Advances the clocks by the time since the previous frame.
    pub fn update_time(&mut self) {
        let mut display = self.display();
        // Online, the others do not wait for a hidden window.
        display.visible |= self.match_clock.is_some();
        let measured = self.time.measure(&display);
        if !self.replayed {
            self.tick = measured;
        }
        self.time.update(self.tick);
    }

    /// Adds pad and script events to the window's, and shows them all to the game.
    pub fn update_input(&mut self) {
        if !self.replayed {
            self.input.poll(self.match_clock.unwrap_or(self.time.elapsed()), &mut self.events);
            let news = self.assets.preloading_news();
            self.events.extend(news.map(|count| TimedEvent { at: None, event: Event::Preloaded(count) }));
        }
        for timed in &self.events {
            if let Event::Preloaded(count) = timed.event {
                self.assets.show_preloaded(count);
            }
        }
        if self.events.iter().any(|timed| matches!(timed.event, Event::Input(InputEvent::Pad(..)))) {
            self.window.keep_awake();
        }
        // Only desktops make recordings, and a replay has to meet the menus that were recorded.
        self.window_state.can_set_vsync = self.replayed || self.window.caller() != Some(Caller::Page);
        self.window_state.observe(&self.events);
        self.input.update(&self.events, &self.window_state.screen());
        // The press that closes a pause menu must not reach the steps of the same frame.
        self.discard_presses_if_paused();
        self.frame_contacts.clear();
        self.frame_contacts.append(&mut self.unseen_contacts);
    }

    pub(super) fn discard_presses_if_paused(&mut self) {
        if self.time.is_paused() {
            self.input.discard_step_presses();
        }
    }

    /// Lets the audio subsystem catch up with the frame's steps.
    pub fn update_audio(&mut self) {
        self.audio.update();
    }

    /// Reloads the files that have changed.
    pub fn reload_assets(&mut self) {
        self.assets.update();
        let audio: &mut dyn crate::audio::Audio = &mut *self.audio;
        self.assets.changed_files().iter().for_each(|path| audio.reload(&*self.assets, path));
    }

    /// Lets the game fill a fresh canvas, unless nobody could see it.
    pub fn draw(&mut self, game: &dyn GameLogic) {
        if self.display().visible {
            self.canvas.begin(self.window_state.screen(), &*self.assets);
            let (canvas, view) = self.canvas();
            game.draw(canvas, &view);
            let middle =
                canvas.main_camera().map_or(canvas.screen().rect().center(), |camera| camera.position);
            self.audio.set_viewpoint(middle);
        }
    }

    /// Turns the canvas into pixels.
    pub fn render(&mut self) -> Result {
        let display = self.display();
        self.presentation = Presentation::Skipped;
        if display.visible {
            if self.render.acquire(&display)? {
                self.window.before_present();
            }
            self.presentation = self.render.render(&self.canvas, &mut *self.assets, &display)?;
        }
        Ok(())
    }

    /// Waits for the display, and then for the next frame's deadline, if there is a next frame.
    pub fn wait(&mut self) {
        if self.quit {
            return;
        }
        if self.hurry == Hurry::Unseen {
            return self.window.schedule(Presentation::Skipped, NextFrame::AtCall);
        }
        if let Some(caller) = self.window.caller() {
            let next = self.time.schedule(self.presentation, caller);
            return self.window.schedule(self.presentation, next);
        }
        if self.presentation == Presentation::Shown && self.display().vsync {
            self.time.wait_for_display(&mut || self.render.acquire_ahead());
        }
        self.time.wait(self.presentation);
    }

    /// Renders an empty frame, so that uploading what the game loaded does not delay the first real one.
    pub fn warm_up(&mut self) -> Result {
        self.canvas.begin(self.window_state.screen(), &*self.assets);
        self.render()
    }

    /// The latest frame, drawn again off screen.
    pub fn screenshot(&mut self) -> Result<Image> {
        self.render.capture(&self.canvas, &mut *self.assets)
    }
}
