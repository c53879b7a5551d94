//! Who takes part: the figures that are lifted off the map, and where the party starts.

use std::collections::BTreeSet;

use super::board::{Board, CellInfo, is_floor};
use super::features::Loot;
use super::teleports::other_end;
use super::{Actor, CharacterSheet, Party, StartError, Team};
use crate::game::quest::data::QuestConfig;
use crate::grid::{Cell, Direction, Element, Flood, Grid, Place, Trait};
use crate::path::{Mover, Pathfinder};
use crate::world::{Level, Rulebook};

/// Takes the heroes' figures, the monsters and the captives off the map, and returns the last two.
/// Their ids follow those of a party of `heroes`.
pub(super) fn lift(
    level: &mut Level,
    config: &QuestConfig,
    book: &Rulebook,
    heroes: usize,
    faults: &mut Vec<StartError>,
) -> Vec<Actor> {
    let (mut actors, mut taken) = (Vec::new(), BTreeSet::new());
    for (place, element) in level.grid().find(Trait::Figure) {
        let captive = config.captive_of(element).map(|creature| (Team::Captive, creature));
        let role = captive.or(config.monster_of(element).map(|it| (Team::Monster, it)));
        let cell = place.cell;
        if let Some((team, creature)) = role {
            let mut sheet = CharacterSheet::new(creature.clone());
            element.kind().name().clone_into(&mut sheet.creature.look);
            let actor = Actor::new(heroes + actors.len(), team, sheet, cell, element.facing());
            let origin = level.id(place).filter(|&id| book.designed(id).is_some());
            actors.push(Actor { loot: Loot::of(element), origin, ..actor });
            faults.extend((!taken.insert(cell)).then_some(StartError::SharedCell(cell)));
        } else if element.has(Trait::Monster) {
            faults.push(StartError::NoNumbers { kind: element.kind().name().to_owned(), cell });
        }
    }
    let has_stats = |it: &Element| config.captive_of(it).or(config.monster_of(it)).is_some();
    level.take_figures(|it| has_stats(it) || it.has(Trait::PartyStart));
    actors
}

/// The heroes at their starts: each at its own figure, or else at the next marker, or else as
/// near to the first as there is room. `original` has the figures that `grid` has lost.
pub(super) fn place_heroes(
    party: &Party,
    config: &QuestConfig,
    (original, grid, board): (&Grid, &Grid, &Board),
    mut taken: BTreeSet<Cell>,
) -> Result<Vec<Actor>, StartError> {
    let marks = original.find(Trait::Start).chain(original.find(Trait::PartyStart));
    let mut marks: Vec<(Cell, &Element)> = marks.map(|(place, it)| (place.cell, it)).collect();
    let by_stairs = || stairs(original).next().map(|(at, it)| (at.cell, it.facing()));
    let center = || Pathfinder::new(grid, Mover::Walker).center_of_largest_region();
    let first = (marks.first().map(|(cell, mark)| (*cell, mark.facing())).or_else(by_stairs))
        .or_else(|| center().map(|cell| (cell, Direction::default())))
        .ok_or(StartError::NoFloor)?;
    let mut claim = |fits: &dyn Fn(&Element) -> bool| {
        let (cell, mark) = marks.remove(marks.iter().position(|(_, mark)| fits(mark))?);
        Some((cell, mark.facing()))
    };
    let own = party.heroes.iter().map(|it| claim(&|mark| mark.kind().name() == it.creature.look));
    let own: Vec<_> = own.collect();
    let mut heroes = Vec::new();
    for (index, (sheet, own)) in party.heroes.iter().zip(own).enumerate() {
        let (near, facing) = own.or_else(|| claim(&|_| true)).unwrap_or(first);
        let cell = free_cell(grid, board, near, &taken).ok_or(StartError::NoRoom(near))?;
        taken.insert(cell);
        let schools = &sheet.creature.schools;
        let is_known = |school: &String| schools.iter().any(|it| it.eq_ignore_ascii_case(school));
        let spells = config.spells.iter().filter(|it| is_known(&it.school)).cloned().collect();
        heroes.push(Actor { spells, ..Actor::new(index, Team::Hero, sheet.clone(), cell, facing) });
    }
    Ok(heroes)
}

/// The stairs of `grid` that lead in and out, as a teleporter within the map does not.
pub(super) fn stairs(grid: &Grid) -> impl Iterator<Item = (Place, &Element)> {
    grid.find(Trait::Stairs).filter(|(_, it)| other_end(it).is_none())
}

/// The nearest floor to `near` that is not `taken`: on its side of any door, if there is room.
pub(super) fn free_cell(
    grid: &Grid,
    board: &Board,
    near: Cell,
    taken: &BTreeSet<Cell>,
) -> Option<Cell> {
    [false, true].into_iter().find_map(|passes_doors| {
        let mut flood = Flood::new(grid.area());
        flood.seed(near, ());
        let shut = |info: CellInfo| if passes_doors { info.locks } else { info.closed_doors };
        let mut reached = std::iter::from_fn(|| {
            let (cell, ()) = flood.pop()?;
            board.neighbours(cell, shut).for_each(|next| _ = flood.seed(next, ()));
            Some(cell)
        });
        reached.find(|&cell| is_floor(grid, cell) && !taken.contains(&cell))
    })
}
