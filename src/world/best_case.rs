//! A map as its rules leave it at best, for the solver that knows only keys and locks. A door that
//! rules open is locked with a key of its own, which lies wherever such a rule is set off.

use super::{Level, Rulebook, Solver};
use crate::dungeon::{Action, Dungeon, Trigger};
use crate::grid::{Cell, Grid, Place, Trait};

/// Begins the name of each key that stands for a rule. No typed name has it.
const MARK: char = '\0';

pub(crate) struct BestCase {
    level: Level,
    /// The keys that rules give, each with the element that sets that off, if it has one.
    keys: Vec<(String, Option<Place>)>,
    /// Where a walk begins if there is no start, as far as rules have a say in that.
    pub middle: Option<Cell>,
    /// Where rules teleport to.
    landings: Vec<Cell>,
}

/// An element whose use opens a door, both as they were designed.
#[derive(Clone, Copy)]
pub(crate) struct Wire {
    pub lever: Place,
    pub gate: Place,
}

impl BestCase {
    /// That of `level`, which is a copy of `dungeon`.
    pub fn of(dungeon: &Dungeon, mut level: Level) -> Self {
        let (mut keys, mut landings) = (Vec::new(), Vec::new());
        if dungeon.rules().is_empty() {
            return Self { level, keys, middle: None, landings };
        }
        let book = Rulebook::new(dungeon);
        for (id, element) in book.elements() {
            // The key in a chest has to stay on the map.
            let is_removable = book.is_removable_obstacle(id) && element.key_name().is_none();
            level.set_shown(id, !is_removable);
            let name = book.name(id).filter(|_| book.is_barred(id));
            if let Some(key) = name.map(|name| format!("{MARK}{name}")) {
                level.alter(id, |door| door.with_properties(|all| all.lock = Some(key)));
            }
        }
        let of_rules = dungeon.rules().iter().flat_map(|rule| {
            let id = match &rule.when {
                Trigger::Used(name) | Trigger::Entered(name) | Trigger::Left(name) => book.id(name),
                _ => None,
            };
            // What is on a wall may be used from its other side.
            let place = id.filter(|it| it.zone.side().is_none()).map(|it| it.designed());
            rule.then.iter().map(move |action| (action, place))
        });
        let ruled = dungeon.rules().iter().map(|it| it.then.len()).sum();
        for (action, place) in of_rules.chain(dungeon.actions().skip(ruled).map(|it| (it, None))) {
            match action {
                Action::Open(name) | Action::Toggle(name) => {
                    keys.push((format!("{MARK}{name}"), place));
                    let chest = book.id(name).filter(|&id| !book.is_barred(id));
                    chest.into_iter().for_each(|id| level.alter(id, |it| it.with_open(true)));
                }
                Action::Give(key) => keys.push((key.clone(), place)),
                Action::Teleport(name) => landings.extend(book.spot(name).map(|it| it.0)),
                Action::GoToLevel(to) if to.file.is_none() => {
                    landings
                        .extend(to.marker.as_deref().and_then(|it| book.spot(it)).map(|it| it.0));
                }
                _ => {}
            }
        }
        let has_start = dungeon.grid().find(Trait::Start).next().is_some();
        let middle = (!has_start).then(|| book.first_state(dungeon).middle()).flatten();
        Self { level, keys, middle, landings }
    }

    pub fn grid(&self) -> &Grid {
        self.level.grid()
    }

    /// Whether `key` only stands for a rule.
    pub fn is_rule(key: &str) -> bool {
        key.starts_with(MARK)
    }

    /// The door that `key` stands for the opening of, and the first element that opens it.
    pub fn wire(&self, key: &str) -> Option<Wire> {
        let lever = self.keys.iter().find(|it| it.0 == key)?.1?;
        let gate = self.level.id(self.grid().find_id(key.strip_prefix(MARK)?)?)?.designed();
        Some(Wire { lever, gate })
    }

    /// Tells a search of its [`grid`](Self::grid) what the rules give, and where they lead.
    pub fn add_rules_to<'a>(&'a self, solver: &mut Solver<'a>) {
        for (key, place) in &self.keys {
            match place {
                Some(place) => solver.hide_key(place.cell, key, None),
                None => solver.give(key),
            }
        }
        self.landings.iter().for_each(|&cell| solver.start_from(cell));
    }
}
