use std::ops::{Deref, DerefMut};
use std::pin::Pin;
use std::sync::Arc;

use crate::assets::AssetSystem;
use crate::audio::AudioSystem;
use crate::input::InputSystem;
use crate::net::NetSystem;
use crate::physics::PhysicsSystem;
use crate::render::RenderSystem;
use crate::time::TimeSystem;
use crate::window::{Surface, WindowSystem};
use crate::{Config, Result};

/// What every subsystem has in common.
pub trait Subsystem {
    /// Called exactly once, while every subsystem that started earlier is still running. The value
    /// is dropped straight afterwards.
    fn shutdown(&mut self) {}
}

/// What a subsystem is given to start from.
pub struct Startup {
    /// The run's settings, already checked.
    pub config: Config,
    /// The window's native handles. `None` for a headless window, and while the window starts.
    pub surface: Option<Arc<dyn Surface>>,
}

/// Work that may have to wait for the platform. Desktops block on it; the web cannot.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T>> + 'a>>;

/// Holds for every implementation of the subsystem trait `T`, so that a [`Starter`] can box it.
pub trait Implements<T: ?Sized>: 'static {
    /// As a trait object.
    fn boxed(self) -> Box<T>;
}

macro_rules! implements {
    ($($system:ident),+) => {$(
        impl<S: $system + 'static> Implements<dyn $system> for S {
            fn boxed(self) -> Box<dyn $system> {
                Box::new(self)
            }
        }
    )+};
}
implements!(
    WindowSystem,
    TimeSystem,
    InputSystem,
    PhysicsSystem,
    AssetSystem,
    RenderSystem,
    AudioSystem,
    NetSystem
);

type StartFn<T> = dyn for<'a> FnOnce(&'a Startup) -> Pending<'a, Box<T>>;

/// How to start one subsystem when its turn comes. A subsystem that exists is therefore running.
pub struct Starter<T: ?Sized>(Box<StartFn<T>>);

impl<T: ?Sized + Subsystem + 'static> Starter<T> {
    /// For a subsystem that starts at once.
    pub fn new<S: Implements<T>>(start: impl FnOnce(&Startup) -> Result<S> + 'static) -> Self {
        Self::pending(async |startup| start(startup))
    }

    /// For a subsystem that has to wait, as for a GPU.
    pub fn pending<S: Implements<T>>(start: impl AsyncFnOnce(&Startup) -> Result<S> + 'static) -> Self {
        Self(Box::new(|startup| Box::pin(async { start(startup).await.map(S::boxed) })))
    }

    pub(crate) async fn start(self, startup: &Startup) -> Result<Running<T>> {
        Ok(Running((self.0)(startup).await?))
    }
}

/// The choice of one implementation for each subsystem, in start-up order.
pub struct Subsystems {
    /// The window, which the platform driver supplies.
    pub window: Starter<dyn WindowSystem>,
    /// Clocks and the frame limiter.
    pub time: Starter<dyn TimeSystem>,
    /// Keyboard, mouse and pads.
    pub input: Starter<dyn InputSystem>,
    /// The physics world.
    pub physics: Starter<dyn PhysicsSystem>,
    /// Files and text shaping.
    pub assets: Starter<dyn AssetSystem>,
    /// The renderer.
    pub render: Starter<dyn RenderSystem>,
    /// Sound and music.
    pub audio: Starter<dyn AudioSystem>,
    /// Online matches.
    pub net: Starter<dyn NetSystem>,
}

/// A started subsystem. Tying shutdown to `Drop` leaves no path, error or panic, that can skip it
/// or run it twice.
pub(crate) struct Running<T: ?Sized + Subsystem>(Box<T>);

impl<T: ?Sized + Subsystem> Drop for Running<T> {
    fn drop(&mut self) {
        self.0.shutdown();
    }
}

impl<T: ?Sized + Subsystem> Deref for Running<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: ?Sized + Subsystem> DerefMut for Running<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
