//! Where the player's files lie: a folder, the browser's storage, or memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use engine_core::Config;

use crate::limits::FILE_BYTES;

const UNFINISHED: &str = ".unfinished";

/// A flat set of named files.
pub trait Shelf {
    fn contains(&self, name: &str) -> bool;
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Replaces the file wholly or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
    /// Where a person finds the file.
    fn place(&self, name: &str) -> String;
}

pub fn choose(config: &Config) -> Box<dyn Shelf> {
    if let Some(folder) = &config.data_dir {
        return Box::new(Folder(folder.clone()));
    }
    if config.headless {
        return Box::new(Memory::default());
    }
    // A title may hold anything, and must come out as one folder's name.
    let name = config.title.replace(|letter: char| !letter.is_alphanumeric(), "-");
    #[cfg(target_family = "wasm")]
    if let Some(browser) = super::browser::Browser::open(&name) {
        return Box::new(browser);
    }
    match directories::ProjectDirs::from("", "", &name) {
        Some(folders) => Box::new(Folder(folders.data_dir().into())),
        None => {
            log::warn!("there is nowhere to keep saves, so they last only for this run");
            Box::new(Memory::default())
        }
    }
}

struct Folder(PathBuf);

impl Shelf for Folder {
    fn contains(&self, name: &str) -> bool {
        fs::symlink_metadata(self.0.join(name)).is_ok()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.0.join(name);
        match fs::metadata(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Ok(file) if file.len() > FILE_BYTES => Err(ErrorKind::FileTooLarge.into()),
            _ => fs::read(path).map(Some),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        // One name for every unfinished write, so that killed ones do not pile up. The lock keeps a
        // second copy of the game out of it.
        let lock = File::create(self.0.join(".lock"))?;
        lock.lock()?;
        let mut file = File::create(self.0.join(UNFINISHED))?;
        file.write_all(bytes)?;
        // Otherwise a power cut could keep the rename and lose the contents.
        file.sync_all()?;
        self.rename(UNFINISHED, name)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    fn place(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}

#[derive(Default)]
struct Memory(RefCell<BTreeMap<String, Vec<u8>>>);

impl Shelf for Memory {
    fn contains(&self, name: &str) -> bool {
        self.0.borrow().contains_key(name)
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let bytes = self.0.borrow_mut().remove(from).ok_or(ErrorKind::NotFound)?;
        self.write(to, &bytes)
    }

    fn place(&self, name: &str) -> String {
        format!("{name}, in memory")
    }
}
