//! Runs Cargo. Its progress and its errors go straight to the terminal.

use std::collections::BTreeSet;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, Metadata, MetadataCommand, PackageId};

use crate::interrupt::Job;

/// What a build left.
pub struct Built {
    pub executable: PathBuf,
    /// Every package that had a part in it.
    pub packages: BTreeSet<PackageId>,
}

pub fn command(verb: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.arg(verb);
    command
}

pub fn metadata(flags: &[&str]) -> Result<Metadata> {
    // Fetching a private repository may ask for a passphrase, so this one keeps the terminal.
    let output = output_of(command("metadata").arg("--format-version=1").args(flags), Job::start)?;
    Ok(MetadataCommand::parse(output.context("Cargo cannot read this project; its reason is above")?)?)
}

/// Runs a `cargo build` of one executable. `None` means that Cargo has shown why it failed.
pub fn build(command: &mut Command) -> Result<Option<Built>> {
    let Some(output) = output_of(command.arg("--message-format=json-render-diagnostics"), Job::start_group)?
    else {
        return Ok(None);
    };
    let (mut executable, mut packages) = (None, BTreeSet::new());
    for message in Message::parse_stream(output.as_bytes()) {
        if let Message::CompilerArtifact(artifact) = message? {
            executable = artifact.executable.or(executable);
            packages.insert(artifact.package_id);
        }
    }
    Ok(Some(Built { executable: executable.context("Cargo built no executable")?.into(), packages }))
}

/// Runs a command to its end.
pub fn finish(command: &mut Command, failure: &str) -> Result<()> {
    ensure!(Job::start_group(command)?.wait()?.success(), "{failure}; the reason is above");
    Ok(())
}

/// The standard output of a command that succeeds. It goes through a file, as a pipe would need a reader.
fn output_of(command: &mut Command, start: fn(&mut Command) -> Result<Job>) -> Result<Option<String>> {
    let (mut file, mut bytes) = (tempfile::tempfile().context("cannot make a temporary file")?, Vec::new());
    let status = start(command.stdout(file.try_clone()?))?.wait()?;
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    Ok(status.success().then(|| String::from_utf8_lossy_owned(bytes)))
}
