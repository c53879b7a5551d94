use super::*;
use crate::game::quest::data::{Exit, Goal, Objective, RoomText};

const ORC: Place = Place { cell: Cell::new(1, 0), zone: Zone::Center, index: 0 };

/// A 3×2 lair at the north-west, whose orc is to be killed.
fn lair() -> Editor {
    let mut editor = blank(12, 8);
    editor.room((0, 0), (2, 1));
    editor.painting("secret-door").left(&[Pointer::at(1.5, 1.9)]);
    for (kind, x, y) in [("orc", 1, 0), ("pit-trap", 0, 1), ("relic", 2, 0), ("stairs-up", 2, 1)] {
        editor.painting(kind).left(&[mid(x, y)]);
    }
    let edits = [
        QuestEdit::AddObjective(ORC),
        QuestEdit::AddObjective(place(2, 0, Zone::Center, 0)),
        QuestEdit::ExitAt(place(2, 1, Zone::Center, 0)),
        QuestEdit::AddRoom(Cell::new(0, 0)),
    ];
    edits.into_iter().for_each(|edit| _ = editor.must(Command::from(edit)));
    editor
}

fn cells(editor: &Editor, one: Trait) -> Vec<(i32, i32)> {
    editor.grid().find(one).map(|(place, _)| place.cell.into()).collect()
}

fn targets(editor: &Editor) -> Vec<Option<(i32, i32)>> {
    let objectives = editor.dungeon().quest().objectives.iter();
    objectives.map(|it| editor.grid().find_id(&it.target).map(|at| at.cell.into())).collect()
}

#[test]
fn an_objective_suits_its_target_and_follows_it_through_a_renaming_and_a_removal() {
    let mut editor = lair();
    let objectives = [Objective::new(Goal::Kill, "orc 1"), Objective::new(Goal::Fetch, "relic 1")];
    assert_eq!(editor.dungeon().quest().objectives, objectives);
    let mut chief = editor.dungeon().quest_config().monster("orc").unwrap().clone();
    chief.body = 3;
    editor.must(Command::from(QuestEdit::Champion(ORC, Some(chief.into()))));
    editor.describe(ORC, |all| all.id = Some("Grask".into()));
    assert_eq!(targets(&editor), [Some((1, 0)), Some((2, 0))]);
    let config = editor.dungeon().quest_config();
    assert_eq!(config.monster_of(editor.grid().element(ORC).unwrap()).unwrap().body, 3);
    assert_eq!(config.monster("orc").unwrap().body, 1);
    let text = editor.dungeon().to_text();
    assert_eq!(&Dungeon::from_text(&text, "a.ron").unwrap(), editor.dungeon());
    assert_eq!(targets(editor.must(Command::Element(ORC, ElementEdit::Remove))), [Some((2, 0))]);
    assert_eq!(editor.must(Command::Undo).dungeon().to_text(), text);
}

#[test]
fn a_quest_edit_that_makes_no_sense_is_refused() {
    let mut editor = lair();
    let mut refusal = |edit| editor.run(Command::from(edit)).unwrap_err();
    assert_eq!(refusal(QuestEdit::RemoveObjective(2)), Refusal::NothingThere);
    assert_eq!(refusal(QuestEdit::AddRoom(Cell::new(12, 0))), Refusal::OffMap);
    let not_a_monster = refusal(QuestEdit::Champion(place(2, 0, Zone::Center, 0), None));
    assert_eq!(not_a_monster.to_string(), "Only a monster has such numbers.");
    assert!(matches!(refusal(QuestEdit::Kit(Some(u32::MAX))), Refusal::Unplayable(_)));
}

#[test]
fn a_whole_quest_moves_when_the_map_grows_and_warns_before_it_is_cut() {
    let mut editor = lair();
    let margins = Margins { north: 2, east: 0, south: 0, west: 3 };
    editor.must(Command::Resize { margins, confirmed: false });
    assert_eq!(targets(&editor), [Some((4, 2)), Some((5, 2))]);
    let found = [Trait::Monster, Trait::Trap, Trait::Secret].map(|one| cells(&editor, one));
    assert_eq!(found, [[(4, 2)], [(3, 3)], [(4, 3)]]);
    assert_eq!(editor.dungeon().quest().rooms, [RoomText::new(Cell::new(3, 2))]);

    let (before, margins) = (editor.dungeon().clone(), Margins { north: -3, west: 0, ..margins });
    let losses = Losses::of(editor.dungeon(), margins).unwrap();
    assert_eq!(losses.to_string(), "3 cells, 1 note and 2 objectives");
    editor.must(Command::Resize { margins, confirmed: true });
    assert!(targets(&editor).is_empty() && editor.dungeon().quest().rooms.is_empty());
    assert_eq!(editor.dungeon().quest().exit, Exit::At("stairs-up 1".into()));
    assert_eq!(editor.must(Command::Undo).dungeon(), &before);
}

#[test]
fn a_pasted_lair_turns_whole_and_leaves_the_objectives_with_the_original() {
    let mut editor = lair();
    editor.select((0, 0), (2, 1)).must(Command::Copy).must(Command::Paste(None));
    editor.must(Command::Turn(Orientation::CLOCKWISE)).left(&[mid(6, 4)]);
    let (x, y) = editor.dungeon().quest().rooms[1].cell.into();
    let copies = [Trait::Monster, Trait::Trap, Trait::Secret].map(|one| cells(&editor, one)[1]);
    assert_eq!(copies, [(x, y + 1), (x - 1, y), (x - 1, y + 1)]);
    assert!(editor.grid().edge(Cell::new(x - 1, y + 1), Direction::West).is_secret());
    assert_eq!(targets(&editor), [Some((1, 0)), Some((2, 0))]);
}

#[test]
fn objectives_come_back_with_what_was_cut_and_go_with_what_is_deleted() {
    let mut editor = lair();
    let before = editor.dungeon().clone();
    editor.select((0, 0), (2, 1)).must(Command::Cut).must(Command::Paste(None)).left(&[mid(0, 0)]);
    assert_eq!(editor.dungeon(), &before);
    editor.select((0, 0), (2, 1)).must(Command::Delete);
    assert_eq!(editor.dungeon().quest(), &Default::default());
}
