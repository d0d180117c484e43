use std::cell::Cell;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use engine_core::math::uvec2;
use engine_core::testing::{FakePhysics, FakeRenderer, FakeSaves, Journal, fake_subsystems};
use engine_core::{Config, Engine, Result, Starter, catch_panic};

const STARTS: [&str; 7] = [
    "window.start",
    "time.start",
    "input.start",
    "physics.start",
    "assets.start",
    "render.start",
    "audio.start",
];

fn poll<T>(future: std::pin::Pin<&mut impl Future<Output = T>>) -> Poll<T> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

fn start(config: Config, journal: &Journal, failing: Option<&'static str>) -> Result<Engine> {
    match poll(pin!(Engine::start(config, fake_subsystems(journal, 0, failing), Rc::new(FakeSaves)))) {
        Poll::Ready(engine) => engine,
        Poll::Pending => panic!("the fakes start at once"),
    }
}

fn shutdowns_of(starts: &[&str]) -> Vec<String> {
    starts.iter().rev().map(|call| call.replace("start", "shutdown")).collect()
}

#[test]
fn subsystems_start_in_order_and_shut_down_in_reverse() {
    let journal = Journal::default();
    let engine = start(Config::default(), &journal, None).unwrap();
    assert_eq!(journal.take(), STARTS);
    drop(engine);
    assert_eq!(journal.take(), shutdowns_of(&STARTS));
}

#[test]
fn a_failure_at_any_stage_shuts_down_just_the_stages_before_it() {
    for (stage, failing) in STARTS.into_iter().enumerate() {
        let journal = Journal::default();
        let error = start(Config::default(), &journal, Some(failing)).err().unwrap();
        assert_eq!(error.to_string(), format!("{failing} failed"));
        let calls = journal.take();
        assert_eq!(calls[..=stage], STARTS[..=stage]);
        assert_eq!(calls[stage + 1..], shutdowns_of(&STARTS[..stage]));
    }
}

#[test]
fn a_panic_while_starting_shuts_down_the_stages_before_it() {
    let journal = Journal::default();
    let mut subsystems = fake_subsystems(&journal, 0, None);
    subsystems.physics = Starter::new(|_| -> Result<FakePhysics> { panic!("no world") });
    let outcome = catch_panic(|| {
        Ok(poll(pin!(Engine::start(Config::default(), subsystems, Rc::new(FakeSaves)))).is_ready())
    });
    assert_eq!(outcome.unwrap_err().to_string(), "panic: no world");
    assert_eq!(journal.take()[3..], shutdowns_of(&STARTS[..3]));
}

#[test]
fn a_pending_start_finishes_before_the_next_begins() {
    let (journal, ready) = (Journal::default(), Rc::new(Cell::new(false)));
    let mut subsystems = fake_subsystems(&journal, 0, None);
    let device = ready.clone();
    subsystems.render = Starter::pending(async move |_| {
        std::future::poll_fn(|_| if device.get() { Poll::Ready(()) } else { Poll::Pending }).await;
        Ok(FakeRenderer::default())
    });
    let mut starting = pin!(Engine::start(Config::default(), subsystems, Rc::new(FakeSaves)));

    assert!(poll(starting.as_mut()).is_pending());
    assert_eq!(journal.take(), STARTS[..5]);
    ready.set(true);
    let engine = poll(starting);
    assert!(matches!(engine, Poll::Ready(Ok(_))));
    assert_eq!(journal.take(), ["audio.start"]);
}

#[test]
fn a_bad_config_is_named_before_anything_starts() {
    let good = Config::default;
    for (config, named) in [
        (Config { size: uvec2(0, 0), ..good() }, "size is 0x0"),
        (Config { physics_hz: 0, ..good() }, "physics_hz is 0"),
        (Config { pixels_per_meter: f32::NAN, ..good() }, "pixels_per_meter is NaN"),
    ] {
        let journal = Journal::default();
        let error = start(config, &journal, None).err().unwrap().to_string();
        assert!(error.contains(named), "{error}");
        assert_eq!(journal.take(), [""; 0]);
    }
}
