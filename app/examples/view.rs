//! Shows an image, a sprite sheet, a map or a font, or plays a sound, and follows the file as it changes:
//! `cargo run --example view -- level.tmx`. Drag to pan and turn the wheel to zoom.
//!
//! A second argument picks a level of a world, a frame of an atlas, or the text for a font. In a world, a
//! right click beyond the level's edge goes to the level there.
//!
//! With `--headless --frames 1 --screenshot out.png` it writes the asset at its own size, on black.

use std::path::Path;

use engine_core::Startup;
use engine_core::assets::{LayerContent, MapLayer, MapWorld, PlayDirection, Sheet, Tag};
use engine_core::audio::Sound;
use engine_core::prelude::*;
use engine_kit::map::DrawMap;

const SAMPLE_TEXT: &str = "Sphinx of black quartz, judge my vow. 0123456789 得点 ひらがな";
const PAGE: Rect = Rect::new(0.0, 0.0, 960.0, 360.0);

enum Asset {
    Image(ImageId),
    /// With the frame that was asked for.
    Sheet(SheetId, Option<usize>),
    /// With its world and its name there.
    Map(Map, Option<(MapWorld, String)>),
    /// With the text that was asked for.
    Font(FontId, Option<String>),
    Sound(String),
}

impl Asset {
    fn open(config: &Config, assets: &mut dyn Assets, part: Option<&String>) -> Result<Self> {
        let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets/garden/garden.tmx");
        let path = std::path::absolute(config.args.first().map_or(sample, String::as_str))?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let path = path.to_str().ok_or("the file's name is not Unicode")?;
        let says = |word| assets.read(path).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(word));
        Ok(match extension.to_str().unwrap_or_default() {
            "ldtk" | "world" => Self::level(assets, path, part)?,
            "json" if says("layerInstances") => Self::level(assets, path, part)?,
            "xml" if says("<font") => Self::Font(assets.load_font(path)?, part.cloned()),
            "json" | "xml" if !says("tilewidth") => Self::sheet(assets, path, part)?,
            "ase" | "aseprite" | "atlas" => Self::sheet(assets, path, part)?,
            "tmx" | "tmj" | "json" | "xml" => Self::Map(unshifted(assets.load_map(path)?), None),
            "ttf" | "otf" | "ttc" | "fnt" => Self::Font(assets.load_font(path)?, part.cloned()),
            "wav" | "ogg" | "mp3" | "flac" => Self::Sound(path.into()),
            _ => Self::Image(assets.load_image(path)?),
        })
    }

    fn level(assets: &mut dyn Assets, path: &str, name: Option<&String>) -> Result<Self> {
        let world = assets.load_map_world(path)?;
        let first = || world.levels.first().ok_or("the world has no levels".into());
        let level = name.map_or_else(first, |name| world.level(name))?.clone();
        Ok(Self::Map(unshifted(assets.load_map(&level.path)?), Some((world, level.name))))
    }

    fn sheet(assets: &mut dyn Assets, path: &str, name: Option<&String>) -> Result<Self> {
        let id = assets.load_sheet(path)?;
        let frame = |name: &String| {
            let found = assets.sheet(id).and_then(|sheet| sheet.frame(name));
            found.ok_or_else(|| format!("{path}: there is no frame named {name:?}"))
        };
        Ok(Self::Sheet(id, name.map(frame).transpose()?))
    }

    fn area(&self, assets: &dyn Assets) -> Rect {
        let sized = |size: Option<Vec2>| Rect { min: Vec2::ZERO, max: size.unwrap_or_default() };
        match self {
            Self::Image(id) => sized(assets.image(*id).map(|image| image.size.as_vec2())),
            Self::Sheet(id, None) => sized(assets.sheet(*id).map(|sheet| sheet.size.as_vec2())),
            Self::Sheet(id, Some(frame)) => {
                sized(assets.sheet(*id).and_then(|sheet| Some(sheet.frames.get(*frame)?.size)))
            }
            Self::Map(map, _) => map_area(map),
            Self::Font(font, Some(text)) => sized(Some(assets.measure(text, &own_style(*font, assets)))),
            Self::Font(_, None) | Self::Sound(_) => PAGE,
        }
    }
}

/// A bitmap font at the size that it was made for.
fn own_style(font: FontId, assets: &dyn Assets) -> TextStyle {
    TextStyle { font: Some(font), size: assets.font_size(font).unwrap_or(32.0), ..TextStyle::default() }
}

/// The map's cells, with room for layers that are offset.
fn map_area(map: &Map) -> Rect {
    let layers = map.layers.iter().filter(|layer| !matches!(layer.content, LayerContent::Group));
    layers.fold(map.bounds, |area, layer| Rect {
        min: area.min.min(map.bounds.min + layer.offset.floor()),
        max: area.max.max(map.bounds.max + layer.offset.ceil()),
    })
}

/// Makes parallax layers line up while the whole map is in view.
fn unshifted(map: Map) -> Map {
    Map { parallax_origin: map_area(&map).center(), ..map }
}

