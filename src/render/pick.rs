//! What is under the cursor, by the pixel.

use glam::{IVec2, Vec2};

use super::art::Texel;
use super::chunks::ViewVolume;
use super::compose::{Composer, DrawItem, DrawList, MAX_HEIGHT, MAX_OVERHANG, Motion};
use super::projection::{Bounds, Projection, heading, middle};
use super::renderer::shows_overview;
use super::tile_view::TileView;
use super::{Camera, Point, Renderer, Stage};
use crate::grid::{Area, Cell, Direction, Grid, Place, STOREY_HEIGHT, Trait};

/// What is at a position on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The element that is drawn there, if any is.
    pub place: Option<Place>,
    /// Where on that element the pixel is; or, with no element, the same as `ground`.
    pub point: Point,
    /// The ground there, as if nothing stood on it. It is the first floor in the picture that the
    /// line of sight meets. With none, it is void or off the map, on the storey in hand.
    pub ground: Point,
    /// The figure that is drawn there, counted from 0 in the order of [`Stage::add_figure`].
    /// What stands in front of a figure hides it, unless it
    /// [shows through](super::Figure::shows_through). One in an unseen cell is never picked.
    pub figure: Option<usize>,
    /// The storey of `ground`.
    level: i32,
    /// The same two, if no other storey than the one in hand were there.
    in_hand: (Point, i32),
}

impl Pick {
    /// The cell of the element, or else of the ground.
    pub fn cell(&self) -> Cell {
        self.place.map_or(self.ground_cell(), |place| place.cell)
    }

    /// The cell of the ground, on its storey.
    pub fn ground_cell(&self) -> Cell {
        self.ground.cell().on(self.level)
    }

    /// This pick with its ground on the storey of [`Stage::up_to`], even where that is void, and with
    /// no element of another storey. An editor paints there.
    #[must_use]
    pub fn on_storey_in_hand(self) -> Self {
        let (ground, level) = self.in_hand;
        let place = self.place.filter(|place| place.cell.level == level);
        Self {
            place,
            point: if place.is_some() { self.point } else { ground },
            ground,
            level,
            ..self
        }
    }

    /// The side of the ground's cell that is nearest.
    pub fn nearest_side(&self) -> Direction {
        let from_middle = self.ground.units().truncate() - middle(self.ground.cell());
        let towards = |side: &Direction| from_middle.dot(heading(*side).as_vec2());
        let sides = Direction::ALL.into_iter();
        sides.max_by(|a, b| towards(a).total_cmp(&towards(b))).unwrap_or_default()
    }
}

impl Renderer {
    /// What `camera` shows of `stage` at `screen`, by the pixel. Marks are looked through, and so
    /// are figures in all but [`Pick::figure`].
    ///
    /// ```
    /// # use undercroft::dungeon::shipped;
    /// # use undercroft::grid::{Cell, Direction};
    /// # use undercroft::render::{Camera, Figure, Point, Renderer, Stage};
    /// # let (dungeon, mut renderer) = (shipped()[0].dungeon(), Renderer::new());
    /// let feet = renderer.standing_point(&dungeon, Cell::new(9, 8));
    /// let mut stage = Stage::new(&dungeon);
    /// stage.add_figure(Figure::new(dungeon.catalog().kind("knight"), feet, Direction::South));
    ///
    /// let mut camera = Camera::new(320, 200);
    /// camera.look_at(feet);
    /// let mouse = camera.to_screen(Point { z: feet.z + 20.0, ..feet });
    /// assert_eq!(renderer.pick(&stage, &camera, mouse).figure, Some(0));
    /// ```
    pub fn pick(&mut self, stage: &Stage, camera: &Camera, screen: [f32; 2]) -> Pick {
        self.use_catalog(stage.dungeon.catalog());
        let framing = camera.framing().resolved_for(stage.dungeon);
        let (grid, projection) = (stage.dungeon.grid(), framing.projection);
        let canvas = framing.canvas_at(screen);
        let pixel = canvas.floor().as_ivec2();
        let bounds = Bounds { min: pixel, max: pixel.saturating_add(IVec2::ONE) };
        let level = stage.level_in_hand().unwrap_or(0);
        let in_hand = ground_at(grid, projection, canvas, level, |_| true);
        let in_hand = (in_hand.map_or_else(|| camera.to_world(screen, 0.0), |it| it.1), level);
        let is_overview = shows_overview(stage, &framing);
        let reach = ViewVolume::new(grid, projection, bounds);
        let tile_reach = TileView::of(stage.dungeon, projection).reach(stage.dungeon);
        let wider = ViewVolume { bounds: bounds.grown(tile_reach), ..reach };
        self.pickable.update(stage, projection, wider.area(), &mut self.art);
        let mut composer = Composer::new(stage, &self.pickable, projection, &mut self.art);
        let storeys = wider.storeys(self.pickable.cut.top);
        let cells = storeys.filter_map(|storey| storey.area()).flat_map(Area::cells);
        // The overview bakes no art, and all that could stand before a pixel would take long.
        let counts = |cell: &Cell| !is_overview || cell.flat() == in_hand.0.cell();
        let cells = cells.filter(counts).filter(|&cell| wider.meets(cell.into()));
        cells.for_each(|cell| composer.block(cell));
        let DrawList { tiles, solids, .. } = composer.list;
        let tiles = tiles.iter().filter(|(_, item)| self.height_at(stage, item, pixel).is_some());
        let last_tile = tiles.max_by_key(|(order, item)| (item.level, order)).map(|(_, item)| item);
        let hits = (last_tile.into_iter().chain(&solids))
            .filter_map(|item| Some((self.height_at(stage, item, pixel)?, item.place)));
        let hit = hits.max_by_key(|(height, _)| *height);
        let is_drawn = |cell| grid.block(cell).has_ground() && self.pickable.is_known(stage, cell);
        let floors = grid.levels().filter(|_| grid.has_storeys()).filter_map(|level| {
            ground_at(grid, projection, canvas, level, is_drawn).map(|(z, at)| (z, (at, level)))
        });
        let (ground, level) = floors.max_by_key(|floor| floor.0).map_or(in_hand, |floor| floor.1);
        let point = hit.map_or(ground, |(height, _)| {
            camera.to_world(screen, f32::from(height) / Texel::STEPS_PER_UNIT)
        });
        let has_figures = !stage.figures.is_empty() && !is_overview;
        let figure = has_figures.then(|| self.figure_at(stage, reach, hit.map(|hit| hit.0)));
        let place = hit.and_then(|(_, place)| place);
        Pick { place, point, ground, figure: figure.flatten(), level, in_hand }
    }

