use egui::{DragValue, Ui};

/// A field that is dragged or typed in. Returns the new value.
pub fn field(ui: &mut Ui, old: f64, is_whole: bool) -> Option<f64> {
    let mut number = old;
    let field = DragValue::new(&mut number).update_while_editing(false);
    let speed = (old.abs() / 200.0).clamp(0.01, 1.0);
    let response = ui.add(match is_whole {
        true => field.speed(speed.max(0.1)).fixed_decimals(0),
        false => field.speed(speed).custom_formatter(|number, _| text(number)),
    });
    let number = if is_whole { number.round() } else { number };
    // Leaving the field reads its rounded text back, which is no edit.
    let is_new = number != old && (is_whole || text(old).parse() != Ok(number));
    (response.changed() && is_new && number.is_finite()).then_some(number)
}

/// To about five digits, which is all that a person tunes.
pub fn text(number: f64) -> String {
    let decimals = (4.0 - number.abs().log10().floor()).clamp(1.0, 6.0) as usize;
    let text = format!("{number:.decimals$}");
    let trimmed = text.trim_end_matches('0');
    if trimmed.ends_with('.') { format!("{trimmed}0") } else { trimmed.into() }
}
