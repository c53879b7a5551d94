//! Which of a cell's sprites go together in a piece, and where each piece stands.

use glam::Vec2;

use super::{PieceBaker, PieceRole, SpriteGroup, WHOLE};
use crate::catalog::Stance;
use crate::dungeon::Dungeon;
use crate::grid::{
    Area, Cell, Direction, ELEVATION_STEP, Element, Place, STOREY_HEIGHT, Side, Trait, Zone,
};
use crate::render::art::{Form, Texel};
use crate::render::compose::{DrawItem, DrawList, tread};

/// How many strips a cell's width is cut into.
const STRIPS: f32 = 4.0;
/// A tile that is no higher than this lies flat, in units.
const FLAT: f32 = 0.6;
/// How far a figure's picture reaches below its feet, in units.
const FEET: f32 = 6.0;
/// How far behind the middle of its cell something stands that figures step on, in units.
const UNDERFOOT: i32 = 14;
/// How many cells behind a tall thing the storey above may be, and still be partly hidden by it.
const TALL_REACH: i32 = 3;

impl PieceBaker {
    pub(super) fn groups(
        &mut self,
        dungeon: &Dungeon,
        cell: Cell,
        list: DrawList,
    ) -> Vec<SpriteGroup> {
        let (grid, middle) = (dungeon.grid(), self.plan_middle(cell).y);
        let mut groups = Vec::<SpriteGroup>::new();
        let has_ground = grid.block(cell).has_ground();
        let ground = if has_ground { PieceRole::Ground } else { PieceRole::Backdrop };
        let (mut tiles, solids, mut shadows) = (list.tiles, list.solids, list.decals);
        tiles.sort_by_key(|tile| tile.0);
        let tiles = tiles.into_iter().map(|(order, item)| (item, Some(order.layer)));
        for (item, layer) in tiles.chain(solids.into_iter().map(|item| (item, None))) {
            let Some((place, element)) = item.place.and_then(|it| Some((it, grid.element(it)?)))
            else {
                continue;
            };
            let wanted = match layer {
                Some(layer) => {
                    let is_first = !groups.iter().any(|it| it.role == ground);
                    let flat = if is_first { ground } else { PieceRole::Cover(Some(layer)) };
                    vec![self.tile_group(item, element, flat, middle)]
                }
                None if place.zone == Zone::Bottom && element.is_large() => {
                    vec![SpriteGroup::new(PieceRole::Cover(None), middle)]
                }
                None if place.zone == Zone::Bottom || tread(element, &mut self.art) > 0 => {
                    // Steps are ground, and their shadow would lie on them.
                    shadows.retain(|it| place.zone == Zone::Bottom || it.quad.at != item.quad.at);
                    vec![SpriteGroup::new(ground, middle)]
                }
                None => self.standing_groups(dungeon, item, place, element),
            };
            for group in wanted {
                let key = |it: &SpriteGroup| (it.role, it.depth, it.is_above, it.window);
                let at = groups.iter().position(|it| key(it) == key(&group)).unwrap_or_else(|| {
                    groups.push(group);
                    groups.len() - 1
                });
                let SpriteGroup { tiles, solids, .. } = &mut groups[at];
                if layer.is_some() { tiles } else { solids }.push(item);
            }
        }
        if let Some(ground) = groups.iter().find(|it| it.role == PieceRole::Ground).cloned() {
            groups.extend(self.raised_groups(dungeon, cell, &ground));
        }
        let shadow = SpriteGroup::new(PieceRole::Shadow, middle - self.lift(UNDERFOOT + 1));
        groups.extend((!shadows.is_empty()).then_some(SpriteGroup { solids: shadows, ..shadow }));
        groups
    }

    fn tile_group(
        &mut self,
        item: DrawItem,
        element: &Element,
        flat: PieceRole,
        middle: i32,
    ) -> SpriteGroup {
        let Form::Tile(tile) = self.art.appearance(element.kind()).form else {
            return SpriteGroup::new(flat, middle);
        };
        match tile.tile_type.stance {
            Stance::Overhead => {
                SpriteGroup { is_above: true, ..SpriteGroup::new(PieceRole::Thing, middle) }
            }
            _ if self.art.top(item.quad.sprite) <= Texel::steps(FLAT) => {
                SpriteGroup::new(flat, middle - self.lift(UNDERFOOT))
            }
            _ if element.has(Trait::BlocksWalking) => SpriteGroup::new(PieceRole::Thing, middle),
            _ => SpriteGroup::new(PieceRole::Thing, middle - self.lift(FEET as i32)),
        }
    }

