//! Where a corner of the grid is drawn, from the lines that meet there.

use glam::DVec2;
use smallvec::SmallVec;

use super::{Contours, Line, memo};
use crate::grid::{Cell, Curve, Direction, Side};
use crate::random::scramble;

/// How far a rough line cuts a corner, along each axis. A quarter makes steps a straight slant.
const ROUNDING: f64 = 0.2;
/// How much more or less than that it may be.
const TURN_JITTER: f64 = 0.06;
/// How far a rough line strays to either side where it runs straight on.
const STRAIGHT_JITTER: f64 = 0.11;
/// How much longer or shorter a straight line may become, to meet a curve.
const MAX_EXTENSION: f64 = 0.75;

#[derive(Clone, Copy)]
pub(super) struct Junction {
    pub at: DVec2,
    /// The rough line that runs through it, and along which axis it then heads.
    pub through: Option<(Line, DVec2)>,
    /// -1, 0 or 1, by its place. There are few, so that many edges share a sprite.
    pub variant: i8,
}

impl Contours<'_> {
    pub(super) fn junction(self, corner: Cell) -> Junction {
        memo::recall(self.memo.map(|it| &it.junctions), corner, || self.find_junction(corner))
    }

    fn find_junction(self, corner: Cell) -> Junction {
        let square = Junction { at: corner.corner(), through: None, variant: self.variant(corner) };
        if !Side::leaving(corner).iter().any(|side| self.may_be_shaped(side.cell)) {
            return square;
        }
        let arms = Side::leaving(corner).map(|side| (side, self.line(side)));
        let count = |wanted: Line| arms.iter().filter(|arm| arm.1 == wanted).count();
        if count(Line::Picture) > 0 {
            return square;
        }
        let claims = SmallVec::<[_; 4]>::from_iter(arms.iter().filter_map(|(side, line)| {
            if let Line::Bent(bend) = line { Some(bend.shifts(side.direction)[0]) } else { None }
        }));
        if !claims.is_empty() {
            // A wall that runs through keeps its shape, and one that ends there comes to it.
            let votes = |claim: &&DVec2| claims.iter().filter(|other| other == claim).count();
            let most = claims.iter().map(|claim| votes(&claim)).max();
            let best = || claims.iter().filter(|claim| Some(votes(claim)) == most);
            let shift = best().sum::<DVec2>() / best().count() as f64;
            return Junction { at: square.at + shift, ..square };
        }
        let line = if count(Line::RoughWall) > 0 { Line::RoughWall } else { Line::Shore };
        if count(Line::Wall) > 0 || count(line) != 2 {
            return square;
        }
        let ways = Direction::ALL.into_iter().zip(arms).filter(|(_, arm)| arm.1 == line);
        let ways =
            SmallVec::<[_; 2]>::from_iter(ways.map(|it| Cell::default().step(it.0).corner()));
        let (inwards, jitter) = (ways[0] + ways[1], f64::from(square.variant));
        // On the map's border it must stay inside, where pictures and exports end.
        let last = self.grid.size().area().max().corner() + 1.0;
        let onto_map =
            DVec2::from(square.at.cmple(DVec2::ZERO)) - DVec2::from(square.at.cmpge(last));
        let shift = match inwards {
            DVec2::ZERO if onto_map != DVec2::ZERO => {
                onto_map * (STRAIGHT_JITTER + TURN_JITTER * (1.0 + jitter) / 2.0)
            }
            _ if onto_map != DVec2::ZERO => inwards * (ROUNDING + TURN_JITTER),
            DVec2::ZERO => ways[0].perp() * STRAIGHT_JITTER * jitter,
            _ => inwards * (ROUNDING + TURN_JITTER * jitter),
        };
        Junction { at: square.at + shift, through: Some((line, ways[1] - ways[0])), ..square }
    }

    /// Where the straight line on `side` ends at `corner`. It keeps to its grid line if a curve
    /// runs across that, and otherwise goes to where the corner is drawn.
    pub(super) fn straight_end(self, side: Side, corner: Cell) -> DVec2 {
        let (at, square) = (self.corner(corner), corner.corner());
        let across = Curve::of(side).out();
        if (at - square).dot(across) == 0.0 {
            return at;
        }
        let arms = Side::leaving(corner).into_iter().map(|side| (side, self.line(side)));
        let shaped =
            arms.filter(|it| matches!(it.1, Line::Bent(_) | Line::RoughWall | Line::Shore));
        let curves = SmallVec::<[_; 4]>::from_iter(shaped.map(|it| self.shaped(it.0, it.1)));
        let crossings =
            curves.iter().flat_map(|curve| curve.segments()).filter_map(|[from, to]| {
                let [before, after] = [from, to].map(|end| (end - square).dot(across));
                let met = from.lerp(to, before / (before - after));
                (before * after <= 0.0 && before != after)
                    .then(|| met - across * (met - square).dot(across))
            });
        let nearest = crossings.min_by(|a, b| a.distance(square).total_cmp(&b.distance(square)));
        nearest.filter(|it| curves.len() > 1 && it.distance(square) < MAX_EXTENSION).unwrap_or(at)
    }

    fn variant(self, corner: Cell) -> i8 {
        let x = self.period.map_or(corner.x, |period| corner.x.rem_euclid(period));
        (scramble(u64::from(x as u32) << 32 | u64::from(corner.y as u32)) % 3) as i8 - 1
    }
}
