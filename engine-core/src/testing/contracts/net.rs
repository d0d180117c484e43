use std::collections::BTreeMap;

use crate::net::{Ending, Identity, Match, NetSystem, Order, PackedInput, Stage};
use crate::testing::wait_for;

const STEPS: u64 = 200;

/// One machine, whose "simulation" is the list of the inputs that it was given.
struct Machine {
    net: Box<dyn NetSystem>,
    number: u8,
    world: Vec<u8>,
    inputs: BTreeMap<u64, Vec<PackedInput>>,
    sampled: Vec<u64>,
    confirmed: u64,
    agreed: u64,
    ending: Option<Ending>,
    /// From which step on it reports hashes of its own.
    astray_from: u64,
}

fn input_of(number: u8, step: u64) -> PackedInput {
    PackedInput { held: vec![number, (step / 7) as u8], once: vec![1; usize::from(step.is_multiple_of(7))] }
}

impl Machine {
    fn open(net: Box<dyn NetSystem>, number: u8, plan: &Match, game: &str) -> Self {
        let (world, inputs, sampled) = Default::default();
        let mut machine = Self {
            net,
            number,
            world,
            inputs,
            sampled,
            confirmed: 0,
            agreed: 0,
            ending: None,
            astray_from: u64::MAX,
        };
        assert_eq!(machine.net.status().stage, Stage::Offline, "it starts offline");
        machine.net.open(plan, Identity { game: game.into(), ..Identity::default() });
        machine
    }

    fn frame(&mut self) {
        let mut orders = Vec::new();
        self.net.receive(&mut orders);
        for _ in 0..4 {
            let mut sample = |step| {
                self.sampled.push(step);
                input_of(self.number, step)
            };
            self.net.advance(&mut sample, &mut orders);
        }
        self.net.send();
        for order in orders {
            match order {
                Order::Share => {
                    self.net.share((0..50_000_u32).map(|byte| byte as u8).collect(), self.confirmed)
                }
                Order::Begin { world, .. } => self.world = world,
                Order::Inputs(step, inputs) => {
                    assert!(step >= self.confirmed, "confirmed input never changes");
                    self.inputs.insert(step, inputs);
                }
                Order::Confirmed(step) => {
                    for step in std::mem::replace(&mut self.confirmed, step) + 1..=step {
                        let hash = step + u64::from(step >= self.astray_from);
                        self.net.reach(step, step.is_multiple_of(32).then_some(hash));
                    }
                }
                Order::Agreed(step) => self.agreed = step,
                Order::End(ending) => self.ending = Some(ending),
            }
        }
    }
}

fn play_until(what: &str, machines: &mut [&mut Machine], is_done: impl Fn(&Machine) -> bool) {
    wait_for(what, || {
        machines.iter_mut().for_each(|machine| machine.frame());
        machines.iter().all(|machine| is_done(machine)).then_some(())
    });
}

/// What every [`NetSystem`] must do. `start` makes one that can host at `address` and reach itself there.
pub fn net(address: &str, start: impl Fn() -> Box<dyn NetSystem>) {
    let mut host = Machine::open(start(), 0, &Match::host(address, 2), "game");
    let plan = Match::join(&host.net.status().address, &host.net.status().code);
    assert!(!plan.code.is_empty(), "a host makes a code");

    let mut stranger = Machine::open(start(), 9, &plan, "another game");
    play_until("a refusal", &mut [&mut host, &mut stranger], |machine| {
        machine.number == 0 || machine.ending.is_some()
    });
    assert!(matches!(stranger.ending, Some(Ending::Refused(_))), "another game is refused");
    assert!(host.inputs.is_empty(), "nothing is played before all are there");

    let mut guest = Machine::open(start(), 1, &plan, "game");
    play_until("agreed steps", &mut [&mut host, &mut guest], |machine| machine.agreed >= STEPS);
    for machine in [&host, &guest] {
        assert!(
            machine.world.len() == 50_000 && machine.world == host.world,
            "all begin from the host's world"
        );
        assert!(
            machine.sampled.iter().copied().eq(0..machine.sampled.len() as u64),
            "each step is sampled once"
        );
        let is_as_sampled = |step| machine.inputs[&step] == [0, 1].map(|number| input_of(number, step));
        assert!((0..STEPS).all(is_as_sampled), "confirmed input is what was sampled for its step");
        let seen: Vec<_> = machine.net.status().players.iter().map(|player| player.is_local).collect();
        assert_eq!(seen, [machine.number == 0, machine.number == 1], "both know who is here");
    }

    guest.astray_from = (guest.confirmed + 1).next_multiple_of(32);
    play_until("a desync", &mut [&mut host, &mut guest], |machine| machine.ending.is_some());
    for machine in [&host, &guest] {
        assert_eq!(
            machine.ending,
            Some(Ending::Desync(guest.astray_from)),
            "a desync ends it for all, with the step"
        );
        assert_eq!(machine.net.status().stage, Stage::Offline, "and leaves them offline");
    }
}
