//! Puts the animator's figures on the stage: walking, striking, flinching and falling.

use std::f32::consts::PI;

use super::animator::{ActorView, EventAnimator};
use super::timing::IMPACT_SECONDS;
use crate::app::animation::actors;
use crate::catalog::{AnimationClip, ClipTime};
use crate::game::quest::{ActorId, Event, Status, Team};
use crate::grid::{Colour, Direction, Light};
use crate::render::{Figure, Point, Pose, Renderer, Stage};
use crate::world::Position;

const LANTERN: Light = Light::new(Colour::from_hex(0xffc890), 0.55, 110, 34);
const FLASH: Colour = Colour::from_hex(0xffffff);
const WOUND: Colour = Colour::from_hex(0xff3c3c);
const HEALING: Colour = Colour::from_hex(0x8cf0a0);
const SHADE: Colour = Colour::from_hex(0x120e1e);
const FLINCH_SECONDS: f32 = 0.35;
/// How far a blow carries a figure towards its target, in cells.
const LUNGE: f32 = 0.35;

/// Where everyone is in this frame.
pub struct ActorPoses(Vec<(ActorId, Figure)>);

impl ActorPoses {
    pub fn of(animator: &EventAnimator, renderer: &mut Renderer) -> Self {
        let figures = animator.actor_views.iter();
        Self(figures.filter_map(|it| Some((it.id, figure(it, animator, renderer)?))).collect())
    }

    pub fn figure(&self, id: ActorId) -> Option<&Figure> {
        self.0.iter().find(|(other, _)| *other == id).map(|(_, figure)| figure)
    }

    /// The point that is `share` of the way from a figure's feet to the top of its head.
    pub fn on(&self, id: ActorId, share: f32) -> Option<Point> {
        let figure = self.figure(id)?;
        Some(Point { z: figure.at.z + figure.kind.height() as f32 * share, ..figure.at })
    }

    /// Adds those who are not on the storey of `who`, so that a pick finds them where no floor
    /// hides them, and returns them in that order.
    pub fn add_other_storeys(
        &self,
        stage: &mut Stage,
        animator: &EventAnimator,
        who: ActorId,
    ) -> Vec<ActorId> {
        let level = animator.actor_view(who).map(|it| it.cell.level);
        let others = animator.on_board().filter(|it| Some(it.cell.level) != level);
        let added = others.filter_map(|it| {
            let mut figure = self.figure(it.id)?.clone();
            figure.shows_through = false;
            stage.add_figure(figure);
            Some(it.id)
        });
        added.collect()
    }

    pub fn add_to(&self, stage: &mut Stage, animator: &EventAnimator, renderer: &mut Renderer) {
        let grid = animator.dungeon.grid();
        // A trapped chest is on the map already.
        let traps = animator.traps.iter().filter(|it| it.kind.has(crate::grid::Trait::Marker));
        for trap in traps.filter(|it| grid.contains(it.cell)) {
            let at = renderer.standing_point(&animator.dungeon, trap.cell);
            let mut figure = Figure::new(trap.kind.clone(), at, Direction::South);
            if !trap.is_armed {
                (figure.pose, figure.tint) = (Pose::Open, Some((SHADE, 0.25)));
            }
            stage.add_figure(figure);
        }
        for (id, figure) in &self.0 {
            stage.add_figure(figure.clone());
            if animator.actor_view(*id).is_some_and(|it| it.team == Team::Hero && it.is_on_board())
            {
                stage.add_light(figure.at, LANTERN);
            }
        }
    }
}

fn figure(view: &ActorView, animator: &EventAnimator, renderer: &mut Renderer) -> Option<Figure> {
    let dungeon = &animator.dungeon;
    let home = renderer.standing_point(dungeon, view.cell);
    let mut figure = Figure::new(view.kind.clone(), home, view.facing);
    figure.shows_through = view.is_on_board();
    let ahead = Point::above(view.cell.step(view.facing), home.z);
    // Fallen heroes lie where they fell. Monsters fade, so that the floor stays clear.
    let is_fallen = view.status == Status::Fallen;
    let mut is_shown = view.is_on_board() || (is_fallen && view.team != Team::Monster);
    figure.tint = (is_fallen || view.is_hiding).then_some((SHADE, 0.45));
    for (event, age, share) in animator.playing() {
        match *event {
            Event::Stepped { who, from, to } if who == view.id => {
                let progress = (share * Position::STEP as f32) as u32;
                figure.at = actors::feet(renderer, dungeon, Position { from, to, progress });
                // Two cells make one stride, as steps here are quick.
                let is_left = (to.x + to.y) % 2 == 0;
                figure.pose = if is_left { Pose::StepLeft } else { Pose::StepRight };
                figure.lift = 2.0 * (share * PI).sin();
                figure.bob = figure.lift;
                figure.play(AnimationClip::WALK, ClipTime::Seconds(animator.now));
            }
            Event::Pushed { who, from, to } | Event::TakenBack { who, from, to }
                if who == view.id && to == view.cell =>
            {
                let from = renderer.standing_point(dungeon, from);
                figure.at = from.towards(home, share * (2.0 - share));
            }
            Event::Announced { who, .. } | Event::PhaseBegan { who, .. }
                if who == view.id && share < 0.5 =>
            {
                figure.lift = 6.0 * (share * 4.0 * PI).sin().abs();
                figure.tint = Some((WOUND, 0.6 - share));
            }
            Event::Struck { who, .. }
            | Event::Cast { who, .. }
            | Event::AbilityUsed { who, .. }
                if who == view.id && view.is_on_board() =>
            {
                let swing = age / IMPACT_SECONDS;
                let reach = match swing {
                    ..0.7 => -0.3 * swing,
                    ..1.0 => (swing - 0.7) / 0.3,
                    ..1.8 => (1.8 - swing) / 0.8,
                    _ => continue,
                };
                figure.at = home.towards(ahead, reach * LUNGE);
                figure.pose = if swing < 0.7 { Pose::StepLeft } else { Pose::Strike };
                figure.play(AnimationClip::STRIKE, ClipTime::Share(swing / 1.8));
            }
            Event::Wounded { who, .. } if who == view.id && age < FLINCH_SECONDS => {
                let left = 1.0 - age / FLINCH_SECONDS;
                figure.at = home.towards(ahead, -0.2 * left);
                figure.tint = Some(if left > 0.7 { (FLASH, 0.9) } else { (WOUND, left) });
                figure.play(AnimationClip::HIT, ClipTime::Share(1.0 - left));
            }
            Event::Healed { who, .. } | Event::Drank { who, .. } if who == view.id => {
                figure.tint = Some((HEALING, 0.6 * (1.0 - share)));
            }
            Event::Appeared { who, .. } if who == view.id && share < 0.3 => {
                figure.lift = 7.0 * (share / 0.3 * PI).sin();
            }
            Event::Fell { who, .. } if who == view.id => {
                figure.lift = 6.0 * ((share * 5.0).min(1.0) * PI).sin();
                figure.bob = figure.lift;
                figure.play(AnimationClip::DIE, ClipTime::Seconds(age));
                figure.tint = Some((SHADE, if is_shown { 0.45 * share } else { share * share }));
                is_shown = true;
            }
            Event::Left(who) if who == view.id => {
                (figure.tint, figure.lift, is_shown) = (Some((FLASH, share)), 10.0 * share, true);
            }
            _ => {}
        }
    }
    if is_fallen {
        figure.pose = Pose::Fallen;
    }
    is_shown.then_some(figure)
}
