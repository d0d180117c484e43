use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// A JSON value. Unlike `serde_json::Value` it keeps the order of members, which is the order of an
/// Aseprite sheet's frames, and takes 4 bytes for a cell of a tile layer rather than 32.
pub(crate) enum Json {
    Null,
    Bool(bool),
    /// As text, like an XML attribute.
    Number(String),
    Text(String),
    /// An array of unsigned 32-bit integers, not empty.
    Cells(Vec<u32>),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Item::deserialize(deserializer)? {
            Item::Cell(number) => Self::Number(number.to_string()),
            Item::Other(value) => value,
        })
    }
}

/// A value that has not been made into text yet if it could be a cell.
enum Item {
    Cell(u32),
    Other(Json),
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ItemVisitor)
    }
}

struct ItemVisitor;

fn number<E>(value: impl ToString) -> Result<Item, E> {
    Ok(Item::Other(Json::Number(value.to_string())))
}

impl<'de> Visitor<'de> for ItemVisitor {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<Item, E> {
        Ok(Item::Other(Json::Null))
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<Item, E> {
        Ok(Item::Other(Json::Bool(value)))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Item, E> {
        u32::try_from(value).map(Item::Cell).or_else(|_| number(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Item, E> {
        number(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Item, E> {
        number(value)
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Item, E> {
        Ok(Item::Other(Json::Text(value.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Item, A::Error> {
        let (mut cells, mut others) = (Vec::new(), Vec::new());
        while let Some(item) = items.next_element()? {
            match item {
                Item::Cell(cell) => cells.push(cell),
                Item::Other(value) => others.push(value),
            }
        }
        // No array that is read mixes the two, so it is enough that a mixed one is not taken for cells.
        Ok(Item::Other(if others.is_empty() && !cells.is_empty() {
            Json::Cells(cells)
        } else {
            Json::List(others)
        }))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Item, A::Error> {
        let members = std::iter::from_fn(|| members.next_entry().transpose());
        Ok(Item::Other(Json::Object(members.collect::<Result<_, _>>()?)))
    }
}
