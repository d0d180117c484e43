//! Whether a value has a place for all that an earlier save holds.

use std::collections::{BTreeMap, BTreeSet};

use ciborium::Value;

/// The names of a value's struct fields. CBOR writes a struct as a map, and only they tell the two apart.
#[derive(Default)]
pub(crate) struct FieldNames {
    pub written: BTreeSet<&'static str>,
    pub skipped: BTreeSet<&'static str>,
}

impl FieldNames {
    /// Whether `old` is CBOR of the same type as `new`, with no field that this build does not know.
    pub fn cover(&self, new: &[u8], old: &[u8]) -> bool {
        let [new, old] = [new, old].map(ciborium::from_reader::<Value, _>);
        matches!((new, old), (Ok(new), Ok(old)) if self.covers(&new, &old))
    }

    fn covers(&self, new: &Value, old: &Value) -> bool {
        use Value::{Array, Integer, Map, Null, Tag, Text};
        match (new, old) {
            (Array(new), Array(old)) => new
                .iter()
                .chain(new.last().into_iter().cycle())
                .zip(old)
                .all(|(new, old)| self.covers(new, old)),
            (Map(new), Map(old)) => self.covers_entries(new, old),
            // An empty option, and a number too large for 64 bits.
            (Null, _) | (_, Null) | (Integer(_), Tag(..)) | (Tag(..), Integer(_)) => true,
            // Two variants of an enum, one of them with data.
            (Text(_), Map(variant)) | (Map(variant), Text(_)) => {
                variant.len() == 1 && !self.is_struct(variant)
            }
            _ => std::mem::discriminant(new) == std::mem::discriminant(old),
        }
    }

    fn is_struct(&self, entries: &[(Value, Value)]) -> bool {
        let is_field = |key: &Value| key.as_text().is_some_and(|name| self.written.contains(name));
        !entries.is_empty() && entries.iter().all(|(key, _)| is_field(key))
    }

    fn covers_entries(&self, new: &[(Value, Value)], old: &[(Value, Value)]) -> bool {
        let by_name: BTreeMap<_, _> =
            new.iter().filter_map(|(key, value)| Some((key.as_text()?, value))).collect();
        let is_struct = self.is_struct(new);
        let may_be_variant = new.len() == 1 && old.len() == 1 && !by_name.is_empty();
        old.iter().all(|(key, old)| match key.as_text().and_then(|name| by_name.get(name)) {
            Some(new) => self.covers(new, old),
            None if is_struct => key.as_text().is_some_and(|name| self.skipped.contains(name)),
            None => {
                may_be_variant
                    || new.first().is_none_or(|(other, new)| self.covers(other, key) && self.covers(new, old))
            }
        })
    }
}
