//! The sorts of keep. Each fills a plan with blocks.

use super::plan::{Block, Plan, Role};
use crate::generate::landscape::somewhere_in;
use crate::generate::layout::along;
use crate::generate::room::Shape;
use crate::grid::{Area, Cell, Direction};
use crate::random::Random;

type Design = fn(&mut Plan, &mut Random);

/// Each design, with the least side that its frame must have.
const DESIGNS: [(Design, i32); 7] = [
    (single_keep, 0),
    (manor, 13),
    (rambling, 15),
    (spires, 17),
    (bailey, 18),
    (courtyard, 19),
    (bailey, 22),
];

const TURRET: i32 = 5;
const GREAT_TURRET: i32 = 7;
const WIDEST_TURRET: i32 = 9;
const CURTAIN: i32 = 2;
const TRIES_FOR_AN_OUTBUILDING: usize = 30;

pub(super) fn fill(plan: &mut Plan, random: &mut Random) {
    let fitting = Vec::from_iter(DESIGNS.iter().filter(|it| it.1 <= narrowest(plan.frame)));
    random.pick(&fitting).map_or(single_keep as Design, |it| it.0)(plan, random);
    plan.finish();
}

/// A curtain wall with towers and a gatehouse, round a yard with a donjon and houses.
fn bailey(plan: &mut Plan, random: &mut Random) {
    let (tall, shape) = (plan.storeys, turret_shape(random));
    let side = if narrowest(plan.frame) >= 28 && random.chance(50) { GREAT_TURRET } else { TURRET };
    let ring = inset(plan.frame, side / 2 - 1);
    let height = 1 + i32::from(tall > 3 && random.chance(20));
    Direction::ALL
        .into_iter()
        .for_each(|it| plan.add(Role::Curtain, strip(ring, it, CURTAIN), height));
    let yard = inset(ring, CURTAIN);
    plan.yard = Some(yard);

    let most = (narrowest(yard) * 3 / 5).clamp(7, 13);
    let [width, depth] = [(); 2].map(|()| random.range(7..=most) | 1);
    let (beside, behind) = (ring.width() - width, ring.height() - depth);
    let corner = match random.range(0..=2) {
        0 => ring.min().offset(beside / 2, 0),
        1 if behind >= 14 => ring.min().offset(beside / 2, (behind / 2 - 2).max(CURTAIN + 2)),
        _ => ring.min(),
    };
    let donjon = Area::sized(corner, width, depth);
    if random.chance(30) {
        let side = width.min(depth).min(WIDEST_TURRET);
        let area = Area::sized(corner, side, side);
        plan.blocks.push(Block { role: Role::Donjon, area, shape: Shape::Round, storeys: tall });
    } else {
        // A lower one has a terrace, and a turret that rises over it.
        let has_turret = tall > 2 && random.chance(70);
        plan.add(Role::Donjon, donjon, tall - i32::from(has_turret));
        if has_turret {
            plan.add_turret(donjon.max(), if width < 9 { 3 } else { TURRET }, shape, tall);
        }
    }
    for wall in [Direction::North, Direction::East, Direction::West] {
        let range = strip(ring, wall, random.range(5..=7));
        let length = random.range(7..=13).min(narrowest(yard) - 4);
        let [width, depth] = [range.width(), range.height()].map(|it| it.min(length));
        let house = somewhere_in(range, width, depth, random);
        let is_apart =
            |it: &Block| it.role == Role::Curtain || it.area.intersection(house.grown(1)).is_none();
        if random.chance(80) && plan.blocks.iter().all(is_apart) && house.max().y < ring.max().y - 4
        {
            plan.add(
                Role::House,
                house,
                random.range(1..=2).max(height + i32::from(tall > 2)).min(tall - 1),
            );
        }
    }
    let turrets = random.range(height + 1..=(tall - 1).max(height + 1));
    for corner in corners(inset(ring, 1)) {
        if !donjon.grown(1).contains(corner) {
            plan.add_turret(corner, side, shape, turrets + i32::from(random.chance(20)));
        }
    }
    add_gate(plan, ring, shape, height + 1, random);
    for wall in [Direction::North, Direction::East, Direction::West] {
        let middle = strip(inset(ring, 1), wall, 1).center();
        let is_clear = |it: &Block| it.role == Role::Curtain || !it.area.grown(3).contains(middle);
        if narrowest(ring) >= 23 && random.chance(50) && plan.blocks.iter().all(is_clear) {
            plan.add_turret(middle, TURRET, shape, height + 1);
        }
    }
}

