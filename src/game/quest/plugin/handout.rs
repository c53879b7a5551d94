//! A quest's texts, and the stats of its creatures and traps, as a printed plan has them.

use rustc_hash::FxHashSet;

use crate::dungeon::plugin::{Character, Handout, KeyReference};
use crate::dungeon::{Dungeon, Mode};
use crate::game::quest::data::{
    Ability, Creature, Exit, QuestConfig, QuestSettings, Trap, counted_dice,
};
use crate::grid::{Area, Element, Trait};
use crate::words::{counted, readable, titled};

pub(super) struct QuestHandout<'a> {
    dungeon: &'a Dungeon,
    /// None in a dungeon for another game than this or walking, whose figures have other stats.
    config: Option<QuestConfig>,
}

impl<'a> QuestHandout<'a> {
    pub fn of(dungeon: &'a Dungeon) -> Self {
        let has_stats = matches!(dungeon.mode(), Mode::Quest | Mode::Walk);
        Self { dungeon, config: has_stats.then(|| dungeon.quest_config()) }
    }

    fn creature(&self, element: &Element) -> Option<&Creature> {
        let config = self.config.as_ref().filter(|_| element.has(Trait::Figure))?;
        config.captive_of(element).or_else(|| config.monster_of(element))
    }

    fn kind_title(&self, element: &Element) -> String {
        self.dungeon.catalog().title_of(element.kind())
    }
}

impl Handout for QuestHandout<'_> {
    fn heading(&self) -> &'static str {
        "Quest"
    }

    fn summary(&self, entry_of: &dyn Fn(&str) -> Option<KeyReference>) -> Vec<String> {
        let QuestSettings { opening, closing, objectives, reward, wanderer, .. } =
            self.dungeon.quest();
        let mut paragraphs = Vec::from_iter(titled("Read first", opening));
        paragraphs.extend(objectives.iter().map(|objective| {
            let target = entry_of(&objective.target);
            let order = match (objective.text.trim(), objective.goal, &target) {
                ("", verb, Some(target)) => format!("{verb} {}", target.title),
                ("", verb, None) => format!("{verb} the {}", objective.target),
                (text, ..) => text.to_owned(),
            };
            let place = target.map(|it| format!(" (see {})", it.number)).unwrap_or_default();
            format!("Objective: {order}{place}")
        }));
        let wanderer = wanderer.as_deref().map(readable).unwrap_or_default();
        paragraphs.extend(titled("Wandering monster", &wanderer));
        let gold = (reward.gold > 0).then(|| format!("{} gold", reward.gold));
        let prizes = gold.into_iter().chain(reward.items.iter().map(|it| readable(it)));
        paragraphs.extend(titled("Reward", &Vec::from_iter(prizes).join(", ")));
        paragraphs.extend(titled("Read on winning", closing));
        paragraphs
    }

    fn character(&self, element: &Element) -> Option<Character> {
        let creature = self.creature(element)?;
        let (title, is_ally) = (creature.title(), element.has(Trait::Captive));
        let is_proper_name = creature.name.starts_with(char::is_uppercase);
        let is_named = !title.eq_ignore_ascii_case(&self.kind_title(element));
        is_named.then_some(Character { title, is_proper_name, is_ally })
    }

    fn remarks(&self, id: &str) -> Vec<&'static str> {
        let QuestSettings { objectives, exit, .. } = self.dungeon.quest();
        let objective = objectives.iter().any(|it| it.target == id).then_some("An objective.");
        let exit = matches!(exit, Exit::At(at) if at == id).then_some("The way out.");
        objective.into_iter().chain(exit).collect()
    }

    /// The wandering monster is met anywhere.
    fn stats(&self, area: Area) -> Vec<String> {
        let Some(config) = &self.config else { return Vec::new() };
        let (grid, mut seen) = (self.dungeon.grid(), FxHashSet::default());
        let blocks = area.cells().map(|cell| grid.block(cell));
        let blocks = blocks.filter(|it| it.holds(Trait::Figure) || it.holds(Trait::Trap));
        let (mut creatures, mut traps) = (Vec::new(), Vec::new());
        for (_, element) in blocks.filter(|&it| seen.insert(it)).flat_map(|it| it.elements()) {
            creatures.extend(self.creature(element));
            traps.extend(config.trap_of(element).map(|it| of_trap(&self.kind_title(element), it)));
        }
        let wanderer = self.dungeon.quest().wanderer.as_deref();
        creatures.extend(wanderer.and_then(|name| config.monster(name)));
        let mut lists = [creatures.into_iter().map(of_creature).collect(), traps];
        for list in &mut lists {
            list.sort();
            list.dedup();
        }
        lists.concat()
    }
}

fn of_creature(creature: &Creature) -> String {
    let Creature { about, pace, attack, defend, body, mind, .. } = creature;
    let pace = if *pace == 0 { "by dice".to_owned() } else { pace.to_string() };
    let numbers =
        format!("move {pace}, attack {attack}, defend {defend}, body {body}, mind {mind}");
    let in_words = |it: &Ability| format!(" {}: {}", it.title(), it.describe());
    let mut text = format!("{}: {numbers}. {about}", creature.title()).trim_end().to_owned();
    text.extend(creature.abilities.iter().map(in_words));
    for phase in &creature.phases {
        text += &format!(" From body {} ({}):", phase.body(*body), phase.name);
        text.extend(phase.abilities.iter().map(in_words));
    }
    text
}

fn of_trap(title: &str, trap: &Trap) -> String {
    let wounds = counted(trap.wounds as usize, "wound");
    let dice = counted_dice(trap.dice, "");
    let harm = match (trap.wounds, trap.dice) {
        (_, 0) => wounds,
        (0, _) => format!("a wound for each skull on {dice}"),
        _ => format!("{wounds}, and one more for each skull on {dice}"),
    };
    format!("{title}: {harm}. {}", trap.text).trim_end().to_owned()
}
