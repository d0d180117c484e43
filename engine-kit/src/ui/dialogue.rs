use std::fmt::Display;
use std::hash::Hasher;

use engine_core::StateHasher;

use super::tree::{Ink, Kind, Mode, Node, Skin};
use super::{Anchor, Picture, Ui};

const CHARACTERS_PER_SECOND: f32 = 50.0;
/// Seconds for which an answered line takes no other answer. The simulation needs some steps to move on.
const ANSWER_PATIENCE: f32 = 0.5;
// These are in ems.
const WIDTH: f32 = 30.0;
const PORTRAIT_SIDE: f32 = 4.0;

/// How far the line in the dialogue box has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Speech {
    /// A hash of the speaker and the text.
    line: Option<u64>,
    revealed: f32,
    deaf_for: f32,
    is_described: bool,
}

impl Speech {
    pub fn end_frame(&mut self) {
        if !std::mem::take(&mut self.is_described) {
            self.line = None;
        }
    }
}

impl Ui {
    /// A dialogue box at the bottom of the screen. Its text appears letter by letter, or at a press all at once,
    /// and then come the choices. Returns the one that the player took; with none, `Some(0)` means "go on".
    pub fn ask(
        &mut self,
        portrait: Option<impl Into<Picture>>,
        speaker: impl Display,
        text: impl Display,
        choices: impl IntoIterator<Item: Display>,
    ) -> Option<usize> {
        let (speaker, text) = (self.tree.write(&speaker), self.tree.write(&text));
        let mut line = StateHasher::default();
        line.write(&self.tree.text.as_bytes()[speaker.start..]);
        let panel = self.open_panel("Ui's dialogue", Anchor::Bottom, Mode::Panel);
        if self.speech.line != Some(line.finish()) {
            self.speech = Speech { line: Some(line.finish()), ..Speech::default() };
            // The press was meant for another line.
            self.act.take_if(|(id, _)| self.tree.roots.last().is_some_and(|root| root.name == id.root));
        }
        let is_pressed = self.enlist(panel).chosen();
        let Speech { revealed, deaf_for, .. } = self.speech;
        let length = self.tree.words(text).chars().count() as f32;
        let was_whole = revealed >= length;
        let revealed =
            if is_pressed { length } else { revealed + CHARACTERS_PER_SECOND * self.seconds }.min(length);
        let is_whole = revealed >= length;

        let (mut choices, mut answer) = (choices.into_iter().enumerate().peekable(), None);
        let has_choices = choices.peek().is_some();
        self.row(|ui| {
            if let Some(portrait) = portrait {
                ui.image(portrait).size(PORTRAIT_SIDE, PORTRAIT_SIDE).with(|node| node.skin = Skin::Well);
            }
            let words = ui.column(|ui| {
                if speaker.start < speaker.end {
                    ui.add(Node { text: speaker, ink: Ink::Accent, ..Node::default() });
                }
                ui.add(Node { text, revealed: (!is_whole).then_some(revealed as usize), ..Node::default() });
            });
            words.grow();
            ui.add(Node { is_hidden: has_choices || !is_whole, ..Node::of(Kind::More) });
        })
        .gap(0.8);
        for (number, choice) in choices {
            let button = self.button(choice).with(|node| (node.align, node.is_hidden) = (0.0, !is_whole));
            answer = button.chosen().then_some(number).or(answer);
        }
        self.tree.close();
        let node = &mut self.tree.nodes[panel];
        (node.width, node.id) = (Some(WIDTH), node.id.filter(|_| !(has_choices && is_whole)));

        let answer =
            answer.or((is_pressed && was_whole && !has_choices).then_some(0)).filter(|_| deaf_for <= 0.0);
        let deaf_for = if answer.is_some() { ANSWER_PATIENCE } else { deaf_for - self.seconds };
        self.speech = Speech { revealed, deaf_for, is_described: true, ..self.speech };
        self.used |= answer.is_some();
        answer
    }
}
