use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// How many frames ahead a peak is seen, and so how late the output is: 1.3 ms at 48 kHz.
const LOOK_AHEAD: usize = 64;
/// Just under full scale, since the gain recovers a little between seeing a peak and playing it.
const CEILING: f32 = 0.99;
/// The gain's growth once a peak has passed, as a share of itself a second: 35 dB/s.
const RECOVERY: f32 = 4.0;

/// Turns the mix down just before it would clip, keeping the shape of its waves. A quieter mix passes
/// unchanged. kira's compressor has no look-ahead, and so lets the start of each peak through.
pub struct Limiter {
    /// The latest frames, each with the gain allowed when it came.
    recent: [(Frame, f32); LOOK_AHEAD],
    oldest: usize,
    allowed: f32,
    /// Of the gains in `recent`. Their mean is a ramp that reaches each peak's gain in time.
    sum: f64,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { recent: [(Frame::ZERO, 1.0); LOOK_AHEAD], oldest: 0, allowed: 1.0, sum: LOOK_AHEAD as f64 }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let recovery = 1.0 + RECOVERY * dt as f32;
        for frame in frames {
            let peak = frame.left.abs().max(frame.right.abs());
            self.allowed = (self.allowed * recovery).min(CEILING / peak.max(CEILING));
            let (due, its_gain) = std::mem::replace(&mut self.recent[self.oldest], (*frame, self.allowed));
            *frame = due * (self.sum / LOOK_AHEAD as f64) as f32;
            self.sum += f64::from(self.allowed) - f64::from(its_gain);
            self.oldest = (self.oldest + 1) % LOOK_AHEAD;
        }
    }
}
