//! A machine's input as it travels, and a step's input as it is put together from every machine's.

use engine_core::input::{Bindings, Command, Control, Reading, Signal, Source, StepInput};
use engine_core::math::Vec2;
use engine_core::net::{MAX_PLAYERS, PackedInput};
use serde::{Deserialize, Serialize};

use super::commands::assemble;

/// The mouse travels in these parts of a unit.
const MOUSE_PARTS: f32 = 8.0;

/// A place in [`Wire::sources`], and a player of the machine.
type Code = (u16, u8);

#[derive(Default, Serialize, Deserialize)]
struct Held {
    pads: u8,
    rumbling_pads: u8,
    cursor: [i32; 2],
    /// With the value in 255ths, and whether it is down.
    signals: Vec<(Code, u8, bool)>,
}

/// Pieces of commands may follow it.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Once {
    motion: [i32; 2],
    wheel: [i32; 2],
    /// With whether it was pressed, and whether it was released.
    edges: Vec<(Code, bool, bool)>,
}

/// A step's input, and what the next one needs of it.
#[derive(Default)]
pub struct Unpacked {
    pub input: StepInput,
    /// The start of a command that each machine is still sending.
    begun: [Vec<u8>; MAX_PLAYERS],
}

/// Both ends must make it from the same actions.
pub struct Wire {
    /// The actions, then every control. An axis is its actions, and need not travel.
    sources: Vec<Source>,
    /// Each end of an axis, with its action.
    axis_ends: Vec<(Source, Source)>,
    press_memory: u16,
}

fn to_parts(vector: Vec2) -> [i32; 2] {
    (vector * MOUSE_PARTS).round().as_ivec2().into()
}

fn from_parts(parts: [i32; 2]) -> Vec2 {
    Vec2::from(parts.map(|part| part as f32)) / MOUSE_PARTS
}

/// Drops items from the end until `value` fits, with `tail` after it. It takes about twenty keys at once to lose one.
fn fit<T: Serialize>(mut value: T, tail: &[u8], shorten: impl Fn(&mut T)) -> Vec<u8> {
    loop {
        match postcard::to_stdvec(&value).unwrap_or_default() {
            bytes if bytes.len() + tail.len() <= PackedInput::MOST_BYTES => return [&bytes, tail].concat(),
            _ => shorten(&mut value),
        }
    }
}

impl Wire {
    pub fn new(bindings: &Bindings, press_memory: u32) -> Self {
        let actions = bindings.actions.keys().map(|action| Source::action(action));
        let ends = bindings.axes.iter().flat_map(|(axis, ends)| {
            Source::axis_ends(axis).into_iter().zip(ends.iter().map(|end| Source::action(end)))
        });
        let press_memory = press_memory.try_into().unwrap_or(u16::MAX);
        Self {
            sources: actions.chain(Control::all().map(Source::Control)).collect(),
            axis_ends: ends.collect(),
            press_memory,
        }
    }

    /// The first `players` of this machine. The mouse is player 0's, so only the host sends one.
    pub fn pack(&self, input: &StepInput, pieces: &[u8], players: u32, has_mouse: bool) -> PackedInput {
        let mouse = |vector| if has_mouse { to_parts(vector) } else { [0; 2] };
        let theirs = input.signals.iter().filter(|signal| u32::from(signal.player) < players);
        let code = |signal: &Signal| {
            Some((self.sources.iter().position(|source| *source == signal.source)? as u16, signal.player))
        };
        let mut coded: Vec<_> = theirs.filter_map(|signal| Some((code(signal)?, signal.reading))).collect();
        coded.sort_unstable_by_key(|(code, _)| *code);

        let held =
            coded.iter().map(|(code, reading)| (*code, (reading.value * 255.0).round() as u8, reading.down));
        let signals = held.filter(|(_, value, down)| *value > 0 || *down).collect();
        let held = Held {
            pads: input.pads,
            rumbling_pads: input.rumbling_pads,
            cursor: mouse(input.mouse_position),
            signals,
        };
        let edges = coded.iter().map(|(code, reading)| (*code, reading.pressed(), reading.released));
        let edges = edges.filter(|(_, pressed, released)| *pressed || *released).collect();
        let once = Once { motion: mouse(input.mouse_motion), wheel: mouse(input.wheel), edges };
        PackedInput {
            held: fit(held, &[], |held| _ = held.signals.pop()),
            once: if once == Once::default() && pieces.is_empty() {
                Vec::new()
            } else {
                fit(once, pieces, |once| _ = once.edges.pop())
            },
        }
    }

    /// `seats` has a bit for each player of each machine. Bytes that mean nothing are no input.
    pub fn unpack(&self, before: &Unpacked, machines: &[PackedInput], seats: &[u8]) -> Unpacked {
        let (mut input, mut begun) = (StepInput::default(), before.begun.clone());
        for old in before.input.signals.iter().filter(|old| !matches!(old.source, Source::AxisEnd(..))) {
            let press_age = old.reading.press_age.map(|age| age + 1).filter(|age| *age < self.press_memory);
            // What is still down takes the release back below.
            input.signals.push(Signal {
                reading: Reading { press_age, released: old.reading.down, ..Reading::default() },
                ..*old
            });
        }
        for ((packed, &seats), begun) in machines.iter().zip(seats).zip(&mut begun) {
            self.add(packed, seats, begun, &mut input);
        }
        input.signals.retain(|signal| signal.reading != Reading::default());
        for (end, action) in &self.axis_ends {
            for index in 0..input.signals.len() {
                let signal = input.signals[index];
                input.signals.extend((signal.source == *action).then_some(Signal { source: *end, ..signal }));
            }
        }
        Unpacked { input, begun }
    }

    fn add(&self, packed: &PackedInput, seats: u8, begun: &mut Vec<u8>, input: &mut StepInput) {
        let held: Held = postcard::from_bytes(&packed.held).unwrap_or_default();
        let (once, pieces): (Once, _) = postcard::take_from_bytes(&packed.once).unwrap_or_default();
        let players = || (0..8_u8).filter(|player| seats >> player & 1 == 1);
        for (local, player) in players().enumerate() {
            input.pads |= (held.pads >> local & 1) << player;
            input.rumbling_pads |= (held.rumbling_pads >> local & 1) << player;
        }
        let seated =
            |command: Command| Some(Command { player: players().nth(command.player.into())?, ..command });
        input.commands.extend(assemble(pieces, begun).into_iter().filter_map(seated));
        if seats & 1 == 1 {
            [input.mouse_position, input.mouse_motion, input.wheel] =
                [held.cursor, once.motion, once.wheel].map(from_parts);
        }
        let mut change = |(source, local): Code, change: &dyn Fn(&mut Reading)| {
            let Some((&source, player)) =
                self.sources.get(usize::from(source)).zip(players().nth(local.into()))
            else {
                return;
            };
            let known =
                input.signals.iter().position(|signal| signal.source == source && signal.player == player);
            let signal = match known {
                Some(index) => &mut input.signals[index],
                None => input.signals.push_mut(Signal { source, player, reading: Reading::default() }),
            };
            change(&mut signal.reading);
        };
        for (code, value, down) in held.signals {
            change(code, &|old| {
                *old =
                    Reading { value: f32::from(value) / 255.0, down, released: old.released && !down, ..*old }
            });
        }
        for (code, pressed, released) in once.edges {
            change(code, &|old| {
                *old = Reading {
                    press_age: pressed.then_some(0).or(old.press_age),
                    released: old.released || released,
                    ..*old
                }
            });
        }
    }
}
