use std::io;

use base64::prelude::*;
use web_sys::Storage;
use web_sys::wasm_bindgen::JsValue;

use super::shelf::Shelf;

/// The page's `localStorage`, in which setting an item is atomic. Games on one site share it, so keys
/// begin with the game's name.
pub struct Browser {
    /// `None` where the player has blocked it. Nothing is found then, and every write fails.
    storage: Option<Storage>,
    game: String,
}

impl Browser {
    /// `None` outside a page.
    pub fn open(game: &str) -> Option<Self> {
        Some(Self { storage: web_sys::window()?.local_storage().ok().flatten(), game: game.into() })
    }

    fn storage(&self) -> io::Result<&Storage> {
        self.storage.as_ref().ok_or_else(|| io::Error::other("the browser blocks storage for this site"))
    }
}

fn refused(error: JsValue) -> io::Error {
    io::Error::other(format!("{error:?}"))
}

impl Shelf for Browser {
    fn contains(&self, name: &str) -> bool {
        matches!(self.read(name), Ok(Some(_)))
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        let Some(storage) = &self.storage else { return Ok(None) };
        let text = storage.get_item(&self.place(name)).map_err(refused)?;
        // What is not base64 goes on as it is, to be found damaged and kept aside.
        Ok(text.map(|text| BASE64_STANDARD.decode(&text).unwrap_or_else(|_| text.into())))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.storage()?.set_item(&self.place(name), &BASE64_STANDARD.encode(bytes)).map_err(refused)
    }

    fn place(&self, name: &str) -> String {
        format!("{}/{name}", self.game)
    }
}
