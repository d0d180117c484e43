//! The notice that must go with a game: each package that it is built from, and the texts of their licences.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::Package;
use spdx::{Expression, ParseMode};
use walkdir::{DirEntry, WalkDir};

use crate::project::folder_of;

/// As the toolchain's COPYRIGHT-library.html has it.
const RUST_LICENCE: &str = "(MIT OR Apache-2.0) AND Unicode-3.0";
/// A file with one of these words in its name is a notice.
const NOTICE_WORDS: [&str; 11] = [
    "license",
    "licence",
    "licenses",
    "licences",
    "unlicense",
    "copying",
    "copyright",
    "notice",
    "credits",
    "ofl",
    "ufl",
];
/// Nothing in these is part of a game.
const UNSHIPPED: [&str; 6] = ["target", "dist", "tests", "benches", "fuzz", "node_modules"];

/// Each different text, in the order of first use.
#[derive(Default)]
struct Texts(Vec<String>);

impl Texts {
    /// The numbers by which the list refers to `texts`.
    fn cite(&mut self, texts: impl IntoIterator<Item = String>) -> String {
        let mut numbers = std::collections::BTreeSet::new();
        for text in texts {
            let known = self.0.iter().position(|known| known.split_whitespace().eq(text.split_whitespace()));
            numbers.insert(known.unwrap_or(self.0.len()) + 1);
            self.0.extend(known.is_none().then_some(text));
        }
        numbers.iter().map(|number| format!(" [{number}]")).collect()
    }
}

pub fn notice(game: &str, packages: &[&Package]) -> Result<String> {
    let mut texts = Texts::default();
    let mut notice =
        format!("{game} is built with the works below. The numbers refer to the texts after this list.\n");
    for package in packages {
        let cited = texts.cite(texts_of(package)?);
        if package.source.is_none() && cited.is_empty() {
            continue;
        }
        let licence = package.license.as_deref().unwrap_or("see");
        writeln!(notice, "\n{} {}: {licence}{cited}", package.name, package.version)?;
        if !package.authors.is_empty() {
            writeln!(notice, "  By {}", package.authors.join(", "))?;
        }
        // The MPL, for one, asks that players are told where the source is. A git URL may hold a secret.
        if package.source.as_ref().is_some_and(|source| source.is_crates_io()) {
            writeln!(notice, "  Source: https://crates.io/crates/{}/{}", package.name, package.version)?;
        } else if let Some(repository) = &package.repository {
            writeln!(notice, "  Source: {repository}")?;
        }
    }
    writeln!(
        notice,
        "\nThe Rust standard library: {RUST_LICENCE}{}",
        texts.cite(standard_texts(RUST_LICENCE))
    )?;
    writeln!(notice, "  By The Rust Project Developers")?;
    for (index, text) in texts.0.iter().enumerate() {
        writeln!(notice, "\n\n======== [{}] ========\n\n{}", index + 1, text.trim_matches(['\r', '\n']))?;
    }
    Ok(notice)
}

fn texts_of(package: &Package) -> Result<Vec<String>> {
    let folder = folder_of(package);
    let mut files = notices_in(folder, usize::MAX);
    files.extend(package.license_file.iter().map(|file| folder.join(file)));
    let has_its_own = |files: &[PathBuf]| files.iter().any(|file| file.parent() == Some(folder));
    let mut is_covered = has_its_own(&files);
    // In a repository, the packages of a workspace share the files at its top.
    if !is_covered
        && package.license.is_some()
        && let Some(top) = folder.parent().filter(|top| top.join("Cargo.toml").is_file())
    {
        let shared = notices_in(top, 1);
        is_covered = !shared.is_empty();
        files.extend(shared);
    }
    let read = |file: &PathBuf| {
        fs::read(file)
            .map(String::from_utf8_lossy_owned)
            .with_context(|| format!("cannot read {}", file.display()))
    };
    let mut texts = files.iter().map(read).collect::<Result<Vec<_>>>()?;
    if !is_covered {
        texts.extend(standard_texts(package.license.as_deref().unwrap_or_default()));
    }
    Ok(texts)
}

fn notices_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let may_be_shipped = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_apart = entry.file_type().is_dir()
            && (UNSHIPPED.contains(&&*name) || entry.path().join("Cargo.toml").exists());
        entry.depth() == 0 || !(is_apart || name.starts_with('.'))
    };
    let entries = WalkDir::new(folder).follow_links(true).max_depth(depth).sort_by_file_name();
    let files = entries
        .into_iter()
        .filter_entry(may_be_shipped)
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files
        .map(DirEntry::into_path)
        .filter(|path| is_notice(path.strip_prefix(folder).unwrap_or(path)))
        .collect()
}

fn is_notice(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    // LICENSE.MIT and LICENSE-Apache-2.0 are text, and notice.png and license.rs are not.
    let is_text = ["", "txt", "md", "mit", "apache", "apache2", "bsd", "zlib", "lesser"]
        .contains(&&*extension)
        || extension.starts_with(|first: char| first.is_ascii_digit());
    let is_named =
        name.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| NOTICE_WORDS.contains(&word));
    // A font's licence is often named for the font.
    is_text
        && (is_named || (extension == "txt" && path.parent().is_some_and(|folder| folder.ends_with("fonts"))))
}

/// For a package that names its licences and brings no copy.
fn standard_texts(expression: &str) -> Vec<String> {
    let Ok(expression) = Expression::parse_mode(expression, ParseMode::LAX) else { return Vec::new() };
    expression.requirements().filter_map(|need| Some(need.req.license.id()?.text().into())).collect()
}
