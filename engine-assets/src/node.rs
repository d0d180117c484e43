use std::str::FromStr;

use engine_core::assets::{Properties, Property};
use engine_core::canvas::Color;
use engine_core::math::{Vec2, vec2};
use engine_core::{Error, Result};

use crate::files;
use crate::json::Json;
use crate::limits::{COORDINATE, XML_NODES};

/// An XML element or a JSON object. Tiled names things nearly alike in both, so one reader serves.
#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(&'a Json),
}

/// Whether a file starts as XML or a JSON object does.
pub(crate) fn begins(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    matches!(text.trim_ascii_start(), [b'<' | b'{', ..])
}

/// Gives the root of a file to `read`. `kind` is what the file should be, for errors.
pub(crate) fn parse<T>(bytes: &[u8], kind: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
    let text = files::text(bytes).map_err(|cause| format!("not {kind}: {cause}"))?;
    match text.trim_start().chars().next() {
        Some('<') => {
            // Old versions of Tiled write a DOCTYPE.
            let options =
                roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: XML_NODES, ..Default::default() };
            if text.contains("<!ENTITY") {
                return Err("XML entities, which can grow without bound, are not read".into());
            }
            let document = roxmltree::Document::parse_with_options(text, options);
            read(Node::Xml(document.map_err(|error| format!("bad XML: {error}"))?.root_element()))
        }
        Some('{') => {
            read(Node::Json(&serde_json::from_str(text).map_err(|error| format!("bad JSON: {error}"))?))
        }
        _ => Err(format!("not {kind}").into()),
    }
}

impl<'a> Node<'a> {
    /// An element's tag, or an object's `type`.
    pub fn kind(self) -> &'a str {
        match self {
            Self::Xml(element) => element.tag_name().name(),
            Self::Json(_) => self.text("type").unwrap_or_default(),
        }
    }

    /// The first child element, or the member, of this name.
    pub fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Xml(element) => element.children().find(|child| child.has_tag_name(name)).map(Self::Xml),
            Self::Json(Json::Object(members)) => {
                let (_, value) = members.iter().find(|(key, _)| key == name)?;
                (!matches!(value, Json::Null)).then_some(Self::Json(value))
            }
            Self::Json(_) => None,
        }
    }

    pub fn required_child(self, name: &str) -> Result<Self> {
        self.child(name).ok_or_else(|| self.missing(name))
    }

    /// All child elements, items of an array or values of an object.
    pub fn items(self) -> Vec<Self> {
        match self {
            Self::Xml(element) => {
                element.children().filter(|child| child.is_element()).map(Self::Xml).collect()
            }
            Self::Json(Json::List(items)) => items.iter().map(Self::Json).collect(),
            Self::Json(Json::Object(members)) => members.iter().map(|(_, value)| Self::Json(value)).collect(),
            Self::Json(_) => Vec::new(),
        }
    }

    /// The same, each with its key if this is a JSON object.
    pub fn members(self) -> Vec<(&'a str, Self)> {
        match self {
            Self::Json(Json::Object(members)) => {
                members.iter().map(|(key, value)| (&**key, Self::Json(value))).collect()
            }
            _ => self.items().into_iter().map(|item| ("", item)).collect(),
        }
    }

    /// The items of the child of this name, if there is one.
    pub fn items_of(self, name: &str) -> Vec<Self> {
        self.child(name).map(Self::items).unwrap_or_default()
    }

    /// The child elements with one of `tags`, or the items of the array `key`.
    pub fn list(self, tags: &[&str], key: &str) -> Vec<Self> {
        match self {
            Self::Xml(_) => self.items().into_iter().filter(|item| tags.contains(&item.kind())).collect(),
            Self::Json(_) => self.items_of(key),
        }
    }

    /// The text in an element, or a JSON value that is not a container.
    pub fn content(self) -> Option<&'a str> {
        match self {
            Self::Xml(element) => element.text(),
            Self::Json(Json::Text(text) | Json::Number(text)) => Some(text),
            Self::Json(Json::Bool(value)) => Some(if *value { "true" } else { "false" }),
            Self::Json(_) => None,
        }
    }

    /// An attribute or a member.
    pub fn text(self, name: &str) -> Option<&'a str> {
        match self {
            Self::Xml(element) => element.attribute(name),
            Self::Json(_) => self.child(name)?.content(),
        }
    }

    /// An attribute or a member through `convert`, which refuses it by giving `None`.
    pub fn convert<T>(self, name: &str, convert: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
        self.text(name).map(|text| convert(text.trim()).ok_or_else(|| self.invalid(name, text))).transpose()
    }

    pub fn get<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        self.convert(name, |text| text.parse().ok())
    }

    pub fn require<T: FromStr>(self, name: &str) -> Result<T> {
        self.get(name)?.ok_or_else(|| self.missing(name))
    }

    pub fn number(self, name: &str) -> Result<Option<f32>> {
        self.convert(name, coordinate)
    }

    pub fn vector(self, x: &str, y: &str, default: f32) -> Result<Vec2> {
        Ok(vec2(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    pub fn required_vector(self, x: &str, y: &str) -> Result<Vec2> {
        let number = |name| self.number(name)?.ok_or_else(|| self.missing(name));
        Ok(vec2(number(x)?, number(y)?))
    }

    /// The members of a JSON object, with the types that their values suggest.
    pub fn untyped_properties(self) -> Properties {
        let members = self.members().into_iter();
        members.filter_map(|(name, value)| Some((name.to_owned(), value.untyped_property()?))).collect()
    }

    pub fn untyped_property(self) -> Option<Property> {
        let Self::Json(value) = self else { return None };
        Some(match value {
            Json::Null => return None,
            Json::Bool(value) => Property::Bool(*value),
            Json::Number(text) => {
                text.parse().map(Property::Int).or_else(|_| text.parse().map(Property::Float)).ok()?
            }
            Json::Text(text) => Property::Text(text.clone()),
            Json::Cells(numbers) => {
                Property::List(numbers.iter().map(|n| Property::Int((*n).into())).collect())
            }
            Json::List(_) => {
                Property::List(self.items().into_iter().filter_map(Self::untyped_property).collect())
            }
            Json::Object(_) => Property::Class(self.untyped_properties()),
        })
    }

    pub fn flag(self, name: &str) -> Result<Option<bool>> {
        self.convert(name, flag)
    }

    /// The value that goes with the word in an attribute or member.
    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        self.convert(name, |text| choices.iter().find(|(word, _)| *word == text).map(|(_, value)| *value))
    }

    pub fn missing(self, name: &str) -> Error {
        self.fault(format!("`{name}` is missing"))
    }

    pub fn invalid(self, name: &str, value: &str) -> Error {
        self.fault(format!("`{name}` cannot be \"{value:.40}\""))
    }

    /// An error, with the line where that is known.
    pub fn fault(self, cause: String) -> Error {
        match self {
            Self::Xml(element) => {
                format!("line {}: {cause}", element.document().text_pos_at(element.range().start).row).into()
            }
            Self::Json(_) => cause.into(),
        }
    }
}

/// Refuses NaN and whatever could overflow later sums.
pub(crate) fn coordinate(text: &str) -> Option<f32> {
    text.parse().ok().filter(|value: &f32| value.abs() <= COORDINATE)
}

pub(crate) fn flag(text: &str) -> Option<bool> {
    match text {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

/// `RRGGBB` or `AARRGGBB`, with or without a `#`.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color::rgb(r, g, b)),
        8 => Some(Color::rgba(r, g, b, a)),
        _ => None,
    }
}
