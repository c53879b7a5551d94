//! Godot 4 scenes, with their tileset and scripts. Bodies, navigation and sorting are on the plan,
//! where a cell lies whatever its height; only pictures and lights are lifted. `docs/godot.md` has
//! the rules.

mod actors;
mod earlier;
mod fields;
mod layers;
mod lighting;
mod navigation;
mod objects;
mod physics;
mod plane;
mod rough_edges;
mod routes;
mod scene;
mod sheets;
mod sprites;
mod text;
mod tileset;
mod walkways;

use std::path::Path;

use super::export::Export;
use super::{Format, Setting};
use crate::file::{Batch, Cancelled, Cause, Encoding, FileError};
use crate::render::View;
use scene::Scene;
use sheets::Sheets;
use text::Resources;
use tileset::Tileset;

pub(super) const FORMAT: Format =
    Format::new("tscn", "Godot 4 scene", &["tscn"]).drawing(&[Setting::View], write).with_links();

macro_rules! script {
    ($stem:literal) => {
        ($stem, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/godot/", $stem, ".gd")))
    };
}

#[derive(Debug, thiserror::Error)]
enum SceneError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(
        "it was not written: its tiles would pass the limit of {} million pixels",
        Sheets::MAX_PIXELS >> 20
    )]
    TooManyPixels,
    #[error(
        "it was not written: a picture's frames would pass {} pixels each way",
        Sheets::MAX_SIDE
    )]
    PictureTooLarge,
    #[error("it was not written: one picture is placed in more than the limit of {0} ways")]
    TooManyUses(usize),
}

impl SceneError {
    fn of(self, path: &Path) -> FileError {
        match self {
            Self::Cancelled(_) => FileError::new(path, Cause::Cancelled),
            cause => FileError::content(path, cause),
        }
    }
}

fn write(export: &mut Export) -> Result<(), FileError> {
    let (levels, options, stem) = (export.levels, export.options, export.stem());
    let batch = &mut export.batch;
    let map_script = add_script(batch, script!("undercroft_map"))?;
    add_script(batch, script!("undercroft_walker"))?;

    // Godot gives all layers of a tileset one size of cell.
    let mut tilesets = Vec::<Tileset>::new();
    for (nth, level) in levels.iter().enumerate() {
        let (dungeon, warning) = rough_edges::within(&level.dungeon, rough_edges::MAX_ROUGH_EDGES);
        export.warnings.levels[nth].extend(warning);
        let dungeon = &*dungeon;
        let own_view = if dungeon.is_orthogonal() { View::TopDown } else { View::Isometric };
        let plane = plane::Plane::new(dungeon, options.view.unwrap_or(own_view));
        let at = tilesets.iter().position(|it| it.fits(plane)).unwrap_or_else(|| {
            let name = match tilesets.is_empty() {
                true => format!("{stem}-tiles"),
                false => format!("{stem}-tiles-{}x{}", plane.cell().x, plane.cell().y),
            };
            tilesets.push(Tileset::claim(batch, &name, plane, levels));
            tilesets.len() - 1
        });
        let (uid, warning) = earlier::keep_edits(batch, &level.path)?;
        export.warnings.levels[nth].extend(warning);
        if options.is_dry_run {
            continue;
        }
        let (tileset, progress) = (&mut tilesets[at], options.progress.part(nth, levels.len()));
        let mut scene = Scene::new(dungeon, plane, tileset);
        scene.build(&map_script, &progress).map_err(|error| error.of(&level.path))?;
        let Scene { mut resources, nodes, .. } = scene;
        tileset.name_sheets(batch, &mut resources);
        let text = Resources::scene(&resources, uid.as_deref(), &nodes);
        drop((resources, nodes));
        let text = Encoding::Scene.with_checksum(&level.path, text.as_bytes());
        batch.write(&level.path, |out| out.write_all(&text))?;
    }
    tilesets.iter_mut().try_for_each(|tileset| tileset.write(batch, &options.progress))
}

/// Gives the name of its file.
fn add_script(batch: &mut Batch, (stem, source): (&str, &str)) -> Result<String, FileError> {
    let name = batch.claim_stem(stem, &[("gd", Encoding::Script)], |_| false) + ".gd";
    // A checkout on Windows may have changed its line ends.
    batch.generate(&name, Encoding::Script, |out| {
        out.write_all(source.replace('\r', "").as_bytes())
    })?;
    Ok(name)
}
