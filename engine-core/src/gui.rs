use std::any::{Any, type_name};

/// What [`GameLogic::inspect`](crate::GameLogic::inspect) draws with. It holds the inspector's
/// `egui::Context`, which this crate cannot name.
pub struct Gui<'a>(&'a dyn Any);

impl<'a> Gui<'a> {
    /// Wraps a context. The inspector calls this.
    pub fn new(context: &'a dyn Any) -> Self {
        Self(context)
    }

    /// The `egui::Context`, as in `egui::Window::new("Cheats").show(gui.context(), ..)`.
    ///
    /// # Panics
    /// If `T` is another type, such as the context of another version of egui.
    #[track_caller]
    pub fn context<T: Any>(&self) -> &'a T {
        let Some(context) = self.0.downcast_ref() else {
            panic!(
                "`{}` is not the inspector's context: use the `egui` that `inspector` exports",
                type_name::<T>()
            )
        };
        context
    }
}
