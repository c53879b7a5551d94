//! What quests add to the engine: their section, lint, stocking and edits.

mod edit;
mod handout;
mod lint;
mod pack;
pub mod rosters;
mod stocking;

use std::path::Path;

use super::data::{Campaign, Creature, Exit, MAX_GOLD, MAX_LEVEL};
use crate::catalog::{Catalog, GameError};
use crate::dungeon::plugin::Handout;
use crate::dungeon::{Count, Difficulty, Dungeon, GamePlugin, LintReport, Pin, Reference, Target};
use crate::game::limits::{at_most, position_of, within};
use crate::grid::Cell;
use crate::words::titled;

pub(crate) use super::data::QuestSettings as Settings;
pub use edit::{QuestEdit, likely_targets};
pub use stocking::stock;

const MAX_OBJECTIVES: usize = 64;

impl GamePlugin for Settings {
    type Pack = pack::QuestPack;

    fn validate(&self, dungeon: &Dungeon) -> Result<(), GameError> {
        let purses = [("gold", self.reward.gold), ("kit", self.kit.unwrap_or(0))];
        at_most(self.objectives.len(), MAX_OBJECTIVES, "objectives")
            .and(within("the quest", purses.map(|(name, gold)| (name, gold, 0..=MAX_GOLD))))
            .and(within("the quest", self.level.map(|level| ("level", level, 1..=MAX_LEVEL))))
            .and_then(|()| dungeon.quest_config().validate())
            .map_err(GameError::new)
    }

    fn pins(&self) -> Vec<Pin> {
        let pins = self.rooms.iter().map(|room| {
            let parts = [("On entering", &room.entering), ("On searching", &room.searching)];
            let said = Vec::from_iter(parts.into_iter().filter_map(|(when, it)| titled(when, it)));
            Pin { cell: room.cell, noun: "room text", text: Some(said.join("\n")) }
        });
        pins.collect()
    }

    fn move_pins(&mut self, to: &dyn Fn(Cell) -> Option<Cell>) {
        self.rooms.retain_mut(|room| to(room.cell).map(|cell| room.cell = cell).is_some());
    }

    fn paste(&mut self, clip: &Self) {
        let new = Vec::from_iter(clip.rooms.iter().filter(|it| !self.rooms.contains(it)).cloned());
        self.rooms.extend(new);
    }

    fn retain_references(&mut self, keep: &mut dyn FnMut(Reference<'_>) -> bool) {
        let creatures = self.heroes.iter_mut().chain(&mut self.monsters).chain(&mut self.captives);
        let looks =
            creatures.map(|it| &mut it.look).chain(self.traps.iter_mut().map(|it| &mut it.name));
        looks.for_each(|name| _ = keep(Reference { target: Target::Kind, name, owner: "look" }));
        let mut keep =
            |name: &mut String, owner| keep(Reference { target: Target::Element, name, owner });
        // A creature with stats of its own is named by its figure's id. The stats outlive the figure.
        let unique = self.monsters.iter().filter(|it| it.name != it.look);
        let unique = Vec::from_iter(unique.map(|it| it.name.clone()));
        let summoned = self.monsters.iter_mut().flat_map(Creature::summoned_mut);
        let sent = summoned.chain(&mut self.wanderer);
        sent.filter(|it| unique.contains(it)).for_each(|name| _ = keep(name, "creature"));
        let own =
            self.monsters.iter_mut().chain(&mut self.captives).filter(|it| it.name != it.look);
        own.for_each(|creature| _ = keep(&mut creature.name, "creature"));
        self.objectives.retain_mut(|objective| keep(&mut objective.target, "objective"));
        if let Exit::At(id) = &mut self.exit
            && !keep(id, "exit")
        {
            self.exit = Exit::AnyStairs;
        }
    }

    fn adopt_uses(&mut self, catalog: &Catalog, name: &str) {
        for pack in catalog.game_data().iter().rev().map(|sections| &sections.quest) {
            for (own, theirs) in
                [(&mut self.heroes, &pack.heroes), (&mut self.monsters, &pack.monsters)]
            {
                for creature in
                    theirs.iter().filter(|it| it.look.to_lowercase() == name.to_lowercase())
                {
                    let is_own = position_of(own, &creature.name, |it| &it.name).is_some();
                    own.extend((!is_own).then(|| creature.clone()));
                }
            }
        }
    }

    fn counts(&self) -> Vec<Count> {
        vec![Count { noun: "objective", count: self.objectives.len() }]
    }

    fn looks(&self, dungeon: &Dungeon) -> Vec<String> {
        super::looks::of(dungeon)
    }

    fn lint(&self, dungeon: &Dungeon, report: &mut LintReport) {
        lint::check(dungeon, report.lint("unfinishable-quest"));
    }

    fn handout<'a>(&self, dungeon: &'a Dungeon) -> Option<Box<dyn Handout + 'a>> {
        Some(Box::new(handout::QuestHandout::of(dungeon)))
    }

    fn explain_own_file(&self, path: &Path) -> Option<&'static str> {
        let cause = "it is a campaign, not a dungeon: give one of its quests";
        Campaign::is_named_by(path).then_some(cause)
    }

    /// A whole quest has no route.
    fn stock(
        &self,
        dungeon: &mut Dungeon,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<(), GameError> {
        dungeon.routes_mut().clear();
        stock(dungeon, difficulty, seed).map_err(GameError::new)
    }
}
