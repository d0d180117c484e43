use std::io;
use std::path::Path;

use wasm_bindgen::prelude::*;

/// A panic cannot be caught on the web, and recordings would crowd saves out of the page's small storage.
pub const KEEPS_CRASHES: bool = false;

#[wasm_bindgen]
extern "C" {
    // These two come from the page, and a page of the user's own need not have them.
    #[wasm_bindgen(js_namespace = takt, js_name = flags, catch)]
    fn page_flags() -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(js_namespace = takt, js_name = file, catch)]
    fn page_file(name: &str) -> Result<Option<Vec<u8>>, JsValue>;

    #[wasm_bindgen(js_namespace = console)]
    fn log(text: &str);
    /// Raises the page's `error` event, as an uncaught exception would.
    #[wasm_bindgen(js_name = reportError)]
    pub fn show_failure(message: &str);
}

/// The query of the page's address, each as `name=value`.
pub fn arguments() -> impl Iterator<Item = String> {
    page_flags().unwrap_or_default().into_iter()
}

pub fn start_logging() {
    std::panic::set_hook(Box::new(|panic| show_failure(&panic.to_string())));
    // A game that has set up a logger of its own keeps it.
    let _ = console_log::init_with_level(log::Level::Warn);
}

pub fn read(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let bytes = page_file(&path.to_string_lossy()).ok().flatten().ok_or(io::ErrorKind::NotFound)?;
    if bytes.len() > most_bytes { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

pub fn system() -> String {
    "a browser".into()
}

pub fn print(text: &str) -> io::Result<()> {
    log(text);
    Ok(())
}
