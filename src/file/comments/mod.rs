//! Keeping the comments of a RON file through a save. The program writes the file afresh, and
//! each comment is then put back beside the item that it stood by, wherever that has gone.

mod matcher;
mod syntax;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use matcher::{match_items, match_rows, plain_key};
use syntax::{RonItem, RonList, comments, compact};

const INDENT: &str = "    ";
/// The field whose list is the rows of a map.
const ROWS: &str = "rows";
/// How much of an item that has gone is quoted beside its comments, in characters.
const MAX_QUOTED: usize = 80;

/// The comments of a file. They are no part of its meaning, so any two are equal.
#[derive(Clone, Default, derive_more::Debug, derive_more::PartialEq, Eq)]
#[debug("Comments")]
#[partial_eq(skip)]
pub(crate) struct Comments {
    /// The file as it was read, if it has any.
    text: Option<Arc<str>>,
}

impl Comments {
    /// Those of `text`, which is valid RON.
    pub fn of(text: &str) -> Self {
        let has_any = text.contains('/') && has_comments(text);
        Self { text: has_any.then(|| text.replace("\r\n", "\n").into()) }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_none()
    }

    /// The keys of those entries of the file's map called `field` that have a comment.
    pub fn keys_in(&self, field: &str) -> FxHashSet<String> {
        let file = RonList::parse(self.text.as_deref().unwrap_or_default());
        let fields = RonList::parse(file.items.last().map_or("", RonItem::inner_text)).items;
        let map = fields.iter().find(|it| it.key == Some(field)).map_or("", RonItem::inner_text);
        let entries = RonList::parse(map).items.into_iter().filter(is_commented);
        entries.filter_map(|entry| entry.key.map(plain_key)).collect()
    }

    /// `fresh`, which is the same file written anew, with the comments in it.
    pub fn restored_in(&self, fresh: String) -> String {
        let Some(old) = &self.text else { return fresh };
        // A file has no opening bracket, so its first line is like any other.
        let old = format!("\n{old}");
        let (old, new) = (RonList::parse(&old), RonList::parse(&fresh));
        let (Some(from), Some(to)) = (old.items.last(), new.items.last()) else { return fresh };
        let mut writer = CommentWriter::default();
        writer.item(Some(from), to, 0, "");
        writer.lines(&old.closing, 0);
        writer.0
    }
}

fn has_comments(text: &str) -> bool {
    comments(text).next().is_some()
}

fn is_commented(item: &RonItem) -> bool {
    !item.leading.is_empty() || !item.trailing.is_empty() || has_comments(item.inner_text())
}

/// The text that is being written, in whole lines.
#[derive(Default)]
struct CommentWriter(String);

impl CommentWriter {
    fn indent(&mut self, depth: usize) {
        self.0.extend(std::iter::repeat_n(INDENT, depth));
    }

    fn lines(&mut self, comments: &[&str], depth: usize) {
        for comment in comments {
            if !comment.is_empty() {
                self.indent(depth);
            } else if self.0.is_empty() || self.0.ends_with("\n\n") {
                continue;
            }
            self.0.extend([comment, "\n"]);
        }
    }

    fn end_line(&mut self, comments: &[&str]) {
        let mut separator = " ";
        for comment in comments {
            self.0.extend([separator, comment]);
            separator = if comment.starts_with("//") { "\n" } else { " " };
        }
        self.0.push('\n');
    }

    /// Writes `new` and then `comma`, with the comments of `old`.
    fn item(&mut self, old: Option<&RonItem>, new: &RonItem, depth: usize, comma: &str) {
        let none = RonItem::default();
        let old = old.unwrap_or(&none);
        self.lines(&old.leading, depth);
        let mut inner = old.inner_text();
        if old.is_wrapped_in_some() {
            let wrapped = RonList::parse(inner);
            let value = wrapped.items.first().unwrap_or(&none);
            for around in [&wrapped.opening, &value.leading, &value.trailing, &wrapped.closing] {
                self.lines(around, depth);
            }
            inner = value.inner_text();
        }
        match new.inside.clone().filter(|_| has_comments(inner)) {
            Some(inside) => {
                self.indent(depth);
                self.0 += &new.text[..inside.start];
                self.list(inner, new.inner_text(), new.key == Some(ROWS), depth + 1);
                self.indent(depth);
                self.0 += &new.text[inside.end..];
            }
            None => {
                self.lines(&Vec::from_iter(comments(inner)), depth);
                self.indent(depth);
                self.0 += new.text;
            }
        }
        self.0 += comma;
        self.end_line(&old.trailing);
    }

    /// Writes what is between the brackets of `new`, an item to a line.
    fn list(&mut self, old: &str, new: &str, is_rows: bool, depth: usize) {
        let (old, new) = (RonList::parse(old), RonList::parse(new));
        let places = if is_rows { match_rows } else { match_items }(&old.items, &new.items);
        // For each new item: what it was, and the items before that which have gone.
        let mut sources = Vec::from_iter(new.items.iter().map(|_| (None, Vec::new())));
        let mut gone = Vec::new();
        for (item, place) in old.items.iter().zip(places) {
            match place {
                Some(place) => sources[place] = (Some(item), std::mem::take(&mut gone)),
                None => gone.extend(is_commented(item).then_some(item)),
            }
        }
        self.end_line(&old.opening);
        for (item, (source, gone)) in new.items.iter().zip(sources) {
            gone.into_iter().for_each(|item| self.commented_out(item, depth));
            self.item(source, item, depth, ",");
        }
        gone.into_iter().for_each(|item| self.commented_out(item, depth));
        self.lines(&old.closing, depth);
    }

    /// The comments of an item that has gone, with enough of it to say what they were about.
    fn commented_out(&mut self, item: &RonItem, depth: usize) {
        let text = compact(item.text).replace(char::is_control, " ");
        let cut = text.char_indices().nth(MAX_QUOTED).map(|(at, _)| format!("{}…", &text[..at]));
        self.lines(&item.leading, depth);
        self.lines(&[&format!("// {}", cut.unwrap_or(text))], depth);
        let rest = comments(item.inner_text()).chain(item.trailing.iter().copied());
        self.lines(&Vec::from_iter(rest), depth);
    }
}

#[cfg(test)]
mod tests;
