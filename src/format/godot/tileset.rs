//! The `TileSet` resource: a tile for each image, and an alternative for each way that it is used.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::plane::Plane;
use super::sheets::{SQUARE, Sheets, Slot};
use super::text::{Quoted, Resources, Section, float, vector_i};
use super::{SceneError, earlier};
use crate::file::{self, Batch, Encoding, FileError};
use crate::format::export::Level;
use crate::format::{Progress, tiled};
use crate::grid::Kind;
use crate::render::Piece;

/// Higher numbers hold the flags of a flipped tile.
const MAX_ALTERNATIVES: usize = 4096;
/// The names and the types of the custom data, in the order of [`GroundData`].
const CUSTOM_DATA: [(&str, u8); 5] =
    [("kind", 4), ("walkable", 1), ("elevation", 2), ("height", 3), ("walking_cost", 2)];

/// What a tile of the ground says of its cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct GroundData {
    pub kind: Kind,
    pub is_walkable: bool,
    pub elevation: i32,
    /// Of a figure's feet above the storey, in pixels.
    pub height: i32,
    pub walking_cost: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct TileUse {
    pub depth: i32,
    pub z: i32,
    /// Whether it has a plain material. A change of material parts a row of tiles into items, of
    /// which each can take only so many lights.
    pub has_material: bool,
    pub ground: Option<GroundData>,
}

/// The four numbers by which a layer names a tile.
pub(super) type TileId = [u16; 4];

pub(super) struct Tileset {
    stem: String,
    /// The id that Godot gave the earlier one, by which the user's scenes may know it.
    uid: Option<String>,
    plane: Plane,
    pub sheets: Sheets,
    sheet_files: BTreeMap<u16, String>,
    /// Each image's uses, with the texture origin of each, by their numbers.
    uses: FxHashMap<Slot, Vec<(IVec2, TileUse)>>,
    numbers: FxHashMap<(Slot, IVec2, TileUse), u16>,
}

impl Tileset {
    /// An empty one for `levels`, whose files are called `name` if that is free.
    pub fn claim(batch: &mut Batch, name: &str, plane: Plane, levels: &[Level]) -> Self {
        // Godot can't import a picture whose name has one of these.
        let (folder, name) = (batch.folder().to_owned(), &name.replace(['"', '\\'], "_"));
        let scenes = Vec::from_iter(levels.iter().map(|level| level.path.clone()));
        let is_needed = |stem: &str| {
            earlier::is_used_by_others(&folder, &format!("{stem}.tres"), levels)
                || tiled::is_tileset_in_use(stem, &scenes)
        };
        let stem = batch.claim_stem(
            name,
            &[("tres", Encoding::Resource), ("png", Encoding::Png)],
            is_needed,
        );
        let text = file::read_text(&folder.join(format!("{stem}.tres"))).unwrap_or_default();
        let (sheet_files, (uses, numbers)) =
            ([(0, format!("{stem}.png"))].into(), Default::default());
        let uid = earlier::uid(&text).map(str::to_owned);
        Self { stem, uid, plane, sheets: Sheets::following(&text), sheet_files, uses, numbers }
    }

    pub fn fits(&self, plane: Plane) -> bool {
        self.plane.lens == plane.lens
    }

    pub fn file_name(&self) -> String {
        format!("{}.tres", self.stem)
    }

    /// The id of a sheet's texture in a scene or in the tileset.
    pub fn texture_id(sheet: u16) -> String {
        format!("sheet_{sheet}")
    }

    pub fn tile(&mut self, piece: &Piece, usage: TileUse) -> Result<TileId, SceneError> {
        let slot = self.sheets.add(&piece.image)?;
        // Godot centres a tile's region on its cell, and then moves it by minus this.
        let half = UVec2::from(slot.size.map(u32::from)).as_ivec2() * SQUARE as i32 / 2;
        let origin = -(piece.corner - 1 + half);
        let uses = self.uses.entry(slot).or_default();
        let alternative = *self.numbers.entry((slot, origin, usage)).or_insert_with_key(|key| {
            uses.push((origin, key.2.clone()));
            uses.len() as u16 - 1
        });
        if uses.len() > MAX_ALTERNATIVES {
            return Err(SceneError::TooManyUses(MAX_ALTERNATIVES));
        }
        Ok([slot.sheet, slot.at[0], slot.at[1], alternative])
    }

