use engine_core::Fingerprint;
use engine_core::input::{Signal, StepInput};

/// Room for this many signals a step, which is several actions at once, saves growing between keyframes.
const USUAL_SIGNALS: usize = 12;

/// A step to run again.
pub struct PastStep {
    pub input: StepInput,
    /// How it came out, if that was noted.
    pub outcome: Option<Fingerprint>,
}

/// The inputs of some steps in a row. Their signals share one list, so that adding a step allocates nothing.
#[derive(Default)]
pub struct Inputs {
    /// Each without its signals, and with the number of them. The outcome has its room in every build, so
    /// that a rewind reaches equally far in all.
    steps: Vec<(PastStep, usize)>,
    signals: Vec<Signal>,
}

impl Inputs {
    pub fn with_room_for(steps: usize) -> Self {
        Self { steps: Vec::with_capacity(steps), signals: Vec::with_capacity(steps * USUAL_SIGNALS) }
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn push(&mut self, input: &StepInput, outcome: Option<Fingerprint>) {
        let commands = input.commands.clone();
        let step = PastStep { input: StepInput { signals: Vec::new(), commands, ..*input }, outcome };
        self.steps.push((step, input.signals.len()));
        self.signals.extend_from_slice(&input.signals);
    }

    pub fn into_steps(self) -> impl Iterator<Item = PastStep> {
        let mut signals = self.signals.into_iter();
        self.steps.into_iter().map(move |(mut step, count)| {
            step.input.signals = signals.by_ref().take(count).collect();
            step
        })
    }

    pub fn shrink_to_fit(&mut self) {
        self.steps.shrink_to_fit();
        self.signals.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        let commands = self.steps.iter().flat_map(|(step, _)| &step.input.commands);
        let of_commands: usize = commands.map(|command| size_of_val(command) + command.bytes.len()).sum();
        size_of_val(&self.steps[..]) + size_of_val(&self.signals[..]) + of_commands
    }
}
