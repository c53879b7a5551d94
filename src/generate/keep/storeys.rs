//! Raises a plan's blocks: the rooms of each storey, and the roofs, terraces, balconies and bridges.

use super::plan::{Block, Plan, Role};
use crate::generate::landscape::lots;
use crate::generate::layout::{Claim, Enclosure, Layout, along};
use crate::generate::room::{Purpose, Shape};
use crate::generate::setting::BUILDINGS;
use crate::generate::stairs;
use crate::generate::theme::KindRef;
use crate::grid::{Area, Cell, CellMap, Direction, Flood};
use crate::random::Random;

/// Less of a block than this, cut off by a taller one, is part of the room beside it.
const SMALLEST_ROOM: usize = 9;
/// A room this wide needs pillars.
const PILLARED_FROM: i32 = 9;
const LONGEST_BRIDGE: i32 = 7;

/// A keep as it stands in a layout.
pub(super) struct Building {
    pub parts: Vec<Part>,
    pub yard: Option<Area>,
}

/// A block, with what is left of it by the taller ones.
pub(super) struct Part {
    pub block: Block,
    /// On level 0.
    pub cells: Vec<Cell>,
    wall: Option<&'static KindRef>,
    /// With none, it has a terrace.
    roof: Option<&'static KindRef>,
}

impl Part {
    pub fn cells_on(&self, level: i32) -> Vec<Cell> {
        self.cells.iter().map(|cell| cell.on(level)).collect()
    }

    /// How many levels it has floor on.
    pub fn floors(&self) -> i32 {
        self.block.storeys + i32::from(self.roof.is_none())
    }

    pub fn has_chief_room(&self) -> bool {
        matches!(self.block.role, Role::Hall | Role::Donjon)
    }

    /// Divides each storey into rooms. The largest on the ground may be a hall with a gallery.
    fn divide(&self, layout: &mut Layout, random: &mut Random) {
        let Block { role, area, shape, storeys } = self.block;
        let (mut bays, mut hall) = (vec![area], None);
        for level in 0..storeys {
            if shape != Shape::Round
                && matches!(role, Role::House | Role::Hall | Role::Donjon)
                && (level != 1 || hall.is_none())
            {
                let is_grand = self.has_chief_room() && level == 0;
                bays = lots(area, if is_grand { 7..=14 } else { 5..=10 }, random);
            }
            let first = layout.rooms.len();
            bays.iter().for_each(|bay| self.add_rooms(layout, bay.on(level), first));
            let rooms = first..layout.rooms.len();
            if level == 0 && self.has_chief_room() {
                hall = rooms.max_by_key(|&index| layout.rooms[index].cells(layout).count());
                if let Some(room) = hall.map(|index| &mut layout.rooms[index]) {
                    (room.purpose, room.is_pillared) = (Purpose::Hall, true);
                }
            } else if let Some(hall) =
                hall.take().filter(|_| random.chance(BUILDINGS.gallery_chance))
            {
                let above = layout.rooms[hall].middle(layout).above();
                let gallery = layout.space(above).and_then(|it| it.room).map(|it| it as usize);
                if let Some(index) = gallery
                    && stairs::open_floor(layout, layout.rooms[index], |_| false)
                {
                    layout.rooms[index].purpose = Purpose::Gallery;
                }
            }
        }
    }

    /// Makes a room of each connected piece of `bay`. Those of this storey begin at `first`.
    fn add_rooms(&self, layout: &mut Layout, bay: Area, first: usize) {
        let (level, mut pieces) = (bay.min().level, Flood::new(bay));
        let is_own = |cell: Cell| self.cells.binary_search(&cell.flat()).is_ok();
        for seed in bay.cells().filter(|&cell| is_own(cell)) {
            pieces.seed(seed, ());
            let cells = Vec::from_iter(
                pieces.spread(|cell, side, ()| is_own(cell.step(side)).then_some(())),
            );
            let Some(area) = Area::around(cells.iter().copied()) else { continue };
            let beside = cells.iter().flat_map(|cell| Direction::ALL.map(|side| cell.step(side)));
            let mut neighbours = beside.filter_map(|cell| Some(layout.space(cell)?.room? as usize));
            if cells.len() < SMALLEST_ROOM
                && let Some(index) = neighbours.find(|&index| index >= first)
            {
                layout.rooms[index].area = layout.rooms[index].area.union(area);
                cells.iter().for_each(|&cell| layout.assign(cell, layout.rooms[index].space));
                continue;
            }
            let is_small = cells.len() < SMALLEST_ROOM;
            let room = layout.add_room(area, cells, Enclosure::OwnWalls);
            (room.shape, room.wall) = (self.block.shape, self.wall);
            room.is_pillared = room.narrowest() >= PILLARED_FROM;
            room.roof = self.roof.filter(|_| level + 1 == self.block.storeys);
            room.purpose = match (self.block.role, level) {
                (Role::Curtain, _) => Purpose::Passage,
                (Role::Gatehouse, 0) => Purpose::Gateway,
                _ if is_small => Purpose::Passage,
                (Role::Tower | Role::Gatehouse, _) => Purpose::Tower,
                (_, 0) => Purpose::Ordinary,
                _ => Purpose::Upstairs,
            };
        }
    }
}

