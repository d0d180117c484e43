use std::io::Write;
use std::process::ExitCode;

use engine_core::{Result, catch_panic};

/// The graphics stack warns about drivers that it then does not use. `RUST_LOG` overrides this.
const DEFAULT_LOG: &str = "warn,wgpu_hal=off,wgpu_core=error,winit=error,symphonia=off";

/// Runs the whole of a game's `main`: logs go to standard error, and a failure becomes one line there
/// and exit status 1.
pub fn run_process(main: impl FnOnce() -> Result) -> ExitCode {
    let mut logger = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(DEFAULT_LOG));
    logger
        .format(|out, record| writeln!(out, "{}: {}", record.level().as_str().to_lowercase(), record.args()));
    // A game that has set up a logger of its own keeps it.
    let _ = logger.try_init();

    match catch_panic(main) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
