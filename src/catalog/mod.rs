//! What each kind of element is and how it looks: the built-in kinds, the packs that a dungeon
//! names, and the kinds that it defines itself. Uses `file` and `grid`.
//!
//! ```
//! use undercroft::catalog::{Catalog, Definition, Group, Look, Sources};
//! use undercroft::grid::{Trait, Traits};
//!
//! let mut idol = Definition::new("my-game:idol", Group::Prop, Look::Model("statue".into()));
//! idol.traits = Traits::NONE.with(Trait::BlocksWalking);
//! let mut sources = Sources::default();
//! sources.kinds.push(idol);
//!
//! // `Dungeon::set_catalog` gives it to a dungeon, whose file then holds the new kind.
//! let catalog = Catalog::load(sources);
//! assert_eq!(catalog.problems().count(), 0);
//! assert!(catalog.kind("my-game:idol").has(Trait::BlocksWalking));
//! ```

mod animation;
pub(crate) mod art;
mod cache;
mod definition;
mod entry;
mod extra_fields;
mod fields;
mod frame;
mod frame_table;
mod game_data;
mod links;
mod loader;
mod look;
mod pack;
mod picture;
mod roof;
mod sprite;
mod terrain;
mod terrain_choice;
mod tile_kind;
mod tile_library;
mod tiled_file;
mod tilesets;
mod unknown_kind;
mod usage;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use crate::file::{self, AssetSource, FileError};
use crate::games::PackSections;
use crate::grid::{Element, Footprint, GridBlock, Kind, Trait, Traits};

pub use animation::{AnimationClip, ClipTime, Facing, Playback, Strip};
use art::ArtLibrary;
use cache::FileCache;
pub use definition::Definition;
pub(crate) use definition::{DefinitionError, KindError, MAX_LIGHT_STRENGTH, title};
pub use entry::Entry;
pub(crate) use extra_fields::{ExtraFields, FieldNames, WithExtraFields};
pub(crate) use fields::DeclarationError;
pub use fields::{Field, FieldType, FieldValue, Fields, ValueError};
pub use frame::Frame;
pub(crate) use frame_table::{FrameChoice, FrameTable, Sequence, SourceFrame};
#[doc(hidden)]
pub use game_data::GameError;
pub(crate) use game_data::PackData;
use links::Link;
pub(crate) use links::{PictureDetail, sibling_name};
pub(crate) use loader::RenamedPictures;
pub use look::{Group, Look};
pub(crate) use pack::Pack;
#[doc(hidden)]
pub use picture::Bitmap;
pub(crate) use picture::check_picture;
pub use roof::{RoofCovering, RoofLook, RoofStyle};
pub use sprite::{Shape, Sprite};
#[doc(hidden)]
pub use terrain::MarkedParts;
pub use terrain::{Marks, TerrainSet, TerrainTile};
#[doc(hidden)]
pub use tile_kind::TileId;
pub(crate) use tile_kind::{Barrier, Stance, TileKind, TileNames, TileType};
use tile_library::TileLibrary;
pub(crate) use tile_library::TilePicture;
pub(crate) use tiled_file::is_tiled_file;
pub(crate) use tilesets::{Template, Tile, TileFrame, TileImage, Tileset, Tilesets};
pub(crate) use tilesets::{TileShape, WangColour, WangSet, WangTile};
pub use unknown_kind::UnknownKind;
pub(crate) use usage::{COLLISION_WORDS, Usage};

static BUILT_IN: LazyLock<Catalog> = LazyLock::new(|| Catalog(Arc::new(Contents::built_in())));

/// The kinds that one dungeon can use. It is cheap to clone.
///
/// A broken pack or picture doesn't stop a catalog from loading: it is listed in
/// [`problems`](Self::problems), and what needed it is drawn as a placeholder.
#[derive(Clone, derive_more::Debug)]
#[debug("Catalog({:?})", self.sources())]
pub struct Catalog(Arc<Contents>);

