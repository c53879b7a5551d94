//! What stands in a cell or hangs above it, and the figures that move between cells.

use glam::{IVec2, Vec2, Vec3};

use super::marks::tint;
use super::{Composer, SpriteOwner};
use crate::grid::{Cell, Direction, Element, GridBlock, Kind, Part, Place, Trait, Zone};
use crate::render::art::{Flame, Form, Mount, PinLabel, PosedModel, SpriteCache, SpriteKey, hash};
use crate::render::projection::{CELL, heading, middle};
use crate::render::scene::{Blend, FIGURE};
use crate::render::{Figure, Pose};

/// How a figure is tinted where it shows through the world.
const GHOST: [u8; 4] = [255, 255, 255, 170];

/// How far below its floor height a block's ground is drawn.
fn sink(block: &GridBlock, art: &mut SpriteCache) -> i32 {
    let surface = block.ground().and_then(|ground| art.appearance(ground.kind()).surface());
    let surface = surface.map(|id| &art.catalog().art()[id]);
    surface.filter(|surface| !surface.is_abyss()).map_or(0, |surface| surface.sink)
}

/// How high above the floor a figure stands on `element`.
pub fn tread(element: &Element, art: &mut SpriteCache) -> i32 {
    match art.appearance(element.kind()).form {
        Form::Model(id) => art.catalog().art()[id].tread.into(),
        _ => 0,
    }
}

/// The height of a figure's feet in `block`: in the water, or up on the steps.
pub fn standing_height(block: &GridBlock, art: &mut SpriteCache) -> f32 {
    let tread = block.stack(Zone::Center).iter().map(|it| tread(it, art)).max().unwrap_or(0);
    (block.floor_height() + tread - sink(block, art)) as f32
}

