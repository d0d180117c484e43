//! The rows that wait for a press and bind it.

use std::fmt::Display;

use engine_core::Context;
use engine_core::input::{Control, Input, Key, MouseButton};

use crate::Ui;
use crate::refuse::accept;
use crate::ui::Act;
use crate::ui::tree::{Ink, Kind, Node};

/// Seconds to wait for a press. Waiting them out is how a player with only a pad cancels.
const PATIENCE: f32 = 5.0;
/// Seconds within which a click is the second of a double click: the default on Windows and macOS.
const DOUBLE_CLICK: f32 = 0.5;

/// Its buffers are reused from frame to frame.
#[derive(Clone, Debug, Default)]
struct Row {
    action: String,
    names: String,
    /// The controls and key caps that `names` names, since naming them allocates.
    named: Vec<(Control, Option<char>)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rebinding {
    /// The first `count` are on the page.
    rows: Vec<Row>,
    count: usize,
    /// The row that waits for a press, and for how many seconds it has.
    waiting: Option<(usize, f32)>,
    /// The row that got a control in this frame.
    rebound: Option<usize>,
}

impl Rebinding {
    /// Returns whether this frame's input was for a waiting row.
    pub fn update(&mut self, ui: &mut Ui, ctx: &mut Context, is_same_page: bool) -> bool {
        let count = std::mem::take(&mut self.count);
        self.rebound = None;
        let Some((row, waited)) = self.waiting else { return false };
        let (input, waited) = (&mut *ctx.input, waited + ctx.time.unscaled_delta());
        let (captured, is_there) = (input.captured(), is_same_page && row < count);
        let goes_on = is_there && waited < PATIENCE && captured.is_none() && input.is_capturing();
        self.waiting = goes_on.then_some((row, waited));
        input.set_capturing(goes_on);
        let wanted = captured.filter(|control| match control {
            Control::Key(Key::Escape) => false,
            Control::Mouse(MouseButton::Left) => {
                waited > DOUBLE_CLICK && ui.is_focus_at(input.mouse_position())
            }
            _ => true,
        });
        if let Some(control) = wanted.filter(|_| is_there) {
            ui.steering.on_pad = Some(control.is_pad());
            self.rebound = bind(&self.rows[..count], row, control, input).then_some(row);
        }
        true
    }

    pub fn describe(
        &mut self,
        ui: &mut Ui,
        input: &mut dyn Input,
        label: &dyn Display,
        action: &str,
        prompt: &str,
    ) -> bool {
        let index = self.count;
        self.count += 1;
        self.rows.resize_with(self.count.max(self.rows.len()), Row::default);
        let (row, on_pad) = (&mut self.rows[index], ui.steering.on_pad == Some(true));
        action.clone_into(&mut row.action);
        let controls = input.bindings().controls(action).iter().filter(|control| control.is_pad() == on_pad);
        let named = controls.map(|&control| match control {
            Control::Key(key) => (control, input.key_cap(key)),
            _ => (control, None),
        });
        if !named.clone().eq(row.named.iter().copied()) {
            row.named = named.collect();
            row.names =
                row.named.iter().map(|(control, _)| input.label(*control)).collect::<Vec<_>>().join(", ");
        }

        let act = ui.open_setting(label);
        if !input.bindings().actions.contains_key(action) {
            engine_core::warn_once!("Menu::rebind: there is no action {action:?}");
        } else if act == Some(Act::Choose) {
            self.waiting = Some((index, 0.0));
            input.set_capturing(true);
        }
        let names = ui.tree.write(&if row.named.is_empty() { "-" } else { &row.names });
        let prompt = ui.tree.write(&prompt);
        let (text, widest, ink, time_left) = match self.waiting.filter(|(row, _)| *row == index) {
            Some((_, waited)) => (prompt, names, Ink::Own(ui.style.text), 1.0 - waited / PATIENCE),
            None => (names, prompt, Ink::Muted, 0.0),
        };
        let value = Node { text, ink, align: 1.0, ..Node::of(Kind::Value { widest, time_left }) };
        ui.close_setting(value, self.rebound == Some(index))
    }
}

fn bind(rows: &[Row], row: usize, control: Control, input: &mut dyn Input) -> bool {
    let action = &rows[row].action;
    let same_device = |bound: &Control| bound.is_pad() == control.is_pad();

    let mut bindings = input.bindings().clone();
    let freed = bindings.controls(action).iter().copied().find(|old| same_device(old) && *old != control);
    for other in rows.iter().filter(|row| row.action != *action) {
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
    accept!(outcome.is_ok(), "Menu::rebind: {outcome:?}")
}
