//! The probe's path, and all that can be reached from its start.

use std::sync::Arc;

use crate::edit::Probe;
use crate::grid::{Cell, Grid};
use crate::path::{Footing, Mover, Moves, Path, Reach, Tracer};

#[derive(Clone, PartialEq)]
pub(super) struct ProbeQuery {
    pub grid: Grid,
    pub probe: Probe,
    pub mover: Mover,
    pub footing: Footing,
}

/// What the probe found.
#[derive(Debug, PartialEq, Eq)]
pub struct Probed {
    pub probe: Probe,
    pub reach: Arc<Reach>,
    /// `None` if there is no way, or no far end yet.
    pub path: Option<Path>,
    /// That of the path, at the ground's walking costs.
    pub cost: Option<usize>,
}

/// All that a reach depends on.
type FloodSource = (Grid, Cell, Mover, Footing);

#[derive(Default)]
pub(super) struct Prober {
    tracer: Tracer,
    /// The far end follows the cursor, and the reach need not be flooded again for that.
    flooded: Option<(FloodSource, Arc<Reach>)>,
}

impl Prober {
    pub fn answer(&mut self, ProbeQuery { grid, probe, mover, footing }: ProbeQuery) -> Probed {
        let finder = self.tracer.finder(&grid, mover, footing);
        let source = (grid.clone(), probe.from, mover, footing);
        let kept = self.flooded.take().filter(|(flooded, _)| *flooded == source);
        let reach = kept.map_or_else(
            || Arc::new(finder.reach_with_teleporters(probe.from)),
            |(_, reach)| reach,
        );
        self.flooded = Some((source, Arc::clone(&reach)));
        let path =
            probe.to.and_then(|to| finder.path_with_teleporters(probe.from, to, Moves::FourWay));
        let cost = path.as_ref().map(|path| mover.cost_of(path, &grid) as usize);
        Probed { probe, reach, path, cost }
    }
}
