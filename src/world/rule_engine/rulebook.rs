//! One level's rules, indexed by their events, with the elements and areas that they name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Conversation, RuleState};
use crate::dungeon::{Action, Dialogue, Dungeon, Named, Rule, Trigger};
use crate::grid::{Cell, Direction, Element, Place, Trait};
use crate::world::{ElementId, Level, LevelId};

/// The lock of a door that rules move. No key has this name, since none can be typed.
pub(crate) const BARRED: &str = "\0barred";

#[derive(Clone, Debug, Default)]
pub(crate) struct Rulebook {
    pub(super) rules: Arc<Vec<Rule>>,
    pub(super) dialogues: Arc<Vec<Dialogue>>,
    dialogue_by_name: FxHashMap<String, usize>,
    by_trigger: FxHashMap<Trigger, Vec<usize>>,
    ids: FxHashMap<String, ElementId>,
    /// The elements that rules name or that start hidden, as they were designed.
    elements: BTreeMap<ElementId, Element>,
    switched: BTreeSet<ElementId>,
    hideable: BTreeSet<ElementId>,
    spawners: BTreeSet<ElementId>,
    /// How often each element is named, other than as the event that it is used.
    mentions: FxHashMap<ElementId, usize>,
    /// The elements and areas that can be entered or left, and the cells that each covers.
    zones: Vec<String>,
    zones_by_cell: FxHashMap<Cell, SmallVec<[u32; 2]>>,
    area_middles: FxHashMap<String, Cell>,
    /// The intervals of [`Trigger::Every`], in milliseconds.
    pub(super) intervals: Vec<u32>,
}

impl Rulebook {
    pub fn new(dungeon: &Dungeon) -> Self {
        let (rules, dialogues) = (&dungeon.details().rules, &dungeon.details().dialogues);
        let mut book =
            Self { rules: rules.clone(), dialogues: dialogues.clone(), ..Self::default() };
        for (index, dialogue) in dialogues.iter().enumerate() {
            book.dialogue_by_name.entry(dialogue.name.clone()).or_insert(index);
        }
        for (index, rule) in rules.iter().enumerate() {
            let listed = book.by_trigger.entry(normalised(&rule.when)).or_default();
            if let (Trigger::Every(interval), true) = (&rule.when, listed.is_empty()) {
                book.intervals.push(*interval);
            }
            listed.push(index);
        }
        book.find_elements(dungeon);
        book.find_areas(dungeon);
        book
    }

    fn find_elements(&mut self, dungeon: &Dungeon) {
        let mut names = FxHashSet::default();
        dungeon.rule_names(|named, name| {
            names.extend(matches!(named, Named::Element | Named::Place).then_some(name));
        });
        for (place, element) in dungeon.grid().elements_with_properties() {
            let (id, properties) = (ElementId::designed_at(place), element.properties());
            let name = properties.id.as_ref().filter(|it| names.contains(it));
            let name = name.filter(|&it| !self.ids.contains_key(it));
            if name.is_some() || properties.starts_hidden {
                self.elements.insert(id, element.clone());
            }
            self.ids.extend(name.map(|name| (name.clone(), id)));
            self.hideable.extend(properties.starts_hidden.then_some(id));
        }
        dungeon.rule_names(|_, name| {
            self.ids
                .get(name)
                .into_iter()
                .for_each(|&id| *self.mentions.entry(id).or_default() += 1);
        });
        for rule in dungeon.rules() {
            if let Trigger::Used(name) = &rule.when {
                self.ids
                    .get(name)
                    .into_iter()
                    .for_each(|id| _ = self.mentions.get_mut(id).map(|it| *it -= 1));
            }
        }
        for action in dungeon.actions() {
            self.switched.extend(action.switched().and_then(|name| self.ids.get(name)));
            match action {
                Action::Show(name) | Action::Hide(name) => self.hideable.extend(self.ids.get(name)),
                Action::Spawn(name) => self.spawners.extend(self.ids.get(name)),
                _ => {}
            }
        }
    }

    fn find_areas(&mut self, dungeon: &Dungeon) {
        let mut objects = FxHashMap::<&str, Vec<_>>::default();
        for object in dungeon.objects().filter(|it| !self.rules.is_empty() && !it.name.is_empty()) {
            objects.entry(&object.name).or_default().push(object);
        }
        let areas = |name: &str| objects.get(name).into_iter().flatten();
        let mut seen = FxHashSet::default();
        for rule in dungeon.rules() {
            let (Trigger::Entered(name) | Trigger::Left(name)) = &rule.when else { continue };
            if !seen.insert(name) {
                continue;
            }
            let cells = match self.ids.get(name) {
                Some(id) => {
                    Vec::from_iter(dungeon.grid().whole(id.designed()).iter().map(|it| it.cell))
                }
                None => Vec::from_iter(areas(name).flat_map(|it| dungeon.area_cells(it))),
            };
            let zone = self.zones.len() as u32;
            self.zones.push(name.clone());
            for cell in cells {
                let zones = self.zones_by_cell.entry(cell).or_default();
                zones.extend((zones.last() != Some(&zone)).then_some(zone));
            }
        }
        for action in dungeon.actions() {
            if let Action::Teleport(name) = action
                && let Some(area) = areas(name).next()
            {
                self.area_middles.insert(name.clone(), dungeon.placed(area).nearest_cell());
            }
        }
    }

