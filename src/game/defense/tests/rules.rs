//! Rules, levers, spawners and teleporters in tower defense.

use super::*;
use crate::game::testing::{add_dialogue, add_random_rules, add_rules, place_named, watched};
use crate::game::{Recording, play_out};
use crate::grid::{Properties, Value};
use crate::random::Random;
use crate::sketch::link;
use crate::world::{self, ElementId};

/// A way along row 0 with a "gate" west of (4, 0), and a "lever" beyond the wall to its south.
fn lane(rules: &str) -> (Dungeon, Command) {
    let grid = sketch(&["", " , , , , , , , ", " - - - - - - - ", " , , , , , , , ", ""]);
    let mut dungeon = routed(grid, &[(0, 0), (6, 0)]);
    place_named(&mut dungeon, (at(4, 0), Zone::West), ("portcullis", "gate"), |_| ());
    let lever = put(&mut dungeon, 0, 1, "lever");
    add_rules(&mut dungeon, rules);
    dungeon.defense_mut().waves = vec![Wave::new(one_goblin().into())];
    (dungeon, Command::Use(lever))
}

/// An element whose id is its kind's name.
fn put(dungeon: &mut Dungeon, x: i32, y: i32, name: &str) -> ElementId {
    place_named(dungeon, (at(x, y), Zone::Center), (name, name), |_| ())
}

pub fn spawner(dungeon: &mut Dungeon, cell: Cell, fields: &[(&str, &str)]) {
    let fields = fields.iter().map(|&(name, text)| (name.to_owned(), Value::Text(text.to_owned())));
    place_named(dungeon, (cell, Zone::Center), ("spawner", "spawner"), |all| {
        all.custom.extend(fields)
    });
}

fn start(dungeon: &Dungeon) -> Defense {
    without_hero(dungeon, 1).unwrap()
}

const LEVER: &str = r#"(when: Used("lever"), then: [Toggle("gate")])"#;

#[test]
fn mob_waits_at_a_ruled_gate_until_the_lever_opens_it() {
    let (dungeon, pull) = lane(LEVER);
    let mut game = start(&dungeon);
    game.call().run(900);
    assert_eq!(game.leader().position, world::Position::at(at(3, 0)));
    assert!(game.has_waiting_mobs());
    assert!(game.apply(pull).unwrap().contains(&Event::Rerouted));
    game.run(190);
    assert_eq!(game.leaks(), 1);
}

#[test]
fn route_through_a_locked_gate_that_a_rule_opens_is_whole_and_cannot_be_built_shut() {
    let (mut dungeon, _) = lane(LEVER);
    let gate = dungeon.grid().find_id("gate").unwrap();
    dungeon.grid_mut().alter(gate, |it| it.with_properties(|all| all.lock = Some("none".into())));
    assert!(crate::check::check(&dungeon).iter().all(|it| !it.message().contains("route")));
    assert_eq!(start(&dungeon).validate(build(2, 0, ARCHER)), Err(Refusal::BlocksRoute));
    dungeon.rules_mut().clear();
    assert!(matches!(Defense::new(&dungeon, 1), Err(StartError::BrokenRoute { .. })));
}

