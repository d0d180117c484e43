use std::borrow::Cow;
use std::cell::RefCell;

use engine_core::assets::{
    AssetId, AssetSystem, Assets, Decode, Decoded, Filter, FontId, Glyph, GlyphImage, GlyphKey, Image,
    ImageId, Map, MapId, MapWorld, Origin, Shader, ShaderId, Sheet, SheetId, TextStyle,
};
use engine_core::math::{Rect, UVec2, Vec2};
use engine_core::timeline::StepRun;
use engine_core::{Result, Startup, Subsystem};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::files::{self, Files};
use crate::images::ImageFile;
use crate::limits::check_pixels;
use crate::loader::{Loader, Storage};
use crate::path::AssetPath;
use crate::preload::{Item, Preloader, Ready};
use crate::shelf::Shelf;
use crate::text::{Typesetter, bmfont};
use crate::watcher::{Asset, Source};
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
    preloader: Preloader,
    /// The images that the game loaded by their own path, which outlast any map or sheet that uses them.
    named_images: FxHashSet<ImageId>,
    /// Each file on disk whose bytes the game has read, as it spelled it, with its stamp until that is watched.
    read_files: RefCell<IndexMap<String, Option<Source>, FxBuildHasher>>,
    changed_files: Vec<String>,
    reloads: u64,
}

fn read_shader(
    loader: &mut Loader,
    path: &AssetPath,
    _: Option<&Shader>,
    _: Option<Ready>,
) -> Result<Shader> {
    let source = loader.parse(path, |_, bytes| Ok(files::text(&bytes)?.to_owned()))?;
    Ok(Shader { path: path.to_string(), source, version: loader.images.next_revision() })
}

fn read_sheet(
    loader: &mut Loader,
    path: &AssetPath,
    old: Option<&Sheet>,
    ready: Option<Ready>,
) -> Result<Sheet> {
    let ready = ready.filter(|ready| matches!(ready.item, Item::Sheet(_)));
    match ready.map(|ready| ready.adopt(loader, old.map(|old| old.image))) {
        Some(Item::Sheet(sheet)) => Ok(sheet),
        _ => sheets::read(loader, path, old),
    }
}

fn read_map(loader: &mut Loader, path: &AssetPath, old: Option<&Map>, ready: Option<Ready>) -> Result<Map> {
    let ready = ready.filter(|ready| matches!(ready.item, Item::Map(_)));
    let mut map = match ready.map(|ready| ready.adopt(loader, None)) {
        Some(Item::Map(map)) => map,
        _ => maps::read(loader, path)?,
    };
    if let Some(old) = old {
        (map.id, map.version) = (old.id, old.version);
        // A new version restarts the game's level, so saving without a change does not make one.
        map.version += u64::from(map != *old && *old != emptied(old));
    }
    Ok(map)
}

/// What is kept of a map that is unloaded.
fn emptied(map: &Map) -> Map {
    Map { id: map.id, version: map.version, ..Map::default() }
}

fn read_font(loader: &mut Loader, path: &AssetPath, typesetter: &mut Typesetter) -> Result<FontId> {
    loader.parse(path, |loader, bytes| match bmfont::begins(&bytes) {
        true => Ok(typesetter.add_bitmap_font(bmfont::read(loader, path, &bytes)?)),
        false => typesetter.add_font(bytes),
    })
}

impl FileAssets {
    /// Opens no file and no system font, so it takes next to no time.
    pub fn start(startup: &Startup) -> Result<Self> {
        let files = Files::new(&startup.config.assets)?;
        Ok(Self {
            storage: Storage::new(files.into()),
            sheets: Shelf::new(Asset::Sheet, read_sheet),
            maps: Shelf::new(Asset::Map, read_map),
            shaders: Shelf::new(Asset::Shader, read_shader),
            fonts: FxHashMap::default(),
            typesetter: RefCell::new(Typesetter::new()?),
            preloader: Preloader::new(),
            named_images: FxHashSet::default(),
            read_files: RefCell::default(),
            changed_files: Vec::new(),
            reloads: 0,
        })
    }

    /// What the text cache holds and has done.
    pub fn text_stats(&self) -> crate::TextStats {
        self.typesetter.borrow().stats()
    }

    fn reload(&mut self, asset: Asset) {
        self.reloads += 1;
        let result = match asset {
            Asset::Image(id) => self.reload_image(id),
            Asset::Sheet(id) => self.sheets.reload(&mut self.storage, id),
            Asset::Map(id) => self.maps.reload(&mut self.storage, id),
            Asset::Shader(id) => self.shaders.reload(&mut self.storage, id),
            Asset::Font(id) => self.reload_font(id),
            Asset::File(index) => {
                let path = self.read_files.get_mut().keys()[index].clone();
                self.storage.watcher.replace(asset, self.stamp(&path).into_iter().collect());
                self.changed_files.push(path);
                Ok(())
            }
        };
        if let Err(error) = result {
            log::warn!("{error}; keeping the version already loaded");
        }
    }

