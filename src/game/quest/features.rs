//! What lies about a quest's map to be found: chests, treasure, traps and secret doors. The map in
//! play shows each only as far as the heroes know it, so nothing hidden can leak from there.

use serde::{Deserialize, Serialize};

use super::Quest;
use crate::catalog::{Catalog, Fields, Group};
use crate::file::is_default;
use crate::game::quest::data::{QuestConfig, Trap};
use crate::grid::{Area, Cell, Element, Part, Side, Trait, Value};
use crate::world::{ElementId, Level, LevelId};

#[derive(Clone, Debug)]
pub(super) struct Feature {
    pub kind: FeatureKind,
    /// As the designer placed it.
    pub element: Element,
    pub id: ElementId,
    /// What rules know it by. Only an edge of a wide secret door has another than its own.
    pub anchor: ElementId,
    /// Each cell that it covers, the anchor first. A door has those that it stands between.
    covered: Vec<Cell>,
    /// What the map shows for each [`Knowledge`].
    looks: [Option<Element>; 3],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum FeatureKind {
    /// It may be locked.
    Chest,
    /// A treasure or a key that lies in the open.
    Prize,
    /// A treasure that only a search finds.
    Cache,
    /// On the floor, or in the chest that shares its place.
    Trap { config: Trap, is_in_chest: bool },
    /// One edge of a secret door.
    Secret,
}

/// Whether a feature is hidden, known or used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Knowledge {
    Hidden,
    Known,
    /// Taken, emptied, sprung or disarmed.
    Spent,
}

/// What a chest, a treasure or a monster yields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Loot {
    #[serde(skip_serializing_if = "is_default")]
    pub gold: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub item: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
}

impl Loot {
    pub fn of(element: &Element) -> Self {
        let all = element.properties().clone();
        let (gold, text) = (all.gold.unwrap_or(0), all.text.unwrap_or_default());
        Self { gold, item: all.item, key: element.key_name().map(str::to_owned), text }
    }
}

impl Feature {
    pub fn cell(&self) -> Cell {
        self.id.cell
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.covered.contains(&cell)
    }

    /// Whether it is known as soon as it is seen, with no search.
    pub fn is_in_the_open(&self) -> bool {
        match self.kind {
            FeatureKind::Chest | FeatureKind::Prize => true,
            FeatureKind::Trap { .. } => self.element.is_exposed_trap(),
            FeatureKind::Cache | FeatureKind::Secret => false,
        }
    }

    pub fn yields(&self) -> bool {
        matches!(self.kind, FeatureKind::Chest | FeatureKind::Prize | FeatureKind::Cache)
    }

    /// The cells that it lies in or, for a door, between.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.covered.iter().copied()
    }

    /// Its element, if it is a chest, which alone may be locked.
    pub fn chest(&self) -> Option<&Element> {
        (self.kind == FeatureKind::Chest).then_some(&self.element)
    }

    /// Makes `level` show it as the heroes know it.
    pub fn show(&self, level: &mut Level, knowledge: Knowledge) {
        match self.looks[knowledge as usize].clone() {
            Some(look) if self.kind == FeatureKind::Secret => level.replace_part(self.id, look),
            Some(look) => level.put(self.id, look),
            None => drop(level.take(self.id)),
        }
    }
}

