use std::path::PathBuf;
use std::time::Duration;

use crate::Result;
use crate::assets::AssetSource;
use crate::audio::Volumes;
use crate::canvas::Resolution;
use crate::input::Bindings;
use crate::math::{UVec2, Vec2, uvec2, vec2};
use crate::net::Match;
use crate::time::FrameCap;
use crate::window::Placement;

/// How a run is set up. A game gives its defaults in [`GameLogic::config`](crate::GameLogic::config),
/// and the command line overrides them.
#[derive(Clone, Debug)]
pub struct Config {
    /// Names the game's data folder, and marks its recordings and saved worlds. Never change it once the
    /// game is out. Left empty, it is the title.
    pub id: String,
    /// The game's own version, such as `env!("CARGO_PKG_VERSION")`: for crash notes, and to keep other
    /// versions out of a match.
    pub version: String,
    /// The window's title. Left empty, it becomes the name of the game's crate.
    pub title: String,
    /// The game's files: `engine_core::assets!("assets")`.
    pub assets: AssetSource,
    /// The size of the window in logical pixels, or of the off-screen target.
    pub size: UVec2,
    /// Where the window opens. `None` is the middle of the main monitor.
    pub placement: Option<Placement>,
    /// Whether to start in borderless fullscreen.
    pub fullscreen: bool,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// The most frames a second.
    pub frame_cap: FrameCap,
    /// Whether the measured frame rate is drawn in a corner.
    pub show_fps: bool,
    /// The size that the game is designed for, whatever the window's.
    pub resolution: Resolution,
    /// Hard-edged images of even texels, with sprites and cameras on whole physical pixels.
    pub pixel_art: bool,
    /// How loud music and sounds start out.
    pub volumes: Volumes,
    /// The game's actions, and the controls that trigger them by default.
    pub bindings: Bindings,

    /// Physics steps a second.
    pub physics_hz: u32,
    /// The most steps in one frame; a slower frame drops the rest, and the game slows down. It grows
    /// by itself to cover two frame periods, so a low frame cap or a high time scale drops nothing.
    pub max_steps_per_frame: u32,
    /// Acceleration of free bodies, in pixels per second squared.
    pub gravity: Vec2,
    /// The length that the solver takes for a metre: about the height of the hero.
    pub pixels_per_meter: f32,
    /// The random seed. `None` is a fresh one in a window, and 0 headless.
    pub seed: Option<u64>,
    /// The most bytes that rewind may remember; the oldest steps go first. 0 turns it off.
    pub rewind_budget: usize,
    /// The most bytes that the timeline's slots may hold; the one unused for longest goes first.
    pub slot_budget: usize,
    /// Whether F3 opens the debug overlay, which can also slow and rewind the game. On in a dev build.
    pub debug_overlay: bool,
    /// Whether a build with the feature `inspector` uses it. On in a dev build, and off in a `Harness`.
    pub inspector: bool,
    /// Whether a step that comes out otherwise when a rewind runs it again is reported. On in a dev build.
    pub check_rewinds: bool,
    /// Run each step twice, and end the run at the first difference.
    pub sync_test: bool,

    /// No window, devices or waiting; each frame advances exactly one period of the cap.
    pub headless: bool,
    /// Whether a headless run draws its frames off screen. A screenshot or a clip implies it.
    pub offscreen: bool,
    /// Stop after this many frames.
    pub frames: Option<u64>,
    /// Stop after exactly this many forward physics steps.
    pub steps: Option<u64>,
    /// An input script to play.
    pub script: Option<PathBuf>,
    /// Where to write a recording of the run.
    pub record: Option<PathBuf>,
    /// A recording to play back and verify.
    pub replay: Option<PathBuf>,
    /// A recording whose input is played at full speed, before the player takes over.
    pub resume: Option<PathBuf>,
    /// A match to host or join from the start.
    pub online: Option<Match>,
    /// The round trip to feign. Each machine puts off what it sends by about half of it.
    pub net_lag: Duration,
    /// The share of the packets that it sends to lose on purpose, from 0 to 1.
    pub net_loss: f32,
    /// A saved world to start from.
    pub load_world: Option<PathBuf>,
    /// Set by the engine when the run goes on from a saved world, as after a reload of the code. A game
    /// then skips its title screen.
    pub continued: bool,
    /// Where to write the world on exit.
    pub save_world: Option<PathBuf>,
    /// Where saves, settings and crash files go. `None` is the platform's folder, or nowhere headless.
    pub data_dir: Option<PathBuf>,
    /// Where to write the last frame, as PNG.
    pub screenshot: Option<PathBuf>,
    /// Where to write the run, as a GIF.
    pub clip: Option<PathBuf>,
    /// Where to write the JSON report on exit; `-` is standard output.
    pub report: Option<PathBuf>,
    /// The command-line arguments that are not flags.
    pub args: Vec<String>,
}