/// Ranges round a yard, whose front is a wall, a range or nothing.
fn courtyard(plan: &mut Plan, random: &mut Random) {
    let (tall, shape) = (plan.storeys, turret_shape(random));
    let ring = inset(plan.frame, TURRET / 2);
    plan.yard = Some(inset(ring, 1));
    plan.add(Role::Hall, strip(ring, Direction::North, 7), (tall - 1).clamp(2, 3));
    let (depth, height) =
        (if ring.width() >= 22 { 6 } else { 5 }, random.range(1..=2).min(tall - 1));
    let (is_even, is_open) = (random.chance(50), random.chance(35));
    plan.add(Role::House, strip(ring, Direction::West, depth), height.max(2).min(tall - 1));
    match is_even || is_open {
        true => plan.add(Role::House, strip(ring, Direction::East, depth), height),
        false => plan.add(Role::Curtain, strip(ring, Direction::East, CURTAIN), 1),
    }
    for corner in some_corners(ring, random) {
        let is_lower = tall > 3 && corner.y == ring.max().y;
        plan.add_turret(corner, TURRET, shape, tall - i32::from(is_lower));
    }
    if !is_open {
        plan.add(Role::Curtain, strip(ring, Direction::South, CURTAIN), 1);
        add_gate(plan, ring, shape, height + 1, random);
    }
}

/// One great block with turrets and a porch.
fn single_keep(plan: &mut Plan, random: &mut Random) {
    let (tall, shape) = (plan.storeys, turret_shape(random));
    let side = if narrowest(plan.frame) >= 13 { TURRET } else { 3 };
    let site = inset(plan.frame, side / 2);
    let [width, depth] = [site.width(), site.height()].map(|it| random.range(11..=15).min(it));
    let body = Area::sized(
        site.min().offset((site.width() - width) / 2, (site.height() - depth) / 3),
        width,
        depth,
    );
    plan.add(Role::Donjon, body, tall - i32::from(tall > 2));
    for corner in some_corners(body, random) {
        plan.add_turret(corner, side, shape, tall);
    }
    plan.gate = body.center();
    let porch = Area::sized(Cell::new(plan.gate.x - 2, body.max().y + 1), 5, 4);
    if width >= 11 && plan.frame.contains(porch.max()) {
        plan.add(Role::Gatehouse, porch, random.range(1..=2).min(tall - 2));
    }
    add_outbuildings(plan, random);
}

/// A hall with a cross wing at one end or both, and a tower.
fn manor(plan: &mut Plan, random: &mut Random) {
    let (tall, frame) = (plan.storeys, plan.frame);
    let width = random.range(19..=25).min(frame.width());
    let depth = random.range(15..=19).min(frame.height());
    let site = Area::sized(
        frame.min().offset((frame.width() - width) / 2, (frame.height() - depth) / 3),
        width,
        depth,
    );
    let hall = Area::sized(site.min().offset(2, random.range(2..=3)), width - 4, 7);
    let height = (tall - 1).clamp(2, 3);
    plan.add(Role::Hall, hall, height - i32::from(height > 2 && random.chance(50)));
    let has_two_wings = width >= 17 && random.chance(65);
    for end in [Direction::West, Direction::East].into_iter().take(1 + usize::from(has_two_wings)) {
        let wing = strip(site, end, random.range(5..=6));
        let (behind, before) = (random.range(0..=2), random.range(0..=3).min(depth - 13));
        let wing = Area::spanning(wing.min().offset(0, behind), wing.max().offset(0, -before));
        plan.add(Role::House, wing, random.range(2..=height));
    }
    plan.gate = hall.center().offset(i32::from(!has_two_wings), 0);
    let corner = corners(hall)[if has_two_wings { 1 } else { random.range(1..=2) as usize }];
    plan.add_turret(corner, TURRET, turret_shape(random), tall);
    let garden = Area::spanning(hall.min().offset(0, 7), site.max().offset(-2, 0));
    plan.yard = (garden.min().y < site.max().y).then_some(garden);
    add_outbuildings(plan, random);
}

/// Wings that were added one to another over the years.
fn rambling(plan: &mut Plan, random: &mut Random) {
    let (tall, site) = (plan.storeys, inset(plan.frame, TURRET / 2));
    let first = Area::sized(site.center().offset(-4, -4), 9, 7);
    plan.add(Role::Hall, first, (tall - 1).max(2));
    plan.gate = first.center();
    for _ in 0..site.cell_count() / 25 {
        let Some(old) = random.pick(&plan.blocks).map(|it| it.area) else { return };
        let side = Direction::North.turned(random.range(0..=3));
        let Some(&at) = random.pick(&Vec::from_iter(along(inset(old, 2), side))) else { continue };
        let (near, flank) = (at.steps(side, 3), side.turned(1));
        let far = near.steps(side, random.range(4..=8)).steps(flank, random.range(2..=4));
        let wing = Area::spanning(near.steps(flank, -2), far).intersection(site);
        let is_new = |it: &Area| plan.blocks.iter().all(|old| old.area.intersection(*it).is_none());
        if let Some(wing) = wing.filter(|it| narrowest(*it) >= 5 && is_new(it)) {
            plan.add(Role::House, wing, random.range(1..=(tall - 1).min(3)));
        }
    }
    let mut places = Vec::from_iter(plan.blocks.iter().flat_map(|it| corners(it.area)));
    let is_outer =
        |&cell: &Cell| plan.blocks.iter().filter(|it| it.area.grown(2).contains(cell)).count() == 1;
    places.retain(is_outer);
    random.shuffle(&mut places);
    for place in places.into_iter().take(random.range(2..=4) as usize) {
        plan.add_turret(place, TURRET, turret_shape(random), random.range(tall - 1..=tall));
    }
}

