//! The text of Godot's scenes and resources: values, nodes and their names.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Write};

use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;

use crate::file;
use crate::grid::Cell;

/// A text as a string literal.
pub(super) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(f, "\\{character}")?,
                '\n' => f.write_str("\\n")?,
                // Godot's strings can't hold it.
                '\0' => f.write_char(char::REPLACEMENT_CHARACTER)?,
                _ if character.is_control() => write!(f, "\\u{:04x}", u32::from(character))?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}

/// A number to two decimal places.
fn number(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0 + 0.0
}

/// A property that is a `float`. Written as a whole number it would differ from Godot's own value,
/// and so a scene that inherits this one would keep a copy, which no later export changes.
pub(super) fn float(value: f32) -> String {
    format!("{:?}", number(value))
}

pub(super) fn vector(at: Vec2) -> String {
    format!("Vector2({}, {})", number(at.x), number(at.y))
}

pub(super) fn vector_i(at: IVec2) -> String {
    format!("Vector2i({}, {})", at.x, at.y)
}

pub(super) fn cell_with_level(Cell { x, y, level }: Cell) -> String {
    format!("Vector3i({x}, {y}, {level})")
}

pub(super) fn colour(rgb: [f32; 3]) -> String {
    format!("Color({}, 1)", commas(rgb))
}

pub(super) fn points(points: impl IntoIterator<Item = Vec2>) -> String {
    format!(
        "PackedVector2Array({})",
        commas(points.into_iter().flat_map(|it| it.to_array()).map(number))
    )
}

pub(super) fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for (nth, item) in items.into_iter().enumerate() {
        _ = write!(text, "{}{item}", if nth == 0 { "" } else { ", " });
    }
    text
}

/// Names for sibling nodes, as near to those `wanted` as Godot allows. One that is allowed as it is
/// goes to the first that wants it.
pub(super) fn node_names(wanted: &[String]) -> Vec<String> {
    let allowed = |name: &str| match name.trim() {
        "" => "_".to_owned(),
        _ => name.replace(|it: char| it.is_control() || ".:@/\"%".contains(it), "_"),
    };
    let mut taken = FxHashSet::default();
    let is_kept =
        Vec::from_iter(wanted.iter().map(|it| allowed(it) == *it && taken.insert(it.clone())));
    let mut next = BTreeMap::<String, usize>::new();
    let names = wanted.iter().zip(is_kept).map(|(name, is_kept)| {
        let stem = allowed(name);
        let (mut name, number) = (stem.clone(), next.entry(stem.clone()).or_insert(1));
        while !is_kept && !taken.insert(name.clone()) {
            *number += 1;
            name = format!("{stem}_{number}");
        }
        name
    });
    names.collect()
}

/// The ids that something at `path` may have, the best first. Each fits a signed 32-bit number.
fn ids_of(path: &str) -> impl Iterator<Item = u32> {
    (0..=u32::MAX).map(move |salt| file::crc([path.as_bytes(), &salt.to_le_bytes()]) >> 1)
}

/// The lines of a node or a resource, after its heading.
pub(super) struct Section<'a>(&'a mut String);

impl<'a> Section<'a> {
    pub fn new(text: &'a mut String, heading: impl Display) -> Self {
        _ = writeln!(text, "\n[{heading}]");
        Self(text)
    }

    pub fn set(&mut self, key: impl Display, value: impl Display) -> &mut Self {
        _ = writeln!(self.0, "{key} = {value}");
        self
    }

    pub fn set_if(&mut self, is_set: bool, key: impl Display, value: impl Display) -> &mut Self {
        if is_set { self.set(key, value) } else { self }
    }
}

/// What a scene or a tileset refers to, and the resources inside it.
#[derive(Default)]
pub(super) struct Resources {
    /// By their ids: their types and their files.
    files: BTreeMap<String, (&'static str, String)>,
    inner: String,
    ids: FxHashSet<String>,
}

impl Resources {
    /// Refers to the file at `path`, which starts from the scene's folder or from `res://`.
    pub fn file(&mut self, id: &str, class: &'static str, path: &str) -> String {
        self.files.insert(id.to_owned(), (class, path.to_owned()));
        Self::reference(id)
    }

