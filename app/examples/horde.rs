//! Outlast a crowd that needs no rigid bodies, and finds its way round the hedges by one flow field.
//! Move with WASD, the arrows or a stick; the gun fires itself.
//! The argument is the number of enemies, 5,000 by default. Two bullets fly for every five of them.

use std::f32::consts::TAU;

use engine_core::assets::TileInfo;
use engine_core::math::{cells, cos, sin};
use engine_core::prelude::*;
use engine_kit::prelude::*;

const MOST_ENEMIES: usize = 200_000;
const ENEMY_WIDTH: f32 = 12.0;
const ENEMY_SPEED: f32 = 70.0;
const HERO_WIDTH: f32 = 24.0;
const HERO_SPEED: f32 = 170.0;
const HERO_HEALTH: u32 = 20;
const CELL: f32 = 32.0;
/// How far from the hero a new enemy comes in, at least.
const OUT_OF_SIGHT: f32 = 760.0;
/// How much of their ring each new enemy adds, in square pixels over π.
const ROOM_EACH: f32 = 160.0;
const BULLET_SPEED: f32 = 240.0;
const BULLET_SECONDS: f32 = 2.0;
/// Radians between one bullet and the next. The golden angle spreads them evenly.
const SPRAY: f32 = 2.399_963;

const SPLAT: Emitter =
    Emitter { size: [4.0, 1.0], color: [Color::hex(0xb8f070), Color::hex(0x38764a)], ..Emitter::DEFAULT };

struct Enemy {
    position: Blended<Vec2>,
    health: u32,
    /// Bullets pierce, so each hit is followed by a moment of safety.
    hurt: Cooldown,
}

struct Bullet {
    position: Blended<Vec2>,
    velocity: Vec2,
    life: Timer,
}

/// Public, since the benchmark plays it too.
pub struct Horde {
    hero: Blended<Vec2>,
    health: u32,
    hurt: Cooldown,
    kills: u32,
    best: u32,
    enemies: Vec<Enemy>,
    bullets: Vec<Bullet>,
    gun: Timer,
    aim: f32,
    map: Map,
    nav: NavGrid,
    field: FlowField,
    grid: SpatialGrid,
    particles: Particles,
    camera: FollowCamera,
    disc: ImageId,
}

impl GameLogic for Horde {
    fn config() -> Config {
        let bindings = Bindings::new()
            .action("left", (Key::A, Key::ArrowLeft, PadButton::LeftStickLeft))
            .action("right", (Key::D, Key::ArrowRight, PadButton::LeftStickRight))
            .action("up", (Key::W, Key::ArrowUp, PadButton::LeftStickUp))
            .action("down", (Key::S, Key::ArrowDown, PadButton::LeftStickDown))
            .vector("move", ["left", "right", "up", "down"]);
        Config { title: "Horde".into(), bindings, ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let argument = ctx.config.args.first().map_or("5000", String::as_str);
        let count = argument.parse().ok().filter(|count| (1..=MOST_ENEMIES).contains(count));
        let count =
            count.ok_or(format!("{argument:?} is not a number of enemies from 1 to {MOST_ENEMIES}"))?;
        let disc = Image::from_fn(uvec2(24, 24), |texel| {
            Color::WHITE.with_alpha(12.0 - (texel.as_vec2() - 11.5).length())
        });
        let map = garden(ctx.random, count)?;
        let (nav, start) = (NavGrid::new(&map, "Hedges")?, map.bounds.center());
        Ok(Self {
            hero: Blended::new(start),
            health: HERO_HEALTH,
            hurt: Cooldown::new(0.4),
            kills: 0,
            best: 0,
            enemies: (0..count).map(|_| spawn(ctx.random, &nav, start, 320.0, count)).collect(),
            bullets: Vec::new(),
            gun: Timer::every(BULLET_SECONDS / (0.4 * count as f32)),
            aim: 0.0,
            map,
            nav,
            field: FlowField::new(ENEMY_WIDTH),
            grid: SpatialGrid::new(ENEMY_WIDTH * 1.5),
            particles: Particles::new(),
            camera: FollowCamera::at(start).smoothing(0.1),
            disc: ctx.assets.add_image(disc)?,
        })
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.grid.rebuild(self.enemies.iter().map(|enemy| enemy.position.get()));
        self.move_hero(ctx);
        self.move_bullets(ctx);
        self.move_enemies(ctx);
        self.particles.update(ctx);
        self.camera.follow(ctx, self.hero.get());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let disc = |at: &Blended<Vec2>, width, color| {
            Sprite::new(self.disc, at.blended(view)).size(Vec2::splat(width)).tint(color)
        };
        canvas.clear(Color::hex(0x15171f));
        canvas.set_camera(self.camera.blended(view));
        canvas.map(&self.map, view.time.elapsed());
        for enemy in &self.enemies {
            let color = Color::hex(0x5fb05a).lerp(Color::hex(0x9a4fd0), enemy.health as f32 / 24.0);
            let flash = 0.3 * (1.0 - enemy.hurt.fraction());
            canvas.sprite(disc(&enemy.position, ENEMY_WIDTH, color.lerp(Color::WHITE, flash)));
        }
        for bullet in &self.bullets {
            canvas.sprite(disc(&bullet.position, 4.0, Color::hex(0xffc857)));
        }
        self.particles.draw(canvas, view);
        canvas.sprite(disc(
            &self.hero,
            HERO_WIDTH,
            Color::RED.lerp(Color::hex(0x6ad8ff), self.hurt.fraction()),
        ));

        canvas.screen_space();
        let bar = 240.0 * self.health as f32 / HERO_HEALTH as f32;
        canvas.rect(Rect::new(16.0, 40.0, 264.0, 64.0), Color::BLACK.with_alpha(0.8)).rounded(8.0);
        canvas.rect(Rect::new(28.0, 52.0, bar, 12.0), Color::hex(0xee5566)).rounded(6.0);
        canvas.text(format_args!("Kills {}   Best {}", self.kills, self.best), vec2(28.0, 72.0)).size(20.0);
    }

    fn watch(&self, watches: &mut Watches, _: &View) {
        watches.add("enemies", self.enemies.len());
        watches.add("bullets", self.bullets.len());
        watches.add("kills", self.kills);
        watches.add("health", self.health);
    }
}

impl Horde {
    fn move_hero(&mut self, ctx: &mut Context) {
        let motion = ctx.input.vector("move") * HERO_SPEED * ctx.time.delta();
        self.hero.set(ctx, self.nav.slide(self.hero.get(), motion, HERO_WIDTH));
        self.field.update(&self.nav, [self.hero.get()]);
        self.hurt.tick(ctx.time.delta());
        if self.grid.nearest(self.hero.get(), 16.0).is_some() && self.hurt.trigger() {
            self.camera.shake(6.0, 0.25);
            self.health -= 1;
        }
        if self.health == 0 {
            (self.health, self.best, self.kills) = (HERO_HEALTH, self.best.max(self.kills), 0);
            let count = self.enemies.len();
            self.enemies.fill_with(|| spawn(ctx.random, &self.nav, self.hero.get(), 320.0, count));
        }
    }

