//! Taking, drinking, wearing and handing over.

use super::features::{FeatureKind, Knowledge, Loot};
use super::party::earn;
use super::{ActorId, Event, Quest, Team, Tone};
use crate::catalog::title;
use crate::game::quest::data::Gear;
use crate::grid::{Cell, Trait};
use crate::world::ElementId;

impl Quest {
    pub(super) fn use_cell(&mut self, who: ActorId, cell: Cell) {
        self.at_mut(who).face(cell);
        let could_leave = self.can_leave_by(cell);
        if self.at(who).team == Team::Hero {
            let signs: Vec<_> = self.signs(self.at(who).cell, cell).map(str::to_owned).collect();
            signs.iter().for_each(|text| self.tell(cell, text));
            let controls = self.controls_at(cell);
            for index in self.features_at(cell) {
                if self.lock_on(index).is_none() && self.at(who).is_standing() {
                    self.take(who, index);
                }
            }
            self.free_captives(who);
            controls.into_iter().for_each(|id| self.use_control(who, id));
        }
        if could_leave && self.at(who).is_standing() {
            self.leave(who);
        } else if self.at(who).is_standing() {
            self.take_teleporter(who, cell);
        }
    }

    fn use_control(&mut self, who: ActorId, id: ElementId) {
        if self.level.element(id).is_some_and(|it| it.has(Trait::Switch)) {
            self.say_of(who, Tone::Plain, "pulls a lever");
        }
        self.run_rules(Some(who), |it| it.use_element(id));
    }

    /// Takes what lies in the open where `who` stands.
    pub(super) fn pick_up(&mut self, who: ActorId) {
        let cell = self.at(who).cell;
        for index in self
            .features_that(Knowledge::Known, |it| it.kind == FeatureKind::Prize && it.covers(cell))
        {
            self.take(who, index);
        }
    }

    /// Takes a treasure, or empties a chest.
    pub(super) fn take(&mut self, who: ActorId, index: usize) {
        let layout = self.layout.clone();
        let feature = &layout.features[index];
        let (cell, loot) = (feature.cell(), Loot::of(&feature.element));
        let is_bare = loot.gold == 0 && loot.item.is_none() && loot.key.is_none();
        self.learn(index, Knowledge::Spent);
        let id = feature.element.properties().id.as_deref();
        if feature.kind == FeatureKind::Chest {
            self.events.push(Event::ChestOpened { who, cell });
            let is_empty = is_bare && loot.text.is_empty() && id.is_none();
            let deed = if is_empty { "opens an empty chest" } else { "opens a chest" };
            self.say_of(who, Tone::Plain, deed);
        } else if !feature.element.has(Trait::Key) && (is_bare || id.is_some()) {
            let item = title(id.unwrap_or(feature.element.kind().name()));
            self.say_of(who, Tone::Good, format!("takes {item}"));
            self.events.push(Event::ItemFound { who, cell, item });
        }
        self.collect(who, cell, loot);
        if feature.kind == FeatureKind::Chest {
            self.spring_traps(who, cell, true);
            self.run_rules(Some(who), |it| it.opened(feature.id));
        } else {
            self.run_rules(Some(who), |it| it.taken(feature.id));
        }
    }

    pub(super) fn collect(&mut self, who: ActorId, cell: Cell, loot: Loot) {
        self.tell(cell, &loot.text);
        if loot.gold > 0 {
            self.state.gold = earn(self.state.gold, loot.gold);
            self.events.push(Event::GoldFound { who, cell, gold: loot.gold });
            self.say_of(who, Tone::Good, format!("finds {} gold", loot.gold));
        }
        if let Some(item) = loot.item.and_then(|name| self.config().item(&name).cloned()) {
            self.events.push(Event::ItemFound { who, cell, item: item.title() });
            self.say_of(who, Tone::Good, format!("finds: {}", item.title()));
            self.at_mut(who).sheet.receive(item);
        }
        if let Some(key) = loot.key {
            self.events.push(Event::KeyFound { who, cell, key: key.clone() });
            self.say_of(who, Tone::Good, format!("finds the key \"{key}\""));
            self.state.keys.add(key);
        }
    }

    pub(super) fn drink(&mut self, who: ActorId, index: usize) {
        let potion = self.at_mut(who).sheet.items.remove(index).item;
        self.events.push(Event::Drank { who, item: potion.title() });
        self.say_of(who, Tone::Plain, format!("drinks: {}", potion.title()));
        if let Gear::Potion(effect) = potion.gear {
            self.apply_effect(who, effect, who);
        }
    }

    pub(super) fn equip(&mut self, who: ActorId, index: usize) {
        self.at_mut(who).sheet.wear(index);
        let deed = format!("takes up: {}", self.at(who).sheet.items[index].item.title());
        self.say_of(who, Tone::Plain, deed);
    }

    pub(super) fn give(&mut self, who: ActorId, index: usize, to: ActorId) {
        let item = self.at_mut(who).sheet.items.remove(index).item;
        self.say_of(who, Tone::Plain, format!("gives {}: {}", self.at(to).title(), item.title()));
        self.at_mut(to).sheet.receive(item);
    }
}
