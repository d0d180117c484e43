use engine_core::input::{Signal, StepInput};

/// Room for this many signals a step, which is several actions at once, saves growing between keyframes.
const USUAL_SIGNALS: usize = 12;

/// The inputs of some steps in a row. Their signals share one list, so that adding a step allocates nothing.
#[derive(Default)]
pub struct Inputs {
    /// Each without its signals, and with the number of them.
    steps: Vec<(StepInput, usize)>,
    signals: Vec<Signal>,
}

impl Inputs {
    pub fn with_room_for(steps: usize) -> Self {
        Self { steps: Vec::with_capacity(steps), signals: Vec::with_capacity(steps * USUAL_SIGNALS) }
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn push(&mut self, input: &StepInput) {
        self.steps.push((StepInput { signals: Vec::new(), ..*input }, input.signals.len()));
        self.signals.extend_from_slice(&input.signals);
    }

    pub fn into_steps(self) -> impl Iterator<Item = StepInput> {
        let mut signals = self.signals.into_iter();
        let whole =
            move |(input, count)| StepInput { signals: signals.by_ref().take(count).collect(), ..input };
        self.steps.into_iter().map(whole)
    }

    pub fn shrink_to_fit(&mut self) {
        self.steps.shrink_to_fit();
        self.signals.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.steps[..]) + size_of_val(&self.signals[..])
    }
}
