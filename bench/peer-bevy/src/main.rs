//! Bevy's side of the drawing rows.

mod sprites;

fn main() -> bevy::app::AppExit {
    sprites::app().run()
}
