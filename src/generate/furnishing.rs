//! Places doors and lights, and furniture where it blocks no door and cuts off no floor.

use super::canvas::Canvas;
use super::layout::{Claim, Layout};
use super::room_specs::RoomSpec;
use super::setting::LORE;
use super::texts::Texts;
use super::theme::{Furnishing, KindRef, Placement};
use crate::grid::{Area, Cell, Direction, Element, Trait, Zone};
use crate::random::Random;

/// The walls that the default camera sees whole.
const FAR_SIDES: [Direction; 2] = [Direction::North, Direction::West];
/// Furniture taller than this would hide what hangs behind it.
const FIXTURE_HEIGHT: i32 = 24;

pub(super) fn furnish_room(
    spec: &RoomSpec,
    layout: &mut Layout,
    canvas: &mut Canvas,
    texts: &mut Texts,
    random: &mut Random,
) {
    let room = spec.room;
    place_doors(spec, layout, canvas, random);
    for &(cell, name) in &spec.keys {
        let key = LORE.key.element().with_properties(|key| key.key = Some(name.to_owned()));
        canvas.push(cell, Zone::Center, key);
    }
    if let Some(piece) = &spec.piece {
        piece.build(layout, canvas, texts, random);
    }
    if room.is_pillared {
        raise_pillars(spec, layout, canvas);
    }
    for side in FAR_SIDES {
        let length = room.outermost(side, layout).count();
        for (index, cell) in
            room.outermost(side, layout).enumerate().take(length.max(1) - 1).skip(1)
        {
            let from_middle = (2 * index + 1).abs_diff(length) / 2;
            if let Some(Some(thing)) = spec.theme.fixtures.iter().cycle().nth(from_middle)
                && !layout.is_stairs_or_well(cell)
            {
                hang(thing.element(), cell, side, canvas);
            }
        }
    }
    let mut cells: Vec<_> = room.floor(layout).collect();
    random.shuffle(&mut cells);
    if !cells.iter().any(|&cell| canvas.block(cell).gives_light()) {
        let mut walls = cells.iter().flat_map(|&cell| FAR_SIDES.map(|side| (cell, side)));
        walls.any(|(cell, side)| hang(LORE.torch.element(), cell, side, canvas));
    }
    for furnishing in &spec.theme.furnishings {
        let placed = cells
            .iter()
            .filter(|&&cell| try_place(furnishing, cell, layout, canvas, texts, random));
        placed.take(furnishing.most.unwrap_or(usize::MAX)).for_each(drop);
    }
}

/// Stands the room's pillars, but none in the way of a door.
fn raise_pillars(spec: &RoomSpec, layout: &mut Layout, canvas: &mut Canvas) {
    let faces_door =
        |&cell: &Cell| Direction::ALL.iter().any(|&side| layout.is_opening(cell.step(side), side));
    let cells: Vec<_> = spec.room.pillars(layout).filter(|cell| !faces_door(cell)).collect();
    for cell in cells {
        stand(LORE.pillar.element(), cell, layout, canvas);
    }
}

/// Furnishes all that lies outside rooms.
pub(super) fn furnish_open_ground(
    layout: &mut Layout,
    canvas: &mut Canvas,
    texts: &mut Texts,
    random: &mut Random,
) {
    layout.bounds().cells().for_each(|cell| {
        let Some(space) = layout.space(cell).filter(|space| space.room.is_none()) else { return };
        if layout.claim(cell) == Claim::Well {
            return;
        }
        for furnishing in &space.theme.furnishings {
            try_place(furnishing, cell, layout, canvas, texts, random);
        }
    });
}

/// `element` with a text, if it is a sign or a chest.
pub(super) fn with_text(element: Element, texts: &mut Texts, random: &mut Random) -> Element {
    let text = match (element.has(Trait::Sign), element.has(Trait::Container)) {
        (true, _) => texts.sign(random),
        (_, true) => texts.loot(random),
        _ => return element,
    };
    element.with_properties(|properties| properties.text = Some(text))
}

fn place_doors(spec: &RoomSpec, layout: &Layout, canvas: &mut Canvas, random: &mut Random) {
    for &(cell, side) in &spec.doorways {
        // Avoids two doors with only one cell between them.
        let faces_door = canvas.edge(cell.step(side), side).is_door();
        let fits = |door: &&KindRef| !faces_door || !door.kind.has(Trait::Door);
        let doors = &spec.theme.doors;
        let door = random.pick(doors).map(|door| {
            Some(door).filter(fits).or_else(|| doors.iter().find(fits)).unwrap_or(door)
        });
        if let Some(door) = door.filter(|_| !layout.is_edge_kept(cell, side)) {
            let lock = spec.lock.map(str::to_owned);
            canvas.push(cell, side, door.element().with_properties(|door| door.lock = lock));
        }
    }
}

