//! The real widgets of the sidebar and the dialogs, at the smallest window.

mod game;
mod quest;
mod roster;
mod rules;
mod script;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::*;
use crate::app::document::Document;
use crate::app::editor::actions::{self, Action};
use crate::app::editor::{EditorContext, EditorScreen, overlay};
use crate::app::test_window::{TestWindow, WithDocument, builder, key_event, stroke};
use crate::dungeon::{Clip, Dungeon};
use crate::edit::{Button, Gesture, Pointer, Stamps};
use crate::generate::{Recipe, Style};
use crate::grid::{Area, Element, Grid, Place, Properties, Value, Zone};
use crate::path::{Mover, Route};
use crate::render::Mark;
use crate::sketch::{kind, sketch};

type Window = TestWindow<WithDocument<EditorScreen>>;

impl Window {
    fn of(grid: Grid, waypoints: &[(i32, i32)]) -> Self {
        let mut dungeon = Dungeon::new(grid);
        let route = Route::new("North road", waypoints.iter().map(|&cell| cell.into()).collect());
        dungeon.routes_mut().extend((!waypoints.is_empty()).then_some(route));
        let home = tempfile::tempdir().unwrap();
        let mut screen = WithDocument::new(home.path(), EditorScreen::new);
        screen.document.editor = Editor::new(dungeon);
        let frame = |ui: &mut Ui, screen: &mut WithDocument<EditorScreen>| {
            let WithDocument { part, document, services } = screen;
            services.egui = ui.ctx().clone();
            part.analysis.follow(&document.editor);
            part.analysis.wait();
            let mut cx = EditorContext::new(part, document, services);
            cx.show_sidebar(ui);
            cx.show_dialogs();
        };
        let harness = builder().build_ui_state(frame, screen);
        theme::install(&harness.ctx);
        Self::driving(harness, |it| it.run_steps(3)).with_home(home)
    }

    fn open(&mut self, action: Action) -> &mut Self {
        let WithDocument { part, document, services } = self.state_mut();
        action.run(&mut EditorContext::new(part, document, services));
        self.settle()
    }

    /// Clicks the map with `tool`, on the first element of `zone`.
    fn point(&mut self, tool: Tool, x: i32, zone: Zone) -> &mut Self {
        let element = Some(Place { cell: Cell::new(x, 0), zone, index: 0 });
        let pointer = Pointer { element, ..Pointer::at(x as f32 + 0.5, 0.5) };
        self.command(Command::UseTool(tool));
        self.command(Command::Pointer(Gesture::Press(pointer, Button::Primary)));
        self.command(Command::Pointer(Gesture::Release))
    }

    /// Types a letter in each frame.
    fn type_text(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.event(egui::Event::Text(letter.into()));
            self.step();
        }
        self.settle()
    }

    fn set_number(&mut self, label: &str, number: &str) -> &mut Self {
        self.choose(label).key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.type_text(number).press(Key::Enter)
    }

    fn steps(&self) -> Vec<&str> {
        self.editor().history().steps().collect()
    }

    fn stack(&self, x: i32, zone: Zone) -> &[Element] {
        self.dungeon().grid().block(Cell::new(x, 0)).stack(zone)
    }

    fn properties(&self, x: i32, zone: Zone) -> &Properties {
        self.stack(x, zone)[0].properties()
    }

    /// What the sidebar draws on the map.
    fn marks(&self) -> Vec<Mark> {
        let WithDocument { part, services, .. } = self.state();
        let mut marks = Marks::within(self.dungeon().grid().area());
        part.sidebar.mark(&mut marks, services.settings.layout.sidebar, self.editor());
        marks.list.into_iter().map(|(mark, _)| mark).collect()
    }
}

fn hall(things: &[(i32, Zone, &str)]) -> Grid {
    let mut grid = sketch(&["", " @ . . . . . ", "", " . . . . . . ", ""]);
    for &(x, zone, name) in things {
        grid.place(Cell::new(x, 0), zone, kind(name));
    }
    grid
}

#[test]
fn a_stack_is_reordered_added_to_and_taken_from() {
    let mut window =
        Window::of(hall(&[(1, Zone::Center, "crate"), (1, Zone::Center, "barrel")]), &[]);
    let stack = |window: &Window| {
        format!("{:?}", Vec::from_iter(window.stack(1, Zone::Center).iter().map(Element::kind)))
    };
    window.point(Tool::Select, 1, Zone::Center);
    assert_eq!(stack(window.choose("Raise Crate")), "[barrel, crate]");
    assert_eq!(stack(window.choose("Add to Center").choose("Chest")), "[barrel, crate, chest]");
    assert_eq!(stack(window.choose("Remove Barrel")), "[crate, chest]");
    assert_eq!(stack(window.choose("History").choose("Opened")), "[crate, barrel]");
    assert_eq!(stack(window.choose("Reorder stack")), "[barrel, crate]");
}

