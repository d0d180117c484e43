//! Finds each `tweak!` in a source file, also after lines have moved.

use std::ops::Range;
use std::path::{Path, PathBuf};

use engine_core::tweaks::{Kind, Site};
use serde::{Deserialize, Serialize};

const CALL: &str = "tweak!(";

/// Tells a `tweak!` from the others of its file, wherever its line is and whatever its number.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Name {
    /// Its line, without the numbers of tweaks.
    line: String,
    /// How many come before it on such lines.
    earlier: usize,
}

pub struct Found {
    pub name: Name,
    /// As `line!()` and `column!()` count.
    pub line: u32,
    pub column: u32,
    /// The bytes of its literal.
    pub literal: Range<usize>,
    /// The field or variable that it is for, if its line shows one.
    pub label: Option<String>,
}

/// rustc names a file from the root of the workspace, which is the package's folder or one above it.
pub fn path_of(site: &Site) -> Option<PathBuf> {
    let candidates = Path::new(site.package).ancestors().map(|folder| folder.join(site.file));
    candidates.filter(|path| path.is_file()).max_by_key(|path| path.starts_with(site.package))
}

pub fn find_all(text: &str) -> Vec<Found> {
    let mut found = Vec::<Found>::new();
    let mut line_start = text.len() - text.trim_start_matches('\u{feff}').len();
    for (number, line) in (1..).zip(text[line_start..].split_inclusive('\n')) {
        let calls: Vec<_> = line
            .match_indices(CALL)
            .filter_map(|(at, _)| Some((at, literal_in(line, at + CALL.len())?)))
            .collect();
        let mut bare = line.to_string();
        calls.iter().rev().for_each(|(_, literal)| bare.replace_range(literal.clone(), ""));
        for (at, literal) in calls {
            let earlier = found.iter().filter(|other| other.name.line == bare.trim()).count();
            // The macro's own path, as in `takt::tweak!`, is a part of the call.
            let before = line[..at].trim_end_matches(|letter: char| is_in_word(letter) || letter == ':');
            let before = if line[..at].ends_with("::") { before } else { &line[..at] };
            found.push(Found {
                name: Name { line: bare.trim().into(), earlier },
                line: number,
                column: before.chars().count() as u32 + 1,
                literal: line_start + literal.start..line_start + literal.end,
                label: label_in(before),
            });
        }
        line_start += line.len();
    }
    found
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Where the literal is of a call whose bracket ends at `start`.
fn literal_in(line: &str, start: usize) -> Option<Range<usize>> {
    let inside = line[start..].split_once(')').filter(|(inside, _)| !inside.contains('('))?.0;
    let start = start + inside.len() - inside.trim_start().len();
    Some(start..start + inside.trim().len())
}

/// The name before the nearest `:` or `=`.
fn label_in(before: &str) -> Option<String> {
    let before = before.replace("::", "..");
    let target = &before[..before.rfind([':', '='])?];
    let target = target
        .split_once("let ")
        .filter(|(_, rest)| !rest.contains('='))
        .map_or(target, |(_, rest)| rest.split(':').next().unwrap_or(rest));
    target.rsplit(|letter| !is_in_word(letter)).find(|word| !word.is_empty()).map(String::from)
}

/// The digits of a literal, and its type's suffix.
fn split_suffix(literal: &str) -> (&str, &str) {
    let starts: &[char] = if literal.contains("0x") { &['i', 'u'] } else { &['i', 'u', 'f'] };
    let digits = literal[..literal.find(starts).unwrap_or(literal.len())].trim_end_matches('_');
    literal.split_at(digits.len())
}

/// What the compiler would make of `literal`, unless it would refuse it.
pub fn parse(literal: &str, kind: Kind) -> Option<f64> {
    let digits = split_suffix(literal).0.replace(['_', ' '], "");
    let number = match kind {
        Kind::Flag => literal.parse::<bool>().ok()?.into(),
        Kind::Single => digits.parse::<f32>().ok()?.into(),
        Kind::Double => digits.parse().ok()?,
        Kind::Whole(least, most) => {
            let based =
                [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|(prefix, _)| digits.contains(prefix));
            let (prefix, radix) = based.unwrap_or(("", 10));
            let whole = i128::from_str_radix(&digits.replacen(prefix, "", 1), radix).ok()? as f64;
            Some(whole).filter(|whole| (least..=most).contains(whole))?
        }
    };
    Some(number).filter(|number: &f64| number.is_finite())
}

/// `value` as a literal to stand in place of `old`.
pub fn literal_for(value: f64, kind: Kind, old: &str) -> String {
    let suffix = split_suffix(old).1;
    match kind {
        Kind::Flag => (value != 0.0).to_string(),
        Kind::Whole(..) => format!("{value:.0}{suffix}"),
        Kind::Single => format!("{:?}{suffix}", value as f32),
        Kind::Double => format!("{value:?}{suffix}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_are_read_as_the_compiler_reads_them() {
        let byte = Kind::Whole(0.0, 255.0);
        assert_eq!(parse("0.34", Kind::Single), Some(0.34_f32.into()));
        assert_eq!(parse("-1_000.5_f64", Kind::Double), Some(-1000.5));
        assert_eq!(parse("1e3", Kind::Single), Some(1000.0));
        assert_eq!(parse("0xff_u8", byte), Some(255.0));
        assert_eq!(parse("false", Kind::Flag), Some(0.0));
        for (half_typed, kind) in
            [("", Kind::Single), ("NaN", Kind::Single), ("1e99", Kind::Single), ("256", byte)]
        {
            assert_eq!(parse(half_typed, kind), None, "{half_typed}");
        }
        assert_eq!(literal_for(3.0, Kind::Single, "1.5_f32"), "3.0_f32");
        assert_eq!(literal_for(7.0, byte, "0x1f"), "7");
    }

    #[test]
    fn tweaks_are_found_with_their_places_and_labels() {
        let text = "\u{feff}let é: f32 = tweak!( 1.0 );\r\n\tFeel { run: takt::tweak!(2.0), jump: -tweak!(-3.0) }\r\nkick(tweak!(4));";
        let found = find_all(text);
        let seen: Vec<_> = found
            .iter()
            .map(|found| (found.line, found.column, &text[found.literal.clone()], found.label.as_deref()))
            .collect();
        assert_eq!(
            seen,
            [
                (1, 14, "1.0", Some("é")),
                (2, 14, "2.0", Some("run")),
                (2, 40, "-3.0", Some("jump")),
                (3, 6, "4", None)
            ]
        );
    }
}