/// Towers that stand apart round a great one, near enough for bridges.
fn spires(plan: &mut Plan, random: &mut Random) {
    let (tall, frame, shape) = (plan.storeys, plan.frame, turret_shape(random));
    let side = if narrowest(frame) >= 25 { WIDEST_TURRET } else { GREAT_TURRET };
    let is_roomy = narrowest(frame) >= side + 2 * (TURRET + 2);
    let center = if is_roomy { frame.center() } else { frame.min().offset(side / 2, side / 2) };
    let area = Area::from(center).grown(side as u16 / 2);
    plan.blocks.push(Block { role: Role::Donjon, area, shape, storeys: tall });
    plan.gate = center;
    for way in [Direction::East, Direction::North, Direction::West, Direction::South] {
        let room =
            (1..).take_while(|&it| frame.contains(center.steps(way, side / 2 + it))).count() as i32;
        let own = if room >= GREAT_TURRET + 2 && random.chance(50) { GREAT_TURRET } else { TURRET };
        let gap = random.range(2..=4).min(room - own).max(2);
        let shape = if random.chance(75) { shape } else { turret_shape(random) };
        if way != Direction::South || random.chance(50) {
            let place = center.steps(way, side / 2 + gap + own / 2 + 1);
            plan.add_turret(place, own, shape, random.range((tall - 2).max(2)..=tall));
        }
    }
    add_outbuildings(plan, random);
}

/// A gatehouse in the front of `ring`, with a tower on each side if there is room.
fn add_gate(plan: &mut Plan, ring: Area, shape: Shape, storeys: i32, random: &mut Random) {
    let slack = ((ring.width() - 22) / 2).clamp(0, 4);
    plan.gate = Cell::new(ring.center().x + random.range(-slack..=slack), ring.max().y);
    plan.add(Role::Gatehouse, Area::sized(plan.gate.offset(-2, -3), 5, 5), storeys);
    if ring.width() >= 25 && random.chance(50) {
        for flank in [-4, 4] {
            plan.add_turret(plan.gate.offset(flank, -1), TURRET, shape, storeys);
        }
    }
}

/// Low houses that stand by themselves, off the way to the gate.
fn add_outbuildings(plan: &mut Plan, random: &mut Random) {
    let way = Area::spanning(plan.gate, Cell::new(plan.gate.x, plan.frame.max().y));
    let most = plan.blocks.len() + random.range(1..=3) as usize;
    for _ in 0..TRIES_FOR_AN_OUTBUILDING {
        let mut sides = [random.range(4..=5), random.range(5..=8)];
        random.shuffle(&mut sides);
        let house = somewhere_in(plan.frame, sides[0], sides[1], random);
        let mut taken = plan.blocks.iter().map(|it| it.area).chain(plan.yard).chain([way]);
        if plan.blocks.len() < most && taken.all(|it| it.intersection(house.grown(2)).is_none()) {
            plan.add(Role::House, house, 1);
        }
    }
}

fn turret_shape(random: &mut Random) -> Shape {
    if random.chance(65) { Shape::Round } else { Shape::Rectangle }
}

fn narrowest(area: Area) -> i32 {
    area.width().min(area.height())
}

fn inset(area: Area, margin: i32) -> Area {
    Area::spanning(area.min().offset(margin, margin), area.max().offset(-margin, -margin))
}

/// The `depth` rows or columns of `area` that are nearest to `side`.
fn strip(area: Area, side: Direction, depth: i32) -> Area {
    let inwards = |cell: Cell| [cell, cell.steps(side.opposite(), depth - 1)];
    Area::around(along(area, side).flat_map(inwards)).unwrap_or(area)
}

/// All the corners of `area`, as often as not, or else one to three of them.
fn some_corners(area: Area, random: &mut Random) -> Vec<Cell> {
    let mut corners = corners(area).to_vec();
    random.shuffle(&mut corners);
    corners.truncate(random.range(1..=6) as usize);
    corners
}

/// Clockwise from the north-west.
fn corners(area: Area) -> [Cell; 4] {
    let (min, max) = (area.min(), area.max());
    [min, Cell::new(max.x, min.y), max, Cell::new(min.x, max.y)]
}
