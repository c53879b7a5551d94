//! What helps to plan: the mobs' ways, free ground, ranges, the ghost, and where a ball would bounce.

use super::labels::Gate;
use super::selection::{BuildSelection, Ghost, Held};
use super::storeys::Cutaway;
use super::{DrawContext, figures, shots};
use crate::app::play::hud::region;
use crate::game::defense::{self, Defense, Way};
use crate::grid::{Area, Cell, Colour, Direction};
use crate::render::{Figure, Mark, Stage};

const ALLOWED: Colour = Colour::from_hex(0x70f080);
const SITE_RIM: Colour = Colour::from_hex(0xa8e8a0);
const REFUSED: Colour = Colour::from_hex(0xff5048);
const CHOSEN: Colour = Colour::from_hex(0xffd75a);
const POINTED: Colour = Colour::from_hex(0xdde4ff);
const WALKED: Colour = Colour::from_hex(0xffd75a);
const FLOWN: Colour = Colour::from_hex(0xd4a0ff);
const DETOUR: Colour = Colour::from_hex(0x70e8ff);
const PULSE: Colour = Colour::from_hex(0xffffff);
const REBOUND: Colour = Colour::from_hex(0xe8d4ff);
/// A bright step runs along each way this many cells a second, to show which way it goes.
const PULSE_SPEED: f32 = 7.0;
const PULSE_SPACING: usize = 7;
/// Free ground is marked this many cells round the cursor.
const SITES_SHOWN: u16 = 12;

/// The ways of the mobs that are about, and of the next wave.
pub struct Ways(Vec<Way>);

impl Ways {
    pub fn of(game: &Defense) -> Self {
        let next = game.waves_started();
        let mut ways = game.ways_of(next);
        let present = next.checked_sub(1).map(|wave| game.ways_of(wave)).unwrap_or_default();
        ways.extend(Vec::from_iter(present.into_iter().filter(|way| !ways.contains(way))));
        // Where both go, the walkers' is drawn on top.
        ways.sort_by_key(|way| !way.flies);
        Self(ways)
    }

    /// Where they start and end.
    pub fn gates(&self, context: &mut DrawContext) -> Vec<Gate> {
        let ends =
            self.0.iter().flat_map(|way| [(way.cells.first(), false), (way.cells.last(), true)]);
        let mut ends = Vec::from_iter(ends.filter_map(|(cell, is_end)| Some((*cell?, is_end))));
        ends.sort();
        ends.dedup();
        ends.into_iter().map(|(cell, is_end)| Gate { at: context.floor(cell), is_end }).collect()
    }

    /// The first cell in `range` that walkers come to.
    fn entry(&self, range: &[Cell]) -> Option<Cell> {
        let mut cells = self.0.iter().filter(|way| !way.flies).flat_map(|way| &way.cells);
        cells.find(|cell| range.binary_search(cell).is_ok()).copied()
    }
}

pub fn add(
    stage: &mut Stage,
    context: &mut DrawContext,
    ways: &Ways,
    selection: &BuildSelection,
    cutaway: Cutaway,
    now: f32,
) {
    let game = context.game;
    let detours =
        selection.ghost.iter().flat_map(|ghost| &ghost.plan).flat_map(|plan| &plan.detours);
    let is_replaced =
        |way: &&Way| detours.clone().any(|it| (it.route, it.flies) == (way.route, way.flies));
    for way in ways.0.iter().filter(|way| !is_replaced(way)) {
        trail(stage, context, way, if way.flies { FLOWN } else { WALKED }, now);
    }
    detours.for_each(|way| trail(stage, context, way, DETOUR, now));

    if let Held::TowerType(_) = selection.held {
        let middle = selection.cursor.unwrap_or(context.in_view.center());
        let near = Area::from(middle).grown(SITES_SHOWN).through(context.in_view.levels());
        let is_shown = |cell| cutaway.shows(game.dungeon().grid(), cell);
        for cell in near.cells().filter(|&it| game.is_buildable(it) && is_shown(it)) {
            stage.add_mark(Mark::Mote(context.floor(cell), 1), ALLOWED);
            let rim =
                Direction::ALL.into_iter().filter(|&side| !game.is_buildable(cell.step(side)));
            rim.for_each(|side| stage.add_mark(Mark::Rim(cell, side), SITE_RIM));
        }
    }
    let chosen = if let Held::Tower(cell) = selection.held { game.tower(cell) } else { None };
    if let Some(tower) = &chosen {
        add_range(stage, game, tower.range, CHOSEN, true);
        stage.add_mark(Mark::Ring(tower.cell), CHOSEN);
        let is_busy = tower.since_firing.is_some() && game.mobs().len() > 0;
        let aim = if is_busy { Some(tower.aim) } else { ways.entry(tower.range).map(Into::into) };
        rebounds(stage, context, (tower.cell, tower.tower_type, tower.level), aim);
    }
    if let Some(control) = selection.control {
        stage.add_mark(Mark::Ring(control.cell), CHOSEN);
    }
    match (&selection.ghost, selection.cursor.filter(|&cell| selection.held != Held::Tower(cell))) {
        (Some(ghost), _) => add_ghost(stage, context, ghost, ways),
        (None, Some(cell)) => match game.tower(cell) {
            Some(tower) => add_range(stage, game, tower.range, POINTED, false),
            None if selection.is_by_keys => region(stage, &[cell], POINTED, true),
            None => {}
        },
        (None, None) => {}
    }
}

