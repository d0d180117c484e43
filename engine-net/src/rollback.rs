//! One round's GGRS session. To GGRS each machine is one player, however many sit at it.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use engine_core::net::{Ending, Order, PackedInput};
use ggrs::{GgrsError, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use serde::{Deserialize, Serialize};

/// A third of a second at 120 Hz. Twice this and the delay must fit GGRS's queues of 128.
const PREDICTION_STEPS: usize = 40;
const MOST_DELAY_STEPS: usize = 8;
/// The delay moves by one step at most this often.
const STEPS_PER_DELAY_CHANGE: i32 = 30;
/// Unpacked, no honest list of inputs is longer.
const MAX_INPUTS_BYTES: u64 = 128 * 2 * (PackedInput::MOST_BYTES as u64 + 16);

/// The numbers of two variants of GGRS's private `MessageBody`. Each makes earlier ones of its kind needless.
const INPUT: u8 = 2;
const INPUT_ACK: u8 = 3;

/// Half of a [`PackedInput`], as the `Copy` type that GGRS needs.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<u8>", into = "Vec<u8>")]
struct Half([u8; PackedInput::MOST_BYTES], usize);

impl Default for Half {
    fn default() -> Self {
        Self([0; _], 0)
    }
}

impl From<Vec<u8>> for Half {
    fn from(bytes: Vec<u8>) -> Self {
        Self(
            std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)),
            bytes.len().min(PackedInput::MOST_BYTES),
        )
    }
}

impl From<Half> for Vec<u8> {
    fn from(Half(bytes, length): Half) -> Self {
        bytes[..length].into()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Input {
    held: Half,
    once: Half,
}

struct Types;

impl ggrs::Config for Types {
    type Input = Input;
    type InputPredictor = Self;
    /// The engine takes snapshots itself, and far fewer than GGRS asks for.
    type State = ();
    type Address = u8;
}

impl ggrs::InputPredictor<Input> for Types {
    fn predict(previous: Input) -> Input {
        Input { once: Half::default(), ..previous }
    }
}

/// Messages, each with the other machine's number.
type Tray<T> = Rc<RefCell<Vec<(u8, T)>>>;

/// GGRS's socket.
#[derive(Clone, Default)]
struct Mail {
    incoming: Tray<ggrs::Message>,
    outgoing: Tray<Vec<u8>>,
}

impl ggrs::NonBlockingSocket<u8> for Mail {
    fn send_to(&mut self, message: &ggrs::Message, to: &u8) {
        self.outgoing.borrow_mut().extend(postcard::to_stdvec(message).ok().map(|bytes| (*to, bytes)));
    }

    fn receive_all_messages(&mut self) -> Vec<(u8, ggrs::Message)> {
        self.incoming.take()
    }
}

fn kind_of(message: &[u8]) -> Option<u8> {
    postcard::from_bytes::<(u16, u8)>(message).ok().map(|(_magic, kind)| kind)
}

/// Whether `newer` says all that `older` does. Each list of inputs repeats all that is unacknowledged.
pub fn outdates(newer: &[u8], older: &[u8]) -> bool {
    matches!(kind_of(newer), Some(INPUT | INPUT_ACK)) && kind_of(newer) == kind_of(older)
}

/// GGRS unpacks run lengths without a limit, so they are added up here first.
pub fn parse(message: &[u8]) -> Option<ggrs::Message> {
    if kind_of(message)? == INPUT {
        type Fields<'a> = (u16, u8, Vec<(bool, i32)>, bool, i32, i32, &'a [u8]);
        let (.., mut runs) = postcard::from_bytes::<Fields>(message).ok()?;
        let mut unpacked = 0;
        while !runs.is_empty() {
            let head: u32;
            (head, runs) = postcard::take_from_bytes(runs).ok()?;
            let is_run = head & 1 == 1;
            let length = head >> if is_run { 2 } else { 1 };
            runs = runs.get(if is_run { 0 } else { length as usize }..)?;
            unpacked += u64::from(length);
        }
        (unpacked <= MAX_INPUTS_BYTES).then_some(())?;
    }
    postcard::from_bytes(message).ok()
}

fn failed(error: GgrsError) -> Ending {
    Ending::Failed(format!("the match broke down: {error}"))
}

pub struct Rollback {
    session: P2PSession<Types>,
    mail: Mail,
    pub own: usize,
    /// The match's step that GGRS calls frame 0.
    first_step: u64,
    pub delay: usize,
    pub wanted_delay: usize,
    /// The frame that `latest` was given for. GGRS ignores another for it while it waits.
    sampled_frame: Option<i32>,
    latest: Input,
}

impl Rollback {
    pub fn new(machines: usize, own: usize, first_step: u64, physics_hz: u32) -> Result<Self, Ending> {
        // The link notices silence itself, and a new round follows. GGRS's way can panic.
        let never = Duration::from_secs(24 * 3600);
        let builder = SessionBuilder::new()
            .with_num_players(machines)
            .and_then(|builder| builder.with_fps(physics_hz as usize));
        let builder = (0..machines).try_fold(builder.map_err(failed)?, |builder, machine| {
            builder.add_player(
                if machine == own { PlayerType::Local } else { PlayerType::Remote(machine as u8) },
                machine,
            )
        });
        let builder = builder
            .map_err(failed)?
            .with_max_prediction_window(PREDICTION_STEPS)
            .with_disconnect_timeout(never);
        let mail = Mail::default();
        let session = builder.start_p2p_session(mail.clone()).map_err(failed)?;
        Ok(Self {
            session,
            mail,
            own,
            first_step,
            delay: 0,
            wanted_delay: 0,
            sampled_frame: None,
            latest: Input::default(),
        })
    }

