//! From a dungeon to the file.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use glam::DVec2;

use super::barriers::{Barriers, is_barred, is_seen_past};
use super::lights;
use super::schema::{List, MapData, Resolution};
use crate::catalog::Fields;
use crate::dungeon::Dungeon;
use crate::file::{Batch, Encoding, FileError};
use crate::format::options::OptionError;
use crate::format::png::{MapPicture, Packing};
use crate::format::solid_cells::SolidCells;
use crate::format::storey_files::{StoreyFile, storeys};
use crate::format::{Options, Progress, Warning, WriteResult, png, secrets};
use crate::grid::{Area, Cell, Element, Grid, GridBlock, Part, Trait, Zone};
use crate::render::ImageScale;

const DEFAULT_CELL_PIXELS: u32 = 100;
/// A warning names at most this many secret doors.
const MAX_NAMED: usize = 20;

pub(super) fn write(
    dungeon: &Dungeon,
    path: &Path,
    options: &Options,
    batch: &mut Batch,
) -> WriteResult {
    let refusal = |cause| FileError::content(path, cause);
    let region = options.region_of(dungeon).map_err(refusal)?;
    let (image_scale, style) = (image_scale(options).map_err(refusal)?, png::style(options, false));

    let (whole, dungeon) = (dungeon, &secrets::at_start(dungeon));
    let grid = &secrets::with_secret_doors_walled(dungeon);
    let drawn = as_drawn(dungeon);
    let (banded, reduction) = png::fitted(&drawn, style, region, image_scale);
    let solid = SolidCells::of(dungeon);
    let files = Vec::from_iter(storeys(region).into_iter().map(|storey| {
        let picture = MapPicture::bare(&banded, storey.min().level);
        let document = map_data(&drawn, grid, &solid, storey, banded.width(), style.lighting);
        TabletopMap { document, picture }
    }));
    let written = super::FORMAT.write_storeys(&files, Encoding::Json, path, options, batch)?;
    let losses = losses(dungeon, grid, region).chain(lost_rules(whole, region));
    Ok(reduction.into_iter().chain(losses).chain(written).collect())
}

/// All but the picture, which is `width` pixels wide, for a `region` of one storey. `grid` has the
/// doors that `drawn` lacks.
fn map_data(
    drawn: &Dungeon,
    grid: &Grid,
    solid: &SolidCells,
    region: Area,
    width: u32,
    is_lit: bool,
) -> MapData {
    let barriers = Barriers { grid, catalog: drawn.catalog(), solid, region };
    MapData {
        format: 0.3,
        resolution: Resolution {
            map_origin: DVec2::ZERO.into(),
            map_size: (region.max().corner() - region.min().corner() + 1.0).into(),
            pixels_per_grid: width / region.width() as u32,
        },
        line_of_sight: barriers.walls(),
        objects_line_of_sight: barriers.objects(),
        portals: barriers.portals(),
        lights: List(lights::point_lights(drawn, region)),
        environment: Some(lights::environment(drawn.ambient(), is_lit)),
        image: None,
    }
}

pub(in crate::format) fn image_scale(options: &Options) -> Result<ImageScale, OptionError> {
    Ok(ImageScale::TopDown { cell_pixels: options.cell_pixels_or(DEFAULT_CELL_PIXELS)? })
}

/// `dungeon` without what the tabletop draws itself, or must not show.
pub(in crate::format) fn as_drawn(dungeon: &Dungeon) -> Dungeon {
    let is_drawn = |element: &Element| {
        let left_out = [Trait::Door, Trait::Figure, Trait::Secret, Trait::Trap, Trait::Marker];
        !left_out.into_iter().any(|one| element.has(one)) && !secrets::is_spawner(element)
    };
    let mut grid = secrets::with_secret_doors_walled(&secrets::at_start(dungeon));
    grid.replace(grid.area().cells(), |block| {
        let all = block.elements().map(|(zone, it)| (zone, dungeon.catalog().untrapped(it)));
        all.filter(|(_, element)| is_drawn(element)).collect::<GridBlock>()
    });
    let mut drawn = dungeon.clone();
    *drawn.grid_mut() = grid;
    drawn
}

struct TabletopMap<'a> {
    document: MapData,
    picture: MapPicture<'a>,
}

impl StoreyFile for TabletopMap<'_> {
    fn level(&self) -> i32 {
        self.picture.level()
    }

    /// The picture goes straight into the file, as the last key.
    fn encode(&self, progress: &Progress, out: &mut dyn Write) -> io::Result<()> {
        let mut head = serde_json::to_vec(&self.document)?;
        head.pop();
        out.write_all(&head)?;
        out.write_all(b",\"image\":\"")?;
        let mut text = EncoderWriter::new(out, &STANDARD);
        png::encode(&self.picture, Packing::Small, progress, &mut text)?;
        text.finish()?.write_all(b"\"}\n")
    }
}

