use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use engine_core::input::{InputEvent, PadEvent};
use engine_core::saves::SaveStore;
use engine_core::window::WindowEvent;
use engine_core::{Config, Engine, Event, Hurry, Result, TimedEvent};
use web_time::Instant;

use super::header::Header;
use super::held::Held;
use super::reader::Reader;
use super::save_tape::Retold;

/// How often a frame is shown on the way.
const GLIMPSE_INTERVAL: Duration = Duration::from_millis(250);

/// Plays the input of a run at full speed, whatever becomes of it, and then leaves the game to the player.
pub struct Resume {
    /// One for each process that the run went through.
    readers: VecDeque<Reader>,
    saves: Rc<Retold>,
    /// Where the present recording's clock began, on this run's.
    origin: Duration,
    /// How much of a step had passed when it began. Its own process started on a whole one.
    lead: Duration,
    held: Held,
    held_by_script: Held,
    /// What has really happened meanwhile, and still matters afterwards.
    postponed: Vec<TimedEvent>,
    next_glimpse: Instant,
    /// Whether the player has asked to end the run.
    is_interrupted: bool,
}

impl Resume {
    /// Also returns the store that the game must use in place of `saves`.
    pub fn open(paths: &[PathBuf], saves: Rc<dyn SaveStore>) -> Result<(Self, Rc<dyn SaveStore>)> {
        let mut readers = paths.iter().map(|path| Reader::open(path)).collect::<Result<VecDeque<_>>>()?;
        if readers.is_empty() || readers.iter().any(|reader| reader.is_online) {
            return Err("only a run that was played offline can be taken over".into());
        }
        let answers = readers.iter_mut().flat_map(|reader| std::mem::take(&mut reader.save_answers));
        let saves = Rc::new(Retold::new(answers, saves));
        let resume = Self {
            readers,
            saves: saves.clone(),
            origin: Duration::ZERO,
            lead: Duration::ZERO,
            held: Held::default(),
            held_by_script: Held::default(),
            postponed: Vec::new(),
            next_glimpse: Instant::now(),
            is_interrupted: false,
        };
        Ok((resume, saves))
    }

    /// How the run began.
    pub fn header(&self) -> &Header {
        &self.readers[0].header
    }

    pub fn take_first_world(&mut self) -> Option<Vec<u8>> {
        self.readers[0].first_world.take()
    }

    /// Shows the game the recorded window, and keeps the real one for later.
    pub fn start(&mut self, engine: &mut Engine) {
        let (display, &Config { fullscreen, .. }) = (engine.display(), engine.config());
        use WindowEvent::{Focused, Fullscreen, Resized, ScaleFactor};
        let window =
            [Resized(display.size), ScaleFactor(display.scale_factor), Fullscreen(fullscreen), Focused(true)];
        self.postponed = window.map(TimedEvent::from).into();
        engine.replay_display(&self.header().display());
    }

    pub fn begin_frame(&mut self, engine: &mut Engine) {
        self.is_interrupted = engine.is_quitting();
        self.postpone(engine.events());
        let mut events = Vec::new();
        while self.readers.len() > 1 && self.readers[0].frames_left == 0 {
            self.readers.pop_front();
            self.begin_next_recording(&mut events, engine);
        }
        let reader = &mut self.readers[0];
        reader.next_frame();
        let mut tick = reader.tick;
        // Closing the window let no step of that frame run.
        if reader
            .events
            .extract_if(.., |timed| timed.event == Event::Window(WindowEvent::CloseRequested))
            .count()
            > 0
        {
            tick.delta = Duration::ZERO;
        }
        let repaid = self.lead.min(tick.delta);
        (self.lead, tick.delta) = (self.lead - repaid, tick.delta - repaid);
        for timed in reader.events.drain(..) {
            self.held.note(&timed);
            events.push(TimedEvent { at: timed.at.map(|at| at.saturating_add(self.origin)), ..timed });
        }
        engine.replay_frame(tick, &events);

        let is_seen = Instant::now() >= self.next_glimpse || self.is_at_end();
        if is_seen {
            self.next_glimpse = Instant::now() + GLIMPSE_INTERVAL;
        }
        engine.hurry(if is_seen { Hurry::Seen } else { Hurry::Unseen });
    }

    /// A new process held no key, and had a clock of its own.
    fn begin_next_recording(&mut self, events: &mut Vec<TimedEvent>, engine: &Engine) {
        let time = engine.time();
        let seconds =
            f64::from(time.blend().fract()) / f64::from(engine.config().physics_hz) / f64::from(time.scale());
        self.lead = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        self.origin = time.elapsed().saturating_sub(self.lead);
        events.extend(self.held.release_all_but(&Held::default(), self.origin));
    }

    /// Returns whether the player takes over now. `stopped` says that a limit of this run is ending it.
    pub fn end_frame(&mut self, stopped: bool, engine: &mut Engine) -> bool {
        if self.is_interrupted || stopped {
            return false;
        }
        // The recorded run may have ended by its own menu.
        engine.stay();
        let live = engine.poll_input();
        live.iter().filter(|timed| timed.at.is_some()).for_each(|timed| self.held_by_script.note(timed));
        self.postpone(&live);
        if !self.is_at_end() {
            return false;
        }
        engine.hurry(Hurry::No);
        self.saves.end();
        let releases = self.held.release_all_but(&self.held_by_script, engine.time().elapsed());
        releases.into_iter().chain(self.postponed.drain(..)).for_each(|timed| engine.inject(timed));
        true
    }

    fn is_at_end(&self) -> bool {
        self.readers.iter().all(|reader| reader.frames_left == 0)
    }

    fn postpone(&mut self, events: &[TimedEvent]) {
        let is_lasting = |timed: &&TimedEvent| match &timed.event {
            Event::Input(InputEvent::Pad(_, event)) => {
                matches!(event, PadEvent::Connected { .. } | PadEvent::Disconnected)
            }
            event => matches!(event, Event::Window(_) | Event::Input(InputEvent::KeyCap(..))),
        };
        self.postponed.extend(events.iter().filter(is_lasting).cloned());
    }
}
