//! The whole state, and one step of it.

use super::*;

/// Of a hero or a small foe.
pub const WIDTH: f32 = 10.0;
/// The hermit's lines, by their keys.
pub const LINES: [&str; 4] = ["hello", "task", "gift", "controls"];
pub const GIFT_LINE: usize = 2;

/// What a player chooses on a screen.
#[derive(Serialize, Deserialize)]
pub enum Order {
    Join(String),
    Answer { line: usize, choice: usize },
    Swap(usize, usize),
    Use(usize),
    Again,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    Say(usize),
    Approach,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Blow {
    pub at: Vec2,
    pub radius: f32,
    pub damage: i32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct World {
    pub map: Map,
    pub nav: NavGrid,
    pub shadows: Occluders,
    pub fog: Fog,
    pub chase: FlowField,
    pub cast: SheetId,
    pub heroes: [Option<Hero>; 2],
    pub things: Vec<Thing>,
    pub blows: Vec<Blow>,
    pub sparks: Particles,
    pub scene: Sequence<Cue>,
    /// Where a hero joins or wakes.
    pub hearth: Vec2,
    pub unlit: usize,
    pub coins: u32,
    pub falls: u32,
    pub seconds: f64,
    pub is_won: bool,
}

impl World {
    pub fn generate(ctx: &mut Context) -> Result<Self> {
        let (cast, (map, things)) = (ctx.assets.load_sheet("delve/cast.aseprite")?, dig(ctx)?);
        let (nav, hearth) = (NavGrid::new(&map, WALLS)?, things[0].1 + vec2(-48.0, 16.0));
        let hello = Sequence::new().wait(0.5).then(Cue::Say(0)).hold(Cue::Approach, 1.0);
        let (heroes, blows, sparks, coins, falls, seconds, is_won) = Default::default();
        Ok(Self {
            things: things.into_iter().map(|(kind, at)| Thing::new(kind, at, Vec2::ZERO, cast)).collect(),
            scene: (1..LINES.len()).map(Cue::Say).fold(hello, Sequence::then),
            shadows: Occluders::from_layer(&map, WALLS)?,
            fog: Fog::new(&nav, 170.0),
            chase: FlowField::new(WIDTH).range(140.0),
            unlit: 3,
            map,
            nav,
            cast,
            hearth,
            heroes,
            blows,
            sparks,
            coins,
            falls,
            seconds,
            is_won,
        })
    }

    pub fn has_begun(&self) -> bool {
        self.heroes.iter().any(Option::is_some)
    }

    /// Those of this machine's players.
    pub fn heroes_at(&self, net: &engine_core::net::Net) -> impl Iterator<Item = &Hero> + use<'_> {
        let seats = [0, 1].map(|number| self.heroes[number].as_ref().filter(|_| net.is_local(number)));
        seats.into_iter().flatten()
    }

    /// The nearest who is on their feet.
    pub fn hero_near(&mut self, point: Vec2, reach: f32) -> Option<&mut Hero> {
        let distance = |hero: &Hero| hero.at.get().distance(point);
        let near = self.heroes.iter_mut().flatten().filter(|hero| hero.hearts > 0 && distance(hero) < reach);
        near.min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    pub fn nearest(&self, point: Vec2, is_wanted: impl Fn(Kind) -> bool) -> Option<Vec2> {
        let places = self.things.iter().filter(|thing| is_wanted(thing.kind)).map(|thing| thing.at.get());
        places.min_by(|one, other| one.distance(point).total_cmp(&other.distance(point)))
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.things.iter().filter(|thing| thing.kind == kind).count()
    }

    pub fn spawn(&mut self, kind: Kind, at: Vec2, velocity: Vec2) {
        self.things.push(Thing::new(kind, at, velocity, self.cast));
    }

    pub fn step(&mut self, ctx: &mut Context) -> Result {
        for number in 0..self.heroes.len() {
            let input = ctx.input.player(number);
            let joins = (self.has_begun() && input.pressed("attack")).then(|| Order::Join(String::new()));
            let mut hero = self.heroes[number].take();
            for order in input.commands().into_iter().chain(joins) {
                self.obey(order, &mut hero, ctx)?;
            }
            hero.iter_mut().for_each(|hero| hero.step(number, ctx, self));
            self.heroes[number] = hero;
        }
        let places = self.heroes.each_ref().map(|hero| Some(hero.as_ref()?.at.get()));
        self.fog.update(&self.nav, places.into_iter().flatten().chain([self.things[0].at.get()]));
        let is_hunt = self.scene.is_finished() && !self.is_won;
        self.chase.update(&self.nav, places.into_iter().flatten().filter(|_| is_hunt));
        self.seconds += f64::from(ctx.time.delta()) * f64::from(is_hunt);
        if self.has_begun() && self.scene.tick(ctx.time.delta()) == Some(Cue::Approach) {
            let hermit = &mut self.things[0].at;
            hermit.set(ctx, hermit.get().move_towards(self.hearth, 24.0 * ctx.time.delta()));
        }

        let (blows, mut things) = (std::mem::take(&mut self.blows), std::mem::take(&mut self.things));
        things.retain_mut(|thing| thing.step(&blows, ctx, self) && !(self.is_won && thing.kind.is_foe()));
        self.things.splice(..0, things);
        self.sparks.update(ctx);
        // Only a bomb has struck since the heroes did.
        for blow in &self.blows {
            let middle = self.map.grid.cell_at(blow.at);
            let crater = cells((middle - 1).max(IVec2::ONE), (middle + 1).min(self.map.size.as_ivec2() - 2));
            self.map.erase(self.map.layer_index(WALLS)?, "rock", crater)?;
            self.nav.update(&self.map)?;
            self.shadows = Occluders::from_layer(&self.map, WALLS)?;
        }
        Ok(())
    }

    fn obey(&mut self, order: Order, seat: &mut Option<Hero>, ctx: &mut Context) -> Result {
        match (order, seat.as_mut()) {
            (Order::Join(name), None) => *seat = Some(Hero::new(name, self.hearth, self.cast)),
            // Two may answer one line, and only the first counts.
            (Order::Answer { line, choice }, Some(hero)) if self.scene.cue() == Some(&Cue::Say(line)) => {
                (line == GIFT_LINE).then(|| hero.take(if choice == 0 { Item::Potion } else { Item::Bomb }));
                self.scene.advance();
            }
            (Order::Swap(one, other), Some(hero)) => hero.bag.swap(one % SLOTS, other % SLOTS),
            (Order::Use(slot), Some(hero)) => hero.use_item(slot, ctx, self),
            (Order::Again, _) if self.is_won => (*self, *seat) = (Self::generate(ctx)?, None),
            _ => {}
        }
        Ok(())
    }
}