impl Composer<'_> {
    pub(super) fn center_and_top(&mut self, cell: Cell) {
        let block = self.grid.block(cell);
        for zone in [Zone::Center, Zone::Top] {
            if block.stack(zone).is_empty() || !self.style.shows(zone) {
                continue;
            }
            let sunk = sink(block, self.art);
            for (index, (element, foot)) in block.standing(zone).enumerate() {
                if element.has(Trait::Roof) {
                    continue;
                }
                let is_marker = element.has(Trait::Marker);
                // A house hides the cell that it is drawn from behind its own near ones.
                let is_seen = element.parts(cell, zone).any(|(_, cell)| self.stage.is_seen(cell));
                if !is_seen || is_marker && !self.style.markers || !self.is_drawn_in_zone(element) {
                    continue;
                }
                // What hangs is modelled at its height above the floor, and stays there.
                let foot =
                    if zone == Zone::Top && !is_marker { block.floor_height() } else { foot };
                // Steps fill their cell, and are cut to its walls as its floor is.
                let pieces = self.curves.are_near && tread(element, self.art) > 0;
                let pieces = pieces.then(|| self.ground_pieces(cell)).flatten();
                let stays = pieces.is_some() || element.is_large() || element.has(Trait::Corner);
                let shift = if stays { Vec2::ZERO } else { self.clearance(cell) };
                let at = (middle(cell) + shift).extend((foot - sunk) as f32);
                let owner = SpriteOwner::unique(Place { cell, zone, index });
                let first = self.list.solids.len();
                self.element(element, zone, at, Mount::Free, owner);
                if let Some(pieces) = pieces.filter(|_| !element.is_large()) {
                    self.cut_ground(first, cell, cell, &pieces, None);
                }
                // To a player, a trapped chest is any chest.
                if element.has(Trait::Trap) && element.has(Trait::Container) {
                    self.badge(PinLabel::Trap, element, at);
                }
                if element.is_locked() {
                    let top = at + Vec3::Z * element.kind().height() as f32;
                    self.badge(PinLabel::Lock, element, top);
                }
            }
        }
    }

    /// Adds `element`, given the middle of its cell or edge.
    pub(super) fn element(
        &mut self,
        element: &Element,
        zone: Zone,
        at: Vec3,
        mount: Mount,
        owner: SpriteOwner,
    ) {
        let footprint = element.kind().footprint();
        if element.part() != Part::ANCHOR {
            return;
        }
        let facing = element.facing_in(zone);
        let is_inset = zone.side().is_some() && self.art.appearance(element.kind()).inset.is_some();
        let at = owner.place.filter(|_| is_inset).map_or(at, |it| middle(it.cell).extend(at.z));
        let cells = Vec2::new(footprint.across.into(), footprint.along.into());
        let at = at + facing_frame(facing, ((cells - 1.0) * CELL as f32 / 2.0).extend(0.0));
        let pose = if element.is_open() { Pose::Open } else { Pose::Rest };
        let doused = element.properties().doused;
        let placement = Placement { at, facing, pose, mount, doused, figure: None };
        self.place_kind(element.kind(), placement, owner);
    }

    pub fn figure(&mut self, figure: &Figure, number: usize) {
        if !self.enter(figure.at.cell_in(self.grid)) {
            return;
        }
        let tint =
            figure.tint.map_or([0; 4], |(colour, share)| tint(colour, (share * 255.0) as u8));
        let owner = SpriteOwner { place: None, tag: (number as u16) << 2 | FIGURE, tint };
        let &Figure { at, facing, pose, .. } = figure;
        let first = self.list.solids.len();
        let at = at.units() - Vec3::Z * self.base();
        let placement =
            Placement { at, facing, pose, mount: Mount::Free, doused: false, figure: Some(figure) };
        self.place_kind(&figure.kind, placement, owner);
        if figure.shows_through
            && let Some(mut ghost) = self.list.solids.get(first).copied()
        {
            (ghost.quad.tag, ghost.quad.tint) = (Blend::Behind as u16, GHOST);
            self.list.decals.push(ghost);
        }
    }

    fn place_kind(&mut self, kind: &Kind, placement: Placement, owner: SpriteOwner) {
        let appearance = self.art.appearance(kind);
        let at = placement.at + facing_frame(placement.facing, appearance.offset.as_vec3());
        let facing = self.projection.to_view(placement.facing);
        let lift = Vec3::Z * placement.figure.map_or(0.0, |figure| figure.lift);
        let model = match appearance.form {
            Form::Model(model) | Form::Wall { body: model, .. } => model,
            Form::Surface(_) | Form::Roof(_) | Form::Tile(_) | Form::Nothing => {
                self.library.placeholder_model()
            }
            Form::Picture(entry) => {
                return match placement.figure {
                    Some(figure) => self.picture_figure(entry, figure, at, owner),
                    None => self.picture(entry, facing, placement.pose, at, owner),
                };
            }
        };
        let pose =
            if self.library[model].has_pose(placement.pose) { placement.pose } else { Pose::Rest };
        let Placement { mount, doused, .. } = placement;
        let posed = PosedModel { model, pose, facing, mount, doused };
        let at = at + jitter(self.seed(at), self.library[model].jitter);
        self.posed_model(posed, at + lift, owner);
        // By itself, it has no ground for a shadow to fall on.
        if placement.mount == Mount::Free && !self.style.isolated {
            let resting = PosedModel { pose: Pose::Rest, ..posed };
            self.decal(SpriteKey::Shadow(resting), at, Blend::Shadow, [255; 4]);
        }
    }

    /// Adds a model and its flames.
    pub(super) fn posed_model(&mut self, posed: PosedModel, at: Vec3, owner: SpriteOwner) {
        self.solid(SpriteKey::Model(posed), at, owner);
        let flames = self.art.flames(self.projection.lens, posed);
        self.flames(&flames, at, owner);
    }

    pub(super) fn flames(&mut self, flames: &[Flame], at: Vec3, owner: SpriteOwner) {
        for &flame in flames {
            self.solid(SpriteKey::Flame(flame), at, owner);
            if self.style.lighting {
                self.decal(SpriteKey::Halo(flame), at, Blend::Glow, [255; 4]);
            }
        }
    }
}

struct Placement<'a> {
    at: Vec3,
    facing: Direction,
    pose: Pose,
    mount: Mount,
    doused: bool,
    /// What it is, unless it is an element.
    figure: Option<&'a Figure>,
}

/// From "to its side, to its front, and up" to the world's axes.
fn facing_frame(facing: Direction, local: Vec3) -> Vec3 {
    let (side, front) = (heading(facing.turned(-1)).as_vec2(), heading(facing).as_vec2());
    (side * local.x + front * local.y).extend(local.z)
}

fn jitter(at: Vec3, most: u8) -> Vec3 {
    let along = |salt| (hash(at.truncate().as_ivec2(), salt) % (u32::from(most) * 2 + 1)) as i32;
    (IVec2::new(along(1), along(2)) - i32::from(most)).as_vec2().extend(0.0)
}
