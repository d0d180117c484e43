//! A text field: who types in it, and where its caret shows.

use std::sync::Arc;

use engine_core::Context;
use engine_core::input::{Claim, Input, Key, Source, Typed};
use engine_core::math::{Rect, Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::editor::{Editor, Stroke};
use super::tree::{Id, Kind, Node, Skin, Span};
use super::{Act, Ui, Widget};

/// The one field that is being edited.
#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    field: Option<Id>,
    editor: Editor,
    pub strokes: Vec<Stroke>,
    /// Whether it has the keyboard in this frame.
    pub is_typing: bool,
    /// Whether it has the grid of letters, and whether those are capitals.
    pub has_letters: bool,
    pub capitals: bool,
    composing: String,
    /// Its node, once it has been described in this frame.
    pub node: Option<usize>,
    /// Where it was clicked, from the start of its text, and whether that selects.
    pointed: Option<(f32, bool)>,
    selected: Arc<str>,
    pub marks: Marks,
}

/// What is drawn besides the text. Distances are from the start of the text.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    /// How far the text has slid to the left, to keep the caret in view.
    pub slid: f32,
    pub caret: f32,
    /// A selection has several stretches where scripts of both directions mix.
    pub selected: Vec<(f32, f32)>,
    pub composing: Option<(f32, f32)>,
    /// Since the latest stroke.
    pub seconds: f32,
}

/// Where a caret stands before the character `index`, or after the last.
fn caret_x(rects: &[Rect], index: usize) -> f32 {
    let (own, is_after) = (index.min(rects.len().saturating_sub(1)), index >= rects.len());
    let Some(rect) = rects.get(own) else { return 0.0 };
    let meet = |left: &Rect, right: &Rect| (left.max.x - right.min.x).abs() < 0.5 && left.min.x < right.min.x;
    let runs_leftwards = rects.get(own + 1).is_some_and(|next| meet(next, rect))
        || own.checked_sub(1).is_some_and(|before| meet(rect, &rects[before]));
    if is_after == runs_leftwards { rect.min.x } else { rect.max.x }
}

