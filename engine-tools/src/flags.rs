use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use engine_core::Config;
use engine_core::math::{UVec2, uvec2};
use engine_core::net::Match;
use engine_core::time::FrameCap;

use crate::host;

/// The command line that every game takes. A flag that is absent leaves the game's default.
#[derive(Debug, Default, Parser)]
#[command(about = None, long_about = None, args_override_self = true)]
pub struct Flags {
    /// Frame cap, which may be fractional [default: the display's rate]
    #[arg(long, value_name = "N|uncapped", allow_negative_numbers = true)]
    fps: Option<FrameCap>,
    /// Wait for the display [default: on]
    #[arg(long, value_name = "on|off", value_parser = on_or_off)]
    vsync: Option<bool>,
    /// Size of the window or off-screen target
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
    /// Start in borderless fullscreen
    #[arg(long)]
    fullscreen: bool,
    /// No window, devices or waiting; each frame advances exactly 1/fps
    #[arg(long)]
    headless: bool,
    /// Stop after N frames
    #[arg(long, value_name = "N", value_parser = count)]
    frames: Option<u64>,
    /// Stop after exactly N forward physics steps
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Play input from a text file
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Write a recording of the run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a recording back and verify it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "script", "seed", "fps", "vsync", "size", "fullscreen", "load_world", "role", "args"])]
    replay: Option<PathBuf>,
    /// Play a recording's input at full speed, unverified, then hand over control
    #[arg(long, value_name = "FILE", conflicts_with_all = ["replay", "seed", "load_world", "role", "args"])]
    resume: Option<PathBuf>,
    /// Run each step twice, and fail at the first difference
    #[arg(long)]
    sync_test: bool,
    /// Start from a saved world
    #[arg(long, value_name = "FILE")]
    load_world: Option<PathBuf>,
    /// Write the world on exit
    #[arg(long, value_name = "FILE")]
    save_world: Option<PathBuf>,
    /// Host an online match at this address and port
    #[arg(long, value_name = "ADDRESS", group = "role")]
    host: Option<String>,
    /// Join the match at this address and port
    #[arg(long, value_name = "ADDRESS", group = "role", conflicts_with = "players")]
    join: Option<String>,
    /// Meet in this room of a signalling server: as the host with --players, else as a guest
    #[arg(long, value_name = "URL", group = "role")]
    room: Option<String>,
    /// How many players the match has room for [default: 2]
    #[arg(long, value_name = "N", requires = "role")]
    players: Option<usize>,
    /// How many must be there before it begins [default: all]
    #[arg(long, value_name = "N", requires = "players")]
    start_with: Option<usize>,
    /// How many play at this machine [default: 1]
    #[arg(long, value_name = "N", requires = "role")]
    local_players: Option<usize>,
    /// The match's secret [default: a host makes one]
    #[arg(long, value_name = "WORD", requires = "role")]
    code: Option<String>,
    /// A STUN server for --room, such as stun:example.org:3478
    #[arg(long, value_name = "URL", requires = "room")]
    stun: Option<String>,
    /// Feign this round trip, by putting off what is sent by half of it
    #[arg(long, value_name = "MS", value_parser = lag)]
    net_lag: Option<u64>,
    /// Lose this share of what is sent
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    net_loss: Option<f32>,
    /// Name the first field in which two saved worlds differ, and exit
    #[arg(long, value_name = "FILE", num_args = 2)]
    compare: Vec<PathBuf>,
    /// The random seed [default: random in a window, 0 headless]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the last frame as PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Write the run, or a replay, as a GIF
    #[arg(long, value_name = "FILE")]
    clip: Option<PathBuf>,
    /// On exit, write figures and watches as JSON; - is standard output
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Where saves, settings and crash files go
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Where `cargo takt dev` has one build of the game leave its world for the next
    #[arg(long, value_name = "DIR", hide = true)]
    pub(crate) hand_over: Option<PathBuf>,
    /// Passed to the game
    args: Vec<String>,
}

impl Flags {
    /// Reads the process's arguments. For a bad one it prints one line and exits with status 2.
    pub fn from_command_line() -> Self {
        let refuse = |mistake: &str| -> ! {
            host::show_failure(mistake);
            std::process::exit(2)
        };
        if !host::IS_DESKTOP {
            return Self::from_query(host::arguments()).unwrap_or_else(|mistake| refuse(&mistake));
        }
        Self::try_parse_from(host::arguments()).unwrap_or_else(|error| {
            if !error.use_stderr() {
                error.exit();
            }
            refuse(&format!("{} (see --help)", error.to_string().lines().next().unwrap_or_default()))
        })
    }