#[test]
fn a_door_is_locked_from_the_side_that_does_not_own_it() {
    let mut window = Window::of(hall(&[(2, Zone::West, "door")]), &[]);
    window.point(Tool::Select, 1, Zone::Bottom);
    assert!(window.shows("On the other side, in (2, 0)"));
    window.choose("Door").click_field("Lock").type_text("iron");
    assert_eq!(window.properties(2, Zone::West).lock.as_deref(), Some("iron"));
}

#[test]
fn each_stay_in_a_signs_text_is_one_step() {
    let mut window = Window::of(hall(&[(1, Zone::North, "sign")]), &[]);
    window.point(Tool::Select, 1, Zone::North);
    window.choose("Text").type_text("Keep out").press(Key::Escape);
    window.choose("Text").press(Key::End).type_text("!");
    assert_eq!(window.properties(1, Zone::North).text.as_deref(), Some("Keep out!"));
    assert_eq!(window.steps(), ["Edit text", "Edit text"]);
    assert!(window.command(Command::JumpTo(0)).properties(1, Zone::North).is_empty());
}

#[test]
fn an_id_that_is_refused_leaves_no_half_of_itself() {
    let mut window = Window::of(hall(&[(1, Zone::Center, "chest"), (2, Zone::Center, "key")]), &[]);
    window.point(Tool::Select, 1, Zone::Center).choose("Id").type_text("box");
    window.point(Tool::Select, 2, Zone::Center).choose("Id").type_text("bo").type_text("x");
    window.click_field("Key");
    assert_eq!(window.properties(2, Zone::Center).id, None);
}

#[test]
fn a_key_is_offered_the_locks_name_and_an_id_is_typed_past_a_taken_one() {
    let mut window = Window::of(hall(&[(1, Zone::Center, "chest"), (2, Zone::Center, "key")]), &[]);
    window.point(Tool::Select, 1, Zone::Center).choose("Id").type_text("a");
    window.click_field("Lock").type_text("brass");
    window.point(Tool::Select, 2, Zone::Center).choose("Choose: Key").choose("brass");
    window.choose("Id").type_text("ab");
    window.choose("New property").type_text("weight").choose("Add…").choose("Whole number");
    let key = window.properties(2, Zone::Center);
    assert_eq!((key.key.as_deref(), key.id.as_deref()), (Some("brass"), Some("ab")));
    assert_eq!(key.custom["weight"], Value::Int(0));
}

#[test]
fn the_note_tool_gives_its_note_the_keyboard() {
    let mut window = Window::of(hall(&[]), &[]);
    window.state_mut().services.settings.layout.sidebar.shown = false;
    window.point(Tool::Note, 2, Zone::Bottom).type_text("A trap");
    assert_eq!(window.dungeon().notes()[0].text, "A trap");
}

#[test]
fn shrinking_across_a_route_warns_first_and_undo_brings_it_back() {
    let mut window = Window::of(hall(&[]), &[(0, 0), (5, 1)]);
    let before = window.dungeon().clone();
    window.choose("Resize…").set_number("East", "-2");
    assert!(window.shows("cuts off 4 cells and part of the route \"North road\""));
    assert_eq!(window.dungeon(), &before);
    let after = window.choose("Resize anyway").dungeon();
    assert_eq!((after.grid().size().width(), after.routes()[0].waypoints.len()), (4, 1));
    assert!(!window.state().part.dialogs.is_open());
    assert_eq!(window.command(Command::Undo).dungeon(), &before);
}

#[test]
fn a_problem_is_counted_leads_to_its_place_and_goes_when_it_is_mended() {
    let mut window = Window::of(hall(&[(4, Zone::Center, "pillar")]), &[(0, 0), (4, 0)]);
    window.choose("Problems (1)").choose("stops where no mob can go");
    assert_eq!(window.state().part.viewport.camera.focus().cell(), Cell::new(4, 0));
    window.choose("Inspector").choose("Remove Pillar");
    assert!(window.choose("Problems").shows("No problems"));
}

