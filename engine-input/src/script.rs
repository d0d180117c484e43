use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::{FromStr, SplitWhitespace};
use std::time::Duration;

use engine_core::input::{Control, InputEvent, MAX_FINGERS, MAX_PLAYERS, PadEvent, PadId, Stick, Typed};
use engine_core::math::{Vec2, vec2};
use engine_core::{Error, Event, Result, TimedEvent};

/// About a million lines.
const MOST_BYTES: u64 = 16 << 20;
/// Longer than any name or number, and short enough to quote in a message.
const LONGEST_WORD: usize = 40;
/// Far beyond any window, and small enough that sums stay finite.
const LARGEST_NUMBER: f32 = 1e6;

/// Input to play at set times, one event a line.
///
/// ```
/// let script: engine_input::Script = "0.25 down ArrowRight\n0.90 tap Space # over the gap".parse()?;
/// assert!(!script.is_finished());
/// # engine_core::Result::Ok(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// Earliest first.
    events: VecDeque<(Duration, InputEvent)>,
}

impl Script {
    /// Reads a file. An error names it, and the line at fault.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Self> {
            // Ending here keeps the parser and encoding_rs out of the page.
            if cfg!(target_family = "wasm") {
                return Err("a web page has no files".into());
            }
            let mut bytes = Vec::new();
            File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
            if bytes.len() as u64 > MOST_BYTES {
                return Err(format!("it is over {} MiB", MOST_BYTES >> 20).into());
            }
            encoding_rs::UTF_8.decode(&bytes).0.parse()
        };
        read().map_err(|error| format!("script {}: {error}", path.display()).into())
    }

    /// Moves the events from before `now` to `events`.
    pub fn play_before(&mut self, now: Duration, events: &mut Vec<TimedEvent>) {
        while let Some((at, event)) = self.events.pop_front_if(|(at, _)| *at < now) {
            events.push(TimedEvent { at: Some(at), event: Event::Input(event) });
        }
    }

    /// Whether every event has been played.
    pub fn is_finished(&self) -> bool {
        self.events.is_empty()
    }
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut events = Vec::new();
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let mut line = Line(line.split('#').next().unwrap_or_default().split_whitespace());
            if !line.is_finished() {
                let (at, parsed) = line.parse().map_err(|error| format!("line {number}: {error}"))?;
                events.extend(parsed.into_iter().map(|event| (at, event)));
            }
        }
        events.sort_by_key(|(at, _)| *at);
        Ok(Self { events: plug_in_before_use(events) })
    }
}

/// Lets a script use a pad without a `plug` line.
fn plug_in_before_use(events: Vec<(Duration, InputEvent)>) -> VecDeque<(Duration, InputEvent)> {
    let mut complete = VecDeque::with_capacity(events.len());
    let mut mentioned = [false; MAX_PLAYERS];
    for (at, event) in events {
        if let InputEvent::Pad(pad, what) = &event {
            let number = pad_number(*pad);
            // Pads go to players in the order that they arrive, so the lower numbers come first.
            let implied = if matches!(what, PadEvent::Connected { .. }) { number } else { number + 1 };
            let missing = (0..implied).filter(|number| !mentioned[*number]);
            complete.extend(missing.map(|number| (at, plug(PadId::scripted(number)))));
            mentioned[..=number].fill(true);
        }
        complete.push_back((at, event));
    }
    complete
}

fn pad_number(pad: PadId) -> usize {
    (PadId::scripted(0).0 - pad.0) as usize
}

fn plug(pad: PadId) -> InputEvent {
    InputEvent::Pad(pad, PadEvent::Connected { name: "Scripted pad".into(), rumbles: false })
}

/// The words of a line that are still to be read.
struct Line<'a>(SplitWhitespace<'a>);

