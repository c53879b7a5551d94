//! A storey's `TileMapLayer`s. A layer has one tile to a cell, so a role takes as many as it needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::SceneError;
use super::plane::{storey_mask, storey_z, upright_mask};
use super::scene::{Scene, showing_groups};
use super::text::{Class, Resources, vector};
use super::tileset::{GroundData, TileUse};
use crate::format::Progress;
use crate::format::collision::Collision;
use crate::grid::{Cell, Place};
use crate::render::{Piece, PieceImage, PieceRole, Showing};

/// The most lights that Godot puts on one item.
const MAX_LIGHTS: usize = 15;
/// How many cells wide the parts of a row are, where it might have more lights than that.
const PART_CELLS: i32 = 4;
/// The most cells of a map whose flat layers are drawn in the smaller squares, which meet fewer lights.
const SMALL_MAP: usize = 256 * 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LayerKey {
    role: PieceRole,
    /// How many layers of its kind are before it.
    nth: usize,
    showing: Showing,
}

impl Scene<'_> {
    /// Adds the layers of `level`, without the elements that are nodes.
    pub(super) fn add_layers(
        &mut self,
        level: i32,
        collision: &Collision,
        is_node: impl Fn(Place) -> bool,
        progress: &Progress,
    ) -> Result<(), SceneError> {
        let (dungeon, size) = (self.dungeon, self.dungeon.grid().size());
        let (mut layers, mut rows) = (BTreeMap::<LayerKey, Vec<Piece>>::new(), 0);
        let mut counts = FxHashMap::<(Cell, PieceRole, Showing), usize>::default();
        self.baker.storey(dungeon, level, is_node, |pieces| {
            counts.clear();
            for piece in pieces {
                let (role, showing) = (piece.role, piece.showing);
                let count = counts.entry((piece.cell, role, showing)).or_default();
                let nth = std::mem::replace(count, *count + 1);
                layers.entry(LayerKey { role, nth, showing }).or_default().push(piece);
            }
            rows += 1;
            progress.report(rows, 2 * size.height() as usize + 8)
        })?;

        // Ground that shows nothing still has its cell.
        let key = LayerKey { role: PieceRole::Ground, nth: 0, showing: Showing::Always };
        let (ground, image) = (layers.entry(key).or_default(), Arc::new(PieceImage::blank()));
        let mut drawn =
            Vec::from_iter(ground.iter().map(|piece| piece.cell)).into_iter().peekable();
        for cell in size.area().on(level).cells() {
            if drawn.next_if_eq(&cell).is_none() && dungeon.grid().block(cell).has_ground() {
                let (role, showing, image) = (key.role, key.showing, image.clone());
                ground.push(Piece {
                    cell,
                    role,
                    showing,
                    depth: 0,
                    is_above: false,
                    image,
                    corner: IVec2::ZERO,
                });
            }
        }
        layers
            .into_iter()
            .try_for_each(|(key, pieces)| self.add_layer(level, key, pieces, collision))
    }

    fn add_layer(
        &mut self,
        level: i32,
        key: LayerKey,
        mut pieces: Vec<Piece>,
        collision: &Collision,
    ) -> Result<(), SceneError> {
        let (plane, is_flat) = (self.plane, key.role <= PieceRole::Shadow);
        let is_parted = !is_flat && self.lights.len() > MAX_LIGHTS;
        let row = |piece: &Piece| plane.middle(piece.cell).y as i32 + piece.depth;
        if is_parted {
            pieces.sort_by_cached_key(|piece| (row(piece), piece.cell.x - piece.cell.y));
        }
        let (mut data, mut part, mut has_material) = (vec![0, 0], None, false);
        for piece in &pieces {
            let own =
                (row(piece), (plane.middle(piece.cell).x / plane.cell().x) as i32 / PART_CELLS);
            let before = part.replace(own).filter(|it: &(i32, i32)| is_parted && it.0 == own.0);
            has_material = before.is_some_and(|it| has_material == (it.1 == own.1));
            let usage = TileUse {
                depth: if is_flat { 0 } else { piece.depth },
                z: storey_z(piece.is_above.into()),
                has_material,
                ground: self.ground_data(piece, collision),
            };
            let (Cell { x, y, .. }, tile) = (piece.cell, self.tileset.tile(piece, usage)?);
            data.extend([x as u16, y as u16].iter().chain(&tile).flat_map(|it| it.to_le_bytes()));
        }

        let (path, shift) =
            (Self::in_storey(level, &self.layer_name(level, key)), plane.storey_shift(level));
        let groups = showing_groups(key.showing, key.role == PieceRole::Roof);
        let takes_shadows = is_flat || key.role == PieceRole::Raised;
        let mask = if takes_shadows {
            storey_mask(level)
        } else {
            upright_mask(level + i32::from(key.role == PieceRole::Roof))
        };
        let is_small = self.dungeon.grid().size().cell_count() <= SMALL_MAP;
        (self.nodes.add_in_groups(&path, Class::Engine("TileMapLayer"), groups))
            .set_if(key.showing == Showing::Uncovered, "visible", false)
            .set_if(mask != 1, "light_mask", mask)
            // On level 0 it sorts before everything, and so needs no Z index under the user's nodes.
            .set_if(is_flat && level != 0, "z_index", -1)
            .set_if(!is_flat, "y_sort_enabled", true)
            .set_if(shift != Vec2::ZERO, "position", vector(shift))
            .set_if(
                !pieces.is_empty(),
                "tile_map_data",
                format_args!("PackedByteArray(\"{}\")", BASE64_STANDARD.encode(data)),
            )
            .set("tile_set", Resources::reference(Self::TILESET))
            .set_if(!is_flat && shift != Vec2::ZERO, "y_sort_origin", -shift.y as i32)
            .set_if(is_flat, "rendering_quadrant_size", if is_small { 4 } else { 8 })
            .set("collision_enabled", false)
            .set("navigation_enabled", false);
        Ok(())
    }

    fn ground_data(&mut self, piece: &Piece, collision: &Collision) -> Option<GroundData> {
        let block = self.dungeon.grid().block(piece.cell);
        let kind = block.ground().filter(|_| piece.role == PieceRole::Ground)?.kind().clone();
        let height = self.baker.standing_height(self.dungeon, piece.cell);
        let (is_walkable, elevation) = (collision.is_walkable(piece.cell), block.elevation());
        Some(GroundData {
            kind,
            is_walkable,
            elevation,
            height: self.plane.lift(height).round() as i32,
            walking_cost: block.walking_cost(),
        })
    }

    fn layer_name(&self, level: i32, LayerKey { role, nth, showing }: LayerKey) -> String {
        let name = match role {
            PieceRole::Backdrop => "Backdrop".to_owned(),
            PieceRole::Ground if level == 0 => "Ground".to_owned(),
            PieceRole::Ground => "Floor".to_owned(),
            PieceRole::Cover(None) => "Cover".to_owned(),
            PieceRole::Cover(Some(at)) => match self.dungeon.layers().get(at) {
                Some(layer) => format!("Layer{}", layer.id.number()),
                None => format!("Tiles{at}"),
            },
            PieceRole::Shadow => "Shadows".to_owned(),
            PieceRole::Wall => "Walls".to_owned(),
            PieceRole::Raised => "Raised".to_owned(),
            PieceRole::Thing => "Things".to_owned(),
            PieceRole::Roof => "Roofs".to_owned(),
        };
        let state = match showing {
            Showing::Always => "",
            Showing::Covered => "Whole",
            Showing::Uncovered => "Cut",
        };
        if nth == 0 { format!("{name}{state}") } else { format!("{name}{state}_{}", nth + 1) }
    }
}
