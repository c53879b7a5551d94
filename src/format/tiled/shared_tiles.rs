//! The tilesets that the levels of an export share: which tiles they hold, and under which ids.
//! Levels whose cells differ in size or in view have different ones.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::atlas::{Atlas, AtlasTile};
use super::export::ExportError;
use super::kind_art::Editions;
use super::markup::Syntax;
use super::schema::TileDef;
use super::tile_ids::{self, TileNumbers, TileUser, WantedTile};
use super::tile_layout::TileLayout;
use super::tile_list::{RESERVED, TileList};
use crate::catalog::{Catalog, Tileset};
use crate::dungeon::CellSize;
use crate::file::Encoding;
use crate::format::{Export, Tiles};
use crate::render::{Lens, View};

/// Among packed tiles, a kind whose own would be more than this many times as large as the usual
/// ones goes in a second tileset, so that it doesn't enlarge them all.
const MAX_ENLARGEMENT: usize = 4;

/// The tiles that one level has to choose from.
pub struct TileNeeds {
    pub layout: TileLayout,
    pub catalog: Catalog,
    /// Whether it has every built-in tile, and so the ids that never change.
    pub is_whole: bool,
    pub tiles: Vec<NeededTile>,
}

pub struct NeededTile {
    /// Its number in the level's own lists.
    pub number: u32,
    pub tile: TileDef,
    /// Whether it is drawn with the level's catalog, and not with the built-in one.
    pub is_own: bool,
    pub is_used: bool,
    /// Whether its picture must stay out of the export.
    pub is_blank: bool,
}

#[derive(Default)]
pub struct SharedTiles {
    /// The first ids of their tilesets count from 0, for the first generated tile of a map.
    pub atlases: Vec<(Atlas, Tileset)>,
    pub levels: Vec<LevelTiles>,
}

/// What one level has of the [`SharedTiles`].
#[derive(Clone, Default)]
pub struct LevelTiles {
    /// Its places among the atlases.
    pub atlases: std::ops::Range<usize>,
    /// Each tile's id, counted from the first generated one, by its [`NeededTile::number`].
    pub ids: FxHashMap<u32, u32>,
}

/// The levels whose tiles have one layout.
struct Group<'a> {
    layout: TileLayout,
    /// With their places among all levels.
    levels: Vec<(usize, &'a TileNeeds)>,
    tiles: Tiles,
    /// Those of its two tilesets.
    names: [String; 2],
}

impl SharedTiles {
    /// For the levels of `export`, which have these `needs`. It claims the tilesets' names.
    pub fn of(
        needs: &[TileNeeds],
        tiles: Tiles,
        syntax: Syntax,
        export: &mut Export,
    ) -> Result<Self, ExportError> {
        let mut groups = Vec::<Group>::new();
        for level in needs.iter().enumerate().filter(|(_, needs)| !needs.tiles.is_empty()) {
            let layout = level.1.layout;
            match groups.iter_mut().find(|group| group.layout == layout) {
                Some(group) => group.levels.push(level),
                None => {
                    let names = names(export, layout.lens, tiles);
                    groups.push(Group { layout, levels: vec![level], tiles, names });
                }
            }
        }
        let maps = Vec::from_iter(export.levels.iter().map(|level| level.path.clone()));
        let mut shared =
            Self { levels: vec![LevelTiles::default(); needs.len()], ..Self::default() };
        let files =
            Vec::from_iter([("png", Encoding::Png)].into_iter().chain(syntax.tileset_file()));
        for group in &groups {
            let start = shared.atlases.len();
            for (first, name, atlas) in group.atlases(&maps, syntax, &mut shared.levels) {
                let is_needed = |name: &str| atlas.would_change_other_maps(name, &maps);
                let name = export.batch.claim_stem(name, &files, is_needed);
                let set = atlas.tileset(&name, first, syntax)?;
                shared.atlases.push((atlas, set));
            }
            let atlases = start..shared.atlases.len();
            group.levels.iter().for_each(|&(nth, _)| shared.levels[nth].atlases = atlases.clone());
        }
        Ok(shared)
    }
}

/// A lost tileset that is called `-tiles` is taken to have the fixed ids, so a packed one isn't.
fn names(export: &Export, lens: Lens, tiles: Tiles) -> [String; 2] {
    let (view, ending) =
        if lens.is_top_down() { (View::TopDown, "-top") } else { (View::Isometric, "") };
    let is_usual = !export.is_project() || lens == Lens::of(view, CellSize::default());
    let size =
        if is_usual { String::new() } else { format!("-{}x{}", lens.cell().x, lens.cell().y) };
    let words = if tiles == Tiles::Used { ["atlas", "atlas-large"] } else { ["tiles", "art"] };
    words.map(|word| format!("{}{size}-{word}{ending}", export.stem()))
}

