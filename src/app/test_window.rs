//! A window for tests, which drive real widgets with a made-up mouse and keyboard. Each suite adds
//! its own methods, for the state that it shows.

use std::path::Path;
use std::time::{Duration, Instant};

use derive_more::{Deref, DerefMut};
use egui::accesskit::Role;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder};
use tempfile::TempDir;

use super::document::Document;
use super::saves::SaveStore;
use super::services::Services;
use super::settings::Folders;
use crate::dungeon::{Dungeon, Shipped};
use crate::edit::{Command, Editor};

#[derive(Deref, DerefMut)]
pub struct TestWindow<S: 'static> {
    #[deref]
    #[deref_mut]
    harness: Harness<'static, S>,
    settle: Settle<S>,
    /// A folder that lasts as long as the window does.
    pub home: Option<TempDir>,
}

/// Draws the frames that follow each input.
type Settle<S> = fn(&mut Harness<'static, S>);

/// For the smallest window that the screens are made for.
pub fn builder<S>() -> HarnessBuilder<S> {
    Harness::builder().with_size([1024.0, 640.0])
}

impl<S> TestWindow<S> {
    pub fn driving(harness: Harness<'static, S>, settle: Settle<S>) -> Self {
        Self { harness, settle, home: None }
    }

    pub fn with_home(self, home: TempDir) -> Self {
        Self { home: Some(home), ..self }
    }

    pub fn home(&self) -> &Path {
        self.home.as_ref().unwrap().path()
    }

    pub fn settle(&mut self) -> &mut Self {
        (self.settle)(&mut self.harness);
        self
    }

    /// Clicks the one button, or else the one widget, that is called `label`.
    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        let button = self.query_by_role_and_label(Role::Button, label);
        button.unwrap_or_else(|| self.get_by_label(label)).click();
        self.settle()
    }

    /// Clicks the last widget, plain text aside, that has `words` in its name.
    #[track_caller]
    pub fn choose(&mut self, words: &str) -> &mut Self {
        let is_widget = |node: &egui_kittest::Node| node.accesskit_node().role() != Role::Label;
        self.get_all_by_label_contains(words).rfind(is_widget).unwrap().click();
        self.settle()
    }

    pub fn click_field(&mut self, label: &str) -> &mut Self {
        self.get_by_role_and_label(Role::TextInput, label).click();
        self.settle()
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.key_press(key);
        self.settle()
    }

    pub fn press_with(&mut self, held: Modifiers, key: Key) -> &mut Self {
        self.key_press_modifiers(held, key);
        self.settle()
    }

    pub fn press_all(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |window, &key| window.press(key))
    }

    /// Sends each event in a frame of its own.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        events.into_iter().for_each(|event| self.event(event));
        self.settle()
    }

    pub fn in_one_frame(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.input_mut().events.extend(events);
        self.settle()
    }

    pub fn drag(&mut self, path: &[Pos2]) -> &mut Self {
        self.send(stroke(path))
    }

    pub fn shows(&self, words: &str) -> bool {
        self.query_all_by_label_contains(words).next().is_some()
    }

    /// Draws frames until `condition`, for what another thread does.
    #[track_caller]
    pub fn until(&mut self, condition: impl Fn(&Self) -> bool) -> &mut Self {
        eventually(|| condition(self.settle()));
        self.settle()
    }
}

/// A document and the services, with the `part` of the app that works on them.
pub struct WithDocument<P> {
    pub part: P,
    pub document: Document,
    pub services: Services,
}

impl<P> WithDocument<P> {
    pub fn new(home: &Path, part: impl FnOnce(&Services) -> P) -> Self {
        let services = Services::new(&Context::default(), &Folders::under(home));
        Self { part: part(&services), document: Document::new(&services), services }
    }
}

impl<P> TestWindow<WithDocument<P>> {
    pub fn editor(&self) -> &Editor {
        &self.state().document.editor
    }

    pub fn dungeon(&self) -> &Dungeon {
        self.editor().dungeon()
    }

    pub fn command(&mut self, command: Command) -> &mut Self {
        self.state_mut().document.editor.run(command).unwrap();
        self.settle()
    }
}

pub fn shipped(file_name: &str) -> Dungeon {
    Shipped::named(file_name).unwrap().dungeon()
}

