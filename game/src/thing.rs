//! All that is placed in a map's "things" layer. A thing's class picks its `Kind`, and its tile is its picture.

use std::f32::consts::{FRAC_PI_2, TAU};

use engine_core::assets::{MapObject, ObjectShape, Properties, Property, Tile};
use engine_core::math::{cos, sin};
use engine_core::prelude::*;
use engine_kit::prelude::*;
use serde::{Deserialize, Serialize};

use crate::player::Player;
use crate::{effects, sounds};

/// The layer of the solid tiles.
pub const GROUND: Layers = Layers::nth(1);
/// The tag of whatever breaks the robot.
pub const HAZARD: u64 = 1;

/// Pixels a second: enough to rise five and a half tiles.
const SPRING_SPEED: f32 = 360.0;
/// Radians to either side.
const PENDULUM_SWING: f32 = 0.9;
const CRUMBLE_SECONDS: f32 = 0.45;
/// Radians a second. It goes up faster than the robot can run to it from the plate.
const BRIDGE_UP: f32 = 2.6;
const BRIDGE_DOWN: f32 = -1.4;
const BRIDGE_TORQUE: f32 = 1e6;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Coin,
    Key,
    Door,
    Sign,
    Spring,
    Crate,
    Seesaw,
    /// A lift or a saw, which goes to and fro.
    Shuttle(Path),
    /// Swings under the end of its path.
    Pendulum(Path),
    /// Falls apart once it has been stood on.
    Crumbling(Option<Timer>),
    Drawbridge(JointId),
    /// Lowers the drawbridge with this id while something rests on it.
    Plate {
        bridge: u32,
        down: bool,
    },
}

/// A round trip, from the properties `to`, `seconds` and `phase`. Without `to`, it stays put.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub from: Vec2,
    pub to: Vec2,
    seconds: f32,
    phase: f32,
}

impl Path {
    fn of(object: &MapObject, map: &Map) -> Self {
        let number = |name, default| object.properties.number(name).unwrap_or(default);
        let (from, to) = (object.center(), target(object, map).unwrap_or(object).center());
        Self { from, to, seconds: number("seconds", 4.0), phase: number("phase", 0.0) }
    }

    /// Goes smoothly from 1 to -1 and back.
    fn wave(self, clock: f32) -> f32 {
        cos((clock / self.seconds + self.phase) * TAU)
    }
}

/// The object that the property `to` points at.
fn target<'a>(object: &MapObject, map: &'a Map) -> Option<&'a MapObject> {
    map.objects().find(|other| object.properties.get("to") == Some(&Property::Object(other.id)))
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Thing {
    /// Its id in the map.
    pub id: u32,
    pub kind: Kind,
    pub body: BodyId,
    pub tile: Tile,
    pub size: Vec2,
    pub properties: Properties,
}

