//! The row that waits for a press and binds it.

use std::fmt::Display;

use engine_core::Context;
use engine_core::input::{Control, Input, Key};

use super::Menu;
use super::navigation::Command;
use super::row::{Kind, overwrite};
use crate::Timer;
use crate::refuse::accept;

/// Seconds to wait for a press. Waiting them out is how a player with only a pad cancels.
const PATIENCE: f32 = 5.0;

impl Menu {
    /// Shows the controls of `action` on the device that the player used last, and lets them press a new
    /// one. True when they have. Escape cancels.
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
            input.warn_unknown("action", action);
        } else if command == Some(Command::Confirm) {
            self.waiting = Some(Timer::once(PATIENCE));
            ctx.input.set_capturing(true);
        }
        self.report(command == Some(Command::Rebound))
    }

    pub(super) fn stop_waiting(&mut self, input: &mut dyn Input) {
        if self.waiting.take().is_some() {
            input.set_capturing(false);
        }
    }

    pub(super) fn await_press(&mut self, input: &mut dyn Input, seconds: f32) -> Option<Command> {
        let timed_out = self.waiting.as_mut()?.tick(seconds);
        let captured = input.captured();
        if timed_out || captured.is_some() || !input.is_capturing() {
            self.stop_waiting(input);
        }
        let control = captured.filter(|control| *control != Control::Key(Key::Escape))?;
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
