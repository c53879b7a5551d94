//! The paths of the nodes that fields can name, and fields as Godot's values.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::text::{Quoted, Section, cell_with_level, colour, commas, node_names, vector_i};
use crate::catalog::{Field, FieldType, FieldValue, Fields};
use crate::dungeon::Dungeon;
use crate::format::actors::Actor;
use crate::grid::Value;

/// What a node says of itself, as names and values in Godot's syntax.
pub(super) type Facts = Vec<(&'static str, String)>;

/// The metadata that the map's script reads, whose names no field can have.
const RESERVED: [&str; 4] = ["storey", "is_open", "is_locked", OTHER_FIELDS];
/// The dictionary of the fields whose names can't be those of metadata.
const OTHER_FIELDS: &str = "other_fields";
/// The properties of Godot's own nodes that a field might be named as, and must not set.
const ENGINE_PROPERTIES: &str = "name owner script multiplayer process_mode process_priority \
    editor_description unique_name_in_owner scene_file_path visible modulate self_modulate material \
    top_level light_mask visibility_layer z_index y_sort_enabled texture_filter position rotation \
    rotation_degrees scale skew transform global_position global_rotation global_scale \
    global_transform texture offset centered frame animation autoplay velocity collision_layer \
    collision_mask priority gravity mass";

pub(super) struct NodeIndex<'a> {
    /// Those of the actors, the objects and the notes, in that order.
    names: Vec<String>,
    first_object: usize,
    first_note: usize,
    route_names: Vec<String>,
    elements: FxHashMap<&'a str, usize>,
    objects: FxHashMap<u32, usize>,
    routes: FxHashMap<&'a str, usize>,
}

impl<'a> NodeIndex<'a> {
    pub fn new(dungeon: &'a Dungeon, actors: &[Actor<'a>]) -> Self {
        // Of the objects that have one name, the oldest keeps it.
        let mut oldest = FxHashMap::<&str, u32>::default();
        for object in dungeon.objects() {
            oldest
                .entry(&object.name)
                .and_modify(|id| *id = object.id.min(*id))
                .or_insert(object.id);
        }
        let objects = dungeon.objects().map(|it| match [&*it.name, &*it.class] {
            ["", ""] => format!("object_{}", it.id),
            ["", class] => format!("{class}_{}", it.id),
            [name, _] if oldest[name] == it.id => name.to_owned(),
            [name, _] => format!("{name}_{}", it.id),
        });
        let notes = dungeon.notes().iter().map(|it| format!("note_{}_{}", it.cell.x, it.cell.y));
        let wanted =
            Vec::from_iter(actors.iter().map(|it| it.name.clone()).chain(objects).chain(notes));
        let ids = actors.iter().enumerate().rev();
        let ids = ids.filter_map(|(nth, it)| Some((it.element.properties().id.as_deref()?, nth)));
        let routes = dungeon.routes().iter().map(|route| &*route.name);
        Self {
            names: node_names(&wanted),
            first_object: actors.len(),
            first_note: actors.len() + dungeon.objects().len(),
            route_names: node_names(&Vec::from_iter(routes.clone().map(str::to_owned))),
            elements: ids.collect(),
            objects: dungeon.objects().map(|it| it.id).zip(0..).collect(),
            routes: routes.enumerate().rev().map(|(nth, name)| (name, nth)).collect(),
        }
    }

    pub fn actor_path(&self, nth: usize) -> String {
        format!("Objects/{}", self.names[nth])
    }

    pub fn object_path(&self, nth: usize) -> String {
        self.actor_path(self.first_object + nth)
    }

    pub fn note_path(&self, nth: usize) -> String {
        self.actor_path(self.first_note + nth)
    }

    pub fn route_path(&self, nth: usize) -> String {
        format!("Routes/{}", self.route_names[nth])
    }

    /// Gives `node` its `facts` and `fields` as metadata, and an instance as properties too. A field
    /// takes the place of a fact of its name. `root` is the path from the node to the scene's root.
    pub fn describe(
        &self,
        node: &mut Section,
        facts: Facts,
        fields: Fields,
        root: &str,
        is_instance: bool,
    ) {
        let declared = fields.declared().map(|field| &*field.name);
        let names = BTreeSet::from_iter(declared.chain(fields.stored().keys().map(String::as_str)));
        let values = names.into_iter().filter_map(|name| {
            let typed = fields.field(name).zip(fields.get(name));
            let typed = typed.map(|(field, value)| self.typed(field, &value, root));
            Some((name, typed.or_else(|| fields.stored().get(name).map(plain))?))
        });
        let (own, others): (Vec<_>, Vec<_>) =
            values.partition(|(name, _)| is_identifier(name) && !RESERVED.contains(name));
        let facts = facts.iter().filter(|fact| own.iter().all(|it| it.0 != fact.0));
        let all = Vec::from_iter(facts.chain(&own));
        for (name, value) in all.iter().filter(|_| is_instance) {
            node.set_if(ENGINE_PROPERTIES.split(' ').all(|it| it != *name), name, value);
        }
        all.iter().for_each(|(name, value)| _ = node.set(format_args!("metadata/{name}"), value));
        let pairs = commas(others.iter().map(|(name, value)| format!("{}: {value}", Quoted(name))));
        node.set_if(
            !others.is_empty(),
            format_args!("metadata/{OTHER_FIELDS}"),
            format_args!("{{{pairs}}}"),
        );
    }

    fn typed(&self, field: &Field, value: &FieldValue, root: &str) -> String {
        let node_path = |path: Option<String>| {
            format!(
                "NodePath({})",
                Quoted(&path.map(|it| format!("{root}{it}")).unwrap_or_default())
            )
        };
        match value {
            FieldValue::Nothing => match field.holds {
                FieldType::Cell => vector_i([-1, -1].into()),
                FieldType::Route | FieldType::Reference => node_path(None),
                _ => Quoted("").to_string(),
            },
            FieldValue::Colour(it) => colour(it.rgb().map(|part| f32::from(part) / 255.0)),
            FieldValue::Cell(cell) if cell.level == 0 => vector_i([cell.x, cell.y].into()),
            FieldValue::Cell(cell) => cell_with_level(*cell),
            FieldValue::Route(name) => {
                node_path(self.routes.get(&**name).map(|&it| self.route_path(it)))
            }
            FieldValue::Element(id) => {
                node_path(self.elements.get(&**id).map(|&it| self.actor_path(it)))
            }
            FieldValue::Object(id) => {
                node_path(self.objects.get(id).map(|&it| self.object_path(it)))
            }
            FieldValue::List(items) => {
                format!("[{}]", commas(items.iter().map(|it| self.typed(field, it, root))))
            }
            other => plain(&other.clone().into()),
        }
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Float(number) if number.is_nan() => "nan".to_owned(),
        Value::Float(f64::NEG_INFINITY) => "inf_neg".to_owned(),
        Value::Float(number) => format!("{number:?}"),
        Value::Text(text) => Quoted(text).to_string(),
        Value::List(items) => format!("[{}]", commas(items.iter().map(plain))),
        Value::Bool(_) | Value::Int(_) => value.to_string(),
    }
}

/// Metadata that starts with `_` is the editor's own.
fn is_identifier(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}
