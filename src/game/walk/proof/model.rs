//! What a walking hero can do in each region.

use std::collections::{BTreeMap, BTreeSet};

use super::super::Walk;
use super::super::loaded_level::LoadedLevel;
use super::board::TrialBoard;
use super::regions::CellExit;
use super::turn::TrialTurn;
use super::{Harm, Spot};
use crate::dungeon::{Action, PlayStep, Trigger};
use crate::grid::{Cell, Trait};
use crate::world::{Conversation, GameModel, LevelId, Successor, Trial};

pub(super) struct WalkModel<'a> {
    pub walk: &'a Walk,
    pub has_timing: bool,
    /// Whether a mob can kill the hero on a level where a rule waits for that.
    pub has_deadly_mobs: bool,
    pub harm: Harm,
    /// The keys that a rule of any level takes away.
    lost: BTreeSet<&'a str>,
    /// A level has none if it has no floor.
    boards: BTreeMap<LevelId, Option<TrialBoard>>,
}

/// Where the hero is, and which line is waiting for an answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Situation {
    pub level: LevelId,
    pub region: usize,
    pub conversation: Option<Conversation>,
}

#[derive(Clone)]
pub(super) struct Move {
    pub from: Spot,
    /// The first move of a play has none. Where a walk leads is known once it has been tried.
    pub step: Option<PlayStep>,
    pub exit: Option<CellExit>,
    /// Where it left the hero, if it moved it.
    pub arrival: Option<Spot>,
    pub hurts: bool,
}

impl<'a> WalkModel<'a> {
    pub fn new(walk: &'a Walk, harm: Harm) -> Self {
        let actions = walk.levels().flat_map(|(_, level)| level.actions());
        let lost = actions
            .filter_map(|it| if let Action::Take(key) = it { Some(key.as_str()) } else { None });
        Self {
            walk,
            has_timing: false,
            has_deadly_mobs: false,
            harm,
            lost: lost.collect(),
            boards: BTreeMap::new(),
        }
    }

    pub fn board(&mut self, level: LevelId) -> Option<&mut TrialBoard> {
        let board = self.boards.entry(level).or_insert_with(|| {
            let dungeon = self.walk.designed(level)?;
            Some(TrialBoard::new(
                dungeon,
                LoadedLevel::new(dungeon, &self.walk.setup.config).ok()?,
                &self.lost,
            ))
        });
        board.as_mut()
    }
}

impl GameModel for WalkModel<'_> {
    /// There is none before the walk has begun.
    type Node = Option<Situation>;
    type Move = Move;

    fn moves(&mut self, from: &Self::Node) -> Vec<Move> {
        let Some(Situation { level, region, conversation }) = *from else {
            let from = Spot { level: LevelId::default(), cell: self.walk.state.hero.position.from };
            return vec![Move { from, step: None, exit: None, arrival: None, hurts: false }];
        };
        let seeks_harm = self.harm == Harm::Sought;
        let Some(board) = self.board(level) else { return Vec::new() };
        let at = |cell: Cell, step, exit| Move {
            from: Spot { level, cell },
            step,
            exit,
            arrival: None,
            hurts: false,
        };
        let (cells, book) = (board.regions.cells(region), &board.book);
        if let Some(line) = conversation {
            return book
                .answers(line)
                .map(|it| at(cells[0], Some(PlayStep::Answer(it)), None))
                .collect();
        }
        let mut moves = Vec::new();
        for &cell in cells {
            let uses = board.within_reach(cell).into_iter().map(|id| PlayStep::Use(id.designed()));
            let has_stairs = board.grid().block(cell).holds(Trait::Stairs)
                || board.shaping(cell).next().is_some();
            let steps = uses.chain(has_stairs.then_some(PlayStep::TakeStairs));
            moves.extend(steps.map(|step| at(cell, Some(step), None)));
            let exits = CellExit::all(cell).filter(|&exit| board.may_leave(cell, exit));
            moves.extend(exits.map(|exit| at(cell, None, Some(exit))));
        }
        let awaited = book.triggers().filter(|trigger| match trigger {
            Trigger::Timer(_) | Trigger::Every(_) => true,
            Trigger::HeroDied => board.has_deadly_mobs && seeks_harm,
            _ => false,
        });
        let count = moves.len();
        moves.extend(awaited.map(|it| at(cells[0], Some(PlayStep::Wait(it.clone())), None)));
        self.has_deadly_mobs |= board.has_deadly_mobs;
        self.has_timing |= moves.len() > count;
        moves
    }

    fn run(
        &mut self,
        from: &Self::Node,
        action: &mut Move,
        trial: &mut Trial,
    ) -> Option<Successor<Self::Node>> {
        let target = TrialTurn::new(self, trial, *from, action.from).play(action);
        target.filter(|_| self.harm != Harm::Avoided || !action.hurts)
    }

    fn is_conversation(&self, node: &Self::Node) -> bool {
        node.is_some_and(|it| it.conversation.is_some())
    }
}
