use engine_core::prelude::*;
use engine_kit::prelude::*;

const SPEED: f32 = 120.0;

/// A body that drifts right. F, B and A teleport it from `frame_update`, before a step and after one.
struct Chase {
    body: BodyId,
    /// Something else to follow, at x = -1800.
    post: BodyId,
    camera: FollowCamera,
}

impl Chase {
    fn teleport_on(&self, ctx: &mut Context, key: Key) {
        if ctx.input.pressed(key) {
            ctx.physics.teleport(self.body, vec2(1000.0, 0.0));
        }
    }
}

impl GameLogic for Chase {
    fn new(ctx: &mut Context) -> Result<Self> {
        let body = Body::dynamic(Shape::circle(4.0)).velocity(vec2(SPEED, 0.0)).gravity_scale(0.0);
        let post = ctx.physics.add(Body::fixed(Shape::circle(4.0)).at(vec2(-1800.0, 0.0)))?;
        Ok(Self { body: ctx.physics.add(body)?, post, camera: FollowCamera::at(Vec2::ZERO) })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.teleport_on(ctx, Key::F);
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        self.teleport_on(ctx, Key::B);
        Ok(())
    }

    fn after_physics_update(&mut self, ctx: &mut Context, _: &[Contact]) -> Result {
        self.camera.follow_body(ctx, self.body);
        self.teleport_on(ctx, Key::A);
        Ok(())
    }
}

type Game = app::Harness<Chase>;

fn start(fps: u32, pixel_art: bool, camera: FollowCamera) -> Game {
    let mut game = Game::with(|config| {
        (config.frame_cap, config.size) = (FrameCap::Fixed(fps.into()), uvec2(960, 540));
        (config.resolution, config.pixel_art) = (Resolution::Integer(uvec2(320, 180)), pixel_art);
    })
    .unwrap();
    game.parts_mut().1.camera = camera;
    game
}

/// Where the next frame draws the body and the camera.
fn frame(game: &mut Game) -> (Vec2, Vec2) {
    game.advance(1).unwrap();
    let (view, chase) = (game.view(), game.game());
    (view.pose(chase.body).unwrap().position, chase.camera.blended(&view).position)
}

fn fancy() -> FollowCamera {
    FollowCamera::at(Vec2::ZERO).dead_zone(vec2(17.0, 40.0)).look_ahead(vec2(30.0, 0.0)).smoothing(0.05)
}

#[test]
fn followed_body_stands_still_on_screen_at_any_frame_rate() {
    for fps in [50, 60, 144, 240] {
        for (camera, settling) in [(FollowCamera::at(Vec2::ZERO), 3), (fancy(), 2 * fps)] {
            let mut game = start(fps, false, camera);
            game.advance(settling.into()).unwrap();
            let frames: Vec<_> = (0..fps).map(|_| frame(&mut game)).collect();
            let offset = if camera == fancy() { frames[0].1 - frames[0].0 } else { Vec2::ZERO };
            for pair in frames.windows(2) {
                assert!((pair[1].1.x - pair[0].1.x - SPEED / fps as f32).abs() < 0.005, "{fps}: {pair:?}");
                assert!((pair[1].1 - pair[1].0).distance(offset) < 0.005, "{fps}: {pair:?}");
            }
        }
    }
}

#[test]
fn followed_body_stays_on_one_physical_pixel_in_pixel_art() {
    for fps in [50, 144, 240] {
        let mut game = start(fps, true, fancy());
        game.advance((2 * fps).into()).unwrap();
        let pixel = |point: Vec2| (point * 3.0 + 0.5).floor();
        let gaps: Vec<_> =
            (0..fps).map(|_| frame(&mut game)).map(|(body, eye)| pixel(body) - pixel(eye)).collect();
        assert!(gaps.iter().all(|gap| *gap == gaps[0]), "{fps}: {gaps:?}");
    }
}

#[test]
fn camera_jumps_in_the_same_frame_as_a_body_teleported_from_any_hook() {
    for (key, before) in [Key::F, Key::B, Key::A].into_iter().flat_map(|key| [(key, 480), (key, 481)]) {
        let mut game = start(240, false, fancy());
        game.advance(before).unwrap();
        game.tap(key);
        let frames: Vec<_> = (0..12).map(|_| frame(&mut game)).collect();
        assert!(frames[11].0.x > 1000.0);
        assert!(frames.iter().all(|(body, eye)| (eye.x - body.x - 13.3).abs() < 1.5), "{key:?}: {frames:?}");
    }
}

#[test]
fn snap_shows_nothing_of_the_way_there() {
    let mut game = start(240, false, FollowCamera::at(vec2(-5000.0, 0.0)).smoothing(1.0));
    game.advance(5).unwrap();
    game.parts_mut().1.camera.snap(Vec2::ZERO);
    assert!((0..8).all(|_| frame(&mut game).1.length() < 1.0));
}

