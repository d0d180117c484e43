//! The default members of custom classes, which Tiled keeps in the project and leaves out of maps.

use engine_core::Result;
use engine_core::assets::{Properties, Property};
use rustc_hash::FxHashMap;

use super::Reader;
use super::properties::merged;
use crate::json::Json;
use crate::limits::{CLASS_MEMBERS, NESTING};
use crate::node::{self, Node};
use crate::path::AssetPath;

const PROJECT_EXTENSION: &str = ".tiled-project";

/// A project's classes as its file has them, by name.
type Declared<'a> = FxHashMap<&'a str, Node<'a>>;

fn is_project(name: &str) -> bool {
    name.ends_with(PROJECT_EXTENSION)
}

impl Reader<'_, '_> {
    /// Takes the classes of the nearest project file in or above the map's folder.
    pub(super) fn read_project(&mut self, map: &AssetPath) -> Result {
        let files = self.loader.files;
        let Some(path) = map.folders().find_map(|folder| {
            let name = files.names_in(&folder).into_iter().find(|name| is_project(name))?;
            folder.join(&name).ok()
        }) else {
            if let Some(name) = files.names_beside_root(map).into_iter().find(|name| is_project(name)) {
                engine_core::warn_once!(
                    "{name} is outside the asset folder, so maps lack its classes' defaults; move it inside"
                );
            }
            return Ok(());
        };
        let object_types = self.any_file(&path, "project", |reader, root| {
            let classes = root.items_of("propertyTypes").into_iter().filter(|node| node.kind() == "class");
            let declared: Declared =
                classes.clone().filter_map(|node| Some((node.text("name")?, node))).collect();
            for name in classes.filter_map(|node| node.text("name")) {
                reader.define(name, &declared, 0).map_err(|cause| format!("class {name:?}: {cause}"))?;
            }
            // Up to Tiled 1.8, the types of objects had a file of their own.
            let file = root.text("objectTypesFile").filter(|file| !file.is_empty());
            Ok(file.and_then(|file| reader.resolve(file).ok()).filter(|file| files.exists(file)))
        })?;
        object_types.map_or(Ok(()), |path| self.any_file(&path, "list of object types", Self::object_types))
    }

    fn any_file<T>(
        &mut self,
        path: &AssetPath,
        kind: &str,
        read: impl FnOnce(&mut Self, Node) -> Result<T>,
    ) -> Result<T> {
        let bytes = self.loader.read(path)?;
        self.within(path, |reader| node::parse(&bytes, &format!("a Tiled {kind}"), |root| read(reader, root)))
    }

    /// Defines the classes of its members first.
    fn define(&mut self, name: &str, declared: &Declared, depth: usize) -> Result {
        let Some(class) = declared.get(name).filter(|_| !self.classes.contains_key(name)) else {
            return Ok(());
        };
        if depth >= NESTING {
            return Err(format!("it holds itself, or is nested more than {NESTING} deep").into());
        }
        let members = class.items_of("members");
        for inner in members.iter().filter_map(|member| member.text("propertyType")) {
            self.define(inner, declared, depth + 1)?;
        }
        let defaults = self.named_properties(members, &Properties::default(), 0)?;
        // Each level of a few members could double what a copy or a saved world has to go through.
        if !fits(&defaults, &mut { CLASS_MEMBERS }, 0) {
            return Err(
                format!("its members are over the limit of {CLASS_MEMBERS}, or {NESTING} deep").into()
            );
        }
        self.classes.insert(name.into(), defaults);
        Ok(())
    }

    fn object_types(&mut self, root: Node) -> Result {
        for class in root.items() {
            let members =
                self.named_properties(class.list(&["property"], "properties"), &Properties::default(), 0)?;
            self.classes.entry(class.require("name")?).or_insert(members);
        }
        Ok(())
    }

    /// `own` over the defaults of `class`.
    pub(super) fn with_defaults(&self, class: &str, own: &Properties) -> Properties {
        self.classes.get(class).map_or_else(|| own.clone(), |defaults| merged(defaults, own))
    }

    /// JSON gives no types for the members of a class, so they take those of its `defaults`.
    pub(super) fn typed_members(&self, members: &[(String, Json)], defaults: &Properties) -> Properties {
        let typed = |(name, value): &(String, Json)| {
            let (value, text) = (Node::Json(value), Node::Json(value).content().unwrap_or_default());
            let typed = match (defaults.get(name), value) {
                (Some(Property::Class(inner)), Node::Json(Json::Object(members))) => {
                    Some(Property::Class(self.typed_members(members, inner)))
                }
                (Some(Property::Float(_)), _) => self.scalar("float", text),
                (Some(Property::Color(_)), _) => self.scalar("color", text),
                (Some(Property::File(_)), _) => self.scalar("file", text),
                (Some(Property::Object(_)), _) => self.scalar("object", text),
                _ => None,
            };
            Some((name.clone(), typed.or_else(|| value.untyped_property())?))
        };
        members.iter().filter_map(typed).collect()
    }
}

fn fits(members: &Properties, room: &mut usize, depth: usize) -> bool {
    members.iter().all(|(_, member)| member_fits(member, room, depth))
}

fn member_fits(member: &Property, room: &mut usize, depth: usize) -> bool {
    let Some(left) = room.checked_sub(1).filter(|_| depth < NESTING) else { return false };
    *room = left;
    match member {
        Property::Class(members) => fits(members, room, depth + 1),
        Property::List(items) => items.iter().all(|item| member_fits(item, room, depth + 1)),
        _ => true,
    }
}
