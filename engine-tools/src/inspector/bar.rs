//! The timeline's buttons, and its track.

use std::ops::Range;

use egui::{Align2, Color32, FontId, Rangef, Rect, Sense, Stroke, Ui, pos2, vec2};
use engine_core::input::Key;
use serde::{Deserialize, Serialize};

use super::{ACCENT, Order};
use crate::director::scrubber::reel::Reel;
use crate::director::scrubber::{Mode, Scrubber};

const HOLD: Key = Key::F2;
const PLAY: Key = Key::F4;
const BACK: Key = Key::Comma;
const FORWARD: Key = Key::Period;

const FIRST_VIEW_SECONDS: f64 = 10.0;
const SHORTEST_VIEW_STEPS: f64 = 30.0;
const QUICK_LOOP_SECONDS: u64 = 2;
const SPEEDS: [(f32, &str); 3] = [(1.0, "1×"), (0.5, "½"), (0.25, "¼")];
const SEEK_LANE: f32 = 22.0;
const LOOP_LANE: f32 = 16.0;
/// A drag that starts this near to an end of the loop moves that end.
const GRIP: f32 = 8.0;
const PLAYED: Color32 = Color32::from_rgb(58, 84, 128);
const PRESS: Color32 = Color32::from_rgb(170, 200, 255);

pub fn is_hotkey(key: Key, scrubber: &Scrubber) -> bool {
    order_for(key, scrubber).is_some()
}

