//! The inspector's timeline: it keeps the run, carries out the inspector's orders, and runs the steps while
//! the player does not.
//!
//! Steps that have run before with this code and these values only run again, from a keyframe. Any others are
//! first *developed*: run with their old input as live steps would be, with the rewinder serving their requests.

pub mod edit;
mod heirloom;
mod lineage;
mod order;
pub mod reel;
pub mod stretch;
mod travel;

use std::collections::VecDeque;

use engine_core::physics::BodyId;
use engine_core::state::cbor;
use engine_core::timeline::Request;
use engine_core::tweaks::Tweaks;
use engine_core::{Engine, Event, GameLogic, Result};
pub use heirloom::Heirloom;
use lineage::Lineage;
pub use order::Order;
use reel::Reel;
use serde::{Deserialize, Serialize};
use stretch::Stretch;
use travel::{Journey, Running};

use super::history::KEYFRAME_INTERVAL;
use super::{Rewinder, refuse_orders};

/// The most play that one frame works out ahead. It is a count and no deadline, so that a replay does the same.
const SECONDS_PER_FRAME: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// The player's steps are added at the end.
    #[default]
    Live,
    Held,
    /// It moves on by the clock, with the input that it has.
    Playing,
}

/// Of playing; 1 is normal.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Speed(pub f32);

impl Default for Speed {
    fn default() -> Self {
        Self(1.0)
    }
}

/// What the scrubber steers.
struct Run<'a> {
    rewinder: &'a mut Rewinder,
    engine: &'a mut Engine,
    game: &'a mut dyn GameLogic,
}

#[derive(Default)]
pub struct Scrubber {
    /// `None` whenever the game has no history either.
    pub reel: Option<Reel>,
    pub mode: Mode,
    /// The position to show.
    pub at: u64,
    pub speed: Speed,
    pub stretch: Option<Stretch>,
    pub hero: Option<BodyId>,
    /// For live and developed steps.
    pub tweaks: Tweaks,
    /// Why the latest order that changes something was refused.
    pub refusal: Option<String>,

    orders: VecDeque<Order>,
    /// The position that the simulation is at, if any.
    shown: Option<u64>,
    /// See [`reel::Moment::reloads`].
    reloads: Option<u64>,
    is_developing: bool,
    /// Whether this frame's `frame_update` is given the loop's start, to bring changed files into it.
    is_refreshing: bool,
    is_online: bool,
    lineage: Lineage,
    running: Option<Running>,
    /// What is left of this frame's steps: those to work out ahead, and those that the clock has for playing.
    allowance: u32,
    due: u32,
    /// Whether this frame has come to those.
    is_heard: bool,
    /// How far to develop before playing on, so that playing is heard.
    ahead: Option<u64>,
}

impl Scrubber {
    /// Puts this run's tweaks in force. A test may run several games on one thread.
    pub fn lend_tweaks(&self) {
        // The other machines of a match have only the literals.
        (if self.is_online { Tweaks::default() } else { self.tweaks.clone() }).swap_in();
    }

    /// Whether the rewinder's history leads up to the simulation.
    pub fn is_with_rewinder(&self) -> bool {
        self.mode == Mode::Live || self.is_developing
    }

    /// Where a change takes effect.
    pub fn anchor(&self) -> u64 {
        self.stretch.as_ref().map_or(self.at, |stretch| stretch.steps.start)
    }

    pub fn begin_frame(
        &mut self,
        rewinder: &mut Rewinder,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        let Some((reel, stretch)) = self.reel.as_ref().zip(self.stretch.as_ref()) else { return Ok(()) };
        let (position, keyframe) = reel.keyframe_for(stretch.steps.start);
        let is_stale = keyframe.moment().is_none_or(|moment| moment.reloads != Some(engine.reloads()));
        if is_stale && position == stretch.steps.start {
            self.is_refreshing = self.restore(position, &mut Run { rewinder, engine, game })?;
        }
        Ok(())
    }

