//! Joins two sets of changes to one tree of values: what play has done, and what an edit to the code has.

use std::collections::BTreeMap;

use ciborium::Value;
use engine_core::Result;
use engine_core::state::{Handle, Kind};

use crate::difference::{encoded, sorted};

/// A list of up to this many numbers is one value, such as a point or a colour.
const LONGEST_VECTOR: usize = 4;

type Fields = [(Value, Value)];

/// `played` and `edited` both began as `base`. Where both have changed a value, play wins. Where it cannot be
/// told what belongs to what, it is an error that names the place.
pub fn merge(path: &str, base: &Value, played: Value, edited: &Value) -> Result<Value> {
    if base == edited || played == *edited {
        return Ok(played);
    }
    match (base, played, edited) {
        (Value::Map(base), Value::Map(played), Value::Map(edited)) => {
            merge_fields(path, base, played, edited).map(Value::Map)
        }
        (Value::Array(base), Value::Array(played), Value::Array(edited)) => {
            merge_lists(path, base, played, edited).map(Value::Array)
        }
        _ if is_id(base, Kind::Body) && is_id(edited, Kind::Body) => {
            Err(format!("`{path}` is another body now").into())
        }
        (_, played, _) => Ok(if played == *base { edited.clone() } else { played }),
    }
}

fn merge_fields(
    path: &str,
    base: &Fields,
    played: Vec<(Value, Value)>,
    edited: &Fields,
) -> Result<Vec<(Value, Value)>> {
    // What has changed in the first level's map says nothing of the second's.
    if field(base, "id").is_some_and(|id| is_id(id, Kind::Map) && field(&played, "id") != Some(id)) {
        return Ok(played);
    }
    let [in_base, mut in_edited] = [base, edited].map(|fields| {
        fields.iter().map(|(key, value)| (encoded(key), (key, value))).collect::<BTreeMap<_, _>>()
    });
    let has_gained = in_edited.keys().any(|key| !in_base.contains_key(key));
    let mut merged = Vec::new();
    for (key, value) in played {
        let path = format!("{path}.{}", key.as_text().unwrap_or("…"));
        let (path, name) = (path.trim_start_matches('.'), encoded(&key));
        match (in_base.get(&name), in_edited.remove(&name)) {
            (Some((_, base)), Some((_, edited))) => merged.push((key, merge(path, base, value, edited)?)),
            (Some((_, base)), None) if value != **base && has_gained => {
                return Err(format!("`{path}` is gone, and may have another name now").into());
            }
            (Some(_), None) => {}
            (None, _) => merged.push((key, value)),
        }
    }
    let gained = in_edited.into_iter().filter(|(name, _)| !in_base.contains_key(name));
    merged.extend(gained.map(|(_, (key, value))| (key.clone(), value.clone())));
    Ok(merged)
}

fn merge_lists(path: &str, base: &[Value], played: Vec<Value>, edited: &[Value]) -> Result<Vec<Value>> {
    let unclear = || Err(format!("play and the new code have both changed what `{path}` holds").into());
    let is_as_long = base.len() == edited.len();
    let is_vector = is_as_long
        && base.len() <= LONGEST_VECTOR
        && base.iter().all(|item| item.is_float() || item.is_integer());
    // A HashSet has another order in each process.
    if !is_as_long || is_vector || sorted(base) == sorted(edited) {
        return match (played == base, is_as_long) {
            (true, _) => Ok(edited.to_vec()),
            (false, true) => Ok(played),
            (false, false) => unclear(),
        };
    }
    // Bodies and joints come and go in play, and their ids say which is which.
    let places: BTreeMap<_, _> =
        base.iter().enumerate().filter_map(|(place, item)| Some((id_of(item)?, place))).collect();
    let has_ids = places.len() == base.len();
    if !has_ids && played.len() != base.len() {
        return unclear();
    }
    if has_ids
        && !base
            .iter()
            .zip(edited)
            .all(|(base, edited)| id_of(base) == id_of(edited) && kind_of(base) == kind_of(edited))
    {
        return Err(format!("the new code makes `{path}` of other kinds, or in another order").into());
    }
    let merge_item = |(place, item): (usize, Value)| match if has_ids {
        id_of(&item).and_then(|id| places.get(&id).copied())
    } else {
        Some(place)
    } {
        Some(place) => merge(&format!("{path}[{place}]"), &base[place], item, &edited[place]),
        None => Ok(item),
    };
    played.into_iter().enumerate().map(merge_item).collect()
}

