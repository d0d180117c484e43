//! All that stands or moves in the dungeon, other than the heroes.

use super::*;

/// The point of a picture on which it stands.
pub const FEET: Vec2 = vec2(0.5, 0.625);
const SPARKS: Emitter =
    Emitter { color: [Color::hex(0xffe9a0), Color::hex(0xc2402a)], size: [2.0, 0.5], ..Emitter::DEFAULT };

/// Each has a tag of its name in the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Slime,
    Bat,
    Mage,
    Warden,
    Orb,
    Pot,
    Hermit,
    Statue,
    Brazier,
    Fire,
    Torch,
    Chest,
    Emptied,
    Coin,
    Fuse,
    Slash,
    Blast,
}

impl Kind {
    pub fn is_foe(self) -> bool {
        matches!(self, Self::Slime | Self::Bat | Self::Mage | Self::Warden | Self::Orb)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Thing {
    pub kind: Kind,
    pub at: Blended<Vec2>,
    pub velocity: Vec2,
    pub look: Animation,
    pub health: i32,
    pub flash: Cooldown,
    beat: Timer,
    route: Option<Route>,
}

impl Thing {
    pub fn new(kind: Kind, at: Vec2, velocity: Vec2, cast: SheetId) -> Self {
        let (health, seconds) = match kind {
            Kind::Slime | Kind::Mage => (3, 1.8),
            Kind::Warden => (30, 2.4),
            Kind::Slash => (1, 0.2),
            Kind::Blast => (1, 0.35),
            _ => (1, 1.5),
        };
        let look = Animation::new(cast, format!("{kind:?}").to_lowercase()).pivot(FEET);
        let (at, flash, beat) = (Blended::new(at), Cooldown::new(0.15), Timer::every(seconds));
        Self { kind, at, velocity, look, health, flash, beat, route: None }
    }

    /// Returns whether it is still there.
    pub fn step(&mut self, blows: &[Blow], ctx: &mut Context, world: &mut World) -> bool {
        let (kind, at, seconds) = (self.kind, self.at.get(), ctx.time.delta());
        let is_beat = self.beat.tick(seconds);
        self.flash.tick(seconds);
        self.look.update(ctx);
        let hits = |blow: &&Blow| (kind.is_foe() || kind == Kind::Pot) && blow.at.distance(at) < blow.radius;
        for blow in blows.iter().filter(hits) {
            self.health -= blow.damage;
            self.velocity = (at - blow.at).normalize_or_zero() * 110.0;
            self.flash.trigger();
            world.sparks.burst(SPARKS, at, 10);
            ctx.audio.play(sound("hit").at(at).pitch(0.9..1.1));
        }
        let target = world.hero_near(at, 130.0).map(|hero| hero.at.get());
        let reach = if matches!(kind, Kind::Warden | Kind::Brazier | Kind::Chest) { 20.0 } else { 9.0 };
        let (wakes, is_stopped) = (world.unlit == 0, kind == Kind::Orb && !world.nav.is_clear(at, at, 0.0));
        let (next, noise) = match (kind, world.hero_near(at, reach)) {
            (Kind::Warden, _) if self.health <= 0 => {
                world.is_won = true;
                (Kind::Fire, "won")
            }
            (Kind::Orb, _) if self.health <= 0 || is_stopped => return false,
            _ if self.health <= 0 => (Kind::Coin, "smash"),
            (Kind::Coin, Some(_)) => {
                world.coins += 1;
                ctx.audio.play(sound("coin").at(at));
                return false;
            }
            (Kind::Chest, Some(hero)) if hero.bag.contains(&None) => {
                hero.take([Item::Potion, Item::Bomb, Item::Blade, Item::Charm][ctx.random.int(0..4)]);
                (Kind::Emptied, "gift")
            }
            (Kind::Brazier, Some(hero)) => {
                hero.hearts = hero.most_hearts();
                (world.hearth, world.unlit) = (at + vec2(0.0, 16.0), world.unlit - 1);
                ctx.timeline.store_world(SAVE);
                (Kind::Fire, "kindle")
            }
            (Kind::Statue, _) if wakes => (Kind::Warden, "roar"),
            (Kind::Fuse, _) if is_beat => {
                world.blows.push(Blow { at, radius: 36.0, damage: 8 });
                (Kind::Blast, "boom")
            }
            (Kind::Slash | Kind::Blast, _) => return !is_beat,
            (_, touched) => {
                touched.filter(|_| kind.is_foe()).into_iter().for_each(|hero| hero.wound(ctx));
                self.act(target, is_beat, ctx, world);
                return true;
            }
        };
        ctx.audio.play(sound(noise).at(at).range(if next == Kind::Warden { 3000.0 } else { 320.0 }));
        world.sparks.burst(SPARKS, at, 20);
        *self = Self::new(next, at, Vec2::ZERO, world.cast);
        true
    }

    fn act(&mut self, target: Option<Vec2>, is_beat: bool, ctx: &mut Context, world: &mut World) {
        let (at, seconds) = (self.at.get(), ctx.time.delta());
        let seen = || target.filter(|hero| is_beat && world.nav.is_clear(at, *hero, 0.0));
        if let (Kind::Mage | Kind::Warden, Some(hero)) = (self.kind, seen()) {
            let fan: &[f32] = if self.kind == Kind::Mage { &[0.0] } else { &[-0.6, -0.3, 0.0, 0.3, 0.6] };
            for turn in fan.iter().map(|angle| vec2(cos(*angle), sin(*angle))) {
                world.spawn(Kind::Orb, at, turn.rotate((hero - at).normalize_or(Vec2::X)) * 70.0);
            }
            ctx.audio.play(sound("shot").at(at));
        }
        let speed = match self.kind {
            Kind::Orb => return self.at.set(ctx, at + self.velocity * seconds),
            // He hunts from anywhere, and is too broad for the gaps that the others take.
            Kind::Warden => {
                if is_beat || self.route.as_ref().is_none_or(Route::is_finished) {
                    let prey = world.hero_near(at, f32::INFINITY).map(|hero| hero.at.get());
                    self.route = prey.and_then(|prey| world.nav.route(at, prey, 24.0));
                }
                let speed = if target.is_some() { 34.0 } else { 110.0 };
                let next = self.route.as_mut().map(|route| route.walk(&world.nav, at, speed * seconds));
                return self.at.set(ctx, next.unwrap_or(at));
            }
            Kind::Slime => 30.0,
            Kind::Bat => 62.0,
            Kind::Mage => 16.0,
            _ => return,
        };
        let wish = world.chase.direction(at).unwrap_or_default() * speed;
        self.velocity = self.velocity.move_towards(wish, 360.0 * seconds);
        self.at.set(ctx, world.nav.slide(at, self.velocity * seconds, WIDTH));
    }
}
