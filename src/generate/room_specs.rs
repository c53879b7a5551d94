//! Decides what each room is: the entrance, a vault, the room with its key, or a room of a theme
//! that suits its size and its doors.

use super::layout::{Claim, Layout, Room, along};
use super::set_piece::PlacedPiece;
use super::setting::LORE;
use super::theme::Theme;
use crate::grid::{Cell, Direction, Flood};
use crate::random::Random;

/// All that is decided about a room before it is furnished.
pub(super) struct RoomSpec {
    pub room: Room,
    pub theme: &'static Theme,
    pub piece: Option<PlacedPiece>,
    /// The key that its door needs.
    pub lock: Option<&'static str>,
    /// The keys that lie in it.
    pub keys: Vec<(Cell, &'static str)>,
}

/// `distances` are those from the entry.
pub(super) fn choose(
    layout: &mut Layout,
    start: Option<Cell>,
    distances: Flood<u32>,
    random: &mut Random,
) -> Vec<RoomSpec> {
    let setting = layout.setting;
    let theme = setting.ground.0;
    let spec = |&room| RoomSpec { room, theme, piece: None, lock: None, keys: Vec::new() };
    let mut specs: Vec<_> = layout.rooms.iter().map(spec).collect();
    specs.sort_by_key(|spec| distances.get(spec.room.area.center()).unwrap_or(u32::MAX));
    if setting.vault.is_some() {
        let reached = specs.partition_point(|it| distances.get(it.room.area.center()).is_some());
        lock_vaults(&mut specs[..reached], layout, random);
    }

    let mut themes: Vec<_> = setting.rooms.iter().map(|named| named.0).collect();
    let fallback = themes.last().copied().unwrap_or(theme);
    random.shuffle(&mut themes);
    for spec in &mut specs {
        let area = spec.room.area;
        let hideout = setting.hideout.filter(|&(_, chance)| random.chance(chance));
        let special = (setting.entrance.filter(|_| start.is_some_and(|it| area.contains(it))))
            .or(setting.vault.filter(|_| spec.lock.is_some()))
            .or(hideout.filter(|_| is_dead_end(layout, spec.room)).map(|(named, _)| named));
        let suits = |theme: &&'static Theme| {
            theme.largest.is_none_or(|largest| area.width() * area.height() <= largest)
                && (theme.set_pieces.is_empty() || PlacedPiece::find(theme, area, layout).is_some())
        };
        spec.theme = special.map(|named| named.0).unwrap_or_else(|| {
            // Themes that are hard to fit stay at the front, and so are tried first.
            let Some(index) = themes.iter().position(suits) else { return fallback };
            themes[index..].rotate_left(1);
            themes[themes.len() - 1]
        });
        spec.piece = PlacedPiece::find(spec.theme, area, layout);
        layout.set_theme(spec.room.space, spec.theme);
    }
    specs
}

/// Locks some dead ends among `specs`, which are in the order in which they are reached, and
/// leaves the key of each in an earlier room.
fn lock_vaults(specs: &mut [RoomSpec], layout: &mut Layout, random: &mut Random) {
    let mut names: Vec<_> = LORE.keys.iter().map(String::as_str).collect();
    random.shuffle(&mut names);
    let mut due = (specs.len() / 3).clamp(1, LORE.rooms_per_vault);
    for index in 1..specs.len() {
        let Some(&name) = names.last() else { return };
        if index < due || !is_dead_end(layout, specs[index].room) {
            continue;
        }
        let earliest = index.saturating_sub(LORE.rooms_per_vault).max(usize::from(index > 1));
        let holder = &mut specs[random.range(earliest as i32..=index as i32 - 1) as usize];
        let places: Vec<_> = along(holder.room.area, Direction::South)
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

/// Whether `room` has one way in, and nothing that must be reached.
fn is_dead_end(layout: &Layout, room: Room) -> bool {
    layout.doorways(room.area).len() == 1
        && room.area.cells().all(|cell| layout.claim(cell) != Claim::Anchor)
}
