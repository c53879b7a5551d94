//! The elements that act, as tile objects.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Exporter;
use super::palette::Palette;
use crate::catalog::{FieldType, Group};
use crate::dungeon::Dungeon;
use crate::format::actors::{Actor, Names, is_drawn};
use crate::format::tiled::fields;
use crate::format::tiled::map::{Metadata, Object, Properties, Shape};
use crate::format::tiled::objects::ObjectMeasure;
use crate::format::tiled::schema::{ObjectLayer, actor};
use crate::format::tiled::types::{PropertyTypes, is_element_setting};
use crate::grid::{Element, Place, Trait, Value, Zone};

/// An actor, or one cell of a large one.
pub struct ActorPart<'a> {
    pub element: &'a Element,
    pub place: Place,
    /// Its place in its stack, not counting what only stands for an object.
    pub index: usize,
    pub name: String,
    /// The name of its anchor, if that is another.
    pub whole: Option<String>,
    /// The wall that the tile layers show in its place, if it is a secret door.
    pub disguise: Option<Element>,
}

impl<'a> ActorPart<'a> {
    /// Those of `dungeon`, in the order of their places, and the names that are left. What stands
    /// for an object, or is a tile from Tiled, stays what it is.
    pub fn all(dungeon: &'a Dungeon) -> (Vec<Self>, Names<'a>) {
        let (grid, layers) = (dungeon.grid(), &dungeon.details().layers);
        let (actors, mut parts) = (Actor::all(dungeon), Vec::new());
        let mut names = Names::after(dungeon, &actors);
        for Actor { place: anchor, element, name } in actors {
            if layers.is_derived(element) || dungeon.catalog().tile(element.kind().name()).is_some()
            {
                continue;
            }
            for place in grid.whole(anchor) {
                let stack = grid.block(place.cell).stack(place.zone);
                let (element, whole) =
                    (&stack[place.index], (place != anchor).then(|| name.clone()));
                parts.push(Self {
                    element,
                    place,
                    index: stack[..place.index].iter().filter(|it| !layers.is_derived(it)).count(),
                    name: if place == anchor { name.clone() } else { names.of(place, element) },
                    whole,
                    disguise: disguise(dungeon, place, element),
                });
            }
        }
        parts.sort_by_key(|it| it.place);
        parts.dedup_by_key(|it| it.place);
        (parts, names)
    }
}

fn disguise(dungeon: &Dungeon, place: Place, door: &Element) -> Option<Element> {
    let is_secret = door.has(Trait::Secret) && !door.is_open() && is_drawn(door);
    let (side, catalog) = (place.zone.side().filter(|_| is_secret)?, dungeon.catalog());
    let nearest = dungeon.grid().disguise(place.cell, side);
    let kind = nearest
        .filter(|it| catalog.get(it.name()).is_some_and(|it| it.definition().group == Group::Wall));
    let wall = Element::new(kind.unwrap_or(catalog.first_of(Group::Wall)).clone());
    Some(wall.with_layer(door.layer()))
}

