//! What objects become: routes, notes, elements, elements' properties and barriers.

use super::geometry::{self, PlacedObject};
use super::routes::Routes;
use super::tiles::TileHints;
use super::{ImportError, Importer};
use crate::catalog::Catalog;
use crate::dungeon::{Details, Note};
use crate::format::tiled::fields::{self, EXACT, Fields, PropertyError};
use crate::format::tiled::foreign::{Stance, Usage, barrier};
use crate::format::tiled::map::{Properties, Shape};
use crate::format::tiled::schema::{ELEMENT, NOTE, Overrides, ROUTE, ROUTE_AREA, TileDef};
use crate::grid::{self, Cell, Direction, Grid, MAX_STACK, Zone};

/// The classes and names that people give to where the player starts.
const STARTS: [&str; 4] = ["start", "spawn", "player", "hero"];
/// The most cells in the boxes of all solid shapes, with a row counted again for each corner.
const MAX_SHAPE_CELLS: usize = 32 << 20;

/// What objects do to the grid, which is made only once they have named their kinds.
#[derive(Default)]
pub struct GridChanges {
    overrides: Vec<(Cell, Overrides, grid::Properties)>,
    elements: Vec<(Cell, TileDef, grid::Properties)>,
    /// For each cell, whether a solid shape covers it. It is empty until one does.
    barred: Vec<bool>,
    shape_cells: usize,
}

impl Importer<'_> {
    pub(super) fn objects(&mut self, details: &mut Details) -> Result<GridChanges, ImportError> {
        let map = self.map;
        let all = || map.objects().map(|(layer, object)| PlacedObject { map, layer, object });
        let (mut routes, mut changes) = (Routes::new(all()), GridChanges::default());
        let mut layer_hints: Option<(_, TileHints)> = None;
        for placed in all() {
            let (layer, object) = (placed.layer, placed.object);
            layer_hints.take_if(|(last, _)| !std::ptr::eq(*last, layer));
            let hints = layer_hints.get_or_insert_with(|| (layer, TileHints::of(layer))).1;
            let usage = hints.usage.max(Usage::of_metadata(&object.meta));
            let hints = TileHints { usage, ..hints };
            let class = object.meta.class.to_lowercase();
            let added = match &object.shape {
                Shape::Polyline(_) => self.add_route(placed, &mut routes),
                Shape::Polygon(_) if class == ROUTE => self.add_route(placed, &mut routes),
                _ if class == ROUTE && self.is_ours => self.add_route(placed, &mut routes),
                _ if class == ROUTE_AREA => Ok(()),
                Shape::Rectangle | Shape::Ellipse | Shape::Polygon(_) if usage.blocks() => {
                    self.add_barrier(placed, &mut changes)
                }
                _ => self.add_at_cell(placed, hints, details, &mut changes),
            };
            added.map_err(|it| {
                ImportError::InObject(layer.meta.name.clone(), object.id, it.into())
            })?;
        }
        details.routes = routes.all;
        Ok(changes)
    }

    fn add_at_cell(
        &mut self,
        placed: PlacedObject,
        hints: TileHints,
        details: &mut Details,
        changes: &mut GridChanges,
    ) -> Result<(), ImportError> {
        let Some(cell) = geometry::cell(placed.middle(), self.map.size) else {
            self.losses.add(1, "object", "outside the map");
            return Ok(());
        };
        let (meta, mut all) = (&placed.object.meta, placed.object.meta.properties.clone());
        let tile = match &placed.object.shape {
            Shape::Text(text) => {
                details.notes.push(Note::new(cell, text));
                return Ok(());
            }
            _ if meta.class.eq_ignore_ascii_case(NOTE) => {
                let defaults = fields::of(&Note::new(cell, &meta.name));
                details.notes.push(fields::take(&mut all, defaults)?);
                self.drop_properties(&all);
                return Ok(());
            }
            _ if meta.class == ELEMENT && self.is_ours => {
                let overrides = fields::take(&mut all, Fields::new())?;
                changes.overrides.push((cell, overrides, element_properties(all)?));
                return Ok(());
            }
            Shape::Tile(id) => {
                let stance = hints.is_visible.then_some(Stance::Standing);
                self.tile(*id, TileHints { stance, ..hints })?
            }
            _ => named(placed, cell).ok_or("whose class means nothing here"),
        };
        match tile {
            Ok(tile) => {
                let properties = element_properties(all.clone())
                    .unwrap_or(grid::Properties { custom: all, ..Default::default() });
                changes.elements.push((cell, tile, properties));
            }
            Err(reason) => self.losses.add(1, "object", reason),
        }
        Ok(())
    }

    fn add_barrier(
        &mut self,
        placed: PlacedObject,
        changes: &mut GridChanges,
    ) -> Result<(), ImportError> {
        let (outline, size) = (placed.outline(), self.map.size);
        let Some(area) = geometry::bounds(&outline, size) else {
            self.losses.add(1, "solid shape", "that covered the middle of no cell");
            return Ok(());
        };
        changes.shape_cells += area.height() as usize * (area.width() as usize + outline.len());
        if changes.shape_cells > MAX_SHAPE_CELLS {
            return Err(ImportError::ShapesTooLarge(MAX_SHAPE_CELLS));
        }
        changes.barred.resize(size.cell_count(), false);
        geometry::inside(&outline, area).for_each(|cell| changes.barred[size.index(cell)] = true);
        self.kinds.insert(barrier().name, barrier());
        Ok(())
    }

    pub(super) fn apply(&mut self, changes: GridChanges, grid: &mut Grid, catalog: &Catalog) {
        for (cell, Overrides { kind, zone, nth, facing, part, open }, properties) in
            changes.overrides
        {
            let stack = grid.block(cell).stack(zone).iter().enumerate();
            let Some((index, plain)) = stack.filter(|(_, it)| it.kind().name() == kind).nth(nth)
            else {
                self.losses.add(1, "object", "whose element's tile is no longer beneath");
                continue;
            };
            let element = (plain.clone().with_properties(|all| *all = properties))
                .with_facing(facing.unwrap_or(plain.facing()))
                .with_part(part.unwrap_or(plain.part()))
                .with_open(open.unwrap_or(plain.is_open()));
            grid.update(cell, |block| block.edit(zone, |stack| stack[index] = element));
        }
        for (cell, tile, properties) in changes.elements {
            let element = tile.element(tile.zone, catalog).with_properties(|all| *all = properties);
            let has_room = (element.parts(cell, tile.zone))
                .all(|(_, cell)| grid.block(cell).stack(tile.zone).len() < MAX_STACK);
            if !has_room || !grid.place(cell, tile.zone, element) {
                self.losses.add(1, "object", "for want of room");
            }
        }
        let cells = grid.size().area().cells().zip(changes.barred);
        let kind = catalog.kind(&barrier().name);
        grid.replace(cells.filter_map(|(cell, is_barred)| is_barred.then_some(cell)), |block| {
            let has_room = block.stack(Zone::Center).len() < MAX_STACK;
            if has_room { block.clone().with(Zone::Center, kind.clone()) } else { block.clone() }
        });
    }
}

