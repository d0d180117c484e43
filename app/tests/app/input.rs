//! Input and the window together with the real clocks and loop.

use app::Harness;
use engine_core::input::InputEvent;
use engine_core::prelude::*;
use engine_core::window::WindowEvent;

/// Counts jumps. Jump also closes its pause menu, as in many games.
#[derive(Default)]
struct Jumper {
    in_frames: u32,
    in_steps: Vec<u64>,
    resumes_on_jump: bool,
}

impl GameLogic for Jumper {
    fn config() -> Config {
        let bindings = Bindings::new().action("jump", Key::Space);
        let resolution = Resolution::Letterbox(uvec2(320, 180));
        Config { bindings, resolution, size: uvec2(640, 360), ..Config::default() }
    }

    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed("jump") {
            self.in_frames += 1;
            if self.resumes_on_jump {
                ctx.time.set_paused(false);
            }
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.pressed("jump") {
            self.in_steps.push(ctx.time.steps());
        }
        Ok(())
    }
}

#[test]
fn scripted_taps_reach_the_same_steps_at_any_frame_rate() -> Result {
    let script = tempfile::NamedTempFile::new()?;
    std::fs::write(
        &script,
        (0..100).map(|n| format!("{} tap Space\n", f64::from(n) / 40.0)).collect::<String>(),
    )?;
    for fps in [30u32, 60, 144, 1000] {
        let mut play = Harness::<Jumper>::with(|config| {
            (config.script, config.frame_cap) = (Some(script.path().into()), FrameCap::Fixed(fps.into()));
        })?;
        play.advance(u64::from(fps) * 4)?;
        assert_eq!(play.game().in_frames, 100, "{fps} FPS");
        assert_eq!(play.game().in_steps, Vec::from_iter((0..300).step_by(3)), "{fps} FPS");
    }
    Ok(())
}

#[test]
fn a_pause_discards_a_press_for_the_steps_even_the_one_that_ends_it() -> Result {
    for resumes_on_jump in [false, true] {
        let mut play = Harness::<Jumper>::new()?;
        let (engine, game) = play.parts_mut();
        engine.time_mut().set_paused(true);
        game.resumes_on_jump = resumes_on_jump;
        play.tap(Key::Space);
        play.advance(5)?;
        play.parts_mut().0.time_mut().set_paused(false);
        play.advance(5)?;
        assert!(play.view().time.steps() >= 5);
        assert_eq!((play.game().in_frames, play.game().in_steps.len()), (1, 0));
    }
    Ok(())
}

#[test]
fn a_press_during_hit_stop_is_kept_for_the_next_step() -> Result {
    let mut play = Harness::<Jumper>::new()?;
    play.parts_mut().0.time_mut().set_scale(0.0);
    play.tap(Key::Space);
    play.advance(5)?;
    assert_eq!((play.game().in_frames, play.view().time.steps()), (1, 0));
    play.parts_mut().0.time_mut().set_scale(1.0);
    play.advance(5)?;
    assert_eq!((play.game().in_frames, &*play.game().in_steps), (1, &[0][..]));
    Ok(())
}

#[test]
fn a_window_resized_to_nothing_keeps_its_last_size_and_a_finite_cursor() -> Result {
    let mut play = Harness::<Jumper>::new()?;
    play.send(InputEvent::CursorAt(vec2(100.0, 60.0)));
    play.send(WindowEvent::Resized(UVec2::ZERO));
    play.send(WindowEvent::Focused(false));
    play.advance(2)?;
    let View { window, input, .. } = play.view();
    assert_eq!((window.size(), window.is_focused()), (uvec2(640, 360), false));
    assert_eq!(input.mouse_position(), vec2(50.0, 30.0));
    Ok(())
}

#[test]
fn window_requests_are_granted_and_bad_ones_are_refused() -> Result {
    let mut play = Harness::<Jumper>::new()?;
    let window = play.parts_mut().0.frame_context().window;
    window.set_size(uvec2(800, 600))?;
    window.set_fullscreen(true);
    window.set_vsync(false);
    let too_few = Image { size: uvec2(2, 2), rgba: vec![0; 4], filter: None };
    assert_eq!(
        window.set_icon(&too_few).unwrap_err().to_string(),
        "set_icon: 4 bytes are not 2x2 RGBA pixels"
    );
    assert!(window.set_size(uvec2(0, 9)).unwrap_err().to_string().starts_with("set_size: the size is 0x9"));
    assert!(!window.is_fullscreen(), "the window follows events, not wishes");

    play.advance(1)?;
    assert_eq!((play.view().window.size(), play.view().window.is_fullscreen()), (uvec2(800, 600), true));
    assert!(!play.engine().display().vsync);
    Ok(())
}
