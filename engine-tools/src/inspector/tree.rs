//! The declared state as a tree.

use std::collections::BTreeSet;
use std::ops::Range;

use ciborium::Value;
use egui::{CollapsingHeader, RichText, TextEdit, Ui};
use engine_core::physics::{BodyId, BodyKind, Physics};
use engine_core::state::{Handle, Kind, Part};
use engine_core::{Engine, GameLogic, Result};
use web_time::Instant;

use super::{Order, number};
use crate::difference::shorten;
use crate::director::scrubber::edit;

/// A longer list is shown in groups of this many, and groups of groups.
const GROUP: usize = 50;
/// Up to this many numbers stand in one row, as a vector or a colour.
const ROW: usize = 4;
/// Reading the state takes at most one part in this many of the time, however large it is.
const TIME_SHARE: u32 = 10;
/// An `f64`, which egui edits, has every whole number up to here.
const LARGEST_EXACT: i128 = 1 << 53;
const HERO_NAMES: [&str; 2] = ["hero", "player"];

/// Each by its path as text.
pub type OpenNodes = BTreeSet<String>;

#[derive(Default)]
pub struct Tree {
    parts: Vec<(&'static str, Result<Value>)>,
    next_refresh: Option<Instant>,
    pub open_nodes: OpenNodes,
    scrolls_to_chosen: bool,
}

impl Tree {
    pub fn refresh(&mut self, engine: &Engine, game: &mut dyn GameLogic) {
        let start = Instant::now();
        if engine.config().headless || self.next_refresh.is_none_or(|due| start >= due) {
            self.parts =
                Part::freeze(game, false).iter().map(|part| (part.name, edit::tree_of(part))).collect();
            self.next_refresh = Some(start + start.elapsed() * TIME_SHARE);
        }
    }

    /// Each body that the state names, with the nodes that lead to it.
    fn each_body(&self, visit: &mut dyn FnMut(BodyId, &[String])) {
        for (name, value) in &self.parts {
            value.iter().for_each(|value| find_bodies(value, &mut vec![name.to_string()], visit));
        }
    }

    /// Opens the nodes that lead to the first field that holds `body`.
    pub fn reveal(&mut self, body: BodyId) {
        let mut first = None;
        self.each_body(&mut |id, nodes| {
            _ = (id == body).then(|| first.get_or_insert_with(|| nodes.to_vec()))
        });
        self.scrolls_to_chosen = first.is_some();
        self.open_nodes.extend(first.into_iter().flatten());
    }

    /// A body that can move: the first with a hero's name, or else the first of all.
    pub fn likely_hero(&self, physics: &dyn Physics) -> Option<BodyId> {
        let (mut named, mut first) = (None, None);
        self.each_body(&mut |id, nodes| {
            if physics.state(id).is_some_and(|body| body.kind != BodyKind::Fixed) {
                let is_named =
                    nodes.last().is_some_and(|path| HERO_NAMES.iter().any(|name| path.contains(name)));
                (named, first) = (named.or(is_named.then_some(id)), first.or(Some(id)));
            }
        });
        named.or(first)
    }

    /// Returns the body whose id was clicked.
    pub fn show(&mut self, ui: &mut Ui, chosen: Option<BodyId>, orders: &mut Vec<Order>) -> Option<BodyId> {
        if self.parts.is_empty() {
            ui.weak("The game declares no `state`.");
        }
        ui.spacing_mut().indent = 12.0;
        let scrolls = std::mem::take(&mut self.scrolls_to_chosen);
        let mut walk = Walk {
            open_nodes: &mut self.open_nodes,
            path: Vec::new(),
            chosen,
            scrolls,
            clicked: None,
            orders,
        };
        for (name, value) in &self.parts {
            walk.path = vec![(*name).into()];
            match value {
                Ok(value) => walk.node(ui, name, name, value),
                Err(cause) => _ = ui.colored_label(ui.visuals().error_fg_color, format!("{name}: {cause}")),
            }
        }
        walk.clicked
    }
}

fn count(value: &Value) -> Option<usize> {
    value.as_array().map(Vec::len).or(value.as_map().map(Vec::len))
}

/// The key, the label and the value of an item of a list or a map.
fn child(parent: &Value, index: usize) -> Option<(Value, String, &Value)> {
    if let Some(items) = parent.as_array() {
        return Some(((index as u64).into(), index.to_string(), items.get(index)?));
    }
    let (key, value) = parent.as_map()?.get(index)?;
    Some((key.clone(), key.as_text().map_or_else(|| shorten(key), String::from), value))
}

/// How many items each group of `items` has: 1 if they are shown themselves.
fn group_size(items: &Range<usize>) -> usize {
    GROUP.pow(items.len().saturating_sub(1).max(1).ilog(GROUP))
}

fn group_name(parent: &str, items: &Range<usize>) -> String {
    format!("{parent}[{items:?}]")
}

fn body_in(value: &Value) -> Option<BodyId> {
    Handle::from_bytes(value.as_bytes()?)
        .filter(|handle| handle.kind == Kind::Body)
        .map(|handle| handle.key.into())
}

fn find_bodies(value: &Value, nodes: &mut Vec<String>, visit: &mut dyn FnMut(BodyId, &[String])) {
    body_in(value).inspect(|body| visit(*body, nodes));
    let (depth, length) = (nodes.len(), count(value).unwrap_or(0));
    for (index, (_, label, inner)) in (0..length).filter_map(|index| child(value, index)).enumerate() {
        if count(inner).is_none() && !inner.is_bytes() {
            continue;
        }
        let (parent, mut items) = (nodes[depth - 1].clone(), 0..length);
        while let size @ 2.. = group_size(&items) {
            let start = index - (index - items.start) % size;
            items = start..items.end.min(start + size);
            nodes.push(group_name(&parent, &items));
        }
        nodes.push(format!("{parent}.{label}"));
        find_bodies(inner, nodes, visit);
        nodes.truncate(depth);
    }
}

/// What a closed node says of itself.
fn summary(value: &Value) -> String {
    let Some(entries) = value.as_map() else { return format!("[{}]", count(value).unwrap_or(0)) };
    let is_plain = |value: &Value| count(value).is_none() && !value.is_bytes();
    let fields = entries.iter().take(GROUP).filter_map(|(key, value)| match (key.as_text()?, value) {
        (variant, _) if entries.len() == 1 && !is_plain(value) => Some(variant.to_string()),
        (_, Value::Text(text)) => Some(text.chars().take(16).collect()),
        (name, Value::Float(value)) => Some(format!("{name} {}", number::text(*value))),
        (name, Value::Array(point)) if let [Value::Float(x), Value::Float(y)] = point[..] => {
            Some(format!("{name} ({}, {})", number::text(x), number::text(y)))
        }
        (name, value) => is_plain(value).then(|| format!("{name} {}", shorten(value))),
    });
    fields.take(2).collect::<Vec<_>>().join(", ")
}

struct Walk<'a> {
    open_nodes: &'a mut OpenNodes,
    /// Of the node that is being shown.
    path: Vec<Value>,
    chosen: Option<BodyId>,
    scrolls: bool,
    clicked: Option<BodyId>,
    orders: &'a mut Vec<Order>,
}

