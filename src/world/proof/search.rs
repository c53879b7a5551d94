//! The states that plays can reach, those from which one can still win, and the moves to them.

use std::collections::BTreeSet;

use super::diagram::{Diagrams, Literal, Set, Update};
use super::graph::Graph;
use super::{GameModel, GaveUp, Successor};
use crate::dungeon::Trigger;

/// The most dead ends, and the most loops, that are traced.
const MAX_EXAMPLES: usize = 12;

/// Each list of moves is a play from the beginning.
pub(crate) struct Proof<M> {
    pub solution: Option<Vec<M>>,
    /// The last move of each is one after which no play wins. A game with no solution has none.
    pub dead_ends: Vec<Vec<M>>,
    /// The last move of each sets off rules that never stop, at that event.
    pub loops: Vec<(Vec<M>, Trigger)>,
}

pub(crate) fn prove<M: GameModel>(model: &mut M, first: M::Node) -> Result<Proof<M::Move>, GaveUp> {
    let graph = Graph::of(model, first)?;
    let mut search = Search::new(&graph);
    search.reach()?;
    let mut proof = Proof { solution: None, dead_ends: Vec::new(), loops: Vec::new() };
    let edges = || graph.edges.iter().enumerate();
    let mut seen = Vec::new();
    for (index, edge) in edges() {
        if edge.to == Successor::Won && proof.solution.is_none() {
            proof.solution = search.play_through(index, Set::ALL, Set::ALL)?;
        }
        if let Some(trigger) =
            edge.endless.as_ref().filter(|it| !seen.contains(it) && seen.len() < MAX_EXAMPLES)
            && let Some(play) = search.play_through(index, Set::ALL, Set::ALL)?
        {
            seen.push(trigger);
            proof.loops.push((play, trigger.clone()));
        }
    }
    if proof.solution.is_none() {
        return Ok(proof);
    }
    let winning = search.leading_to(Successor::Won, |_| true)?;
    let losing =
        search.leading_to(Successor::Lost, |node| model.is_conversation(&graph.nodes[node]))?;
    let mut alive = Vec::new();
    for (winning, losing) in winning.into_iter().zip(losing) {
        alive.push(search.sets.union(winning, losing)?);
    }
    let mut traced = BTreeSet::new();
    for (index, edge) in edges() {
        let Successor::Node(to) = edge.to else { continue };
        if traced.len() < MAX_EXAMPLES && !traced.contains(&(edge.from, to)) {
            let dead = search.sets.difference(search.reached(to), alive[to])?;
            let play = search.play_through(index, alive[edge.from], dead)?;
            traced.extend(play.is_some().then_some((edge.from, to)));
            proof.dead_ends.extend(play);
        }
    }
    proof.dead_ends.sort_by_key(Vec::len);
    Ok(proof)
}

/// A time that a node's set of states grew.
#[derive(Clone, Copy)]
struct Growth {
    reached: Set,
    /// The edge that brought the new states, and what its node had reached by then.
    cause: Option<(usize, Set)>,
}

struct Search<'a, M: GameModel> {
    graph: &'a Graph<M>,
    sets: Diagrams,
    /// For each edge, what it does and the reverse of that.
    forward: Vec<Update>,
    backward: Vec<Update>,
    /// For each node, in order.
    history: Vec<Vec<Growth>>,
}

impl<'a, M: GameModel> Search<'a, M> {
    fn new(graph: &'a Graph<M>) -> Self {
        let mut sets = Diagrams::new();
        let reversed = |it: &Literal| Literal { before: it.after, after: it.before, ..*it };
        let changes = graph.edges.iter().map(|edge| {
            (
                sets.update(edge.literals.iter().copied()),
                sets.update(edge.literals.iter().map(reversed)),
            )
        });
        let (forward, backward) = changes.unzip();
        let mut history = vec![Vec::new(); graph.nodes.len()];
        history[0]
            .push(Growth { reached: sets.single(&vec![false; graph.variables]), cause: None });
        Self { graph, sets, forward, backward, history }
    }

