//! The lints of rules, levers and teleporters.

use super::check;
use crate::dungeon::{
    Action, Choice, Condition, Dialogue, Dungeon, Goal, Line, Next, Rule, Trigger,
};
use crate::grid::Zone;
use crate::world::testing::{at, put, row, thing, to};

const LINTS: [&str; 5] =
    ["missing-target", "wrong-target", "never-set", "idle-lever", "teleporter-to-nowhere"];
const NOTHING: [&str; 0] = [];

fn found(dungeon: &Dungeon) -> Vec<String> {
    let own = check(dungeon).into_iter().filter(|it| LINTS.contains(&it.lint()));
    own.map(|it| format!("{} {} {}", it.severity(), it.lint(), it.cell().x)).collect()
}

/// A row with a thing of each of `kinds` from its second cell on, whose id is its kind.
fn with(kinds: &[&str]) -> Dungeon {
    let mut dungeon = row(" @ . . . . ");
    for (x, &kind) in (1..).zip(kinds) {
        put(&mut dungeon, at(x), Zone::Center, thing(kind, |all| all.id = Some(kind.into())));
    }
    dungeon
}

fn lever_that(action: Action) -> Dungeon {
    let mut dungeon = with(&["lever", "barrel", "chest", "spawner"]);
    dungeon.rules_mut().push(Rule::new(Trigger::Used("lever".into()), vec![action]));
    dungeon
}

#[test]
fn a_name_of_nothing_is_found_where_its_rule_is_set_off() {
    for action in [
        Action::Open("gate".into()),
        Action::Teleport("hall".into()),
        Action::Talk("greeting".into()),
        Action::Set(String::new()),
        Action::GoToLevel(to(None, Some("cellar"))),
    ] {
        assert_eq!(found(&lever_that(action)), ["error missing-target 1"]);
    }
    let mut dungeon = lever_that(Action::Teleport("hall".into()));
    dungeon.name_room(at(3), "hall");
    assert_eq!(found(&dungeon), NOTHING);
    dungeon.rules_mut().push(Rule::new(Trigger::KindDied("kraken".into()), Vec::new()));
    assert_eq!(found(&dungeon), ["error missing-target 0"]);
}

#[test]
fn a_missing_label_or_portrait_is_found_at_what_begins_the_dialogue() {
    let mut dungeon = lever_that(Action::Talk("talk".into()));
    let choice = Choice { next: Next::Line("end".into()), ..Choice::new("Bye") };
    let line = Line { choices: vec![choice], portrait: "kraken".into(), ..Line::new("Hello") };
    dungeon.dialogues_mut().push(Dialogue::new("talk", vec![line]));
    assert_eq!(found(&dungeon), ["error missing-target 1"; 2]);
    let line = &mut dungeon.dialogues_mut()[0].lines[0];
    (line.label, line.portrait) = ("end".into(), "monk".into());
    assert_eq!(found(&dungeon), NOTHING);
}

#[test]
fn a_missing_level_or_a_missing_id_in_it_is_found() {
    let folder = tempfile::tempdir().unwrap();
    with(&["marker"]).save(folder.path().join("cellar.ron")).unwrap();
    for (file, marker, count) in
        [("cellar.ron", "marker", 0), ("cellar.ron", "well", 1), ("attic.ron", "marker", 1)]
    {
        let mut dungeon = with(&[]);
        dungeon.move_to(folder.path());
        let go = Action::GoToLevel(to(Some(file), Some(marker)));
        dungeon.rules_mut().push(Rule::new(Trigger::Started, vec![go]));
        assert_eq!(found(&dungeon), vec!["error missing-target 0"; count], "{file} {marker}");
    }
}

#[test]
fn the_wrong_sort_of_thing_is_found_at_that_thing() {
    for wrong in [Action::Open, Action::Spawn, Action::Light] {
        assert_eq!(found(&lever_that(wrong("barrel".into()))), ["error wrong-target 2"]);
    }
    for right in [
        Action::Open("chest".into()),
        Action::Spawn("spawner".into()),
        Action::Hide("barrel".into()),
    ] {
        assert_eq!(found(&lever_that(right)), NOTHING);
    }
}

#[test]
fn what_is_never_set_is_found_unless_another_level_may_set_it() {
    for (test, set) in [
        (Condition::Flag("a".into()), Action::Set("a".into())),
        (Condition::Not(Condition::Has("a".into()).into()), Action::Give("a".into())),
        (Condition::AtLeast("a".into(), 2), Action::Count("a".into(), 1)),
    ] {
        let goal = Goal { done_if: vec![test], ..Goal::new("Do it") };
        let [mut unset, mut set] = [Action::Clear("a".into()), set].map(lever_that);
        [&mut unset, &mut set].into_iter().for_each(|it| it.goals_mut().push(goal.clone()));
        assert_eq!([found(&unset), found(&set)], [vec!["warning never-set 0"], vec![]]);
        unset.set_first_level(Some("inn.ron".into()));
        assert_eq!(found(&unset), NOTHING);
    }
    let mut dungeon = with(&["ring"]);
    let only_if = vec![Condition::Has("ring".into())];
    dungeon.rules_mut().push(Rule { only_if, ..Rule::new(Trigger::Started, Vec::new()) });
    assert_eq!(found(&dungeon), NOTHING);
    dungeon.set_first_level(Some("inn.ron".into()));
    dungeon.rules_mut()[0].when = Trigger::Timer("a".into());
    assert_eq!(found(&dungeon), ["warning never-set 0"]);
}

#[test]
fn a_lever_is_idle_until_something_heeds_it() {
    let mut dungeon = with(&["lever"]);
    dungeon.rules_mut().push(Rule::new(Trigger::Started, vec![Action::Open("lever".into())]));
    assert_eq!(found(&dungeon), ["warning idle-lever 1"]);
    dungeon.rules_mut()[0].only_if.push(Condition::IsOpen("lever".into()));
    assert_eq!(found(&dungeon), NOTHING);
}

#[test]
fn a_teleporter_needs_another_end() {
    for (marker, finding) in [
        (None, Some("warning")),
        (Some("pad"), Some("error")),
        (Some("gone"), Some("error")),
        (Some("marker"), None),
    ] {
        let mut dungeon = with(&["marker"]);
        let pad = thing("teleporter", |all| {
            (all.id, all.leads_to) = (Some("pad".into()), marker.map(|it| to(None, Some(it))));
        });
        put(&mut dungeon, at(3), Zone::Center, pad);
        let expected = finding.map(|it| format!("{it} teleporter-to-nowhere 3"));
        assert_eq!(found(&dungeon), Vec::from_iter(expected));
    }
}
