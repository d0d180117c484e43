use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use engine_core::assets::{
    AssetId, AssetSystem, Assets, Filter, FontId, Glyph, GlyphImage, GlyphKey, Image, ImageId, Map, MapId,
    MapWorld, Origin, Shader, ShaderId, Sheet, SheetId, TextStyle,
};
use engine_core::math::Vec2;
use engine_core::timeline::StepRun;
use engine_core::{Result, Startup, Subsystem};
use rustc_hash::FxHashMap;
use slotmap::{Key, SlotMap};

use crate::files::{self, Files};
use crate::images::{ImageFile, Images};
use crate::ldtk::Project;
use crate::limits::check_image_size;
use crate::loader::Loader;
use crate::path::AssetPath;
use crate::text::{Typesetter, bmfont};
use crate::watcher::{Asset, Source, Watcher};
use crate::{maps, sheets};

/// Loads a game's files from [`Config::assets`](engine_core::Config::assets), and again when they change.
pub struct FileAssets {
    storage: Storage,
    sheets: Shelf<SheetId, Sheet>,
    maps: Shelf<MapId, Map>,
    shaders: Shelf<ShaderId, Shader>,
    fonts: FxHashMap<AssetPath, FontId>,
    /// Measuring fills the cache through a shared reference.
    typesetter: RefCell<Typesetter>,
}

/// What loading any asset may touch.
struct Storage {
    files: Files,
    images: Images,
    watcher: Watcher,
    /// The LDtk project that was read last.
    project: Option<Rc<Project>>,
}

impl Storage {
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Loader) -> Result<T>) -> (Result<T>, Vec<Source>) {
        let Self { files, images, watcher, project } = self;
        let mut loader = Loader { files, images, watcher, project, sources: Vec::new() };
        (read(&mut loader), loader.sources)
    }

    /// Reads an asset again. If that fails, the files of the failed attempt are the ones to watch.
    fn retry<T>(&mut self, asset: Asset, read: impl FnOnce(&mut Loader) -> Result<T>) -> Result<T> {
        let (result, sources) = self.attempt(read);
        self.watcher.replace(asset, sources);
        result
    }
}

/// Reads one kind of asset. On a reload it is given the value so far.
type Reader<T> = fn(&mut Loader, &AssetPath, Option<&T>) -> Result<T>;

/// The loaded assets of one kind.
struct Shelf<Id: Key, T> {
    items: SlotMap<Id, (AssetPath, T)>,
    by_path: FxHashMap<AssetPath, Id>,
    asset: fn(Id) -> Asset,
    read: Reader<T>,
}

impl<Id: Key, T> Shelf<Id, T> {
    fn new(asset: fn(Id) -> Asset, read: Reader<T>) -> Self {
        Self { items: SlotMap::default(), by_path: FxHashMap::default(), asset, read }
    }

    fn get(&self, id: Id) -> Option<&T> {
        self.items.get(id).map(|(_, item)| item)
    }

    fn path(&self, id: Id) -> Option<String> {
        self.items.get(id).map(|(path, _)| path.to_string())
    }

    fn load(&mut self, storage: &mut Storage, path: &str) -> Result<Id> {
        let path = AssetPath::new(path)?;
        if let Some(&id) = self.by_path.get(&path) {
            return Ok(id);
        }
        let (item, sources) = storage.attempt(|loader| (self.read)(loader, &path, None));
        let id = self.items.insert((path.clone(), item?));
        self.by_path.insert(path, id);
        storage.watcher.add((self.asset)(id), sources);
        Ok(id)
    }

    fn reload(&mut self, storage: &mut Storage, id: Id) -> Result {
        let (path, item) = &mut self.items[id];
        *item = storage.retry((self.asset)(id), |loader| (self.read)(loader, path, Some(item)))?;
        log::info!("reloaded {path}");
        Ok(())
    }
}

fn read_shader(loader: &mut Loader, path: &AssetPath, _: Option<&Shader>) -> Result<Shader> {
    let source = loader.parse(path, |_, bytes| Ok(files::text(&bytes)?.to_owned()))?;
    Ok(Shader { path: path.to_string(), source, version: loader.images.next_revision() })
}

