use super::*;
use crate::dungeon::{LayerContent, Object, ObjectShape};
use crate::grid::LEVELS;
use crate::sketch::at;

/// A house from (1, 1) to (7, 4) on the levels -1 to 1, with stairs between them. Upstairs are a note
/// and the end of a route from the cellar.
fn house() -> Editor {
    let mut editor = field(20, 12, "grass");
    for level in [0, 1, -1] {
        editor.on(level).room((1, 1), (7, 4));
    }
    editor.using(Tool::Stairs).left(&[mid(2, 4), mid(4, 4)]).on(0).left(&[mid(2, 1), mid(4, 1)]);
    editor.on(-1).using(Tool::Route).left(&[mid(2, 2)]).on(1).left(&[mid(3, 3)]);
    editor.using(Tool::Note).left(&[mid(4, 3)]).on(0);
    editor
}

impl Editor {
    /// The levels of the first route's waypoints, and of the notes.
    fn marked_levels(&self) -> Vec<i32> {
        let waypoints = self.dungeon().routes().iter().take(1).flat_map(|it| &it.waypoints);
        waypoints
            .chain(self.dungeon().notes().iter().map(|it| &it.cell))
            .map(|it| it.level)
            .collect()
    }

    fn route_length(&self, index: usize) -> Option<usize> {
        let waypoints = &self.dungeon().routes()[index].waypoints;
        self.distance(waypoints[0], waypoints[1])
    }

    fn select_house(&mut self) -> &mut Self {
        self.using(Tool::Select).set(|it| it.through_storeys = true).left(&[mid(1, 1), mid(7, 4)])
    }

    /// Holds that `change` is one step, which undoes and redoes to the byte.
    #[track_caller]
    fn in_one_step(&mut self, change: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let before = self.dungeon().to_text();
        let after = change(self).dungeon().to_text();
        assert_ne!(before, after);
        assert_eq!(self.must(Command::Undo).dungeon().to_text(), before);
        assert_eq!(self.must(Command::Redo).dungeon().to_text(), after);
        self
    }
}

#[test]
fn a_storey_past_the_top_is_added_only_once_something_is_drawn_there() {
    let mut editor = field(6, 6, "grass");
    editor.on(5).must(Command::Pointer(Gesture::Hover(mid(1, 1))));
    editor.using(Tool::Select).left(&[mid(1, 1), mid(2, 2)]).using(Tool::Eraser).left(&[mid(1, 1)]);
    assert_eq!((editor.level(), editor.grid().levels()), (1, 0..=0));
    assert!(!editor.history().is_unsaved());
    editor.in_one_step(|it| it.room((1, 1), (3, 3)));
    assert_eq!((editor.grid().levels(), editor.reachable_levels()), (0..=1, -1..=2));
    assert_eq!(editor.on(0).must(Command::Undo).level(), 1);
}

#[test]
fn every_tool_does_on_any_storey_what_it_does_on_the_ground() {
    let mut cases = Vec::from_iter(Tool::ALL.iter().map(|&tool| (tool, "barrel", Shape::Brush)));
    cases.retain(|it| !matches!(it.0, Tool::Stairs | Tool::Bridge | Tool::Scatter));
    for kind in ["wood", "stone-wall", "door", "torch", "bed", "chandelier"] {
        cases.extend(Shape::ALL.map(|shape| (Tool::Paint, kind, shape)));
    }
    for (tool, kind, shape) in cases {
        let results = [0, 1, -1].map(|level| {
            let mut editor = blank(12, 9);
            editor.on(level).room((1, 1), (4, 4)).room((7, 4), (10, 7));
            editor.using(Tool::Select).set(|it| it.select_by = SelectBy::Lasso);
            editor.left(&[mid(1, 1), mid(3, 1), mid(3, 3), mid(1, 3)]).must(Command::Copy);
            editor.painting(kind).set(|it| (it.shape, it.object_mode) = (shape, ObjectMode::Point));
            let pointers = [Pointer::at(2.5, 1.1), Pointer::at(8.5, 1.1), mid(8, 6)];
            let outcome = editor.using(tool).stroke_with(Button::Primary, &pointers);
            let mut dungeon = editor.dungeon().clone();
            if level != 0 {
                assert!(!dungeon.uses_storey(0), "{tool:?} {kind} {shape:?}");
                dungeon.remove_storey(0).unwrap();
            }
            (outcome.is_ok(), dungeon.to_text(), editor.selection().cells().count())
        });
        assert!(results.iter().all(|it| *it == results[0]), "{tool:?} {kind} {shape:?}");
    }
}