    pub fn after_frame_update(
        &mut self,
        has_changed: bool,
        rewinder: &mut Rewinder,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        if !engine.config().inspector {
            return refuse_orders(engine);
        }
        for timed in engine.events() {
            if let Event::Inspector(bytes) = &timed.event {
                let order = cbor::decode("", bytes);
                self.orders.push_back(
                    order.map_err(|cause| format!("an order of the inspector is damaged: {cause}"))?,
                );
            }
        }
        (self.allowance, self.is_heard) = (SECONDS_PER_FRAME * engine.config().physics_hz, false);
        if self.mode == Mode::Live {
            self.reloads = Some(engine.reloads());
            return Ok(());
        }
        // Until the player takes over, `frame_update` only visits. It may still store what it sees.
        engine.timeline_requests().retain(|request| matches!(request, Request::StoreWorld(..)));
        rewinder.begin_step_again(engine, game)?;
        if std::mem::take(&mut self.is_refreshing) {
            self.reloads = Some(engine.reloads());
            self.branch(&mut Run { rewinder, engine, game });
        } else if has_changed {
            self.shown = None;
        }
        let is_playing = self.mode == Mode::Playing;
        self.due = engine.take_due_steps(if is_playing { self.speed.0 } else { 0.0 });
        engine.net_and_input().1.discard_step_presses();
        self.ahead = self.reel.as_ref().filter(|_| is_playing && self.stretch.is_none()).and_then(|reel| {
            let soon = self.at..self.at + u64::from(self.due);
            let is_rough = reel.keyframes(soon.clone()).any(|(_, keyframe)| keyframe.is_rough);
            is_rough.then(|| reel.clamp(soon.end + KEYFRAME_INTERVAL as u64))
        });
        Ok(())
    }

