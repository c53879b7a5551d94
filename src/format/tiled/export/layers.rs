//! The tile layers. A layer has one tile a cell and one height, so a zone takes a layer for each
//! height that things stand at, and for each further thing at that height.

use rustc_hash::FxHashSet;

use super::palette::{Palette, PaletteEntry};
use super::{ExportError, Exporter};
use crate::catalog::{Stance, TileType, Usage};
use crate::file;
use crate::format::Warning;
use crate::format::actors::is_drawn;
use crate::format::tiled::map::{Content, Layer, MAX_TILES, Metadata};
use crate::format::tiled::schema::{
    COPIES, HOLDS, Holds, IN_FRONT, OWNER, PINNED, RISER, STANCE, UNDRAWN,
};
use crate::grid::{Element, LayerId, Trait, Value, Zone};

/// With more cells than this in all layers, heights are not drawn, which takes fewer layers.
const MAX_LIFTED_TILES: usize = MAX_TILES / 2;
const MAX_LIFTED_LAYERS: usize = 1024;
const ZONES: [Holds; 6] =
    [Holds::North, Holds::West, Holds::Center, Holds::East, Holds::South, Holds::Top];

/// Which layer a tile is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LayerKey {
    holds: Holds,
    /// How far up it is drawn, in units.
    lift: i32,
    /// How many others of its stack are below it at this height.
    nth: usize,
    is_pinned: bool,
    tile_type: Option<TileType>,
    /// The dungeon's layer that its elements are on.
    owner: Option<LayerId>,
    purpose: Purpose,
    /// Whether it is drawn after the actors, although it holds `Center`.
    is_in_front: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Purpose {
    Drawn,
    /// For markers that are painted over areas.
    Undrawn,
    /// For the tiles of the objects that stop walkers, so that a game finds them by their cells.
    Copies,
}

impl LayerKey {
    fn new(holds: Holds) -> Self {
        let (lift, nth, is_pinned, tile_type, owner, is_in_front) = Default::default();
        Self { holds, lift, nth, is_pinned, tile_type, owner, purpose: Purpose::Drawn, is_in_front }
    }

    /// The order of drawing, which within a stack is that of its elements. A surface comes straight
    /// after the step that it lies on, so that higher steps hide it.
    fn order(self) -> impl Ord {
        let Self { holds, lift, nth, is_pinned, tile_type, owner, purpose, is_in_front } = self;
        let among = if holds == Holds::Surface { Holds::Raised } else { holds };
        let tier = (is_in_front, purpose == Purpose::Copies);
        (among, tier, lift, holds, nth, purpose, owner, is_pinned, tile_type)
    }
}

