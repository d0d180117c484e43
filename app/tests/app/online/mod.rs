//! Online play, on loopback.

pub mod processes;

use std::path::Path;
use std::time::Duration;

use engine_core::input::{InputEvent, StepInput};
use engine_core::net::{Ending, NetStatus, Stage};
use engine_core::prelude::*;
use engine_core::testing::logs::warnings;
use engine_core::testing::wait_for;
use engine_core::window::WindowEvent;
use serde::{Deserialize, Serialize};

use crate::process::game;

const LAST_WORD: SaveSlot = SaveSlot { name: "last word", version: 1 };

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    presses: u32,
    releases: u32,
    held: u32,
    buffered: u32,
    steered: f32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Board {
    tallies: [Tally; 4],
    ball: BodyId,
    width: u32,
}

/// Counts what each player does. Player 1's jump kicks a ball sideways.
struct Counter {
    board: Board,
    /// Not declared: it makes this machine go astray.
    bias: u32,
    meddles: bool,
}

impl GameLogic for Counter {
    fn config() -> Config {
        let bindings =
            Bindings::new().action("jump", Key::Space).action("left", Key::A).action("right", Key::D);
        Config {
            bindings: bindings.axis("run", ["left", "right"]).action_for(1, "jump", Key::W),
            ..Config::default()
        }
    }

    fn new(ctx: &mut Context) -> Result<Self> {
        let ball = ctx.physics.add(Body::dynamic(Shape::circle(4.0)).gravity_scale(0.0))?;
        Ok(Self { board: Board { tallies: Default::default(), ball, width: 0 }, bias: 0, meddles: false })
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        if std::mem::take(&mut self.meddles) {
            self.board.tallies[0].presses += 100;
            ctx.timeline.rewind(50);
        }
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        for (number, tally) in self.board.tallies.iter_mut().enumerate() {
            let input = ctx.input.player(number);
            tally.presses += u32::from(input.pressed("jump"));
            tally.releases += u32::from(input.released("jump"));
            tally.held += u32::from(input.down("jump")) + self.bias;
            tally.buffered += u32::from(input.pressed_within("jump", 10));
            tally.steered += input.axis("run");
        }
        self.board.width = ctx.window.size().x + u32::from(ctx.time.is_paused()) + ctx.time.scale() as u32;
        if ctx.input.player(1).pressed("jump") {
            ctx.physics.set_velocity(self.board.ball, vec2(240.0, 0.0));
        }
        if ctx.input.player(1).down(Key::S) {
            ctx.saves.store(LAST_WORD, &ctx.time.steps())?;
        }
        if ctx.input.player(1).pressed(Key::Q) {
            ctx.quit();
        }
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("board", &mut self.board);
    }
}

type Machine = app::Harness<Counter>;

fn status(machine: &Machine) -> &NetStatus {
    &machine.view().net.status
}

fn steps(machine: &Machine) -> u64 {
    machine.view().time.steps()
}

/// As from a menu.
fn open(plan: Match, change: impl FnOnce(&mut Config)) -> Machine {
    let mut machine = Machine::with(change).unwrap();
    machine.parts_mut().0.frame_context().net.start(plan);
    machine.advance(1).unwrap();
    machine
}

fn invitation(host: &Machine) -> Match {
    Match::join(&status(host).address, &status(host).code)
}

fn run_until(machines: &mut [&mut Machine], is_done: impl Fn(&Machine) -> bool) {
    wait_for("the match", || {
        (0..4).for_each(|_| machines.iter_mut().for_each(|machine| machine.advance(1).unwrap()));
        machines.iter().all(|machine| is_done(machine)).then_some(())
    });
}

fn run_for(machines: &mut [&mut Machine], more: u64) {
    let goal = machines.iter().map(|machine| steps(machine)).max().unwrap() + more;
    run_until(machines, |machine| steps(machine) >= goal && status(machine).stage == Stage::Playing);
}

fn pair(change: impl Fn(&mut Config)) -> (Machine, Machine) {
    let mut host = open(Match::host("127.0.0.1:0", 2), &change);
    let mut guest = open(invitation(&host), &change);
    run_for(&mut [&mut host, &mut guest], 10);
    (host, guest)
}

fn presses(machine: &Machine) -> [u32; 4] {
    machine.game().board.tallies.each_ref().map(|tally| tally.presses)
}

