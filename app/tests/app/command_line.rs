use std::fs;
use std::process::Command;

use crate::process::{example, game, report, write};

fn assert_one_line(command: &mut Command, status: i32, causes: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(status), 1), "{message}");
    assert!(causes.iter().all(|cause| message.contains(cause)), "{message}");
}

#[test]
fn the_report_counts_exactly() {
    let run = report(game().args(["--frames", "600"]));
    assert_eq!([&run["frames"], &run["steps"], &run["dropped_steps"]], [600, 1200, 0]);
    assert_eq!([&run["seconds"], &run["fps"]], [10.0, 60.0]);
    assert!((run["frame_ms"]["p99"].as_f64().unwrap() - 16.667).abs() < 0.01);
    for watch in ["player_x", "player_y", "level", "won"] {
        assert!(!run["watches"][watch].is_null(), "{watch}");
    }
}

#[test]
fn a_limit_on_steps_stops_inside_a_frame() {
    for (steps, frames) in [(0, 1), (1, 1), (9, 3)] {
        let run = report(game().args(["--fps", "30", "--steps", &steps.to_string()]));
        assert_eq!([&run["steps"], &run["frames"]], [steps, frames]);
    }
}

#[test]
fn a_paused_run_with_no_script_left_ends() {
    let folder = tempfile::tempdir().unwrap();
    let script = write(folder.path(), "pause.txt", "0.1 tap F3\n0.5 tap F5");
    assert_eq!(report(game().args(["--steps", "1000", "--script"]).arg(script))["steps"], 60);
    let script = write(folder.path(), "resume.txt", "0.1 tap F3\n0.501 tap F5\n0.502 tap F5");
    assert_eq!(report(game().args(["--steps", "1000", "--script"]).arg(script))["steps"], 1000);
}

#[test]
fn one_script_gives_one_state_at_any_frame_rate() {
    let folder = tempfile::tempdir().unwrap();
    let text = "0.25 down ArrowRight\n0.903 tap Space\n1.7 down Space\n2.01 up Space\n3.333 down R\n3.9 up R\n\
                5 tap Space\n6.5 up ArrowRight\n7 down A\n7.61 up A";
    let script = write(folder.path(), "play.txt", text);
    let hash = |fps| {
        report(game().args(["--steps", "1200", "--fps", fps, "--script"]).arg(&script))["state_hash"].take()
    };
    assert_eq!(["60", "144", "1000", "59.94", "10"].map(hash), [(); 5].map(|()| hash("30")));
    assert_ne!(hash("60"), report(game().args(["--steps", "1200"]))["state_hash"]);
}

#[test]
fn a_bad_flag_is_one_line_and_status_two() {
    for (flag, value, cause) in [
        ("--fps", "0", "must be 1 to"),
        ("--fps", "-5", "must be 1 to"),
        ("--fps", "nan", "NaN"),
        ("--fps", "fast", "expected a number"),
        ("--size", "0x0", "each side must be"),
        ("--size", "99999x10", "each side must be"),
        ("--size", "big", "such as 1280x720"),
        ("--vsync", "maybe", "on or off"),
        ("--frames", "0", "0"),
        ("--speed", "3", "unexpected"),
    ] {
        assert_one_line(game().args(["--headless", flag, value]), 2, &[flag, cause]);
    }
}

#[test]
fn an_unwritable_path_is_found_before_the_run_and_harms_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let earlier = write(folder.path(), "earlier.json", "precious");
    for flag in ["--report", "--screenshot", "--record"] {
        // With no limit on frames, a run that had begun would never end.
        let mut command = game();
        command
            .arg("--headless")
            .arg("--report")
            .arg(&earlier)
            .arg(flag)
            .arg(folder.path().join("absent/out"));
        assert_one_line(&mut command, 1, &["cannot write", "absent"]);
    }
    assert_eq!(fs::read_to_string(earlier).unwrap(), "precious");
}

#[test]
fn a_bad_script_line_is_named_by_its_number() {
    let folder = tempfile::tempdir().unwrap();
    let script = write(folder.path(), "bad.txt", "# start\n0.1 tap Space\n0.2 tap Spacebar");
    assert_one_line(
        game().args(["--headless", "--script"]).arg(script),
        1,
        &["bad.txt", "line 3", "Spacebar"],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_or_driver_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    assert_one_line(game().arg("--data-dir").arg(folder.path()), 1, &["display", "--headless"]);

    let without_driver = || {
        let mut command = game();
        command.env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", "/dev/null").args(["--frames", "1"]);
        command
    };
    assert_eq!(report(&mut without_driver())["frames"], 1);
    let mut command = without_driver();
    command.args(["--headless", "--screenshot"]).arg(folder.path().join("frame.png"));
    assert_one_line(&mut command, 1, &["mesa-vulkan-drivers"]);
}

#[test]
fn flags_override_stored_settings_for_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let settings = write(folder.path(), "settings.toml", "[window]\nfps = 30\n");
    let steps = |flags: &[&str]| {
        report(game().args(["--frames", "40", "--data-dir"]).arg(folder.path()).args(flags))["steps"].take()
    };
    assert_eq!([steps(&[]), steps(&["--fps", "40"]), steps(&[])], [160, 120, 160]);
    assert_eq!(fs::read_to_string(settings).unwrap(), "[window]\nfps = 30\n");
}

#[test]
fn every_example_runs_and_draws_without_a_warning() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");
    let mut count = 0;
    for source in fs::read_dir(examples).unwrap().map(|entry| entry.unwrap().path()) {
        let Some(name) = source.file_name().unwrap().to_str().unwrap().strip_suffix(".rs") else { continue };
        let mut command = example(name);
        // As on a bare machine.
        command.env_remove("LANGUAGE").env_remove("LC_ALL").env_remove("LC_MESSAGES").env_remove("LANG");
        if name == "view" {
            command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/screenshot.png"));
        }
        let output = command.args(["--headless", "--frames", "30", "--report", "-"]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{name}");
        let run = crate::process::report_in(&output);
        assert!(run["frames"] == 30 && run["sprites"].as_u64() > Some(0), "{name}: {run}");
        count += 1;
    }
    assert!(count > 10);
}
