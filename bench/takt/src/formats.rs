//! `takt format NAME ITEMS`: loads a file of that format with that many frames, tiles, levels or glyphs.

use std::time::Instant;

use engine_core::Startup;
use engine_core::assets::AssetSource;
use engine_core::prelude::*;

const ROUNDS: usize = 15;

fn joined(items: u32, separator: &str, item: impl Fn(u32) -> String) -> String {
    (0..items).map(item).collect::<Vec<_>>().join(separator)
}

/// A level that is 100 cells wide, with two tiles in every other cell and an entity for each ten.
fn level(name: u32, cells: u32) -> String {
    let rows = cells / 100;
    let layer = format!(r#""__cWid": 100, "__cHei": {rows}, "__gridSize": 8, "layerDefUid": 1"#);
    let tiles = joined(cells, ",", |tile| {
        format!(r#"{{"px": [{}, {}], "src": [8, 0], "f": 0, "a": 1}}"#, tile % 100 / 2 * 16, tile / 100 * 8)
    });
    let entities = joined(cells / 10, ",", |id| {
        let field = r#"{"__identifier": "life", "__type": "Int", "__value": 3}"#;
        let place = r#""px": [0, 0], "width": 8, "height": 8"#;
        format!(r#"{{"__identifier": "Bat", "iid": "{id}", {place}, "fieldInstances": [{field}]}}"#)
    });
    let values = joined(cells, ",", |_| "1".into());
    format!(
        r#"{{"identifier": "L{name}", "pxWid": 800, "pxHei": {}, "layerInstances": [
        {{"__identifier": "Bats", "__type": "Entities", {layer}, "entityInstances": [{entities}]}},
        {{"__identifier": "Walls", "__type": "IntGrid", {layer}, "__tilesetDefUid": 2,
          "intGridCsv": [{values}], "autoLayerTiles": [{tiles}]}}]}}"#,
        rows * 8
    )
}

fn project(levels: &str) -> String {
    format!(
        r##"{{"defs": {{"layers": [{{"uid": 1, "intGridValues": [{{"value": 1, "color": "#000000"}}]}}],
        "tilesets": [{{"uid": 2, "identifier": "Set", "relPath": "page.png", "pxWid": 16, "pxHei": 8,
        "tileGridSize": 8}}]}}, "levels": [{levels}]}}"##
    )
}

fn text(format: &str, items: u32) -> String {
    let name = |frame: u32| format!("move{}_{}", frame / 10, frame % 10);
    let glyph = |glyph: u32| {
        format!(r#"char id="{}" x="0" y="0" width="8" height="8" xadvance="8""#, glyph + 0x10000)
    };
    match format {
        "json" => {
            let frame =
                |frame| format!(r#""{}": {{"frame": {{"x": 0, "y": 0, "w": 8, "h": 8}}}}"#, name(frame));
            format!(r#"{{"frames": {{{}}}, "meta": {{"image": "page.png"}}}}"#, joined(items, ",", frame))
        }
        "sparrow" => {
            let frame =
                |frame| format!(r#"<SubTexture name="{}" x="0" y="0" width="8" height="8"/>"#, name(frame));
            format!(r#"<TextureAtlas imagePath="page.png">{}</TextureAtlas>"#, joined(items, "\n", frame))
        }
        "libgdx" => format!("page.png\n{}", joined(items, "\n", |frame| name(frame) + "\nbounds:0,0,8,8")),
        "ldtk" => project(&level(0, items)),
        "ldtk-levels" => project(&joined(items / 100, ",", |name| level(name, 100))),
        "tiled-world" => {
            let map = |map| format!(r#"{{"fileName": "{map}.tmx", "x": {map}, "width": 1, "height": 1}}"#);
            format!(r#"{{"maps": [{}]}}"#, joined(items, ",", map))
        }
        "bmfont" => format!("common lineHeight=8\npage id=0 file=page.png\n{}", joined(items, "\n", glyph)),
        "bmfont-xml" => format!(
            r#"<font><common lineHeight="8"/><page id="0" file="page.png"/><chars>{}</chars></font>"#,
            joined(items, "\n", |id| format!("<{}/>", glyph(id)))
        ),
        other => panic!("there is no format {other}"),
    }
}

fn load(assets: &mut dyn Assets, format: &str) -> Result {
    match format {
        "ldtk" | "ldtk-levels" => {
            let world = assets.load_map_world("file")?;
            world.levels.iter().try_for_each(|level| assets.load_map(&level.path).map(drop))
        }
        "tiled-world" => assets.load_map_world("file").map(drop),
        "bmfont" | "bmfont-xml" => assets.load_font("file").map(drop),
        _ => assets.load_sheet("file").map(drop),
    }
}

pub fn time() -> Result {
    let format = scenes::argument::<String>(2);
    let folder = std::env::temp_dir().join(format!("takt-format-{}", std::process::id()));
    std::fs::create_dir(&folder)?;
    std::fs::write(folder.join("file"), text(&format, scenes::argument(3)))?;
    image::RgbaImage::from_pixel(16, 8, [255; 4].into()).save(folder.join("page.png"))?;

    let mut load_ms = Vec::new();
    for _ in 0..ROUNDS {
        let config = Config { assets: AssetSource::Folder(folder.clone()), ..Config::default() };
        let mut assets = engine_assets::FileAssets::start(&Startup { config, surface: None })?;
        let started = Instant::now();
        load(&mut assets, &format)?;
        load_ms.push(started.elapsed().as_secs_f64() * 1e3);
    }
    scenes::report("load_ms", load_ms);
    Ok(std::fs::remove_dir_all(folder)?)
}
