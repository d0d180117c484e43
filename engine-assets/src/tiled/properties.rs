use engine_core::Result;
use engine_core::assets::{Properties, Property};
use engine_core::canvas::Color;

use super::Reader;
use crate::json::Json;
use crate::limits::NESTING;
use crate::node::{Node, flag};

impl Reader<'_, '_> {
    pub(super) fn properties(&self, owner: Node) -> Result<Properties> {
        self.properties_at(owner, 0)
    }

    fn properties_at(&self, owner: Node, depth: usize) -> Result<Properties> {
        // Before version 1.2, JSON files held plain names and values.
        if let Some(Node::Json(Json::Object(members))) = owner.child("properties") {
            return Ok(untyped_members(members));
        }
        let named = |node: Node| {
            let name = node.text("name").ok_or_else(|| node.fault("a property has no name".into()))?;
            let value = self.property(node, depth).map_err(|cause| format!("property {name:?}: {cause}"))?;
            Ok((name.to_owned(), value))
        };
        owner.items_of("properties").into_iter().map(named).collect()
    }

    fn property(&self, node: Node, depth: usize) -> Result<Property> {
        if depth >= NESTING {
            return Err(format!("nested more than {NESTING} deep").into());
        }
        // XML keeps a value of several lines inside the element.
        let text = node.text("value").or(node.content()).unwrap_or_default();
        let value = match node.text("type").unwrap_or("string") {
            "bool" => flag(text).map(Property::Bool),
            "int" => text.parse().ok().map(Property::Int),
            "float" => text.parse().ok().filter(|value: &f64| value.is_finite()).map(Property::Float),
            "object" => text.parse().ok().map(Property::Object),
            "color" if text.is_empty() => Some(Property::Color(None)),
            "color" => parse_color(text).map(|color| Property::Color(Some(color))),
            "file" => {
                let path = self.resolve(text).ok().filter(|_| !text.is_empty());
                Some(Property::File(path.map_or_else(|| text.to_owned(), |path| path.to_string())))
            }
            "class" => Some(Property::Class(match node.child("value") {
                Some(Node::Json(Json::Object(members))) => untyped_members(members),
                _ => self.properties_at(node, depth + 1)?,
            })),
            "list" => {
                let items = node.list(&["item"], "value").into_iter();
                Some(Property::List(items.map(|item| self.property(item, depth + 1)).collect::<Result<_>>()?))
            }
            _ => Some(Property::Text(text.to_owned())),
        };
        value.ok_or_else(|| node.invalid("value", text))
    }
}

/// JSON gives no types for the members of a class; those are in the project file.
fn untyped_members(members: &[(String, Json)]) -> Properties {
    members.iter().filter_map(|(name, value)| Some((name.clone(), untyped(value)?))).collect()
}

fn untyped(value: &Json) -> Option<Property> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(value) => Property::Bool(*value),
        Json::Number(text) => {
            text.parse().map(Property::Int).or_else(|_| text.parse().map(Property::Float)).ok()?
        }
        Json::Text(text) => Property::Text(text.clone()),
        Json::Cells(numbers) => Property::List(numbers.iter().map(|n| Property::Int((*n).into())).collect()),
        Json::List(items) => Property::List(items.iter().filter_map(untyped).collect()),
        Json::Object(members) => Property::Class(untyped_members(members)),
    })
}

/// `over` wins where both have a name.
pub(super) fn merged(base: &Properties, over: &Properties) -> Properties {
    match (base.iter().next(), over.iter().next()) {
        (None, _) => over.clone(),
        (_, None) => base.clone(),
        _ => base.iter().chain(over.iter()).map(|(name, value)| (name.to_owned(), value.clone())).collect(),
    }
}

pub(super) fn color(node: Node, name: &str) -> Result<Option<Color>> {
    node.convert(name, parse_color)
}

/// `RRGGBB` or `AARRGGBB`, with or without a `#`.
fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color::rgb(r, g, b)),
        8 => Some(Color::rgba(r, g, b, a)),
        _ => None,
    }
}
