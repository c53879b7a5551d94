use super::*;
use crate::catalog::{Catalog, Sources};
use crate::dungeon::Mode;
use crate::dungeon::plugin::MAX_FINDINGS_PER_LINT;
use crate::grid::{Cell, Direction, GridBlock, Size, Zone};
use crate::path::{Footing, Route};
use crate::sketch::{building, kind};
use crate::world::testing::{at, holding, locked, marker, put, row, stairs, thing, to};

/// Each finding as its severity, its lint and its cell.
fn found(dungeon: &Dungeon) -> Vec<String> {
    let brief = |it: &Finding| format!("{} {} {}", it.severity(), it.lint(), it.cell());
    check(dungeon).iter().map(brief).collect()
}

const NOTHING: [&str; 0] = [];

fn lock(dungeon: &mut Dungeon, x: i32, key: &str) {
    put(dungeon, at(x), Zone::West, locked("door", key));
}

fn key(dungeon: &mut Dungeon, x: i32, key: &str) {
    put(dungeon, at(x), Zone::Center, holding("key", key));
}

/// What is found on a row of `cells` with one element of the kind `name` added.
fn found_with(cells: &str, x: i32, zone: Zone, name: &str) -> Vec<String> {
    let mut dungeon = row(cells);
    put(&mut dungeon, at(x), zone, kind(name));
    found(&dungeon)
}

fn with_route(mut dungeon: Dungeon, columns: &[i32], footing: Footing) -> Dungeon {
    let mut route = Route::new("main", columns.iter().map(|&x| Cell::new(x, 0)).collect());
    route.footing = footing;
    dungeon.routes_mut().push(route);
    dungeon
}

#[test]
fn an_empty_map_has_no_findings() {
    assert_eq!(found(&Dungeon::new(Grid::new(Size::new(3, 3).unwrap()))), NOTHING);
}

#[test]
fn a_route_is_broken_where_its_leg_begins() {
    let route = |cells, footing| found(&with_route(row(cells), &[0, 1, 3], footing));
    assert_eq!(route(" = = , = ", Footing::AnyGround), NOTHING);
    assert_eq!(route(" = = , = ", Footing::Road), ["error broken-route (1, 0)"]);
    assert_eq!(route(" = =|= = ", Footing::AnyGround), ["error broken-route (1, 0)"]);
}

#[test]
fn a_blocked_waypoint_is_one_finding() {
    let dungeon = with_route(row(" , , O , "), &[0, 2, 3], Footing::AnyGround);
    assert_eq!(found(&dungeon), ["error broken-route (2, 0)"]);
}

#[test]
fn a_route_of_one_waypoint_only_warns() {
    let dungeon = with_route(row(" . . "), &[1], Footing::AnyGround);
    assert_eq!(found(&dungeon), ["warning broken-route (1, 0)"]);
}

#[test]
fn a_door_with_a_wall_on_the_far_side_is_found_at_the_door() {
    let mut dungeon = row(" ,|, ");
    put(&mut dungeon, at(0), Zone::East, kind("door"));
    assert_eq!(found(&dungeon), ["error door-against-wall (0, 0)"]);
    put(&mut dungeon, at(1), Zone::West, kind("door"));
    assert_eq!(found(&dungeon), ["error door-against-wall (0, 0)"]);
}

#[test]
fn each_unreachable_room_is_one_finding() {
    let findings = found(&row(" @S.P.|. . .D. "));
    assert_eq!(findings, ["warning unreachable-room (4, 0)", "warning unreachable-room (6, 0)"]);
}

