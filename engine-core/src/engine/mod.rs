mod frame;

use crate::assets::AssetSystem;
use crate::canvas::Canvas;
use crate::input::InputSystem;
use crate::physics::{Contact, PhysicsSystem};
use crate::render::{Presentation, RenderSystem};
use crate::subsystem::Running;
use crate::time::{Tick, TimeSystem};
use crate::window::{Window, WindowSystem};
use crate::{Config, Context, Random, Result, Startup, Subsystems, TimedEvent, View};

/// Owns the subsystems and lends them by reference. Dropping it shuts them down.
pub struct Engine {
    // Fields drop from the top, so this is the shutdown order: the reverse of `start`.
    render: Running<dyn RenderSystem>,
    assets: Running<dyn AssetSystem>,
    physics: Running<dyn PhysicsSystem>,
    input: Running<dyn InputSystem>,
    time: Running<dyn TimeSystem>,
    window: Running<dyn WindowSystem>,

    config: Config,
    window_state: Window,
    canvas: Canvas,
    simulation_random: Random,
    effects_random: Random,
    tick: Tick,
    events: Vec<TimedEvent>,
    step_contacts: Vec<Contact>,
    /// Of this frame's steps. They become the next frame's `frame_contacts`.
    unseen_contacts: Vec<Contact>,
    frame_contacts: Vec<Contact>,
    presentation: Presentation,
    quit: bool,
}

/// Which generator and contacts a [`Context`] carries.
#[derive(Clone, Copy, PartialEq)]
enum Hook {
    Frame,
    Fixed,
}

impl Engine {
    /// Starts each subsystem in turn. If one fails, those before it shut down in reverse.
    pub async fn start(config: Config, subsystems: Subsystems) -> Result<Self> {
        config.check()?;
        let mut startup = Startup { config, surface: None };

        let window = subsystems.window.start(&startup).await?;
        startup.surface = window.surface();
        let time = subsystems.time.start(&startup).await?;
        let input = subsystems.input.start(&startup).await?;
        let physics = subsystems.physics.start(&startup).await?;
        let assets = subsystems.assets.start(&startup).await?;
        let render = subsystems.render.start(&startup).await?;

        let config = startup.config;
        let seed = config.seed.unwrap_or(0);
        Ok(Self {
            window_state: Window::new(&config, &window.display()),
            canvas: Canvas::default(),
            simulation_random: Random::new(seed),
            effects_random: Random::new(!seed),
            tick: Tick::default(),
            events: Vec::new(),
            step_contacts: Vec::new(),
            unseen_contacts: Vec::new(),
            frame_contacts: Vec::new(),
            presentation: Presentation::Shown,
            quit: false,
            config,
            render,
            assets,
            physics,
            input,
            time,
            window,
        })
    }

    /// How the run was set up.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The time subsystem.
    pub fn time(&self) -> &dyn TimeSystem {
        &*self.time
    }

    /// The time subsystem, to change.
    pub fn time_mut(&mut self) -> &mut dyn TimeSystem {
        &mut *self.time
    }

    /// The input subsystem.
    pub fn input(&self) -> &dyn InputSystem {
        &*self.input
    }

    /// The physics subsystem.
    pub fn physics(&self) -> &dyn PhysicsSystem {
        &*self.physics
    }

    /// The physics subsystem, to change.
    pub fn physics_mut(&mut self) -> &mut dyn PhysicsSystem {
        &mut *self.physics
    }

    /// The render subsystem.
    pub fn renderer(&self) -> &dyn RenderSystem {
        &*self.render
    }

    /// Ends the run: no further step starts, and this frame is the last.
    pub fn quit(&mut self) {
        self.quit = true;
    }

    /// What `frame_update` is given.
    pub fn frame_context(&mut self) -> Context<'_> {
        self.lend(Hook::Frame).0
    }

    /// What the constructor and the fixed hooks are given, with the contacts of the latest step.
    pub fn fixed_context(&mut self) -> (Context<'_>, &[Contact]) {
        self.lend(Hook::Fixed)
    }

    fn lend(&mut self, hook: Hook) -> (Context<'_>, &[Contact]) {
        let (random, frame_contacts) = match hook {
            Hook::Frame => (&mut self.effects_random, &self.frame_contacts[..]),
            Hook::Fixed => (&mut self.simulation_random, &[][..]),
        };
        let context = Context {
            config: &self.config,
            window: &mut self.window_state,
            time: &mut *self.time,
            input: &mut *self.input,
            physics: &mut *self.physics,
            assets: &mut *self.assets,
            random,
            frame_contacts,
            quit: &mut self.quit,
        };
        (context, &self.step_contacts)
    }

    /// This frame's canvas, and what may be read while filling it.
    pub fn canvas(&mut self) -> (&mut Canvas, View<'_>) {
        let view = View {
            window: &self.window_state,
            time: &*self.time,
            input: &*self.input,
            physics: &*self.physics,
            assets: &*self.assets,
        };
        (&mut self.canvas, view)
    }
}
