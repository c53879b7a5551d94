//! Taking out of a level what only its designer sees, and renaming the files that it leads to.

use std::sync::Arc;

use crate::catalog::Field;
use crate::dungeon::{Dungeon, LayerContent, Markup, Mode, Named, ObjectShape, TiledMap};
use crate::games::Sections;
use crate::grid::{Cell, Destination, Properties};

/// The fields that the games read.
const PLAYED_FIELDS: [&str; 5] = ["at_start", "chases", "damage", "mob", "patrol"];

/// Keeps of `fields` those that the games read, without their tooltips.
pub(super) fn strip_fields(fields: &mut Vec<Field>) {
    fields.retain(|field| PLAYED_FIELDS.contains(&field.name.as_str()));
    fields.iter_mut().for_each(|field| field.about.clear());
}

/// Leaves in `dungeon` what the game that it is for uses. Its catalog stays as it is. `rename`
/// gives the new name of each file that it names.
pub(super) fn strip(dungeon: &mut Dungeon, rename: impl Fn(&str) -> String) {
    strip_elements(dungeon, &rename);
    strip_objects(dungeon);
    strip_sections(dungeon);
    dungeon.rule_names_mut(|named, name| {
        if named == Named::File {
            *name = rename(name);
        }
    });
    dungeon.classes_mut().retain_mut(|class| {
        strip_fields(&mut class.fields);
        !class.fields.is_empty()
    });
    let details = dungeon.details_mut();
    // Only a walk shows notes.
    if details.mode != Mode::Walk {
        details.notes = Default::default();
    }
    (details.tracing, details.fields, details.custom) = Default::default();
    details.tiled = details.tiled.as_ref().map(|it| TiledMap { stem: String::new(), ..it.bare() });
    let layers = details.layers.clone();
    details.layers.edit(|all| {
        for layer in all {
            (layer.name, layer.properties, layer.tiled) = Default::default();
            if let LayerContent::Image { picture, .. } = &mut layer.holds {
                picture.take_if(|_| layers.state(layer.id).is_none_or(|it| it.is_hidden));
            }
        }
    });
}

fn strip_elements(dungeon: &mut Dungeon, rename: impl Fn(&str) -> String) {
    let with_properties = dungeon.grid().blocks().filter(|(_, block)| block.has_properties());
    let cells: Vec<Cell> = with_properties.map(|(cell, _)| cell).collect();
    let strip = |all: &mut Properties| {
        all.custom.retain(|name, _| PLAYED_FIELDS.contains(&name.as_str()));
        if let Some(Destination { file: Some(file), .. }) = &mut all.leads_to {
            *file = rename(file);
        }
    };
    dungeon.grid_mut().replace(cells, |block| block.mapped(|it| it.clone().with_properties(strip)));
}

/// Play uses the pictures that are shown, and the areas that rules name. All that the other objects
/// stand for is in the grid, the routes and the notes.
fn strip_objects(dungeon: &mut Dungeon) {
    let areas = dungeon.names_in_rules(Named::is_on_map);
    let kept = dungeon.placed_objects().filter_map(|placed| {
        let (is_area, mut object) = (areas.contains(&placed.name), placed.object.clone());
        let is_drawn = placed.is_shown() && matches!(object.shape, ObjectShape::Picture(_));
        (object.properties, object.tiled) = (Default::default(), Markup::default());
        match placed.room_number() {
            Some(number) => object.set_room_number(number),
            None => object.class.clear(),
        }
        if !is_area {
            object.name.clear();
        }
        (is_area || is_drawn).then(|| Arc::new(object))
    });
    *dungeon.objects_mut() = kept.collect();
}

/// It keeps its own game's section, which takes in what its packs add.
fn strip_sections(dungeon: &mut Dungeon) {
    let mut kept = Sections::default();
    match dungeon.mode() {
        Mode::Quest => kept.quest = dungeon.standalone_quest(),
        Mode::Defense => {
            let config = dungeon.defense_config();
            kept.defense = dungeon.defense().clone();
            (kept.defense.mobs, kept.defense.towers) = (config.mobs, config.towers);
            (kept.defense.heroes, kept.defense.spells) = (config.heroes, config.spells);
        }
        _ => {}
    }
    dungeon.details_mut().games = kept;
}
