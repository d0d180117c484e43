use wayland_client::backend::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle, delegate_noop};
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use winit::window::Window;

/// Keeps the display awake, through winit's connection. It must be dropped before its window.
pub(crate) struct IdleInhibit {
    inhibitor: Option<ZwpIdleInhibitorV1>,
    manager: ZwpIdleInhibitManagerV1,
    surface: WlSurface,
    queue: EventQueue<Deaf>,
}

impl IdleInhibit {
    /// `None` if the compositor does not offer it.
    pub fn new(window: &Window) -> Option<Self> {
        let handles = (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw());
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(surface)) = handles else {
            return None;
        };
        #[allow(unsafe_code)]
        // SAFETY: these are the live `wl_display` and `wl_surface` of `window`, which outlives this value.
        let (backend, surface) = unsafe {
            let surface = ObjectId::from_ptr(WlSurface::interface(), surface.surface.as_ptr().cast());
            (Backend::from_foreign_display(display.display.as_ptr().cast()), surface.ok()?)
        };
        let connection = Connection::from_backend(backend);
        let (globals, queue) = registry_queue_init(&connection).ok()?;
        let manager = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
        Some(Self {
            inhibitor: None,
            manager,
            surface: WlSurface::from_id(&connection, surface).ok()?,
            queue,
        })
    }

    pub fn keep_awake(&mut self, awake: bool) {
        self.inhibitor.take().inspect(|inhibitor| inhibitor.destroy());
        self.inhibitor =
            awake.then(|| self.manager.create_inhibitor(&self.surface, &self.queue.handle(), ()));
    }
}

/// None of these objects has anything to tell us.
struct Deaf;

delegate_noop!(Deaf: ZwpIdleInhibitManagerV1);
delegate_noop!(Deaf: ZwpIdleInhibitorV1);

impl Dispatch<WlRegistry, GlobalListContents> for Deaf {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}
