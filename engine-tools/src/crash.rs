//! What a game's maker needs to know of a run that failed.

use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::sync::Once;

use engine_core::{Engine, Error};

// The process has one panic hook, and a backtrace exists only while it runs.
thread_local!(static LATEST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) });

/// Makes each panic leave its place and backtrace for [`note`].
pub fn watch_panics() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            let details = format!("at: {place}\nbacktrace:\n{}", Backtrace::force_capture());
            let _ = LATEST_PANIC.try_with(|latest| latest.replace(Some(details)));
            earlier(panic);
        }));
    });
}

pub fn note(error: &Error, engine: &Engine) -> String {
    let (config, error) = (engine.config(), error.to_string());
    // An earlier panic, such as a decoder's, may have been caught and turned into an error.
    let panic = LATEST_PANIC.take().filter(|_| error.starts_with("panic")).unwrap_or_default();
    let lines = [
        ("game", format!("{} {}", config.game_id(), config.version)),
        ("engine", format!("Takt {}", crate::ENGINE_VERSION)),
        ("system", format!("{}, {}", crate::host::system(), std::env::consts::ARCH)),
        ("gpu", engine.renderer().device().unwrap_or("none".into())),
        ("step", engine.time().steps().to_string()),
    ];
    format!("{error}\n\n{}{panic}", lines.map(|(name, value)| format!("{name}: {}\n", value.trim())).concat())
}
