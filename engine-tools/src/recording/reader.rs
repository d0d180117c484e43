use std::time::Duration;

use engine_core::time::Tick;
use engine_core::{Result, TimedEvent};

use super::blocks;
use super::entry::Entry;
use super::header::Header;
use super::save_tape::Answer;
use crate::online::Turn;

/// A recording that has been checked throughout, to be read a frame at a time.
pub struct Reader {
    pub header: Header,
    pub first_world: Option<Vec<u8>>,
    pub save_answers: Vec<Answer>,
    pub is_online: bool,
    pub length: Duration,
    /// `None` if it was cut short, else the error that the run ended with, if any.
    pub end: Option<Option<String>>,
    pub frames_left: u64,
    /// Of the frame that was read last, as the two below are.
    pub tick: Tick,
    pub events: Vec<TimedEvent>,
    pub turn: Turn,
    /// Every entry, still encoded: decoded, they would take forty times the room.
    entries: Vec<u8>,
    position: usize,
}

impl Reader {
    pub fn open(path: &std::path::Path) -> Result<Self> {
        let bytes = crate::host::read(path, blocks::MAX_BYTES)?;
        let payloads = blocks::split(&bytes)?;
        let whole = payloads.split_first().filter(|(_, seconds)| !seconds.is_empty());
        let (header, payloads) = whole.ok_or("it was cut short within its first second")?;
        let mut reader = Self {
            header: Header::from_bytes(header)?,
            first_world: None,
            save_answers: Vec::new(),
            is_online: false,
            length: Duration::ZERO,
            end: None,
            frames_left: 0,
            tick: Tick::default(),
            events: Vec::new(),
            turn: Turn::default(),
            entries: payloads.concat(),
            position: 0,
        };
        let (mut rest, mut tick) = (&reader.entries[..], Tick::default());
        while !rest.is_empty() {
            let entry;
            (entry, rest) =
                postcard::take_from_bytes(rest).map_err(|cause| format!("it is damaged: {cause}"))?;
            advance(&mut tick, &entry).ok_or("it is damaged: a frame has an impossible length")?;
            match entry {
                Entry::Frame(_) => {
                    reader.frames_left += 1;
                    reader.length = reader.length.saturating_add(tick.delta);
                }
                Entry::Save(answer) => reader.save_answers.push(answer),
                Entry::End(failure) => reader.end = Some(failure),
                Entry::World(file) => reader.first_world = Some(file.to_vec()),
                Entry::Turn(_) => reader.is_online = true,
                Entry::Period(_) | Entry::Event(_) | Entry::OldCheck { .. } | Entry::Check { .. } => {}
            }
        }
        Ok(reader)
    }

    pub fn next_frame(&mut self) {
        self.events.clear();
        while let Some(entry) = next_entry_if(&self.entries, &mut self.position, |_| true) {
            advance(&mut self.tick, &entry);
            match entry {
                Entry::Event(event) => self.events.push(event),
                Entry::Turn(turn) => self.turn = turn.into_owned(),
                Entry::Frame(_) => {
                    self.frames_left -= 1;
                    break;
                }
                _ => {}
            }
        }
    }

    /// The [`Entry::Check`] that ends this frame, if it has one.
    pub fn check(&mut self) -> Option<Entry<'_>> {
        next_entry_if(&self.entries, &mut self.position, |entry| matches!(entry, Entry::Check { .. }))
    }
}

fn next_entry_if<'a>(
    entries: &'a [u8],
    position: &mut usize,
    wanted: impl FnOnce(&Entry) -> bool,
) -> Option<Entry<'a>> {
    let (entry, rest) = postcard::take_from_bytes(&entries[*position..]).ok()?;
    wanted(&entry).then(|| {
        *position = entries.len() - rest.len();
        entry
    })
}

/// Applies an entry to the running tick. `None` if no clock could have measured the result.
fn advance(tick: &mut Tick, entry: &Entry) -> Option<()> {
    // A process may be stopped for months; a period is at most that of the lowest frame cap.
    const LONGEST_FRAME: Duration = Duration::from_secs(365 * 24 * 3600);
    const LONGEST_PERIOD: Duration = Duration::from_secs(2);
    match *entry {
        Entry::Frame(change) => {
            tick.delta =
                Duration::from_nanos(u64::try_from(tick.delta.as_nanos()).ok()?.checked_add_signed(change)?);
        }
        Entry::Period(period) => tick.period = period,
        _ => {}
    }
    (tick.delta <= LONGEST_FRAME && tick.period <= LONGEST_PERIOD).then_some(())
}
