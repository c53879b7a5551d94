//! How much of each pixel filled outlines cover.

use kurbo::{BezPath, Line, PathEl, Point};

/// How many scanlines a row of pixels is sampled by.
const SCANLINES: f64 = 8.0;

/// The inside of an outline by the non-zero rule, as stretches of scanlines. It can be moved any
/// way sideways, and up or down by whole pixels.
pub(super) struct Spans(Vec<Span>);

struct Span {
    row: i32,
    from: f32,
    to: f32,
}

impl Spans {
    pub fn of(outline: &BezPath) -> Self {
        let (mut lines, mut first, mut last) = (Vec::new(), Point::ZERO, Point::ZERO);
        kurbo::flatten(outline, 0.05, |element| {
            let to = if let PathEl::LineTo(to) = element { to } else { first };
            lines.push(Line::new(std::mem::replace(&mut last, to), to));
            if let PathEl::MoveTo(start) = element {
                (first, last) = (start, start);
            }
        });
        lines.push(Line::new(last, first));

        let mut crossings = Vec::new();
        for Line { p0, p1 } in lines {
            // The first scanline that is not above `y`.
            let first = |y: f64| (y * SCANLINES - 0.5).ceil() as i32;
            for scanline in first(p0.y.min(p1.y))..first(p0.y.max(p1.y)) {
                let y = (f64::from(scanline) + 0.5) / SCANLINES;
                let x = p0.x + (y - p0.y) / (p1.y - p0.y) * (p1.x - p0.x);
                crossings.push((scanline, x as f32, if p1.y > p0.y { 1 } else { -1 }));
            }
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

        let (mut spans, mut winding, mut from) = (Vec::new(), 0, 0.0);
        for (scanline, x, turn) in crossings {
            if winding == 0 {
                from = x;
            }
            winding += turn;
            if winding == 0 {
                spans.push(Span { row: scanline.div_euclid(SCANLINES as i32), from, to: x });
            }
        }
        Self(spans)
    }
}

/// The sum of some [`Spans`] over a picture.
pub(super) struct Coverage {
    width: usize,
    /// For each pixel, and two more in each row: how much more is covered than of the one before.
    steps: Vec<f32>,
}

impl Coverage {
    pub fn new([width, height]: [usize; 2]) -> Self {
        Self { width, steps: vec![0.0; (width + 2) * height] }
    }

    /// Adds `spans`, moved `right` and `down`.
    pub fn add(&mut self, spans: &Spans, right: f32, down: i32) {
        let pitch = self.width + 2;
        for span in &spans.0 {
            let start = usize::try_from(span.row + down).ok().map(|row| row * pitch);
            let Some(row) = start.and_then(|it| self.steps.get_mut(it..it + pitch)) else {
                continue;
            };
            for (x, sign) in [(span.from, 1.0), (span.to, -1.0)] {
                let x = (x + right).clamp(0.0, self.width as f32);
                let (column, step) = (x as u32, sign / SCANLINES as f32);
                let late = step * (x - column as f32);
                row[column as usize] += step - late;
                row[column as usize + 1] += late;
            }
        }
    }

    /// From 0 to 1 for each pixel of the row `y`.
    pub fn row(&self, y: usize) -> impl Iterator<Item = f32> {
        self.steps[y * (self.width + 2)..][..self.width].iter().scan(0.0, |sum: &mut f32, step| {
            *sum += step;
            Some(sum.clamp(0.0, 1.0))
        })
    }
}

#[cfg(test)]
mod tests {
    use kurbo::{Rect, Shape};

    use super::*;

    #[test]
    fn a_box_covers_its_share_of_the_pixels_at_its_rim_and_overlaps_count_once() {
        let mut outline = Rect::new(0.25, -3.0, 1.75, 0.5).to_path(0.1);
        outline.extend(Rect::new(0.75, -1.0, 9.0, 0.0).to_path(0.1));
        let mut coverage = Coverage::new([3, 2]);
        coverage.add(&Spans::of(&outline), 0.25, 1);
        let shares = Vec::from_iter(coverage.row(0).chain(coverage.row(1)));
        assert_eq!(shares, [0.5, 1.0, 1.0, 0.25, 0.5, 0.0]);
    }
}
