//! The files that a run writes as it ends.

use std::fs::{self, OpenOptions};
use std::path::Path;

use engine_core::assets::Image;
use engine_core::{Config, Engine, Error, GameLogic, Result};
use serde_json::json;

const STANDARD_OUTPUT: &str = "-";

/// Finds an unwritable path before the run rather than after it, and changes nothing.
pub fn check_writable(config: &Config) -> Result {
    let report = config.report.as_deref().filter(|path| *path != STANDARD_OUTPUT);
    for path in [report, config.screenshot.as_deref(), config.record.as_deref()].into_iter().flatten() {
        let is_new = fs::symlink_metadata(path).is_err();
        OpenOptions::new().append(true).create(true).open(path).map_err(cannot_write(path))?;
        if is_new {
            fs::remove_file(path).map_err(cannot_write(path))?;
        }
    }
    Ok(())
}

pub fn write_report(path: &Path, frames: u64, steps: u64, engine: &Engine, game: &dyn GameLogic) -> Result {
    let watches = engine.watches(game);
    let (run, drawn) = (engine.time().run_stats(), engine.renderer().stats());
    let report = json!({
        "frames": frames,
        "steps": steps,
        "dropped_steps": run.dropped_steps,
        "stalls": run.stalls,
        "seconds": engine.time().elapsed().as_secs_f64(),
        "fps": run.frames.fps,
        "frame_ms": run.frames.frame_ms,
        "draw_calls": drawn.draw_calls,
        "sprites": drawn.sprites,
        "state_hash": format!("{:016x}", engine.state_hash(game)),
        "watches": watches.iter().collect::<std::collections::BTreeMap<_, _>>(),
    });
    let text = format!("{report:#}\n");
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

fn cannot_write(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |cause| format!("cannot write {}: {cause}", path.display()).into()
}
