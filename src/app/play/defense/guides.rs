//! What helps to plan: free ground, ranges, flags, the hero's way, the ghost, and where a ball would bounce.

use super::fighters::FRIEND;
use super::labels::{Circle, Labels};
use super::selection::{Ghost, Held, Selection};
use super::storeys::Cutaway;
use super::ways::Ways;
use super::{DrawContext, shots, spells, towers};
use crate::app::play::hud::region;
use crate::game::defense::{self, Command, Defense};
use crate::grid::{Area, Cell, Colour, Direction};
use crate::render::{Figure, Mark, Stage};

const ALLOWED: Colour = Colour::from_hex(0x70f080);
const SITE_RIM: Colour = Colour::from_hex(0xa8e8a0);
const REFUSED: Colour = Colour::from_hex(0xff5048);
pub const CHOSEN: Colour = Colour::from_hex(0xffd75a);
const POINTED: Colour = Colour::from_hex(0xdde4ff);
const REBOUND: Colour = Colour::from_hex(0xe8d4ff);
/// Free ground is marked this many cells round the cursor.
const SITES_SHOWN: u16 = 12;

pub fn add(
    stage: &mut Stage,
    context: &mut DrawContext,
    labels: &mut Labels,
    ways: &Ways,
    selection: &Selection,
    cutaway: Cutaway,
) {
    let game = context.game;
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
    if let Some(tower) = selection.held.tower().and_then(|cell| game.tower(cell)) {
        let colour = if selection.held == Held::Flag(tower.cell) { FRIEND } else { CHOSEN };
        add_range(stage, game, tower.range, colour, selection.fork.is_none());
        if let Some(level) = selection.fork {
            add_range(stage, game, &game.range(tower.cell, tower.tower_type, level), ALLOWED, true);
        }
        stage.add_mark(Mark::Ring(tower.cell), CHOSEN);
        labels.flags.extend(tower.post.map(|post| (context.floor(post), FRIEND)));
        let is_busy = tower.since_firing.is_some() && game.mobs().len() > 0;
        let aim = if is_busy { Some(tower.aim) } else { ways.entry(tower.range).map(Into::into) };
        rebounds(stage, context, (tower.cell, tower.tower_type, tower.level), aim);
    }
    // A lever is small, and a message may ask for it.
    for cell in game.controls().map(|it| it.cell).filter(|&it| context.in_view.contains(it)) {
        if cutaway.shows(game.dungeon().grid(), cell) {
            stage.add_mark(Mark::Ring(cell), POINTED);
        }
    }
    if let Some(hero) = game.hero() {
        add_walk(stage, &hero.path, FRIEND);
    }
    let pointed = selection.cursor.filter(|&cell| selection.held.tower() != Some(cell));
    match (&selection.ghost, pointed) {
        (Some(ghost), _) => add_ghost(stage, context, labels, ghost, ways),
        (None, Some(cell)) => match game.tower(cell) {
            Some(tower) => {
                add_range(stage, game, tower.range, POINTED, false);
                labels.flags.extend(tower.post.map(|post| (context.floor(post), FRIEND)));
            }
            None if selection.is_by_keys => region(stage, &[cell], POINTED, true),
            None => {}
        },
        (None, None) => {}
    }
}

fn add_ghost(
    stage: &mut Stage,
    context: &mut DrawContext,
    labels: &mut Labels,
    ghost: &Ghost,
    ways: &Ways,
) {
    let (game, cell, at) = (context.game, ghost.cell, context.floor(ghost.cell));
    let colour = if ghost.plan.is_ok() { ALLOWED } else { REFUSED };
    ghost.plan.iter().for_each(|plan| add_walk(stage, &plan.walk, POINTED));
    match ghost.command {
        Command::Use(_) => return stage.add_mark(Mark::Ring(cell), CHOSEN),
        Command::Rally { .. } => labels.flags.push((at, colour)),
        Command::Cast { spell, .. } => {
            let spell = &game.config().spells[spell];
            let colour = if ghost.plan.is_ok() { spells::colour_of(spell) } else { REFUSED };
            labels.circles.push(Circle { at, radius: spells::reach(spell), colour, progress: 0.0 });
        }
        Command::Build { tower_type, .. } => {
            let look = &game.config().towers[tower_type].levels[0].look;
            let aim = ways.entry(&ghost.range).map(defense::FixedPoint::from);
            let facing = aim.map_or(Direction::South, |aim| towers::facing(cell, aim));
            let mut figure = Figure::new(game.dungeon().catalog().kind(look), at, facing);
            (figure.tint, figure.lift) = (Some((colour, 0.3)), 2.0);
            figure.shows_through = game.dungeon().grid().has_storeys();
            stage.add_figure(figure);
            add_range(stage, game, &ghost.range, colour, true);
            rebounds(stage, context, (cell, tower_type, 0), aim);
        }
        _ => {}
    }
    region(stage, &[cell], colour, true);
}

/// The cells that the hero has yet to enter, and a ring on the last.
fn add_walk(stage: &mut Stage, cells: &[Cell], colour: Colour) {
    cells.windows(2).for_each(|step| stage.add_mark(Mark::Step(step[0], step[1]), colour));
    cells.last().into_iter().for_each(|&end| stage.add_mark(Mark::Ring(end), colour));
}

/// On a map with storeys, only the floors in range are marked, and not the air over them.
fn add_range(stage: &mut Stage, game: &Defense, range: &[Cell], colour: Colour, is_filled: bool) {
    let grid = game.dungeon().grid();
    let floors =
        range.iter().copied().filter(|&it| !grid.has_storeys() || grid.block(it).has_ground());
    region(stage, &Vec::from_iter(floors), colour, is_filled);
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
    let Some(aim) = aim.filter(|_| definition.level(level).is_some_and(|it| it.bounces > 0)) else {
        return;
    };
    let line = game.trajectory(cell, tower_type, level, aim);
    for &point in line.iter().filter(|point| point.cell() != cell).step_by(2) {
        stage.add_mark(Mark::Mote(context.above(point, shots::BALL_HEIGHT), 2), REBOUND);
    }
    if let Some(end) = line.last().map(|&end| context.above(end, shots::BALL_HEIGHT)) {
        stage.add_mark(Mark::Mote(end, 4), shots::colour_of(definition));
    }
}
