//! Rules, dialogues and goals through renaming, deleting, copying and saving.

use super::wiring::on;
use super::*;
use crate::dungeon::{Action, Choice, Condition, Dialogue, Goal, Line, Next, Rule, Trigger};
use crate::generate::{Recipe, Style};
use crate::world::testing::to;

const LEVER: Place = Place { cell: Cell::new(0, 0), zone: Zone::Center, index: 0 };
const CHEST: Place = Place { cell: Cell::new(1, 0), zone: Zone::Center, index: 0 };
const WIRE: &str = "Used(lever) [Toggle(chest)]";

/// A row of cells that begins with a lever and the chest that it is wired to.
fn wired() -> Editor {
    let mut editor = field(12, 1, "stone");
    let (lever, chest) = (editor.put(0, "lever"), editor.put(1, "chest"));
    editor.drag_wire(lever, chest).unwrap();
    editor
}

impl Editor {
    fn add_rule(&mut self, when: Trigger, then: &[Action]) -> &mut Self {
        let rule = Rule::new(when, then.to_vec());
        self.must(Command::Rules(RuleEdit::Rule(ListEdit::Insert(usize::MAX, rule))))
    }

    fn paste_at(&mut self, x: i32) -> &mut Self {
        self.must(Command::Paste(None)).left(&[mid(x, 0)])
    }

    fn dialogue_names(&self) -> Vec<&str> {
        self.dungeon().dialogues().iter().map(|it| &*it.name).collect()
    }
}

#[test]
fn references_follow_an_id_however_it_is_typed() {
    let mut editor = wired();
    let pad = editor.put(4, "teleporter");
    editor.describe(pad, |all| all.leads_to = Some(to(None, Some("chest"))));
    let goal = Goal { done_if: vec![Condition::IsOpen("chest".into())], ..Goal::new("Open it") };
    editor.must(Command::Rules(RuleEdit::Goal(ListEdit::Insert(0, goal))));
    editor.add_rule(Trigger::Opened("b".into()), &[Action::Win]);
    let before = editor.dungeon().clone();
    // It is blank on the way, and has a name that another rule uses.
    for id in ["ches", "", "b", "box"] {
        editor.describe(CHEST, |all| all.id = Some(id.into()));
    }
    assert_eq!(editor.rules(), ["Used(lever) [Toggle(box)]", "Opened(b) [Win]"]);
    assert_eq!(editor.dungeon().goals()[0].done_if, [Condition::IsOpen("box".into())]);
    assert_eq!(
        editor.grid().element(pad).unwrap().properties().leads_to,
        Some(to(None, Some("box")))
    );
    assert_eq!(*editor.must(Command::Undo).dungeon(), before);
}

#[test]
fn rules_follow_the_name_of_an_area_unless_it_is_taken() {
    let mut editor = wired();
    let cell = Cell::new(5, 0);
    let mut rename =
        |name: &str| editor.run(Command::RoomLabel(cell, LabelEdit::Rename(name.into())));
    assert_eq!(rename("hall"), Err(Refusal::NothingThere));
    editor.must(Command::RoomLabel(cell, LabelEdit::Add));
    editor.must(Command::RoomLabel(cell, LabelEdit::Rename("hall".into())));
    editor.add_rule(Trigger::Entered("hall".into()), &[Action::Win]);
    let mut rename =
        |name: &str| editor.run(Command::RoomLabel(cell, LabelEdit::Rename(name.into())));
    assert_eq!(rename("chest"), Err(Refusal::AmbiguousName("chest".into())));
    assert_eq!([rename(""), rename("crypt")], [Ok(None), Ok(None)]);
    assert_eq!(editor.rules()[1], "Entered(crypt) [Win]");
}

#[test]
fn rules_follow_a_dialogue_and_choices_follow_a_label() {
    let mut editor = wired();
    let choice = Choice { next: Next::Line("end".into()), ..Choice::new("Bye") };
    let lines = vec![
        Line { choices: vec![choice], ..Line::new("Hello") },
        Line { label: "end".into(), ..Line::new("Farewell") },
    ];
    for _ in 0..2 {
        let new = ListEdit::Insert(9, Dialogue::new("talk", lines.clone()));
        editor.must(Command::Rules(RuleEdit::Dialogue(new)));
    }
    editor.add_rule(Trigger::Started, &[Action::Talk("talk".into())]);
    let rename = |name: &str| Command::Rules(RuleEdit::RenameDialogue(0, name.into()));
    assert_eq!(editor.run(rename("talk 2")), Err(Refusal::AmbiguousName("talk 2".into())));
    assert_eq!(editor.must(rename("greeting")).rules()[1], "Started [Talk(greeting)]");
    for label in ["", "last"] {
        editor.must(Command::Rules(RuleEdit::Relabel {
            dialogue: 0,
            line: 1,
            label: label.into(),
        }));
    }
    assert_eq!(editor.dungeon().dialogues()[0].lines[0].choices[0].next, Next::Line("last".into()));
    editor.must(Command::Rules(RuleEdit::Dialogue(ListEdit::Remove(0))));
    assert_eq!((editor.rules(), editor.dialogue_names()), (vec![WIRE.to_owned()], vec!["talk 2"]));
}

