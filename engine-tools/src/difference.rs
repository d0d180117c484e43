//! Finds the first field in which two simulations differ.

use std::collections::BTreeMap;

use ciborium::Value;
use engine_core::state::{Handle, cbor};
use engine_core::{Engine, Result, Snapshot};

/// A value is cut to this many characters in a message.
const LONGEST_SHOWN: usize = 60;

/// A simulation as named trees.
pub struct Description(pub Vec<(String, Value)>);

impl Description {
    pub fn of(snapshot: &Snapshot, engine: &mut Engine) -> Result<Self> {
        let mut parts = Vec::new();
        for part in &snapshot.parts {
            parts.push((part.name, part.encode()?));
        }
        parts.push(("random", cbor::encode(&snapshot.random)?));
        let physics = engine.physics_mut();
        let present = physics.snapshot();
        physics.restore(&snapshot.physics)?;
        // A physics that cannot describe itself is left out.
        parts.extend(physics.describe().ok().map(|described| ("physics", described)));
        physics.restore(&present)?;
        Self::from_cbor(parts.iter().map(|(name, bytes)| (*name, &bytes[..])))
    }

    pub fn from_cbor<'a>(parts: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<Self> {
        parts
            .map(|(name, bytes)| Ok((name.into(), cbor::decode(name, bytes)?)))
            .collect::<Result<_>>()
            .map(Self)
    }
}

/// Such as "`level.enemies[3].health`: 12, but 11 when run again", where `how` is the end of that.
pub fn first_difference(first: &Description, second: &Description, how: &str) -> Option<String> {
    let mut search = Search::default();
    let found = first.0.iter().find_map(|(name, one)| {
        let other = second.0.iter().find(|(other, _)| other == name).map(|(_, value)| value);
        search.compare(name.clone(), Some(one), other)
    });
    let found = found.map(|(path, one, other)| format!("`{path}`: {one}, but {other} {how}"));
    let shuffled = search
        .shuffled
        .map(|path| format!("`{path}` has the same items in another order (for a HashSet, use a BTreeSet)"));
    found.into_iter().chain(shuffled).reduce(|found, shuffled| format!("{found}; and {shuffled}"))
}

#[derive(Default)]
struct Search {
    /// The first list that differed only in its order. That may be harmless, so the search goes on.
    shuffled: Option<String>,
}

impl Search {
    fn compare(
        &mut self,
        path: String,
        one: Option<&Value>,
        other: Option<&Value>,
    ) -> Option<(String, String, String)> {
        match (one, other) {
            _ if one == other => None,
            (Some(Value::Float(one)), Some(Value::Float(other))) if one.is_nan() && other.is_nan() => None,
            (Some(Value::Array(one)), Some(Value::Array(other))) => {
                if sorted(one) == sorted(other) {
                    self.shuffled.get_or_insert(path);
                    return None;
                }
                (0..one.len().max(other.len())).find_map(|index| {
                    self.compare(format!("{path}[{index}]"), one.get(index), other.get(index))
                })
            }
            (Some(Value::Map(one)), Some(Value::Map(other))) => {
                let [in_one, in_other] = [one, other].map(|entries| {
                    entries.iter().map(|(key, value)| (encoded(key), value)).collect::<BTreeMap<_, _>>()
                });
                one.iter().chain(other).find_map(|(key, _)| {
                    let inner = key
                        .as_text()
                        .map_or_else(|| format!("{path}[{}]", show(key)), |name| format!("{path}.{name}"));
                    self.compare(
                        inner,
                        in_one.get(&encoded(key)).copied(),
                        in_other.get(&encoded(key)).copied(),
                    )
                })
            }
            _ => Some((path, one.map_or("nothing".into(), shorten), other.map_or("nothing".into(), shorten))),
        }
    }
}

pub fn encoded(value: &Value) -> Vec<u8> {
    cbor::encode(value).unwrap_or_default()
}

pub fn sorted(items: &[Value]) -> Vec<Vec<u8>> {
    let mut items: Vec<_> = items.iter().map(encoded).collect();
    items.sort_unstable();
    items
}

pub fn shorten(value: &Value) -> String {
    let mut text = show(value);
    if let Some((end, _)) = text.char_indices().nth(LONGEST_SHOWN) {
        text.replace_range(end.., "…");
    }
    text
}

fn show(value: &Value) -> String {
    let list =
        |items: &mut dyn Iterator<Item = String>| items.take(LONGEST_SHOWN).collect::<Vec<_>>().join(", ");
    match value {
        Value::Integer(number) => i128::from(*number).to_string(),
        Value::Float(number) if f64::from(*number as f32) == *number => (*number as f32).to_string(),
        Value::Float(number) => number.to_string(),
        Value::Bool(flag) => flag.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Bytes(bytes) => match Handle::from_bytes(bytes) {
            Some(Handle { kind, key }) => format!("{kind:?}Id({key:?})"),
            None => format!("{} bytes", bytes.len()),
        },
        Value::Array(items) => format!("[{}]", list(&mut items.iter().map(show))),
        Value::Map(entries) => format!(
            "{{{}}}",
            list(&mut entries.iter().map(|(key, value)| format!("{}: {}", show(key), show(value))))
        ),
        Value::Tag(_, inner) => show(inner),
        _ => "None".into(),
    }
}
