use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Tracked;
use crate::canvas::Color;
use crate::math::{Vec2, vec2};

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`, or an enum stored as a number.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `string`, or an enum stored as text.
    Text(String),
    /// A `color`, unless it is unset.
    Color(Option<Color>),
    /// A `file`, as a path to give to [`Assets`](crate::assets::Assets); empty if unset. It is not opened.
    File(String),
    /// An `object`: a [`MapObject::id`](super::MapObject::id), or 0 if unset.
    Object(u32),
    /// A `class`, with its members.
    Class(Properties),
    /// A `list`.
    List(Vec<Property>),
}

impl Property {
    /// The members `x` and `y` of a class, which is how a point field of LDtk arrives.
    pub fn point(&self) -> Option<Vec2> {
        let Self::Class(members) = self else { return None };
        Some(vec2(members.number("x")?, members.number("y")?))
    }
}

/// Custom properties, in order of name. Clones share them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Properties(Option<Tracked<BTreeMap<String, Property>>>);

impl Properties {
    /// The property of this name, of any type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.as_ref()?.get(name)
    }

    /// Whether there is a `bool` of this name that is true.
    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&Property::Bool(true))
    }

    /// The `int` of this name.
    pub fn int(&self, name: &str) -> Option<i64> {
        match self.get(name)? {
            Property::Int(value) => Some(*value),
            _ => None,
        }
    }

    /// The `float` or `int` of this name.
    pub fn number(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Float(value) => Some(*value as f32),
            Property::Int(value) => Some(*value as f32),
            _ => None,
        }
    }

    /// The `string` or `file` of this name.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(value) | Property::File(value) => Some(value),
            _ => None,
        }
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().flat_map(|all| all.iter()).map(|(name, value)| (name.as_str(), value))
    }
}

/// Of two properties with one name, the later wins.
impl FromIterator<(String, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Property)>>(properties: I) -> Self {
        let mut all = BTreeMap::new();
        all.extend(properties);
        Self((!all.is_empty()).then(|| Tracked::new(all)))
    }
}
