//! The checksum inside each file that an export generates beside its map. It covers the file's
//! name and content, so a later export can tell its own untouched file from any other.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::{Crc, CrcReader};

use super::godot_resource::normalised;

const KEYWORD: &str = "undercroft-checksum";
/// A name of metadata in Godot can have no hyphen.
const RESOURCE_KEY: &str = "metadata/undercroft_checksum";
/// A PNG's signature and its header chunk.
const PNG_HEADER_BYTES: usize = 33;
/// Except in a resource, the checksum is no further from the start.
const MAX_HEADER_BYTES: u64 = 1 << 16;

/// How a file is written, which decides where its checksum can go without changing its meaning.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Encoding {
    /// In a text chunk after the header.
    Png,
    /// In a comment after the declaration.
    Xml,
    /// As the first key of the object.
    Json,
    /// In a comment after the header of one of Godot's scenes.
    Scene,
    /// As the last metadata of one of Godot's resources. It holds after Godot has written that again.
    Resource,
    /// In a comment after the first line of a GDScript.
    Script,
}

impl Encoding {
    /// `content`, with its checksum as the file at `path`.
    pub fn with_checksum(self, path: &Path, content: &[u8]) -> Vec<u8> {
        let mut all = Vec::new();
        let read =
            self.checksummed(path, || Ok(content)).and_then(|mut it| it.read_to_end(&mut all));
        read.map(|_| all).expect("memory can be read")
    }

    /// The same for a content of any size, which `open` gives from its start.
    pub(super) fn checksummed<R: Read, F: Fn() -> io::Result<R>>(
        self,
        path: &Path,
        open: F,
    ) -> io::Result<impl Read + use<R, F>> {
        let mut rest = open()?;
        let start = self.read_start(&mut rest)?;
        let offset = self.offset(&start);
        let field = self.field(self.checksum(path, &start, rest)?);
        let mut rest = open()?;
        let mut start = self.read_start(&mut rest)?;
        start.splice(offset..offset, field);
        Ok(io::Cursor::new(start).chain(rest))
    }

    /// Whether the file at `path` is as [`Self::with_checksum`] made it.
    pub fn is_untouched(self, path: &Path) -> bool {
        let check = || {
            super::require_ordinary(path).ok()?;
            let file = File::open(path).ok()?;
            // Git changes line ends by itself.
            let mut rest: Box<dyn Read> =
                if self == Self::Png { Box::new(file) } else { Box::new(WithoutReturns(file)) };
            let mut start = self.read_start(&mut rest).ok()?;
            let offset = self.offset(&start);
            let place = offset..offset + self.field(0).len();
            // Another program's file is read no further.
            start.get(place.clone())?.windows(8).find(|it| *it == b"checksum")?;
            let field = Vec::from_iter(start.drain(place));
            Some(field == self.field(self.checksum(path, &start, rest).ok()?))
        };
        check() == Some(true)
    }

    /// As much of `content` as the checksum's place may be in.
    fn read_start(self, content: impl Read) -> io::Result<Vec<u8>> {
        let (mut start, most) = (
            Vec::new(),
            if self == Self::Resource { super::MAX_FILE_BYTES } else { MAX_HEADER_BYTES },
        );
        content.take(most).read_to_end(&mut start).map(|_| start)
    }

    fn offset(self, content: &[u8]) -> usize {
        let after = |mark| content.iter().position(|&byte| byte == mark).map_or(0, |at| at + 1);
        match self {
            Self::Png => PNG_HEADER_BYTES.min(content.len()),
            Self::Xml | Self::Scene | Self::Script => after(b'\n'),
            Self::Json => after(b'{'),
            Self::Resource => {
                let is_key =
                    |it: &[u8]| it.starts_with(b"\n") && it.ends_with(RESOURCE_KEY.as_bytes());
                content
                    .windows(RESOURCE_KEY.len() + 1)
                    .rposition(is_key)
                    .map_or(content.len(), |at| at + 1)
            }
        }
    }

    /// It is equally long for every checksum.
    fn field(self, checksum: u32) -> Vec<u8> {
        match self {
            Self::Png => {
                let chunk = format!("tEXt{KEYWORD}\0{checksum:08x}").into_bytes();
                let length = chunk.len() as u32 - 4;
                [&length.to_be_bytes(), &*chunk, &crc([&*chunk]).to_be_bytes()].concat()
            }
            Self::Xml => format!("<!-- {KEYWORD} {checksum:08x} -->\n").into_bytes(),
            Self::Scene => format!("; {KEYWORD} {checksum:08x}\n").into_bytes(),
            Self::Resource => format!("{RESOURCE_KEY} = \"{checksum:08x}\"\n").into_bytes(),
            Self::Script => format!("# {KEYWORD} {checksum:08x}\n").into_bytes(),
            Self::Json => format!("\"{KEYWORD}\": \"{checksum:08x}\",").into_bytes(),
        }
    }

    fn checksum(self, path: &Path, start: &[u8], rest: impl Read) -> io::Result<u32> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if self == Self::Resource {
            let text = normalised(&String::from_utf8_lossy(start));
            return Ok(crc([name.as_bytes(), text.as_bytes()]));
        }
        let mut all = CrcReader::new(name.as_bytes().chain(start).chain(rest));
        io::copy(&mut all, &mut io::sink()).map(|_| all.crc().sum())
    }
}

/// Leaves out each carriage return.
struct WithoutReturns(File);

impl Read for WithoutReturns {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            let (count, mut kept) = (self.0.read(bytes)?, 0);
            for index in 0..count {
                bytes[kept] = bytes[index];
                kept += usize::from(bytes[index] != b'\r');
            }
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}

/// The CRC-32 of `parts`, one after another. It is the same in every version.
pub(crate) fn crc<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u32 {
    let mut crc = Crc::new();
    parts.into_iter().for_each(|part| crc.update(part));
    crc.sum()
}
