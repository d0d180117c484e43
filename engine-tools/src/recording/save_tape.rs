//! Records what the save store answers, so that a replay needs no saves and touches none.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};

use engine_core::Result;
use engine_core::saves::{SaveStore, StoredSave};
use serde::{Deserialize, Serialize};

/// The outcome of one call. Variants may only be added at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    /// Older recordings do not say of which slot.
    Loaded(Option<StoredSave>),
    Stored,
    /// Format 1 only. It followed a load that could not be read.
    SetAside(String),
    Failed(String),
    /// What the slot was last seen or made to hold. A menu may load a large save in every frame.
    Same,
    /// A load of the slot with this name.
    LoadedFrom(String, Option<StoredSave>),
}

/// The contents of each slot that has been used, by its name in lower case.
#[derive(Default)]
struct Latest(RefCell<BTreeMap<String, StoredSave>>);

impl Latest {
    /// Returns whether it held that already.
    fn set(&self, slot: &str, save: &StoredSave) -> bool {
        self.0.borrow_mut().insert(slot.to_lowercase(), save.clone()).as_ref() == Some(save)
    }

    fn get(&self, slot: &str) -> Option<StoredSave> {
        self.0.borrow().get(&slot.to_lowercase()).cloned()
    }
}

/// A real store whose answers are copied to a channel.
pub struct Taping {
    store: Rc<dyn SaveStore>,
    answers: Sender<Answer>,
    latest: Latest,
}

impl Taping {
    pub fn new(store: Rc<dyn SaveStore>) -> (Self, Receiver<Answer>) {
        let (answers, tape) = channel();
        (Self { store, answers, latest: Latest::default() }, tape)
    }

    fn note<T>(&self, result: Result<T>, answer: impl FnOnce(&T) -> Answer) -> Result<T> {
        // Nobody listens once the recorder is gone.
        let _ =
            self.answers.send(result.as_ref().map_or_else(|error| Answer::Failed(error.to_string()), answer));
        result
    }
}

impl SaveStore for Taping {
    fn load(&self, slot: &str, version: u32) -> Result<Option<StoredSave>> {
        self.note(self.store.load(slot, version), |save| match save {
            Some(save) if self.latest.set(slot, save) => Answer::Same,
            _ => Answer::LoadedFrom(slot.into(), save.clone()),
        })
    }

    fn store(&self, slot: &str, save: &StoredSave) -> Result {
        self.replace(slot, save, &|_| true)
    }

    fn replace(&self, slot: &str, save: &StoredSave, may_go: &dyn Fn(&StoredSave) -> bool) -> Result {
        self.note(self.store.replace(slot, save, may_go), |()| {
            self.latest.set(slot, save);
            Answer::Stored
        })
    }
}

/// A store that only repeats recorded answers, in order.
pub struct Taped {
    answers: RefCell<std::vec::IntoIter<Answer>>,
    latest: Latest,
}

impl Taped {
    pub fn new(answers: Vec<Answer>) -> Self {
        Self { answers: answers.into_iter().into(), latest: Latest::default() }
    }

    fn next<T>(&self, slot: &str, expected: impl FnOnce(Answer) -> Option<T>) -> Result<T> {
        match self.answers.borrow_mut().find(|answer| !matches!(answer, Answer::SetAside(_))) {
            Some(Answer::Failed(message)) => Err(message.into()),
            answer => answer.and_then(expected).ok_or_else(|| {
                format!("the recorded run did not use save \"{slot}\" in this way here").into()
            }),
        }
    }
}

impl SaveStore for Taped {
    fn load(&self, slot: &str, _: u32) -> Result<Option<StoredSave>> {
        self.next(slot, |answer| match answer {
            Answer::Loaded(save) | Answer::LoadedFrom(_, save) => {
                Some(save.inspect(|save| _ = self.latest.set(slot, save)))
            }
            Answer::Same => self.latest.get(slot).map(Some),
            _ => None,
        })
    }

    fn store(&self, slot: &str, save: &StoredSave) -> Result {
        self.next(slot, |answer| matches!(answer, Answer::Stored).then(|| _ = self.latest.set(slot, save)))
    }

    fn replace(&self, slot: &str, save: &StoredSave, _: &dyn Fn(&StoredSave) -> bool) -> Result {
        self.store(slot, save)
    }
}

/// The saves as a recorded run found them, for code that may use them in another order now. Nothing is
/// written until it [ends](Self::end), and from then on it is the real store.
pub struct Retold {
    loads: RefCell<VecDeque<(Option<String>, Option<StoredSave>)>>,
    latest: Latest,
    store: Rc<dyn SaveStore>,
    has_ended: Cell<bool>,
}

impl Retold {
    pub fn new(answers: impl Iterator<Item = Answer>, store: Rc<dyn SaveStore>) -> Self {
        let loads = answers.filter_map(|answer| match answer {
            Answer::Loaded(save) => Some((None, save)),
            Answer::LoadedFrom(slot, save) => Some((Some(slot), save)),
            _ => None,
        });
        Self {
            loads: RefCell::new(loads.collect()),
            latest: Latest::default(),
            store,
            has_ended: false.into(),
        }
    }

    pub fn end(&self) {
        self.has_ended.set(true);
        self.loads.take();
        self.latest.0.take();
    }
}

impl SaveStore for Retold {
    fn load(&self, slot: &str, version: u32) -> Result<Option<StoredSave>> {
        if let Some(save) = self.latest.get(slot) {
            return Ok(Some(save));
        }
        let mut loads = self.loads.borrow_mut();
        let place = loads.iter().position(|(name, _)| name.as_ref().is_none_or(|name| name == slot));
        match place.and_then(|place| loads.remove(place)) {
            Some((_, save)) => Ok(save.inspect(|save| _ = self.latest.set(slot, save))),
            None => self.store.load(slot, version),
        }
    }

    fn store(&self, slot: &str, save: &StoredSave) -> Result {
        self.replace(slot, save, &|_| true)
    }

    fn replace(&self, slot: &str, save: &StoredSave, may_go: &dyn Fn(&StoredSave) -> bool) -> Result {
        if self.has_ended.get() {
            return self.store.replace(slot, save, may_go);
        }
        self.latest.set(slot, save);
        Ok(())
    }
}
