//! Timers, cooldowns, easings and tweens.

use engine_core::prelude::*;
use engine_kit::prelude::*;

#[test]
fn timer_rings_on_the_exact_step_at_any_rate() {
    for hz in [30, 50, 60, 100, 120, 140, 240, 1000] {
        for tenths in 1..=30 {
            let mut timer = Timer::once(tenths as f32 / 10.0);
            let rung: Vec<_> = (1..=4 * hz).filter(|_| timer.tick(1.0 / hz as f32)).collect();
            assert_eq!(rung, [tenths * hz / 10], "{tenths} tenths at {hz} Hz");
            assert_eq!((timer.is_finished(), timer.fraction(), timer.remaining()), (true, 1.0, 0.0));
        }
    }
}

#[test]
fn repeating_timer_keeps_its_rate_when_the_period_is_no_whole_number_of_steps() {
    for (period, expected) in [(0.07, 1000), (0.001, 70_000), (0.1, 700)] {
        let mut timer = Timer::every(period);
        let rings: u32 = (0..70 * 120).map(|_| u32::from(timer.tick(1.0 / 120.0)) * timer.rings()).sum();
        assert_eq!(rings, expected);
    }
}

#[test]
fn timer_ignores_ticks_that_are_no_length_of_time() {
    let mut timer = Timer::once(1.0);
    assert!(![f32::NAN, f32::INFINITY, -5.0].into_iter().any(|seconds| timer.tick(seconds)));
    assert!(!timer.tick(0.5) && timer.tick(0.5));
}

#[test]
fn cooldown_allows_one_use_a_period() {
    let mut gun = Cooldown::new(0.25);
    let shots: Vec<_> = (0..100).filter(|_| (gun.trigger(), gun.tick(1.0 / 120.0)).0).collect();
    assert_eq!(shots, [0, 30, 60, 90]);
}

#[test]
fn every_easing_runs_from_0_to_1_without_a_jump() {
    use Ease::*;
    let families = [
        [InSine, OutSine, InOutSine],
        [InQuad, OutQuad, InOutQuad],
        [InCubic, OutCubic, InOutCubic],
        [InBack, OutBack, InOutBack],
        [InElastic, OutElastic, InOutElastic],
        [InBounce, OutBounce, InOutBounce],
    ];
    for [ease_in, ease_out, both] in families {
        assert!(ease_in.at(0.25) < 0.25 && ease_out.at(0.75) > 0.75, "{ease_in:?}");
        assert!((both.at(0.5) - 0.5).abs() < 1e-5, "{both:?}");
    }
    for ease in families.into_iter().flatten() {
        assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|fraction| ease.at(fraction)), [0.0, 0.0, 1.0, 1.0]);
        let at = |thousandths: i32| ease.at(thousandths as f32 / 1000.0);
        assert!((0..1000).all(|step| (at(step + 1) - at(step)).abs() < 0.02), "{ease:?}");
    }
}

#[test]
fn tween_arrives_once_and_exactly() {
    let mut tween = Tween::new(vec2(0.1, 1e6), vec2(0.7, 0.3), 0.5).ease(Ease::OutElastic);
    assert_eq!((0..120).filter(|_| tween.tick(1.0 / 120.0)).count(), 1);
    assert_eq!(tween.value(), vec2(0.7, 0.3));
}

#[test]
fn tween_loops_returns_and_changes_course() {
    let path = |mut tween: Tween<f32>| [0.25, 1.0, 1.0, 2.0].map(|time| (tween.tick(time), tween.value()).1);
    assert_eq!(path(Tween::new(0.0, 4.0, 1.0).looping()), [1.0; 4]);
    assert_eq!(path(Tween::new(0.0, 4.0, 1.0).ping_pong()), [1.0, 3.0, 1.0, 1.0]);

    let mut tween = Tween::new(0.0, 4.0, 1.0);
    tween.tick(0.5);
    tween.go_to(10.0);
    tween.go_to(f32::NAN);
    assert_eq!(path(tween), [4.0, 10.0, 10.0, 10.0]);
}
