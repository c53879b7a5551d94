//! The side zones: walls, the posts where they meet, doors and fixtures.
//!
//! A wall is drawn centred on its edge, so that a run is straight whichever side owns each
//! segment. Two walls back to back each move half a thickness into their own block.

use glam::Vec2;

use super::curves::units;
use super::{Composer, SpriteOwner, WALL_OWNER};
use crate::catalog::Group;
use crate::catalog::art::ModelId;
use crate::grid::{
    Cell, Curve, Direction, ELEVATION_STEP, Element, Kind, Place, Side, Trait, Traits, Zone,
};
use crate::render::art::{Form, Mount, PinLabel, PosedModel, ShapedSprite, SpriteKey};
use crate::render::projection::{CELL, heading, middle};
use crate::render::{Cutaway, Pose};

pub(in crate::render) const HALF_THICKNESS: f32 = 3.0;
/// A wall at least this high can carry a fixture, and is worth cutting away.
const TALL: i32 = 32;

/// A wall, or a secret door that passes for one.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub place: Place,
    form: Form,
    /// Its thickness, if it lies within its cell.
    inset: Option<u8>,
    pub foot: i32,
    height: i32,
    cut: bool,
    pub doused: bool,
}

impl Wall {
    pub fn pose(self) -> Pose {
        if self.cut { Pose::Cut } else { Pose::Rest }
    }

    pub fn top(self) -> i32 {
        self.foot + if self.cut { ELEVATION_STEP } else { self.height }
    }
}

