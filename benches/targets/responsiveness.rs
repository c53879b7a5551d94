//! The processor time of the UI thread's frames in the real editor, with no GPU driver: during edits
//! of the largest map, and beside long lists.

use std::path::Path;
use std::time::Duration;

use egui::{DroppedFile, Event, Key, Modifiers, PointerButton, RawInput, pos2};
use undercroft::HeadlessApp;
use undercroft::dungeon::{Action, Dungeon, LayerContent, Margins, Note, Rule, Trigger};
use undercroft::edit::{Command, Options, Shape, StoreyEdit, Tool};
use undercroft::generate::{Recipe, Style};
use undercroft::grid::{Cell, Grid, Size};
use undercroft::path::Route;

use crate::figures::{Figures, on_this_thread};

const SIDE: i32 = 2048;
/// The frames after an edit in which caches may still be catching up.
const FRAMES_AFTER: usize = 5;
const LISTED: i32 = 10_000;

struct User {
    app: HeadlessApp,
    /// The milliseconds of the longest frame since this was last reported.
    longest: f64,
    clipboard: String,
}

pub fn long_edits(figures: &mut Figures) {
    let home = tempfile::tempdir().unwrap();
    let (path, mut user) = (home.path().join("large.ron"), User::new(home.path()));
    let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
    let size = Size::new(SIDE, SIDE).unwrap();
    let mut blank = Dungeon::new(Grid::new(size));
    // They make the first view take in all of it.
    blank.notes_mut().extend([0, SIDE - 1].map(|at| Note::new(Cell::new(at, at), "")));
    blank.save(&path).unwrap();
    user.open(&path);
    user.longest = 0.0;
    let mut measure = |what: &str, steps: isize, act: &dyn Fn(&mut User)| {
        let position = |user: &User| user.app.editor().history().position() as isize;
        let before = position(&user);
        act(&mut user);
        assert!(steps == 0 || position(&user) == before + steps, "{what} did nothing");
        figures.at_most(what, std::mem::take(&mut user.longest), 50.0, "ms");
    };
    let corners = [pos2(1000.0, 300.0), pos2(1000.0, 800.0)];
    measure("Drag out a room over most of the map", 1, &|user| {
        user.run(Command::UseTool(Tool::Room)).drag(corners);
    });
    measure("Fill it", 1, &|user| {
        let options = Options { kind: "wood".into(), shape: Shape::Fill, ..Options::default() };
        user.run(Command::UseTool(Tool::Paint)).run(Command::SetOptions(options.into()));
        user.drag([pos2(1000.0, 550.0); 2]);
    });
    measure("Generate", 1, &|user| {
        user.run(Command::GenerateMap(Recipe::new(Style::Rooms, 1), size)).press(plain, Key::F)
    });
    measure("Save", 0, &|user| user.press(command, Key::S));
    measure("Close", 0, &|user| user.press(command, Key::W));
    measure("Open", 0, &|user| user.open(&path));
    measure("Select all", 0, &|user| user.press(command, Key::A));
    measure("Rotate", 1, &|user| user.press(plain, Key::Z));
    measure("Undo", -1, &|user| user.press(command, Key::Z));
    measure("Redo, at 1:1", 1, &|user| {
        user.press(plain, Key::Num0);
        // Zooming is no edit.
        user.longest = 0.0;
        user.press(command, Key::Y);
    });
    measure("Cut", 1, &|user| user.send(vec![Event::Cut]));
    measure("Paste", 1, &|user| {
        let text = std::mem::take(&mut user.clipboard);
        user.send(vec![Event::Paste(text)]);
        user.drag([corners[0]; 2]);
        user.press(plain, Key::Escape);
    });
    measure("Add a layer", 1, &|user| _ = user.run(Command::AddLayer(LayerContent::Elements)));
    measure("Resize", 1, &|user| {
        let margins = Margins { west: -8, ..Margins::default() };
        user.run(Command::Resize { margins, confirmed: true }).press(plain, Key::F);
    });
    measure("Add a storey, and remove it", 2, &|user| {
        user.run(Command::Storey(StoreyEdit::InsertAbove)).run(Command::Storey(StoreyEdit::Remove));
    });
    measure("Start a test play", 0, &|user| {
        user.press(plain, Key::F5);
        assert!(user.app.is_playing());
    });
}

