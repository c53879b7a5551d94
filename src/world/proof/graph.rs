//! A game as nodes, and moves between them that ask and change variables.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagram::Literal;
use super::ordering::ordered;
use super::trial::Assignment;
use super::{GaveUp, Trial};
use crate::dungeon::Trigger;

/// The most runs of moves in one search.
const MAX_TRIALS: usize = 200_000;
/// The most variables that those may read and write in all.
const MAX_VALUES: usize = 4_000_000;
/// The most variables that matter. Operations on sets recurse this deep.
const MAX_VARIABLES: usize = 2_000;

/// What a player can do in a game.
pub(crate) trait GameModel {
    type Node: Clone + Eq + Hash;
    type Move: Clone;

    fn moves(&mut self, from: &Self::Node) -> Vec<Self::Move>;

    /// Makes a move, or returns `None` if it can't be made with what `trial` reads. It may note in
    /// `action` how it went.
    fn run(
        &mut self,
        from: &Self::Node,
        action: &mut Self::Move,
        trial: &mut Trial,
    ) -> Option<Successor<Self::Node>>;

    /// Whether the player can only answer here. To be sure of losing is then no worse than losing.
    fn is_conversation(&self, node: &Self::Node) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Successor<N> {
    Node(N),
    Won,
    Lost,
}

/// One way in which a move can go.
pub(super) struct Edge<M> {
    pub from: usize,
    pub to: Successor<usize>,
    pub action: M,
    pub literals: Vec<Literal>,
    pub endless: Option<Trigger>,
}

/// Node 0 is where play begins.
pub(super) struct Graph<M: GameModel> {
    pub nodes: Vec<M::Node>,
    /// In the order of the nodes that they leave.
    pub edges: Vec<Edge<M::Move>>,
    pub variables: usize,
}

/// What a trial came to.
#[derive(Clone, PartialEq, Eq, Hash)]
struct TrialResult {
    to: Successor<usize>,
    assumed: Vec<Assignment>,
    written: Vec<Assignment>,
    endless: Option<Trigger>,
}

impl<M: GameModel> Graph<M> {
    /// Tries every move at every node that a move leads to, whether or not a play can get there.
    pub fn of(model: &mut M, first: M::Node) -> Result<Self, GaveUp> {
        let (mut nodes, mut numbers) = (vec![first.clone()], FxHashMap::from_iter([(first, 0)]));
        let (mut trial, mut tried, mut trials, mut values) = (Trial::default(), Vec::new(), 0, 0);
        let mut from = 0;
        while let Some(node) = nodes.get(from).cloned() {
            let mut seen = FxHashSet::default();
            for action in model.moves(&node) {
                loop {
                    let mut action = action.clone();
                    let to = model.run(&node, &mut action, &mut trial).map(|to| match to {
                        Successor::Node(to) => {
                            Successor::Node(*numbers.entry(to).or_insert_with_key(|to| {
                                nodes.push(to.clone());
                                nodes.len() - 1
                            }))
                        }
                        Successor::Won => Successor::Won,
                        Successor::Lost => Successor::Lost,
                    });
                    let (assumed, written) = (trial.assumed.clone(), trial.written.clone());
                    (trials, values) = (trials + 1, values + assumed.len() + written.len());
                    if trials > MAX_TRIALS || values > MAX_VALUES {
                        return Err(GaveUp);
                    }
                    let outcome = to.map(|to| TrialResult {
                        to,
                        assumed,
                        written,
                        endless: trial.endless.take(),
                    });
                    if let Some(outcome) = outcome.filter(|it| seen.insert(it.clone())) {
                        tried.push((from, action, outcome));
                    }
                    if !trial.advance() {
                        break;
                    }
                }
            }
            from += 1;
        }
        Self::of_outcomes(nodes, tried, trial.numbers.len())
    }

    /// Leaves out the variables that nothing reads, and the moves that then change nothing.
    fn of_outcomes(
        nodes: Vec<M::Node>,
        mut tried: Vec<(usize, M::Move, TrialResult)>,
        variables: usize,
    ) -> Result<Self, GaveUp> {
        let mut is_read = vec![false; variables];
        tried
            .iter()
            .flat_map(|it| &it.2.assumed)
            .for_each(|it| is_read[it.variable as usize] = true);
        tried.retain_mut(|(from, _, TrialResult { to, assumed, written, endless })| {
            written.retain(|it| is_read[it.variable as usize] && !assumed.contains(it));
            *to != Successor::Node(*from) || !written.is_empty() || endless.is_some()
        });
        let related = tried
            .iter()
            .filter(|it| !it.2.written.is_empty())
            .map(|(.., it)| it.assumed.iter().chain(&it.written).map(|it| it.variable).collect());
        let kept = Vec::from_iter((0..variables as u32).filter(|&it| is_read[it as usize]));
        if kept.len() > MAX_VARIABLES {
            return Err(GaveUp);
        }
        let places = ordered(&kept, related);
        let edges = tried.into_iter().map(
            |(from, action, TrialResult { to, assumed, written, endless })| {
                let mut literals = std::collections::BTreeMap::new();
                for Assignment { variable, is_true } in assumed {
                    let (variable, value) = (places[&variable], Some(is_true));
                    literals.insert(variable, Literal { variable, before: value, after: value });
                }
                for Assignment { variable, is_true } in written {
                    let variable = places[&variable];
                    let blank = Literal { variable, before: None, after: None };
                    literals.entry(variable).or_insert(blank).after = Some(is_true);
                }
                Edge { from, to, action, literals: literals.into_values().collect(), endless }
            },
        );
        Ok(Self { nodes, edges: edges.collect(), variables: kept.len() })
    }
}