fn read_map(loader: &mut Loader, path: &AssetPath, old: Option<&Map>) -> Result<Map> {
    let mut map = maps::read(loader, path)?;
    if let Some(old) = old {
        (map.id, map.version) = (old.id, old.version);
        // A new version restarts the game's level, so saving without a change does not make one.
        map.version += u64::from(map != *old);
    }
    Ok(map)
}

impl FileAssets {
    /// Opens no file and no system font, so it takes next to no time.
    pub fn start(startup: &Startup) -> Result<Self> {
        let files = Files::new(&startup.config.assets)?;
        Ok(Self {
            storage: Storage { files, images: Images::default(), watcher: Watcher::default(), project: None },
            sheets: Shelf::new(Asset::Sheet, sheets::read),
            maps: Shelf::new(Asset::Map, read_map),
            shaders: Shelf::new(Asset::Shader, read_shader),
            fonts: FxHashMap::default(),
            typesetter: RefCell::new(Typesetter::new()?),
        })
    }

    /// What the text cache holds and has done.
    pub fn text_stats(&self) -> crate::TextStats {
        self.typesetter.borrow().stats()
    }

    fn reload(&mut self, asset: Asset) {
        let result = match asset {
            Asset::Image(id) => self.reload_image(id),
            Asset::Sheet(id) => self.sheets.reload(&mut self.storage, id),
            Asset::Map(id) => self.maps.reload(&mut self.storage, id),
            Asset::Shader(id) => self.shaders.reload(&mut self.storage, id),
        };
        if let Err(error) = result {
            log::warn!("{error}; keeping the version already loaded");
        }
    }

    fn reload_image(&mut self, id: ImageId) -> Result {
        let stored = &self.storage.images.stored[id];
        let (Some(file), old_size) = (stored.file.clone(), stored.image.size) else { return Ok(()) };
        let image = self.storage.retry(Asset::Image(id), |loader| loader.pixels(&file))?;
        let resized = image.size != old_size;
        self.storage.images.replace_pixels(id, image);
        log::info!("reloaded {}", file.path);
        if resized {
            // Tilesets are cut, and frames are checked, by the size of their image.
            let sheets = self
                .sheets
                .items
                .iter()
                .filter(|(_, (_, sheet))| sheet.frames.iter().any(|frame| frame.image == id));
            let sheets = sheets.map(|(sheet, _)| Asset::Sheet(sheet));
            let users: Vec<_> = sheets.chain(self.maps.items.keys().map(Asset::Map)).collect();
            users.into_iter().for_each(|asset| self.reload(asset));
        }
        Ok(())
    }
}

impl Subsystem for FileAssets {}

impl Assets for FileAssets {
    fn load_image(&mut self, path: &str) -> Result<ImageId> {
        let file = ImageFile { path: AssetPath::new(path)?, transparent: None };
        Ok(self.storage.attempt(|loader| loader.image(file)).0?.0)
    }

    fn add_image(&mut self, image: Image) -> Result<ImageId> {
        check_image_size(image.size).map_err(|cause| format!("add_image: {cause}"))?;
        let (size, bytes) = (image.size, image.rgba.len());
        let needed = size.element_product() as usize * 4;
        if bytes != needed {
            return Err(format!("add_image: {}x{} takes {needed} bytes, not {bytes}", size.x, size.y).into());
        }
        Ok(self.storage.images.add_made(image))
    }

    fn image(&self, id: ImageId) -> Option<&Image> {
        self.storage.images.stored.get(id).map(|stored| &stored.image)
    }

    fn set_filter(&mut self, id: ImageId, filter: Filter) {
        self.storage.images.set_filter(id, filter);
    }

    fn load_font(&mut self, path: &str) -> Result<FontId> {
        let path = AssetPath::new(path)?;
        if let Some(&id) = self.fonts.get(&path) {
            return Ok(id);
        }
        let typesetter = self.typesetter.get_mut();
        let read = |loader: &mut Loader, bytes: files::Bytes| match bmfont::begins(&bytes) {
            true => Ok(typesetter.add_bitmap_font(bmfont::read(loader, &path, &bytes)?)),
            false => typesetter.add_font(bytes),
        };
        let id = self.storage.attempt(|loader| loader.parse(&path, read)).0?;
        self.fonts.insert(path, id);
        Ok(id)
    }

    fn font_size(&self, id: FontId) -> Option<f32> {
        self.typesetter.borrow().font_size(id)
    }

