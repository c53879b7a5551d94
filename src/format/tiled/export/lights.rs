//! The layer of lights.

use std::sync::Arc;

use super::Exporter;
use super::actors::ActorPart;
use crate::catalog::{Field, FieldType};
use crate::format::actors::Names;
use crate::format::lights::{PlacedLight, UNITS_PER_CELL};
use crate::format::tiled::map::{Metadata, Object, Properties, Shape};
use crate::format::tiled::schema::{LIGHT, actor};
use crate::format::tiled::types::PropertyTypes;
use crate::grid::Value;

impl Exporter<'_> {
    /// Those of one storey, as points on its plan.
    pub(super) fn lights(
        &self,
        actors: &[ActorPart],
        level: i32,
        names: &mut Names,
    ) -> Vec<Object> {
        let types =
            Arc::new(PropertyTypes::of_fields(vec![Field::new("colour", FieldType::Colour)]));
        let grid = self.placement.grid;
        let object = |placed: PlacedLight| {
            let light = placed.light;
            let radius = f64::from(light.radius) / UNITS_PER_CELL * grid.unit().x;
            let strength = (f64::from(light.strength) * 1000.0).round() / 1000.0;
            let owner = actors.binary_search_by_key(&placed.place, |it| it.place).ok();
            let owner =
                owner.map(|at| ("element", Value::Text(actor::printable(&actors[at].name))));
            let all = [
                ("kind", Value::Text(actor::printable(placed.element.kind().name()))),
                ("colour", Value::Text(light.colour.to_string())),
                ("strength", Value::Float(strength)),
                ("radius", Value::Float(radius)),
                ("height", Value::Float(grid.lift_offset(-placed.height))),
                ("flicker", Value::Bool(placed.flickers)),
                ("lit", Value::Bool(placed.is_lit())),
            ];
            let all = all.into_iter().chain(owner).map(|(name, it)| (name.to_owned(), it));
            let meta = Metadata {
                properties: Properties::from_iter(all),
                types: types.clone(),
                ..Metadata::new(names.at(LIGHT, placed.place), LIGHT)
            };
            let at = grid.to_position().transform_point2(placed.at);
            Object { meta, at, shape: Shape::Point, ..Object::default() }
        };
        PlacedLight::all_in(self.dungeon, self.dungeon.grid().area().on(level))
            .map(object)
            .collect()
    }
}
