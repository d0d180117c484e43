//! Plays a match: talks to the network once a frame, and carries out its orders.

mod commands;
mod desync;
mod round;
mod wire;

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use commands::Outbox;
pub use desync::compare;
use engine_core::input::{InputSystem, StepInput};
use engine_core::math::UVec2;
use engine_core::net::{Ending, Identity, NetStatus, Order, Stage};
use engine_core::saves::PlayerData;
use engine_core::window::Display;
use engine_core::{Config, Engine, GameLogic, Result, StateHasher};
pub use round::Rollbacks;
use round::Round;
use serde::{Deserialize, Serialize};
use wire::Wire;

use crate::world::{self, World};

/// The most that the clock runs slow or fast to keep in time with the others, in percent.
const MOST_HASTE: i32 = 5;
/// More steps than the input delay ever has.
const LONGEST_DELAY: u32 = 16;

/// All that one frame takes from the network. A recording holds it, and so a replay needs no network.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    /// If it has changed.
    status: Option<NetStatus>,
    /// In percent.
    haste: i8,
    /// The steps for which this machine's input was read.
    sampled: Vec<u64>,
    orders: Vec<Order>,
}

/// What the host gives every machine to begin from.
#[derive(Serialize, Deserialize)]
struct Shared<'a> {
    window_size: UVec2,
    scale_factor: f32,
    world: &'a [u8],
}

pub struct Online {
    data: Rc<dyn PlayerData>,
    pub turn: Turn,
    orders: VecDeque<Order>,
    wire: Option<Wire>,
    round: Option<Round>,
    outbox: Outbox,
    /// How many steps the match has had.
    pub steps: u64,
    agreed: u64,
    /// The run's clock when the match was opened, from which a script's times go on.
    opened_at: Duration,
    /// Whether this frame's steps are the match's to give.
    pub has_the_steps: bool,
    /// `None` if the run has never been online.
    pub rollbacks: Option<Rollbacks>,
    pub ping_ms: Option<u32>,
}

fn identity(engine: &mut Engine) -> Result<Identity> {
    let Config { version, physics_hz, pixels_per_meter, .. } = engine.config();
    let mut rules = StateHasher::default();
    let bindings = engine.input().bindings();
    rules.add((physics_hz, pixels_per_meter.to_bits(), &bindings.axes));
    bindings.actions.keys().for_each(|action| rules.add(action));
    let rules = std::hash::Hasher::finish(&rules) as u16;
    let version = format!("{version} (Takt {}, rules {rules:04x})", crate::ENGINE_VERSION).trim().into();
    Ok(Identity { game: engine.config().game_id().into(), version, assets: engine.loaders().1.digest()? })
}

/// Reads this machine's input for `step`, and returns the pieces of commands that go with it.
fn read_input(input: &mut dyn InputSystem, until: Duration, step: u64, outbox: &mut Outbox) -> Vec<u8> {
    input.begin_step(until);
    input.end_step();
    outbox.add(&input.step_input().commands);
    outbox.pieces_for(step)
}

impl Online {
    pub fn new(data: Rc<dyn PlayerData>) -> Self {
        let (turn, orders, opened_at) = Default::default();
        Self {
            data,
            turn,
            orders,
            wire: None,
            round: None,
            outbox: Outbox::default(),
            steps: 0,
            agreed: 0,
            opened_at,
            has_the_steps: false,
            rollbacks: None,
            ping_ms: None,
        }
    }

    /// Takes this frame's turn from the network, or from a replay that has `recorded` it.
    pub fn update(&mut self, recorded: Option<Turn>, engine: &mut Engine) -> Result {
        let requests = engine.take_net_requests();
        let was_online = engine.view().net.status.stage != Stage::Offline;
        if let Some(turn) = recorded {
            self.turn = turn;
            if self.is_online_now(engine) {
                engine.take_due_steps(self.speed());
            }
            let (clock, input) = (self.clock(engine), engine.net_and_input().1);
            for &step in &self.turn.sampled {
                read_input(input, clock(step.saturating_add(1)), step, &mut self.outbox);
            }
        } else {
            for request in requests {
                match request {
                    Some(plan) => {
                        let identity = identity(engine)?;
                        engine.net_and_input().0.open(&plan, identity);
                    }
                    None => engine.net_and_input().0.close(Ending::Left),
                }
            }
            self.talk(engine);
        }
        self.has_the_steps = was_online || self.is_online_now(engine) || !self.turn.orders.is_empty();
        if !was_online && self.is_online_now(engine) {
            (self.opened_at, self.wire) = (engine.time().elapsed().saturating_sub(engine.tick().delta), None);
        }
        if let Some(status) = &self.turn.status {
            engine.show_net_status(status);
            self.ping_ms = status.players.iter().filter_map(|player| player.ping_ms).max().or(self.ping_ms);
        }
        self.orders.extend(self.turn.orders.iter().cloned());
        if self.has_the_steps {
            self.rollbacks.get_or_insert_default();
            let seconds = engine.time().unscaled_delta();
            engine.corrections().0.fade(seconds);
        }
        Ok(())
    }

