//! The comments by which an Ogg or FLAC file says which part of it repeats.

use std::ops::Range;

use symphonia::core::meta::{MetadataRevision, Tag};

/// From `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`, in frames. The end may lie past the recording's.
pub fn from_tags(metadata: &MetadataRevision, rate: u32) -> Option<Range<u64>> {
    let of_tracks = metadata.per_track.iter().flat_map(|track| &track.metadata.tags);
    let tags = metadata.media.tags.iter().chain(of_tracks);
    let value = |name: &str| {
        let is_named = |tag: &&Tag| tag.raw.key.replace(['_', '-'], "").eq_ignore_ascii_case(name);
        frames(tags.clone().find(is_named)?.raw.value.to_string().trim(), rate)
    };
    let start = value("LOOPSTART").unwrap_or(0);
    let end = value("LOOPLENGTH").map(|length| start.saturating_add(length)).or(value("LOOPEND"));
    (start > 0 || end.is_some()).then(|| start..end.filter(|end| *end > start).unwrap_or(u64::MAX))
}

/// A whole number counts frames. With a point or a colon it is a time, as in `1:02.5`.
fn frames(text: &str, rate: u32) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let seconds =
            text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))?;
        Some((seconds * f64::from(rate)).round() as u64)
    })
}
