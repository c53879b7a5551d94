//! PDF: the plan on one page with its key, or a battle mat.

mod content;
mod fonts;

use std::io::{self, Write};
use std::path::Path;

use flate2::write::ZlibEncoder;
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::Setting::{Mat, Paper, Player, Region};
use super::plan::FloorPlan;
use super::plan::battle_mat::BattleMat;
use super::plan::drawing::Page;
use super::{Format, Options, Progress, Warning, WriteResult};
use crate::dungeon::Dungeon;
use crate::file::FileError;
use fonts::Fonts;

/// Below this many points, which is a millimetre, a cell's symbol can't be made out.
const MIN_CELL: f64 = 2.83;

pub(super) const FORMAT: Format = Format::new("pdf", "PDF plan or battle mat", &["pdf"])
    .drawing(&[Mat, Paper, Region, Player], write);

fn write(dungeon: &Dungeon, path: &Path, options: &Options) -> WriteResult {
    let plan = FloorPlan::new(dungeon, options).map_err(|cause| FileError::content(path, cause))?;
    let (paper, mut warnings) = (options.paper.unwrap_or_default(), plan.warnings());
    let mat = options.mat.then(|| BattleMat::new(&plan, options)).transpose();
    let mat = mat.map_err(|cause| FileError::content(path, cause))?;
    let plans = mat.as_ref().map(BattleMat::guide).unwrap_or_else(|| {
        let print = plan.paginate(paper);
        let region = options.name(Region);
        let tiny = format!(
            "its cells are under a millimetre wide; {region} prints a part of the map larger"
        );
        warnings.extend((print.side < MIN_CELL).then(|| Warning::new(tiny)));
        print.pages
    });
    warnings.extend(Warning::counted("added", plans.len() - 1, "page", "for the rest of the key"));

    let count = plans.len() + mat.as_ref().map_or(0, |mat| mat.sheets().len());
    let pages = mat.iter().flat_map(BattleMat::sheets).chain(plans);
    let mut fonts = Fonts::default();
    let write = |out: &mut dyn Write| {
        out.write_all(&encode(&plan.title(), pages, count, &mut fonts, &options.progress)?)
    };
    options.batch(path)?.commit(write)?;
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
        let mut entry = pdf.page(id);
        entry.media_box(Rect::new(0.0, 0.0, page.size.width as f32, page.size.height as f32));
        entry.parent(tree).contents(content).resources().pair(Name(b"Font"), font_list);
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

fn stream(pdf: &mut Pdf, id: Ref, bytes: &[u8]) -> io::Result<()> {
    pdf.stream(id, &deflated(bytes)?).filter(Filter::FlateDecode);
    Ok(())
}

fn deflated(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packer = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(bytes)?;
    packer.finish()
}
