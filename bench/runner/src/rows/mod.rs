//! Every group of rows.

mod builds;
mod drawing;
mod kit;
mod loading;
mod maps;
mod paths;
mod physics;
mod replay;
mod state;
mod timing;
mod voices;
mod workshop;

use anyhow::Result;

use crate::bench::{Bench, TAKT};
use crate::row::Row;

/// Where no other target is set: twice as fast as the best peer.
const TWICE_AS_FAST: f64 = 0.5;

/// The group that is for a machine with a GPU. It needs no display, and runs only when it is named.
pub const OFF_SCREEN: &str = "off-screen";

const EVERY_ENGINE: &[&str] = &[TAKT, "ggez", "macroquad", "bevy"];
const SMALL_ENGINES: &[&str] = &[TAKT, "ggez", "macroquad"];

/// What a name on the command line stands for.
pub struct Group {
    pub name: &'static str,
    /// The contenders to build first.
    pub programs: &'static [&'static str],
    pub measure: Measure,
}

/// It is given the group's name.
type Measure = fn(&mut Bench, &str) -> Result<Vec<Row>>;

const fn group(name: &'static str, programs: &'static [&'static str], measure: Measure) -> Group {
    Group { name, programs, measure }
}

pub const GROUPS: &[Group] = &[
    group("limiter", &[TAKT], timing::limiter),
    group("pacing", &[TAKT, "framepace"], timing::pacing),
    group("latency", &[TAKT], timing::simulated_lag),
    group("latency-weston", &[TAKT], timing::lag),
    group("real-frame", SMALL_ENGINES, drawing::real_frame),
    group("sprites-scaled", EVERY_ENGINE, drawing::scaled_sprites),
    group("sprites", EVERY_ENGINE, drawing::sprites),
    group("sprites-mixed", SMALL_ENGINES, drawing::mixed_sprites),
    group("frame", EVERY_ENGINE, drawing::frame),
    group("memory", EVERY_ENGINE, drawing::memory),
    group("sprites-rotated", SMALL_ENGINES, drawing::other_sprites),
    group("sprites-y-sorted", SMALL_ENGINES, drawing::other_sprites),
    group("sprites-offscreen", SMALL_ENGINES, drawing::other_sprites),
    group("shapes", &[TAKT, "macroquad"], drawing::shapes),
    group("meshes", &[TAKT, "macroquad"], drawing::meshes),
    group("lights", &[TAKT, "bevy"], drawing::lights),
    group("text", SMALL_ENGINES, drawing::text),
    group("text-changing", SMALL_ENGINES, drawing::text),
    group("text-new", SMALL_ENGINES, drawing::text),
    group(OFF_SCREEN, &[TAKT], drawing::off_screen),
    group("physics", physics::SOLVERS, physics::stepping),
    group("physics-pile", physics::SOLVERS, physics::stepping),
    group("physics-accuracy", physics::ON_RAPIER, physics::accuracy),
    group("physics-asleep", physics::ON_RAPIER, physics::few_awake),
    group("churn", physics::ON_RAPIER, physics::churn),
    group("queries", physics::ON_RAPIER, physics::queries),
    group("tile-colliders", &[TAKT], physics::tile_colliders),
    group("dig", &[TAKT], physics::dig),
    group("snapshot", &[TAKT], physics::snapshots),
    group("replay", &[TAKT], replay::rows),
    group("state", &[TAKT], state::worlds),
    group("rollback", &[TAKT, "bevy-ggrs"], state::rollback),
    group("net-bytes", &[TAKT], state::bytes),
    group("voices", voices::MIXERS, voices::rows),
    group("loading", SMALL_ENGINES, loading::pictures),
    group("loading-preload", SMALL_ENGINES, loading::preloaded_pictures),
    group("formats", &[TAKT], loading::formats),
    group("tilemap", &[TAKT], maps::rows),
    group("start-up", EVERY_ENGINE, loading::start_up),
    group("paths", paths::FINDERS, paths::rows),
    group("horde", &[TAKT], kit::horde),
    group("particles", &[TAKT], kit::particles),
    group("menu", &[TAKT], kit::menu),
    group("ui", &[TAKT, "egui"], kit::ui),
    group("step-cap", &[TAKT], timing::step_cap),
    group("dev-game", &["app"], builds::dev_game),
    group("rebuild", &["app", "wgpu"], builds::rebuild),
    group("edit", &["app", "cargo-takt"], workshop::edit),
    group("web-size", &["cargo-takt"], workshop::web_size),
    group("first-build", &[], builds::first_build),
    group("size", &[], builds::size),
];
