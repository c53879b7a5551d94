//! Setting and declaring fields, and their links as things are renamed, moved, copied and saved.

use super::*;
use crate::catalog::{Definition, Field, FieldType, FieldValue};
use crate::dungeon::{Clip, Holder, Margins, Orientation};
use crate::grid::Value;
use crate::random::Random;

/// An altar at (1, 1), which names a keg at (2, 1), a well at (7, 5), and one of everything else.
const SHRINE: &str = r#"(version: 2,
    kinds: [(name: "my:altar", group: Prop, look: Model("anvil"), fields: [
        (name: "targets", type: Reference, list: true), (name: "spots", type: Cell, list: true),
        (name: "round", type: Route), (name: "twin", type: Kind, default: "my:altar"),
        (name: "hum", type: File), (name: "mood", type: Choice(["calm", "cross"]))])],
    classes: [(name: "zone", fields: [(name: "owner", type: Reference), (name: "hum", type: File)])],
    fields: [(name: "focus", type: Cell), (name: "boss", type: Reference, default: "keg")],
    custom: {"focus": "2,2"},
    layers: [(id: 1, name: "Things", holds: Objects())],
    objects: [(id: 1, layer: 1, class: "zone", shape: Point, at: (1.5, 2.5), properties: {"owner": "keg", "hum": "a.ogg"})],
    routes: [(name: "round", waypoints: [(1, 2), (2, 2)])],
    legend: {".": (bottom: ["stone"]),
        "k": (bottom: ["stone"], center: [(kind: "barrel", properties: (id: "keg"))]),
        "w": (bottom: ["stone"], center: [(kind: "barrel", properties: (id: "well"))]),
        "c": (bottom: ["stone"], center: ["crate"]),
        "A": (bottom: ["stone"], center: [(kind: "my:altar", properties: (custom: {
            "targets": ["keg", "well", 1], "spots": ["2,2", "7,0"], "round": "round", "twin": "my:altar",
            "hum": "a.ogg", "mood": "cross"}))])},
    rows: ["........", ".Ak.....", "........", "........", "c.......", ".......w"])"#;

fn shrine() -> Editor {
    Editor::new(Dungeon::from_text(SHRINE, "levels/shrine.ron").unwrap())
}

fn at(x: i32, y: i32) -> Holder {
    Holder::Element(place(x, y, Zone::Center, 0))
}

fn slot(holder: Holder, name: &str) -> FieldSlot {
    FieldSlot { holders: [holder].into(), name: name.into() }
}

impl Editor {
    /// The value or else the default, as text.
    fn value(&self, holder: Holder, name: &str) -> String {
        Value::from(self.dungeon().fields_at(holder).unwrap().get(name).unwrap()).to_string()
    }

    fn change_altar(&mut self, change: impl FnOnce(&mut Vec<Field>)) -> Outcome {
        let mut kind: Definition = self.dungeon().catalog().sources().kinds[0].clone();
        change(&mut kind.fields);
        self.run(Command::Kinds(KindEdit::Change(kind.into())))
    }

    fn field_faults(&self) -> Vec<String> {
        let found = crate::check::check(self.dungeon()).into_iter();
        let ours = found.filter(|it| ["wrong-value", "dangling-reference"].contains(&it.lint()));
        ours.map(|it| it.to_string()).filter(|it| !it.contains(".ogg")).collect()
    }
}

#[test]
fn links_follow_an_id_a_route_and_a_kind_as_their_names_are_typed() {
    let mut editor = shrine();
    for id in ["ke", "", "cask"] {
        editor.describe(place(2, 1, Zone::Center, 0), |all| all.id = Some(id.into()));
    }
    for name in ["r", "", "lap"] {
        editor.must(Command::Route(0, RouteEdit::Rename(name.into())));
    }
    editor.must(Command::Kinds(KindEdit::Rename { kind: "my:altar".into(), name: "font".into() }));
    let altar = ["targets", "round", "twin"].map(|name| editor.value(at(1, 1), name));
    assert_eq!(altar, ["cask, well, 1", "lap", "my:font"]);
    assert_eq!(
        [editor.value(Holder::Object(0), "owner"), editor.value(Holder::Dungeon, "boss")],
        ["cask"; 2]
    );
    assert_eq!((editor.field_faults(), editor.steps().len()), (vec![], 3));
}

