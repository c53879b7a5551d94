//! A seeded monkey that clicks, drags, types and touches at random. A panic fails it, and names the seed.
//!
//! `MONKEY_SEEDS=100..200 cargo test --lib monkey -- --nocapture` makes a long run of it.

use std::ops::Range;
use std::time::{Duration, Instant};

use egui::accesskit::Action;
use egui_kittest::kittest::NodeT;

use super::*;
use crate::app::command::{ProjectCommand, Source};
use crate::app::picker;
use crate::app::test_touch::{TOUCH_SCREENS, touch_event};
use crate::dungeon::{Materials, Staircase};
use crate::generate::{Recipe, Style};
use crate::grid::{Direction, Size};
use crate::random::Random;

const ACTIONS_PER_SEED: usize = 150;
const TEXTS: [&str; 10] =
    ["0", "-1", "7", "99999999999999999999", "NaN", "door", "gate 2", " ", "é龍\"<&", "../a"];
const HELD: [Modifiers; 4] = [
    Modifiers::COMMAND,
    Modifiers::SHIFT,
    Modifiers::ALT,
    Modifiers::COMMAND.plus(Modifiers::SHIFT),
];
const BUTTONS: [PointerButton; 2] = [PointerButton::Secondary, PointerButton::Middle];
const FAVOURITE_KEYS: [Key; 16] = {
    use Key::*;
    [
        Enter, Enter, Escape, Tab, Space, Delete, N, Num1, ArrowUp, ArrowDown, ArrowLeft,
        ArrowRight, PageUp, PageDown, S, A,
    ]
};

struct Monkey {
    program: Program,
    random: Random,
}