/// The built-in kind that an object's class or name is, on the nearest side if it goes on one.
fn named(placed: PlacedObject, cell: Cell) -> Option<TileDef> {
    let (meta, catalog) = (&placed.object.meta, Catalog::built_in());
    let entry = [&meta.class, &meta.name].into_iter().find_map(|name| {
        let is_start = STARTS.iter().any(|start| start.eq_ignore_ascii_case(name));
        catalog.get(if is_start { STARTS[0] } else { name })
    })?;
    let own = placed.middle() - glam::DVec2::new(cell.x.into(), cell.y.into());
    let gaps = glam::DVec4::new(own.y, 1.0 - own.x, 1.0 - own.y, own.x);
    let zone =
        entry.definition().group.zone().unwrap_or(Direction::ALL[gaps.min_position()].into());
    Some(TileDef::new(entry.kind().name(), zone))
}

/// Those that the engine doesn't know are the user's own.
fn element_properties(mut all: Properties) -> Result<grid::Properties, PropertyError> {
    let odd = all.remove_entry(&format!("custom{EXACT}"));
    let odd: Option<Properties> =
        odd.map(|(name, text)| fields::from_exact(&name, &text)).transpose()?;
    let mut properties: grid::Properties = fields::take(&mut all, Fields::new())?;
    properties.custom.extend(all.into_iter().chain(odd.into_iter().flatten()));
    Ok(properties)
}
