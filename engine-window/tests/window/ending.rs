use std::process::{Command, Stdio};

use engine_core::Config;
use engine_core::testing::{Desktop, contracts};

use crate::probe::Probe;

fn normal_end() -> (Option<i32>, String) {
    (Some(0), r#"ended with Ok(()) after ["program.shutdown"]"#.into())
}

pub fn the_headless_window_keeps_the_contract() {
    contracts::window(&Config { headless: true, ..Config::default() }, engine_window::run);
}

pub fn the_real_window_keeps_the_contract() {
    let Some(desktop) = Desktop::start() else { return };
    assert_eq!(Probe::spawn(&mut Probe::command(Some(&desktop), "contract")).end().0, Some(0));
}

pub fn the_close_button_ends_the_run_normally() {
    let Some((desktop, mut probe, window)) = Probe::focused() else { return };
    desktop.run("wmctrl", &["-ic", &window]).unwrap();
    assert_eq!(probe.end(), normal_end());
}

pub fn signals_close_a_real_or_headless_window() {
    let Some(desktop) = Desktop::start() else { return };
    for (role, signal) in [("window", "INT"), ("window", "TERM"), ("headless", "INT"), ("headless", "TERM")] {
        let mut probe = Probe::spawn(&mut Probe::command(Some(&desktop), role));
        probe.order("nothing");
        probe.process.signal(signal);
        assert_eq!(probe.end(), normal_end());
    }
}

pub fn a_second_ctrl_c_ends_a_game_that_hangs() {
    if !cfg!(unix) {
        return;
    }
    let mut probe = Probe::spawn(&mut Probe::command(None, "headless"));
    probe.say("wait");
    probe.until("waiting");
    // Two signals that are both pending count as one, so they are sent until it ends.
    let status = engine_core::testing::wait_for("the hung game to end", || {
        probe.process.signal("INT");
        probe.process.0.try_wait().unwrap()
    });
    assert_eq!(status.code(), Some(130));
}

pub fn a_panic_in_a_frame_still_shuts_down_once() {
    let Some(desktop) = Desktop::start() else { return };
    for role in ["window", "headless"] {
        let mut probe = Probe::spawn(Probe::command(Some(&desktop), role).stderr(Stdio::null()));
        probe.say("explode");
        assert_eq!(
            probe.end(),
            (Some(1), r#"ended with Err("panic: explode") after ["program.shutdown"]"#.into())
        );
    }
}

pub fn a_failed_start_is_the_runs_error() {
    let Some(desktop) = Desktop::start() else { return };
    assert_eq!(refusal(&mut Probe::command(Some(&desktop), "failing")), "no GPU driver");
}

/// The error of a run that never started, and printed nothing else.
fn refusal(command: &mut Command) -> String {
    let output = command.env("RUST_BACKTRACE", "1").output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(1), ""));
    let line = String::from_utf8(output.stdout).unwrap();
    line.strip_prefix("ended with Err(\"")
        .and_then(|rest| rest.strip_suffix("\") after []\n"))
        .expect(&line)
        .into()
}

pub fn no_display_is_one_line_that_names_headless() {
    if !cfg!(target_os = "linux") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let nowhere = folder.path().join("nothing");
    for (name, value) in
        [("DISPLAY", "".as_ref()), ("DISPLAY", "nonsense".as_ref()), ("WAYLAND_DISPLAY", &*nowhere)]
    {
        let mut command = Probe::command(None, "window");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        let error = refusal(command.env(name, value).env("XDG_RUNTIME_DIR", folder.path()));
        assert!(
            error.contains("no display") && error.contains("--headless") && !error.contains(".rs"),
            "{error}"
        );
    }
}

pub fn a_missing_keyboard_library_is_one_line_that_names_it() {
    let Some(desktop) = Desktop::start() else { return };
    for library in ["libxkbcommon-x11", "libxkbcommon"] {
        // The loader gives up at the first file of the right name.
        let folder = tempfile::tempdir().unwrap();
        for ending in ["so", "so.0"] {
            std::fs::write(folder.path().join(format!("{library}.{ending}")), "").unwrap();
        }
        let error = refusal(Probe::command(Some(&desktop), "window").env("LD_LIBRARY_PATH", folder.path()));
        assert!(error.contains(&format!("{library} is missing")) && error.contains("--headless"), "{error}");
    }
}
