//! Notices the saves that call for a build.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use walkdir::WalkDir;

use crate::interrupt;
use crate::platform::Platform;
use crate::project::{Project, folder_of};

/// An editor saves in several moves, and "save all" several files. They are over after this much quiet.
const QUIET: Duration = Duration::from_millis(30);

pub struct Sources {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    /// The folders of code. Any file in one may be included by a macro.
    trees: BTreeSet<PathBuf>,
    /// What the compiler would make of each file, as of the latest build.
    known: BTreeMap<PathBuf, Vec<u8>>,
}

impl Sources {
    /// Watches the project, and what it depends on by path.
    pub fn watch(project: &Project) -> Result<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender).context("cannot watch for changes")?;
        let mut sources = Self { watcher, events, trees: BTreeSet::new(), known: BTreeMap::new() };
        sources.add_packages(project)?;
        Ok(sources)
    }

    fn add_packages(&mut self, project: &Project) -> Result<()> {
        // These hold `target` and the assets too, so only their own files are watched.
        let mut tops = BTreeSet::from([project.root.clone()]);
        let metadata = project.dependencies(Platform::Host.target())?;
        for package in metadata.packages.iter().filter(|package| package.source.is_none()) {
            tops.insert(folder_of(package).into());
            let code = package.targets.iter().filter(|target| !target.is_test() && !target.is_bench());
            self.trees.extend(code.filter_map(|target| Some(target.src_path.parent()?.into())));
        }
        self.trees.retain(|tree| !tops.contains(tree));

        let tops = tops.into_iter().map(|top| (top, RecursiveMode::NonRecursive, 1));
        let trees = self.trees.clone().into_iter().map(|tree| (tree, RecursiveMode::Recursive, usize::MAX));
        for (folder, mode, depth) in tops.chain(trees) {
            self.watcher
                .watch(&folder, mode)
                .with_context(|| format!("cannot watch {}", folder.display()))?;
            for file in WalkDir::new(folder).max_depth(depth).into_iter().flatten() {
                self.has_changed(file.path());
            }
        }
        Ok(())
    }

    /// Waits a moment, and says whether a build is due. A running game takes up a tweak by itself.
    pub fn wait_for_change(&mut self, project: &Project, is_game_running: bool) -> Result<bool> {
        // Only a source puts the deadline off: a recording that is written beside them is never quiet.
        let (mut saved, mut deadline) = (BTreeSet::new(), Instant::now() + interrupt::POLL);
        while let Ok(event) = self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            let event = event.context("cannot watch for changes")?;
            let paths = match event.need_rescan() {
                true => self.known.keys().cloned().collect(),
                false if event.kind.is_access() => continue,
                false => event.paths,
            };
            for path in paths.into_iter().filter(|path| self.is_source(path)) {
                saved.insert(path);
                deadline = Instant::now() + QUIET;
            }
        }
        let changed = saved.iter().filter(|path| self.has_changed(path)).count();
        if changed > 0 && saved.iter().any(|path| path.ends_with("Cargo.toml")) {
            // It may have gained a dependency by path. If it is broken, the build says so.
            let _ = self.add_packages(project);
        }
        Ok(changed > 0 || !(is_game_running || saved.is_empty()))
    }

    fn is_source(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // What editors keep beside a file.
        let is_scratch = name.starts_with(['.', '#']) || name.ends_with('~');
        let is_in_src = || self.trees.iter().any(|tree| tree.ends_with("src") && path.starts_with(tree));
        !is_scratch && (name.ends_with(".rs") || name == "Cargo.toml" || is_in_src())
    }

    fn has_changed(&mut self, path: &Path) -> bool {
        match self.is_source(path).then(|| std::fs::read(path).ok()).flatten().map(without_tweaks) {
            Some(code) => self.known.insert(path.into(), code.clone()) != Some(code),
            None => self.known.remove(path).is_some(),
        }
    }
}

/// The file without the number of each `tweak!(…)`.
fn without_tweaks(file: Vec<u8>) -> Vec<u8> {
    let Ok(text) = str::from_utf8(&file) else { return file };
    let mut pieces = text.split("tweak!(");
    let mut code = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let tweak =
            piece.split_once(')').filter(|(number, _)| number.replace('_', "").parse::<f64>().is_ok());
        // A number that gains or loses its point has changed its type.
        let (stand_in, rest) = match tweak {
            Some((number, rest)) => (if number.contains('.') { "0.0)" } else { "0)" }, rest),
            None => ("", piece),
        };
        code.extend(["tweak!(", stand_in, rest]);
    }
    code.into_bytes()
}

#[test]
fn only_the_number_of_a_tweak_changes_without_a_build() {
    let is_same = |one: &str, other: &str| without_tweaks(one.into()) == without_tweaks(other.into());
    assert!(is_same("f(tweak!(85.0), tweak!(2))", "f(tweak!(-1_000.5), tweak!(30))"));
    assert!(!is_same("f(tweak!(85.0), 2.0)", "f(tweak!(85.0), 3.0)"));
    assert!(!is_same("tweak!(85.0)", "tweak!(85)"));
    assert!(!is_same("tweak!(85.0)", "tweak!(85.0 * 2.0)"));
}
