use std::process::ExitCode;

use engine_core::{Config, Engine, GameLogic, Launch, Result, Starter, Subsystems};
use engine_tools::{Flags, Inspectable, Tools};

use crate::application::Application;
use crate::subsystems::{self, HeadlessWindow};

/// Reads the command line and runs the game `G` until it ends.
pub fn run<G: GameLogic>() -> ExitCode {
    run_on::<G>(|_| {})
}

/// Like [`run`], for a game whose defaults depend on its command line. `configure` sees the flags and
/// arguments; the player's settings and the flags then override what it sets, as they do any default.
pub fn run_with<G: GameLogic>(configure: impl FnOnce(&mut Config) -> Result) -> ExitCode {
    let with_flags = |config: &mut Config, flags: &Flags| {
        flags.apply(config);
        configure(config)
    };
    launch::<G>(with_flags, |_| {})
}

/// Like [`run`], with some subsystems replaced.
pub fn run_on<G: GameLogic>(swap: impl FnOnce(&mut Subsystems) + 'static) -> ExitCode {
    launch::<G>(|_, _| Ok(()), swap)
}

fn launch<G: GameLogic>(
    configure: impl FnOnce(&mut Config, &Flags) -> Result,
    swap: impl FnOnce(&mut Subsystems) + 'static,
) -> ExitCode {
    engine_tools::run_process(|| {
        let (mut config, flags) = (G::config(), Flags::from_command_line());
        if let Some(outcome) = flags.run_command() {
            return outcome;
        }
        configure(&mut config, &flags)?;
        let tools = Tools::new::<G>(&mut config, &flags, subsystems::player_data)?;

        let platform_config = config.clone();
        let start: Launch = Box::new(|window| {
            let mut chosen = subsystems::choose(&config, window);
            swap(&mut chosen);
            Box::pin(async { Ok(Box::new(Application::<G>::start(config, chosen, tools).await?) as _) })
        });
        subsystems::run_platform(&platform_config, start)
    })
}

impl<G: GameLogic> Inspectable for Application<G> {
    type Game = G;

    fn start_headless(mut config: Config, swap: impl FnOnce(&mut Subsystems)) -> Result<Self> {
        let tools = Tools::new::<G>(&mut config, &Flags::default(), subsystems::player_data)?;
        let window = Starter::new(|startup| Ok(HeadlessWindow::new(&startup.config)));
        let mut chosen = subsystems::choose(&config, window);
        swap(&mut chosen);
        pollster::block_on(Self::start(config, chosen, tools))
    }

    fn parts(&self) -> (&Engine, &G) {
        (&self.engine, &self.game)
    }

    fn parts_mut(&mut self) -> (&mut Engine, &mut G) {
        (&mut self.engine, &mut self.game)
    }
}
