//! The properties of the map itself.

use serde_json::json;

use super::Exporter;
use super::placement::Placement;
use crate::catalog::Sources;
use crate::dungeon::Details;
use crate::format::tiled::fields;
use crate::format::tiled::import::foreign_details;
use crate::format::tiled::map::Properties;
use crate::format::tiled::schema::{ADDED, AREA, Additions, DEFAULTS, EXPORT, VERSION};
use crate::grid::{Area, Value};

impl Exporter<'_> {
    /// The map's own properties, and all that the dungeon holds beside its grid, its layers, its
    /// objects, its routes and its notes. A map that began in Tiled gets only what it doesn't imply.
    pub(super) fn properties(
        &self,
        Sources { packs, kinds, tilesets, .. }: Sources,
        is_extended: bool,
    ) -> Properties {
        let mut details = self.dungeon.details().clone();
        (details.routes, details.notes, details.layers, details.objects) = Default::default();
        details.custom.clear();
        self.relocation.details(&mut details);
        let source = details.tiled.take();
        let mut own = source.map(|it| it.properties).unwrap_or_default();
        let implied = self.foreign_map().map(|map| Details {
            mode: self.dungeon.implied_mode(),
            ..foreign_details(&own, map.grid, &map.stem)
        });
        let (mut all, unset) = (fields::of(&details), fields::of(&implied.unwrap_or_default()));
        all.retain(|name, value| {
            value.is_string() && !self.is_foreign() || unset.get(name) != Some(value)
        });
        // On a map from Tiled, these take the place of the implied ones, even if there are none.
        let declared = [("classes", json!(details.classes)), ("fields", json!(details.fields))];
        all.retain(|name, _| !["classes", "fields", "custom"].contains(&&**name));
        let stated = declared
            .into_iter()
            .filter(|(_, list)| self.states_fields && (self.is_foreign() || *list != json!([])));
        all.extend(stated.map(|(name, list)| (name.to_owned(), list)));
        let redrawn_tilesets = Some(tilesets).filter(|it| !it.sets.is_empty());
        all.extend(fields::of(&Additions { packs, kinds, redrawn_tilesets }));
        let version = Value::Int(VERSION.into());
        if !self.is_foreign() {
            let defaults = self.dungeon.game().exported_defaults(self.dungeon);
            all.extend((!defaults.is_empty()).then(|| (DEFAULTS.to_owned(), defaults.into())));
            own.extend(fields::flatten(all, self.syntax));
            own.insert(EXPORT.to_owned(), version);
        } else if is_extended || !all.is_empty() {
            own.extend(
                fields::flatten(all, self.syntax)
                    .into_iter()
                    .map(|(name, it)| (fields::with_prefix(name), it)),
            );
            own.insert(ADDED.to_owned(), version);
        } else {
            return own;
        }
        let (Placement { grid, is_infinite, .. }, size) =
            (self.placement, self.dungeon.grid().size());
        if is_infinite || grid.is_staggered() {
            own.insert(
                AREA.to_owned(),
                fields::exact(&Area::sized(grid.origin, size.width(), size.height())),
            );
        }
        own
    }
}