impl Exporter<'_> {
    /// Those of each storey, from the lowest.
    pub(super) fn tile_layers(
        &self,
        palette: &Palette,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Vec<Layer>>, ExportError> {
        let grid = self.dungeon.grid();
        let cells = grid.size().cell_count();
        // Empty layers are there to be painted on, with our tiles, unless storeys make them too many.
        let has_room =
            !grid.has_storeys() || (ZONES.len() + 2) * grid.cell_count() <= MAX_LIFTED_TILES;
        let empty = ZONES.into_iter().filter(|_| has_room && !self.tiles.is_empty());
        let usual = empty.chain([Holds::Ground, Holds::Buildable]).map(LayerKey::new);
        let lay_out = |is_lifted| {
            let tiles: Vec<_> =
                palette.entries.iter().map(|it| self.tiles(it, is_lifted)).collect();
            let keys = Vec::from_iter(grid.levels().map(|level| {
                let used = palette.used_on(level, &tiles).flatten().map(|it| it.0);
                let keys: FxHashSet<_> =
                    used.chain(usual.clone().filter(|_| !self.is_foreign())).collect();
                let mut keys = Vec::from_iter(keys);
                keys.sort_unstable_by_key(|key| key.order());
                keys
            }));
            (tiles, keys)
        };
        let count = |keys: &[Vec<LayerKey>]| keys.iter().map(Vec::len).sum::<usize>();
        let (mut tiles, mut keys) = lay_out(self.placement.grid.is_isometric());
        if count(&keys) * cells > MAX_LIFTED_TILES || count(&keys) > MAX_LIFTED_LAYERS {
            let count = keys.iter().flatten().filter(|key| key.lift > 0).count();
            let reason = "to keep the file small";
            warnings.extend(Warning::counted("flattened", count, "layer", reason));
            (tiles, keys) = lay_out(false);
        }
        if count(&keys) * cells > MAX_TILES {
            return Err(ExportError::TooManyTiles("stacks", MAX_TILES));
        }
        let storeys = grid.levels().zip(keys);
        Ok(storeys
            .map(|(level, keys)| self.filled(keys, &tiles, palette.numbers_on(level)))
            .collect())
    }

    /// The layers with these `keys`, for cells whose tiles are at these `numbers` of `tiles`.
    fn filled(
        &self,
        keys: Vec<LayerKey>,
        tiles: &[Vec<(LayerKey, u32)>],
        numbers: &[u32],
    ) -> Vec<Layer> {
        let place = |&(key, id): &(LayerKey, u32)| {
            (keys.partition_point(|other| other.order() < key.order()), id)
        };
        let tiles: Vec<Vec<_>> = tiles.iter().map(|it| it.iter().map(place).collect()).collect();
        let mut contents: Vec<_> = keys.iter().map(|_| vec![0; numbers.len()]).collect();
        for (cell, &number) in numbers.iter().enumerate() {
            tiles[number as usize].iter().for_each(|&(layer, id)| contents[layer][cell] = id);
        }
        let mut names = FxHashSet::default();
        keys.into_iter().zip(contents).map(|(key, ids)| self.layer(key, ids, &mut names)).collect()
    }

    fn tiles(&self, entry: &PaletteEntry, is_lifted: bool) -> Vec<(LayerKey, u32)> {
        let block = &entry.block;
        let standing = |zone| {
            let all = block.standing(zone).enumerate().filter_map(|(index, (element, foot))| {
                let shown =
                    entry.actor(zone, index).map_or(Some(element), |it| it.disguise.as_ref());
                Some((shown.filter(|it| self.layered_tile(it).is_none())?, foot))
            });
            Vec::from_iter(all)
        };
        let (layers, mut tiles) = (&self.dungeon.details().layers, Vec::<(LayerKey, u32)>::new());
        let mut add = |holds: Holds, element: &Element, lift: i32| {
            let zone = holds.zone();
            let choice =
                self.choose(zone, element, entry.is_low(zone), entry.variant(zone, element));
            let mut key =
                LayerKey { lift: if is_lifted { lift } else { 0 }, ..LayerKey::new(holds) };
            key.is_in_front = holds == Holds::Center && entry.is_in_front;
            let below =
                tiles.last().filter(|(last, _)| (last.holds, last.lift) == (holds, key.lift));
            key.nth = below.map_or(0, |(last, _)| last.nth + 1);
            if !matches!(holds, Holds::Ground | Holds::Raised | Holds::Surface | Holds::Buildable) {
                (key.is_pinned, key.tile_type) = (choice.tile.zone != zone, choice.tile_type);
                key.purpose = if is_drawn(element) { Purpose::Drawn } else { Purpose::Undrawn };
            }
            let is_sorted = !matches!(holds, Holds::Raised | Holds::Surface | Holds::Buildable);
            let owner = layers.of(element).filter(|_| is_sorted).map(|layer| layer.id);
            // `ground` has every cell's ground, whatever layer that is on.
            tiles.extend((holds == Holds::Ground && owner.is_some()).then_some((key, choice.id)));
            tiles.push((LayerKey { owner, ..key }, choice.id));
        };

        let bottom = Vec::from_iter(standing(Zone::Bottom).into_iter().map(|it| it.0));
        let highest = bottom.iter().rposition(|element| element.has(Trait::Ground));
        if let Some((beneath, [ground, ..])) = highest.map(|index| bottom.split_at(index)) {
            let riser = Element::new(self.dungeon.catalog().kind(RISER));
            let steps = beneath.iter().take_while(|&&element| *element == riser).count();
            add(Holds::Ground, ground, 0);
            let (filler, rise) = (entry.step.as_ref(), riser.kind().rise());
            (1..=steps as i32)
                .for_each(|nth| add(Holds::Raised, filler.unwrap_or(ground), nth * rise));
            if filler.is_some() && steps > 0 {
                add(Holds::Surface, ground, steps as i32 * rise);
            }
            beneath[steps..].iter().for_each(|element| add(Holds::Under, element, 0));
            if !self.is_foreign() && self.dungeon.details().games.is_buildable(block) {
                add(Holds::Buildable, ground, 0);
            }
        }
        // A tile stays flat on its own layer, beneath the steps.
        let raised = entry.block.elements().filter(|_| is_lifted && entry.block.elevation() > 0);
        for (_, tile) in raised.filter(|it| {
            self.layered_tile(it.1).is_some_and(|it| it.tile_type.stance != Stance::Hidden)
        }) {
            add(Holds::Surface, tile, entry.block.floor_height());
        }
        for element in &bottom[highest.map_or(0, |index| index + 1)..] {
            add(Holds::Cover, element, block.floor_height());
        }
        for holds in ZONES {
            let stack = standing(holds.zone());
            let count = stack.len();
            for (nth, (element, foot)) in (1..).zip(stack) {
                // What hangs is drawn at its height above the floor, whatever stands beneath.
                let lift = if holds == Holds::Top { block.floor_height() } else { foot };
                match holds == Holds::Top && nth == count && element.has(Trait::Roof) {
                    true => add(Holds::Roof, element, 0),
                    false => add(holds, element, lift),
                }
            }
        }
        for holds in ZONES.into_iter().filter(|_| !entry.actors.is_empty()) {
            let zone = holds.zone();
            let actors = entry.actors.iter().filter(|it| it.zone == zone);
            let actors = actors.filter_map(|it| block.get(zone, it.index));
            let obstacles = actors.filter(|it| it.has(Trait::BlocksWalking) && is_drawn(it));
            tiles.extend(obstacles.enumerate().map(|(nth, element)| {
                let key = LayerKey { nth, purpose: Purpose::Copies, ..LayerKey::new(holds) };
                (key, self.choose(zone, element, entry.is_low(zone), None).id)
            }));
        }
        tiles
    }

    fn layer(&self, key: LayerKey, ids: Vec<u32>, names: &mut FxHashSet<String>) -> Layer {
        let LayerKey { holds, lift, is_pinned, tile_type, purpose, .. } = key;
        let stem = if lift == 0 { holds.to_string() } else { format!("{holds}+{lift}") };
        let owner = key.owner.and_then(|id| self.dungeon.details().layers.get(id));
        let stem = owner.map_or(stem.clone(), |owner| format!("{} {stem}", owner.name));
        let (stem, flag) = match purpose {
            Purpose::Drawn => (stem, None),
            Purpose::Undrawn => (format!("undrawn {stem}"), Some(UNDRAWN)),
            Purpose::Copies => (format!("objects {stem}"), Some(COPIES)),
        };
        let stem = if key.is_in_front { format!("front {stem}") } else { stem };
        let name = file::numbered(&stem).find(|name| names.insert(name.clone()));
        let mut meta = Metadata::new(name.unwrap_or_default(), "");
        let mut set = |name: &str, value| meta.properties.insert(name.to_owned(), value);
        set(HOLDS, Value::Text(holds.to_string()));
        owner.inspect(|owner| _ = set(OWNER, Value::Int(owner.id.number().into())));
        for flag in [flag, is_pinned.then_some(PINNED), key.is_in_front.then_some(IN_FRONT)] {
            flag.inspect(|flag| _ = set(flag, Value::Bool(true)));
        }
        if let Some(TileType { stance, usage }) = tile_type {
            set(STANCE, Value::Text(<&str>::from(stance).into()));
            (usage != Usage::Plain).then(|| set(usage.into(), Value::Bool(true)));
        }
        let mut layer = Layer::new(meta, Content::Tiles(ids));
        layer.offset.y = self.placement.grid.lift_offset(lift);
        layer.locked = holds == Holds::Buildable || purpose == Purpose::Copies;
        layer.visible = match holds {
            _ if purpose != Purpose::Drawn => false,
            Holds::Under | Holds::Buildable => false,
            Holds::Raised | Holds::Surface => lift > 0,
            _ => tile_type.is_none_or(|tile_type| tile_type.stance != Stance::Hidden),
        };
        if let Some(state) = owner.and_then(|owner| self.dungeon.details().layers.state(owner.id)) {
            layer.visible &= !state.is_hidden;
            layer.opacity = (f64::from(state.colour.w) * 1000.0).round() / 1000.0;
            layer.offset += state.offset;
        }
        layer
    }
}
