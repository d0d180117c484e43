//! Bevy's side of the drawing rows.

#[cfg(feature = "lights")]
mod lights;
mod sprites;

fn main() -> bevy::app::AppExit {
    let mut app = sprites::app();
    #[cfg(feature = "lights")]
    if scenes::Kind::from_arguments() == scenes::Kind::Lights {
        lights::add_to(&mut app);
    }
    app.run()
}
