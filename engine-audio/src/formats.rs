//! The kinds of sound file that this build reads.

use std::sync::LazyLock;

use engine_core::assets::HAS_MORE_FORMATS;
use symphonia::core::codecs::registry::CodecRegistry;
use symphonia::core::formats::probe::Probe;
use symphonia::default::{codecs, formats};

pub const WRONG_TYPE: &str = if HAS_MORE_FORMATS {
    "not a WAV, Ogg Vorbis, MP3 or FLAC file"
} else {
    "not a WAV or Ogg Vorbis file; on the web, MP3 and FLAC need the engine's feature `more-formats`"
};

pub static PROBE: LazyLock<Probe> = LazyLock::new(|| {
    let mut probe = Probe::new();
    if HAS_MORE_FORMATS {
        probe.register_format::<formats::FlacReader>();
        probe.register_format::<formats::MpaReader>();
    }
    probe.register_format::<formats::WavReader>();
    probe.register_format::<formats::OggReader>();
    probe
});

pub static CODECS: LazyLock<CodecRegistry> = LazyLock::new(|| {
    let mut registry = CodecRegistry::new();
    if HAS_MORE_FORMATS {
        registry.register_audio_decoder::<codecs::FlacDecoder>();
        registry.register_audio_decoder::<codecs::MpaDecoder>();
    }
    registry.register_audio_decoder::<codecs::AdpcmDecoder>();
    registry.register_audio_decoder::<codecs::PcmDecoder>();
    registry.register_audio_decoder::<codecs::VorbisDecoder>();
    registry
});
