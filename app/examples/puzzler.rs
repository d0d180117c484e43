//! Balance a mobile. Drag each weight to a ring, until every beam hangs level. Z undoes a move, and R
//! starts again. A weight turns its beam by its own number times the number that it hangs from.

use engine_core::prelude::*;
use serde::{Deserialize, Serialize};

const SCREEN: UVec2 = uvec2(1280, 720);
const FLOOR: f32 = 650.0;
const CEILING: Vec2 = vec2(672.0, -20.0);
/// Pixels between the marks on a beam.
const MARK: f32 = 64.0;
/// How far a beam lies below its hinge. The less, the further a wrong weight tips it.
const STEM: f32 = 24.0;
const CORD: f32 = 70.0;
/// How near to a hook a weight must be let go.
const REACH: f32 = 80.0;
/// A mobile that only swings through level has not been balanced.
const STEPS_TO_WIN: u32 = 90;
/// Slot `n` holds the moment before move `n`, so slot 0 is free for this.
const START: Slot = Slot(0);

const PAPER: Color = Color::hex(0xf6efe0);
const INK: Color = Color::hex(0x2b2d42);
const GREEN: Color = Color::hex(0x1f9d6b);
const RED: Color = Color::hex(0xd63649);
const PAINTS: [u32; 6] = [0xe0a100, 0xe8702a, 0xd63649, 0x9550b5, 0x2f6fd0, 0x16899a];
const CENTER: Vec2 = vec2(0.5, 0.5);

/// A point on a beam, so many marks to the right of its hinge.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Hook {
    beam: BodyId,
    mark: i8,
}

impl Hook {
    fn position(self, physics: &dyn Physics, blend: f32) -> Vec2 {
        let offset = vec2(f32::from(self.mark) * MARK, STEM);
        physics.blended_pose(self.beam, blend).map_or(offset, |pose| pose.to_world(offset))
    }
}

