//! The player's data folder: saves, settings and crash files.

#[cfg(target_family = "wasm")]
mod browser;
mod save_file;
mod settings_file;
mod settings_writer;
mod shelf;

use std::borrow::Cow;

use engine_core::saves::{PlayerData, SaveStore, Settings, StoredSave};
use engine_core::{Config, Result};
use settings_writer::SettingsWriter;
use shelf::Shelf;

const SETTINGS: &str = "settings.toml";
const LONGEST_SLOT_NAME: usize = 48;

/// The text of a file that a player may have edited, and whether any of it was lost.
fn text_of(file: &[u8]) -> (Cow<'_, str>, bool) {
    cfg_select! {
        // No editor reaches a browser's storage, and encoding_rs would add 150 kB to the page.
        target_family = "wasm" => (String::from_utf8_lossy(file), str::from_utf8(file).is_err()),
        _ => {
            let (text, _, is_misspelt) = encoding_rs::UTF_8.decode(file);
            (text, is_misspelt)
        }
    }
}

/// Keeps a game's saves, settings and crash files. Reading changes nothing, and a file that cannot be
/// read in full is copied before anything takes its place.
pub struct DataFolder {
    shelf: Box<dyn Shelf>,
    /// `None` where there is no frame to hold up, or no thread to be had.
    settings_writer: Option<SettingsWriter>,
}

impl DataFolder {
    /// Uses [`Config::data_dir`], or else the platform's data folder for [`Config::id`]. A headless
    /// run without `data_dir` keeps everything in memory. Nothing is created until the first write.
    pub fn new(config: &Config) -> Self {
        let shelf = shelf::choose(config);
        let folder = shelf.folder().filter(|_| !config.headless);
        Self { settings_writer: folder.map(SettingsWriter::new), shelf }
    }

    /// The first of `stem-1.extension`, `stem-2.extension` and so on that is free.
    fn unused_name(&self, stem: &str, extension: &str) -> String {
        let mut names = (1u64..).map(|number| format!("{stem}-{number}.{extension}"));
        names.find(|name| !self.shelf.contains(name)).unwrap_or_default()
    }

    /// Copies `file`, so that the original is still there if what should replace it cannot be written.
    fn keep_copy(&self, name: &str, file: &[u8], why: &str) -> Result {
        let is_taken = |copy: &String| self.shelf.contains(copy);
        let mut copies = (1u64..).map(|number| format!("{name}-{number}.kept")).take_while(is_taken);
        if !copies.any(|copy| self.shelf.read(&copy).is_ok_and(|kept| kept.as_deref() == Some(file))) {
            let copy = self.unused_name(name, "kept");
            self.write(&copy, file)?;
            log::warn!("{name} {why}; it was kept as {}", self.shelf.place(&copy));
        }
        Ok(())
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.shelf.read(name).map_err(self.failed("read", name))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result {
        self.shelf.write(name, bytes).map_err(self.failed("write", name))
    }

    fn failed(&self, verb: &str, name: &str) -> impl FnOnce(std::io::Error) -> engine_core::Error {
        move |cause| format!("cannot {verb} {}: {cause}", self.shelf.place(name)).into()
    }

    fn edit_settings(&self, before: &Settings, now: &Settings) -> Result {
        let file = self.read(SETTINGS)?.unwrap_or_default();
        let (text, is_misspelt) = text_of(&file);
        let (text, mistakes) = settings_file::repair(&text);
        if is_misspelt || !mistakes.is_empty() {
            self.keep_copy(SETTINGS, &file, "is not all TOML")?;
        }
        self.write(SETTINGS, settings_file::edit(text.parse().unwrap_or_default(), before, now).as_bytes())
    }
}

impl std::fmt::Debug for DataFolder {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "DataFolder({})", self.shelf.place(""))
    }
}

/// The prefix avoids the names that Windows reserves, and lower case makes every file system agree.
fn file_of(slot: &str) -> Result<String> {
    let is_allowed = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    if !(1..=LONGEST_SLOT_NAME).contains(&slot.chars().count()) || !slot.chars().all(is_allowed) {
        let rule = format!("1 to {LONGEST_SLOT_NAME} letters, digits, spaces, - and _");
        return Err(format!("{slot:?} cannot name a save: use {rule}").into());
    }
    Ok(format!("save-{}.bin", slot.to_lowercase()))
}

impl SaveStore for DataFolder {
    fn load(&self, slot: &str, version: u32) -> Result<Option<StoredSave>> {
        let name = file_of(slot)?;
        let save = self.read(&name)?.map(|file| save_file::decode(&file, version)).transpose();
        save.map_err(|cause| format!("{} {cause}", self.shelf.place(&name)).into())
    }

    fn store(&self, slot: &str, save: &StoredSave) -> Result {
        self.replace(slot, save, &|_| true)
    }

    fn replace(&self, slot: &str, save: &StoredSave, may_go: &dyn Fn(&StoredSave) -> bool) -> Result {
        let (name, file) = (file_of(slot)?, save_file::encode(save)?);
        if let Some(old) = self.read(&name)? {
            match save_file::decode(&old, save.version) {
                Ok(old) if may_go(&old) => {}
                Ok(_) => self.keep_copy(&name, &old, "is of another version or type")?,
                Err(cause) => self.keep_copy(&name, &old, &cause)?,
            }
        }
        self.write(&name, &file)
    }
}

impl PlayerData for DataFolder {
    fn load_settings(&self, settings: &mut Settings) -> Vec<String> {
        match self.read(SETTINGS) {
            Ok(Some(file)) => {
                let mistakes = settings_file::read(&text_of(&file).0, settings).into_iter();
                mistakes.map(|mistake| format!("{}, {mistake}", self.shelf.place(SETTINGS))).collect()
            }
            Ok(None) => {
                // Only an aid to editing: if the folder cannot be written, the first real write says so.
                let _ = self.write(SETTINGS, settings_file::template(settings).as_bytes());
                Vec::new()
            }
            Err(error) => vec![error.to_string()],
        }
    }

    fn store_settings(&self, before: &Settings, now: &Settings) -> Result {
        match &self.settings_writer {
            Some(writer) => writer.send(before, now),
            None => self.edit_settings(before, now),
        }
    }

    fn keep_file(&self, name: &str, bytes: &[u8]) -> Result<String> {
        self.write(name, bytes).map(|()| self.shelf.place(name))
    }

    fn keep_crash(&self, message: &str, recording: Option<&[u8]>) -> Result<String> {
        let note = self.unused_name("crash", "txt");
        self.write(&note, format!("{message}\n").as_bytes())?;
        let Some(recording) = recording else { return Ok(self.shelf.place(&note)) };
        let name = note.replace(".txt", ".takt");
        self.write(&name, recording).map(|()| self.shelf.place(&name))
    }
}
