use engine_core::canvas::{Camera, Screen};
use engine_core::math::{Rect, Vec2, powf};
use engine_core::physics::BodyId;
use engine_core::{Context, View};
use serde::{Deserialize, Serialize};

use crate::Blended;
use crate::old_bounds::OldBounds;
use crate::refuse::{accept, seconds};
use crate::shake::Shake;

/// How far the look-ahead grows for each unit that the target moves.
const LEAD_PER_UNIT: f32 = 0.5;
/// A body that is further than this from where it was left has been teleported. Less is rounding.
const LEAST_JUMP: f32 = 0.05;

/// A camera that follows in the fixed hooks and is blended as bodies are, so it never lags behind one.
///
/// ```
/// # use engine_core::prelude::*;
/// # use engine_kit::prelude::*;
/// let camera = FollowCamera::at(vec2(40.0, 90.0))
///     .dead_zone(vec2(16.0, 48.0))
///     .look_ahead(vec2(32.0, 0.0))
///     .smoothing(0.08)
///     .bounds(Rect::new(0.0, 0.0, 2048.0, 360.0));
///
/// fn after_physics_update(camera: &mut FollowCamera, ctx: &Context, player: BodyId) {
///     camera.follow_body(ctx, player);
/// }
///
/// fn draw(camera: &FollowCamera, canvas: &mut Canvas, view: &View) {
///     canvas.set_camera(camera.blended(view));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct FollowCamera {
    /// The part of the world that may be shown. Where the view is the larger, it is centred on this.
    /// With smoothing, the camera glides into new bounds.
    pub bounds: Option<Rect>,
    /// Screen units per world unit.
    pub zoom: f32,
    /// The part of the screen to draw in. `None` is all of it.
    pub viewport: Option<Rect>,
    dead_zone: Vec2,
    look_ahead: Vec2,
    smoothing: f32,
    body: Option<BodyId>,
    target: Blended<Vec2>,
    /// The middle of the dead zone.
    anchor: Vec2,
    lead: Vec2,
    /// Bounds are applied only when it is shown, so that the window's size never reaches the simulation.
    position: Blended<Vec2>,
    /// The bounds in the latest step.
    followed_bounds: Option<Rect>,
    /// Whether it has jumped since that step, and so need not glide into its bounds.
    is_snapped: bool,
    old_bounds: OldBounds,
    shake: Shake,
    shake_offset: Blended<Vec2>,
}

impl FollowCamera {
    /// Centred on `position`. Until told otherwise, it keeps its target exactly in the middle.
    pub fn at(position: Vec2) -> Self {
        let mut camera = Self {
            bounds: None,
            zoom: 1.0,
            viewport: None,
            dead_zone: Vec2::ZERO,
            look_ahead: Vec2::ZERO,
            smoothing: 0.0,
            body: None,
            target: Blended::default(),
            anchor: Vec2::ZERO,
            lead: Vec2::ZERO,
            position: Blended::default(),
            followed_bounds: None,
            is_snapped: true,
            old_bounds: OldBounds::default(),
            shake: Shake::default(),
            shake_offset: Blended::default(),
        };
        camera.snap(position);
        camera
    }

    /// The width and height of a box in which the target can move without moving the camera.
    pub fn dead_zone(self, size: Vec2) -> Self {
        let valid = accept!(size.is_finite(), "FollowCamera::dead_zone: refused {size}");
        if valid { Self { dead_zone: size.abs(), ..self } } else { self }
    }

    /// How far, on each axis, it comes to look past the target in the direction of travel.
    pub fn look_ahead(self, distance: Vec2) -> Self {
        let valid = accept!(distance.is_finite(), "FollowCamera::look_ahead: refused {distance}");
        if valid { Self { look_ahead: distance.abs(), ..self } } else { self }
    }

    /// The seconds in which it covers half the way to where it should be.
    pub fn smoothing(self, seconds: f32) -> Self {
        Self { smoothing: seconds!("FollowCamera::smoothing", seconds), ..self }
    }

    /// Shows nothing outside `bounds`, except by shaking.
    pub fn bounds(self, bounds: Rect) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// Magnifies by `zoom`.
    pub fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Advances by one step towards `target`. Call it once a step, after the target has moved.
    pub fn follow(&mut self, ctx: &Context, target: Vec2) {
        if !accept!(target.is_finite(), "FollowCamera::follow: refused the target {target}") {
            return;
        }
        let seconds = ctx.time.delta();
        let anchor = self.anchor.clamp(target - self.dead_zone / 2.0, target + self.dead_zone / 2.0);
        self.lead =
            (self.lead + (anchor - self.anchor) * LEAD_PER_UNIT).clamp(-self.look_ahead, self.look_ahead);
        (self.anchor, self.body) = (anchor, None);

        // After a target that has strayed far out of bounds, it would have as far to come back unseen.
        let goal = match self.bounds.filter(|_| self.smoothing > 0.0) {
            Some(bounds) => (anchor + self.lead).max(bounds.min).min(bounds.max),
            None => anchor + self.lead,
        };
        let left = if self.smoothing > 0.0 { powf(0.5, seconds / self.smoothing) } else { 0.0 };
        if std::mem::take(&mut self.is_snapped) || self.smoothing == 0.0 {
            self.old_bounds = OldBounds::default();
        } else if self.followed_bounds != self.bounds {
            self.old_bounds.push(self.followed_bounds);
        }
        self.followed_bounds = self.bounds;
        self.old_bounds.fade(left);
        self.position.set(ctx, goal + (self.position.get() - goal) * left);
        self.target.set(ctx, target);
        self.shake_offset.set(ctx, self.shake.advance(seconds));
    }

