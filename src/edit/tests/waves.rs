use super::*;
use crate::dungeon::RouteNameTaken;
use crate::game::defense::data::WaveGroup;

fn with_a_wave_on_route_1() -> Editor {
    let mut editor = field(4, 4, "grass");
    let mut group = WaveGroup::new("orc", 3);
    group.route = Some("Route 1".into());
    editor.must(Command::AddRoute).must(Command::AddRoute);
    editor.must(Command::from(DefenseEdit::SetGroup { wave: 0, index: 0, group }));
    editor
}

fn first_route(editor: &Editor) -> Option<&str> {
    editor.dungeon().defense().waves[0].groups[0].route.as_deref()
}

#[test]
fn waves_follow_their_route_through_a_renaming_and_a_removal() {
    let mut editor = with_a_wave_on_route_1();
    editor.must(Command::Route(0, RouteEdit::Rename("north".into())));
    assert_eq!(first_route(&editor), Some("north"));
    for (route, name) in [(1, "north"), (0, "Route 2")] {
        let outcome = editor.run(Command::Route(route, RouteEdit::Rename(name.into())));
        assert_eq!(outcome, Err(RouteNameTaken { name: name.into(), owner: "wave" }.into()));
    }
    assert_eq!(first_route(editor.must(Command::Route(1, RouteEdit::Remove))), Some("north"));
    assert_eq!(first_route(editor.must(Command::Route(0, RouteEdit::Remove))), None);
    assert_eq!(first_route(editor.must(Command::Undo)), Some("north"));
}

#[test]
fn edited_waves_start_from_the_defaults_and_survive_the_file() {
    let mut editor = with_a_wave_on_route_1();
    let edits = [
        DefenseEdit::Cash(Some(3)),
        DefenseEdit::Cash(Some(30)),
        DefenseEdit::DuplicateWave(0),
        DefenseEdit::AddGroup(1),
        DefenseEdit::MoveWave { from: 1, to: 10 },
        DefenseEdit::RemoveGroup { wave: 10, index: 0 },
        DefenseEdit::RemoveWave(0),
    ];
    edits.into_iter().for_each(|edit| _ = editor.must(Command::from(edit)));
    let config = editor.dungeon().defense_config();
    assert_eq!((config.cash, config.waves.len(), editor.steps().len()), (30, 10, 9));
    assert_eq!(config.waves[9].strength(&config), 50);
    let loaded = Dungeon::from_text(&editor.dungeon().to_text(), "a.ron").unwrap();
    assert_eq!(&loaded, editor.dungeon());
    let outcome = editor.run(Command::from(DefenseEdit::Lives(Some(0))));
    assert!(matches!(outcome, Err(Refusal::Unplayable(_))));
    assert_eq!(editor.run(Command::from(DefenseEdit::RemoveWave(10))), Err(Refusal::NothingThere));
    assert!(!editor.must(Command::JumpTo(0)).dungeon().to_text().contains("defense"));
}

#[test]
fn a_cell_allows_towers_or_forbids_them_but_not_both() {
    let mut editor = field(2, 1, "grass");
    editor.painting("tower-plot").left(&[mid(0, 0)]).painting("no-towers").left(&[mid(0, 0)]);
    assert_eq!(editor.names(0, 0, Zone::Top), ["no-towers"]);
}
