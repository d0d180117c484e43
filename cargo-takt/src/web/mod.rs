//! `cargo takt web`

mod reorder;
mod server;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::Metadata;
use server::Server;

use crate::contents::Contents;
use crate::platform::Platform;
use crate::project::Project;
use crate::{cargo, say};

const PAGE: &str = include_str!("page.html");
const SCRIPT: &str = include_str!("page.js");

pub fn run(project: &Project, port: Option<u16>) -> Result<()> {
    let server = port.map(Server::bind).transpose()?;
    Platform::Web.check()?;
    let site = project.target_dir.join("site");
    for file in build(project)?.files {
        let path = site.join(file.name);
        let written =
            fs::create_dir_all(path.parent().unwrap_or(&site)).and_then(|()| fs::write(&path, file.bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    say("Built", site.display());
    server.map_or(Ok(()), |server| server.serve(&site))
}

/// The files of the game's site.
pub fn build(project: &Project) -> Result<Contents> {
    let mut command = project.build_command();
    // A manifest without the profile still builds, if to a larger page.
    command.args([
        "--profile=web",
        "--config=profile.web.inherits='release'",
        "--target",
        Platform::Web.target(),
    ]);
    command.arg(r#"--config=target.wasm32-unknown-unknown.rustflags=["-Ctarget-feature=+simd128"]"#);
    let built = cargo::build(&mut command)?.context("the game does not build; the reason is above")?;
    let metadata = project.dependencies(Platform::Web.target())?;

    let bound = tempfile::tempdir().context("cannot make a temporary folder")?;
    let mut bind = Command::new(wasm_bindgen(&metadata, &project.target_dir.join("tools"))?);
    bind.args(["--target=web", "--no-typescript", "--out-name=game", "--out-dir"]);
    say("Binding", built.executable.display());
    cargo::finish(bind.arg(bound.path()).arg(&built.executable), "wasm-bindgen failed")?;
    let module = reorder::by_name(&fs::read(bound.path().join("game_bg.wasm"))?)?;

    let mut site = Contents::for_any_platform(project, &built, &metadata)?;
    let mut page = PAGE.replace("WASM_BYTES", &module.len().to_string()).replace("// page.js\n", SCRIPT);
    if site.icon().is_some() {
        page = page.replace(r#"href="data:,""#, r#"href="icon.png""#);
    }
    site.add("index.html", page);
    site.add("game_bg.wasm", module);
    // Besides game.js, that is any script that a library brings.
    for file in walkdir::WalkDir::new(bound.path()).sort_by_file_name() {
        let path = file?.into_path();
        if path.extension().is_some_and(|extension| extension == "js") {
            site.add(
                &path.strip_prefix(bound.path())?.to_string_lossy().replace('\\', "/"),
                fs::read(&path)?,
            );
        }
    }
    Ok(site)
}

/// The tool must have the version of the library that the game was built with, so each project has its own.
fn wasm_bindgen(metadata: &Metadata, tools: &Path) -> Result<PathBuf> {
    let library = metadata.packages.iter().find(|package| package.name == "wasm-bindgen");
    let version = library.context("the game does not link the engine")?.version.to_string();
    let tool = tools.join("bin/wasm-bindgen");
    let answer =
        Command::new(&tool).arg("--version").output().map(|output| output.stdout).unwrap_or_default();
    if String::from_utf8_lossy(&answer).trim() != format!("wasm-bindgen {version}") {
        let mut install = cargo::command("install");
        install.args([
            "wasm-bindgen-cli",
            "--version",
            &version,
            "--locked",
            "--force",
            "--bin=wasm-bindgen",
        ]);
        cargo::finish(install.arg("--root").arg(tools), "wasm-bindgen could not be installed")?;
    }
    Ok(tool)
}
