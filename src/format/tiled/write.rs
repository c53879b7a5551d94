//! Writing the levels of an export as maps, with the tilesets that they share.

use std::path::Path;

use super::export::{self, ExportError};
use super::markup::{Layout, Syntax};
use super::shared_tiles::SharedTiles;
use super::{encode, sti, types};
use crate::dungeon::Dungeon;
use crate::file::{Batch, Cause, Encoding, FileError};
use crate::format::{Export, Progress, Tiles};

pub(super) fn write(syntax: Syntax, export: &mut Export) -> Result<(), FileError> {
    let (levels, options) = (export.levels, export.options);
    let tiles = options.tiles.unwrap_or(Tiles::usual(export.format, export.is_project()));
    let [surveying, drawing, writing] = [0, 1, 2].map(|nth| options.progress.part(nth, 3));
    let dungeons =
        Vec::from_iter(levels.iter().map(|it| it.dungeon.with_art_in(&mut export.batch)));
    let (mut drafts, mut needs) = (Vec::new(), Vec::new());
    for (level, dungeon) in levels.iter().zip(&dungeons) {
        let cancelled = |_| FileError::new(&level.path, Cause::Cancelled);
        surveying.report(drafts.len(), levels.len()).map_err(cancelled)?;
        let draft = export::draft(dungeon, options.view, syntax, export.batch.folder());
        let mut draft = draft.map_err(refusal(&level.path))?;
        needs.push(draft.needs(tiles).map_err(refusal(&level.path))?);
        drafts.push(draft);
    }

    let shared =
        SharedTiles::of(&needs, tiles, syntax, export).map_err(refusal(&levels[0].path))?;
    for (nth, (atlas, set)) in shared.atlases.iter().enumerate() {
        let (batch, progress) = (&mut export.batch, drawing.part(nth, shared.atlases.len()));
        if let Some(image) = &set.image {
            batch.generate(&image.path, Encoding::Png, |out| atlas.write_png(&progress, out))?;
        }
        if let Some((name, (_, encoding))) = set.file.as_ref().zip(syntax.tileset_file()) {
            batch.generate(name, encoding, |out| {
                syntax.write(&encode::tileset_file(set), Layout::Full, out)
            })?;
        }
    }
    for (nth, (draft, tiles)) in drafts.into_iter().zip(shared.levels).enumerate() {
        let path = &levels[nth].path;
        let mut whole = draft.finish(tiles, &shared.atlases).map_err(refusal(path))?;
        export.warnings.levels[nth].append(&mut whole.warnings);
        if syntax == Syntax::Lua {
            sti::adapt(&mut whole.map);
        }
        let progress = writing.part(nth, levels.len());
        write_map(&whole, &dungeons[nth], (path, syntax), &progress, &mut export.batch)?;
    }
    Ok(())
}

fn refusal(path: &Path) -> impl Fn(ExportError) -> FileError {
    move |cause| FileError::content(path, format_args!("it was not written: {cause}"))
}

fn write_map(
    export::ExportedMap { map, project, .. }: &export::ExportedMap,
    dungeon: &Dungeon,
    (path, syntax): (&Path, Syntax),
    progress: &Progress,
    batch: &mut Batch,
) -> Result<(), FileError> {
    if let Some(project) = project {
        let stem = format!("{}-types", path.file_stem().unwrap_or_default().to_string_lossy());
        let extension = types::project::EXTENSION;
        let stem = batch.claim_stem(&stem, &[(extension, Encoding::Json)], |_| false);
        batch.generate(&format!("{stem}.{extension}"), Encoding::Json, |out| {
            Ok(serde_json::to_writer_pretty(out, project)?)
        })?;
    }
    let layout = match &dungeon.details().tiled {
        Some(source) if source.is_old_json => Layout::Old,
        Some(source) if !source.is_export => Layout::Tiled,
        _ => Layout::Full,
    };
    let folder = batch.folder().to_owned();
    batch.write(path, |out| {
        syntax.write(&encode::map(map, syntax, &folder), layout, out)?;
        Ok(progress.report(1, 1)?)
    })
}
