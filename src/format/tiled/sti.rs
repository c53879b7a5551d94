//! Fits a map to Simple Tiled Implementation (STI), which reads Tiled's Lua in a way of its own.
//! `docs/engines.md` lists what this changes.

use glam::{DMat2, DVec2};
use rustc_hash::FxHashMap;

use super::map::{Content, Layer, Map, Object, Shape};
use super::schema::{ANIMATION, COLLIDABLE, ObjectLayer};
use super::storeys;
use crate::catalog::{TileId, Tileset, Tilesets};
use crate::dungeon::{TiledGrid, TiledOrientation};
use crate::grid::Value;

pub fn adapt(map: &mut Map) {
    close_gaps(map);
    let mut last_id = map.objects().map(|object| object.id).max().unwrap_or(0);
    let Map { grid, tilesets, layers, stated: [width, _], .. } = map;
    let screen = Screen::new(*grid, *width);
    let levels = storeys::levels(layers).unwrap_or_else(|_| vec![0; layers.len()]);
    // For each layer so far: its offset with those of its groups, and whether they are all visible.
    let mut inherited = Vec::<(DVec2, bool)>::new();
    for (layer, level) in layers.iter_mut().zip(levels) {
        let (outer, is_shown) = layer.group.map_or((DVec2::ZERO, true), |at| inherited[at]);
        let offset = outer + layer.offset;
        inherited.push((offset, is_shown && layer.visible));
        // STI gives a layer its group's visibility, and paints every shape.
        let holds = layer.holds_objects();
        let is_annotation = matches!(holds, Some(ObjectLayer::Routes | ObjectLayer::Notes));
        if is_annotation || is_shown && !layer.visible && layer.group.is_some() {
            layer.opacity = 0.0;
        }
        // Its plugins put all storeys in one world.
        if holds == Some(ObjectLayer::Collision) && level != 0 {
            layer.meta.properties.insert(COLLIDABLE.to_owned(), Value::Bool(false));
        }
        if screen.is_isometric() {
            layer.position = screen.correction(layer, offset, tilesets);
        }
        if let Content::Objects { objects, .. } = &mut layer.content {
            for object in objects {
                // Old maps' objects have no ids, and STI lists them by those.
                if object.id == 0 {
                    last_id = last_id.saturating_add(1);
                    object.id = last_id;
                }
                screen.place(object, offset, tilesets);
                hold_still(object, tilesets);
            }
        }
    }
}

/// The pixels that STI draws in.
struct Screen {
    grid: TiledGrid,
    /// From objects' positions, which on an isometric map are measured along its cells' edges.
    axes: DMat2,
    origin: DVec2,
}

impl Screen {
    /// For a map that is `width` cells wide.
    fn new(grid: TiledGrid, width: i32) -> Self {
        let cell = grid.cell_pixels();
        if grid.orientation != TiledOrientation::Isometric {
            return Self { grid, axes: DMat2::IDENTITY, origin: DVec2::ZERO };
        }
        let across = cell.x / cell.y / 2.0;
        let axes = DMat2::from_cols_array(&[across, 0.5, -across, 0.5]);
        Self { grid, axes, origin: DVec2::X * f64::from(width) * cell.x / 2.0 }
    }

    fn is_isometric(&self) -> bool {
        self.grid.orientation == TiledOrientation::Isometric
    }

    /// What STI must add to the `offset` of `layer` on an isometric map. It hangs a tile from the
    /// top of its cell, and moves shapes along the cells' edges.
    fn correction(&self, layer: &Layer, offset: DVec2, tilesets: &Tilesets) -> DVec2 {
        match &layer.content {
            Content::Tiles(ids) => {
                let height = usual_height(ids, tilesets, self.grid.cell);
                DVec2::Y * (self.grid.cell_pixels().y - height)
            }
            Content::Objects { .. } => self.axes.inverse() * offset - offset,
            Content::Image { .. } | Content::Group => DVec2::ZERO,
        }
    }

