//! Storeys in a Tiled map: a group of layers for each, and the properties of what spans several.

use std::ops::RangeInclusive;

use glam::DVec2;
use rustc_hash::FxHashSet;

use super::map::{Content, Layer, Metadata, Object, Properties, text};
use super::schema::{ORDER, STOREY};
use crate::dungeon::TiledGrid;
use crate::format::PrintedCell;
use crate::grid::{Cell, Grid, STOREY_HEIGHT, Value};

#[derive(Debug, thiserror::Error)]
pub enum StoreyError {
    #[error("the group {0:?} has {1:?} for its {STOREY:?}, which must be a whole number")]
    NotALevel(String, String),
    #[error("the group {0:?} is the second for storey {1}; give its {STOREY:?} another level")]
    Repeated(String, i32),
}

/// The group for the storey on `level`, which an isometric map draws at its height.
pub fn group(level: i32, grid: TiledGrid) -> Layer {
    let properties = [(STOREY.to_owned(), Value::Int(level.into()))].into();
    let mut group =
        Layer::new(Metadata { properties, ..Metadata::new(name(level), "") }, Content::Group);
    if grid.is_isometric() {
        group.offset.y = grid.lift_offset(level * STOREY_HEIGHT);
    }
    group
}

/// What an export calls the group of a storey.
pub fn name(level: impl std::fmt::Display) -> String {
    format!("storey {level}")
}

impl TiledGrid {
    /// How far down the screen what is `height` units up is drawn, in pixels.
    pub(super) fn lift_offset(self, height: i32) -> f64 {
        f64::from(-height) * f64::from(self.cell[1]) / 32.0
    }

    /// The same in cells of the plan. From above, heights aren't drawn.
    pub(super) fn lift_shift(self, height: i32) -> DVec2 {
        DVec2::splat(if self.is_isometric() { -f64::from(height) / 32.0 } else { 0.0 })
    }
}

impl Layer {
    /// Whether it is the group of a storey.
    pub fn is_storey(&self) -> bool {
        matches!(self.content, Content::Group) && self.meta.properties.contains_key(STOREY)
    }
}

/// The level of each of a map's `layers`. One that is in no storey's group is on level 0.
pub fn levels(layers: &[Layer]) -> Result<Vec<i32>, StoreyError> {
    let (mut levels, mut taken) = (Vec::new(), FxHashSet::default());
    for layer in layers {
        let name = || layer.meta.name.clone();
        let level = match text(&layer.meta.properties, STOREY).filter(|_| layer.is_storey()) {
            Some(stated) => {
                stated.trim().parse().map_err(|_| StoreyError::NotALevel(name(), stated))?
            }
            None => layer.group.map_or(0, |group| levels[group]),
        };
        if layer.is_storey() && !taken.insert(level) {
            return Err(StoreyError::Repeated(name(), level));
        }
        levels.push(level);
    }
    Ok(levels)
}

/// The property for the item at `index` of a list, if the file has that list in another order.
pub fn order_property(index: usize, is_reordered: bool) -> Option<(String, Value)> {
    is_reordered.then(|| (ORDER.to_owned(), Value::Int(index as i64)))
}

/// What the objects of a layer are to be sorted by. They keep the order that they have there, and
/// those that were added come last.
pub fn orders(objects: &[Object]) -> Vec<i64> {
    let stated = |object: &Object| text(&object.meta.properties, ORDER)?.parse::<i64>().ok();
    let mut sorted = Vec::from_iter(objects.iter().filter_map(stated));
    sorted.sort_unstable();
    let mut sorted = sorted.into_iter();
    objects.iter().map(|it| stated(it).and_then(|_| sorted.next()).unwrap_or(i64::MAX)).collect()
}

/// As in `0,1 4,1` or, where `grid` has storeys, `0,1,0 4,1,1`.
pub fn cells_text(cells: impl Iterator<Item = Cell>, grid: &Grid) -> Value {
    Value::Text(Vec::from_iter(cells.map(|it| PrintedCell::new(grid, it).to_string())).join(" "))
}

/// `points`, which are on `level` unless the waypoints that were `stated` say otherwise. They may
/// have been moved, added or removed since. One that was added is on the storey of the one before.
pub fn with_levels(points: &[Cell], stated: Option<Value>, level: i32) -> Vec<Cell> {
    let cell = |text: &str| {
        let mut numbers = text.split(',').map(|it| it.parse().ok());
        Some(Cell { x: numbers.next()??, y: numbers.next()??, level: numbers.next()?? })
    };
    let stated = stated.map(|it| it.to_string()).unwrap_or_default();
    let stated = Vec::from_iter(stated.split_whitespace().filter_map(cell));
    let is_same = |(point, old): &(&Cell, &Cell)| point.flat() == old.flat();
    let head = match points.len() == stated.len() {
        true => points.len(),
        false => points.iter().zip(&stated).take_while(is_same).count(),
    };
    let tail =
        points[head..].iter().rev().zip(stated[head..].iter().rev()).take_while(is_same).count();
    let before = stated.get(head.saturating_sub(1)).map_or(level, |it| it.level);
    let level_of = |nth: usize| match points.len() - nth {
        _ if nth < head => stated[nth].level,
        left if left <= tail => stated[stated.len() - left].level,
        _ => before,
    };
    points.iter().enumerate().map(|(nth, point)| point.on(level_of(nth))).collect()
}

/// The levels that the property `name` has, as in `0 1`.
pub fn level_range(properties: &Properties, name: &str) -> Option<RangeInclusive<i32>> {
    let text = text(properties, name)?;
    let (lowest, highest) = text.trim().split_once(' ')?;
    Some(lowest.parse().ok()?..=highest.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waypoints_keep_their_storeys_when_others_are_moved_added_or_removed() {
        let levels = |columns: &[i32]| {
            let points = Vec::from_iter(columns.iter().map(|&x| Cell::new(x, 0)));
            let stated = Some(Value::Text("0,0,0 2,0,1 4,0,2".into()));
            Vec::from_iter(with_levels(&points, stated, 0).iter().map(|it| it.level))
        };
        assert_eq!(levels(&[0, 9, 4]), [0, 1, 2]);
        assert_eq!(levels(&[0, 2, 3, 4]), [0, 1, 1, 2]);
        assert_eq!(levels(&[0, 4]), [0, 2]);
        assert_eq!(levels(&[7, 0, 2, 4]), [0, 0, 1, 2]);
        assert_eq!(levels(&[]), [0; 0]);
    }
}
