use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use engine_core::saves::SaveStore;
use engine_core::time::Tick;
use engine_core::{Engine, Fingerprint, GameLogic};

use super::blocks;
use super::entry::Entry;
use super::header::Header;
use super::save_tape::{Answer, Taping};
use crate::online::Turn;

/// How often the state is hashed, by the run's clock.
const CHECK_INTERVAL: Duration = Duration::from_millis(250);
/// A block is written early at this size, which a second of ordinary play is far from.
const BLOCK_BYTES: usize = 64 << 10;

/// Writes the run, a block each second, to the file of `--record` and to the black box.
pub struct Recorder {
    file: Option<File>,
    /// A nameless temporary file, so that memory stays level and a good run leaves nothing behind.
    black_box: Option<io::Result<File>>,
    save_answers: Receiver<Answer>,
    /// Entries since the last block.
    entries: Vec<u8>,
    /// Whole blocks on their way out.
    outgoing: Vec<u8>,
    written_bytes: usize,
    written_seconds: u64,
    next_check: Duration,
    previous: Tick,
}

impl Recorder {
    /// Also returns the store that the game must use in place of `saves`.
    pub fn new(saves: Rc<dyn SaveStore>, with_black_box: bool) -> (Self, Rc<dyn SaveStore>) {
        let (taping, save_answers) = Taping::new(saves);
        let recorder = Self {
            file: None,
            black_box: with_black_box.then(tempfile::tempfile),
            save_answers,
            entries: Vec::new(),
            outgoing: blocks::preamble(),
            written_bytes: 0,
            written_seconds: 0,
            next_check: Duration::ZERO,
            previous: Tick::default(),
        };
        (recorder, Rc::new(taping))
    }

    pub fn add_world(&mut self, file: &[u8]) {
        self.add(&Entry::World(file));
    }

    pub fn start(&mut self, engine: &Engine) {
        let create = |path| File::create(path).inspect_err(warn_stopped).ok();
        self.file = engine.config().record.as_ref().and_then(create);
        let first_entries = std::mem::replace(&mut self.entries, Header::of(engine).to_bytes());
        self.write_block();
        self.entries = first_entries;
        self.entries.reserve(BLOCK_BYTES);
        self.outgoing.reserve(BLOCK_BYTES);
    }

    pub fn begin_frame(&mut self, turn: &Turn, engine: &Engine) {
        if *turn != Turn::default() {
            self.add(&Entry::Turn(Cow::Borrowed(turn)));
        }
        let tick = engine.tick();
        if tick.period != self.previous.period {
            self.add(&Entry::Period(tick.period));
        }
        for event in engine.events() {
            self.add(&Entry::Event(event.clone()));
        }
        self.add(&Entry::Frame(tick.delta.as_nanos() as i64 - self.previous.delta.as_nanos() as i64));
        self.previous = tick;
    }

    pub fn end_frame(&mut self, steps: u64, engine: &Engine, game: &mut dyn GameLogic) {
        let now = engine.time().elapsed();
        let second_is_over = now.as_secs() > self.written_seconds;
        if now >= self.next_check || second_is_over || engine.is_quitting() {
            self.next_check = now + CHECK_INTERVAL;
            let Fingerprint { hash, trail, .. } = engine.fingerprint(game);
            self.add(&Entry::Check { steps, hash: hash.to_le_bytes(), trail: &trail });
        }
        // The clock stands still while the window is hidden, but frames go on.
        if second_is_over || self.entries.len() > BLOCK_BYTES {
            self.written_seconds = now.as_secs();
            self.add_save_answers();
            self.write_block();
        }
    }

    pub fn finish(&mut self, failure: Option<String>) {
        self.add_save_answers();
        self.add(&Entry::End(failure));
        self.write_block();
    }

    /// The whole recording, or why it was lost. `None` for a run without a black box.
    pub fn black_box(&mut self) -> Option<io::Result<Vec<u8>>> {
        let mut bytes = Vec::new();
        Some(match self.black_box.as_mut()? {
            Ok(file) => file.rewind().and_then(|()| file.read_to_end(&mut bytes)).map(|_| bytes),
            Err(cause) => Err(io::Error::other(cause.to_string())),
        })
    }

    fn add(&mut self, entry: &Entry) {
        postcard::to_io(entry, &mut self.entries)
            .expect("entries are plain data, and a Vec takes any amount");
    }

    fn add_save_answers(&mut self) {
        while let Ok(answer) = self.save_answers.try_recv() {
            self.add(&Entry::Save(answer));
        }
    }

    fn write_block(&mut self) {
        blocks::append(&self.entries, &mut self.outgoing);
        self.written_bytes = self.written_bytes.saturating_add(self.outgoing.len());
        let write = |sink: &mut dyn Write| match self.written_bytes <= blocks::MAX_BYTES {
            true => sink.write_all(&self.outgoing),
            false => Err(io::ErrorKind::FileTooLarge.into()),
        };
        self.file.take_if(|file| write(file).inspect_err(warn_stopped).is_err());
        self.black_box =
            self.black_box.take().map(|file| file.and_then(|mut file| write(&mut file).map(|()| file)));
        self.entries.clear();
        self.outgoing.clear();
    }
}

fn warn_stopped(cause: &io::Error) {
    log::warn!("the recording stops here, and the game goes on: {cause}");
}
