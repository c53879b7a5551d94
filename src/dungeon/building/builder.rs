//! The parts that staircases, bridges and ladders share.

use super::{BuildError, Materials};
use crate::catalog::Group;
use crate::dungeon::{Dungeon, walls};
use crate::grid::{Cell, Direction, Element, Region, STOREY_STEPS, Side, Trait, Zone};

/// Builds on a copy of a dungeon, so that an error leaves nothing half done.
pub(super) struct Builder<'a> {
    pub dungeon: Dungeon,
    pub materials: &'a Materials,
    /// The cells whose floors it has laid or uses.
    pub built: Vec<Cell>,
}

impl Dungeon {
    /// Takes what `build` makes, unless that fails or leaves a floor without headroom.
    pub(super) fn build(
        &mut self,
        materials: &Materials,
        build: impl FnOnce(&mut Builder) -> Result<(), BuildError>,
    ) -> Result<Region, BuildError> {
        let mut builder = Builder { dungeon: self.clone(), materials, built: Vec::new() };
        build(&mut builder)?;
        let (old, new) = (&self.grid, &builder.dungeon.grid);
        let is_buried = |&cell: &Cell| {
            !new.has_headroom(cell) && (builder.built.contains(&cell) || old.has_headroom(cell))
        };
        if let Some(cell) = builder.built.iter().flat_map(|&it| new.floors(it)).find(is_buried) {
            return Err(BuildError::NoHeadroom(cell));
        }
        *self = builder.dungeon;
        Ok(builder.built.into_iter().collect())
    }
}

