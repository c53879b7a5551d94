//! Tints for ground that is drawn from the user's pictures, such as a Tiled map's tiles.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::Look;
use crate::dungeon::Dungeon;
use crate::grid::{Area, Colour, Grid, GridBlock, Kind, Size, Trait, Zone};
use crate::render::Renderer;

/// The mean colour of each such kind in `area`, half-way to white like the built-in tints.
pub(super) fn of(dungeon: &Dungeon, area: Area) -> FxHashMap<Kind, Colour> {
    let (grid, catalog) = (dungeon.grid(), dungeon.catalog());
    let blocks = FxHashSet::from_iter(area.cells().map(|cell| grid.block(cell)));
    let is_pictured = |kind: &&Kind| {
        let look = catalog.get(kind.name()).map(|entry| &catalog.drawn_as(entry).definition().look);
        kind.has(Trait::Ground) && matches!(look, Some(Look::Sprite(_) | Look::Tile(..)))
    };
    let lying = blocks.into_iter().flat_map(|block| block.stack(Zone::Bottom));
    let kinds = FxHashSet::from_iter(lying.map(|element| element.kind()).filter(is_pictured));

    let one_cell = Size::new(1, 1).expect("one cell is within the limits");
    let (mut swatch, mut renderer) = (Dungeon::new(Grid::new(one_cell)), Renderer::new());
    swatch.set_catalog(catalog.clone());
    let tint = |kind: &Kind| {
        let block = GridBlock::default().with(Zone::Bottom, kind.clone());
        *swatch.grid_mut() = Grid::filled(one_cell, block);
        let [red, green, blue, alpha] = renderer.overview(&swatch).pixels()[0];
        let pale = Colour::from_rgb([red, green, blue].map(|it| it.midpoint(u8::MAX)));
        (alpha > 0).then(|| (kind.clone(), pale))
    };
    kinds.into_iter().filter_map(tint).collect()
}