#[test]
fn a_finding_names_what_is_in_the_way() {
    let said = |dungeon: &Dungeon| Vec::from_iter(check(dungeon).iter().map(Finding::to_string));
    for (cells, count, obstacle) in [
        (" @ OD. .D. . ", 2, "The pillar at (1, 0) is in the way."),
        (" @ .DO . ", 1, "The pillar at (2, 0) is in the way."),
        (" @ ~ . . . . . . . . . ", 1, "The water at (1, 0) is in the way."),
        (" @ O|. . ", 1, "Give it a door"),
    ] {
        let said = said(&row(cells));
        assert!(said.len() == count && said.iter().all(|it| it.contains(obstacle)), "{said:?}");
    }
    let mut blocked = with_route(row(" @ . "), &[0, 1], Footing::AnyGround);
    put(&mut blocked, at(0), Zone::Center, kind("statue"));
    let said = said(&blocked);
    assert!(
        said.len() == 2 && said.iter().all(|it| it.contains("because of the statue")),
        "{said:?}"
    );
}

#[test]
fn with_no_start_rooms_are_reached_from_the_largest() {
    assert_eq!(found(&row(" .|. . ")), ["warning unreachable-room (0, 0)"]);
}

#[test]
fn scenery_need_not_be_reached() {
    assert_eq!(found(&row(" , , = .|@ . O . . ")), NOTHING);
    let mut defense = row(" @|. . ");
    defense.set_mode(Mode::Defense);
    assert_eq!(found(&defense), ["warning unplayable-defense (0, 0)"]);
}

#[test]
fn much_floor_or_any_stairs_behind_an_obstacle_is_no_scenery() {
    assert_eq!(found(&row(" @ O . . . . . . . . . ")), ["warning unreachable-room (6, 0)"]);
    let findings = found_with(" @ 2 ", 1, Zone::Center, "stairs-up");
    assert_eq!(findings, ["warning unreachable-room (1, 0)"]);
}

#[test]
fn floor_beside_a_chest_matters_when_the_chest_has_no_other_side() {
    let findings = found_with(" @ O . . ", 3, Zone::Center, "chest");
    assert_eq!(findings, ["warning unreachable-room (2, 0)"]);
    assert_eq!(found_with(" @ . . ", 1, Zone::Center, "chest"), NOTHING);
}

#[test]
fn keys_are_followed_back_and_forth() {
    let mut dungeon = row(" . . @ . . ");
    key(&mut dungeon, 3, "red");
    lock(&mut dungeon, 2, "red");
    key(&mut dungeon, 0, "blue");
    lock(&mut dungeon, 4, "blue");
    assert_eq!(found(&dungeon), NOTHING);
}

#[test]
fn a_key_behind_its_own_lock_is_the_only_finding() {
    let mut dungeon = row(" @ .D. ");
    lock(&mut dungeon, 1, "red");
    key(&mut dungeon, 2, "red");
    assert_eq!(found(&dungeon), ["error key-behind-lock (2, 0)"]);
}

#[test]
fn keys_behind_each_others_locks_are_both_found() {
    let mut dungeon = row(" . @ . ");
    lock(&mut dungeon, 1, "red");
    lock(&mut dungeon, 2, "blue");
    key(&mut dungeon, 0, "blue");
    key(&mut dungeon, 2, "red");
    assert_eq!(found(&dungeon), ["error key-behind-lock (0, 0)", "error key-behind-lock (2, 0)"]);
}

#[test]
fn a_chest_gives_up_its_key_unless_it_needs_that_key() {
    let with_chest = |lock_on_chest: Option<&str>| {
        let mut dungeon = row(" . @ . ");
        lock(&mut dungeon, 2, "red");
        let chest =
            holding("chest", "red").with_properties(|it| it.lock = lock_on_chest.map(Into::into));
        put(&mut dungeon, at(0), Zone::Center, chest);
        found(&dungeon)
    };
    assert_eq!(with_chest(None), NOTHING);
    assert_eq!(with_chest(Some("red")), ["error key-behind-lock (0, 0)"]);
}

#[test]
fn a_nameless_key_goes_by_its_kind_and_can_be_taken_off_a_table() {
    let mut dungeon = row(" . @ . ");
    lock(&mut dungeon, 2, "key");
    put(&mut dungeon, at(0), Zone::Center, kind("table"));
    put(&mut dungeon, at(0), Zone::Center, kind("key"));
    assert_eq!(found(&dungeon), NOTHING);
}