pub fn store_in(home: &Path) -> SaveStore {
    SaveStore::new(&Folders::under(home))
}

#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// A press at the first of `path`, a move to each of the rest, and a release.
pub fn stroke(path: &[Pos2]) -> Vec<Event> {
    let mut events = vec![Event::PointerMoved(path[0]), button(path[0], true)];
    events.extend(path[1..].iter().copied().map(Event::PointerMoved));
    events.push(button(path[path.len() - 1], false));
    events
}

pub fn button(pos: Pos2, pressed: bool) -> Event {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    Event::PointerButton { pos, button, pressed, modifiers }
}

pub fn key_event(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

/// Gives `dungeon` a pictured kind with every usual clip in place of each of these built-in ones.
pub fn stand_in(dungeon: &mut Dungeon, names: &[&str]) {
    use crate::catalog::{AnimationClip, Definition, Frame, Look, Shape, Sprite};
    let (catalog, mut sprite) =
        (dungeon.catalog(), Sprite::new("a.png", Shape::Upright, vec![], [0; 2]));
    let frames = vec![Frame { x: 0, y: 0, width: 1, height: 1 }.into(); 3];
    sprite.clips = ["idle", "walk", "strike", "hit", "die"]
        .map(|it| AnimationClip::new(it, frames.clone()))
        .into();
    let mut sources = catalog.sources().clone();
    sources.kinds.extend(names.iter().map(|&name| Definition {
        name: format!("my:{name}"),
        stands_in_for: Some(name.to_owned()),
        look: Look::Sprite(sprite.clone()),
        ..catalog.get(name).unwrap().definition().clone()
    }));
    let picture = std::sync::Arc::new(image::RgbaImage::new(1, 1).into());
    dungeon.set_catalog(catalog.with_pictures(sources, [("a.png", &picture)].into_iter()));
}

/// A tower defense map with three lives and no hero, which one wolf soon crosses.
pub fn short_road(name: &str) -> Dungeon {
    use crate::game::defense::data::{HeroChoice, Wave, WaveGroup};
    let mut dungeon = Dungeon::new(crate::sketch::floor(5, 3, "grass"));
    let ends = [0, 4].map(|x| crate::grid::Cell::new(x, 1));
    dungeon.routes_mut().push(crate::path::Route::new("main", ends.into()));
    dungeon.set_mode(crate::dungeon::Mode::Defense);
    dungeon.set_name(name);
    let defense = dungeon.defense_mut();
    defense.waves = vec![Wave::new(vec![WaveGroup::new("wolf", 1)])];
    (defense.lives, defense.offered.hero) = (Some(3), HeroChoice::Nobody);
    dungeon
}

/// An innkeeper who wants a ring, the hero, the ring, spikes, a floor and a lever, in a row.
pub fn small_adventure() -> Dungeon {
    const TEXT: &str = r#"(
        version: 2, name: "The Inn", rows: ["i@rs.l"],
        legend: {
            "i": (bottom: ["stone"], center: [(kind: "innkeeper", properties: (id: "host"))]),
            "@": (bottom: ["stone"], top: ["start"]),
            "r": (bottom: ["stone"], center: ["ring"]),
            "s": (bottom: ["stone"], center: ["spikes"]),
            ".": (bottom: ["stone"]),
            "l": (bottom: ["stone"], center: [(kind: "lever", properties: (id: "lever"))]),
        },
        rules: [
            (when: Used("host"), then: [Talk("greeting")]),
            (when: Opened("lever"), then: [Say("Chains rattle."), Say("Water runs.")]),
            (when: Closed("lever"), then: [Say("The roof falls in."), Lose]),
        ],
        dialogues: [(name: "greeting", speaker: "Marta", lines: [
            (text: "Good evening."),
            (text: "Have you seen my ring?", choices: [
                (text: "Here it is.", only_if: [Has("ring")], then: [Take("ring")], next: Below),
                (text: "Not yet."),
            ]),
            (text: "Bless you!", then: [Win]),
        ])],
        goals: [(text: "Find the ring", done_if: [Has("ring")]), (text: "Bring it back")],
    )"#;
    Dungeon::load_from(&crate::file::AssetSource::memory([("inn.ron", TEXT)]), "inn.ron").unwrap()
}
