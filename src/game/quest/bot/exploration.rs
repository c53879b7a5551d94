//! What the bot does while all is calm.

use std::cmp::Reverse;

use super::controls::MOST_TRIES;
use super::{Bot, allowed, spells};
use crate::game::quest::board::{bit, distance, is_floor, is_in_reach, is_in_sight};
use crate::game::quest::features::Knowledge;
use crate::game::quest::{Actor, Command, Quest, Status, Team};
use crate::grid::{Cell, Direction};

/// How often it moves the party, in case someone is in the way, before it gives up.
const MOST_SHUFFLES: usize = 24;
/// With less body than this, a hero leaves risks to others.
const HEALTHY: u32 = 3;

impl Bot {
    pub(super) fn explore(&mut self, quest: &Quest) -> Option<Command> {
        let mut party: Vec<_> = quest.party_members().collect();
        party.sort_by_key(|it| (it.team != Team::Hero, Reverse(it.body + it.defend_dice())));
        let command = (spells::heal_command(quest))
            .or_else(|| self.search_here(quest, party.first()?, false))
            .or_else(|| fetch_or_leave(quest, &party, |it| self.shuns(it)))
            .or_else(|| {
                party.iter().find_map(|leader| advance(quest, leader, &party, |it| self.shuns(it)))
            })
            .or_else(|| self.try_control(quest, &party, 1))
            .or_else(|| party.iter().find_map(|hero| self.search_everywhere(quest, hero)))
            .or_else(|| self.try_control(quest, &party, MOST_TRIES))
            .or_else(|| self.shuffle(quest, party.first()?))
            .or_else(|| self.wait(quest));
        let may_be_turned_away =
            !quest.layout.book.is_empty() || !quest.layout.teleporters.is_empty();
        if let Some(
            Command::March { to: cell, .. }
            | Command::Open { cell, .. }
            | Command::Use { cell, .. },
        ) = command.filter(|_| may_be_turned_away)
        {
            *self.marches.entry(cell).or_default() += 1;
        }
        self.has_given_up = command.is_none();
        command.map(|command| disarming_first(quest, &party, command).unwrap_or(command))
    }

    fn shuns(&self, cell: Cell) -> bool {
        self.marches.get(&cell).is_some_and(|&count| count >= MOST_TRIES)
    }

    /// Searches where `hero` stands, unless that is done. Outside rooms and for a wounded hero,
    /// treasure is worth the trouble only if the party `is_stuck`.
    fn search_here(&mut self, quest: &Quest, hero: &Actor, is_stuck: bool) -> Option<Command> {
        let is_worthwhile =
            is_stuck || quest.board.room(hero.cell).is_some() && hero.body >= HEALTHY;
        let searches = [
            (&mut self.searched_for_traps, Command::SearchTraps(hero.id), true),
            (&mut self.searched_for_treasure, Command::SearchTreasure(hero.id), is_worthwhile),
        ];
        for (covered, command, is_due) in searches {
            let mut patch = patch(quest, hero.cell);
            if is_due && hero.team == Team::Hero && patch.any(|cell| !covered.contains(&cell)) {
                covered.extend(self::patch(quest, hero.cell));
                if allowed(quest, command).is_some() {
                    let is_for_traps = matches!(command, Command::SearchTraps(_));
                    covered.extend(quest.search_area(hero.cell, is_for_traps));
                    return Some(command);
                }
            }
        }
        None
    }

    /// With nowhere new to go, it searches every cell for a secret door or a hidden treasure.
    fn search_everywhere(&mut self, quest: &Quest, hero: &Actor) -> Option<Command> {
        if hero.team != Team::Hero {
            return None;
        }
        self.search_here(quest, hero, true).or_else(|| {
            let is_left = |cell| {
                !self.searched_for_traps.contains(&cell)
                    || !self.searched_for_treasure.contains(&cell)
            };
            march_to(quest, hero, |cell| !self.shuns(cell) && patch(quest, cell).any(is_left))
        })
    }

    fn shuffle(&mut self, quest: &Quest, leader: &Actor) -> Option<Command> {
        self.shuffles += 1;
        let flood = quest.distances_for(leader, u32::MAX, false);
        let free: Vec<_> = flood.cells().iter().filter(|&&it| is_free(quest, it)).collect();
        let to = **free.get(self.shuffles * 7 % free.len().max(1))?;
        (self.shuffles <= MOST_SHUFFLES).then_some(Command::March { who: leader.id, to })
    }
}

/// `cell` and the furniture in reach from it: what a search there is sure to cover.
fn patch(quest: &Quest, cell: Cell) -> impl Iterator<Item = Cell> {
    let (grid, steps) = (quest.dungeon().grid(), quest.board.info(cell).steps);
    let blocked = Direction::ALL.into_iter().filter(move |&side| steps & bit(side) == 0);
    let furniture = blocked.map(move |side| grid.beyond(cell, side));
    let in_reach = move |&it: &Cell| is_in_reach(grid, cell, it) && !is_floor(grid, it);
    [cell].into_iter().chain(furniture.filter(in_reach))
}

/// Whether a march can end in `cell`, and the party stays there.
fn is_free(quest: &Quest, cell: Cell) -> bool {
    quest.actor_at(cell).is_none() && !quest.has_teleporter(cell)
}