    /// Refers to a [file](Self::file) that is named later.
    pub fn reference(id: &str) -> String {
        format!("ExtResource(\"{id}\")")
    }

    /// Refers to a scene of the user's.
    pub fn packed_scene(&mut self, path: &str) -> String {
        let mut ids = ids_of(path).map(|id| format!("scene_{id:08x}"));
        let id = ids.find(|id| self.files.get(id).is_none_or(|it| it.1 == path));
        self.file(&id.unwrap_or_default(), "PackedScene", path)
    }

    /// Refers to a resource that is called `id`, which `fill` describes unless it is known.
    pub fn inner(
        &mut self,
        class: &str,
        id: impl Display,
        fill: impl FnOnce(&mut Section),
    ) -> String {
        let id = format!("{class}_{id}").replace('-', "m");
        let reference = format!("SubResource(\"{id}\")");
        if !self.ids.contains(&id) {
            let heading = format_args!("sub_resource type=\"{class}\" id=\"{id}\"");
            fill(&mut Section::new(&mut self.inner, heading));
            self.ids.insert(id);
        }
        reference
    }

    /// [`Self::inner`], for one that nothing shares.
    pub fn unique(&mut self, class: &str, fill: impl FnOnce(&mut Section)) -> String {
        self.inner(class, format!("n{}", self.ids.len()), fill)
    }

    pub fn scene(&self, uid: Option<&str>, nodes: &Nodes) -> String {
        let uid = uid.map(|it| format!(" uid=\"{it}\"")).unwrap_or_default();
        self.document(&format!("[gd_scene format=3{uid}]\n"), &nodes.text)
    }

    pub fn document(&self, header: &str, body: &str) -> String {
        let files = self.files.iter().map(|(id, (class, path))| {
            format!("[ext_resource type=\"{class}\" path={} id=\"{id}\"]\n", Quoted(path))
        });
        [header, "\n", &String::from_iter(files), &self.inner, body].concat()
    }
}

/// The nodes of a scene, each after its parent.
#[derive(Default)]
pub(super) struct Nodes {
    text: String,
    ids: FxHashSet<u32>,
}

/// What a node is made from.
pub(super) enum Class<'a> {
    Engine(&'a str),
    /// A reference to a scene.
    Instance(String),
}

impl Nodes {
    pub const ROOT: &str = ".";

    /// Adds a node of one of the engine's classes. See [`Self::add_in_groups`].
    pub fn add(&mut self, path: &str, class: &str) -> Section<'_> {
        self.add_in_groups(path, Class::Engine(class), &[])
    }

    /// Adds the node at `path` from the root. Its id follows from that path alone.
    pub fn add_in_groups(&mut self, path: &str, class: Class, groups: &[&str]) -> Section<'_> {
        let (parent, name) = path.rsplit_once('/').unwrap_or((Self::ROOT, path));
        let (name, parent) = match path == Self::ROOT {
            true => ("Map", String::new()),
            false => (name, format!(" parent={}", Quoted(parent))),
        };
        let id = ids_of(path).find(|&id| id != 0 && self.ids.insert(id)).unwrap_or_default();
        let (class, instance) = match class {
            Class::Engine(class) => (format!(" type=\"{class}\""), String::new()),
            Class::Instance(scene) => (String::new(), format!(" instance={scene}")),
        };
        let groups = match groups {
            [] => String::new(),
            _ => format!(" groups=[{}]", commas(groups.iter().map(|it| Quoted(it)))),
        };
        let name = Quoted(name);
        Section::new(
            &mut self.text,
            format_args!("node name={name}{class}{parent} unique_id={id}{groups}{instance}"),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_allowed_is_never_lost_to_one_that_is_not() {
        let wanted = ["a/b", "a_b", "a_b", "", "a_b_2", "龍 \\"].map(String::from);
        assert_eq!(node_names(&wanted), ["a_b_3", "a_b", "a_b_4", "_", "a_b_2", "龍 \\"]);
    }
}
