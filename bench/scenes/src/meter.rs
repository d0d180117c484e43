use std::time::{Duration, Instant, SystemTime};

use crate::report;

/// Both the warm-up and the measurement take at least this many frames, however slow.
const LEAST_FRAMES: usize = 3;
const WARM_UP: Duration = Duration::from_millis(500);

/// The clock that the runner, the contenders and `perf` have in common.
pub fn unix_seconds() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().expect("the clock is past 1970").as_secs_f64()
}

/// Times frames: a warm-up, then `BENCH_SECONDS` seconds. With 0, it ends after the first frame.
pub struct Meter {
    length: Duration,
    /// When each frame of the present stage began.
    starts: Vec<Instant>,
    stage: Stage,
}

#[derive(PartialEq)]
enum Stage {
    WarmUp,
    Measure,
    Done,
}

impl Meter {
    /// Make it just before loading the scene.
    pub fn start() -> Self {
        let seconds = std::env::var("BENCH_SECONDS").map_or(2.0, |text| text.parse().expect("seconds"));
        report("loading_at", [unix_seconds()]);
        let starts = Vec::with_capacity(1 << 14);
        Self { length: Duration::from_secs_f64(seconds), starts, stage: Stage::WarmUp }
    }

    /// Call it first thing in each frame. It returns true once the program should end.
    pub fn frame(&mut self) -> bool {
        let now = Instant::now();
        self.starts.push(now);
        let frames = self.starts.len() - 1;
        let lasted = |length| frames >= LEAST_FRAMES && now - self.starts[0] >= length;
        match self.stage {
            Stage::WarmUp if frames == 1 && self.length.is_zero() => {
                report("first_frame_at", [unix_seconds()]);
                self.stage = Stage::Done;
            }
            Stage::WarmUp if lasted(WARM_UP) => {
                self.starts.drain(..frames);
                self.stage = Stage::Measure;
            }
            Stage::Measure if lasted(self.length) => {
                let end = unix_seconds();
                report("span", [end - (now - self.starts[0]).as_secs_f64(), end]);
                report(
                    "frame_ms",
                    self.starts.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1e3),
                );
                report("peak_mb", peak_megabytes());
                self.stage = Stage::Done;
            }
            _ => {}
        }
        self.stage == Stage::Done
    }
}

fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
