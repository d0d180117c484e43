use crate::canvas::Canvas;
use crate::physics::Contact;
use crate::{Config, Context, Gui, Result, State, View, Watches};

/// A game: a plain struct with one constructor and optional hooks.
///
/// Change the simulation in the two fixed hooks only, and the game plays the same at any frame
/// rate. An error from a hook ends the run with its message.
#[expect(unused_variables, reason = "the names document the optional hooks")]
pub trait GameLogic: 'static {
    /// The game's own defaults, such as its title and size. Flags override them.
    fn config() -> Config
    where
        Self: Sized,
    {
        Config::default()
    }

    /// Loads assets and builds the world. Every subsystem is running; the clock is not yet.
    fn new(ctx: &mut Context) -> Result<Self>
    where
        Self: Sized;

    /// Runs once a frame, paused or not: menus, window settings, effects.
    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Runs before each physics step: read input, apply forces, move characters.
    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Runs after each physics step, with the contacts that began or ended in it.
    fn after_physics_update(&mut self, ctx: &mut Context, contacts: &[Contact]) -> Result {
        Ok(())
    }

    /// Describes the frame. It is skipped while the window is hidden.
    fn draw(&self, canvas: &mut Canvas, view: &View) {}

    /// Publishes named values. Called only when the report or the debug overlay wants them.
    fn watch(&self, watches: &mut Watches, view: &View) {}

    /// Declares all that the fixed hooks change, and does nothing else. Leave out menus and settings.
    /// Declaring anything turns rewind on.
    fn state(&mut self, state: &mut State) {}

    /// Adds egui windows to the inspector, while that is open. What it changes in the declared state becomes
    /// an edit, as one in the inspector's tree does, and takes effect in the next frame.
    fn inspect(&mut self, gui: &Gui, view: &View) {}
}
