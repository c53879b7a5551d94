//! The `.map` files of the Moving AI pathfinding benchmarks.

use std::path::Path;

use super::{Format, Loaded};
use crate::catalog::Catalog;
use crate::dungeon::{Ambient, Dungeon};
use crate::file::{FileError, Position};
use crate::grid::{Cell, Grid, GridBlock, Size, Zone};

pub(super) const FORMAT: Format =
    Format::new("moving-ai", "Moving AI map", &["map"]).reading(&[], read);

/// A line that isn't blank, without the spaces round it.
pub(super) struct SourceLine<'a> {
    pub text: &'a str,
    start: Position,
    path: &'a Path,
}

impl<'a> SourceLine<'a> {
    pub fn all(path: &'a Path, text: &'a str) -> impl Iterator<Item = Self> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        (1..).zip(lines).filter(|(_, text)| !text.trim().is_empty()).map(move |(line, text)| {
            let column = 1 + text.chars().take_while(|letter| letter.is_whitespace()).count();
            Self { text: text.trim(), start: Position { line, column }, path }
        })
    }

    /// A mistake that is `skip` characters into the line.
    pub fn error(&self, skip: usize, cause: impl std::fmt::Display) -> FileError {
        let position = Position { column: self.start.column + skip, ..self.start };
        FileError::content(self.path, cause).at(position)
    }
}

fn read(path: &Path, text: &str) -> Result<Loaded, FileError> {
    let mut lines = SourceLine::all(path, text);
    let size = header(path, &mut lines)?;
    let (width, height) = (size.width() as usize, size.height());
    let catalog = Catalog::built_in();
    let [grass, swamp, water] = ["grass", "dirt", "water"]
        .map(|name| GridBlock::default().with(Zone::Bottom, catalog.kind(name)));
    let tree = grass.clone().with(Zone::Center, catalog.kind("pine"));
    let mut grid = Grid::new(size);
    for y in 0..height {
        let line = lines.next().ok_or_else(|| {
            FileError::content(path, format!("it has {y} rows, but its header says {height}"))
        })?;
        let length = line.text.chars().count();
        if length != width {
            let cause = format!("the row has {length} cells, but the header says {width}");
            return Err(line.error(length.min(width), cause));
        }
        for (x, symbol) in line.text.chars().enumerate() {
            let block = match symbol.to_ascii_uppercase() {
                '.' | 'G' => grass.clone(),
                'S' => swamp.clone(),
                'T' => tree.clone(),
                'W' => water.clone(),
                '@' | 'O' => GridBlock::default(),
                _ => {
                    let cause = format!("{symbol:?} is none of the terrains . G S @ O T W");
                    return Err(line.error(x, cause));
                }
            };
            grid.set(Cell::new(x as i32, y), block);
        }
    }
    if let Some(extra) = lines.next() {
        return Err(extra.error(0, format!("there are more rows than the header's {height}")));
    }
    let mut dungeon = Dungeon::new(grid);
    dungeon.set_ambient(Ambient::Day);
    Ok(Loaded::new(&FORMAT, dungeon))
}

/// Reads up to the line that says `map`.
fn header<'a>(path: &Path, lines: impl Iterator<Item = SourceLine<'a>>) -> Result<Size, FileError> {
    let (mut width, mut height) = (None, None);
    for line in lines {
        let (key, value) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let number = || {
            let cause = format!("the {key} must be a whole number");
            value.trim().parse::<i64>().map_err(|_| line.error(0, cause))
        };
        match key.to_ascii_lowercase().as_str() {
            "type" => {}
            "width" => width = Some(number()?),
            "height" => height = Some(number()?),
            "map" => {
                let unsized_map = || line.error(0, "a height and a width must come before `map`");
                let (width, height) = width.zip(height).ok_or_else(unsized_map)?;
                return Size::new(width, height).map_err(|error| FileError::content(path, error));
            }
            _ => {
                let cause = "a Moving AI map starts with the lines type, height, width and map";
                return Err(line.error(0, cause));
            }
        }
    }
    Err(FileError::content(path, "it ends before the line that says `map`"))
}
