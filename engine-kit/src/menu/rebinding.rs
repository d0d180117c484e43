//! The row that waits for a press and binds it.

use std::fmt::Display;

use engine_core::Context;
use engine_core::input::{Control, Input, Key, MouseButton};

use super::Menu;
use super::layout::Layout;
use super::navigation::Command;
use super::row::{Kind, overwrite};
use crate::refuse::accept;

/// Seconds to wait for a press. Waiting them out is how a player with only a pad cancels.
pub(super) const PATIENCE: f32 = 5.0;
/// Seconds within which a click is the second of a double click: the default on Windows and macOS.
const DOUBLE_CLICK: f32 = 0.5;

impl Menu {
    /// Shows the controls of `action` on the device that the player used last, and lets them press a new
    /// one. True when they have. Escape cancels, and so does a left click, unless it is a separate click on
    /// the row itself.
    ///
    /// Another row of the page that had the control loses it. If that leaves it none, the two swap.
    pub fn rebind(&mut self, ctx: &mut Context, label: impl Display, action: &str) -> bool {
        let command = self.add(Kind::Rebind, label);
        let (input, on_pad, row) = (&*ctx.input, self.on_pad, &mut self.rows[self.count - 1]);
        overwrite(&mut row.action, action);
        let controls = input.bindings().controls(action).iter().filter(|control| control.is_pad() == on_pad);
        let named = controls.map(|&control| match control {
            Control::Key(key) => (control, input.key_cap(key)),
            _ => (control, None),
        });
        if !named.clone().eq(row.named.iter().copied()) {
            row.named = named.collect();
            row.value =
                row.named.iter().map(|(control, _)| input.label(*control)).collect::<Vec<_>>().join(", ");
        }
        if row.named.is_empty() {
            overwrite(&mut row.value, "-");
        }
        if !input.bindings().actions.contains_key(action) {
            engine_core::warn_once!("Menu::rebind: there is no action {action:?}");
        } else if command == Some(Command::Confirm) {
            self.waiting = Some(0.0);
            ctx.input.set_capturing(true);
        }
        self.report(command == Some(Command::Rebound))
    }

    pub(super) fn stop_waiting(&mut self, input: &mut dyn Input) {
        if self.waiting.take().is_some() {
            input.set_capturing(false);
        }
    }

    pub(super) fn await_press(
        &mut self,
        input: &mut dyn Input,
        seconds: f32,
        layout: &Layout,
    ) -> Option<Command> {
        let waited = *self.waiting.insert(self.waiting? + seconds);
        let captured = input.captured();
        if waited >= PATIENCE || captured.is_some() || !input.is_capturing() {
            self.stop_waiting(input);
        }
        let control = captured.filter(|control| match control {
            Control::Key(Key::Escape) => false,
            Control::Mouse(MouseButton::Left) => {
                waited > DOUBLE_CLICK && layout.row_at(input.mouse_position()) == Some(self.focus)
            }
            _ => true,
        })?;
        self.on_pad = control.is_pad();
        let action = &self.rows().get(self.focus)?.action;
        let same_device = |bound: &Control| bound.is_pad() == control.is_pad();

        let mut bindings = input.bindings().clone();
        let freed = bindings.controls(action).iter().copied().find(|old| same_device(old) && *old != control);
        for other in self.rows().iter().filter(|row| row.kind == Kind::Rebind && row.action != *action) {
            if let Some(controls) = bindings.actions.get_mut(&other.action)
                && controls.contains(&control)
            {
                controls.retain(|bound| *bound != control);
                if !controls.iter().any(same_device) {
                    controls.extend(freed);
                }
            }
        }
        let outcome = input.set_bindings(bindings).and_then(|()| input.rebind(action, control));
        accept!(outcome.is_ok(), "Menu::rebind: {outcome:?}").then_some(Command::Rebound)
    }
}
