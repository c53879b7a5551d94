use super::*;
use crate::grid::Value;
use crate::world::Role;

fn left(walk: &Walk) -> u32 {
    walk.health().unwrap().left
}

fn mobs(walk: &Walk) -> Vec<i32> {
    let mobs = walk.figures().filter(|it| matches!(it.role, Role::Mob | Role::Chaser));
    mobs.map(|it| it.position.cell().x).collect()
}

fn patrol(from: i32, to: i32) -> Route {
    Route { patrol: true, ..Route::new("round", vec![at(from), at(to)]) }
}

#[test]
fn spikes_hurt_every_time_and_a_hidden_trap_once() {
    let mut dungeon = row(" @ . . . ");
    assert_eq!(Walk::new(&dungeon).unwrap().health(), None);
    put(&mut dungeon, at(1), Zone::Center, kind("spikes"));
    put(
        &mut dungeon,
        at(2),
        Zone::Center,
        thing("pit-trap", |all| _ = all.custom.insert("damage".into(), Value::Int(2))),
    );
    let mut walk = Walk::new(&dungeon).unwrap();
    run(&mut walk, GoTo(at(3)));
    assert_eq!(left(&walk), 2);
    run(&mut walk, GoTo(at(0)));
    assert_eq!((left(&walk), walk.outcome()), (1, None));
    run(&mut walk, GoTo(at(3)));
    assert_eq!((place_of(&walk), walk.outcome()), (at(1), Some(Outcome::Lost)));
}

#[test]
fn a_kind_s_own_defaults_say_how_much_it_hurts_and_whether_it_spawns() {
    use crate::catalog::{Field, FieldType, Sources};
    let mut dungeon = row(" @ . .|. ");
    let own = |name: &str, field| {
        let mut kind = dungeon.catalog().get(name).unwrap().definition().clone();
        (kind.name, kind.fields) = (format!("my:{name}"), vec![field]);
        kind
    };
    let kinds = vec![
        own("spikes", Field::new("damage", FieldType::Int).or(Value::Int(3))),
        own("spawner", Field::new("at_start", FieldType::Bool).or(Value::Bool(true))),
    ];
    let catalog = dungeon.catalog().with_sources(Sources { kinds, ..Sources::default() });
    dungeon.set_catalog(catalog.clone());
    put(&mut dungeon, at(1), Zone::Center, catalog.kind("my:spikes"));
    put(&mut dungeon, at(3), Zone::Center, catalog.kind("my:spawner"));
    let mut walk = Walk::new(&dungeon).unwrap();
    run(&mut walk, GoTo(at(2)));
    assert_eq!((left(&walk), mobs(&walk)), (2, vec![3]));
}

#[test]
fn a_path_goes_round_spikes_and_gives_no_hidden_trap_away() {
    for (trap, length) in [("spikes", 5), ("pit-trap", 3)] {
        let mut dungeon = Dungeon::new(sketch(&["", " @ . . ", "", " . . . ", ""]));
        put(&mut dungeon, at(1), Zone::Center, kind(trap));
        assert_eq!(
            Walk::new(&dungeon).unwrap().validate(GoTo(at(2))).unwrap().cells().len(),
            length
        );
    }
}

#[test]
fn a_rule_for_the_hero_s_death_can_bring_it_back() {
    let rules = r#"(when: Entered("plate"), then: [Hurt(9)]), (when: HeroDied, once: true, then: [Heal(2), Teleport("lever")])"#;
    let mut walk = Walk::new(&gatehouse(rules)).unwrap();
    run(&mut walk, Step(East));
    assert_eq!((place_of(&walk), left(&walk), walk.outcome()), (at(1), 2, None));
    run(&mut walk, Step(East));
    assert_eq!(walk.outcome(), Some(Outcome::Lost));
}

#[test]
fn a_patrol_chases_only_a_hero_whom_it_sees() {
    for (picture, is_seen) in [(" @ . . . . . ", true), (" @D. . . . . ", false)] {
        let mut dungeon = row(picture);
        dungeon.routes_mut().push(Route { chases: true, ..patrol(5, 3) });
        let mut walk = Walk::new(&dungeon).unwrap();
        let events = wait(&mut walk, 180);
        assert_eq!(
            (events.contains(&Event::Spotted), left(&walk)),
            (is_seen, if is_seen { 4 } else { 5 })
        );
        wait(&mut walk, 600);
        assert_eq!(walk.outcome(), is_seen.then_some(Outcome::Lost));
    }
}

#[test]
fn a_patrol_waits_until_its_gate_is_opened() {
    let mut dungeon = gatehouse(EXAMPLE);
    dungeon.routes_mut().push(patrol(4, 2));
    let mut walk = Walk::new(&dungeon).unwrap();
    wait(&mut walk, 300);
    assert_eq!(mobs(&walk), [4]);
    use_named(&mut walk, "lever");
    wait(&mut walk, 130);
    assert_eq!(mobs(&walk), [2]);
}

#[test]
fn a_spawner_sends_its_mob_along_its_route_when_a_rule_says() {
    let mut dungeon = row(" . @|. . . ");
    named(&mut dungeon, at(0), Zone::Center, "lever", "lever");
    let fields = [("mob", "wolf"), ("patrol", "round")]
        .map(|(key, it)| (key.into(), Value::Text(it.into())));
    put(
        &mut dungeon,
        at(2),
        Zone::Center,
        thing("spawner", |all| (all.id, all.custom) = (Some("den".into()), fields.into())),
    );
    dungeon.routes_mut().push(patrol(4, 3));
    let mut walk =
        Walk::new(&with_rules(dungeon, r#"(when: Used("lever"), then: [Spawn("den")])"#)).unwrap();
    wait(&mut walk, 10);
    assert_eq!(mobs(&walk), [0; 0]);
    use_named(&mut walk, "lever");
    wait(&mut walk, 120);
    assert_eq!((mobs(&walk), walk.figures().last().unwrap().kind), (vec![4], kind("wolf")));
}
