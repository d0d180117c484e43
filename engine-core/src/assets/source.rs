use std::fmt;
use std::path::PathBuf;

#[doc(hidden)]
pub use include_dir;

/// Where a game's files are. [`assets!`](crate::assets!) picks the right kind for the build.
#[derive(Clone, Default)]
pub enum AssetSource {
    /// The game has no asset folder. Absolute paths still load.
    #[default]
    None,
    /// A folder on disk. Files that change are loaded again.
    Folder(PathBuf),
    /// A folder inside the executable.
    Embedded(&'static include_dir::Dir<'static>),
}

impl fmt::Debug for AssetSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::Folder(path) => write!(f, "Folder({})", path.display()),
            Self::Embedded(_) => f.write_str("Embedded"),
        }
    }
}

/// Names a game's asset folder, relative to its `Cargo.toml`, for [`Config::assets`](crate::Config::assets).
///
/// Dev builds read the folder by its absolute path and reload what changes. Release and web builds
/// embed it. No build sees its hidden files, such as `.git` and `.env`. Cargo notices a new file only when a build script tells it to look, so those
/// builds do not compile without this `build.rs`:
///
/// ```text
/// fn main() {
///     println!("cargo::rerun-if-changed=assets");
///     println!("cargo::rustc-env=TAKT_ASSETS=assets");
/// }
/// ```
#[macro_export]
macro_rules! assets {
    ($folder:literal) => {{
        #[cfg(all(debug_assertions, not(target_family = "wasm")))]
        let source =
            $crate::assets::AssetSource::Folder(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder).into());
        #[cfg(not(all(debug_assertions, not(target_family = "wasm"))))]
        let source = $crate::embedded_assets!($folder);
        source
    }};
}

/// Like [`assets!`](crate::assets!), but embeds the folder in every build. To embed hidden files too, write
/// `embedded_assets!("assets", hidden_files)`.
#[macro_export]
macro_rules! embedded_assets {
    ($folder:literal) => {{
        use $crate::assets::hidden as include_dir;
        $crate::embedded_assets!(@tracked $folder);
        const ALL: include_dir::Dir =
            $crate::assets::include_dir::include_dir!("$CARGO_MANIFEST_DIR/$TAKT_ASSETS");
        const COUNT: usize = ALL.count_visible();
        static FILES: [$crate::assets::include_dir::DirEntry; COUNT] = ALL.visible();
        static FOLDER: $crate::assets::include_dir::Dir = $crate::assets::include_dir::Dir::new("", &FILES);
        $crate::assets::AssetSource::Embedded(&FOLDER)
    }};
    ($folder:literal, hidden_files) => {{
        use $crate::assets::include_dir;
        $crate::embedded_assets!(@tracked $folder);
        static FOLDER: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/$TAKT_ASSETS");
        $crate::assets::AssetSource::Embedded(&FOLDER)
    }};
    (@tracked $folder:literal) => {
        const _: () = assert!(
            matches!(option_env!("TAKT_ASSETS"), Some(tracked) if tracked.eq_ignore_ascii_case($folder)),
            concat!(
                "to embed assets, this crate's build.rs must print the lines `cargo::rerun-if-changed=",
                $folder,
                "` and `cargo::rustc-env=TAKT_ASSETS=",
                $folder,
                "`"
            )
        );
    };
}
