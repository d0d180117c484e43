//! The JSON that comes with an exported sheet, as an array or a hash.

use std::time::Duration;

use engine_core::Result;
use engine_core::assets::{ImageId, PlayDirection, Sheet, SheetFrame, Slice, SliceKey, Tag};
use engine_core::math::{Rect, UVec2, Vec2};

use crate::images::ImageFile;
use crate::json::Json;
use crate::loader::Loader;
use crate::node::Node;
use crate::path::AssetPath;

/// What Aseprite gives a new frame.
const DEFAULT_MILLISECONDS: u32 = 100;
const DIRECTIONS: [(&str, PlayDirection); 4] = [
    ("forward", PlayDirection::Forward),
    ("reverse", PlayDirection::Reverse),
    ("pingpong", PlayDirection::PingPong),
    ("pingpong_reverse", PlayDirection::PingPongReverse),
];

pub(super) fn read(loader: &mut Loader, path: &AssetPath, root: Node) -> Result<Sheet> {
    let listed = root.child("frames").ok_or("not an Aseprite sheet: it has no `frames`")?;
    let meta = root.child("meta").unwrap_or(root);
    let (image, image_size) = picture(loader, path, meta.text("image"))?;

    let (mut frames, mut size) = (Vec::new(), Vec2::ZERO);
    for (index, node) in in_order(listed).into_iter().enumerate() {
        let (frame, canvas) = frame(node, image_size).map_err(|cause| format!("frame {index}: {cause}"))?;
        frames.push(frame);
        size = size.max(canvas);
    }
    let tags = meta.items_of("frameTags").into_iter().map(tag).collect::<Result<_>>()?;
    let slices = meta.items_of("slices").into_iter().map(slice).collect::<Result<_>>()?;
    Ok(Sheet { image, size: size.as_uvec2(), frames, tags, slices })
}

/// Tags count frames in the file's order, which a tool that sorts keys would spoil by putting "hero 10"
/// before "hero 2". So names that differ only in a number go by that number.
fn in_order(frames: Node) -> Vec<Node> {
    let Node::Json(Json::Object(members)) = frames else { return frames.items() };
    let numbered = members.iter().map(|(name, frame)| {
        let end = name.rfind(|c: char| c.is_ascii_digit())? + 1;
        let before = name[..end].trim_end_matches(|c: char| c.is_ascii_digit());
        Some(((before, &name[end..]), name[before.len()..end].parse::<u32>().ok()?, Node::Json(frame)))
    });
    match numbered.collect::<Option<Vec<_>>>() {
        Some(mut numbered) if numbered.iter().all(|(around, ..)| *around == numbered[0].0) => {
            numbered.sort_by_key(|(_, number, _)| *number);
            numbered.into_iter().map(|(.., frame)| frame).collect()
        }
        _ => frames.items(),
    }
}

/// `meta.image` is often missing, or a path on the artist's machine.
fn picture(loader: &mut Loader, json: &AssetPath, named: Option<&str>) -> Result<(ImageId, UVec2)> {
    let without_extension = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_owned();
    let stem = without_extension(json.file_name());
    let named_beside = named.and_then(|name| name.rsplit(['/', '\\']).next());
    let mut names: Vec<_> = named.into_iter().chain(named_beside).map(str::to_owned).collect();
    names.push(format!("{stem}.png"));
    if [".ase", ".aseprite"].iter().any(|end| stem.to_lowercase().ends_with(end)) {
        names.push(without_extension(&stem) + ".png");
    }
    let mut paths: Vec<_> = names.iter().filter_map(|name| json.sibling(name).ok()).collect();
    paths.dedup();

    if let Some(path) = paths.iter().find(|path| loader.files.exists(path)) {
        return loader.image(ImageFile { path: path.clone(), transparent: None });
    }
    let faults: Vec<_> = paths.iter().filter_map(|path| Some(loader.read(path).err()?.to_string())).collect();
    Err(format!("its image is missing: {}", faults.join("; ")).into())
}

fn rect(node: Node) -> Result<Rect> {
    let min = node.vector("x", "y", 0.0)?;
    Ok(Rect { min, max: min + node.vector("w", "h", 0.0)? })
}

/// A frame, and the size of its canvas.
fn frame(node: Node, image_size: UVec2) -> Result<(SheetFrame, Vec2)> {
    let region = rect(node.required_child("frame")?)?;
    if node.flag("rotated")? == Some(true) {
        return Err("it is rotated; pack the sheet without rotation".into());
    }
    if region.min.min(region.size()).min_element() < 0.0 || region.max.cmpgt(image_size.as_vec2()).any() {
        return Err(format!("it lies outside the image, which is {}x{}", image_size.x, image_size.y).into());
    }
    let optional = |name| node.child(name).map(rect).transpose();
    let duration = Duration::from_millis(node.get("duration")?.unwrap_or(DEFAULT_MILLISECONDS).into());
    let offset = optional("spriteSourceSize")?.unwrap_or_default().min;
    Ok((SheetFrame { region, offset, duration }, optional("sourceSize")?.unwrap_or(region).size()))
}

fn tag(node: Node) -> Result<Tag> {
    Ok(Tag {
        name: node.text("name").unwrap_or_default().into(),
        frames: node.require("from")?..=node.require("to")?,
        direction: node.choice("direction", &DIRECTIONS)?.unwrap_or(PlayDirection::Forward),
        repeat: node.get("repeat")?.filter(|passes| *passes > 0),
    })
}

fn slice(node: Node) -> Result<Slice> {
    let key = |key: Node| {
        Ok(SliceKey {
            frame: key.require("frame")?,
            bounds: rect(key.required_child("bounds")?)?,
            center: key.child("center").map(rect).transpose()?,
            pivot: key.child("pivot").map(|pivot| pivot.vector("x", "y", 0.0)).transpose()?,
        })
    };
    let keys = node.items_of("keys").into_iter().map(key).collect::<Result<_>>()?;
    Ok(Slice { name: node.text("name").unwrap_or_default().into(), keys })
}
