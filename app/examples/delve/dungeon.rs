//! Digs rooms on a grid, joins them with corridors, and furnishes them.

use super::*;

const ROOMS: IVec2 = ivec2(4, 3);
/// Tiles from the middle of one room to that of the next.
const SPACING: IVec2 = ivec2(16, 12);
const CENTREPIECES: [Kind; 5] = [Kind::Hermit, Kind::Brazier, Kind::Brazier, Kind::Brazier, Kind::Statue];
pub const WALLS: &str = "Walls";

/// The map, and what stands in it, the hermit first.
pub fn dig(ctx: &mut Context) -> Result<(Map, Vec<(Kind, Vec2)>)> {
    let mut map = ctx.assets.load_map("delve/dungeon.tsx")?.with_size((ROOMS * SPACING).as_uvec2());
    let [floor, cover, walls] = ["Floor", "Cover", WALLS].map(|name| map.add_layer(name));
    map.paint(floor, "floor", map.cells())?;
    map.paint(walls, "rock", map.cells())?;

    let (random, grid, mut things) = (&mut *ctx.random, map.grid, Vec::new());
    let mut middles = Vec::from_iter(cells(IVec2::ZERO, ROOMS - 1).map(|room| room * SPACING + SPACING / 2));
    random.shuffle(&mut middles);
    for (number, &middle) in middles.iter().enumerate() {
        let reach = ivec2(random.int(4..=6), random.int(3..=4));
        map.erase(walls, "rock", cells(middle - reach, middle + reach))?;
        let place = |offset: IVec2| grid.cell_rect(middle + offset).center();
        let mut anywhere = || ivec2(random.int(-3..=3), random.int(-1..=1));
        let (moss, lairs) = (middle + anywhere() * ivec2(1, 2), [(); 5].map(|()| place(anywhere())));
        let (terrain, patch) = if number < CENTREPIECES.len() { ("rug", middle) } else { ("moss", moss) };
        map.paint(cover, terrain, cells(patch - ivec2(1, 0), patch + ivec2(1, 0)))?;
        things.push((*CENTREPIECES.get(number).unwrap_or(&Kind::Chest), place(IVec2::NEG_Y)));
        for side in [-1, 1] {
            things.push((Kind::Torch, place(ivec2(3 * side, -reach.y)) - vec2(0.0, 5.0)));
            things.extend([-1, 1].map(|end| (Kind::Pot, place(reach * ivec2(side, end)))));
            if reach.y == 4 {
                map.set_tile(walls, middle + ivec2(3 * side, 2), map.tile_of_class("pillar"))?;
            }
        }
        for lair in lairs.into_iter().take(if number == 0 { 0 } else { random.int(2..=5) }) {
            let foes = [Kind::Slime, Kind::Slime, Kind::Bat, Kind::Bat, Kind::Mage];
            things.extend(random.pick(&foes).map(|foe| (*foe, lair)));
        }
    }

    let mut joined = vec![middles[0]];
    while joined.len() < middles.len() {
        let from = joined[random.int(0..joined.len())];
        let to = from + SPACING * [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][random.int(0..4)];
        // Now and then a corridor closes a loop.
        if middles.contains(&to) && (!joined.contains(&to) || random.chance(0.08)) {
            map.erase(walls, "rock", cells(from.min(to) - 1, from.max(to) + 1))?;
            joined.extend((!joined.contains(&to)).then_some(to));
        }
    }
    Ok((map, things))
}
