//! The dialogs are driven through their real widgets, on files in a temporary folder.

mod disk;
mod exports;
mod prompts;
mod recovery;

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::app::settings::Folders;
use crate::app::test_window::{TestWindow, WithDocument, builder, eventually};
use crate::edit::{Command, DetailEdit};
use crate::sketch::sketch;

const PACK: &str = include_str!("../../../../tests/samples/version-1.pack.ron");

/// What the app would pass to the document and get from it.
#[derive(Default)]
struct Mailbox {
    actions: Vec<FileAction>,
    has_closed: bool,
}

type Window = TestWindow<WithDocument<Mailbox>>;

/// A folder that holds `crypt.ron`, whose story is "old".
fn home() -> (TempDir, PathBuf) {
    let root = tempfile::tempdir().unwrap();
    let path = dunce::canonicalize(root.path()).unwrap().join("crypt.ron");
    write_story(&path, "old");
    (root, path)
}

/// [`home`], and a window in which the story of its file has been changed to "new".
fn editing() -> (TempDir, PathBuf, Window) {
    let (root, path) = home();
    let window = Window::editing(&root, &path);
    (root, path, window)
}

fn write_story(path: &Path, story: &str) {
    let mut dungeon = Dungeon::new(sketch(&["     ", " . . ", "     "]));
    dungeon.set_story(story);
    dungeon.save(path).unwrap();
}

fn story_in(path: &Path) -> String {
    Dungeon::load(path).unwrap().story().to_owned()
}

impl Window {
    fn new(root: &TempDir) -> Self {
        let screen = WithDocument::new(root.path(), |_| Mailbox::default());
        let frame = |ui: &mut egui::Ui, screen: &mut WithDocument<Mailbox>| {
            let WithDocument { part: Mailbox { actions, has_closed }, document, services } = screen;
            services.egui = ui.ctx().clone();
            actions.drain(..).for_each(|action| document.run(action, services));
            match document.update(services) {
                // The app would show it in another tab.
                Some(FileEvent::Opened(other)) => *document = *other,
                event => *has_closed |= matches!(event, Some(FileEvent::Closed)),
            }
            services.notices.show(ui.ctx());
        };
        Self::driving(builder().with_step_dt(0.02).build_ui_state(frame, screen), |it| {
            it.run_steps(6)
        })
    }

    fn editing(root: &TempDir, path: &Path) -> Self {
        let mut window = Self::new(root);
        window.run(FileAction::OpenPath(path.to_owned())).set_story("new");
        window
    }

    fn run(&mut self, action: FileAction) -> &mut Self {
        self.state_mut().part.actions.push(action);
        self.settle()
    }

    fn set_story(&mut self, story: &str) -> &mut Self {
        self.command(Command::Details(DetailEdit::Story(story.into())))
    }

    /// Types over the name that a file dialog offers, and presses Enter.
    fn type_path(&mut self, path: &Path) -> &mut Self {
        self.send([Event::Text(path.to_str().unwrap().into())]).press(Key::Enter)
    }

    fn title(&self) -> String {
        self.state().document.window_title()
    }

    fn has_closed(&self) -> bool {
        self.state().part.has_closed
    }
}
