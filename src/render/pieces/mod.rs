//! A map as flat pictures, for an engine that has no depth test. Such an engine draws storey after
//! storey, and within one sorts pictures and figures by where they stand on the plan. So what is not
//! square to the viewer is cut into upright strips, each with a depth of its own.

mod baking;
mod cell_pieces;
mod walls;

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::art::SpriteCache;
use super::camera::area_bounds;
use super::compose::{self, Composer, DrawItem, DrawList};
use super::projection::{Bounds, CELL, Lens, Projection, middle};
use super::storeys::Shown;
use super::{Stage, Style};
use crate::dungeon::{Dungeon, Layers, nearest_cell};
use crate::grid::{Cell, Place, STOREY_HEIGHT, Trait, Zone};
use baking::ImageKey;
pub(crate) use baking::PieceImage;
use walls::Corners;

/// Keeps all of a picture.
const WHOLE: Bounds = Bounds { min: IVec2::splat(-1 << 24), max: IVec2::splat(1 << 24) };

/// What a piece shows. Those that lie flat are drawn in this order, and so are the others where
/// their depths are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PieceRole {
    /// What is under all ground: image layers, and ground that curves into void.
    Backdrop,
    /// At most one to a cell.
    Ground,
    /// What lies on the ground: a large thing, or a tile of the layer at this place.
    Cover(Option<usize>),
    Shadow,
    Wall,
    /// Raised ground once more, where it may hide what is behind it.
    Raised,
    Thing,
    Roof,
}

/// When a piece is drawn. Near walls are cut low once what they carry is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Showing {
    Always,
    /// While the storeys and roofs over it are drawn.
    Covered,
    Uncovered,
}

#[derive(Clone)]
pub(crate) struct Piece {
    pub cell: Cell,
    pub role: PieceRole,
    pub showing: Showing,
    /// Where it stands: how many pixels below the middle of its cell, at no height.
    pub depth: i32,
    /// Whether it is sorted with the storey above.
    pub is_above: bool,
    pub image: Arc<PieceImage>,
    /// The image's top left corner, from the middle of its cell on its storey's unraised floor.
    pub corner: IVec2,
}

/// Sprites that make one piece.
#[derive(Clone)]
struct SpriteGroup {
    role: PieceRole,
    /// Tiled's tiles, which cover each other in order, and then what is tested for depth.
    tiles: Vec<DrawItem>,
    solids: Vec<DrawItem>,
    /// The canvas row that it is sorted by.
    depth: i32,
    is_above: bool,
    /// The canvas pixels that are kept.
    window: Bounds,
}

impl SpriteGroup {
    fn new(role: PieceRole, depth: i32) -> Self {
        let (tiles, solids, is_above) = (Vec::new(), Vec::new(), role == PieceRole::Roof);
        Self { role, tiles, solids, depth, is_above, window: WHOLE }
    }

    fn items(&self) -> impl Iterator<Item = &DrawItem> {
        self.tiles.iter().chain(&self.solids)
    }
}

/// Makes the pieces of dungeons that have one catalog.
pub(crate) struct PieceBaker {
    art: SpriteCache,
    projection: Projection,
    /// Each image, and its corner from the origin of its first sprite.
    baked: FxHashMap<ImageKey, Option<(Arc<PieceImage>, IVec2)>>,
}

impl PieceBaker {
    pub fn new(dungeon: &Dungeon, lens: Lens) -> Self {
        let (art, projection) =
            (SpriteCache::new(dungeon.catalog().clone()), Projection { lens, turns: 0 });
        Self { art, projection, baked: FxHashMap::default() }
    }

    /// The height of a figure's feet in `cell`, in units above its storey.
    pub fn standing_height(&mut self, dungeon: &Dungeon, cell: Cell) -> f32 {
        compose::standing_height(dungeon.grid().block(cell), &mut self.art)
    }

