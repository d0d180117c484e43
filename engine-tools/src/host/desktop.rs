pub use std::env::args_os as arguments;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

pub const KEEPS_CRASHES: bool = true;

/// The graphics stack warns about drivers that it then does not use, and the text shaper about a locale
/// that is not set. `RUST_LOG` overrides this.
const DEFAULT_LOG: &str = "warn,engine_tools=info,engine_net=info,wgpu_hal=off,wgpu_core=error,winit=error,sctk_adwaita=off,\
    symphonia=off,cosmic_text::font::system=error";

pub fn start_logging() {
    let mut logger = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(DEFAULT_LOG));
    logger
        .format(|out, record| writeln!(out, "{}: {}", record.level().as_str().to_lowercase(), record.args()));
    // A game that has set up a logger of its own keeps it.
    let _ = logger.try_init();
}

pub fn read(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > most_bytes as u64 {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", most_bytes >> 20)));
    }
    file.take(most_bytes as u64).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn system() -> String {
    os_info::get().to_string()
}

pub fn print(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())
}

pub fn show_failure(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
    #[cfg(windows)]
    show_box_if_no_console(message);
}

/// A shipped game has no console, and would otherwise vanish without a word.
#[cfg(windows)]
#[expect(unsafe_code, reason = "a platform call")]
fn show_box_if_no_console(message: &str) {
    use std::os::windows::io::AsRawHandle;
    use std::ptr::{null, null_mut};

    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    if io::stderr().as_raw_handle().is_null() {
        let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
        // SAFETY: `text` ends in a zero and outlives the call. The owner and the caption may be null.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), null(), MB_ICONERROR) };
    }
}
