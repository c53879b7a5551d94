//! The picture behind a published game's title.

use std::path::Path;

use egui::Ui;

use super::walk::{LANTERN, stage_of};
use crate::app::animation::{self, actors, lights::Lights};
use crate::app::viewport::{Canvas, Viewport};
use crate::dungeon::Mode;
use crate::game::quest::data::Campaign;
use crate::game::walk::Walk;
use crate::grid::Kind;
use crate::publish::Bundle;
use crate::render::{Figure, Point, Stage};

const ZOOM: f32 = 2.0;
/// The hero stands this share of the window's width right of its middle, clear of the menu.
const OFF_CENTRE: f32 = 0.18;

/// The place where a game begins, with no more of it than its players would see there.
pub struct StartView {
    walk: Walk,
    /// Who stands there. Tower defense has nobody.
    hero: Option<Kind>,
    viewport: Viewport,
}

impl StartView {
    /// That of the dungeon at `path` in `bundle`, or of the first quest of the campaign there.
    pub fn of(bundle: &Bundle, path: &Path) -> Option<Self> {
        let dungeon = match Campaign::is_named_by(path) {
            true => Campaign::load_from(bundle.assets(), path).ok()?.first_quest().ok()??,
            false => bundle.level(path).ok()?,
        };
        let viewport = Viewport::for_play(&dungeon, 0.0, ZOOM, 0);
        let walk = Walk::of_one_level(&dungeon).ok()?;
        let hero = match dungeon.mode() {
            Mode::Defense => None,
            Mode::Quest => {
                Some(dungeon.catalog().kind(&dungeon.quest_config().heroes.first()?.look))
            }
            _ => Some(walk.hero().kind),
        };
        Some(Self { walk, hero, viewport })
    }

    pub fn show(&mut self, ui: &mut Ui, canvas: &mut Canvas, seconds: f32) {
        let Self { walk, hero: kind, viewport } = self;
        let width = viewport.allocate(ui).rect.width();
        let (dungeon, hero) = (walk.dungeon(), walk.hero());
        let mut focus = actors::feet(&mut viewport.renderer, dungeon, hero.position);
        let stage = if kind.is_some() { stage_of(walk) } else { Stage::new(dungeon) };
        let mut stage = stage.styled(animation::style()).at_time(seconds);
        if let Some(kind) = kind {
            let (others, mut lights) =
                (walk.figures_in_view().filter(|it| *it != hero), Lights::default());
            let renderer = &mut viewport.renderer;
            actors::add(
                &mut stage,
                &mut lights,
                renderer,
                dungeon,
                others,
                [].into_iter(),
                seconds,
            );
            lights.add_to(&mut stage);
            stage.add_figure(Figure::new(kind.clone(), focus, hero.facing));
            stage.add_light(focus, LANTERN);
        } else if let Some(cell) = dungeon.routes().first().and_then(|it| it.waypoints.last()) {
            focus = Point::above(*cell, 0.0);
        }
        viewport.use_cell_size(stage.cell_size());
        viewport.camera.look_at(focus);
        viewport.pan(egui::Vec2::X * (width * OFF_CENTRE).round());
        viewport.draw(&stage, canvas);
    }
}