impl Monkey {
    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        *self.random.pick(all).unwrap()
    }

    fn anywhere(&mut self) -> Pos2 {
        let window = self.program.ctx.content_rect();
        // Most often near the middle, where the map is.
        let mut share = || (self.random.below(100) + self.random.below(100)) as f32 / 198.0;
        window.lerp_inside([share(), share()])
    }

    fn some_widget(&mut self) -> Pos2 {
        let nodes = self.program.root().children_recursive();
        let widgets = nodes.filter(|node| {
            let node = node.accesskit_node();
            node.data().supports_action(Action::Click) && node.has_bounds() && !node.is_disabled()
        });
        let middles = Vec::from_iter(widgets.map(|node| node.rect().center()));
        self.random.pick(&middles).copied().unwrap_or_default()
    }

    fn held(&mut self) -> Modifiers {
        if self.random.chance(25) { self.pick(&HELD) } else { Modifiers::NONE }
    }

    /// Presses at `from` and lets go after `moves`. A key may come in the middle of that.
    fn stroke(&mut self, from: Pos2, moves: u32) {
        let button =
            if self.random.chance(15) { self.pick(&BUTTONS) } else { PointerButton::Primary };
        let change = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let (held, mut at) = (self.held(), from);
        self.send(Event::PointerMoved(at), held);
        self.send(change(at, true), held);
        for _ in 0..moves {
            at = self.anywhere();
            self.send(Event::PointerMoved(at), held);
            if self.random.chance(10) {
                self.key();
            }
        }
        self.send(change(at, false), held);
    }

    fn key(&mut self) {
        let all = if self.random.chance(40) { &FAVOURITE_KEYS } else { Key::ALL };
        let (key, modifiers) = (self.pick(all), self.held());
        self.press(key, modifiers);
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) {
        for pressed in [true, false] {
            let event = Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            self.send(event, modifiers);
        }
    }

    /// A file dialog leads out of the monkey's own folder, so it is closed before anything else.
    fn send(&mut self, event: Event, held: Modifiers) {
        while self.is_picking() {
            self.program.press(Key::Escape);
        }
        let input = self.program.input_mut();
        input.modifiers = held;
        input.events.push(event);
        self.program.step();
    }

    fn is_picking(&self) -> bool {
        let is_dialog = |layer: &egui::LayerId| layer.id == egui::Id::new(picker::ID);
        self.program.ctx.memory(|it| it.areas().visible_layer_ids().iter().any(is_dialog))
    }

    /// Uses a game with fingers, which now and then come and go in no sensible order.
    fn touch(&mut self) {
        use egui::TouchPhase::{Cancel, End, Move, Start};
        let at = if self.random.chance(45) { self.some_widget() } else { self.anywhere() };
        let [from, to] = [self.anywhere(), self.anywhere()];
        match self.random.below(100) {
            0..35 => _ = self.program.touch_at(at),
            35..55 => _ = self.program.touch_at(at).touch_at(at),
            55..67 => _ = self.program.swipe(at, to),
            67..77 => _ = self.program.pinch(at, from, to),
            77..85 => _ = self.program.hold(at).finger_move(0, to, to).finger_up(0, to, to),
            85..92 => {
                let size = self.pick(&TOUCH_SCREENS);
                self.program.set_size(size);
            }
            _ => {
                for pos in [at, from, to, at] {
                    let (id, phase) =
                        (self.random.below(3), self.pick(&[Start, Move, End, Cancel]));
                    self.program.frame([touch_event(id.into(), phase, pos)]);
                }
                self.program.frame((0..3).map(|id| touch_event(id, End, to)));
            }
        }
    }

    fn act(&mut self) {
        if self.program.app().game().is_some() && self.random.chance(30) {
            return self.touch();
        }
        match self.random.below(100) {
            0..35 => {
                let (at, moves) = (self.some_widget(), u32::from(self.random.chance(10)));
                self.stroke(at, moves);
            }
            35..62 => {
                let (at, moves) = (self.anywhere(), self.random.below(3));
                self.stroke(at, moves);
            }
            62..86 => self.key(),
            86..92 => {
                let text = self.pick(&TEXTS).to_owned();
                let event = if self.random.chance(80) { Event::Text } else { Event::Paste };
                self.send(event(text), Modifiers::NONE);
            }
            92..96 => {
                let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
                let (delta, modifiers) = (Vec2::Y * self.random.range(-4..=4) as f32, self.held());
                self.send(Event::MouseWheel { unit, delta, phase, modifiers }, modifiers);
            }
            96 => {
                let size = [800..=1600, 500..=1000].map(|sides| self.random.range(sides) as f32);
                self.program.set_size(size.into());
            }
            97 if self.program.app().tab_names().len() > 1 => {
                let shift = Modifiers::COMMAND | Modifiers::SHIFT;
                let (modifiers, key) = self.pick(&[(Modifiers::COMMAND, Key::L), (shift, Key::F)]);
                self.press(key, modifiers);
            }
            _ => self.program.run_steps(20),
        }
    }
}

