//! Settings as TOML that a person can edit. Each key stands alone: a mistake costs only its own line,
//! and a write touches only the keys that changed.

use std::fmt::Write;
use std::ops::Range;

use engine_core::input::Control;
use engine_core::saves::Settings;
use engine_core::time::FrameCap;
use engine_core::{Config, Result};
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml_edit::{Array, Document, DocumentMut, Key, Value};

/// What any desktop GPU can draw. A stored size beyond the device would stop every later start.
const LONGEST_SIDE: u32 = 8192;
/// These two bound the time that a file of nonsense takes. The second is in lines.
const MOST_MISTAKES: usize = 32;
const LONGEST_LIST: usize = 64;

/// Every setting, as its table, key and value.
fn entries(settings: &Settings) -> Vec<(&'static str, &str, Value)> {
    // Through its shortest text, or 0.7 would be written as 0.699999988079071.
    let fraction = |value: f32| Value::from(value.to_string().parse::<f64>().unwrap_or_default());
    let fps = match settings.frame_cap {
        FrameCap::Display => Value::from("display"),
        FrameCap::Uncapped => Value::from("uncapped"),
        FrameCap::Fixed(fps) => Value::from(fps),
    };
    let mut entries = vec![
        ("window", "size", Array::from_iter(settings.size.to_array().map(i64::from)).into()),
        ("window", "fullscreen", settings.fullscreen.into()),
        ("window", "vsync", settings.vsync.into()),
        ("window", "fps", fps),
        ("volume", "master", fraction(settings.volumes.master)),
        ("volume", "music", fraction(settings.volumes.music)),
        ("volume", "effects", fraction(settings.volumes.effects)),
        ("pads", "dead_zone", fraction(settings.bindings.dead_zone)),
    ];
    for (action, controls) in &settings.bindings.actions {
        entries.push(("bindings", action, Array::from_iter(controls.iter().map(Control::to_string)).into()));
    }
    entries
}

/// How `name` is spelt among `names`: exactly, or else in other letter case.
fn spelling<'a>(names: impl Iterator<Item = &'a str>, name: &'a str) -> String {
    names
        .filter(|other| other.eq_ignore_ascii_case(name))
        .max_by_key(|other| *other == name)
        .unwrap_or(name)
        .into()
}

/// Sets one setting, or leaves all as they were.
fn set(settings: &mut Settings, table: &str, key: &str, value: &Value) -> Result {
    fn parse<T: DeserializeOwned>(value: &Value) -> Result<T> {
        T::deserialize(value.clone().into_deserializer()).map_err(|error| error.message().into())
    }
    let mut changed = settings.clone();
    match (table.to_lowercase().as_str(), key.to_lowercase().as_str()) {
        ("window", "size") => changed.size = parse::<[u32; 2]>(value)?.into(),
        ("window", "fullscreen") => changed.fullscreen = parse(value)?,
        ("window", "vsync") => changed.vsync = parse(value)?,
        ("window", "fps") => {
            changed.frame_cap =
                value.as_str().map_or_else(|| parse(value).map(FrameCap::Fixed), str::parse)?;
        }
        ("volume", "master") => changed.volumes.master = parse(value)?,
        ("volume", "music") => changed.volumes.music = parse(value)?,
        ("volume", "effects") => changed.volumes.effects = parse(value)?,
        ("pads", "dead_zone") => changed.bindings.dead_zone = parse(value)?,
        ("bindings", _) => {
            let action = spelling(settings.bindings.actions.keys().map(String::as_str), key);
            let controls = changed.bindings.actions.get_mut(&action).ok_or("the game has no such action")?;
            *controls = if value.is_str() { vec![parse(value)?] } else { parse(value)? };
        }
        _ => return Err(format!("[{table}] has no such setting").into()),
    }
    if changed.size != settings.size && changed.size.max_element() > LONGEST_SIDE {
        return Err(format!("each side must be at most {LONGEST_SIDE}").into());
    }
    Config::check_size(changed.size)?;
    changed.frame_cap.check()?;
    changed.volumes.check()?;
    changed.bindings.check()?;
    *settings = changed;
    Ok(())
}

