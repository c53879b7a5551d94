//! PNG: the isometric view as the window draws it, or the view from above.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use png::{ColorType, Compression, DeflateCompression, Filter};

use super::Setting::{self, CellPixels, Grid, Labels, Light, Player, Region, Scale, Storey};
use super::art_warnings::KindsInUse;
use super::options::{MAX_CELL_PIXELS, MAX_SCALE, OptionError};
use super::picture_labels::{PictureLabels, SpanCache, height_from_outside};
use super::storey_files::{StoreyFile, storeys};
use super::{Format, Options, Progress, Warning, WriteResult};
use crate::dungeon::Dungeon;
use crate::file::{Batch, Encoding, FileError};
use crate::grid::Area;
use crate::render::{BandedRenderer, ImageScale, Style, View};

/// A picture is scaled down to have at most this many pixels, and this many along a side.
const MAX_PIXELS: f64 = 64_000_000.0;
const MAX_SIDE: f64 = 16_384.0;
const DEFAULT_CELL_PIXELS: u32 = 64;

pub(super) const FORMAT: Format = Format::new("png", "PNG picture", &["png"]).drawing(
    &[Setting::View, Scale, CellPixels, Storey, Light, Grid, Labels, Region, Player],
    |export| export.each(write),
);

/// One storey with what is below it, or the whole building.
pub(super) struct MapPicture<'a> {
    pub banded: BandedRenderer<'a>,
    labels: PictureLabels,
    level: i32,
}

fn write(dungeon: &Dungeon, path: &Path, options: &Options, batch: &mut Batch) -> WriteResult {
    let refusal = |cause| FileError::content(path, cause);
    let (image_scale, region) = (
        image_scale(dungeon, options).map_err(refusal)?,
        options.region_of(dungeon).map_err(refusal)?,
    );
    let mut style = style(options, true);
    // In even light nothing is added to the user's pictures, not even a backdrop.
    style.transparent = !style.lighting && KindsInUse::of(dungeon).has_pictures();
    style.collision = !style.lighting;
    let (banded, reduction) = fitted(dungeon, style, region, image_scale);
    let pictures = MapPicture::all(dungeon, options, region, &banded);
    let written = FORMAT.write_storeys(&pictures, Encoding::Png, path, options, batch)?;
    Ok(reduction.into_iter().chain(written).collect())
}

impl<'a> MapPicture<'a> {
    /// One for each storey of `region`, all framed as `whole` is. In isometric, the whole building
    /// comes first, unless only some of its storeys are wanted.
    pub fn all(
        dungeon: &Dungeon,
        options: &Options,
        region: Area,
        whole: &BandedRenderer<'a>,
    ) -> Vec<Self> {
        let grid = dungeon.grid();
        let is_building =
            !whole.is_top_down() && options.storey.is_none() && region.levels() == grid.levels();
        let building = is_building.then(|| {
            let labels = options.labels_in(dungeon, region).into_iter();
            let labels = labels
                .filter_map(|it| height_from_outside(grid, it.cell).map(|height| (it, height)));
            Self { labels: PictureLabels::new(labels, whole), banded: whole.clone(), level: 0 }
        });
        let storeys = storeys(region).into_iter().filter(|_| grid.has_storeys() || !is_building);
        let storeys = storeys.map(|area| {
            let labels = options.labels_in(dungeon, area).into_iter();
            let labels = labels.map(|it| (it.clone(), grid.floor_height(it.cell)));
            Self {
                labels: PictureLabels::new(labels, whole),
                ..Self::bare(whole, area.min().level)
            }
        });
        building.into_iter().chain(storeys).collect()
    }

    /// The storey on `level`, with no labels.
    pub fn bare(whole: &BandedRenderer<'a>, level: i32) -> Self {
        Self { banded: whole.clone().up_to(level), labels: PictureLabels::default(), level }
    }

    /// Its pixels from top to bottom, in bands of its whole width.
    pub fn bands(&self) -> impl ExactSizeIterator<Item = Vec<[u8; 4]>> {
        let (width, mut top, mut cache) = (self.banded.width() as usize, 0, SpanCache::default());
        self.banded.bands().map(move |band| {
            let mut pixels = band.into_pixels();
            self.labels.draw(&mut pixels, width, top, &mut cache);
            top += pixels.len() / width;
            pixels
        })
    }
}

impl StoreyFile for MapPicture<'_> {
    fn level(&self) -> i32 {
        self.level
    }

    fn encode(&self, progress: &Progress, out: &mut dyn Write) -> io::Result<()> {
        encode(self, Packing::Quick, progress, out)
    }
}

