use std::time::{Duration, Instant};

use crate::math::uvec2;
use crate::testing::{FakeProgram, Journal};
use crate::window::{Display, WindowEvent, WindowRequests, WindowSettings, WindowSystem};
use crate::{Config, Event, Flow, Launch, Result, TimedEvent};

/// The contract of a platform driver and of the [`WindowSystem`] that it supplies. `run` is called
/// once. A real window needs a window manager that grants requests for a size and for fullscreen.
pub fn window(config: &Config, run: impl FnOnce(&Config, Launch) -> Result) {
    let journal = Journal::default();
    let (mut checker, notes) = (Checker::new(config), journal.clone());
    let launch = FakeProgram::launch(config, journal.clone(), move |window| {
        if checker.frame(window) == Flow::Quit {
            notes.note("last frame");
            return Err("the contract is kept".into());
        }
        Ok(Flow::Continue)
    });
    let outcome = run(config, launch).map_err(|error| error.to_string());
    assert_eq!(outcome, Err("the contract is kept".into()), "a frame's error is the run's");
    assert_eq!(journal.take(), ["last frame", "program.shutdown"], "an error is followed by one shutdown");
}

struct Checker {
    headless: bool,
    settings: WindowSettings,
    /// The requests still to make, last first, each with the event that must follow.
    stages: Vec<(WindowRequests, WindowEvent)>,
    awaited: Option<WindowEvent>,
    started: Instant,
}

impl Checker {
    fn new(config: &Config) -> Self {
        let fullscreen =
            |on| (WindowRequests { fullscreen: Some(on), ..Default::default() }, WindowEvent::Fullscreen(on));
        let size = uvec2(202, 104);
        let resize = (WindowRequests { size: Some(size), ..Default::default() }, WindowEvent::Resized(size));
        let stages = vec![fullscreen(false), fullscreen(true), resize];
        Self {
            headless: config.headless,
            settings: Default::default(),
            stages,
            awaited: None,
            started: Instant::now(),
        }
    }

    fn frame(&mut self, window: &mut dyn WindowSystem) -> Flow {
        let events = self.update(window);
        assert_eq!(window.surface().is_none(), self.headless, "a real window has a surface, and no other");
        window.before_present();

        self.awaited.take_if(|awaited| events.contains(awaited));
        if self.awaited.is_some() {
            assert!(
                self.started.elapsed().as_secs() < 60,
                "a request was not followed by {:?}",
                self.awaited
            );
            std::thread::sleep(Duration::from_millis(5));
            return Flow::Continue;
        }
        let Some((requests, mut answer)) = self.stages.pop() else { return Flow::Quit };
        if let WindowEvent::Resized(size) = &mut answer {
            *size = (size.as_vec2() * window.display().scale_factor).round().as_uvec2();
        }
        (self.settings.requests, self.awaited) = (requests, Some(answer));
        Flow::Continue
    }

    fn update(&mut self, window: &mut dyn WindowSystem) -> Vec<WindowEvent> {
        let Display { mut size, mut scale_factor, .. } = window.display();
        let earlier = TimedEvent { at: Some(Duration::MAX), ..WindowEvent::CloseRequested.into() };
        let mut events = vec![earlier.clone()];
        self.settings.vsync ^= true;
        window.update(&self.settings, &mut events);
        self.settings.requests = WindowRequests::default();
        assert_eq!(events.first(), Some(&earlier), "events are appended");

        let mut window_events = Vec::new();
        for timed in &events[1..] {
            assert_eq!(timed.at, None, "a window's events go to the next step");
            let Event::Window(event) = timed.event else { continue };
            match event {
                WindowEvent::Resized(new) => size = new,
                WindowEvent::ScaleFactor(new) => scale_factor = new,
                _ => {}
            }
            window_events.push(event);
        }
        let display = window.display();
        assert_eq!((display.size, display.scale_factor), (size, scale_factor), "every change has its event");
        assert_eq!(display.vsync, self.settings.vsync, "the wish for vsync is passed on");
        assert!(!display.visible || display.size.min_element() > 0, "a visible window has a size");
        assert!(display.refresh_hz.is_none_or(|hz| hz > 0.0), "an unknown refresh rate is `None`");
        window_events
    }
}
