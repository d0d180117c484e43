//! The parts of a frame. Each only passes data between subsystems; their order belongs to `app`.

use std::hash::Hasher;

use super::Engine;
use crate::assets::Image;
use crate::render::Presentation;
use crate::window::WindowEvent;
use crate::{Event, Flow, GameLogic, Result, StateHasher};

impl Engine {
    /// Applies the game's window settings and collects what happened to the window.
    pub fn update_window(&mut self) {
        self.events.clear();
        self.window.update(self.window_state.settings(), &mut self.events);
        let close = Event::Window(WindowEvent::CloseRequested);
        self.quit |= self.events.iter().any(|timed| timed.event == close);
    }

    /// Advances the clocks by the time since the previous frame.
    pub fn update_time(&mut self) {
        self.tick = self.time.measure(&self.window.display());
        self.time.update(self.tick);
    }

    /// Adds pad and script events to the window's, and shows them all to the game.
    pub fn update_input(&mut self) {
        self.input.poll(self.time.elapsed(), &mut self.events);
        self.window_state.observe(&self.events);
        self.input.update(&self.events, &self.window_state.screen());
        self.frame_contacts.clear();
        self.frame_contacts.append(&mut self.unseen_contacts);
    }

    /// Starts the next physics step, if one is due.
    pub fn begin_step(&mut self) -> bool {
        if self.time.is_paused() {
            self.input.discard_step_presses();
        }
        let step = if self.quit { None } else { self.time.begin_step() };
        step.inspect(|step| self.input.begin_step(step.ends_at)).is_some()
    }

    /// Advances the physics world by one step.
    pub fn step_physics(&mut self) {
        self.step_contacts.clear();
        self.physics.step(self.time.delta(), &mut self.step_contacts);
    }

    /// Ends the step: time and input answer for the frame again.
    pub fn end_step(&mut self) {
        self.unseen_contacts.extend_from_slice(&self.step_contacts);
        self.input.end_step();
        self.time.end_step();
    }

    /// Lets the game fill a fresh canvas, unless nobody could see it.
    pub fn draw(&mut self, game: &dyn GameLogic) {
        self.assets.update();
        if self.window.display().visible {
            self.canvas.begin(self.window_state.screen());
            let (canvas, view) = self.canvas();
            game.draw(canvas, &view);
        }
    }

    /// Turns the canvas into pixels.
    pub fn render(&mut self) -> Result {
        let display = self.window.display();
        self.presentation = Presentation::Skipped;
        if display.visible {
            self.window.before_present();
            self.presentation = self.render.render(&self.canvas, &mut *self.assets, &display)?;
        }
        Ok(())
    }

    /// Waits for the next frame's deadline, and says whether there is a next frame.
    pub fn wait(&mut self) -> Flow {
        if self.quit {
            return Flow::Quit;
        }
        self.time.wait(self.presentation);
        Flow::Continue
    }

    /// The latest frame, drawn again off screen.
    pub fn screenshot(&mut self) -> Result<Image> {
        self.render.capture(&self.canvas, &mut *self.assets)
    }

    /// A digest of the physics world, the simulation's random generator and the game's own part.
    pub fn state_hash(&self, game: &dyn GameLogic) -> u64 {
        let mut hasher = StateHasher::default();
        self.physics.hash_state(&mut hasher);
        hasher.add(self.simulation_random);
        game.hash_state(&mut hasher);
        hasher.finish()
    }
}