    /// Gives `take` all that is on `level`, but for the elements that are `left_out`. It is called
    /// for each row of cells, even one that has nothing.
    pub fn storey<E>(
        &mut self,
        dungeon: &Dungeon,
        level: i32,
        left_out: impl Fn(Place) -> bool,
        mut take: impl FnMut(Vec<Piece>) -> Result<(), E>,
    ) -> Result<(), E> {
        let area = dungeon.grid().size().area().on(level).grown(1);
        let views = views(dungeon, level);
        let mut corners = [Corners::default(), Corners::default()];
        for first in area.rows() {
            let cells = Vec::from_iter((0..area.width()).map(|x| first.offset(x, 0)));
            let mut pieces = Vec::new();
            for (&showing, corners) in views.iter().zip(&mut corners) {
                for (mut list, &cell) in
                    self.lists(dungeon, &cells, showing).into_iter().zip(&cells)
                {
                    corners.add_post(
                        self,
                        dungeon,
                        cell,
                        list.solids.drain(..list.posts).collect(),
                    );
                    keep(&mut list, |place| !left_out(place));
                    corners.add_sides(self, dungeon, &mut list.solids);
                    for group in self.groups(dungeon, cell, list) {
                        if (group.role == PieceRole::Roof) == (showing == Showing::Covered) {
                            self.bake(dungeon, cell, group, &mut pieces);
                        }
                    }
                }
            }
            take(pieces)?;
        }
        let [mut uncovered, mut covered] = corners.map(Corners::into_rows);
        for y in area.min().y..=area.max().y + 1 {
            let both = [&mut uncovered, &mut covered].map(|rows| {
                let mut pieces = Vec::new();
                for (cell, group) in rows.remove(&y).unwrap_or_default() {
                    self.bake(dungeon, cell, group, &mut pieces);
                }
                pieces
            });
            take(merged(both, views.len() > 1))?;
        }
        take(if level == 0 { self.image_layers(dungeon) } else { Vec::new() })
    }

    /// The pieces of the element whose anchor is at each of `places`, which are in order of level.
    pub fn elements(&mut self, dungeon: &Dungeon, places: &[Place]) -> Vec<Vec<Piece>> {
        let mut all = Vec::new();
        for places in places.chunk_by(|a, b| a.cell.level == b.cell.level) {
            let views = views(dungeon, places[0].cell.level);
            let cells = Vec::from_iter(places.iter().map(|place| place.cell));
            let mut both = vec![[Vec::new(), Vec::new()]; places.len()];
            for (nth, &showing) in views.iter().enumerate() {
                let lists = self.lists(dungeon, &cells, showing);
                for ((mut list, &place), both) in lists.into_iter().zip(places).zip(&mut both) {
                    list.solids.drain(..list.posts);
                    keep(&mut list, |other| other == place);
                    for group in self.groups(dungeon, place.cell, list) {
                        self.bake(dungeon, place.cell, group, &mut both[nth]);
                    }
                }
            }
            let is_side = |place: &Place| place.zone.side().is_some() && views.len() > 1;
            all.extend(both.into_iter().zip(places).map(|(both, at)| merged(both, is_side(at))));
        }
        all
    }

    /// The pieces of each object, which has some if it is a picture.
    pub fn objects(&mut self, dungeon: &Dungeon) -> Vec<Vec<Piece>> {
        let objects = dungeon.placed_objects().enumerate().map(|(index, object)| {
            let view = self.near_map(dungeon);
            let list = self.compose(dungeon, None, |composer| {
                composer.object(index, object, view);
                std::mem::take(&mut composer.list)
            });
            let depth = self.on_plan(object.middle()).y.round() as i32;
            let tiles = list.tiles.into_iter().map(|(_, item)| (vec![item], Vec::new()));
            let mut pieces = Vec::new();
            for (tiles, solids) in tiles.chain([(Vec::new(), list.solids)]) {
                let group =
                    SpriteGroup { tiles, solids, ..SpriteGroup::new(PieceRole::Thing, depth) };
                self.bake(dungeon, object.nearest_cell(), group, &mut pieces);
            }
            pieces
        });
        objects.collect()
    }

    fn image_layers(&mut self, dungeon: &Dungeon) -> Vec<Piece> {
        let view = self.near_map(dungeon);
        let tiles = self.compose(dungeon, None, |composer| {
            composer.image_layers(view);
            std::mem::take(&mut composer.list.tiles)
        });
        let lowest = dungeon.layers().iter().position(|it| it.holds_elements());
        let mut pieces = Vec::new();
        for (order, item) in tiles {
            let is_under = order.layer < lowest.unwrap_or(Layers::MAX);
            let role =
                if is_under { PieceRole::Backdrop } else { PieceRole::Cover(Some(order.layer)) };
            let at = self.projection.unproject(item.bounds.min.as_vec2(), 0.0) / CELL as f32;
            let cell = nearest_cell(at.as_dvec2(), dungeon.grid().size());
            let group = SpriteGroup { tiles: vec![item], ..SpriteGroup::new(role, 0) };
            self.bake(dungeon, cell, group, &mut pieces);
        }
        pieces
    }