/// Plays each tag for a few seconds in turn, or all frames if there are no tags.
fn playing_frame(sheet: &Sheet, view: &View) -> usize {
    let (elapsed, frames) = (view.time.elapsed(), 0..=sheet.frames.len() - 1);
    let all = Tag { name: String::new(), frames, direction: PlayDirection::Forward, repeat: None };
    let turn = std::time::Duration::from_secs(elapsed.as_secs() / 4 * 4);
    match sheet.tags.iter().cycle().nth(elapsed.as_secs() as usize / 4) {
        Some(tag) => sheet.frame_at(tag, elapsed - turn),
        None => sheet.frame_at(&all, elapsed),
    }
}

struct Viewer {
    asset: Asset,
    sound: Option<engine_core::audio::SoundInfo>,
    camera: Camera,
    headless: bool,
}

impl GameLogic for Viewer {
    fn config() -> Config {
        Config { title: "View".into(), pixel_art: true, show_fps: false, ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let asset = Asset::open(ctx.config, ctx.assets, ctx.config.args.get(1))?;
        let sound: Option<Sound> = match &asset {
            Asset::Sound(path) => Some(ctx.audio.load_sound(ctx.assets, path)?),
            _ => None,
        };
        let sound = sound.and_then(|sound| {
            ctx.audio.play(sound);
            ctx.audio.sound_info(sound)
        });
        let area = asset.area(ctx.assets);
        let fit = (ctx.config.size.as_vec2() / area.size()).min_element();
        let zoom = if fit >= 1.0 { fit.floor() } else { fit.max(0.25) };
        Ok(Self { asset, sound, camera: Camera::at(area.center()).zoom(zoom), headless: ctx.config.headless })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if let Asset::Map(map, world) = &self.asset {
            let mouse = self.camera.to_world(ctx.input.mouse_position(), ctx.window.screen());
            let clicked = world.as_ref().filter(|_| ctx.input.pressed(MouseButton::Right));
            let next = clicked.and_then(|(world, name)| world.beyond(world.level(name).ok()?, mouse));
            if let Some((level, point)) = next {
                self.camera.position = point;
                self.asset = Asset::open(ctx.config, ctx.assets, Some(&level.name))?;
            } else if map.was_reloaded(ctx.assets) {
                self.asset = Asset::open(ctx.config, ctx.assets, world.as_ref().map(|(_, name)| name))?;
            }
        }
        if ctx.input.down(MouseButton::Left) {
            self.camera.position -= ctx.input.mouse_motion() / self.camera.zoom;
        }
        self.camera.zoom = (self.camera.zoom * 0.8_f32.powf(ctx.input.wheel().y)).clamp(0.1, 64.0);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        canvas.set_camera(self.camera);
        match &self.asset {
            Asset::Image(image) => canvas.sprite(Sprite::new(*image, Vec2::ZERO).pivot(Vec2::ZERO)),
            Asset::Sheet(id, chosen) => {
                let Some(sheet) = view.assets.sheet(*id) else { return };
                let frame =
                    chosen.unwrap_or_else(|| if self.headless { 0 } else { playing_frame(sheet, view) });
                canvas.sprite(sheet.sprite(frame, Vec2::ZERO, Vec2::ZERO));
            }
            Asset::Map(map, _) => canvas.map(map, view.time.elapsed() * u32::from(!self.headless)),
            Asset::Font(font, Some(text)) => {
                _ = canvas.text(text, Vec2::ZERO).style(own_style(*font, view.assets))
            }
            Asset::Font(font, None) => {
                for (size, y) in [(12.0, 16.0), (16.0, 40.0), (24.0, 72.0), (64.0, 116.0)] {
                    canvas.text(SAMPLE_TEXT, vec2(16.0, y)).font(*font).size(size).wrap(PAGE.max.x - 32.0);
                }
            }
            Asset::Sound(path) => {
                let name = Path::new(path).file_name().unwrap_or_default();
                canvas.text(name.display(), PAGE.center()).size(32.0).pivot(Vec2::splat(0.5));
            }
        }
    }

    fn watch(&self, watches: &mut Watches, view: &View) {
        if let Some(sound) = self.sound {
            watches.add("rate", sound.rate);
            watches.add("channels", u32::from(sound.channels));
            return watches.add("frames", sound.frames);
        }
        let size = self.asset.area(view.assets).size().as_uvec2();
        watches.add("width", size.x);
        watches.add("height", size.y);
        if let Asset::Map(map, world) = &self.asset {
            world.iter().for_each(|(world, _)| watches.add("levels", world.levels.len()));
            let tile_layers = || map.layers.iter().filter_map(MapLayer::tiles);
            watches.add("tile_layers", tile_layers().count());
            watches.add("nonempty_tiles", tile_layers().map(|tiles| tiles.iter().count()).sum::<usize>());
            watches.add("objects", map.objects().count());
        } else if let Asset::Sheet(id, _) = self.asset
            && let Some(sheet) = view.assets.sheet(id)
        {
            watches.add("frames", sheet.frames.len());
            watches.add("tags", sheet.tags.len());
            watches.add("slices", sheet.slices.len());
        }
    }
}

fn main() -> std::process::ExitCode {
    app::run_with::<Viewer>(|config| {
        // The size of the target has to be known before the engine starts.
        if config.headless && config.screenshot.is_some() {
            let startup = Startup { config: config.clone(), surface: None };
            let mut assets = engine_assets::FileAssets::start(&startup)?;
            config.size =
                Asset::open(config, &mut assets, config.args.get(1))?.area(&assets).size().ceil().as_uvec2();
        }
        Ok(())
    })
}
