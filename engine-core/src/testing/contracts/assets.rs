use crate::assets::include_dir::{Dir, DirEntry, File};
use crate::assets::{Align, AssetSource, AssetSystem, Filter, Image, ImageId, TextStyle};
use crate::math::{ivec2, uvec2};

/// Two pixels: red, and half-transparent blue.
const PNG: &[u8] =
    b"\x89PNG\x0d\x0a\x1a\x0a\0\0\0\x0dIHDR\0\0\0\x02\0\0\0\x01\x08\x06\0\0\0\xf4\x22\x7f\x8a\0\0\0\x0e\
    IDATx\xdac\xf8\xcf\xc0\0B\x0d\0\x0fz\x03\x7ej\x81\x31\xe1\0\0\0\0\
    IEND\xaeB\x60\x82";
const SHEET: &str = r#"{"frames": [{"frame": {"x": 1, "y": 0, "w": 1, "h": 1}, "duration": 40}],
    "meta": {"image": "dots.png", "frameTags": [{"name": "blink", "from": 0, "to": 0}]}}"#;
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
    <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="dots.png"/></tileset>
    <layer name="ground" width="2" height="1"><data encoding="csv">2,0</data></layer></map>"#;

static FILES: Dir = Dir::new(
    "",
    &[
        DirEntry::File(File::new("dots.png", PNG)),
        DirEntry::File(File::new("dots.json", SHEET.as_bytes())),
        DirEntry::File(File::new("dots.tmx", MAP.as_bytes())),
        DirEntry::File(File::new("note.txt", b"a note")),
    ],
);

/// Checks what a game and a renderer can observe of any [`AssetSystem`]. `start` makes one whose files
/// come from the given source.
pub fn assets(start: impl Fn(AssetSource) -> Box<dyn AssetSystem>) {
    for promise in [loads_images, versions_changes, shares_images, refuses_bad_files, lays_out_text] {
        let mut assets = start(AssetSource::Embedded(&FILES));
        promise(&mut *assets);
        assets.update();
        assets.shutdown();
    }
}

fn loads_images(assets: &mut dyn AssetSystem) {
    let id = assets.load_image("dots.png").expect("a PNG loads");
    let expected = Image { size: uvec2(2, 1), rgba: vec![255, 0, 0, 255, 0, 0, 255, 128], filter: None };
    assert_eq!(assets.image(id), Some(&expected), "pixels are RGBA with straight alpha");
    assert_eq!(assets.load_image("./dots.png").ok(), Some(id), "a file has one id");
    assert!(assets.image(ImageId::default()).is_none(), "an id that names nothing reads as None");
    assert!(assets.add_image(Image { size: uvec2(3, 1), ..expected }).is_err(), "pixels must fit the size");
    assert_eq!(assets.read("note.txt").ok().as_deref(), Some(b"a note".as_slice()), "any file can be read");
}

fn versions_changes(assets: &mut dyn AssetSystem) {
    let state = |assets: &dyn AssetSystem| {
        let mut versions = Vec::new();
        assets.image_versions(&mut |id, version| versions.push((id, version)));
        (assets.revision(), versions)
    };
    let empty = state(assets);
    let id = assets.load_image("dots.png").expect("a PNG loads");
    let loaded = state(assets);
    assert!(loaded.0 != empty.0 && loaded.1.iter().any(|(listed, _)| *listed == id), "a new image shows");
    assets.update();
    assert_eq!(state(assets), loaded, "nothing changes by itself");
    assets.set_filter(id, Filter::Nearest);
    let filtered = state(assets);
    assert!(
        filtered.0 != loaded.0 && filtered.1 == loaded.1,
        "a new filter is a new revision, of the same pixels"
    );

    let shader = assets.load_shader("note.txt").expect("a shader is not compiled on loading");
    assert_eq!(assets.shader(shader).map(|shader| shader.source.as_str()), Some("a note"));
    assert_ne!(assets.revision(), filtered.0, "a new shader is a new revision");
}

fn shares_images(assets: &mut dyn AssetSystem) {
    let image = assets.load_image("dots.png").expect("a PNG loads");
    let id = assets.load_sheet("dots.json").expect("a JSON sheet loads");
    let sheet = assets.sheet(id).expect("a loaded sheet is there");
    assert!(sheet.image == image && sheet.tag("blink").is_some(), "a sheet has its image and tags");
    let frame = sheet.frames[0];
    assert_eq!(
        (frame.image, frame.size.as_uvec2()),
        (image, uvec2(1, 1)),
        "a frame has its image and canvas"
    );

    let mut map = assets.load_map("dots.tmx").expect("a map loads");
    let tile = map.tile(0, ivec2(0, 0)).expect("the first cell is filled");
    assert_eq!(map.tile_info(tile).map(|info| (info.image, info.region.min.x)), Some((image, 1.0)));
    assert_eq!(assets.map_version(map.id), Some(map.version), "a fresh map is the latest version");
    map.set_tile(0, ivec2(0, 0), None).expect("a tile can be removed");
    let again = assets.load_map("dots.tmx").expect("a map loads twice");
    assert_eq!((again.id, again.tile(0, ivec2(0, 0))), (map.id, Some(tile)), "a game changes only its copy");
}

fn refuses_bad_files(assets: &mut dyn AssetSystem) {
    for path in ["missing.png", "note.txt", "../dots.png"] {
        let errors = [
            assets.load_image(path).err(),
            assets.load_font(path).err(),
            assets.load_sheet(path).err(),
            assets.load_map(path).err(),
        ];
        for message in errors.map(|error| error.expect("a bad file is refused").to_string()) {
            assert!(message.contains(path) && !message.contains('\n'), "one line names the file: {message}");
        }
    }
}

fn lays_out_text(assets: &mut dyn AssetSystem) {
    let (style, mut glyphs) = (TextStyle::default(), Vec::new());
    let size = assets.layout("ab", &style, 1.0, &mut glyphs);
    assert_eq!(assets.measure("ab", &style), size, "measuring agrees with layout");
    assert_eq!(assets.layout("ab", &style, 3.0, &mut glyphs), size, "the size does not depend on the scale");
    let bytes: Vec<_> = glyphs.iter().map(|glyph| glyph.byte).collect();
    assert_eq!(bytes, [0, 1, 0, 1], "glyphs are appended, and know their place in the text");
    let [small, large] =
        [0, 2].map(|index| assets.rasterize(glyphs[index].key).expect("a letter has pixels"));
    assert!(large.image.size.y > small.image.size.y * 2, "a glyph is drawn for its scale");

    assert!(assets.measure("ab\nab", &style).y > size.y * 1.9, "a line break starts a line");
    let narrow = TextStyle { wrap: Some(size.x * 1.5), align: Align::Left, ..style };
    assert_eq!(assets.measure("ab ab", &narrow), assets.measure("ab\nab", &style), "text wraps at spaces");
    assert!(assets.measure("ab", &TextStyle { size: f32::NAN, ..style }).is_finite(), "NaN does not spread");
}
