//! Universal VTT: a picture from above, with walls, doors and lights for a virtual tabletop.

mod lights;
mod read;
mod schema;
mod snapping;
mod write;

use super::{Format, Reader, Setting, Writer};
#[cfg(feature = "app")]
pub(super) use write::{as_drawn, sheet};

pub(super) const FORMAT: Format = Format {
    name: "uvtt",
    title: "Universal VTT",
    extensions: &["dd2vtt", "uvtt", "df2vtt", "json"],
    reader: Some(Reader { json_keys: &["resolution"], read: read::read }),
    writer: Some(Writer {
        draws_map: true,
        settings: &[
            Setting::CellPixels,
            Setting::Light,
            Setting::Grid,
            Setting::Region,
            Setting::Player,
        ],
        write: write::write,
    }),
};
