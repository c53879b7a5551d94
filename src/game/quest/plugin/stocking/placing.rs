//! Puts the stock in the lairs: more and worse the farther they are from the start.

use super::lairs::{self, Lair, MOST_CELLS};
use super::{Budget, STOCK};
use crate::dungeon::Dungeon;
use crate::file;
use crate::game::quest::data::{Creature, Goal, Objective, QuestConfig, RoomText};
use crate::game::quest::{Survey, danger};
use crate::grid::{Cell, Direction, Element, Properties, Trait, Zone};
use crate::random::Random;

/// The floor that a budget's danger is stated for.
const USUAL_CELLS: u32 = 400;
/// About how much danger waits in one lair.
const DANGER_OF_A_LAIR: u32 = 10;

pub(super) struct Stocker<'a> {
    dungeon: &'a mut Dungeon,
    config: QuestConfig,
    lairs: Vec<Lair>,
    /// The square root of its floor over [`USUAL_CELLS`], as a percentage.
    scale: u32,
    random: Random,
}

impl<'a> Stocker<'a> {
    pub fn new(dungeon: &'a mut Dungeon, survey: &Survey, random: Random) -> Self {
        let scale = (survey.cells.len().min(MOST_CELLS) as u32 * 10_000 / USUAL_CELLS).isqrt();
        let (config, lairs) = (dungeon.quest_config(), lairs::find(dungeon.grid(), survey));
        Self { dungeon, config, lairs, scale, random }
    }

    pub fn fill(mut self, budget: &Budget, percent: u32) {
        let Some(band) = self.random.pick(&STOCK.bands) else { return };
        let monsters = band.monsters.iter().filter_map(|name| self.config.monster(name));
        let mut monsters: Vec<_> = monsters.cloned().collect();
        monsters.sort_by_key(Creature::danger);
        let total = budget.danger * self.scale / 100 * percent / 100;
        let dens = self.choose_dens((total / DANGER_OF_A_LAIR).max(1) as usize);
        let champion = budget.champion.min(total / 3);
        if self.dungeon.quest().objectives.is_empty() {
            let bosses = band.bosses.iter().filter_map(|name| self.config.monster(name));
            let bosses = Vec::from_iter(
                bosses.filter(|it| 100 * it.danger() <= budget.boss * total).cloned(),
            );
            let strongest =
                monsters.iter().rfind(|it| it.danger() <= champion).or(monsters.first());
            let leader = self.random.pick(&bosses).or(strongest);
            let name = self.random.pick(&band.leaders);
            self.set_objectives(&dens, leader.zip(name));
        }
        let mut left = total.saturating_sub(danger(self.dungeon));
        for (done, &den) in dens.iter().enumerate() {
            let (ahead, depth) =
                ((dens.len() - done) as u32, 100 * done as u32 / dens.len() as u32);
            let share = (left / ahead * (70 + depth / 2) / 100).max(2);
            let strongest = 4 + champion * depth / 100;
            left = left.saturating_sub(self.populate(den, &monsters, share, strongest));
        }
        self.lay_traps(budget.traps * self.scale / 100);
        self.hide_treasure(&dens);
        self.write_texts(&dens);
        let quest = self.dungeon.quest_mut();
        quest.kit = Some(budget.kit * self.scale.max(100) / 100);
        quest.wanderer = quest.wanderer.take().or(monsters.first().map(|it| it.name.clone()));
        if quest.reward == Default::default() {
            quest.reward.gold = budget.reward;
        }
    }

    /// The places of `count` lairs, rooms before patches, in the order in which they are reached.
    fn choose_dens(&mut self, count: usize) -> Vec<usize> {
        let mut dens: Vec<_> = (0..self.lairs.len()).collect();
        self.random.shuffle(&mut dens);
        dens.sort_by_key(|&den| !self.lairs[den].is_room);
        dens.truncate(count);
        dens.sort_unstable();
        dens
    }

    /// Puts an element of `kind` in the farther part of a lair, if there is room.
    fn put(
        &mut self,
        lair: usize,
        kind: &str,
        describe: impl FnOnce(&mut Properties),
    ) -> Option<Cell> {
        let cells = &mut self.lairs[lair].cells;
        let (entrance, last) = (*cells.first()?, cells.len() as i32 - 1);
        let cell = cells.remove(self.random.range((last + 1) / 3..=last) as usize);
        let apart = |side| {
            let next = cell.step(side);
            next.x.abs_diff(entrance.x).pow(2) + next.y.abs_diff(entrance.y).pow(2)
        };
        let element = Element::new(self.dungeon.catalog().kind(kind)).with_properties(describe);
        let facing = Direction::ALL.into_iter().min_by_key(|&side| apart(side))?;
        let (zone, element) = match element.has(Trait::Marker) {
            true => (Zone::Top, element),
            false => (Zone::Center, element.with_facing(facing)),
        };
        self.dungeon.grid_mut().place(cell, zone, element).then_some(cell)
    }

