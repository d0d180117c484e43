//! `takt map ORIENTATION SIDE FORM`: loads a full map of that many cells a side, and scrolls over it.
//!
//! Frames are headless. What a renderer does with the same sprites is equal for any size of map, and
//! would only hide the difference.

use std::time::Instant;

use engine_core::math::{IVec2, cos, sin};
use engine_core::prelude::*;
use engine_kit::map::DrawMap;

const FRAMES: usize = 2000;

struct Scrolling(Map);

impl GameLogic for Scrolling {
    fn new(ctx: &mut Context) -> Result<Self> {
        let started = Instant::now();
        let map = ctx.assets.load_map(&ctx.config.args[0])?;
        scenes::report("load_ms", [started.elapsed().as_secs_f64() * 1e3]);
        Ok(Self(map))
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let middle = self.0.grid.cell_rect(self.0.size.as_ivec2() / IVec2::splat(2)).min;
        let seconds = view.time.elapsed().as_secs_f32();
        canvas.set_camera(Camera::at(middle + vec2(cos(seconds), sin(seconds)) * 40.0));
        canvas.map(&self.0, view.time.elapsed());
        // So that the small map is seen to fill the view too.
        assert!(canvas.records().quads.len() >= 1280 * 720 / (32 * 32));
    }
}

fn text(orientation: &str, side: u32, form: &str) -> String {
    let cells: Vec<_> = (0..side * side).map(|cell| (cell % 61 + 1).to_string()).collect();
    let cells = cells.join(",");
    match form {
        "json" => format!(
            r#"{{"orientation": "{orientation}", "width": {side}, "height": {side}, "tilewidth": 32, "tileheight": 32,
            "tilesets": [{{"firstgid": 1, "tilewidth": 32, "tileheight": 32, "image": "tiles.png"}}],
            "layers": [{{"type": "tilelayer", "width": {side}, "height": {side}, "data": [{cells}]}}]}}"#
        ),
        _ => format!(
            r#"<map orientation="{orientation}" width="{side}" height="{side}" tilewidth="32" tileheight="32">
            <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="tiles.png"/></tileset>
            <layer width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer></map>"#
        ),
    }
}

pub fn scroll() -> Result {
    let (orientation, form) = (scenes::argument::<String>(2), scenes::argument::<String>(4));
    let folder = std::env::temp_dir().join(format!("takt-map-{}", std::process::id()));
    let path = folder.join("level");
    std::fs::create_dir(&folder)?;
    std::fs::write(&path, text(&orientation, scenes::argument(3), &form))?;
    image::RgbaImage::from_pixel(256, 256, [255; 4].into()).save(folder.join("tiles.png"))?;

    let mut game = app::Harness::<Scrolling>::with(|config| config.args = vec![path.display().to_string()])?;
    let mut frame_us = Vec::new();
    for _ in 0..FRAMES {
        let started = Instant::now();
        game.advance(1)?;
        frame_us.push(started.elapsed().as_secs_f64() * 1e6);
    }
    scenes::report("frame_us", frame_us);
    Ok(std::fs::remove_dir_all(folder)?)
}
