//! Loading, reloading and refusing files, shaping text, and storing saves.

mod aseprite;
mod aseprite_writer;
mod atlases;
mod bad_maps;
mod bitmap_fonts;
mod files;
mod folder;
mod heap;
mod images;
mod ldtk;
mod maps;
mod mutation;
mod preloading;
mod reload;
mod saves;
mod settings;
mod terrain_sets;
mod text;
mod tiled_projects;
mod unloading;
