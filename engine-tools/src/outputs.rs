//! The files that a run writes as it ends.

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;

use engine_core::assets::Image;
use engine_core::time::FrameTimes;
use engine_core::{Config, Engine, Error, GameLogic, Result, Watch};
use image::ImageFormat;
use serde::Serialize;

use crate::Director;
use crate::director::Progress;

const STANDARD_OUTPUT: &str = "-";
const VIDEOS: [&str; 5] = ["mp4", "webm", "mov", "mkv", "avi"];

/// Finds an unwritable path before the run rather than after it, and changes nothing.
pub fn check_writable(config: &Config) -> Result {
    for (path, format, rule) in [
        (&config.screenshot, ImageFormat::Png, "a screenshot is a PNG"),
        (&config.clip, ImageFormat::Gif, "a clip is a GIF"),
    ] {
        let is_video = |path: &Path| {
            path.extension().is_some_and(|end| VIDEOS.iter().any(|video| end.eq_ignore_ascii_case(video)))
        };
        let is_misnamed =
            |path: &&Path| is_video(path) || ImageFormat::from_path(path).is_ok_and(|named| named != format);
        if let Some(path) = path.as_deref().filter(is_misnamed) {
            return Err(format!("cannot write {}: {rule}, so its name must say so", path.display()).into());
        }
    }
    let report = config.report.as_deref().filter(|path| *path != STANDARD_OUTPUT);
    let world = config.save_world.as_deref();
    let files = [&config.screenshot, &config.clip, &config.record].map(Option::as_deref);
    for path in files.into_iter().chain([report, world]).flatten() {
        // A world may go on in the file that it came from.
        let first_world = config.load_world.iter().filter(|_| Some(path) != world);
        let inputs = config.script.iter().chain(&config.replay).chain(&config.resume).chain(first_world);
        let mut inputs = inputs.filter_map(|input| input.canonicalize().ok());
        if path.canonicalize().is_ok_and(|output| inputs.any(|input| input == output)) {
            return Err(format!("cannot write {}: it is also an input of this run", path.display()).into());
        }
        let is_new = fs::symlink_metadata(path).is_err();
        OpenOptions::new().append(true).create(true).open(path).map_err(cannot_write(path))?;
        if is_new {
            fs::remove_file(path).map_err(cannot_write(path))?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct Report<'a> {
    frames: u64,
    steps: u64,
    dropped_steps: u64,
    stalls: u64,
    seconds: f64,
    fps: f64,
    frame_ms: FrameTimes,
    draw_calls: u32,
    sprites: u32,
    state_hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    net: Option<NetReport>,
    watches: BTreeMap<&'a str, &'a Watch>,
}

#[derive(Serialize)]
struct NetReport {
    rollbacks: u64,
    longest_rollback: u64,
    ping_ms: f64,
    bytes_sent: u64,
}

/// Any more would show only the rounding of nanoseconds.
fn six_decimals(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

pub fn write_report(path: &Path, director: &Director, engine: &Engine, game: &mut dyn GameLogic) -> Result {
    let Progress { frames, steps } = director.progress;
    let watches = engine.watches(game);
    let (run, drawn) = (engine.time().run_stats(), engine.renderer().stats());
    let FrameTimes { p50, p90, p99, max } = run.frames.frame_ms;
    let [p50, p90, p99, max] = [p50, p90, p99, max].map(six_decimals);
    let report = Report {
        frames,
        steps,
        dropped_steps: run.dropped_steps,
        stalls: run.stalls,
        seconds: six_decimals(engine.time().elapsed().as_secs_f64()),
        fps: six_decimals(run.frames.fps),
        frame_ms: FrameTimes { p50, p90, p99, max },
        draw_calls: drawn.draw_calls,
        sprites: drawn.sprites,
        state_hash: format!("{:016x}", engine.state_hash(game)),
        net: director.online.rollbacks.map(|rollbacks| NetReport {
            rollbacks: rollbacks.count,
            longest_rollback: rollbacks.longest,
            ping_ms: director.online.ping_ms.unwrap_or(0).into(),
            bytes_sent: engine.net().bytes_sent(),
        }),
        watches: watches.iter().collect(),
    };
    let text = serde_json::to_string_pretty(&report)? + "\n";
    let written = match path == STANDARD_OUTPUT {
        true => crate::host::print(&text),
        false => fs::write(path, text),
    };
    written.map_err(cannot_write(path))
}

pub fn write_png(path: &Path, picture: &Image) -> Result {
    use image::ImageEncoder;

    let mut png = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new(&mut png);
    encoder.write_image(&picture.rgba, picture.size.x, picture.size.y, image::ExtendedColorType::Rgba8)?;
    fs::write(path, png).map_err(cannot_write(path))
}

/// Replaces the file wholly or not at all.
pub fn replace(path: &Path, bytes: &[u8]) -> Result {
    let write = || {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        if fs::metadata(&target).is_ok_and(|file| !file.is_file()) {
            return fs::write(target, bytes);
        }
        let mut file = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(file.persist(target).map(drop)?)
    };
    write().map_err(cannot_write(path))
}

fn cannot_write(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |cause| format!("cannot write {}: {cause}", path.display()).into()
}
