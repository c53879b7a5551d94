//! A small picture of what an export will be, for the editor's dialog.

mod page_raster;

use image::{RgbaImage, imageops};

use super::plan::FloorPlan;
use super::plan::battle_mat::BattleMat;
use super::plan::page_layout::{PrintedPlan, paginate};
use super::png::MapPicture;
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
        // The first picture, and how large and how many the real ones are.
        let banded = |dungeon, is_lit, image_scale: ImageScale, options: &Options| {
            let (style, framed) =
                (png::style(options, is_lit), region.through(Dungeon::grid(dungeon).levels()));
            let (whole, _) = png::fitted(dungeon, style, region, image_scale);
            let unlimited = BandedRenderer::new(dungeon, style, framed, image_scale);
            let share = fitting([unlimited.width(), unlimited.height()].map(f64::from), room);
            let small =
                BandedRenderer::new(dungeon, style, framed, image_scale.reduced(share.min(1.0)));
            let all = MapPicture::all(dungeon, options, region, &small);
            let bytes = all.first()?.bands().flatten().flatten().collect();
            let picture = RgbaImage::from_raw(small.width(), small.height(), bytes)?;
            Some((
                picture,
                in_files(format!("{}×{} pixels", whole.width(), whole.height()), all.len()),
            ))
        };
        let unlabelled = &Options { labels: Some(false), ..options.clone() };
        let (picture, measure) = if is(png::FORMAT) {
            banded(dungeon, true, png::image_scale(dungeon, options).ok()?, options)?
        } else if is(uvtt::FORMAT) {
            banded(&uvtt::as_drawn(dungeon), false, uvtt::image_scale(options).ok()?, unlabelled)?
        } else if is(svg::FORMAT) {
            let plans = FloorPlan::all(dungeon, options).ok()?;
            (
                page_raster::picture(&PrintedPlan::on_one_page(plans.first()?).page(0), room)?,
                in_files(cells, plans.len()),
            )
        } else if is(pdf::FORMAT) {
            let (page, measure) = printed(&FloorPlan::all(dungeon, options).ok()?, options, room)?;
            match options.painted {
                true => (
                    banded(dungeon, false, ImageScale::TopDown { cell_pixels: 256 }, options)?.0,
                    measure,
                ),
                false => (page, measure),
            }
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
            (banded(dungeon, false, image_scale, unlabelled)?.0, cells)
        };
        Some(Preview { picture: shrunk(picture, room), measure })
    }
}

fn in_files(measure: String, count: usize) -> String {
    if count > 1 { format!("{measure}, in each of {count} files") } else { measure }
}

/// The first page of the plans, or the guide to the first mat.
fn printed(plans: &[FloorPlan], options: &Options, room: [u32; 2]) -> Option<(RgbaImage, String)> {
    if !options.is_mat() {
        let prints = paginate(plans, options.paper.unwrap_or_default());
        let count = prints.iter().map(PrintedPlan::page_count).sum();
        return Some((
            page_raster::picture(&prints.first()?.page(0), room)?,
            counted(count, "page"),
        ));
    }
    let mats = BattleMat::all(plans, options).ok()?;
    let sheets = counted(mats.iter().map(BattleMat::sheet_count).sum(), "sheet");
    let guides = if mats.len() > 1 { "a guide to each storey" } else { "this guide" };
    Some((
        page_raster::picture(&mats.first()?.guide_page(), room)?,
        format!("{sheets}, and {guides}"),
    ))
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
