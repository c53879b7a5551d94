//! What a style decides: which cells are floor, of what theme, and where walls have openings.

use std::num::NonZeroU32;

use super::setting::Setting;
use super::theme::Theme;
use crate::grid::{Area, Cell, CellMap, Direction};

pub(super) struct Layout {
    pub setting: &'static Setting,
    pub rooms: Vec<Room>,
    /// The space of the setting's own ground.
    pub ground: SpaceId,
    /// The space of the road that the route keeps to, if there is one.
    pub road: Option<SpaceId>,
    /// Where the players come in, if the style or the surroundings care.
    pub entry: Option<Cell>,
    /// The level of the lowest floor.
    pub base_level: u8,
    cells: CellMap<LayoutCell>,
    spaces: Vec<Space>,
}

#[derive(Clone, Copy, Default)]
struct LayoutCell {
    space: Option<SpaceId>,
    claim: Claim,
    level: u8,
    /// A bit for each side that has an opening.
    openings: u8,
    /// A bit for each side that has a wall or a door from before.
    kept_edges: u8,
}

/// What a cell is reserved for. A claim only ever rises.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// It isn't part of the site.
    #[default]
    Outside,
    Free,
    /// No furniture goes here.
    Clear,
    /// Clear, and never behind a lock or a secret door.
    Anchor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SpaceId(NonZeroU32);

/// Cells of one theme with no walls between them.
#[derive(Clone, Copy)]
pub(super) struct Space {
    pub theme: &'static Theme,
    pub enclosure: Enclosure,
    pub is_room: bool,
}

/// Whether a space is walled off from its neighbours. The greater of two builds the wall.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Enclosure {
    Open,
    Partitions,
    OwnWalls,
}

#[derive(Clone, Copy)]
pub(super) struct Room {
    pub area: Area,
    pub space: SpaceId,
}

impl Layout {
    /// A layout of void for the cells of `site`, which lie in `bounds`.
    pub fn new(
        setting: &'static Setting,
        bounds: Area,
        site: impl IntoIterator<Item = Cell>,
    ) -> Self {
        let mut cells = CellMap::new(bounds, LayoutCell::default());
        let free = LayoutCell { claim: Claim::Free, ..LayoutCell::default() };
        site.into_iter().for_each(|cell| cells.set(cell, free));
        let ground = Space { theme: setting.ground.0, enclosure: Enclosure::Open, is_room: false };
        let (spaces, ground, rooms) = (vec![ground], SpaceId(NonZeroU32::MIN), Vec::new());
        Self { setting, rooms, ground, road: None, entry: None, base_level: 0, cells, spaces }
    }

    pub fn bounds(&self) -> Area {
        self.cells.bounds()
    }

    /// The cells that may be built on, row by row.
    pub fn site(&self) -> impl Iterator<Item = Cell> {
        self.bounds().cells().filter(|&cell| self.in_site(cell))
    }

    #[inline]
    pub fn in_site(&self, cell: Cell) -> bool {
        self.claim(cell) != Claim::Outside
    }

    #[inline]
    pub fn claim(&self, cell: Cell) -> Claim {
        self.cells[cell].claim
    }

    pub fn reserve(&mut self, cell: Cell, claim: Claim) {
        self.change(cell, |it| it.claim = it.claim.max(claim));
    }

    pub fn add_space(&mut self, theme: &'static Theme, enclosure: Enclosure) -> SpaceId {
        let id = SpaceId(NonZeroU32::MIN.saturating_add(self.spaces.len() as u32));
        self.spaces.push(Space { theme, enclosure, is_room: false });
        id
    }

    /// Makes `area` a room, whose theme is chosen once its doors are known.
    pub fn add_room(&mut self, area: Area, enclosure: Enclosure) {
        let space = self.add_space(self.setting.ground.0, enclosure);
        self.spaces[space.index()].is_room = true;
        area.cells().for_each(|cell| self.assign(cell, space));
        self.rooms.push(Room { area, space });
    }

