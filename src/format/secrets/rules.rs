//! The secrets that rules make: what starts hidden, plates that hurt, and where hidden ways lead.

use rustc_hash::FxHashSet;

use crate::dungeon::{Action, Dungeon, Trigger};
use crate::grid::{Cell, Destination, Direction, Element, Place, Trait, Zone};

const SPAWNER: &str = "spawner";
/// The field that makes any other kind a spawner.
const MOB: &str = "mob";

pub(in crate::format) fn is_spawner(element: &Element) -> bool {
    element.kind().name() == SPAWNER
}

/// `dungeon` as play begins, without the elements that start hidden, the spawners that are
/// set up, and the plates that are traps.
pub(in crate::format) fn at_start(dungeon: &Dungeon) -> Dungeon {
    let is_harm = |it: &Action| matches!(it, Action::Hurt(_) | Action::Lose);
    let harmful = dungeon.rules().iter().filter(|rule| rule.then.iter().any(is_harm));
    let traps = FxHashSet::from_iter(harmful.filter_map(|rule| match &rule.when {
        Trigger::Entered(id) => Some(id),
        _ => None,
    }));
    let is_unseen = |place: Place, it: &Element| {
        let is_flat = place.zone == Zone::Center && it.kind().height() == 0;
        let is_trap = it.properties().id.as_ref().is_some_and(|id| traps.contains(id));
        let spawns = dungeon.catalog().fields_of(it).field(MOB).is_some();
        it.properties().starts_hidden || spawns || is_trap && is_flat && !it.has(Trait::Stairs)
    };
    let mut shown = dungeon.clone();
    for (place, element) in dungeon.grid().elements_with_properties() {
        if is_unseen(place, element) {
            shown.grid_mut().take_where(place.cell, |_, place, it| is_unseen(place, it));
        }
    }
    shown
}

/// The cells that a rule moves a hero to, that hidden stairs lead to, and on both sides of a wall
/// that a rule takes away. What can be reached only from there is a secret.
pub(super) fn secret_arrivals(dungeon: &Dungeon) -> Vec<Cell> {
    let (grid, ids) = (dungeon.grid(), dungeon.grid().ids());
    let marked =
        |to: &Destination| Some(ids.get(to.marker.as_deref().filter(|_| to.file.is_none())?)?.cell);
    let (mut arrivals, mut areas) = (Vec::new(), FxHashSet::default());
    for action in dungeon.actions() {
        match action {
            Action::Teleport(name) => match ids.get(name.as_str()) {
                Some(place) => arrivals.push(place.cell),
                None => _ = areas.insert(name),
            },
            Action::GoToLevel(to) => arrivals.extend(marked(to)),
            Action::Hide(id) => {
                let Some(&place) = ids.get(id.as_str()) else { continue };
                if grid.element(place).is_some_and(|it| it.has(Trait::BlocksSight)) {
                    let is_way = |&side: &Direction| match place.zone.side() {
                        Some(own) => own == side,
                        None => !grid.edge(place.cell, side).is_wall(),
                    };
                    let beyond = Direction::ALL.into_iter().filter(is_way);
                    arrivals.extend(beyond.map(|side| place.cell.step(side)));
                    arrivals.extend(place.zone.side().map(|_| place.cell));
                }
            }
            _ => {}
        }
    }
    let areas = dungeon.objects().filter(|it| areas.contains(&it.name));
    arrivals.extend(areas.flat_map(|it| dungeon.area_cells(it)));
    let hidden = grid.elements_with_properties().map(|(_, it)| it.properties());
    let hidden = hidden.filter(|it| it.starts_hidden);
    arrivals.extend(hidden.filter_map(|it| marked(it.leads_to.as_ref()?)));
    arrivals.retain(|&cell| grid.block(cell).has_ground());
    arrivals
}
