//! TMJ and TSJ: a tree through `serde_json`.

use std::io::{self, Write};

use serde::ser::Error;
use serde::{Serialize, Serializer};

use super::tree::Tree;
use super::write_rows;
use crate::format::json_layout::JsonLayout;

pub fn write(root: &Tree, out: &mut dyn Write) -> io::Result<()> {
    // A formatter can't look ahead, so it is told of each container in the order of writing.
    let mut pending = vec![root];
    let layout = JsonLayout::new(1, " ", |_| {
        let Some(container) = pending.pop() else { return false };
        let inner = container.children().filter(|it| matches!(it, Tree::List(_) | Tree::Table(_)));
        pending.extend(inner.rev());
        !container.is_short()
    });
    root.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, layout))?;
    writeln!(out)
}

impl Serialize for Tree<'_> {
    fn serialize<S: Serializer>(&self, sink: S) -> Result<S::Ok, S::Error> {
        match self {
            // Rust and `serde_json` turn to exponents at different sizes, and exports use Rust's.
            Self::Float(it) => sink.serialize_bytes(format!("{it:?}").as_bytes()),
            Self::Null => sink.serialize_unit(),
            Self::Bool(it) => it.serialize(sink),
            Self::Int(it) => it.serialize(sink),
            Self::Text(it) => it.serialize(sink),
            Self::List(items) => sink.collect_seq(items),
            Self::Table(fields) => sink.collect_map(fields.iter().map(|(key, item)| (key, item))),
            // Millions of ids are too many to serialize one by one.
            Self::Tiles(tiles, width) => {
                let mut text = Vec::from(b"[");
                write_rows(tiles, *width, &mut text).map_err(Error::custom)?;
                text.extend(b"   ]");
                sink.serialize_bytes(&text)
            }
        }
    }
}