pub fn order_for(key: Key, scrubber: &Scrubber) -> Option<Order> {
    scrubber.reel.as_ref()?;
    Some(match (key, scrubber.mode) {
        (HOLD, Mode::Live) | (PLAY, Mode::Live | Mode::Playing) => Order::Hold,
        (_, Mode::Live) => return None,
        (HOLD, _) => Order::TakeOver,
        (PLAY, _) => Order::Play,
        (BACK, _) => Order::Seek(scrubber.at.saturating_sub(1)),
        (FORWARD, _) => Order::Seek(scrubber.at + 1),
        _ => return None,
    })
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Bar {
    /// The positions at the two edges of the track.
    view: Option<Range<f64>>,
    /// While a loop is being marked: the end that stays, and the one that is dragged.
    #[serde(skip)]
    marking: Option<(u64, u64)>,
}

/// Between positions and places along the track.
struct Scale {
    view: Range<f64>,
    across: Rangef,
}

impl Scale {
    fn x(&self, position: u64) -> f32 {
        let share = (position as f64 - self.view.start) / (self.view.end - self.view.start);
        self.across.min + share as f32 * self.across.span()
    }

    fn position(&self, x: f32) -> f64 {
        self.view.start
            + f64::from((x - self.across.min) / self.across.span()) * (self.view.end - self.view.start)
    }

    fn part(&self, lane: Rect, steps: &Range<u64>) -> Rect {
        Rect::from_x_y_ranges(self.x(steps.start)..=self.x(steps.end), lane.y_range())
    }
}

impl Bar {
    pub fn show(&mut self, ui: &mut Ui, scrubber: &Scrubber, hz: u32, orders: &mut Vec<Order>) {
        let Some(reel) = &scrubber.reel else {
            ui.weak("The timeline needs a declared `state` and a `rewind_budget`, and is off in a match.");
            return show_refusal(ui, scrubber);
        };
        ui.horizontal_wrapped(|ui| buttons(ui, scrubber, reel, hz, orders));
        let (track, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), SEEK_LANE + LOOP_LANE), Sense::hover());
        let (seek_lane, loop_lane) = track.split_top_bottom_at_y(track.top() + SEEK_LANE);
        let scale = self.scale(ui, track, scrubber, reel, hz);
        let under = |x| reel.clamp(scale.position(x).round() as u64);

        let seek = ui.interact(seek_lane, ui.make_persistent_id("seek"), Sense::DRAG);
        if let Some(target) = seek.interact_pointer_pos().map(|pointer| under(pointer.x)) {
            orders.extend(
                (target != scrubber.at || scrubber.mode != Mode::Held).then_some(Order::Seek(target)),
            );
        }
        let marked = scrubber.stretch.as_ref().map(|stretch| stretch.steps.clone());
        let mark = ui.interact(loop_lane, ui.make_persistent_id("loop"), Sense::DRAG);
        if let Some(pointer) = mark.interact_pointer_pos() {
            let (fixed, moved) = self.marking.get_or_insert_with(|| {
                let start = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer).x;
                let ends =
                    marked.iter().flat_map(|steps| [(steps.start, steps.end), (steps.end, steps.start)]);
                let gripped = ends.into_iter().find(|(_, end)| (scale.x(*end) - start).abs() <= GRIP);
                (gripped.map_or(under(start), |(other, _)| other), u64::MAX)
            });
            // Showing the dragged end lets it be placed by eye.
            if std::mem::replace(moved, under(pointer.x)) != *moved && fixed != moved {
                orders.push(Order::Seek(*moved));
            }
        }
        let marking = self.marking.map(|(one, other)| one.min(other)..one.max(other));
        if !mark.is_pointer_button_down_on() && self.marking.take().is_some() {
            orders.extend(marking.clone().filter(|steps| !steps.is_empty()).map(Order::Loop));
        }
        paint(ui, &scale, [seek_lane, loop_lane], marking.or(marked), scrubber, reel, hz);
    }

    /// The wheel zooms, and the view moves to keep the present in it.
    fn scale(&mut self, ui: &Ui, track: Rect, scrubber: &Scrubber, reel: &Reel, hz: u32) -> Scale {
        let (start, at, first_length) =
            (reel.start() as f64, scrubber.at as f64, FIRST_VIEW_SECONDS * f64::from(hz));
        let old =
            Scale { view: self.view.clone().unwrap_or(start..start + first_length), across: track.x_range() };
        let (mut left, mut length) = (old.view.start, old.view.end - old.view.start);
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|pointer| track.contains(*pointer)) {
            let longest = (reel.end() as f64 - start).max(first_length).max(SHORTEST_VIEW_STEPS);
            let zoom = f64::from(-ui.input(|input| input.smooth_scroll_delta().y) / 200.0).exp();
            let (pivot, new_length) =
                (old.position(pointer.x), (length * zoom).clamp(SHORTEST_VIEW_STEPS, longest));
            (left, length) = (pivot - (pivot - left) * new_length / length, new_length);
        }
        let last_left = (reel.end() as f64 - length).max(start);
        let in_sight = match &scrubber.stretch {
            // A view that is shorter than the loop would race round with it.
            Some(_) if scrubber.mode == Mode::Playing => left,
            _ => left.clamp(at - length, at),
        };
        let left = in_sight.clamp(start, last_left);
        self.view = Some(left..left + length);
        Scale { view: left..left + length, ..old }
    }
}

fn buttons(ui: &mut Ui, scrubber: &Scrubber, reel: &Reel, hz: u32, orders: &mut Vec<Order>) {
    let (is_live, at) = (scrubber.mode == Mode::Live, scrubber.at);
    let play = if scrubber.mode == Mode::Playing { "Stop" } else { "Play" };
    let hold = if is_live { "Hold" } else { "Take over" };
    for (label, key, shortcut, width) in
        [(hold, HOLD, "F2", 96.0), (play, PLAY, "F4", 64.0), ("<", BACK, ",", 0.0), (">", FORWARD, ".", 0.0)]
    {
        let button = egui::Button::new(label).min_size(vec2(width, 0.0));
        let button = if width > 0.0 { button.shortcut_text(shortcut) } else { button };
        if ui.add_enabled(key == HOLD || !is_live, button).clicked() {
            orders.extend(order_for(key, scrubber));
        }
    }
    ui.separator();
    let recent = reel.clamp(at.saturating_sub(QUICK_LOOP_SECONDS * u64::from(hz)))..at;
    let (label, order) = match scrubber.stretch {
        Some(_) => ("End loop".into(), Some(Order::EndLoop)),
        None => {
            (format!("Loop last {QUICK_LOOP_SECONDS} s"), (!recent.is_empty()).then_some(Order::Loop(recent)))
        }
    };
    if ui.add_enabled(order.is_some(), egui::Button::new(label).min_size(vec2(88.0, 0.0))).clicked() {
        orders.extend(order);
    }
    for (speed, label) in SPEEDS {
        orders.extend(
            ui.selectable_label(scrubber.speed.0 == speed, label).clicked().then_some(Order::Speed(speed)),
        );
    }
    ui.separator();
    ui.monospace(format!("{:.2} s  step {at}", at as f64 / f64::from(hz)));
    show_refusal(ui, scrubber);
}

