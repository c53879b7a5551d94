//! Lints: what is wrong with a dungeon, where, and what to do about it. Each is one file and a
//! line in `LINTS`. Uses `grid`, `catalog`, `path`, `sight`, `dungeon` and `world`. A
//! game's own lints are in its folder.
//!
//! ```
//! # use undercroft::catalog::Catalog;
//! # use undercroft::grid::{Cell, Grid, GridBlock, Size, Zone};
//! # let kinds = Catalog::built_in();
//! # let floor = GridBlock::default().with(Zone::Bottom, kinds.kind("stone"));
//! use undercroft::check::{Severity, check};
//! use undercroft::dungeon::Dungeon;
//!
//! let mut grid = Grid::filled(Size::new(2, 1)?, floor);
//! grid.place(Cell::new(0, 0), Zone::East, kinds.kind("door"));
//! grid.place(Cell::new(1, 0), Zone::West, kinds.kind("brick-wall"));
//! let findings = check(&Dungeon::new(grid));
//! assert_eq!((findings[0].severity(), findings[0].lint()), (Severity::Error, "door-against-wall"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actor_off_course;
mod blocked_start;
mod broken_pack;
mod broken_route;
mod buried_floor;
mod door_against_wall;
mod field_values;
mod idle_lever;
mod key_behind_lock;
mod ladder_to_nowhere;
mod layer_advice;
mod lever_behind_gate;
mod lock_without_key;
mod missing_landing;
mod missing_part;
mod missing_target;
mod never_set;
mod obstacles;
mod on_void;
mod patches;
mod repeated_id;
pub(crate) mod rule_proof;
mod rule_sites;
mod stairs_into_ceiling;
mod stairs_to_nowhere;
mod teleporter_to_nowhere;
mod unknown_kind;
mod unreachable_room;
mod unreachable_storey;
mod unreadable_sign;
mod wrong_target;

use crate::dungeon::{Dungeon, Findings, LintReport};
use crate::grid::{Cell, Element, Grid, Part, Place, STOREY_STEPS, Trait};
use crate::world::{BestCase, Exploration, Level};

pub use crate::dungeon::plugin::{Finding, Severity};
pub(crate) use layer_advice::LayerAdvice;

type Lint = fn(&Subject<'_>, &mut Findings);

const LINTS: &[(&str, Lint)] = &[
    ("broken-pack", broken_pack::check),
    ("unknown-kind", unknown_kind::check),
    ("broken-route", broken_route::check),
    ("door-against-wall", door_against_wall::check),
    ("key-behind-lock", key_behind_lock::check),
    ("lever-behind-gate", lever_behind_gate::check),
    ("lock-without-key", lock_without_key::check),
    ("stairs-to-nowhere", stairs_to_nowhere::check),
    ("teleporter-to-nowhere", teleporter_to_nowhere::check),
    ("missing-target", missing_target::check),
    ("wrong-target", wrong_target::check),
    ("never-set", never_set::check),
    ("idle-lever", idle_lever::check),
    ("wrong-value", field_values::wrong),
    ("dangling-reference", field_values::dangling),
    ("repeated-id", repeated_id::check),
    ("blocked-start", blocked_start::check),
    ("stairs-into-ceiling", stairs_into_ceiling::check),
    ("missing-landing", missing_landing::check),
    ("ladder-to-nowhere", ladder_to_nowhere::check),
    ("buried-floor", buried_floor::check),
    ("unreachable-storey", unreachable_storey::check),
    ("unreachable-room", unreachable_room::check),
    ("unreadable-sign", unreadable_sign::check),
    ("actor-off-course", actor_off_course::check),
    ("on-void", on_void::check),
    ("missing-part", missing_part::check),
];

/// All that the lints find in `dungeon`, errors first.
///
/// Stairs to other files are followed from the dungeon's [`folder`](Dungeon::folder), and are
/// taken on trust while it has none.
pub fn check(dungeon: &Dungeon) -> Vec<Finding> {
    let best_case = BestCase::of(dungeon, Level::new(dungeon.clone()));
    let subject = Subject::new(dungeon, &best_case);
    let mut report = LintReport::default();
    // The engine's lints are listed first, but a game's findings lead in a lint that they share.
    LINTS.iter().for_each(|&(name, _)| _ = report.lint(name));
    dungeon.details().games.lint(dungeon, &mut report);
    LINTS.iter().for_each(|&(name, lint)| lint(&subject, report.lint(name)));
    rule_proof::check(&subject, &mut report);
    report.finish()
}

/// A dungeon, and what several lints need to know of it.
struct Subject<'a> {
    dungeon: &'a Dungeon,
    grid: &'a Grid,
    /// Every element that has properties, row by row.
    with_properties: Vec<(Place, &'a Element)>,
    /// The levers and the teleporters.
    mechanisms: Vec<(Place, &'a Element)>,
    /// The cells that may lead to the storey above: those with a ladder, or as high as a top step.
    ways_up: Vec<Cell>,
    exploration: Exploration<'a>,
}

impl<'a> Subject<'a> {
    fn new(dungeon: &'a Dungeon, best_case: &'a BestCase) -> Self {
        let grid = dungeon.grid();
        let (mut with_properties, mut ways_up) = (Vec::new(), Vec::new());
        let mut mechanisms = Vec::new();
        grid.blocks().for_each(|(cell, block)| {
            if block.has_properties() {
                let elements = grid.elements_at(cell);
                with_properties.extend(elements.filter(|(_, it)| !it.properties().is_empty()));
            }
            if block.holds(Trait::Switch) || block.holds(Trait::Teleporter) {
                mechanisms.extend(grid.elements_at(cell).filter(|(_, it)| {
                    (it.has(Trait::Switch) || it.has(Trait::Teleporter))
                        && it.part() == Part::ANCHOR
                }));
            }
            if block.holds(Trait::Ladder) || block.elevation() == STOREY_STEPS - 1 {
                ways_up.push(cell);
            }
        });
        Self {
            dungeon,
            grid,
            with_properties,
            mechanisms,
            ways_up,
            exploration: Exploration::of(best_case),
        }
    }

    /// Where a sentence says that the hero sets out from.
    fn origin(&self) -> &'static str {
        if self.exploration.starts.is_empty() { "the largest area" } else { "the start" }
    }

    /// What a sentence calls `element`, such as "steel door".
    fn noun(&self, element: &Element) -> String {
        let (catalog, kind) = (self.dungeon.catalog(), element.kind());
        let title = catalog.title_of(kind);
        match self.dungeon.details().layers.of(element) {
            Some(layer) if catalog.tile(kind.name()).is_some() => {
                format!("tile {title:?} on the layer {:?}", layer.name)
            }
            Some(layer) if layer.holds_objects() => {
                format!("{} on the layer {:?}", title.to_lowercase(), layer.name)
            }
            _ => title.to_lowercase(),
        }
    }
}

#[cfg(test)]
mod rule_tests;
#[cfg(test)]
mod tests;
