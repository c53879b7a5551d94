//! The Lua map that LÖVE's libraries load: a tree as the source of one table.

use std::io::{self, Write};

use super::tree::Tree;
use super::write_rows;

/// LuaJIT refuses a function with 65,536 tables in it, so longer lists than this are split.
const MAX_TABLES: usize = 16_000;
const JOIN: &str = "(function(parts) local all = {} for _, part in ipairs(parts) do \
    for _, item in ipairs(part()) do all[#all + 1] = item end end return all end)";

pub fn write(root: &Tree, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "return ")?;
    write_item(root, 0, out)?;
    writeln!(out)
}

fn write_item(item: &Tree, depth: usize, out: &mut dyn Write) -> io::Result<()> {
    match item {
        Tree::Text(text) => out.write_all(quoted(text).as_bytes()),
        Tree::Float(number) => write!(out, "{number:?}"),
        Tree::Bool(_) | Tree::Int(_) => write!(out, "{}", item.text()),
        Tree::Null => write!(out, "nil"),
        Tree::Tiles(tiles, width) => {
            write!(out, "{{")?;
            write_rows(tiles, *width, out)?;
            write!(out, "{:depth$}}}", "")
        }
        Tree::List(_) | Tree::Objects(..) if table_count(item) > MAX_TABLES => {
            write_in_parts(item, depth, out)
        }
        Tree::List(_) | Tree::Objects(..) | Tree::Table(_) => {
            item.write_children(*b"{}", depth, out, |key, child, out| {
                key.into_iter().try_for_each(|key| write_key(key, out))?;
                write_item(child, depth + 1, out)
            })
        }
    }
}

/// Writes a list as functions that each return a part of it, and one that joins them.
fn write_in_parts(list: &Tree, depth: usize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{JOIN}({{ function() return {{")?;
    let mut tables = 0;
    list.try_for_each_child(|_, item| {
        let count = table_count(item);
        tables += count;
        if tables > MAX_TABLES {
            writeln!(out, "}} end, function() return {{")?;
            tables = count;
        }
        write_item(item, depth + 1, out)?;
        writeln!(out, ",")
    })?;
    write!(out, "}} end }})")
}

/// It stops counting once it is past [`MAX_TABLES`].
fn table_count(item: &Tree) -> usize {
    let mut count = usize::from(!item.is_scalar());
    _ = item.try_for_each_child(|_, child| {
        count += table_count(child);
        if count > MAX_TABLES { Err(()) } else { Ok(()) }
    });
    count
}

fn write_key(key: &str, out: &mut dyn Write) -> io::Result<()> {
    const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not \
        or repeat return then true until while";
    let is_word = !key.is_empty() && key.bytes().all(|letter| letter.is_ascii_alphabetic());
    match is_word && KEYWORDS.split(' ').all(|keyword| keyword != key) {
        true => write!(out, "{key} = "),
        false => write!(out, "[{}] = ", quoted(key)),
    }
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' | '\n' | '\r' => quoted.extend(letter.escape_default()),
            // Lua 5.1 has only decimal escapes.
            _ if letter.is_ascii_control() => quoted += &format!("\\{:03}", letter as u8),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}
