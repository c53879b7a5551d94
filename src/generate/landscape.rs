//! How styles divide a site: into lots by binary space partitioning, and into patches by noise.

use std::ops::RangeInclusive;

use super::layout::{Enclosure, Layout, SpaceId};
use super::setting::Patch;
use crate::grid::{Area, Cell};
use crate::random::{Random, scramble};

/// Cuts `area` in two, again and again, into lots whose sides are within `sides` if they can be.
pub(super) fn lots(area: Area, sides: RangeInclusive<i32>, random: &mut Random) -> Vec<Area> {
    let (least, most) = sides.into_inner();
    let (mut uncut, mut lots) = (vec![area], Vec::new());
    while let Some(area) = uncut.pop() {
        let length = area.width().max(area.height());
        if length <= random.range(2 * least - 1..=most) {
            lots.push(area);
            continue;
        }
        let margin = least.max(length / 3);
        let cut = random.range(margin..=length - margin);
        let (first, second) = if area.width() == length {
            (Area::sized(area.min(), cut, area.height()), area.min().offset(cut, 0))
        } else {
            (Area::sized(area.min(), area.width(), cut), area.min().offset(0, cut))
        };
        uncut.extend([Area::spanning(second, area.max()), first]);
    }
    lots
}

/// A rectangle of `width` by `height` cells somewhere in `lot`.
pub(super) fn somewhere_in(lot: Area, width: i32, height: i32, random: &mut Random) -> Area {
    let east = random.range(0..=lot.width() - width);
    let south = random.range(0..=lot.height() - height);
    Area::sized(lot.min().offset(east, south), width, height)
}

/// Lays `patches` over the cells of `ground` in `area`.
pub(super) fn spread_patches(
    layout: &mut Layout,
    area: Area,
    ground: SpaceId,
    patches: &'static [Patch],
    random: &mut Random,
) {
    let seed = u64::from(random.below(u32::MAX));
    let spaces: Vec<_> =
        patches.iter().map(|patch| layout.add_space(patch.theme.0, Enclosure::Open)).collect();
    for cell in area.cells() {
        if layout.space_id(cell) != Some(ground) {
            continue;
        }
        let mut last_sample = None;
        let topmost = patches.iter().zip(&spaces).rfind(|(patch, _)| {
            let sample = last_sample.filter(|&(number, _)| number == patch.field);
            let (_, value) = *last_sample.insert(
                sample.unwrap_or_else(|| (patch.field, noise(seed << 8 | patch.field, cell))),
            );
            value >= patch.above
        });
        if let Some((patch, &space)) = topmost {
            layout.assign(cell, space);
            layout.raise_to(cell, layout.base_elevation + u8::from(patch.raised));
        }
    }
}

/// A value from 0 to 100 that changes smoothly from cell to cell.
fn noise(seed: u64, cell: Cell) -> i32 {
    let seed = scramble(seed);
    // The two lattices are out of step, so that neither shows.
    (3 * value_noise::<9>(seed, cell) + value_noise::<4>(!seed, cell.offset(1, 2))) / 4
}

/// Random values on a lattice, interpolated bilinearly.
fn value_noise<const PITCH: i32>(seed: u64, cell: Cell) -> i32 {
    let (column, row) = (cell.x / PITCH, cell.y / PITCH);
    let (east, south) = (cell.x % PITCH, cell.y % PITCH);
    let height = |x: i32, y: i32| (scramble(seed ^ ((x as u64) << 32 | y as u64)) % 101) as i32;
    let across = |y| height(column, y) * (PITCH - east) + height(column + 1, y) * east;
    (across(row) * (PITCH - south) + across(row + 1) * south) / (PITCH * PITCH)
}
