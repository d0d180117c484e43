//! `cargo takt`: starts a game, reloads its code as it runs, serves its page and ships it.

mod cargo;
mod contents;
mod dev;
mod interrupt;
mod licences;
mod new;
mod platform;
mod project;
mod ship;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use project::{Choice, Project};

/// Start a Takt game, reload its code as it runs, and ship it
#[derive(Parser)]
#[command(name = "cargo takt", bin_name = "cargo takt", version)]
enum Command {
    /// Make a small game in a new folder
    New {
        /// The name of the game and its folder
        name: String,
        /// The address that Takt is cloned from, or the folder of a clone
        #[arg(long, value_name = "GIT_URL")]
        engine: String,
    },
    /// Run the game, and go on with the new code whenever a source file is saved
    Dev {
        #[command(flatten)]
        choice: Choice,
        /// Flags for the game
        #[arg(last = true)]
        flags: Vec<OsString>,
    },
    /// Build the game's page into target/site, and serve it to this machine
    Web {
        #[command(flatten)]
        choice: Choice,
        /// The port, or 0 for any that is free
        #[arg(long, value_name = "N", default_value_t = 8000)]
        port: u16,
        /// Only build it
        #[arg(long, conflicts_with = "port")]
        no_serve: bool,
    },
    /// Write the game for this system to dist/, as a zip file for players
    Ship {
        #[command(flatten)]
        choice: Choice,
        /// Write one for Windows too
        #[arg(long)]
        windows: bool,
        /// Write one for the web too
        #[arg(long)]
        web: bool,
    },
}

fn main() -> ExitCode {
    // Cargo passes a subcommand its own name first.
    let arguments = std::env::args_os().enumerate().filter(|(place, word)| *place != 1 || word != "takt");
    let command =
        Command::try_parse_from(arguments.map(|(_, word)| word)).unwrap_or_else(|error| refuse(&error));
    match run(command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) if interrupt::has_come() => interrupt::STATUS.into(),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<()> {
    interrupt::listen()?;
    match command {
        Command::New { name, engine } => new::run(&name, &engine),
        Command::Dev { choice, flags } => dev::run(&Project::find(choice)?, &flags),
        Command::Web { choice, port, no_serve } => {
            web::run(&Project::find(choice)?, (!no_serve).then_some(port))
        }
        Command::Ship { choice, windows, web } => ship::run(&Project::find(choice)?, windows, web),
    }
}

/// Shows help in full, and a mistake as one line.
fn refuse(error: &clap::Error) -> ! {
    let text = error.to_string();
    if !text.starts_with("error:") {
        error.exit();
    }
    let mistake: Vec<_> = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
    eprintln!("{} (see --help)", mistake.join(" "));
    std::process::exit(error.exit_code())
}

/// Prints a line of progress, lined up with Cargo's own.
fn say(verb: &str, rest: impl std::fmt::Display) {
    eprintln!("{verb:>12} {rest}");
}