impl Default for Config {
    fn default() -> Self {
        let is_dev_build = env!("TAKT_PROFILE") == "debug";
        Self {
            id: String::new(),
            version: String::new(),
            title: String::new(),
            assets: AssetSource::None,
            size: uvec2(1280, 720),
            placement: None,
            fullscreen: false,
            vsync: true,
            frame_cap: FrameCap::Display,
            show_fps: true,
            resolution: Resolution::Window,
            pixel_art: false,
            volumes: Volumes::default(),
            bindings: Bindings::new(),
            physics_hz: 120,
            max_steps_per_frame: 12,
            gravity: vec2(0.0, 980.0),
            pixels_per_meter: 32.0,
            seed: None,
            rewind_budget: 64 << 20,
            slot_budget: 256 << 20,
            debug_overlay: is_dev_build,
            inspector: is_dev_build,
            check_rewinds: is_dev_build,
            sync_test: false,
            headless: false,
            offscreen: false,
            frames: None,
            steps: None,
            script: None,
            record: None,
            replay: None,
            resume: None,
            online: None,
            net_lag: Duration::ZERO,
            net_loss: 0.0,
            load_world: None,
            continued: false,
            save_world: None,
            data_dir: None,
            screenshot: None,
            clip: None,
            report: None,
            args: Vec::new(),
        }
    }
}

impl Config {
    /// The longest side of a window or target, which no GPU exceeds. A device may allow less.
    pub const MAX_SIDE: u32 = 32_768;
    /// The highest physics rate.
    pub const MAX_PHYSICS_HZ: u32 = 10_000;

    /// The [`id`](Self::id), or else the title.
    pub fn game_id(&self) -> &str {
        if self.id.is_empty() { &self.title } else { &self.id }
    }

    /// Refuses a size that no window or target can have.
    pub fn check_size(size: UVec2) -> Result {
        if size.min_element() == 0 || size.max_element() > Self::MAX_SIDE {
            let most = Self::MAX_SIDE;
            return Err(
                format!("the size is {}x{}, but each side must be 1 to {most}", size.x, size.y).into()
            );
        }
        Ok(())
    }

    /// Refuses values that no run can work with, naming the field.
    pub fn check(&self) -> Result {
        let Self { size, physics_hz, gravity, pixels_per_meter, .. } = *self;
        self.frame_cap.check()?;
        self.volumes.check()?;
        self.bindings.check()?;
        self.online.iter().try_for_each(Match::check)?;
        Self::check_size(size)?;
        let fault = if let Some(design) = self.resolution.size().filter(|size| size.min_element() == 0) {
            format!("resolution is {}x{}, but each side must be at least 1", design.x, design.y)
        } else if !(1..=Self::MAX_PHYSICS_HZ).contains(&physics_hz) {
            format!("physics_hz is {physics_hz}, but must be 1 to {}", Self::MAX_PHYSICS_HZ)
        } else if self.max_steps_per_frame == 0 {
            "max_steps_per_frame is 0, but must be at least 1".into()
        } else if !gravity.is_finite() {
            format!("gravity is {gravity}, but must be finite")
        } else if !(pixels_per_meter.is_finite() && pixels_per_meter > 0.0) {
            format!("pixels_per_meter is {pixels_per_meter}, but must be above 0")
        } else {
            return Ok(());
        };
        Err(fault.into())
    }
}
