//! Finds the game in the Cargo project around the current folder.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{DependencyKind, Metadata, Package, Target, TargetKind};

use crate::cargo;

/// The packages through which a game is run. Each has the feature `inspector`.
const ENGINE: [&str; 2] = ["takt-engine", "app"];
const ADVICE: &str = "go to a game's folder, or start one with `cargo takt new NAME --engine GIT_URL`";

/// Which game, in a project that has several.
#[derive(clap::Args)]
pub struct Choice {
    /// The binary, if there are several
    #[arg(long, value_name = "NAME", conflicts_with = "example")]
    bin: Option<String>,
    /// An example in its place
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Cargo features to turn on
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    features: Vec<String>,
}

pub struct Project {
    /// The folder of the workspace.
    pub root: PathBuf,
    pub target_dir: PathBuf,
    pub package: Package,
    /// Of the game's binary or example.
    pub name: String,
    /// What the package calls the feature that turns the inspector on.
    pub inspector_feature: String,
    choice: Choice,
}

impl Project {
    pub fn find(choice: Choice) -> Result<Self> {
        let here = std::env::current_dir().context("cannot read the current folder")?;
        let has_manifest = here.ancestors().any(|folder| folder.join("Cargo.toml").is_file());
        ensure!(has_manifest, "this folder is no Takt project, as it has no Cargo.toml: {ADVICE}");

        let workspace = cargo::metadata(&["--no-deps"])?;
        let packages: Vec<_> = workspace
            .packages
            .iter()
            .filter_map(|package| Some((package, inspector_feature(package)?)))
            .collect();
        ensure!(
            !packages.is_empty(),
            "this is no Takt project, as it does not depend on takt-engine: {ADVICE}"
        );

        let mut games = Vec::new();
        for (package, feature) in packages {
            let chosen = package.targets.iter().filter(|target| choice.allows(package, target));
            games.extend(chosen.map(|target| (package, &target.name, feature.clone())));
        }
        if games.iter().any(|(package, ..)| here.starts_with(folder_of(package))) {
            games.retain(|(package, ..)| here.starts_with(folder_of(package)));
        }
        let (package, name, inspector_feature) = match (&games[..], &choice.bin, &choice.example) {
            ([only], ..) => only.clone(),
            ([], Some(name), _) => bail!("there is no binary {name:?}: `cargo run --bin` lists them"),
            ([], _, Some(name)) => bail!("there is no example {name:?}: `cargo run --example` lists them"),
            ([], ..) => bail!("this project has no binary: add src/main.rs, or give --example NAME"),
            (several, None, None) => {
                let names: Vec<_> = several.iter().map(|(_, name, _)| name.as_str()).collect();
                bail!("this project has several games: give --bin with one of {}", names.join(", "))
            }
            _ => {
                bail!("several packages have a game of that name: go to the folder of the one that you mean")
            }
        };
        Ok(Self {
            root: workspace.workspace_root.clone().into(),
            target_dir: workspace.target_directory.clone().into(),
            package: package.clone(),
            name: name.clone(),
            inspector_feature,
            choice,
        })
    }

    /// `cargo build` for the game.
    pub fn build_command(&self) -> Command {
        let mut command = cargo::command("build");
        command.args(self.package_flags());
        command.args([if self.choice.example.is_some() { "--example" } else { "--bin" }, &self.name]);
        command
    }

    /// All that the game may depend on when it is built for `target`.
    pub fn dependencies(&self, target: &str) -> Result<Metadata> {
        cargo::metadata(&[&["--filter-platform", target], &self.package_flags()[..]].concat())
    }

    fn package_flags(&self) -> Vec<&str> {
        let features = self.choice.features.iter().flat_map(|feature| ["--features", feature]);
        ["--manifest-path", self.package.manifest_path.as_str()].into_iter().chain(features).collect()
    }
}

impl Choice {
    fn allows(&self, package: &Package, target: &Target) -> bool {
        let (kind, name) = match &self.example {
            Some(name) => (TargetKind::Example, Some(name)),
            None => (TargetKind::Bin, self.bin.as_ref().or(package.default_run.as_ref())),
        };
        target.is_kind(kind) && name.is_none_or(|name| *name == target.name)
    }
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(&package.manifest_path).as_std_path()
}

/// `None` for a package that cannot run a game.
fn inspector_feature(package: &Package) -> Option<String> {
    let uses = |name: &str| {
        let mut linked = package.dependencies.iter().filter(|used| used.kind == DependencyKind::Normal);
        linked.find(|used| used.name == name)
    };
    // `app` is a common name, and only the engine's goes with these.
    if ENGINE.contains(&package.name.as_str()) && package.features.contains_key("inspector") {
        return Some("inspector".into());
    }
    let engine = uses("takt-engine").or(uses("engine-core").and(uses("app")))?;
    // A game's own windows are behind a feature of its own.
    let own = if package.features.contains_key("inspector") { ",inspector" } else { "" };
    Some(format!("{}/inspector{own}", engine.rename.as_ref().unwrap_or(&engine.name)))
}
