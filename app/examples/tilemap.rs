//! A Tiled map and an Aseprite sprite. Walk with the arrows, under the trees and over the coins.
//! Save `assets/garden/garden.tmx` or any of its pictures while this runs.

use engine_core::math::IVec2;
use engine_core::prelude::*;
use engine_kit::map::DrawMap;

struct Garden {
    map: Map,
    things: usize,
    crowns: usize,
    gardener: SheetId,
    speed: f32,
    position: Vec2,
    previous: Vec2,
    faces_left: bool,
    coins: u32,
}

impl Garden {
    fn class_at(&self, cell: IVec2) -> &str {
        let info = self.map.tile(self.things, cell).and_then(|tile| self.map.tile_info(tile));
        info.map_or("", |info| &info.class)
    }
}

impl GameLogic for Garden {
    fn config() -> Config {
        Config {
            title: "Tile map".into(),
            assets: engine_core::assets!("examples/assets"),
            resolution: Resolution::Integer(uvec2(320, 180)),
            pixel_art: true,
            bindings: Bindings::new()
                .action("left", Key::ArrowLeft)
                .action("right", Key::ArrowRight)
                .action("up", Key::ArrowUp)
                .action("down", Key::ArrowDown)
                .vector("walk", ["left", "right", "up", "down"]),
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let map = ctx.assets.load_map("garden/garden.tmx")?;
        let start = map.object("Start").ok_or("the map has no object named Start")?;
        Ok(Self {
            things: map.layer_index("Things")?,
            crowns: map.layer_index("Crowns")?,
            gardener: ctx.assets.load_sheet("garden/gardener.aseprite")?,
            speed: start.properties.number("speed").unwrap_or(60.0),
            position: start.position,
            previous: start.position,
            faces_left: false,
            coins: 0,
            map,
        })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if self.map.was_reloaded(ctx.assets) {
            *self = Self { position: self.position, previous: self.previous, ..Self::new(ctx)? };
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        let walk = ctx.input.vector("walk") * self.speed * ctx.time.delta();
        self.previous = self.position;
        self.faces_left = if walk.x == 0.0 { self.faces_left } else { walk.x < 0.0 };
        for step in [walk.with_y(0.0), walk.with_x(0.0)] {
            if self.class_at(self.map.grid.cell_at(self.position + step)) != "solid" {
                self.position += step;
            }
        }
        let cell = self.map.grid.cell_at(self.position);
        if self.class_at(cell) == "coin" {
            self.map.set_tile(self.things, cell, None)?;
            self.coins += 1;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let (clock, position) = (view.time.elapsed(), self.previous.lerp(self.position, view.time.blend()));
        canvas.clear(self.map.background.unwrap_or(Color::BLACK));
        canvas.set_camera(Camera::at(position));

        canvas.map_layers(&self.map, ..self.crowns, clock);
        if let Some(sheet) = view.assets.sheet(self.gardener) {
            let tag = sheet.tag(if self.position == self.previous { "idle" } else { "walk" });
            let frame = tag.map_or(0, |tag| sheet.frame_at(tag, clock));
            canvas.sprite(sheet.sprite(frame, position, vec2(0.5, 0.9)).flip_x(self.faces_left));
        }
        canvas.map_layers(&self.map, self.crowns.., clock);

        canvas.screen_space();
        canvas.text(format_args!("Coins {}", self.coins), vec2(6.0, 164.0)).size(10.0);
    }

    fn watch(&self, watches: &mut Watches, _: &View) {
        watches.add("coins", self.coins);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Garden>()
}
