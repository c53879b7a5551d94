//! The size of cell that a view is baked and drawn at: its dungeon's, a half or a quarter of that
//! from far away, and more from close by where the user's pictures have more to show.

use super::camera::Framing;
use super::projection::{Lens, Projection};
use crate::dungeon::{CellSize, Dungeon};

impl Framing {
    /// The same picture, from a canvas that suits `dungeon` at this zoom.
    pub(super) fn resolved_for(self, dungeon: &Dungeon) -> Self {
        let lens = self.projection.lens;
        let width = baked_width(dungeon, lens.diamond_width() * self.zoom as f32);
        self.through(lens.with_diamond_width(width))
    }

    fn through(self, lens: Lens) -> Self {
        let factor = f64::from(lens.scale()) / f64::from(self.projection.lens.scale());
        let projection = Projection { lens, ..self.projection };
        Self { projection, origin: self.origin * factor, zoom: self.zoom / factor, ..self }
    }
}

/// The width of diamond to bake at, for one that is shown `wanted` pixels wide. There are few such
/// widths, so that zooming bakes little.
pub(super) fn baked_width(dungeon: &Dungeon, wanted: f32) -> f32 {
    let (own, detail) = (dungeon.cell_size().width(), dungeon.catalog().detail());
    let native = detail.widths.iter().map(|&width| width.min(CellSize::MAX_WIDTH));
    let finest = native.clone().fold(own, u32::max) as f32;
    // Box models are too coarse to bake smaller unless the dungeon asks for it.
    let least = own.min(CellSize::default().width()) as f32;
    let doublings = (-4..8).map(|times| own as f32 * 2f32.powi(times));
    let widths = doublings.chain(native.map(|width| width as f32));
    let enough = widths.filter(|width| (least.max(wanted * 0.999)..=finest).contains(width));
    enough.reduce(f32::min).unwrap_or_else(|| match detail.has_smooth {
        // Painted art is enlarged as it is baked, since the last scaling keeps pixels square.
        true => {
            finest
                * (wanted.min(CellSize::MAX_WIDTH as f32) / finest).log2().floor().max(0.0).exp2()
        }
        false => finest,
    })
}
