//! The cells whose things stand in front of an actor. Tiled draws one layer after another, so their
//! tiles go on layers above the actors'.

use rustc_hash::{FxHashMap, FxHashSet};

use super::actors::ActorPart;
use crate::format::actors::is_drawn;
use crate::grid::{Cell, Element, Grid, Trait, Zone};

/// How far down the screen a step east or south leads, in units of height.
const ROW_HEIGHT: i32 = 16;
/// How many rows apart two things can overlap.
const MAX_ROWS: i32 = 4;
/// The most cells that go in front for the sake of one. In a wood, each tree hides the next.
const MAX_CHAIN: usize = 8;

/// Those in an isometric picture of `grid`, leaving out any that would then cover what is in front of them.
pub fn cells(grid: &Grid, actors: &[ActorPart]) -> FxHashSet<Cell> {
    let seen = || actors.iter().filter(|it| is_drawn(it.element) && it.disguise.is_none());
    let mut standing = FxHashMap::<Cell, &Element>::default();
    for ActorPart { place, element, .. } in seen() {
        // Only one on a far side is behind all else in its cell.
        let is_far = matches!(place.zone, Zone::North | Zone::West | Zone::Bottom);
        standing.extend((!is_far).then_some((place.cell, *element)));
    }
    let tile_height = |cell: Cell| {
        let things = grid.block(cell).standing(Zone::Center).filter(|it| is_drawn(it.0));
        let top = things.map(|(it, foot)| foot + it.kind().height()).max()?;
        Some(top - grid.block(cell).floor_height())
    };
    let covering = |from: Cell| {
        let (standing, tile_height) = (&standing, &tile_height);
        offsets().filter_map(move |(x, y)| {
            let cell = from.offset(x, y);
            let height = match standing.get(&cell) {
                // A figure is too narrow to reach half a cell to its side.
                Some(actor) if x != y && actor.has(Trait::Figure) => None,
                Some(actor) => Some(actor.kind().height()),
                None => tile_height(cell),
            };
            (height > Some((x + y - 1) * ROW_HEIGHT)).then_some(cell)
        })
    };
    let mut all = FxHashSet::default();
    for ActorPart { place, .. } in seen() {
        let own = Some(place.cell).filter(|&cell| tile_height(cell).is_some());
        for first in own.into_iter().chain(covering(place.cell)) {
            let (mut chain, mut done) = (vec![first], 0);
            while done < chain.len() && chain.len() <= MAX_CHAIN {
                let next = Vec::from_iter(covering(chain[done]).filter(|it| !chain.contains(it)));
                chain.extend(next);
                done += 1;
            }
            if chain.len() <= MAX_CHAIN && !chain.iter().any(|it| standing.contains_key(it)) {
                all.extend(chain);
            }
        }
    }
    all
}

/// From a cell to those below it on the screen, or half a cell to either side of that.
fn offsets() -> impl Iterator<Item = (i32, i32)> {
    let all = (0..=MAX_ROWS).flat_map(|x| (0..=MAX_ROWS - x).map(move |y| (x, y)));
    all.filter(|&(x, y)| x + y > 0 && x.abs_diff(y) <= 1)
}