impl Builder<'_> {
    pub fn element(&self, name: &str) -> Result<Element, BuildError> {
        let element = self.dungeon.catalog.get(name).map(|it| Element::new(it.kind().clone()));
        element.filter(|it| !it.is_large()).ok_or_else(|| BuildError::BadMaterial(name.to_owned()))
    }

    pub fn has_ground(&self, cell: Cell) -> bool {
        self.dungeon.grid.block(cell).has_ground()
    }

    pub fn elevation(&self, cell: Cell) -> i32 {
        self.dungeon.grid.block(cell).elevation()
    }

    /// Adds the storey of `cell`, if the map lacks it.
    pub fn ensure_storey(&mut self, cell: Cell) -> Result<(), BuildError> {
        self.dungeon.grid.size().contains(cell).then_some(()).ok_or(BuildError::OffMap)?;
        Ok(self.dungeon.grid.extend_to(cell.level)?)
    }

    pub fn in_the_way(&self, element: &Element, cell: Cell) -> BuildError {
        let noun = self.dungeon.catalog.title_of(element.kind()).to_lowercase();
        BuildError::InTheWay { noun, cell }
    }

    /// Takes the plants and rocks that are `unwanted` out of `cell`, but for those with properties.
    pub fn clear_nature(&mut self, cell: Cell, unwanted: impl Fn(&Element) -> bool) {
        let Dungeon { grid, catalog, .. } = &mut self.dungeon;
        grid.take_all(cell, Zone::Center, |it| {
            let is_plain = it.properties().is_empty() && !it.is_large();
            unwanted(it) && is_plain && catalog.group_of(it) == Some(Group::Nature)
        });
    }

    /// [`Self::clear_nature`], which fails if anything `unwanted` is left.
    pub fn clear(
        &mut self,
        cell: Cell,
        unwanted: impl Fn(&Element) -> bool,
    ) -> Result<(), BuildError> {
        self.clear_nature(cell, &unwanted);
        let left = self.dungeon.grid.block(cell).stack(Zone::Center).iter().find(|it| unwanted(it));
        left.map_or(Ok(()), |it| Err(self.in_the_way(it, cell)))
    }

    /// Gives `cell` the ground called `name`, at the height that it has.
    pub fn lay(&mut self, cell: Cell, name: &str) -> Result<(), BuildError> {
        let floor = self.element(name)?;
        if !floor.has(Trait::Ground) || floor.has(Trait::BlocksWalking) || floor.has(Trait::Stacks)
        {
            return Err(BuildError::BadMaterial(name.to_owned()));
        }
        self.ensure_storey(cell)?;
        self.dungeon.grid.take_all(cell, Zone::Bottom, |it| !it.has(Trait::Stacks));
        self.put(cell, Zone::Bottom, floor);
        self.built.push(cell);
        Ok(())
    }

    /// Makes `cell` a floor that a walker can enter.
    pub fn landing(&mut self, cell: Cell) -> Result<(), BuildError> {
        self.clear(cell, |it| it.has(Trait::BlocksWalking))?;
        let ground = self.dungeon.grid.block(cell).ground_traits();
        if ground.has(Trait::Ground) && !ground.has(Trait::BlocksWalking) {
            self.built.push(cell);
            return Ok(());
        }
        self.lay(cell, &self.materials.floor)
    }

    pub fn put(&mut self, cell: Cell, zone: Zone, element: Element) {
        if self.dungeon.grid.block(cell).has_room(zone) {
            self.dungeon.grid.place(cell, zone, element);
        }
    }

    /// Raises `cell` to `elevation`, and puts steps there that climb towards `way`.
    pub fn step(&mut self, cell: Cell, elevation: i32, way: Direction) -> Result<(), BuildError> {
        let (riser, steps) = (&self.materials.riser, &self.materials.steps);
        let (riser, steps) = (self.element(riser)?, self.element(steps)?);
        self.clear(cell, |_| true)?;
        self.landing(cell)?;
        for _ in self.elevation(cell)..elevation {
            if self.dungeon.grid.block(cell).has_room(Zone::Bottom) {
                self.dungeon.grid.place_lowest(cell, Zone::Bottom, riser.clone());
            }
        }
        if self.elevation(cell) != elevation || elevation >= STOREY_STEPS {
            return Err(BuildError::TooHigh(cell));
        }
        self.put(cell, Zone::Center, steps.with_facing(way.opposite()));
        self.dungeon.lower_walls(cell);
        // A torch would now hang in the storey above.
        let Dungeon { grid, catalog, .. } = &mut self.dungeon;
        for side in Side::all(cell).into_iter().filter(|_| elevation > 0) {
            grid.take_all(cell, side.zone(), |it| {
                catalog.group_of(it) == Some(Group::Fixture) && it.properties().is_empty()
            });
        }
        Ok(())
    }

    /// Takes a rail or a fence off the edge, and fails if a wall or a door is there.
    pub fn open(&mut self, side: Side) -> Result<(), BuildError> {
        let Dungeon { grid, catalog, .. } = &self.dungeon;
        let stays = |it: &&Element| match catalog.group_of(it) {
            Some(Group::Wall) => it.has(Trait::BlocksFlying),
            group => group == Some(Group::Door),
        };
        if let Some(wall) = grid.edge_elements(side.cell, side.direction).find(stays) {
            return Err(self.in_the_way(wall, side.cell));
        }
        walls::open(&mut self.dungeon.grid, side);
        Ok(())
    }

    /// Lets a walker into the floor that owns `side`: through a door, if there is a wall.
    pub fn enter(&mut self, side: Side) -> Result<(), BuildError> {
        if !walls::edge_has(&self.dungeon, side, Group::Door) && self.open(side).is_err() {
            let door = self.element(&self.materials.door)?;
            walls::open(&mut self.dungeon.grid, side);
            self.put(side.cell, side.zone(), door);
        }
        Ok(())
    }

    /// Puts a rail on `side`, unless its edge has a wall or a door.
    pub fn rail(&mut self, side: Side) -> Result<(), BuildError> {
        let rail = self.element(&self.materials.rail)?;
        if walls::is_open(&self.dungeon, side) {
            self.put(side.cell, side.zone(), rail);
        }
        Ok(())
    }

    /// Rails the sides of the steps in `cell` that have a drop beside them.
    pub fn banisters(&mut self, cell: Cell, way: Direction) -> Result<(), BuildError> {
        for direction in [way.turned(-1), way.turned(1)] {
            if self.elevation(cell.step(direction)) < self.elevation(cell) {
                self.rail(Side { cell, direction })?;
            }
        }
        Ok(())
    }
}
