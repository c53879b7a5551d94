//! An order of variables in which those that one move touches are near each other, which keeps
//! diagrams small. It is the FORCE heuristic of Aloul, Markov and Sakallah.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

const ROUNDS: usize = 12;

/// The place of each of `variables`, given the `groups` that belong together.
pub(super) fn ordered(
    variables: &[u32],
    groups: impl Iterator<Item = BTreeSet<u32>>,
) -> FxHashMap<u32, u32> {
    let groups = BTreeSet::from_iter(groups.filter(|it| it.len() > 1));
    let mut order = variables.to_vec();
    let places_in = |order: &[u32]| FxHashMap::from_iter(order.iter().copied().zip(0..));
    for _ in 0..ROUNDS {
        let places: FxHashMap<u32, u32> = places_in(&order);
        let mut pulls = FxHashMap::<u32, Vec<f64>>::default();
        for group in &groups {
            let middle = mean(group.iter().map(|it| places[it].into()));
            group.iter().for_each(|&it| pulls.entry(it).or_default().push(middle));
        }
        let wanted =
            |it: &u32| pulls.get(it).map_or(places[it].into(), |all| mean(all.iter().copied()));
        let mut wishes = Vec::from_iter(order.iter().map(|it| (wanted(it), *it)));
        wishes.sort_by(|a, b| a.0.total_cmp(&b.0));
        order = wishes.into_iter().map(|it| it.1).collect();
    }
    places_in(&order)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