#[test]
fn camera_waits_in_the_dead_zone_then_looks_ahead() {
    let mut game = start(120, false, fancy().smoothing(0.0));
    assert!((0..8).all(|_| frame(&mut game).1 == Vec2::ZERO));
    game.advance(120).unwrap();
    let (body, eye) = frame(&mut game);
    assert!((eye.x - body.x - (30.0 - 8.5)).abs() < 0.01);
}

#[test]
fn view_stays_in_bounds_and_centres_on_those_that_are_too_small() {
    let mut game = start(60, false, fancy().zoom(2.0).bounds(Rect::new(0.0, 100.0, 200.0, 50.0)));
    assert_eq!(frame(&mut game).1, vec2(80.0, 125.0));
    game.advance(120).unwrap();
    assert_eq!(frame(&mut game).1, vec2(120.0, 125.0));
}

#[test]
fn shake_keeps_to_its_distance_and_ends_on_time() {
    let mut game = start(60, false, FollowCamera::at(Vec2::ZERO));
    game.parts_mut().1.camera.shake(8.0, 0.5);
    let heights: Vec<_> = (0..40).map(|_| frame(&mut game).1.y.abs()).collect();
    assert!((5.0..=8.0).contains(&heights.iter().copied().fold(0.0, f32::max)));
    assert_eq!(heights[31..], [0.0; 9]);
}

/// Where the camera is in each frame of a second, after `change`.
fn after_change(game: &mut Game, change: impl FnOnce(&mut FollowCamera)) -> Vec<f32> {
    let before = frame(game).1.x;
    change(&mut game.parts_mut().1.camera);
    [before].into_iter().chain((0..240).map(|_| frame(game).1.x)).collect()
}

fn room(column: f32) -> Option<Rect> {
    Some(Rect::new(column * 320.0, -90.0, 320.0, 180.0))
}

fn longest_move(path: &[f32]) -> f32 {
    path.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

#[test]
fn smoothed_camera_glides_into_new_bounds() {
    let mut game = start(240, false, FollowCamera::at(Vec2::ZERO).smoothing(0.08).bounds(room(0.0).unwrap()));
    game.advance(60).unwrap();
    let path = after_change(&mut game, |camera| camera.bounds = room(1.0));
    assert!(
        path[0] == 160.0 && path[240] == 480.0 && path.is_sorted() && longest_move(&path) < 12.0,
        "{path:?}"
    );
    assert!((path[21] - 320.0).abs() < 15.0, "half the way takes the smoothing time: {}", path[21]);

    let path = after_change(&mut game, |camera| camera.bounds = None);
    assert!(longest_move(&path) < 16.0 && (path[240] - frame(&mut game).0.x).abs() < 20.0, "{path:?}");
}

#[test]
fn bounds_that_keep_changing_never_make_it_jump() {
    let mut game = start(120, false, FollowCamera::at(Vec2::ZERO).smoothing(0.08).bounds(room(0.0).unwrap()));
    let changing = |step: u32| {
        game.parts_mut().1.camera.bounds = room((step / 3 % 2) as f32);
        frame(&mut game).1.x
    };
    let path: Vec<_> = (0..100).map(changing).collect();
    assert!(longest_move(&path) < 23.0, "{path:?}");
}

#[test]
fn new_bounds_hold_at_once_after_a_snap_or_a_teleport_or_without_smoothing() {
    for way in ["snap", "teleport", "no smoothing"] {
        let smoothing = if way == "no smoothing" { 0.0 } else { 0.08 };
        let mut game =
            start(240, false, FollowCamera::at(Vec2::ZERO).smoothing(smoothing).bounds(room(0.0).unwrap()));
        game.advance(60).unwrap();
        if way == "teleport" {
            game.tap(Key::F);
        }
        let camera = &mut game.parts_mut().1.camera;
        camera.bounds = room(3.0);
        if way == "snap" {
            camera.snap(vec2(1000.0, 0.0));
        }
        assert!((0..20).all(|_| frame(&mut game).1.x == 1120.0), "{way}");
    }
}

#[test]
fn camera_leaves_a_limit_promptly_however_far_its_target_strayed() {
    let bounds = Rect::new(-2000.0, -90.0, 1000.0, 180.0);
    let mut game = start(120, false, FollowCamera::at(Vec2::ZERO).smoothing(0.08).bounds(bounds));
    game.advance(2400).unwrap();
    assert!(frame(&mut game).0.x > 2000.0);
    let chase = game.parts_mut().1;
    chase.body = chase.post;
    game.advance(4).unwrap();
    assert!(frame(&mut game).1.x < -1200.0);
}
