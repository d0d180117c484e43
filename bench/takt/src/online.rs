//! What a rollback costs, and how much a match sends.

use std::time::{Duration, Instant};

use bodies::rollback::{self, BACK, PLAYERS, RUN_SPEED};
use bodies::{FRICTION, GRAVITY, microseconds, report};
use engine_core::net::{Ending, Identity, NetStatus, NetSystem, Order, PackedInput, Stage};
use engine_core::prelude::*;
use engine_core::{Starter, Subsystem};

const METER: f32 = 32.0;

struct Heroes(Vec<BodyId>);

impl GameLogic for Heroes {
    fn config() -> Config {
        let bindings =
            Bindings::new().action("left", Key::A).action("right", Key::D).action("jump", Key::Space);
        Config {
            gravity: Vec2::Y * GRAVITY * METER,
            bindings: bindings.axis("run", ["left", "right"]),
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let add = |(index, part): (usize, bodies::Part)| {
            let half = Vec2::from(part.half) * METER;
            let shape = if part.ball { Shape::circle(half.x) } else { Shape::Rect(half * 2.0) };
            let body = if part.fixed { Body::fixed(shape) } else { Body::dynamic(shape).never_sleep() };
            ctx.physics.add(Body {
                lock_rotation: index < PLAYERS,
                ..body.at(Vec2::from(part.at) * METER).friction(FRICTION)
            })
        };
        let all: Vec<_> = rollback::parts().into_iter().enumerate().map(add).collect::<Result<_>>()?;
        Ok(Self(all[..PLAYERS].into()))
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        for (player, &hero) in self.0.iter().enumerate() {
            let speed = f32::from(rollback::direction(player, ctx.time.steps())) * RUN_SPEED * METER;
            ctx.physics.set_velocity(hero, ctx.physics.velocity(hero).unwrap_or_default().with_x(speed));
        }
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("heroes", &mut self.0);
    }
}

/// A match in which every guess proves wrong, `BACK` steps later.
#[derive(Default)]
struct AlwaysWrong {
    status: NetStatus,
    untold: Vec<Order>,
    sampled: Vec<PackedInput>,
}

impl Subsystem for AlwaysWrong {}

impl NetSystem for AlwaysWrong {
    fn open(&mut self, _: &Match, _: Identity) {
        (self.status.stage, self.untold) = (Stage::Playing, vec![Order::Share]);
    }

    fn close(&mut self, _: Ending) {}

    fn share(&mut self, world: Vec<u8>, step: u64) {
        self.untold = vec![Order::Begin { world, step, seats: vec![1, 2, 4, 8], own: 0 }];
    }

    fn receive(&mut self, orders: &mut Vec<Order>) {
        orders.append(&mut self.untold);
    }

    fn status(&self) -> &NetStatus {
        &self.status
    }

    fn advance(&mut self, sample: &mut dyn FnMut(u64) -> PackedInput, orders: &mut Vec<Order>) {
        let now = self.sampled.len() as u64;
        self.sampled.push(sample(now));
        for step in now.saturating_sub(BACK)..=now {
            let real = self.sampled[step as usize].clone();
            let others = if step + BACK == now { real.clone() } else { PackedInput::default() };
            orders.push(Order::Inputs(step, vec![real, others.clone(), others.clone(), others]));
        }
        orders.push(Order::Confirmed((now + 1).saturating_sub(BACK)));
    }
}

pub fn roll_back() -> Result {
    let mut bare = app::Harness::<Heroes>::with(|config| config.rewind_budget = 0)?;
    let mut online = app::Harness::<Heroes>::on(
        |config| config.online = Some(Match::host("", PLAYERS)),
        |subsystems| subsystems.net = Starter::new(|_| Ok(AlwaysWrong::default())),
    )?;
    online.press(Key::D);
    online.advance(rollback::WARM_UP as u64 + 2)?;
    bare.advance(rollback::WARM_UP as u64)?;
    report("frame_us", [microseconds(rollback::FRAMES, |_| online.advance(1).unwrap())]);
    report("bare_us", [microseconds(rollback::FRAMES, |_| bare.advance(1).unwrap()) * (BACK + 1) as f64]);
    Ok(())
}

/// Two players at 60 FPS in real time, each of whom presses or releases a key six times a second.
pub fn count_bytes(lag_ms: u64) -> Result {
    let start = |plan: Match| {
        app::Harness::<Heroes>::with(|config| {
            (config.online, config.frame_cap, config.net_lag) =
                (Some(plan), FrameCap::Fixed(60.0), Duration::from_millis(lag_ms));
        })
    };
    let mut host = start(Match::host("127.0.0.1:0", 2))?;
    host.advance(1)?;
    let status = &host.view().net.status;
    let guest = start(Match::join(&status.address, &status.code))?;
    let (mut machines, mut random, began) = ([host, guest], Random::new(1), Instant::now());
    let mut sent_by_second = Vec::new();
    for frame in 0..=60 * 8 {
        if frame % 60 == 0 {
            sent_by_second.push(machines.each_ref().map(|machine| machine.engine().net().bytes_sent()));
        }
        for machine in &mut machines {
            if random.chance(0.1) {
                machine.hold_for(
                    0,
                    [Key::A, Key::D, Key::Space][random.below(3) as usize],
                    random.chance(0.5),
                );
            }
            machine.advance(1)?;
        }
        std::thread::sleep((Duration::from_secs(frame + 1) / 60).saturating_sub(began.elapsed()));
    }
    assert!(machines[0].view().time.steps() > 5 * 120, "the match was not in full swing");
    let most = (0..2).map(|machine| sent_by_second[8][machine] - sent_by_second[3][machine]).max();
    report("kb", [most.unwrap_or(0) as f64 / 5e3]);
    Ok(())
}