#[test]
fn a_lock_with_no_key_only_warns() {
    let mut dungeon = row(" @ . ");
    lock(&mut dungeon, 1, "red");
    assert_eq!(found(&dungeon), ["warning lock-without-key (1, 0)"]);
}

#[test]
fn a_sign_is_read_from_its_own_cell_and_a_signpost_from_its_front() {
    let with = |x, zone, name| found_with(" @ , O|, ", x, zone, name);
    assert_eq!(with(1, Zone::North, "sign"), NOTHING);
    assert_eq!(with(2, Zone::East, "sign"), ["warning unreadable-sign (2, 0)"]);
    assert_eq!(with(1, Zone::Center, "signpost"), ["warning unreadable-sign (1, 0)"]);
    let mut turned = row(" @ , ");
    let signpost = Element::new(kind("signpost")).with_facing(Direction::West);
    turned.grid_mut().place(Cell::new(1, 0), Zone::Center, signpost);
    assert_eq!(found(&turned), NOTHING);
}

#[test]
fn only_what_touches_no_ground_stands_on_void() {
    let with = |x, zone, name| found_with(" @|    ", x, zone, name);
    assert_eq!(with(1, Zone::Center, "column"), NOTHING);
    assert_eq!(with(1, Zone::Top, "cage"), NOTHING);
    assert_eq!(with(1, Zone::Center, "barrel"), ["warning on-void (1, 0)"]);
    assert_eq!(with(2, Zone::Center, "column"), ["warning on-void (2, 0)"]);
    assert_eq!(with(2, Zone::West, "fence"), ["warning on-void (2, 0)"]);
}

#[test]
fn a_start_in_a_pillar_is_found() {
    assert_eq!(found_with(" @ . ", 0, Zone::Center, "pillar"), ["warning blocked-start (0, 0)"]);
}

#[test]
fn a_missing_pack_and_each_of_its_kinds_are_named_once() {
    let block = GridBlock::default().with(Zone::Bottom, Catalog::built_in().kind("mine:moss"));
    let mut dungeon = Dungeon::new(Grid::filled(Size::new(3, 1).unwrap(), block));
    let folder = tempfile::tempdir().unwrap();
    let (folder, packs) = (folder.path().to_owned(), vec!["mine.ron".into()]);
    dungeon.set_catalog(Catalog::load(Sources { folder, packs, ..Sources::default() }));
    assert_eq!(found(&dungeon), ["error broken-pack (0, 0)", "error unknown-kind (0, 0)"]);
    assert!(check(&dungeon)[0].message().contains("mine.ron"));
    assert!(check(&dungeon)[1].message().contains("\"mine:moss\", used 3 times"));
}

#[test]
fn stairs_need_their_file_and_their_marker() {
    let folder = tempfile::tempdir().unwrap();
    let mut cellar = row(" @ ");
    put(&mut cellar, at(0), Zone::Top, marker("foot"));
    cellar.save(folder.path().join("cellar.ron")).unwrap();
    std::fs::write(folder.path().join("torn.ron"), "(").unwrap();
    let leading_to = |file, marker| {
        let mut dungeon = row(" @ . ");
        put(&mut dungeon, at(1), Zone::Center, stairs("head", to(file, marker)));
        dungeon.move_to(folder.path());
        found(&dungeon)
    };
    assert_eq!(leading_to(None, None), NOTHING);
    assert_eq!(leading_to(Some("cellar.ron"), Some("foot")), NOTHING);
    for (file, marker) in [
        (Some("cellar.ron"), Some("head")),
        (Some("attic.ron"), None),
        (Some("torn.ron"), None),
        (None, Some("foot")),
    ] {
        assert_eq!(leading_to(file, marker), ["error stairs-to-nowhere (1, 0)"], "{file:?}");
    }
}

#[test]
fn stairs_within_a_level_reach_their_marker() {
    let mut dungeon = row(" @ .|. ");
    put(&mut dungeon, at(1), Zone::Center, stairs("head", to(None, Some("beyond"))));
    put(&mut dungeon, at(2), Zone::Top, marker("beyond"));
    assert_eq!(found(&dungeon), NOTHING);
}

