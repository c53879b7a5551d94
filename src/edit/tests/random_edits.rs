//! Random edits with every tool and command.

use std::collections::BTreeSet;

use super::*;
use crate::dungeon::{Action, Ambient, Goal, LayerContent, Mode, Role, Rule, Thing, Trigger};
use crate::format;
use crate::generate::{Recipe, Style};
use crate::grid::{Colour, Properties};
use crate::path::{Footing, Mover};
use crate::random::Random;

struct Monkey {
    editor: Editor,
    random: Random,
    /// How many of 100 edits are to storeys.
    storey_share: u32,
    /// How many are to rules and what they name.
    rule_share: u32,
}

/// These are left out of the runs on one storey, whose seeds were chosen for what they reach.
const STOREY_TOOLS: [Tool; 2] = [Tool::Stairs, Tool::Bridge];

impl Monkey {
    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        self.random.pick(items).unwrap().clone()
    }

    fn cell(&mut self) -> Cell {
        let size = self.editor.grid().size();
        let (x, y) = (self.random.range(-1..=size.width()), self.random.range(-1..=size.height()));
        Cell::new(x, y).on(self.editor.level())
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
            object_mode: self.one_of(&ObjectMode::ALL),
            ..self.editor.options().clone()
        };
        let mut tools = Tool::ALL.to_vec();
        tools.retain(|tool| self.storey_share > 0 || !STOREY_TOOLS.contains(tool));
        tools.retain(|&tool| tool != Tool::Wire);
        let tool = if self.random.chance(30) { Tool::Paint } else { self.one_of(&tools) };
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

impl Monkey {
    fn layer_command(&mut self) -> Vec<Command> {
        let layers = Vec::from_iter(self.editor.dungeon().layers().iter().map(|it| it.id));
        let layer = self.random.pick(&layers).copied();
        let rarely = self.random.chance(20);
        let edits = [
            if rarely { LayerEdit::Remove } else { LayerEdit::Raise },
            LayerEdit::Rename(self.text()),
            LayerEdit::Lower,
            LayerEdit::Hide(rarely),
            LayerEdit::Lock(rarely),
            LayerEdit::Opacity(0.5),
            LayerEdit::Offset([3.0, -16.0]),
            LayerEdit::Role(self.one_of(Role::ALL)),
        ];
        let index = self.random.below(8) as usize;
        let object = self.editor.dungeon().object(index).cloned().map(|mut object| {
            object.class = self.one_of(&["solid", "water", "chest", "start", "npc"]).into();
            object.rotation = self.one_of(&[0.0, 30.0]);
            Command::Object(index, ObjectEdit::Set("class", object.into()))
        });
        let holds = [LayerContent::Elements, LayerContent::Objects { in_order: false }];
        let choices = [
            Some(Command::AddLayer(self.one_of(&holds))),
            layer.map(|layer| Command::Layer(layer, self.one_of(&edits))),
            layer.map(|layer| Command::Layer(layer, self.one_of(&edits))),
            Some(Command::SetOptions(Options { layer, ..self.editor.options().clone() }.into())),
            Some(Command::SetOptions(
                Options { layer: None, ..self.editor.options().clone() }.into(),
            )),
            object,
        ];
        Vec::from_iter(self.one_of(&choices))
    }

    fn storey_command(&mut self) -> Vec<Command> {
        use StoreyEdit::*;
        let (cell, way) = (self.cell(), self.one_of(&Direction::ALL));
        let options = Options {
            stairs_down: self.random.chance(40),
            stairs_width: self.one_of(&[1, 1, 2]),
            through_storeys: self.random.chance(50),
            names_rooms: self.random.chance(50),
            kind: "ladder".into(),
            ..self.editor.options().clone()
        };
        let (tool, to) = (
            self.one_of(&[Tool::Stairs, Tool::Stairs, Tool::Bridge, Tool::Paint]),
            cell.steps(way, 2),
        );
        let gestures = [
            Gesture::Press(mid(cell.x, cell.y), Button::Primary),
            Gesture::Drag(mid(to.x, to.y)),
            Gesture::Release,
        ];
        let build = [
            vec![Command::UseTool(tool), Command::SetOptions(options.into())],
            gestures.map(Command::Pointer).into(),
        ]
        .concat();
        let by = self.one_of(&[-1, 1]);
        let select = Command::Select(Area::spanning(cell, self.cell().on(cell.level + by)).into());
        let labels = [
            LabelEdit::Add,
            LabelEdit::Rename(self.text()),
            LabelEdit::Renumber(1),
            LabelEdit::Remove,
        ];
        let choices = [
            build.clone(),
            build,
            vec![Command::GoToStorey(cell.level + by)],
            vec![Command::GoToStorey(self.random.range(-1..=1))],
            vec![Command::Storey(self.one_of(&[
                InsertAbove,
                InsertBelow,
                Duplicate,
                Remove,
                Remove,
            ]))],
            vec![select, self.one_of(&[Command::Lift(by), Command::Copy, Command::Cut])],
            vec![Command::RoomLabel(cell, self.one_of(&labels))],
        ];
        self.one_of(&choices)
    }

