//! A small picture of what an export will be, for the editor's dialog.

mod page_raster;

use image::{RgbaImage, imageops};

use super::plan::FloorPlan;
use super::plan::battle_mat::BattleMat;
use super::{Format, Options, grid_json, pdf, png, secrets, svg, uvtt};
use crate::dungeon::Dungeon;
use crate::render::{BandedRenderer, ImageScale, View};
use crate::words::counted;

pub(crate) struct Preview {
    pub picture: RgbaImage,
    /// How large the real thing is.
    pub measure: String,
}

impl Format {
    /// What it would make of `dungeon`, in at most `room` pixels, unless it would refuse.
    pub(crate) fn preview(
        &self,
        dungeon: &Dungeon,
        options: &Options,
        room: [u32; 2],
    ) -> Option<Preview> {
        let dungeon = &*secrets::visible(dungeon, options).ok()?.0;
        let (region, is) =
            (options.region_of(dungeon).ok()?, |other: Self| self.name == other.name);
        let cells = format!("{}×{} cells", region.width(), region.height());
        let banded = |dungeon, is_lit, image_scale: ImageScale| {
            let style = png::style(options, is_lit);
            let (whole, _) = png::fitted(dungeon, style, region, image_scale);
            let unlimited = BandedRenderer::new(dungeon, style, region, image_scale);
            let share = fitting([unlimited.width(), unlimited.height()].map(f64::from), room);
            let small =
                BandedRenderer::new(dungeon, style, region, image_scale.reduced(share.min(1.0)));
            let bytes = small.bands().flat_map(|band| band.rgba().to_vec()).collect();
            let picture = RgbaImage::from_raw(small.width(), small.height(), bytes)?;
            Some((picture, format!("{}×{} pixels", whole.width(), whole.height())))
        };
        let (picture, measure) = if is(png::FORMAT) {
            banded(dungeon, true, png::image_scale(dungeon, options).ok()?)?
        } else if is(uvtt::FORMAT) {
            banded(&uvtt::as_drawn(dungeon), false, uvtt::image_scale(options).ok()?)?
        } else if is(svg::FORMAT) {
            let (page, _) = FloorPlan::new(dungeon, options).ok()?.single_page();
            (page_raster::picture(&page, room)?, cells)
        } else if is(pdf::FORMAT) {
            printed(&FloorPlan::new(dungeon, options).ok()?, options, room)?
        } else if is(grid_json::FORMAT) {
            let squares = grid_json::picture(dungeon);
            let times =
                fitting([squares.width(), squares.height()].map(f64::from), room).max(1.0) as u32;
            let (width, height) = (squares.width() * times, squares.height() * times);
            (imageops::resize(&squares, width, height, imageops::Nearest), cells)
        } else {
            let image_scale = match options.view.unwrap_or_default() {
                View::Isometric => ImageScale::Isometric { scale: 1.0 },
                View::TopDown => ImageScale::TopDown { cell_pixels: 32 },
            };
            (banded(dungeon, false, image_scale)?.0, cells)
        };
        Some(Preview { picture: shrunk(picture, room), measure })
    }
}

/// The first page of a plan, or the guide to a mat.
fn printed(plan: &FloorPlan, options: &Options, room: [u32; 2]) -> Option<(RgbaImage, String)> {
    let paper = options.paper.unwrap_or_default();
    let (sheets, pages) = match options.mat {
        true => BattleMat::new(plan, options).map(|mat| (mat.sheets().len(), mat.guide())).ok()?,
        false => (0, plan.paginate(paper).pages),
    };
    let measure = match sheets {
        0 => counted(pages.len(), "page"),
        _ => format!("{}, and this guide", counted(sheets, "sheet")),
    };
    Some((page_raster::picture(pages.first()?, room)?, measure))
}

/// The scale at which something of `size` just fits `room`.
fn fitting([width, height]: [f64; 2], room: [u32; 2]) -> f64 {
    (f64::from(room[0]) / width).min(f64::from(room[1]) / height)
}

/// A large map is too large even at one pixel a cell.
fn shrunk(picture: RgbaImage, room: [u32; 2]) -> RgbaImage {
    let size = [picture.width(), picture.height()].map(f64::from);
    let share = fitting(size, room);
    let [width, height] = size.map(|side| ((side * share) as u32).max(1));
    if share < 1.0 { imageops::thumbnail(&picture, width, height) } else { picture }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::sketch;

    #[test]
    fn every_format_has_a_preview_that_fits_and_shows_something() {
        let dungeon = Dungeon::new(sketch(&["+-+-+-+", "|. =D,|", "+-+-+-+"]));
        for format in Format::ALL.iter().filter(|it| it.is_writable()) {
            let Preview { picture, .. } =
                format.preview(&dungeon, &Options::default(), [120, 90]).unwrap();
            assert!(picture.width() <= 120 && picture.height() <= 90, "{}", format.name);
            assert!(picture.pixels().any(|it| it != picture.get_pixel(0, 0)), "{}", format.name);
        }
    }
}
