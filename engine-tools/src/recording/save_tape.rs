//! Records what the save store answers, so that a replay needs no saves and touches none.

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
    SetAside(String),
    Failed(String),
}

/// A real store whose answers are copied to a channel.
pub struct Taping {
    store: Rc<dyn SaveStore>,
    answers: Sender<Answer>,
}

impl Taping {
    pub fn new(store: Rc<dyn SaveStore>) -> (Self, Receiver<Answer>) {
        let (answers, tape) = channel();
        (Self { store, answers }, tape)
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
        self.note(self.store.load(slot, version), |save| Answer::Loaded(save.clone()))
    }

    fn store(&self, slot: &str, save: &StoredSave) -> Result {
        self.note(self.store.store(slot, save), |()| Answer::Stored)
    }

    fn set_aside(&self, slot: &str) -> Result<String> {
        self.note(self.store.set_aside(slot), |place| Answer::SetAside(place.clone()))
    }
}

/// A store that only repeats recorded answers, in order.
pub struct Taped(pub Receiver<Answer>);

impl Taped {
    fn next<T>(&self, slot: &str, expected: impl FnOnce(Answer) -> Option<T>) -> Result<T> {
        match self.0.try_recv().ok() {
            Some(Answer::Failed(message)) => Err(message.into()),
            answer => answer.and_then(expected).ok_or_else(|| {
                format!("the recorded run did not use save \"{slot}\" in this way here").into()
            }),
        }
    }
}

impl SaveStore for Taped {
    fn load(&self, slot: &str, _: u32) -> Result<Option<StoredSave>> {
        self.next(slot, |answer| if let Answer::Loaded(save) = answer { Some(save) } else { None })
    }

    fn store(&self, slot: &str, _: &StoredSave) -> Result {
        self.next(slot, |answer| matches!(answer, Answer::Stored).then_some(()))
    }

    fn set_aside(&self, slot: &str) -> Result<String> {
        self.next(slot, |answer| if let Answer::SetAside(place) = answer { Some(place) } else { None })
    }
}
