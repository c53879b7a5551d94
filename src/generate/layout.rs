//! What a style decides: which cells of each storey are floor, of what theme, where walls have
//! openings, and where stairs join the storeys.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::room::Room;
use super::setting::Setting;
use super::theme::Theme;
use crate::grid::{Area, Cell, CellMap, Direction, Element};

pub(super) struct Layout {
    pub setting: &'static Setting,
    pub rooms: Vec<Room>,
    /// The space of the setting's own ground.
    pub ground: SpaceId,
    /// The space of the road that the route keeps to, if there is one.
    pub road: Option<SpaceId>,
    /// Where the players come in, if the style or the surroundings care.
    pub entry: Option<Cell>,
    /// Where the route's other end is, if not at the farthest floor.
    pub goal: Option<Cell>,
    /// The elevation of the lowest floor.
    pub base_elevation: u8,
    /// Steps, ladders and trapdoors.
    pub fittings: Vec<(Cell, Element)>,
    /// For each end of a ladder, and of a staircase's last step, the other end.
    links: FxHashMap<Cell, Cell>,
    cells: CellMap<LayoutCell>,
    spaces: Vec<Space>,
}

#[derive(Clone, Copy, Default)]
struct LayoutCell {
    space: Option<SpaceId>,
    claim: Claim,
    elevation: u8,
    /// A bit for each side and each [`EdgeMark`].
    edges: u16,
}

#[derive(Clone, Copy)]
enum EdgeMark {
    Opening,
    /// It has a wall or a door from before.
    Kept,
    Window,
}

impl EdgeMark {
    const fn bit(self, side: Direction) -> u16 {
        1 << (4 * self as u16 + side as u16)
    }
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
    /// It has no floor, and is open to the storey below.
    Well,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SpaceId(NonZeroU32);

/// Cells of one theme with no walls between them.
#[derive(Clone, Copy)]
pub(super) struct Space {
    pub theme: &'static Theme,
    pub enclosure: Enclosure,
    /// Its place among the rooms, if it is one.
    pub room: Option<u32>,
}

/// Whether a space is walled off from its neighbours. The greater of two builds the wall.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Enclosure {
    Open,
    Partitions,
    OwnWalls,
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
        let ground = Space { theme: setting.ground.0, enclosure: Enclosure::Open, room: None };
        let (spaces, ground) = (vec![ground], SpaceId(NonZeroU32::MIN));
        let (rooms, road, entry, goal, base_elevation, fittings, links) = Default::default();
        Self {
            setting,
            rooms,
            ground,
            road,
            entry,
            goal,
            base_elevation,
            fittings,
            links,
            cells,
            spaces,
        }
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
        self.spaces.push(Space { theme, enclosure, room: None });
        id
    }

    /// Makes a room of `cells`, which lie in `area`. Its theme is chosen once its doors are known.
    pub fn add_room(
        &mut self,
        area: Area,
        cells: impl IntoIterator<Item = Cell>,
        enclosure: Enclosure,
    ) -> &mut Room {
        let (space, index) = (self.add_space(self.setting.ground.0, enclosure), self.rooms.len());
        self.spaces[space.index()].room = Some(index as u32);
        cells.into_iter().for_each(|cell| self.assign(cell, space));
        self.rooms.push(Room::new(area, space));
        &mut self.rooms[index]
    }

    pub fn set_theme(&mut self, space: SpaceId, theme: &'static Theme) {
        self.spaces[space.index()].theme = theme;
    }

    pub fn assign(&mut self, cell: Cell, space: SpaceId) {
        self.change(cell, |it| it.space = Some(space));
    }

    /// Gives `new` the cells of `old` in `area`.
    pub fn cover(&mut self, area: Area, old: SpaceId, new: SpaceId) {
        for cell in area.cells() {
            if self.space_id(cell) == Some(old) {
                self.assign(cell, new);
            }
        }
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
        self.space(cell).is_some_and(|space| space.room.is_some())
    }

    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.space(cell).is_some_and(|space| space.theme.is_walkable())
            && self.claim(cell) != Claim::Well
    }

    pub fn elevation(&self, cell: Cell) -> u8 {
        self.cells[cell].elevation.max(self.base_elevation)
    }

    pub fn raise_to(&mut self, cell: Cell, elevation: u8) {
        self.change(cell, |it| it.elevation = it.elevation.max(elevation));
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
        self.is_floor(cell.step(side))
            && !self.is_walled(cell, side)
            && self.elevation(cell).abs_diff(self.elevation(cell.step(side))) <= 1
    }

    /// Notes that one step leads from `lower` to `upper`, on the storey above.
    pub fn link(&mut self, lower: Cell, upper: Cell) {
        for (from, to) in [(lower, upper), (upper, lower)] {
            self.reserve(from, Claim::Anchor);
            self.links.insert(from, to);
        }
    }

    /// The cell on another storey that one step from `cell` leads to.
    #[inline]
    pub fn linked(&self, cell: Cell) -> Option<Cell> {
        (self.claim(cell) == Claim::Anchor).then(|| self.links.get(&cell).copied()).flatten()
    }

    /// Leaves this edge without a wall, and the cells on both sides without furniture.
    pub fn open(&mut self, cell: Cell, side: Direction) {
        for (cell, side) in [(cell, side), (cell.step(side), side.opposite())] {
            self.change(cell, |it| it.edges |= EdgeMark::Opening.bit(side));
            self.reserve(cell, Claim::Clear);
        }
    }

    #[inline]
    pub fn is_opening(&self, cell: Cell, side: Direction) -> bool {
        self.cells[cell].edges & EdgeMark::Opening.bit(side) != 0
    }

    /// Notes that this edge keeps the wall or door that it has.
    pub fn keep_edge(&mut self, cell: Cell, side: Direction) {
        self.change(cell, |it| it.edges |= EdgeMark::Kept.bit(side));
    }

    pub fn is_edge_kept(&self, cell: Cell, side: Direction) -> bool {
        self.cells[cell].edges & EdgeMark::Kept.bit(side) != 0
    }

    /// Makes the wall on this side of `cell` a window.
    pub fn glaze(&mut self, cell: Cell, side: Direction) {
        self.change(cell, |it| it.edges |= EdgeMark::Window.bit(side));
    }

    pub fn is_window(&self, cell: Cell, side: Direction) -> bool {
        self.cells[cell].edges & EdgeMark::Window.bit(side) != 0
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
    let (north_east, south_west) = (Cell { y: min.y, ..max }, Cell { x: min.x, ..max });
    match side {
        Direction::North => Area::spanning(min, north_east).cells(),
        Direction::East => Area::spanning(north_east, max).cells(),
        Direction::South => Area::spanning(south_west, max).cells(),
        Direction::West => Area::spanning(min, south_west).cells(),
    }
}