#[test]
fn rules_follow_a_renamed_kind_and_what_is_carried_under_its_name() {
    let mut dungeon = wired().dungeon().clone();
    let then = vec![Action::Give("ring".into()), Action::Set("ring".into())];
    *dungeon.rules_mut() = vec![Rule::new(Trigger::KindDied("Orc".into()), then)];
    dungeon.replace_kind("orc", Some("goblin"), "goblin");
    dungeon.replace_kind("ring", Some("gem"), "gem");
    assert_eq!(Editor::new(dungeon).rules(), ["KindDied(goblin) [Give(gem), Set(ring)]"]);
}

#[test]
fn a_wire_goes_with_either_end_and_a_longer_rule_stays() {
    let removals: [fn(&mut Editor) -> Outcome; 4] = [
        |it| it.run(Command::Element(LEVER, ElementEdit::Remove)),
        |it| it.using(Tool::Eraser).stroke_with(Button::Primary, &[on(CHEST)]),
        |it| it.select((1, 0), (1, 0)).run(Command::Delete),
        |it| {
            let margins = Margins { west: -1, ..Margins::default() };
            it.run(Command::Resize { margins, confirmed: true })
                .map(|_| Some(Warning::WiresRemoved(1)))
        },
    ];
    for remove in removals {
        let mut editor = wired();
        editor
            .add_rule(Trigger::Used("lever".into()), &[Action::Hide("chest".into()), Action::Win]);
        assert_eq!(remove(&mut editor), Ok(Some(Warning::WiresRemoved(1))));
        assert_eq!(editor.rules(), ["Used(lever) [Hide(chest), Win]"]);
        assert_eq!(editor.must(Command::Undo).rules().len(), 2);
    }
}

#[test]
fn a_new_id_is_none_that_a_rule_still_uses() {
    let mut editor = wired();
    editor.add_rule(Trigger::Opened("chest".into()), &[Action::Win]);
    editor.must(Command::Element(CHEST, ElementEdit::Remove)).put(1, "chest");
    editor.drag_wire(LEVER, CHEST).unwrap();
    assert_eq!(editor.rules(), ["Opened(chest) [Win]", "Used(lever) [Toggle(chest 2)]"]);
}

#[test]
fn a_copy_has_rules_of_its_own_and_keeps_its_links_to_what_was_not_copied() {
    let mut editor = wired();
    let text = editor.select((0, 0), (1, 0)).copy_of_selection().unwrap().to_text();
    editor.must(Command::Paste(Some(Clip::from_text(&text).unwrap().into()))).left(&[mid(4, 0)]);
    editor.select((0, 0), (0, 0)).must(Command::Copy).paste_at(7);
    editor.select((1, 0), (1, 0)).must(Command::Copy).paste_at(8);
    editor.select((0, 0), (0, 0)).must(Command::Escape).left(&[on(LEVER)]);
    editor.left(&[on(LEVER).holding(CTRL), mid(10, 0).holding(CTRL)]);
    let copies = [("2", "chest 2"), ("3", "chest"), ("4", "chest")];
    let copies = copies.map(|(lever, chest)| format!("Used(lever {lever}) [Toggle({chest})]"));
    assert_eq!(editor.rules(), [&[WIRE.to_owned()], &copies[..]].concat());
}

