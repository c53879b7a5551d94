//! The checksum inside each file that an export generates beside its map. It covers the file's
//! name and content, so a later export can tell its own untouched file from any other.

use std::path::Path;

use flate2::Crc;

use super::godot_resource::normalised;

const KEYWORD: &str = "undercroft-checksum";
/// A name of metadata in Godot can have no hyphen.
const RESOURCE_KEY: &str = "metadata/undercroft_checksum";
/// A PNG's signature and its header chunk.
const PNG_HEADER_BYTES: usize = 33;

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
        let (head, tail) = content.split_at(self.offset(content));
        [head, &self.field(self.checksum(path, [head, tail])), tail].concat()
    }

    /// Whether the file at `path` is as [`Self::with_checksum`] made it.
    pub fn is_untouched(self, path: &Path) -> bool {
        let Ok(mut content) = super::read_bytes(path) else { return false };
        if self != Self::Png {
            // Git changes line ends by itself.
            content.retain(|&byte| byte != b'\r');
        }
        let (head, rest) = content.split_at(self.offset(&content));
        let parts = rest.split_at_checked(self.field(0).len());
        parts.is_some_and(|(field, tail)| field == self.field(self.checksum(path, [head, tail])))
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

    fn checksum(self, path: &Path, [head, tail]: [&[u8]; 2]) -> u32 {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match self {
            Self::Resource => {
                let text = normalised(&String::from_utf8_lossy(&[head, tail].concat()));
                crc([name.as_bytes(), text.as_bytes()])
            }
            _ => crc([name.as_bytes(), head, tail]),
        }
    }
}

/// The CRC-32 of `parts`, one after another. It is the same in every version.
pub(crate) fn crc<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u32 {
    let mut crc = Crc::new();
    parts.into_iter().for_each(|part| crc.update(part));
    crc.sum()
}
