//! A [`Discovery`] as serde stores it.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use base64::read::DecoderReader;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Discovery, Visibility};
use crate::file::Version;
use crate::grid::Size;

/// What the bytes 0, 1 and 2 stand for.
const LEVELS: [Visibility; 3] = [Visibility::Unseen, Visibility::Seen, Visibility::InView];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Discovery", deny_unknown_fields)]
struct StoredDiscovery {
    version: Version<1>,
    width: i32,
    height: i32,
    /// A byte for each cell, row by row, compressed by zlib and then in Base64.
    cells: String,
}

impl Serialize for Discovery {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let size = self.size();
        let bytes = Vec::from_iter(size.area().cells().map(|cell| self.at(cell) as u8));
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let compressed = encoder.write_all(&bytes).and_then(|()| encoder.finish());
        let cells = BASE64_STANDARD.encode(compressed.map_err(ser::Error::custom)?);
        StoredDiscovery { version: Version, width: size.width(), height: size.height(), cells }
            .serialize(out)
    }
}

impl<'de> Deserialize<'de> for Discovery {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let StoredDiscovery { width, height, cells, .. } = StoredDiscovery::deserialize(source)?;
        let size = Size::new(width, height).map_err(de::Error::custom)?;
        let decoder = ZlibDecoder::new(DecoderReader::new(cells.as_bytes(), &BASE64_STANDARD));
        let mut bytes = Vec::new();
        // One byte too many is enough to refuse it, however much more it would inflate to.
        let read = decoder.take(size.cell_count() as u64 + 1).read_to_end(&mut bytes);
        let cells = bytes.iter().map(|&byte| LEVELS.get(usize::from(byte)).copied());
        match cells.collect() {
            Some(cells) if read.is_ok_and(|count| count == size.cell_count()) => {
                Ok(Self::from_cells(size, cells))
            }
            _ => Err(de::Error::custom(format_args!(
                "the discovered cells are damaged, or are not those of a {size} map"
            ))),
        }
    }
}
