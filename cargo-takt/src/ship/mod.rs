//! `cargo takt ship`

mod archive;
mod windows;

use anyhow::{Context, Result};

use crate::contents::{Contents, File};
use crate::platform::Platform;
use crate::project::Project;
use crate::{cargo, say, web};

pub fn run(project: &Project, windows: bool, web: bool) -> Result<()> {
    let mut platforms = vec![Platform::Host];
    platforms.extend((windows && !cfg!(windows)).then_some(Platform::Windows));
    platforms.extend(web.then_some(Platform::Web));
    platforms.iter().try_for_each(|platform| platform.check())?;

    for (done, &platform) in platforms.iter().enumerate() {
        say(
            "Shipping",
            format_args!("{} for {} ({} of {})", project.name, platform.name(), done + 1, platforms.len()),
        );
        let contents =
            if platform == Platform::Web { web::build(project)? } else { desktop(project, platform)? };
        if contents.icon().is_none() {
            say("Note", "the game has no icon: add assets/icon.png");
        }
        let path = project.root.join("dist").join(format!("{}-{}.zip", project.name, platform.name()));
        say("Packing", path.display());
        let bytes =
            archive::write(&path, &contents).with_context(|| format!("cannot write {}", path.display()))?;
        say("Wrote", format_args!("{} ({:.1} MB)", path.display(), bytes as f64 / 1e6));
    }
    Ok(())
}

fn desktop(project: &Project, platform: Platform) -> Result<Contents> {
    let mut command = project.build_command();
    command.arg("--release");
    if platform != Platform::Host {
        command.args(["--target", platform.target()]);
    }
    let built = cargo::build(&mut command)?.context("the game does not build; the reason is above")?;
    let mut contents =
        Contents::for_any_platform(project, &built, &project.dependencies(platform.target())?)?;

    let name = built.executable.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut bytes = std::fs::read(&built.executable)?;
    if let Some(icon) = contents.icon().filter(|_| name.ends_with(".exe")) {
        bytes = windows::with_icon(bytes, icon)?;
    }
    contents.files.insert(0, File { name, bytes, is_program: true });
    Ok(contents)
}