    /// Says whether it has entered a step, unless the frame's steps are somebody else's.
    pub fn begin_step(
        &mut self,
        is_online: bool,
        rewinder: &mut Rewinder,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result<Option<bool>> {
        if !engine.config().inspector {
            return Ok(None);
        }
        let run = &mut Run { rewinder, engine, game };
        if std::mem::replace(&mut self.is_online, is_online) != is_online {
            self.lend_tweaks();
            self.abandon(run);
        }
        if is_online {
            self.orders.clear();
            return Ok(None);
        }
        if self.is_with_rewinder() {
            self.settle(run);
        }
        while let Some((target, purpose)) = self.next_stop() {
            match self.travel(target, self.is_heard, run)? {
                Journey::InStep => {
                    self.allowance -= u32::from(purpose == Purpose::Trace && !self.is_developing);
                    return Ok(Some(true));
                }
                Journey::Arrived => self.arrive(target, purpose, run),
                Journey::OutOfSteps if purpose == Purpose::Develop => self.ahead = None,
                Journey::OutOfSteps => break,
                Journey::Abandoned => {}
            }
        }
        self.stop_developing(run);
        Ok((self.mode != Mode::Live).then_some(false))
    }

    /// Leaves the step if it is one of its own. A live one it only notes.
    pub fn end_step(
        &mut self,
        rewinder: &mut Rewinder,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> bool {
        if let Some(running) = self.running.take() {
            self.leave_step(running, &mut Run { rewinder, engine, game });
            return true;
        }
        if let Some(reel) = &mut self.reel {
            reel.push(engine.input().step_input().clone());
            (self.at, self.shown) = (reel.end(), Some(reel.end()));
        }
        false
    }

    /// Where the simulation must go next in this frame, and what for.
    fn next_stop(&self) -> Option<(u64, Purpose)> {
        if let Some(order) = self.orders.front() {
            let place = match order {
                Order::Set(..) | Order::Body(..) | Order::Tweak(..) => self.anchor(),
                Order::TakeOver => self.at,
                Order::Loop(steps) => self.reel.as_ref().map_or(self.at, |reel| reel.clamp(steps.start)),
                _ => self.shown.unwrap_or(self.at),
            };
            return Some((place, Purpose::Obey));
        }
        if self.mode == Mode::Live {
            return None;
        }
        if let Some(untraced) = self.stretch.as_ref().and_then(Stretch::untraced)
            && (self.allowance > 0 || self.shown == Some(untraced))
        {
            return Some((untraced, Purpose::Trace));
        }
        if let Some(ahead) = self.ahead {
            return Some((ahead, Purpose::Develop));
        }
        if self.shown != Some(self.at) {
            return Some((self.at, Purpose::Show));
        }
        (self.mode == Mode::Playing && self.due > 0).then_some((self.at, Purpose::PlayOn))
    }

    fn arrive(&mut self, position: u64, purpose: Purpose, run: &mut Run) {
        match purpose {
            Purpose::Obey => {
                if let Some(Err(cause)) = self.orders.pop_front().map(|order| self.obey(order, position, run))
                {
                    log::warn!("the inspector changed nothing: {cause}");
                    self.refusal = Some(cause.to_string());
                }
            }
            Purpose::Trace => {
                let point = self.hero.and_then(|hero| run.engine.physics().position(hero));
                self.stretch.iter_mut().for_each(|stretch| stretch.extend_path(point));
            }
            Purpose::Develop => self.ahead = None,
            Purpose::PlayOn => {
                (self.due, self.is_heard) = (self.due - 1, true);
                match &self.stretch {
                    Some(stretch) if !stretch.steps.contains(&position) => self.at = stretch.steps.start,
                    _ if self.reel.as_ref().is_some_and(|reel| position < reel.end()) => self.at += 1,
                    _ => self.mode = Mode::Held,
                }
            }
            Purpose::Show => {}
        }
    }

    /// The simulation is at `position`, where the order wants it.
    fn obey(&mut self, order: Order, position: u64, run: &mut Run) -> Result {
        match order {
            Order::Set(path, value) => edit::set_field(&path, value, run.game)?,
            Order::Body(id, field, value) => edit::set_body(id, field, value, run.engine.physics_mut())?,
            Order::Tweak(id, value) => {
                self.tweaks.set(id, value);
                self.lend_tweaks();
            }
            Order::Follow(body) => {
                if let Some(stretch) = self.stretch.as_mut().filter(|_| self.hero != Some(body)) {
                    let first_path = std::mem::take(&mut stretch.first_path);
                    stretch
                        .first_path
                        .extend(stretch.lacks_hero().then_some(first_path).into_iter().flatten());
                    stretch.path.clear();
                }
                self.hero = Some(body);
                return Ok(());
            }
            order => return self.steer(order, position, run),
        }
        self.refusal = None;
        self.branch(run);
        Ok(())
    }

    fn steer(&mut self, order: Order, position: u64, run: &mut Run) -> Result {
        let reel = self.reel.as_ref().ok_or("the timeline needs a declared state and a `rewind_budget`")?;
        match order {
            Order::Hold => self.set_mode(Mode::Held, run),
            Order::Play => self.set_mode(Mode::Playing, run),
            Order::Seek(target) => {
                let target = reel.clamp(target);
                self.set_mode(Mode::Held, run);
                self.at = target;
            }
            Order::Speed(speed) => self.speed = Speed(speed),
            Order::TakeOver if self.mode == Mode::Live => {}
            Order::TakeOver => {
                self.stretch = None;
                self.branch(run);
                self.reel.iter_mut().for_each(|reel| reel.end_at(position));
                (self.mode, self.is_developing) = (Mode::Live, false);
            }
            Order::Loop(steps) => {
                let steps = position..reel.clamp(steps.end);
                if steps.is_empty() {
                    self.set_mode(Mode::Held, run);
                    return Err("a loop needs at least one step".into());
                }
                let first = reel.keyframe_for(position).0;
                let is_outdated = reel
                    .keyframes(first..steps.end)
                    .map(|(_, keyframe)| keyframe.moment())
                    .any(|moment| moment.is_none_or(|moment| moment.around.tweaks != self.tweaks));
                (self.at, self.mode, self.stretch) = (position, Mode::Playing, Some(Stretch::new(steps)));
                if is_outdated { self.branch(run) } else { self.split(run) }
            }
            Order::EndLoop => self.stretch = None,
            // The input of the earlier processes has been played again, and has made a timeline that fits the code.
            Order::Inherit(_) if reel.start() < reel.end() => {}
            Order::Inherit(heirloom) => {
                self.inherit(*heirloom)?;
                if self.mode == Mode::Live {
                    self.branch(run);
                }
            }
            Order::Set(..) | Order::Body(..) | Order::Tweak(..) | Order::Follow(_) => {}
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Obey,
    Trace,
    Develop,
    Show,
    PlayOn,
}