#[test]
fn mobs_go_round_what_a_rule_shows() {
    let mut dungeon = routed(field(7, 2), &[(0, 0), (6, 0)]);
    place_named(&mut dungeon, (at(3, 0), Zone::Center), ("pillar", "rock"), |all| {
        all.starts_hidden = true
    });
    add_rules(&mut dungeon, r#"(when: WaveStarted(1), then: [Show("rock")])"#);
    let mut game = start(&dungeon);
    assert_eq!(game.ways()[0].cells.len(), 7);
    assert_eq!(game.call().ways()[0].cells.len(), 9);
}

#[test]
fn gate_that_a_plate_closes_stops_the_mob_that_stepped_on_it() {
    let (mut dungeon, _) = lane(
        r#"(when: Started, then: [Open("gate")]), (when: Entered("pressure-plate"), then: [Close("gate")])"#,
    );
    put(&mut dungeon, 3, 0, "pressure-plate");
    let mut game = start(&dungeon);
    game.call().run(900);
    assert_eq!((game.leaks(), game.leader().position.to), (0, at(3, 0)));
}

#[test]
fn hurt_acts_on_the_mob_that_set_it_off_and_else_on_lives() {
    let (mut dungeon, _) = lane(
        r#"(when: Entered("pressure-plate"), then: [Hurt(4), Heal(1)]), (when: Left("pressure-plate"), then: [Hurt(7)]),
        (when: KindDied("Goblin"), then: [Hurt(3)]), (when: WaveEnded(1), then: [Heal(1)])"#,
    );
    put(&mut dungeon, 2, 0, "pressure-plate");
    let mut game = start(&dungeon);
    assert_eq!(hits(&game.call().finish()), [(0, 4), (0, 7)]);
    assert_eq!((game.kills(), game.lives(), game.outcome()), (1, 8, Some(Outcome::Won)));
}

#[test]
fn rule_at_the_end_can_send_a_mob_back_and_a_timer_can_win() {
    let (mut dungeon, _) = lane(
        r#"(when: Entered("pressure-plate"), then: [Teleport("marker")]),
        (when: WaveStarted(0), then: [StartTimer("dawn", 20000)]), (when: Timer("dawn"), then: [Win])"#,
    );
    put(&mut dungeon, 6, 0, "pressure-plate");
    put(&mut dungeon, 1, 0, "marker");
    let mut game = start(&dungeon);
    game.call().finish();
    assert_eq!((game.leaks(), game.ticks(), game.outcome()), (0, 1200, Some(Outcome::Won)));
}

#[test]
fn mobs_take_a_teleporter_through_a_wall() {
    let mut grid = sketch(&["", " , , ,|, , , ", ""]);
    link(&mut grid, at(2, 0), at(3, 0));
    let mut game = game(&routed(grid, &[(0, 0), (5, 0)]), &one_goblin());
    assert_eq!(game.ways()[0].jumps, [2]);
    let jump = Event::Rule(world::Event::Teleported { from: at(2, 0), to: at(3, 0) });
    assert!(game.call().finish().contains(&jump));
    assert_eq!(game.leaks(), 1);
}

#[test]
fn spawner_sends_its_mob_along_its_route_and_hears_of_its_death() {
    let (mut dungeon, pull) = lane(
        r#"(when: Used("lever"), then: [Spawn("spawner")]), (when: Died("spawner"), then: [Lose])"#,
    );
    let mut round = Route::new("round", vec![at(3, 1), at(5, 1)]);
    round.patrol = true;
    dungeon.routes_mut().push(round);
    let mut unknown = dungeon.clone();
    spawner(&mut unknown, at(2, 1), &[("mob", "dragonfly")]);
    assert!(matches!(Defense::new(&unknown, 1), Err(StartError::UnknownSpawn { .. })));
    spawner(&mut dungeon, at(2, 1), &[("mob", "wolf"), ("patrol", "round")]);
    let mut game = start(&dungeon);
    game.must(pull).run(2000);
    let wolf = game.leader();
    assert!(wolf.kind.name() == "wolf" && (3..=5).contains(&wolf.position.from.x));
    game.must(build(6, 1, ARCHER)).finish();
    assert_eq!((game.kills(), game.outcome()), (1, Some(Outcome::Lost)));
}

#[test]
fn rules_that_loop_are_stopped_and_reported() {
    for rules in [
        r#"(when: Entered("spawner"), then: [Spawn("spawner"), Spawn("spawner")])"#,
        r#"(when: Entered("spawner"), then: [Hurt(99)]), (when: KindDied("goblin"), then: [Spawn("spawner")])"#,
        r#"(when: Entered("spawner"), then: [Teleport("marker")]), (when: Left("spawner"), then: [Teleport("spawner")])"#,
    ] {
        let (mut dungeon, pull) = lane(r#"(when: Used("lever"), then: [Spawn("spawner")])"#);
        spawner(&mut dungeon, at(1, 0), &[]);
        put(&mut dungeon, 2, 0, "marker");
        add_rules(&mut dungeon, rules);
        let events = start(&dungeon).apply(pull).unwrap();
        assert!(events.contains(&Event::Rule(world::Event::RulesStopped)), "{rules}");
    }
}

#[test]
fn bot_talks_its_way_to_an_open_gate() {
    let (mut dungeon, pull) = lane(r#"(when: Used("lever"), then: [Talk("talk")])"#);
    add_dialogue(&mut dungeon, r#"Open("gate")"#);
    let mut game = start(&dungeon);
    assert_eq!(game.clone().must(pull).validate(pull), Err(Refusal::Talking));
    assert_eq!(game.validate(Command::Answer(None)), Err(Refusal::NoSuchAnswer));
    assert_eq!(play_out(&mut game, &mut Bot::new(1)), Outcome::Won);
}

#[test]
fn with_random_rules_a_resumed_save_and_a_replay_agree() {
    let folder = tempfile::tempdir().unwrap();
    let (save, replay) = (folder.path().join("a.save"), folder.path().join("a.replay"));
    let mut reroutes = 0;
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let mut dungeon = routed(field(8, 3), &[(0, 1), (4, 1), (7, 1)]);
        let hidden = |all: &mut Properties| all.starts_hidden = true;
        for (y, id) in (0..).zip(["a", "b", "c"]) {
            place_named(&mut dungeon, (at(3, y), Zone::West), ("door", id), |_| ());
        }
        place_named(&mut dungeon, (at(5, 1), Zone::Center), ("pillar", "rock"), hidden);
        place_named(&mut dungeon, (at(2, 1), Zone::Center), ("pressure-plate", "plate"), |_| ());
        link(dungeon.grid_mut(), at(1, 2), at(6, 2));
        spawner(&mut dungeon, at(1, 0), &[]);
        let lever = put(&mut dungeon, 7, 0, "lever");
        add_rules(&mut dungeon, r#"(when: Used("lever"), then: [Toggle("b")])"#);
        add_random_rules(
            &mut dungeon,
            &["a", "b", "c", "rock", "plate", "lever", "spawner"],
            &mut random,
        );
        let groups = ["goblin", "wolf", "bat"].map(|it| group(it, 4, 700, 300));
        (dungeon.defense_mut().waves, dungeon.defense_mut().lives) =
            (vec![Wave::new(groups.into()); 2], Some(500));
        let mut game = Recording::new(start(&dungeon));
        let mut twin = game.clone();
        for tick in 0..700 {
            if tick % 150 == 100 {
                twin.save(&save).unwrap();
                twin = Recording::resume(&save).unwrap();
                assert_eq!(
                    twin.game().dungeon().grid(),
                    game.game().dungeon().grid(),
                    "seed {seed}"
                );
            }
            let cell = at(random.range(0..=7), random.range(0..=2));
            let command = match random.below(120) {
                _ if tick == 5 => Command::CallWave,
                0..3 => Command::Use(lever),
                3..9 => Command::Answer(Some(random.below(2) as usize)),
                9 => Command::Build { cell, tower_type: ARCHER },
                _ => Command::Sell(cell),
            };
            assert_eq!(game.apply(command).is_ok(), twin.apply(command).is_ok());
            reroutes += game.tick().iter().filter(|it| **it == Event::Rerouted).count();
            twin.tick();
            assert_eq!(game.game().snapshot(), twin.game().snapshot(), "seed {seed}");
        }
        twin.replay().save(&replay).unwrap();
        assert_eq!(watched::<Defense>(&replay).game().state_hash(), game.game().state_hash());
    }
    assert!(reroutes > 20, "{reroutes}");
}
