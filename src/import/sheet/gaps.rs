//! Cutting a packed sheet by the clear gaps between its things.

use crate::catalog::{Bitmap, Frame};

/// With more things than this, a sheet is taken to be noise.
const MAX_THINGS: usize = 8192;
/// Things that are nearer than this, in pixels, are one.
const LEAST_GAP: u32 = 2;
/// Stray pixels of up to this width and height are no thing.
const LARGEST_SPECK: u32 = 3;

/// The rectangle round each thing, in rows. No two overlap.
pub(super) fn cuts(bitmap: &Bitmap) -> Option<Vec<Vec<Frame>>> {
    let [width, height] = bitmap.size();
    let (mut finished, mut growing) = (Vec::<Frame>::new(), Vec::<Frame>::new());
    for y in 0..height {
        finished.extend(growing.extract_if(.., |it| it.bottom() + LEAST_GAP <= y));
        let shows = |x: &u32| bitmap.pixel(*x, y)[3] > 0;
        let mut from = 0;
        while let Some(x) = (from..width).find(shows) {
            from = (x..width).find(|x| !shows(x)).unwrap_or(width);
            let run = Frame { x, y, width: from - x, height: 1 };
            match growing.iter_mut().find(|it| it.x <= x && from <= it.right()) {
                // It lies under one thing, which so reaches no other.
                Some(above) => *above = above.union(run),
                None => add(run, &mut growing, &mut finished),
            }
        }
        if finished.len() + growing.len() > MAX_THINGS {
            return None;
        }
    }
    finished.append(&mut growing);
    finished.retain(|frame| frame.width.max(frame.height) > LARGEST_SPECK);
    finished.sort_by_key(|frame| (frame.y, frame.x));
    let mut rows = Vec::<Vec<Frame>>::new();
    for frame in finished {
        match rows.last_mut().filter(|row| frame.y < row[0].y + row[0].height.div_ceil(2)) {
            Some(row) => row.push(frame),
            None => rows.push(vec![frame]),
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by_key(|frame| frame.x));
    Some(rows)
}

/// Adds `new` to the things that may still grow, as one with all that it comes near.
fn add(mut new: Frame, growing: &mut Vec<Frame>, finished: &mut Vec<Frame>) {
    let is_near = |a: Frame, b: Frame| {
        a.x < b.right() + LEAST_GAP
            && b.x < a.right() + LEAST_GAP
            && a.y < b.bottom() + LEAST_GAP
            && b.y < a.bottom() + LEAST_GAP
    };
    loop {
        let before = new;
        new = growing.extract_if(.., |it| is_near(*it, before)).fold(new, Frame::union);
        // Those that ended above it are the first, and can't be near.
        let recent = finished.partition_point(|it| it.bottom() + LEAST_GAP <= before.y);
        new = finished.extract_if(recent.., |it| is_near(*it, before)).fold(new, Frame::union);
        if new == before {
            return growing.push(new);
        }
    }
}
