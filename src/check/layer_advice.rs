//! Which layer to look at, when the roles that were guessed for a Tiled map leave a route broken or
//! little to walk on.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::dungeon::{Dungeon, Layer, Role};
use crate::grid::{LayerId, Trait};
use crate::path::{Mover, Tracer, Validator};

/// With less than this share of the cells open, there is little floor.
const LEAST_FLOOR: f64 = 0.2;
/// How many cells are arranged again in all, to find a role that mends the routes.
const MAX_TRIED_CELLS: usize = 4 << 20;
const MAX_TRIES: usize = 16;

/// A layer whose role may be wrong. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayerAdvice {
    pub layer: LayerId,
    name: String,
    guess: Role,
    /// The role that helps.
    pub role: Role,
    problem: String,
}

impl fmt::Display for LayerAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, guess, role, problem, .. } = self;
        write!(
            f,
            "{problem}: look at the layer {name:?}, which was taken for {} and may be {}",
            guess.name(),
            role.name()
        )
    }
}

impl LayerAdvice {
    pub fn of(dungeon: &Dungeon) -> Option<Self> {
        if dungeon.layers().iter().all(|layer| !layer.guessed) {
            return None;
        }
        let (mut used, mut open, mut blocked) =
            (0_u32, 0_u32, FxHashMap::<LayerId, u32>::default());
        for (cell, block) in dungeon.grid().blocks().filter(|(_, block)| !block.is_empty()) {
            // Collision that is painted over void is no part of the map.
            used += u32::from(block.elements().any(|(_, it)| !it.has(Trait::Marker)));
            if Mover::Walker.admits(cell, block) {
                open += 1;
                continue;
            }
            let blockers = block
                .elements()
                .filter(|(_, it)| it.has(Trait::BlocksWalking) || !block.has_ground());
            blockers
                .filter_map(|(_, it)| it.layer())
                .for_each(|id| *blocked.entry(id).or_default() += 1);
        }
        let mut suspects = Vec::from_iter(
            dungeon.layers().iter().filter(|it| it.guessed || it.role.usage().blocks()),
        );
        suspects.sort_by_key(|it| {
            std::cmp::Reverse(blocked.get(&it.id).filter(|_| it.role.usage().blocks()))
        });
        let advice = |layer: &Layer, problem| Self {
            layer: layer.id,
            name: layer.name.clone(),
            guess: layer.role,
            role: other_role(layer),
            problem,
        };
        if let Some(name) = broken_route(dungeon) {
            let tries = (MAX_TRIED_CELLS / dungeon.grid().size().cell_count()).min(MAX_TRIES);
            let (lines, others): (Vec<&Layer>, Vec<_>) =
                suspects.iter().partition(|it| it.holds_objects() && it.role == Role::Road);
            let mends = |layer: &&Layer| {
                let mut tried = dungeon.clone();
                tried.set_role(layer.id, other_role(layer)).is_ok()
                    && broken_route(&tried).is_none()
            };
            let others = others.into_iter().filter(|it| {
                it.role.usage().blocks() || it.holds_elements() && it.role != Role::Ground
            });
            let culprit = others
                .take(tries)
                .find(mends)
                .or_else(|| lines.iter().copied().take(tries).find(mends));
            let culprit = culprit.or(suspects.first().copied())?;
            return Some(advice(culprit, format!("the route {name:?} has no way through")));
        }
        let culprit = suspects
            .first()
            .filter(|it| it.guessed && it.role.usage().blocks() && blocked.contains_key(&it.id))?;
        let problem = format!("only {open} of {used} cells can be walked on");
        (f64::from(open) < LEAST_FLOOR * f64::from(used)).then(|| advice(culprit, problem))
    }
}

fn other_role(layer: &Layer) -> Role {
    match layer.role {
        _ if layer.holds_objects() => Role::Decoration,
        Role::Solid => Role::Detail,
        _ => Role::Ground,
    }
}

fn broken_route(dungeon: &Dungeon) -> Option<&str> {
    let mut tracer = Tracer::new();
    let is_broken = |route: &&_| !tracer.broken_legs(dungeon.grid(), route).is_empty();
    dungeon.routes().iter().find(is_broken).map(|route| &*route.name)
}
