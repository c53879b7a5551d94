//! A map's lights, as exports list them.

use glam::DVec2;

use crate::dungeon::Dungeon;
use crate::grid::{Area, Cell, Element, Light, Part, Place, Zone};
use crate::render::BuiltInAnimation;

/// The side of a cell, in the units of heights and of a light's radius.
pub(super) const UNITS_PER_CELL: f64 = 32.0;
/// How far from the middle of its cell a light on a side is. In the wall, it would light nothing.
const TOWARDS_SIDE: f64 = 0.3;

/// The light of one element.
pub(super) struct PlacedLight<'a> {
    pub place: Place,
    pub element: &'a Element,
    pub light: Light,
    /// In cells, from the map's north-west corner.
    pub at: DVec2,
    /// How far it is above its storey, in units of which a cell is 32 wide.
    pub height: i32,
    /// Whether it is a flame.
    pub flickers: bool,
}

impl<'a> PlacedLight<'a> {
    /// Those in `region`, row by row, lit or not. Ground that glows is not among them.
    pub fn all_in(dungeon: &'a Dungeon, region: Area) -> impl Iterator<Item = Self> {
        let grid = dungeon.grid();
        let may_have_one = move |&cell: &Cell| {
            let block = grid.block(cell);
            block.gives_light() || block.has_properties()
        };
        let elements = region.cells().filter(may_have_one).flat_map(|cell| grid.elements_at(cell));
        let anchors =
            elements.filter(|(at, it)| at.zone != Zone::Bottom && it.part() == Part::ANCHOR);
        anchors.filter_map(move |(place, element)| {
            let (light, block) = (*element.kind().light()?, grid.block(place.cell));
            let foot =
                block.standing(place.zone).nth(place.index).filter(|_| place.zone == Zone::Center);
            let aside =
                place.zone.side().map_or(DVec2::ZERO, |it| Cell::default().step(it).corner());
            Some(Self {
                place,
                element,
                light,
                at: place.cell.corner() + 0.5 + aside * TOWARDS_SIDE,
                height: foot.map_or(block.floor_height(), |it| it.1) + i32::from(light.height),
                flickers: BuiltInAnimation::of(dungeon.catalog(), element.kind()).is_some(),
            })
        })
    }

    /// Whether it shines as play begins: it is neither doused nor hidden.
    pub fn is_lit(&self) -> bool {
        self.element.light().is_some() && !self.element.properties().starts_hidden
    }
}
