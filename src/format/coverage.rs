//! How much of each pixel a filled outline covers.

use kurbo::{BezPath, Line, PathEl, Point};

/// How many scanlines a row of pixels is sampled by.
const SCANLINES: usize = 8;

/// From 0 to 1 for each pixel of a picture of this size, row by row, by the non-zero rule.
pub(super) fn of(outline: &BezPath, [width, height]: [usize; 2]) -> Vec<f32> {
    let (mut lines, mut first, mut last) = (Vec::new(), Point::ZERO, Point::ZERO);
    kurbo::flatten(outline, 0.05, |element| {
        let to = if let PathEl::LineTo(to) = element { to } else { first };
        lines.push(Line::new(std::mem::replace(&mut last, to), to));
        if let PathEl::MoveTo(start) = element {
            (first, last) = (start, start);
        }
    });
    lines.push(Line::new(last, first));

    let mut scanlines = vec![Vec::new(); height * SCANLINES];
    for Line { p0, p1 } in lines {
        // The first scanline that is not above `y`.
        let first = |y: f64| (y * SCANLINES as f64 - 0.5).ceil() as usize;
        let crossed = first(p0.y.min(p1.y))..first(p0.y.max(p1.y)).min(scanlines.len());
        for scanline in crossed {
            let y = (scanline as f64 + 0.5) / SCANLINES as f64;
            let x = p0.x + (y - p0.y) / (p1.y - p0.y) * (p1.x - p0.x);
            let turn = if p1.y > p0.y { 1 } else { -1 };
            scanlines[scanline].push((x.clamp(0.0, width as f64), turn));
        }
    }

    let mut shares = vec![0.0; width * height];
    for (scanline, mut crossings) in scanlines.into_iter().enumerate() {
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (row, mut winding) = (&mut shares[scanline / SCANLINES * width..][..width], 0);
        for &[(from, turn), (to, _)] in crossings.array_windows() {
            winding += turn;
            if winding == 0 {
                continue;
            }
            for (x, share) in
                row.iter_mut().enumerate().take(to.ceil() as usize).skip(from as usize)
            {
                let length = to.min(x as f64 + 1.0) - from.max(x as f64);
                *share += length as f32 / SCANLINES as f32;
            }
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    use kurbo::{Rect, Shape};

    use super::*;

    #[test]
    fn a_box_covers_its_share_of_the_pixels_at_its_rim_and_overlaps_count_once() {
        let mut outline = Rect::new(0.5, 0.0, 2.0, 1.5).to_path(0.1);
        outline.extend(Rect::new(1.0, 0.0, 9.0, 1.0).to_path(0.1));
        assert_eq!(of(&outline, [3, 2]), [0.5, 1.0, 1.0, 0.25, 0.5, 0.0]);
    }
}
