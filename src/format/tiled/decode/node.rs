//! The tree that both XML and JSON are parsed into, so that one reader serves both.

use std::borrow::Cow;
use std::path::Path;
use std::str::FromStr;

use super::error::DecodeError;
use super::xml;
use crate::file::FileError;
use crate::format::json;
use crate::format::tiled::map::MAX_PARTS;

const MAX_DEPTH: usize = 64;

/// An XML element, or a JSON object under the key `tag`.
#[derive(Default)]
pub struct Node<'a> {
    pub tag: Cow<'a, str>,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub children: Vec<Node<'a>>,
    pub text: Cow<'a, str>,
    /// The ids of a JSON `data` list, or of XML `<tile>`s.
    pub tiles: Vec<u32>,
}

/// Counts a file's parts against the limits.
#[derive(Default)]
pub struct Counter(usize);

impl Counter {
    pub fn add(&mut self, parts: usize, depth: usize) -> Result<(), DecodeError> {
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

impl<'a> Node<'a> {
    /// Files of either syntax may refer to each other, under any extension.
    pub fn parse(path: &Path, text: &'a str) -> Result<Self, FileError> {
        match text.trim_start().starts_with(['{', '[']) {
            true => json::parse(path, text),
            false => xml::parse(path, text),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    pub fn string(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    /// What Tiled called `type`, then `class`, and then `type` again.
    pub fn class(&self) -> Option<&str> {
        ["class", "type"].into_iter().filter_map(|key| self.get(key)).find(|it| !it.is_empty())
    }

    /// What it is: its tag in XML, and its `type` in JSON.
    pub fn kind(&self) -> &str {
        match &*self.tag {
            "" | "layers" => self.get("type").unwrap_or_default(),
            tag => tag,
        }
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

    /// The children called `tag` in XML, or listed under its plural in JSON.
    pub fn each(&self, tag: &str) -> impl Iterator<Item = &Self> {
        let fits = move |child: &&Self| child.tag.strip_suffix('s').unwrap_or(&child.tag) == tag;
        self.children.iter().filter(fits)
    }
}

pub fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
