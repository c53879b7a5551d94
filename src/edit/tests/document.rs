use super::*;
use crate::catalog::Catalog;
use crate::dungeon::Ambient;
use crate::generate::{Recipe, Style};

fn name(text: &str) -> Command {
    Command::Details(DetailEdit::Name(text.into()))
}

#[test]
fn undoing_to_the_saved_state_clears_unsaved_but_not_for_a_recovered_document() {
    let mut editor = blank(4, 1);
    editor.painting("stone").left(&[mid(0, 0)]);
    editor.mark_saved(editor.history().revision());
    assert!(editor.left(&[mid(1, 0)]).history().is_unsaved());
    assert!(!editor.must(Command::Undo).history().is_unsaved());
    assert!(editor.must(Command::Undo).left(&[mid(2, 0)]).history().is_unsaved());
    assert_eq!(editor.history().next_redo(), None);
    let mut recovered = blank(1, 1);
    recovered.mark_unsaved();
    assert!(recovered.must(name("a")).must(Command::Undo).history().is_unsaved());
}

#[test]
fn typing_in_one_field_is_one_step_until_a_save_or_another_field() {
    let mut editor = blank(1, 1);
    assert!(!editor.must(name("x")).must(name("")).history().is_unsaved());
    editor.must(name("C")).must(name("Cr"));
    editor.mark_saved(editor.history().revision());
    editor.must(name("Cry")).must(name("Crypt"));
    editor.must(Command::Details(DetailEdit::Story("Cold.".into())));
    assert_eq!(editor.steps(), ["Rename dungeon", "Rename dungeon", "Edit story"]);
    assert_eq!(editor.must(Command::JumpTo(1)).dungeon().name(), "Cr");
    assert!(!editor.history().is_unsaved());
    assert_eq!(editor.must(Command::JumpTo(99)).dungeon().story(), "Cold.");
}

#[test]
fn notes_are_pinned_written_moved_and_removed() {
    let mut editor = field(3, 1, "stone");
    editor.using(Tool::Note).left(&[mid(0, 0)]);
    editor.must(Command::Details(DetailEdit::NoteText(0, "Trap".into())));
    editor.left(&[mid(0, 0), mid(2, 0)]);
    assert_eq!(editor.dungeon().notes(), [crate::dungeon::Note::new(Cell::new(2, 0), "Trap")]);
    assert!(editor.right(&[mid(2, 0)]).dungeon().notes().is_empty());
}

#[test]
fn the_inspector_changes_one_element_and_refuses_what_makes_no_sense() {
    let mut editor = field(3, 3, "stone");
    let add =
        |zone, kind: &str| Command::AddElement { cell: Cell::new(1, 1), zone, kind: kind.into() };
    let edit = |index, edit| Command::Element(place(1, 1, Zone::Center, index), edit);
    editor.must(add(Zone::Center, "chest")).must(add(Zone::Center, "bed"));
    editor.must(edit(1, ElementEdit::Face(Direction::East))).must(edit(1, ElementEdit::Reorder(0)));
    assert_eq!(editor.names(1, 1, Zone::Center), ["bed", "chest"]);
    assert_eq!((editor.count("bed"), editor.names(2, 1, Zone::Center)), (2, vec!["bed"]));
    assert_eq!(editor.run(edit(0, ElementEdit::Open(true))), Err(Refusal::DoesNotOpen));
    assert_eq!(editor.run(add(Zone::North, "chest")), Err(Refusal::WrongZone));
    editor.describe(place(2, 1, Zone::Center, 0), |all| all.id = Some("cot".into()));
    let same = editor.grid().element(place(1, 1, Zone::Center, 0)).unwrap().properties().clone();
    let outcome = editor.run(edit(1, ElementEdit::Properties(same.into())));
    assert_eq!(outcome, Err(Refusal::IdTaken("cot".into())));
    assert_eq!(editor.must(edit(0, ElementEdit::Remove)).count("bed"), 0);
}

#[test]
fn packs_come_and_go_and_history_follows_a_reload() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.pack.ron");
    let write = |traits| {
        let kind =
            format!("(name: \"idol\", group: Prop, traits: [{traits}], look: Model(\"urn\"))");
        std::fs::write(&path, format!("(version: 1, name: \"mine\", kinds: [{kind}])")).unwrap();
    };
    let blocks =
        |editor: &mut Editor| editor.grid().block(Cell::new(0, 0)).holds(Trait::BlocksWalking);
    let mut editor = field(1, 1, "stone");
    assert!(matches!(editor.run(Command::AddPack(path.clone())), Err(Refusal::BadPack(_))));
    write("");
    editor.must(Command::AddPack(path.clone())).painting("mine:idol").left(&[mid(0, 0)]);
    editor.must(Command::Undo);
    write("BlocksWalking");
    let sources = editor.dungeon().catalog().sources().clone();
    editor.must(Command::ReloadPacks(Catalog::load(sources.clone())));
    assert!(blocks(editor.must(Command::Redo)));
    assert!(!blocks(editor.must(Command::RemovePack(sources.packs[0].clone()))));
    assert_eq!(editor.count("mine:idol"), 1);
    assert!(blocks(editor.must(Command::Undo)));
}

#[test]
fn the_generator_fills_the_map_or_the_selection_and_keeps_the_users_name() {
    let recipe = Recipe::new(Style::Caves, 7);
    let mut editor = field(30, 20, "marble");
    editor.must(name("Mine")).select((0, 0), (14, 19)).must(Command::Generate(recipe.clone()));
    assert_eq!(editor.count("marble"), 15 * 20);
    editor.must(Command::Escape).must(Command::Generate(recipe.clone()));
    let whole = recipe.generate(editor.grid().size()).unwrap();
    assert_eq!((editor.grid(), editor.dungeon().routes()), (whole.grid(), whole.routes()));
    assert_eq!((editor.dungeon().name(), editor.dungeon().story()), ("Mine", whole.story()));
    assert!(matches!(blank(9, 9).run(Command::Generate(recipe)), Err(Refusal::CannotGenerate(_))));
}

#[test]
fn a_new_dungeon_is_in_daylight_while_most_of_its_ground_is_outdoors() {
    let mut editor = blank(9, 3);
    editor.room((0, 0), (1, 1)).painting("grass").left(&[mid(3, 0), mid(5, 0)]);
    assert_eq!(editor.dungeon().ambient(), Ambient::Dusk);
    let outcome = editor.stroke_with(Button::Primary, &[mid(3, 1), mid(5, 1)]);
    assert_eq!(outcome, Ok(Some(Warning::LightChanged(Ambient::Day))));
    assert_eq!(editor.run(Command::Undo), Ok(None));
    assert_eq!((editor.dungeon().ambient(), editor.count("grass")), (Ambient::Dusk, 3));
    assert_eq!(editor.must(Command::Redo).dungeon().ambient(), Ambient::Day);
    assert_eq!(editor.room((6, 0), (8, 2)).dungeon().ambient(), Ambient::Dusk);
}

#[test]
fn a_light_that_was_chosen_or_stored_stays() {
    let mut chosen = blank(4, 1);
    chosen.painting("grass").left(&[mid(0, 0)]);
    chosen.must(Command::Details(DetailEdit::Ambient(Ambient::Dusk)));
    for mut editor in [chosen, drawn(&["", " , , . . ", ""])] {
        editor.painting("grass").left(&[mid(0, 0), mid(3, 0)]);
        assert_eq!((editor.dungeon().ambient(), editor.count("grass")), (Ambient::Dusk, 4));
    }
}
