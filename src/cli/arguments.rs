//! Cells, sizes, regions and choices as the command line spells them.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::grid::{Area, Cell, Size};

/// `X,Y` or `X,Y,LEVEL`.
pub(super) fn cell(text: &str) -> Result<Cell, &'static str> {
    Cell::parse(text).ok_or("a cell is X,Y, as in 3,4, or X,Y,LEVEL")
}

/// `WxH`.
pub(super) fn size(text: &str) -> Result<Size, String> {
    let (width, height) = pair(text, &['x', 'X', '×']).ok_or("a size is WxH, as in 40x30")?;
    Size::new(width, height).map_err(|error| error.to_string())
}

/// `X,Y,WxH` through every storey, or `X,Y,LEVEL,WxH` on one.
pub(super) fn region(text: &str) -> Result<Area, String> {
    let misspelt = || "a region is X,Y,WxH, as in 3,4,20x10, or X,Y,LEVEL,WxH".to_owned();
    let (corner, extent) = text.rsplit_once(',').ok_or_else(misspelt)?;
    let has_level = corner.split(',').count() > 2;
    let (corner, size) = (cell(corner).map_err(|_| misspelt())?, size(extent)?);
    let area = Area::sized(corner, size.width(), size.height());
    Ok(if has_level { area } else { area.through(crate::grid::LEVELS) })
}

/// One of `choices`, by its name.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).map(move |given| {
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        choice.expect("clap passes only a possible value").1
    })
}

/// One of `all`, by its own `name`.
pub(super) fn named<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    one_of(all.iter().map(move |&one| (name(one), one)))
}

fn pair(text: &str, separators: &[char]) -> Option<(i32, i32)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}
