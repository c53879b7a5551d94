//! A ladder, and the trapdoor over it.

use super::builder::Builder;
use super::{BuildError, Materials};
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Direction, Region, Trait, Zone};

impl Dungeon {
    /// Stands a ladder on the floor of `cell`, under a trapdoor, and returns the two cells. It adds the
    /// storey and the floor above if they are missing. After an error, the dungeon is as it was.
    pub fn build_ladder(
        &mut self,
        cell: Cell,
        facing: Direction,
        materials: &Materials,
    ) -> Result<Region, BuildError> {
        self.build(materials, |builder| {
            builder.has_ground(cell).then_some(()).ok_or(BuildError::NoGround(cell))?;
            let (ladder, trapdoor) = (&materials.ladder, &materials.trapdoor);
            builder.clear(cell, |it| it.kind().name() != trapdoor)?;
            builder.put(cell, Zone::Center, builder.element(ladder)?.with_facing(facing));
            builder.trapdoor(cell, facing)
        })
    }

    /// The rest of [`Self::build_ladder`], for a ladder that stands in `cell` already.
    pub(crate) fn build_trapdoor(
        &mut self,
        cell: Cell,
        facing: Direction,
        materials: &Materials,
    ) -> Result<Region, BuildError> {
        self.build(materials, |builder| builder.trapdoor(cell, facing))
    }
}

impl Builder<'_> {
    fn trapdoor(&mut self, foot: Cell, facing: Direction) -> Result<(), BuildError> {
        let (cell, trapdoor) = (foot.above(), self.element(&self.materials.trapdoor)?);
        self.built.push(foot);
        self.ensure_storey(cell)?;
        self.landing(cell)?;
        let mut standing = self.dungeon.grid.block(cell).stack(Zone::Center).iter();
        if !standing.any(|it| it.kind() == trapdoor.kind() || it.has(Trait::Ladder)) {
            self.put(cell, Zone::Center, trapdoor.with_facing(facing));
        }
        Ok(())
    }
}