    pub fn deliver(&mut self, from: u8, message: &[u8]) {
        self.mail.incoming.borrow_mut().extend(parse(message).map(|message| (from, message)));
    }

    pub fn take_outgoing(&mut self) -> Vec<(u8, Vec<u8>)> {
        self.mail.outgoing.take()
    }

    /// Returns whether every machine is ready.
    pub fn poll(&mut self) -> bool {
        self.session.poll_remote_clients();
        self.session.events();
        self.session.current_state() == SessionState::Running
    }

    pub fn ping_ms(&self, machine: usize) -> Option<u32> {
        self.session.network_stats(machine).ok().and_then(|stats| stats.ping.try_into().ok())
    }

    /// Delay hides half of the way from the furthest machine, and prediction the other half.
    pub fn follow_ping(&mut self, ping_ms: u32, physics_hz: u32) {
        let steps = ping_ms as f32 / 4000.0 * physics_hz as f32;
        // A ping that wavers between two delays leaves it alone.
        if (steps - self.wanted_delay as f32).abs() > 0.75 {
            self.wanted_delay = (steps.round() as usize).min(MOST_DELAY_STEPS);
        }
    }

    pub fn steps_ahead(&self) -> i32 {
        self.session.frames_ahead()
    }

    /// Takes the input for `frame`. GGRS repeats an input for a longer delay and drops one for a shorter, so
    /// the delay grows only where the input does repeat, and nothing is sampled to be dropped.
    fn sample(&mut self, frame: i32, sample: &mut dyn FnMut(u64) -> PackedInput) -> Result<(), GgrsError> {
        let first_step = self.first_step;
        let mut take = |delay: usize| {
            let PackedInput { held, once } = sample(first_step + frame as u64 + delay as u64);
            Input { held: held.into(), once: once.into() }
        };
        let may_change = frame > 0 && frame % STEPS_PER_DELAY_CHANGE == 0;
        if may_change && self.wanted_delay < self.delay {
            self.delay -= 1;
            return self.session.set_input_delay(self.own, self.delay);
        }
        let previous = std::mem::replace(&mut self.latest, take(self.delay));
        if may_change && self.wanted_delay > self.delay && self.latest == previous {
            self.delay += 1;
            self.latest = take(self.delay);
            self.session.set_input_delay(self.own, self.delay)?;
        }
        Ok(())
    }

    pub fn advance(
        &mut self,
        sample: &mut dyn FnMut(u64) -> PackedInput,
        orders: &mut Vec<Order>,
    ) -> Result<(), Ending> {
        let mut frame = self.session.current_frame();
        if self.sampled_frame.replace(frame) != Some(frame) {
            self.sample(frame, sample).map_err(failed)?;
        }
        self.session.add_local_input(self.own, self.latest).map_err(failed)?;
        for request in self.session.advance_frame().map_err(failed)? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame: earlier, .. } => frame = earlier,
                GgrsRequest::AdvanceFrame { inputs } => {
                    let packed = inputs
                        .into_iter()
                        .map(|(input, _)| PackedInput { held: input.held.into(), once: input.once.into() });
                    orders.push(Order::Inputs(self.first_step + frame as u64, packed.collect()));
                    frame += 1;
                }
            }
        }
        orders.push(Order::Confirmed(self.first_step + frame.min(self.session.confirmed_frame() + 1) as u64));
        Ok(())
    }
}