impl Building {
    pub fn raise(plan: &Plan, layout: &mut Layout, random: &mut Random) -> Self {
        let mut owners = CellMap::new(plan.frame, None);
        for (index, block) in plan.blocks.iter().enumerate() {
            block.shape.cells(block.area).for_each(|cell| owners.set(cell, Some(index)));
        }
        let (masonry, roofs) =
            (random.pick(&layout.setting.masonry), random.pick(&BUILDINGS.roofs));
        let [has_timber, has_spires, has_pitched_donjon] =
            [BUILDINGS.timber_chance, BUILDINGS.spire_chance, BUILDINGS.spire_chance]
                .map(|chance| random.chance(chance));
        let part = |(index, &block): (usize, &Block)| {
            let cells = block.area.cells().filter(|&cell| owners[cell] == Some(index)).collect();
            let is_house = matches!(block.role, Role::House | Role::Hall);
            let wall = if is_house && has_timber { Some(&BUILDINGS.timber) } else { masonry };
            let pitched = roofs.and_then(|roofs| match block.role {
                Role::Curtain => None,
                Role::House if !has_timber && random.chance(20) => None,
                Role::House | Role::Hall => random.pick(&roofs.houses),
                Role::Gatehouse => random.pick(&roofs.houses).filter(|_| random.chance(40)),
                Role::Donjon => Some(&roofs.turrets).filter(|_| has_pitched_donjon),
                Role::Tower => Some(&roofs.turrets).filter(|_| has_spires),
            });
            // A terrace is a storey, so there is none on the tallest blocks.
            let flat = (block.storeys == plan.storeys).then_some(&BUILDINGS.flat_roof);
            Part { block, cells, wall, roof: pitched.or(flat) }
        };
        let parts = Vec::from_iter(plan.blocks.iter().enumerate().map(part));
        let terrace = layout.add_space(BUILDINGS.terrace.0, Enclosure::Partitions);
        for part in &parts {
            part.divide(layout, random);
            if part.roof.is_none() {
                part.cells_on(part.block.storeys)
                    .into_iter()
                    .for_each(|cell| layout.assign(cell, terrace));
            }
        }
        for part in
            parts.iter().rev().filter(|it| it.block.role >= Role::Hall && it.block.storeys > 1)
        {
            for side in Direction::ALL {
                let level = random.range(1..=(part.block.storeys - 1).min(3));
                let wants_balcony = random.chance(BUILDINGS.balcony_chance);
                reach_out(layout, part, side, level, wants_balcony, &owners);
            }
        }
        Self { parts, yard: plan.yard }
    }

    /// Bare floor on the top storey of the block with the chief room.
    pub fn heart(&self, layout: &Layout) -> Option<Cell> {
        let part = self.parts.iter().rfind(|it| it.has_chief_room() && !it.cells.is_empty())?;
        let cells = part.cells_on(part.block.storeys - 1).into_iter();
        cells.filter(|&cell| layout.is_floor(cell)).min_by_key(|&cell| layout.claim(cell))
    }
}

/// Builds out from the middle of one side of `part`: a bridge if there is floor across the gap, or
/// else perhaps a balcony.
fn reach_out(
    layout: &mut Layout,
    part: &Part,
    side: Direction,
    level: i32,
    wants_balcony: bool,
    owners: &CellMap<Option<usize>>,
) {
    let wall = Vec::from_iter(along(part.block.area.on(level), side));
    let door = wall[wall.len() / 2];
    let is_air = |cell: Cell| {
        let is_bare =
            |level| layout.in_site(cell.on(level)) && layout.space(cell.on(level)).is_none();
        owners[cell.flat()].is_none() && (1..=level).all(is_bare)
    };
    let abreast = |steps| [-1, 0, 1].map(|it| door.steps(side, steps).steps(side.turned(1), it));
    let gap =
        (1..=LONGEST_BRIDGE).take_while(|&it| abreast(it).into_iter().all(is_air)).count() as i32;
    let end = door.steps(side, gap + 1);
    let is_door = |cell, side| layout.is_floor(cell) && layout.is_straight(cell, side);
    if gap == 0 || !is_door(door, side) || part.cells.binary_search(&door.flat()).is_err() {
        return;
    }
    let is_bridge = gap >= 2 && is_door(end, side.opposite());
    let cells = match is_bridge {
        true => Vec::from_iter((1..=gap).map(|steps| door.steps(side, steps))),
        false if wants_balcony && part.has_chief_room() && part.block.shape != Shape::Round => {
            abreast(1).to_vec()
        }
        false => return,
    };
    let space = layout.add_space(BUILDINGS.balcony.0, Enclosure::Partitions);
    for cell in cells {
        layout.assign(cell, space);
        // No tree grows through it.
        layout.reserve(cell.flat(), Claim::Clear);
    }
    layout.open(door, side);
    if is_bridge {
        layout.open(end, side.opposite());
    }
}
