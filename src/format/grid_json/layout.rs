//! The whitespace of an export: some lists and objects take a line for each item,
//! and the others stay on one line.

use std::io::{self, Write};

use serde_json::ser::Formatter;

/// A formatter for `serde_json`. Bytes are taken for JSON text, and are written as they are.
pub(super) struct JsonLayout<F> {
    /// Asked as each container opens, with those that it is in.
    is_multiline: F,
    open: Vec<Container>,
}

/// A list or an object that is being written.
pub(super) struct Container {
    pub is_object: bool,
    is_multiline: bool,
    is_empty: bool,
}

impl<F: FnMut(&[Container]) -> bool> JsonLayout<F> {
    pub fn new(is_multiline: F) -> Self {
        Self { is_multiline, open: Vec::new() }
    }

    fn open(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        let is_multiline = (self.is_multiline)(&self.open);
        self.open.push(Container { is_object: bracket == b'{', is_multiline, is_empty: true });
        out.write_all(&[bracket])
    }

    fn item(&mut self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let Some(container) = self.open.last_mut() else { return Ok(()) };
        if !std::mem::take(&mut container.is_empty) {
            out.write_all(b",")?;
        }
        let is_multiline = container.is_multiline;
        self.gap(out, is_multiline)
    }

    fn close(&mut self, out: &mut (impl Write + ?Sized), bracket: u8) -> io::Result<()> {
        let breaks_line = self.open.pop().is_some_and(|it| it.is_multiline && !it.is_empty);
        self.gap(out, breaks_line)?;
        out.write_all(&[bracket])
    }

    fn gap(&self, out: &mut (impl Write + ?Sized), breaks_line: bool) -> io::Result<()> {
        let spaces = 2 * self.open.len();
        if breaks_line { write!(out, "\n{:spaces$}", "") } else { Ok(()) }
    }
}

impl<F: FnMut(&[Container]) -> bool> Formatter for JsonLayout<F> {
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

    fn write_byte_array<W: Write + ?Sized>(&mut self, out: &mut W, json: &[u8]) -> io::Result<()> {
        out.write_all(json)
    }
}