fn seeds() -> Range<u64> {
    let Ok(asked) = std::env::var("MONKEY_SEEDS") else { return 0..2 };
    let (first, end) = asked.split_once("..").expect("MONKEY_SEEDS is like 100..200");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Runs it on what `start` opens, afresh whenever it has left that.
fn run_monkey(place: &str, start: impl Fn(&Path, u64) -> Program) {
    let (began, mut slowest) = (Instant::now(), Duration::ZERO);
    for seed in seeds() {
        let home = tempfile::tempdir().unwrap();
        let mut monkey = Monkey { program: start(home.path(), seed), random: Random::new(seed) };
        let plays = monkey.program.app().game().is_some();
        for action in 0..ACTIONS_PER_SEED {
            let before = Instant::now();
            let outcome = catch_unwind(AssertUnwindSafe(|| monkey.act()));
            assert!(outcome.is_ok(), "{place}: action {action} of seed {seed} panicked");
            slowest = slowest.max(before.elapsed());
            let app = monkey.program.app();
            if app.has_quit() || (plays && app.game().is_none()) {
                monkey.program = start(home.path(), seed);
            }
        }
    }
    let actions = seeds().count() * ACTIONS_PER_SEED;
    println!("{place}: {actions} actions in {:.0?}, the slowest {slowest:.1?}", began.elapsed());
}

fn one_of(file_names: &[&str], seed: u64) -> Dungeon {
    shipped(file_names[seed as usize % file_names.len()])
}

#[test]
fn in_the_editor() {
    run_monkey("editor", |home, seed| {
        let small = Size::new(14, 12).unwrap();
        let dungeon = match seed % 4 {
            0 => Recipe::new(Style::Rooms, seed).generate(small).unwrap(),
            1 => one_of(&["long-gallery.ron", "winding-road.ron", "mill-cellars.ron"], seed),
            2 => Recipe::new(Style::Country, seed).for_defense().generate(small).unwrap(),
            _ => return Program::start(home, Launch::Title, None),
        };
        let file = home.join("own.ron");
        dungeon.save(&file).unwrap();
        Program::start(home, Launch::File(file.clone(), crate::format::read(file).unwrap()), None)
    });
}

#[test]
fn in_the_editor_on_several_storeys() {
    run_monkey("storeys", |home, seed| {
        let mut dungeon = Dungeon::new(crate::sketch::floor(14, 12, "grass"));
        for level in [-1, 0] {
            let foot = crate::grid::Cell::new(4, 5 + 2 * level).on(level);
            let staircase = Staircase { foot, way: Direction::East, width: 1 + seed as u8 % 2 };
            dungeon.build_staircase(staircase, &Materials::default()).unwrap();
            dungeon.name_room(foot, "Stairs");
        }
        Program::start(home, Launch::Dungeon(dungeon), None)
    });
}

#[test]
fn in_the_forms_for_rules_and_dialogues() {
    use crate::dungeon::Thing;
    use crate::edit::{Command, Editor, RuleEdit, Trade};
    use crate::grid::{Cell, Place, Zone};
    run_monkey("rules", |home, seed| {
        let mut editor = Editor::new(Dungeon::new(crate::sketch::floor(5, 4, "stone")));
        let place = |x| Place { cell: Cell::new(x, 1), zone: Zone::Center, index: 0 };
        for (x, kind) in (0..).zip(["lever", "innkeeper", "chest", "teleporter", "teleporter"]) {
            let Place { cell, zone, .. } = place(x);
            editor.run(Command::AddElement { cell, zone, kind: kind.into() }).unwrap();
        }
        let trade = Trade { wants: "ring".into(), gives: "key".into() };
        for edit in [
            RuleEdit::AddRuleFor(Thing::Element(place(0))),
            RuleEdit::AddTalk(place(1), Some(trade)),
        ] {
            editor.run(Command::Rules(edit)).unwrap();
        }
        let mut program = Program::start(home, Launch::Dungeon(editor.dungeon().clone()), None);
        program.press(Key::F9).click("Rules");
        match seed % 3 {
            0 => program.choose("When lever is used"),
            1 => program.click("Dialogues").choose("innkeeper"),
            _ => program.click("Goals").choose("New goal"),
        };
        program
    });
}

#[test]
fn in_a_project() {
    run_monkey("project", |home, _| {
        let folder = project::two_levels(home);
        let mut program = project::editing(home, folder.join("inn.ron"));
        program.app_mut().handle(AppCommand::Open(Source::File(folder.join("cellar.ron"))));
        program.app_mut().handle(AppCommand::Project(ProjectCommand::ShowLevels));
        program.until(|it| it.shows("on the map"));
        program
    });
}

#[test]
fn in_the_dialog_for_publishing() {
    run_monkey("publishing", |home, _| {
        let mut program = project::editing(home, project::two_levels(home).join("inn.ron"));
        program.open_publish();
        program
    });
}

#[test]
fn among_typed_fields() {
    const ALL: &str = r#"fields: [(name: "n", type: Int, min: 1, max: 5), (name: "x", type: Float),
        (name: "t", type: Text), (name: "b", type: Bool), (name: "c", type: Colour),
        (name: "o", type: Choice(["a", "b"]), list: true), (name: "f", type: File),
        (name: "at", type: Cell, list: true), (name: "k", type: Kind), (name: "r", type: Route),
        (name: "to", type: Reference)]"#;
    let text = format!(
        r#"(version: 2, {ALL}, kinds: [(name: "my:urn", group: Prop, look: Model("barrel"), {ALL})],
        legend: {{".": (bottom: ["stone"]), "u": (bottom: ["stone"], center: ["my:urn"]),
            "U": (bottom: ["stone"], center: [(kind: "my:urn", properties: (id: "urn", custom:
                {{"n": "many", "o": ["b", 1], "at": ["0,0", "9,9"], "to": "urn", "k": "ork"}}))])}},
        rows: ["u...", ".Uu.", "...."])"#
    );
    for declares in [false, true] {
        run_monkey("fields", |home, seed| {
            let dungeon = Dungeon::from_text(&text, home.join("a.ron")).unwrap();
            let mut program = Program::start(home, Launch::Dungeon(dungeon), None);
            program.press_with(Modifiers::COMMAND, Key::A);
            assert!(program.shows("3 × Urn"));
            if declares {
                program
                    .click("Dungeon")
                    .choose("Declare the dungeon's fields")
                    .choose("Whole number");
            } else if seed % 2 == 1 {
                program.choose("Pick To on the map");
            }
            program
        });
    }
}