fn add_ghost(stage: &mut Stage, context: &mut DrawContext, ghost: &Ghost, ways: &Ways) {
    let &Ghost { cell, tower_type, .. } = ghost;
    let colour = if ghost.plan.is_ok() { ALLOWED } else { REFUSED };
    let look = &context.game.config().towers[tower_type].levels[0].look;
    let aim = ways.entry(&ghost.range).map(defense::FixedPoint::from);
    let facing = aim.map_or(Direction::South, |aim| figures::facing(cell, aim));
    let kind = context.game.dungeon().catalog().kind(look);
    let mut figure = Figure::new(kind, context.floor(cell), facing);
    (figure.tint, figure.lift) = (Some((colour, 0.3)), 2.0);
    figure.shows_through = context.game.dungeon().grid().has_storeys();
    stage.add_figure(figure);
    add_range(stage, context.game, &ghost.range, colour, true);
    region(stage, &[cell], colour, true);
    rebounds(stage, context, (cell, tower_type, 0), aim);
}

/// On a map with storeys, only the floors in range are marked, and not the air over them.
fn add_range(stage: &mut Stage, game: &Defense, range: &[Cell], colour: Colour, is_filled: bool) {
    let grid = game.dungeon().grid();
    let floors =
        range.iter().copied().filter(|&it| !grid.has_storeys() || grid.block(it).has_ground());
    region(stage, &Vec::from_iter(floors), colour, is_filled);
}

fn trail(stage: &mut Stage, context: &DrawContext, way: &Way, colour: Colour, now: f32) {
    let bright = (now * PULSE_SPEED) as usize % PULSE_SPACING;
    let steps = way.cells.windows(2).enumerate();
    for (index, step) in steps.filter(|(_, step)| context.in_view.contains(step[0])) {
        let colour = if index % PULSE_SPACING == bright { PULSE } else { colour };
        if !way.jumps.contains(&index) {
            stage.add_mark(Mark::Step(step[0], step[1]), colour);
        }
    }
    for &end in way.jumps.iter().flat_map(|&index| &way.cells[index..=index + 1]) {
        stage.add_mark(Mark::Ring(end), colour);
    }
}

/// Dots the line of a shot at `aim`, if it is one that bounces.
fn rebounds(
    stage: &mut Stage,
    context: &mut DrawContext,
    (cell, tower_type, level): (Cell, usize, usize),
    aim: Option<defense::FixedPoint>,
) {
    let game = context.game;
    let definition = &game.config().towers[tower_type];
    let Some(aim) = aim.filter(|_| definition.levels[level].bounces > 0) else { return };
    let line = game.trajectory(cell, tower_type, level, aim);
    for &point in line.iter().filter(|point| point.cell() != cell).step_by(2) {
        stage.add_mark(Mark::Mote(context.above(point, shots::BALL_HEIGHT), 2), REBOUND);
    }
    if let Some(end) = line.last().map(|&end| context.above(end, shots::BALL_HEIGHT)) {
        stage.add_mark(Mark::Mote(end, 4), shots::colour_of(definition));
    }
}
