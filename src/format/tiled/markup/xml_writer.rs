//! From a tree to XML, laid out as Tiled lays it out, so that a saved map differs little.

use std::borrow::Cow;
use std::io::{self, Write};

use quick_xml::escape::partial_escape;

use super::{COMMENT, Node, PROLOG, new_line, write_rows};

/// Whether XML has no way at all to hold `letter`.
pub fn is_forbidden(letter: char) -> bool {
    matches!(letter, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !matches!(letter, '\t' | '\n' | '\r')
}

pub fn write(root: &Node, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(br#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    XmlWriter { out, is_compact: false }.element(root, 0)?;
    writeln!(out)
}

pub fn compact(node: &Node) -> String {
    let mut text = Vec::new();
    XmlWriter { out: &mut text, is_compact: true }
        .element(node, 0)
        .expect("memory can be written to");
    String::from_utf8_lossy(&text).into_owned()
}

struct XmlWriter<'a> {
    out: &'a mut dyn Write,
    /// Whether it is for a dungeon's file: on one line, in single quotes, and with any letter.
    is_compact: bool,
}

impl XmlWriter<'_> {
    fn new_line(&mut self, depth: usize) -> io::Result<()> {
        if self.is_compact { Ok(()) } else { new_line(depth, self.out) }
    }

    /// `text` with references for markup, and for each of `special`.
    fn escaped<'t>(&self, text: &'t str, special: &[(char, &str)]) -> Cow<'t, str> {
        let mut text = partial_escape(text);
        for &(letter, reference) in special.iter().chain(&[('\r', "&#13;")]) {
            if text.contains(letter) {
                text = text.replace(letter, reference).into();
            }
        }
        match !self.is_compact && text.contains(is_forbidden) {
            true => text.replace(is_forbidden, "\u{fffd}").into(),
            false => text,
        }
    }

    fn element(&mut self, node: &Node, depth: usize) -> io::Result<()> {
        let is_prolog = |child: &&Node| child.tag == PROLOG;
        for before in node.children.iter().filter(is_prolog) {
            self.new_line(depth)?;
            self.out.write_all(before.text.as_bytes())?;
        }
        self.new_line(depth)?;
        if node.tag == COMMENT {
            return write!(self.out, "<!--{}-->", node.text);
        }
        write!(self.out, "<{}", node.tag)?;
        let (quote, reference) = if self.is_compact { ('\'', "&apos;") } else { ('"', "&quot;") };
        for (key, value) in &node.attributes {
            // A reader would turn tabs and line ends into spaces.
            let value = self.escaped(value, &[(quote, reference), ('\t', "&#9;"), ('\n', "&#10;")]);
            write!(self.out, " {key}={quote}{value}{quote}")?;
        }
        if node.children.is_empty()
            && node.objects.is_none()
            && node.text.is_empty()
            && node.tiles.is_empty()
        {
            return self.out.write_all(b"/>");
        }
        self.out.write_all(b">")?;
        if node.row > 0 && !node.tiles.is_empty() {
            write_rows(&node.tiles, node.row, self.out)?;
            return write!(self.out, "</{}>", node.tag);
        }
        for &id in node.tiles.iter() {
            self.new_line(depth + 1)?;
            if id == 0 {
                write!(self.out, "<tile/>")
            } else {
                write!(self.out, r#"<tile gid="{id}"/>"#)
            }?;
        }
        let is_packed = matches!(&*node.tag, "data" | "chunk") && !node.text.is_empty();
        if is_packed {
            self.new_line(depth + 1)?;
        }
        let text = self.escaped(if is_packed { node.text.trim() } else { &node.text }, &[]);
        self.out.write_all(text.as_bytes())?;
        let mut children = node.children.iter().filter(|it| !is_prolog(it));
        children.try_for_each(|child| self.element(child, depth + 1))?;
        for object in node.objects.iter().flat_map(|list| list.nodes()) {
            self.element(&object, depth + 1)?;
        }
        if node.text.is_empty() || is_packed {
            self.new_line(depth)?;
        }
        write!(self.out, "</{}>", node.tag)
    }
}