impl Ui {
    /// One line of `text`, of at most `most` characters. It has the keyboard while it has the focus, and a pad or
    /// a finger gets a grid of letters. It is [`chosen`](Widget::chosen) at Enter.
    pub fn text_field(&mut self, text: &mut String, most: usize) -> Widget<'_> {
        let node =
            Node { skin: Skin::Well, is_tall: true, grows: true, padding: vec2(0.4, 0.0), ..Node::default() };
        let index = self.add(node).index;
        self.enlist(index);
        let id = self.tree.nodes[index].id;
        let (entry, mut is_entered) = (&mut self.entry, false);
        if id.is_some() && id == self.focus && id != entry.field {
            entry.begin(id);
        }
        let is_edited = id.is_some() && id == entry.field;
        let (caret, composing) = if is_edited {
            is_entered = entry.editor.apply(&entry.strokes, text, most);
            entry.marks.seconds =
                if entry.strokes.is_empty() { entry.marks.seconds + self.seconds } else { 0.0 };
            entry.strokes.clear();
            entry.node = Some(index);
            (entry.editor.caret, &*entry.composing)
        } else {
            (0, "")
        };
        let text = self.tree.write(&format_args!("{}{composing}{}", &text[..caret], &text[caret..]));
        self.used |= is_entered;
        let kind = Kind::Field(is_edited && (id == self.focus || entry.has_letters));
        Widget { ui: self, index, act: is_entered.then_some(Act::Choose) }
            .with(|node| (node.kind, node.text) = (kind, text))
    }

    /// The focus, if it is a field that may have the keyboard. That is the first player's, or whoever clicks.
    fn typed_in(&self) -> Option<usize> {
        let focus =
            self.tree.find(self.focus.filter(|_| self.local_player() == 0 || self.pointer.is_in_use)?)?;
        matches!(self.tree.nodes[focus].kind, Kind::Field(_)).then_some(focus)
    }

    pub(super) fn read_typing(&mut self, input: &dyn Input) {
        let (field, entry) = (self.typed_in(), &mut self.entry);
        (entry.is_typing, entry.node) = (field.is_some(), None);
        entry.composing.clear();
        let Some(field) = field else { return };
        if entry.field != self.focus {
            entry.begin(self.focus);
        }
        let read =
            |key: Key| input.with_claimed().read(Source::Control(key.into()), None).unwrap_or_default();
        let is_held = |keys: &[Key]| keys.iter().any(|key| read(*key).down || read(*key).pressed());
        let selects = is_held(&[Key::ShiftLeft, Key::ShiftRight]);
        let by_word = is_held(&[Key::ControlLeft, Key::ControlRight, Key::AltLeft, Key::AltRight]);
        // Enter comes as a press, which does not repeat.
        let strokes = input.typed().iter().filter(|typed| **typed != Typed::Enter);
        entry.strokes.extend(strokes.map(|&typed| Stroke { typed, selects, by_word }));
        entry.composing.extend(input.composing().chars().filter(|letter| !letter.is_control()));
        // Asking by name is what keeps the key from a browser.
        if input.pressed(Key::Tab) || read(Key::Tab).pressed() {
            self.leave_field(field, selects);
        }
    }

    /// Goes to the widget that was described next, or before.
    fn leave_field(&mut self, field: usize, goes_back: bool) {
        let Some(family) = self.tree.root_of(field).map(|root| self.tree.family(root.node)) else { return };
        let others = (field + 1..family.end).chain(family.start..field).map(|index| &self.tree.nodes[index]);
        let mut usable = others.filter(|node| node.can_have_focus());
        let next = if goes_back { usable.next_back() } else { usable.next() };
        (self.focus, self.reveals_focus) = (next.map_or(self.focus, |node| node.id), true);
    }

    pub(super) fn confirm_field(&mut self, index: usize) {
        if self.entry.is_typing && self.steering.on_pad != Some(true) {
            self.entry.strokes.push(Typed::Enter.into());
            self.leave_field(index, false);
        } else {
            self.open_letters(index);
        }
    }

    pub(super) fn open_letters(&mut self, index: usize) {
        let Node { id, text, .. } = self.tree.nodes[index];
        self.entry.begin(id);
        (self.entry.has_letters, self.entry.capitals) = (true, text.start == text.end);
    }

    pub(super) fn point_in_field(&mut self, index: usize, x: f32, selects: bool) {
        let node = &self.tree.nodes[index];
        if self.entry.field != node.id {
            self.entry.begin(node.id);
        }
        let slid = if node.kind == Kind::Field(true) { self.entry.marks.slid } else { 0.0 };
        self.entry.pointed = Some((x - node.inside().min.x + slid, selects));
    }

    /// Works out the marks, once the field has its place, and asks for the keyboard.
    pub(super) fn place_caret(&mut self, ctx: &mut Context) {
        let (typed_in, entry) = (self.typed_in(), &mut self.entry);
        typed_in.into_iter().for_each(|_| ctx.input.claim(Claim::Keyboard));
        let Some((index, root)) = entry.node.and_then(|index| Some((index, self.tree.root_of(index)?)))
        else {
            return entry.begin(None);
        };
        let node = &self.tree.nodes[index];
        let (shown, style) = (self.tree.words(node.text), node.text_style(&self.style, root.em));
        let rects = self.character_rects.of(shown, style, node.place.text_size, ctx.assets);
        let count = |byte: usize| shown[..byte].chars().count();
        if let Some((x, selects)) = entry.pointed.take().filter(|_| entry.composing.is_empty()) {
            let mut before = 0;
            let places = shown.grapheme_indices(true).chain([(shown.len(), "")]).map(|(byte, letter)| {
                let distance = (caret_x(rects, before) - x).abs();
                before += letter.chars().count();
                (byte, distance)
            });
            let nearest = places.min_by(|one, other| one.1.total_cmp(&other.1));
            entry.editor.go_to(nearest.map_or(0, |(byte, _)| byte), selects);
            entry.marks.seconds = 0.0;
        }

        let Entry { editor, composing, marks, selected, .. } = entry;
        let selection = if composing.is_empty() { editor.selection() } else { 0..0 };
        let stretches = rects.get(count(selection.start)..count(selection.end)).unwrap_or_default();
        marks.selected.clear();
        marks.selected.extend(stretches.iter().map(|rect| (rect.min.x, rect.max.x)));
        marks.caret = caret_x(rects, count(editor.caret + composing.len()));
        marks.composing = (!composing.is_empty()).then(|| (caret_x(rects, count(editor.caret)), marks.caret));
        let width = node.inside().size().x;
        marks.slid = marks
            .slid
            .min(node.place.text_size.x - width)
            .min(marks.caret)
            .max(marks.caret - width)
            .max(0.0)
            .ceil();
        if **selected != shown[selection.clone()] {
            *selected = shown[selection].into();
        }
        if typed_in == Some(index) {
            let caret = Vec2::new(node.inside().min.x + marks.caret - marks.slid, node.place.rect.min.y);
            ctx.window.edit_text(Rect { min: caret, max: node.place.rect.max }, Arc::clone(selected));
        }
    }

    pub(super) fn edited_text(&self) -> Option<Span> {
        self.entry.node.map(|index| self.tree.nodes[index].text)
    }
}

impl Entry {
    /// With the caret at the end.
    fn begin(&mut self, field: Option<Id>) {
        (self.field, self.has_letters, self.marks.slid, self.marks.seconds) = (field, false, 0.0, 0.0);
        self.editor.go_to(usize::MAX, false);
        self.strokes.clear();
    }
}
