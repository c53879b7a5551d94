//! Makes elements again of the tile objects that an export wrote, and of those added beside them.

use glam::DVec2;

use super::objects::with_settings;
use super::{ImportError, Importer};
use crate::catalog::{Group, TileId};
use crate::dungeon::{Arranger, Dungeon, containing_cell};
use crate::format::tiled::fields::{self, Fields};
use crate::format::tiled::map::{self, Properties, Shape, is_set, text};
use crate::format::tiled::objects::ObjectMeasure;
use crate::format::tiled::schema::{Overrides, TileDef, actor};
use crate::grid::{Cell, ELEVATION_STEP, Element, Grid, LayerId, MAX_STACK, Zone};

/// The highest ground that a moved object is looked for on.
const MAX_STEPS: i32 = MAX_STACK as i32;

/// An element that was read from an object.
pub(super) struct Arrival {
    cell: Cell,
    zone: Zone,
    /// Its place in the stack. One that was moved or added goes on top.
    index: Option<usize>,
    element: Element,
    /// Whether a wall on the tile layers stands for it.
    is_disguised: bool,
}

impl Arrival {
    pub fn id(&self) -> Option<&str> {
        self.element.properties().id.as_deref()
    }
}

impl Importer<'_> {
    /// What the tile object `source`, on `level`, stands for, unless it is lost.
    pub(super) fn arrival(
        &mut self,
        source: &map::Object,
        level: i32,
        dungeon: &Dungeon,
    ) -> Result<Option<Arrival>, ImportError> {
        let Shape::Tile(id) = source.shape else { return Ok(None) };
        let mut all = source.meta.properties.clone();
        let own = Properties::from_iter(all.extract_if(.., |name, _| actor::is_setting(name)));
        let number = |name| text(&own, name)?.parse::<i32>().ok();
        let stated = all.contains_key("kind") && all.contains_key("zone");
        let stated: Option<Overrides> =
            stated.then(|| fields::take(&mut all.clone(), Fields::new())).transpose()?;
        let listed = stated.as_ref().map(|it| TileDef::new(&it.kind, it.zone));
        let Some(tile) = self.tile(TileId(id), None)?.or(listed) else {
            self.losses.add(1, "tile", "that our tileset lacks");
            return Ok(None);
        };
        let zone = stated.filter(|_| is_set(&own, actor::PINNED)).map_or(tile.zone, |it| it.zone);

        let measure = ObjectMeasure { grid: self.map.grid, tilesets: &self.map.tilesets };
        let home = number(actor::X).zip(number(actor::Y)).map(|(x, y)| Cell::new(x, y).on(level));
        let (drawn_at, lift) = (measure.middle_beneath(source.at, id), number(actor::LIFT));
        let Some(cell) = self.cell_under(drawn_at, lift.unwrap_or(0), home, level, dungeon.grid())
        else {
            self.losses.add(1, "object", "outside the map");
            return Ok(None);
        };

        // The tile says what it is, so that another can be put in its place.
        all.retain(|name, _| !["kind", "kind:ron", "zone"].contains(&&**name));
        let given =
            fields::of(&tile.overrides(zone, &tile.element(zone, &self.catalog), &self.catalog));
        let overrides = fields::take(&mut all, given)?;
        let element = with_settings(tile.element(zone, &self.catalog), &overrides, all, dungeon)?;
        let defaults = own.get(actor::DEFAULTS).map(|it| fields::from_exact(actor::DEFAULTS, it));
        let defaults: Properties = defaults.transpose()?.unwrap_or_default();
        let element = element.with_properties(|all| {
            all.custom.retain(|name, value| defaults.get(name) != Some(value));
            all.doused |= tile.doused && home.is_none();
            let name = &source.meta.name;
            if is_renamed(name, &own) {
                all.id = Some(name.clone());
            }
        });
        let layer = number(actor::LAYER).and_then(|it| LayerId::new(it.try_into().ok()?));
        let layers = &dungeon.details().layers;
        let layer = layer.filter(|&id| layers.get(id).is_some_and(|it| it.holds_elements()));
        let index = number(actor::INDEX).and_then(|it| it.try_into().ok());
        Ok(Some(Arrival {
            cell,
            zone,
            index: (home == Some(cell)).then(|| index.unwrap_or(usize::MAX)),
            element: element.with_layer(layer),
            is_disguised: is_set(&own, actor::DISGUISED),
        }))
    }

    /// The cell of an object that is drawn at `at`, and was written `lift` units above `home`. One
    /// that was moved to ground of another height is on the cell that it seems to stand on.
    fn cell_under(
        &self,
        at: DVec2,
        lift: i32,
        home: Option<Cell>,
        level: i32,
        grid: &Grid,
    ) -> Option<Cell> {
        // With how far from its middle it would be.
        let below = |lift| {
            let at = at - self.map.grid.lift_shift(lift);
            let cell = containing_cell(at, grid.size())?.on(level);
            Some((cell, at.distance(cell.corner() + 0.5)))
        };
        let floor = |cell| grid.block(cell).floor_height();
        let as_before = below(lift);
        if as_before.is_some_and(|it| Some(it.0) == home) {
            return home;
        }
        let heights = (0..=MAX_STEPS).map(|steps| steps * ELEVATION_STEP);
        let grounds = heights.filter_map(|height| below(height).filter(|it| floor(it.0) == height));
        let all =
            as_before.filter(|it| floor(it.0) == home.map_or(0, floor)).into_iter().chain(grounds);
        all.min_by(|a, b| a.1.total_cmp(&b.1)).or(as_before).map(|it| it.0)
    }

    /// Puts `arrivals` into their stacks.
    pub(super) fn add_arrivals(
        &self,
        mut arrivals: Vec<Arrival>,
        dungeon: &mut Dungeon,
    ) -> Result<(), ImportError> {
        let layers = dungeon.details().layers.clone();
        let mut arranger = Arranger::new(&self.catalog, &layers);
        let is_bare_wall = |it: &Element| {
            let entry = self.catalog.get(it.kind().name());
            entry.is_some_and(|it| it.definition().group == Group::Wall)
                && it.properties().is_empty()
        };
        arrivals.sort_by_key(|it| (it.index.is_none(), it.index));
        for Arrival { cell, zone, index, element, is_disguised } in arrivals {
            let mut block = dungeon.grid().block(cell).clone();
            let stack = block.stack(zone);
            let own_wall = index.map(|it| it.min(stack.len().saturating_sub(1)));
            let own_wall = own_wall.filter(|&it| stack.get(it).is_some_and(is_bare_wall));
            let wall =
                own_wall.or_else(|| stack.iter().position(is_bare_wall)).filter(|_| is_disguised);
            wall.inspect(|&wall| _ = block.remove(zone, wall));
            if block.stack(zone).len() >= MAX_STACK {
                return Err(ImportError::StackTooHigh(cell));
            }
            block.insert(zone, wall.or(index).unwrap_or(usize::MAX), element);
            dungeon
                .grid_mut()
                .set(cell, if index.is_none() { arranger.arranged(&block) } else { block });
        }
        Ok(())
    }
}

/// Whether the user has given an object with the settings `own` its `name`, which is then its id.
fn is_renamed(name: &str, own: &Properties) -> bool {
    let place = text(own, actor::X).zip(text(own, actor::Y));
    let is_generated = place.is_some_and(|(x, y)| name.contains(&format!("_{x}_{y}")));
    !name.is_empty() && text(own, actor::NAME).map_or(!is_generated, |written| written != name)
}