struct Beam {
    body: BodyId,
    ends: [i8; 2],
    hangs_from: Option<Hook>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Weight {
    body: BodyId,
    mass: u8,
    tied: Option<(Hook, JointId)>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Hand {
    #[default]
    Empty,
    /// A snapshot is taken when its step ends. Waiting that long keeps the grip out of it.
    Reaching(usize),
    Holding(usize, JointId),
}

/// All that an undo takes back, besides the physics world.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Attempt {
    weights: Vec<Weight>,
    hand: Hand,
    moves: u32,
    balanced_steps: u32,
}

struct Puzzler {
    beams: [Beam; 3],
    hooks: [Hook; 6],
    attempt: Attempt,
}

impl GameLogic for Puzzler {
    fn config() -> Config {
        let (resolution, gravity) = (Resolution::Letterbox(SCREEN), vec2(0.0, 2000.0));
        Config { title: "Puzzler".into(), resolution, gravity, pixels_per_meter: 100.0, ..Config::default() }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let room = [vec2(0.0, -2000.0), vec2(0.0, FLOOR), vec2(1280.0, FLOOR), vec2(1280.0, -2000.0)];
        ctx.physics.add(Body::fixed(Shape::chain(room)))?;
        let top = add_beam(ctx.physics, [-5, 3], None)?;
        let left = add_beam(ctx.physics, [-2, 1], Some(Hook { beam: top.body, mark: -5 }))?;
        let right = add_beam(ctx.physics, [-2, 3], Some(Hook { beam: top.body, mark: 3 }))?;
        let hooks = [(&left, -2), (&left, 1), (&top, -2), (&top, -1), (&right, -2), (&right, 3)]
            .map(|(beam, mark)| Hook { beam: beam.body, mark });

        let mut attempt = Attempt::default();
        for mass in 1..=6 {
            let place = vec2(290.0 + 100.0 * f32::from(mass), FLOOR - radius(mass));
            let disc = Body::dynamic(Shape::circle(radius(mass))).at(place).mass(mass.into());
            let body = ctx.physics.add(disc.damping(1.6).bounce(0.3).lock_rotation())?;
            attempt.weights.push(Weight { body, mass, tied: None });
        }
        ctx.timeline.save(START);
        Ok(Self { beams: [top, left, right], hooks, attempt })
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        let is_balanced = self.beams.iter().all(|beam| self.is_balanced(ctx.physics, beam));
        self.attempt.balanced_steps = if is_balanced { self.attempt.balanced_steps + 1 } else { 0 };
        self.attempt.hand = self.move_hand(ctx)?;
        if ctx.input.pressed(Key::R) {
            ctx.timeline.restore(START);
        } else if ctx.input.pressed(Key::Z) && !ctx.input.down(MouseButton::Left) {
            ctx.timeline.restore(Slot(self.attempt.moves));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas, view: &View) {
        let at = |hook: Hook| hook.position(view.physics, view.time.blend());
        canvas.clear(PAPER);
        canvas.rect(Rect::new(0.0, FLOOR, 1280.0, 70.0), INK);
        for beam in &self.beams {
            let color = if self.is_balanced(view.physics, beam) { GREEN } else { INK };
            draw_beam(canvas, view, beam, color);
        }
        let target = match self.attempt.hand {
            Hand::Holding(index, _) => self.free_hook_near(view.physics, self.attempt.weights[index].body),
            _ => None,
        };
        for hook in self.free_hooks() {
            let (radius, color) = if target == Some(hook) { (38.0, GREEN) } else { (18.0, RED) };
            canvas.circle(at(hook), radius, color).outline(3.0);
        }
        for (weight, paint) in self.attempt.weights.iter().zip(PAINTS.map(Color::hex)) {
            let Some(Pose { position, .. }) = view.pose(weight.body) else { continue };
            if let Some((hook, _)) = weight.tied {
                canvas.line(at(hook).move_towards(position, 11.0), position, 2.0, paint);
            }
            canvas.circle(position, radius(weight.mass), paint);
            canvas.text(weight.mass, position).size(radius(weight.mass) * 1.2).pivot(CENTER);
        }

        let moves = self.attempt.moves;
        let help = "Hang a weight on every ring, so that all three beams are level.    Z undo    R restart";
        canvas.text(help, vec2(24.0, 685.0)).size(20.0).color(PAPER).pivot(vec2(0.0, 0.5));
        canvas.text(format_args!("Moves {moves}"), vec2(1256.0, 685.0)).size(20.0).pivot(vec2(1.0, 0.5));
        if self.is_won() {
            let cheer = format_args!("Balanced in {moves} moves!");
            canvas.text(cheer, vec2(640.0, 550.0)).size(56.0).color(GREEN).pivot(CENTER);
        }
    }

    fn watch(&self, watches: &mut Watches, _: &View) {
        watches.add("moves", self.attempt.moves);
        watches.add("hung", self.attempt.weights.iter().filter(|weight| weight.tied.is_some()).count());
        watches.add("won", self.is_won());
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("attempt", &mut self.attempt);
    }
}

impl Puzzler {
    fn move_hand(&mut self, ctx: &mut Context) -> Result<Hand> {
        let mouse = ctx.input.mouse_position().clamp(Vec2::ZERO, vec2(1280.0, FLOOR));
        let is_down = ctx.input.down(MouseButton::Left);
        Ok(match self.attempt.hand {
            Hand::Empty if ctx.input.pressed(MouseButton::Left) => {
                let under = ctx.physics.bodies_at(mouse, QueryFilter::SOLID);
                let found = self.attempt.weights.iter().position(|weight| under.contains(&weight.body));
                let Some(index) = found else { return Ok(Hand::Empty) };
                ctx.timeline.save(Slot(self.attempt.moves + 1));
                Hand::Reaching(index)
            }
            Hand::Reaching(index) if is_down => {
                self.attempt.moves += 1;
                let weight = &mut self.attempt.weights[index];
                if let Some((_, rope)) = weight.tied.take() {
                    ctx.physics.remove_joint(rope);
                }
                let grip = ctx.physics.position(weight.body).ok_or("a weight is gone")?;
                Hand::Holding(index, ctx.physics.add_joint(Joint::drag(weight.body, grip))?)
            }
            Hand::Holding(index, drag) if is_down => {
                ctx.physics.drag_to(drag, mouse);
                Hand::Holding(index, drag)
            }
            Hand::Holding(index, drag) => {
                ctx.physics.remove_joint(drag);
                let body = self.attempt.weights[index].body;
                if let Some(hook) = self.free_hook_near(ctx.physics, body) {
                    self.attempt.weights[index].tied = Some((hook, tie(ctx.physics, body, hook, CORD)?));
                }
                Hand::Empty
            }
            Hand::Empty | Hand::Reaching(_) => Hand::Empty,
        })
    }

    fn free_hooks(&self) -> impl Iterator<Item = Hook> {
        let taken = || self.attempt.weights.iter().filter_map(|weight| weight.tied);
        self.hooks.into_iter().filter(move |&hook| taken().all(|(other, _)| other != hook))
    }