    fn is_online_now(&self, engine: &Engine) -> bool {
        self.turn.status.as_ref().unwrap_or(&engine.view().net.status).stage != Stage::Offline
    }

    fn speed(&self) -> f32 {
        1.0 + f32::from(self.turn.haste) / 100.0
    }

    /// From a step of the match to its time in a script.
    fn clock(&self, engine: &Engine) -> impl Fn(u64) -> Duration + use<> {
        let (opened_at, hz) = (self.opened_at, engine.config().physics_hz);
        move |step| opened_at.saturating_add(Duration::from_secs(step) / hz)
    }

    fn talk(&mut self, engine: &mut Engine) {
        let (net, mut orders) = (engine.net_and_input().0, Vec::new());
        net.receive(&mut orders);
        self.turn.haste = (-net.steps_ahead()).clamp(-MOST_HASTE, MOST_HASTE) as i8;
        let status =
            Some(engine.net().status()).filter(|status| **status != engine.view().net.status).cloned();
        self.turn.status = status;
        self.turn.sampled.clear();
        if self.is_online_now(engine) {
            let (due, is_paused) = (engine.take_due_steps(self.speed()), engine.time().is_paused());
            let clock = self.clock(engine);
            let (net, input) = engine.net_and_input();
            if let Some((round, wire)) = self.round.as_ref().zip(self.wire.as_ref()) {
                let mut sample = |step: u64| {
                    let pieces = read_input(input, clock(step + 1), step, &mut self.outbox);
                    self.turn.sampled.push(step);
                    // With a menu open, this machine's players stand still.
                    let idle = StepInput {
                        mouse_position: input.step_input().mouse_position,
                        ..StepInput::default()
                    };
                    wire.pack(
                        if is_paused { &idle } else { input.step_input() },
                        &pieces,
                        round.own_seats.count_ones(),
                        round.own_seats & 1 == 1,
                    )
                };
                (0..due).for_each(|_| net.advance(&mut sample, &mut orders));
            }
            net.send();
        }
        self.turn.orders = orders;
    }

    pub fn after_frame_update(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) {
        if let Some(round) = &mut self.round {
            round.undo_outside_changes(engine, game);
            round::serve_requests(engine, game);
        }
    }

    pub fn is_playing(&self) -> bool {
        self.round.is_some()
    }