/// `is_lit` is what holds unless `options` says otherwise.
pub(super) fn style(options: &Options, is_lit: bool) -> Style {
    let mut style = Style::default();
    style.lighting = options.light.unwrap_or(is_lit);
    style.grid = options.grid;
    style
}

/// A renderer within the limits, and a warning if it had to be scaled down. It frames `region` on
/// all storeys, so that their pictures line up.
pub(super) fn fitted(
    dungeon: &Dungeon,
    style: Style,
    region: Area,
    image_scale: ImageScale,
) -> (BandedRenderer<'_>, Option<Warning>) {
    let region = region.through(dungeon.grid().levels());
    let banded = BandedRenderer::new(dungeon, style, region, image_scale);
    let (width, height) = (f64::from(banded.width()), f64::from(banded.height()));
    let fitting = (MAX_PIXELS / (width * height)).sqrt().min(MAX_SIDE / width.max(height));
    if fitting >= 1.0 {
        return (banded, None);
    }
    let banded = BandedRenderer::new(dungeon, style, region, image_scale.reduced(fitting));
    let warning = Warning::new(format_args!(
        "a picture of {width}×{height} pixels is past the limit of {} million, or {MAX_SIDE} \
         along a side, so it was scaled down to {}×{}",
        MAX_PIXELS / 1e6,
        banded.width(),
        banded.height()
    ));
    (banded, Some(warning))
}

/// An orthogonal map from Tiled is drawn as Tiled draws it, unless `options` says otherwise.
pub(super) fn image_scale(dungeon: &Dungeon, options: &Options) -> Result<ImageScale, OptionError> {
    let other_view = |setting, view| Err(OptionError::GoesWith(options.name(setting), view));
    let own =
        dungeon.details().tiled.as_ref().filter(|_| dungeon.is_orthogonal()).map(|it| it.grid.cell);
    let usual =
        if own.is_some() && options.scale.is_none() { View::TopDown } else { View::Isometric };
    match (options.view.unwrap_or(usual), options.scale, options.cell_pixels) {
        (View::TopDown, None, pixels)
            if let Some(cell) = own.filter(|it| pixels.is_none_or(|side| *it == [side; 2])) =>
        {
            Ok(ImageScale::Orthogonal { cell: cell.map(|side| side.min(MAX_CELL_PIXELS) as u16) })
        }
        (View::Isometric, _, Some(_)) => other_view(CellPixels, options.names.top_down),
        (View::TopDown, Some(_), _) => other_view(Scale, options.names.isometric),
        (View::Isometric, scale, None) => match scale.unwrap_or(1.0) {
            scale if (1.0 / 256.0..=MAX_SCALE).contains(&scale) => {
                Ok(ImageScale::Isometric { scale: scale.into() })
            }
            scale => Err(OptionError::Scale(options.name(Scale), scale)),
        },
        (View::TopDown, None, _) => {
            Ok(ImageScale::TopDown { cell_pixels: options.cell_pixels_or(DEFAULT_CELL_PIXELS)? })
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Packing {
    Quick,
    /// It finds the repeats in enlarged art. A harder search takes thrice as long to save a tenth.
    Small,
}

pub(super) fn encode(
    picture: &MapPicture,
    packing: Packing,
    progress: &Progress,
    out: &mut dyn Write,
) -> io::Result<()> {
    let banded = &picture.banded;
    let mut encoder = png::Encoder::new(out, banded.width(), banded.height());
    encoder.set_color(if banded.is_transparent() { ColorType::Rgba } else { ColorType::Rgb });
    match packing {
        Packing::Quick => encoder.set_compression(Compression::Fast),
        Packing::Small => {
            encoder.set_deflate_compression(DeflateCompression::Level(2));
            encoder.set_filter(Filter::Up);
        }
    }
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer_with_size(1 << 18)?;
    let bands = picture.bands();
    let count = bands.len();
    // The next band is drawn while this one is packed. Drawing stops when the channel closes.
    thread::scope(|scope| {
        let (sender, drawn) = mpsc::sync_channel(0);
        scope.spawn(move || bands.into_iter().try_for_each(|band| sender.send(band)));
        let mut line = vec![[0; 3]; banded.width() as usize];
        for (index, band) in drawn.into_iter().enumerate() {
            for row in band.chunks(line.len()) {
                if banded.is_transparent() {
                    rows.write_all(row.as_flattened())?;
                    continue;
                }
                for (rgb, &[red, green, blue, _]) in line.iter_mut().zip(row) {
                    *rgb = [red, green, blue];
                }
                rows.write_all(line.as_flattened())?;
            }
            progress.report(index + 1, count)?;
        }
        io::Result::Ok(())
    })?;
    rows.finish()?;
    Ok(writer.finish()?)
}
