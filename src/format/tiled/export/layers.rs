//! The tile layers. A layer has one tile a cell and one height, so a zone takes a layer for each
//! height that things stand at, and for each further thing at that height.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::palette::{Palette, Swatch};
use super::{ExportError, Exporter};
use crate::file;
use crate::format::Warning;
use crate::format::tiled::foreign::{Meaning, STANCE, Stance};
use crate::format::tiled::map::{Content, Label, Layer, MAX_TILES};
use crate::format::tiled::schema::{HOLDS, PINNED, RISER, Role};
use crate::game::defense::is_tower_site;
use crate::grid::{Element, Trait, Value, Zone};

/// With more cells than this in all layers, heights are not drawn, which takes fewer layers.
const MAX_LIFTED_TILES: usize = MAX_TILES / 2;
const MAX_LIFTED_LAYERS: usize = 1024;
const ZONES: [Role; 6] =
    [Role::North, Role::West, Role::Center, Role::East, Role::South, Role::Top];

/// Which layer a tile is in. Within a stack, these sort as its elements do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    role: Role,
    /// How far up it is drawn, in units.
    lift: i32,
    /// How many others of its stack are below it at this height.
    nth: usize,
    is_pinned: bool,
    meaning: Option<Meaning>,
}

impl Slot {
    fn new(role: Role) -> Self {
        Self { role, lift: 0, nth: 0, is_pinned: false, meaning: None }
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
                palette.swatches.iter().map(|&it| self.tiles(it, is_lifted)).collect();
            // Empty layers are there to be painted on, with our tiles.
            let empty = ZONES.into_iter().filter(|_| !self.sheet.tiles().is_empty());
            let usual = empty.chain([Role::Ground, Role::Buildable]).map(Slot::new);
            let slots: BTreeSet<_> = tiles.iter().flatten().map(|it| it.0).chain(usual).collect();
            (tiles, Vec::from_iter(slots))
        };
        let (mut tiles, mut slots) = lay_out(self.plane.is_isometric());
        if slots.len() * cells > MAX_LIFTED_TILES || slots.len() > MAX_LIFTED_LAYERS {
            let count = slots.iter().filter(|slot| slot.lift > 0).count();
            let reason = "to keep the file small";
            warnings.extend(Warning::counted("flattened", count, "layer", reason));
            (tiles, slots) = lay_out(false);
        }
        if slots.len() * cells > MAX_TILES {
            return Err(ExportError::TooManyTiles("stacks", MAX_TILES));
        }

        let place = |(slot, id): (Slot, u32)| (slots.partition_point(|other| *other < slot), id);
        let tiles: Vec<Vec<_>> =
            tiles.into_iter().map(|it| it.into_iter().map(place).collect()).collect();
        let mut contents: Vec<_> = slots.iter().map(|_| vec![0; cells]).collect();
        for (cell, &number) in palette.numbers.iter().enumerate() {
            tiles[number as usize].iter().for_each(|&(layer, id)| contents[layer][cell] = id);
        }
        let mut names = FxHashSet::default();
        let layers = slots.into_iter().zip(contents);
        Ok(layers.map(|(slot, ids)| self.layer(slot, ids, &mut names)).collect())
    }

    fn tiles(&self, swatch: Swatch, is_lifted: bool) -> Vec<(Slot, u32)> {
        let (block, mut tiles) = (swatch.block, Vec::<(Slot, u32)>::new());
        let mut add = |role: Role, element: &Element, lift: i32| {
            let zone = role.zone();
            let choice = self.choose(zone, element, swatch.is_low(zone));
            let mut slot = Slot { lift: if is_lifted { lift } else { 0 }, ..Slot::new(role) };
            let below =
                tiles.last().filter(|(last, _)| (last.role, last.lift) == (role, slot.lift));
            slot.nth = below.map_or(0, |(last, _)| last.nth + 1);
            if !matches!(role, Role::Ground | Role::Raised | Role::Buildable) {
                (slot.is_pinned, slot.meaning) = (choice.motif.zone != zone, choice.meaning);
            }
            tiles.push((slot, choice.id));
        };

        let bottom = block.stack(Zone::Bottom);
        let highest = bottom.iter().rposition(|element| element.has(Trait::Ground));
        if let Some((beneath, [ground, ..])) = highest.map(|index| bottom.split_at(index)) {
            let riser = Element::new(self.dungeon.catalog().kind(RISER));
            let steps = beneath.iter().take_while(|&element| *element == riser).count();
            add(Role::Ground, ground, 0);
            (1..=steps as i32)
                .for_each(|step| add(Role::Raised, ground, step * riser.kind().rise()));
            beneath[steps..].iter().for_each(|element| add(Role::Under, element, 0));
            if is_tower_site(block) {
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

    fn layer(&self, slot: Slot, ids: Vec<u32>, names: &mut FxHashSet<String>) -> Layer {
        let Slot { role, lift, is_pinned, meaning, .. } = slot;
        let stem =
            if lift == 0 { role.name().to_owned() } else { format!("{}+{lift}", role.name()) };
        let name = file::numbered(&stem).find(|name| names.insert(name.clone()));
        let mut label = Label::new(name.unwrap_or_default(), "");
        let mut set = |name: &str, value| label.properties.insert(name.to_owned(), value);
        set(HOLDS, Value::Text(role.name().into()));
        if is_pinned {
            set(PINNED, Value::Bool(true));
        }
        if let Some(Meaning { stance, sense }) = meaning {
            set(STANCE, Value::Text(stance.name().into()));
            sense.words().first().map(|word| set(word, Value::Bool(true)));
        }
        let mut layer = Layer::new(label, Content::Tiles(ids));
        layer.offset.y = f64::from(-lift) * f64::from(self.plane.cell[1]) / 32.0;
        layer.locked = role == Role::Buildable;
        layer.visible = match role {
            Role::Under | Role::Buildable => false,
            Role::Raised => lift > 0,
            _ => meaning.is_none_or(|meaning| meaning.stance != Stance::Hidden),
        };
        layer
    }
}