#[test]
fn what_is_deleted_dangles_and_nothing_new_takes_its_place() {
    let mut editor = shrine();
    editor.must(Command::Object(0, ObjectEdit::Remove));
    assert_eq!((editor.dungeon().next_object_id(), editor.field_faults().len()), (2, 1));
    editor.must(Command::Element(place(7, 5, Zone::Center, 0), ElementEdit::Remove));
    assert!(editor.dungeon().names_in_use(&editor.state.properties).contains("well"));
}

#[test]
fn cells_follow_a_resize_a_move_and_a_new_storey() {
    let mut editor = shrine();
    let margins = Margins { west: 2, north: 1, ..Margins::default() };
    editor.must(Command::Resize { margins, confirmed: true });
    assert_eq!(editor.value(at(3, 2), "spots"), "4,3, 9,1");
    editor.select((3, 2), (4, 3)).must(Command::Nudge { east: 1, south: 0 });
    assert_eq!(
        [editor.value(at(4, 2), "spots"), editor.value(Holder::Dungeon, "focus")],
        ["5,3, 9,1", "5,3"]
    );
    editor.must(Command::Lift(1)).on(0).must(Command::Storey(StoreyEdit::InsertAbove));
    assert_eq!(editor.value(Holder::Dungeon, "focus"), "5,3,2");
}

#[test]
fn a_copy_links_to_what_was_copied_with_it_and_to_the_rest_as_before() {
    let mut editor = shrine();
    editor.select((1, 1), (2, 2)).must(Command::Copy).must(Command::Paste(None));
    let corner = Cell::new(4, 2);
    let middle = editor.clip().unwrap().size().area().center();
    editor.left(&[mid(corner.x + middle.x, corner.y + middle.y)]);
    let values = |editor: &Editor, holder| {
        ["targets", "spots", "round"].map(|name| editor.value(holder, name))
    };
    assert_eq!(values(&editor, at(4, 2)), ["keg 2, well, 2", "5,3, 7,0", "round 2"]);
    assert_eq!(values(&editor, at(1, 1)), ["keg, well, 1", "2,2, 7,0", "round"]);
    assert_eq!(editor.value(Holder::Object(1), "owner"), "keg 2");
    assert_eq!(
        (editor.value(Holder::Dungeon, "boss"), editor.field_faults()),
        ("keg".into(), vec![])
    );

    editor
        .using(Tool::Select)
        .select((4, 2), (5, 3))
        .must(Command::Turn(Orientation::MIRROR_EAST_WEST));
    assert_eq!(editor.value(at(5, 2), "spots"), "4,3, 7,0");
}

#[test]
fn a_class_goes_through_the_clipboard_to_another_dungeon() {
    let text = shrine().select((1, 1), (2, 2)).copy_of_selection().unwrap().to_text();
    let mut other = field(6, 6, "grass");
    other.must(Command::Paste(Some(Clip::from_text(&text).unwrap().into()))).left(&[mid(3, 3)]);
    assert_eq!(other.value(Holder::Object(0), "owner"), "keg");
}

#[test]
fn files_lead_to_the_same_place_after_a_save_elsewhere_and_after_undo() {
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| dunce::canonicalize(home.path()).unwrap().join(name);
    std::fs::create_dir(path("new")).unwrap();
    let mut editor = Editor::new(Dungeon::from_text(SHRINE, path("a.ron")).unwrap());
    for holder in [at(1, 1), Holder::Object(0)] {
        editor.must(Command::Fields(FieldEdit::Set(
            slot(holder, "hum"),
            Some(Value::Text("b.ogg".into())),
        )));
    }
    editor.save(&path("new/a.ron"), Default::default(), &path("drafts")).unwrap();
    let hums = |editor: &Editor| [at(1, 1), Holder::Object(0)].map(|it| editor.value(it, "hum"));
    assert_eq!(hums(&editor), ["../b.ogg"; 2]);
    assert_eq!(Dungeon::load(path("new/a.ron")).unwrap(), *editor.dungeon());
    assert_eq!(hums(editor.must(Command::JumpTo(0))), ["../a.ogg"; 2]);
}

