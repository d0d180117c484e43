use engine_core::assets::Assets;
use engine_core::input::Input;
use engine_core::math::vec2;

use super::tree::{Mode, Node, Skin};
use super::{Anchor, Ui};

/// Seconds that the cursor or the focus rests on a widget before its tooltip appears.
const DELAY: f32 = 0.3;

impl Ui {
    /// Adds the tooltip that is due, once the rest is laid out. A finger cannot hover, so it shows the focus's.
    pub(super) fn describe_tooltip(&mut self, assets: &dyn Assets, input: &dyn Input) {
        let has_tooltip = |node: &Node| node.tooltip.start < node.tooltip.end && node.is_in_view();
        let pointer = self.pointer;
        let target = match pointer.is_in_use && (!pointer.is_finger || pointer.is_down()) {
            _ if pointer.carries() => None,
            true => self.tree.at(pointer.cursor, has_tooltip),
            false => self
                .focus
                .and_then(|id| self.tree.find(id))
                .filter(|index| has_tooltip(&self.tree.nodes[*index])),
        };
        // Once one shows, its neighbour's follows at once.
        let waited = self.dwell.filter(|(index, waited)| Some(*index) == target || *waited >= DELAY);
        self.dwell = target.zip(Some(waited.map_or(0.0, |(_, waited)| waited + self.seconds)));
        if let Some((index, DELAY..)) = self.dwell {
            let Node { tooltip, place, .. } = self.tree.nodes[index];
            let node = Node { text: tooltip, skin: Skin::Panel, padding: vec2(0.5, 0.3), ..Node::default() };
            self.open_root("Ui's tooltip", Anchor::Center, Mode::Tooltip(place.rect), node);
            self.tree.close();
            self.lay_out_root(self.tree.roots.len() - 1, assets, input);
        }
    }
}
