//! The ellipse that fills a rectangle of cells.

use glam::DVec2;

use super::{Area, Cell, Region};

/// Lengths are in cells, from the map's north-west corner.
#[derive(Clone, Copy)]
pub(super) struct Ellipse {
    middle: DVec2,
    radii: DVec2,
}

impl Ellipse {
    pub fn filling(area: Area) -> Self {
        let radii = DVec2::new(area.width().into(), area.height().into()) / 2.0;
        Self { middle: area.min().corner() + radii, radii }
    }

    /// The nearest point of it on the line through `at` along `way`, within half of `way`.
    pub fn crossing(self, at: DVec2, way: DVec2) -> Option<DVec2> {
        self.share_to(at, way).filter(|share| share.abs() <= 0.5).map(|share| at + way * share)
    }

    /// Where a corner of the stepped outline goes. Moving each along a diagonal gives every edge a
    /// nearly equal share of the curve, so that a door fits in any.
    pub fn nearest_diagonally(self, at: DVec2) -> DVec2 {
        let way = (at - self.middle).map(|it| if it == 0.0 { 0.0 } else { it.signum() });
        // Where a narrow one is missed, the corner comes as near as it may.
        at + way * self.share_to(at, way).unwrap_or(-0.5).clamp(-0.5, 0.5)
    }

    /// How far it is outside the middle of the line between `ends`, which run clockwise.
    pub fn bulge(self, [from, to]: [DVec2; 2]) -> f64 {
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