#[derive(Clone, Default)]
struct Contents {
    entries: Vec<Entry>,
    by_name: FxHashMap<String, usize>,
    tiles: TileLibrary,
    /// How many of the last `entries` are the tilesets' tiles.
    tile_count: usize,
    detail: PictureDetail,
    game_data: Vec<PackSections>,
    /// Parsed when something is first drawn, and shared with every catalog that is made of this.
    art: Arc<OnceLock<ArtLibrary>>,
    sources: Sources,
    assets: AssetSource,
    cache: FileCache,
    files: Vec<PathBuf>,
    problems: Vec<Arc<FileError>>,
}

/// Where a catalog's kinds come from, beyond the built-in ones.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sources {
    /// The folder that `packs` and the pictures of `kinds` are relative to.
    pub folder: PathBuf,
    /// Pack files, with `/` between folders.
    pub packs: Vec<String>,
    /// Kinds that the dungeon defines itself. Each is named `something:name`.
    pub kinds: Vec<Definition>,
    pub(crate) tilesets: Tilesets,
}

impl Sources {
    /// Every path that starts from [`Self::folder`].
    pub(crate) fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let pictures = self.kinds.iter_mut().flat_map(|kind| kind.look.images_mut());
        self.packs.iter_mut().chain(pictures).chain(self.tilesets.paths_mut())
    }
}

impl Catalog {
    /// The built-in kinds alone.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }

    /// The entry for `name`, in any letter case.
    pub fn get(&self, name: &str) -> Option<&Entry> {
        self.position(name).map(|index| &self.0.entries[index])
    }

