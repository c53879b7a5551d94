//! How a game's figures are drawn: between their cells, striding or flapping.

use std::f32::consts::TAU;

use crate::dungeon::Dungeon;
use crate::render::{self, Point, Renderer};
use crate::world::{self, Position, Role};

const WINGBEATS_PER_SECOND: f32 = 3.5;

/// Where the feet of someone at `position` are.
pub fn feet(renderer: &mut Renderer, dungeon: &Dungeon, position: Position) -> Point {
    renderer.walking_point(dungeon, position.from, position.to, position.fraction())
}

pub fn actor(
    renderer: &mut Renderer,
    dungeon: &Dungeon,
    figure: &world::Figure,
    seconds: f32,
) -> render::Figure {
    let at = feet(renderer, dungeon, figure.position);
    let mut actor = render::Figure::new(figure.kind.clone(), at, figure.facing);
    actor.shows_through = figure.role == Role::Player;
    in_stride(actor, figure.position, figure.flies, seconds)
}

/// `actor` in the pose of its step, or of its wingbeat.
pub fn in_stride(
    mut actor: render::Figure,
    position: Position,
    flies: bool,
    seconds: f32,
) -> render::Figure {
    if flies {
        let cycle = (seconds * WINGBEATS_PER_SECOND).fract();
        actor = actor.walking(cycle);
        actor.lift = 2.0 + 2.0 * (cycle * TAU).sin();
    } else if position.is_moving() {
        actor = actor.walking(position.fraction());
    }
    actor
}
