//! Saving the document, which then belongs to the folder of its file.

use std::path::Path;

use super::Editor;
use crate::dungeon::Saved;
use crate::file::{FileError, Guard};

impl Editor {
    /// Writes the native file at `path`, and copies its art there from its old folder and from
    /// `drafts`. If that works, the document counts as saved, and its paths and those in its
    /// history are the file's. If not, nothing has changed.
    pub(crate) fn save(
        &mut self,
        path: &Path,
        guard: Guard,
        drafts: &Path,
    ) -> Result<Saved, FileError> {
        let commented = self.dungeon().clone().with_comments_of(path);
        let saved = commented.save_guarded(path, guard, Some(drafts))?;
        self.state.dungeon = commented;
        self.mark_saved(self.history.revision());
        (self.stroke, self.hover) = (None, None);
        self.set_file(path);
        let dungeon = &mut self.state.dungeon;
        let catalog = dungeon.catalog().clone();
        self.history.relocate(&saved.relocation, dungeon);
        dungeon.rewrite_paths(&saved.relocation);
        if !dungeon.catalog().is(&catalog) {
            self.sync_with_catalog();
        }
        Ok(saved)
    }

    /// Notes that its file is at `path`, which it is called after while it has no name of its own.
    pub(crate) fn set_file(&mut self, path: &Path) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        self.state.dungeon.set_file_stem(stem.into_owned());
        self.state.dungeon.set_own_file(path);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::catalog::Catalog;
    use crate::dungeon::Dungeon;
    use crate::edit::Command;

    const PACK: &str = include_str!("../../tests/samples/version-1-art.pack.ron");

    #[test]
    fn a_save_in_any_folder_keeps_the_art_that_is_loaded_and_follows_its_copies() {
        let home = tempfile::tempdir().unwrap();
        let path = |name: &str| dunce::canonicalize(home.path()).unwrap().join(name);
        ["old", "new"].iter().for_each(|name| fs::create_dir(path(name)).unwrap());
        fs::write(path("old/y.pack.ron"), PACK).unwrap();
        fs::write(path("old/z.pack.ron"), PACK.replace("\"yard\"", "\"undone\"")).unwrap();
        image::RgbaImage::new(96, 48).save(path("old/yard.png")).unwrap();
        fs::write(path("new/yard.png"), "Another's file, so the copy takes another name.").unwrap();
        let text = r#"(version: 1, packs: ["y.pack.ron"], legend: {".": ()}, rows: ["."])"#;
        let mut editor = Editor::new(Dungeon::from_text(text, path("old/d.ron")).unwrap());
        editor.run(Command::AddPack(path("old/z.pack.ron"))).unwrap();
        editor.run(Command::Undo).unwrap();
        let loaded = editor.dungeon().catalog().clone();
        let has_same_picture = |catalog: &Catalog, name| {
            let [before, now] =
                [loaded.get("yard:cart"), catalog.get(name)].map(|it| it?.pictures().first());
            std::sync::Arc::ptr_eq(before.unwrap(), now.unwrap())
        };

        for file in ["old/d.ron", "new/d.ron"] {
            editor.save(&path(file), Guard::default(), &path("drafts")).unwrap();
            assert!(has_same_picture(editor.dungeon().catalog(), "yard:cart"), "{file}");
        }
        let catalog = editor.dungeon().catalog();
        assert_eq!(catalog.files(), [path("new/y.pack.ron"), path("new/yard-2.png")]);
        assert_eq!(catalog.files(), Dungeon::load(path("new/d.ron")).unwrap().catalog().files());

        ["old", "new"].iter().for_each(|name| fs::remove_dir_all(path(name)).unwrap());
        editor.run(Command::Redo).unwrap();
        let catalog = editor.dungeon().catalog();
        assert!(has_same_picture(catalog, "yard:cart") && has_same_picture(catalog, "undone:cart"));
        assert_eq!(catalog.sources().packs, ["y.pack.ron", "../old/z.pack.ron"]);
    }
}
