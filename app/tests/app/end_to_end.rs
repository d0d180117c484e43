//! The real binary in a real window, with real key presses.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use engine_core::testing::{Desktop, Process, skip, wait_for};
use serde_json::Value;
use tempfile::TempDir;

use crate::process::{game, report, report_in};

struct Play {
    process: Process,
    window: String,
    folder: TempDir,
    desktop: Desktop,
}

impl Play {
    fn start() -> Option<Self> {
        let (desktop, folder) = (Desktop::start()?, tempfile::tempdir().unwrap());
        let mut probe = game();
        probe
            .args(["--headless", "--frames=1", "--size=960x540", "--screenshot=first.png"])
            .current_dir(&folder);
        if !probe.status().unwrap().success() {
            skip("a GPU driver");
            return None;
        }
        let mut command = desktop.command(env!("CARGO_BIN_EXE_app"));
        command.args(["--size=960x540", "--record=run.takt", "--report=report.json", "--data-dir=data"]);
        let process = Process(command.current_dir(&folder).spawn().unwrap());
        let window = desktop.focused_window(&process);
        Some(Self { process, window, folder, desktop })
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Waits for at least a second of play, by the game's own clock: the recording grows once a second.
    fn play_a_second(&self) {
        let length = || fs::metadata(self.file("run.takt")).map_or(0, |file| file.len());
        for _ in 0..2 {
            let before = length();
            wait_for("the game to play on", || (length() > before).then_some(()));
        }
    }

    /// The colours of the window, as the display has them.
    fn pixels(&self) -> Vec<[u8; 3]> {
        let dump = self
            .desktop
            .command("xwd")
            .args(["-nobdrs", "-silent", "-id", &self.window])
            .output()
            .unwrap()
            .stdout;
        let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap()) as usize;
        let (header_bytes, pixel_bytes, palette_entries) = (field(0), field(11) / 8, field(19));
        let pixels = dump[header_bytes + 12 * palette_entries..].chunks_exact(pixel_bytes);
        pixels.map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect()
    }

    fn interrupt(&mut self) -> Value {
        self.process.signal("INT");
        assert!(self.process.wait().success());
        serde_json::from_slice(&fs::read(self.file("report.json")).unwrap()).unwrap()
    }

    fn assert_replays_to(&self, played: &Value) {
        let replayed = report(game().arg("--replay").arg(self.file("run.takt")));
        for figure in ["state_hash", "frames", "steps", "dropped_steps", "seconds", "watches"] {
            assert_eq!(replayed[figure], played[figure], "{figure}");
        }
        let fps = [played, &replayed].map(|run| run["fps"].as_f64().unwrap());
        assert!((fps[0] / fps[1] - 1.0).abs() < 0.05, "{fps:?}");
    }
}

#[test]
fn real_keys_move_the_player_and_the_run_replays_in_a_new_process() {
    let Some(mut play) = Play::start() else { return };
    play.play_a_second();
    let first_frame = image::open(play.file("first.png")).unwrap().into_rgb8();
    let palette: HashSet<_> = first_frame.pixels().map(|pixel| pixel.0).collect();
    let shown = play.pixels();
    let known: Vec<_> = shown.iter().filter(|color| palette.contains(*color)).collect();
    assert_eq!(shown.len(), 960 * 540);
    assert!(known.len() > shown.len() * 8 / 10, "the window shows something else");
    assert!(HashSet::<_>::from_iter(known).len() >= 12, "the window is nearly blank");

    play.desktop.xdotool("keydown Right key space");
    play.process.signal("STOP");
    play.desktop.xdotool("sleep 0.3 key space");
    play.process.signal("CONT");
    play.play_a_second();
    play.desktop.xdotool("keyup Right key r");
    let played = play.interrupt();

    let x = |report: &Value| report["watches"]["player_x"].as_f64().unwrap();
    assert!(x(&played) > x(&report(game().arg("--frames=1"))) + 30.0, "{played}");
    assert!(played["frame_ms"]["max"].as_f64() > Some(250.0), "the frames were meant to be uneven");
    play.assert_replays_to(&played);
}

#[test]
fn a_storm_of_window_changes_leaves_a_game_that_runs_and_replays() {
    let Some(mut play) = Play::start() else { return };
    play.desktop.xdotool("keydown Right");
    for round in 0..40 {
        let (window, side) = (&play.window, 1 + round * 37 % 700);
        play.desktop.xdotool(&format!("windowsize {window} {side} {}", 701 - side));
        if round % 8 == 0 {
            play.desktop.xdotool(&format!("windowminimize --sync {window} windowactivate --sync {window}"));
        }
    }
    play.play_a_second();
    let played = play.interrupt();
    play.assert_replays_to(&played);
}

#[test]
fn a_killed_run_replays_its_whole_seconds_and_says_so() {
    let Some(mut play) = Play::start() else { return };
    play.play_a_second();
    play.play_a_second();
    play.process.signal("KILL");
    play.process.wait();

    let output =
        game().args(["--headless", "--report=-", "--replay"]).arg(play.file("run.takt")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cut short"));
    assert!(report_in(&output)["seconds"].as_f64() >= Some(2.0));
}
