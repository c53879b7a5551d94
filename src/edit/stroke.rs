//! One gesture, from press to release, and the draft that it has made so far. A hover is a
//! stroke that is never released, so a preview is exactly what a click would do.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::layering::Scope;
use super::routes::RouteLegs;
use super::state::EditState;
use super::wall_run::WallRun;
use super::{Button, LooseWire, Options, Pointer, Refusal, Shape, Warning, fill, shapes};
use crate::dungeon::Clip;
use crate::grid::{Area, Bend, Cell, Region, Side, Size};

/// A fill of more cells than this is not previewed, so that the pointer never lags.
const LARGEST_HOVERED_FILL: usize = 4096;
/// Any other stroke of more cells than this is only outlined, and is done at its release.
pub(super) const LARGEST_PREVIEW: usize = 128 * 128;

/// What to mark on the map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Highlight {
    pub cells: Region,
    pub sides: Vec<Side>,
    pub kind: HighlightKind,
}

/// What the gesture does there, for choosing a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HighlightKind {
    #[default]
    Build,
    Erase,
    Pick,
    Refused,
}

/// What a tool may look at: the editor as it was at the press.
pub(super) struct ToolContext<'a> {
    pub state: &'a EditState,
    pub options: &'a Options,
    pub clip: Option<&'a Clip>,
    pub legs: &'a RouteLegs,
    /// Where the last stroke ended.
    pub last_cell: Option<Cell>,
}

impl ToolContext<'_> {
    pub fn map(&self) -> Size {
        self.state.dungeon.grid().size()
    }
}

#[derive(Clone)]
pub(super) struct Stroke {
    pub from: Pointer,
    pub previous: Pointer,
    pub now: Pointer,
    /// `None` while it only hovers.
    pub button: Option<Button>,
    /// Whether the pointer has left the cell of the press.
    pub moved: bool,
    /// Whether it is too large to preview, so that its draft is still to be made.
    pub is_postponed: bool,
    /// Whether this move is its last.
    pub is_released: bool,
    /// Whether it opens the inspected block in the inspector.
    pub inspects: bool,
    /// What it began with, which has the storeys that it may build on.
    pub base: Arc<EditState>,
    pub draft: EditState,
    /// What the history will call it.
    pub name: String,
    pub highlight: Highlight,
    /// Shown in place of the tool's usual hint.
    pub hint: Option<String>,
    pub refusal: Option<Refusal>,
    pub warning: Option<Warning>,
    pub scope: Scope,
    /// Settings to apply at the release.
    pub options: Option<Options>,
    pub wire: Option<LooseWire>,
    /// The corners of the lasso.
    pub trail: Vec<Cell>,
    /// The cells and sides that it has been over. Each is changed once.
    pub seen_cells: FxHashSet<Cell>,
    seen_sides: FxHashSet<Side>,
    run: Option<WallRun>,
    /// The sides of a run that has a slant in it.
    slants: Vec<(Side, Bend)>,
}

impl Stroke {
    pub fn new(base: EditState, pointer: Pointer, button: Option<Button>, name: &str) -> Self {
        Self {
            from: pointer,
            previous: pointer,
            now: pointer,
            button,
            moved: false,
            is_postponed: false,
            is_released: false,
            inspects: false,
            draft: base.clone(),
            base: Arc::new(base),
            name: name.to_owned(),
            highlight: Highlight::default(),
            hint: None,
            refusal: None,
            warning: None,
            scope: Scope::All,
            options: None,
            wire: None,
            trail: Vec::new(),
            seen_cells: FxHashSet::default(),
            seen_sides: FxHashSet::default(),
            run: None,
            slants: Vec::new(),
        }
    }

    pub fn move_to(&mut self, pointer: Pointer) {
        self.previous = std::mem::replace(&mut self.now, pointer);
        self.moved |= pointer.cell != self.from.cell;
    }

