//! The parts of LDtk's JSON that bear on a game, as version 1 writes them.
//!
//! Whole numbers are 32 bits and others are checked, so that no later sum overflows.

use engine_core::canvas::Color;
use engine_core::math::Vec2;
use serde::Deserialize;
use serde_json::Value;

use crate::limits::COORDINATE;
use crate::node::parse_color;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Number(pub f32);

impl TryFrom<f32> for Number {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        let within = (value.abs() <= COORDINATE).then_some(Self(value));
        within.ok_or_else(|| format!("{value} is over the limit of {COORDINATE}"))
    }
}

pub(super) fn vector(numbers: [Number; 2]) -> Vec2 {
    numbers.map(|number| number.0).into()
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Hex(pub Color);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse_color(&text).map(Self).ok_or_else(|| format!("\"{text:.40}\" is not a colour"))
    }
}

fn one() -> Number {
    Number(1.0)
}

fn yes() -> bool {
    true
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ProjectFile {
    pub defs: Definitions,
    pub world_layout: Option<Layout>,
    #[serde(default)]
    pub levels: Vec<Level>,
    /// In place of the two above, in a project with several worlds.
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub world_layout: Option<Layout>,
    pub levels: Vec<Level>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Layout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct LayerDefinition {
    pub uid: i32,
    pub parallax_factor_x: Number,
    pub parallax_factor_y: Number,
    pub parallax_scaling: bool,
    pub tile_pivot_x: Number,
    pub tile_pivot_y: Number,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<GridGroup>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GridValue {
    pub value: u32,
    pub identifier: Option<String>,
    pub color: Hex,
    #[serde(default)]
    pub group_uid: i32,
}

#[derive(Deserialize)]
pub(super) struct GridGroup {
    pub uid: i32,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub uid: i32,
    pub render_mode: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tileset {
    pub uid: i32,
    pub identifier: String,
    /// There is none for the icons that are built into LDtk.
    pub rel_path: Option<String>,
    pub px_wid: u16,
    pub px_hei: u16,
    pub tile_grid_size: std::num::NonZeroU16,
    #[serde(default)]
    pub spacing: u16,
    #[serde(default)]
    pub padding: u16,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub world_x: Number,
    #[serde(default)]
    pub world_y: Number,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub background: Option<Hex>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub picture: Option<Picture>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// Front to back.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Picture {
    pub top_left_px: [Number; 2],
    pub scale: [Number; 2],
    pub crop_rect: [Number; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: std::num::NonZeroU16,
    #[serde(rename = "__opacity", default = "one")]
    pub opacity: Number,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: Number,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: Number,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i32>,
    pub layer_def_uid: i32,
    #[serde(default = "yes")]
    pub visible: bool,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<PlacedTile>,
    #[serde(default)]
    pub grid_tiles: Vec<PlacedTile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct PlacedTile {
    pub px: [Number; 2],
    pub src: [u32; 2],
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a", default = "one")]
    pub opacity: Number,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__pivot", default)]
    pub pivot: [Number; 2],
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(default)]
    pub iid: String,
    #[serde(default)]
    pub def_uid: i32,
    pub px: [Number; 2],
    pub width: Number,
    pub height: Number,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileRect {
    pub tileset_uid: i32,
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

#[derive(Deserialize)]
pub(super) struct GridPoint {
    pub cx: i32,
    pub cy: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityReference {
    pub entity_iid: String,
    pub level_iid: String,
}
