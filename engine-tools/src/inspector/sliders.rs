//! A slider for each `tweak!`, and the source line that it follows.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use egui::{Slider, SliderClamping, Ui};
use engine_core::Result;
use engine_core::tweaks::{Kind, Tweak, TweakId, Tweaks};
use serde::{Deserialize, Serialize};

use super::source::{self, Found, Name};
use super::{ACCENT, Order, number};
use crate::outputs;

const FRAMES_PER_LOOK: u32 = 8;

#[derive(Default)]
pub struct Sliders {
    /// By file, line and column.
    knobs: BTreeMap<(&'static str, u32, u32), Knob>,
    files: BTreeMap<&'static str, File>,
    frames: u32,
    fault: Option<String>,
}

struct Knob {
    tweak: Tweak,
    label: String,
    /// `None` if the file is not here, or had changed since the build.
    name: Option<Name>,
    in_source: f64,
}

struct File {
    path: PathBuf,
    /// As it was when its first `tweak!` ran, which is the nearest to what was compiled.
    first_text: String,
    stamp: Option<(SystemTime, u64)>,
}

/// A slider's value that its line does not have yet.
#[derive(Serialize, Deserialize)]
pub struct Unsaved {
    path: PathBuf,
    name: Name,
    id: TweakId,
    literal: String,
    value: f64,
}

impl Unsaved {
    /// For the build that has just been made of the file. A number that was typed there since wins.
    pub fn order(&self) -> Option<Order> {
        let text = fs::read_to_string(&self.path).ok()?;
        let Found { line, column, literal, .. } = find(&text, &self.name)?;
        (text[literal] == self.literal)
            .then(|| Order::Tweak(TweakId { line, column, ..self.id.clone() }, self.value))
    }
}

fn find(text: &str, name: &Name) -> Option<Found> {
    source::find_all(text).into_iter().find(|found| found.name == *name)
}

impl Sliders {
    pub fn follow_sources(&mut self, orders: &mut Vec<Order>) {
        self.frames = self.frames.wrapping_add(1);
        if !self.frames.is_multiple_of(FRAMES_PER_LOOK) {
            return;
        }
        self.add_new_knobs();
        for (file_name, file) in &mut self.files {
            let stamp = fs::metadata(&file.path).and_then(|found| Ok((found.modified()?, found.len()))).ok();
            if std::mem::replace(&mut file.stamp, stamp) != stamp
                && let Ok(text) = fs::read_to_string(&file.path)
            {
                let found = source::find_all(&text);
                for knob in self.knobs.values_mut().filter(|knob| knob.tweak.site.file == *file_name) {
                    let own = found.iter().find(|found| Some(&found.name) == knob.name.as_ref());
                    let value =
                        own.and_then(|own| source::parse(&text[own.literal.clone()], knob.tweak.kind));
                    if let Some(value) = value.filter(|value| *value != knob.in_source) {
                        knob.in_source = value;
                        orders.push(Order::Tweak(knob.tweak.id(), value));
                    }
                }
            }
        }
    }

    fn add_new_knobs(&mut self) {
        Tweak::each(|&tweak| {
            let site = tweak.site;
            self.knobs.entry((site.file, site.line, site.column)).or_insert_with(|| {
                let file = self.files.entry(site.file).or_insert_with(|| {
                    let path = source::path_of(site).unwrap_or_default();
                    File { first_text: fs::read_to_string(&path).unwrap_or_default(), path, stamp: None }
                });
                // The line may have been changed before it first ran.
                file.stamp = None;
                let own = source::find_all(&file.first_text).into_iter().find(|found| {
                    (found.line, found.column) == (site.line, site.column)
                        && source::parse(&file.first_text[found.literal.clone()], tweak.kind)
                            == Some(tweak.literal)
                });
                let (name, label) = own.map_or((None, None), |own| (Some(own.name), own.label));
                Knob {
                    tweak,
                    label: label.unwrap_or(format!("line {}", site.line)),
                    name,
                    in_source: tweak.literal,
                }
            });
        });
    }

    /// Each knob whose value is not that of its line.
    fn moved(&self, tweaks: &Tweaks) -> impl Iterator<Item = (&Knob, f64)> {
        let values = self.knobs.values().filter_map(|knob| Some((knob, tweaks.get(&knob.tweak)?)));
        values.filter(|(knob, value)| *value != knob.in_source)
    }

