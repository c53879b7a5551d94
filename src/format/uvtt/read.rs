//! From the file to a dungeon.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use glam::DVec2;
use imagesize::ImageType;

use super::bending::Slants;
use super::schema::{Barrier, List, MapData, Portal};
use super::snapping;
use super::{FORMAT, lights};
use crate::catalog::{Catalog, Group};
use crate::dungeon::{Dungeon, Tracing};
use crate::file::FileError;
use crate::format::json::{self, JsonPoint};
use crate::format::{Loaded, Warning};
use crate::grid::{Area, Cell, Direction, Element, Grid, GridBlock, Side, Size, SizeError, Zone};

/// The most cells that all lines together may run for: each edge of the largest map, twice.
const MAX_LENGTH: f64 = 17e6;

#[derive(Debug, thiserror::Error)]
enum MapError {
    #[error("its walls are longer than the limit of {MAX_LENGTH} cells in all")]
    WallsTooLong,
    #[error(transparent)]
    Size(#[from] SizeError),
}

/// What stands on each side of a cell. Both sides of an edge are never used.
type Sides = [Option<Barrier>; 4];

struct EdgeMap {
    size: Size,
    origin: DVec2,
    cells: Vec<Sides>,
    slants: Slants,
    pillars: Vec<Cell>,
    warnings: Vec<Warning>,
}

pub(super) fn read(path: &Path, text: &str) -> Result<Loaded, FileError> {
    json::top_level_keys(path, text)?;
    let data: MapData = json::parse(path, text)?;
    let mut edge_map = EdgeMap::of(&data).map_err(|cause| FileError::content(path, cause))?;
    let mut dungeon = Dungeon::new(edge_map.grid());
    edge_map.warnings.extend(lights::place(&mut dungeon, &data.lights.0, edge_map.origin));
    dungeon.set_ambient(lights::ambient(data.environment));

    match tracing(data.image.as_deref().unwrap_or_default(), edge_map.size.area()) {
        Ok(tracing) => dungeon.details_mut().tracing = Some(tracing),
        Err(warning) => edge_map.warnings.push(warning),
    }
    Ok(Loaded { warnings: edge_map.warnings, ..Loaded::new(&FORMAT, dungeon) })
}

fn tracing(image: &str, area: Area) -> Result<Tracing, Warning> {
    let dropped = |why| Warning::new(format_args!("its picture was dropped, as it is not {why}"));
    if image.is_empty() {
        return Err(Warning::new("its picture is missing"));
    }
    let bytes = STANDARD_NO_PAD.decode(image.trim().trim_end_matches('='));
    let bytes = bytes.map_err(|_| dropped("base64"))?;
    let extension = match imagesize::blob_size(&bytes).and_then(|_| imagesize::image_type(&bytes)) {
        Ok(ImageType::Png) => "png",
        Ok(ImageType::Jpeg) => "jpg",
        Ok(ImageType::Webp) => "webp",
        _ => return Err(dropped("a PNG, a JPEG or a WebP")),
    };
    Ok(Tracing::holding(bytes, extension, area))
}

impl EdgeMap {
    fn of(data: &MapData) -> Result<Self, MapError> {
        // A part of a cell counts as a cell, but an error of rounding doesn't.
        let cells = (DVec2::from(data.resolution.map_size) - 0.001).ceil();
        let size = Size::new(cells.x as i64, cells.y as i64)?;
        let origin = data.resolution.map_origin.into();
        let outlines = data.line_of_sight.0.iter().chain(&data.objects_line_of_sight.0);
        let walls =
            outlines.flat_map(|line| line.0.array_windows()).map(|&ends| shift(ends, origin));
        let doors = data.portals.0.iter().map(|portal| shift(portal.bounds, origin));
        let length: f64 = walls.chain(doors).map(|line| snapping::cost(size, line)).sum();
        if length > MAX_LENGTH {
            return Err(MapError::WallsTooLong);
        }
        let cells = vec![Sides::default(); size.cell_count()];
        let (slants, pillars, warnings) = Default::default();
        let mut edge_map = Self { size, origin, cells, slants, pillars, warnings };
        let points = |line: &List<JsonPoint>| {
            let mut points = Vec::from_iter(line.0.iter().map(|&it| DVec2::from(it) - origin));
            points.dedup();
            points
        };
        let objects = data.objects_line_of_sight.0.iter().map(points);
        let (pillars, objects): (Vec<_>, Vec<_>) =
            objects.partition(|it| pillar(size, it).is_some());
        edge_map.pillars = pillars.iter().filter_map(|it| pillar(size, it)).collect();
        edge_map.add_walls(data.line_of_sight.0.iter().map(points).chain(objects));
        // Where both come to one edge, the door stays, so that no room loses its way in.
        edge_map.add_portals(&data.portals.0, Barrier::Window, "window");
        edge_map.add_portals(&data.portals.0, Barrier::Door, "door");
        Ok(edge_map)
    }

