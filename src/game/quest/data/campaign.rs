//! A campaign: quests in order, in a file named `*.campaign.ron`.

use std::path::{Path, PathBuf};

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::{Creature, MAX_GOLD, QuestConfig};
use crate::dungeon::{Dungeon, Relocation, Shipped};
use crate::file::{self, AssetSource, Batch, Comments, FileError, Guard, Version, containing};
use crate::game::limits::{ConfigError, within};

const MAX_QUESTS: usize = 64;
const SUFFIX: &str = ".campaign.ron";
const SHIPPED: (&str, &str) = (
    "the-drowned-bell.campaign.ron",
    include_str!("../../../../dungeons/the-drowned-bell.campaign.ron"),
);

/// Quests that one party plays in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    version: Version<1>,
    #[serde(default)]
    pub name: String,
    /// What is read before the first quest.
    #[serde(default)]
    pub story: String,
    /// What is read after the last.
    #[serde(default)]
    pub ending: String,
    #[serde(default)]
    pub gold: u32,
    /// The native files of its quests, relative to its own.
    pub quests: Vec<String>,
    #[serde(skip)]
    home: Home,
    #[serde(skip)]
    comments: Comments,
}

#[derive(Clone, Debug, Default, derive_more::PartialEq, derive_more::Eq)]
enum Home {
    /// It has no file yet, so from the working folder.
    #[default]
    Nowhere,
    Folder(PathBuf, #[partial_eq(skip)] AssetSource),
    Shipped,
}

impl Campaign {
    pub fn shipped() -> Self {
        let campaign = Self::parse(SHIPPED.1, Path::new(SHIPPED.0));
        let campaign = campaign.unwrap_or_else(|error| panic!("the campaign is broken: {error}"));
        Self { home: Home::Shipped, ..campaign }
    }

    /// Whether `path` is named as a campaign's file is, in any letter case.
    pub fn is_named_by(path: impl AsRef<Path>) -> bool {
        path.as_ref().to_string_lossy().to_ascii_lowercase().ends_with(SUFFIX)
    }

    /// Reads a campaign's file, but not yet its quests. With no name, it takes its file's.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::load_from(&AssetSource::disk(), path)
    }

    /// [`Self::load`], with the file, and later its quests, read from `assets`.
    pub fn load_from(assets: &AssetSource, path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let mut campaign = Self::parse(&assets.read_text(path)?, path)?;
        if campaign.name.is_empty() {
            campaign.name = path.file_prefix().unwrap_or_default().display().to_string();
        }
        Ok(Self { home: Home::Folder(assets.containing(path), assets.clone()), ..campaign })
    }

    fn parse(text: &str, path: &Path) -> Result<Self, FileError> {
        let campaign: Self = file::parse_ron(path, &text.replace("\r\n", "\n"))?;
        campaign.validate().map_err(|cause| FileError::content(path, cause))?;
        Ok(Self { comments: Comments::of(text), ..campaign })
    }

    fn validate(&self) -> Result<(), ConfigError> {
        if self.quests.len() > MAX_QUESTS {
            let (owner, limit) = ("it".into(), MAX_QUESTS);
            return Err(ConfigError::HasTooMany { owner, limit, things: "quests" });
        }
        within("it", [("gold", self.gold, 0..=MAX_GOLD)])
    }

    /// Writes its file, or leaves an earlier one as it was. In another folder, the file's
    /// relative paths still lead to the same quests.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.clone().save_guarded(path.as_ref(), Guard::default())
    }

    /// [`Self::save`]. Its comments then stand as in that file.
    pub(crate) fn save_guarded(&mut self, path: &Path, guard: Guard) -> Result<(), FileError> {
        let refusal = |cause| FileError::content(path, format_args!("it was not saved: {cause}"));
        self.validate().map_err(refusal)?;
        let mut moved = self.clone();
        if self.home != Home::Shipped {
            let relocation = Relocation::new(&self.folder(), &containing(path));
            moved.quests.iter_mut().for_each(|quest| relocation.rewrite(quest));
        }
        let text = moved.to_text();
        Batch::new(path, guard, false)?.commit(|out| out.write_all(text.as_bytes()))?;
        self.comments = Comments::of(&text);
        Ok(())
    }

    fn to_text(&self) -> String {
        let text = file::ron_options().to_string_pretty(self, PrettyConfig::new().new_line("\n"));
        self.comments.restored_in(text.expect("it is plain data") + "\n")
    }

    /// Its text once the file at the real path `old` is at `new`, if that is one of its quests.
    pub(crate) fn text_after_renaming(&self, old: &Path, new: &Path) -> Option<String> {
        let mut after = self.clone();
        let is_old = |quest: &str| self.path_of(quest).is_ok_and(|it| file::resolved(&it) == old);
        for quest in after.quests.iter_mut().filter(|quest| is_old(quest)) {
            *quest = file::relative(new, &self.folder());
        }
        (after != *self).then(|| after.to_text())
    }

    /// Adds the quest in the native file at `path` as its last, if that can be read.
    pub fn add(&mut self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        Dungeon::load(path)?;
        let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Relocation::new(&containing(path), &self.folder()).rewrite(&mut name);
        self.quests.push(name);
        Ok(())
    }

    fn folder(&self) -> PathBuf {
        match &self.home {
            Home::Folder(folder, _) => folder.clone(),
            Home::Nowhere | Home::Shipped => PathBuf::new(),
        }
    }

    fn assets(&self) -> AssetSource {
        match &self.home {
            Home::Folder(_, assets) => assets.clone(),
            Home::Nowhere | Home::Shipped => AssetSource::disk(),
        }
    }

    /// The file that one of [`quests`](Self::quests) names, unless it must not be touched.
    pub fn path_of(&self, quest: &str) -> Result<PathBuf, FileError> {
        self.assets().locate(&self.folder(), quest)
    }

    pub fn dungeons(&self) -> Result<Vec<Dungeon>, FileError> {
        self.quests.iter().map(|quest| self.dungeon(quest)).collect()
    }

    /// Reads no other.
    pub fn first_quest(&self) -> Result<Option<Dungeon>, FileError> {
        self.quests.first().map(|quest| self.dungeon(quest)).transpose()
    }

    /// The heroes to choose from: those of its first quest.
    pub fn heroes(&self) -> Result<Vec<Creature>, FileError> {
        Ok(self.first_quest()?.map_or_else(QuestConfig::built_in, |it| it.quest_config()).heroes)
    }

    fn dungeon(&self, quest: &str) -> Result<Dungeon, FileError> {
        if let Some(compiled_in) = Shipped::named(quest).filter(|_| self.home == Home::Shipped) {
            return Ok(compiled_in.dungeon());
        }
        let path = self.path_of(quest)?;
        let mut dungeon = Dungeon::load_from(&self.assets(), &path)?;
        dungeon.set_file_stem(path.file_stem().unwrap_or_default().to_string_lossy().into());
        Ok(dungeon)
    }
}
