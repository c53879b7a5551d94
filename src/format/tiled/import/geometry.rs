//! Where objects are, in cells.

use glam::DVec2;

use crate::format::tiled::map::{Layer, Map, Object, Shape};
use crate::grid::{Area, Cell, Size};

/// People draw along grid lines, and miss them by up to this much of a cell.
const SNAP: f64 = 0.05;
const ELLIPSE_CORNERS: u32 = 32;

/// An object in its place.
#[derive(Clone, Copy)]
pub struct PlacedObject<'a> {
    pub map: &'a Map,
    pub layer: &'a Layer,
    pub object: &'a Object,
}

impl PlacedObject<'_> {
    /// Where a point is that is `by` screen pixels from the object before it is rotated.
    fn shifted(self, by: DVec2) -> DVec2 {
        let projection = self.map.projection;
        let turned = DVec2::from_angle(self.object.rotation.to_radians()).rotate(by);
        let at =
            (self.object.at + projection.unproject(turned + self.layer.offset)) / projection.unit();
        at - DVec2::new(projection.origin.x.into(), projection.origin.y.into())
    }

    /// Where one of the object's own points is.
    pub fn point(self, own: DVec2) -> DVec2 {
        self.shifted(self.map.projection.project(own))
    }

    /// Its middle, or the middle of a tile's foot.
    pub fn middle(self) -> DVec2 {
        let (Shape::Tile(id), size) = (&self.object.shape, self.object.size) else {
            return self.point(self.object.size / 2.0);
        };
        let set = self.map.tile(*id).map(|(set, _)| set);
        let own = DVec2::from(set.map_or([0; 2], |set| set.tile).map(f64::from));
        let size = if size == DVec2::ZERO { own } else { size };
        let usual = if self.map.projection.is_isometric() { "bottom" } else { "bottomleft" };
        let alignment = set.and_then(|set| set.alignment.as_deref()).unwrap_or(usual);
        let share = |start, end| match (alignment.contains(start), alignment.contains(end)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let foot = DVec2::new(0.5 - share("left", "right"), 1.0 - share("top", "bottom")) * size;
        self.shifted(foot - DVec2::Y * size.y.min(self.map.projection.cell[1].into()) / 2.0)
    }

    /// The corners of a rectangle, an ellipse or a polygon.
    pub fn outline(self) -> Vec<DVec2> {
        let size = self.object.size;
        let own = match &self.object.shape {
            Shape::Polygon(points) => points.clone(),
            Shape::Ellipse => (0..ELLIPSE_CORNERS)
                .map(|nth| std::f64::consts::TAU * f64::from(nth) / f64::from(ELLIPSE_CORNERS))
                .map(|angle| (DVec2::from_angle(angle) + 1.0) * size / 2.0)
                .collect(),
            _ => vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)],
        };
        own.into_iter().map(|own| self.point(own)).collect()
    }
}

fn snapped(at: DVec2) -> DVec2 {
    at.map(|axis| if (axis - axis.round()).abs() <= SNAP { axis.round() } else { axis })
}

fn far_corner(size: Size) -> DVec2 {
    DVec2::new(size.width().into(), size.height().into())
}

/// The cell that `at` is in, or the nearest one.
pub fn nearest_cell(at: DVec2, size: Size) -> Cell {
    let at = snapped(at).min(far_corner(size) - 1.0).max(DVec2::ZERO);
    Cell::new(at.x as i32, at.y as i32)
}

/// The cell that `at` is in. The border belongs to the cells along it.
pub fn cell(at: DVec2, size: Size) -> Option<Cell> {
    let at = snapped(at);
    (at.cmpge(DVec2::ZERO) & at.cmple(far_corner(size))).all().then(|| nearest_cell(at, size))
}

/// The cells of a line's points, with those where it leaves and enters the map in place of the
/// points that are off it.
pub fn clipped(points: &[DVec2], size: Size) -> Vec<Cell> {
    let mut cells = Vec::from_iter(points.first().and_then(|&first| cell(first, size)));
    for pair in points.windows(2) {
        let (from, to) = (snapped(pair[0]), snapped(pair[1]));
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let (start, run, far) = (from[axis], to[axis] - from[axis], far_corner(size)[axis]);
            if run != 0.0 {
                let (a, b) = (-start / run, (far - start) / run);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if !(0.0..=far).contains(&start) {
                leaves = -1.0;
            }
        }
        if enters <= leaves {
            let at = |share| nearest_cell(from.lerp(to, share), size);
            let crossings =
                [(enters > 0.0).then(|| at(enters)), (leaves < 1.0).then(|| at(leaves))];
            for crossing in crossings.into_iter().flatten() {
                cells.extend(Some(crossing).filter(|it| cells.last() != Some(it)));
            }
            let end = cell(to, size).filter(|it| enters == 0.0 || cells.last() != Some(it));
            cells.extend(end);
        }
    }
    cells
}

/// The cells of the map whose middles are within the box round `outline`.
pub fn bounds(outline: &[DVec2], size: Size) -> Option<Area> {
    let min = (outline.iter().copied().reduce(DVec2::min)? - 0.5).ceil().as_ivec2();
    let max = (outline.iter().copied().reduce(DVec2::max)? - 0.5).floor().as_ivec2();
    let area = Area::spanning(Cell::new(min.x, min.y), Cell::new(max.x, max.y));
    area.intersection(size.area()).filter(|_| min.cmple(max).all())
}

/// The cells of `area` whose middles are inside `outline`.
pub fn inside(outline: &[DVec2], area: Area) -> impl Iterator<Item = Cell> {
    (area.min().y..=area.max().y).flat_map(move |row| {
        let y = f64::from(row) + 0.5;
        let sides = outline.iter().zip(outline.iter().cycle().skip(1));
        let mut crossings: Vec<_> = (sides.filter(|(a, b)| (a.y > y) != (b.y > y)))
            .map(|(a, b)| (a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) - 0.5).ceil() as i32)
            .collect();
        crossings.sort_unstable();
        let within = move |x: i32| x.clamp(area.min().x, area.max().x + 1);
        (0..crossings.len() / 2)
            .flat_map(move |nth| within(crossings[2 * nth])..within(crossings[2 * nth + 1]))
            .map(move |x| Cell::new(x, row))
    })
}