pub fn long_lists(figures: &mut Figures) {
    let home = tempfile::tempdir().unwrap();
    let mut dungeon = Recipe::new(Style::Rooms, 1).generate(Size::new(512, 512).unwrap()).unwrap();
    let cells = Vec::from_iter((0..LISTED).map(|nth| Cell::new(nth % 100 * 5, nth / 100 * 5)));
    let (path, mut user) = (home.path().join("listed.ron"), User::new(home.path()));
    let notes = cells.iter().map(|&cell| Note::new(cell, format!("The note at {cell}")));
    dungeon.notes_mut().extend(notes);
    dungeon.routes_mut().insert(0, Route::new("long", cells[..250].into()));
    let rule = |nth| Rule::new(Trigger::Opened(format!("gate {nth}")), vec![Action::Win]);
    dungeon.rules_mut().extend((0..1000).map(rule));
    dungeon.save(&path).unwrap();
    user.open(&path);
    user.press(Modifiers::NONE, Key::Num0);
    // The lints have the time to finish.
    std::thread::sleep(Duration::from_secs(2));
    let tabs = [
        ("10,000 notes", "Dungeon"),
        ("250 waypoints", "Routes"),
        ("1,000 rules", "Rules"),
        ("Over 1,000 problems", "Problems"),
    ];
    for (what, tab) in tabs {
        user.app.show_tab(tab);
        user.settle();
        let moves = (0..100).map(|nth| pos2(600.0 + 12.0 * nth as f32, 400.0 + nth as f32));
        let frames = moves
            .map(|at| RawInput { events: vec![Event::PointerMoved(at)], ..RawInput::default() });
        let mut times = Vec::from_iter(frames.map(|input| user.frame(input)));
        times.sort_by(f64::total_cmp);
        figures.at_most(&format!("A mouse move, with {what} listed: median"), times[50], 4.0, "ms");
    }
}

impl User {
    fn new(home: &Path) -> Self {
        let mut user = Self { app: HeadlessApp::new(home), longest: 0.0, clipboard: String::new() };
        user.send(Vec::new());
        user
    }

    fn frame(&mut self, input: RawInput) -> f64 {
        let (copied, time) = on_this_thread(|| self.app.frame(input));
        copied.into_iter().for_each(|text| self.clipboard = text);
        self.longest = self.longest.max(time);
        time
    }

    /// Draws the frames until the editor is idle, and some more.
    fn settle(&mut self) {
        let mut idle_frames = 0;
        while idle_frames < FRAMES_AFTER {
            self.frame(RawInput::default());
            idle_frames += 1;
            if self.app.is_busy() {
                idle_frames = 0;
                std::thread::sleep(Duration::from_millis(16));
            }
        }
    }

    /// Sends each event in a frame of its own.
    fn send(&mut self, events: Vec<Event>) {
        for event in events {
            self.frame(RawInput { events: vec![event], ..RawInput::default() });
        }
        self.settle();
    }

    fn run(&mut self, command: Command) -> &mut Self {
        self.longest = self.longest.max(on_this_thread(|| self.app.run(command)).1);
        self.settle();
        self
    }

    fn open(&mut self, path: &Path) {
        let dropped = DroppedFile { path: Some(path.to_owned()), ..DroppedFile::default() };
        self.frame(RawInput { dropped_files: vec![dropped], ..RawInput::default() });
        self.settle();
        assert!(self.app.editor().dungeon().grid().size().width() >= 512, "it was not opened");
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.send([true, false].map(event).into());
    }

    fn drag(&mut self, [from, to]: [egui::Pos2; 2]) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let button = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        let moves = (1..=20).map(|nth| Event::PointerMoved(from.lerp(to, nth as f32 / 20.0)));
        let events = [Event::PointerMoved(from), button(from, true)].into_iter().chain(moves);
        self.send(events.chain([button(to, false)]).collect());
    }
}
