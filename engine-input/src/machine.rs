use std::collections::VecDeque;
use std::time::Duration;

use engine_core::canvas::Screen;
use engine_core::input::{
    Bindings, Claim, Command, Input, InputSystem, Key, MAX_PLAYERS, MenuInput, Source, StepInput, TouchZone,
};
use engine_core::{Result, Startup, Subsystem, TimedEvent, warn_once};

use crate::claims::Claims;
use crate::tracker::{Change, Tracker};
use crate::translator::Translator;
use crate::triggers::Triggers;
use crate::{Pads, Script};

/// The longest rumble that one call asks for, in seconds.
const LONGEST_RUMBLE: f32 = 60.0;

/// Who is asking.
#[derive(Clone, Copy, PartialEq)]
enum Asker {
    Frame,
    Step,
    GivenStep,
}

/// The input subsystem, with its pads from `P`.
pub struct InputMachine<P> {
    pads: P,
    script: Script,
    bindings: Bindings,
    triggers: Triggers,
    screen: Screen,
    translator: Translator,
    claims: Claims,
    /// The translator's frame, less what was claimed.
    frames: Tracker,
    steps: Tracker,
    commands: Vec<Command>,
    /// Changes that wait for the step that contains their time, earliest first.
    waiting: VecDeque<(Duration, Change)>,
    given: StepInput,
    no_menu: MenuInput,
    asker: Asker,
    /// In a given step, the players whose rumble is felt here.
    felt_seats: u8,
}

impl<P: Pads> InputMachine<P> {
    /// Reads the script, if there is one, and opens the pads.
    pub fn start(startup: &Startup) -> Result<Self> {
        let config = &startup.config;
        let half_second = u16::try_from(config.physics_hz.div_ceil(2)).unwrap_or(u16::MAX);
        Ok(Self {
            script: config.script.as_deref().map(Script::read).transpose()?.unwrap_or_default(),
            pads: P::open(config),
            bindings: config.bindings.clone(),
            triggers: Triggers::new(&config.bindings),
            screen: Screen::new(config.size, 1.0),
            translator: Translator::new(),
            claims: Claims::default(),
            frames: Tracker::new(1),
            steps: Tracker::new(half_second),
            commands: Vec::new(),
            waiting: VecDeque::new(),
            given: StepInput::default(),
            no_menu: MenuInput::default(),
            asker: Asker::Frame,
            felt_seats: 0,
        })
    }

    /// The source of pad events.
    pub fn pads_mut(&mut self) -> &mut P {
        &mut self.pads
    }

    fn is_live(&self) -> bool {
        self.asker != Asker::GivenStep
    }

    /// Hands the translator's latest changes, less what is claimed, to the frame and to the step that contains `at`.
    fn pass_on(&mut self, at: Option<Duration>) {
        for change in self.translator.changes.drain(..) {
            let Some(change) = self.claims.pass(change, &self.triggers, &self.translator.seats, &self.screen)
            else {
                continue;
            };
            self.frames.apply(change);
            match at {
                // Not queued, so that nothing piles up while no steps run.
                None => self.steps.apply(change),
                Some(at) => {
                    let place = self.waiting.partition_point(|(earlier, _)| *earlier <= at);
                    self.waiting.insert(place, (at, change));
                }
            }
        }
    }

    fn admit_before(&mut self, time: Duration) {
        while let Some((_, change)) = self.waiting.pop_front_if(|(at, _)| *at < time) {
            self.steps.apply(change);
        }
    }
}

impl<P: Pads> Subsystem for InputMachine<P> {}

impl<P: Pads> Input for InputMachine<P> {
    fn state(&self) -> &StepInput {
        match self.asker {
            Asker::Frame => &self.frames.state,
            Asker::Step => &self.steps.state,
            Asker::GivenStep => &self.given,
        }
    }

    fn menu(&self) -> &MenuInput {
        if self.asker == Asker::Frame { &self.translator.menu } else { &self.no_menu }
    }

    fn press_memory(&self) -> u32 {
        if self.asker == Asker::Frame { self.frames.memory } else { self.steps.memory }.into()
    }

    fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    fn set_bindings(&mut self, bindings: Bindings) -> Result {
        bindings.check()?;
        if self.is_live() {
            self.triggers = Triggers::new(&bindings);
            self.bindings = bindings;
        }
        Ok(())
    }

    fn set_capturing(&mut self, capturing: bool) {
        if self.is_live() {
            self.translator.menu.capturing = capturing;
        }
    }

