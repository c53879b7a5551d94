//! How the hero and the soldiers stand: spread out in their cell, walking, striking and lying down.

use super::effects::{Combatant, Effects};
use super::labels::{Bar, Body, Caption, Labels};
use super::particles::{noise, raised};
use super::selection::Held;
use super::{DrawContext, figures, seconds_of};
use crate::app::animation::actors;
use crate::app::animation::bursts::around;
use crate::app::animation::lights::Lights;
use crate::catalog::{AnimationClip, ClipTime};
use crate::game::defense::{Defense, Fighter, Owner};
use crate::grid::{Colour, Light};
use crate::render::{Figure, Pose, Stage};

/// The colour of the player's side.
pub const FRIEND: Colour = Colour::from_hex(0x68b8ff);
const FALLEN: Colour = Colour::from_hex(0x1e1630);
const LANTERN: Light = Light::new(Colour::from_hex(0xffd8a8), 0.6, 70, 34);
/// How far from the middle of their cell soldiers stand, in cells.
const SPREAD: f32 = 0.33;

/// `fighter` in its stride, at its own place in its cell.
pub fn figure_of(fighter: &Fighter, context: &mut DrawContext) -> Figure {
    let game = context.game;
    let mut at = actors::feet(context.renderer, game.dungeon(), fighter.position);
    if let Some((count, seed)) = squad_of(game, fighter.owner) {
        // Each squad is turned its own way, so that two can share a cell.
        at = around(at, noise(seed)[0] + fighter.slot as f32 / count as f32, SPREAD);
    }
    let mut figure = Figure::new(fighter.kind.clone(), at, fighter.facing);
    figure.shows_through = fighter.owner == Owner::Hero || game.dungeon().grid().has_storeys();
    actors::in_stride(figure, fighter.position, false, context.seconds())
}

/// How many soldiers `owner` has, and a number of its own.
fn squad_of(game: &Defense, owner: Owner) -> Option<(u32, u64)> {
    let (soldiers, seed) = match owner {
        Owner::Hero => return None,
        Owner::Spell(spell) => (&game.config().spells[spell].soldiers, spell as u64),
        Owner::Tower(cell) => {
            let tower = game.tower(cell)?;
            let level = game.config().level(tower.tower_type, tower.level)?;
            (&level.soldiers, (cell.x as u64) << 16 ^ cell.y as u64)
        }
    };
    Some((soldiers.as_ref()?.count, seed))
}

pub fn add(
    stage: &mut Stage,
    context: &mut DrawContext,
    labels: &mut Labels,
    lights: &mut Lights,
    effects: &Effects,
) {
    let (game, in_view) = (context.game, context.in_view);
    for fighter in game.fighters().filter(|it| in_view.contains(it.position.from)) {
        let is_hero = fighter.owner == Owner::Hero;
        let mut figure = figure_of(&fighter, context);
        let (feet, height) = (figure.at, fighter.kind.height() as f32);
        if fighter.health == 0 {
            // A soldier's fall is an effect, which leaves the ground clear.
            if is_hero {
                (figure.pose, figure.tint) = (Pose::Fallen, Some((FALLEN, 0.35)));
                figure.play(AnimationClip::DIE, ClipTime::Share(1.0));
                stage.add_figure(figure);
                labels.captions.extend(fighter.returns_in.map(|ticks| {
                    let text = format!("Back in {}", seconds_of(ticks));
                    Caption { at: raised(feet, 14.0), text, colour: FRIEND }
                }));
            }
            continue;
        }
        let foe = fighter.foe.and_then(|id| game.mob(id));
        if let Some(foe) = &foe {
            figures::turn_to(&mut figure, context.above(foe.position.into(), 0.0));
        }
        figures::show_blows(&mut figure, context, effects, Combatant::Fighter(fighter.id));
        stage.add_figure(figure);
        if is_hero || fighter.health < fighter.full_health {
            labels.bars.push(Bar {
                at: raised(feet, height + 8.0),
                health: fighter.health as f32 / fighter.full_health as f32,
                shield: 0.0,
                is_large: is_hero,
                colour: Some(FRIEND),
                conditions: Vec::new(),
            });
        }
        if is_hero {
            labels.bodies.push(Body { who: Held::Hero, feet, height, is_shielded: false });
            lights.offer(feet, LANTERN);
        }
    }
}
