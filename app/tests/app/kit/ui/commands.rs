//! A command reaches one step, however that step comes to run.

use std::time::Duration;

use engine_core::net::Stage;
use engine_core::testing::wait_for;

use super::*;

/// Writes down each command, which is a text, and counts the clicks that get past its button.
#[derive(Default)]
struct Scribe {
    ui: Ui,
    heard: Vec<(usize, String)>,
    clicks: u32,
}

impl GameLogic for Scribe {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self::default())
    }

    fn frame_update(&mut self, ctx: &mut Context) -> Result {
        self.ui.show(ctx, |ui, _| {
            ui.overlay("hud", Anchor::Center, |ui| {
                if ui.button("Wave").chosen() {
                    ui.send(&format!("wave of {}", ui.player()));
                }
            });
        });
        Ok(())
    }

    fn before_physics_update(&mut self, ctx: &mut Context) -> Result {
        for player in 0..3 {
            self.heard.extend(ctx.input.player(player).commands().into_iter().map(|text| (player, text)));
        }
        self.clicks += u32::from(ctx.input.pressed(MouseButton::Left));
        if ctx.input.pressed(Key::R) {
            ctx.timeline.rewind(20);
        }
        Ok(())
    }

    fn state(&mut self, state: &mut State) {
        state.rewound("heard", &mut self.heard);
        state.rewound("clicks", &mut self.clicks);
    }
}

type Machine = Harness<Scribe>;

fn say(machine: &mut Machine, text: &str) {
    machine.parts_mut().0.frame_context().input.send(0, &text);
}

fn heard(machine: &Machine, player: usize) -> Vec<&str> {
    machine.game().heard.iter().filter(|(who, _)| *who == player).map(|(_, text)| &**text).collect()
}

fn wave(machine: &mut Machine) {
    let button = machine.game().ui.find("Wave").unwrap().center();
    Pointer::Mouse.trace(machine, &[button]);
}

#[test]
fn a_command_outlasts_a_pause_and_runs_again_in_a_rewind_unless_that_undoes_it() {
    let mut game = Machine::with(|config| config.sync_test = true).unwrap();
    game.advance(5).unwrap();
    game.parts_mut().0.time_mut().set_paused(true);
    ["one", "two"].into_iter().for_each(|text| say(&mut game, text));
    game.advance(5).unwrap();
    assert_eq!(heard(&game, 0), [""; 0]);
    game.parts_mut().0.time_mut().set_paused(false);
    game.advance(30).unwrap();
    say(&mut game, "undone");
    game.advance(5).unwrap();
    assert_eq!(heard(&game, 0), ["one", "two", "undone"]);
    tap(&mut game, [Key::R]);
    game.advance(60).unwrap();
    assert_eq!(heard(&game, 0), ["one", "two"]);
}

#[test]
fn a_replay_types_the_same_name_and_moves_the_same_gems() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut game = named(|config| config.record = Some(file.to_path_buf()));
    tap(&mut game, [Key::I]);
    let path = ["Ruby", "Sell"].map(|text| place(&game, text));
    Pointer::Finger.trace(&mut game, &path);
    let played = game.game().heroes.clone();
    game.finish().unwrap();

    let mut replay = Harness::<Inventory>::with(|config| config.replay = Some(file.to_path_buf())).unwrap();
    replay.advance(u64::MAX).unwrap();
    assert_eq!((&replay.game().heroes, &*played[0].name, played[0].gold), (&played, "Ada", 1));
}

fn open(plan: Match, change: impl FnOnce(&mut Config)) -> Machine {
    let mut machine = Machine::with(|config| {
        (config.net_lag, config.net_loss) = (Duration::from_millis(150), 0.05);
        change(config);
    })
    .unwrap();
    machine.parts_mut().0.frame_context().net.start(plan);
    machine.advance(1).unwrap();
    machine
}

fn run_until(machines: &mut [&mut Machine], mut is_done: impl FnMut(&mut Machine) -> bool) {
    wait_for("the match", || {
        (0..4).for_each(|_| machines.iter_mut().for_each(|machine| machine.advance(1).unwrap()));
        machines.iter_mut().all(|machine| is_done(machine)).then_some(())
    });
}

#[test]
fn online_each_command_arrives_once_and_in_order_even_across_a_late_join() {
    let mut host = open(Match { start_with: 2, ..Match::host("127.0.0.1:0", 3) }, |_| {});
    let status = &host.view().net.status;
    let invitation = Match::join(&status.address, &status.code);
    let mut guest = open(invitation.clone(), |_| {});
    let name = "名前".repeat(160);
    say(&mut guest, &name);
    run_until(&mut [&mut host, &mut guest], |machine| heard(machine, 1) == [&name]);

    // The guest talks on without a break, so that the new round cuts some commands off on their way.
    let (mut late, mut said) = (open(invitation, |_| {}), vec![name]);
    wait_for("the third player", || {
        if said.len() < heard(&guest, 1).len() + 8 {
            say(&mut guest, said.push_mut(format!("{} {}", said.len(), "-".repeat(said.len() % 50))));
        }
        [&mut host, &mut guest, &mut late].into_iter().for_each(|machine| machine.advance(2).unwrap());
        (late.view().net.status.stage == Stage::Playing).then_some(())
    });
    say(&mut guest, said.push_mut("last".into()));
    [&mut host, &mut late].into_iter().for_each(wave);
    let has_all = |machine: &mut Machine| {
        heard(machine, 1).contains(&"last") && heard(machine, 0).len() + heard(machine, 2).len() >= 2
    };
    run_until(&mut [&mut host, &mut guest, &mut late], has_all);
    for machine in [&host, &guest, &late] {
        assert_eq!(heard(machine, 1), said);
        assert_eq!(
            (heard(machine, 0), heard(machine, 2), machine.game().clicks),
            (vec!["wave of 0"], vec!["wave of 2"], 0)
        );
    }
}

#[test]
fn a_recorded_match_replays_its_commands_and_one_cut_off_by_leaving_runs_offline() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let hosting = |config: &mut Config| {
        (config.record, config.online) = (Some(file.to_path_buf()), Some(Match::host("127.0.0.1:0", 2)))
    };
    let mut host = Machine::with(hosting).unwrap();
    host.advance(1).unwrap();
    let status = &host.view().net.status;
    let mut guest = open(Match::join(&status.address, &status.code), |_| {});
    run_until(&mut [&mut host, &mut guest], |machine| machine.view().net.status.stage == Stage::Playing);
    [&mut host, &mut guest].into_iter().for_each(wave);
    run_until(&mut [&mut host, &mut guest], |machine| machine.game().heard.len() == 2);
    let played = host.game().heard.clone();
    host.finish().unwrap();

    say(&mut guest, &"long".repeat(250));
    guest.advance(2).unwrap();
    guest.parts_mut().0.frame_context().net.leave();
    guest.advance(10).unwrap();
    assert_eq!(guest.game().heard.iter().filter(|(_, text)| text.len() == 1000).count(), 1);

    let mut replay = Machine::with(|config| config.replay = Some(file.to_path_buf())).unwrap();
    replay.advance(u64::MAX).unwrap();
    assert_eq!((&replay.game().heard, replay.game().clicks), (&played, 0));
}
