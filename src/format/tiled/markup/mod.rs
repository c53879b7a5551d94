//! The elements of a TMX file, as a tree. JSON is read into the same tree, and JSON and Lua are
//! written from it, so one reader and one writer serve all, and what neither knows is kept.

mod from_json;
mod json;
mod keys;
mod lua;
mod to_json;
mod tree;
mod xml_reader;
mod xml_writer;

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use super::decode::DecodeError;
use super::encode::ObjectList;
use super::map::MAX_PARTS;
use crate::file::{Encoding, FileError};
pub use to_json::Layout;
pub use xml_writer::is_forbidden;

const MAX_DEPTH: usize = 64;
/// The tag of a node that is a comment.
const COMMENT: &str = "!--";
/// The tag of a map's child that stands before the map: a comment or a doctype, with its marks.
const PROLOG: &str = "!";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Xml,
    Json,
    Lua,
}

impl Syntax {
    /// The extension and the encoding of a tileset's own file. JSON and Lua have ours inside, as
    /// the engines that read them follow no link to one.
    pub fn tileset_file(self) -> Option<(&'static str, Encoding)> {
        match self {
            Self::Xml => Some(("tsx", Encoding::Xml)),
            Self::Json | Self::Lua => None,
        }
    }

    pub fn write(self, root: &Node, layout: Layout, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Xml => xml_writer::write(root, out),
            Self::Json => json::write(&layout.document(root), out),
            Self::Lua => lua::write(&Layout::Lua.document(root), out),
        }
    }
}

#[derive(Clone, Default, derive_more::PartialEq)]
pub struct Node<'a> {
    pub tag: Cow<'a, str>,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub children: Vec<Node<'a>>,
    pub text: Cow<'a, str>,
    /// The ids of a layer or a chunk, where those aren't in `text`.
    pub tiles: Cow<'a, [u32]>,
    /// How many of `tiles` are written on a line. With 0, each is an element.
    pub row: usize,
    /// Those of an object layer that is to be written, which follow its `children`.
    #[partial_eq(skip)]
    pub objects: Option<Box<ObjectList<'a>>>,
}

/// A file's tree.
pub struct Document<'a> {
    pub root: Node<'a>,
    pub is_json: bool,
    /// Whether it is JSON in the layout of Tiled 1.1 or earlier.
    pub is_old_json: bool,
}

/// Counts a file's parts against the limits.
#[derive(Default)]
struct Counter(usize);

impl Counter {
    fn add(&mut self, parts: usize, depth: usize) -> Result<(), DecodeError> {
        self.0 += parts;
        if depth > MAX_DEPTH {
            return Err(DecodeError::TooDeep(MAX_DEPTH));
        }
        if self.0 > MAX_PARTS {
            return Err(DecodeError::TooLarge(MAX_PARTS, "elements and values"));
        }
        Ok(())
    }
}

impl<'a> Document<'a> {
    /// Files of either syntax may refer to each other, under any extension. JSON that doesn't say
    /// what it is, is taken for a `usual`.
    pub fn parse(path: &Path, text: &'a str, usual: &'static str) -> Result<Self, FileError> {
        match text.trim_start().starts_with(['{', '[']) {
            true => Ok(from_json::document(crate::format::json::parse(path, text)?, usual)),
            false => Ok(Self {
                root: xml_reader::parse(path, text)?,
                is_json: false,
                is_old_json: false,
            }),
        }
    }
}

