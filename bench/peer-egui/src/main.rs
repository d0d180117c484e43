//! A grid of labels, buttons, bars and switches in egui, as far as its triangles: `ui COUNT`.

use std::hint::black_box;

use egui::{Context, Grid, ProgressBar, RawInput, Rect, Ui, pos2};
use scenes::{Meter, UI_COLUMNS};

fn describe(ui: &mut Ui, labels: &[String]) {
    for (number, label) in labels.iter().enumerate() {
        match number % 4 {
            0 => ui.label(label),
            1 => ui.button(label),
            2 => ui.add(ProgressBar::new(0.5).desired_width(60.0)),
            _ => ui.checkbox(&mut true, label),
        };
        if (number + 1) % UI_COLUMNS == 0 {
            ui.end_row();
        }
    }
}

fn main() {
    let labels: Vec<_> = (0..scenes::argument::<u32>(2)).map(|number| format!("Item {number}")).collect();
    let (context, mut meter) = (Context::default(), Meter::start());
    let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 720.0)));
    while !meter.frame() {
        let mut output = context.run_ui(RawInput { screen_rect, ..RawInput::default() }, |ui| {
            Grid::new("grid").show(ui, |ui| describe(ui, &labels));
        });
        output.textures_delta.clear();
        black_box(context.tessellate(output.shapes, output.pixels_per_point));
    }
}