#[test]
fn a_click_through_an_opening_changes_no_other_storey() {
    let mut editor = house();
    let (before, steps) = (editor.grid().storey(0), place(4, 1, Zone::Center, 0));
    editor.on(1).using(Tool::Eraser).left(&[mid(4, 1).over(steps)]);
    assert!(editor.grid().storey(0) == before);
}

#[test]
fn storeys_are_inserted_and_removed_with_what_is_on_them() {
    use StoreyEdit::*;
    for (level, edit, levels, in_hand, marked) in [
        (0, InsertAbove, -1..=2, 1, vec![-1, 2, 2]),
        (1, InsertAbove, -1..=2, 2, vec![-1, 1, 1]),
        (1, InsertBelow, -1..=2, 1, vec![-1, 2, 2]),
        (0, InsertBelow, -2..=1, -1, vec![-2, 1, 1]),
        (-1, InsertAbove, -2..=1, -1, vec![-2, 1, 1]),
        (1, Remove, -1..=0, 0, vec![-1]),
        (0, Remove, -1..=0, 0, vec![-1, 0, 0]),
        (-1, Remove, 0..=1, 0, vec![1, 1]),
    ] {
        let mut editor = house();
        editor.on(level).in_one_step(|it| it.must(Command::Storey(edit)));
        let found = (editor.grid().levels(), editor.level(), editor.marked_levels());
        assert_eq!(found, (levels, in_hand, marked), "{edit:?} at {level}");
        assert!(
            editor.dungeon().notes().iter().all(|it| editor.grid().block(it.cell).has_ground())
        );
    }
    assert_eq!(blank(2, 2).run(Command::Storey(Remove)), Err(Refusal::OnlyStorey));
}

#[test]
fn a_game_s_pins_go_with_their_storey() {
    let mut editor = house();
    editor.must(QuestEdit::AddRoom(at(3, 3).on(1)).into());
    let pins =
        |it: &Editor| Vec::from_iter(it.dungeon().details().games.pins().map(|it| it.cell.level));
    assert_eq!(pins(editor.must(Command::Storey(StoreyEdit::InsertAbove))), [2]);
    assert_eq!(pins(editor.on(2).must(Command::Storey(StoreyEdit::Duplicate))), [2, 3]);
    assert_eq!(pins(editor.on(2).must(Command::Storey(StoreyEdit::Remove))), [2]);
}

#[test]
fn a_copy_of_the_ground_floor_has_its_rooms_and_stairs_but_no_lawn_and_no_second_start() {
    let mut editor = house();
    editor.painting("start").left(&[mid(3, 3)]);
    editor.in_one_step(|it| it.must(Command::Storey(StoreyEdit::Duplicate)));
    assert_eq!((editor.level(), editor.count("start")), (1, 1));
    assert!(!editor.grid().block(at(9, 9).on(1)).has_ground());
    assert!(editor.grid().edge(at(4, 1).on(1), Direction::North).stops_sight());
    assert!(editor.route_length(0).is_some());
}

#[test]
fn a_building_moves_turns_and_mirrors_through_its_storeys() {
    let length = house().route_length(0).unwrap();
    for command in [
        Command::Nudge { east: 9, south: 4 },
        Command::Turn(Orientation::CLOCKWISE),
        Command::Turn(Orientation::MIRROR_EAST_WEST),
        Command::Lift(1),
    ] {
        let mut editor = house();
        let walls = editor.count("brick-wall");
        editor.select_house().in_one_step(|it| it.must(command.clone()));
        assert_eq!((editor.route_length(0), editor.count("brick-wall")), (Some(length), walls));
        let rise = i32::from(matches!(command, Command::Lift(_)));
        assert_eq!(editor.marked_levels(), [-1, 1, 1].map(|it| it + rise));
    }
}