#[test]
fn the_second_use_of_an_id_is_found() {
    let mut dungeon = row(" @ . ");
    (0..2).for_each(|x| _ = put(&mut dungeon, at(x), Zone::Top, marker("a")));
    assert_eq!(found(&dungeon), ["error repeated-id (1, 0)"]);
}

#[test]
fn half_a_tomb_is_found_whichever_half_is_left() {
    for (erased, left) in [(1, 2), (2, 1)] {
        let mut dungeon = row(" @ . . ");
        let tomb = Element::new(kind("tomb")).with_facing(Direction::East);
        dungeon.grid_mut().place(Cell::new(1, 0), Zone::Center, tomb);
        assert_eq!(found(&dungeon), NOTHING);
        dungeon.grid_mut().update(Cell::new(erased, 0), |block| block.remove(Zone::Center, 0));
        assert_eq!(found(&dungeon), [format!("warning missing-part ({left}, 0)")]);
    }
}

#[test]
fn a_flood_of_findings_is_cut_short_and_counted() {
    let block = GridBlock::default().with(Zone::Center, kind("barrel"));
    let findings = check(&Dungeon::new(Grid::filled(Size::new(30, 20).unwrap(), block)));
    assert_eq!(findings.len(), MAX_FINDINGS_PER_LINT);
    assert!(findings.last().unwrap().message().ends_with("There are 100 more like this."));
}

#[test]
fn waves_and_tower_sites_are_checked_on_a_defense_map() {
    use crate::game::defense::data::{Wave, WaveGroup};
    let mut dungeon = with_route(row(" = = =D= , "), &[1, 3], Footing::AnyGround);
    dungeon.set_mode(Mode::Defense);
    assert_eq!(found(&dungeon), NOTHING);
    let mut with_waves = |waves: &[(&str, u32, Option<&str>)]| {
        let wave = |&(kind, count, route): &(&str, u32, Option<&str>)| {
            let route = route.map(Into::into);
            Wave::new(vec![WaveGroup { route, ..WaveGroup::new(kind, count) }])
        };
        dungeon.defense_mut().waves = waves.iter().map(wave).collect();
        found(&dungeon)
    };
    let errors = with_waves(&[("imp", 1, None), ("rat", 1, Some("lost")), ("bat", 1, None)]);
    assert_eq!(errors, [0, 0, 1].map(|x| format!("error unplayable-defense ({x}, 0)")));
    let warnings = with_waves(&[("rat", 1, None), ("rat", 0, None), ("ogre", 1, Some("main"))]);
    assert_eq!(warnings, ["warning odd-wave (1, 0)"; 2]);
    with_waves(&[("rat", 1, Some("main"))]);
    dungeon.routes_mut().push(Route::new("spare", vec![Cell::new(2, 0), Cell::new(3, 0)]));
    assert_eq!(found(&dungeon), ["warning odd-wave (2, 0)"]);
    dungeon.routes_mut().pop();
    dungeon.defense_mut().cash = Some(49);
    put(&mut dungeon, at(4), Zone::Top, kind("no-towers"));
    assert_eq!(found(&dungeon), ["warning no-tower-site (0, 0)", "warning no-tower-site (1, 0)"]);
}

#[test]
fn a_script_is_followed_round_and_round_until_something_is_in_its_way() {
    use crate::grid::Direction::{East, West};
    use crate::grid::{Move, Script};
    let off_course = |cells, moves: &[(Direction, u8)]| {
        let mut dungeon = row(cells);
        let moves = moves.iter().map(|&(way, cells)| Move::new(way, cells, 500)).collect();
        let actor = thing("knight", |it| it.actor_script = Some(Script { moves, fire: None }));
        put(&mut dungeon, at(0), Zone::Center, actor);
        found(&dungeon).contains(&"warning actor-off-course (0, 0)".to_owned())
    };
    assert!(!off_course(" . . .|. ", &[(East, 1), (East, 1), (West, 1)]));
    assert!(off_course(" . . .|. ", &[(East, 1), (East, 2), (West, 2)]));
    // It drifts a cell in each round, and meets the wall in the second.
    assert!(off_course(" . . .|. ", &[(East, 0), (East, 2), (West, 1)]));
    assert!(!off_course(" . . . . ", &[(East, 0), (East, 2), (West, 1)]));
}

