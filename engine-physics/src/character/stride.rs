//! One move of a character: what counts as floor, wall and ceiling, and what it does at each.

use engine_core::math::{Vec2, cos};
use engine_core::physics::{CharacterMove, CharacterSettings, Hit};

use super::walker::{Against, MAX_SLIDES, Walker};

/// The cosine of 85°. No floor is steeper, since a walk keeps its sideways speed on slopes.
const STEEPEST_FLOOR: f32 = 0.087;
/// Lets a slope that is exactly at the limit, as a 45° tile is, count in spite of rounding.
const SLOPE_TOLERANCE: f32 = 1.0e-3;

pub struct Stride<'a> {
    pub walker: Walker<'a>,
    pub outcome: CharacterMove,
    settings: &'a CharacterSettings,
    up: Vec2,
    /// The cosine of the steepest floor.
    flat_enough: f32,
}

impl<'a> Stride<'a> {
    pub fn new(walker: Walker<'a>, settings: &'a CharacterSettings) -> Self {
        let flat_enough = (cos(settings.max_slope.min(2.0)) - SLOPE_TOLERANCE).max(STEEPEST_FLOOR);
        Self {
            walker,
            outcome: CharacterMove::default(),
            settings,
            up: settings.up.normalize_or_zero(),
            flat_enough,
        }
    }

    pub fn floor_test(&self) -> impl Fn(Vec2) -> bool + Copy + use<> {
        let (up, flat_enough) = (self.up, self.flat_enough);
        move |normal| normal.dot(up) >= flat_enough
    }

    /// The sideways and the vertical part are moved apart, so that gravity never slides a character down a
    /// floor, and walking never lifts it up a wall.
    pub fn take(&mut self, motion: Vec2, was_on_floor: bool) {
        let (is_floor, rise) = (self.floor_test(), motion.dot(self.up));
        let sideways = motion - self.up * rise;
        if !self.walker.leave_walls() {
            self.outcome.crushed = true;
            return;
        }
        let heading = sideways.normalize_or_zero();
        self.outcome.crushed =
            !self.walker.yield_to_movers(heading, |normal| rise <= 0.0 && is_floor(normal));
        if self.up == Vec2::ZERO {
            self.glide(motion);
        } else if rise > 0.0 {
            self.rise(self.up * rise);
            self.walk(sideways, false);
        } else {
            self.walk(sideways, was_on_floor);
            // Over a crest the walk has gone on upwards, while the floor has fallen away as far again.
            let slope_drop = 2.0 * sideways.length() * self.steepest_gradient();
            let reach = if was_on_floor { self.settings.snap_distance + slope_drop } else { 0.0 };
            if !(self.land(reach + self.walker.hull.slop) || was_on_floor && self.slip_to_floor(reach)) {
                self.fall(self.up * rise);
            }
        }
    }

    /// Seen from above, it slides along every wall, and turns into any opening that it presses towards.
    fn glide(&mut self, motion: Vec2) {
        let Some((wall, left)) = self.walker.advance(motion, Against::All) else { return };
        self.outcome.wall = Some(wall);
        let left = self.walker.enter_opening(wall.normal, left).unwrap_or(left);
        self.walker.slide(left, Against::All, |hit| {
            self.outcome.wall = Some(hit);
            true
        });
    }

    fn steepest_gradient(&self) -> f32 {
        (1.0 - self.flat_enough * self.flat_enough).sqrt() / self.flat_enough
    }

    fn rise(&mut self, motion: Vec2) {
        let is_floor = self.floor_test();
        let mut last = None;
        let wedged = self.walker.slide(motion, Against::All, |hit| !is_floor(-last.insert(hit).normal));
        self.outcome.ceiling = last.filter(|hit| wedged || is_floor(-hit.normal));
    }

    fn fall(&mut self, motion: Vec2) {
        let is_floor = self.floor_test();
        let mut last = None;
        let wedged = self.walker.slide(motion, Against::All, |hit| !is_floor(last.insert(hit).normal));
        // The bottom of a crevice is a floor, or there would be no jumping out of it.
        let last = last
            .map(|hit| if wedged && !is_floor(hit.normal) { Hit { normal: self.up, ..hit } } else { hit });
        self.outcome.floor = last.filter(|hit| is_floor(hit.normal));
        self.outcome.sliding = last.is_some() && self.outcome.floor.is_none();
    }

    /// Goes down to a floor that is within `reach`, if there is one.
    fn land(&mut self, reach: f32) -> bool {
        let is_floor = self.floor_test();
        self.outcome.floor =
            self.walker.cast(-self.up * reach, Against::All).filter(|hit| is_floor(hit.normal));
        self.outcome.floor.inspect(|floor| self.walker.at -= self.up * floor.distance).is_some()
    }

    /// Goes down to a floor within `reach` by way of something steep, as a round foot does off a step.
    fn slip_to_floor(&mut self, reach: f32) -> bool {
        let (start, before) = (self.walker.at, self.outcome);
        self.fall(-self.up * reach);
        let left = reach - (start - self.walker.at).dot(self.up);
        let landed = self.outcome.floor.is_some() || self.land(left.max(0.0));
        self.outcome.sliding = false;
        if !landed {
            (self.walker.at, self.outcome) = (start, before);
        }
        landed
    }

    fn walk(&mut self, sideways: Vec2, on_floor: bool) {
        let Some(ahead) = sideways.try_normalize() else { return };
        let mut motion = sideways;
        for _ in 0..MAX_SLIDES {
            let Some((hit, left)) = self.walker.advance(motion, Against::All) else { return };
            let left = ahead * left.dot(ahead);
            if self.floor_test()(hit.normal) {
                motion = left - self.up * (left.dot(hit.normal) / self.up.dot(hit.normal));
                continue;
            }
            if !(on_floor && self.step_up(ahead, left.length())) {
                self.outcome.wall = Some(hit);
            }
            return;
        }
    }

    /// Climbs onto the ledge ahead if it is low enough, and walks on by `distance`.
    fn step_up(&mut self, ahead: Vec2, distance: f32) -> bool {
        let (start, hull, height) = (self.walker.at, self.walker.hull, self.settings.step_height);
        // A round foot has to get this far over the edge before the edge is a floor to it.
        let foothold = hull.radius * (1.0 - self.steepest_gradient() * self.flat_enough) + 4.0 * hull.slop;
        self.walker.advance(self.up * (height + hull.slop), Against::All);
        let raised = self.walker.at;
        self.walker.advance(ahead * distance.max(foothold), Against::All);
        let gained = (self.walker.at - raised).dot(ahead);
        let landed = gained >= 2.0 * hull.slop && self.land((raised - start).length() + hull.slop);
        let low_enough =
            |floor: Hit| self.walker.height_above_feet(floor.point, start, self.up) <= height + hull.slop;
        let climbed = landed && self.outcome.floor.take().is_some_and(low_enough);
        if !climbed {
            self.walker.at = start;
        }
        climbed
    }
}