    fn reached(&self, node: usize) -> Set {
        self.history[node].last().map_or(Set::NONE, |it| it.reached)
    }

    fn reach(&mut self) -> Result<(), GaveUp> {
        let edges = &self.graph.edges;
        // Finishing the nodes near the start before going on keeps the sets simple: for a chain
        // of levers, it is a twentieth of the work of taking turns.
        let mut queue = BTreeSet::from([0]);
        while let Some(node) = queue.pop_first() {
            let first = edges.partition_point(|it| it.from < node);
            for (index, edge) in
                edges.iter().enumerate().skip(first).take_while(|it| it.1.from == node)
            {
                let Successor::Node(to) = edge.to else { continue };
                let (source, old) = (self.reached(node), self.reached(to));
                let arrived = self.sets.apply(self.forward[index], source)?;
                let reached = self.sets.union(old, arrived)?;
                if reached != old {
                    self.history[to].push(Growth { reached, cause: Some((index, source)) });
                    queue.insert(to);
                }
            }
        }
        Ok(())
    }

    /// For each node, the reached states from which `end` can be, by way of nodes that are `allowed`.
    fn leading_to(
        &mut self,
        end: Successor<usize>,
        allowed: impl Fn(usize) -> bool,
    ) -> Result<Vec<Set>, GaveUp> {
        let count = self.history.len();
        // The end counts as one more node.
        let (mut leading, mut into) = (vec![Set::NONE; count], vec![Vec::new(); count + 1]);
        leading.push(Set::ALL);
        for (index, edge) in self.graph.edges.iter().enumerate().filter(|it| allowed(it.1.from)) {
            match edge.to {
                Successor::Node(to) => into[to].push(index),
                to if to == end => into[count].push(index),
                _ => {}
            }
        }
        let mut queue = BTreeSet::from([count]);
        while let Some(node) = queue.pop_first() {
            for &index in &into[node] {
                let from = self.graph.edges[index].from;
                let before = self.sets.apply(self.backward[index], leading[node])?;
                let before = self.sets.intersection(before, self.reached(from))?;
                let grown = self.sets.union(leading[from], before)?;
                if std::mem::replace(&mut leading[from], grown) != grown {
                    queue.insert(from);
                }
            }
        }
        leading.pop();
        Ok(leading)
    }

    /// A play whose last move is the edge at `index`, from a state of `before` to one of `after`.
    fn play_through(
        &mut self,
        index: usize,
        before: Set,
        after: Set,
    ) -> Result<Option<Vec<M::Move>>, GaveUp> {
        let edges = &self.graph.edges;
        let (mut node, fitting) =
            (edges[index].from, self.sets.apply(self.backward[index], after)?);
        let wanted = self.sets.intersection(before, fitting)?;
        let mut earliest = Set::NONE;
        if self.sets.intersection(wanted, self.reached(node))? == Set::NONE {
            return Ok(None);
        }
        for growth in &self.history[node] {
            earliest = self.sets.intersection(wanted, growth.reached)?;
            if earliest != Set::NONE {
                break;
            }
        }
        let (mut state, mut play) = (self.sets.pick(earliest, self.graph.variables), vec![index]);
        loop {
            let history = &self.history[node];
            let first = history.partition_point(|it| !self.sets.contains(it.reached, &state));
            let Some((index, source)) = history[first].cause else { break };
            let single = self.sets.single(&state);
            let earlier = self.sets.apply(self.backward[index], single)?;
            let earlier = self.sets.intersection(earlier, source)?;
            (state, node) = (self.sets.pick(earlier, self.graph.variables), edges[index].from);
            play.push(index);
        }
        Ok(Some(play.into_iter().rev().map(|index| edges[index].action.clone()).collect()))
    }
}
