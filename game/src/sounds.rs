//! The sound effects and the music.

use engine_core::prelude::*;

pub const JUMP: &str = "sounds/jump.ogg";
pub const LAND: &str = "sounds/land.ogg";
pub const COIN: &str = "sounds/coin.ogg";
pub const KEY: &str = "sounds/key.ogg";
pub const SPRING: &str = "sounds/spring.ogg";
pub const CRUMBLE: &str = "sounds/crumble.ogg";
pub const CLICK: &str = "sounds/click.ogg";
pub const BREAK: &str = "sounds/break.ogg";
pub const DOOR: &str = "sounds/door.ogg";
pub const REWIND: &str = "sounds/rewind.ogg";

/// Loads them all, and starts the music.
pub fn load(ctx: &mut Context) -> Result {
    for path in [JUMP, LAND, COIN, KEY, SPRING, CRUMBLE, CLICK, BREAK, DOOR, REWIND] {
        let _ = ctx.audio.load_sound(ctx.assets, path)?;
    }
    let music = ctx.audio.load_music(ctx.assets, "sounds/music.ogg")?;
    ctx.audio.play_music(music, 1.0);
    Ok(())
}

/// Plays a sound that is in the music's key.
pub fn chime(ctx: &mut Context, path: &str) {
    ctx.audio.play(Sound::named(path));
}

/// Plays a noise, a little different each time.
pub fn play(ctx: &mut Context, path: &str) {
    ctx.audio.play(Sound::named(path).pitch(0.92..1.08));
}