    /// Whether it changes nothing about play.
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.elements.is_empty()
    }

    /// Locks the doors that rules move, so that no search leads through them while they are closed.
    pub fn bar_doors(&self, level: &mut Level) {
        for &id in self.switched.iter().filter(|&&id| self.is_barred(id)) {
            level.alter(id, |door| door.with_properties(|all| all.lock = Some(BARRED.to_owned())));
        }
    }

    /// Whether a rule opens, closes or toggles it.
    pub fn is_switched(&self, id: ElementId) -> bool {
        self.switched.contains(&id)
    }

    /// A copy of its `dungeon` before any rule has run: doors barred, and hidden things gone.
    pub fn first_state(&self, dungeon: &Dungeon) -> Level {
        let mut level = Level::new(dungeon.clone());
        self.bar_doors(&mut level);
        RuleState::default().apply(self, LevelId::default(), &mut level);
        level
    }

    pub fn is_barred(&self, id: ElementId) -> bool {
        self.switched.contains(&id) && self.designed(id).is_some_and(|it| it.has(Trait::Door))
    }

    /// Whether it starts hidden, or a rule shows or hides it.
    pub fn can_hide(&self, id: ElementId) -> bool {
        self.hideable.contains(&id)
    }

    /// Whether it stands in the way, and may be hidden.
    pub fn is_removable_obstacle(&self, id: ElementId) -> bool {
        let obstacles = [Trait::BlocksWalking, Trait::Figure, Trait::Door];
        self.can_hide(id)
            && self.designed(id).is_some_and(|it| obstacles.iter().any(|&one| it.has(one)))
    }

    pub fn spawns_from(&self, id: ElementId) -> bool {
        self.spawners.contains(&id)
    }

    /// Whether play can change where one can walk.
    pub fn changes_map(&self) -> bool {
        !self.hideable.is_empty() || self.switched.iter().any(|&id| self.is_barred(id))
    }

    /// The element that rules mean by `name`.
    pub fn id(&self, name: &str) -> Option<ElementId> {
        self.ids.get(name).copied()
    }

    /// What rules call an element, if they name it. It must be the anchor.
    pub fn name(&self, id: ElementId) -> Option<&str> {
        let name = self.designed(id)?.properties().id.as_deref()?;
        (self.id(name) == Some(id)).then_some(name)
    }

    /// An element that rules name or that starts hidden, as it was designed.
    pub fn designed(&self, id: ElementId) -> Option<&Element> {
        self.elements.get(&id)
    }

    /// All of those.
    pub fn elements(&self) -> impl Iterator<Item = (ElementId, &Element)> {
        self.elements.iter().map(|(&id, element)| (id, element))
    }

    /// Whether a rule waits for the use of an element.
    pub fn is_used(&self, id: ElementId) -> bool {
        self.name(id).is_some_and(|name| self.waits_for(&Trigger::Used(name.to_owned())))
    }

    /// Whether it is a lever, and a rule may care which way it stands.
    pub fn is_watched_switch(&self, id: ElementId) -> bool {
        self.designed(id).is_some_and(|it| it.has(Trait::Switch))
            && self.mentions.get(&id) > Some(&0)
    }

    /// Every answer that a line can ever have.
    pub fn answers(&self, at: Conversation) -> impl Iterator<Item = Option<usize>> + use<> {
        let choices = self.dialogues[at.dialogue].lines[at.line].choices.len();
        (0..choices).map(Some).chain([None])
    }

    /// Whether an element, by its anchor, is on `level` and is a lever, a figure with something to
    /// say, or anything else whose use a rule waits for.
    pub fn can_use(&self, level: &Level, id: ElementId) -> bool {
        level.element(id).is_some_and(|it| {
            let speaks = it.has(Trait::Figure) && it.properties().text.is_some();
            it.has(Trait::Switch) || speaks || self.is_used(id)
        })
    }

    pub fn waits_for(&self, trigger: &Trigger) -> bool {
        !self.rules_for(trigger).is_empty()
    }

    /// Every event that a rule waits for, in the order of the rules.
    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        let is_first = |(index, rule): &(usize, &Rule)| self.rules_for(&rule.when)[0] == *index;
        self.rules.iter().enumerate().filter(is_first).map(|(_, rule)| &rule.when)
    }

    /// Where a teleport to `name` leads, and which neighbour to try first if that cell is filled.
    pub fn spot(&self, name: &str) -> Option<(Cell, Direction)> {
        let element = self.id(name).and_then(|id| Some((id.designed(), self.designed(id)?)));
        let element = element.map(|(Place { cell, zone, .. }, it)| (cell, it.facing_in(zone)));
        element.or_else(|| Some((*self.area_middles.get(name)?, Direction::default())))
    }

    /// The numbers of the elements and areas that `cell` is in, of those that rules watch.
    pub fn zones_at(&self, cell: Cell) -> &[u32] {
        self.zones_by_cell.get(&cell).map_or(&[], SmallVec::as_slice)
    }

    pub(super) fn zone_name(&self, zone: u32) -> &str {
        &self.zones[zone as usize]
    }

    pub(super) fn rules_for(&self, trigger: &Trigger) -> &[usize] {
        let found = match trigger {
            Trigger::KindDied(_) => self.by_trigger.get(&normalised(trigger)),
            _ => self.by_trigger.get(trigger),
        };
        found.map_or(&[], Vec::as_slice)
    }

    pub(super) fn dialogue(&self, name: &str) -> Option<usize> {
        self.dialogue_by_name.get(name).copied()
    }

    /// How many events may follow from one before the rules are taken to be in a loop.
    pub(super) fn most_events(&self) -> usize {
        256 + 4 * self.by_trigger.len()
    }
}

/// Kinds are named in any letter case.
fn normalised(trigger: &Trigger) -> Trigger {
    match trigger {
        Trigger::KindDied(kind) => Trigger::KindDied(kind.to_lowercase()),
        other => other.clone(),
    }
}