    /// The groups that `item`, which is no ground, has a part in.
    fn standing_groups(
        &self,
        dungeon: &Dungeon,
        item: DrawItem,
        place: Place,
        element: &Element,
    ) -> Vec<SpriteGroup> {
        let foot = f32::from(item.quad.height) / Texel::STEPS_PER_UNIT;
        let own_depth = item.quad.at.y + self.lift(foot.round() as i32);
        if element.has(Trait::Roof) {
            return vec![SpriteGroup::new(PieceRole::Roof, own_depth)];
        }
        let cells = || element.parts(place.cell, place.zone).map(|(_, cell)| cell);
        if let Some(Side { direction, .. }) = Side::of(place) {
            let edges = cells().map(|cell| dungeon.contours().edge(Side { cell, direction }));
            let ends = edges.flat_map(|edge| edge.ends).map(|end| self.on_plan(end));
            return self.strips(PieceRole::Wall, ends.collect());
        }
        if let Some(area) = Area::around(cells()).filter(|_| element.is_large()) {
            let (min, max) = (area.min(), area.max().offset(1, 1));
            let corners = [Cell { y: max.y, ..min }, Cell { x: max.x, ..min }];
            let mut ends = corners.map(|corner| self.on_plan(corner.corner()));
            if self.projection.lens.is_top_down() {
                ends = [ends[0].midpoint(ends[1]); 2];
            }
            return self.strips(PieceRole::Thing, ends.into());
        }
        let middle = self.plan_middle(place.cell).y;
        let depth = match () {
            () if element.has(Trait::Corner) => own_depth,
            () if place.zone == Zone::Top => middle + 2,
            () if element.has(Trait::BlocksWalking) || element.has(Trait::Figure) => middle,
            () if element.kind().height() <= ELEVATION_STEP || element.has(Trait::Stairs) => {
                middle - self.lift(UNDERFOOT)
            }
            () => middle - 2,
        };
        vec![SpriteGroup::new(PieceRole::Thing, depth)]
    }

    /// Strips that stand on the line from the leftmost of `points` to the rightmost.
    fn strips(&self, role: PieceRole, mut points: Vec<Vec2>) -> Vec<SpriteGroup> {
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        let Some((&left, &right)) = points.first().zip(points.last()) else { return Vec::new() };
        let count = (right.x - left.x) / self.projection.lens.cell().x * STRIPS;
        let count = if (left.y - right.y).abs() < 1.0 { 1 } else { count.round().max(1.0) as i32 };
        let point = |nth: f32| left.lerp(right, nth / count as f32).round().as_ivec2();
        let strip = |nth: i32| {
            let mut group = SpriteGroup::new(role, point(nth as f32 + 0.5).y);
            group.window.min.x = if nth == 0 { WHOLE.min.x } else { point(nth as f32).x };
            group.window.max.x =
                if nth == count - 1 { WHOLE.max.x } else { point(nth as f32 + 1.0).x };
            group
        };
        (0..count).map(strip).collect()
    }

    /// The strips of raised `ground` that can hide something. Each stands at the drop behind it, so
    /// that whoever is on the raised ground is in front of it.
    fn raised_groups(
        &mut self,
        dungeon: &Dungeon,
        cell: Cell,
        ground: &SpriteGroup,
    ) -> Vec<SpriteGroup> {
        let top = self.standing_height(dungeon, cell);
        if top <= 0.0 || self.projection.lens.is_top_down() {
            return Vec::new();
        }
        let (middle, size) = (self.plan_middle(cell), self.projection.lens.cell());
        let column = |nth: i32| match nth {
            0 => WHOLE.min.x,
            4 => WHOLE.max.x,
            _ => middle.x + ((nth - 2) as f32 * size.x / STRIPS).round() as i32,
        };
        let mut strips = Vec::new();
        for nth in 0..4 {
            // How far behind the middle the strip's column crosses each edge in turn, in units.
            let own_edge = if nth == 1 || nth == 2 { 12 } else { 4 };
            let (mut behind, mut edge, mut is_right, mut gap) =
                (cell, own_edge, nth >= 2, 32 - 2 * own_edge);
            while ((edge - own_edge) as f32) < top + FEET {
                behind = behind.step(if is_right { Direction::North } else { Direction::West });
                let drop = top - self.standing_height(dungeon, behind).max(0.0);
                if drop > 0.0 && ((edge - own_edge) as f32) < drop + FEET {
                    let depth = middle.y - self.lift(edge);
                    let mut strip =
                        SpriteGroup { role: PieceRole::Raised, depth, ..ground.clone() };
                    (strip.window.min.x, strip.window.max.x) = (column(nth), column(nth + 1));
                    strips.push(strip);
                    break;
                }
                (edge, is_right, gap) = (edge + gap, !is_right, 32 - gap);
            }
        }
        strips
    }

    /// The canvas row above which `group` must be sorted with the next storey, if it reaches that.
    pub(super) fn storey_line(
        &mut self,
        dungeon: &Dungeon,
        cell: Cell,
        group: &SpriteGroup,
    ) -> Option<i32> {
        let grid = dungeon.grid();
        let ceiling = (cell.level + 1) * STOREY_HEIGHT;
        let stands = matches!(group.role, PieceRole::Wall | PieceRole::Thing) && !group.is_above;
        let mut tops =
            group.items().map(|it| it.quad.height.saturating_add(self.art.top(it.quad.sprite)));
        let is_tall = stands && tops.any(|top| top > Texel::steps(ceiling as f32 + FEET));
        let mut behind =
            Area::spanning(cell.offset(-TALL_REACH, -TALL_REACH), cell.offset(1, 1)).cells();
        let is_built =
            |it: Cell| !grid.block(it.above()).is_empty() || grid.block(it).holds(Trait::Roof);
        let is_split = is_tall
            && !self.projection.lens.is_top_down()
            && grid.is_open_above(cell)
            && behind.any(is_built);
        is_split.then(|| group.depth - self.lift(ceiling))
    }
}
