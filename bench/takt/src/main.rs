//! Takt's side of every benchmark, through its public API. The first argument says which.

mod dig;
mod drawing;
mod formats;
mod kit;
mod latency;
mod lights;
mod maps;
mod online;
mod paths;
mod physics;
mod pictures;
mod preloading;
mod real;
mod replay;
mod state;
mod timing;
mod voices;

use std::process::ExitCode;

fn main() -> ExitCode {
    match scenes::argument::<String>(1).as_str() {
        "dig" => dig::time().expect("the cave is dug"),
        "latency" => latency::simulate(),
        "latency-weston" => return latency::weston::run(),
        "limiter" => timing::limiter(),
        "paths" => paths::time().expect("the caves are made"),
        "physics" => physics::run(),
        "format" => formats::time().expect("the file loads"),
        "map" => maps::scroll().expect("the map loads and draws"),
        "record-an-hour" => return replay::record_an_hour().expect("an hour is recorded"),
        "replay" => replay::time().expect("the game plays and replays"),
        "net-bytes" => online::count_bytes(scenes::argument(2)).expect("the match plays"),
        "rollback" => online::roll_back().expect("the match plays"),
        "state" => state::time().expect("the world is saved and loaded"),
        "step-cap" => timing::step_cap(),
        "voices" => voices::mix(),
        "write-pictures" => pictures::write(),
        scene @ ("horde" | "particles" | "menu" | "ui" | "ui-unrendered") => return kit::run(scene),
        "lights" => return app::run::<lights::Lights>(),
        "real-frame" => return app::run::<real::Real>(),
        "loading-preload" => return app::run::<preloading::Preloading>(),
        _ => return app::run::<drawing::Drawing>(),
    }
    ExitCode::SUCCESS
}
