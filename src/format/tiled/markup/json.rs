//! TMJ and TSJ: a tree as JSON.

use std::io::{self, Write};

use super::tree::Tree;
use super::write_rows;

pub fn write(root: &Tree, out: &mut dyn Write) -> io::Result<()> {
    write_item(root, 0, out)?;
    writeln!(out)
}

fn write_item(item: &Tree, depth: usize, out: &mut dyn Write) -> io::Result<()> {
    let write_child = |key: Option<&str>, child: &Tree, out: &mut dyn Write| {
        if let Some(key) = key {
            serde_json::to_writer(&mut *out, key)?;
            out.write_all(b": ")?;
        }
        write_item(child, depth + 1, out)
    };
    match item {
        Tree::Null => out.write_all(b"null"),
        Tree::Bool(it) => Ok(serde_json::to_writer(out, it)?),
        Tree::Int(it) => Ok(serde_json::to_writer(out, it)?),
        // Rust and `serde_json` turn to exponents at different sizes, and exports use Rust's.
        Tree::Float(it) => write!(out, "{it:?}"),
        Tree::Text(it) => Ok(serde_json::to_writer(out, it)?),
        Tree::List(_) | Tree::Objects(..) => item.write_children(*b"[]", depth, out, write_child),
        Tree::Table(_) => item.write_children(*b"{}", depth, out, write_child),
        Tree::Tiles(tiles, width) => {
            out.write_all(b"[")?;
            write_rows(tiles, *width, out)?;
            out.write_all(b"   ]")
        }
    }
}
