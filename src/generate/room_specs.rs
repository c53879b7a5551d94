//! Decides what each room is: the entrance, a vault, the room with its key, or a room of a theme
//! that suits its size and its doors.

use std::collections::BTreeMap;

use super::layout::{Claim, Layout};
use super::main_path::Distances;
use super::room::{Purpose, Room};
use super::set_piece::PlacedPiece;
use super::setting::LORE;
use super::theme::Theme;
use crate::grid::{Cell, Direction};
use crate::random::Random;

/// All that is decided about a room before it is furnished.
pub(super) struct RoomSpec {
    pub room: Room,
    /// The floor that is nearest to its middle.
    pub middle: Cell,
    /// The doorways whose doors are its own, and not a neighbour's.
    pub doorways: Vec<(Cell, Direction)>,
    pub theme: &'static Theme,
    pub piece: Option<PlacedPiece>,
    /// The key that its door needs.
    pub lock: Option<&'static str>,
    /// The keys that lie in it.
    pub keys: Vec<(Cell, &'static str)>,
}

/// The rooms of `layout`, nearest the entry first.
pub(super) fn choose(
    layout: &mut Layout,
    start: Option<Cell>,
    distances: &Distances,
    random: &mut Random,
) -> Vec<RoomSpec> {
    let setting = layout.setting;
    let spec = |&room: &Room| {
        let (doorways, piece, lock, keys) = Default::default();
        let (middle, theme) = (room.middle(layout), setting.ground.0);
        RoomSpec { room, middle, doorways, theme, piece, lock, keys }
    };
    let mut specs: Vec<_> = layout.rooms.iter().map(spec).collect();
    specs.sort_by_key(|spec| distances.get(spec.middle).unwrap_or(u32::MAX));
    if setting.vault.is_some() {
        let reached = specs.partition_point(|it| distances.get(it.middle).is_some());
        lock_vaults(&mut specs[..reached], layout, random);
    }

    let deck = |purpose, random: &mut Random| {
        let mut themes: Vec<_> = setting.themes(purpose).iter().map(|named| named.0).collect();
        random.shuffle(&mut themes);
        themes
    };
    let mut decks = BTreeMap::from([(Purpose::Ordinary, deck(Purpose::Ordinary, random))]);
    for spec in &mut specs {
        let (room, core) = (spec.room, spec.room.core(layout));
        let hideout = setting.hideout.filter(|&(_, chance)| random.chance(chance));
        let special =
            (setting.entrance.filter(|_| start.is_some_and(|it| room.contains(it, layout))))
                .or(setting.vault.filter(|_| spec.lock.is_some()))
                .or(hideout.filter(|_| may_be_shut(layout, room)).map(|(named, _)| named));
        let cells = room.cells(layout).count() as i32;
        let suits = |theme: &&'static Theme| {
            theme.largest.is_none_or(|largest| cells <= largest)
                && (theme.set_pieces.is_empty()
                    || PlacedPiece::find(theme, room, core, layout).is_some())
        };
        spec.theme = special.map(|named| named.0).unwrap_or_else(|| {
            let themes = decks.entry(room.purpose).or_insert_with(|| deck(room.purpose, random));
            // Themes that are hard to fit stay at the front, and so are tried first.
            let Some(index) = themes.iter().position(suits) else {
                return setting.themes(room.purpose).last().map_or(spec.theme, |named| named.0);
            };
            themes[index..].rotate_left(1);
            themes[themes.len() - 1]
        });
        spec.piece = PlacedPiece::find(spec.theme, room, core, layout);
        spec.doorways = own_doorways(layout, room);
        layout.set_theme(room.space, spec.theme);
    }
    specs
}

/// Where two rooms share a doorway, the door is that of the one which may be locked or secret, or
/// else of the gateway, or else of the later one. A yard has no doors.
fn own_doorways(layout: &Layout, room: Room) -> Vec<(Cell, Direction)> {
    let rank = |room: Room| {
        let [is_yard, is_gate] = [Purpose::Yard, Purpose::Gateway].map(|it| room.purpose == it);
        (!is_yard, may_be_shut(layout, room), is_gate, room.space.index())
    };
    let mut doorways = room.doorways(layout);
    doorways.retain(|&(cell, side)| {
        layout.room_at(cell.step(side)).is_none_or(|&other| rank(room) > rank(other))
    });
    doorways
}

/// Locks some dead ends among `specs`, which are in the order in which they are reached, and
/// leaves the key of each in an earlier room.
fn lock_vaults(specs: &mut [RoomSpec], layout: &mut Layout, random: &mut Random) {
    let mut names: Vec<_> = LORE.keys.iter().map(String::as_str).collect();
    random.shuffle(&mut names);
    let mut due = (specs.len() / 3).clamp(1, LORE.rooms_per_vault);
    for index in 1..specs.len() {
        let Some(&name) = names.last() else { return };
        if index < due || !may_be_shut(layout, specs[index].room) {
            continue;
        }
        let earliest = index.saturating_sub(LORE.rooms_per_vault).max(usize::from(index > 1));
        let holder = &mut specs[random.range(earliest as i32..=index as i32 - 1) as usize];
        let places: Vec<_> = (holder.room.outermost(Direction::South, layout))
            .filter(|&cell| layout.claim(cell) == Claim::Free)
            .collect();
        if let Some(&cell) = random.pick(&places).filter(|_| holder.lock.is_none()) {
            layout.reserve(cell, Claim::Anchor);
            holder.keys.push((cell, name));
            specs[index].lock = names.pop();
            due = index + LORE.rooms_per_vault;
        }
    }
}

/// Whether `room` has one way in, and nothing that must be reached or that shows from elsewhere.
fn may_be_shut(layout: &Layout, room: Room) -> bool {
    room.purpose.may_be_shut()
        && room.doorways(layout).len() == 1
        && room.cells(layout).all(|cell| layout.claim(cell) < Claim::Anchor)
}