    fn stamp(&self, path: &str) -> Option<Source> {
        self.storage.files.on_disk(&AssetPath::new(path).ok()?).map(Source::new)
    }

    /// Watches a file whose bytes the game reads, from when `stamp` was taken.
    fn note_read(&self, path: &str, stamp: impl FnOnce() -> Option<Source>) {
        let mut files = self.read_files.borrow_mut();
        if !files.contains_key(path) {
            files.extend(stamp().map(|source| (path.into(), Some(source))));
        }
    }

    fn reload_font(&mut self, id: FontId) -> Result {
        let Some((path, _)) = self.fonts.iter().find(|(_, font)| **font == id) else { return Ok(()) };
        let typesetter = self.typesetter.get_mut();
        let (new, _) = self.storage.retry(Asset::Font(id), |loader| read_font(loader, path, typesetter))?;
        typesetter.replace_font(id, new);
        log::info!("reloaded {path}");
        Ok(())
    }

    fn reload_image(&mut self, id: ImageId) -> Result {
        let stored = &self.storage.images.stored[id];
        let (Some(file), old_size) = (stored.file.clone(), stored.image.size) else { return Ok(()) };
        let (image, _) = self.storage.retry(Asset::Image(id), |loader| loader.pixels(&file))?;
        let resized = image.size != old_size;
        self.storage.images.replace_pixels(id, image);
        log::info!("reloaded {}", file.path);
        if resized {
            // Tilesets are cut, and frames are checked, by the size of their image.
            let sheets = self.sheets.entries.iter();
            let sheets = sheets.filter(|(_, sheet)| sheet.item.frames.iter().any(|frame| frame.image == id));
            let sheets = sheets.map(|(sheet, _)| Asset::Sheet(sheet));
            let users: Vec<_> = sheets.chain(self.maps.entries.keys().map(Asset::Map)).collect();
            users.into_iter().for_each(|asset| self.reload(asset));
        }
        Ok(())
    }
}

impl Subsystem for FileAssets {}

impl Assets for FileAssets {
    fn load_image(&mut self, path: &str) -> Result<ImageId> {
        let file = ImageFile { path: AssetPath::new(path)?, transparent: None };
        let ready = self.preloader.take(&file.path).filter(|ready| matches!(ready.item, Item::Image));
        let load = |loader: &mut Loader| {
            ready.map(|ready| ready.adopt(loader, None));
            loader.image(file)
        };
        let (id, _) = self.storage.attempt(load).0?;
        self.named_images.insert(id);
        Ok(id)
    }

    fn add_image(&mut self, image: Image) -> Result<ImageId> {
        check_pixels("add_image", &image)?;
        Ok(self.storage.images.add_made(image))
    }

    fn replace_image(&mut self, id: ImageId, pixels: Image) -> Result {
        check_pixels("replace_image", &pixels)?;
        Ok(self.storage.images.replace_made(id, pixels).map_err(|cause| format!("replace_image: {cause}"))?)
    }

    fn update_image(&mut self, id: ImageId, corner: UVec2, pixels: &Image) -> Result {
        check_pixels("update_image", pixels)?;
        Ok(self.storage.images.write(id, corner, pixels).map_err(|cause| format!("update_image: {cause}"))?)
    }

    fn unload_image(&mut self, id: ImageId) {
        if let Some(file) = self.storage.images.stored.get(id).and_then(|stored| stored.file.as_ref()) {
            self.preloader.take(&file.path);
        }
        self.storage.images.unload(id);
        self.storage.watcher.remove(Asset::Image(id));
        self.named_images.remove(&id);
    }

    fn unload(&mut self, path: &str) {
        let Ok(path) = AssetPath::new(path) else { return };
        self.preloader.take(&path);
        let mut images = Vec::new();
        if let Some((map, used)) = self.maps.unload(&mut self.storage, &path) {
            *map = emptied(map);
            images.extend(used);
        }
        if let Some((sheet, used)) = self.sheets.unload(&mut self.storage, &path) {
            images.extend(used.into_iter().chain([sheet.image]));
        }
        images.retain(|id| !self.named_images.contains(id) && !self.maps.uses(*id) && !self.sheets.uses(*id));
        images.extend(self.storage.images.by_file.get(&ImageFile { path, transparent: None }));
        images.into_iter().for_each(|id| self.unload_image(id));
    }

