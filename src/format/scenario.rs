//! The `.scen` files of the Moving AI benchmarks: path queries with their published lengths.

use std::path::Path;

use super::moving_ai::SourceLine;
use crate::file::{self, FileError};
use crate::grid::{Cell, Size};

/// How far a length may be from the published one, which is rounded.
const TOLERANCE: f64 = 0.01;

/// One query of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Where the path starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The published length, with diagonal steps.
    pub length: f64,
}

impl Query {
    /// Whether `length`, which is `None` for no path, is the published one.
    pub fn is_answered_by(&self, length: Option<f64>) -> bool {
        length.is_some_and(|length| (length - self.length).abs() <= TOLERANCE)
    }
}

#[derive(Debug, thiserror::Error)]
enum QueryError<'a> {
    #[error("a query has 9 fields, but this has {0}")]
    FieldCount(usize),
    #[error("the {end} ({x}, {y}) is not a cell of the {size} map")]
    NotACell { end: &'a str, x: &'a str, y: &'a str, size: Size },
    #[error("the length {0:?} is not a number like 2.41")]
    Length(&'a str),
}

/// Reads the queries of a Moving AI `.scen` file, which must lie on a map of `size`.
pub fn read_scenario(path: impl AsRef<Path>, size: Size) -> Result<Vec<Query>, FileError> {
    let text = file::read_text(path.as_ref())?;
    let mut lines = SourceLine::all(path.as_ref(), &text);
    if let Some(first) = lines.next()
        && !first.text.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"))
    {
        return Err(first.error(0, "a Moving AI scenario starts with a line like `version 1`"));
    }
    lines.map(|line| query(line.text, size).map_err(|cause| line.error(0, cause))).collect()
}

fn query(line: &str, size: Size) -> Result<Query, QueryError<'_>> {
    // Counted from the end, since the map's name may hold spaces.
    let fields: Vec<&str> = line.split_whitespace().rev().take(9).collect();
    let [length, goal_y, goal_x, start_y, start_x, _, _, _, _] = fields[..] else {
        return Err(QueryError::FieldCount(fields.len()));
    };
    let cell = |end, x, y| match (str::parse(x), str::parse(y)) {
        (Ok(x), Ok(y)) if size.contains(Cell::new(x, y)) => Ok(Cell::new(x, y)),
        _ => Err(QueryError::NotACell { end, x, y, size }),
    };
    Ok(Query {
        start: cell("start", start_x, start_y)?,
        goal: cell("goal", goal_x, goal_y)?,
        length: (length.parse().ok().filter(|length: &f64| length.is_finite()))
            .ok_or(QueryError::Length(length))?,
    })
}