    /// Where pictures that are off the grid are looked for.
    fn near_map(&self, dungeon: &Dungeon) -> Bounds {
        area_bounds(self.projection, dungeon.grid().size().area(), 0.0).grown(4096)
    }

    /// The sprites of each of `cells`, which are on one storey.
    fn lists(&mut self, dungeon: &Dungeon, cells: &[Cell], showing: Showing) -> Vec<DrawList> {
        let top = cells.first().map(|cell| cell.level).filter(|_| showing != Showing::Covered);
        self.compose(dungeon, top, |composer| {
            let list = |&cell: &Cell| {
                composer.block(cell);
                std::mem::take(&mut composer.list)
            };
            cells.iter().map(list).collect()
        })
    }

    /// With a `top` level, the storeys and roofs over that are cut away.
    fn compose<R>(
        &mut self,
        dungeon: &Dungeon,
        top: Option<i32>,
        work: impl FnOnce(&mut Composer) -> R,
    ) -> R {
        let style = Style { lighting: false, ..Style::default() };
        let stage = Stage { top_level: top, ..Stage::new(dungeon).styled(style) };
        let mut shown = Shown::default();
        top.inspect(|&level| shown.cut.lower_all(level));
        work(&mut Composer::new(&stage, &shown, self.projection, &mut self.art))
    }

    /// The canvas position of a point, in cells, at no height.
    fn on_plan(&self, at: DVec2) -> Vec2 {
        self.projection.project((at.as_vec2() * CELL as f32).extend(0.0))
    }

    /// The canvas pixel of the middle of `cell`, at no height.
    fn plan_middle(&self, cell: Cell) -> IVec2 {
        self.projection.pixel(middle(cell).extend(0.0))
    }

    /// How many pixels up the canvas this many units of height are.
    fn lift(&self, units: i32) -> i32 {
        -self.projection.pixel(Vec3::Z * units as f32).y
    }

    fn storey_middle(&self, cell: Cell) -> IVec2 {
        self.plan_middle(cell) - IVec2::Y * self.lift(cell.level * STOREY_HEIGHT)
    }
}

/// The ways in which `level` must be composed: with nothing over it, and with what there may be.
fn views(dungeon: &Dungeon, level: i32) -> &'static [Showing] {
    let grid = dungeon.grid();
    let is_covered = level < *grid.levels().end()
        || grid.blocks_on(level).any(|(_, block)| block.holds(Trait::Roof));
    &[Showing::Uncovered, Showing::Covered][..1 + usize::from(is_covered)]
}

/// Keeps the sprites of the elements that are `wanted`, and their shadows.
fn keep(list: &mut DrawList, wanted: impl Fn(Place) -> bool) {
    list.tiles.retain(|(_, item)| item.place.is_some_and(&wanted));
    list.solids.retain(|item| item.place.is_some_and(&wanted));
    let solids = &list.solids;
    let is_standing = |item: &DrawItem| item.place.is_some_and(|it| it.zone != Zone::Bottom);
    list.decals
        .retain(|shadow| solids.iter().any(|it| it.quad.at == shadow.quad.at && is_standing(it)));
}

/// The pieces of both views as one list, unless only the first is meant.
fn merged([uncovered, covered]: [Vec<Piece>; 2], has_both: bool) -> Vec<Piece> {
    if !has_both {
        return uncovered;
    }
    let key = |it: &Piece| (it.cell, it.depth, it.is_above, it.image.hash, it.corner);
    let [in_uncovered, in_covered] =
        [&uncovered, &covered].map(|all| FxHashSet::from_iter(all.iter().map(key)));
    let first = uncovered.into_iter().map(|piece| match in_covered.contains(&key(&piece)) {
        true => piece,
        false => Piece { showing: Showing::Uncovered, ..piece },
    });
    let rest = covered.into_iter().filter(|piece| !in_uncovered.contains(&key(piece)));
    first.chain(rest.map(|piece| Piece { showing: Showing::Covered, ..piece })).collect()
}
