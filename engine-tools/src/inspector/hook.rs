use engine_core::state::Part;
use engine_core::{Engine, GameLogic, Gui, warn_once};

use super::Order;
use crate::director::scrubber::edit;

/// Shows the game's own windows. What they change in its state is put back, and returns as orders.
pub fn show(egui: &egui::Context, engine: &Engine, game: &mut dyn GameLogic, orders: &mut Vec<Order>) {
    let (before, fingerprint) = (Part::freeze(game, false), engine.fingerprint(game));
    game.inspect(&Gui::new(egui), &engine.view());
    if engine.fingerprint(game) != fingerprint {
        for new in Part::freeze(game, false) {
            let Some(old) = before.iter().find(|old| old.name == new.name) else { continue };
            match edit::tree_of(old).and_then(|old| Ok((old, edit::tree_of(&new)?))) {
                Ok((old_tree, new_tree)) => {
                    edit::differences(
                        &old_tree,
                        &new_tree,
                        &mut vec![new.name.into()],
                        &mut |path, value| {
                            orders.push(Order::Set(path.to_vec(), value.clone()));
                        },
                    );
                }
                Err(cause) => warn_once!("`inspect` changed nothing: {cause}"),
            }
        }
    }
    // Even if nothing differs: borrowing a `Tracked` for a widget would count as a change in every frame.
    Part::thaw(&before, game);
}
