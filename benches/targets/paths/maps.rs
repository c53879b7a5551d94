//! Made maps: rooms with thin walls, several storeys of them, and uneven ground.

use rand_core::Rng;
use rand_pcg::Pcg32;
use undercroft::catalog::Catalog;
use undercroft::grid::{Cell, Destination, Element, Grid, GridBlock, Size, Zone};

const ROOM: i32 = 8;

/// Ground that costs 2, 3 or 5 in patches of 12×9 cells, and 1 on every 32nd row and column.
pub fn patchy_cost(cell: Cell) -> u8 {
    let patch = (cell.x / 12) as u32 ^ ((cell.y / 9) as u32) << 16;
    let noise = patch.wrapping_mul(0x9e37_79b9).rotate_left(15).wrapping_mul(0x85eb_ca6b) >> 16;
    if cell.x % 32 == 0 || cell.y % 32 == 0 { 1 } else { [2, 3, 5][noise as usize % 3] }
}

/// Four storeys of 256×256 rooms with so many `staircases` between each two, and the ends of their
/// teleporters. Half as many pairs of those lead to each other, and a quarter as many lead one way.
pub fn storeys(staircases: i32, random: &mut Pcg32) -> (Grid, Vec<[Cell; 2]>) {
    const SIDE: i32 = 256;
    let (mut grid, kind) = (scattered_doors(SIDE, random), |name| Catalog::built_in().kind(name));
    grid.set_levels(0..=3).expect("four storeys");
    (1..=3).for_each(|level| grid.set_storey(level, &scattered_doors(SIDE, random)));
    let mut taken = Vec::new();
    let mut free_room = |level| loop {
        let [x, y] = [(); 2].map(|()| (random.next_u32() % (SIDE / ROOM) as u32) as i32 * ROOM);
        if !taken.contains(&(x, y)) {
            taken.push((x, y));
            break Cell::new(x + 1, y + 3).on(level);
        }
    };
    for foot in Vec::from_iter((0..3 * staircases).map(|nth| free_room(nth % 3))) {
        for step in 1..=3 {
            let risers = (0..step).map(|_| (Zone::Bottom, kind("riser").into()));
            grid.set(foot.offset(step, 0), risers.collect());
            grid.set(foot.offset(step, 0).above(), GridBlock::default());
        }
    }
    let mut jumps = Vec::new();
    for nth in 0..staircases * 3 / 4 {
        let [one, other] = [nth % 4, (nth + 1 + nth / 4) % 4].map(&mut free_room);
        jumps.extend([[one, other], [other, one]].into_iter().take(if nth < staircases / 2 {
            2
        } else {
            1
        }));
    }
    for &[from, to] in &jumps {
        let id = Some(to.to_string());
        let mut destination = Destination::default();
        destination.marker = id.clone();
        let teleporter = Element::new(kind("teleporter"));
        grid.place(
            from,
            Zone::Center,
            teleporter.with_properties(|all| all.leads_to = Some(destination)),
        );
        grid.place(to, Zone::Top, Element::new(kind("marker")).with_properties(|all| all.id = id));
    }
    (grid, jumps)
}

/// Rooms of which three walls in four have a door, anywhere along them.
pub fn scattered_doors(side: i32, random: &mut Pcg32) -> Grid {
    rooms(side, || {
        let draw = random.next_u32();
        (!draw.is_multiple_of(4)).then_some((draw / 4 % ROOM as u32) as i32)
    })
}

/// Rooms of 8×8 cells with thin walls. `door` says how far along each wall its door is, if any.
pub fn rooms(side: i32, mut door: impl FnMut() -> Option<i32>) -> Grid {
    let kind = |name| Catalog::built_in().kind(name);
    let floor = GridBlock::default().with(Zone::Bottom, kind("stone"));
    let mut grid = Grid::filled(Size::new(side, side).expect("a size"), floor);
    for (zone, east, south) in [(Zone::North, 1, 0), (Zone::West, 0, 1)] {
        let (mut walls, mut doors) = (Vec::new(), Vec::new());
        for corner in grid.size().area().cells().filter(|it| it.x % ROOM == 0 && it.y % ROOM == 0) {
            let door = door();
            for along in 0..ROOM {
                let cells = if door == Some(along) { &mut doors } else { &mut walls };
                cells.push(corner.offset(along * east, along * south));
            }
        }
        for (name, cells) in [("brick-wall", walls), ("door", doors)] {
            grid.replace(cells, |block| block.clone().with(zone, kind(name)));
        }
    }
    grid
}
