//! Random edits with every tool and command.

use std::collections::BTreeSet;

use super::*;
use crate::dungeon::{Ambient, Mode};
use crate::generate::{Recipe, Style};
use crate::grid::{Colour, Properties};
use crate::path::{Footing, Mover};
use crate::random::Random;

struct Monkey {
    editor: Editor,
    random: Random,
}

impl Monkey {
    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        self.random.pick(items).unwrap().clone()
    }

    fn cell(&mut self) -> Cell {
        let size = self.editor.grid().size();
        Cell::new(self.random.range(-1..=size.width()), self.random.range(-1..=size.height()))
    }

    fn place(&mut self, cell: Cell) -> Option<Place> {
        let places: Vec<_> = self.editor.grid().elements_at(cell).map(|(place, _)| place).collect();
        self.random.pick(&places).copied()
    }

    fn pointer(&mut self, modifiers: Modifiers) -> Pointer {
        let cell = self.cell();
        let mut within = |at: i32| at as f32 + self.random.below(100) as f32 / 100.0;
        let pointer = Pointer::at(within(cell.x), within(cell.y));
        let element = self.place(cell).filter(|_| self.random.chance(50));
        Pointer { element, modifiers, ..pointer }
    }

    /// Half the time, it is one of the few that cover several cells or are special.
    fn kind(&mut self) -> String {
        let special =
            ["great-door", "bed", "long-table", "crate", "start", "column", "hedge", "wood"];
        let catalog = self.editor.dungeon().catalog().clone();
        let any = self.random.pick(catalog.entries()).unwrap().kind().name();
        if self.random.chance(50) { self.one_of(&special) } else { any }.to_owned()
    }

    fn text(&mut self) -> String {
        self.one_of(&["", "iron", "gate", "\"]] é 龍\n\\"]).to_owned()
    }

    fn stroke(&mut self) -> Vec<Command> {
        let route_parts = [RoutePart::Waypoints, RoutePart::StartArea, RoutePart::EndArea];
        let options = Options {
            kind: self.kind(),
            scatter: self.kind(),
            facing: self.one_of(&Direction::ALL),
            shape: self.one_of(&Shape::ALL),
            size: self.one_of(&[1, 1, 2, 4]),
            filled: self.random.chance(50),
            erase: Some(self.one_of(&Zones::ALL)).filter(|_| self.random.chance(50)),
            round_rooms: self.random.chance(20),
            select_by: self.one_of(&[SelectBy::Rectangle, SelectBy::Room, SelectBy::Lasso]),
            route_part: self.one_of(&route_parts),
            ..self.editor.options().clone()
        };
        let tool = if self.random.chance(30) { Tool::Paint } else { self.one_of(Tool::ALL) };
        let held = Some(self.one_of(&[SHIFT, ALT, CTRL])).filter(|_| self.random.chance(30));
        let button = if self.random.chance(15) { Button::Secondary } else { Button::Primary };
        let mut gestures = vec![Gesture::Hover(self.pointer(Modifiers::default()))];
        gestures.push(Gesture::Press(self.pointer(held.unwrap_or_default()), button));
        for _ in 0..self.random.below(4) {
            gestures.push(Gesture::Drag(self.pointer(held.unwrap_or_default())));
        }
        gestures.push(if self.random.chance(5) { Gesture::Cancel } else { Gesture::Release });
        let setup = [Command::UseTool(tool), Command::SetOptions(options.into())];
        setup.into_iter().chain(gestures.into_iter().map(Command::Pointer)).collect()
    }

    fn command(&mut self) -> Vec<Command> {
        let (cell, index, yes) =
            (self.cell(), self.random.below(2) as usize, self.random.chance(50));
        let place = self.place(cell).unwrap_or(place(0, 0, Zone::Top, 9));
        let [north, east, south, west] = [(); 4].map(|()| self.random.range(-2..=2));
        let turn =
            [Orientation::CLOCKWISE, Orientation::ANTICLOCKWISE, Orientation::MIRROR_EAST_WEST];
        let (id, lock, key) = (Some(self.text()), Some(self.text()), Some(self.text()));
        let element = [
            ElementEdit::Remove,
            ElementEdit::Reorder(index),
            ElementEdit::Face(self.one_of(&Direction::ALL)),
            ElementEdit::Open(yes),
            ElementEdit::Properties(Properties { id, lock, key, ..Properties::default() }.into()),
        ];
        let route = [
            RouteEdit::Remove,
            RouteEdit::Rename(self.text()),
            RouteEdit::Recolour(Colour::from_hex(self.random.below(1 << 24))),
            RouteEdit::Mover(Mover::Flyer),
            RouteEdit::Footing(Footing::Road),
            RouteEdit::Patrol(yes),
            RouteEdit::Reverse,
            RouteEdit::RemoveWaypoint(index),
            RouteEdit::ClearStart,
            RouteEdit::ClearEnd,
            RouteEdit::LayRoad,
        ];
        let details = [
            DetailEdit::Name(self.text()),
            DetailEdit::Story(self.text()),
            DetailEdit::Mode(Mode::Quest),
            DetailEdit::Ambient(Ambient::Dark),
            DetailEdit::AddNote(cell),
            DetailEdit::NoteText(index, self.text()),
            DetailEdit::RemoveNote(index),
        ];
        let quest = [
            QuestEdit::Opening(self.text()),
            QuestEdit::AddObjective(place),
            QuestEdit::ObjectiveTarget(index, place),
            QuestEdit::RemoveObjective(index),
            QuestEdit::ExitAt(place),
            QuestEdit::AddRoom(cell),
        ];
        let select = Command::Select(Area::spanning(cell, self.cell()).into());
        let (nudge, turn) = (Command::Nudge { east, south }, Command::Turn(self.one_of(&turn)));
        let crop = Command::Crop { confirmed: self.random.chance(20) };
        let plain = [Command::Undo, Command::Redo, Command::Escape, Command::InvertSelection];
        let choices = [
            vec![select.clone(), Command::UseTool(Tool::Select), turn.clone(), nudge.clone()],
            vec![select.clone(), Command::Copy, Command::Paste(None), turn.clone()],
            vec![select, self.one_of(&[Command::Cut, Command::Delete, crop])],
            vec![self.one_of(&[nudge, turn, Command::FillSelection, Command::EncloseSelection])],
            vec![self.one_of(&plain)],
            vec![Command::Resize { margins: Margins { north, east, south, west }, confirmed: yes }],
            vec![Command::AddElement { cell, zone: self.one_of(&Zone::ALL), kind: self.kind() }],
            vec![Command::Element(place, self.one_of(&element))],
            vec![Command::Element(place, element[4].clone())],
            vec![Command::Route(index, self.one_of(&route))],
            vec![self.one_of(&[Command::AddRoute, Command::ActivateRoute(index)])],
            vec![Command::Generate(Recipe::new(self.one_of(Style::ALL), index as u64))],
            vec![Command::Details(self.one_of(&details))],
            vec![Command::from(self.one_of(&quest))],
        ];
        self.one_of(&choices)
    }
}