fn lost_rules(dungeon: &Dungeon, region: Area) -> impl Iterator<Item = Warning> + use<> {
    let count = |is_meant: fn(&Element) -> bool| {
        let elements = region.cells().flat_map(|cell| dungeon.grid().block(cell).elements());
        elements.filter(|&(_, it)| it.part() == Part::ANCHOR && is_meant(it)).count()
    };
    let declared_values =
        |all: Fields| all.stored().keys().filter(|name| all.field(name).is_some()).count();
    let lost = [
        (dungeon.rules().len(), "rule"),
        (dungeon.dialogues().len(), "dialogue"),
        (dungeon.goals().len(), "goal"),
        (dungeon.holders().map(|it| declared_values(it.1)).sum(), "field value"),
        (count(|it| it.properties().starts_hidden), "hidden element"),
        (count(secrets::is_spawner), "spawner"),
        (
            count(|it| it.has(Trait::Teleporter) && it.properties().leads_to.is_some()),
            "teleporter link",
        ),
    ];
    lost.into_iter().filter_map(|(count, noun)| {
        Warning::counted("dropped", count, noun, "that the format can't hold")
    })
}

/// `walled` is the dungeon's grid without its secret doors.
fn losses(dungeon: &Dungeon, walled: &Grid, region: Area) -> impl Iterator<Item = Warning> + use<> {
    let grid = dungeon.grid();
    let (mut secret, mut low, mut open, mut locked, mut barred) = (Vec::new(), 0, 0, 0, 0);
    let is_inside = |cell: Cell, side| region.contains(cell) || region.contains(cell.step(side));
    for (cell, side, _) in grid.edges().filter(|&(cell, side, _)| is_inside(cell, side)) {
        let edge = walled.edge(cell, side);
        if secrets::has_secret_door(grid, cell, side) {
            secret.push(format!("{side} of {cell}"));
        }
        low += usize::from(is_seen_past(edge) && !edge.is_window());
        open += usize::from(edge.is_door() && !edge.is_closed() && !is_barred(walled, cell, side));
        locked += usize::from(edge.is_door() && edge.is_locked());
        barred += usize::from(is_barred(walled, cell, side));
    }
    let count = |is_meant: &dyn Fn(Zone, &Element) -> bool| {
        let elements = region.cells().flat_map(|cell| grid.block(cell).elements());
        elements.filter(|&(zone, it)| it.part() == Part::ANCHOR && is_meant(zone, it)).count()
    };
    let figures = count(&|_, it| it.has(Trait::Figure));
    let traps = count(&|_, it| it.has(Trait::Trap));
    let texts = count(&|_, it| it.properties().text.is_some());
    let glowing = count(&|zone, it| zone == Zone::Bottom && it.light().is_some());
    let games = &dungeon.details().games;
    let entries = BTreeMap::from_iter(games.counts().map(|it| (it.noun, it.count)));
    let mut pins = BTreeMap::new();
    for pin in games.pins().filter(|pin| region.contains(pin.cell)) {
        *pins.entry(pin.noun).or_default() += 1;
    }
    let notes = dungeon.notes().iter().filter(|note| region.contains(note.cell)).count();
    let rooms = dungeon.room_labels().iter().filter(|it| region.contains(it.cell)).count();
    let more = if secret.len() > MAX_NAMED { " and more" } else { "" };
    let named = secret[..secret.len().min(MAX_NAMED)].join(", ");
    let walled_up = format!("into wall: {named}{more}");
    let unheld = "that the format can't hold";
    let changed = [
        Warning::counted("turned", secret.len(), "secret door", &walled_up),
        Warning::counted("turned", low, "low wall", "into window, so as not to block sight"),
        Warning::counted("turned", barred, "barred door", "into window, so as not to block sight"),
        Warning::counted("closed", open, "open door", "so that no tabletop sees a window"),
    ];
    let dropped = [("lock", locked), ("figure", figures), ("trap", traps)].into_iter();
    let dropped = dropped.chain(entries).chain([("note", notes)]).chain(pins);
    let dropped =
        dropped.map(move |(noun, count)| Warning::counted("dropped", count, noun, unheld));
    let rest = [
        Warning::counted("dropped", texts, "text", "of signs or chests"),
        Warning::counted("dropped", rooms, "room label", unheld),
        Warning::counted("dropped", dungeon.routes().len(), "route", unheld),
        dungeon.details().tracing.as_ref().map(|_| {
            Warning::new("drew the map anew, without the imported picture that it was traced from")
        }),
        Warning::counted("left", glowing, "glowing cell", "in the picture only, giving no light"),
    ];
    changed.into_iter().chain(dropped).chain(rest).flatten()
}
