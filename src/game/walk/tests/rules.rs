use super::*;
use crate::dungeon::{Goal, Object, ObjectShape};
use crate::game::Recording;

fn said(text: &str) -> Event {
    Event::Said { text: text.into() }
}

#[test]
fn a_gate_that_a_lever_moves_opens_by_no_hand() {
    let mut walk = Walk::new(&gatehouse(EXAMPLE)).unwrap();
    assert_eq!(walk.validate(GoTo(at(4))), Err(Refusal::NoPath));
    assert_eq!(run(&mut walk, GoTo(at(2))), [said("Click.")]);
    assert_eq!(run(&mut walk, Step(East)), [Event::Barred]);
    for is_open in [true, false, true] {
        use_named(&mut walk, "lever");
        assert_eq!(walk.validate(GoTo(at(4))).is_ok(), is_open);
    }
    assert_eq!(run(&mut walk, GoTo(at(4))), []);
    assert_eq!(
        (walk.outcome(), walk.validate(Step(West))),
        (Some(Outcome::Won), Err(Refusal::GameOver))
    );
}

#[test]
fn a_lever_is_not_used_through_a_wall() {
    let mut dungeon = gatehouse(EXAMPLE);
    put(&mut dungeon, at(1), Zone::West, kind("low-wall"));
    let walk = Walk::new(&dungeon).unwrap();
    assert_eq!(walk.validate(Use(id_of(&walk, "lever"))), Err(Refusal::NoPath));
}

#[test]
fn a_gate_that_closes_ahead_stops_the_walk() {
    let rules =
        r#"(when: Started, then: [Open("gate")]), (when: Entered("plate"), then: [Close("gate")])"#;
    let mut walk = Walk::new(&gatehouse(rules)).unwrap();
    walk.tick();
    run(&mut walk, GoTo(at(4)));
    assert_eq!(place_of(&walk), at(2));
}

#[test]
fn turning_back_in_mid_step_neither_leaves_nor_enters() {
    let rules =
        r#"(when: Entered("plate"), then: [Say("on")]), (when: Left("plate"), then: [Say("off")])"#;
    let mut walk = Walk::new(&gatehouse(rules)).unwrap();
    assert_eq!(run(&mut walk, Step(East)), [said("on")]);
    walk.apply(Step(West)).unwrap();
    wait(&mut walk, 3);
    assert_eq!(run(&mut walk, GoTo(at(2))), []);
    assert_eq!(run(&mut walk, Step(West)), [said("off")]);
}