impl Group<'_> {
    /// Each with the id of its first tile, and its name. It gives `levels` their ids.
    fn atlases(
        &self,
        maps: &[PathBuf],
        syntax: Syntax,
        levels: &mut [LevelTiles],
    ) -> Vec<(u32, &str, Atlas)> {
        let earlier = TileNumbers::of_last_export(&maps[0], &self.names);
        let is_packed = self.tiles == Tiles::Used;
        let is_whole = !is_packed && self.levels.iter().all(|(_, needs)| needs.is_whole);
        // Another map that has this picture may show any of its tiles.
        let shows_all = self.tiles == Tiles::Fixed
            && self.names.iter().any(|name| tile_ids::is_used_by_another(name, maps));
        let wanted = self.wanted(shows_all);
        let fixed = is_whole.then(|| TileNumbers::fixed(TileList::built_in().tiles()));
        let remembered = [fixed.as_ref().unwrap_or(&earlier).usual(), earlier.own()];
        let name_of = |level: usize| stem(&maps[level]);
        let [usual, own] =
            [0, 1].map(|nth| remembered[nth].following(&wanted[nth], is_packed, name_of));
        let tiles = [usual.placed(&wanted[0]), own.placed(&wanted[1])];
        let numbers = TileNumbers::new((!is_whole).then_some(&usual), &own);
        let [mut first, mut second] = tiles.map(|tiles| Atlas {
            layout: self.layout_of(&tiles),
            tiles,
            numbers: numbers.clone(),
            is_packed,
        });
        // Simple Tiled Implementation aligns only tiles of one height on an isometric layer.
        if syntax == Syntax::Lua && !first.tiles.is_empty() && !second.tiles.is_empty() {
            first.layout = first.layout.as_tall_as(second.layout);
            second.layout = second.layout.as_tall_as(first.layout);
        }

        // Simple Tiled Implementation allows no gap between packed tilesets.
        let second_id = if is_packed { first.count() } else { *RESERVED as u32 };
        for (wanted, numbering, start) in [(&wanted[0], usual, 0), (&wanted[1], own, second_id)] {
            for (tile, number) in wanted.iter().zip(numbering.numbers) {
                for user in &tile.users {
                    levels[user.level].ids.insert(user.number, start + number as u32);
                }
            }
        }
        if is_whole && second.layout == self.layout && !second.tiles.is_empty() {
            first.tiles.resize(*RESERVED, None);
            first.tiles.extend(second.tiles);
            return vec![(0, &self.names[0], first)];
        }
        let both = [(0, &*self.names[0], first), (second_id, &*self.names[1], second)];
        both.into_iter().filter(|(.., atlas)| !atlas.tiles.is_empty()).collect()
    }

    /// The tiles of its two tilesets. The second has the kinds that aren't built in or, where tiles
    /// are packed, only the largest of those.
    fn wanted(&self, shows_all: bool) -> [Vec<WantedTile>; 2] {
        let (mut editions, mut wanted) = (Editions::default(), [Vec::new(), Vec::new()]);
        let mut places = FxHashMap::default();
        for &(level, TileNeeds { catalog, tiles, .. }) in &self.levels {
            let mut kinds = FxHashMap::default();
            for needed in tiles.iter().filter(|it| it.is_used || self.tiles != Tiles::Used) {
                let name = &*needed.tile.kind;
                let own = needed.is_own.then(|| {
                    *kinds.entry(name).or_insert_with(|| {
                        (editions.of(name, catalog), self.is_in_second(name, catalog))
                    })
                });
                let (edition, list) = (own.map(|it| it.0), own.is_some_and(|it| it.1));
                let list = &mut wanted[usize::from(list)];
                let place = *places.entry((&needed.tile, edition)).or_insert_with(|| {
                    let catalog = if needed.is_own { catalog.clone() } else { Catalog::built_in() };
                    let tile = needed.tile.clone();
                    let shared =
                        AtlasTile { tile, edition, catalog, is_listed: false, is_drawn: false };
                    list.push(WantedTile { shared, users: Vec::new() });
                    list.len() - 1
                });
                let WantedTile { shared, users } = &mut list[place];
                shared.is_listed |= needed.is_used || shows_all;
                shared.is_drawn |= (needed.is_used || shows_all) && !needed.is_blank;
                users.push(TileUser { level, number: needed.number });
            }
        }
        wanted
    }

    fn is_in_second(&self, name: &str, catalog: &Catalog) -> bool {
        let layout = || self.layout.holding([(&catalog.kind(name), catalog)].into_iter());
        self.tiles != Tiles::Used || layout().pixels() > MAX_ENLARGEMENT * self.layout.pixels()
    }

    fn layout_of(&self, tiles: &[Option<AtlasTile>]) -> TileLayout {
        let mut seen = FxHashSet::default();
        let own = tiles.iter().flatten().filter(|it| it.edition.is_some());
        let own = own.filter(|it| seen.insert((&it.tile.kind, it.edition)));
        let kinds = Vec::from_iter(own.map(|it| (it.catalog.kind(&it.tile.kind), &it.catalog)));
        let layout = self.layout.holding(kinds.iter().map(|(kind, catalog)| (kind, *catalog)));
        let has_built_in = tiles.iter().flatten().any(|it| it.edition.is_none());
        if has_built_in { layout.union(self.layout) } else { layout }
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
