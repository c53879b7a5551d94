//! One level in the proof: a copy of it in which the few elements that a move depends on are set as
//! the trial says, so that the game's own code can judge the move.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::super::loaded_level::LoadedLevel;
use super::regions::Regions;
use crate::dungeon::{Dungeon, Trigger};
use crate::grid::{Area, Cell, CellMap, Direction, Element, Grid, Part, Place, Side, Trait};
use crate::path::Step;
use crate::world::{
    BARRED, ElementId, Fact, FactReader, Level, LevelVariable, Rulebook, TrialFacts, Variable,
    Walker,
};

pub(super) struct TrialBoard {
    pub level: Level,
    pub book: Arc<Rulebook>,
    /// Where stairs with no marker lead.
    pub start: Cell,
    pub ids: FxHashMap<String, ElementId>,
    /// Whether a mob can kill the hero, and a rule waits for that.
    pub has_deadly_mobs: bool,
    pub regions: Regions,
    pieces: FxHashMap<ElementId, Piece>,
    /// The parts of the pieces, by their cell on level 0.
    columns: FxHashMap<Cell, Vec<(ElementId, Place)>>,
    /// Those cells and their neighbours.
    near_pieces: CellMap<bool>,
}

/// An element that play can change, or that depends on what the hero carries.
pub(super) struct Piece {
    /// As it is when play begins, but shown.
    element: Element,
    /// Whether it matters what has become of it. A lock whose key is never lost opens just as well a
    /// second time, and such a key can as well be found again.
    is_remembered: bool,
    can_hide: bool,
}

impl TrialBoard {
    /// `lost` are the keys that a rule of any level takes away.
    pub fn new(dungeon: &Dungeon, loaded: LoadedLevel, lost: &BTreeSet<&str>) -> Self {
        let has_deadly_mobs =
            loaded.roaming.is_dangerous(dungeon) && loaded.book.waits_for(&Trigger::HeroDied);
        let LoadedLevel { mut level, book, hero, .. } = loaded;
        book.elements().for_each(|(id, _)| _ = level.set_shown(id, true));
        let (mut pieces, mut columns) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        let (grid, notable) = (level.grid(), [Trait::Key, Trait::Trap]);
        let elements =
            grid.elements_in(|it| it.has_properties() || notable.iter().any(|&one| it.holds(one)));
        let mut ids = FxHashMap::default();
        for (place, element) in elements.filter(|(_, it)| it.part() == Part::ANCHOR) {
            let (Some(id), properties) = (level.id(place), element.properties()) else { continue };
            properties.id.iter().for_each(|name| _ = ids.entry(name.clone()).or_insert(id));
            let mut keys = element.key_name().into_iter().chain(properties.lock.as_deref());
            let is_key = element.has(Trait::Key);
            let shapes_map = [Trait::BlocksWalking, Trait::Ground, Trait::Ladder]
                .iter()
                .any(|&one| element.has(one));
            let is_remembered = book.designed(id).is_some()
                || element.has(Trait::Trap)
                || is_key && shapes_map
                || keys.clone().any(|key| lost.contains(key));
            if is_remembered || keys.next().is_some() {
                let can_hide = book.can_hide(id) || is_key && is_remembered;
                pieces.insert(id, Piece { element: element.clone(), is_remembered, can_hide });
                grid.whole(place)
                    .into_iter()
                    .for_each(|part| columns.entry(part.cell.flat()).or_default().push((id, part)));
            }
        }
        let (regions, mut near_pieces) =
            (Regions::new(grid.area()), CellMap::new(grid.size().area(), false));
        let near = columns.keys().flat_map(|&cell: &Cell| Area::from(cell).grown(1).cells());
        near.for_each(|cell| near_pieces.set(cell, true));
        Self {
            start: hero.position.from,
            level,
            book,
            ids,
            has_deadly_mobs,
            regions,
            pieces,
            columns,
            near_pieces,
        }
    }

    pub fn grid(&self) -> &Grid {
        self.level.grid()
    }

    pub fn is_near_piece(&self, cell: Cell) -> bool {
        self.near_pieces[cell.flat()]
    }

    fn parts(&self, cell: Cell) -> impl Iterator<Item = (ElementId, Place, &Piece)> {
        let parts = self.columns.get(&cell.flat()).into_iter().flatten();
        parts.map(|&(id, place)| (id, place, &self.pieces[&id]))
    }

    /// The pieces that can change whether one can stand in `cell`, or how high.
    pub fn shaping(&self, cell: Cell) -> impl Iterator<Item = ElementId> {
        self.parts(cell)
            .filter(|(_, part, it)| it.can_hide && part.zone.side().is_none())
            .map(|it| it.0)
    }