    pub fn erases(&self) -> bool {
        self.button == Some(Button::Secondary)
    }

    /// Drops the draft so far, for a tool that draws afresh at each move.
    pub fn restart(&mut self, context: &ToolContext) {
        self.draft = context.state.clone();
        self.seen_cells.clear();
        self.seen_sides.clear();
    }

    /// Ends this move with `area` marked, if that is too large to preview.
    pub fn postpone_if_large(&mut self, area: Area) -> Result<(), Refusal> {
        if self.is_released || area.cell_count() <= LARGEST_PREVIEW {
            return Ok(());
        }
        (self.highlight.cells, self.highlight.sides) = (area.into(), Vec::new());
        Err(Refusal::NotPreviewed)
    }

    /// What `flood` finds, which is given the most cells that it may, and has none past that.
    pub fn flooded<T>(&mut self, flood: impl FnOnce(usize) -> Option<T>) -> Result<T, Refusal> {
        let most = match self.button {
            _ if self.is_released => usize::MAX,
            Some(_) => LARGEST_PREVIEW,
            None => LARGEST_HOVERED_FILL,
        };
        flood(most).ok_or_else(|| {
            self.mark(self.from.cell);
            self.highlight.sides.clear();
            Refusal::NotPreviewed
        })
    }

    pub fn mark(&mut self, cell: Cell) {
        self.highlight.cells = Region::from_iter([cell]);
    }

