//! Draws a walk: its level under the fog, its figures and the way ahead.

use egui::{Rect, Stroke, Ui, vec2};

use super::input::WalkHover;
use super::session_game::has_fallen;
use super::{Follow, WalkScreen};
use crate::app::animation::lights::Lights;
use crate::app::animation::{self, actors};
use crate::app::play::hud;
use crate::app::theme;
use crate::app::viewport::Canvas;
use crate::game::Game;
use crate::game::walk::Walk;
use crate::grid::{Cell, Colour, Light};
use crate::render::{self, Mark, Point, Pose, Stage};
use crate::sight::Visibility;
use crate::world::{Figure, Role, TICKS_PER_SECOND};

pub(in crate::app::play) const LANTERN: Light =
    Light::new(Colour::from_hex(0xffc890), 0.9, 110, 30);
const PREVIEW: Colour = Colour::from_hex(0xffffff);
const WAY: Colour = Colour::from_hex(0xffd75a);
const REFUSED: Colour = Colour::from_hex(0xf06a50);
/// How quickly the camera closes on the hero, per second.
const FOLLOW_RATE: f32 = 5.0;
/// How far over the head of a mob that chases its mark is, in units.
const MARK_LIFT: f32 = 14.0;

impl WalkScreen {
    pub(super) fn draw(&mut self, ui: &Ui, canvas: &mut Canvas) {
        let (walk, renderer) = (self.session.game(), &mut self.viewport.renderer);
        let (dungeon, seconds) = (walk.dungeon(), walk.ticks() as f32 / TICKS_PER_SECOND as f32);
        let mut stage = stage_of(walk).styled(animation::style()).at_time(seconds);
        let shots = walk.scripted_actors().shots(dungeon.grid(), walk.level_ticks());
        let shots = shots.filter(|shot| walk.is_in_view(shot.position.cell()));
        let (hero, mut lights) = (walk.hero(), Lights::default());
        let others = walk.figures_in_view().filter(|it| *it != hero);
        actors::add(&mut stage, &mut lights, renderer, dungeon, others, shots, seconds);
        let feet = actors::feet(renderer, dungeon, hero.position);
        let mut figure = render::Figure::new(hero.kind, feet, hero.facing);
        (figure.shows_through, figure.tint) = (true, self.effects.hero_tint());
        match has_fallen(walk) {
            true => figure.pose = Pose::Fallen,
            false => figure = actors::in_stride(figure, hero.position, false, seconds),
        }
        stage.add_figure(figure);
        self.effects.add(&mut stage, &mut lights);
        lights.add_to(&mut stage);
        let active = actors::feet(renderer, dungeon, walk.active().position);
        stage.add_light(active, LANTERN);
        add_way(&mut stage, walk, self.hover.as_ref());

        let camera = &mut self.viewport.camera;
        let before = camera.focus();
        let share = match self.follow {
            Follow::AtOnce => 1.0,
            Follow::Smoothly => 1.0 - (-FOLLOW_RATE * self.session.elapsed()).exp(),
            Follow::No => 0.0,
        };
        camera.look_at(active);
        camera.look_at(before.towards(camera.focus(), share));
        if let Follow::AtOnce = self.follow {
            self.follow = Follow::Smoothly;
        }
        self.viewport.draw(&stage, canvas);
        self.mark_chasers(ui);
        self.effects.flash(ui, self.viewport.rect());
    }

    fn mark_chasers(&mut self, ui: &Ui) {
        let walk = self.session.game();
        for mob in walk.figures_in_view().filter(|it| it.role == Role::Chaser) {
            let feet = actors::feet(&mut self.viewport.renderer, walk.dungeon(), mob.position);
            let over = Point { z: feet.z + mob.kind.height() as f32 + MARK_LIFT, ..feet };
            let at = self.viewport.to_screen(over);
            ui.painter().circle(at, 11.0, theme::RED, Stroke::new(2.0, theme::WELL));
            for (y, height) in [(-2.5, 8.0), (5.0, 3.0)] {
                let stroke = Rect::from_center_size(at + vec2(0.0, y), vec2(3.5, height));
                ui.painter().rect_filled(stroke, 1, theme::WELL);
            }
        }
    }
}

/// The level under its fog, without what would hide whoever is active.
pub(in crate::app::play) fn stage_of(walk: &Walk) -> Stage<'_> {
    let Figure { position, facing, .. } = walk.active();
    let ahead = hud::behind_open_door(walk.dungeon().grid(), position.to, facing);
    let revealed = [position.from, position.to].into_iter().chain(ahead);
    let stage = revealed.fold(Stage::new(walk.dungeon()), Stage::revealing);
    walk.fog().into_iter().fold(stage, Stage::discovered)
}

/// A path is shown only as far as it is known, so that it gives nothing away.
fn add_way(stage: &mut Stage, walk: &Walk, hover: Option<&WalkHover>) {
    let is_known = |cell: &Cell| walk.visibility(*cell) != Visibility::Unseen;
    let mut trail = |cells: &mut dyn Iterator<Item = Cell>, colour| {
        let cells: Vec<Cell> = cells.take_while(is_known).collect();
        cells.windows(2).for_each(|step| stage.add_mark(Mark::Step(step[0], step[1]), colour));
    };
    let hover = hover.filter(|hover| is_known(&hover.cell));
    if walk.is_moving() {
        trail(&mut walk.way_ahead(), WAY);
    } else if let Some(WalkHover { plan: Ok(plan), .. }) = hover {
        trail(&mut plan.cells().iter().copied(), PREVIEW);
    }
    if let Some(hover) = hover.filter(|hover| walk.dungeon().grid().contains(hover.cell)) {
        let (cell, colour) = match &hover.plan {
            Ok(plan) if plan.uses().is_some() => {
                (plan.cells().last().copied().filter(is_known).unwrap_or(hover.cell), WAY)
            }
            Ok(_) => (hover.cell, PREVIEW),
            Err(_) => (hover.cell, REFUSED),
        };
        stage.add_mark(Mark::Ring(cell), colour);
    }
}
