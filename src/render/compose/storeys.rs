//! Where storeys meet: slabs, walls that carry a floor or a roof, and what a ceiling hides.

use glam::{IVec2, Vec3};

use super::{Composer, Motion, SpriteOwner};
use crate::grid::{
    Cell, Direction, ELEVATION_STEP, Footprint, Place, STOREY_HEIGHT, Trait, Traits, Zone,
};
use crate::render::art::{Face, Form, Mount, Slab, SpriteKey, Texel};
use crate::render::projection::middle;
use crate::render::scene::Blend;

impl Composer<'_> {
    /// Whether the roof of `cell` is drawn, if it has one.
    pub(super) fn shows_roof(&self, cell: Cell) -> bool {
        self.style.shows(Zone::Top) && self.shown.shows_roof(self.stage, cell)
    }

    /// Adds the roof of `cell`. It is lit as part of the storey above, and not by the room under it.
    pub(super) fn roofs(&mut self, cell: Cell) {
        if !self.has_roof(cell) {
            return;
        }
        let (block, zone, first) = (self.grid.block(cell), Zone::Top, self.list.solids.len());
        for (index, element) in block.stack(zone).iter().enumerate() {
            if element.has(Trait::Roof) && self.is_drawn_in_zone(element) {
                self.roof(Place { cell, zone, index }, element);
            }
        }
        self.list.solids[first..].iter_mut().for_each(|item| item.level += 1);
        self.list.levels.insert(cell.level + 1);
    }

    fn has_roof(&self, cell: Cell) -> bool {
        let block = self.grid.block(cell);
        block.holds(Trait::Roof)
            && self.shows_roof(cell)
            && block.stack(Zone::Top).iter().any(|it| it.has(Trait::Roof) && !self.is_hidden(it))
    }

    fn has_floor(&self, cell: Cell) -> bool {
        let ground = self.grid.block(cell).ground();
        ground.is_some_and(|it| !self.is_hidden(it))
            && self.style.shows(Zone::Bottom)
            && self.is_known(cell)
    }

    fn has_ceiling(&self, cell: Cell) -> bool {
        self.has_roof(cell) || self.grid.has_storeys() && self.has_floor(cell.above())
    }

    /// The height of the floor or the roof that is drawn over `cell`.
    fn ceiling(&mut self, cell: Cell) -> Option<i32> {
        if self.grid.has_storeys() && self.has_floor(cell.above()) {
            return Some(STOREY_HEIGHT + self.drawn_height(cell.above()));
        }
        self.has_roof(cell).then(|| STOREY_HEIGHT + self.grid.block(cell).floor_height())
    }

    fn has_wall_above(&self, cell: Cell, side: Direction) -> bool {
        let edge = || self.grid.edge(cell.above(), side);
        self.grid.has_storeys()
            && (edge().is_wall() || edge().is_door())
            && self.shown.shows_edge(self.stage, cell.above(), side)
    }

    /// Whether a wall on `side` of `cell` is never cut low: it carries something, or is under the storey in hand.
    pub(super) fn stands_whole(&self, cell: Cell, side: Direction) -> bool {
        self.stage.top_level.is_some_and(|top| cell.level < top)
            || self.has_ceiling(cell)
            || self.has_ceiling(cell.step(side))
            || self.has_wall_above(cell, side)
    }

    /// The grounds that count as being behind a wall and before it. In a hall or a stairwell, they are below.
    pub(super) fn grounds_beside(&self, behind: Cell, before: Cell) -> [Traits; 2] {
        let traits = |cell| {
            if self.is_known(cell) { self.grid.block(cell).ground_traits() } else { Traits::NONE }
        };
        let mut own = [behind, before].map(traits);
        // An outer wall is cut alike all along, however much of the room behind it has been seen.
        if let Some(inside) = self.shown.roofs.inside_of_facade(self.grid, [behind, before]) {
            own[inside] = own[inside].with(Trait::Ground);
        }
        if !self.grid.has_storeys() || own.iter().any(|it| it.has(Trait::Ground)) {
            return own;
        }
        [behind, before].map(|cell| self.known_floor_under(cell).map_or(Traits::NONE, traits))
    }

    fn known_floor_under(&self, cell: Cell) -> Option<Cell> {
        self.grid
            .floors(cell)
            .rfind(|floor| floor.level < cell.level)
            .filter(|&it| self.is_known(it))
    }

    /// Where a wall of `height` on `side` of `cell` stands. Beside stairs, it stays under the storey above.
    pub(super) fn wall_foot(&self, cell: Cell, side: Direction, foot: i32, height: i32) -> i32 {
        if foot == 0 || !self.grid.has_storeys() || height < STOREY_HEIGHT * 2 / 3 {
            return foot;
        }
        let above = [cell.above(), cell.above().step(side)].map(|it| self.grid.block(it));
        let carries =
            above.iter().any(|it| it.has_ground()) || self.grid.edge(cell.above(), side).is_wall();
        if carries { foot.min(above[0].floor_height().max(above[1].floor_height())) } else { foot }
    }

    /// Whether there is open air under `cell`, and not rock.
    pub(super) fn is_over_air(&self, cell: Cell) -> bool {
        let is_earth = || self.grid.block(cell).ground_traits().has(Trait::Outdoors);
        self.grid.has_storeys()
            && (cell.level > 0 || !is_earth() && self.known_floor_under(cell).is_some())
    }

    /// Adds the edge of a floor whose sides look like `sides`. It is `along` cells into their pattern.
    pub(super) fn slab(
        &mut self,
        cell: Cell,
        sides: Option<Form>,
        face: Face,
        along: i32,
        owner: SpriteOwner,
    ) {
        let key = match sides {
            Some(Form::Surface(surface)) => {
                Some(SpriteKey::Slab(Slab { surface, face, phase: Mount::phase(along) }))
            }
            Some(Form::Picture(entry)) => {
                self.side_picture(entry).map(|it| SpriteKey::PictureSide(it, face))
            }
            _ => None,
        };
        key.into_iter().for_each(|key| self.solid(key, middle(cell).extend(0.0), owner));
    }

    /// Whether the storey above hides all of `cell`, wherever in it a line of sight may end.
    pub(super) fn is_buried(&mut self, cell: Cell) -> bool {
        let mut round = (-1..=2).rev().flat_map(|y| (-1..=2).rev().map(move |x| IVec2::new(x, y)));
        self.stage.dungeon.layers().is_empty()
            && self.hides_below(cell.above())
            && !self.has_roof(cell)
            && round.all(|by| self.hides_below(self.projection.beside(cell.above(), by)))
            && self.grid.block(cell).elements().all(|it| it.1.kind().footprint() == Footprint::ONE)
    }

    fn hides_below(&mut self, cell: Cell) -> bool {
        if self.has_floor(cell) {
            let ground = self.grid.block(cell).ground();
            return ground.is_some_and(|it| self.art.appearance(it.kind()).surface().is_some());
        }
        // A cellar shows neither through the unexplored, nor under the border of open country.
        let (first, last) = (self.grid.area().min(), self.grid.area().max());
        let nearest =
            Cell { x: cell.x.clamp(first.x, last.x), y: cell.y.clamp(first.y, last.y), ..cell };
        let is_earth = match nearest == cell {
            true => self.stage.is_in_region(cell) && !self.is_known(cell),
            false => self.grid.block(nearest).ground_traits().has(Trait::Outdoors),
        };
        is_earth && cell.level <= 0 && self.shown.cut.keeps(cell) && self.style.shows(Zone::Bottom)
    }

    /// Lowers the solids from `first` on, which are the post on the north-west corner of `cell`, to end
    /// under what its walls carry.
    pub(super) fn lower_post(&mut self, cell: Cell, first: usize) {
        use Direction::{East, North, South, West};
        if first == self.list.solids.len() {
            return;
        }
        let other = cell.offset(-1, -1);
        let edges = [(cell, North), (cell, West), (other, South), (other, East)];
        let wall = edges.into_iter().any(|(cell, side)| self.has_wall_above(cell, side));
        let ceilings = [cell, cell.step(North), cell.step(West), other].map(|it| self.ceiling(it));
        let ceiling = ceilings.into_iter().flatten().min().or(wall.then_some(STOREY_HEIGHT));
        let Some(ceiling) = ceiling.map(|it| self.steps_at(it as f32)) else { return };
        for index in first..self.list.solids.len() {
            let quad = self.list.solids[index].quad;
            let excess = quad.height.saturating_add(self.art.top(quad.sprite)) - ceiling;
            if excess > 0 && quad.height < ceiling {
                self.lower(index, excess);
            }
        }
    }

    /// Moves the solid at `index` down by these steps of depth.
    fn lower(&mut self, index: usize, steps: i16) {
        let drop = Vec3::NEG_Z * f32::from(steps) / Texel::STEPS_PER_UNIT;
        let (mut item, shift) =
            (self.list.solids[index], self.projection.project(drop).ceil().as_ivec2());
        (item.quad.at, item.quad.height) = (item.quad.at + shift, item.quad.height - steps);
        item.bounds = item.bounds.shifted(shift);
        self.list.include(item.bounds);
        self.list.solids[index] = item;
    }

    /// In play, cuts a pier among the solids from `first` on as low as a wall, once its deck is cut away.
    pub(super) fn cut_pier(&mut self, cell: Cell, first: usize) {
        let (grid, deck) = (self.grid, cell.above());
        if self.stage.revealed.is_empty()
            || self.shown.cut.keeps(deck)
            || !grid.block(deck).has_ground()
        {
            return;
        }
        let removed = Texel::steps((STOREY_HEIGHT - ELEVATION_STEP) as f32);
        for index in first..self.list.solids.len() {
            let item = self.list.solids[index];
            let element =
                item.place.filter(|it| it.zone == Zone::Center).and_then(|it| grid.element(it));
            let is_pier = element.is_some_and(|it| {
                it.has(Trait::BlocksSight) && it.kind().height() == STOREY_HEIGHT
            });
            if is_pier
                && matches!(item.motion, Motion::Still)
                && self.art.top(item.quad.sprite) > removed
            {
                self.list.solids[index].quad.sprite =
                    self.art.clipped(item.quad.sprite, removed..=i16::MAX);
                self.lower(index, removed);
            }
        }
    }

    /// Keeps what has been added for `cell`, from these `solids` and `decals` on, from showing through its ceiling.
    pub(super) fn keep_under_ceiling(&mut self, cell: Cell, solids: usize, decals: usize) {
        if !self.grid.has_storeys() && !self.grid.block(cell).holds(Trait::Roof) {
            return;
        }
        let own = self.ceiling(cell);
        if own.is_some() {
            let added = self.list.decals.split_off(decals).into_iter();
            self.list.decals.extend(added.filter(|it| it.quad.tag == Blend::Shadow as u16));
        }
        for index in solids..self.list.solids.len() {
            let item = self.list.solids[index];
            let zone = item.place.map_or(Zone::Bottom, |place| place.zone);
            let ceiling = match zone.side() {
                _ if zone == Zone::Bottom || !matches!(item.motion, Motion::Still) => None,
                // A door at the head of the stairs reaches into the storey above.
                Some(_) if item.quad.height > self.steps_at(0.0) => own,
                Some(side) => own.into_iter().chain(self.ceiling(cell.step(side))).min(),
                None => own,
            };
            if let Some(ceiling) = ceiling {
                let room = self.steps_at(ceiling as f32).saturating_sub(item.quad.height);
                self.list.solids[index].quad.sprite =
                    self.art.clipped(item.quad.sprite, i16::MIN..=room);
            }
        }
    }
}
