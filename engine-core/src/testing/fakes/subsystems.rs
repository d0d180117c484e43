use super::{FakeAssets, FakeAudio, FakeInput, FakePhysics, FakeRenderer, FakeTime, FakeWindow};
use crate::testing::Journal;
use crate::{Implements, Starter, Subsystem, Subsystems};

/// A whole set of fakes, which also note their starts. The start named `failing`, such as
/// `"physics.start"`, returns an error.
pub fn fake_subsystems(journal: &Journal, steps_per_frame: u32, failing: Option<&'static str>) -> Subsystems {
    let stage = Stage { journal, failing };
    Subsystems {
        window: stage.starter("window.start", FakeWindow::new),
        time: stage.starter("time.start", move |journal| {
            let mut time = FakeTime::new(journal);
            time.steps_per_frame = steps_per_frame;
            time
        }),
        input: stage.starter("input.start", FakeInput::new),
        physics: stage.starter("physics.start", FakePhysics::new),
        assets: stage.starter("assets.start", FakeAssets::new),
        render: stage.starter("render.start", FakeRenderer::new),
        audio: stage.starter("audio.start", FakeAudio::new),
        net: Starter::new(|_| Ok(crate::net::Offline::default())),
    }
}

struct Stage<'a> {
    journal: &'a Journal,
    failing: Option<&'static str>,
}

impl Stage<'_> {
    fn starter<T, S: Implements<T>>(
        &self,
        call: &'static str,
        make: impl FnOnce(Journal) -> S + 'static,
    ) -> Starter<T>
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