    /// Makes `count` edits, of which `layer_share` in 100 are to layers and objects, and holds that
    /// each leaves the dungeon sound and that all undo and redo to the byte.
    fn play(&mut self, count: usize, layer_share: u32, seed: u64) {
        let original = self.editor.dungeon().to_text();
        for _ in 0..count {
            let commands = match () {
                () if self.storey_share > 0 && self.random.chance(self.storey_share) => {
                    self.storey_command()
                }
                () if self.rule_share > 0 && self.random.chance(self.rule_share) => {
                    self.rule_command()
                }
                () if self.random.chance(layer_share) => self.layer_command(),
                () if self.random.chance(60) => self.stroke(),
                () => self.command(),
            };
            for command in &commands {
                let before = self.editor.dungeon().clone();
                let refused = self.editor.run(command.clone()).is_err();
                if *self.editor.dungeon() != before {
                    assert!(!refused, "{command:?}");
                    let step = self.editor.history().next_undo();
                    assert_sound(self.editor.dungeon(), &(seed, command, step));
                }
            }
        }
        let editor = &mut self.editor;
        let (last, position) = (editor.dungeon().to_text(), editor.history().position());
        assert_eq!(editor.must(Command::JumpTo(0)).dungeon().to_text(), original, "seed {seed}");
        assert!(!editor.history().is_unsaved());
        assert_eq!(editor.must(Command::JumpTo(position)).dungeon().to_text(), last, "seed {seed}");
    }
}

impl Monkey {
    /// Something that stands on the map, if anything does.
    fn thing(&mut self) -> Place {
        let all =
            self.editor.grid().blocks().flat_map(|(cell, _)| self.editor.grid().elements_at(cell));
        let things = Vec::from_iter(all.map(|it| it.0).filter(|it| it.zone == Zone::Center));
        self.random.pick(&things).copied().unwrap_or(place(0, 0, Zone::Top, 9))
    }

    fn rule_command(&mut self) -> Vec<Command> {
        let (cell, [from, to], index) =
            (self.cell(), [(); 2].map(|()| self.thing()), self.random.below(3) as usize);
        let kind =
            self.one_of(&["lever", "pressure-plate", "chest", "teleporter", "innkeeper"]).into();
        let button = if self.random.chance(15) { Button::Secondary } else { Button::Primary };
        let drag = [
            Gesture::Press(wiring::on(from), button),
            Gesture::Drag(wiring::on(to)),
            Gesture::Release,
        ];
        let wire = [vec![Command::UseTool(Tool::Wire)], drag.map(Command::Pointer).into()].concat();
        let then = vec![Action::StartTimer(self.text(), 100), Action::Hide(self.text())];
        let edits = [
            RuleEdit::AddRuleFor(Thing::Element(from)),
            RuleEdit::AddTalk(from, None),
            RuleEdit::AddTalk(from, Some(Trade { wants: self.text(), gives: self.text() })),
            RuleEdit::Rule(ListEdit::Set(index, Rule::new(Trigger::Timer(self.text()), then))),
            RuleEdit::Rule(ListEdit::Move { from: index, to: 0 }),
            RuleEdit::Dialogue(ListEdit::Remove(index)),
            RuleEdit::RenameDialogue(index, self.text()),
            RuleEdit::Relabel { dialogue: 0, line: index, label: self.text() },
            RuleEdit::Goal(ListEdit::Insert(index, Goal::new(self.text()))),
        ];
        let properties = Properties { id: Some(self.text()), ..Properties::default() };
        let choices = [
            vec![Command::AddElement { cell, zone: Zone::Center, kind }],
            wire,
            vec![Command::Rules(self.one_of(&edits))],
            vec![Command::Element(from, ElementEdit::Properties(properties.into()))],
        ];
        self.one_of(&choices)
    }
}

#[test]
fn random_edits_with_rules_stay_sound_and_undo_and_redo_to_the_byte() {
    let mut names = BTreeSet::new();
    for seed in 0..12 {
        let (editor, random) = (field(10, 8, "stone"), Random::new(seed));
        let mut monkey =
            Monkey { editor, random, storey_share: 5 * (seed as u32 % 2), rule_share: 60 };
        monkey.play(120, 0, seed);
        names.extend(monkey.editor.steps().into_iter().map(String::from));
    }
    for name in ["Wire", "Remove wires", "Add trade", "Rename dialogue", "Edit id", "Cut", "Stamp"]
    {
        assert!(names.contains(name), "{name} never happened");
    }
}

