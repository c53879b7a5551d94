//! Keeps the tools, which know only zones, to the layers that an edit may change, and brings what
//! follows from layers and objects up to date after each.

use rustc_hash::FxHashMap;

use super::Refusal;
use crate::catalog::Group;
use crate::dungeon::{Arranger, Dungeon, Layer, Layers, Role};
use crate::grid::{
    Cell, Changes, Element, GridBlock, Kind, LayerId, MAX_STACK, Place, Trait, Zone,
};

/// The layers that an edit may change. None may change one that is locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// Hidden ones too, as when a part of the map is moved.
    All,
    Shown,
    /// This one, or what is on none. What the edit adds goes there.
    Layer(Option<LayerId>),
}

/// The layer that `chosen` means for elements, or why nothing can be painted on it.
pub(super) fn paint_layer(
    dungeon: &Dungeon,
    chosen: Option<LayerId>,
) -> Result<Option<LayerId>, Refusal> {
    let layer =
        chosen.and_then(|id| dungeon.details().layers.get(id)).filter(|it| it.holds_elements());
    layer.map(|layer| open_layer(dungeon, layer)).transpose()
}

/// The id of `layer`, unless that is locked or hidden.
pub(super) fn open_layer(dungeon: &Dungeon, layer: &Layer) -> Result<LayerId, Refusal> {
    match dungeon.details().layers.state(layer.id) {
        Some(state) if state.is_locked => Err(Refusal::LayerLocked(layer.name.clone())),
        Some(state) if state.is_hidden => Err(Refusal::LayerHidden(layer.name.clone())),
        _ => Ok(layer.id),
    }
}

/// The layer that suits `kind` while none is chosen, if that is a Tiled tile: the one that marks
/// collision for a tile of such a set, the lowest ground for a flat one, and else the highest that
/// shows things.
pub(super) fn usual_layer(dungeon: &Dungeon, kind: &Kind) -> Option<LayerId> {
    let set = dungeon.catalog().tilesets().locate(dungeon.catalog().tile(kind.name())?.id);
    let collision = dungeon.layers().iter().find(|it| it.marks_collision);
    if let Some(layer) = collision.filter(|_| set.is_some_and(|(set, _)| set.marks_collision())) {
        return Some(layer.id);
    }
    let is_open =
        |it: &&Layer| it.holds_elements() && !it.marks_collision && open_layer(dungeon, it).is_ok();
    let open = || dungeon.layers().iter().filter(is_open);
    let is_flat =
        dungeon.catalog().get(kind.name()).is_some_and(|it| it.definition().group == Group::Floor);
    let ground = open().find(|it| it.role == Role::Ground).filter(|_| is_flat);
    ground
        .or_else(|| open().rfind(|it| it.role != Role::Overhead))
        .or_else(|| open().next())
        .map(|it| it.id)
}

/// The layer of the element at `place`, if that is a Tiled tile on one.
pub(super) fn tile_layer(dungeon: &Dungeon, place: Place) -> Option<LayerId> {
    let element = dungeon.grid().element(place)?;
    dungeon.catalog().tile(element.kind().name()).and(element.layer())
}

/// Makes `tile` the one tile that `layer` has in each of `cells`, or leaves it none there.
pub(super) fn put_tile(
    dungeon: &mut Dungeon,
    cells: Vec<Cell>,
    layer: LayerId,
    tile: Option<&Kind>,
) {
    let (catalog, layers) = (dungeon.catalog().clone(), dungeon.details().layers.clone());
    let mut arranger = Arranger::new(&catalog, &layers);
    dungeon.grid_mut().replace(cells, |block| {
        let others = block
            .elements()
            .filter(|(_, it)| it.layer() != Some(layer) || arranger.tile(it).is_none());
        let others = Vec::from_iter(others.map(|(zone, it)| (zone, it.clone())));
        let new =
            tile.map(|kind| (Zone::Bottom, Element::new(kind.clone()).with_layer(Some(layer))));
        arranger.block(others.into_iter().chain(new))
    });
}

/// Takes back what an edit of `before` did to `draft` outside `scope`, and makes the rest whole. It
/// refuses an edit of which nothing is left. It may be done again as the edit goes on.
pub(super) fn reconcile(
    before: &Dungeon,
    draft: &mut Dungeon,
    scope: Scope,
) -> Result<(), Refusal> {
    keep_to_layers(before, draft, scope)?;
    draft.follow_roofs(before);
    Ok(())
}

