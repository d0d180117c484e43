//! A `.world` file: where maps lie beside each other.

use engine_core::Result;
use engine_core::assets::{MapWorld, WorldLevel, require_more_formats};
use engine_core::math::{Rect, Vec2, vec2};
use regex_lite::Regex;

use crate::loader::Loader;
use crate::node::{self, Node, coordinate};
use crate::path::AssetPath;

pub(crate) fn read(loader: &mut Loader, path: &AssetPath, bytes: &[u8]) -> Result<MapWorld> {
    const KINDS: &str = "an LDtk project or a Tiled world";
    path.blame(node::parse(bytes, KINDS, |root| {
        if root.child("maps").or(root.child("patterns")).is_none() {
            return Err(format!("not {KINDS}").into());
        }
        let mut levels = Vec::new();
        for map in root.items_of("maps") {
            let file = path.sibling(&map.require::<String>("fileName")?)?;
            levels.push(level(
                loader,
                &file,
                map.vector("x", "y", 0.0)?,
                map.vector("width", "height", 0.0)?,
            )?);
        }
        for pattern in root.items_of("patterns") {
            add_matches(loader, path, pattern, &mut levels)?;
        }
        Ok(MapWorld { levels })
    }))
}

/// A pattern finds maps in the world's folder, by a column and a row in their names.
fn add_matches(loader: &mut Loader, path: &AssetPath, pattern: Node, levels: &mut Vec<WorldLevel>) -> Result {
    require_more_formats("worlds with patterns")?;
    let text = pattern.require::<String>("regexp")?;
    let regex = Regex::new(&text).map_err(|error| format!("the pattern \"{text:.40}\" is bad: {error}"))?;
    if regex.captures_len() != 3 {
        return Err(format!("the pattern \"{text:.40}\" must capture two numbers").into());
    }
    let (pitch, origin) =
        (pattern.vector("multiplierX", "multiplierY", 1.0)?, pattern.vector("offsetX", "offsetY", 0.0)?);
    let size = vec2(
        pattern.number("mapWidth")?.unwrap_or(pitch.x.abs()),
        pattern.number("mapHeight")?.unwrap_or(pitch.y.abs()),
    );
    for name in loader.files.names_in(&path.folders().next().unwrap_or_default()) {
        let Some(captured) = regex.captures(&name) else { continue };
        let number = |group| coordinate(captured.get(group)?.as_str());
        if let (Some(column), Some(row)) = (number(1), number(2)) {
            levels.push(level(loader, &path.sibling(&name)?, origin + vec2(column, row) * pitch, size)?);
        }
    }
    Ok(())
}

fn level(loader: &mut Loader, file: &AssetPath, min: Vec2, size: Vec2) -> Result<WorldLevel> {
    // Early versions of Tiled wrote no sizes.
    let size = if size.min_element() > 0.0 { size } else { crate::maps::read(loader, file)?.bounds.size() };
    let name = file.file_name().rsplit_once('.').map_or(file.file_name(), |(stem, _)| stem);
    Ok(WorldLevel {
        name: name.into(),
        path: file.to_string(),
        bounds: Rect { min, max: min + size },
        ..Default::default()
    })
}
