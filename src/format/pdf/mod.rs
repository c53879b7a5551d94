//! PDF: each storey's plan on one page with its key, or a battle mat.

mod content;
mod fonts;
mod objects;
mod text;

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Filter, Name, Rect, Ref, TextStr};

use super::Setting::{Labels, Light, Mat, Painted, Paper, Player, Region, Storey};
use super::options::OptionError;
use super::plan::FloorPlan;
use super::plan::battle_mat::BattleMat;
use super::plan::canvas::Page;
use super::plan::page_layout::{PrintedPlan, paginate};
use super::{Format, Options, Progress, Warning, WriteResult};
use crate::dungeon::Dungeon;
use crate::file::{Batch, FileError};
use content::Resources;
use objects::ObjectWriter;

/// Below this many points, which is a millimetre, a cell's symbol can't be made out.
const MIN_CELL: f64 = 2.83;
const JPEG_QUALITY: u8 = 88;
/// Pages that take more [effort](Page::effort) than this in all are compressed quickly, not well.
const MAX_EFFORT_FOR_SMALL_FILE: usize = 50;

pub(super) const FORMAT: Format = Format::new("pdf", "PDF plan or battle mat", &["pdf"])
    .drawing(&[Mat, Paper, Storey, Painted, Light, Labels, Region, Player], |export| {
        export.each(write)
    });

fn write(dungeon: &Dungeon, path: &Path, options: &Options, batch: &mut Batch) -> WriteResult {
    let refusal = |cause| FileError::content(path, cause);
    if options.light.is_some() && !options.painted {
        return Err(refusal(OptionError::GoesWith(options.name(Light), options.name(Painted))));
    }
    let plans = FloorPlan::all(dungeon, options).map_err(refusal)?;
    let (mut prints, mut mats, mut warnings) = (Vec::new(), Vec::new(), plans[0].warnings());
    if options.is_mat() {
        mats = BattleMat::all(&plans, options).map_err(|cause| FileError::content(path, cause))?;
    } else {
        prints = paginate(&plans, options.paper.unwrap_or_default());
        let region = options.name(Region);
        let tiny = format!(
            "its cells are under a millimetre wide; {region} prints a part of the map larger"
        );
        warnings.extend((prints[0].cell_side() < MIN_CELL).then(|| Warning::new(tiny)));
    }
    let keyed = mats.iter().map(|mat| &mat.guide).chain(&prints);
    let added = keyed.map(|print| print.page_count() - 1).sum();
    warnings.extend(Warning::counted("added", added, "page", "for the rest of the key"));

    let pages = mats.iter().flat_map(BattleMat::pages);
    let pages = Vec::from_iter(pages.chain(prints.iter().flat_map(PrintedPlan::pages)));
    let (title, mut resources) = (crate::font::printable(dungeon.name()), Resources::default());
    batch.write(path, |out| encode(out, &title, &pages, &mut resources, &options.progress))?;
    warnings.extend(resources.fonts.warning());
    Ok(warnings)
}

fn encode(
    out: &mut dyn Write,
    title: &str,
    pages: &[Page],
    resources: &mut Resources,
    progress: &Progress,
) -> io::Result<()> {
    let mut pdf = ObjectWriter::new(out)?;
    let [catalog, tree, info, fonts, forms] = [(); 5].map(|()| pdf.new_id());
    let (effort, mut done) = (pages.iter().map(|page| page.effort).sum(), 0);
    let compression = if effort > MAX_EFFORT_FOR_SMALL_FILE {
        Compression::fast()
    } else {
        Compression::default()
    };
    let mut kids = Vec::new();
    for page in pages {
        let [id, content] = [(); 2].map(|()| pdf.new_id());
        let share = progress.portion(done..done + page.effort, effort);
        pdf.stream(content, compression, |out| content::write(out, page, resources, &share))?;
        let art = page.art.as_ref().map(|art| embed(&mut pdf, &(art.render)())).transpose()?;
        pdf.object(id, |chunk| {
            let mut entry = chunk.page(id);
            entry.media_box(Rect::new(0.0, 0.0, page.size.width as f32, page.size.height as f32));
            let mut resources = entry.parent(tree).contents(content).resources();
            resources.pair(Name(b"Font"), fonts);
            // A painted sheet has no symbols.
            match art {
                Some(art) => _ = resources.x_objects().pair(Name(content::ART.as_bytes()), art),
                None => _ = resources.pair(Name(b"XObject"), forms),
            }
        })?;
        kids.push(id);
        done += page.effort;
        progress.report(done, effort)?;
    }
    resources.fonts.embed(&mut pdf, fonts)?;
    resources.embed_symbols(&mut pdf, forms)?;
    pdf.object(tree, |chunk| _ = chunk.pages(tree).count(kids.len() as i32).kids(kids))?;
    pdf.object(info, |chunk| {
        let mut entry = chunk.indirect(info).start::<DocumentInfo>();
        entry.title(TextStr(title)).creator(TextStr("undercroft"));
    })?;
    pdf.object(catalog, |chunk| {
        let mut entry = chunk.indirect(catalog).start::<Catalog>();
        // Viewers that heed it print an inch as an inch, without fitting the page to the paper.
        entry.pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    })?;
    pdf.finish(catalog, info)
}

fn embed(pdf: &mut ObjectWriter, picture: &RgbImage) -> io::Result<Ref> {
    let (id, mut bytes) = (pdf.new_id(), Vec::new());
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)
        .encode_image(picture)
        .map_err(io::Error::other)?;
    pdf.object(id, |chunk| {
        let mut image = chunk.image_xobject(id, &bytes);
        image.filter(Filter::DctDecode);
        image.width(picture.width() as i32).height(picture.height() as i32).bits_per_component(8);
        image.color_space().device_rgb();
    })?;
    Ok(id)
}
