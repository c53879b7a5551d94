//! Sample maps for the tests of other modules.

use crate::dungeon::Dungeon;

/// The map in a folder of `tests/samples/tiled`.
pub fn tiled(case: &str) -> Dungeon {
    let path = format!("{}/tests/samples/tiled/{case}/map.tmx", env!("CARGO_MANIFEST_DIR"));
    super::read(path).unwrap().dungeon
}
