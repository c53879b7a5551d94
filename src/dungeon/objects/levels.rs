//! The storeys of a line's points, so that a line can stand for a route that climbs.

use super::Object;
use crate::grid::Value;

/// The property that lists them, counted from the object's own level: `0,0,1`.
const POINT_LEVELS: &str = "point_levels";

impl Object {
    /// The level of each of its points, or of itself if it has none.
    pub(crate) fn point_levels(&self) -> Vec<i32> {
        let text = self.properties.get(POINT_LEVELS).map(Value::to_string).unwrap_or_default();
        let stated = Vec::from_iter(text.split(',').map_while(|it| it.trim().parse::<i8>().ok()));
        let rise = |nth: usize| stated.get(nth).or(stated.last()).map_or(0, |&it| i32::from(it));
        (0..self.points().len().max(1)).map(|nth| self.level.saturating_add(rise(nth))).collect()
    }

    pub(crate) fn set_point_levels(&mut self, levels: &[i32]) {
        let Some(&first) = levels.first().filter(|_| levels != self.point_levels()) else { return };
        self.level = first;
        self.properties.remove(POINT_LEVELS);
        if levels.iter().any(|&it| it != first) {
            let rises =
                Vec::from_iter(levels.iter().map(|it| it.saturating_sub(first).to_string()));
            self.properties.insert(POINT_LEVELS.into(), Value::Text(rises.join(",")));
        }
    }
}