#[test]
fn an_area_is_entered_once_however_many_cells_it_has() {
    let mut dungeon =
        with_rules(row(" @ . . . . "), r#"(when: Entered("hall"), then: [Say("hall")])"#);
    let layers = "[(id: 1, name: \"Areas\", holds: Objects())]";
    dungeon.details_mut().layers = crate::file::ron_options().from_str(layers).unwrap();
    let layer = crate::grid::LayerId::new(1).unwrap();
    let mut hall = Object::new(layer, ObjectShape::Rectangle, [1.0, 0.0]);
    (hall.name, hall.size) = ("hall".into(), [3.0, 1.0]);
    assert!(dungeon.add_objects([hall]));
    assert_eq!(run(&mut Walk::new(&dungeon).unwrap(), GoTo(at(4))), [said("hall")]);
}

#[test]
fn a_timer_closes_the_gate_on_its_tick() {
    let rules = r#"(when: Used("lever"), then: [Open("gate"), StartTimer("t", 1000)]),
        (when: Timer("t"), then: [Close("gate")]), (when: Every(2000), then: [Say("tock")])"#;
    let mut walk = Walk::new(&gatehouse(rules)).unwrap();
    use_named(&mut walk, "lever");
    wait(&mut walk, 59);
    assert!(walk.validate(GoTo(at(4))).is_ok());
    walk.tick();
    assert!(walk.validate(GoTo(at(4))).is_err());
    assert_eq!(wait(&mut walk, 180), [said("tock"), said("tock")]);
}

#[test]
fn rules_that_set_each_other_off_are_stopped() {
    let doors = r#"(when: Used("lever"), then: [Open("gate")]), (when: Opened("gate"), then: [Close("gate")]),
        (when: Closed("gate"), then: [Open("gate")])"#;
    assert!(
        use_named(&mut Walk::new(&gatehouse(doors)).unwrap(), "lever")
            .contains(&Event::RulesStopped)
    );
    let jumps = r#"(when: Entered("plate"), then: [Teleport("exit")]), (when: Entered("exit"), then: [Teleport("plate")])"#;
    assert!(
        run(&mut Walk::new(&gatehouse(jumps)).unwrap(), Step(East)).contains(&Event::RulesStopped)
    );
}

#[test]
fn a_hidden_bridge_comes_back_under_its_rug_and_stays_after_a_save() {
    let mut dungeon = row(" . @   . ");
    named(&mut dungeon, at(0), Zone::Center, "lever", "lever");
    let bridge = thing("wood", |all| (all.id, all.starts_hidden) = (Some("bridge".into()), true));
    put(&mut dungeon, at(2), Zone::Bottom, bridge);
    put(&mut dungeon, at(2), Zone::Bottom, kind("rug"));
    let dungeon = with_rules(dungeon, r#"(when: Used("lever"), then: [Show("bridge")])"#);
    let mut walk = Walk::new(&dungeon).unwrap();
    assert!(walk.validate(GoTo(at(3))).is_err());
    use_named(&mut walk, "lever");
    let resumed = Walk::restore(&dungeon, walk.setup.clone(), 0, Some(walk.state.clone())).unwrap();
    for walk in [walk, resumed] {
        assert_eq!(walk.grid().block(at(2)), dungeon.grid().block(at(2)));
        assert!(walk.validate(GoTo(at(3))).is_ok());
    }
}

#[test]
fn an_innkeeper_trades_a_key_for_a_ring_and_a_save_keeps_the_line() {
    let mut dungeon = row(" . @ . ");
    named(&mut dungeon, at(0), Zone::Center, "innkeeper", "ada");
    put(&mut dungeon, at(2), Zone::Center, kind("ring"));
    let dialogue = r#"(name: "talk", speaker: "Ada", lines: [
        (text: "Have you my ring?", choices: [
            (text: "Here.", only_if: [Has("ring")], then: [Take("ring"), Give("cellar")], next: Line("thanks")),
            (text: "No.")]),
        (text: "Never said."),
        (label: "thanks", text: "Bless you.")])"#;
    dungeon.dialogues_mut().push(crate::file::ron_options().from_str(dialogue).unwrap());
    let done_if = vec![crate::dungeon::Condition::Has("ring".into())];
    dungeon.goals_mut().push(Goal { done_if, ..Goal::new("Find the ring") });
    let mut walk =
        Walk::new(&with_rules(dungeon, r#"(when: Used("ada"), then: [Talk("talk")])"#)).unwrap();
    let offers =
        |walk: &Walk| Vec::from_iter(walk.speech().unwrap().choices.iter().map(|it| it.answer));
    run(&mut walk, Step(West));
    assert_eq!(
        (offers(&walk), walk.speech().unwrap().portrait),
        (vec![1], Some(kind("innkeeper")))
    );
    assert_eq!(walk.validate(Step(East)), Err(Refusal::Talking));
    for wrong in [Some(0), Some(2), None] {
        assert_eq!(walk.validate(Command::Answer(wrong)), Err(Refusal::NoSuchAnswer));
    }
    run(&mut walk, Command::Answer(Some(1)));
    run(&mut walk, GoTo(at(2)));
    use_named(&mut walk, "ada");
    let folder = tempfile::tempdir().unwrap();
    Recording::new(walk).save(folder.path().join("a.save")).unwrap();
    let mut walk = Recording::<Walk>::resume(folder.path().join("a.save")).unwrap().game().clone();
    assert_eq!(offers(&walk), [0, 1]);
    run(&mut walk, Command::Answer(Some(0)));
    assert_eq!((walk.keys(), &*walk.speech().unwrap().text), (vec!["cellar"], "Bless you."));
    run(&mut walk, Command::Answer(None));
    assert_eq!((walk.speech(), walk.goals()[0].is_done), (None, true));
}

#[test]
fn a_click_leads_through_a_teleporter_and_an_arrival_sets_none_off() {
    let mut dungeon = row(" @ .   . . ");
    for (x, id, other) in [(1, "a", "b"), (3, "b", "a")] {
        let pad = thing("teleporter", |all| {
            (all.id, all.leads_to) = (Some(id.into()), Some(to(None, Some(other))))
        });
        put(&mut dungeon, at(x), Zone::Center, pad);
    }
    for goal in [3, 4] {
        let mut walk = Walk::new(&dungeon).unwrap();
        assert_eq!(run(&mut walk, GoTo(at(goal))), [Event::Teleported { from: at(1), to: at(3) }]);
        assert_eq!(place_of(&walk), at(goal));
    }
}

#[test]
fn a_walk_can_start_anywhere_and_restarts_there() {
    let walk = Walk::new(&gatehouse(EXAMPLE)).unwrap().start_at(at(3)).unwrap();
    assert_eq!([&walk, &walk.restart(1).unwrap()].map(place_of), [at(3); 2]);
    assert!(walk.start_at(at(9)).is_err());
}
