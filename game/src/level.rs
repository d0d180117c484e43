//! One Tiled map in play. All that is in here rewinds.

use std::f32::consts::TAU;
use std::time::Duration;

use engine_core::assets::Tile;
use engine_core::math::sin;
use engine_core::prelude::*;
use engine_kit::map::DrawMap;
use engine_kit::prelude::*;
use serde::{Deserialize, Serialize};

use crate::lamps::{self, Walls};
use crate::palette::{BRASS, GOLD, INK};
use crate::player::{Player, State};
use crate::thing::{self, GROUND, HAZARD, Kind, Thing};
use crate::{effects, sounds};

const MAPS: [&str; 3] = ["levels/garden.tmx", "levels/ramparts.tmx", "levels/clock_tower.tmx"];
/// Seconds from reaching a door to the next level, and how many of those the fade takes.
const LEAVING: f32 = 1.6;
const FADE: f32 = 0.4;

#[derive(Clone, Serialize, Deserialize)]
pub struct Level {
    /// From 1.
    pub number: usize,
    pub map: Map,
    pub player: Player,
    pub things: Vec<Thing>,
    /// How many have been picked up.
    pub coins: usize,
    /// Seconds since it began.
    pub clock: f32,
    #[serde(skip)]
    pub walls: Walls,
    things_layer: usize,
    camera: FollowCamera,
    particles: Particles,
}

impl Level {
    /// Replaces whatever is in the physics world.
    pub fn load(ctx: &mut Context, number: usize) -> Result<Self> {
        let path = MAPS[number - 1];
        let map = ctx.assets.load_map(path)?;
        ctx.physics.clear();
        let ground = TileOptions { body: |body| body.layers(GROUND), ..TileOptions::default() };
        TileColliders::with(ctx.physics, &map, "ground", ground)?;
        let hazards = TileOptions { body: |body| body.sensor().tag(HAZARD), ..TileOptions::default() };
        TileColliders::with(ctx.physics, &map, "hazards", hazards)?;
        let Rect { min, max } = map.bounds;
        for x in [min.x - 8.0, max.x + 8.0] {
            ctx.physics.add(Body::fixed(Shape::rect(16.0, 4.0 * max.y)).at(vec2(x, 0.0)))?;
        }

        let things_layer = map.layer_index("things")?;
        let mut things = Vec::new();
        for object in map.layers[things_layer].objects() {
            let thing = Thing::spawn(ctx.physics, &map, object);
            things.extend(thing.map_err(|fault| format!("{path}: object {}: {fault}", object.id))?);
        }
        let start = map.objects().find(|object| object.class == "start");
        let start = start.ok_or(format!("{path} has no object of the class \"start\""))?.center();
        let player = Player::spawn(ctx, start)?;
        let camera = FollowCamera::at(start).dead_zone(vec2(12.0, 40.0)).look_ahead(vec2(36.0, 0.0));
        let camera = camera.smoothing(0.12).bounds(map.bounds);
        let (particles, walls) = (Particles::new(), Walls::default());
        Ok(Self { number, map, player, things, coins: 0, clock: 0.0, walls, things_layer, camera, particles })
    }

    /// The level of the changed map, with the robot where it is now. A loop in the inspector then goes on as it was.
    pub fn reload(&self, ctx: &mut Context) -> Result<Self> {
        let (mut player, position) = (self.player.clone(), self.player.position(ctx.physics));
        let fresh = Self::load(ctx, self.number)?;
        player.motor.body = fresh.player.motor.body;
        ctx.physics.teleport(player.motor.body, position);
        Ok(Self { player, clock: self.clock, camera: self.camera.bounds(fresh.map.bounds), ..fresh })
    }

    pub fn before_step(&mut self, ctx: &mut Context) {
        self.clock += ctx.time.delta();
        self.things.retain_mut(|thing| thing.update(ctx, self.clock, &mut self.player, &mut self.particles));
        thing::wind_drawbridges(ctx.physics, &self.things);
        self.player.update(ctx, &mut self.particles);
    }

    pub fn after_step(&mut self, ctx: &mut Context, contacts: &[Contact]) {
        let (body, position) = (self.player.motor.body, self.player.position(ctx.physics));
        let mut hurt = position.y > self.map.bounds.max.y || self.player.motor.last_move().crushed;
        for contact in contacts.iter().filter_map(|contact| contact.seen_from(body)).filter(|met| met.began) {
            hurt |= contact.tags[1] == HAZARD;
            self.pick_up_coin(ctx, contact.bodies[1]);
        }
        if hurt && self.player.state == State::Playing {
            self.player.enter(State::Broken);
            self.player.motor.launch(vec2(0.0, -140.0));
            self.particles.burst(effects::BOLTS, position, 24);
            self.camera.shake(4.0, 0.25);
            ctx.input.rumble(0, 0.8, 0.2);
            sounds::play(ctx, sounds::BREAK);
        }

        if self.is_won() && ctx.random.chance(3.0 * ctx.time.delta()) {
            let offset = vec2(ctx.random.range(-330.0..40.0), ctx.random.range(-90.0..-20.0));
            self.particles.burst(effects::FIREWORK, position + offset, 60);
        }
        self.particles.stream(ctx, effects::MOTES, position, 16.0);
        self.particles.update(ctx);
        self.camera.follow(ctx, position - vec2(0.0, 20.0));
    }

