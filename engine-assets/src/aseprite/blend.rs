//! Aseprite's layer modes. The colour formulas are those of the W3C's "Compositing and Blending",
//! but for Aseprite's way of setting a saturation.

use aseprite_loader::binary::blend_mode::BlendMode;

pub(super) type Rgba = [u8; 4];
type Rgb = [f32; 3];

/// The product of two fractions of 255.
#[inline]
pub(super) fn times(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

#[inline]
pub(super) fn blend(mode: BlendMode, backdrop: Rgba, mut source: Rgba, opacity: u8) -> Rgba {
    source[3] = times(source[3], opacity);
    match (backdrop[3], source[3]) {
        (_, 0) => backdrop,
        (0, _) => source,
        (_, 255) if mode == BlendMode::Normal => source,
        _ if mode == BlendMode::Normal => over(backdrop, source),
        _ => over(backdrop, recolored(mode, backdrop, source)),
    }
}

fn over(backdrop: Rgba, source: Rgba) -> Rgba {
    let alpha = source[3] + (backdrop[3] - times(backdrop[3], source[3]));
    let channel = |index: usize| {
        let (under, top) = (i32::from(backdrop[index]), i32::from(source[index]));
        (under + (top - under) * i32::from(source[3]) / i32::from(alpha)) as u8
    };
    [channel(0), channel(1), channel(2), alpha]
}

/// Over a translucent backdrop, the source keeps some of its own colour.
fn recolored(mode: BlendMode, backdrop: Rgba, source: Rgba) -> Rgba {
    let [[under @ .., under_alpha], [top @ .., top_alpha]] =
        [backdrop, source].map(|c| c.map(|v| f32::from(v) / 255.0));
    let mixed = match mode {
        BlendMode::Hue => with_luminosity(with_saturation(top, saturation(under)), luminosity(under)),
        BlendMode::Saturation => with_luminosity(with_saturation(under, saturation(top)), luminosity(under)),
        BlendMode::Color => with_luminosity(top, luminosity(under)),
        BlendMode::Luminosity => with_luminosity(under, luminosity(top)),
        _ => [0, 1, 2].map(|index| mix(mode, under[index], top[index]).clamp(0.0, 1.0)),
    };
    let own_share = (1.0 - under_alpha) * (1.0 - under_alpha * top_alpha);
    let channel =
        |index: usize| ((mixed[index] + (top[index] - mixed[index]) * own_share) * 255.0 + 0.5) as u8;
    [channel(0), channel(1), channel(2), source[3]]
}

fn mix(mode: BlendMode, under: f32, top: f32) -> f32 {
    let ratio = |part: f32, whole: f32| if part == 0.0 { 0.0 } else { part / whole };
    match mode {
        BlendMode::Multiply => under * top,
        BlendMode::Screen => under + top - under * top,
        BlendMode::Overlay => mix(BlendMode::HardLight, top, under),
        BlendMode::Darken => under.min(top),
        BlendMode::Lighten => under.max(top),
        BlendMode::ColorDodge => ratio(under, 1.0 - top),
        BlendMode::ColorBurn => 1.0 - ratio(1.0 - under, top),
        BlendMode::HardLight if top <= 0.5 => under * 2.0 * top,
        BlendMode::HardLight => mix(BlendMode::Screen, under, 2.0 * top - 1.0),
        BlendMode::SoftLight if top <= 0.5 => under - (1.0 - 2.0 * top) * under * (1.0 - under),
        BlendMode::SoftLight => {
            let lifted =
                if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
            under + (2.0 * top - 1.0) * (lifted - under)
        }
        BlendMode::Difference => (under - top).abs(),
        BlendMode::Exclusion => under + top - 2.0 * under * top,
        BlendMode::Addition => under + top,
        BlendMode::Subtract => under - top,
        BlendMode::Divide => ratio(under, top),
        _ => top,
    }
}

fn extremes([r, g, b]: Rgb) -> (f32, f32) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn luminosity([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn saturation(color: Rgb) -> f32 {
    let (least, most) = extremes(color);
    most - least
}

/// Aseprite's sorting of the channels skips one where green ties for the least, and that one keeps its value.
fn with_saturation(color @ [r, g, b]: Rgb, wanted: f32) -> Rgb {
    let (least, most) = extremes(color);
    let mut result =
        color.map(|channel| if most > least { (channel - least) * wanted / (most - least) } else { 0.0 });
    if r == g && g <= b {
        result[0] = r;
    } else if r > g && g == b {
        result[1] = g;
    }
    result
}

fn with_luminosity(color: Rgb, wanted: f32) -> Rgb {
    let shifted = color.map(|channel| channel + wanted - luminosity(color));
    let (least, most) = extremes(shifted);
    let below = if least < 0.0 { wanted / (wanted - least) } else { 1.0 };
    let above = if most > 1.0 { (1.0 - wanted) / (most - wanted) } else { 1.0 };
    shifted.map(|channel| wanted + (channel - wanted) * below.min(above))
}
