//! `cargo takt dev`

mod game;
mod sources;

use std::ffi::OsString;

use anyhow::{Result, bail};
use game::{Ending, Game};
use sources::Sources;

use crate::platform::Platform;
use crate::project::Project;
use crate::{cargo, interrupt, say};

pub fn run(project: &Project, flags: &[OsString]) -> Result<()> {
    Platform::Host.check()?;
    let mut sources = Sources::watch(project)?;
    let mut game = Game::new(project, flags)?;
    let mut is_build_due = true;
    loop {
        interrupt::check()?;
        let mut built = None;
        if is_build_due {
            built = cargo::build(project.build_command().args(["--features", &project.inspector_feature]))?;
            if built.is_none() {
                say(
                    "Waiting",
                    if game.is_running() { "for a fix; the old code plays on" } else { "for a fix" },
                );
            }
        }
        // This comes between the two, as the window may have been closed during the build.
        match game.ending()? {
            None => {}
            Some(Ending::Closed) => return interrupt::check(),
            Some(Ending::BadFlags) => {
                bail!("the game refused its flags: `cargo takt dev -- --help` lists them")
            }
            Some(Ending::Failed) => say("Waiting", "for a fix; the game will go on from just before this"),
            Some(Ending::StartAgain) => game.start()?,
        }
        if let Some(built) = built {
            game.change_to(&built.executable)?;
        }
        is_build_due = sources.wait_for_change(project, game.is_running())?;
    }
}
