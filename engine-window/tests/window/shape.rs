use engine_core::testing::{Desktop, wait_for};

use crate::probe::{Probe, count};

pub fn resizing_is_reported_down_to_the_smallest_window() {
    let Some((desktop, mut probe, window)) = Probe::focused() else { return };
    // X has no window of no size.
    for (width, height) in [(500, 300), (1, 1), (64, 48)] {
        desktop.xdotool(&format!("windowsize {window} {width} {height}"));
        probe.until(&format!("Resized(UVec2({width}, {height}))"));
        probe.until(&format!("display [{width}, {height}] x1 visible true"));
    }
}

pub fn sizes_are_logical_and_reported_in_physical_pixels() {
    let Some(desktop) = Desktop::start() else { return };
    let mut probe =
        Probe::spawn(Probe::command(Some(&desktop), "window").env("WINIT_X11_SCALE_FACTOR", "1.25"));
    probe.until("display [400, 250] x1.25");
    probe.say("shrink");
    probe.until("Resized(UVec2(125, 75))");
}

pub fn a_minimised_window_is_hidden_and_frames_go_on() {
    let Some((desktop, mut probe, window)) = Probe::focused() else { return };
    let minimise = format!("windowminimize {window}");
    desktop.xdotool(&minimise);
    probe.until("visible false");
    desktop.xdotool(&format!("windowactivate {window}"));
    probe.until("visible true");

    desktop.xdotool(&minimise);
    probe.until("visible false");
    probe.process.signal("INT");
    assert_eq!(probe.end().0, Some(0));
}

pub fn fullscreen_follows_the_game_and_the_window_manager() {
    let Some((desktop, mut probe, window)) = Probe::focused() else { return };
    let by_game = |probe: &mut Probe, on| probe.say(if on { "fullscreen" } else { "windowed" });
    let by_manager = |_: &mut Probe, on| {
        desktop
            .run("wmctrl", &["-ir", &window, "-b", if on { "add,fullscreen" } else { "remove,fullscreen" }])
            .unwrap();
    };
    type Change<'a> = &'a dyn Fn(&mut Probe, bool);
    let turns: [(Change, Change); 4] =
        [(&by_manager, &by_game), (&by_game, &by_manager), (&by_game, &by_game), (&by_manager, &by_manager)];
    for (enter, leave) in turns {
        enter(&mut probe, true);
        let lines = probe.until("display [1280, 800]");
        assert_eq!(count(&lines, "Fullscreen(true)"), 1, "the size is never taken for a windowed one");
        leave(&mut probe, false);
        if count(&probe.until("display [320, 200]"), "Fullscreen(false)") == 0 {
            probe.until("Fullscreen(false)");
        }
    }
}

pub fn a_window_can_start_in_fullscreen() {
    let Some(desktop) = Desktop::start() else { return };
    let mut probe = Probe::spawn(&mut Probe::command(Some(&desktop), "fullscreen"));
    probe.until("display [1280, 800]");
    probe.say("windowed");
    probe.until("display [320, 200]");
    probe.has_said("Fullscreen(false)");
}

pub fn the_title_and_icon_reach_the_window_manager() {
    let Some((desktop, mut probe, window)) = Probe::focused() else { return };
    assert_eq!(desktop.xdotool(&format!("getwindowname {window}")), "Probe");
    probe.order("decorate");
    // Width, height, then ARGB pixels.
    let icon = format!("= 2, 1, {}, {}", 0xffff_0000_u32, 0x8000_00ff_u32);
    wait_for("the icon", || {
        desktop
            .run("xprop", &["-id", &window, "-f", "_NET_WM_ICON", "32c", "_NET_WM_ICON"])?
            .ends_with(&icon)
            .then_some(())
    });
    assert_eq!(desktop.xdotool(&format!("getwindowname {window}")), "得点  7");
}

pub fn a_window_too_large_for_the_screen_is_fitted_and_centred() {
    let Some(desktop) = Desktop::start() else { return };
    // 320x200 would be the whole of the 1280x800 screen, with no room for its bars.
    let mut probe = Probe::spawn(Probe::command(Some(&desktop), "window").env("WINIT_X11_SCALE_FACTOR", "4"));
    probe.until("display [768, 480] x4");
    let window = desktop.focused_window(&probe.process);
    let info = desktop.run("xwininfo", &["-id", &window]).unwrap();
    let left = info.lines().find_map(|line| line.trim().strip_prefix("Absolute upper-left X:")).unwrap();
    assert!(left.trim().parse::<i32>().unwrap().abs_diff((1280 - 768) / 2) <= 2, "{info}");
}

#[cfg(not(target_os = "linux"))]
pub fn the_display_is_kept_awake_on_request() {
    engine_core::testing::skip("an X server");
}

#[cfg(target_os = "linux")]
pub fn the_display_is_kept_awake_on_request() {
    use x11rb::protocol::screensaver::{ConnectionExt as _, State};
    use x11rb::protocol::xproto::{Blanking, ConnectionExt as _, Exposures};

    let Some((desktop, mut probe, _)) = Probe::focused() else { return };
    let (server, _) = x11rb::connect(desktop.run("printenv", &["DISPLAY"]).as_deref()).unwrap();
    let root = x11rb::connection::Connection::setup(&server).roots[0].root;
    let is_asleep =
        || server.screensaver_query_info(root).unwrap().reply().unwrap().state == u8::from(State::ON);
    probe.order("awake");
    server.set_screen_saver(1, 0, Blanking::PREFERRED, Exposures::ALLOWED).unwrap().check().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(3));
    assert!(!is_asleep());
    drop(probe);
    wait_for("the screen saver, once the game has gone", || is_asleep().then_some(()));
}
