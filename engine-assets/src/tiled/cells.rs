//! The data of tile layers, in each of its encodings.

use std::borrow::Cow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use engine_core::Result;
use engine_core::assets::Tiles;
use engine_core::assets::require_more_formats;
use engine_core::math::{IVec2, ivec2};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::Reader;
use super::tilesets::Numbering;
use crate::decode::unpack;
use crate::json::Json;
use crate::limits::MAP_SIDE;
use crate::maps::check_cells;
use crate::node::Node;

/// What the map's tile layers have taken so far. Scattered tiles take more room than they have cells.
#[derive(Default)]
pub(super) struct Budget {
    cells: u64,
    chunks: usize,
}

impl Reader<'_, '_> {
    pub(super) fn tiles(&mut self, layer: Node, numbering: &Numbering) -> Result<Tiles> {
        let format = match layer {
            Node::Xml(_) => layer.required_child("data")?,
            Node::Json(_) => layer,
        };
        let mut tiles = Tiles::default();
        let chunks = format.list(&["chunk"], "chunks");
        for chunk in &chunks {
            let origin = ivec2(chunk.require("x")?, chunk.require("y")?);
            self.block(&mut tiles, origin, *chunk, Encoded { format, holder: *chunk }, numbering)?;
        }
        // An empty layer of an infinite map has neither chunks nor data.
        if chunks.is_empty() && !self.infinite {
            self.block(&mut tiles, IVec2::ZERO, layer, Encoded { format, holder: format }, numbering)?;
        }
        self.budget.chunks += tiles.chunk_count();
        Ok(tiles)
    }

    fn block(
        &mut self,
        tiles: &mut Tiles,
        origin: IVec2,
        sized: Node,
        data: Encoded,
        numbering: &Numbering,
    ) -> Result {
        let (width, height) = (sized.require::<u32>("width")?, sized.require::<u32>("height")?);
        if width.max(height).max(origin.x.unsigned_abs()).max(origin.y.unsigned_abs()) > MAP_SIDE {
            return Err(format!("its cells reach past the limit of {MAP_SIDE} a side").into());
        }
        let count = u64::from(width) * u64::from(height);
        self.budget.cells += count;
        check_cells(self.budget.cells)?;

        let cells = data.cells(count as usize)?;
        if cells.len() as u64 != count {
            let found = if (cells.len() as u64) < count { cells.len().to_string() } else { "more".into() };
            return Err(format!("{width}x{height} takes {count} cells, but it has {found}").into());
        }
        let mut row = Vec::new();
        for (y, ids) in (origin.y..).zip(cells.chunks(width.max(1) as usize)) {
            row.clear();
            for (x, id) in (origin.x..).zip(ids) {
                row.push(self.tile(numbering, *id).map_err(|cause| format!("cell {x},{y}: {cause}"))?);
            }
            tiles.set_row(ivec2(origin.x, y), &row);
            check_cells((self.budget.chunks + tiles.chunk_count()) as u64 * Tiles::CHUNK_SIDE.pow(2) as u64)?;
        }
        Ok(())
    }
}

/// Cells as a file has them: one node names the encoding, and it or a chunk holds the data.
struct Encoded<'a> {
    format: Node<'a>,
    holder: Node<'a>,
}

impl<'a> Encoded<'a> {
    /// Stops soon after `count` cells, however many there are.
    fn cells(&self, count: usize) -> Result<Cow<'a, [u32]>> {
        let data = match self.holder {
            Node::Xml(_) => self.holder,
            Node::Json(_) => self.holder.required_child("data")?,
        };
        let text = data.content().unwrap_or_default().trim_ascii();
        let cells = match (data, self.format.text("encoding")) {
            (Node::Json(Json::Cells(cells)), _) => return Ok(Cow::Borrowed(cells)),
            (_, Some("base64")) => self.binary(text, count)?,
            (Node::Json(Json::List(items)), _) if items.is_empty() => Vec::new(),
            (Node::Json(_), _) => return Err("its `data` holds something other than tile ids".into()),
            (_, Some("csv")) => csv(text, count)?,
            (_, None) => {
                data.items().iter().map(|tile| Ok(tile.get("gid")?.unwrap_or(0))).collect::<Result<_>>()?
            }
            (_, Some(other)) => return Err(self.format.invalid("encoding", other)),
        };
        Ok(Cow::Owned(cells))
    }

    fn binary(&self, text: &str, count: usize) -> Result<Vec<u32>> {
        let text: String = text.split_ascii_whitespace().collect();
        let packed = BASE64_STANDARD.decode(text).map_err(|error| format!("bad base64: {error}"))?;
        let (packed, most) = (packed.as_slice(), (count + 1) * 4);
        let bytes = match self.format.text("compression").unwrap_or_default() {
            "" => unpack(packed, most),
            "zlib" => unpack(ZlibDecoder::new(packed), most),
            "gzip" => unpack(GzDecoder::new(packed), most),
            "zstd" => {
                require_more_formats("maps that are compressed with zstd")?;
                unpack(
                    StreamingDecoder::new(packed).map_err(|error| format!("bad zstd data: {error}"))?,
                    most,
                )
            }
            other => Err(self.format.invalid("compression", other)),
        }?;
        Ok(bytes.as_chunks().0.iter().map(|cell| u32::from_le_bytes(*cell)).collect())
    }
}

fn csv(text: &str, count: usize) -> Result<Vec<u32>> {
    let mut cells = Vec::new();
    for field in text.split_terminator(',').take(count + 1).map(str::trim_ascii) {
        cells.push(field.parse().map_err(|_| format!("\"{field:.20}\" is not a tile id"))?);
    }
    Ok(cells)
}
