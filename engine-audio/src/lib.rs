//! Takt's sound mixing and playback, on kira.
//!
//! One player has three outputs: [`KiraAudio`] plays on the default device, [`SilentAudio`] only
//! checks files and calls, and [`OfflineAudio`] mixes into memory.
//!
//! ```
//! use engine_audio::OfflineAudio;
//! use engine_core::prelude::*;
//!
//! # let file = include_bytes!("../tests/audio/files/tone.ogg");
//! let mut audio = OfflineAudio::new(48_000, Volumes::default());
//! let tone = audio.add_sound("tone.ogg", file)?;
//! audio.play(tone.pan(-1.0));
//!
//! let mut frames = [[0.0; 2]; 4800];
//! audio.mix(&mut frames);
//! assert!(frames.iter().any(|&[left, _]| left > 0.1));
//! assert!(frames.iter().all(|&[_, right]| right == 0.0));
//! # Result::Ok(())
//! ```

mod acoustics;
mod bus;
mod decoder;
mod device;
mod formats;
mod glide;
mod limiter;
mod listeners;
mod loop_points;
mod loops;
mod mixer;
mod output;
mod player;
mod recent;
mod recording;
mod source;
mod voice;
mod wav;

pub use bus::MAX_VOICES;
pub use output::{KiraAudio, OfflineAudio, SilentAudio};
pub use player::Player;
pub use recording::MAX_SOUND_FRAMES;
