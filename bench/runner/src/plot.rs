//! Line plots as SVG.

use crate::row::figure;

const COLORS: [&str; 5] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"];
/// The pixels that each axis runs from and to.
const X_PIXELS: [f64; 2] = [70.0, 570.0];
const Y_PIXELS: [f64; 2] = [300.0, 40.0];

/// Values on the y axis are always logarithmic, since contenders differ by factors.
pub struct Plot {
    /// The file is docs/NAME.svg.
    pub name: String,
    pub title: String,
    pub x_label: &'static str,
    pub logarithmic_x: bool,
    pub lines: Vec<(&'static str, Vec<[f64; 2]>)>,
}

impl Plot {
    pub fn svg(&self) -> String {
        let values =
            |axis: usize| self.lines.iter().flat_map(move |line| line.1.iter().map(move |at| at[axis]));
        let x = Axis::covering(values(0), self.logarithmic_x, X_PIXELS);
        let y = Axis::covering(values(1), true, Y_PIXELS);
        let ([left, right], [bottom, top]) = (X_PIXELS, Y_PIXELS);
        let text = |x: f64, y: f64, anchor: &str, color: &str, text: &str| {
            format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}" fill="{color}">{text}</text>"#)
        };

        let mut parts = vec![
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 350" font-family="sans-serif" font-size="13">"#.into(),
            r#"<rect width="720" height="350" fill="white"/>"#.into(),
            text(left, top - 16.0, "start", "black", &self.title),
            text(left.midpoint(right), bottom + 40.0, "middle", "black", self.x_label),
        ];
        for (value, at) in x.ticks() {
            parts.push(format!(r#"<path d="M{at:.0} {top}V{bottom}" stroke="gainsboro"/>"#));
            parts.push(text(at, bottom + 18.0, "middle", "dimgray", &figure(value)));
        }
        for (value, at) in y.ticks() {
            parts.push(format!(r#"<path d="M{left} {at:.0}H{right}" stroke="gainsboro"/>"#));
            parts.push(text(left - 8.0, at + 4.0, "end", "dimgray", &figure(value)));
        }
        for (row, ((who, points), color)) in (0..).zip(self.lines.iter().zip(COLORS.iter().cycle())) {
            let points: String =
                points.iter().map(|at| format!("{:.1},{:.1} ", x.pixel(at[0]), y.pixel(at[1]))).collect();
            parts.push(format!(
                r#"<polyline points="{points}" fill="none" stroke="{color}" stroke-width="1.5"/>"#
            ));
            parts.push(text(right + 14.0, top + 12.0 + 20.0 * f64::from(row), "start", color, who));
        }
        parts.join("\n") + "\n</svg>\n"
    }
}

struct Axis {
    logarithmic: bool,
    /// From the first tick to the last, as exponents if logarithmic.
    range: [f64; 2],
    tick: f64,
    pixels: [f64; 2],
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64>, logarithmic: bool, pixels: [f64; 2]) -> Self {
        let values = values.map(|value| if logarithmic { value.log10() } else { value });
        let (least, most) =
            values.fold((f64::MAX, f64::MIN), |(least, most), at| (at.min(least), at.max(most)));
        let tick = if logarithmic { 1.0 } else { 10_f64.powf((most - least).log10().floor()) };
        Self {
            logarithmic,
            range: [(least / tick).floor() * tick, (most / tick).ceil() * tick],
            tick,
            pixels,
        }
    }

    fn pixel(&self, value: f64) -> f64 {
        let at = if self.logarithmic { value.log10() } else { value };
        let share = (at - self.range[0]) / (self.range[1] - self.range[0]);
        self.pixels[0] + share * (self.pixels[1] - self.pixels[0])
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, f64)> {
        let ticks = (0..).map(|count| self.range[0] + f64::from(count) * self.tick);
        let values = ticks
            .take_while(|&at| at <= self.range[1])
            .map(|at| if self.logarithmic { 10_f64.powf(at) } else { at });
        values.map(|value| (value, self.pixel(value)))
    }
}