#[test]
fn a_copy_of_a_randomly_wired_storey_has_the_same_links_among_its_own_things() {
    let mut count = 0;
    for seed in 0..20 {
        let (editor, random) = (field(6, 5, "stone"), Random::new(seed));
        let mut monkey = Monkey { editor, random, storey_share: 0, rule_share: 100 };
        monkey.play(40, 0, seed);
        let links = |editor: &Editor, level| {
            let cell = |thing: Thing| thing.cell(editor.dungeon()).unwrap();
            let all = editor.links().into_iter().map(|it| [cell(it.from), cell(it.to)]);
            let all = all.filter(|it| it[0].level == level);
            Vec::from_iter(all.map(|ends| ends.map(|it| it.on(it.level - level))))
        };
        let before = links(&monkey.editor, 0);
        monkey.editor.must(Command::Storey(StoreyEdit::Duplicate));
        assert_eq!(
            [links(&monkey.editor, 0), links(&monkey.editor, 1)],
            [&before[..]; 2],
            "seed {seed}"
        );
        count += before.len();
    }
    assert!(count > 20);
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
    let loaded =
        Dungeon::from_text(&dungeon.to_text(), dungeon.catalog().sources().folder.join("a.ron"));
    let loaded = loaded.unwrap_or_else(|error| panic!("{error}: {context:?}"));
    assert!(loaded == *dungeon, "{context:?}");
}

#[test]
fn random_edits_stay_sound_and_undo_and_redo_to_the_byte() {
    let mut names = BTreeSet::new();
    for seed in 0..20 {
        let editor = if seed % 2 == 0 { field(12, 10, "grass") } else { blank(12, 10) };
        let mut monkey =
            Monkey { editor, random: Random::new(seed), storey_share: 0, rule_share: 0 };
        monkey.play(120, 0, seed);
        names.extend(monkey.editor.steps().into_iter().map(String::from));
    }
    for name in
        ["Room", "Corridor", "Stamp", "Move", "Mirror", "Paint great door", "Resize", "Erase"]
    {
        assert!(names.contains(name), "{name} never happened");
    }
}

#[test]
fn random_edits_on_several_storeys_stay_sound_and_undo_and_redo_to_the_byte() {
    let mut names = BTreeSet::new();
    for seed in 0..16 {
        let editor = if seed % 4 == 3 { tiled("waypoints") } else { field(16, 14, "grass") };
        let mut monkey =
            Monkey { editor, random: Random::new(seed), storey_share: 40, rule_share: 0 };
        monkey.play(100, 10 * (seed as u32 % 2), seed);
        names.extend(monkey.editor.steps().into_iter().map(String::from));
    }
    for name in [
        "Stairs",
        "Bridge",
        "Paint ladder",
        "Add storey",
        "Copy storey",
        "Remove storey",
        "Name room",
    ] {
        assert!(names.contains(name), "{name} never happened");
    }
}

#[test]
fn random_edits_with_layers_and_objects_stay_sound_and_come_back_from_tiled_s_formats() {
    // Each of the later seeds reaches a rare case.
    for seed in (0..8).chain([19, 67, 70, 79, 87, 112, 116, 147]) {
        let editor = match seed % 4 {
            0 => field(8, 6, "grass"),
            case => tiled(["everything", "layer-order", "waypoints"][case as usize - 1]),
        };
        let mut monkey =
            Monkey { editor, random: Random::new(seed), storey_share: 0, rule_share: 0 };
        monkey.play(60, 30, seed);
        let (folder, ours) = (tempfile::tempdir().unwrap(), monkey.editor.dungeon());
        let path = folder.path().join(["a.tmx", "a.tmj", "a.tmx"][seed as usize % 3]);
        format::write(ours, &path, &Default::default()).unwrap();
        let theirs = format::read(&path).unwrap().dungeon;
        for (cell, block) in ours.grid().blocks() {
            assert_eq!(theirs.grid().block(cell), block, "{cell} with seed {seed}");
        }
        let outline = |it: &Dungeon| {
            let layers = it.layers().iter().map(|it| (it.id, it.name.clone(), it.hidden));
            let mut objects =
                Vec::from_iter(it.objects().map(|it| (it.id, it.layer, it.class.clone())));
            objects.sort();
            (Vec::from_iter(layers), objects, it.notes().len(), it.routes().len())
        };
        assert_eq!(outline(&theirs), outline(ours), "seed {seed}");
    }
}
