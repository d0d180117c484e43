//! Takt's sample game: a small physics platformer
