//! The JSON that watabou's One Page Dungeon generator exports.

mod floor;
mod schema;
mod torches;

use std::collections::BTreeSet;
use std::path::Path;

use super::json::{self, JsonPoint};
use super::{Format, Loaded, Warning};
use crate::catalog::Catalog;
use crate::dungeon::{Dungeon, Note};
use crate::file::FileError;
use crate::grid::{Cell, Direction, Element, Grid, GridBlock, Zone};

use floor::RoomLayout;
use schema::{Door, OnePageFile};

pub(super) const FORMAT: Format =
    Format::new("one-page", "One Page Dungeon", &["json"]).reading(&["rects"], read);

fn read(path: &Path, text: &str) -> Result<Loaded, FileError> {
    let document: OnePageFile = json::parse(path, text)?;
    let layout =
        RoomLayout::new(&document.rects).map_err(|cause| FileError::content(path, cause))?;
    let mut importer = Importer { grid: layout.floor(), layout, warnings: Vec::new() };
    importer.add_water(&document.water);
    importer.add_walls();
    importer.add_doors(&document.doors);
    importer.add_columns(&document.columns);
    importer.mark_start(&document.doors);
    let notes = importer.notes(document.notes);

    let Importer { mut grid, layout, warnings } = importer;
    let doorways = document.doors.iter().map(|door| layout.cell(door.position())).collect();
    torches::place(&mut grid, &layout.rooms, &doorways);
    layout.rooms.iter().filter(|room| room.is_round).for_each(|room| grid.round_walls(room.area));

    let mut dungeon = Dungeon::new(grid);
    dungeon.set_name(document.title.unwrap_or_default());
    dungeon.set_story(document.story.unwrap_or_default());
    *dungeon.notes_mut() = notes;
    Ok(Loaded { warnings, ..Loaded::new(&FORMAT, dungeon) })
}

fn element(name: &str) -> Element {
    Element::new(Catalog::built_in().kind(name))
}

struct Importer {
    layout: RoomLayout,
    grid: Grid,
    warnings: Vec<Warning>,
}

impl Importer {
    fn is_floor(&self, cell: Cell) -> bool {
        self.grid.block(cell).has_ground()
    }

    fn warn(&mut self, verb: &str, count: usize, thing: &str, rest: &str) {
        self.warnings.extend(Warning::counted(verb, count, thing, rest));
    }

    fn add_water(&mut self, water: &[JsonPoint]) {
        let shallows = GridBlock::default().with(Zone::Bottom, element("shallows"));
        let cells = water.iter().map(|&point| self.layout.cell(point));
        let wet: Vec<Cell> = cells.filter(|&cell| self.is_floor(cell)).collect();
        self.warn("dropped", water.len() - wet.len(), "water cell", "off the floor");
        self.grid.replace(wet, |_| shallows.clone());
    }

    fn add_walls(&mut self) {
        let wall = element("brick-wall");
        for side in Direction::ALL {
            let cells = self.grid.area().cells();
            let outline: Vec<Cell> = cells
                .filter(|&cell| self.is_floor(cell) && !self.is_floor(cell.step(side)))
                .collect();
            self.grid.replace(outline, |block| block.clone().with(side, wall.clone()));
        }
    }

    fn add_doors(&mut self, doors: &[Door]) {
        let (mut unknown, mut misplaced) = (0, 0);
        for door in doors {
            let (cell, ahead) = (self.layout.cell(door.position()), door.dir.0);
            let behind = ahead.opposite();
            let fitted = match door.kind.0 {
                0 | 2 => true,
                1 => self.place_door(cell, behind, "door"),
                4 => self.place_door(cell, behind, "portcullis"),
                5 => self.place_door(cell, behind, "double-door"),
                6 => self.place_door(cell, behind, "secret-door"),
                7 => self.place_door(cell, behind, "steel-door"),
                3 => self.place_stairs(cell, ahead, "stairs-up"),
                8 => self.place_stairs(cell, behind, "stairs-down"),
                9 => self.place_stairs(cell, ahead, "steps"),
                _ => {
                    unknown += 1;
                    continue;
                }
            };
            misplaced += usize::from(!fitted);
        }
        self.warn("left", unknown, "doorway", "of an unknown type open");
        self.warn("dropped", misplaced, "door", "off the floor, or in the place of another");
    }

    fn place_door(&mut self, cell: Cell, side: Direction, name: &str) -> bool {
        let edge = self.grid.edge(cell, side);
        let is_free = self.is_floor(cell) && !edge.is_wall() && !edge.is_door();
        is_free && self.grid.place(cell, side, element(name))
    }

    fn place_stairs(&mut self, cell: Cell, facing: Direction, name: &str) -> bool {
        let is_free = self.is_floor(cell) && self.grid.block(cell).stack(Zone::Center).is_empty();
        is_free && self.grid.place(cell, Zone::Center, element(name).with_facing(facing))
    }

    fn add_columns(&mut self, columns: &[JsonPoint]) {
        let mut corners = BTreeSet::new();
        let (mut moved, mut dropped) = (0, 0);
        for &point in columns {
            let nearest = JsonPoint { x: point.x.round(), y: point.y.round() };
            let corner = self.layout.cell(nearest);
            // The four cells round the corner, each with the facing that reaches it.
            let around = [(0, 0), (-1, 0), (-1, -1), (0, -1)].map(|(x, y)| corner.offset(x, y));
            let mut owners = around.into_iter().zip((0..).map(|it| Direction::South.turned(it)));
            match owners.find(|&(cell, _)| self.is_floor(cell)) {
                Some((cell, facing)) if corners.insert(corner) => {
                    self.grid.place(cell, Zone::Center, element("column").with_facing(facing));
                    moved += usize::from(nearest != point);
                }
                _ => dropped += 1,
            }
        }
        self.warn("moved", moved, "column", "to the nearest corner of a cell");
        self.warn("dropped", dropped, "column", "off the floor, or in the place of another");
    }

    /// The entrance is at the file's origin. A file moved by hand still has its stairs.
    fn mark_start(&mut self, doors: &[Door]) {
        let origin = self.layout.cell(JsonPoint { x: 0.0, y: 0.0 });
        let entrances = doors.iter().filter(|door| door.kind.0 == 3);
        let mut entrances: Vec<_> =
            entrances.map(|door| self.layout.cell(door.position())).collect();
        entrances.sort_by_key(|&cell| cell != origin);
        let mut choices = entrances.into_iter().chain([origin]).chain(self.grid.area().cells());
        if let Some(start) = choices.find(|&cell| self.is_floor(cell)) {
            self.grid.place(start, Zone::Top, element("start"));
        }
    }

    /// A printed key numbers notes by their order, so this keeps the file's numbers.
    fn notes(&mut self, mut notes: Vec<schema::Note>) -> Vec<Note> {
        notes.sort_by_key(|note| note.number().unwrap_or(u64::MAX));
        let all = notes.len();
        let notes = notes.into_iter().map(|note| Note::new(self.layout.cell(note.pos), note.text));
        let kept: Vec<Note> = notes.filter(|note| self.grid.contains(note.cell)).collect();
        self.warn("dropped", all - kept.len(), "note", "outside the map");
        kept
    }
}