fn march_to(quest: &Quest, leader: &Actor, fits: impl Fn(Cell) -> bool) -> Option<Command> {
    let fits = |cell| fits(cell) && is_free(quest, cell);
    let to = *quest.way(leader, u32::MAX, false, fits)?.last()?;
    Some(Command::March { who: leader.id, to })
}

/// Takes the nearest treasure, frees a captive, or else leaves.
fn fetch_or_leave(
    quest: &Quest,
    party: &[&Actor],
    shuns: impl Fn(Cell) -> bool,
) -> Option<Command> {
    errands(quest, party.first()?.cell).filter(|&cell| !shuns(cell)).find_map(|cell| {
        party.iter().find_map(|it| allowed(quest, Command::Use { who: it.id, cell }))
    })
}

/// The cells of treasures and captives, nearest to `from` first, and then the open ways out.
fn errands(quest: &Quest, from: Cell) -> impl Iterator<Item = Cell> {
    let features = quest.features().filter(|&(index, feature, knowledge)| {
        knowledge == Knowledge::Known && feature.yields() && quest.lock_on(index).is_none()
    });
    let captives = quest.actors().filter(|it| it.status == Status::Bound).map(|it| it.cell);
    let mut cells: Vec<_> =
        features.map(|(_, feature, _)| feature.cell()).chain(captives).collect();
    cells.sort_by_key(|&cell| distance(cell, from));
    cells.into_iter().chain(quest.exits().filter(|_| quest.may_leave()))
}

/// What `actor` does to get on with the quest in one turn, under fire that it can't answer.
pub(super) fn press_on(quest: &Quest, actor: &Actor) -> Option<Command> {
    let (who, grid) = (actor.id, quest.dungeon().grid());
    fetch_or_leave(quest, &[actor], |_| false).or_else(|| {
        let errands = Vec::from_iter(errands(quest, actor.cell));
        let is_by_errand = |cell| errands.iter().any(|&it| is_in_reach(grid, cell, it));
        let path = quest.way(actor, u32::MAX, false, is_by_errand);
        let path = path.or_else(|| way_onward(quest, actor, |_| false))?;
        let cell = path.last().copied().unwrap_or(actor.cell);
        let opening = door_at(quest, cell).map(|side| Command::Open { who, cell, side });
        let near = path.into_iter().take(actor.steps as usize).rev();
        let moves = near.map(|to| Command::Move { who, to });
        opening.into_iter().chain(moves).find_map(|it| allowed(quest, it))
    })
}

/// The side of `cell` on which there is a door that the party can open.
fn door_at(quest: &Quest, cell: Cell) -> Option<Direction> {
    let doors = quest.board.info(cell).closed_doors;
    let mut sides = Direction::ALL.into_iter();
    sides.find(|&side| doors & bit(side) != 0 && quest.missing_key(cell, side).is_none())
}

/// Goes to the nearest closed door, edge of the unknown, objective or monster.
fn advance(
    quest: &Quest,
    leader: &Actor,
    party: &[&Actor],
    shuns: impl Fn(Cell) -> bool,
) -> Option<Command> {
    let cell = way_onward(quest, leader, shuns)?.last().copied().unwrap_or(leader.cell);
    match door_at(quest, cell) {
        Some(side) => {
            party.iter().find_map(|it| allowed(quest, Command::Open { who: it.id, cell, side }))
        }
        None => Some(Command::March { who: leader.id, to: cell }),
    }
}

fn way_onward(quest: &Quest, leader: &Actor, shuns: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
    let grid = quest.dungeon().grid();
    let borders_unknown = |cell: Cell| {
        let is_unknown = |beyond| !quest.has_seen(beyond) && is_in_sight(grid, cell, beyond);
        Direction::ALL.into_iter().any(|side| is_unknown(grid.beyond(cell, side)))
            || grid.ladder_ends(cell).any(is_unknown)
    };
    let tasks = quest.tasks().into_iter().filter_map(|task| task.cell);
    let tasks = tasks.filter(|&cell| quest.features_at(cell).is_empty() || quest.is_to_reach(cell));
    let targets: Vec<_> = tasks.chain(quest.foes().map(|foe| foe.cell)).collect();
    let is_sought =
        |cell| borders_unknown(cell) || targets.iter().any(|&it| is_in_reach(grid, cell, it));
    let fits = |cell| {
        !shuns(cell) && (door_at(quest, cell).is_some() || is_sought(cell) && is_free(quest, cell))
    };
    quest.way(leader, u32::MAX, false, fits)
}

/// Disarms the first known trap that `command` would run into, if anyone healthy can.
fn disarming_first(quest: &Quest, party: &[&Actor], command: Command) -> Option<Command> {
    quest.traps().find(|trap| trap.is_armed)?;
    let used = if let Command::Use { cell, .. } = command { Some(cell) } else { None };
    let mut cells = quest.validate(command).ok()?.path.into_iter().chain(used);
    let cell = cells.find(|&cell| quest.armed_trap(cell).is_some())?;
    let mut healthy = party.iter().filter(|it| it.body >= HEALTHY);
    healthy.find_map(|it| allowed(quest, Command::Disarm { who: it.id, cell }))
}
