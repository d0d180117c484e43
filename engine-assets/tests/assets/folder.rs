use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;

use engine_assets::FileAssets;
use engine_core::Startup;
use engine_core::assets::{AssetSource, AssetSystem};
use engine_core::prelude::*;
pub use engine_core::testing::logs::warnings;
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const CLEAR: [u8; 4] = [0; 4];

/// A fresh asset folder, and the assets that read it.
pub struct Folder {
    root: tempfile::TempDir,
    pub assets: FileAssets,
}

pub fn start(assets: AssetSource) -> FileAssets {
    FileAssets::start(&Startup { config: Config { assets, ..Config::default() }, surface: None }).unwrap()
}

impl Folder {
    /// It holds `tiles.png`: four tiles of 8 pixels in a row.
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let folder = Self { assets: start(AssetSource::Folder(root.path().into())), root };
        folder.write("tiles.png", png(32, 8, RED));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        // Some file systems wait for the disk when a file is overwritten in place.
        let _ = fs::remove_file(self.path(name));
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Forgets what was loaded.
    pub fn restart(&mut self) {
        self.assets = start(AssetSource::Folder(self.root.path().into()));
    }

    pub fn map(&mut self, text: impl AsRef<[u8]>) -> Result<Map> {
        self.restart();
        self.write("level.tmx", text);
        self.assets.load_map("level.tmx")
    }

    /// A second's worth of frames at 30 FPS.
    pub fn run_for_a_second(&mut self) {
        (0..30).for_each(|_| self.assets.update());
    }

    pub fn first_pixel(&self, image: ImageId) -> [u8; 4] {
        *self.assets.image(image).unwrap().rgba.first_chunk().unwrap()
    }
}

pub fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(width: u32, height: u32, color: [u8; 4]) -> Vec<u8> {
    encode(RgbaImage::from_pixel(width, height, Rgba(color)), ImageFormat::Png)
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Checks that `result` is an error of one line, with each of `parts` in it.
#[track_caller]
pub fn assert_refused<T>(result: Result<T>, parts: &[&str]) {
    let message = result.err().expect("it should have been refused").to_string();
    assert!(!message.contains('\n') && parts.iter().all(|part| message.contains(part)), "{message}");
}

/// A map of one tile from each of these images, which are 8 pixels high.
pub fn map_of(images: &[&str]) -> String {
    let tileset = |(image, index): (&&str, u32)| {
        let first = 1 + 100 * index;
        format!(
            r#"<tileset firstgid="{first}" name="t" tilewidth="8" tileheight="8"><image source="{image}"/></tileset>"#
        )
    };
    let tilesets: String = images.iter().zip(0..).map(tileset).collect();
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">{tilesets}
        <layer name="l" width="1" height="1"><data encoding="csv">1</data></layer></map>"#
    )
}

/// Tells the assets that a step is running, or with `None` that none is.
pub fn enter_step(assets: &mut FileAssets, step: Option<(u64, bool)>) {
    assets.set_step(step.map(|(step, again)| engine_core::timeline::StepRun { step, again }));
}
