//! Records what the save store answers, so that a replay needs no saves and touches none.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};

use engine_core::Result;
use engine_core::saves::{SaveStore, StoredSave};
use serde::{Deserialize, Serialize};

/// The outcome of one call. Variants may only be added at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    Loaded(Option<StoredSave>),
    Stored,
    /// Format 1 only. It followed a load that could not be read.
    SetAside(String),
    Failed(String),
    /// What the slot was last seen or made to hold. A menu may load a large save in every frame.
    Same,
}

/// The contents of each slot that has been used, by its name in lower case.
#[derive(Default)]
struct Latest(RefCell<BTreeMap<String, StoredSave>>);

impl Latest {
    /// Returns whether it held that already.
    fn set(&self, slot: &str, save: &StoredSave) -> bool {
        self.0.borrow_mut().insert(slot.to_lowercase(), save.clone()).as_ref() == Some(save)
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
            _ => Answer::Loaded(save.clone()),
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
    answers: Receiver<Answer>,
    latest: Latest,
}

impl Taped {
    pub fn new(answers: Receiver<Answer>) -> Self {
        Self { answers, latest: Latest::default() }
    }

    fn next<T>(&self, slot: &str, expected: impl FnOnce(Answer) -> Option<T>) -> Result<T> {
        match self.answers.try_iter().find(|answer| !matches!(answer, Answer::SetAside(_))) {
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
            Answer::Loaded(save) => Some(save.inspect(|save| _ = self.latest.set(slot, save))),
            Answer::Same => self.latest.0.borrow().get(&slot.to_lowercase()).cloned().map(Some),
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
