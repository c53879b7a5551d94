//! Universal VTT: a picture from above, with walls, doors and lights for a virtual tabletop.

mod barriers;
mod bending;
mod lights;
mod read;
mod schema;
mod snapping;
mod write;

use super::Format;
use super::Setting::{CellPixels, Grid, Light, Player, Region, Storey};
#[cfg(feature = "app")]
pub(super) use write::{as_drawn, image_scale};

pub(super) const FORMAT: Format =
    Format::new("uvtt", "Universal VTT", &["dd2vtt", "uvtt", "df2vtt", "json"])
        .reading(&["resolution"], read::read)
        .drawing(&[CellPixels, Storey, Light, Grid, Region, Player], |export| {
            export.each(write::write)
        });