    /// Puts monsters of up to `share` danger in a lair, none above `strongest`, and returns the sum.
    fn populate(&mut self, lair: usize, monsters: &[Creature], share: u32, strongest: u32) -> u32 {
        let (mut sum, room) = (0, self.lairs[lair].cells.len().div_ceil(3).min(6));
        for _ in 0..room {
            let fit = monsters.partition_point(|it| it.danger() <= strongest.min(share - sum));
            let Some(monster) = self.random.pick(&monsters[..fit]) else { break };
            sum += self.put(lair, &monster.look, |_| ()).map_or(0, |_| monster.danger());
        }
        sum
    }

    /// A leader to kill in the last den, and a relic or a captive in the one before.
    fn set_objectives(&mut self, dens: &[usize], leader: Option<(&Creature, &String)>) {
        let (Some(&last), Some((leader, name))) = (dens.last(), leader) else { return };
        let mut orders = Vec::new();
        if let Some(id) = self.add_objective(last, &leader.look, name, Goal::Kill) {
            orders.push(format!("Kill {name}"));
            let own = Creature { name: id, ..leader.clone() };
            self.dungeon.quest_mut().monsters.push(own);
        }
        let (goal, kind, names, order) = match self.random.chance(60) {
            true => (Goal::Fetch, STOCK.relic.clone(), &STOCK.relics, "Bring back"),
            false => {
                (Goal::Escort, self.config.captives[0].look.clone(), &STOCK.captives, "Rescue")
            }
        };
        if let Some(name) = self.random.pick(names)
            && self.add_objective(dens[dens.len().saturating_sub(2)], &kind, name, goal).is_some()
        {
            orders.push(format!("{order} {name}"));
        }
        let story = self.dungeon.story().to_owned();
        let quest = self.dungeon.quest_mut();
        if quest.opening.is_empty() {
            quest.opening = format!("{story} {}.", orders.join(". ")).trim().to_owned();
        }
        quest.objectives.iter_mut().zip(orders).for_each(|(it, order)| it.text = order);
    }

    /// Places the target of a new objective, and returns its id.
    fn add_objective(&mut self, lair: usize, kind: &str, name: &str, goal: Goal) -> Option<String> {
        let id = file::numbered(name).find(|id| self.dungeon.grid().find_id(id).is_none())?;
        self.put(lair, kind, |all| all.id = Some(id.clone()))?;
        self.dungeon.quest_mut().objectives.push(Objective::new(goal, &id));
        Some(id)
    }

    fn lay_traps(&mut self, count: u32) {
        let catalog = self.dungeon.catalog();
        let names = self.config.traps.iter().map(|trap| trap.name.clone());
        let kinds: Vec<_> = names.filter(|name| catalog.kind(name).has(Trait::Marker)).collect();
        for _ in 0..count.min(self.lairs.len() as u32) {
            let lair = self.random.below(self.lairs.len() as u32) as usize;
            // Where a lair is entered, everyone treads.
            if let Some(kind) = self.random.pick(&kinds)
                && !self.lairs[lair].cells.is_empty()
            {
                let (cell, kind) =
                    (self.lairs[lair].cells.remove(0), self.dungeon.catalog().kind(kind));
                self.dungeon.grid_mut().place(cell, Zone::Top, kind);
            }
        }
    }

    /// Gold in each chest that has nothing to take, and something hidden in every other room.
    fn hide_treasure(&mut self, dens: &[usize]) {
        let is_bare = |all: &Properties| all.gold.is_none() && all.item.is_none();
        let chests =
            self.dungeon.grid().find(Trait::Container).filter(|it| is_bare(it.1.properties()));
        for place in chests.map(|it| it.0).collect::<Vec<_>>() {
            let gold = Some(10 * self.random.range(2..=8) as u32);
            self.dungeon.grid_mut().alter(place, |it| it.with_properties(|all| all.gold = gold));
        }
        for (count, &den) in dens.iter().enumerate().skip(1).step_by(2) {
            let gold = 10 * self.random.range(3..=9) as u32;
            let kind = if self.lairs[den].is_room { &STOCK.cache } else { &STOCK.treasure };
            self.put(den, kind, |all| match count % 4 {
                1 => all.item = Some(STOCK.potion.clone()),
                _ => all.gold = Some(gold),
            });
        }
    }

    fn write_texts(&mut self, dens: &[usize]) {
        let mut texts: Vec<_> = STOCK.lairs.iter().collect();
        self.random.shuffle(&mut texts);
        let cells = dens.iter().rev().step_by(2).filter_map(|&den| self.lairs[den].cells.first());
        let rooms = cells.zip(self.random.pick(&STOCK.last_lair).into_iter().chain(texts));
        let rooms =
            rooms.map(|(&cell, text)| RoomText { entering: text.clone(), ..RoomText::new(cell) });
        let quest = self.dungeon.quest_mut();
        if quest.rooms.is_empty() {
            quest.rooms.extend(rooms);
        }
        if quest.closing.is_empty() {
            quest.closing = self.random.pick(&STOCK.closing).cloned().unwrap_or_default();
        }
    }
}
