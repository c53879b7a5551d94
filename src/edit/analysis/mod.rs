//! What is worked out about the document while it is edited, on snapshots and off the UI thread.

mod probing;
mod worker;

use super::Editor;
use crate::check::{Finding, check};
use crate::dungeon::{Dungeon, Mode};
use crate::grid::Grid;
use crate::path::{Mover, Route, Trace, Tracer};

pub use probing::Probed;
use probing::{Prober, Question};
pub use worker::Worker;

/// The traces of the routes, the probe's result and the lints' findings. Each has its own
/// thread, so that none waits for another.
pub struct BackgroundAnalysis {
    traces: Watch<(Grid, Vec<Route>), Vec<Trace>>,
    flights: Watch<(Grid, Vec<Route>), Vec<Trace>>,
    probe: Watch<Option<Question>, Option<Probed>>,
    lints: Watch<Linted, Vec<Finding>>,
}

impl BackgroundAnalysis {
    /// `wake` is called, from another thread, when there is something new to show.
    pub fn new(wake: impl Fn() + Clone + Send + 'static) -> Self {
        let (mut tracer, mut prober) = (Tracer::new(), Prober::default());
        let trace = move |(grid, routes): (Grid, Vec<Route>)| {
            routes.iter().map(|route| tracer.trace(&grid, route)).collect()
        };
        let probe = move |question: Option<Question>| question.map(|it| prober.answer(it));
        Self {
            traces: Watch::new(Worker::new(trace.clone(), wake.clone())),
            flights: Watch::new(Worker::new(trace, wake.clone())),
            probe: Watch::new(Worker::new(probe, wake.clone())),
            lints: Watch::new(Worker::new(|Linted(dungeon)| check(&dungeon), wake)),
        }
    }

    /// Takes in what has been worked out, and hands out what has changed. Routes and the probe
    /// follow the draft. Lints follow the document, so that a preview raises no alarm.
    pub fn follow(&mut self, editor: &Editor) {
        let (draft, mover) = (editor.draft(), editor.options().probe_mover);
        self.traces.follow((draft.grid().clone(), draft.routes().to_vec()));
        self.flights.follow((draft.grid().clone(), flown_routes(draft)));
        let question = |probe| Question { grid: draft.grid().clone(), probe, mover };
        self.probe.follow(editor.probe().map(question));
        self.lints.follow(Linted(editor.dungeon().clone()));
    }

    /// Blocks until all is up to date with the last [`follow`](Self::follow).
    pub fn wait(&mut self) {
        self.traces.worker.wait();
        self.flights.worker.wait();
        self.probe.worker.wait();
        self.lints.worker.wait();
    }

    /// The way that the route at `index` takes, or lately took.
    pub fn trace(&self, index: usize) -> Option<&Trace> {
        self.traces.worker.answer()?.get(index)
    }

    /// The ways of the waves' flyers along routes that were drawn for walkers.
    pub fn flights(&self) -> &[Trace] {
        self.flights.worker.answer().map_or(&[], |traces| traces.as_slice())
    }

    pub fn probed(&self) -> Option<&Probed> {
        Option::as_ref(self.probe.worker.answer()?)
    }

    /// What the lints found, errors first, once they have run.
    pub fn findings(&self) -> Option<&[Finding]> {
        self.lints.worker.answer().map(|findings| findings.as_slice())
    }
}

fn flown_routes(dungeon: &Dungeon) -> Vec<Route> {
    if dungeon.mode() != Mode::Defense {
        return Vec::new();
    }
    let numbers = dungeon.defense_config();
    let routes = dungeon.routes().iter().filter(|route| !route.patrol);
    let flies = |kind| numbers.mob_named(kind).is_some_and(|it| numbers.mobs[it].flies);
    let flyers = numbers.waves.iter().flat_map(|wave| &wave.groups).filter(|it| flies(&it.kind));
    let have_their_own = routes.clone().any(|route| route.mover == Mover::Flyer);
    let is_flown = |route: &&Route| {
        let mut named = flyers.clone().map(|group| group.route.as_ref());
        route.mover != Mover::Flyer
            && named.any(|it| it.map_or(!have_their_own, |it| *it == route.name))
    };
    routes.filter(is_flown).map(Route::as_flown).collect()
}

/// A worker that is asked only when its job has changed.
struct Watch<Job, Answer> {
    worker: Worker<Job, Answer>,
    job: Option<Job>,
}

impl<Job, Answer> Watch<Job, Answer>
where
    Job: Clone + PartialEq + Send + 'static,
    Answer: PartialEq + Send + Sync + 'static,
{
    fn new(worker: Worker<Job, Answer>) -> Self {
        Self { worker, job: None }
    }

    fn follow(&mut self, job: Job) {
        self.worker.collect();
        if self.job.as_ref() != Some(&job) {
            self.worker.ask(job.clone());
        }
        // Even an equal snapshot is kept: it shares chunks with the next, which so compares quickly.
        self.job = Some(job);
    }
}

/// Equal dungeons have different findings once their packs are reloaded or their folder moves.
#[derive(Clone)]
struct Linted(Dungeon);

impl PartialEq for Linted {
    fn eq(&self, other: &Self) -> bool {
        self.0.catalog().is(other.0.catalog()) && self.0 == other.0
    }
}
