//! Bevy's pacing with bevy_framepace.

#[path = "../../peer-bevy/src/sprites.rs"]
mod sprites;

use bevy_framepace::{FramepacePlugin, FramepaceSettings, Limiter};

fn main() -> bevy::app::AppExit {
    let limiter = Limiter::from_framerate(scenes::PACING_FPS);
    sprites::app().add_plugins(FramepacePlugin).insert_resource(FramepaceSettings { limiter }).run()
}
