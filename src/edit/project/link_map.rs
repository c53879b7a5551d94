//! How a project's levels link, and where each goes on a map of that.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Project;

/// A way between two levels, which are given by their positions in the project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LevelLink {
    pub from: usize,
    pub to: usize,
    pub is_two_way: bool,
}

/// A level's place on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot {
    pub row: usize,
    pub column: usize,
}

impl Project {
    /// One for each pair of levels that stairs or rules join.
    pub fn links(&self) -> Vec<LevelLink> {
        let exits = self.levels.iter().enumerate().flat_map(|(from, level)| {
            level.exits.iter().filter_map(move |path| Some((from, self.position(path)?)))
        });
        let exits = BTreeSet::from_iter(exits.filter(|(from, to)| from != to));
        let link =
            |&(from, to): &_| LevelLink { from, to, is_two_way: exits.contains(&(to, from)) };
        exits.iter().map(link).filter(|it| !it.is_two_way || it.from < it.to).collect()
    }

    /// The slot of each level. A group of linked levels runs from left to right, from where it
    /// begins. Levels with no links come below, `columns` to a row.
    pub fn layout(&self, columns: usize) -> Vec<Slot> {
        let (links, count) = (self.links(), self.levels.len());
        let neighbours = adjacency(count, links.iter().map(|link| [link.from, link.to]));
        let mut roots = Vec::from_iter((0..count).filter(|&it| !neighbours[it].is_empty()));
        roots.sort_by_cached_key(|&index| {
            let is_led_to = links.iter().any(|link| link.to == index && !link.is_two_way);
            (Reverse(self.begins_in(&self.levels[index].path)), is_led_to)
        });
        let (mut slots, mut top) = (vec![None; count], 0);
        for root in roots {
            if slots[root].is_some() {
                continue;
            }
            let mut heights = vec![top; count];
            for (index, column) in breadth_first(&neighbours, root) {
                slots[index] = Some(Slot { row: heights[column], column });
                heights[column] += 1;
            }
            top = heights.into_iter().max().unwrap_or(top);
        }
        let columns = columns.max(1);
        let mut free = (0..).map(|nth| Slot { row: top + nth / columns, column: nth % columns });
        slots.into_iter().map(|slot| slot.or_else(|| free.next()).unwrap_or_default()).collect()
    }

    /// The levels that any chain of names joins to the one at `start`, with their distances.
    pub fn joined_to(&self, start: usize) -> Vec<(usize, usize)> {
        let pairs = self.levels.iter().enumerate().flat_map(|(from, level)| {
            level.neighbours().filter_map(move |path| Some([from, self.position(path)?]))
        });
        breadth_first(&adjacency(self.levels.len(), pairs), start)
    }
}

fn adjacency(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<BTreeSet<usize>> {
    let mut neighbours = vec![BTreeSet::new(); count];
    for [one, other] in pairs {
        neighbours[one].insert(other);
        neighbours[other].insert(one);
    }
    neighbours
}

/// All that can be reached from `start`, each with its distance, the nearest first.
fn breadth_first(neighbours: &[BTreeSet<usize>], start: usize) -> Vec<(usize, usize)> {
    let (mut found, mut seen, mut next) = (vec![(start, 0)], BTreeSet::from([start]), 0);
    while let Some(&(index, distance)) = found.get(next) {
        let fresh = neighbours[index].iter().filter(|&&it| seen.insert(it));
        found.extend(fresh.map(|&it| (it, distance + 1)));
        next += 1;
    }
    found
}