#[test]
fn a_route_is_edited_in_the_tab_that_its_tool_opens() {
    let mut window = Window::of(hall(&[(2, Zone::Center, "table")]), &[(0, 0), (4, 0)]);
    assert!(window.command(Command::UseTool(Tool::Route)).shows("6 steps, 6 s"));
    assert!(window.choose("Road only").shows("No mob can get to (0, 0) by road."));
    assert!(window.choose("Any").choose("Flyer").choose("Patrol").shows("8 steps, 8 s"));
    window.choose("Insert after waypoint 1").choose("Reverse").choose("Delete waypoint 1");
    window.choose("Name").press(Key::End).type_text(" 2");
    let route = &window.dungeon().routes()[0];
    assert_eq!(route.waypoints, [Cell::new(2, 0), Cell::new(0, 0)]);
    assert_eq!((route.name.as_str(), route.mover), ("North road 2", Mover::Flyer));
}

#[test]
fn a_route_can_go_by_cost() {
    let marsh = sketch(&["", " , w w , ", "", " , , , , ", ""]);
    let mut window = Window::of(marsh, &[(0, 0), (3, 0)]);
    assert!(window.command(Command::UseTool(Tool::Route)).shows("3 steps, 3 s"));
    assert!(window.choose("By cost").shows("5 steps, 5 s"));
}

#[test]
fn only_what_is_in_view_is_marked_and_a_blocked_waypoint_stands_out() {
    let mut window = Window::of(hall(&[(4, Zone::Center, "pillar")]), &[(0, 0), (3, 0), (4, 0)]);
    let WithDocument { part, document: Document { editor, .. }, .. } = window.settle().state();
    let [a, b, c] = [2, 3, 4].map(|x| Cell::new(x, 0));
    let mut marks = Marks::within(Area::spanning(a, c));
    overlay::add(&mut marks, editor, &part.analysis);
    let is_own = |colour| colour == editor.dungeon().routes()[0].colour;
    assert_eq!(
        Vec::from_iter(marks.list.into_iter().map(|(mark, colour)| (mark, is_own(colour)))),
        [(Mark::Step(a, b), true), (Mark::Pin(b, 2), true), (Mark::Pin(c, 3), false)]
    );
}

#[test]
fn the_generator_makes_the_map_of_the_seed_that_is_typed() {
    let mut window = Window::of(hall(&[]), &[]);
    window.open(actions::GENERATE).choose("Caves").set_number("Seed", "7").choose("Generate");
    let expected = Recipe::new(Style::Caves, 7)
        .with_puzzle()
        .generate(crate::grid::Size::new(10, 10).unwrap());
    assert_eq!(window.dungeon().grid(), expected.unwrap().grid());
}

#[test]
fn the_generator_writes_several_levels_to_new_files_and_leaves_the_open_one() {
    let mut window = Window::of(hall(&[]), &[]);
    let (before, path) = (window.dungeon().clone(), window.home().join("lair.ron"));
    window.open(actions::GENERATE).set_number("Levels", "2").choose("Generate…");
    window.send([egui::Event::Text(path.display().to_string())]).press(Key::Enter);
    let second = Dungeon::load(window.home().join("lair-2.ron")).unwrap();
    assert_eq!(second.first_level(), Some("lair.ron"));
    assert!(*window.dungeon() == before && !window.shows("Generate a dungeon"));
}

#[test]
fn a_stamp_is_saved_taken_up_and_deleted() {
    let mut window = Window::of(hall(&[]), &[]);
    window.command(Command::SelectAll).open(actions::STAMPS).type_text("H");
    // A slow frame holds the last letters and Enter together.
    window
        .in_one_frame([egui::Event::Text("all".into()), key_event(Key::Enter, true)])
        .choose("Use Hall");
    let editor = window.editor();
    assert_eq!((editor.tool(), editor.clip().unwrap().dungeon().grid()), (Tool::Stamp, &hall(&[])));
    assert!(window.open(actions::STAMPS).choose("Delete Hall").shows("Use Hall"));
    assert!(window.choose("Delete for good").shows("No stamps yet"));
}

#[test]
fn a_stamp_survives_a_double_click_and_a_save_of_its_name_from_another_window() {
    let mut window = Window::of(hall(&[]), &[]);
    window.command(Command::SelectAll).open(actions::STAMPS).type_text("Hall");
    let stamps = Stamps::new(window.home().join("data/stamps"));
    let editor = window.editor();
    let theirs = Clip::copy(editor.dungeon(), &[Cell::new(0, 0)].into_iter().collect()).unwrap();
    stamps.save("Hall", &theirs).unwrap();
    assert!(window.press(Key::Enter).shows("Replace"));
    assert_eq!(stamps.load("Hall").unwrap().size(), theirs.size());

    window.ctx.options_mut(|options| options.input_options.max_double_click_delay = 60.0);
    let pos = window.settle().get_by_label("Delete Hall").rect().center();
    assert!(window.send([stroke(&[pos]), stroke(&[pos])].concat()).shows("Delete for good"));
    assert_eq!(stamps.names(), ["Hall"]);
}
