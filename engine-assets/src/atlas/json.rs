//! The JSON of Aseprite and TexturePacker, as an array or a hash, with what Phaser and PixiJS add to it.

use std::time::Duration;

use engine_core::Result;
use engine_core::assets::{PlayDirection, Sheet, SheetPart, Slice, SliceKey, Tag, Turn, UserData};
use engine_core::canvas::Color;
use engine_core::math::Rect;
use rustc_hash::FxHashSet;

use super::{Entry, KINDS, Page, check_count, sequences};
use crate::json::Json;
use crate::loader::Loader;
use crate::node::{self, Node};
use crate::path::AssetPath;

const DIRECTIONS: [(&str, PlayDirection); 4] = [
    ("forward", PlayDirection::Forward),
    ("reverse", PlayDirection::Reverse),
    ("pingpong", PlayDirection::PingPong),
    ("pingpong_reverse", PlayDirection::PingPongReverse),
];

pub(super) fn read(loader: &mut Loader, path: &AssetPath, root: Node) -> Result<Sheet> {
    let (meta, mut entries) = (root.child("meta").unwrap_or(root), Vec::new());
    add_pages(loader, path, root, &mut entries)?;
    let mut packs = FxHashSet::from_iter([path.clone()]);
    for name in meta.items_of("related_multi_packs").into_iter().filter_map(Node::content) {
        let pack = path.sibling(name)?;
        if packs.insert(pack.clone()) {
            loader.parse(&pack, |loader, bytes| {
                node::parse(&bytes, KINDS, |root| add_pages(loader, &pack, root, &mut entries))
            })?;
        }
    }

    let mut tags = meta.items_of("frameTags").into_iter().map(tag).collect::<Result<Vec<_>>>()?;
    // Aseprite numbers every frame, and its artist has said what the animations are.
    let is_tagged = !tags.is_empty() || meta.text("app").is_some_and(|app| app.contains("aseprite"));
    let kept = sequences::fit_partial_export(&mut entries, &mut tags)?;
    let place =
        |frame: usize| kept.as_ref().map_or(frame, |kept| kept.partition_point(|other| *other < frame));
    let mut sheet = Sheet { tags, ..super::sheet(&entries)? };
    for node in meta.items_of("slices") {
        sheet.slices.push(slice(node, place)?);
    }
    add_user_data(&mut sheet, meta, |frame| {
        kept.as_ref().map_or(Some(frame), |kept| kept.binary_search(&frame).ok())
    })?;

    for (name, frames) in root.child("animations").map(Node::members).unwrap_or_default() {
        let index = |frame: Node| {
            let frame = frame.content().unwrap_or_default();
            sheet
                .frame(frame)
                .ok_or_else(|| format!("animation {name:?}: there is no frame {frame:?}").into())
        };
        let frames = frames.items().into_iter().map(index).collect::<Result<Vec<_>>>()?;
        sequences::add_tag(&mut sheet, name, &frames)?;
    }
    if !is_tagged {
        sequences::tag_runs(&mut sheet, &entries)?;
    }
    Ok(sheet)
}

fn add_pages(loader: &mut Loader, path: &AssetPath, root: Node, entries: &mut Vec<Entry>) -> Result {
    for texture in root.child("textures").map_or_else(|| vec![root], Node::items) {
        let listed = texture.child("frames").ok_or_else(|| format!("not {KINDS}: it has no `frames`"))?;
        let page = Page::load(
            loader,
            path,
            texture.child("meta").unwrap_or(texture).text("image"),
            entries.is_empty(),
        )?;
        let listed_frames = listed.members();
        check_count(entries.len() + listed_frames.len())?;
        let mut own = Vec::new();
        for (index, (key, node)) in listed_frames.into_iter().enumerate() {
            let name = if key.is_empty() { node.text("filename").unwrap_or_default() } else { key };
            own.push(entry(name, node, page).map_err(|cause| format!("frame {index} ({name:?}): {cause}"))?);
        }
        // Tags count frames in the file's order, which a tool that sorts keys would spoil by putting
        // "hero 10" before "hero 2".
        if let (Node::Json(Json::Object(_)), Some(numbers)) = (listed, sequences::numbers(&own)) {
            let mut numbered: Vec<_> = numbers.into_iter().zip(own).collect();
            numbered.sort_by_key(|(number, _)| *number);
            own = numbered.into_iter().map(|(_, entry)| entry).collect();
        }
        entries.append(&mut own);
    }
    Ok(())
}

