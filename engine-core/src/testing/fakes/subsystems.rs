use std::rc::Rc;

use super::{FakeAssets, FakeAudio, FakeInput, FakePhysics, FakeRenderer, FakeSaves, FakeTime, FakeWindow};
use crate::testing::Journal;
use crate::{Starter, Subsystem, Subsystems};

/// A whole set of fakes, which also note their starts. The start named `failing`, such as
/// `"physics.start"`, returns an error.
pub fn fake_subsystems(journal: &Journal, steps_per_frame: u32, failing: Option<&'static str>) -> Subsystems {
    let stage = Stage { journal, failing };
    Subsystems {
        window: stage.starter("window.start", |journal| Box::new(FakeWindow::new(journal)) as _),
        time: stage.starter("time.start", move |journal| {
            let mut time = FakeTime::new(journal);
            time.steps_per_frame = steps_per_frame;
            Box::new(time) as _
        }),
        input: stage.starter("input.start", |journal| Box::new(FakeInput::new(journal)) as _),
        physics: stage.starter("physics.start", |journal| Box::new(FakePhysics::new(journal)) as _),
        assets: stage.starter("assets.start", |journal| Box::new(FakeAssets::new(journal)) as _),
        render: stage.starter("render.start", |journal| Box::new(FakeRenderer::new(journal)) as _),
        audio: stage.starter("audio.start", |journal| Box::new(FakeAudio::new(journal)) as _),
        saves: Rc::new(FakeSaves),
    }
}

struct Stage<'a> {
    journal: &'a Journal,
    failing: Option<&'static str>,
}

impl Stage<'_> {
    fn starter<T>(&self, call: &'static str, make: impl FnOnce(Journal) -> Box<T> + 'static) -> Starter<T>
    where
        T: ?Sized + Subsystem + 'static,
    {
        let (journal, fails) = (self.journal.clone(), self.failing == Some(call));
        Starter::new(move |_| {
            journal.note(call);
            if fails { Err(format!("{call} failed").into()) } else { Ok(make(journal)) }
        })
    }
}