    fn load_shader(&mut self, path: &str) -> Result<ShaderId> {
        self.shaders.load(&mut self.storage, path)
    }

    fn load_sheet(&mut self, path: &str) -> Result<SheetId> {
        self.sheets.load(&mut self.storage, path)
    }

    fn sheet(&self, id: SheetId) -> Option<&Sheet> {
        self.sheets.get(id)
    }

    fn load_map(&mut self, path: &str) -> Result<Map> {
        let id = self.maps.load(&mut self.storage, path)?;
        let map = &mut self.maps.items[id].1;
        map.id = id;
        Ok(map.clone())
    }

    fn load_map_world(&mut self, path: &str) -> Result<MapWorld> {
        let path = AssetPath::new(path)?;
        self.storage.attempt(|loader| maps::read_world(loader, &path)).0
    }

    fn map_version(&self, id: MapId) -> Option<u64> {
        self.maps.get(id).map(|map| map.version)
    }

    fn read(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        let path = AssetPath::new(path)?;
        path.blame(self.storage.files.read(&path))
    }

    fn measure(&self, text: &str, style: &TextStyle) -> Vec2 {
        self.typesetter.borrow_mut().measure(text, style)
    }
}

impl AssetSystem for FileAssets {
    fn update(&mut self) {
        self.storage.watcher.poll().into_iter().for_each(|asset| self.reload(asset));
        self.typesetter.get_mut().end_frame();
    }

    fn revision(&self) -> u64 {
        self.storage.images.revision
    }

    fn image_versions(&self, visit: &mut dyn FnMut(ImageId, u64)) {
        self.storage.images.stored.iter().for_each(|(id, stored)| visit(id, stored.version));
    }

    fn shader(&self, id: ShaderId) -> Option<&Shader> {
        self.shaders.get(id)
    }

    fn layout(&mut self, text: &str, style: &TextStyle, scale: f32, glyphs: &mut Vec<Glyph>) -> Vec2 {
        self.typesetter.get_mut().layout(text, style, scale, glyphs)
    }

    fn rasterize(&mut self, key: GlyphKey) -> Option<GlyphImage> {
        self.typesetter.get_mut().rasterize(key)
    }

    fn origin(&self, id: AssetId) -> Option<Origin> {
        match id {
            AssetId::Image(id) => self.storage.images.origin(id).or_else(|| {
                let (path, _) = self.sheets.items.values().find(|(_, sheet)| sheet.image == id)?;
                Some(Origin::SheetImage(path.to_string()))
            }),
            AssetId::Sheet(id) => self.sheets.path(id).map(Origin::Sheet),
            AssetId::Font(id) => {
                let paths = self.fonts.iter().filter(|(_, font)| **font == id);
                paths.map(|(path, _)| path.to_string()).min().map(Origin::Font)
            }
            AssetId::Shader(id) => self.shaders.path(id).map(Origin::Shader),
            AssetId::Map(id) => self.maps.path(id).map(Origin::Map),
        }
    }

    fn load_origin(&mut self, origin: &Origin) -> Result<AssetId> {
        Ok(match origin {
            Origin::Image { path, transparent, filter } => {
                let file = ImageFile { path: AssetPath::new(path)?, transparent: *transparent };
                let (id, _) = self.storage.attempt(|loader| loader.image(file)).0?;
                filter.inspect(|filter| self.set_filter(id, *filter));
                AssetId::Image(id)
            }
            Origin::SheetImage(path) => {
                let sheet = self.load_sheet(path)?;
                AssetId::Image(self.sheets.items[sheet].1.image)
            }
            Origin::Pixels { image, twins } => {
                let made_already = self.storage.images.made_like(image).nth(*twins);
                AssetId::Image(made_already.map_or_else(|| self.add_image(image.clone()), Ok)?)
            }
            Origin::Sheet(path) => AssetId::Sheet(self.load_sheet(path)?),
            Origin::Font(path) => AssetId::Font(self.load_font(path)?),
            Origin::Shader(path) => AssetId::Shader(self.load_shader(path)?),
            Origin::Map(path) => AssetId::Map(self.load_map(path)?.id),
        })
    }

    fn set_step(&mut self, step: Option<StepRun>) {
        self.storage.images.step = step.map(|run| (run, 0));
    }
}