    fn add_walls(&mut self, lines: impl Iterator<Item = Vec<DVec2>>) {
        let (mut outside, mut moved) = (0, 0);
        for points in lines {
            for (&line, is_bent) in points.array_windows().zip(self.slants.add(self.size, &points))
            {
                snapping::edges(self.size, line).for_each(|side| self.set(side, Barrier::Wall));
                match line.map(|end| snapping::is_inside(self.size, end)) {
                    [true, true] => moved += usize::from(!is_on_grid(line) && !is_bent),
                    _ => outside += 1,
                }
            }
        }
        let warn = |verb, count, rest| Warning::counted(verb, count, "wall segment", rest);
        self.warnings.extend(warn("moved", moved, "onto the grid"));
        self.warnings.extend(warn("cut or dropped", outside, "outside the map"));
    }

    /// Adds those of `portals` that are a `barrier`, which warnings call `name`.
    fn add_portals(&mut self, portals: &[Portal], barrier: Barrier, name: &str) {
        let (mut outside, mut moved) = (0, 0);
        for portal in portals.iter().filter(|portal| portal.barrier() == barrier) {
            let line = shift(portal.bounds, self.origin);
            let mut sides: Vec<Side> = snapping::edges(self.size, line).collect();
            // One that is narrower than a cell can miss every centre, and must not seal its room.
            if sides.is_empty() && snapping::is_inside(self.size, line[0].midpoint(line[1])) {
                sides.push(snapping::nearest(self.size, line));
            }
            outside += usize::from(sides.is_empty());
            let is_bent = self.slants.add(self.size, &line) == [true];
            moved += usize::from(!sides.is_empty() && !is_on_grid(line) && !is_bent);
            sides.into_iter().for_each(|side| self.set(side, barrier));
        }
        self.warnings.extend(Warning::counted("moved", moved, name, "onto the grid"));
        self.warnings.extend(Warning::counted("dropped", outside, name, "outside the map"));
    }

    fn set(&mut self, side: Side, barrier: Barrier) {
        self.cells[self.size.index(side.cell)][side.direction as usize] = Some(barrier);
    }

    fn grid(&self) -> Grid {
        let catalog = Catalog::built_in();
        let plain = |group| Element::new(catalog.first_of(group).clone());
        let floor = GridBlock::default().with(Zone::Bottom, plain(Group::Floor));
        let block = |sides: &Sides| {
            let barriers = Direction::ALL.into_iter().zip(sides);
            barriers.fold(floor.clone(), |block, (side, barrier)| match *barrier {
                None => block,
                Some(Barrier::Wall) => block.with(side, plain(Group::Wall)),
                Some(Barrier::Window) => block.with(side, catalog.kind("window")),
                Some(Barrier::Door) => block.with(side, plain(Group::Door)),
            })
        };
        let mut grid = Grid::filled(self.size, floor.clone());
        let mut blocks = rustc_hash::FxHashMap::default();
        for (cell, sides) in self.size.area().cells().zip(&self.cells) {
            grid.set(cell, blocks.entry(sides).or_insert_with(|| block(sides)).clone());
        }
        self.slants.bend(&mut grid);
        let pillar = catalog.kind("pillar");
        grid.replace(self.pillars.iter().copied(), |block| {
            block.clone().with(Zone::Center, pillar.clone())
        });
        grid
    }
}

/// The cell whose pillar `outline` is: a loop that goes round its centre, and stays well inside it.
fn pillar(size: Size, outline: &[DVec2]) -> Option<Cell> {
    let first = *outline.first().filter(|&it| Some(it) == outline.last())?;
    let cell = snapping::cell_at(size, first);
    let is_inside = |at: &DVec2| (at - cell.corner() - 0.5).abs().max_element() < 0.49;
    let crossed = outline.array_windows().flat_map(|&line| snapping::edges(size, line));
    (outline.iter().all(is_inside) && crossed.count() == 4).then_some(cell)
}

fn shift(line: [JsonPoint; 2], origin: DVec2) -> [DVec2; 2] {
    line.map(|point| DVec2::from(point) - origin)
}

fn is_on_grid([from, to]: [DVec2; 2]) -> bool {
    let is_corner = |point: DVec2| point.abs_diff_eq(point.round(), 0.001);
    is_corner(from) && is_corner(to) && (to - from).abs().min_element() < 0.5
}
