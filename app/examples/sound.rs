//! Sounds with pan and a random pitch, a loop that fades, cross-faded music, and a volume setting.

use engine_core::prelude::*;

const HELP: &str = "Click: a blip, from where you clicked
Hold Space: a hum
M: the other tune
Up and Down: the music's volume";

struct Jukebox {
    blip: Sound,
    hum: Sound,
    tunes: [Music; 2],
    volumes: Volumes,
}

impl GameLogic for Jukebox {
    fn config() -> Config {
        Config { title: "Sound".into(), assets: engine_core::assets!("examples/assets"), ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let blip = ctx.audio.load_sound(ctx.assets, "sound/blip.wav")?.pitch(0.9..1.1).max_voices(4);
        let hum = ctx.audio.load_sound(ctx.assets, "sound/hum.wav")?.looping();
        let day = ctx.audio.load_music(ctx.assets, "sound/day.ogg")?;
        let night = ctx.audio.load_music(ctx.assets, "sound/night.ogg")?;
        Ok(Self { blip, hum, tunes: [day, night], volumes: ctx.audio.volumes() })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed(MouseButton::Left) {
            let across = ctx.input.mouse_position().x / ctx.window.size().x as f32;
            ctx.audio.play(self.blip.pan(2.0 * across - 1.0));
        }

        if ctx.input.pressed(Key::Space) {
            let voice = ctx.audio.play(self.hum.volume(0.0));
            ctx.audio.fade(voice, 1.0, 0.2);
        }
        if !ctx.input.down(Key::Space) {
            ctx.audio.stop(self.hum, 0.5);
        }

        if ctx.input.pressed(Key::M) {
            self.tunes.reverse();
        }
        ctx.audio.play_music(self.tunes[0], 1.5);

        let turn = ctx.input.value(Key::ArrowUp) - ctx.input.value(Key::ArrowDown);
        self.volumes.music = (self.volumes.music + turn * ctx.time.delta()).clamp(0.0, 1.0);
        ctx.audio.set_volumes(self.volumes);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, _: &View) {
        canvas.clear(Color::hex(0x1d2b53));
        canvas.text(HELP, vec2(40.0, 60.0)).size(28.0);
        canvas.rect(Rect::new(40.0, 230.0, 400.0, 24.0), Color::hex(0x5f574f));
        canvas.rect(Rect::new(40.0, 230.0, 400.0 * self.volumes.music, 24.0), Color::hex(0x29adff));
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Jukebox>()
}