#[test]
fn a_copied_storey_has_its_own_timers_dialogues_and_areas() {
    let mut editor = wired();
    let (figure, cell) = (editor.put(2, "innkeeper"), Cell::new(5, 0));
    editor.must(Command::Rules(RuleEdit::AddTalk(figure, None)));
    editor.must(Command::RoomLabel(cell, LabelEdit::Add));
    editor.must(Command::RoomLabel(cell, LabelEdit::Rename("hall".into())));
    editor.add_rule(Trigger::Entered("hall".into()), &[Action::StartTimer("wait".into(), 100)]);
    editor.add_rule(
        Trigger::Timer("wait".into()),
        &[Action::Close("chest".into()), Action::Set("late".into())],
    );
    editor.add_rule(Trigger::Started, &[Action::Hide("chest".into()), Action::Say("Hello".into())]);
    editor.must(Command::Storey(StoreyEdit::Duplicate));
    let copies = [
        "Used(lever 2) [Toggle(chest 2)]",
        "Used(innkeeper 2) [Talk(innkeeper 2)]",
        "Entered(hall 2) [StartTimer(wait 2, 100)]",
        "Timer(wait 2) [Close(chest 2), Set(late)]",
    ];
    assert_eq!(editor.rules()[5..], copies);
    assert_eq!(editor.dialogue_names(), ["innkeeper", "innkeeper 2"]);
}

#[test]
fn what_is_cut_or_moved_keeps_its_rules_once() {
    let mut editor = wired();
    editor.select((0, 0), (1, 0)).must(Command::Nudge { east: 2, south: 0 });
    assert_eq!(editor.rules(), [WIRE]);
    // The wire stays with the lever, and waits for the chest.
    editor.select((3, 0), (3, 0)).must(Command::Cut).paste_at(5);
    assert_eq!((editor.rules(), editor.links().len()), (vec![WIRE.to_owned()], 1));

    let figure = editor.put(4, "innkeeper");
    editor.must(Command::Rules(RuleEdit::AddTalk(figure, None)));
    let rules = editor.rules();
    editor.select((2, 0), (5, 0)).must(Command::Cut);
    assert!(editor.rules().is_empty() && editor.dialogue_names().is_empty());
    editor.open(field(12, 1, "stone").dungeon().clone());
    editor.paste_at(6);
    assert_eq!((editor.rules(), editor.dialogue_names()), (rules, vec!["innkeeper"]));
}

#[test]
fn a_rule_that_was_left_behind_is_not_doubled_by_a_paste() {
    let mut editor = wired();
    editor.add_rule(Trigger::Used("lever".into()), &[Action::Count("pulls".into(), 1)]);
    editor.select((0, 0), (1, 0)).must(Command::Copy).must(Command::Delete).paste_at(5);
    assert_eq!(editor.rules(), ["Used(lever) [Count(pulls, 1)]", WIRE]);
}

#[test]
fn a_generated_map_brings_its_own_rules_and_leaves_the_dialogues() {
    let mut editor = wired();
    let figure = editor.put(2, "innkeeper");
    editor.must(Command::Rules(RuleEdit::AddTalk(figure, None)));
    let (recipe, size) = (Recipe::new(Style::Rooms, 1), Size::new(24, 24).unwrap());
    let generated = recipe.generate(size).unwrap();
    editor.must(Command::GenerateMap(recipe, size));
    assert_eq!(
        (editor.dungeon().rules(), editor.dungeon().goals()),
        (generated.rules(), generated.goals())
    );
    assert!(editor.dialogue_names().contains(&"innkeeper"));
}

#[test]
fn the_levels_that_rules_name_follow_a_save_in_another_folder_and_are_read_for_suggestions() {
    let home = tempfile::tempdir().unwrap();
    let path = |name: &str| dunce::canonicalize(home.path()).unwrap().join(name);
    std::fs::create_dir(path("sub")).unwrap();
    let mut other = wired();
    other
        .add_rule(Trigger::Started, &[Action::Set("drained".into()), Action::Give("crown".into())]);
    other.dungeon().save(path("cellar.ron")).unwrap();
    let mut editor = wired();
    editor.save(&path("inn.ron"), Default::default(), &path("drafts")).unwrap();
    editor.add_rule(Trigger::Started, &[Action::GoToLevel(to(Some("cellar.ron"), None))]);
    editor.must(Command::Rules(RuleEdit::FirstLevel("cellar.ron".into())));
    assert_eq!(Vec::from_iter(editor.suggestions(crate::dungeon::Named::Flag)), ["drained"]);
    assert!(editor.suggestions(crate::dungeon::Named::Item).contains("crown"));

    editor.save(&path("sub/inn.ron"), Default::default(), &path("drafts")).unwrap();
    assert_eq!(editor.dungeon().first_level(), Some("../cellar.ron"));
    assert!(editor.must(Command::Undo).rules()[1].contains("../cellar.ron"));
}