/// `text` with each line that is not TOML made a comment, and what was wrong with each.
///
/// The toml crate's recovering parser would drop all that follows a line such as `fps 30`.
pub fn repair(text: &str) -> (String, Vec<String>) {
    let (mut text, mut mistakes) = (text.to_owned(), Vec::new());
    while let Err(error) = Document::parse(text.as_str()) {
        // An unclosed list is noticed some lines later. It begins where the text stops being TOML.
        let noticed = text.floor_char_boundary(error.span().unwrap_or_default().start);
        let line_starts = text[..noticed].rmatch_indices('\n').map(|(at, _)| at + 1);
        let start = line_starts
            .take(LONGEST_LIST)
            .find(|start| Document::parse(&text[..*start]).is_ok())
            .unwrap_or(0);
        let line = 1 + text[..start].matches('\n').count();
        if mistakes.len() == MOST_MISTAKES {
            mistakes.push(format!("line {line}: the rest is ignored"));
            text.truncate(start);
            break;
        }
        mistakes.push(format!("line {line}: {}; the line is ignored", error.message()));
        let end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        text.replace_range(start..end, &format!("# {}", text[start..end].replace(char::is_control, "")));
    }
    (text, mistakes)
}

/// Lays `text` over `settings`, and returns its mistakes.
pub fn read(text: &str, settings: &mut Settings) -> Vec<String> {
    let (text, mut mistakes) = repair(text);
    let line_of = |span: Option<Range<usize>>| {
        1 + text.bytes().take(span.unwrap_or_default().start).filter(|&byte| byte == b'\n').count()
    };
    let Ok(document) = Document::parse(&text) else { return mistakes };
    let mut note = |key: Option<&Key>, name: &str, cause: &dyn std::fmt::Display| {
        mistakes.push(format!("line {}: {name} is ignored: {cause}", line_of(key.and_then(Key::span))));
    };
    for (table_name, item) in document.iter() {
        let Some(table) = item.as_table_like() else {
            note(document.key(table_name), table_name, &"it must stand under a heading, such as [window]");
            continue;
        };
        for (key, item) in table.iter() {
            let value = item.as_value().ok_or_else(|| "it is a table".into());
            if let Err(cause) = value.and_then(|value| set(settings, table_name, key, value)) {
                note(table.key(key), key, &cause);
            }
        }
    }
    mistakes
}

/// A file that sets nothing, and shows everything that it could.
pub fn template(defaults: &Settings) -> String {
    let mut text =
        String::from("# Remove the # before a setting to change it. The values shown are the defaults.\n");
    let mut heading = "";
    for (table, key, value) in entries(defaults) {
        if std::mem::replace(&mut heading, table) != table {
            let _ = writeln!(text, "\n[{table}]");
        }
        let _ = writeln!(text, "# {} = {value}", Key::new(key));
    }
    text
}

/// Writes into `document` what differs between `before` and `now`. Comments stay.
pub fn edit(mut document: DocumentMut, before: &Settings, now: &Settings) -> String {
    let before: Vec<_> =
        entries(before).into_iter().map(|(table, key, value)| (table, key, value.to_string())).collect();
    let mut added = Vec::new();
    for (table, key, mut value) in entries(now) {
        if before.contains(&(table, key, value.to_string())) {
            continue;
        }
        let heading = spelling(document.iter().map(|(name, _)| name), table);
        let table = &mut document[&heading];
        if !table.is_table_like() {
            *table = toml_edit::table();
        }
        let keys = table.as_table_like().into_iter().flat_map(|table| table.iter());
        let key = spelling(keys.map(|(name, _)| name), key);
        let item = &mut table[&key];
        match item.as_value() {
            Some(old) => *value.decor_mut() = old.decor().clone(),
            None => added.push(Key::new(key)),
        }
        *item = value.into();
    }
    // Removing the # from the template's line would now give the key twice, which is not TOML.
    added.iter().fold(document.to_string(), |text, key| {
        text.replace(&format!("\n# {key} = "), &format!("\n# {key} was "))
    })
}