    /// The few that a page takes, without clap, which would add 60 kB to it. Other names may be the site's own.
    fn from_query(query: impl Iterator<Item = impl AsRef<OsStr>>) -> Result<Self, String> {
        let mut flags = Self::default();
        for pair in query {
            let pair = pair.as_ref().to_string_lossy();
            let (name, text) = pair.split_once('=').unwrap_or_default();
            let mistake = |cause: &str| format!("error: invalid value {text:?} for {name}: {cause}");
            let number = || text.parse::<u64>().map_err(|_| mistake("expected a whole number"));
            match name {
                "seed" => flags.seed = Some(number()?),
                "steps" => flags.steps = Some(number()?),
                "frames" => flags.frames = Some(count(text).map_err(mistake)?),
                "report" => flags.report = Some(text.into()),
                "replay" => flags.replay = Some(text.into()),
                "room" => flags.room = Some(text.into()),
                "players" => flags.players = Some(number()?.try_into().unwrap_or(usize::MAX)),
                "code" => flags.code = Some(text.into()),
                "stun" => flags.stun = Some(text.into()),
                "net-lag" => flags.net_lag = Some(lag(text).map_err(mistake)?),
                "net-loss" => flags.net_loss = Some(percent(text).map_err(mistake)?),
                _ => {}
            }
        }
        if flags.replay.is_some() && (flags.seed.is_some() || flags.room.is_some()) {
            return Err("error: replay cannot be used with seed or room".into());
        }
        Ok(flags)
    }

    /// Does what the flags ask for in place of a run, if anything.
    pub fn run_command(&self) -> Option<engine_core::Result> {
        let verdict = (!self.compare.is_empty()).then(|| crate::online::compare(&self.compare))?;
        Some(verdict.and_then(|difference| {
            Ok(host::print(&(difference.unwrap_or("the worlds are the same".into()) + "\n"))?)
        }))
    }

    fn online(&self) -> Option<Match> {
        let address = self.host.as_ref().or(self.join.as_ref()).or(self.room.as_ref())?;
        let room_for = self.players.or(self.host.as_ref().map(|_| 2));
        Some(Match {
            room_for,
            start_with: self.start_with.or(room_for).unwrap_or(2),
            local_players: self.local_players.unwrap_or(1),
            stun: self.stun.clone(),
            ..Match::join(address, self.code.as_deref().unwrap_or_default())
        })
    }

    /// Sets the fields of the flags that were given.
    pub fn apply(&self, config: &mut Config) {
        fn replace<T: Clone>(field: &mut Option<T>, flag: &Option<T>) {
            *field = flag.clone().or(field.take());
        }
        config.frame_cap = self.fps.unwrap_or(config.frame_cap);
        config.vsync = self.vsync.unwrap_or(config.vsync);
        config.size = self.size.unwrap_or(config.size);
        config.fullscreen |= self.fullscreen;
        config.headless |= self.headless;
        replace(&mut config.online, &self.online());
        config.net_lag = self.net_lag.map_or(config.net_lag, Duration::from_millis);
        config.net_loss = self.net_loss.unwrap_or(config.net_loss);
        config.sync_test |= self.sync_test;
        replace(&mut config.load_world, &self.load_world);
        replace(&mut config.save_world, &self.save_world);
        replace(&mut config.frames, &self.frames);
        replace(&mut config.steps, &self.steps);
        replace(&mut config.script, &self.script);
        replace(&mut config.record, &self.record);
        replace(&mut config.replay, &self.replay);
        replace(&mut config.resume, &self.resume);
        replace(&mut config.clip, &self.clip);
        replace(&mut config.seed, &self.seed);
        replace(&mut config.screenshot, &self.screenshot);
        replace(&mut config.report, &self.report);
        replace(&mut config.data_dir, &self.data_dir);
        // `run_with` applies the flags early, and may then have edited these.
        if config.args.is_empty() {
            config.args.clone_from(&self.args);
        }
    }
}

fn on_or_off(text: &str) -> Result<bool, &'static str> {
    match text.to_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err("expected on or off"),
    }
}

fn count(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|count| *count > 0).ok_or("expected a whole number from 1 up")
}

fn lag(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|lag| *lag <= 2000).ok_or("expected a whole number from 0 to 2000")
}

fn percent(text: &str) -> Result<f32, &'static str> {
    let number =
        text.trim_end_matches('%').parse::<f32>().ok().filter(|number| (0.0..=100.0).contains(number));
    number.map(|number| number / 100.0).ok_or("expected a number from 0 to 100")
}

fn size(text: &str) -> Result<UVec2, String> {
    let sides = text.split_once(['x', 'X']);
    let size = sides.and_then(|(width, height)| Some(uvec2(width.parse().ok()?, height.parse().ok()?)));
    let size = size.ok_or("expected a width and a height, such as 1280x720")?;
    Config::check_size(size).map(|()| size).map_err(|error| error.to_string())
}

#[test]
fn a_pages_query_means_what_the_command_line_does() {
    for query in [
        "seed=3 steps=0 frames=2 report=-",
        "replay=a=b",
        "room=ws://a players=3 code=c stun=d net-lag=9 net-loss=5",
    ] {
        let words = query.split(' ').map(|pair| format!("--{pair}"));
        let typed = Flags::parse_from(["game".into()].into_iter().chain(words));
        let queried = Flags::from_query(query.split(' ').chain(["script=x", "from=itch"])).unwrap();
        assert_eq!(format!("{queried:?}"), format!("{typed:?}"));
    }
    for query in ["seed=x", "frames=0", "net-lag=2001", "replay=a seed=1"] {
        assert!(Flags::from_query(query.split(' ')).is_err(), "{query}");
    }
}