    /// Gives every sheet so far a file, and names those in `resources`.
    pub fn name_sheets(&mut self, batch: &mut Batch, resources: &mut Resources) {
        for sheet in self.sheets.numbers() {
            let name = self.sheet_files.entry(sheet).or_insert_with(|| {
                let stem = format!("{}-sheet-{}", self.stem, sheet + 1);
                batch.claim_stem(&stem, &[("png", Encoding::Png)], |_| false) + ".png"
            });
            resources.file(&Self::texture_id(sheet), "Texture2D", name);
        }
    }

    pub fn write(&mut self, batch: &mut Batch, progress: &Progress) -> Result<(), FileError> {
        let (mut resources, mut body) = (Resources::default(), String::new());
        self.name_sheets(batch, &mut resources);
        let material = resources.inner("CanvasItemMaterial", "plain", |_| ());
        let mut set = Section::new(&mut body, "resource");
        let is_isometric = !self.plane.lens.is_top_down();
        set.set_if(is_isometric, "tile_shape", 1).set_if(is_isometric, "tile_layout", 5);
        set.set("tile_size", vector_i(self.plane.cell().as_ivec2()));
        for (nth, (name, holds)) in CUSTOM_DATA.into_iter().enumerate() {
            set.set(format_args!("custom_data_layer_{nth}/name"), Quoted(name));
            set.set(format_args!("custom_data_layer_{nth}/type"), holds);
        }
        for sheet in self.sheets.numbers() {
            let source = resources.inner("TileSetAtlasSource", sheet, |source| {
                self.describe_sheet(sheet, &material, source);
            });
            set.set(format_args!("sources/{sheet}"), source);
            batch.generate(&self.sheet_files[&sheet], Encoding::Png, |out| {
                progress.report(1, 1)?;
                self.sheets.write_png(sheet, out)
            })?;
        }
        // Godot would drop comments, and keeps metadata.
        set.set("metadata/undercroft_tiles", format_args!("\"\n{}\"", self.sheets.records()));
        let uid = self.uid.as_ref().map(|it| format!(" uid=\"{it}\"")).unwrap_or_default();
        let header = format!("[gd_resource type=\"TileSet\" format=3{uid}]\n");
        let text = resources.document(&header, &body);
        batch.generate(&self.file_name(), Encoding::Resource, |out| out.write_all(text.as_bytes()))
    }

    fn describe_sheet(&self, sheet: u16, material: &str, source: &mut Section) {
        source.set("texture", Resources::reference(&Self::texture_id(sheet)));
        source.set("texture_region_size", vector_i(IVec2::splat(SQUARE as i32)));
        source.set("use_texture_padding", false);
        for (slot, image) in self.sheets.on(sheet) {
            let Some(uses) = self.uses.get(&slot) else { continue };
            let tile = format!("{}:{}", slot.at[0], slot.at[1]);
            source.set(
                format_args!("{tile}/size_in_atlas"),
                vector_i(slot.size.map(i32::from).into()),
            );
            if image.frames.len() > 1 {
                source.set(format_args!("{tile}/animation_columns"), slot.columns);
                for (nth, (_, milliseconds)) in image.frames.iter().enumerate() {
                    let seconds = *milliseconds as f64 / 1000.0;
                    source.set(
                        format_args!("{tile}/animation_frame_{nth}/duration"),
                        format_args!("{seconds:?}"),
                    );
                }
            }
            for (nth, (origin, TileUse { depth, z, has_material, ground })) in
                uses.iter().enumerate()
            {
                let tile = format!("{tile}/{nth}");
                source
                    .set(&tile, nth)
                    .set(format_args!("{tile}/texture_origin"), vector_i(*origin))
                    .set_if(*depth != 0, format_args!("{tile}/y_sort_origin"), depth)
                    .set_if(*z != 0, format_args!("{tile}/z_index"), z)
                    .set_if(*has_material, format_args!("{tile}/material"), material);
                let Some(GroundData { kind, is_walkable, elevation, height, walking_cost }) =
                    ground
                else {
                    continue;
                };
                source
                    .set(format_args!("{tile}/custom_data_0"), Quoted(kind.name()))
                    .set(format_args!("{tile}/custom_data_1"), is_walkable)
                    .set(format_args!("{tile}/custom_data_2"), elevation)
                    .set(format_args!("{tile}/custom_data_3"), float(*height as f32))
                    .set(format_args!("{tile}/custom_data_4"), walking_cost);
            }
        }
    }
}