fn show_refusal(ui: &mut Ui, scrubber: &Scrubber) {
    scrubber.refusal.as_ref().map(|refusal| ui.colored_label(ui.visuals().error_fg_color, refusal));
}

fn paint(
    ui: &Ui,
    scale: &Scale,
    lanes: [Rect; 2],
    marked: Option<Range<u64>>,
    scrubber: &Scrubber,
    reel: &Reel,
    hz: u32,
) {
    let [seek_lane, loop_lane] = lanes;
    let track = seek_lane.union(loop_lane);
    let (painter, font, weak) =
        (ui.painter_at(track.expand(1.0)), FontId::proportional(11.0), ui.visuals().text_color());
    let seen = reel.clamp(scale.view.start as u64)..reel.clamp(scale.view.end as u64 + 1);
    painter.rect_filled(track, 3, ui.visuals().extreme_bg_color);
    painter.rect_filled(scale.part(seek_lane, &seen), 0, PLAYED);
    for (start, _) in
        reel.keyframes(reel.keyframe_for(seen.start).0..seen.end).filter(|(_, keyframe)| keyframe.is_rough)
    {
        let end = reel.keyframes(start + 1..).next().map_or(reel.end(), |(next, _)| next);
        painter.rect_filled(scale.part(seek_lane, &(start..end)), 0, Color32::from_black_alpha(110));
    }

    let mut last_x = f32::NEG_INFINITY;
    for step in
        seen.clone().filter(|step| reel.input(*step).signals.iter().any(|signal| signal.reading.pressed()))
    {
        if scale.x(step) >= last_x + 1.0 {
            last_x = scale.x(step);
            painter.vline(last_x, seek_lane.bottom() - 8.0..=seek_lane.bottom(), Stroke::new(2.0, PRESS));
        }
    }
    let seconds_per_point =
        (scale.view.end - scale.view.start) / f64::from(hz) / f64::from(track.width().max(1.0));
    let gap = [1, 2, 5, 10, 30, 60, 300, 1800]
        .into_iter()
        .find(|gap| *gap as f64 >= 60.0 * seconds_per_point)
        .unwrap_or(7200);
    for second in (seen.start / u64::from(hz) / gap * gap..=seen.end / u64::from(hz)).step_by(gap as usize) {
        let x = scale.x(second * u64::from(hz));
        painter.vline(x, seek_lane.top()..=seek_lane.top() + 6.0, Stroke::new(1.0, weak));
        painter.text(
            pos2(x + 3.0, seek_lane.top()),
            Align2::LEFT_TOP,
            format!("{second} s"),
            font.clone(),
            weak,
        );
    }

    match marked {
        Some(steps) => {
            painter.rect_filled(scale.part(seek_lane, &steps), 0, ACCENT.gamma_multiply(0.25));
            painter.rect_filled(scale.part(loop_lane.shrink2(vec2(0.0, 3.0)), &steps), 3, ACCENT);
        }
        None => {
            let hint =
                "Drag here to mark a loop. Drag above to go back and forth, and turn the wheel to zoom.";
            painter.text(
                loop_lane.center(),
                Align2::CENTER_CENTER,
                hint,
                font,
                ui.visuals().weak_text_color(),
            );
        }
    }
    painter.vline(scale.x(scrubber.at), track.y_range(), Stroke::new(2.0, Color32::WHITE));
}
