//! Animations, from the numbers in the names of frames.

use engine_core::Result;
use engine_core::assets::{PlayDirection, Sheet, SheetFrame, Tag};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Entry, check_count};

/// A name, split at its last number.
pub(super) struct Numbered<'a> {
    before: &'a str,
    number: u32,
    after: &'a str,
}

impl<'a> Numbered<'a> {
    fn of(name: &'a str) -> Option<Self> {
        let end = name.rfind(|c: char| c.is_ascii_digit())? + 1;
        let before = name[..end].trim_end_matches(|c: char| c.is_ascii_digit());
        Some(Self { before, number: name[before.len()..end].parse().ok()?, after: &name[end..] })
    }

    /// "walk" for `walk_03.png`, `walk0003` and `walk (3).png`. There is none for `gun2_icon.png`.
    fn animation(&self) -> Option<&'a str> {
        let ends_name = matches!(self.after.trim_start_matches(')').chars().next(), None | Some('.'));
        let name = self.before.trim_end_matches([' ', '_', '-', '.', '/', '(']);
        (ends_name && !name.is_empty()).then_some(name)
    }
}

/// The number of each entry, if their names differ in nothing else.
pub(super) fn numbers(entries: &[Entry]) -> Option<Vec<u32>> {
    let first = Numbered::of(&entries.first()?.name)?;
    let alike = |other: &Numbered| (other.before, other.after) == (first.before, first.after);
    entries.iter().map(|entry| Some(Numbered::of(&entry.name).filter(alike)?.number)).collect()
}

/// Makes an animation of each run of numbered names, unless the sheet has a tag of that name.
pub(super) fn tag_runs(sheet: &mut Sheet, entries: &[Entry]) -> Result {
    let tagged: FxHashSet<_> = sheet.tags.iter().map(|tag| tag.name.clone()).collect();
    let (mut runs, mut places) = (Vec::<(&str, Vec<_>)>::new(), FxHashMap::default());
    for (index, entry) in entries.iter().enumerate() {
        let Some(numbered) = Numbered::of(&entry.name) else { continue };
        let Some(name) = numbered.animation().filter(|name| !tagged.contains(*name)) else { continue };
        let place = *places.entry(name).or_insert_with(|| {
            runs.push((name, Vec::new()));
            runs.len() - 1
        });
        runs[place].1.push((numbered.number, index));
    }
    runs.into_iter().try_for_each(|(name, mut run)| {
        run.sort_unstable();
        add_tag(sheet, name, &run.iter().map(|(_, index)| *index).collect::<Vec<_>>())
    })
}

/// A tag spans neighbouring frames, so any others are copied to the end of the sheet.
pub(super) fn add_tag(sheet: &mut Sheet, name: &str, frames: &[usize]) -> Result {
    let Some(&(mut first)) = frames.first() else { return Ok(()) };
    if !frames.iter().copied().eq(first..first + frames.len()) {
        first = sheet.frames.len();
        check_count(first + frames.len())?;
        frames.iter().for_each(|&frame| sheet.frames.push(sheet.frames[frame]));
    }
    let frames = first..=first + frames.len() - 1;
    sheet.tags.push(Tag { name: name.into(), frames, direction: PlayDirection::Forward, repeat: None });
    Ok(())
}

/// Aseprite's tags count the frames of the sprite, even where it exported one tag only or left out empty
/// frames. This makes them count `entries`, which get a blank for each frame that a tag lacks, and drops
/// the tags that have no frame here.
///
/// Returns the sprite's number for each entry, unless the export is whole and nothing had to change.
pub(super) fn fit_partial_export(
    entries: &mut Vec<Entry>,
    tags: &mut Vec<Tag>,
) -> Result<Option<Vec<usize>>> {
    let rising = |numbers: &Vec<u32>| !tags.is_empty() && numbers.is_sorted_by(|a, b| a < b);
    let Some(numbers) = numbers(entries).filter(rising) else { return Ok(None) };
    let exported: Vec<_> = numbers.into_iter().map(|number| number as usize).collect();
    let has_gaps = exported.windows(2).any(|pair| pair[1] - pair[0] > 1);
    if !has_gaps && tags.iter().all(|tag| *tag.frames.end() < entries.len()) {
        return Ok(None);
    }
    let place = |numbers: &[usize], number: usize| numbers.partition_point(|other| *other < number);
    tags.retain(|tag| {
        exported.get(place(&exported, *tag.frames.start())).is_some_and(|n| tag.frames.contains(n))
    });

    let mut kept = exported.clone();
    for tag in tags.iter() {
        check_count(kept.len().saturating_add(tag.frames.end() - tag.frames.start()))?;
        kept.extend(tag.frames.clone());
    }
    kept.sort_unstable();
    kept.dedup();
    let entry = |number: &usize| match exported.binary_search(number) {
        Ok(index) => entries[index].clone(),
        // Its duration was left out with it, so it takes that of the frame before.
        Err(next) => {
            let frame = SheetFrame { region: Default::default(), ..entries[next.saturating_sub(1)].frame };
            Entry { name: String::new(), frame, center: None }
        }
    };
    *entries = kept.iter().map(entry).collect();
    for tag in tags {
        tag.frames = place(&kept, *tag.frames.start())..=place(&kept, *tag.frames.end());
    }
    Ok(Some(kept))
}
