use std::time::Duration;

use engine_core::TimedEvent;
use engine_core::input::{InputEvent, InputSystem, MAX_PLAYERS, PadChange, PadEvent, PadId};
use engine_core::prelude::*;

use crate::rig::{Rig, down, edges, warnings};

fn pad(id: u32, event: PadEvent) -> TimedEvent {
    InputEvent::Pad(PadId(id), event).into()
}

fn plug(id: u32) -> TimedEvent {
    pad(id, PadEvent::Connected { name: format!("Pad {id}"), rumbles: id != 0 })
}

fn unplug(id: u32) -> TimedEvent {
    pad(id, PadEvent::Disconnected)
}

fn south(id: u32) -> TimedEvent {
    pad(id, PadEvent::Button(PadButton::South, 1.0))
}

fn stick(position: Vec2) -> TimedEvent {
    pad(0, PadEvent::Stick(Stick::Left, position))
}

fn who_jumped(input: &dyn Input) -> Vec<usize> {
    (0..MAX_PLAYERS).filter(|number| input.player(*number).pressed("jump")).collect()
}

#[test]
fn the_dead_zone_is_round_and_rescaled_and_keeps_angles() {
    let mut rig = Rig::new();
    for degrees in (0..360).step_by(5) {
        let direction = Vec2::from_angle((degrees as f32).to_radians());
        // Some pads reach the corners of a square.
        for (raw, expected) in [(0.14, 0.0), (0.16, 0.01176), (0.575, 0.5), (1.0, 1.0), (1.4, 1.0)] {
            let input = rig.frame([stick(direction * raw)]);
            for seen in [input.stick(Stick::Left), input.vector("move")] {
                assert!(seen.abs_diff_eq(direction * expected, 1e-5), "{raw} at {degrees}° gave {seen}");
                assert!(seen.length() <= 1.0 + f32::EPSILON);
            }
        }
    }
}

#[test]
fn the_dead_zone_is_a_setting() {
    let mut rig = Rig::new();
    rig.input.set_bindings(Bindings { dead_zone: 0.5, ..crate::rig::bindings() }).unwrap();
    assert_eq!([0.5, 0.75].map(|x| rig.frame([stick(vec2(x, 0.0))]).axis("run")), [0.0, 0.5]);
}

#[test]
fn a_trigger_that_trembles_at_the_threshold_is_one_press() {
    let mut rig = Rig::new();
    let seen = [0.1, 0.58, 0.56, 0.59, 0.52, 0.45]
        .map(|value| edges(rig.frame([pad(0, PadEvent::Button(PadButton::RightTrigger, value))]), "fire"));
    let held = [false, true, false];
    assert_eq!(seen, [[false; 3], [true, true, false], held, held, held, [false, false, true]]);
}

#[test]
fn unplugging_leaves_a_pad_neutral_with_one_release_and_plugging_in_just_works() {
    let change = |connected| [PadChange { player: 0, connected, name: "Pad 0".into() }];
    let look =
        |input: &mut dyn Input| (edges(input, "jump"), input.vector("move"), input.player(0).has_pad());
    let mut rig = Rig::new();
    rig.frame([plug(0), stick(Vec2::X), south(0)]);
    rig.step(look);

    let input = rig.frame([unplug(0), unplug(0), south(0)]);
    assert_eq!(input.pad_changes(), change(false));
    assert_eq!(look(input), ([false, false, true], Vec2::ZERO, false));
    assert_eq!(rig.step(look), ([false, false, true], Vec2::ZERO, false));
    let input = rig.frame([]);
    assert_eq!((input.pad_changes().len(), input.released("jump")), (0, false));

    let input = rig.frame([plug(0), plug(0), stick(Vec2::Y), south(0)]);
    assert_eq!(input.pad_changes(), change(true));
    assert_eq!(look(input), ([true, true, false], Vec2::Y, true));
}

