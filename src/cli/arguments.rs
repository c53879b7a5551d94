//! Cells, sizes and regions as the command line spells them.

use crate::grid::{Area, Cell, Size};

/// `X,Y`.
pub(super) fn cell(text: &str) -> Result<Cell, String> {
    pair(text, &[',']).map(Cell::from).ok_or_else(|| "a cell is X,Y, as in 3,4".to_owned())
}

/// `WxH`.
pub(super) fn size(text: &str) -> Result<Size, String> {
    let (width, height) = pair(text, &['x', 'X', '×']).ok_or("a size is WxH, as in 40x30")?;
    Size::new(width, height).map_err(|error| error.to_string())
}

/// `X,Y,WxH`.
pub(super) fn region(text: &str) -> Result<Area, String> {
    let misspelt = || "a region is X,Y,WxH, as in 3,4,20x10".to_owned();
    let (corner, extent) = text.rsplit_once(',').ok_or_else(misspelt)?;
    let (corner, size) = (cell(corner).map_err(|_| misspelt())?, size(extent)?);
    Ok(Area::spanning(corner, corner.offset(size.width() - 1, size.height() - 1)))
}

fn pair(text: &str, separators: &[char]) -> Option<(i32, i32)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}