impl Thing {
    /// `None` for a marker, such as the start or the end of a path.
    pub fn spawn(physics: &mut dyn Physics, map: &Map, object: &MapObject) -> Result<Option<Self>> {
        let ObjectShape::Tile(tile) = object.shape else { return Ok(None) };
        let (center, size) = (object.center(), object.size);
        let whole = Shape::rect(size.x, size.y);
        let sensor = |shape| Body::fixed(shape).sensor();
        let blade = Body::kinematic(Shape::circle(size.x / 2.0 - 4.0)).sensor().tag(HAZARD);
        let mut add = |body: Body| physics.add(body.at(center));

        let (body, kind) = match object.class.as_str() {
            "start" => return Ok(None),
            "coin" => (add(sensor(whole))?, Kind::Coin),
            "key" => (add(sensor(Shape::circle(7.0)))?, Kind::Key),
            "door" => (add(sensor(Shape::rect(2.0, size.y)))?, Kind::Door),
            "sign" => (add(sensor(Shape::rect(64.0, 64.0)))?, Kind::Sign),
            "spring" => (add(sensor(Shape::rect(10.0, 8.0)))?, Kind::Spring),
            "crate" => (add(Body::dynamic(whole).density(2.0))?, Kind::Crate),
            "crumbling" => (add(Body::fixed(whole))?, Kind::Crumbling(None)),
            "saw" => (add(blade)?, Kind::Shuttle(Path::of(object, map))),
            "pendulum" => (add(blade)?, Kind::Pendulum(Path::of(object, map))),
            "lift" => {
                let deck = Body::kinematic(Shape::rect(size.x, 8.0)).one_way();
                (add(deck)?, Kind::Shuttle(Path::of(object, map)))
            }
            "plate" => {
                let bridge = target(object, map).ok_or("its property `to` must point at a drawbridge")?.id;
                (add(sensor(whole).collides_with(!GROUND))?, Kind::Plate { bridge, down: false })
            }
            "seesaw" => {
                let plank = add(Body::dynamic(whole).density(0.2).friction(1.0).spin_damping(2.0))?;
                physics.add_joint(Joint::hinge(plank, None, center))?;
                (plank, Kind::Seesaw)
            }
            "drawbridge" => {
                let deck = add(Body::dynamic(whole).collides_with(!GROUND))?;
                // It is hinged on the right, unless its tile is flipped.
                let side = tile.mirror().x;
                let hinge = Joint::hinge(deck, None, center + vec2(side * (size.x - size.y) / 2.0, 0.0));
                let upright = side * FRAC_PI_2;
                let winch = physics.add_joint(hinge.limits(upright.min(0.0), upright.max(0.0)))?;
                (deck, Kind::Drawbridge(winch))
            }
            other => return Err(format!("there is no class {other:?}").into()),
        };
        Ok(Some(Self { id: object.id, kind, body, tile, size, properties: object.properties.clone() }))
    }

    pub fn touches(&self, physics: &dyn Physics, player: &Player) -> bool {
        physics.touching(self.body).contains(&player.motor.body)
    }

    /// Advances to `clock` seconds into the level, and says whether it still exists.
    pub fn update(
        &mut self,
        ctx: &mut Context,
        clock: f32,
        player: &mut Player,
        particles: &mut Particles,
    ) -> bool {
        let position = ctx.physics.position(self.body).unwrap_or_default();
        let stood_on = player.motor.last_move().floor.is_some_and(|floor| floor.body == self.body);
        match self.kind {
            Kind::Shuttle(path) => {
                ctx.physics.move_to(self.body, path.from.lerp(path.to, (1.0 - path.wave(clock)) / 2.0));
            }
            Kind::Pendulum(path) => {
                let angle = PENDULUM_SWING * path.wave(clock);
                let arm = vec2(sin(angle), cos(angle)) * path.from.distance(path.to);
                ctx.physics.move_to(self.body, path.to + arm);
            }
            Kind::Spring if player.motor.velocity().y >= 0.0 && self.touches(ctx.physics, player) => {
                player.motor.launch(vec2(player.motor.velocity().x, -SPRING_SPEED));
                particles.burst(effects::DUST, position, 10);
                sounds::play(ctx, sounds::SPRING);
            }
            Kind::Crumbling(None) if stood_on => {
                self.kind = Kind::Crumbling(Some(Timer::once(CRUMBLE_SECONDS)));
                sounds::play(ctx, sounds::CRUMBLE);
            }
            Kind::Crumbling(Some(ref mut timer)) => {
                let falls_apart = timer.tick(ctx.time.delta());
                if falls_apart {
                    particles.burst(effects::RUBBLE, position, 12);
                    ctx.physics.remove(self.body);
                }
                return !falls_apart;
            }
            Kind::Plate { ref mut down, .. } => {
                let loaded = !ctx.physics.touching(self.body).is_empty();
                if std::mem::replace(down, loaded) != loaded {
                    sounds::play(ctx, sounds::CLICK);
                }
            }
            _ => {}
        }
        true
    }
}

/// Winds each drawbridge down if one of its plates is pressed, and up if none is.
pub fn wind_drawbridges(physics: &mut dyn Physics, things: &[Thing]) {
    for bridge in things {
        let Kind::Drawbridge(winch) = bridge.kind else { continue };
        let down = things.iter().any(|plate| plate.kind == Kind::Plate { bridge: bridge.id, down: true });
        let speed = if down { BRIDGE_DOWN } else { BRIDGE_UP };
        physics.set_motor(winch, speed * bridge.tile.mirror().x, BRIDGE_TORQUE);
    }
}