    pub fn set_theme(&mut self, space: SpaceId, theme: &'static Theme) {
        self.spaces[space.index()].theme = theme;
    }

    pub fn assign(&mut self, cell: Cell, space: SpaceId) {
        self.change(cell, |it| it.space = Some(space));
    }

    #[inline]
    pub fn space_id(&self, cell: Cell) -> Option<SpaceId> {
        self.cells[cell].space
    }

    #[inline]
    pub fn space(&self, cell: Cell) -> Option<&Space> {
        self.space_id(cell).map(|id| &self.spaces[id.index()])
    }

    pub fn in_room(&self, cell: Cell) -> bool {
        self.space(cell).is_some_and(|space| space.is_room)
    }

    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.space(cell).is_some_and(|space| space.theme.is_walkable())
    }

    pub fn level(&self, cell: Cell) -> u8 {
        self.cells[cell].level.max(self.base_level)
    }

    pub fn raise_to(&mut self, cell: Cell, level: u8) {
        self.change(cell, |it| it.level = it.level.max(level));
    }

    /// Whether two spaces meet on this edge with a wall between them.
    #[inline]
    pub fn is_walled(&self, cell: Cell, side: Direction) -> bool {
        let (near, far) = (self.space_id(cell), self.space_id(cell.step(side)));
        let enclosed = |id: Option<SpaceId>| {
            id.is_some_and(|id| self.spaces[id.index()].enclosure != Enclosure::Open)
        };
        near != far && !self.is_opening(cell, side) && (enclosed(near) || enclosed(far))
    }

    /// Whether a walker can step from the floor at `cell` to its neighbour on `side`.
    #[inline]
    pub fn leads(&self, cell: Cell, side: Direction) -> bool {
        self.is_floor(cell.step(side)) && !self.is_walled(cell, side)
    }

    /// Leaves this edge without a wall, and the cells on both sides without furniture.
    pub fn open(&mut self, cell: Cell, side: Direction) {
        for (cell, side) in [(cell, side), (cell.step(side), side.opposite())] {
            self.change(cell, |it| it.openings |= 1 << side as u8);
            self.reserve(cell, Claim::Clear);
        }
    }

    #[inline]
    pub fn is_opening(&self, cell: Cell, side: Direction) -> bool {
        self.cells[cell].openings & 1 << side as u8 != 0
    }

    /// Notes that this edge keeps the wall or door that it has.
    pub fn keep_edge(&mut self, cell: Cell, side: Direction) {
        self.change(cell, |it| it.kept_edges |= 1 << side as u8);
    }

    pub fn is_edge_kept(&self, cell: Cell, side: Direction) -> bool {
        self.cells[cell].kept_edges & 1 << side as u8 != 0
    }

    /// The openings in the walls of `area`, each as the cell inside and its side.
    pub fn doorways(&self, area: Area) -> Vec<(Cell, Direction)> {
        let edges = Direction::ALL.map(|side| along(area, side).map(move |cell| (cell, side)));
        edges.into_iter().flatten().filter(|&(cell, side)| self.is_opening(cell, side)).collect()
    }

    fn change(&mut self, cell: Cell, change: impl FnOnce(&mut LayoutCell)) {
        self.cells.get_mut(cell).filter(|it| it.claim != Claim::Outside).map(change);
    }
}

impl SpaceId {
    /// Its index among the spaces.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The cells of `area` that lie on its `side`, from the north or the west.
pub(super) fn along(area: Area, side: Direction) -> impl Iterator<Item = Cell> + Clone {
    let (min, max) = (area.min(), area.max());
    let (north_east, south_west) = (Cell::new(max.x, min.y), Cell::new(min.x, max.y));
    match side {
        Direction::North => Area::spanning(min, north_east).cells(),
        Direction::East => Area::spanning(north_east, max).cells(),
        Direction::South => Area::spanning(south_west, max).cells(),
        Direction::West => Area::spanning(min, south_west).cells(),
    }
}
