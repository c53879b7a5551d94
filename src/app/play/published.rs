//! The games in a published bundle: what they are called, starting one, and a view of its start.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::maps::bundled_id;
use super::quest::CampScreen;
use super::walk::{LANTERN, stage_of};
use super::{PlayScreen, Unplayable};
use crate::app::animation::{self, actors, lights::Lights};
use crate::app::saves::SaveStore;
use crate::app::viewport::{Canvas, Viewport};
use crate::catalog;
use crate::dungeon::{Dungeon, Mode};
use crate::file::FileError;
use crate::game::defense::data::Setup;
use crate::game::quest::CampaignSource;
use crate::game::quest::data::Campaign;
use crate::game::walk::Walk;
use crate::grid::Kind;
use crate::publish::Bundle;
use crate::render::{Figure, Point, Stage};

const ZOOM: f32 = 2.0;
/// The hero stands this share of the window's width right of its middle, clear of the menu.
const OFF_CENTRE: f32 = 0.18;

/// A game that a bundle offers.
pub struct GameEntry {
    pub path: PathBuf,
    pub name: String,
    /// "Tower defense".
    pub genre: &'static str,
}

impl GameEntry {
    /// One that can't be read is listed too, and says why when it is started.
    pub fn of(bundle: &Bundle, path: &Path) -> Self {
        let described = match Campaign::is_named_by(path) {
            true => Campaign::load_from(bundle.assets(), path).map(|it| (it.name, "Campaign")),
            false => level_in(bundle, path).map(|it| (it.name().to_owned(), genre(it.mode()))),
        };
        let (name, genre) = described.unwrap_or_else(|_| (title_of(path), "Unreadable"));
        Self { path: path.to_owned(), name, genre }
    }
}

fn genre(mode: Mode) -> &'static str {
    match mode {
        Mode::Defense => "Tower defense",
        Mode::Quest => "Quest",
        _ => "Adventure",
    }
}

fn title_of(path: &Path) -> String {
    catalog::title(&path.file_prefix().unwrap_or_default().to_string_lossy())
}

/// The dungeon at `path`. One with no name has its file's.
pub(super) fn level_in(bundle: &Bundle, path: &Path) -> Result<Dungeon, FileError> {
    let mut level = Dungeon::load_from(bundle.assets(), path)?;
    level.set_file_stem(title_of(path));
    Ok(level)
}

impl PlayScreen {
    /// Starts the dungeon or the campaign at `path` in `bundle`. Only tower defense has a `setup`.
    pub fn published(
        bundle: &Bundle,
        path: &Path,
        setup: Setup,
        store: SaveStore,
    ) -> Result<Self, Unplayable> {
        if Campaign::is_named_by(path) {
            let campaign = Campaign::load_from(bundle.assets(), path)?;
            let camp = CampScreen::new(&campaign, CampaignSource::File(path.to_owned()), store)?;
            return Ok(Self::Camp(Box::new(camp)));
        }
        let dungeon = level_in(bundle, path)?;
        match dungeon.mode() {
            Mode::Defense => Self::defense(&dungeon, Some(bundled_id(path)), setup, 0, store),
            mode => Self::new(&dungeon, mode, None, 0, store),
        }
    }
}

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
            true => Campaign::load_from(bundle.assets(), path)
                .ok()?
                .dungeons()
                .ok()?
                .into_iter()
                .next()?,
            false => level_in(bundle, path).ok()?,
        };
        let viewport = Viewport::for_play(&dungeon, 0.0, ZOOM, 0);
        let walk = Walk::new(&dungeon).ok()?;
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