#[test]
fn players_keep_their_pads_across_unplugging_in_any_order() {
    let mut rig = Rig::new();
    rig.frame([plug(5), plug(6), plug(7), unplug(5), unplug(6)]);
    assert_eq!(who_jumped(rig.frame([south(7)])), [2]);
    assert_eq!(who_jumped(rig.frame([plug(6), south(6)])), [1]);
    assert_eq!(who_jumped(rig.frame([plug(9), south(9)])), [0], "a spare replaces the missing pad");
    assert_eq!(who_jumped(rig.frame([plug(5), south(5)])), [3]);
}

#[test]
fn a_pad_can_be_moved_to_make_room_for_a_player_at_the_keyboard() {
    let mut rig = Rig::new();
    rig.frame([plug(0), stick(Vec2::X)]).swap_pads(0, 1);
    let look =
        |input: &mut dyn Input| [0, 1].map(|n| (input.player(n).axis("run"), input.player(n).has_pad()));
    assert_eq!(look(rig.frame([down(Key::A)])), [(-1.0, false), (1.0, true)]);
    assert_eq!(rig.step(look), [(-1.0, false), (1.0, true)]);
    assert_eq!(who_jumped(rig.frame([unplug(0), plug(0), south(0)])), [1]);
}

#[test]
fn pads_and_players_past_the_limit_harm_nothing() {
    let mut rig = Rig::new();
    let input = rig.frame((0..9).map(plug).chain([south(7), south(8)]));
    assert_eq!((input.pad_changes().len(), who_jumped(input)), (8, vec![7]));
    assert!(
        !input.player(usize::MAX).has_pad() && !input.player(263).down("jump") && !input.rumble(99, 1.0, 1.0)
    );
    assert_eq!(warnings(|| (0..2).for_each(|_| input.swap_pads(7, 8))).len(), 1);
    assert!(rig.frame([]).player(7).down("jump"));
}

#[test]
fn a_captured_stick_stays_unseen_until_it_returns() {
    let mut rig = Rig::new();
    rig.frame([plug(0)]).set_capturing(true);
    assert_eq!(rig.frame([stick(vec2(0.3, 0.0))]).captured(), None);
    assert_eq!(rig.frame([stick(vec2(0.8, 0.1))]).captured(), Some(PadButton::LeftStickRight.into()));
    assert_eq!(edges(rig.frame([stick(Vec2::X)]), "right"), [false; 3]);
    assert_eq!(edges(rig.frame([stick(Vec2::ZERO), stick(Vec2::X)]), "right"), [true, true, false]);
}

#[test]
fn rumble_reaches_the_players_pad_and_says_when_it_cannot() {
    let mut rig = Rig::new();
    let input = rig.frame([plug(0), plug(4)]);
    assert_eq!([0, 1, 2].map(|player| input.rumble(player, 7.0, 0.25)), [false, true, false]);
    let lines = warnings(|| (0..2).for_each(|_| assert!(!input.rumble(1, f32::NAN, 1.0))));
    assert_eq!(lines, ["rumble: refused a strength of NaN for 1 seconds"]);
    assert!(input.rumble(1, 0.5, 1e30) && input.rumble(1, 0.5, -1.0));
    let asked = [(1.0, 250), (0.5, 60_000), (0.5, 0)];
    assert_eq!(
        rig.input.pads_mut().0,
        asked.map(|(strength, ms)| (PadId(4), strength, Duration::from_millis(ms)))
    );
}

#[test]
fn a_resimulated_step_gets_the_same_answer_from_rumble_and_shakes_nothing() {
    let mut rig = Rig::new();
    rig.frame([plug(1)]);
    assert!(rig.step(|input| input.rumble(0, 1.0, 1.0)));
    let stored = rig.input.step_input().clone();
    for events in [vec![], vec![unplug(1)]] {
        rig.frame(events);
        rig.input.begin_given_step(&stored);
        assert!(rig.input.rumble(0, 1.0, 1.0));
        rig.input.end_step();
    }
    assert_eq!(rig.input.pads_mut().0.len(), 1);
}