    fn pick_up_coin(&mut self, ctx: &mut Context, body: BodyId) {
        for _ in self.things.extract_if(.., |thing| thing.body == body && thing.kind == Kind::Coin) {
            self.particles.burst(effects::GLITTER, ctx.physics.position(body).unwrap_or_default(), 10);
            self.coins += 1;
            ctx.physics.remove(body);
            sounds::chime(ctx, sounds::COIN);
        }
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(move |thing| thing.kind == kind)
    }

    /// A thing of this kind that the robot is touching.
    pub fn touched(&self, physics: &dyn Physics, kind: Kind) -> Option<&Thing> {
        self.all(kind).find(|thing| thing.touches(physics, &self.player))
    }

    pub fn is_unlocked_by(&self, keys: &[u32]) -> bool {
        self.all(Kind::Key).all(|key| keys.contains(&key.id))
    }

    pub fn is_won(&self) -> bool {
        self.player.state == State::Cheering && self.number == MAPS.len()
    }

    pub fn has_faded_out(&self) -> bool {
        self.seconds_left() <= 0.0
    }

    fn seconds_left(&self) -> f32 {
        let leaving = self.player.state == State::Cheering && !self.is_won();
        if leaving { LEAVING - self.player.state_time } else { f32::INFINITY }
    }

    /// The picture of a tile, animated by the level's clock.
    pub fn sprite(&self, tile: Tile, position: Vec2) -> Option<Sprite> {
        let frame = self.map.tile_info(tile)?.frame_at(Duration::from_secs_f32(self.clock));
        let info = self.map.tile_info(frame.unwrap_or(tile))?;
        Some(Sprite::new(info.image, position).region(info.region))
    }

    /// `keys` are the ids of those that the robot holds.
    pub fn draw(&self, canvas: &mut Canvas, view: &View, keys: &[u32]) {
        let clock = Duration::from_secs_f32(self.clock);
        canvas.set_camera(self.camera.blended(view));
        // No lamp reaches the far backdrops.
        let near = self.map.layers.iter().take_while(|layer| layer.parallax != Vec2::ONE).count();
        canvas.map_layers(&self.map, ..near, clock);
        lamps::draw_lit(canvas, view, self, keys, |canvas| {
            canvas.map_layers(&self.map, near..self.things_layer, clock);
            for thing in self.things.iter().filter(|thing| !keys.contains(&thing.id)) {
                self.draw_thing(canvas, view, thing, keys);
            }
            self.player.draw(canvas, view);
            canvas.map_layers(&self.map, self.things_layer + 1.., clock);
        });
        self.draw_keys_in_hand(canvas, view, keys);
        self.particles.draw(canvas, view);
        if self.seconds_left() < FADE {
            canvas.rect(canvas.visible_rect(), INK.with_alpha(1.0 - self.seconds_left() / FADE));
        }
    }

    /// They circle the robot by the run's clock, which no rewind turns back.
    fn draw_keys_in_hand(&self, canvas: &mut Canvas, view: &View, keys: &[u32]) -> Option<()> {
        let above = view.pose(self.player.motor.body)?.position - vec2(0.0, 22.0);
        for (place, key) in self.all(Kind::Key).filter(|key| keys.contains(&key.id)).enumerate() {
            let turn = 2.0 * view.time.elapsed().as_secs_f32() + TAU * place as f32 / keys.len() as f32;
            canvas.sprite(self.sprite(key.tile, above + Vec2::from_angle(turn) * vec2(14.0, 3.0))?);
        }
        Some(())
    }

    fn draw_thing(&self, canvas: &mut Canvas, view: &View, thing: &Thing, keys: &[u32]) -> Option<()> {
        let (Pose { mut position, angle }, mut tile) = (view.pose(thing.body)?, thing.tile);
        match thing.kind {
            Kind::Door if self.is_unlocked_by(keys) => tile = self.map.tile_of_class("open_door")?,
            Kind::Plate { down: true, .. } => position.y += 3.0,
            Kind::Crumbling(Some(timer)) => position.x += sin(timer.fraction() * 40.0),
            Kind::Shuttle(path) => _ = canvas.line(path.from, path.to, 1.0, INK.with_alpha(0.3)),
            Kind::Pendulum(path) => {
                canvas.line(path.to, position, 4.0, INK);
                canvas.line(path.to, position, 2.0, BRASS);
                canvas.circle(path.to, 4.0, GOLD);
            }
            _ => {}
        }
        canvas.sprite(
            self.sprite(tile, position)?.size(thing.size).scale_xy(thing.tile.mirror()).rotation(angle),
        );
        Some(())
    }
}