impl Exporter<'_> {
    /// Those of one storey, from back to front, each with its layer.
    pub(super) fn actors(
        &self,
        palette: &Palette,
        level: i32,
        measure: ObjectMeasure,
    ) -> Vec<(ObjectLayer, Object)> {
        let layers = &self.dungeon.details().layers;
        let mut parts =
            Vec::from_iter(palette.actors.iter().filter(|it| it.place.cell.level == level));
        parts.sort_by_key(|it| drawing_order(it.place));
        let mut known = FxHashMap::default();
        let object = |part: &ActorPart<'_>| {
            let (ActorPart { element, index, .. }, Place { cell, zone, .. }) = (part, part.place);
            let entry = palette.entry_at(cell);
            let chosen =
                self.choose(zone, element, entry.is_low(zone), entry.variant(zone, element));
            let meta: &Metadata = known
                .entry((zone, (*element).clone()))
                .or_insert_with(|| self.actor_metadata(zone, element));
            let mut meta = Metadata { name: actor::printable(&part.name), ..meta.clone() };
            let has_id = element.properties().id.is_some();
            let lift = self.lift(part.place);
            let is_on_top = index + 1 == entry.block.stack(zone).len();
            let flag = |is_set: bool| is_set.then_some(Value::Bool(true));
            let settings = [
                (actor::X, Some(Value::Int(cell.x.into()))),
                (actor::Y, Some(Value::Int(cell.y.into()))),
                (actor::NAME, has_id.then(|| Value::Text(meta.name.clone()))),
                (actor::INDEX, (!is_on_top).then_some(Value::Int(*index as i64))),
                (actor::LIFT, (lift != 0).then_some(Value::Int(lift.into()))),
                (actor::LAYER, layers.of(element).map(|it| Value::Int(it.id.number().into()))),
                (actor::WHOLE, part.whole.as_deref().map(|it| Value::Text(actor::printable(it)))),
                (actor::PINNED, flag(chosen.tile.zone != zone)),
                (actor::DISGUISED, flag(part.disguise.is_some())),
            ];
            meta.properties
                .extend(settings.into_iter().filter_map(|it| Some((it.0.into(), it.1?))));
            let is_layer_hidden =
                element.layer().and_then(|id| layers.state(id)).is_some_and(|it| it.is_hidden);
            let layer = match () {
                () if element.has(Trait::Marker) => ObjectLayer::Markers,
                () if !is_drawn(element) || part.disguise.is_some() || is_layer_hidden => {
                    ObjectLayer::Hidden
                }
                () => ObjectLayer::Elements,
            };
            let middle = cell.corner() + 0.5 + measure.grid.lift_shift(lift);
            let (at, size) = measure.standing_on(middle, chosen.id);
            (layer, Object { meta, at, size, shape: Shape::Tile(chosen.id), ..Object::default() })
        };
        parts.into_iter().map(object).collect()
    }

    /// How far up the element at `place` is drawn, in units.
    fn lift(&self, place: Place) -> i32 {
        let block = self.dungeon.grid().block(place.cell);
        match place.zone {
            _ if !self.placement.grid.is_isometric() => 0,
            Zone::Top => block.floor_height(),
            zone => block.standing(zone).nth(place.index).map_or(0, |(_, foot)| foot),
        }
    }

    /// With the defaults of the fields that it has no value for, which a game can't look up.
    fn actor_metadata(&self, zone: Zone, element: &Element) -> Metadata {
        let (kind, tile) = (element.kind().name(), self.choose(zone, element, false, None).tile);
        let types = Arc::new(PropertyTypes::of_element(self.dungeon, kind));
        let overrides = tile.overrides(zone, element, self.dungeon.catalog());
        let mut properties = self.properties_of(element, &overrides, &types);
        let fields = self.dungeon.fields_of(element);
        let unset = fields.declared().filter(|it| {
            let is_link = matches!(it.holds, FieldType::Reference | FieldType::File);
            !it.lenient && !is_link && !fields.stored().contains_key(&it.name)
        });
        let defaults =
            unset.map(|it| (it.name.clone(), it.default_value())).filter(|(name, it)| {
                !is_element_setting(name)
                    && types.is_plain(name, it, self.syntax)
                    && !it.to_string().is_empty()
            });
        let defaults = Properties::from_iter(defaults);
        if !defaults.is_empty() {
            properties.insert(actor::DEFAULTS.to_owned(), fields::exact(&defaults));
            properties.extend(defaults);
        }
        Metadata { properties, types, ..Metadata::new("", &actor::printable(kind)) }
    }
}

fn drawing_order(Place { cell, zone, index }: Place) -> impl Ord {
    const ZONES: [Zone; 7] =
        [Zone::Bottom, Zone::North, Zone::West, Zone::Center, Zone::East, Zone::South, Zone::Top];
    (cell.x + cell.y, ZONES.iter().position(|&it| it == zone), cell.x, index)
}
