//! The tile layers. A layer has one tile a cell and one height, so a zone takes a layer for each
//! height that things stand at, and for each further thing at that height.

use rustc_hash::FxHashSet;

use super::palette::{Palette, PaletteEntry};
use super::{ExportError, Exporter};
use crate::file;
use crate::format::Warning;
use crate::format::tiled::foreign::{STANCE, Stance, TileType};
use crate::format::tiled::map::{Content, Layer, MAX_TILES, Metadata};
use crate::format::tiled::schema::{HOLDS, PINNED, RISER, Role};
use crate::grid::{Element, Trait, Value, Zone};

/// With more cells than this in all layers, heights are not drawn, which takes fewer layers.
const MAX_LIFTED_TILES: usize = MAX_TILES / 2;
const MAX_LIFTED_LAYERS: usize = 1024;
const ZONES: [Role; 6] =
    [Role::North, Role::West, Role::Center, Role::East, Role::South, Role::Top];

/// Which layer a tile is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LayerKey {
    role: Role,
    /// How far up it is drawn, in units.
    lift: i32,
    /// How many others of its stack are below it at this height.
    nth: usize,
    is_pinned: bool,
    tile_type: Option<TileType>,
}

impl LayerKey {
    fn new(role: Role) -> Self {
        Self { role, lift: 0, nth: 0, is_pinned: false, tile_type: None }
    }

    /// The order of drawing, which within a stack is that of its elements. A surface comes straight
    /// after the step that it lies on, so that higher steps hide it.
    fn order(self) -> impl Ord {
        let Self { role, lift, nth, is_pinned, tile_type } = self;
        let among = if role == Role::Surface { Role::Raised } else { role };
        (among, lift, role, nth, is_pinned, tile_type)
    }
}

impl Exporter<'_> {
    pub(super) fn tile_layers(
        &self,
        palette: &Palette,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Layer>, ExportError> {
        let cells = palette.numbers.len();
        let lay_out = |is_lifted| {
            let tiles: Vec<_> =
                palette.entries.iter().map(|it| self.tiles(it, is_lifted)).collect();
            // Empty layers are there to be painted on, with our tiles.
            let empty = ZONES.into_iter().filter(|_| !self.tiles.is_empty());
            let usual = empty.chain([Role::Ground, Role::Buildable]).map(LayerKey::new);
            let keys: FxHashSet<_> = tiles.iter().flatten().map(|it| it.0).chain(usual).collect();
            let mut keys = Vec::from_iter(keys);
            keys.sort_unstable_by_key(|key| key.order());
            (tiles, keys)
        };
        let (mut tiles, mut keys) = lay_out(self.projection.is_isometric());
        if keys.len() * cells > MAX_LIFTED_TILES || keys.len() > MAX_LIFTED_LAYERS {
            let count = keys.iter().filter(|key| key.lift > 0).count();
            let reason = "to keep the file small";
            warnings.extend(Warning::counted("flattened", count, "layer", reason));
            (tiles, keys) = lay_out(false);
        }
        if keys.len() * cells > MAX_TILES {
            return Err(ExportError::TooManyTiles("stacks", MAX_TILES));
        }

        let place = |(key, id): (LayerKey, u32)| {
            (keys.partition_point(|other| other.order() < key.order()), id)
        };
        let tiles: Vec<Vec<_>> =
            tiles.into_iter().map(|it| it.into_iter().map(place).collect()).collect();
        let mut contents: Vec<_> = keys.iter().map(|_| vec![0; cells]).collect();
        for (cell, &number) in palette.numbers.iter().enumerate() {
            tiles[number as usize].iter().for_each(|&(layer, id)| contents[layer][cell] = id);
        }
        let mut names = FxHashSet::default();
        let layers = keys.into_iter().zip(contents);
        Ok(layers.map(|(key, ids)| self.layer(key, ids, &mut names)).collect())
    }

    fn tiles(&self, entry: &PaletteEntry, is_lifted: bool) -> Vec<(LayerKey, u32)> {
        let (block, mut tiles) = (entry.block, Vec::<(LayerKey, u32)>::new());
        let mut add = |role: Role, element: &Element, lift: i32| {
            let zone = role.zone();
            let choice =
                self.choose(zone, element, entry.is_low(zone), entry.variant(zone, element));
            let mut key =
                LayerKey { lift: if is_lifted { lift } else { 0 }, ..LayerKey::new(role) };
            let below = tiles.last().filter(|(last, _)| (last.role, last.lift) == (role, key.lift));
            key.nth = below.map_or(0, |(last, _)| last.nth + 1);
            if !matches!(role, Role::Ground | Role::Raised | Role::Surface | Role::Buildable) {
                (key.is_pinned, key.tile_type) = (choice.tile.zone != zone, choice.tile_type);
            }
            tiles.push((key, choice.id));
        };

        let bottom = block.stack(Zone::Bottom);
        let highest = bottom.iter().rposition(|element| element.has(Trait::Ground));
        if let Some((beneath, [ground, ..])) = highest.map(|index| bottom.split_at(index)) {
            let riser = Element::new(self.dungeon.catalog().kind(RISER));
            let steps = beneath.iter().take_while(|&element| *element == riser).count();
            add(Role::Ground, ground, 0);
            let (filler, rise) = (entry.step.as_ref(), riser.kind().rise());
            (1..=steps as i32)
                .for_each(|nth| add(Role::Raised, filler.unwrap_or(ground), nth * rise));
            if filler.is_some() && steps > 0 {
                add(Role::Surface, ground, steps as i32 * rise);
            }
            beneath[steps..].iter().for_each(|element| add(Role::Under, element, 0));
            if self.dungeon.details().games.is_buildable(block) {
                add(Role::Buildable, ground, 0);
            }
        }
        for element in &bottom[highest.map_or(0, |index| index + 1)..] {
            add(Role::Cover, element, block.floor_height());
        }
        for role in ZONES {
            for (element, foot) in block.standing(role.zone()) {
                // What hangs is drawn at its height above the floor, whatever stands beneath.
                add(role, element, if role == Role::Top { block.floor_height() } else { foot });
            }
        }
        tiles
    }

    fn layer(&self, key: LayerKey, ids: Vec<u32>, names: &mut FxHashSet<String>) -> Layer {
        let LayerKey { role, lift, is_pinned, tile_type, .. } = key;
        let stem = if lift == 0 { role.to_string() } else { format!("{role}+{lift}") };
        let name = file::numbered(&stem).find(|name| names.insert(name.clone()));
        let mut meta = Metadata::new(name.unwrap_or_default(), "");
        let mut set = |name: &str, value| meta.properties.insert(name.to_owned(), value);
        set(HOLDS, Value::Text(role.to_string()));
        if is_pinned {
            set(PINNED, Value::Bool(true));
        }
        if let Some(TileType { stance, usage }) = tile_type {
            set(STANCE, Value::Text(<&str>::from(stance).into()));
            usage.words().first().map(|word| set(word, Value::Bool(true)));
        }
        let mut layer = Layer::new(meta, Content::Tiles(ids));
        layer.offset.y = f64::from(-lift) * f64::from(self.projection.cell[1]) / 32.0;
        layer.locked = role == Role::Buildable;
        layer.visible = match role {
            Role::Under | Role::Buildable => false,
            Role::Raised | Role::Surface => lift > 0,
            _ => tile_type.is_none_or(|tile_type| tile_type.stance != Stance::Hidden),
        };
        layer
    }
}
