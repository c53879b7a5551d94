//! Sets of states, as reduced ordered binary decision diagrams with a budget. It has only what the
//! search needs: the three set operations, and the effect of a move in one pass.

use rustc_hash::FxHashMap;

use super::GaveUp;

/// The most operations on nodes in one search. Each makes one node at most.
const MAX_STEPS: usize = 8_000_000;

/// A set of states. Equal sets are equal numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Set(u32);

impl Set {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(1);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    variable: u32,
    /// The states in which it is false, and true.
    branches: [Set; 2],
}

/// What a move asks of one variable and leaves in it. `None` stands for either value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Literal {
    pub variable: u32,
    pub before: Option<bool>,
    pub after: Option<bool>,
}

/// A list of literals in the order of their variables, as its place among [`Diagrams::links`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Update(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Union(Set, Set),
    Intersection(Set, Set),
    Difference(Set, Set),
    Apply(Update, Set),
}

pub(super) struct Diagrams {
    nodes: Vec<Node>,
    known: FxHashMap<Node, Set>,
    /// Each is a literal and the rest of its list. The first is the empty list.
    links: Vec<Option<(Literal, Update)>>,
    known_links: FxHashMap<(Literal, Update), Update>,
    results: FxHashMap<Operation, Set>,
}

impl Diagrams {
    pub fn new() -> Self {
        let leaf = |set| Node { variable: u32::MAX, branches: [set; 2] };
        let (known, known_links, results) = Default::default();
        Self {
            nodes: vec![leaf(Set::NONE), leaf(Set::ALL)],
            known,
            links: vec![None],
            known_links,
            results,
        }
    }

    pub fn update(&mut self, literals: impl DoubleEndedIterator<Item = Literal>) -> Update {
        literals.rfold(Update(0), |rest, literal| {
            *self.known_links.entry((literal, rest)).or_insert_with(|| {
                self.links.push(Some((literal, rest)));
                Update(self.links.len() as u32 - 1)
            })
        })
    }

    /// The set of one state.
    pub fn single(&mut self, state: &[bool]) -> Set {
        let values = state.iter().enumerate();
        values.rfold(Set::ALL, |rest, (variable, &value)| self.fixed(variable as u32, value, rest))
    }

    pub fn contains(&self, mut set: Set, state: &[bool]) -> bool {
        while set.0 > 1 {
            let node = self.nodes[set.0 as usize];
            set = node.branches[usize::from(state[node.variable as usize])];
        }
        set == Set::ALL
    }

    /// A state of `set`, which has one, with each variable false where that is still possible.
    pub fn pick(&self, mut set: Set, variables: usize) -> Vec<bool> {
        let mut state = vec![false; variables];
        while set.0 > 1 {
            let node = self.nodes[set.0 as usize];
            let value = node.branches[0] == Set::NONE;
            (state[node.variable as usize], set) = (value, node.branches[usize::from(value)]);
        }
        state
    }

    pub fn union(&mut self, a: Set, b: Set) -> Result<Set, GaveUp> {
        match (a, b) {
            (Set::NONE, other) | (other, Set::NONE) => Ok(other),
            (Set::ALL, _) | (_, Set::ALL) => Ok(Set::ALL),
            _ if a == b => Ok(a),
            _ => self.combine(Operation::Union(a.min(b), a.max(b)), [a, b], Self::union),
        }
    }

    pub fn intersection(&mut self, a: Set, b: Set) -> Result<Set, GaveUp> {
        match (a, b) {
            (Set::ALL, other) | (other, Set::ALL) => Ok(other),
            (Set::NONE, _) | (_, Set::NONE) => Ok(Set::NONE),
            _ if a == b => Ok(a),
            _ => self.combine(
                Operation::Intersection(a.min(b), a.max(b)),
                [a, b],
                Self::intersection,
            ),
        }
    }

    pub fn difference(&mut self, a: Set, b: Set) -> Result<Set, GaveUp> {
        match (a, b) {
            (_, Set::NONE) => Ok(a),
            (Set::NONE, _) | (_, Set::ALL) => Ok(Set::NONE),
            _ if a == b => Ok(Set::NONE),
            _ => self.combine(Operation::Difference(a, b), [a, b], Self::difference),
        }
    }

    /// What `update` makes of those states of `set` that it fits.
    pub fn apply(&mut self, update: Update, set: Set) -> Result<Set, GaveUp> {
        let Some((literal, rest)) = self.links[update.0 as usize].filter(|_| set != Set::NONE)
        else {
            return Ok(set);
        };
        self.remembered(Operation::Apply(update, set), |all| {
            let variable = all.variable(set).min(literal.variable);
            let [low, high] = all.split(set, variable);
            if variable < literal.variable {
                let branches = [all.apply(update, low)?, all.apply(update, high)?];
                return Ok(all.node(variable, branches));
            }
            let source = match literal.before {
                Some(value) => [low, high][usize::from(value)],
                None => all.union(low, high)?,
            };
            let below = all.apply(rest, source)?;
            Ok(literal.after.map_or(below, |value| all.fixed(variable, value, below)))
        })
    }

    fn combine(
        &mut self,
        operation: Operation,
        [a, b]: [Set; 2],
        each: fn(&mut Self, Set, Set) -> Result<Set, GaveUp>,
    ) -> Result<Set, GaveUp> {
        self.remembered(operation, |all| {
            let variable = all.variable(a).min(all.variable(b));
            let (a, b) = (all.split(a, variable), all.split(b, variable));
            let branches = [each(all, a[0], b[0])?, each(all, a[1], b[1])?];
            Ok(all.node(variable, branches))
        })
    }

    fn remembered(
        &mut self,
        operation: Operation,
        work: impl FnOnce(&mut Self) -> Result<Set, GaveUp>,
    ) -> Result<Set, GaveUp> {
        if let Some(&result) = self.results.get(&operation) {
            return Ok(result);
        }
        if self.results.len() >= MAX_STEPS {
            return Err(GaveUp);
        }
        let result = work(self)?;
        self.results.insert(operation, result);
        Ok(result)
    }

    fn variable(&self, set: Set) -> u32 {
        self.nodes[set.0 as usize].variable
    }

    fn split(&self, set: Set, variable: u32) -> [Set; 2] {
        let node = self.nodes[set.0 as usize];
        if node.variable == variable { node.branches } else { [set; 2] }
    }

    fn fixed(&mut self, variable: u32, value: bool, rest: Set) -> Set {
        self.node(variable, if value { [Set::NONE, rest] } else { [rest, Set::NONE] })
    }

    fn node(&mut self, variable: u32, branches: [Set; 2]) -> Set {
        if branches[0] == branches[1] {
            return branches[0];
        }
        let node = Node { variable, branches };
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Set(self.nodes.len() as u32 - 1)
        })
    }
}
