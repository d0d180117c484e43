use std::process::ExitCode;

use engine_core::{Config, Engine, GameLogic, Launch, Result, Starter, Subsystems};
use engine_tools::{Flags, Inspectable, Tools};

use crate::application::{Application, step};
use crate::subsystems::{self, HeadlessWindow};

/// Reads the command line and runs the game `G` until it ends.
pub fn run<G: GameLogic>() -> ExitCode {
    launch::<G>(|_| Ok(()), |_| {})
}

/// Like [`run`], with a last word on the [`Config`] once settings and flags have been read.
pub fn run_with<G: GameLogic>(configure: impl FnOnce(&mut Config) -> Result) -> ExitCode {
    launch::<G>(configure, |_| {})
}

/// Like [`run`], with some subsystems replaced.
pub fn run_on<G: GameLogic>(swap: impl FnOnce(&mut Subsystems) + 'static) -> ExitCode {
    launch::<G>(|_| Ok(()), swap)
}

fn launch<G: GameLogic>(
    configure: impl FnOnce(&mut Config) -> Result,
    swap: impl FnOnce(&mut Subsystems) + 'static,
) -> ExitCode {
    engine_tools::run_process(|| {
        let mut config = G::config();
        let tools = Tools::new::<G>(&mut config, &Flags::from_command_line(), subsystems::player_data, step)?;
        configure(&mut config)?;

        let platform_config = config.clone();
        let start: Launch = Box::new(|window| {
            let mut chosen = subsystems::choose(&config, window, tools.saves());
            swap(&mut chosen);
            Box::pin(async {
                Ok(Box::new(Application::<G>::start(config, chosen, Box::new(tools)).await?) as _)
            })
        });
        subsystems::run_platform(&platform_config, start)
    })
}

impl<G: GameLogic> Inspectable for Application<G> {
    type Game = G;

    fn start_headless(mut config: Config) -> Result<Self> {
        let tools = Tools::new::<G>(&mut config, &Flags::default(), subsystems::player_data, step)?;
        let window = Starter::new(|startup| Ok(HeadlessWindow::new(&startup.config)));
        let chosen = subsystems::choose(&config, window, tools.saves());
        pollster::block_on(Self::start(config, chosen, Box::new(tools)))
    }

    fn parts(&self) -> (&Engine, &G) {
        (&self.engine, &self.game)
    }

    fn parts_mut(&mut self) -> (&mut Engine, &mut G) {
        (&mut self.engine, &mut self.game)
    }
}
