//! Takt's sound mixing and playback, on kira, with a silent fallback
