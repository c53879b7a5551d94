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
use crate::grid::{Area, Size};

/// What the bytes 0, 1 and 2 stand for.
const VISIBILITIES: [Visibility; 3] = [Visibility::Unseen, Visibility::Seen, Visibility::InView];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Discovery", deny_unknown_fields)]
struct StoredDiscovery {
    version: Version<1>,
    width: i32,
    height: i32,
    /// A byte for each cell, row by row from the lowest storey, compressed by zlib and then in
    /// Base64. If there are several storeys, the lowest and the highest level follow the first.
    cells: String,
}

impl Serialize for Discovery {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (size, area) = (self.size(), self.area());
        let mut bytes = Vec::from_iter(area.cells().map(|cell| self.at(cell) as u8));
        if area != size.area() {
            let levels = [area.min(), area.max()].map(|corner| corner.level as u8);
            bytes.splice(size.cell_count()..size.cell_count(), levels);
        }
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
        let (area, known) = read_cells(decoder, size).ok_or_else(|| {
            de::Error::custom(format_args!(
                "the discovered cells are damaged, or are not those of a {size} map"
            ))
        })?;
        Ok(Self::from_cells(size, area, known))
    }
}

/// The storeys that `source` holds, and what is known of each of their cells.
fn read_cells(mut source: impl Read, size: Size) -> Option<(Area, Vec<Visibility>)> {
    let mut bytes = Vec::new();
    source.by_ref().take(size.cell_count() as u64 + 2).read_to_end(&mut bytes).ok()?;
    let area = match *bytes.get(size.cell_count()..)? {
        [] => size.area(),
        [low, high] if low != high => {
            size.with_levels(i32::from(low as i8)..=i32::from(high as i8)).ok()?
        }
        _ => return None,
    };
    bytes.truncate(size.cell_count());
    // One byte too many is enough to refuse it, however much more it would inflate to.
    source.take((area.cell_count() - bytes.len()) as u64 + 1).read_to_end(&mut bytes).ok()?;
    let known = bytes.iter().map(|&byte| VISIBILITIES.get(usize::from(byte)).copied());
    Some((area, known.collect::<Option<Vec<_>>>()?)).filter(|it| it.1.len() == area.cell_count())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;

    #[test]
    fn each_storey_is_discovered_and_stored_by_itself() {
        let mut discovery = Discovery::new(Size::new(3, 2).unwrap());
        let cells = [-3, 0, 2, 99].map(|level| Cell::new(1, 1).on(level));
        discovery.look([cells[2]]);
        discovery.look([cells[0], cells[3]]);
        let expected =
            [Visibility::InView, Visibility::Unseen, Visibility::Seen, Visibility::Unseen];
        assert_eq!(cells.map(|cell| discovery.at(cell)), expected);
        let text = ron::to_string(&discovery).unwrap();
        assert_eq!(ron::from_str::<Discovery>(&text).unwrap(), discovery);
    }

    #[test]
    fn stored_levels_past_the_limits_or_without_their_cells_are_refused() {
        let size = Size::new(1, 1).unwrap();
        assert!(read_cells(&[1, 0, 1, 2][..], size).is_some());
        for bytes in [&[1, 0, 99, 2][..], &[1, 0, 2, 2], &[1, 0, 1, 2, 2], &[1, 0, 0], &[1, 0]] {
            assert!(read_cells(bytes, size).is_none(), "{bytes:?}");
        }
    }
}