    fn preload(&mut self, path: &str) {
        if self.preloader.count(&self.storage.images)
            && let Ok(path) = AssetPath::new(path)
            && self.maps.loaded(&path).is_none()
            && self.sheets.loaded(&path).is_none()
        {
            self.preloader.start(&mut self.storage, path);
        }
    }

    fn preload_with(&mut self, path: &str, decode: Decode) {
        if self.preloader.count(&self.storage.images)
            && let Ok(path) = AssetPath::new(path)
        {
            self.preloader.start_with(&self.storage.files, path, decode);
        }
    }

    fn take_preloaded(&self, path: &str) -> Option<Decoded> {
        let Ready { item: Item::Decoded(decoded), mut sources, .. } =
            self.preloader.take(&AssetPath::new(path).ok()?)?
        else {
            return None;
        };
        self.note_read(path, || sources.pop());
        Some(decoded)
    }

    fn preload_progress(&self) -> f32 {
        self.preloader.progress(&self.storage.images)
    }

    fn changed_files(&self) -> &[String] {
        &self.changed_files
    }

    fn image(&self, id: ImageId) -> Option<&Image> {
        self.storage.images.loaded(id).map(|stored| &stored.image)
    }

    fn set_filter(&mut self, id: ImageId, filter: Filter) {
        self.storage.images.set_filter(id, filter);
    }

    fn load_font(&mut self, path: &str) -> Result<FontId> {
        let path = AssetPath::new(path)?;
        if let Some(&id) = self.fonts.get(&path) {
            return Ok(id);
        }
        let (id, trace) = self.storage.attempt(|loader| read_font(loader, &path, self.typesetter.get_mut()));
        let id = id?;
        self.storage.watcher.add(Asset::Font(id), trace.sources);
        self.fonts.insert(path, id);
        Ok(id)
    }

    fn font_size(&self, id: FontId) -> Option<f32> {
        self.typesetter.borrow().font_size(id)
    }

    fn load_shader(&mut self, path: &str) -> Result<ShaderId> {
        self.shaders.load(&mut self.storage, AssetPath::new(path)?, None)
    }

    fn load_sheet(&mut self, path: &str) -> Result<SheetId> {
        let path = AssetPath::new(path)?;
        let ready = self.preloader.take(&path);
        self.sheets.load(&mut self.storage, path, ready)
    }

    fn sheet(&self, id: SheetId) -> Option<&Sheet> {
        self.sheets.get(id)
    }

    fn load_map(&mut self, path: &str) -> Result<Map> {
        let path = AssetPath::new(path)?;
        let ready = self.preloader.take(&path);
        let id = self.maps.load(&mut self.storage, path, ready)?;
        let map = &mut self.maps.entries[id].item;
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
        self.note_read(path, || self.stamp(path));
        let path = AssetPath::new(path)?;
        path.blame(self.storage.files.read(&path))
    }

    fn measure(&self, text: &str, style: &TextStyle) -> Vec2 {
        self.typesetter.borrow_mut().measure(text, style)
    }

    fn character_rects(&self, text: &str, style: &TextStyle) -> Vec<Rect> {
        self.typesetter.borrow_mut().character_rects(text, style)
    }
}

impl AssetSystem for FileAssets {
    fn update(&mut self) {
        self.changed_files.clear();
        for (index, (_, source)) in self.read_files.get_mut().iter_mut().enumerate() {
            self.storage.watcher.add(Asset::File(index), source.take().into_iter().collect());
        }
        self.preloader.update(&mut self.storage);
        self.storage.watcher.poll().into_iter().for_each(|asset| self.reload(asset));
        self.typesetter.get_mut().end_frame();
    }

    fn revision(&self) -> u64 {
        self.storage.images.revision
    }

    fn reloads(&self) -> u64 {
        self.reloads
    }

    fn image_versions(&self, visit: &mut dyn FnMut(ImageId, u64)) {
        let loaded = self.storage.images.stored.iter().filter(|(_, stored)| stored.is_loaded());
        loaded.for_each(|(id, stored)| visit(id, stored.version));
    }

    fn changed_pixels(&self, id: ImageId, version: u64) -> Option<Rect> {
        self.storage.images.changed_since(id, version)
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
                let sheet = self.sheets.entries.values().find(|sheet| sheet.item.image == id)?;
                Some(Origin::SheetImage(sheet.path.to_string()))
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
                AssetId::Image(self.sheets.entries[sheet].item.image)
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

    fn preloading_news(&self) -> Option<u32> {
        self.preloader.news()
    }

    fn show_preloaded(&mut self, count: u32) {
        self.preloader.show(count);
    }

    fn digest(&self) -> Result<u64> {
        self.storage.files.digest()
    }

    fn set_step(&mut self, step: Option<StepRun>) {
        self.storage.images.step = step.map(|run| (run, 0));
    }
}
