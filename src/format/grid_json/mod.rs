//! Grid JSON: the two tables of numbers that small tower-defense games use. An export also holds
//! the whole dungeon, and tables of its walls, heights and routes for games that want them.

mod changes;
mod layout;
mod read;
mod tables;
mod walking;
mod write;

use super::Format;
use tables::Baseline;

pub(super) const FORMAT: Format = Format::new("grid-json", "Grid JSON", &["json"])
    .reading(&["data"], read::read)
    .writing(&[], |export| export.each(write::write))
    .with_links();

/// The `data` of level 0 at one pixel a cell, with the waypoints of `mobpath` in red.
#[cfg(feature = "app")]
pub(super) fn picture(dungeon: &crate::dungeon::Dungeon) -> image::RgbaImage {
    const COLOURS: [[u8; 4]; 3] = [[67, 117, 74, 255], [210, 182, 132, 255], [42, 38, 70, 255]];
    let (tables, size) = (Baseline::of(dungeon), dungeon.grid().size());
    let mut picture = image::RgbaImage::new(size.width() as u32, size.height() as u32);
    let codes =
        size.area().cells().filter_map(|cell| Some((cell, COLOURS[tables.code(cell)? as usize])));
    let waypoints = tables.mobpath.iter().filter(|&&cell| size.area().contains(cell));
    for (cell, colour) in codes.chain(waypoints.map(|&cell| (cell, [204, 58, 60, 255]))) {
        picture.put_pixel(cell.x as u32, cell.y as u32, colour.into());
    }
    picture
}