#[test]
fn a_mob_s_look_must_be_a_kind() {
    let mut dungeon = with_route(row(" = = = = "), &[0, 3], Footing::Road);
    dungeon.set_mode(Mode::Defense);
    let unknown = |it: &Dungeon| found(it).contains(&"error unknown-kind (0, 0)".to_owned());
    assert!(!unknown(&dungeon));
    let mut mob = dungeon.defense_config().mobs[0].clone();
    mob.look = "gobiln".into();
    dungeon.defense_mut().mobs.push(mob);
    assert!(unknown(&dungeon));
}

/// Stairs from the start to a gallery, whose top storey is drawn by `upper`.
fn house(upper: &str) -> Dungeon {
    Dungeon::new(building(&[(0, &["", " @ 1 2 3 . ", ""]), (1, &["", upper, ""])]))
}

#[test]
fn stairs_need_an_opening_and_a_storey_needs_a_way_to_it() {
    assert_eq!(found(&house(" . .     . "))[..], ["warning unreachable-room (0, 0, 1)"]);
    assert_eq!(found(&house("         . ")), NOTHING);
    let sealed = ["warning stairs-into-ceiling (2, 0)", "warning unreachable-storey (2, 0, 1)"];
    assert_eq!(found(&house(" . . . . . ")), sealed);
    assert_eq!(found(&house("        |. ")), ["warning unreachable-storey (4, 0, 1)"]);
}

#[test]
fn a_floor_inside_raised_ground_is_reported_once() {
    let hill = building(&[(0, &["", " @ 1 2 3 4 5 6 ", ""]), (1, &["", "         . . . ", ""])]);
    let buried = found(&Dungeon::new(hill)).into_iter().filter(|it| it.contains("buried"));
    assert_eq!(Vec::from_iter(buried), ["warning buried-floor (5, 0, 1)"]);
}

#[test]
fn a_ladder_needs_floor_at_its_top() {
    let with_top = |top| Dungeon::new(building(&[(0, &["", " @ H ", ""]), (1, &["", top, ""])]));
    assert_eq!(found(&with_top("   . ")), NOTHING);
    assert_eq!(found(&with_top("     ")), ["warning ladder-to-nowhere (1, 0)"]);
    assert_eq!(
        found_with(" . . ", 1, Zone::Center, "ladder"),
        ["warning ladder-to-nowhere (1, 0)"]
    );
}

#[test]
fn a_wall_may_stand_on_the_wall_below() {
    let over = |lower| Dungeon::new(building(&[(0, &["", lower, ""]), (1, &["", "|    ", ""])]));
    assert_eq!(found(&over("|@ . ")), NOTHING);
    assert_eq!(found(&over(" @ . ")), ["warning on-void (0, 0, 1)"]);
}

#[test]
fn stairs_and_ramps_need_a_landing() {
    use crate::dungeon::{Bridge, Materials, Staircase};
    let (mut dungeon, way) = (Dungeon::new(crate::sketch::floor(14, 6, "grass")), Direction::East);
    let (foot, deck) = (Cell::new(1, 0), crate::sketch::area((5, 4), (7, 4)).on(1));
    dungeon.build_staircase(Staircase { foot, way, width: 2 }, &Materials::default()).unwrap();
    dungeon.build_bridge(Bridge { deck, way }, &Materials::default()).unwrap();
    assert_eq!(found(&dungeon), NOTHING);
    dungeon.remove_storey(1).unwrap();
    let tops = ["(4, 0)", "(4, 4)", "(8, 4)"].map(|at| format!("warning missing-landing {at}"));
    assert_eq!(found(&dungeon), tops);
}
