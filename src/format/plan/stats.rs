//! The names and the numbers of a plan's creatures and traps, for playing it at a table.

use rustc_hash::FxHashSet;

use super::icon;
use crate::dungeon::{Dungeon, Mode};
use crate::game::quest::data::{Creature, QuestConfig, Trap};
use crate::grid::{Area, Element, Trait};
use crate::words::counted;

pub struct Stats<'a> {
    dungeon: &'a Dungeon,
    /// None in tower defense, whose figures have other numbers.
    numbers: Option<QuestConfig>,
}

/// The creature that a figure is.
#[derive(Clone, Copy)]
pub struct FigureRole<'a> {
    pub creature: &'a Creature,
    pub is_captive: bool,
}

impl<'a> Stats<'a> {
    pub fn of(dungeon: &'a Dungeon) -> Self {
        let numbers = (dungeon.mode() != Mode::Defense).then(|| dungeon.quest_config());
        Self { dungeon, numbers }
    }

    /// The role of `element`, if that has another name than its kind, as a chief has.
    pub fn named(&self, element: &Element) -> Option<FigureRole<'_>> {
        self.role(element).filter(|role| !self.is_title_of_kind(&role.creature.title(), element))
    }

    /// "Orc", or "Snig (orc)".
    pub fn title(&self, element: &Element) -> String {
        let kind = icon::title(element.kind(), self.dungeon.catalog());
        match self.named(element) {
            Some(role) => format!("{} ({})", role.creature.title(), kind.to_lowercase()),
            None => kind,
        }
    }

    /// One for each creature and trap in `area`, and for the wandering monster.
    pub fn paragraphs(&self, area: Area) -> Vec<String> {
        let Some(numbers) = &self.numbers else { return Vec::new() };
        let (grid, mut seen) = (self.dungeon.grid(), FxHashSet::default());
        let blocks = area.cells().map(|cell| grid.block(cell));
        let blocks = blocks.filter(|it| it.holds(Trait::Figure) || it.holds(Trait::Trap));
        let (mut creatures, mut traps) = (Vec::new(), Vec::new());
        for (_, element) in blocks.filter(|&it| seen.insert(it)).flat_map(|it| it.elements()) {
            creatures.extend(self.role(element).map(|role| role.creature));
            traps.extend(numbers.trap_of(element).map(|trap| of_trap(&self.title(element), trap)));
        }
        let wanderer = self.dungeon.quest().wanderer.as_deref();
        creatures.extend(wanderer.and_then(|name| numbers.monster(name)));
        let mut lists = [creatures.into_iter().map(of_creature).collect(), traps];
        for list in &mut lists {
            list.sort();
            list.dedup();
        }
        lists.concat()
    }

    fn role(&self, element: &Element) -> Option<FigureRole<'_>> {
        let numbers = self.numbers.as_ref().filter(|_| element.has(Trait::Figure))?;
        let creature = numbers.captive_of(element).or_else(|| numbers.monster_of(element))?;
        Some(FigureRole { creature, is_captive: element.has(Trait::Captive) })
    }

    fn is_title_of_kind(&self, title: &str, element: &Element) -> bool {
        title.eq_ignore_ascii_case(&icon::title(element.kind(), self.dungeon.catalog()))
    }
}

fn of_creature(creature: &Creature) -> String {
    let Creature { about, pace, attack, defend, body, mind, .. } = creature;
    let pace = if *pace == 0 { "by dice".to_owned() } else { pace.to_string() };
    let numbers =
        format!("move {pace}, attack {attack}, defend {defend}, body {body}, mind {mind}");
    format!("{}: {numbers}. {about}", creature.title()).trim_end().to_owned()
}

fn of_trap(title: &str, trap: &Trap) -> String {
    let wounds = counted(trap.wounds as usize, "wound");
    let dice = if trap.dice == 1 { "1 die".to_owned() } else { format!("{} dice", trap.dice) };
    let harm = match (trap.wounds, trap.dice) {
        (_, 0) => wounds,
        (0, _) => format!("a wound for each skull on {dice}"),
        _ => format!("{wounds}, and one more for each skull on {dice}"),
    };
    format!("{title}: {harm}. {}", trap.text).trim_end().to_owned()
}
