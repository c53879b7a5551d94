//! Lays JSON out so that a table looks like the map: a line for each key and for each row.

use std::io::{self, Write};

use serde_json::ser::Formatter;

/// What lies deeper than this is kept on one line.
const MAX_UNFOLDED: usize = 3;

/// The lists and objects that are open, from the outermost.
#[derive(Default)]
pub(super) struct Folding(Vec<Level>);

struct Level {
    is_object: bool,
    is_unfolded: bool,
    is_empty: bool,
}

impl Folding {
    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        let is_unfolded = self.0.len() < MAX_UNFOLDED && self.0.iter().all(|outer| outer.is_object);
        self.0.push(Level { is_object: bracket == b'{', is_unfolded, is_empty: true });
        out.write_all(&[bracket])
    }

    fn item(&mut self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let depth = self.0.len();
        let Some(level) = self.0.last_mut() else { return Ok(()) };
        if !std::mem::take(&mut level.is_empty) {
            out.write_all(b",")?;
        }
        if level.is_unfolded { write!(out, "\n{:1$}", "", 2 * depth) } else { Ok(()) }
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        if self.0.pop().is_some_and(|level| level.is_unfolded && !level.is_empty) {
            write!(out, "\n{:1$}", "", 2 * self.0.len())?;
        }
        out.write_all(&[bracket])
    }
}

impl Formatter for Folding {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'[')
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, _: bool) -> io::Result<()> {
        self.item(out)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b']')
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b'{')
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, _: bool) -> io::Result<()> {
        self.item(out)
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b'}')
    }
}