#[test]
fn scripts_land_on_the_same_steps_online_as_they_do_at_one_machine() {
    let folder = tempfile::tempdir().unwrap();
    let lines = |player: u64| {
        let mut random = Random::new(player);
        let mut line = |_| {
            let (edge, key) = (
                ["down", "up", "tap"][random.below(3) as usize],
                ["Space", "A", "D"][random.below(3) as usize],
            );
            format!("{} {edge} {key}", random.range(0.0..7.0))
        };
        (0..80).map(&mut line).collect::<Vec<_>>()
    };
    let with = |name: &str, script: String| {
        let script = crate::process::write(folder.path(), name, &script);
        move |config: &mut Config| {
            (config.script, config.steps, config.net_lag) =
                (Some(script), Some(900), Duration::from_millis(100))
        }
    };
    let together =
        (0..2).flat_map(|player| lines(player).into_iter().map(move |line| format!("{line} {player}\n")));
    let mut local = Machine::with(with("both", together.collect())).unwrap();
    local.advance(2000).unwrap();

    let mut host = open(Match::host("127.0.0.1:0", 2), with("host", lines(0).join("\n")));
    host.advance(300).unwrap();
    let mut guest = open(invitation(&host), with("guest", lines(1).join("\n")));
    run_until(&mut [&mut host, &mut guest], Machine::has_quit);
    assert!(presses(&local)[1] > 5 && status(&host).delay_steps > 0, "the delay has followed the ping");
    assert_eq!(
        [&host, &guest].map(|machine| &machine.game().board.tallies),
        [&local.game().board.tallies; 2]
    );
}

#[test]
fn a_guests_on_screen_controls_work_their_own_player() {
    let (mut host, mut guest) = pair(|config| config.net_lag = Duration::from_millis(100));
    let mut controls = engine_kit::TouchControls::new().stick(["left", "right", "", ""]).button("jump", "A");
    controls.update(&mut guest.parts_mut().0.frame_context(), true);
    for (finger, action) in [(0, "left"), (1, "jump")] {
        guest.touch(finger, guest.view().input.touch_pixel(action).unwrap());
    }
    run_for(&mut [&mut host, &mut guest], 60);
    (0..2).for_each(|finger| guest.lift(finger));
    run_for(&mut [&mut host, &mut guest], 120);
    let [hosts, guests, ..] = &host.game().board.tallies;
    assert_eq!((hosts, guests), (&Tally::default(), &guest.game().board.tallies[1]));
    assert!(guests.held > 30, "{guests:?}");
    assert_eq!((guests.presses, guests.releases, guests.steered), (1, 1, -(guests.held as f32)));
}

#[test]
fn players_share_a_machine_join_late_leave_and_come_back() {
    let mut host = open(Match { start_with: 3, local_players: 2, ..Match::host("127.0.0.1:0", 4) }, |_| {});
    host.tap(Key::Space);
    host.advance(50).unwrap();
    assert_eq!((status(&host).stage, steps(&host)), (Stage::Waiting, 0));
    let mut early = open(invitation(&host), |_| {});
    run_for(&mut [&mut host, &mut early], 20);
    host.tap(Key::W);
    early.tap(Key::Space);
    run_for(&mut [&mut host, &mut early], 100);

    let mut late = open(invitation(&host), |_| {});
    run_for(&mut [&mut host, &mut early, &mut late], 50);
    late.tap(Key::Space);
    run_for(&mut [&mut host, &mut early, &mut late], 100);
    assert_eq!([&host, &early, &late].map(presses), [[0, 1, 1, 1]; 3]);
    let who = status(&early).players.iter().map(|player| (player.number, player.is_local));
    assert!(who.eq([(0, false), (1, false), (2, true), (3, false)]));

    // The early one's line goes dead, and the other two play on.
    run_until(&mut [&mut host, &mut late], |machine| status(machine).players.len() == 3);
    run_for(&mut [&mut host, &mut late], 50);
    assert_eq!(status(&host).news, "player 3 lost the connection");
    run_until(&mut [&mut host, &mut early, &mut late], |machine| status(machine).players.len() < 4);
    assert_eq!(status(&early).ending, Some(Ending::ConnectionLost));
    early.parts_mut().0.frame_context().net.start(invitation(&host));
    run_until(&mut [&mut host, &mut early, &mut late], |machine| status(machine).players.len() == 4);
    run_for(&mut [&mut host, &mut early, &mut late], 50);
    early.tap(Key::Space);
    run_for(&mut [&mut host, &mut early, &mut late], 100);
    assert_eq!([&host, &early, &late].map(presses), [[0, 1, 2, 1]; 3]);

    host.parts_mut().0.frame_context().net.leave();
    run_until(&mut [&mut host, &mut early, &mut late], |machine| status(machine).stage == Stage::Offline);
    assert_eq!(
        [&host, &late].map(|machine| status(machine).ending.clone()),
        [Some(Ending::Left), Some(Ending::OthersLeft)]
    );
    let before = steps(&late);
    late.advance(10).unwrap();
    assert_eq!(steps(&late), before + 10, "it goes on offline");
}

#[test]
fn pause_scale_the_window_the_timeline_and_frame_update_cannot_split_a_match() {
    let (mut host, mut guest) = pair(|_| {});
    let said = warnings(|| {
        let (engine, game) = guest.parts_mut();
        game.meddles = true;
        engine.time_mut().set_scale(0.0);
        engine.time_mut().set_paused(true);
        guest.send(WindowEvent::Resized(uvec2(300, 200)));
        guest.press(Key::Space);
        run_for(&mut [&mut host, &mut guest], 300);
    });
    assert!(
        said.len() == 2 && said[0].contains("was undone") && said[1].contains("does not rewind"),
        "{said:?}"
    );
    assert!(guest.view().time.is_paused());
    assert_eq!((guest.game().board.width, &guest.game().board.tallies), (1280 + 1, &Default::default()));
}

