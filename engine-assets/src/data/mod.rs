//! The player's data folder: saves, settings and crash files.

#[cfg(target_family = "wasm")]
mod browser;
mod save_file;
mod settings_file;
mod shelf;

use engine_core::saves::{PlayerData, SaveStore, Settings, StoredSave};
use engine_core::{Config, Result};
use shelf::Shelf;

const SETTINGS: &str = "settings.toml";
const LONGEST_SLOT_NAME: usize = 48;

/// Keeps a game's saves, settings and crash files. A file that it cannot read is moved aside before
/// anything takes its place.
pub struct DataFolder {
    shelf: Box<dyn Shelf>,
}

impl DataFolder {
    /// Uses [`Config::data_dir`], or else the platform's data folder for [`Config::title`]. A headless
    /// run without `data_dir` keeps everything in memory. Nothing is created until the first write.
    pub fn new(config: &Config) -> Self {
        Self { shelf: shelf::choose(config) }
    }

    /// The first of `stem-1.extension`, `stem-2.extension` and so on that is free.
    fn unused_name(&self, stem: &str, extension: &str) -> String {
        let mut names = (1u64..).map(|number| format!("{stem}-{number}.{extension}"));
        names.find(|name| !self.shelf.contains(name)).unwrap_or_default()
    }

    fn move_aside(&self, name: &str) -> Result<String> {
        let aside = self.unused_name(name, "kept");
        self.shelf.rename(name, &aside).map_err(self.failed("move aside", name))?;
        Ok(self.shelf.place(&aside))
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

    /// The outer error is a file that is still in its place; the inner one, a file that was moved aside.
    fn read_save(&self, name: &str, version: u32) -> Result<Result<Option<StoredSave>>> {
        match self.read(name)?.map(|file| save_file::decode(&file, version)).transpose() {
            Ok(save) => Ok(Ok(save)),
            Err(cause) => {
                Ok(Err(format!("{name} {cause}; it was kept as {}", self.move_aside(name)?).into()))
            }
        }
    }

    fn read_settings(&self) -> Result<Option<String>> {
        Ok(self.read(SETTINGS)?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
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
        self.read_save(&file_of(slot)?, version)?
    }

    fn store(&self, slot: &str, save: &StoredSave) -> Result {
        let (name, file) = (file_of(slot)?, save_file::encode(save)?);
        // A game may store without having loaded, and so without having seen what is there.
        if let Err(kept) = self.read_save(&name, save.version)? {
            log::warn!("{kept}");
        }
        self.write(&name, &file)
    }

    fn set_aside(&self, slot: &str) -> Result<String> {
        self.move_aside(&file_of(slot)?)
    }
}

impl PlayerData for DataFolder {
    fn load_settings(&self, settings: &mut Settings) -> Vec<String> {
        match self.read_settings() {
            Ok(Some(text)) => {
                let mistakes = settings_file::read(&text, settings).into_iter();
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
        let file = self.read(SETTINGS)?.unwrap_or_default();
        let parsed = str::from_utf8(&file).ok().and_then(|text| text.parse().ok());
        if parsed.is_none() {
            let place = self.move_aside(SETTINGS)?;
            log::warn!("{SETTINGS} is not TOML; it was kept as {place}");
        }
        self.write(SETTINGS, settings_file::edit(parsed.unwrap_or_default(), before, now).as_bytes())
    }

    fn keep_crash(&self, message: &str, recording: Option<&[u8]>) -> Result<String> {
        let note = self.unused_name("crash", "txt");
        self.write(&note, format!("{message}\n").as_bytes())?;
        let Some(recording) = recording else { return Ok(self.shelf.place(&note)) };
        let name = note.replace(".txt", ".takt");
        self.write(&name, recording).map(|()| self.shelf.place(&name))
    }
}
