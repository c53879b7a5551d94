//! How a game's figures are drawn: between their cells, striding or flapping.

use std::f32::consts::{PI, TAU};

use crate::dungeon::Dungeon;
use crate::render::{self, Point, Pose, Renderer};
use crate::world::{self, Position, Role};

const WINGBEATS_PER_SECOND: f32 = 3.5;

/// Where the feet of someone at `position` are.
pub fn feet(renderer: &mut Renderer, dungeon: &Dungeon, position: Position) -> Point {
    let [from, to] =
        [position.from, position.to].map(|cell| renderer.standing_point(dungeon, cell));
    let share = position.fraction();
    // The climb is done before the edge, and the drop begins after it, so no foot is in the rock.
    let climbed = if to.z > from.z { share * 3.0 - 0.3 } else { share * 3.0 - 1.7 };
    Point { z: from.towards(to, climbed.clamp(0.0, 1.0)).z, ..from.towards(to, share) }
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
    let cycle = if flies { (seconds * WINGBEATS_PER_SECOND).fract() } else { position.fraction() };
    if flies || position.is_moving() {
        actor.pose =
            [Pose::StepLeft, Pose::Rest, Pose::StepRight, Pose::Rest][(cycle * 4.0) as usize % 4];
        actor.lift = if flies {
            2.0 + 2.0 * (cycle * TAU).sin()
        } else {
            (cycle * 2.0 * PI - PI / 4.0).sin().abs() * 1.5
        };
    }
    actor
}