impl<'a> Line<'a> {
    fn parse(&mut self) -> Result<(Duration, Vec<InputEvent>)> {
        let at = self.value("a time in seconds, such as 0.25", |word| {
            Duration::try_from_secs_f64(word.parse().ok()?).ok()
        })?;
        let verbs = "down, up, tap, move, touch, lift, stick, type, plug or unplug";
        let verb = self.word(verbs)?;
        let events = match verb.to_ascii_lowercase().as_str() {
            "down" => self.button(&[true])?,
            "up" => self.button(&[false])?,
            "tap" => self.button(&[true, false])?,
            "move" => vec![InputEvent::CursorAt(self.point("a pixel, such as 320", LARGEST_NUMBER)?)],
            "touch" => {
                let pixel = self.point("a pixel, such as 320", LARGEST_NUMBER)?;
                vec![InputEvent::Touch(self.finger()?, Some(pixel))]
            }
            "lift" => vec![InputEvent::Touch(self.finger()?, None)],
            "stick" => vec![self.stick()?],
            "type" => self.text()?,
            "plug" => vec![plug(self.pad()?)],
            "unplug" => vec![InputEvent::Pad(self.pad()?, PadEvent::Disconnected)],
            _ => return Err(format!("expected {verbs}, but found {verb:?}").into()),
        };
        if !self.is_finished() {
            self.value("the end of the line", |_| None::<()>)?;
        }
        Ok((at, events))
    }

    fn button(&mut self, downs: &[bool]) -> Result<Vec<InputEvent>> {
        let downs = downs.iter().copied();
        Ok(match self.word("a key or button")?.parse()? {
            Control::Pad(button) => {
                let pad = self.pad()?;
                downs.map(|down| InputEvent::Pad(pad, PadEvent::Button(button, down.into()))).collect()
            }
            Control::Wheel(_) if downs.len() == 1 => return Err("the wheel cannot be held: use tap".into()),
            control if !self.is_finished() => {
                let expected = format!("a player from 0 to {}", MAX_PLAYERS - 1);
                let player = self.value(&expected, |word| {
                    word.parse().ok().filter(|player| usize::from(*player) < MAX_PLAYERS)
                })?;
                downs.map(|down| InputEvent::AsPlayer(player, control, down)).collect()
            }
            Control::Key(key) => {
                let typed = |down| Typed::by(key).filter(|_| down).map(InputEvent::Typed);
                downs.flat_map(|down| [Some(InputEvent::Key(key, down)), typed(down)]).flatten().collect()
            }
            control => downs.map(|down| InputEvent::control(control, down)).collect(),
        })
    }

    fn stick(&mut self) -> Result<InputEvent> {
        let stick = self.value("left or right", |word| match word.to_ascii_lowercase().as_str() {
            "left" => Some(Stick::Left),
            "right" => Some(Stick::Right),
            _ => None,
        })?;
        let position = self.point("a number from -1 to 1", 1.0)?;
        Ok(InputEvent::Pad(self.pad()?, PadEvent::Stick(stick, position)))
    }

    fn text(&mut self) -> Result<Vec<InputEvent>> {
        let text = self.0.by_ref().collect::<Vec<_>>().join(" ");
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err("this text is not UTF-8".into());
        }
        if text.is_empty() || text.contains(char::is_control) {
            return Err("expected printable text to type".into());
        }
        Ok(text.chars().map(|letter| InputEvent::Typed(Typed::Char(letter))).collect())
    }

    fn pad(&mut self) -> Result<PadId> {
        if self.is_finished() {
            return Ok(PadId::scripted(0));
        }
        let expected = format!("a pad from 0 to {}", MAX_PLAYERS - 1);
        self.value(&expected, |word| {
            word.parse().ok().filter(|number| *number < MAX_PLAYERS).map(PadId::scripted)
        })
    }

    fn finger(&mut self) -> Result<u64> {
        if self.is_finished() {
            return Ok(0);
        }
        let expected = format!("a finger from 0 to {}", MAX_FINGERS - 1);
        self.value(&expected, |word| word.parse().ok().filter(|number| *number < MAX_FINGERS as u64))
    }

    fn point(&mut self, expected: &str, most: f32) -> Result<Vec2> {
        let mut number = || self.value(expected, |word| word.parse().ok().filter(|n: &f32| n.abs() <= most));
        Ok(vec2(number()?, number()?))
    }

    fn value<T>(&mut self, expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let word = self.word(expected)?;
        parse(word).ok_or_else(|| format!("expected {expected}, but found {word:?}").into())
    }

    fn word(&mut self, expected: &str) -> Result<&'a str> {
        match self.0.next() {
            Some(word) if word.len() <= LONGEST_WORD => Ok(word),
            Some(word) => {
                Err(format!("expected {expected}, but found a word of {} bytes", word.len()).into())
            }
            None => Err(format!("expected {expected}, but the line ends").into()),
        }
    }

    fn is_finished(&self) -> bool {
        self.0.clone().next().is_none()
    }
}
