//! Maps drawn as small ASCII pictures, for tests. Uses `grid` and `catalog`.

use crate::catalog::Catalog;
use crate::grid::{Area, Cell, Destination, Direction, Element, Grid, GridBlock, Kind, Size, Zone};

pub(crate) const fn at(x: i32, y: i32) -> Cell {
    Cell::new(x, y)
}

pub(crate) fn area(from: (i32, i32), to: (i32, i32)) -> Area {
    Area::spanning(from.into(), to.into())
}

/// The built-in kind called `name`.
pub(crate) fn kind(name: &str) -> Kind {
    Catalog::built_in().try_kind(name).unwrap()
}

/// A grid with the ground called `name` in every cell.
pub(crate) fn floor(width: i32, height: i32, name: &str) -> Grid {
    let block = GridBlock::default().with(Zone::Bottom, kind(name));
    Grid::filled(Size::new(width, height).unwrap(), block)
}

/// A grid from a picture with a cell at every odd row and column, and edges between them.
///
/// Cells: `.` stone, `,` grass, `=` road, `~` water, `w` shallows, `1`–`9` raised stone, `O` a pillar,
/// `H` a ladder, `@` the start, and a space for void. Edges: `|` or `-` a wall, `:` a low wall, `D` a door,
/// `P` a portcullis, `S` a secret door. An edge belongs to the cell south or east of it, if
/// that is on the map. Corners are ignored.
pub(crate) fn sketch(rows: &[&str]) -> Grid {
    let columns = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let mut grid = Grid::new(Size::new(columns as i32 / 2, rows.len() as i32 / 2).unwrap());
    for (row, line) in (0..).zip(rows) {
        for (column, symbol) in (0..).zip(line.chars()).filter(|(_, symbol)| *symbol != ' ') {
            let cell = Cell::new(column / 2, row / 2);
            match (column % 2, row % 2) {
                (1, 1) => draw_cell(&mut grid, cell, symbol),
                (1, 0) => draw_edge(&mut grid, cell, Direction::North, symbol),
                (0, 1) => draw_edge(&mut grid, cell, Direction::West, symbol),
                _ => {}
            }
        }
    }
    grid
}

/// A grid with a [`sketch`] on each of these levels. All have one size.
pub(crate) fn building(storeys: &[(i32, &[&str])]) -> Grid {
    let mut grid = Grid::new(sketch(storeys[0].1).size());
    for &(level, rows) in storeys {
        let storey = sketch(rows);
        assert_eq!(storey.size(), grid.size(), "level {level} has another size");
        grid.extend_to(level).unwrap();
        grid.set_storey(level, &storey);
    }
    grid
}

/// Puts a teleporter on `from` that leads to `to`, where a marker gets an id for that.
pub(crate) fn link(grid: &mut Grid, from: Cell, to: Cell) {
    let id = Some(format!("end {to}"));
    let leads_to = Some(Destination { file: None, marker: id.clone() });
    let teleporter =
        Element::new(kind("teleporter")).with_properties(|all| all.leads_to = leads_to);
    grid.place(from, Zone::Center, teleporter);
    grid.place(to, Zone::Top, Element::new(kind("marker")).with_properties(|all| all.id = id));
}

fn draw_cell(grid: &mut Grid, cell: Cell, symbol: char) {
    for _ in 0..symbol.to_digit(10).unwrap_or(0) {
        grid.place(cell, Zone::Bottom, kind("riser"));
    }
    let ground = match symbol {
        ',' => "grass",
        '=' => "road",
        '~' => "water",
        'w' => "shallows",
        '.' | 'O' | 'H' | '@' | '0'..='9' => "stone",
        other => panic!("no cell is drawn as {other:?}"),
    };
    grid.place(cell, Zone::Bottom, kind(ground));
    match symbol {
        'O' => grid.place(cell, Zone::Center, kind("pillar")),
        'H' => grid.place(cell, Zone::Center, kind("ladder")),
        '@' => grid.place(cell, Zone::Top, kind("start")),
        _ => false,
    };
}

fn draw_edge(grid: &mut Grid, cell: Cell, side: Direction, symbol: char) {
    let name = match symbol {
        '|' | '-' => "brick-wall",
        ':' => "low-wall",
        'D' => "door",
        'P' => "portcullis",
        'S' => "secret-door",
        other => panic!("no edge is drawn as {other:?}"),
    };
    if !grid.place(cell, side, kind(name)) {
        grid.place(cell.step(side), side.opposite(), kind(name));
    }
}
