use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::hash::Hasher;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use engine_core::assets::AssetSource;
use engine_core::assets::hidden::is_hidden;
use engine_core::assets::include_dir::Dir;
use engine_core::{Error, Result, StateHasher};

use crate::limits::FILE_BYTES;
use crate::path::AssetPath;

pub(crate) type Bytes = Cow<'static, [u8]>;

/// Finds a file's bytes, on disk or in the executable.
pub(crate) enum Files {
    None,
    Folder(PathBuf),
    Embedded(BTreeMap<&'static Path, &'static [u8]>),
}

impl Files {
    pub fn new(source: &AssetSource) -> Result<Self> {
        Ok(match source {
            AssetSource::None => Self::None,
            AssetSource::Folder(folder) => Self::Folder(std::path::absolute(folder.join("."))?),
            AssetSource::Embedded(root) => {
                let (mut files, mut folders) = (BTreeMap::new(), Vec::<&Dir>::from([*root]));
                while let Some(folder) = folders.pop() {
                    files.extend(folder.files().map(|file| (file.path(), file.contents())));
                    folders.extend(folder.dirs());
                }
                Self::Embedded(files)
            }
        })
    }

    /// Of every visible file's path and bytes, in any order.
    pub fn digest(&self) -> Result<u64> {
        let mut sum = 0_u64;
        let mut add = |path: &Path, bytes: &[u8]| {
            let mut hasher = StateHasher::default();
            path.iter().for_each(|name| hasher.add(name.to_string_lossy()));
            hasher.write(bytes);
            sum = sum.wrapping_add(hasher.finish());
        };
        match self {
            Self::None => {}
            Self::Embedded(files) => {
                let visible = files
                    .iter()
                    .filter(|(path, _)| !path.iter().any(|name| is_hidden(&name.to_string_lossy())));
                visible.for_each(|(path, bytes)| add(path, bytes));
            }
            Self::Folder(root) => {
                let mut paths = vec![PathBuf::new()];
                while let Some(path) = paths.pop() {
                    let (place, failed) = (root.join(&path), |cause| {
                        format!("cannot read {}: {cause}", root.join(&path).display())
                    });
                    if !place.is_dir() {
                        add(&path, &fs::read(place).map_err(failed)?);
                        continue;
                    }
                    let names = fs::read_dir(place).map_err(failed)?.flatten().map(|entry| entry.file_name());
                    paths.extend(
                        names.filter(|name| !is_hidden(&name.to_string_lossy())).map(|name| path.join(name)),
                    );
                }
            }
        }
        Ok(sum)
    }

    /// Where the file is read from, unless it is embedded.
    pub fn on_disk(&self, path: &AssetPath) -> Option<PathBuf> {
        match self {
            _ if path.is_absolute() => Some(path.as_str().into()),
            Self::Folder(folder) => Some(folder.join(path.as_str())),
            _ => None,
        }
    }

    pub fn exists(&self, path: &AssetPath) -> bool {
        self.on_disk(path).map_or_else(|| self.read(path).is_ok(), |file| file.is_file())
    }

    /// The names of a folder's visible files, in order.
    pub fn names_in(&self, folder: &AssetPath) -> Vec<String> {
        match (self.on_disk(folder), self) {
            (Some(folder), _) => names_on_disk(&folder),
            (None, Self::Embedded(files)) => {
                let inside = files.keys().filter(|file| file.parent() == Some(Path::new(folder.as_str())));
                visible_in_order(inside.filter_map(|file| Some(file.file_name()?.to_str()?.to_owned())))
            }
            (None, _) => Vec::new(),
        }
    }

    /// The same for the folder above the asset folder, if `file` is read from that one on disk.
    pub fn names_beside_root(&self, file: &AssetPath) -> Vec<String> {
        match self {
            Self::Folder(root) if !file.is_absolute() => root.parent().map(names_on_disk).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    /// The error does not name `path`; the caller's does.
    pub fn read(&self, path: &AssetPath) -> Result<Bytes> {
        if let Some(file) = self.on_disk(path) {
            if !path.is_absolute() && path.as_str().split('/').any(is_hidden) {
                return Err(
                    "hidden files are left out of a release, so no build reads them; rename it".into()
                );
            }
            return read_disk(&file, path).map(Cow::Owned);
        }
        let Self::Embedded(files) = self else {
            return Err("the game names no asset folder; set `assets` in its `Config`".into());
        };
        files.get(Path::new(path.as_str())).map(|bytes| Cow::Borrowed(*bytes)).ok_or_else(|| {
            let lookalike = files.keys().find(|name| same_but_for_case(name, Path::new(path.as_str())));
            not_found("among the embedded assets", lookalike.copied())
        })
    }
}

fn names_on_disk(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_dir()));
    visible_in_order(files.filter_map(|entry| entry.file_name().into_string().ok()))
}

fn visible_in_order(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut names: Vec<_> = names.filter(|name| !is_hidden(name)).collect();
    names.sort_unstable();
    names
}

fn read_disk(file: &Path, path: &AssetPath) -> Result<Vec<u8>> {
    let missing =
        |lookalike: Option<PathBuf>| not_found(&format!("at {}", file.display()), lookalike.as_deref());
    let metadata = fs::metadata(file).map_err(|error| match error.kind() {
        ErrorKind::NotFound => missing(find_ignoring_case(file)),
        _ => error.into(),
    })?;
    if !metadata.is_file() {
        return Err(format!("{} is not a file", file.display()).into());
    }
    if metadata.len() > FILE_BYTES {
        return Err(format!("its {} bytes are over the limit of {FILE_BYTES}", metadata.len()).into());
    }
    // These disks forgive the wrong case, but the embedded assets of the release build would not.
    if cfg!(any(windows, target_os = "macos")) && !path.is_absolute() {
        let real = fs::canonicalize(file)?;
        let lowercase = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
        if !real.ends_with(path.as_str()) && lowercase(&real).ends_with(lowercase(path.as_str().as_ref())) {
            return Err(missing(Some(real)));
        }
    }
    Ok(fs::read(file)?)
}

fn not_found(place: &str, lookalike: Option<&Path>) -> Error {
    let hint = lookalike.map(|name| format!("; {} differs only in letter case", name.display()));
    format!("not found {place}{}", hint.unwrap_or_default()).into()
}

fn same_but_for_case(a: &Path, b: &Path) -> bool {
    a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase()
}

fn find_ignoring_case(file: &Path) -> Option<PathBuf> {
    file.iter().try_fold(PathBuf::new(), |found, name| {
        let exact = found.join(name);
        if exact.exists() {
            return Some(exact);
        }
        fs::read_dir(found).ok()?.flatten().map(|entry| entry.path()).find(|p| same_but_for_case(p, &exact))
    })
}

/// The text of a file, without a byte order mark.
pub(crate) fn text(bytes: &[u8]) -> Result<&str> {
    let text = str::from_utf8(bytes).map_err(|error| format!("not UTF-8 text: {error}"))?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// The lines of a text, whichever of the three line ends it has.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}
