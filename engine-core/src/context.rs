use crate::assets::Assets;
use crate::audio::Audio;
use crate::input::Input;
use crate::net::Net;
use crate::physics::{BodyId, Contact, Physics, Pose};
use crate::saves::Saves;
use crate::time::Time;
use crate::timeline::Timeline;
use crate::window::Window;
use crate::{Config, Random};

/// What a hook may use. The fields borrow separately, so a game can read input while it changes
/// physics.
pub struct Context<'a> {
    /// How the run was set up.
    pub config: &'a Config,
    /// The window's size and settings.
    pub window: &'a mut Window,
    /// The clocks, as this hook sees them.
    pub time: &'a mut dyn Time,
    /// Keys, mouse, pads and actions, as this hook sees them.
    pub input: &'a mut dyn Input,
    /// The physics world.
    pub physics: &'a mut dyn Physics,
    /// Images, fonts and other files.
    pub assets: &'a mut dyn Assets,
    /// Sounds and music.
    pub audio: &'a mut dyn Audio,
    /// What is kept between runs.
    pub saves: &'a mut Saves,
    /// Online matches, for a menu.
    pub net: &'a mut Net,
    /// Snapshots and rewind.
    pub timeline: &'a mut Timeline,
    /// The simulation's generator in the constructor and the fixed hooks, and a separate one in
    /// `frame_update`, so that effects never disturb the simulation.
    pub random: &'a mut Random,
    /// In `frame_update`, the contacts of all steps since its last call, or since a restore or
    /// rewind after that. Empty in other hooks.
    pub frame_contacts: &'a [Contact],
    pub(crate) quit: &'a mut bool,
}

impl Context<'_> {
    /// Ends the run normally, once this frame has been drawn.
    pub fn quit(&mut self) {
        *self.quit = true;
    }

    /// Whether this frame is the last, as when the player has closed the window: the time to store a world.
    pub fn is_quitting(&self) -> bool {
        *self.quit
    }
}

/// What `draw` may read. Nothing here can change the simulation.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The window's size and settings.
    pub window: &'a Window,
    /// The clocks.
    pub time: &'a dyn Time,
    /// Input, as `frame_update` saw it.
    pub input: &'a dyn Input,
    /// The physics world after the latest step.
    pub physics: &'a dyn Physics,
    /// Images, fonts and other files.
    pub assets: &'a dyn Assets,
    /// How an online match stands.
    pub net: &'a Net,
}

impl View<'_> {
    /// Where to draw `body`: between its last two steps, so that motion is smooth at any frame rate.
    /// Online, it also glides to where a rollback has put it.
    pub fn pose(&self, body: BodyId) -> Option<Pose> {
        self.physics.blended_pose(body, self.time.blend()).map(|pose| self.net.corrections.apply(body, pose))
    }
}