impl<'a> Node<'a> {
    pub fn new(tag: &'a str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    /// The element that `markup` spells, or an empty one if that is no `tag`.
    pub fn of_markup(markup: &'a str, tag: &'a str) -> Self {
        let parsed = (!markup.is_empty()).then(|| xml_reader::parse(Path::new(""), markup).ok());
        parsed.flatten().filter(|node| node.tag == tag).unwrap_or_else(|| Self::new(tag))
    }

    /// On one line, and with no mark that RON would escape.
    pub fn to_markup(&self) -> String {
        xml_writer::compact(self)
    }

    /// A copy with only the children that `keep` holds for, and no cells.
    pub fn pruned(&self, keep: impl Fn(&Self) -> bool) -> Self {
        let children = self.children.iter().filter(|child| keep(child)).cloned().collect();
        Self {
            tag: self.tag.clone(),
            attributes: self.attributes.clone(),
            children,
            ..Self::default()
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    /// A new attribute goes where Tiled would write it.
    pub fn set(&mut self, name: &'a str, value: impl ToString) {
        let value = Cow::from(value.to_string());
        if let Some(old) = self.attributes.iter_mut().find(|(key, _)| key == name) {
            return old.1 = value;
        }
        let rank = keys::rank(name);
        let later = self.attributes.iter().position(|(key, _)| keys::rank(key) > rank);
        self.attributes.insert(later.unwrap_or(self.attributes.len()), (name.into(), value));
    }

    /// This node with the attribute `name` after its others.
    pub fn with(mut self, name: &'a str, value: impl ToString) -> Self {
        self.attributes.push((name.into(), value.to_string().into()));
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn remove(&mut self, name: &str) {
        self.attributes.retain(|(key, _)| key != name);
    }

    pub fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    /// What Tiled called `type`, then `class`, and then `type` again.
    pub fn class(&self) -> Option<&str> {
        ["class", "type"].into_iter().filter_map(|key| self.get(key)).find(|it| !it.is_empty())
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|text| !matches!(text.trim(), "0" | "false"))
    }

    pub fn integer<T: FromStr>(&self, name: &'static str) -> Result<Option<T>, DecodeError> {
        let parse = |text: &str| {
            text.trim().parse().map_err(|_| DecodeError::NotAnInteger(name, text.into()))
        };
        self.get(name).map(parse).transpose()
    }

    pub fn required<T: FromStr>(&self, name: &'static str) -> Result<T, DecodeError> {
        self.integer(name)?.ok_or(DecodeError::Missing(name))
    }

    pub fn number(&self, name: &'static str) -> Result<Option<f64>, DecodeError> {
        let parse = |text| finite(text).ok_or_else(|| DecodeError::NotANumber(name, text.into()));
        self.get(name).map(parse).transpose()
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// The child called `tag`, which is added after the others if there is none.
    pub fn child_mut(&mut self, tag: &'a str) -> &mut Self {
        let index = self.children.iter().position(|child| child.tag == tag).unwrap_or_else(|| {
            self.children.push(Self::new(tag));
            self.children.len() - 1
        });
        &mut self.children[index]
    }

    pub fn each(&self, tag: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// The children called `tag` of the child called `list`.
    pub fn listed(&self, list: &str, tag: &str) -> impl Iterator<Item = &Self> {
        self.child(list).into_iter().flat_map(move |list| list.each(tag))
    }

    pub fn is_layer(&self) -> bool {
        keys::LAYERS.iter().any(|(tag, _)| *tag == self.tag)
    }
}

pub fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether `name` can be written as the name of an element or an attribute.
fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && name.chars().all(|letter| letter.is_alphanumeric() || "_-.:".contains(letter))
}

/// Starts a line that is indented by `depth` spaces.
fn new_line(depth: usize, out: &mut dyn Write) -> io::Result<()> {
    const INDENTED: &[u8] = b"\n                ";
    match INDENTED.get(..=depth) {
        Some(start) => out.write_all(start),
        None => write!(out, "\n{:depth$}", ""),
    }
}

/// Writes ids with commas between them, and a line for each row.
fn write_rows(tiles: &[u32], width: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    for (y, mut row) in tiles.chunks(width.max(1)).enumerate() {
        line.clear();
        line.extend_from_slice(if y == 0 { b"\n" } else { b",\n" });
        loop {
            row = match row {
                [0, 0, 0, 0, rest @ ..] => {
                    line.extend_from_slice(b"0,0,0,0,");
                    rest
                }
                [id @ 0..10, rest @ ..] => {
                    line.extend_from_slice(&[b'0' + *id as u8, b',']);
                    rest
                }
                [id, rest @ ..] => {
                    line.extend_from_slice(itoa::Buffer::new().format(*id).as_bytes());
                    line.push(b',');
                    rest
                }
                [] => break,
            };
        }
        out.write_all(&line[..line.len() - 1])?;
    }
    out.write_all(b"\n")
}