    /// Carries out orders until one needs a step to be run, and enters that step.
    pub fn begin_step(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result<bool> {
        let limit = engine.config().steps.unwrap_or(u64::MAX);
        loop {
            let changes_round =
                |order: &Order| matches!(order, Order::Share | Order::Begin { .. } | Order::End(_));
            while let Some(order) = self.orders.pop_front_if(|order| !changes_round(order)) {
                match (order, &mut self.round, &self.wire) {
                    (Order::Inputs(step, inputs), Some(round), Some(wire)) if step < limit => {
                        round.set_input(step, &inputs, wire)?
                    }
                    (Order::Confirmed(step), Some(round), _) => round.confirm(step),
                    (Order::Agreed(step), ..) => self.agreed = step,
                    _ => {}
                }
            }
            if let Some(round) = &mut self.round {
                if !self.orders.is_empty() {
                    round.cut();
                }
                if round.begin_step(self.rollbacks.get_or_insert_default(), engine, game)? {
                    return Ok(true);
                }
                self.steps = round.next;
                // The others may have left only because they had finished.
                let certain = if matches!(
                    self.orders.front(),
                    Some(Order::End(Ending::OthersLeft | Ending::ConnectionLost))
                ) {
                    round.settled
                } else {
                    self.agreed
                };
                if certain.min(round.settled) >= limit || round.has_quit_by(certain) {
                    self.orders.clear();
                    // Its goodbye tells the others that they have finished too.
                    engine.net_and_input().0.close(Ending::Left);
                    engine.quit();
                }
                round.forget_hashes_up_to(self.agreed);
                self.outbox.forget_before(self.agreed.min(round.settled));
            }
            let Some(order) = self.orders.pop_front() else { return Ok(false) };
            if let Err(cause) = self.change_round(order, engine, game)? {
                engine.net_and_input().0.close(Ending::Failed(cause.to_string()));
            }
        }
    }

    pub fn end_step(&mut self, engine: &mut Engine, game: &mut dyn GameLogic) {
        self.round.iter_mut().for_each(|round| round.end_step(engine, game));
    }

    /// The outer error ends the run, and the inner one only the match.
    fn change_round(
        &mut self,
        order: Order,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result<Result> {
        let round = self.round.take();
        engine.corrections().0.reset(matches!(order, Order::Begin { .. }));
        Ok(match order {
            Order::Share => self
                .share(engine, game)
                .map_err(|cause| format!("the world cannot be shared: {cause}").into()),
            Order::Begin { world, step, seats, own } => match enter(&world, engine, game) {
                Ok(display) => {
                    // What was pressed in the lobby is not meant for the match.
                    if self.wire.is_none() {
                        engine.net_and_input().1.discard_step_presses();
                    }
                    self.wire =
                        Some(Wire::new(engine.input().bindings(), engine.config().physics_hz.div_ceil(2)));
                    self.round =
                        Some(Round::new(step, seats, own, engine.window_like(&display), engine, game));
                    (self.steps, self.agreed) = (step, step);
                    let lost = self.outbox.take_lost(step);
                    self.outbox.add(&lost);
                    Ok(())
                }
                Err(cause) => Err(format!("the host's world cannot be loaded: {cause}").into()),
            },
            Order::End(ending) => return self.end(&ending, round.as_ref(), engine, game).map(Ok),
            _ => Ok(()),
        })
    }

    fn share(&self, engine: &mut Engine, game: &mut dyn GameLogic) -> Result {
        let world = World::of(false, engine, game)?.to_file()?;
        let shared = Shared {
            window_size: engine.window().size(),
            scale_factor: engine.window().scale_factor(),
            world: &world,
        };
        engine.net_and_input().0.share(postcard::to_stdvec(&shared)?, self.steps);
        Ok(())
    }

    /// A run that flags took online has no menu to return to, so it ends with a match that never began, and
    /// headless with any.
    fn end(
        &mut self,
        ending: &Ending,
        round: Option<&Round>,
        engine: &mut Engine,
        game: &mut dyn GameLogic,
    ) -> Result {
        for command in self.outbox.take_lost(self.steps) {
            engine.net_and_input().1.send_command(command);
        }
        let mut message = ending.to_string();
        if let (Ending::Desync(step), Some(round)) = (ending, round)
            && let Some(snapshot) = round.snapshot_of_hash(*step).filter(|_| engine.config().replay.is_none())
        {
            let name = format!("desync-{step}-player-{}.world", round.own_seats.trailing_zeros() + 1);
            message += &match desync::keep(&name, snapshot, &*self.data, engine, game) {
                Ok(place) => format!("; --compare {place} with another machine's file names the field"),
                Err(cause) => format!("; its world was not kept: {cause}"),
            };
        }
        let ends_run = engine.config().online.is_some() && (engine.config().headless || self.wire.is_none());
        if engine.view().net.status.stage == Stage::Offline {
            self.steps = 0;
        }
        match ending {
            Ending::Left => {}
            Ending::OthersLeft => log::info!("{message}"),
            _ if ends_run => return Err(message.into()),
            _ => log::warn!("{message}"),
        }
        if ends_run && *ending == Ending::OthersLeft {
            engine.quit();
        }
        Ok(())
    }

    pub fn end_frame(&self, engine: &mut Engine) {
        let stage = engine.view().net.status.stage;
        // A script must have been read as far as the next frame can ask for input.
        let (config, period) = (engine.config(), engine.tick().period.as_secs_f32());
        let most =
            config.max_steps_per_frame + (3.0 * period * config.physics_hz as f32) as u32 + LONGEST_DELAY;
        let now = self.clock(engine)(self.steps + if self.round.is_some() { most.into() } else { 0 });
        engine.set_match_clock((stage != Stage::Offline).then_some(now));
        // Headless frames do not wait, and would keep the core from whoever is being waited for.
        let has_run = self.turn.orders.iter().any(|order| matches!(order, Order::Inputs(..)));
        if stage != Stage::Offline
            && !has_run
            && engine.config().headless
            && engine.config().replay.is_none()
            && !cfg!(target_family = "wasm")
        {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Returns the window that the steps are to see.
fn enter(shared: &[u8], engine: &mut Engine, game: &mut dyn GameLogic) -> Result<Display> {
    let Shared { window_size: size, scale_factor, world } = postcard::from_bytes(shared)?;
    Config::check_size(size)?;
    (0.01..100.0).contains(&scale_factor).ok_or("its window is impossible")?;
    world::start_from_stranger(world, engine, game)?;
    Ok(Display { size, scale_factor, refresh_hz: None, visible: true, vsync: true })
}
