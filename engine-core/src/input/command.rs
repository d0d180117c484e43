//! What a player chooses in a UI, on its way to the simulation.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Input, MAX_PLAYERS, Player};
use crate::warn_once;

/// A value of the game's own type, as part of one player's input to one step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// Who sent it.
    pub player: u8,
    /// The value, as postcard.
    pub bytes: Vec<u8>,
}

impl Command {
    /// The longest one, which takes a quarter of a second to send online.
    pub const MOST_BYTES: usize = 1024;
    /// How many may wait for their step.
    pub const MOST_WAITING: usize = 1024;

    /// `None`, with a warning, if there is no such player or the value is too long.
    pub fn new(player: usize, value: &impl Serialize) -> Option<Self> {
        let fault = match postcard::to_slice(value, &mut [0; Self::MOST_BYTES]) {
            _ if player >= MAX_PLAYERS => format!("players are below {MAX_PLAYERS}"),
            Ok(bytes) => return Some(Self { player: player as u8, bytes: bytes.into() }),
            Err(postcard::Error::SerializeBufferFull) => format!("it is over {} bytes", Self::MOST_BYTES),
            Err(cause) => cause.to_string(),
        };
        warn_once!("send: refused a command for player {player}: {fault}");
        None
    }

    /// Adds `commands` to a queue, as far as it has room.
    pub fn queue<T>(waiting: &mut Vec<T>, commands: impl IntoIterator<Item = T>) {
        waiting.extend(commands);
        if waiting.len() > Self::MOST_WAITING {
            waiting.truncate(Self::MOST_WAITING);
            warn_once!("send: refused a command, as {} are waiting for a step", Self::MOST_WAITING);
        }
    }
}

impl dyn Input + '_ {
    /// From `frame_update`: makes `command` part of the input of a player at this machine. Exactly one step
    /// finds it in [`Player::commands`], in a replay, after a rewind and on every machine of a match.
    ///
    /// A game has one type for all its commands, usually an enum.
    pub fn send(&mut self, player: usize, command: &impl Serialize) {
        Command::new(player, command).into_iter().for_each(|command| self.send_command(command));
    }
}

impl Player<'_> {
    /// What they [sent](Input#method.send) to this step, in order. Online it comes from another machine, so
    /// check an index before using it.
    pub fn commands<T: DeserializeOwned>(self) -> Vec<T> {
        let decode = |command: &Command| match postcard::take_from_bytes(&command.bytes) {
            Ok((value, [])) => Some(value),
            _ => {
                warn_once!("commands: left out one that is no `{}`", std::any::type_name::<T>());
                None
            }
        };
        let is_theirs = |command: &&Command| self.number.is_none_or(|number| number == command.player.into());
        self.input.state().commands.iter().filter(is_theirs).filter_map(decode).collect()
    }
}