fn field<'a>(fields: &'a Fields, name: &str) -> Option<&'a Value> {
    fields.iter().find(|(key, _)| key.as_text() == Some(name)).map(|(_, value)| value)
}

fn id_of(item: &Value) -> Option<Vec<u8>> {
    field(item.as_map()?, "id").map(encoded)
}

fn kind_of(item: &Value) -> Option<&str> {
    field(item.as_map()?, "kind")?.as_text()
}

fn is_id(value: &Value, kind: Kind) -> bool {
    value.as_bytes().and_then(|bytes| Handle::from_bytes(bytes)).is_some_and(|id| id.kind == kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Base, played and edited, as JSON with either kind of quote.
    fn merged(trees: [&str; 3]) -> String {
        let [base, played, edited] =
            trees.map(|tree| serde_json::from_str(&tree.replace('\'', "\"")).unwrap());
        match merge("level", &base, played, &edited) {
            Ok(tree) => serde_json::to_string(&tree).unwrap().replace('"', "'"),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn an_edit_reaches_what_play_has_left_alone() {
        let trees = ["{'x':0,'speed':1,'old':0}", "{'x':9,'speed':1,'old':0}", "{'x':5,'speed':2,'new':7}"];
        assert_eq!(merged(trees), "{'x':9,'speed':2,'new':7}");
        assert_eq!(merged(["[{'x':0}]", "[{'x':9}]", "[{'x':0,'hp':3}]"]), "[{'x':9,'hp':3}]");
        assert_eq!(merged(["[1,2]", "[1,2]", "[1,2,3]"]), "[1,2,3]");
    }

    #[test]
    fn a_point_that_has_moved_stays_whole() {
        assert_eq!(merged(["[0,5]", "[9,5]", "[1,6]"]), "[9,5]");
    }

    #[test]
    fn another_variant_or_order_is_left_as_it_is() {
        assert_eq!(merged(["{'Idle':{'t':0}}", "{'Jump':{'v':3}}", "{'Idle':{'t':1}}"]), "{'Jump':{'v':3}}");
        assert_eq!(merged(["['a','b']", "['a']", "['b','a']"]), "['a']");
    }

    #[test]
    fn items_with_ids_are_matched_by_them() {
        let trees = [
            "[{'id':1,'w':1},{'id':2,'w':1}]",
            "[{'id':2,'w':1},{'id':3,'w':1},{'id':4}]",
            "[{'id':1,'w':5},{'id':2,'w':6}]",
        ];
        assert_eq!(merged(trees), "[{'id':2,'w':6},{'id':3,'w':1},{'id':4}]");
    }

    #[test]
    fn what_cannot_be_told_is_refused_by_name() {
        assert!(merged(["{'score':0}", "{'score':9}", "{'points':0}"]).starts_with("`level.score` is gone"));
        assert!(
            merged(["{'foes':['a','b']}", "{'foes':['b']}", "{'foes':['a','c']}"]).contains("`level.foes`")
        );
        assert!(merged(["[1,2]", "[2]", "[1,2,3]"]).contains("`level`"));
        let trees =
            ["[{'id':1,'kind':'Fixed'}]", "[{'id':1,'kind':'Fixed','x':9}]", "[{'id':1,'kind':'Dynamic'}]"];
        assert!(merged(trees).contains("other kinds"));
    }
}
