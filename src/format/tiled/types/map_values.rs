//! The values of a dungeon's own fields, as properties of its map.

use super::PropertyTypes;
use crate::dungeon::{Details, Dungeon};
use crate::format::tiled::fields::{self, PropertyError};
use crate::format::tiled::map::Properties;
use crate::format::tiled::markup::Syntax;
use crate::format::tiled::schema::{Additions, CUSTOM, DEFAULTS, EXPORT};

/// Whether a map's property called `name` means something else, in a map from Tiled or in an export.
fn is_taken(name: &str, is_foreign: bool) -> bool {
    let is_ours = fields::belongs_to::<Details>(name)
        || fields::belongs_to::<Additions>(name)
        || name.starts_with(DEFAULTS);
    name.starts_with(EXPORT) || if is_foreign { ["name", "story"].contains(&name) } else { is_ours }
}

pub fn types(dungeon: &Dungeon, is_foreign: bool) -> PropertyTypes {
    PropertyTypes::of_map(dungeon).without(|name| is_taken(name, is_foreign))
}

/// Adds the values of `dungeon` to `all`. Those that can't be properties of their own are in one.
pub fn write(dungeon: &Dungeon, types: &PropertyTypes, syntax: Syntax, all: &mut Properties) {
    let (plain, odd): (Properties, Properties) =
        dungeon.details().custom.clone().into_iter().partition(|(name, value)| {
            types.field(name).is_some()
                && !all.contains_key(name)
                && types.is_plain(name, value, syntax)
        });
    all.extend(plain);
    all.extend((!odd.is_empty()).then(|| (CUSTOM.to_owned(), fields::exact(&odd))));
}

/// Takes the values of `dungeon` out of `all`.
pub fn read(
    dungeon: &mut Dungeon,
    is_foreign: bool,
    all: &mut Properties,
) -> Result<(), PropertyError> {
    let odd = all.remove(CUSTOM).map(|text| fields::from_exact(CUSTOM, &text)).transpose()?;
    let (types, odd): (_, Properties) = (types(dungeon, is_foreign), odd.unwrap_or_default());
    let mut own = Properties::from_iter(all.extract_if(.., |name, _| {
        types
            .field(name)
            .or_else(|| types.list_of(name))
            .is_some_and(|it| !odd.contains_key(&it.name))
    }));
    types.to_own(&mut own);
    *dungeon.custom_mut() = own.into_iter().chain(odd).collect();
    Ok(())
}