impl Composer<'_> {
    pub(super) fn sides(&mut self, cell: Cell) {
        for side in Direction::ALL {
            let zone = Zone::from(side);
            if self.grid.block(cell).stack(zone).is_empty() || !self.shows_side(cell, side) {
                continue;
            }
            let own = self.wall(cell, side);
            let other = self.wall(cell.step(side), side.opposite());
            let shift = if own.is_some() && other.is_some() { HALF_THICKNESS } else { 0.0 };
            let curve = self.curve(Side { cell, direction: side }).map(|curve| {
                let by = curve.out() * f64::from(shift) / f64::from(CELL);
                Curve { ends: curve.ends.map(|end| end - by), ..curve }
            });
            let inwards =
                curve.map_or(heading(side.opposite()).as_vec2(), |it| -it.out().as_vec2());
            let square = middle(cell) - inwards * (CELL as f32 / 2.0 - shift);
            let edge = curve.map_or(square, |curve| units(curve.point(0.5)));
            for (index, (element, foot)) in self.grid.block(cell).standing(zone).enumerate() {
                if !self.is_drawn_in_zone(element) {
                    continue;
                }
                let place = Place { cell, zone, index };
                if let Some(wall) = self.as_wall(place, element, foot) {
                    match (wall.form, curve) {
                        (Form::Wall { body: model, .. } | Form::Model(model), Some(curve)) => {
                            self.bent_wall(wall, model, Side { cell, direction: side }, curve);
                        }
                        _ => self.wall_run(wall, side, edge),
                    }
                } else if self.art.appearance(element.kind()).group == Some(Group::Door) {
                    if self.bent_door(place, element, foot).is_none() {
                        let at = edge.extend(foot as f32);
                        self.element(element, zone, at, Mount::Door, SpriteOwner::unique(place));
                    }
                } else if self.is_known(cell) {
                    let depth = match (own, other) {
                        (Some(Wall { inset: Some(thickness), .. }), _) => {
                            f32::from(thickness) - shift
                        }
                        (None, Some(Wall { inset: Some(_), .. })) => 0.0,
                        _ => HALF_THICKNESS,
                    };
                    let face = (edge + inwards * depth).extend(foot as f32);
                    self.fixture(place, element, face, own.or(other), curve);
                }
                if element.has(Trait::Secret) {
                    self.badge(PinLabel::Secret, element, edge.extend(foot as f32 + 14.0));
                } else if element.is_locked() {
                    let top = foot + element.kind().height();
                    self.badge(PinLabel::Lock, element, edge.extend(top as f32));
                }
            }
        }
    }

    fn shows_side(&self, cell: Cell, side: Direction) -> bool {
        self.style.shows(side.into()) && self.shown.shows_edge(self.stage, cell, side)
    }

    /// The highest wall that `cell` owns on `side`.
    pub(super) fn wall(&mut self, cell: Cell, side: Direction) -> Option<Wall> {
        let (zone, block) = (Zone::from(side), self.grid.block(cell));
        if block.stack(zone).is_empty() || !self.shows_side(cell, side) {
            return None;
        }
        (block.standing(zone).enumerate())
            .filter_map(|(index, (element, foot))| {
                self.as_wall(Place { cell, zone, index }, element, foot)
            })
            .max_by_key(|wall| wall.top())
    }

    fn as_wall(&mut self, place: Place, element: &Element, foot: i32) -> Option<Wall> {
        let side = place.zone.side().filter(|_| !self.is_hidden(element))?;
        let disguise = (element.has(Trait::Secret) && !element.is_open())
            .then(|| self.disguise(place.cell, side));
        let kind = disguise.as_ref().unwrap_or(element.kind());
        let appearance = self.art.appearance(kind);
        (appearance.group == Some(Group::Wall)).then(|| Wall {
            place,
            form: appearance.form,
            inset: appearance.inset,
            foot: self.wall_foot(place.cell, side, foot, kind.height()),
            height: kind.height(),
            cut: kind.height() >= TALL && self.is_cut(place.cell, side),
            doused: element.properties().doused,
        })
    }

    /// The kind of wall that is nearest to a secret door.
    fn disguise(&mut self, cell: Cell, side: Direction) -> Kind {
        (self.grid.disguise(cell, side))
            .filter(|kind| self.art.appearance(kind).group == Some(Group::Wall))
            .cloned()
            .unwrap_or_else(|| self.art.catalog().first_of(Group::Wall).clone())
    }

    /// The cell behind the edge on `side` of `cell`, and the one in front of it.
    fn behind_and_before(&self, cell: Cell, side: Direction) -> (Cell, Cell) {
        if let Some(curve) = self.curve(Side { cell, direction: side }) {
            return self.behind_and_before_curve(Side { cell, direction: side }, curve);
        }
        match self.projection.to_view(side) {
            Direction::South | Direction::East => (cell, cell.step(side)),
            _ => (cell.step(side), cell),
        }
    }

    fn is_cut(&self, cell: Cell, side: Direction) -> bool {
        let (behind, before) = self.behind_and_before(cell, side);
        let [behind, before] = self.grounds_beside(behind, before);
        match self.style.cutaway {
            _ if self.projection.lens.is_top_down() || self.stands_whole(cell, side) => false,
            Cutaway::None => false,
            Cutaway::All => true,
            Cutaway::Near => hides_floor(behind, before),
        }
    }

    fn wall_run(&mut self, wall: Wall, side: Direction, edge: Vec2) {
        let (cell, owner) = (wall.place.cell, SpriteOwner::shared(wall.place, WALL_OWNER));
        let view_cell = self.projection.view_cell(cell);
        let (facing, along) = match self.projection.to_view(side) {
            Direction::North | Direction::South => (Direction::South, view_cell.x),
            Direction::East | Direction::West => (Direction::East, view_cell.y),
        };
        let at = edge.extend(wall.foot as f32);
        match wall.form {
            Form::Wall { body: model, .. } | Form::Model(model) => {
                let mount = Mount::Wall(Mount::phase(along));
                let posed =
                    PosedModel { model, pose: wall.pose(), facing, mount, doused: wall.doused };
                self.posed_model(posed, at, owner);
                let lowest = self.drawn_height(self.behind_and_before(cell, side).1);
                let (pose, mount) = (Pose::Rest, Mount::Footing(Mount::phase(along)));
                self.footing(
                    model,
                    SpriteKey::Model(PosedModel { pose, mount, ..posed }),
                    wall,
                    edge,
                    lowest,
                );
            }
            Form::Picture(entry) if wall.inset.is_some() => {
                let facing = self.projection.to_view(side.opposite());
                self.picture(entry, facing, wall.pose(), middle(cell).extend(at.z), owner);
            }
            Form::Picture(entry) => self.picture(entry, facing, wall.pose(), at, owner),
            Form::Surface(_) | Form::Roof(_) | Form::Tile(_) | Form::Nothing => {
                let posed = PosedModel::free(self.library.placeholder_model(), facing);
                self.posed_model(posed, at, owner);
            }
        }
    }

    /// Carries a wall or its post down to the ground in front of it, with `key`, a step of `model`.
    pub(super) fn footing(
        &mut self,
        model: ModelId,
        key: SpriteKey,
        wall: Wall,
        at: Vec2,
        lowest: i32,
    ) {
        let is_hidden = self.projection.lens.is_top_down() || self.style.isolated;
        if is_hidden || !self.library[model].footing {
            return;
        }
        for top in (lowest + 1..=wall.foot).rev().step_by(ELEVATION_STEP as usize) {
            let at = at.extend((top - ELEVATION_STEP) as f32);
            self.solid(key, at, SpriteOwner::shared(wall.place, WALL_OWNER));
        }
    }

    fn fixture(
        &mut self,
        place: Place,
        element: &Element,
        face: glam::Vec3,
        wall: Option<Wall>,
        curve: Option<Curve>,
    ) {
        // Shown by itself, it is on a tall wall that isn't drawn.
        let (isolated, all_cut) = (self.style.isolated, self.style.cutaway == Cutaway::All);
        let is_cut = wall.map_or(isolated && all_cut, |wall| wall.cut);
        let hangs = !is_cut && wall.map_or(isolated, |wall| wall.height >= TALL);
        let facing = self.projection.to_view(element.facing_in(place.zone));
        let owner = SpriteOwner::unique(place);
        let doused = element.properties().doused;
        let posed = |model, pose| PosedModel { model, pose, facing, mount: Mount::Fixture, doused };
        match (self.art.appearance(element.kind()).form, curve) {
            (Form::Model(model), _) if !hangs && self.library[model].has_pose(Pose::Cut) => {
                match curve {
                    Some(curve) => self.turned_fixture(posed(model, Pose::Cut), curve, face, owner),
                    None => self.posed_model(posed(model, Pose::Cut), face, owner),
                }
            }
            _ if is_cut => {}
            (Form::Model(model), Some(curve)) if !element.is_large() => {
                self.turned_fixture(posed(model, Pose::Rest), curve, face, owner);
            }
            _ => self.element(element, place.zone, face, Mount::Fixture, owner),
        }
    }

    fn is_doorway(&mut self, cell: Cell, side: Direction) -> bool {
        let mut elements = self.grid.edge_elements(cell, side);
        elements.any(|element| self.art.appearance(element.kind()).group == Some(Group::Door))
    }

    /// The post on the north-west corner of `cell`, unless a wall runs straight through there.
    pub(super) fn post(&mut self, cell: Cell) {
        use Direction::{North, West};
        let edges =
            [(cell, North), (cell.step(West), North), (cell, West), (cell.step(North), West)];
        let walls = edges.map(|(cell, side)| {
            let both = [self.wall(cell, side), self.wall(cell.step(side), side.opposite())];
            both.into_iter().flatten().max_by_key(|wall| wall.top())
        });
        let Some(highest) = walls.into_iter().flatten().max_by_key(|wall| wall.top()) else {
            return;
        };
        let Form::Wall { post: Some(model), .. } = highest.form else { return };

        let runs_on = match walls {
            [Some(a), Some(b), None, None] | [None, None, Some(a), Some(b)] => {
                (a.form.post(), a.top()) == (b.form.post(), b.top())
            }
            _ if walls.iter().flatten().count() == 1 => {
                let arm = walls.iter().position(Option::is_some).unwrap_or(0);
                let (cell, side) = edges[arm ^ 1];
                self.is_doorway(cell, side)
            }
            _ => false,
        };
        let square = (!runs_on).then(|| (middle(cell) - CELL as f32 / 2.0, 0));
        let Some((corner, degrees)) = self.bent_post(cell, highest.top()).unwrap_or(square) else {
            return;
        };
        let (pose, facing) = (highest.pose(), Direction::South);
        let post = PosedModel { model, pose, facing, mount: Mount::Post, doused: highest.doused };
        let owner = SpriteOwner::shared(highest.place, WALL_OWNER);
        let foot = PosedModel { pose: Pose::Rest, mount: Mount::Footing(0), ..post };
        let [post, foot] = [post, foot].map(|posed| match degrees {
            0 => SpriteKey::Model(posed),
            _ => self.art.shaped(ShapedSprite::Turned(posed, degrees)),
        });
        self.solid(post, corner.extend(highest.foot as f32), owner);
        let around = [cell, cell.step(West), cell.step(North), cell.offset(-1, -1)];
        let lowest = around.map(|cell| self.drawn_height(cell)).into_iter().min().unwrap_or(0);
        self.footing(model, foot, highest, corner, lowest);
    }
}

/// Whether a wall between these two grounds is cut low. A building's back wall may hide the open
/// ground behind it.
pub(crate) fn hides_floor(behind: Traits, before: Traits) -> bool {
    let is_indoors = |ground: Traits| ground.has(Trait::Ground) && !ground.has(Trait::Outdoors);
    behind.has(Trait::Ground) && (is_indoors(behind) || !is_indoors(before))
}
