//! A context without audio. ggez's own needs a sound device, and its mixer spins on a null one.

use ggez::GameResult;
use ggez::conf::Conf;
use ggez::context::{ContextFields, Has, HasMut};
use ggez::filesystem::Filesystem;
use ggez::graphics::GraphicsContext;
use ggez::input::gamepad::GamepadContext;
use ggez::input::keyboard::KeyboardContext;
use ggez::input::mouse::MouseContext;
use ggez::timer::TimeContext;
use ggez::winit::event_loop::EventLoop;

macro_rules! context {
    ($($field:ident: $part:ty),+) => {
        pub struct Context {
            $(pub $field: $part),+
        }

        $(impl HasMut<$part> for Context {
            fn retrieve_mut(&mut self) -> &mut $part {
                &mut self.$field
            }
        })+
    };
}

context! {
    gfx: GraphicsContext, keys: KeyboardContext, mouse: MouseContext, pads: GamepadContext,
    time: TimeContext, fields: ContextFields
}

impl Has<GraphicsContext> for Context {
    fn retrieve(&self) -> &GraphicsContext {
        &self.gfx
    }
}

impl Context {
    pub fn start(id: String, conf: Conf, files: Filesystem) -> GameResult<(Self, EventLoop<()>)> {
        let event_loop = EventLoop::new()?;
        let context = Self {
            gfx: GraphicsContext::new(&id, &event_loop, &conf, &files)?,
            keys: KeyboardContext::new(),
            mouse: MouseContext::new(),
            pads: GamepadContext::new()?,
            time: TimeContext::new(),
            fields: ContextFields { conf, continuing: true, quit_requested: false },
        };
        Ok((context, event_loop))
    }
}
