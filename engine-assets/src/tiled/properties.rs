use engine_core::Result;
use engine_core::assets::{Properties, Property};
use engine_core::canvas::Color;

use super::Reader;
use crate::json::Json;
use crate::limits::NESTING;
use crate::node::{Node, flag, parse_color};

impl Reader<'_, '_> {
    pub(super) fn properties(&self, owner: Node) -> Result<Properties> {
        self.properties_at(owner, &Properties::default(), 0)
    }

    fn properties_at(&self, owner: Node, outer: &Properties, depth: usize) -> Result<Properties> {
        // Before version 1.2, JSON files held plain names and values.
        if let Some(plain @ Node::Json(Json::Object(_))) = owner.child("properties") {
            return Ok(plain.untyped_properties());
        }
        self.named_properties(owner.items_of("properties"), outer, depth)
    }

    pub(super) fn named_properties(
        &self,
        nodes: Vec<Node>,
        outer: &Properties,
        depth: usize,
    ) -> Result<Properties> {
        let named = |node: Node| {
            let name = node.text("name").ok_or_else(|| node.fault("a property has no name".into()))?;
            let value =
                self.property(node, outer, depth).map_err(|cause| format!("property {name:?}: {cause}"))?;
            Ok((name.to_owned(), value))
        };
        nodes.into_iter().map(named).collect()
    }

    /// `outer` are the defaults of the class that it is a member of.
    fn property(&self, node: Node, outer: &Properties, depth: usize) -> Result<Property> {
        if depth >= NESTING {
            return Err(format!("nested more than {NESTING} deep").into());
        }
        // XML keeps a value of several lines inside the element.
        let text = node.text("value").or(node.text("default")).or(node.content()).unwrap_or_default();
        match node.text("type").unwrap_or("string") {
            "class" => {
                // Maps and projects spell it differently.
                let class = node.text("propertytype").or(node.text("propertyType")).unwrap_or_default();
                // What an outer class chose for a member goes over the member's own class.
                let defaults = match outer.get(node.text("name").unwrap_or_default()) {
                    Some(Property::Class(chosen)) => chosen.clone(),
                    _ => self.with_defaults(class, &Properties::default()),
                };
                let own = match node.child("value") {
                    Some(Node::Json(Json::Object(members))) => self.typed_members(members, &defaults),
                    _ => self.properties_at(node, &defaults, depth + 1)?,
                };
                Ok(Property::Class(merged_deeply(&defaults, &own)))
            }
            "list" => {
                let items = node.list(&["item"], "value").into_iter();
                items
                    .map(|item| self.property(item, &Properties::default(), depth + 1))
                    .collect::<Result<_>>()
                    .map(Property::List)
            }
            // An object type's member may have no default.
            kind @ ("bool" | "int" | "float" | "object")
                if text.is_empty() && node.text("value").is_none() =>
            {
                self.scalar(kind, "0").ok_or_else(|| node.missing("value"))
            }
            kind => self.scalar(kind, text).ok_or_else(|| node.invalid("value", text)),
        }
    }

    pub(super) fn scalar(&self, kind: &str, text: &str) -> Option<Property> {
        match kind {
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
            _ => Some(Property::Text(text.to_owned())),
        }
    }
}

/// `over` wins where both have a name.
pub(super) fn merged(base: &Properties, over: &Properties) -> Properties {
    match (base.iter().next(), over.iter().next()) {
        (None, _) => over.clone(),
        (_, None) => base.clone(),
        _ => base.iter().chain(over.iter()).map(|(name, value)| (name.to_owned(), value.clone())).collect(),
    }
}

/// The same for the members of classes within, of which JSON lists only those that were changed.
fn merged_deeply(base: &Properties, over: &Properties) -> Properties {
    let member = |(name, value): (&str, &Property)| match (base.get(name), value) {
        (Some(Property::Class(base)), Property::Class(over)) => {
            (name.into(), Property::Class(merged_deeply(base, over)))
        }
        _ => (name.into(), value.clone()),
    };
    merged(base, &over.iter().map(member).collect())
}

pub(super) fn color(node: Node, name: &str) -> Result<Option<Color>> {
    node.convert(name, parse_color)
}