impl Walk<'_> {
    fn node(&mut self, ui: &mut Ui, name: &str, label: &str, value: &Value) {
        let is_number = |item: &Value| item.is_float() || item.is_integer();
        let row =
            value.as_array().filter(|items| (1..=ROW).contains(&items.len()) && items.iter().all(is_number));
        if let Some(length @ 1..) = count(value).filter(|_| row.is_none()) {
            return self
                .fold(ui, name, label, summary(value), |walk, ui| walk.items(ui, name, value, 0..length));
        }
        ui.push_id(name, |ui| {
            ui.horizontal(|ui| {
                ui.add_space(ui.spacing().indent);
                ui.label(label);
                let Some(numbers) = row else { return self.leaf(ui, value) };
                for (index, number) in (0_u64..).zip(numbers) {
                    self.path.push(index.into());
                    self.leaf(ui, number);
                    self.path.pop();
                }
            })
        });
    }

    fn fold(
        &mut self,
        ui: &mut Ui,
        name: &str,
        label: &str,
        summary: String,
        inside: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let is_open = self.open_nodes.contains(name);
        let title = (label, RichText::new(if is_open { String::new() } else { summary }).weak());
        let header = CollapsingHeader::new(title).id_salt(name).open(Some(is_open));
        if header.show(ui, |ui| inside(self, ui)).header_response.clicked() && !self.open_nodes.remove(name) {
            self.open_nodes.insert(name.into());
        }
    }

    fn items(&mut self, ui: &mut Ui, name: &str, parent: &Value, items: Range<usize>) {
        let size = group_size(&items);
        for start in items.clone().step_by(size) {
            if size > 1 {
                let group = start..items.end.min(start + size);
                let label = format!("{start} to {}", group.end - 1);
                self.fold(ui, &group_name(name, &group), &label, String::new(), |walk, ui| {
                    walk.items(ui, name, parent, group)
                });
            } else if let Some((key, label, value)) = child(parent, start) {
                self.path.push(key);
                self.node(ui, &format!("{name}.{label}"), &label, value);
                self.path.pop();
            }
        }
    }

    fn leaf(&mut self, ui: &mut Ui, value: &Value) {
        let new = match *value {
            Value::Bool(mut flag) => ui.checkbox(&mut flag, "").changed().then_some(flag.into()),
            Value::Float(old) => number::field(ui, old, false).map(Value::Float),
            Value::Integer(old) if i128::from(old).abs() <= LARGEST_EXACT => {
                number::field(ui, i128::from(old) as f64, true).map(|new| (new as i64).into())
            }
            Value::Text(ref old) => text_field(ui, old).map(Value::Text),
            _ => return self.fixed_leaf(ui, value),
        };
        self.orders.extend(new.map(|new| Order::Set(self.path.clone(), new)));
    }

    fn fixed_leaf(&mut self, ui: &mut Ui, value: &Value) {
        let Some(body) = body_in(value) else { return drop(ui.weak(shorten(value))) };
        let is_chosen = self.chosen == Some(body);
        let response = ui.selectable_label(is_chosen, shorten(value));
        self.clicked = self.clicked.or(response.clicked().then_some(body));
        if is_chosen && std::mem::take(&mut self.scrolls) {
            response.scroll_to_me(None);
        }
    }
}

/// It gives its text only once that is finished, as half of a variant's name is no value.
fn text_field(ui: &mut Ui, old: &str) -> Option<String> {
    let id = ui.make_persistent_id("text");
    let mut draft = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| old.to_string());
    let response = ui.add(TextEdit::singleline(&mut draft).id(id).desired_width(120.0));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft));
        return None;
    }
    let is_given_up = ui.input(|input| input.key_pressed(egui::Key::Escape));
    (response.lost_focus() && !is_given_up && draft != old).then_some(draft)
}