    /// Follows a body, from `after_physics_update`. When the body is teleported, the camera jumps with it.
    /// When it is gone, the camera comes to rest.
    pub fn follow_body(&mut self, ctx: &Context, body: BodyId) {
        let [Some(from), Some(to)] = [0.0, 1.0].map(|blend| ctx.physics.blended_pose(body, blend)) else {
            return self.follow(ctx, self.target.get());
        };
        if self.body == Some(body) {
            let jump = jump(self.target.get(), from.position);
            self.anchor += jump;
            self.is_snapped |= jump != Vec2::ZERO;
            self.position.snap(self.position.get() + jump);
        }
        self.target.snap(from.position);
        self.follow(ctx, to.position);
        self.body = Some(body);
    }

    /// Centres on `position` at once, from any hook: for a new level or a respawn.
    pub fn snap(&mut self, position: Vec2) {
        if accept!(position.is_finite(), "FollowCamera: refused the position {position}") {
            (self.anchor, self.lead, self.body) = (position, Vec2::ZERO, None);
            self.is_snapped = true;
            self.target.snap(position);
            self.position.snap(position);
        }
    }

    /// Shakes by up to `distance` world units, dying away over `seconds`.
    pub fn shake(&mut self, distance: f32, seconds: f32) {
        if accept!(distance.is_finite(), "FollowCamera::shake: refused the distance {distance}") {
            self.shake.start(distance, seconds!("FollowCamera::shake", seconds));
        }
    }

    /// The camera to draw with.
    pub fn blended(&self, view: &View) -> Camera {
        let screen = view.window.screen();
        let mut position = self.position.blended(view);
        let mut blend = Some(1.0);
        if self.position.is_moving(view.time) {
            blend = Some(view.time.blend());
            let mut target = self.target.blended(view);
            if let Some(pose) = self.body.and_then(|body| view.pose(body)) {
                // The body may have been teleported since the step.
                let jump = jump(target, pose.position);
                (position, blend) = (position + jump, blend.filter(|_| jump == Vec2::ZERO));
                target = pose.position;
            }
            if screen.is_pixel_art() {
                position = self.on_target_pixels(position, target, screen.scale() * self.zoom);
            }
        }
        self.showing(position, blend, self.shake_offset.blended(view), screen)
    }

    /// The camera after the latest step, without shake: for [`Camera::to_world`] in the other hooks.
    pub fn get(&self, ctx: &Context) -> Camera {
        self.showing(self.position.get(), Some(1.0), Vec2::ZERO, ctx.window.screen())
    }

    /// Rounded separately, a camera and a target that travel together would differ by a pixel now and then.
    /// So on an axis where they do, it is the gap between them that is rounded.
    fn on_target_pixels(&self, position: Vec2, target: Vec2, scale: f32) -> Vec2 {
        let moved = self.position.current - self.position.previous;
        let slip = self.target.current - self.target.previous - moved;
        // The odd threshold keeps a gap of half a pixel, which is common, from tipping either way.
        let pixels = (target * scale + 0.5).floor() + ((position - target) * scale + 0.47).floor();
        Vec2::select((slip.abs() * 4.0).cmplt(moved.abs()), pixels / scale, position)
    }

    /// `blend` is how far through the latest step, or `None` to cut straight to the present bounds.
    fn showing(&self, position: Vec2, blend: Option<f32>, shake: Vec2, screen: Screen) -> Camera {
        let seen = self.viewport.unwrap_or(screen.rect()).size() / self.zoom;
        let within = |bounds: Option<Rect>| {
            bounds.map_or(position, |bounds| {
                let play = (bounds.size() - seen).max(Vec2::ZERO) / 2.0;
                position.max(bounds.center() - play).min(bounds.center() + play)
            })
        };
        let position = match blend.filter(|_| self.smoothing > 0.0 && !self.is_snapped) {
            Some(blend) => self.old_bounds.pull(within(self.followed_bounds), blend, within),
            None => within(self.bounds),
        };
        Camera { viewport: self.viewport, ..Camera::at(position + shake).zoom(self.zoom) }
    }
}

fn jump(expected: Vec2, found: Vec2) -> Vec2 {
    if expected.distance(found) > LEAST_JUMP { found - expected } else { Vec2::ZERO }
}