#[test]
fn in_tower_defense() {
    run_monkey("tower defense", |home, seed| {
        let map = one_of(&["winding-road.ron", "ossuary.ron", "tourney-field.ron"], seed);
        Program::start(home, Launch::New, Some(game_of(&map, home)))
    });
}

#[test]
fn in_the_list_of_maps_and_at_the_end_of_one() {
    run_monkey("the list of maps", |home, seed| {
        maps::win_maps(home, 1 + seed as usize % 9);
        let mut program = Program::start(home, Launch::Title, None);
        program.click(if seed % 4 == 1 { "Difficulty and seed" } else { "Tower defense" });
        program
    });
    run_monkey("the end screen", |home, seed| {
        let mut map = crate::app::test_window::short_road("Ford");
        map.defense_mut().lives = Some(1 + seed as u32 % 2);
        let mut program = Program::start(home, Launch::New, Some(game_of(&map, home)));
        program.press(Key::N).until(|it| it.shows("Watch the replay"));
        program
    });
}

#[test]
fn on_a_quest_or_a_walk() {
    run_monkey("quests and walks", |home, seed| {
        let maps = [
            "mill-cellars.ron",
            "crypt-in-the-pines.ron",
            "toll-house.ron",
            "long-gallery.ron",
            "drowned-abbey.ron",
        ];
        let game = match seed % 4 {
            1 => PlayScreen::shipped_campaign(store_in(home)).unwrap(),
            _ => game_of(&one_of(&maps, seed), home),
        };
        Program::start(home, Launch::New, Some(game))
    });
}

/// It begins with a question, whose answers win or lose.
fn talking_adventure(home: &Path) -> Program {
    use crate::dungeon::{Action, Rule, Trigger};
    let mut dungeon = crate::app::test_window::small_adventure();
    let opening = vec![Action::Give("ring".into()), Action::Talk("greeting".into())];
    dungeon.rules_mut().push(Rule::new(Trigger::Started, opening));
    dungeon.dialogues_mut()[0].lines[1].choices[1].then.push(Action::Lose);
    Program::start(home, Launch::New, Some(game_of(&dungeon, home)))
}

#[test]
fn in_an_adventure() {
    run_monkey("adventures", |home, _| talking_adventure(home));
}

#[test]
fn it_talks_its_way_to_an_ending() {
    let home = tempfile::tempdir().unwrap();
    let mut monkey = Monkey { program: talking_adventure(home.path()), random: Random::new(0) };
    let has_ended = (0..10 * ACTIONS_PER_SEED).any(|_| {
        monkey.act();
        if monkey.program.app().game().is_none() {
            monkey.program = talking_adventure(home.path());
        }
        monkey.program.shows("Watch the replay")
    });
    assert!(has_ended);
}

#[test]
fn it_knows_a_file_dialog_when_it_sees_one() {
    let home = tempfile::tempdir().unwrap();
    for key in [Key::O, Key::S, Key::I] {
        let program = Program::start(home.path(), Launch::New, None);
        let mut monkey = Monkey { program, random: Random::new(0) };
        assert!(!monkey.is_picking());
        monkey.program.press_with(Modifiers::COMMAND, key);
        assert!(monkey.is_picking());
        monkey.send(Event::PointerGone, Modifiers::NONE);
        assert!(!monkey.is_picking());
    }
}
