//! Loading, reloading and refusing files, shaping text, and storing saves.

mod aseprite;
mod aseprite_writer;
mod bad_maps;
mod files;
mod folder;
mod heap;
mod images;
mod maps;
mod mutation;
mod reload;
mod saves;
mod settings;
mod text;
