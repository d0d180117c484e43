//! A bus's low-pass filter and reverb. Both are kira's, which cost as much when they are set to do nothing, so
//! each runs only while it can be heard.

use std::time::Duration;

use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::effect::reverb::ReverbBuilder;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use kira::{Frame, Mix, Tween};

use crate::glide::Glide;

const LOWEST_HERTZ: f32 = 20.0;
/// The cutoff is counted in octaves above that. Ten is where hearing ends, and the filter with it.
const OPEN: f32 = 10.0;
/// Of the sample rate. At a half, the filter is unstable.
const HIGHEST_CUTOFF: f64 = 0.45;
/// Added to what is filtered, so that a silence never decays to denormal numbers, which are slow.
const INAUDIBLE: f32 = 1e-20;
/// Freeverb's own middle room: an echo dies away in about a second and a half.
const FEEDBACK: f64 = 0.84;
const DAMPING: f64 = 0.2;
/// By then the reverb has fallen by more than 150 dB.
const TAIL_SECONDS: f64 = 4.0;

/// A target, and the seconds to reach it in.
type Order = (f32, f32);

/// The game's end.
pub struct AcousticsHandle {
    cutoff: CommandWriter<Order>,
    reverb: CommandWriter<Order>,
}

impl AcousticsHandle {
    pub fn set_low_pass(&mut self, hertz: Option<f32>, seconds: f32) {
        let octaves = hertz.map_or(OPEN, |hertz| (hertz.max(LOWEST_HERTZ) / LOWEST_HERTZ).log2().min(OPEN));
        self.cutoff.write((octaves, seconds));
    }

    pub fn set_reverb(&mut self, amount: f32, seconds: f32) {
        self.reverb.write((amount.clamp(0.0, 1.0), seconds));
    }
}

struct Setting {
    orders: CommandReader<Order>,
    glide: Glide,
}

impl Setting {
    fn at(value: f32) -> (CommandWriter<Order>, Self) {
        let (writer, orders) = command_writer_and_reader();
        (writer, Self { orders, glide: Glide::at(value) })
    }

    /// Its values before and after the next `seconds`.
    fn advance(&mut self, seconds: f64) -> [f32; 2] {
        if let Some((target, seconds)) = self.orders.read() {
            self.glide.head_for(target, seconds);
        }
        [self.glide.value(), self.glide.advance(seconds)]
    }
}

pub struct Acoustics {
    cutoff: Setting,
    filter: (Box<dyn Effect>, FilterHandle),
    amount: Setting,
    reverb: Box<dyn Effect>,
    /// Seconds for which the reverb still rings.
    tail: f64,
    /// What an effect is given, and makes.
    wet: Vec<Frame>,
}

impl Acoustics {
    pub fn new() -> (Self, AcousticsHandle) {
        let ((cutoff_writer, cutoff), (amount_writer, amount)) = (Setting::at(OPEN), Setting::at(0.0));
        let filter = FilterBuilder::new().build();
        let (reverb, _) = ReverbBuilder::new().feedback(FEEDBACK).damping(DAMPING).mix(Mix::WET).build();
        let acoustics = Self { cutoff, filter, amount, reverb, tail: 0.0, wet: Vec::new() };
        (acoustics, AcousticsHandle { cutoff: cutoff_writer, reverb: amount_writer })
    }

    fn filter(&mut self, frames: &mut [Frame], dt: f64, info: &Info) {
        let octaves = self.cutoff.advance(dt * frames.len() as f64);
        if octaves == [OPEN; 2] {
            return;
        }
        let (filter, handle) = &mut self.filter;
        let hertz = f64::from(LOWEST_HERTZ * octaves[1].exp2()).min(HIGHEST_CUTOFF / dt);
        handle.set_cutoff(hertz, Tween { duration: Duration::ZERO, ..Tween::default() });
        filter.on_start_processing();
        self.wet.clear();
        self.wet.extend(frames.iter().map(|frame| *frame + Frame::from_mono(INAUDIBLE)));
        filter.process(&mut self.wet, dt, info);
        // It fades in over the top octave, so that switching it on does not click.
        let shares = ramp(octaves.map(|octaves| (OPEN - octaves).min(1.0)), frames.len());
        for ((frame, wet), share) in frames.iter_mut().zip(&self.wet).zip(shares) {
            *frame += (*wet - *frame) * share;
        }
    }

    /// The amount scales what goes in, so an echo that has begun rings out.
    fn reverberate(&mut self, frames: &mut [Frame], dt: f64, info: &Info) {
        let seconds = dt * frames.len() as f64;
        let amounts = self.amount.advance(seconds);
        let is_fed = amounts != [0.0; 2] && frames.iter().any(|frame| *frame != Frame::ZERO);
        self.tail = if is_fed { TAIL_SECONDS } else { self.tail - seconds };
        if self.tail > 0.0 {
            self.wet.clear();
            self.wet
                .extend(frames.iter().zip(ramp(amounts, frames.len())).map(|(frame, part)| *frame * part));
            self.reverb.process(&mut self.wet, dt, info);
            frames.iter_mut().zip(&self.wet).for_each(|(frame, wet)| *frame += *wet);
        }
    }
}

fn ramp([from, to]: [f32; 2], count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |at| from + (to - from) * at as f32 / count as f32)
}

impl Effect for Acoustics {
    fn init(&mut self, rate: u32, most_frames: usize) {
        self.wet.reserve(most_frames);
        self.on_change_sample_rate(rate);
    }

    fn on_change_sample_rate(&mut self, rate: u32) {
        // Below this, the reverb's shortest delay would be no frames long, and it would panic.
        const LOWEST_RATE: u32 = 1000;
        self.reverb.on_change_sample_rate(rate.max(LOWEST_RATE));
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, info: &Info) {
        self.reverberate(frames, dt, info);
        self.filter(frames, dt, info);
    }
}