    /// The pieces that may be on the edge that a step across `side` passes.
    pub fn on_edge(&self, side: Side) -> impl Iterator<Item = ElementId> {
        [side, side.flipped()].into_iter().flat_map(move |half| {
            let parts = self.parts(half.cell).filter(move |(_, part, _)| {
                part.zone == half.zone() && part.cell.level.abs_diff(side.cell.level) <= 1
            });
            parts.map(|it| it.0)
        })
    }

    /// The keys and the traps in `cell`.
    pub fn underfoot(&self, cell: Cell) -> impl Iterator<Item = ElementId> {
        let acts =
            |it: &Element| it.has(Trait::Key) || it.has(Trait::Trap) && !it.has(Trait::Container);
        self.parts(cell)
            .filter(move |(_, part, it)| part.cell == cell && acts(&it.element))
            .map(|it| it.0)
    }

    /// Whether it matters if a secret door on `side` has been found, which opens it.
    pub fn has_notable_secret(&self, side: Side) -> bool {
        let mut pieces =
            self.on_edge(side).map(|id| &self.pieces[&id]).filter(|it| it.is_remembered).peekable();
        pieces.peek().is_some()
            && (pieces.any(|it| it.element.has(Trait::Secret))
                || self.grid().crossed_edge(side.cell, side.direction).is_secret())
    }

    /// The pieces that it may be worth using from `cell`.
    pub fn within_reach(&self, cell: Cell) -> BTreeSet<ElementId> {
        let columns = [cell].into_iter().chain(Direction::ALL.map(|side| cell.step(side)));
        let near = columns
            .flat_map(|it| self.parts(it))
            .filter(|it| it.1.cell.level.abs_diff(cell.level) <= 1);
        let useful = near.filter(|&(id, _, Piece { element, is_remembered, .. })| {
            let is_handled =
                [Trait::Container, Trait::Key, Trait::Switch].iter().any(|&one| element.has(one));
            is_handled || self.book.is_used(id) || *is_remembered && element.has(Trait::Door)
        });
        useful.map(|it| it.0).collect()
    }

    /// Whether a closed door on `side` has to be opened by a move of its own.
    pub fn needs_opening(&self, side: Side) -> bool {
        let closed = self.level.closed_doors(side);
        closed.iter().any(|id| self.pieces.get(id).is_some_and(|it| it.is_remembered))
    }

    /// Whether `id` has a part in the column of `cell`, and on `side` of it if it is on a side.
    pub fn faces(&self, id: ElementId, side: Side) -> bool {
        self.on_edge(side).any(|it| it == id)
            || self.parts(side.beyond()).any(|it| it.0 == id && it.1.zone.side().is_none())
    }

    /// Sets a piece as `facts` say, and gives `walker` its key if the hero has that.
    pub fn set(&mut self, id: ElementId, facts: &mut TrialFacts, walker: &mut Walker) {
        let Some(Piece { element, is_remembered, can_hide }) = self.pieces.get(&id) else { return };
        let is_shown = !can_hide || facts.get(Fact::Shown(id));
        self.level.set_shown(id, is_shown);
        if !is_shown || !element.has(Trait::Door) && !element.has(Trait::Container) {
            return;
        }
        let is_open = match self.book.designed(id) {
            Some(_) => facts.get(Fact::Open(id)),
            None => element.is_open() || *is_remembered && facts.get(Fact::Open(id)),
        };
        let mut now = element.clone().with_open(is_open);
        let holds_key = element.has(Trait::Container) && element.properties().key.is_some();
        if *is_remembered
            && holds_key
            && facts.trial.read(Variable::OfLevel(facts.level, LevelVariable::UsedUp(id)))
        {
            now = now.with_properties(|all| all.key = None);
        }
        if let Some(key) =
            now.needed_key().filter(|key| *key != BARRED && facts.get(Fact::Has(key)))
        {
            walker.keys.add(key);
        }
        self.level.alter(id, |_| now);
    }

    /// Sets all that standing in `cell` depends on.
    pub fn set_cell(&mut self, cell: Cell, facts: &mut TrialFacts, walker: &mut Walker) {
        Vec::from_iter(self.shaping(cell)).into_iter().for_each(|id| self.set(id, facts, walker));
    }

    /// Sets all that a step across `side` depends on. A hero beside a secret door has found it.
    pub fn set_step(&mut self, side: Side, facts: &mut TrialFacts, walker: &mut Walker) {
        let pieces =
            self.shaping(side.cell).chain(self.shaping(side.beyond())).chain(self.on_edge(side));
        Vec::from_iter(pieces).into_iter().for_each(|id| self.set(id, facts, walker));
        let mut doors = Step::new(self.grid(), side.cell, side.direction).edge_elements();
        if !doors.any(|(_, it)| it.needed_key().is_some_and(|key| key == BARRED)) {
            walker.secrets.insert(side);
        }
    }
}
