//! PDF: each storey's plan on one page with its key, or a battle mat.

mod content;
mod fonts;

use std::io::{self, Write};
use std::path::Path;

use flate2::write::ZlibEncoder;
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::Setting::{Labels, Light, Mat, Painted, Paper, Player, Region, Storey};
use super::options::OptionError;
use super::plan::FloorPlan;
use super::plan::battle_mat::BattleMat;
use super::plan::drawing::Page;
use super::plan::page_layout::paginate;
use super::{Format, Options, Progress, Warning, WriteResult};
use crate::dungeon::Dungeon;
use crate::file::{Batch, FileError};
use fonts::Fonts;

/// Below this many points, which is a millimetre, a cell's symbol can't be made out.
const MIN_CELL: f64 = 2.83;
const JPEG_QUALITY: u8 = 88;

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
    let mats = if options.is_mat() { BattleMat::all(&plans, options) } else { Ok(Vec::new()) };
    let (mats, mut warnings) =
        (mats.map_err(|cause| FileError::content(path, cause))?, plans[0].warnings());
    let mut keyed = Vec::from_iter(mats.iter().map(BattleMat::guide));
    if !options.is_mat() {
        let prints = paginate(&plans, options.paper.unwrap_or_default());
        let region = options.name(Region);
        let tiny = format!(
            "its cells are under a millimetre wide; {region} prints a part of the map larger"
        );
        warnings.extend((prints[0].side < MIN_CELL).then(|| Warning::new(tiny)));
        keyed.extend(prints.into_iter().map(|print| print.pages));
    }
    let keyed_count: usize = keyed.iter().map(Vec::len).sum();
    warnings.extend(Warning::counted(
        "added",
        keyed_count - keyed.len(),
        "page",
        "for the rest of the key",
    ));

    let count = keyed_count + mats.iter().map(|mat| mat.sheets().len()).sum::<usize>();
    let pages = keyed.into_iter().enumerate();
    let pages = pages.flat_map(|(nth, pages)| {
        mats.get(nth).into_iter().flat_map(BattleMat::sheets).chain(pages)
    });
    let (title, mut fonts) = (crate::font::printable(dungeon.name()), Fonts::default());
    let write = |out: &mut dyn Write| {
        out.write_all(&encode(&title, pages, count, &mut fonts, &options.progress)?)
    };
    batch.write(path, write)?;
    warnings.extend(fonts.warning());
    Ok(warnings)
}

fn encode(
    title: &str,
    pages: impl Iterator<Item = Page>,
    count: usize,
    fonts: &mut Fonts,
    progress: &Progress,
) -> io::Result<Vec<u8>> {
    let (mut pdf, mut ids) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info, font_list] = [(); 4].map(|()| ids.bump());
    let mut kids = Vec::new();
    for page in pages {
        let [id, content] = [(); 2].map(|()| ids.bump());
        stream(&mut pdf, content, &content::of(&page, fonts))?;
        let art =
            page.art.as_ref().map(|art| embed(&mut pdf, ids.bump(), &art.picture)).transpose()?;
        let mut entry = pdf.page(id);
        entry.media_box(Rect::new(0.0, 0.0, page.size.width as f32, page.size.height as f32));
        let mut resources = entry.parent(tree).contents(content).resources();
        resources.pair(Name(b"Font"), font_list);
        if let Some(art) = art {
            resources.x_objects().pair(content::ART, art);
        }
        resources.finish();
        entry.finish();
        kids.push(id);
        progress.report(kids.len(), count)?;
    }
    fonts.embed(&mut pdf, font_list, &mut ids)?;
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("undercroft"));
    // Viewers that heed it print an inch as an inch, without fitting the page to the paper.
    pdf.catalog(catalog)
        .pages(tree)
        .viewer_preferences()
        .pair(Name(b"PrintScaling"), Name(b"None"));
    Ok(pdf.finish())
}

fn embed(pdf: &mut Pdf, id: Ref, picture: &RgbImage) -> io::Result<Ref> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)
        .encode_image(picture)
        .map_err(io::Error::other)?;
    let mut image = pdf.image_xobject(id, &bytes);
    image.filter(Filter::DctDecode);
    image.width(picture.width() as i32).height(picture.height() as i32).bits_per_component(8);
    image.color_space().device_rgb();
    Ok(id)
}

fn stream(pdf: &mut Pdf, id: Ref, bytes: &[u8]) -> io::Result<()> {
    pdf.stream(id, &deflated(bytes)?).filter(Filter::FlateDecode);
    Ok(())
}

fn deflated(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packer = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(bytes)?;
    packer.finish()
}
