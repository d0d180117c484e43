//! A player's delver, and what they carry.

use super::*;

/// A dash is this much of the wait for the next.
const DASH_SHARE: f32 = 0.25;
pub const SLOTS: usize = 8;
/// For each player: standing, running and fallen.
const TAGS: [[&str; 3]; 2] = [["stand0", "run0", "down0"], ["stand1", "run1", "down1"]];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Potion,
    Bomb,
    Blade,
    Charm,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hero {
    pub name: String,
    pub at: Blended<Vec2>,
    pub facing: Vec2,
    pub hearts: i32,
    pub bag: [Option<Item>; SLOTS],
    pub look: Animation,
    pub camera: FollowCamera,
    /// It runs after a wound, and no other comes meanwhile.
    pub grace: Cooldown,
    sword: Cooldown,
    dash: Cooldown,
}

impl Hero {
    pub fn new(name: String, at: Vec2, cast: SheetId) -> Self {
        let (look, camera) = (Animation::new(cast, "").pivot(FEET), FollowCamera::at(at).smoothing(0.1));
        let [grace, sword, dash] = [1.2, 0.35, 0.7].map(Cooldown::new);
        let (at, facing, bag) = (Blended::new(at), Vec2::X, [None; SLOTS]);
        Self { name, at, facing, hearts: 5, bag, look, camera, grace, sword, dash }
    }

    pub fn most_hearts(&self) -> i32 {
        if self.bag.contains(&Some(Item::Charm)) { 7 } else { 5 }
    }

    pub fn take(&mut self, item: Item) {
        self.bag.iter_mut().filter(|slot| slot.is_none()).take(1).for_each(|slot| *slot = Some(item));
    }

    pub fn use_item(&mut self, slot: usize, ctx: &mut Context, world: &mut World) {
        let is_spent = |item: &mut Item| self.hearts > 0 && matches!(item, Item::Potion | Item::Bomb);
        match self.bag.get_mut(slot).and_then(|item| item.take_if(is_spent)) {
            Some(Item::Bomb) => world.spawn(Kind::Fuse, self.at.get(), Vec2::ZERO),
            Some(_) => self.hearts = self.most_hearts(),
            None => return,
        }
        ctx.audio.play(sound("gift").at(self.at.get()));
    }

    pub fn wound(&mut self, ctx: &mut Context) {
        if self.dash.fraction() >= DASH_SHARE && self.grace.trigger() {
            self.hearts -= 1;
            self.camera.shake(3.0, 0.25);
            ctx.audio.play(sound("hurt").at(self.at.get()));
        }
    }

    pub fn step(&mut self, number: usize, ctx: &mut Context, world: &mut World) {
        let (input, seconds, at) = (ctx.input.player(number), ctx.time.delta(), self.at.get());
        let is_free = self.hearts > 0 && world.scene.is_finished();
        let way = if is_free { input.vector("walk") } else { Vec2::ZERO };
        let (attacks, dashes, uses) = (input.down("attack"), input.pressed("dash"), input.pressed("use"));
        [&mut self.grace, &mut self.sword, &mut self.dash].into_iter().for_each(|wait| wait.tick(seconds));
        self.facing = way.normalize_or(self.facing);
        if is_free && dashes && self.dash.trigger() {
            ctx.audio.play(sound("dash").at(at));
        }
        if is_free && attacks && self.sword.trigger() {
            let foe = world.nearest(at, Kind::is_foe).filter(|foe| foe.distance(at) < 48.0);
            let aim = foe.and_then(|foe| (foe - at).try_normalize()).unwrap_or(self.facing);
            let damage = 1 + i32::from(self.bag.contains(&Some(Item::Blade)));
            world.blows.push(Blow { at: at + aim * 10.0, radius: 22.0, damage });
            world.spawn(Kind::Slash, at, aim);
            ctx.audio.play(sound("swing").at(at).pitch(0.9..1.1));
        }
        if is_free && uses {
            self.use_item(0, ctx, world);
        }
        let velocity = if self.dash.fraction() < DASH_SHARE { self.facing * 240.0 } else { way * 80.0 };
        self.at.set(ctx, world.nav.slide(at, velocity * seconds, WIDTH));
        if self.hearts <= 0 && self.grace.trigger() {
            (self.hearts, world.falls) = (self.most_hearts(), world.falls + 1);
            self.at.snap(world.hearth);
        }
        self.camera.follow(ctx, self.at.get());
        self.look.play(TAGS[number][if self.hearts <= 0 { 2 } else { usize::from(velocity != Vec2::ZERO) }]);
        self.look.update(ctx);
    }
}