    /// The cell under the pointer, or the map's nearest once a drag has left the map.
    pub fn cell_on_map(&self, context: &ToolContext) -> Result<Cell, Refusal> {
        let (cell, last) = (self.now.cell, context.map().area().max());
        let nearest = Cell::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y)).on(cell.level);
        context.map().contains(self.from.cell).then_some(nearest).ok_or(Refusal::OffMap)
    }

    /// The rectangle or ellipse from the press to the pointer.
    pub fn dragged(&mut self, context: &ToolContext, round: bool) -> Result<Region, Refusal> {
        let area = self.dragged_area(context).ok_or(Refusal::OffMap)?;
        if self.moved {
            self.hint = Some(format!("{} × {}", area.width(), area.height()));
        }
        self.postpone_if_large(area)?;
        Ok(if round { Region::ellipse(area) } else { area.into() })
    }

    fn dragged_area(&self, context: &ToolContext) -> Option<Area> {
        shapes::dragged(self.from.cell, self.now.cell, self.now.modifiers.shift, context.map())
    }

    /// Bends the walls round what was [dragged](Self::dragged), if that is `round`.
    pub fn round_walls(&mut self, context: &ToolContext, round: bool) {
        if let Some(area) = self.dragged_area(context).filter(|_| round) {
            self.draft.dungeon.grid_mut().round_walls(area);
        }
    }

    /// Bends the walls that [`sweep_sides`](Self::sweep_sides) has led to, as its `shape` asks.
    /// A slant leaves alone what was bent before, so that a drag along a tower only restyles it.
    pub fn bend_walls(&mut self, context: &ToolContext, shape: Shape) {
        self.round_walls(context, shape == Shape::Ellipse);
        let was_straight =
            |it: &&(Side, Bend)| context.state.dungeon.grid().bend(it.0).is_straight();
        let bends = self.slants.iter().filter(was_straight).copied().collect();
        self.draft.dungeon.grid_mut().set_bends(bends);
    }

    /// The whole of a rectangle, an ellipse or a fill.
    pub fn solid(&mut self, context: &ToolContext, shape: Shape) -> Result<Region, Refusal> {
        if shape != Shape::Fill {
            return self.dragged(context, shape == Shape::Ellipse);
        }
        let start = self.cell_on_map(context).map(|_| self.from.cell)?;
        let EditState { dungeon, selection, .. } = context.state;
        self.flooded(|most| fill::fill(dungeon, start, selection, most)).inspect_err(|_| {
            self.hint = Some("Click to fill all of this ground, up to the walls.".into());
        })
    }

    /// The cells for the tool to change now. A brush gives only those that are new, so a step
    /// costs the same however long the stroke; any other shape restarts the draft.
    pub fn sweep(&mut self, context: &ToolContext) -> Result<Vec<Cell>, Refusal> {
        let Options { shape, size, filled, .. } = *context.options;
        let on_map = |cell: &Cell| context.map().contains(*cell);
        let (from, to) = match shape {
            Shape::Brush => {
                let joins = self.from.modifiers.shift && self.seen_cells.is_empty();
                (context.last_cell.filter(|_| joins).unwrap_or(self.previous.cell), self.now.cell)
            }
            Shape::Line => {
                self.restart(context);
                let (from, to) = (self.from.cell, self.now.cell);
                (from, if self.now.modifiers.shift { shapes::straightened(from, to) } else { to })
            }
            _ => {
                self.restart(context);
                let solid = self.solid(context, shape)?;
                let is_solid = filled || shape == Shape::Fill;
                self.highlight.cells = if is_solid { solid } else { shapes::outline(&solid) };
                return Ok(self.highlight.cells.cells().collect());
            }
        };
        self.highlight.cells = shapes::brush(to, size).filter(on_map).collect();
        let cells =
            shapes::line(from, to).flat_map(|cell| shapes::brush(cell, size)).filter(on_map);
        let fresh: Vec<Cell> = cells.filter(|&cell| self.seen_cells.insert(cell)).collect();
        if self.seen_cells.is_empty() { Err(Refusal::OffMap) } else { Ok(fresh) }
    }

    /// Like [`sweep`](Self::sweep), for what goes on sides: a run from `pressed`, along grid lines
    /// or at a slant, or the outline of a solid shape.
    pub fn sweep_sides(
        &mut self,
        context: &ToolContext,
        shape: Shape,
        pressed: Side,
    ) -> Result<Vec<Side>, Refusal> {
        let mut sides = if matches!(shape, Shape::Brush | Shape::Line) {
            let going = self.run.take().filter(|run| shape == Shape::Brush && run.is_drag());
            let mut run = going.unwrap_or_else(|| {
                self.restart(context);
                WallRun::new(pressed, self.from.position)
            });
            let may_turn = shape == Shape::Brush && !self.now.modifiers.shift;
            let mut sides = run.extend(self.now.position, may_turn);
            let slants = if self.now.modifiers.shift { Vec::new() } else { run.slanted() };
            if !slants.is_empty() || !self.slants.is_empty() {
                self.restart(context);
                sides = slants.iter().map(|it| it.0).collect();
                sides.extend(run.sides().iter().filter(|_| slants.is_empty()));
            }
            self.slants = slants;
            if self.run.insert(run).is_drag() { sides } else { vec![pressed] }
        } else {
            self.restart(context);
            self.solid(context, shape)?.border().collect()
        };
        sides.retain(|&side| {
            (context.map().contains(side.cell) || context.map().contains(side.beyond()))
                && !self.seen_sides.contains(&side.flipped())
                && self.seen_sides.insert(side)
        });
        // Marks lie on the grid, so beside a slanted wall they would only confuse.
        let is_marked = self.erases() || self.slants.is_empty() && shape != Shape::Ellipse;
        self.highlight.sides = if is_marked { sides.clone() } else { Vec::new() };
        if self.seen_sides.is_empty() { Err(Refusal::OffMap) } else { Ok(sides) }
    }

    /// Whether [`sweep_sides`](Self::sweep_sides) gave just the side that was pressed.
    pub fn is_one_side(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !run.is_drag())
    }
}

/// Tries everything, and refuses only if all of it was refused.
pub(super) fn any_of(attempts: impl Iterator<Item = Result<(), Refusal>>) -> Result<(), Refusal> {
    attempts.reduce(Result::or).unwrap_or(Ok(()))
}