    fn set_touch_zones(&mut self, zones: &[TouchZone]) {
        if self.is_live() {
            zones.clone_into(&mut self.translator.menu.touch_zones);
        }
    }

    fn key_cap(&self, key: Key) -> Option<char> {
        self.translator.key_caps.get(&key).copied().filter(|_| self.asker == Asker::Frame)
    }

    fn swap_pads(&mut self, player: usize, other: usize) {
        if player.max(other) >= MAX_PLAYERS {
            warn_once!(about: "", "swap_pads: refused {player} and {other}, as players are below {MAX_PLAYERS}");
        } else if self.is_live() {
            self.translator.seats.swap(player, other);
        }
    }

    fn rumble(&mut self, player: usize, strength: f32, seconds: f32) -> bool {
        if !(strength.is_finite() && seconds.is_finite()) {
            warn_once!(about: "", "rumble: refused a strength of {strength} for {seconds} seconds");
            return false;
        }
        // Answered from the state, so that a re-simulated step gets the same answer.
        let can_rumble = (self as &dyn Input).player(player).can_rumble();
        let mut felt = (0..MAX_PLAYERS).filter(|seat| self.is_live() || self.felt_seats >> seat & 1 == 1);
        if can_rumble
            && let Some(local) = felt.position(|seat| seat == player)
            && let Some(pad) = self.translator.seats.pad_of(local)
        {
            let duration = Duration::from_secs_f32(seconds.clamp(0.0, LONGEST_RUMBLE));
            self.pads.rumble(pad, strength.clamp(0.0, 1.0), duration);
        }
        can_rumble
    }

    fn send_command(&mut self, command: Command) {
        match self.asker {
            Asker::Frame => Command::queue(&mut self.commands, [command]),
            _ => warn_once!("send: refused a command from a fixed hook, which can change the state itself"),
        }
    }

    fn claim(&mut self, claim: Claim) {
        self.claims.made.extend((self.asker == Asker::Frame).then_some(claim));
    }

    fn with_claimed(&self) -> &StepInput {
        if self.asker == Asker::Frame { &self.translator.frame.state } else { self.state() }
    }
}

impl<P: Pads> InputSystem for InputMachine<P> {
    fn poll(&mut self, now: Duration, events: &mut Vec<TimedEvent>) {
        self.pads.poll(events);
        self.script.play_before(now, events);
    }

    fn update(&mut self, events: &[TimedEvent], screen: &Screen) {
        self.screen = *screen;
        self.translator.begin_frame();
        self.claims.take_held(&self.triggers, &self.translator.seats, |change| {
            self.frames.apply(change);
            self.steps.apply(change);
        });
        while let Some(at) = self.translator.release_next_stray() {
            self.pass_on(at);
        }
        for timed in events {
            self.translator.receive(timed, self.bindings.dead_zone);
            self.pass_on(timed.at);
        }
        self.claims.made.clear();
        self.frames.advance(&self.triggers, &self.translator.seats, screen);
        self.translator.frame.advance(&self.triggers, &self.translator.seats, screen);
        for signal in &mut self.translator.frame.state.signals {
            if let Source::Control(control) = signal.source {
                signal.player = self.triggers.owner(control, signal.player);
            }
        }
    }

    fn begin_step(&mut self, ends_at: Duration) {
        self.admit_before(ends_at);
        self.steps.advance(&self.triggers, &self.translator.seats, &self.screen);
        self.steps.state.commands = std::mem::take(&mut self.commands);
        self.asker = Asker::Step;
    }

    fn begin_given_step(&mut self, input: &StepInput) {
        // Reuses the allocation, which a derived `clone_from` would not.
        let mut signals = std::mem::take(&mut self.given.signals);
        signals.clone_from(&input.signals);
        self.given = StepInput { signals, commands: input.commands.clone(), ..*input };
        self.asker = Asker::GivenStep;
    }

    fn let_rumble(&mut self, seats: u8) {
        self.felt_seats = seats;
    }

    fn end_step(&mut self) {
        (self.asker, self.felt_seats) = (Asker::Frame, 0);
    }

    fn step_input(&self) -> &StepInput {
        &self.steps.state
    }

    fn discard_step_presses(&mut self) {
        self.admit_before(Duration::MAX);
        self.steps.discard_presses();
    }

    fn has_script_left(&self) -> bool {
        !self.script.is_finished()
    }

    fn uses_key(&self, key: Key) -> bool {
        let menus = [&self.translator.menu, &self.no_menu];
        menus.iter().any(|menu| menu.capturing || menu.asked_about.contains(key))
            || self.bindings.actions.values().any(|controls| controls.contains(&key.into()))
    }
}
