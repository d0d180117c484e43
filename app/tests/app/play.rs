//! The real binary in a real window, recording its run.

use std::fs;
use std::path::PathBuf;

use engine_core::testing::{Desktop, Process, skip, wait_for};
use serde_json::Value;
use tempfile::TempDir;

use crate::process::{game, report};

pub struct Play {
    pub process: Process,
    pub window: String,
    pub folder: TempDir,
    pub desktop: Desktop,
}

impl Play {
    pub fn start() -> Option<Self> {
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
        command.stderr(fs::File::create(folder.path().join("log.txt")).unwrap());
        let process = Process(command.current_dir(&folder).spawn().unwrap());
        let window = desktop.focused_window(&process);
        Some(Self { process, window, folder, desktop })
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Waits for at least a second of play, by the game's own clock: the recording grows once a second.
    pub fn play_a_second(&self) {
        let length = || fs::metadata(self.file("run.takt")).map_or(0, |file| file.len());
        for _ in 0..2 {
            let before = length();
            wait_for("the game to play on", || (length() > before).then_some(()));
        }
    }

    /// The colours of the window, as the display has them.
    pub fn pixels(&self) -> Vec<[u8; 3]> {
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

    /// The lines that the engine has logged. Drivers print others.
    pub fn warnings(&self) -> Vec<String> {
        let log = fs::read_to_string(self.file("log.txt")).unwrap();
        log.lines()
            .filter(|line| line.starts_with("warn:") && !line.contains("sound"))
            .map(Into::into)
            .collect()
    }

    pub fn interrupt(&mut self) -> Value {
        self.process.signal("INT");
        assert!(self.process.wait().success());
        serde_json::from_slice(&fs::read(self.file("report.json")).unwrap()).unwrap()
    }

    pub fn assert_replays_to(&self, played: &Value) {
        let replayed = report(game().arg("--replay").arg(self.file("run.takt")));
        for figure in ["state_hash", "frames", "steps", "dropped_steps", "seconds", "watches"] {
            assert_eq!(replayed[figure], played[figure], "{figure}");
        }
        let fps = [played, &replayed].map(|run| run["fps"].as_f64().unwrap());
        assert!((fps[0] / fps[1] - 1.0).abs() < 0.05, "{fps:?}");
    }
}