fn keep_to_layers(before: &Dungeon, draft: &mut Dungeon, scope: Scope) -> Result<(), Refusal> {
    if draft.layers().is_empty() {
        return Ok(());
    }
    let (catalog, layers) = (draft.catalog().clone(), draft.details().layers.clone());
    let mut rules = Rules {
        before,
        layers: &layers,
        scope,
        arranger: Arranger::new(&catalog, &layers),
        refusal: None,
    };
    if let Changes::Cells(cells) = draft.grid().changes_since(before.grid()) {
        let mut known = FxHashMap::default();
        for &cell in &cells {
            let (old, map) = (before.grid().block(cell), draft.details().tiled.as_ref());
            let block = match map.is_some_and(|map| map.lacks(cell)) && old.is_empty() {
                true => Err(Refusal::OffMap),
                false => (known.entry((old.clone(), draft.grid().block(cell).clone())))
                    .or_insert_with_key(|(old, new)| rules.block(old, new))
                    .clone(),
            };
            match block {
                Ok(block) => draft.grid_mut().set(cell, block),
                // What has no room may have been moved here, and would be lost.
                Err(refusal) if scope == Scope::All => {
                    *draft = before.clone();
                    return Err(refusal);
                }
                Err(refusal) => {
                    rules.refusal = Some(refusal);
                    draft.grid_mut().set(cell, old.clone());
                }
            }
        }
        if rules.refusal.is_some() {
            cells.into_iter().for_each(|cell| remove_fragments(before, draft, cell));
        }
    }
    draft.follow_routes_and_notes(before);
    let locked = |dungeon: &Dungeon| {
        let all = dungeon.details().objects.iter();
        Vec::from_iter(all.filter(|it| dungeon.placed(it).is_locked()).cloned())
    };
    let is_moved_whole = draft.grid().size() != before.grid().size();
    if draft.details().objects != before.details().objects
        && !is_moved_whole
        && locked(draft) != locked(before)
    {
        let changed =
            locked(before).into_iter().chain(locked(draft)).find_map(|it| layers.get(it.layer));
        rules.refusal = changed.map(|layer| Refusal::LayerLocked(layer.name.clone()));
        draft.objects_mut().retain(|it| !layers.state(it.layer).is_some_and(|it| it.is_locked));
        draft.objects_mut().extend(locked(before));
    }
    draft.follow_objects(before).map_err(Refusal::past_limit)?;
    if draft.routes() != before.routes() || draft.notes() != before.notes() {
        draft.restore_routes_and_notes();
    }
    rules.refusal.filter(|_| draft == before).map_or(Ok(()), Err)
}

/// Takes the large things out of `cell` that lack a part because a change was taken back.
fn remove_fragments(before: &Dungeon, draft: &mut Dungeon, cell: Cell) {
    let old = before.grid();
    let was_fragment = |element: &Element| {
        old.elements_at(cell).any(|(place, it)| it == element && old.lacks_part(place))
    };
    draft
        .grid_mut()
        .take_where(cell, |grid, place, it| grid.lacks_part(place) && !was_fragment(it));
}

struct Rules<'a> {
    before: &'a Dungeon,
    layers: &'a Layers,
    scope: Scope,
    arranger: Arranger<'a>,
    /// Why something was taken back.
    refusal: Option<Refusal>,
}

impl Rules<'_> {
    /// Why no edit may add or remove `element`.
    fn fixed(&self, element: &Element) -> Option<Refusal> {
        let layer = self.layers.of(element)?;
        match self.layers.state(layer.id)? {
            _ if layer.holds_objects() => Some(Refusal::FollowsObject(layer.name.clone())),
            state if state.is_locked => Some(Refusal::LayerLocked(layer.name.clone())),
            _ => None,
        }
    }

    fn is_in_scope(&self, zone: Zone, element: &Element) -> bool {
        let is_hidden =
            element.layer().and_then(|id| self.layers.state(id)).is_some_and(|it| it.is_hidden);
        match self.scope {
            Scope::All => true,
            Scope::Shown => !is_hidden,
            // An edge has room for one wall, and a dungeon for one start.
            Scope::Layer(layer) => {
                element.layer() == layer
                    || !is_hidden && zone.side().is_some()
                    || element.has(Trait::Start)
            }
        }
    }

    fn block(&mut self, old: &GridBlock, new: &GridBlock) -> Result<GridBlock, Refusal> {
        let mut removed = Vec::from_iter(old.elements());
        let is_added = Vec::from_iter(new.elements().map(|one| {
            removed.iter().position(|it| *it == one).map(|index| removed.remove(index)).is_none()
        }));
        let added = || new.elements().zip(&is_added).filter(|it| *it.1).map(|it| it.0.1);
        let mut all = Vec::new();
        for (zone, element) in removed {
            // A start of the user's own takes the place of an object's.
            let refusal = self
                .fixed(element)
                .filter(|_| !(element.has(Trait::Start) && self.layers.is_derived(element)));
            let is_changed =
                || added().any(|it| (it.kind(), it.layer()) == (element.kind(), element.layer()));
            if refusal.is_some() || !self.is_in_scope(zone, element) && !is_changed() {
                all.push((zone, element.clone()));
                self.refusal = refusal.or(self.refusal.take()).or(Some(Refusal::OtherLayer));
            }
        }
        let taken_sides = Vec::from_iter(
            all.iter()
                .filter(|it| it.0.side().is_some() && !self.layers.is_derived(&it.1))
                .map(|it| it.0),
        );
        for ((zone, element), &is_added) in new.elements().zip(&is_added) {
            let element = if is_added { self.on_layer(zone, element) } else { element.clone() };
            match self.fixed(&element).filter(|_| is_added) {
                Some(refusal) => self.refusal = Some(refusal),
                None if is_added && taken_sides.contains(&zone) => {}
                None => all.push((zone, element)),
            }
        }
        let block = self.arranger.block(all);
        let fits = Zone::ALL.iter().all(|&zone| block.stack(zone).len() <= MAX_STACK);
        fits.then_some(block).ok_or(Refusal::StackFull)
    }

    /// A new `element`, on the layer that it goes on. What raises ground is on none.
    fn on_layer(&self, zone: Zone, element: &Element) -> Element {
        let is_riser = zone == Zone::Bottom && element.has(Trait::Stacks);
        let chosen =
            if let Scope::Layer(layer) = self.scope { layer.filter(|_| !is_riser) } else { None };
        let layer = self
            .layers
            .of(element)
            .map(|it| it.id)
            .or(chosen)
            .or_else(|| usual_layer(self.before, element.kind()));
        element.clone().with_layer(layer)
    }
}
