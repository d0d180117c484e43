use engine_core::testing::{Desktop, wait_for};

use crate::probe::{Probe, count};

/// X key codes, which name a place whatever the layout.
const AT_W: u8 = 25;
const AT_E: u8 = 26;
const AT_BRACKET_LEFT: u8 = 34;

/// Taps F9 and returns all that came before it.
fn so_far(desktop: &Desktop, probe: &mut Probe) -> Vec<String> {
    desktop.xdotool("key F9");
    probe.until("Key(F9, false)")
}

fn text(lines: &[String]) -> String {
    lines.iter().filter_map(|line| line.strip_prefix("Input(Typed(Char('")?.chars().next()).collect()
}

fn french_probe() -> Option<(Desktop, Probe)> {
    let (desktop, mut probe, _) = Probe::focused()?;
    // xdotool's keyboard takes a layout only once it has been used.
    so_far(&desktop, &mut probe);
    desktop.run("setxkbmap", &["fr"]).expect("setxkbmap runs");
    Some((desktop, probe))
}

pub fn keys_buttons_and_the_cursor_arrive() {
    let Some((desktop, mut probe, window)) = Probe::focused() else { return };
    desktop.xdotool(&format!("mousemove --window {window} 30 40 click 3 click 4 key Right key Shift_L+a"));
    probe.until("CursorAt(Vec2(30.0, 40.0))");
    for event in
        ["Mouse(Right, true)", "Mouse(Right, false)", "Wheel(Vec2(-0.0, -1.0))", "Key(ArrowRight, true)"]
    {
        probe.until(event);
    }
    for event in
        ["Typed(Right)", "Key(ArrowRight, false)", "Key(ShiftLeft, true)", "Key(A, true)", "Char('A')"]
    {
        probe.until(event);
    }
}

pub fn a_notch_that_comes_as_a_click_counts_once() {
    let Some((desktop, mut probe, window)) = Probe::focused() else { return };
    desktop.xdotool(&format!("mousemove --window {window} 30 40 click 4 click 4 click 5 key a"));
    let lines = probe.until("Key(A, true)");
    assert_eq!((count(&lines, "Wheel(Vec2(-0.0, -1.0))"), count(&lines, "Wheel(")), (2, 3));
}

pub fn a_key_that_goes_down_during_the_wait_reaches_the_next_frame() {
    let Some((desktop, mut probe, _)) = Probe::focused() else { return };
    for _ in 0..5 {
        probe.say("wait");
        probe.until("waiting");
        desktop.xdotool("key space");
        // By the time that the server has served another client, it has sent the key.
        desktop.xdotool("getwindowfocus");
        assert_eq!(count(&probe.order("go on"), "Key(Space, true)"), 1);
    }
}

pub fn a_held_key_repeats_as_text_but_is_pressed_once() {
    let Some((desktop, mut probe, _)) = Probe::focused() else { return };
    desktop.xdotool("keydown x");
    let lines: Vec<_> = (0..3).flat_map(|_| probe.until("Char('x')")).collect();
    assert_eq!((count(&lines, "Key(X, true)"), count(&lines, "Key(X, false)")), (1, 0));
}

pub fn a_key_held_while_focus_goes_and_returns_is_not_pressed_again() {
    let Some((desktop, mut probe, window)) = Probe::focused() else { return };
    desktop.xdotool("keydown x");
    probe.until("Key(X, true)");
    let mut other = Probe::spawn(&mut Probe::command(Some(&desktop), "window"));
    probe.until("Focused(false)");
    other.until("Char('x')");

    desktop.xdotool(&format!("windowactivate {window}"));
    let mut lines = probe.until("Focused(true)");
    // The key is repeating, as the other window saw. Nothing can be waited for: nothing should come.
    desktop.xdotool("sleep 0.3 keyup x");
    lines.extend(so_far(&desktop, &mut probe));
    assert_eq!((count(&lines, "Key(X, true)"), &*text(&lines)), (0, ""));

    desktop.xdotool("key x");
    probe.until("Key(X, true)");
}

pub fn on_azerty_the_key_at_w_is_w_and_types_z() {
    let Some((desktop, mut probe)) = french_probe() else { return };
    desktop.xdotool(&format!("key {AT_W}"));
    let lines = probe.until("Key(W, false)");
    assert_eq!((count(&lines, "KeyCap(W, 'z')"), count(&lines, "Key(W, true)")), (1, 1));
    assert!(text(&lines).starts_with('z'));
}

pub fn text_entry_composes_dead_keys_and_ignores_shortcuts() {
    let Some((desktop, mut probe)) = french_probe() else { return };
    for order in ["nothing", "text"] {
        probe.order(order);
        probe.order("nothing");
        desktop.xdotool(&format!("key {AT_BRACKET_LEFT} {AT_E} Control_L+c Tab BackSpace"));
        let lines = so_far(&desktop, &mut probe);
        assert_eq!((&*text(&lines), count(&lines, "Typed(Backspace)")), ("ê", 1), "after {order}");
    }
}

pub fn a_locked_cursor_reports_motion_and_returns_to_its_place() {
    let Some((desktop, mut probe, window)) = Probe::focused() else { return };
    desktop.xdotool(&format!("mousemove --window {window} 30 40"));
    probe.until("CursorAt(Vec2(30.0, 40.0))");
    let cursor_x =
        || desktop.xdotool("getmouselocation").split([':', ' ']).nth(1).unwrap().parse::<i32>().unwrap();
    let left_edge = cursor_x() - 30;

    probe.order("lock");
    desktop.xdotool("mousemove_relative 500 0 mousemove_relative 500 0 mousemove_relative 500 0");
    let lines = so_far(&desktop, &mut probe);
    assert_eq!((count(&lines, "LockedMotion(Vec2(500.0, 0.0))"), count(&lines, "CursorAt")), (3, 0));
    assert_eq!(cursor_x() - left_edge, 319, "it stays inside");

    probe.order("free");
    wait_for("the cursor to return", || (cursor_x() - left_edge == 30).then_some(()));
    desktop.xdotool("mousemove_relative 500 0");
    assert_eq!(cursor_x() - left_edge, 530, "it can leave");
}

pub fn the_layout_is_known_before_any_key_is_pressed() {
    let Some(desktop) = Desktop::start() else { return };
    desktop.run("setxkbmap", &["fr"]).expect("setxkbmap runs");
    let first_frame = Probe::spawn(&mut Probe::command(Some(&desktop), "window")).until("display");
    for cap in ["KeyCap(W, 'z')", "KeyCap(Q, 'a')", "KeyCap(Semicolon, 'm')", "KeyCap(Digit2, 'é')"] {
        assert_eq!(count(&first_frame, cap), 1, "{cap}");
    }
}
