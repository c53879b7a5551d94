//! Analysis of the document while it is edited, on snapshots and off the UI thread.

mod probe;
mod worker;

use super::Editor;
use super::project::Siblings;
use crate::check::{Finding, check};
use crate::dungeon::Dungeon;
use crate::path::{Route, Trace, Tracer};

pub use probe::Probed;
use probe::{ProbeQuery, Prober};
pub use worker::Worker;

/// The traces of the routes, the probe's result and the lints' findings. Each has its own
/// thread, so that none waits for another.
pub struct BackgroundAnalysis {
    traces: Worker<(Dungeon, Vec<Route>), Vec<Trace>>,
    derived_traces: Worker<(Dungeon, Vec<Route>), Vec<Trace>>,
    probe: Worker<Option<ProbeQuery>, Option<Probed>>,
    lints: Worker<LintInput, Vec<Finding>>,
}

impl BackgroundAnalysis {
    /// `wake` is called, from another thread, when there is something new to show.
    pub fn new(wake: impl Fn() + Clone + Send + 'static) -> Self {
        let (mut tracer, mut prober) = (Tracer::new(), Prober::default());
        let trace = move |(dungeon, routes): (Dungeon, Vec<Route>)| {
            let grid = dungeon.open_grid();
            routes.iter().map(|route| tracer.trace(&grid, route)).collect()
        };
        let probe = move |query: Option<ProbeQuery>| query.map(|it| prober.answer(it));
        Self {
            traces: Worker::new(trace.clone(), wake.clone()),
            derived_traces: Worker::new(trace, wake.clone()),
            probe: Worker::new(probe, wake.clone()),
            lints: Worker::new(|input: LintInput| check(&input.linked()), wake),
        }
    }

    /// Collects the finished results, and submits jobs for what changed. Routes and the probe
    /// follow the draft. Lints follow the document, so that a preview causes no findings.
    pub fn follow(&mut self, editor: &Editor) {
        let (draft, options) = (editor.draft(), editor.options());
        let (mover, footing) = (options.probe_mover, options.probe_footing);
        self.traces.follow((draft.clone(), draft.routes().to_vec()));
        self.derived_traces.follow((draft.clone(), draft.game().derived_routes(draft)));
        let query = |probe| ProbeQuery { grid: draft.grid().clone(), probe, mover, footing };
        self.probe.follow(editor.probe().map(query));
        self.lints.follow(LintInput(editor.dungeon().clone(), editor.siblings.clone()));
    }

    /// Blocks until all is up to date with the last [`follow`](Self::follow).
    pub fn wait(&mut self) {
        self.traces.wait();
        self.derived_traces.wait();
        self.probe.wait();
        self.lints.wait();
    }

    /// The way that the route at `index` takes, or lately took.
    pub fn trace(&self, index: usize) -> Option<&Trace> {
        self.traces.answer()?.get(index)
    }

    /// The ways that the dungeon's game makes of its routes, such as those of flyers.
    pub fn derived_traces(&self) -> &[Trace] {
        self.derived_traces.answer().map_or(&[], |traces| traces.as_slice())
    }

    pub fn probed(&self) -> Option<&Probed> {
        Option::as_ref(self.probe.answer()?)
    }

    /// What the lints found, errors first, once they have run.
    pub fn findings(&self) -> Option<&[Finding]> {
        self.lints.answer().map(|findings| findings.as_slice())
    }
}

/// Equal dungeons have different findings once their packs are reloaded, their folder moves, or
/// another level changes.
#[derive(Clone)]
struct LintInput(Dungeon, Option<Siblings>);

impl LintInput {
    fn linked(self) -> Dungeon {
        self.1.iter().fold(self.0, |dungeon, siblings| siblings.around(dungeon))
    }
}

impl PartialEq for LintInput {
    fn eq(&self, other: &Self) -> bool {
        self.0.catalog().is(other.0.catalog()) && self.0 == other.0 && self.1 == other.1
    }
}
