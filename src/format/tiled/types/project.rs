//! The enums and classes of the Tiled project that a map is in, as fields.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value as Json;

use crate::catalog::{Field, FieldType};
use crate::dungeon::NamedType;
use crate::file::{self, FileError};
use crate::format::{Warning, json};
use crate::grid::Value;

pub const EXTENSION: &str = "tiled-project";
/// What Tiled exports a project's types as.
const EXPORTED: &str = "propertytypes.json";
/// How many folders above a map's its project is looked for.
const MAX_ANCESTORS: usize = 3;
const MAX_FILES: usize = 16;
/// How deep classes nest, and how many members of one are looked at in all.
const MAX_DEPTH: usize = 8;
const MAX_MEMBERS: usize = 1024;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ProjectFile {
    folders: Vec<String>,
    property_types: Vec<CustomType>,
    /// An export wrote it, and has the same fields itself.
    #[serde(rename = "undercroft-checksum")]
    checksum: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CustomType {
    name: String,
    #[serde(rename = "type")]
    sort: String,
    storage_type: String,
    values: Vec<String>,
    values_as_flags: bool,
    members: Vec<Member>,
    use_as: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Member {
    name: String,
    #[serde(rename = "type")]
    sort: String,
    #[serde(alias = "propertytype")]
    property_type: String,
    value: Json,
}

#[derive(Default)]
pub struct Project {
    types: Vec<CustomType>,
    /// The places among `types` of those of each name.
    by_name: BTreeMap<String, Vec<usize>>,
}

/// What one class declares.
#[derive(Default)]
pub struct Declarations {
    pub fields: Vec<Field>,
    pub named: BTreeMap<String, NamedType>,
}

impl Declarations {
    /// Adds `field` without a default that doesn't fit, unless it can't be declared.
    pub fn add(&mut self, mut field: Field) {
        field.default = field.default.take().filter(|it| field.read(it).is_ok());
        if self.fields.len() < Field::MAX_COUNT
            && self.fields.iter().all(|it| it.name != field.name)
            && Field::validate_all(std::slice::from_ref(&field)).is_ok()
        {
            self.fields.push(field);
        }
    }
}

impl Project {
    /// That in the folder of `map`, or else in one above that lists this folder.
    pub fn of(map: &Path, warnings: &mut Vec<Warning>) -> Self {
        let (mut project, home) = (Self::default(), file::containing(map));
        for (height, folder) in home.ancestors().take(MAX_ANCESTORS + 1).enumerate() {
            for path in files_in(folder) {
                let is_listed =
                    |name: &String| home.starts_with(file::resolved(&folder.join(name)));
                match read(&path) {
                    Ok(file) if file.checksum.is_some() => {}
                    Ok(file) if height == 0 || file.folders.iter().any(is_listed) => {
                        project.types.extend(file.property_types);
                    }
                    Err(error) if height == 0 => warnings.push(Warning::new(format_args!(
                        "the project's property types can't be used: {error}"
                    ))),
                    _ => {}
                }
            }
            if !project.types.is_empty() {
                break;
            }
        }
        for (index, one) in project.types.iter().enumerate() {
            project.by_name.entry(one.name.clone()).or_default().push(index);
        }
        project
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &CustomType> {
        self.by_name.get(name).into_iter().flatten().map(|&index| &self.types[index])
    }

    /// The names of the classes that objects can have.
    pub fn object_classes(&self) -> impl Iterator<Item = &str> {
        let classes = self.types.iter().filter(|it| it.use_as.iter().any(|it| it == "object"));
        classes.map(|it| &*it.name)
    }

    /// The members of the class called `name`, if it is for this `usage`.
    pub fn class(&self, name: &str, usage: &str) -> Declarations {
        let (mut all, mut budget) = (Declarations::default(), MAX_MEMBERS);
        if let Some(class) = self.named(name).find(|it| it.use_as.iter().any(|it| it == usage)) {
            self.add_members(class, "", &[], &mut all, &mut budget);
        }
        all
    }

    /// The members of a class within a class are named `property.member`. `stated` has the values
    /// that the outer classes give them, the outermost first.
    fn add_members(
        &self,
        class: &CustomType,
        prefix: &str,
        stated: &[&Json],
        all: &mut Declarations,
        budget: &mut usize,
    ) {
        for member in &class.members {
            let Some(left) = budget.checked_sub(1) else { return };
            *budget = left;
            let name = format!("{prefix}{}", member.name);
            let outer = stated.iter().filter_map(|it| it.get(&member.name));
            let values = Vec::from_iter(outer.chain([&member.value]));
            if member.sort == "class" {
                let inner = self.named(&member.property_type).find(|it| it.sort == "class");
                if let Some(inner) = inner.filter(|_| name.split('.').count() < MAX_DEPTH) {
                    self.add_members(inner, &format!("{name}."), &values, all, budget);
                    all.named
                        .insert(name, NamedType { name: inner.name.clone(), is_numbered: false });
                }
                continue;
            }
            // A list's items have types of their own.
            let first = values[0].get(0).and_then(|it| Member::deserialize(it).ok());
            let typed = first.as_ref().unwrap_or(member);
            let Some(mut field) = self.field(&name, &typed.sort, &typed.property_type, all) else {
                continue;
            };
            field.list = member.sort == "list";
            // Tiled has an unset colour, and says nothing of an empty list's items.
            field.lenient = field.holds == FieldType::Colour || field.list;
            field.default = default(&field, values[0]).filter(|it| *it != field.default_value());
            all.add(field);
        }
    }

    /// The field for a property of Tiled's `sort`, whose enum, if it has one, is noted in `all`.
    pub fn field(
        &self,
        name: &str,
        sort: &str,
        custom: &str,
        all: &mut Declarations,
    ) -> Option<Field> {
        let choices = self.named(custom).find(|it| it.sort != "class" && !it.values_as_flags);
        let holds = match (choices, sort) {
            (Some(own), _) => FieldType::Choice(own.values.clone()),
            (_, "" | "string" | "list") => FieldType::Text,
            (_, "int") => FieldType::Int,
            (_, "float") => FieldType::Float,
            (_, "bool") => FieldType::Bool,
            (_, "color") => FieldType::Colour,
            (_, "file") => FieldType::File,
            (_, "object") => FieldType::Reference,
            _ => return None,
        };
        if let Some(own) = choices {
            let named =
                NamedType { name: own.name.clone(), is_numbered: own.storage_type == "int" };
            all.named.entry(name.to_owned()).or_insert(named);
        }
        Some(Field::new(name, holds))
    }
}

/// A member's `value` as the default of its field. A file is relative to the project, and is left out.
fn default(field: &Field, value: &Json) -> Option<Value> {
    Some(match (&field.holds, value) {
        (FieldType::File | FieldType::Reference, _) => return None,
        (_, Json::Array(items)) => {
            let items = items.iter().map(|it| default(field, it.get("value")?));
            Value::List(items.collect::<Option<_>>()?)
        }
        (FieldType::Choice(all), Json::Number(number)) => {
            Value::Text(all.get(usize::try_from(number.as_u64()?).ok()?)?.clone())
        }
        (FieldType::Float, Json::Number(number)) => Value::Float(number.as_f64()?),
        (FieldType::Colour, Json::String(text)) if text.len() == 9 => {
            Value::Text(format!("#{}", text.get(3..)?))
        }
        _ => Value::deserialize(value).ok()?,
    })
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths = Vec::from_iter(paths.filter(|path| {
        path.extension().is_some_and(|it| it == EXTENSION) || path.ends_with(EXPORTED)
    }));
    // A project is newer than what was exported from it.
    paths.sort_by_key(|path| (path.ends_with(EXPORTED), path.clone()));
    paths.truncate(MAX_FILES);
    paths
}

fn read(path: &Path) -> Result<ProjectFile, FileError> {
    file::require_ordinary(path)?;
    let text = file::read_text(path)?;
    if text.trim_start().starts_with('[') {
        let property_types = json::parse(path, &text)?;
        return Ok(ProjectFile { property_types, folders: vec![".".into()], checksum: None });
    }
    json::parse(path, &text)
}
