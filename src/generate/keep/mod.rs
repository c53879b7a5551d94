//! Keeps in their grounds. A design makes a plan of blocks, which are divided into rooms storey by
//! storey, and then given doors, stairs and windows. A large map has several keeps.

mod designs;
mod openings;
mod plan;
mod storeys;

use super::connectivity::join_all;
use super::landscape::{lots, somewhere_in, spread_patches};
use super::layout::{Claim, Enclosure, Layout};
use super::room::Purpose;
use super::theme::ThemeRef;
use crate::grid::{Area, Cell, Direction};
use crate::random::Random;

use plan::Plan;
use storeys::Building;

const LOT_SIDES: std::ops::RangeInclusive<i32> = 32..=72;
/// The most cells along a side of one keep.
const WIDEST: i32 = 42;
/// The rings of cells round a keep that are its verge and its moat.
const MOAT_MARGIN: i32 = 4;

pub(super) fn lay_out(layout: &mut Layout, random: &mut Random) {
    let (map, setting) = (layout.bounds().on(0), layout.setting);
    map.cells().for_each(|cell| layout.assign(cell, layout.ground));
    // The players start at the keep that is nearest to the camera.
    for lot in lots(map, LOT_SIDES, random).into_iter().rev() {
        if layout.entry.is_none() || random.chance(setting.room_chance) {
            build(layout, lot, random);
        }
    }
    spread_patches(layout, map, layout.ground, &setting.patches, random);
    join_all(layout, map);
}

fn build(layout: &mut Layout, lot: Area, random: &mut Random) {
    let narrowest = lot.width().min(lot.height());
    let moat = layout.setting.moat.filter(|&(_, chance)| narrowest >= 24 && random.chance(chance));
    let margin = if moat.is_some() { MOAT_MARGIN } else { 1 + i32::from(narrowest >= 22) };
    let site = Area::spanning(lot.min().offset(margin, margin), lot.max().offset(-margin, -margin));
    let [width, height] = [site.width(), site.height()]
        .map(|most| most.min(WIDEST) - random.range(0..=(most.min(WIDEST) - 20) / 2));
    let frame = somewhere_in(site, width, height, random);

    // The front faces the camera, one way or the other.
    let front = if random.chance(50) { Direction::South } else { Direction::East };
    let (across, deep) = if front == Direction::South { (width, height) } else { (height, width) };
    let mut plan = Plan::new(across, deep, layout.bounds().storey_count());
    designs::fill(&mut plan, random);
    let is_mirrored = random.chance(50);
    plan.put(|cell| {
        let (x, y) = (if is_mirrored { across - 1 - cell.x } else { cell.x }, cell.y);
        if front == Direction::South { frame.min().offset(x, y) } else { frame.min().offset(y, x) }
    });

    let building = Building::raise(&plan, layout, random);
    lay_verge(layout, &plan);
    let road_end = lay_road(layout, &plan, lot, front);
    building.connect(layout, frame.grown(1), random);
    if let Some((theme, _)) = moat {
        dig_moat(layout, &plan, theme);
    }
    if layout.entry.is_none() {
        layout.entry = Some(road_end);
        layout.goal = building.heart(layout);
        layout.goal.into_iter().for_each(|cell| layout.reserve(cell, Claim::Anchor));
    }
}

/// Gives the keep its yard, and ground all round it that patches and trees keep off.
fn lay_verge(layout: &mut Layout, plan: &Plan) {
    let ground = layout.ground;
    let yard = plan.yard.into_iter().flat_map(Area::cells);
    let yard = Vec::from_iter(yard.filter(|&cell| layout.space_id(cell) == Some(ground)));
    if let Some(area) = Area::around(yard.iter().copied()) {
        layout.add_room(area, yard, Enclosure::Open).purpose = Purpose::Yard;
    }
    let verge =
        layout.add_space(layout.setting.verge.unwrap_or(layout.setting.ground).0, Enclosure::Open);
    for area in plan.blocks.iter().map(|it| it.area).chain(plan.yard) {
        layout.cover(area.grown(1), ground, verge);
    }
}

/// Lays a road from the edge of `lot` to the first building, opens the way through that if it is a
/// gatehouse or into it if not, and returns the road's outer end.
fn lay_road(layout: &mut Layout, plan: &Plan, lot: Area, front: Direction) -> Cell {
    let outwards = (0..).map(|steps| plan.gate.steps(front, steps));
    let end = outwards.take_while(|&cell| lot.contains(cell)).last().unwrap_or(plan.gate);
    let road =
        layout.add_space(layout.setting.road.unwrap_or(layout.setting.ground).0, Enclosure::Open);
    let (mut cell, inwards) = (end, front.opposite());
    while lot.contains(cell.step(inwards)) {
        if !layout.in_room(cell) {
            layout.assign(cell, road);
        }
        if layout.is_walled(cell, inwards) {
            layout.open(cell, inwards);
            if layout.room_at(cell.step(inwards)).is_none_or(|it| it.purpose != Purpose::Gateway) {
                break;
            }
        }
        cell = cell.step(inwards);
    }
    layout.reserve(end, Claim::Anchor);
    end
}

/// Floods the ground two and three cells from the keep, and bridges the road across.
fn dig_moat(layout: &mut Layout, plan: &Plan, theme: ThemeRef) {
    let setting = layout.setting;
    let moat = layout.add_space(theme.0, Enclosure::Open);
    let bridge = setting.crossing.map(|it| layout.add_space(it.0, Enclosure::Open));
    let areas = Vec::from_iter(plan.blocks.iter().map(|it| it.area).chain(plan.yard));
    for cell in plan.frame.grown(MOAT_MARGIN as u16).cells() {
        let distance = |area: &Area| {
            let x = (area.min().x - cell.x).max(cell.x - area.max().x).max(0);
            let y = (area.min().y - cell.y).max(cell.y - area.max().y).max(0);
            x * x + y * y
        };
        let nearest = areas.iter().map(distance).min().unwrap_or(0);
        let is_road =
            |theme: ThemeRef| layout.space(cell).is_some_and(|it| std::ptr::eq(it.theme, theme.0));
        if !(3..MOAT_MARGIN.pow(2)).contains(&nearest) {
            continue;
        }
        match bridge.filter(|_| setting.road.is_some_and(is_road)) {
            Some(bridge) => layout.assign(cell, bridge),
            None => layout.cover(cell.into(), layout.ground, moat),
        }
    }
}