#[test]
fn a_paste_adds_the_storeys_that_it_needs_and_opens_the_ground_over_its_cellar_stairs() {
    let mut source = house();
    let text = source.select_house().must(Command::Copy).clip().unwrap().to_text();
    for (level, levels) in [(0, -1..=1), (1, 0..=2)] {
        let mut editor = field(12, 12, "grass");
        editor.on(level).must(Command::Paste(Some(Clip::from_text(&text).unwrap().into())));
        editor.must(Command::Turn(Orientation::CLOCKWISE)).in_one_step(|it| it.left(&[mid(5, 5)]));
        assert_eq!(
            (editor.grid().levels(), editor.route_length(0)),
            (levels, source.route_length(0))
        );
    }

    let mut tall = Grid::new(Size::new(12, 12).unwrap());
    tall.set_levels(LEVELS).unwrap();
    let mut editor = Editor::new(Dungeon::new(tall));
    editor.on(99).must(Command::Paste(Some(Clip::from_text(&text).unwrap().into())));
    assert!(matches!(editor.refusal(mid(5, 5)), Refusal::BadSize(_)));
    assert!(matches!(
        editor.run(Command::Storey(StoreyEdit::InsertAbove)),
        Err(Refusal::BadSize(_))
    ));
}

#[test]
fn a_resize_keeps_every_storey_and_heeds_the_limit_on_cells() {
    let mut editor = house();
    let length = editor.route_length(0);
    let resize = |margins| Command::Resize { margins, confirmed: false };
    editor.in_one_step(|it| it.must(resize(Margins { north: 2, west: 3, ..Margins::default() })));
    assert_eq!(
        (editor.route_length(0), editor.dungeon().notes()[0].cell),
        (length, at(7, 5).on(1))
    );
    let Err(Refusal::WouldLose(losses)) =
        editor.run(resize(Margins { west: -8, ..Margins::default() }))
    else {
        panic!("the note upstairs is cut off");
    };
    assert_eq!(losses.notes, 1);

    let mut tall = Grid::new(Size::new(8, 8).unwrap());
    tall.set_levels(LEVELS).unwrap();
    let huge = resize(Margins { east: 2040, south: 2040, ..Margins::default() });
    assert!(matches!(Editor::new(Dungeon::new(tall)).run(huge), Err(Refusal::BadSize(_))));
}

#[test]
fn an_object_bars_cells_and_stands_for_a_route_on_its_own_storey() {
    let mut dungeon = house().dungeon().clone();
    dungeon.routes_mut().clear();
    let layer = dungeon.add_layer("Things", LayerContent::Objects { in_order: false }).unwrap();
    let object = |shape, class: &str| Object {
        class: class.into(),
        level: 1,
        size: [1.0; 2],
        ..Object::new(layer, shape, [2.0, 3.0])
    };
    let line = ObjectShape::Line(vec![[1.5, 0.5], [3.5, 0.5]]);
    assert!(dungeon.add_objects([object(ObjectShape::Rectangle, "solid"), object(line, "route")]));
    let mut editor = Editor::new(dungeon);
    let is_barred = |it: &Editor, level| it.grid().block(at(2, 3).on(level)).is_solid();
    assert_eq!([0, 1].map(|level| is_barred(&editor, level)), [false, true]);

    editor.using(Tool::Route).left(&[mid(5, 3).holding(SHIFT)]);
    assert_eq!(editor.marked_levels(), [1, 1, 0, 1]);
    editor.must(Command::Storey(StoreyEdit::InsertAbove));
    assert_eq!((editor.marked_levels(), is_barred(&editor, 2)), (vec![2, 2, 0, 2], true));
    assert_eq!(
        editor.dungeon().object_routes()[0].waypoints,
        editor.dungeon().routes()[0].waypoints
    );
    editor.on(2).must(Command::Storey(StoreyEdit::Remove));
    assert_eq!((editor.marked_levels(), editor.dungeon().objects().len()), (vec![0], 1));
}

#[test]
fn a_roof_goes_up_with_a_copy_of_the_top_storey_and_down_when_one_is_removed() {
    let mut editor = house();
    editor.painting("gabled-roof").left(&[mid(3, 3)]);
    let roofed =
        |it: &Editor| Vec::from_iter(it.grid().find(Trait::Roof).map(|it| it.0.cell.level));
    assert_eq!(roofed(editor.on(1).must(Command::Storey(StoreyEdit::Duplicate))), [2; 28]);
    assert_eq!(roofed(editor.on(1).must(Command::Storey(StoreyEdit::Remove))), [1; 28]);
    assert_eq!(roofed(editor.must(Command::Storey(StoreyEdit::Remove))), [0; 28]);
}