#[test]
fn values_survive_changes_to_their_declaration() {
    let mut editor = shrine();
    editor.change_altar(|all| all[4].name = "song".into()).unwrap();
    editor
        .change_altar(|all| all[5].holds = FieldType::Choice(vec!["calm".into(), "angry".into()]))
        .unwrap();
    editor.change_altar(|all| all[2].list = true).unwrap();
    editor.change_altar(|all| all.swap(0, 1)).unwrap();
    assert_eq!(
        ["song", "mood", "spots"].map(|name| editor.value(at(1, 1), name)),
        ["a.ogg", "angry", "2,2, 7,0"]
    );
    assert_eq!(
        (editor.value(Holder::Object(0), "hum"), editor.field_faults()),
        ("a.ogg".into(), vec![])
    );

    editor.change_altar(|all| _ = all.pop()).unwrap();
    assert!(editor.dungeon().fields_at(at(1, 1)).unwrap().stored().contains_key("mood"));
    let clash = editor.change_altar(|all| all[0].name = "mood".into());
    assert!(matches!(clash, Err(Refusal::FieldNameTaken(_))));

    let mut zone = editor.dungeon().class_fields("zone").to_vec();
    zone[0].name = "lord".into();
    editor.must(Command::Fields(FieldEdit::Declare(Declarer::Class("zone".into()), zone)));
    assert_eq!(editor.value(Holder::Object(0), "lord"), "keg");
}

#[test]
fn a_click_picks_a_target_and_gives_it_an_id_in_one_step_whatever_the_tool() {
    let mut editor = shrine();
    let pick = |name, item| Command::PickField(FieldPick { slot: slot(at(1, 1), name), item });
    editor.painting("grass").must(pick("targets", 3));
    assert_eq!(editor.refusal(mid(5, 3)), Refusal::NothingThere);
    editor.left(&[mid(0, 4)]).must(pick("targets", 0)).left(&[mid(1, 2)]);
    assert_eq!(editor.value(at(1, 1), "targets"), "1, well, 1, crate");
    editor.must(pick("spots", 1)).left(&[mid(5, 3)]).must(pick("spots", 0)).must(Command::Escape);
    assert_eq!((editor.value(at(1, 1), "spots"), editor.is_picking()), ("2,2, 5,3".into(), false));
    assert_eq!(editor.steps(), ["Edit targets", "Edit targets", "Edit spots"]);
    assert_eq!((editor.count("grass"), editor.field_arrows().len()), (0, 7));
}

#[test]
fn random_edits_leave_no_link_dangling_and_are_all_undone() {
    for seed in 0..20 {
        let (mut editor, mut random) = (shrine(), Random::new(seed));
        for _ in 0..15 {
            let name = format!("name {}", random.below(4));
            let holders = Vec::from_iter(editor.dungeon().holders().map(|it| it.0));
            let holder = *random.pick(&holders).unwrap();
            let margins = Margins { west: random.range(0..=2), north: 1, ..Margins::default() };
            let kind = editor.dungeon().catalog().sources().kinds[0].name.clone();
            let spots = FieldValue::List(vec![FieldValue::Cell(Cell::new(random.range(0..=7), 0))]);
            let ids = Vec::from_iter(editor.grid().id_names());
            let (place, element) = editor.find_id(random.pick(&ids).unwrap()).unwrap();
            let renamed =
                crate::grid::Properties { id: Some(name.clone()), ..element.properties().clone() };
            let commands = match random.below(7) {
                0 => vec![Command::Element(place, ElementEdit::Properties(renamed.into()))],
                1 => vec![Command::Route(0, RouteEdit::Rename(name))],
                2 => vec![Command::Kinds(KindEdit::Rename { kind, name })],
                3 => vec![Command::Resize { margins, confirmed: true }],
                4 => {
                    vec![Command::Fields(FieldEdit::Set(slot(holder, "spots"), Some(spots.into())))]
                }
                5 => vec![Command::Storey(StoreyEdit::Duplicate)],
                _ => vec![
                    Command::SelectAll,
                    Command::Turn(Orientation::MIRROR_EAST_WEST),
                    Command::Escape,
                ],
            };
            editor.using(Tool::Select).must(Command::EndTyping);
            commands.into_iter().for_each(|command| _ = editor.run(command));
            assert_eq!(editor.field_faults(), [""; 0], "seed {seed}: {:?}", editor.steps());
        }
        assert!(editor.steps().len() > 3);
        assert_eq!(editor.must(Command::JumpTo(0)).dungeon(), shrine().dungeon(), "seed {seed}");
    }
}