/// Finds every feature in `level`, which is new, and hides it there. A trap that has no stats is `unknown`.
pub(super) fn hide(
    level: &mut Level,
    catalog: &Catalog,
    config: &QuestConfig,
    mut unknown: impl FnMut(Cell, &Element),
) -> Vec<Feature> {
    let original = level.grid().clone();
    let wanted = [Trait::Container, Trait::Treasure, Trait::Key, Trait::Trap, Trait::Secret];
    let mut features = Vec::new();
    for (place, element) in original.elements_in(|it| wanted.iter().any(|&one| it.holds(one))) {
        let whole = Vec::from_iter(original.whole(place).iter().map(|part| part.cell));
        let (id, shown) = (ElementId::designed_at(place), Element::with_lock_only(element));
        let anchor = original.whole(place).first().map_or(id, |&it| ElementId::designed_at(it));
        let mut add = |kind, covered, looks| {
            features.push(Feature { kind, element: element.clone(), id, anchor, covered, looks });
        };
        if let Some(side) = place.zone.side().filter(|_| element.has(Trait::Secret)) {
            let wall = original.disguise(place.cell, side).unwrap_or(catalog.first_of(Group::Wall));
            let door =
                shown.with_kind(catalog.first_of(Group::Door).clone()).with_part(Part::ANCHOR);
            if element.has(Trait::Door) && !element.is_open() {
                let looks = [Some(wall.clone().into()), Some(door), None];
                let Side { cell, direction } = Side::from((place.cell, side)).supported(&original);
                let between = original.crossed_sides(cell, direction).map(|side| side.cell);
                add(FeatureKind::Secret, between.collect(), looks);
            }
            continue;
        }
        if element.part() != Part::ANCHOR {
            continue;
        }
        if element.has(Trait::Container) {
            let chest = catalog.untrapped(&shown);
            let looks = [chest.clone(), chest.clone(), chest.with_open(true)].map(Some);
            add(FeatureKind::Chest, whole.clone(), looks);
        } else if element.has(Trait::Treasure) && element.has(Trait::Marker) {
            add(FeatureKind::Cache, whole.clone(), [None, None, None]);
        } else if element.has(Trait::Treasure) || element.has(Trait::Key) {
            add(FeatureKind::Prize, whole.clone(), [None, Some(shown.clone()), None]);
        }
        if element.has(Trait::Trap) {
            let is_in_chest = element.has(Trait::Container);
            let shown = Some(shown).filter(|_| element.is_exposed_trap());
            let looks = [None, shown.clone(), shown.map(|it| it.with_open(true))];
            match config.trap_of(element).map(|it| with_damage(it, catalog.fields_of(element))) {
                Some(config) => add(FeatureKind::Trap { config, is_in_chest }, whole, looks),
                None => unknown(place.cell, element),
            }
        }
    }
    // A trapped chest is two features, and looks like the first.
    for (index, feature) in features.iter().enumerate() {
        if index == 0 || features[index - 1].id != feature.id {
            feature.show(level, Knowledge::Hidden);
        }
    }
    features
}

/// The numbers of `trap`, unless the `fields` of its element state a damage.
fn with_damage(trap: &Trap, fields: Fields) -> Trap {
    match fields.stated("damage") {
        Some(&Value::Int(damage @ 0..)) => {
            Trap { wounds: damage.min(u16::MAX.into()) as u32, dice: 0, ..trap.clone() }
        }
        _ => trap.clone(),
    }
}

impl Quest {
    /// Those that rules have not taken off the map.
    pub(super) fn features(&self) -> impl Iterator<Item = (usize, &Feature, Knowledge)> + Clone {
        let both = self.layout.features.iter().zip(&self.state.features).enumerate();
        let present = both.filter(|(_, (feature, _))| !self.is_absent(feature.anchor));
        present.map(|(index, (feature, &knowledge))| (index, feature, knowledge))
    }

    /// The places in the list of the features that are `known` so far and `fit`.
    pub(super) fn features_that(
        &self,
        known: Knowledge,
        fit: impl Fn(&Feature) -> bool,
    ) -> Vec<usize> {
        self.features().filter(|it| it.2 == known && fit(it.1)).map(|it| it.0).collect()
    }

    /// Changes what is known of a feature, and so how the map shows it.
    pub(super) fn learn(&mut self, index: usize, knowledge: Knowledge) {
        let layout = self.layout.clone();
        let before = std::mem::replace(&mut self.state.features[index], knowledge);
        let feature = &layout.features[index];
        self.show_feature(feature, before, knowledge);
        self.state.rules.apply_to(&layout.book, LevelId::default(), &mut self.level, feature.id);
    }

    pub(super) fn show_feature(&mut self, feature: &Feature, before: Knowledge, now: Knowledge) {
        if feature.looks[before as usize] != feature.looks[now as usize] {
            feature.show(&mut self.level, now);
            self.map_changed(feature.cell());
        }
    }

    /// Nothing covers more than four cells in a row.
    pub(super) fn map_changed(&mut self, near: Cell) {
        self.board.update(self.level.grid(), Area::from(near).grown(4));
    }

    /// The trap in `cell` that has been found, and can still spring.
    pub(super) fn armed_trap(&self, cell: Cell) -> Option<usize> {
        let is_trap = |feature: &Feature| {
            matches!(feature.kind, FeatureKind::Trap { .. }) && feature.covers(cell)
        };
        self.features_that(Knowledge::Known, is_trap).first().copied()
    }
}