    fn free_hook_near(&self, physics: &dyn Physics, body: BodyId) -> Option<Hook> {
        let place = physics.position(body)?;
        let gap = |hook: &Hook| hook.position(physics, 1.0).distance(place);
        self.free_hooks().filter(|hook| gap(hook) < REACH).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn is_balanced(&self, physics: &dyn Physics, beam: &Beam) -> bool {
        let is_level = physics.state(beam.body).is_some_and(|state| state.pose.angle.abs() < 0.04);
        is_level && self.free_hooks().all(|hook| hook.beam != beam.body)
    }

    fn is_won(&self) -> bool {
        self.attempt.balanced_steps >= STEPS_TO_WIN
    }
}

fn radius(mass: u8) -> f32 {
    14.0 + 3.0 * f32::from(mass)
}

fn tie(physics: &mut dyn Physics, body: BodyId, hook: Hook, length: f32) -> Result<JointId> {
    let from = physics.position(body).ok_or("a body is gone")?;
    physics.add_joint(Joint::rope(body, hook.beam, from, hook.position(physics, 1.0)).length(length))
}

/// A weightless beam. It is hinged to the world, or to a bead of mass 1 that hangs from another beam.
fn add_beam(physics: &mut dyn Physics, ends: [i8; 2], hangs_from: Option<Hook>) -> Result<Beam> {
    const DROP: f32 = 150.0;
    let pivot = hangs_from.map_or(CEILING, |hook| hook.position(physics, 1.0)) + vec2(0.0, DROP);
    let part = |shape| Body::dynamic(shape).at(pivot).damping(1.6).collides_with(Layers::NONE);
    let mut bead = None;
    if let Some(hook) = hangs_from {
        let body = physics.add(part(Shape::circle(12.0)).mass(1.0).lock_rotation())?;
        tie(physics, body, hook, DROP)?;
        bead = Some(body);
    }
    let body = physics.add(part(Shape::rect(8.0 * MARK, 8.0)).mass(3.0).gravity_scale(0.0).never_sleep())?;
    physics.add_joint(Joint::hinge(body, bead, pivot).limits(-0.22, 0.22))?;
    Ok(Beam { body, ends, hangs_from })
}

fn draw_beam(canvas: &mut Canvas, view: &View, beam: &Beam, color: Color) {
    let Some(Pose { position: pivot, .. }) = view.pose(beam.body) else { return };
    let at = |hook: Hook| hook.position(view.physics, view.time.blend());
    let mark_at = |mark| at(Hook { beam: beam.body, mark });
    let [left, right] = beam.ends;
    canvas.line(mark_at(left), mark_at(right), 6.0, color);
    canvas.line(pivot, mark_at(0), 6.0, color);
    canvas.line(beam.hangs_from.map_or(CEILING, at).move_towards(pivot, 11.0), pivot, 2.0, INK);
    canvas.circle(pivot, 12.0, Color::hex(PAINTS[0]));
    if beam.hangs_from.is_some() {
        canvas.text(1, pivot).pivot(CENTER);
    }
    for mark in (left..=right).filter(|&mark| mark != 0) {
        canvas.circle(mark_at(mark), 11.0, color);
        canvas.text(mark.abs(), mark_at(mark)).color(PAPER).pivot(CENTER);
    }
}

fn main() -> std::process::ExitCode {
    app::run::<Puzzler>()
}

#[cfg(test)]
mod tests {
    use engine_core::input::InputEvent;

    use super::*;

    type Play = app::Harness<Puzzler>;

    /// Drags a weight to a hook, and returns the state hash from just before it was picked up.
    fn hang(play: &mut Play, weight: usize, hook: usize) -> Result<u64> {
        let (body, hook) = (play.game().attempt.weights[weight].body, play.game().hooks[hook]);
        let start = play.view().physics.position(body).ok_or("the weight is gone")?;
        play.send(InputEvent::CursorAt(start));
        play.send(InputEvent::Mouse(MouseButton::Left, true));
        play.advance(1)?;
        let before = play.state_hash();
        play.send(InputEvent::CursorAt(hook.position(play.view().physics, 1.0)));
        play.advance(90)?;
        play.send(InputEvent::Mouse(MouseButton::Left, false));
        play.advance(900)?;
        Ok(before)
    }

    #[test]
    fn the_right_drags_win_and_two_swapped_weights_do_not() -> Result {
        for (hooks, wins) in [([0, 1, 3, 5, 2, 4], true), ([0, 1, 2, 5, 3, 4], false)] {
            let mut play = Play::new()?;
            for (weight, hook) in hooks.into_iter().enumerate() {
                hang(&mut play, weight, hook)?;
            }
            assert_eq!(play.game().free_hooks().count(), 0);
            assert_eq!(play.game().is_won(), wins);
        }
        Ok(())
    }

    #[test]
    fn undo_and_restart_return_to_exactly_the_earlier_states() -> Result {
        let mut play = Play::new()?;
        let start = play.state_hash();
        let (first, second) = (hang(&mut play, 5, 0)?, hang(&mut play, 5, 4)?);
        for (key, earlier) in [(Key::Z, second), (Key::Z, first), (Key::R, start)] {
            assert_ne!(play.state_hash(), earlier);
            play.tap(key);
            play.advance(1)?;
            assert_eq!(play.state_hash(), earlier);
            play.advance(30)?;
        }
        Ok(())
    }
}
