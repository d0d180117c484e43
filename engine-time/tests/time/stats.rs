use engine_core::Config;
use engine_core::time::{Time, TimeSystem};
use engine_time::ManualTime;

use crate::rig::{assert_near, ms};
use crate::steps::frame;

#[test]
fn fps_is_frames_over_time_not_a_mean_of_rates() {
    let mut time = ManualTime::with_frames(&Config::default(), [ms(8.0), ms(32.0)].into_iter().cycle());
    (0..200).for_each(|_| frame(&mut time, |_, _| {}));
    assert_eq!((time.stats().fps, time.stats().frame_ms.max), (50.0, 32.0));
}

#[test]
fn the_read_out_changes_once_a_second_and_forgets_older_frames() {
    let mut time = ManualTime::with_frames(&Config::default(), [ms(100.0); 10]);
    for count in 1..=70 {
        frame(&mut time, |_, _| {});
        assert_eq!(
            time.stats().fps,
            if count < 10 {
                0.0
            } else if count < 70 {
                10.0
            } else {
                60.0
            }
        );
    }
    assert_near(time.stats().frame_ms.max, 16.667, 0.001);
    assert_near(time.run_stats().frames.frame_ms.p50, 16.667, 0.001);
    assert_eq!(time.run_stats().frames.frame_ms.max, 100.0);
}

#[test]
fn percentiles_of_the_whole_run_are_right_to_a_fifth_of_a_percent() {
    let lengths = (0..10_000).map(|count| ms(f64::from(count * 7919 % 10_000 + 1) / 100.0));
    let mut time = ManualTime::with_frames(&Config::default(), lengths);
    (0..10_000).for_each(|_| frame(&mut time, |_, _| {}));
    let found = time.run_stats().frames.frame_ms;
    for (found, expected) in [(found.p50, 50.0), (found.p90, 90.0), (found.p99, 99.0), (found.max, 100.0)] {
        assert_near(found / expected, 1.0, 0.002);
    }
}

#[test]
fn frames_of_no_length_or_of_hours_are_counted() {
    let mut time = ManualTime::with_frames(&Config::default(), [ms(0.0), ms(7.2e6)]);
    frame(&mut time, |_, _| {});
    assert_eq!(time.run_stats().frames.fps, 0.0);
    frame(&mut time, |_, _| {});
    let found = time.run_stats().frames.frame_ms;
    assert_eq!((found.p50, found.p99), (0.0, 7.2e6));
}