fn last_word(folder: &Path) -> Option<u64> {
    let mut reader = Machine::with(|config| config.data_dir = Some(folder.into())).unwrap();
    reader.parts_mut().0.frame_context().saves.load(LAST_WORD).unwrap()
}

#[test]
fn a_save_and_a_quit_wait_until_their_step_is_certain() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = open(Match::host("127.0.0.1:0", 2), |config| config.data_dir = Some(folder.path().into()));
    let mut guest = open(invitation(&host), |_| {});
    run_for(&mut [&mut host, &mut guest], 10);
    guest.press(Key::S);
    run_for(&mut [&mut host, &mut guest], 100);

    // The guest lets go, and the host runs on in the belief that the key is still held.
    guest.release(Key::S);
    let last_held = steps(&guest) - 1 + u64::from(status(&guest).delay_steps);
    run_until(&mut [&mut host], |host| steps(host) > last_held + 5);
    assert!(last_word(folder.path()) <= Some(last_held));
    run_for(&mut [&mut host, &mut guest], 100);
    assert_eq!(last_word(folder.path()), Some(last_held));

    guest.tap(Key::Q);
    guest.advance(20).unwrap();
    assert!(!guest.has_quit());
    run_until(&mut [&mut host, &mut guest], Machine::has_quit);
}

#[test]
fn a_corrected_body_is_drawn_gliding_to_its_place() {
    let (mut host, mut guest) = pair(|_| {});
    // The host runs ahead, so it has guessed wrong however fast the packets are.
    let ahead = steps(&guest) + 24;
    run_until(&mut [&mut host], |host| steps(host) >= ahead);
    guest.tap(Key::Space);
    let (ball, mut seen) = (host.game().board.ball, vec![[0.0; 2]]);
    wait_for("the ball to be on its way", || {
        guest.advance(1).unwrap();
        host.advance(1).unwrap();
        seen.push([
            host.view().pose(ball).unwrap().position.x,
            host.view().physics.position(ball).unwrap().x,
        ]);
        (seen[seen.len() - 1][1] > 240.0).then_some(())
    });
    let [drawn, real] =
        [0, 1].map(|which| seen.windows(2).map(|pair| pair[1][which] - pair[0][which]).fold(0.0, f32::max));
    // A step is 2 pixels, and a frame may have two.
    assert!(real > 6.0 && drawn < 4.0 + real / 6.0, "it jumped {real}, and was drawn jumping {drawn}");
    assert!((seen[seen.len() - 1][1] - seen[seen.len() - 1][0]).abs() < 2.5);
}

#[test]
fn a_desync_ends_the_match_for_all_and_one_command_names_the_field() {
    let folder = tempfile::tempdir().unwrap();
    let (mut host, mut guest) = pair(|config| config.data_dir = Some(folder.path().into()));
    run_for(&mut [&mut host, &mut guest], 100);
    let from = steps(&guest);
    guest.parts_mut().1.bias = 1;
    run_until(&mut [&mut host, &mut guest], |machine| status(machine).stage == Stage::Offline);

    let Some(Ending::Desync(step)) = status(&host).ending else { panic!("{:?}", status(&host)) };
    assert!(status(&guest).ending == status(&host).ending && step.abs_diff(from) <= 40, "{step} for {from}");
    let files = [1, 2].map(|player| folder.path().join(format!("desync-{step}-player-{player}.world")));
    let told = String::from_utf8(game().arg("--compare").args(files).output().unwrap().stdout).unwrap();
    assert!(told.starts_with("`board.tallies[0].held`: 0, but "), "{told}");
}

#[test]
fn two_players_share_a_keyboard_and_each_can_rebind() {
    let mut local = Machine::new().unwrap();
    let tap = |local: &mut Machine, key| {
        local.tap(key);
        local.advance(1).unwrap();
        presses(local)
    };
    assert_eq!([Key::Space, Key::W].map(|key| tap(&mut local, key)), [[1, 0, 0, 0], [1, 1, 0, 0]]);
    local.parts_mut().0.frame_context().input.rebind("jump@1", Key::E).unwrap();
    assert_eq!([Key::W, Key::E].map(|key| tap(&mut local, key)), [[1, 1, 0, 0], [1, 2, 0, 0]]);
    local.hold_for(3, Key::Space, true);
    local.send(InputEvent::AsPlayer(200, Key::Space.into(), true));
    local.advance(1).unwrap();
    assert_eq!(presses(&local), [1, 2, 0, 1]);
    assert!(
        local.engine().input().step_input() != &StepInput::default()
            && local.engine().net().bytes_sent() == 0
    );
}
