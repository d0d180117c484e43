//! The driver and its windows. A real window needs a process's main thread, so this binary starts
//! itself again as the [`probe`], on a display of its own, and has its own small test runner.

mod ending;
mod keys;
mod probe;
mod shape;

use std::process::ExitCode;

macro_rules! tests {
    ($($module:ident::$test:ident),* $(,)?) => {
        [$((concat!(stringify!($module), "::", stringify!($test)), $module::$test as fn())),*]
    };
}

fn main() -> ExitCode {
    if let Ok(role) = std::env::var(probe::ROLE) {
        return probe::main(&role);
    }
    let tests = tests![
        ending::the_headless_window_keeps_the_contract,
        ending::the_real_window_keeps_the_contract,
        ending::the_close_button_ends_the_run_normally,
        ending::signals_close_a_real_or_headless_window,
        ending::a_second_ctrl_c_ends_a_game_that_hangs,
        ending::a_panic_in_a_frame_still_shuts_down_once,
        ending::a_failed_start_is_the_runs_error,
        ending::no_display_is_one_line_that_names_headless,
        ending::a_missing_keyboard_library_is_one_line_that_names_it,
        keys::keys_buttons_and_the_cursor_arrive,
        keys::a_notch_that_comes_as_a_click_counts_once,
        keys::a_key_that_goes_down_during_the_wait_reaches_the_next_frame,
        keys::a_held_key_repeats_as_text_but_is_pressed_once,
        keys::a_key_held_while_focus_goes_and_returns_is_not_pressed_again,
        keys::on_azerty_the_key_at_w_is_w_and_types_z,
        keys::the_layout_is_known_before_any_key_is_pressed,
        keys::text_entry_composes_dead_keys_and_ignores_shortcuts,
        keys::a_locked_cursor_reports_motion_and_returns_to_its_place,
        shape::resizing_is_reported_down_to_the_smallest_window,
        shape::sizes_are_logical_and_reported_in_physical_pixels,
        shape::a_window_too_large_for_the_screen_is_fitted_and_centred,
        shape::the_display_is_kept_awake_on_request,
        shape::a_minimised_window_is_hidden_and_frames_go_on,
        shape::fullscreen_follows_the_game_and_the_window_manager,
        shape::a_window_can_start_in_fullscreen,
        shape::the_title_and_icon_reach_the_window_manager,
    ];
    let filter = std::env::args().nth(1).filter(|word| !word.starts_with('-')).unwrap_or_default();
    let chosen: Vec<_> = tests.into_iter().filter(|(name, _)| name.contains(&filter)).collect();
    let mut failed = 0;
    // They mostly wait, but each runs an X server.
    for batch in chosen.chunks(4) {
        let running: Vec<_> = batch.iter().map(|(name, test)| (name, std::thread::spawn(*test))).collect();
        for (name, thread) in running {
            let passed = thread.join().is_ok();
            println!("test {name} ... {}", if passed { "ok" } else { "FAILED" });
            failed += usize::from(!passed);
        }
    }
    let verdict = if failed == 0 { "ok" } else { "FAILED" };
    println!("\ntest result: {verdict}. {} passed; {failed} failed\n", chosen.len() - failed);
    ExitCode::from(u8::from(failed > 0))
}
