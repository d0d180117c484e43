//! A dungeon with torches, soft shadows, normal maps, glowing eyes and bloom. The lantern follows the mouse.
//! Space shows what the guard can see, and Enter plays the next transition.

use engine_core::prelude::*;
use engine_kit::prelude::*;

const SIZE: UVec2 = uvec2(320, 180);
const TILE: f32 = 16.0;
const ROOM: [&str; 11] = [
    "####################",
    "#t.....#..........t#",
    "#......#...........#",
    "#..#...#....#..#...#",
    "#..................#",
    "#........t.........#",
    "#..##..........#...#",
    "#...#......##......#",
    "#......#...........#",
    "#......#.t.......e.#",
    "####################",
];
const CURTAINS: [Curtain; 4] =
    [Curtain::Iris(vec2(160.0, 90.0)), Curtain::Diamonds(20.0), Curtain::Wipe(Vec2::X), Curtain::Fade];

struct Dungeon {
    cobbles: ImageId,
    cobble_normals: ImageId,
    walls: Occluders,
    lantern: Vec2,
    wisp: Trail,
    transition: Transition,
    transitions_played: usize,
}

/// The square of each such letter in the room.
fn cells(letter: char) -> impl Iterator<Item = Rect> {
    (0..).zip(ROOM).flat_map(move |(y, row)| {
        row.match_indices(letter)
            .map(move |(x, _)| Rect::new(x as f32 * TILE, y as f32 * TILE + 2.0, TILE, TILE))
    })
}

fn wisp_at(seconds: f32) -> Vec2 {
    vec2(232.0, 84.0) + vec2((seconds * 1.7).cos() * 44.0, (seconds * 3.4).sin() * 14.0)
}

impl GameLogic for Dungeon {
    fn config() -> Config {
        Config {
            title: "Lights".into(),
            size: SIZE * 3,
            resolution: Resolution::Integer(SIZE),
            pixel_art: true,
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        // From the middle of its cobble, -1 to 1. Every other row is shifted.
        let in_cobble = |at: UVec2| (uvec2(at.x + at.y / 8 * 4, at.y) % 8).as_vec2() / 3.5 - 1.0;
        let cobbles = Image::from_fn(uvec2(16, 16), |at| match in_cobble(at).max_element() {
            1.0.. => Color::hex(0x58545e),
            _ => Color::hex(0x807a7c),
        });
        let normals = Image::from_fn(uvec2(16, 16), |at| {
            let normal = (in_cobble(at) * in_cobble(at).abs() * vec2(0.4, -0.4)).extend(1.0).normalize();
            let [r, g, b] = (normal * 127.0 + 128.0).to_array().map(|channel| channel as u8);
            Color::rgb(r, g, b)
        });
        let block = Shape::rect(TILE, TILE);
        Ok(Self {
            cobbles: ctx.assets.add_image(cobbles)?,
            cobble_normals: ctx.assets.add_image(normals)?,
            walls: Occluders::from_shapes(cells('#').map(|cell| (&block, cell.center().into()))),
            lantern: vec2(88.0, 76.0),
            wisp: Trail::new(0.6, 7.0).colors(Color::hex(0x80ffe0), Color::hex(0x2060ff).with_alpha(0.0)),
            transition: Transition::default(),
            transitions_played: 0,
        })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if ctx.input.mouse_position() != Vec2::ZERO {
            self.lantern = ctx.input.mouse_position();
        }
        if ctx.input.pressed(Key::Enter) {
            self.transition.start(CURTAINS[self.transitions_played % CURTAINS.len()], Color::BLACK, 1.2);
        }
        self.transitions_played += usize::from(self.transition.tick(ctx.time.delta()));
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.wisp.follow(wisp_at(ctx.time.elapsed().as_secs_f32()), ctx.time.delta());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let seconds = view.time.elapsed().as_secs_f32();
        let guard = cells('e').map(Rect::center).next().unwrap_or_default();
        let torch = |cell: Rect| {
            let flicker = 1.0 + 0.1 * (seconds * 9.0 + cell.min.x).sin();
            Light::point(cell.center(), 90.0).color(Color::hex(0xff9040)).intensity(flicker)
        };
        let mut lights: Vec<_> = cells('t').map(torch).collect();
        lights.extend([
            Light::point(self.lantern, 110.0).color(Color::hex(0xc0d0ff)).intensity(0.8),
            Light::point(wisp_at(seconds), 50.0).color(Color::hex(0x40ffd0)),
            Light::cone(guard, 170.0, 3.5 + 0.3 * seconds.sin(), 0.7)
                .color(Color::hex(0xff3050))
                .softness(1.0),
        ]);

        let screen = canvas.screen().rect();
        let floor = Vertex::rect(screen, Rect { min: Vec2::ZERO, max: screen.max / TILE }, Color::WHITE);
        let normals = |canvas: &mut Canvas| {
            canvas.strip(&floor).image(self.cobble_normals).repeat();
            canvas.set_blend(Blend::Erase);
            cells('#').for_each(|cell| _ = canvas.rect(cell, Color::WHITE));
        };
        let glow = |canvas: &mut Canvas| {
            cells('t').for_each(|cell| _ = canvas.circle(cell.center(), 2.0, Color::hex(0xffb050)));
            for side in [-3.0, 1.0] {
                canvas.rect(Rect::new(guard.x + side, guard.y - 2.0, 2.0, 2.0), Color::hex(0xff2030));
            }
            self.wisp.draw(canvas, view);
        };
        Bloom::default().draw(canvas, |canvas| {
            Lighting::new(Color::hex(0x383850), &lights)
                .shadows(&[&self.walls])
                .wall_depth(10.0)
                .normals(&normals)
                .glow(2.0, &glow)
                .draw(canvas, |canvas| {
                    canvas.strip(&floor).image(self.cobbles).repeat();
                    cells('#').for_each(|cell| _ = canvas.rect(cell, Color::hex(0xb0b8d0)));
                    canvas.circle(guard, 6.0, Color::hex(0x303040));
                });
        });

        if view.input.down(Key::Space) {
            canvas.polygon(&self.walls.field_of_view(guard, 150.0), Color::WHITE.with_alpha(0.2));
        }
        self.transition.draw(canvas);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Dungeon>()
}
