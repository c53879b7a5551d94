//! Gives each room its part: the entrance, a vault and the room with its key, or a theme that
//! suits its size and its doors.

use super::plan::{Claim, Plan, Room, along};
use super::set_piece::Staging;
use super::setting::LORE;
use super::theme::Theme;
use super::tour::Tour;
use crate::grid::{Cell, Direction};
use crate::random::Random;

/// All that is decided about a room before it is furnished.
pub(super) struct Role {
    pub room: Room,
    pub theme: &'static Theme,
    pub staging: Option<Staging>,
    /// The key that its door needs.
    pub lock: Option<&'static str>,
    /// The keys that lie in it.
    pub keys: Vec<(Cell, &'static str)>,
}

pub(super) fn cast_rooms(plan: &mut Plan, tour: &Tour, random: &mut Random) -> Vec<Role> {
    let setting = plan.setting;
    let theme = setting.ground.0;
    let role = |&room| Role { room, theme, staging: None, lock: None, keys: Vec::new() };
    let mut roles: Vec<_> = plan.rooms.iter().map(role).collect();
    roles.sort_by_key(|role| tour.distance(role.room.area.center()).unwrap_or(u32::MAX));
    if setting.vault.is_some() {
        let reached = roles.partition_point(|it| tour.distance(it.room.area.center()).is_some());
        lock_vaults(&mut roles[..reached], plan, random);
    }

    let mut deck: Vec<_> = setting.rooms.iter().map(|named| named.0).collect();
    let last_resort = deck.last().copied().unwrap_or(theme);
    random.shuffle(&mut deck);
    for role in &mut roles {
        let area = role.room.area;
        let hideout = setting.hideout.filter(|&(_, chance)| random.chance(chance));
        let special = (setting.entrance.filter(|_| tour.start.is_some_and(|it| area.contains(it))))
            .or(setting.vault.filter(|_| role.lock.is_some()))
            .or(hideout.filter(|_| is_dead_end(plan, role.room)).map(|(named, _)| named));
        let suits = |theme: &&'static Theme| {
            theme.largest.is_none_or(|largest| area.width() * area.height() <= largest)
                && (theme.set_pieces.is_empty() || Staging::find(theme, area, plan).is_some())
        };
        role.theme = special.map(|named| named.0).unwrap_or_else(|| {
            // Themes that are hard to suit gather at the front, and take their first chance.
            let Some(index) = deck.iter().position(suits) else { return last_resort };
            deck[index..].rotate_left(1);
            deck[deck.len() - 1]
        });
        role.staging = Staging::find(role.theme, area, plan);
        plan.set_theme(role.room.space, role.theme);
    }
    roles
}

/// Locks some dead ends among `roles`, which are in the order in which they are reached, and
/// leaves the key of each in an earlier room.
fn lock_vaults(roles: &mut [Role], plan: &mut Plan, random: &mut Random) {
    let mut names: Vec<_> = LORE.keys.iter().map(String::as_str).collect();
    random.shuffle(&mut names);
    let mut due = (roles.len() / 3).clamp(1, LORE.rooms_per_vault);
    for index in 1..roles.len() {
        let Some(&name) = names.last() else { return };
        if index < due || !is_dead_end(plan, roles[index].room) {
            continue;
        }
        let earliest = index.saturating_sub(LORE.rooms_per_vault).max(usize::from(index > 1));
        let holder = &mut roles[random.range(earliest as i32..=index as i32 - 1) as usize];
        let places: Vec<_> = along(holder.room.area, Direction::South)
            .filter(|&cell| plan.claim(cell) == Claim::Free)
            .collect();
        if let Some(&cell) = random.pick(&places).filter(|_| holder.lock.is_none()) {
            plan.stake(cell, Claim::Anchor);
            holder.keys.push((cell, name));
            roles[index].lock = names.pop();
            due = index + LORE.rooms_per_vault;
        }
    }
}

/// Whether `room` has one way in, and nothing that must be reached.
fn is_dead_end(plan: &Plan, room: Room) -> bool {
    plan.doorways(room.area).len() == 1
        && room.area.cells().all(|cell| plan.claim(cell) != Claim::Anchor)
}
