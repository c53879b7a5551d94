//! The proof of a walk: its levels as a model for [`prove`], and the plays that this finds, as steps.

mod board;
mod model;
mod regions;
mod turn;

use self::model::{Move, WalkModel};
use super::Walk;
use crate::dungeon::{Play, PlayStep, Trigger};
use crate::grid::Cell;
use crate::world::{GaveUp, LevelId, prove};

/// What can become of a walk. Mobs are left out, since a hero can outrun them.
pub(super) struct Verdict<'a> {
    model: WalkModel<'a>,
    solution: Option<Vec<Move>>,
    pub dead_ends: Vec<Example>,
    pub loops: Vec<(Example, Trigger)>,
    /// Whether timers were taken to run out whenever it suits. A play then has to be tried.
    pub has_timing: bool,
}

/// Which plays are searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Harm {
    /// Those in which nothing hurts the hero.
    Avoided,
    /// All in which no mob does.
    Taken,
    /// Also those in which a mob kills it.
    Sought,
}

/// A play, and where the hero makes its last move.
pub(super) struct Example {
    pub play: Play,
    pub end: Spot,
    /// Where that move leaves the hero.
    pub arrival: Spot,
    /// Whether that move costs health.
    pub hurts: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub level: LevelId,
    pub cell: Cell,
}

impl Walk {
    /// Searches the plays of a walk that has not begun, and has [all its levels](Self::read_levels).
    pub(super) fn prove(&self, harm: Harm) -> Result<Verdict<'_>, GaveUp> {
        let mut model = WalkModel::new(self, harm);
        let mut proof = prove(&mut model, None)?;
        // No play can be made to die at will, so this only keeps such a win from being denied.
        if proof.solution.is_none() && harm == Harm::Taken && model.has_deadly_mobs {
            model.harm = Harm::Sought;
            proof = prove(&mut model, None)?;
        }
        let has_timing = model.has_timing;
        let mut example = |moves: Vec<Move>| model.example(&moves);
        let dead_ends = proof.dead_ends.into_iter().map(&mut example).collect();
        let loops = proof.loops.into_iter().map(|(moves, at)| (example(moves), at)).collect();
        Ok(Verdict { model, solution: proof.solution, dead_ends, loops, has_timing })
    }
}

impl Verdict<'_> {
    pub fn is_winnable(&self) -> bool {
        self.solution.is_some()
    }

    /// A play that wins. On a large map, its steps take longer to find than the verdict did.
    pub fn solution(&mut self) -> Option<Example> {
        Some(self.model.example(self.solution.as_ref()?))
    }
}

impl WalkModel<'_> {
    /// The steps of `moves`, with the walks within regions that join them.
    fn example(&mut self, moves: &[Move]) -> Example {
        let (mut steps, mut last, mut end) = (Vec::new(), None, Spot::default());
        for one in moves {
            let here = last.unwrap_or(one.from);
            let stays = matches!(one.step, None | Some(PlayStep::Answer(_) | PlayStep::Wait(_)));
            end = if stays { here } else { one.from };
            let way = self.board(end.level).map(|it| it.way_within(here.cell, end.cell));
            steps.extend(way.into_iter().flatten().map(PlayStep::Walk).chain(one.step.clone()));
            last = Some(one.arrival.unwrap_or(end));
        }
        Example {
            play: Play { steps },
            end,
            arrival: last.unwrap_or(end),
            hurts: moves.last().is_some_and(|it| it.hurts),
        }
    }
}
