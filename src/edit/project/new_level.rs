//! A new level beside the document: an empty one, or one that its stairs lead to.

use std::path::{Path, PathBuf};

use crate::dungeon::{Dungeon, Mode, free_name};
use crate::edit::{Button, Command, Editor, ElementEdit, Gesture, Pointer, Refusal, anchor};
use crate::file;
use crate::grid::{Cell, Destination, Element, Grid, Place, Size, Zone};

/// The cells on each side of the room that the new stairs stand in.
const ROOM_SIDE: i32 = 7;
/// Built-in stairs, each of which leads back from the other.
const OPPOSITES: [&str; 2] = ["stairs-down", "stairs-up"];

/// A level that stairs will lead to, once it is written and `command` has been run.
pub(crate) struct LinkedLevel {
    pub path: PathBuf,
    pub dungeon: Dungeon,
    /// The id of its stairs.
    pub marker: String,
    pub command: Command,
}

impl Editor {
    /// An empty level of `size` for `folder`, with the document's packs, game and size of cell.
    /// Its adventure begins where the document's does, which is in the file `own` by default.
    pub(crate) fn new_level(&self, size: Size, folder: &Path, own: Option<&Path>) -> Dungeon {
        let (model, mut level) = (self.dungeon(), Dungeon::new(Grid::new(size)));
        let mut sources = model.catalog().sources().clone();
        (sources.kinds, sources.tilesets) = Default::default();
        level.set_catalog(model.catalog().with_sources(sources));
        level.move_to(folder);
        level.set_mode(model.mode());
        level.set_cell_size(model.cell_size());
        if model.mode() == Mode::default() {
            let first = model.first_level().and_then(|name| model.real_path(name));
            level.set_first_level(first.as_deref().or(own).map(|path| level.name_for(path)));
        }
        level
    }

    /// A level beside the document's file `own`, with a room in which stairs lead back to `place`.
    pub(crate) fn linked_level(
        &self,
        place: Place,
        size: Size,
        own: &Path,
    ) -> Result<LinkedLevel, Refusal> {
        let (_, stairs) = anchor(self.dungeon().grid(), place)?;
        let (folder, stem) = (file::containing(own), own.file_stem().unwrap_or_default());
        let stem = stem.to_string_lossy();
        let numbered = stem.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok());
        let path = match numbered {
            Some((stem, _)) => {
                let paths = file::numbered(stem).skip(1).map(|it| folder.join(it + ".ron"));
                paths.into_iter().find(|it| it.symlink_metadata().is_err()).unwrap_or_default()
            }
            None => file::unused_path(&folder, &stem, "ron"),
        };

        let mut builder = Self::new(self.new_level(size, &folder, Some(own)));
        let middle = size.area().center();
        let corner =
            |by: i32| Pointer::at((middle.x + by) as f32 + 0.5, (middle.y + by) as f32 + 0.5);
        let press = Gesture::Press(corner(-ROOM_SIDE / 2), Button::Primary);
        for gesture in [press, Gesture::Drag(corner(ROOM_SIDE / 2)), Gesture::Release] {
            builder.run(Command::Pointer(gesture))?;
        }
        let mut dungeon = builder.dungeon().clone();

        let mut properties = stairs.properties().clone();
        let taken = self.dungeon().names_in_use(&self.state.properties);
        let free = || free_name(stairs.kind().name(), |name| taken.contains(name));
        let id = properties.id.get_or_insert_with(free).clone();
        let marker = OPPOSITES[usize::from(stairs.kind().name() != OPPOSITES[1])].to_owned();
        let back = Destination { file: Some(dungeon.name_for(own)), marker: Some(id) };
        let way_back = Element::new(dungeon.catalog().kind(&marker))
            .with_properties(|all| (all.id, all.leads_to) = (Some(marker.clone()), Some(back)));
        dungeon.grid_mut().place(Cell::new(middle.x, middle.y - 2), Zone::Center, way_back);

        let file = Some(self.dungeon().name_for(&path));
        properties.leads_to = Some(Destination { file, marker: Some(marker.clone()) });
        let command = Command::Element(place, ElementEdit::Properties(properties.into()));
        Ok(LinkedLevel { path, dungeon, marker, command })
    }
}
