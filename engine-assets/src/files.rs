use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use engine_core::assets::AssetSource;
use engine_core::assets::include_dir::Dir;
use engine_core::{Error, Result};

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

    /// The error does not name `path`; the caller's does.
    pub fn read(&self, path: &AssetPath) -> Result<Bytes> {
        if let Some(file) = self.on_disk(path) {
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
