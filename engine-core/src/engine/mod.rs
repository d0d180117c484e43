mod frame;
mod inspected;
mod online;
mod outside;
mod simulation;
mod step;

pub use inspected::Take;
pub use outside::Hurry;
pub use simulation::{Fingerprint, Mark, Snapshot};
pub use step::{Present, StepFn};

use std::rc::Rc;
use std::time::Duration;

use crate::assets::AssetSystem;
use crate::audio::AudioSystem;
use crate::canvas::Canvas;
use crate::input::InputSystem;
use crate::net::{Net, NetSystem};
use crate::physics::{Contact, PhysicsSystem};
use crate::render::{Presentation, RenderSystem};
use crate::saves::{SaveStore, Saves};
use crate::subsystem::Running;
use crate::time::{Tick, TimeSystem};
use crate::timeline::Timeline;
use crate::window::{Window, WindowSystem};
use crate::{Config, Context, Random, Result, Startup, Subsystems, TimedEvent, View};

/// Owns the subsystems and lends them by reference. Dropping it shuts them down.
pub struct Engine {
    // Fields drop from the top, so this is the shutdown order: the reverse of `start`.
    net: Running<dyn NetSystem>,
    audio: Running<dyn AudioSystem>,
    render: Running<dyn RenderSystem>,
    assets: Running<dyn AssetSystem>,
    physics: Running<dyn PhysicsSystem>,
    input: Running<dyn InputSystem>,
    time: Running<dyn TimeSystem>,
    window: Running<dyn WindowSystem>,

    config: Config,
    window_state: Window,
    canvas: Canvas,
    saves: Saves,
    timeline: Timeline,
    net_state: Net,
    /// Online, the time up to which a script is played.
    match_clock: Option<Duration>,
    simulation_random: Random,
    effects_random: Random,
    tick: Tick,
    events: Vec<TimedEvent>,
    /// Events that join the window's in the next frame.
    injected: Vec<TimedEvent>,
    /// Whether this frame's tick and events come from a recording.
    replayed: bool,
    single_step: bool,
    is_cursor_freed: bool,
    step_contacts: Vec<Contact>,
    /// Of this frame's steps. They become the next frame's `frame_contacts`.
    unseen_contacts: Vec<Contact>,
    frame_contacts: Vec<Contact>,
    presentation: Presentation,
    hurry: Hurry,
    quit: bool,
}

/// Which generator and contacts a [`Context`] carries.
#[derive(Clone, Copy, PartialEq)]
enum Hook {
    Frame,
    Fixed,
}

/// A macro, because a method would borrow the canvas along with the subsystems.
macro_rules! view_of {
    ($engine:ident) => {
        View {
            window: &$engine.window_state,
            time: &*$engine.time,
            input: &*$engine.input,
            physics: &*$engine.physics,
            assets: &*$engine.assets,
            net: &$engine.net_state,
        }
    };
}

impl Engine {
    /// Starts each subsystem in turn. If one fails, those before it shut down in reverse.
    pub async fn start(config: Config, subsystems: Subsystems, saves: Rc<dyn SaveStore>) -> Result<Self> {
        config.check()?;
        let mut startup = Startup { config, surface: None };

        let window = subsystems.window.start(&startup).await?;
        startup.surface = window.surface();
        let time = subsystems.time.start(&startup).await?;
        let input = subsystems.input.start(&startup).await?;
        let physics = subsystems.physics.start(&startup).await?;
        let assets = subsystems.assets.start(&startup).await?;
        let render = subsystems.render.start(&startup).await?;
        let audio = subsystems.audio.start(&startup).await?;
        let net = subsystems.net.start(&startup).await?;

        let config = startup.config;
        let seed = config.seed.unwrap_or(0);
        Ok(Self {
            window_state: Window::new(&config, &window.display()),
            canvas: Canvas::default(),
            saves: Saves::new(saves),
            timeline: Timeline::default(),
            net_state: Net::default(),
            match_clock: None,
            simulation_random: Random::new(seed),
            effects_random: Random::new(!seed),
            tick: Tick::default(),
            events: Vec::new(),
            injected: Vec::new(),
            replayed: false,
            single_step: false,
            is_cursor_freed: false,
            step_contacts: Vec::new(),
            unseen_contacts: Vec::new(),
            frame_contacts: Vec::new(),
            presentation: Presentation::Shown,
            hurry: Hurry::No,
            quit: false,
            config,
            net,
            audio,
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

    /// The audio subsystem.
    pub fn audio(&self) -> &dyn AudioSystem {
        &*self.audio
    }

    /// The audio and asset subsystems, to load into.
    pub fn loaders(&mut self) -> (&mut dyn AudioSystem, &mut dyn AssetSystem) {
        (&mut *self.audio, &mut *self.assets)
    }

    /// The render subsystem.
    pub fn renderer(&self) -> &dyn RenderSystem {
        &*self.render
    }

    /// The window, as the game sees it.
    pub fn window(&self) -> &Window {
        &self.window_state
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
            audio: &mut *self.audio,
            saves: &mut self.saves,
            net: &mut self.net_state,
            timeline: &mut self.timeline,
            random,
            frame_contacts,
            quit: &mut self.quit,
        };
        (context, &self.step_contacts)
    }

    /// This frame's canvas, and what may be read while filling it.
    pub fn canvas(&mut self) -> (&mut Canvas, View<'_>) {
        (&mut self.canvas, view_of!(self))
    }

    /// What `draw` may read.
    pub fn view(&self) -> View<'_> {
        view_of!(self)
    }
}