fn assert_sound(dungeon: &Dungeon, context: &dyn std::fmt::Debug) {
    let grid = dungeon.grid();
    let mut ids = BTreeSet::new();
    for (place, element) in grid.blocks().flat_map(|(cell, _)| grid.elements_at(cell)) {
        let parts = element.parts(place.cell, place.zone).count();
        assert_eq!(grid.whole(place).len(), parts, "{element:?} at {place:?} after {context:?}");
        let is_unique = element.properties().id.iter().all(|id| ids.insert(id));
        assert!(is_unique, "an id twice: {context:?}");
    }
    assert!(grid.find(Trait::Start).count() <= 1, "two starts after {context:?}");
    let loaded = Dungeon::from_text(&dungeon.to_text(), "");
    let loaded = loaded.unwrap_or_else(|error| panic!("{error}: {context:?}"));
    assert!(loaded == *dungeon, "{context:?}");
}

#[test]
fn random_edits_stay_sound_and_undo_and_redo_to_the_byte() {
    let mut names = BTreeSet::new();
    for seed in 0..20 {
        let editor = if seed % 2 == 0 { field(12, 10, "grass") } else { blank(12, 10) };
        let mut monkey = Monkey { editor, random: Random::new(seed) };
        let original = monkey.editor.dungeon().to_text();
        for _ in 0..120 {
            let commands =
                if monkey.random.chance(60) { monkey.stroke() } else { monkey.command() };
            for command in &commands {
                let before = monkey.editor.dungeon().clone();
                let refused = monkey.editor.run(command.clone()).is_err();
                if *monkey.editor.dungeon() != before {
                    assert!(!refused, "{command:?}");
                    let step = monkey.editor.history().next_undo();
                    assert_sound(monkey.editor.dungeon(), &(seed, command, step));
                }
            }
        }
        let editor = &mut monkey.editor;
        let (last, position) = (editor.dungeon().to_text(), editor.history().position());
        assert_eq!(editor.must(Command::JumpTo(0)).dungeon().to_text(), original, "seed {seed}");
        assert!(!editor.history().is_unsaved());
        assert_eq!(editor.must(Command::JumpTo(position)).dungeon().to_text(), last, "seed {seed}");
        names.extend(editor.steps().into_iter().map(String::from));
    }
    for name in
        ["Room", "Corridor", "Stamp", "Move", "Mirror", "Paint great door", "Resize", "Erase"]
    {
        assert!(names.contains(name), "{name} never happened");
    }
}
