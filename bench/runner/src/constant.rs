//! The edit that a rebuild is timed with.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

/// A line that defines a number in a source file. It is put back when this is dropped.
pub struct Constant {
    file: PathBuf,
    original: String,
    present: String,
}

impl Constant {
    /// The first `const NAME: f32 = 1.0;` in the files of `folder`.
    pub fn find(folder: &Path) -> Result<Self> {
        let is_constant = |line: &&str| {
            let value =
                line.strip_prefix("const ").and_then(|line| line.split_once(": f32 = ")?.1.strip_suffix(';'));
            value.is_some_and(|value| value.contains('.') && value.parse::<f32>().is_ok())
        };
        let mut files = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        files.sort();
        for file in files.into_iter().filter(|file| file.is_file()) {
            if let Some(line) = std::fs::read_to_string(&file)?.lines().find(is_constant) {
                return Ok(Self { file, original: line.into(), present: line.into() });
            }
        }
        bail!("there is no f32 constant to change in {}", folder.display())
    }

    /// Changes it so slightly that an interrupted run leaves nothing broken.
    pub fn nudge(&mut self, round: u8) -> Result<()> {
        self.set(self.original.replace(';', &format!("0{round}1;")))
    }

    /// Touches that line alone, so that other edits made meanwhile are kept.
    fn set(&mut self, line: String) -> Result<()> {
        let text = std::fs::read_to_string(&self.file)?;
        std::fs::write(&self.file, text.replacen(&self.present, &line, 1))?;
        self.present = line;
        Ok(())
    }
}

impl Drop for Constant {
    fn drop(&mut self) {
        if let Err(error) = self.set(self.original.clone()) {
            eprintln!("cannot put `{}` back in {}: {error}", self.original, self.file.display());
        }
    }
}