/// Hangs `fixture` on the wall on `side` of `cell`, if that is a bare, full wall in plain view.
fn hang(fixture: Element, cell: Cell, side: Direction, canvas: &mut Canvas) -> bool {
    let block = canvas.block(cell);
    let is_bare = matches!(block.stack(side.into()),
        [wall] if wall.has(Trait::BlocksSight) && !wall.has(Trait::Door));
    let fits = is_bare && !block.stack(Zone::Center).iter().any(is_tall);
    if fits {
        canvas.push(cell, side, fixture);
    }
    fits
}

fn is_tall(element: &Element) -> bool {
    element.kind().height() > FIXTURE_HEIGHT
}

/// Rolls for `furnishing` in `cell`, and says whether it was placed.
#[inline]
fn try_place(
    furnishing: &Furnishing,
    cell: Cell,
    layout: &mut Layout,
    canvas: &mut Canvas,
    texts: &mut Texts,
    random: &mut Random,
) -> bool {
    if furnishing.apart > 0 && canvas.crowded[cell]
        || furnishing.one_in.is_some_and(|rarity| random.below(rarity) != 0)
    {
        return false;
    }
    let Some(back) = back_side(furnishing.at, cell, canvas, random) else { return false };
    let Some(thing) = random.pick(&furnishing.kinds) else { return false };
    let element = with_text(thing.element(), texts, random);
    let is_placed = match thing.zone {
        None => mount(element, cell, back, layout, canvas),
        Some(Zone::Center) => stand(element.with_facing(back.opposite()), cell, layout, canvas),
        // Nothing hangs in the opening of a storey above.
        Some(Zone::Top) if layout.claim(cell.above()) == Claim::Well => false,
        Some(zone) => {
            canvas.push(cell, zone, element);
            true
        }
    };
    if is_placed && furnishing.piled > 0 && random.chance(furnishing.piled) {
        canvas.push(cell, Zone::Center, thing.element());
    }
    if is_placed && furnishing.apart > 0 {
        for near in Area::from(cell).grown(furnishing.apart).cells() {
            canvas.crowded.set(near, true);
        }
    }
    is_placed
}

/// The side that the back of a furnishing faces, if `cell` suits its placement.
fn back_side(at: Placement, cell: Cell, canvas: &Canvas, random: &mut Random) -> Option<Direction> {
    let is_wall = |&side: &Direction| canvas.edge(cell, side).is_wall();
    let mut far_first = FAR_SIDES.into_iter().chain(FAR_SIDES.map(Direction::opposite));
    match at {
        Placement::Anywhere => random.pick(&FAR_SIDES).copied(),
        Placement::FarWall => FAR_SIDES.into_iter().find(is_wall),
        Placement::Wall => far_first.find(is_wall),
        Placement::Corner => far_first
            .find(|side| is_wall(side) && [1, -1].iter().any(|&by| is_wall(&side.turned(by)))),
        Placement::Roadside => far_first
            .find(|side| canvas.block(cell.step(side.opposite())).ground_traits().has(Trait::Road)),
    }
}

fn mount(
    fixture: Element,
    cell: Cell,
    side: Direction,
    layout: &mut Layout,
    canvas: &mut Canvas,
) -> bool {
    let is_read = fixture.has(Trait::Sign);
    let is_hung = (!is_read || canvas.is_walkable(cell)) && hang(fixture, cell, side, canvas);
    if is_hung && is_read {
        layout.reserve(cell, Claim::Clear);
    }
    is_hung
}

fn stand(element: Element, cell: Cell, layout: &mut Layout, canvas: &mut Canvas) -> bool {
    let is_vacant = |other: Cell| {
        let block = canvas.block(other);
        layout.claim(other) == Claim::Free
            && layout.space_id(other) == layout.space_id(cell)
            && block.elevation() == canvas.block(cell).elevation()
            && block.stack(Zone::Center).iter().all(|it| it.has(Trait::Corner))
            && !(is_tall(&element) && FAR_SIDES.iter().any(|&it| block.stack(it.into()).len() > 1))
    };
    let is_used = element.has(Trait::Container) || element.has(Trait::Sign);
    let is_stood = element.parts(cell, Zone::Center).all(|(_, cell)| is_vacant(cell))
        && (!is_used || canvas.leads(cell, element.facing()))
        && canvas.stand(cell, &element);
    if is_stood && is_used {
        layout.reserve(cell.step(element.facing()), Claim::Clear);
    }
    is_stood
}
