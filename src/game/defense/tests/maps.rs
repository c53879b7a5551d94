//! What the levers and the rules of the shipped maps do.

use super::*;
use crate::dungeon::Shipped;

/// A shipped map with `count` waves of one `group`, and lives to spare.
fn shipped_game(file: &str, count: usize, group: WaveGroup) -> Defense {
    let mut dungeon = Shipped::named(file).unwrap().dungeon();
    let settings = dungeon.defense_mut();
    (settings.waves, settings.lives) = (vec![Wave::new(vec![group]); count], Some(100));
    Defense::new(&dungeon, 1).unwrap()
}

fn goblin_by(route: &str) -> WaveGroup {
    WaveGroup { route: Some(route.to_owned()), ..WaveGroup::new("goblin", 1) }
}

fn length_of(game: &Defense, name: &str) -> usize {
    let route = game.dungeon().routes().iter().position(|it| it.name == name);
    let mut ways = game.ways().into_iter();
    ways.find(|way| Some(way.route) == route && !way.breaks_doors).unwrap().cells.len()
}

fn run_until(game: &mut Defense, is_done: impl Fn(&Defense) -> bool) {
    assert!((0..20_000).any(|_| {
        game.tick();
        is_done(game)
    }));
}

fn pull(game: &mut Defense, id: &str) {
    let place = game.dungeon().grid().find_id(id).unwrap();
    game.must(Command::Use(game.usable_at(place).unwrap()));
}

#[test]
fn the_sluice_drowns_those_who_wade_and_then_has_to_fill_again() {
    // The goblin is at the lower ford about 23 seconds after the call.
    let drowned_after = |pulls: &[u32]| {
        let mut game = shipped_game("mill-race.ron", 1, goblin_by("low road"));
        game.call();
        for &seconds in pulls {
            run_until(&mut game, |it| it.state.ticks >= u64::from(ticks_of(1000 * seconds)));
            pull(&mut game, "sluice-lever");
        }
        run_until(&mut game, |it| it.mobs().all(|mob| mob.position.cell().x < 12));
        game.kills()
    };
    assert_eq!([&[][..], &[14], &[1, 14]].map(drowned_after), [0, 1, 0]);
}

#[test]
fn the_winch_opens_the_short_way() {
    let mut game = shipped_game("gatehouse.ron", 1, goblin_by("west road"));
    let long = length_of(&game, "west road");
    game.call();
    pull(&mut game, "winch");
    game.run(ticks_of(10_000));
    assert!(length_of(&game, "west road") + 20 < long);
}

#[test]
fn short_cuts_open_as_later_waves_start_and_no_mob_waits_for_them() {
    let maps = [
        ("gatehouse.ron", "east road"),
        ("sunken-crypt.ron", "west gallery"),
        ("dragons-roost.ron", "ash road"),
    ];
    for (file, route) in maps {
        let mut game = shipped_game(file, 10, goblin_by(route));
        let long = length_of(&game, route);
        game.call();
        run_until(&mut game, |it| {
            assert!(!it.has_waiting_mobs(), "{file}");
            it.state.ticks.is_multiple_of(30) && length_of(it, route) + 15 < long
        });
        assert!(game.waves_started() > 3, "{file}");
    }
}

#[test]
fn the_hero_begins_at_each_map_s_marker() {
    let maps = Shipped::all().map(|it| it.dungeon());
    for map in maps.filter(|it| it.mode() == crate::dungeon::Mode::Defense) {
        let (marker, _) = map.grid().find(crate::grid::Trait::Start).next().unwrap();
        let game = Defense::new(&map, 1).unwrap();
        assert!(game.can_hold(marker.cell), "{}", map.name());
        assert!(game.hero_state().is_none_or(|it| it.from == marker.cell), "{}", map.name());
    }
}