    fn move_bullets(&mut self, ctx: &Context) {
        let seconds = ctx.time.delta();
        self.gun.tick(seconds);
        for _ in 0..self.gun.rings() {
            self.aim = (self.aim + SPRAY) % TAU;
            let velocity = vec2(cos(self.aim), sin(self.aim)) * BULLET_SPEED;
            let (position, life) = (Blended::new(self.hero.get()), Timer::once(BULLET_SECONDS));
            self.bullets.push(Bullet { position, velocity, life });
        }
        self.bullets.retain_mut(|bullet| {
            bullet.position.set(ctx, bullet.position.get() + bullet.velocity * seconds);
            for (index, _) in self.grid.within(bullet.position.get(), ENEMY_WIDTH / 2.0) {
                let enemy = &mut self.enemies[index];
                if enemy.hurt.trigger() {
                    enemy.health -= 1;
                }
            }
            !bullet.life.tick(seconds)
        });
    }

    fn move_enemies(&mut self, ctx: &mut Context) {
        let (hero, seconds, count) = (self.hero.get(), ctx.time.delta(), self.enemies.len());
        for enemy in &mut self.enemies {
            let position = enemy.position.get();
            if enemy.health == 0 {
                self.kills += 1;
                self.particles.burst(SPLAT, position, 8);
                *enemy = spawn(ctx.random, &self.nav, hero, OUT_OF_SIGHT, count);
                continue;
            }
            let chase = self.field.direction(position).unwrap_or_default();
            let (mut push, mut speed) = (Vec2::ZERO, ENEMY_SPEED);
            // It finds itself too, at no distance, which pushes nowhere.
            for (_, other) in self.grid.within(position, ENEMY_WIDTH) {
                let gap = other - position;
                push -= gap.normalize_or_zero() * ENEMY_WIDTH - gap;
                // Waiting behind another keeps the crowd from crushing those in front.
                if gap.dot(chase) > ENEMY_WIDTH / 2.0 {
                    speed = 0.0;
                }
            }
            let motion = (chase * speed + push * 12.0) * seconds;
            enemy.position.set(ctx, self.nav.slide(position, motion, ENEMY_WIDTH));
            enemy.hurt.tick(seconds);
        }
    }
}

/// A walled garden with room for `count` enemies. Its hedges never touch, so all of it can be reached.
fn garden(random: &mut Random, count: usize) -> Result<Map> {
    let side = 2 * ((OUT_OF_SIGHT * OUT_OF_SIGHT + ROOM_EACH * count as f32).sqrt() / CELL) as i32 + 8;
    let mut map = Map::new(UVec2::splat(side as u32), Vec2::splat(CELL));
    let hedge = map.add_tile(TileInfo { fill: Some(Color::hex(0x2c3a4a)), ..TileInfo::default() })?;
    let layer = map.add_layer("Hedges");
    let mut planted: Vec<_> =
        map.cells().filter(|cell| cell.min_element() == 0 || cell.max_element() == side - 1).collect();
    for plot in cells(IVec2::ZERO, IVec2::splat((side - 4) / 7 - 1)) {
        let first = plot * 7 + ivec2(random.int(2..5), random.int(2..5));
        let along = if random.chance(0.5) { IVec2::X } else { IVec2::Y };
        planted
            .extend(cells(first, first + along * 3).filter(|cell| (cell - side / 2).abs().max_element() > 2));
    }
    planted.into_iter().try_for_each(|cell| map.set_tile(layer, cell, Some(hedge)))?;
    Ok(map)
}

/// An enemy on open ground in a ring, which begins `clearance` from `center` and has room for `count` of them.
fn spawn(random: &mut Random, nav: &NavGrid, center: Vec2, clearance: f32, count: usize) -> Enemy {
    loop {
        let distance = (clearance * clearance + random.range(0.0..ROOM_EACH) * count as f32).sqrt();
        let angle = random.range(0.0..TAU);
        let position = center + vec2(cos(angle), sin(angle)) * distance;
        if nav.is_clear(position, position, ENEMY_WIDTH) {
            return Enemy {
                position: Blended::new(position),
                health: random.int(2..24),
                hurt: Cooldown::new(0.25),
            };
        }
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Horde>()
}