    /// STI puts the bottom left of a tile object's picture at its position on the screen, plus
    /// its tileset's offset. It heeds neither its layer's `offset` nor its tileset's alignment.
    fn place(&self, object: &mut Object, offset: DVec2, tilesets: &Tilesets) {
        let Shape::Tile(id) = object.shape else { return };
        let (own, anchor) = tilesets.object_frame(TileId(id), self.is_isometric(), self.grid.cell);
        object.size = DVec2::select(object.size.cmpeq(DVec2::ZERO), own, object.size);
        let shift = tilesets.locate(TileId(id)).map_or([0; 2], |(set, _)| set.offset);
        let shift = DVec2::from(shift.map(f64::from));
        let corner = (DVec2::Y - anchor + shift / own) * object.size;
        let turned = DMat2::from_angle(object.rotation.to_radians()) * corner;
        object.at = self.origin + self.axes * object.at + offset + turned - shift;
    }
}

/// The height in pixels that most of these tiles have.
fn usual_height(ids: &[u32], tilesets: &Tilesets, cell: [u32; 2]) -> f64 {
    let mut counts = FxHashMap::<u32, usize>::default();
    for run in ids.chunk_by(PartialEq::eq).filter(|run| run[0] != 0) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut heights = FxHashMap::<u32, usize>::default();
    for (id, count) in counts {
        let (size, _) = tilesets.object_frame(TileId(id), true, cell);
        *heights.entry(size.y as u32).or_default() += count;
    }
    let usual = heights.into_iter().max_by_key(|&(height, count)| (count, height)).map(|it| it.0);
    usual.or(tilesets.sets.last().map(|set| set.tile[1])).unwrap_or(cell[1]).into()
}

/// STI draws an object a whole picture too high once its tile has changed frames. So the object
/// shows a frame that has no animation, and names the tile that has.
fn hold_still(object: &mut Object, tilesets: &Tilesets) {
    let Shape::Tile(id) = &mut object.shape else { return };
    let Some((set, number)) = tilesets.locate(TileId(*id)) else { return };
    let frames = |number| set.tiles.get(&number).map_or(&[][..], |tile| &tile.animation);
    if let Some(still) = frames(number).iter().find(|frame| frames(frame.tile).is_empty()) {
        let animated = Value::Int((*id & TileId::MASK).into());
        object.meta.properties.insert(ANIMATION.to_owned(), animated);
        *id = with_number(*id, set.first_id.saturating_add(still.tile));
    }
}

/// STI numbers the tiles of all tilesets in a row, whatever their first ids say. Those that it
/// would miscount go last.
fn close_gaps(map: &mut Map) {
    let sets = &mut map.tilesets.sets;
    let firsts = Vec::from_iter(sets.iter().map(|set| set.first_id));
    let mut numbered = Vec::from_iter(sets.drain(..).enumerate());
    numbered.sort_by_key(|(_, set)| count(set).is_none());
    // For each tileset in its old place, the ids that it has now.
    let (mut next, mut ranges) = (1_u32, vec![0..0; firsts.len()]);
    for (place, set) in numbered {
        let room = firsts.get(place + 1).unwrap_or(&TileId::MASK).saturating_sub(set.first_id);
        ranges[place] = next..next.saturating_add(count(&set).unwrap_or(room));
        sets.push(Tileset { first_id: next, is_unlisted: false, ..set });
        next = ranges[place].end;
    }
    if ranges.iter().map(|range| range.start).eq(firsts.iter().copied()) {
        return;
    }
    let renumber = |id: &mut u32| {
        let place = firsts.partition_point(|&first| first <= *id & TileId::MASK).checked_sub(1);
        let new = place
            .and_then(|at| ranges[at].clone().nth(((*id & TileId::MASK) - firsts[at]) as usize));
        *id = new.map_or(0, |new| with_number(*id, new));
    };
    for layer in &mut map.layers {
        match &mut layer.content {
            Content::Tiles(ids) => ids.iter_mut().filter(|id| **id != 0).for_each(renumber),
            Content::Objects { objects, .. } => {
                for object in objects {
                    if let Shape::Tile(id) = &mut object.shape {
                        renumber(id);
                    }
                }
            }
            Content::Image { .. } | Content::Group => {}
        }
    }
}

/// How many tiles `set` has, if that is known and their ids have no gaps.
fn count(set: &Tileset) -> Option<u32> {
    let count = if set.image.is_some() { set.count } else { set.tiles.len() as u32 };
    (count > 0 && (set.image.is_some() || set.tiles.keys().copied().eq(0..count))).then_some(count)
}

/// `number`, flipped as `id` is.
fn with_number(id: u32, number: u32) -> u32 {
    id & !TileId::MASK | number & TileId::MASK
}
