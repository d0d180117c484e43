//! Where the player's files lie: a folder, the browser's storage, or memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use engine_core::Config;

use crate::limits::FILE_BYTES;

const UNFINISHED: &str = ".unfinished";

/// A flat set of named files.
pub trait Shelf {
    fn contains(&self, name: &str) -> bool;
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Replaces the file wholly or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// Where a person finds the file.
    fn place(&self, name: &str) -> String;
    /// The folder, if it is one.
    fn folder(&self) -> Option<PathBuf> {
        None
    }
}

pub fn choose(config: &Config) -> Box<dyn Shelf> {
    if let Some(folder) = &config.data_dir {
        return Box::new(Folder(folder.clone()));
    }
    if config.headless {
        return Box::new(Memory::default());
    }
    // An id may hold anything, and must come out as one folder's name.
    let name = config.game_id().replace(|letter: char| !letter.is_alphanumeric(), "-");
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

pub struct Folder(pub PathBuf);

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
        drop(file);
        persistently(|| fs::rename(self.0.join(UNFINISHED), self.0.join(name)))
    }

    fn folder(&self) -> Option<PathBuf> {
        Some(self.0.clone())
    }

    fn place(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }
}

/// On Windows a virus scanner opens each new file for a moment, and nothing can be renamed meanwhile.
fn persistently(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_busy = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied
            || (cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION))
    };
    for doubling in 0..9 {
        match attempt() {
            Err(error) if is_busy(&error) => std::thread::sleep(Duration::from_millis(1 << doubling)),
            outcome => return outcome,
        }
    }
    attempt()
}

#[test]
fn a_busy_file_is_tried_again_and_a_missing_one_is_not() {
    let tries_until_done = |kind: ErrorKind| {
        let mut tries = 0;
        let outcome = persistently(|| {
            tries += 1;
            if tries < 4 { Err(kind.into()) } else { Ok(()) }
        });
        (outcome.is_ok(), tries)
    };
    assert_eq!(
        [ErrorKind::PermissionDenied, ErrorKind::NotFound].map(tries_until_done),
        [(true, 4), (false, 1)]
    );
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

    fn place(&self, name: &str) -> String {
        format!("{name}, in memory")
    }
}
