//! A picture of one element by itself, and where it lies on its cell, for tilesets.

use glam::{IVec2, Vec2};

use super::art::{Appearance, FRAMES, Form};
use super::camera::Framing;
use super::compose::{Composer, DrawList, HALF_THICKNESS};
use super::frame_quads::{ANIMATION_FPS, GROUND_SLOWNESS};
use super::light::MEAN_PATCH;
use super::projection::{Bounds, Lens, Projection, heading, middle};
use super::scene::Canvas;
use super::storeys::Shown;
use super::{Cutaway, Picture, Renderer, Stage, Style};
use crate::catalog::Catalog;
use crate::catalog::art::Primitive;
use crate::dungeon::Dungeon;
use crate::grid::{Cell, Element, Footprint, Grid, Kind, Size, Trait, Zone};

pub(crate) struct ElementImage {
    pub picture: Picture,
    /// The picture's top left corner, in pixels from the middle of the cell.
    pub corner: IVec2,
}

/// One frame of a picture, whatever the time and the neighbours.
#[derive(Clone, Copy, Default)]
pub(crate) struct Still<'a> {
    /// The state, unless it is empty for the element's own.
    pub clip: &'a str,
    /// The place of a terrain's tile in its set.
    pub variant: Option<u16>,
    pub step: u16,
}

/// How a kind's built-in art moves in play: flames flicker, and water and lava flow.
#[derive(Clone, Copy)]
pub(crate) struct BuiltInAnimation {
    /// How long each frame lasts.
    pub milliseconds: u16,
}

impl BuiltInAnimation {
    /// How many frames each has. [`Still::step`] chooses one.
    pub const FRAMES: u16 = FRAMES as u16;

    pub fn of(catalog: &Catalog, kind: &Kind) -> Option<Self> {
        let art = catalog.art();
        let slowness = match Appearance::of(kind, catalog).form {
            Form::Surface(id) if art[id].flows() => GROUND_SLOWNESS,
            Form::Model(id) | Form::Wall { body: id, .. } => {
                let mut shapes = art[id].parts.iter().flat_map(|(_, shapes)| shapes);
                shapes.any(|it| matches!(it, Primitive::Flame(..))).then_some(1)?
            }
            _ => return None,
        };
        Some(Self { milliseconds: (1000.0 * slowness as f32 / ANIMATION_FPS).round() as u16 })
    }

    /// A time at which the frame `step` shows.
    fn seconds_at(self, step: u16) -> f32 {
        (f32::from(step % Self::FRAMES) + 0.5) * f32::from(self.milliseconds) / 1000.0
    }
}

impl Renderer {
    /// All that `element` is a part of, in even light, unless nothing of it shows. With
    /// `is_low`, it is as on a wall that is cut away. From above, a wall lies within its cell.
    pub(crate) fn element_image(
        &mut self,
        catalog: &Catalog,
        (zone, element): (Zone, Element),
        lens: Lens,
        is_low: bool,
        still: Still,
    ) -> Option<ElementImage> {
        let reach = i32::from(Footprint::MAX_SIDE);
        let cell = Cell::new(reach - 1, reach - 1);
        let mut grid = Grid::new(Size::new(2 * reach - 1, 2 * reach - 1).ok()?);
        let kind = element.kind().clone();
        grid.place(cell, zone, element.with_kind(unshaded(&kind)));
        let dungeon = Dungeon::new(grid).with_bound_catalog(catalog.clone());
        let cutaway = if is_low { Cutaway::All } else { Cutaway::None };
        let style = Style::isolated(cutaway, kind.has(Trait::Marker));
        let stage = Stage { still: Some(still), ..Stage::new(&dungeon).styled(style) };
        let animation = BuiltInAnimation::of(catalog, &kind);
        let stage = stage.at_time(animation.map_or(0.0, |it| it.seconds_at(still.step)));

        self.use_catalog(catalog);
        let projection = Projection { lens, turns: 0 };
        let shown = Shown::default();
        let mut composer = Composer::new(&stage, &shown, projection, &mut self.art);
        dungeon.grid().size().area().cells().for_each(|cell| composer.block(cell));
        let DrawList { tiles, solids, .. } = composer.list;
        let bounds = (tiles.iter().map(|(_, item)| item).chain(&solids))
            .filter(|item| item.bounds.size() != IVec2::ZERO)
            .map(|item| item.bounds)
            .reduce(Bounds::union)?
            .grown(1);
        let (origin, size) = (bounds.min.as_dvec2(), bounds.size().as_uvec2());
        let framing = Framing { projection, origin, zoom: 1.0, size };
        let picture = self.world(&stage, &framing, Canvas::covering(&framing, false)).to_picture();
        let sprite =
            catalog.get(kind.name()).and_then(|it| catalog.drawn_as(it).definition().look.sprite());
        let is_patched = kind.has(Trait::Outdoors) && sprite.is_none_or(|sprite| sprite.shaded);
        let picture = if is_patched { picture.dimmed(MEAN_PATCH) } else { picture };

        let is_astride = lens.is_top_down() && self.art.appearance(&kind).inset.is_none();
        let outwards = zone.side().filter(|_| is_astride).map(heading);
        let shift = outwards.map_or(Vec2::ZERO, |way| way.as_vec2() * HALF_THICKNESS);
        let corner = bounds.min - projection.pixel((middle(cell) + shift).extend(0.0));
        Some(ElementImage { picture, corner })
    }
}

/// `kind` without the broad patches of shade of open country, which would show each tile's edges.
/// Their mean is put back afterwards.
fn unshaded(kind: &Kind) -> Kind {
    let traits = kind.traits().iter().filter(|&one| one != Trait::Outdoors).collect();
    Kind::new(kind.name(), traits, kind.height() as u8, kind.footprint(), None)
}
