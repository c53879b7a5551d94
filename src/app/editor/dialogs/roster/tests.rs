//! Random edits through every page's form.

use std::collections::BTreeSet;

use super::form::{self, Input, Node, Widget};
use super::page::RosterPage;
use super::{defense, quest};
use crate::dungeon::Dungeon;
use crate::edit::{Command, Editor};
use crate::game::{EntryEdit, RosterEdit, RosterEntry};
use crate::random::Random;
use crate::sketch::floor;

fn flattened(nodes: Vec<Node>) -> Vec<Node> {
    let with_inner = |node: Node| match node.widget.clone() {
        Widget::List { cards: inner, .. } | Widget::Card { nodes: inner, .. } => {
            [vec![node], flattened(inner)].concat()
        }
        _ => vec![node],
    };
    nodes.into_iter().flat_map(with_inner).collect()
}

fn input_for(node: &Node, random: &mut Random) -> Input {
    let texts = ["", "orc", "elf", "\"]] é 龍\\"];
    match &node.widget {
        Widget::Number { is_optional: true, .. } if random.chance(20) => Input::Remove,
        Widget::Number { .. } => {
            Input::Number(*random.pick(&[0, 1, 3, 70, 2500, u32::MAX]).unwrap())
        }
        Widget::Text(_) | Widget::Look(..) => Input::Text(random.pick(&texts).unwrap().to_string()),
        Widget::Menu { options, .. } | Widget::List { options, .. } => {
            Input::Choose(random.below(options.len() as u32) as usize)
        }
        Widget::Unused => Input::Use,
        Widget::Flag | Widget::Card { .. } | Widget::Note => Input::Remove,
    }
}

/// Makes one random edit on `page`, and holds that it is one step at most, and that the dungeon
/// then loads as it is.
fn edit<T: RosterEntry>(page: &RosterPage<T>, editor: &mut Editor, random: &mut Random) {
    let (dungeon, roster) = (editor.dungeon().clone(), page.roster);
    let (all, inherited) = ((roster.all)(&dungeon), roster.inherited(&dungeon));
    let changed = Vec::from_iter(all.iter().filter(|it| !inherited.contains(it)));
    let any = random.pick(&all).unwrap();
    let entry = random.pick(&changed).copied().filter(|_| random.chance(85)).unwrap_or(any);
    let name = (roster.name)(entry).clone();
    let edit = match random.below(20) {
        0 => EntryEdit::Add(roster.copy(&dungeon, &(page.new)(inherited[0].clone()), roster.noun)),
        1 | 2 => EntryEdit::Add(roster.copy(&dungeon, entry, &name)),
        3 | 4 => {
            let new = random.pick(&["", "ORC", "imp", "Imp", "é \"龍\""]).unwrap().to_string();
            EntryEdit::Rename { old: name, new }
        }
        5 => EntryEdit::Remove(name),
        6 => EntryEdit::Reset(name),
        _ => {
            let nodes = flattened(form::describe(&dungeon, page.layout, entry));
            let node = random.pick(&nodes).unwrap();
            let input = input_for(node, random);
            match page.attempt(&dungeon, entry, node, input.clone()) {
                Ok(entry) => EntryEdit::Set(entry),
                Err(refusal) => return assert!(!matches!(input, Input::Number(_)), "{refusal}"),
            }
        }
    };
    let (edit, position) = (RosterEdit(roster, edit), editor.history().position());
    editor.run(Command::EndTyping).unwrap();
    assert_eq!(editor.run(edit.clone().into()).is_ok(), edit.check(&dungeon).is_ok(), "{edit:?}");
    let after = editor.dungeon();
    assert_eq!(editor.history().position(), position + usize::from(*after != dungeon), "{edit:?}");
    let loaded = Dungeon::from_text(&after.to_text(), "a.ron");
    assert!(loaded.unwrap_or_else(|error| panic!("{error}: {edit:?}")) == *after, "{edit:?}");
}

#[test]
fn random_edits_in_every_form_load_again_and_undo_and_redo_to_the_byte() {
    let mut steps = BTreeSet::new();
    for seed in 0..7 {
        let (editor, random) =
            (&mut Editor::new(Dungeon::new(floor(2, 2, "grass"))), &mut Random::new(seed));
        let original = editor.dungeon().to_text();
        for _ in 0..150 {
            match seed % 7 {
                0 => edit(&defense::MOBS, editor, random),
                1 => edit(&defense::TOWERS, editor, random),
                2 => edit(&defense::HEROES, editor, random),
                3 => edit(&defense::SPELLS, editor, random),
                4 => edit(&quest::MONSTERS, editor, random),
                _ if random.chance(50) => edit(&quest::HEROES, editor, random),
                _ => edit(&quest::SKILLS, editor, random),
            }
        }
        let (last, position) = (editor.dungeon().to_text(), editor.history().position());
        assert!(position > 40, "seed {seed}: {position}");
        for (position, text) in [(0, original), (position, last)] {
            editor.run(Command::JumpTo(position)).unwrap();
            assert_eq!(editor.dungeon().to_text(), text, "seed {seed}");
        }
        steps.extend(
            editor.history().steps().filter_map(|it| Some(it.split_once(' ')?.0.to_owned())),
        );
    }
    assert_eq!(Vec::from_iter(steps), ["Add", "Edit", "Remove", "Rename", "Reset"]);
}

/// No two fields that are side by side share a name, since the view tells them apart by it.
fn assert_distinct(nodes: &[Node]) {
    let names = BTreeSet::from_iter(nodes.iter().map(|it| &it.name));
    assert_eq!(names.len(), nodes.len(), "{nodes:?}");
    for node in nodes {
        if let Widget::List { cards: inner, .. } | Widget::Card { nodes: inner, .. } = &node.widget
        {
            assert_distinct(inner);
        }
    }
}

fn assert_only_read<T: RosterEntry>(page: &RosterPage<T>) {
    let dungeon = Dungeon::new(floor(2, 2, "grass"));
    for entry in (page.roster.all)(&dungeon) {
        let nodes = form::describe(&dungeon, page.layout, &entry);
        assert_distinct(&nodes);
        let same = nodes.iter().find_map(|node| match &node.widget {
            Widget::Text(text) => Some((node, Input::Text(text.clone()))),
            Widget::Number { value, .. } => Some((node, Input::Number(*value))),
            _ => None,
        });
        let (node, input) = same.unwrap();
        assert_eq!(page.attempt(&dungeon, &entry, node, input), Ok(entry));
    }
}

#[test]
fn a_form_changes_nothing_that_was_not_edited() {
    assert_only_read(&defense::MOBS);
    assert_only_read(&defense::TOWERS);
    assert_only_read(&defense::HEROES);
    assert_only_read(&defense::SPELLS);
    assert_only_read(&quest::MONSTERS);
    assert_only_read(&quest::HEROES);
    assert_only_read(&quest::SKILLS);
}