fn rect(node: Node) -> Result<Rect> {
    let min = node.vector("x", "y", 0.0)?;
    Ok(Rect { min, max: min + node.required_vector("w", "h")? })
}

fn entry(name: &str, node: Node, page: Page) -> Result<Entry> {
    if node.child("triangles").is_some() {
        return Err("it is packed as a polygon, which others may overlap; pack rectangles".into());
    }
    let upright = rect(node.required_child("frame")?)?;
    let turn = if node.flag("rotated")? == Some(true) { Turn::Clockwise } else { Turn::None };
    let mut frame = page.frame(upright.min, upright.size(), turn)?;
    let vector = |name, x, y| node.child(name).map(|child| child.required_vector(x, y)).transpose();
    frame.offset = vector("spriteSourceSize", "x", "y")?.unwrap_or_default();
    frame.size = vector("sourceSize", "w", "h")?.unwrap_or(frame.size);
    frame.pivot = vector("pivot", "x", "y")?.or(vector("anchor", "x", "y")?);
    frame.duration =
        node.get::<u32>("duration")?.map_or(frame.duration, |ms| Duration::from_millis(ms.into()));
    let center = match node.child("borders") {
        Some(borders) => {
            let max = frame.size - borders.vector("right", "bottom", 0.0)?;
            Some(Rect { min: borders.vector("left", "top", 0.0)?, max })
        }
        None => node.child("scale9Borders").map(rect).transpose()?,
    };
    Ok(Entry { name: name.into(), frame, center })
}

fn name(node: Node) -> String {
    node.text("name").unwrap_or_default().into()
}

fn tag(node: Node) -> Result<Tag> {
    let (first, last) = (node.require("from")?, node.require("to")?);
    if first > last {
        return Err(format!("tag {:?} ends before it begins", name(node)).into());
    }
    Ok(Tag {
        name: name(node),
        frames: first..=last,
        direction: node.choice("direction", &DIRECTIONS)?.unwrap_or(PlayDirection::Forward),
        repeat: node.get("repeat")?.filter(|passes| *passes > 0),
    })
}

fn slice(node: Node, place: impl Fn(usize) -> usize) -> Result<Slice> {
    let key = |key: Node| {
        Ok(SliceKey {
            frame: place(key.require("frame")?),
            bounds: rect(key.required_child("bounds")?)?,
            center: key.child("center").map(rect).transpose()?,
            pivot: key.child("pivot").map(|pivot| pivot.vector("x", "y", 0.0)).transpose()?,
        })
    };
    Ok(Slice { name: name(node), keys: node.items_of("keys").into_iter().map(key).collect::<Result<_>>()? })
}

/// `exported` finds a frame of the sprite in the sheet.
fn add_user_data(sheet: &mut Sheet, meta: Node, exported: impl Fn(usize) -> Option<usize>) -> Result {
    let mut add = |part: SheetPart, node: Node| {
        let digits =
            node.text("color").and_then(|text| u32::from_str_radix(text.strip_prefix('#')?, 16).ok());
        let data = UserData {
            text: node.text("data").unwrap_or_default().into(),
            color: digits.map(u32::to_be_bytes).map(|[r, g, b, a]| Color::rgba(r, g, b, a)),
            properties: node.child("properties").map(Node::untyped_properties).unwrap_or_default(),
        };
        sheet.user_data.extend((data != UserData::default()).then_some((part, data)));
    };
    meta.items_of("frameTags").into_iter().for_each(|tag| add(SheetPart::Tag(name(tag)), tag));
    meta.items_of("slices").into_iter().for_each(|slice| add(SheetPart::Slice(name(slice)), slice));
    for layer in meta.items_of("layers") {
        let layer_name: std::sync::Arc<str> = name(layer).into();
        add(SheetPart::Layer(layer_name.clone()), layer);
        for cel in layer.items_of("cels") {
            if let Some(frame) = exported(cel.require("frame")?) {
                add(SheetPart::Cel { layer: layer_name.clone(), frame }, cel);
            }
        }
    }
    Ok(())
}