    pub fn unsaved(&self, tweaks: &Tweaks) -> Vec<Unsaved> {
        let unsaved = |(knob, value): (&Knob, f64)| {
            let (path, name) = (self.files.get(knob.tweak.site.file)?.path.clone(), knob.name.clone()?);
            let text = fs::read_to_string(&path).ok()?;
            let literal = text[find(&text, &name)?.literal].to_string();
            let id = TweakId { literal: knob.in_source, ..knob.tweak.id() };
            (source::parse(&literal, knob.tweak.kind) == Some(knob.in_source)).then_some(Unsaved {
                path,
                name,
                id,
                literal,
                value,
            })
        };
        self.moved(tweaks).filter_map(unsaved).collect()
    }

    fn write(&self, knob: &Knob, value: f64) -> Result {
        let site = knob.tweak.site;
        let lost = || format!("{}:{} is not the line that was built", site.file, site.line);
        let (file, name) = self.files.get(site.file).zip(knob.name.as_ref()).ok_or_else(lost)?;
        let (mut text, permissions) =
            (fs::read_to_string(&file.path)?, fs::metadata(&file.path)?.permissions());
        if permissions.readonly() {
            return Err(format!("{} is read-only", site.file).into());
        }
        let place = find(&text, name).ok_or_else(lost)?.literal;
        text.replace_range(place.clone(), &source::literal_for(value, knob.tweak.kind, &text[place]));
        outputs::replace(&file.path, text.as_bytes())?;
        Ok(fs::set_permissions(&file.path, permissions)?)
    }

    pub fn show(&mut self, ui: &mut Ui, tweaks: &Tweaks, orders: &mut Vec<Order>) {
        self.add_new_knobs();
        if self.knobs.is_empty() {
            ui.weak("Write a number as tweak!(85.0) to get a slider.");
            return;
        }
        egui::Grid::new("tweaks").show(ui, |ui| {
            for knob in self.knobs.values() {
                let new = knob.show(ui, tweaks.get(&knob.tweak).unwrap_or(knob.tweak.literal));
                orders.extend(new.map(|value| Order::Tweak(knob.tweak.id(), value)));
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            let any_moved = self.moved(tweaks).next().is_some();
            if ui.add_enabled(any_moved, egui::Button::new("Write to source")).clicked() {
                let written = self.moved(tweaks).try_for_each(|(knob, value)| self.write(knob, value));
                self.fault = written.err().map(|cause| cause.to_string());
            }
            if ui.add_enabled(any_moved, egui::Button::new("Reset")).clicked() {
                orders.extend(
                    self.moved(tweaks).map(|(knob, _)| Order::Tweak(knob.tweak.id(), knob.in_source)),
                );
            }
        });
        self.fault.as_ref().map(|fault| ui.colored_label(ui.visuals().error_fg_color, fault));
    }
}

impl Knob {
    /// Returns the new value.
    fn show(&self, ui: &mut Ui, old: f64) -> Option<f64> {
        let (site, kind) = (self.tweak.site, self.tweak.kind);
        let color = if old == self.in_source { ui.visuals().text_color() } else { ACCENT };
        ui.colored_label(color, &self.label).on_hover_text(format!("{}:{}", site.file, site.line));
        if kind == Kind::Flag {
            let mut flag = old != 0.0;
            return ui.checkbox(&mut flag, "").changed().then_some(flag.into());
        }
        let is_whole = matches!(kind, Kind::Whole(..));
        let new = ui.horizontal(|ui| {
            // The line's value is in the middle. The ends stop short of zero, which is often a divisor.
            let size = Some(self.in_source.abs()).filter(|size| *size > 0.0).unwrap_or(if is_whole {
                10.0
            } else {
                1.0
            });
            let reach = if is_whole { (size - 1.0).max(1.0) } else { 0.9 * size };
            let mut value = old;
            let slider = Slider::new(&mut value, self.in_source - reach..=self.in_source + reach);
            let is_slid = ui.add(slider.show_value(false).clamping(SliderClamping::Never)).changed();
            number::field(ui, old, is_whole).or(is_slid.then_some(value))
        });
        let fitted = new.inner.map(|new| match kind {
            Kind::Whole(least, most) => new.round().clamp(least, most),
            Kind::Single => (new as f32).into(),
            Kind::Flag | Kind::Double => new,
        });
        fitted.filter(|new| new.is_finite() && *new != old)
    }
}
