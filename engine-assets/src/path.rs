use std::fmt;
use std::path::Path;

use engine_core::{Error, Result};

/// The one spelling of a file's name: forward slashes, and no `.` or `..`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AssetPath(String);

impl AssetPath {
    /// From a path that the game gives.
    pub fn new(path: &str) -> Result<Self> {
        let root = Path::new(path).ancestors().last().and_then(Path::to_str).unwrap_or_default();
        let mut parts = Vec::new();
        for part in path[root.len()..].split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." if parts.pop().is_some() || !root.is_empty() => {}
                ".." => return Err(outside(path)),
                name => parts.push(name),
            }
        }
        Ok(Self(root.to_owned() + &parts.join("/")))
    }

    /// The file that this one refers to as `reference`.
    pub fn sibling(&self, reference: &str) -> Result<Self> {
        match (Path::new(reference).has_root(), self.is_absolute()) {
            (true, true) => Self::new(reference),
            (true, false) => Err(outside(reference)),
            (false, _) => Self::new(&format!("{}{reference}", self.0.trim_end_matches(self.file_name()))),
        }
    }

    /// The folder that it is in, and each above that.
    pub fn folders(&self) -> impl Iterator<Item = Self> {
        Path::new(&self.0).ancestors().skip(1).filter_map(|folder| Some(Self(folder.to_str()?.into())))
    }

    /// A file in this folder.
    pub fn join(&self, name: &str) -> Result<Self> {
        Self::new(&Path::new(&self.0).join(name).to_string_lossy())
    }

    /// The file and the level in `project.ldtk#Level`.
    pub fn split_level(&self) -> Option<(Self, &str)> {
        let (file, level) = self.0.rsplit_once('#').filter(|(_, level)| !level.contains(['/', '.']))?;
        Some((Self(file.into()), level))
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    pub fn is_absolute(&self) -> bool {
        Path::new(&self.0).has_root()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Puts this file's name in front of an error.
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|cause| format!("{self}: {cause}").replace(char::is_control, " ").into())
    }
}

/// Such a file would load in a dev build and be missing from the release.
fn outside(path: &str) -> Error {
    format!("{path:?} is outside the asset folder").into()
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