    /// Where in [`Self::entries`] the kind called `name` is. All of a tile's kinds have one entry.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.0.position(name).or_else(|| {
            let (id, tile_type) = (self.tile(name)?.id.unflipped(), TileType::PLAIN);
            self.0.position(&self.0.tiles.names.name(TileKind { id, tile_type }))
        })
    }

    /// Whether the kind called `name` has an entry, or needs none.
    pub(crate) fn knows(&self, name: &str) -> bool {
        self.position(name).is_some() || name.parse::<Barrier>().is_ok()
    }

    /// The group of `element`, unless its kind is unknown.
    pub(crate) fn group_of(&self, element: &Element) -> Option<Group> {
        self.get(element.kind().name()).map(|entry| entry.definition.group)
    }

    /// What people call `kind`: its title, or if it is unknown, its name as it is.
    pub(crate) fn title_of(&self, kind: &Kind) -> String {
        match self.get(kind.name()) {
            Some(entry) => entry.definition.title(),
            None if self.knows(kind.name()) => "Collision shape".to_owned(),
            None => kind.name().to_owned(),
        }
    }

    /// The plainest kind of `group`: the first that is built in.
    pub(crate) fn first_of(&self, group: Group) -> &Kind {
        let first = self.entries().iter().find(|entry| entry.definition.group == group);
        first.expect("every group has a built-in kind").kind()
    }

    /// `element`, or if it is a trapped chest, the plain one that it passes for.
    pub(crate) fn untrapped(&self, element: &Element) -> Element {
        let is_chest = |kind: &Kind, is_trapped| {
            kind.has(Trait::Container) && kind.has(Trait::Trap) == is_trapped
        };
        let own = element.kind();
        if !is_chest(own, true) {
            return element.clone();
        }
        let look = self.get(own.name()).map(|entry| &entry.definition().look);
        let plain = self.entries().iter().filter(|entry| {
            is_chest(entry.kind(), false) && entry.kind().footprint() == own.footprint()
        });
        let nearest = plain.min_by_key(|entry| Some(&entry.definition().look) != look);
        element.clone().with_kind(nearest.map_or(own, Entry::kind).clone())
    }

    /// The kind called `name`. One that isn't here has that name and no traits, so that its
    /// elements are kept; to catch a typo, use [`Self::try_kind`].
    pub fn kind(&self, name: &str) -> Kind {
        let listed = self.0.position(name).map(|index| self.0.entries[index].kind.clone());
        let derived = || self.tile_variant(name).or_else(|| name.parse().ok().map(Barrier::kind));
        listed
            .or_else(derived)
            .unwrap_or_else(|| Kind::new(name, Traits::NONE, 0, Footprint::ONE, None))
    }

    /// The kind called `name`, in any letter case, or an error that suggests the nearest name.
    ///
    /// ```
    /// let kinds = undercroft::catalog::Catalog::built_in();
    /// assert_eq!(kinds.try_kind("brick-wall")?.name(), "brick-wall");
    /// let typo = kinds.try_kind("brick_wal").unwrap_err();
    /// assert_eq!(typo.to_string(), r#"there is no kind "brick_wal"; did you mean "brick-wall"?"#);
    /// # Ok::<(), undercroft::catalog::UnknownKind>(())
    /// ```
    pub fn try_kind(&self, name: &str) -> Result<Kind, UnknownKind> {
        let names = self.entries().iter().map(|entry| entry.kind.name());
        self.knows(name).then(|| self.kind(name)).ok_or_else(|| UnknownKind::new(name, names))
    }

    /// Every kind, in the order in which they were defined.
    pub fn entries(&self) -> &[Entry] {
        &self.0.entries
    }

    /// The kinds that its packs and its dungeon define.
    pub(crate) fn added(&self) -> &[Entry] {
        let own = self.own();
        &own[..own.len() - self.0.tile_count]
    }

    /// The kinds that aren't built in: those that are [`added`](Self::added), and then the tiles.
    pub(crate) fn own(&self) -> &[Entry] {
        &self.entries()[BUILT_IN.entries().len()..]
    }

    /// What each of its packs holds for the games.
    pub(crate) fn game_data(&self) -> &[PackSections] {
        &self.0.game_data
    }

    /// What this catalog was loaded from.
    pub fn sources(&self) -> &Sources {
        &self.0.sources
    }

    /// Where its packs and pictures were read from.
    pub fn assets(&self) -> &AssetSource {
        &self.0.assets
    }

    /// The models and surfaces that its kinds' looks can name.
    pub(crate) fn art(&self) -> &ArtLibrary {
        self.0.art.get_or_init(ArtLibrary::built_in)
    }

    /// The packs, pictures and kinds that could not be loaded.
    pub fn problems(&self) -> impl Iterator<Item = &FileError> {
        self.0.problems.iter().map(Arc::as_ref)
    }

    /// Every pack and picture on the disk that it read or tried to, for watching.
    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// `block` with each element's kind as this catalog has it.
    pub(crate) fn bind(&self, block: &GridBlock) -> GridBlock {
        block.mapped(|element| element.clone().with_kind(self.kind(element.kind().name())))
    }

    /// Whether an element that is bound to one is bound to the other too.
    pub(crate) fn has_kinds_of(&self, other: &Self) -> bool {
        self.entries().iter().map(Entry::kind).eq(other.entries().iter().map(Entry::kind))
    }

    /// Whether both are clones of one loaded catalog.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Contents {
    fn built_in() -> Self {
        let definitions: Vec<Definition> = file::asset!("catalog.ron");
        let mut contents = Self::default();
        definitions.into_iter().for_each(|kind| contents.add(kind, Vec::new(), Path::new("")));
        contents.link();
        contents
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).or_else(|| self.by_name.get(&name.to_lowercase())).copied()
    }

    /// Adds a kind, in place of an earlier one of that name.
    fn add(&mut self, definition: Definition, pictures: Vec<Arc<Bitmap>>, folder: &Path) {
        let entry = Entry::new(definition, pictures, folder);
        let index =
            *self.by_name.entry(entry.kind.name().to_lowercase()).or_insert(self.entries.len());
        match self.entries.get_mut(index) {
            Some(earlier) => *earlier = entry,
            None => self.entries.push(entry),
        }
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self::built_in()
    }
}

#[cfg(test)]
mod tests;
