//! The secrets that rules make.

use super::*;
use crate::dungeon::{Action, Rule, Trigger};
use crate::grid::Destination;
use crate::sketch::at;

const APART: [[&str; 2]; 3] = [
    ["+-+-+ +-+-+", "+-+-+      "],
    ["|@ .| |. .|", "|@ .|      "],
    ["+-+-+ +-+-+", "+-+-+      "],
];

fn named(name: &str, id: &str) -> Element {
    Element::new(kind(name)).with_properties(|all| all.id = Some(id.into()))
}

fn shown_with(grid: Grid, action: Action) -> Result<Grid, SecretsError> {
    let mut dungeon = Dungeon::new(grid);
    dungeon.rules_mut().push(Rule::new(Trigger::Entered("plate".into()), vec![action]));
    Ok(without_secrets(&dungeon)?.0)
}

#[test]
fn a_room_that_only_a_rule_leads_to_goes() {
    let [mut drawn, seen] = sketches(&APART);
    drawn.place(at(4, 0), Zone::Top, named("marker", "vault"));
    drawn.place(at(1, 0), Zone::Top, named("marker", "hall"));
    let to = |id: &str| shown_with(drawn.clone(), Action::Teleport(id.into()));
    assert_same_outline(&to("vault").unwrap(), &seen);
    assert_same_outline(&to("hall").unwrap(), &drawn);

    drawn.take_all(at(0, 0), Zone::Top, |_| true);
    let refusal = shown_with(drawn, Action::Teleport("vault".into())).err();
    assert_eq!(refusal, Some(SecretsError::NoEntranceBeforeRule(at(4, 0))));
}

#[test]
fn the_room_beyond_a_teleporter_stays_unless_that_starts_hidden() {
    for starts_hidden in [false, true] {
        let [mut drawn, seen] = sketches(&APART);
        drawn.place(at(4, 0), Zone::Center, named("teleporter", "far"));
        let pad = named("teleporter", "near").with_properties(|all| {
            all.leads_to = Some(Destination { file: None, marker: Some("far".into()) });
            all.starts_hidden = starts_hidden;
        });
        drawn.place(at(1, 0), Zone::Center, pad);
        let shown = shown(drawn.clone());
        assert_same_outline(&shown, if starts_hidden { &seen } else { &drawn });
        assert_eq!(shown.find(Trait::Teleporter).count(), if starts_hidden { 0 } else { 2 });
        assert_eq!(shown.elements_with_properties().count(), 0);
    }
}

#[test]
fn the_room_behind_a_wall_that_a_rule_takes_away_goes() {
    let [mut drawn, seen] =
        sketches(&[["+-+-+-+", "+-+    "], ["|@ . .|", "|@|    "], ["+-+-+-+", "+-+    "]]);
    drawn.place(at(1, 0), Direction::West, named("brick-wall", "panel"));
    assert_same_outline(&shown_with(drawn, Action::Hide("panel".into())).unwrap(), &seen);
}

#[test]
fn a_plate_that_hurts_is_a_trap() {
    let [mut drawn, _] = sketches(&APART);
    drawn.place(at(1, 0), Zone::Center, named("pressure-plate", "plate"));
    let left = |action| shown_with(drawn.clone(), action).unwrap().elements_at(at(1, 0)).count();
    assert_eq!(left(Action::Hurt(1)) + 1, left(Action::Heal(1)));
}
