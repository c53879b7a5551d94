//! A PDF file's objects, written one by one, and the table at its end that says where each is.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Chunk, Name, Ref};

pub(super) struct ObjectWriter<'a> {
    out: CountingWriter<'a>,
    /// Where each object starts, from the one with the id 1.
    offsets: Vec<u64>,
}

impl<'a> ObjectWriter<'a> {
    pub fn new(out: &'a mut dyn Write) -> io::Result<Self> {
        let mut out = CountingWriter { out, count: 0 };
        out.write_all(b"%PDF-1.7\n%\x80\x80\x80\x80\n\n")?;
        Ok(Self { out, offsets: Vec::new() })
    }

    /// Its object must be written before the file is finished.
    pub fn new_id(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// Writes the object `id`, which is all that `fill` may add to its chunk.
    pub fn object(&mut self, id: Ref, fill: impl FnOnce(&mut Chunk)) -> io::Result<()> {
        let mut chunk = Chunk::new();
        fill(&mut chunk);
        self.begin(id);
        self.out.write_all(chunk.as_bytes())
    }

    /// Writes a dictionary of other objects by their names.
    pub fn dictionary(
        &mut self,
        id: Ref,
        entries: impl Iterator<Item = (String, Ref)>,
    ) -> io::Result<()> {
        self.object(id, |chunk| {
            let mut dictionary = chunk.indirect(id).dict();
            entries.for_each(|(name, entry)| _ = dictionary.pair(Name(name.as_bytes()), entry));
        })
    }

    /// Writes a stream as `fill` makes it. Its length follows it, as another object.
    pub fn stream(
        &mut self,
        id: Ref,
        compression: Compression,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let length_id = self.new_id();
        self.begin(id);
        let entries = format!("/Length {} 0 R /Filter /FlateDecode", length_id.get());
        write!(self.out, "{} 0 obj\n<< {entries} >>\nstream\n", id.get())?;
        let start = self.out.count;
        let mut packer = ZlibEncoder::new(&mut self.out, compression);
        fill(&mut packer)?;
        let length = packer.finish()?.count - start;
        self.out.write_all(b"\nendstream\nendobj\n\n")?;
        self.begin(length_id);
        write!(self.out, "{} 0 obj\n{length}\nendobj\n\n", length_id.get())
    }

    pub fn finish(mut self, catalog: Ref, info: Ref) -> io::Result<()> {
        let (table, size) = (self.out.count, self.offsets.len() + 1);
        write!(self.out, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        for offset in self.offsets {
            write!(self.out, "{offset:010} 00000 n\r\n")?;
        }
        let entries = format!("/Size {size} /Root {} 0 R /Info {} 0 R", catalog.get(), info.get());
        write!(self.out, "trailer\n<< {entries} >>\nstartxref\n{table}\n%%EOF")
    }

    fn begin(&mut self, id: Ref) {
        self.offsets[id.get() as usize - 1] = self.out.count;
    }
}

struct CountingWriter<'a> {
    out: &'a mut dyn Write,
    count: u64,
}

impl Write for CountingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&written| self.count += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub(super) fn deflated(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes)?;
    packer.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_leads_to_each_object_and_a_stream_has_the_length_that_it_states() {
        let mut bytes = Vec::new();
        let mut pdf = ObjectWriter::new(&mut bytes).unwrap();
        let [list, stream] = [(); 2].map(|()| pdf.new_id());
        pdf.stream(stream, Compression::default(), |out| out.write_all(b"0 0 m")).unwrap();
        pdf.dictionary(list, [("Page".to_owned(), stream)].into_iter()).unwrap();
        pdf.finish(list, list).unwrap();

        let text = String::from_iter(bytes.iter().map(|&it| char::from(it & 0x7f)));
        let from = |offset: &str| &text[offset.parse().unwrap()..];
        let table = Vec::from_iter(from(text.lines().nth_back(1).unwrap()).lines());
        assert_eq!(table[..2], ["xref", "0 4"]);
        let objects = Vec::from_iter(table[3..6].iter().map(|line| from(&line[..10])));
        let length = deflated(b"0 0 m").unwrap().len();
        assert!(objects[0].starts_with("1 0 obj") && objects[1].starts_with("2 0 obj"));
        assert!(objects[2].starts_with(&format!("3 0 obj\n{length}\n")));
        assert!(objects[1].split_once("stream\n").unwrap().1[length..].starts_with("\nendstream"));
    }
}