    /// The figure that is drawn on the one pixel of `volume`, where the map is at `map_height`.
    fn figure_at(
        &mut self,
        stage: &Stage,
        volume: ViewVolume,
        map_height: Option<i16>,
    ) -> Option<usize> {
        let near = volume.area()?.on(0).grown(MAX_OVERHANG);
        let hits = stage.figures.iter().enumerate().filter_map(|(index, figure)| {
            if !near.contains(figure.at.cell())
                || !stage.is_seen(figure.at.cell_in(stage.dungeon.grid()))
            {
                return None;
            }
            let mut composer =
                Composer::new(stage, &self.pickable, volume.projection, &mut self.art);
            composer.figure(figure, index);
            let solids = composer.list.solids;
            let height = solids
                .iter()
                .filter_map(|it| self.height_at(stage, it, volume.bounds.min))
                .max()?;
            (figure.shows_through || Some(height) >= map_height).then_some((height, index))
        });
        // As in the depth test, the later of two at one height is on top.
        hits.max().map(|(_, index)| index)
    }

    /// The height of what `item` draws on the canvas at `pixel`, if it draws more there than a shadow.
    fn height_at(&self, stage: &Stage, item: &DrawItem, pixel: IVec2) -> Option<i16> {
        let sprite = match item.motion {
            Motion::Loop(id) => self.art.sprite_at(id, stage.seconds),
            _ => item.quad.sprite,
        };
        let (sprite, at) = (&self.art[sprite], pixel - item.quad.at);
        let texel = sprite.texel(at)?;
        let is_ladder = || {
            let element = item.place.and_then(|place| stage.dungeon.grid().element(place));
            element.is_some_and(|it| it.has(Trait::Ladder))
        };
        let body = |x| sprite.texel(at.with_x(x)).filter(|it| it.is_body()).map(|it| it.height);
        let height = match texel.is_body() {
            true => texel.height,
            // A click between two rungs means the ladder.
            false if is_ladder() => {
                let left = (sprite.bounds.min.x..at.x).rev().find_map(body)?;
                left.max((at.x..sprite.bounds.max.x).find_map(body)?)
            }
            false => return None,
        };
        Some(height.saturating_add(item.quad.height))
    }
}

/// The height at which the line of sight through `canvas` first meets a floor on `level` that `counts`,
/// and the point on that floor. Void is at the height of its storey.
fn ground_at(
    grid: &Grid,
    projection: Projection,
    canvas: Vec2,
    level: i32,
    counts: impl Fn(Cell) -> bool,
) -> Option<(i32, Point)> {
    let base = level * STOREY_HEIGHT;
    (base..=base + MAX_HEIGHT as i32).rev().find_map(|z| {
        let point = Point::from_units(projection.unproject(canvas, z as f32).extend(z as f32));
        let cell = point.cell().on(level);
        let floor = grid.floor_height(cell);
        // On the face of a rise, the point is just inside the cell that rises.
        (z <= floor && counts(cell)).then_some((z, Point { z: floor as f32, ..point }))
    })
}
