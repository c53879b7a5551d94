//! The dialogs are driven through their real widgets, on files in a temporary folder.

mod disk;
mod exports;
mod prompts;
mod recovery;

use std::fs;
use std::time::{Duration, Instant};

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::*;
use crate::edit::DetailEdit;
use crate::sketch::sketch;

struct Screen {
    document: Document,
    services: Services,
    actions: Vec<FileAction>,
    events: Vec<FileEvent>,
}

struct Window(Harness<'static, Screen>);

/// A folder that holds `crypt.ron`, whose story is "old".
fn home() -> (TempDir, PathBuf) {
    let root = tempfile::tempdir().unwrap();
    let path = dunce::canonicalize(root.path()).unwrap().join("crypt.ron");
    write_story(&path, "old");
    (root, path)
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
        let folders = Folders::under(root.path());
        let screen = Screen {
            document: Document::new(&folders),
            services: Services::new(&Default::default(), &folders),
            actions: Vec::new(),
            events: Vec::new(),
        };
        let frame = |ui: &mut egui::Ui, screen: &mut Screen| {
            let Screen { document, services, actions, events } = screen;
            services.egui = ui.ctx().clone();
            actions.drain(..).for_each(|action| document.run(action, services));
            events.extend(document.update(services));
            services.notices.show(ui.ctx());
        };
        let builder = Harness::builder().with_size([1024.0, 640.0]).with_step_dt(0.02);
        Self(builder.build_ui_state(frame, screen))
    }

    fn editing(root: &TempDir, path: &Path) -> Self {
        let mut window = Self::new(root);
        window.run(FileAction::OpenPath(path.to_owned())).set_story("new");
        window.0.state_mut().events.clear();
        window
    }

    fn settle(&mut self) -> &mut Self {
        self.0.run_steps(6);
        self
    }

    fn run(&mut self, action: FileAction) -> &mut Self {
        self.0.state_mut().actions.push(action);
        self.settle()
    }

    fn command(&mut self, command: Command) -> &mut Self {
        self.0.state_mut().document.editor.run(command).unwrap();
        self.settle()
    }

    fn set_story(&mut self, story: &str) -> &mut Self {
        self.command(Command::Details(DetailEdit::Story(story.into())))
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        self.0.get_by_label(label).click();
        self.settle()
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.settle()
    }

    /// Types over the name that a file dialog offers, and presses Enter.
    fn type_path(&mut self, path: &Path) -> &mut Self {
        self.0.event(egui::Event::Text(path.to_str().unwrap().into()));
        self.settle().press(Key::Enter)
    }

    fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// Draws frames until `condition`, for what another thread does.
    #[track_caller]
    fn until(&mut self, condition: impl Fn(&Self) -> bool) -> &mut Self {
        eventually(|| condition(self.settle()));
        self.settle()
    }

    fn dungeon(&self) -> &Dungeon {
        self.0.state().document.editor.dungeon()
    }

    fn title(&self) -> String {
        self.0.state().document.window_title()
    }

    fn has_quit(&self) -> bool {
        self.0.state().events.contains(&FileEvent::Quit)
    }
}

#[track_caller]
fn eventually(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(30), "it never happened");
        std::thread::sleep(Duration::from_millis(30));
    }
}
