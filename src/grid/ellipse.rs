//! The ellipse that fills a rectangle of cells, and the round rooms that are made of it.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::{Area, Bend, Cell, Grid, Region, Side};

/// Lengths are in cells, from the map's north-west corner.
#[derive(Clone, Copy)]
struct Ellipse {
    middle: DVec2,
    radii: DVec2,
}

impl Ellipse {
    fn filling(area: Area) -> Self {
        let radii = DVec2::new(area.width().into(), area.height().into()) / 2.0;
        Self { middle: area.min().corner() + radii, radii }
    }

    /// The nearest point of it on the line through `at` along `way`, within half of `way`.
    fn crossing(self, at: DVec2, way: DVec2) -> Option<DVec2> {
        self.share_to(at, way).filter(|share| share.abs() <= 0.5).map(|share| at + way * share)
    }

    /// Where a corner of the stepped outline goes. Moving each along a diagonal gives every edge a
    /// nearly equal share of the curve, so that a door fits in any.
    fn nearest_diagonally(self, at: DVec2) -> DVec2 {
        let way = (at - self.middle).map(|it| if it == 0.0 { 0.0 } else { it.signum() });
        // Where a narrow one is missed, the corner comes as near as it may.
        at + way * self.share_to(at, way).unwrap_or(-0.5).clamp(-0.5, 0.5)
    }

    /// How far it is outside the middle of the line between `ends`, which run clockwise.
    fn bulge(self, [from, to]: [DVec2; 2]) -> f64 {
        let is_on = |at: DVec2| (((at - self.middle) / self.radii).length() - 1.0).abs() < 1e-6;
        let out = -(to - from).normalize_or_zero().perp();
        self.share_to(from.midpoint(to), out).filter(|_| is_on(from) && is_on(to)).unwrap_or(0.0)
    }

    /// The multiple of `way`, nearest to 0, that leads from `at` onto it.
    fn share_to(self, at: DVec2, way: DVec2) -> Option<f64> {
        let (at, way) = ((at - self.middle) / self.radii, way / self.radii);
        let (a, b, c) = (way.length_squared(), at.dot(way), at.length_squared() - 1.0);
        let root = (b * b - a * c).sqrt();
        Some((root.copysign(b) - b) / a).filter(|share| share.is_finite())
    }
}

impl Area {
    /// Whether the middle of `cell` is in the ellipse that fills it, on any storey.
    pub(crate) fn ellipse_contains(self, cell: Cell) -> bool {
        let (width, height) = (i128::from(self.width()), i128::from(self.height()));
        let x = 2 * i128::from(cell.x) - i128::from(self.min().x) - i128::from(self.max().x);
        let y = 2 * i128::from(cell.y) - i128::from(self.min().y) - i128::from(self.max().y);
        (x * height).pow(2) + (y * width).pow(2) <= (width * height).pow(2)
    }
}

impl Region {
    /// The cells of a round room: those whose middles are in the ellipse that fills `area`.
    pub fn ellipse(area: Area) -> Self {
        Self::within(area, |cell| area.ellipse_contains(cell))
    }
}

impl Grid {
    /// Bends the walls and doors round [`Region::ellipse`] onto the ellipse that fills `area`, on
    /// each of its storeys. Where the ring is open, it meets the straight walls that go on from it.
    /// Where it only touches a straight wall, it is flat along that.
    pub fn round_walls(&mut self, area: Area) {
        let ellipse = Ellipse::filling(area);
        let region = Region::ellipse(area);
        let is_ring = |side: Side| region.contains(side.cell) != region.contains(side.beyond());
        let flat = self.flat_corners(&region, area);
        let place = |corner: Cell| {
            if let Some(&at) = flat.get(&corner) {
                return at;
            }
            let arms = Side::leaving(corner).into_iter().filter(|&side| self.can_bend(side));
            let (ring, others): (Vec<_>, Vec<_>) = arms.partition(|&side| is_ring(side));
            match others[..] {
                [other] if ring.len() == 1 && self.bend(other).is_straight() => {
                    let way = other.corners()[1].corner() - corner.corner();
                    ellipse.crossing(corner.corner(), way).unwrap_or(corner.corner())
                }
                _ => ellipse.nearest_diagonally(corner.corner()),
            }
        };
        let bent = |side: Side| {
            let ends = side.corners().map(place);
            (side, Bend::between(side, ends, ellipse.bulge(ends)))
        };
        self.set_bends(region.border().map(bent).collect());
    }

    /// Where the corners go of each outermost run of `room`'s walls that a straight wall carries on.
    /// They slide towards its middle, so that the room is rounder and each of them still has a bend.
    fn flat_corners(&self, room: &Region, bounds: Area) -> FxHashMap<Cell, DVec2> {
        let is_straight_wall = |side| self.can_bend(side) && self.bend(side).is_straight();
        let mut runs = FxHashMap::<_, Vec<Side>>::default();
        for side in room.border().filter(|side| !bounds.contains(side.beyond())) {
            runs.entry((side.cell.level, side.direction)).or_default().push(side);
        }
        let goes_on = |side: &Side| {
            let next = [-1, 1].map(|turns| side.cell.step(side.direction.turned(turns)));
            let mut outside = next.into_iter().filter(|&cell| !room.contains(cell));
            self.can_bend(*side) && outside.any(|cell| is_straight_wall(Side { cell, ..*side }))
        };
        let mut corners = FxHashMap::default();
        for run in runs.values().filter(|run| run.len() > 1 && run.iter().any(goes_on)) {
            let ends = || run.iter().flat_map(|side| side.corners());
            let middle = ends().map(Cell::corner).sum::<DVec2>() / (2 * run.len()) as f64;
            corners.extend(ends().map(|corner| {
                let is_joined = self.can_bend(Side::leaving(corner)[run[0].direction as usize]);
                let shift = ((middle - corner.corner()) / 3.0).clamp_length_max(0.5);
                (corner, corner.corner() + if is_joined { DVec2::ZERO } else { shift })
            }));
        }
        corners
    }
}
