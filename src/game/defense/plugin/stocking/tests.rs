//! The variety of generated maps, and what all of them keep to.

use std::collections::BTreeSet;

use super::*;
use crate::check::check;
use crate::dungeon::Mode;
use crate::generate::{Recipe, Style};
use crate::grid::{Cell, Size};
use crate::path::{Footing, Mover, Route};
use crate::sketch::sketch;

/// Maps whose waves are not yet fitted, which is the slow part.
fn designs(style: Style, seeds: u64) -> Vec<Dungeon> {
    let designed = |seed| {
        let mut map = Recipe::new(style, seed).generate(Size::new(32, 24).unwrap()).unwrap();
        map.set_mode(Mode::Defense);
        design(&mut map, seed);
        map
    };
    (0..seeds).map(designed).collect()
}

/// How many different cells the walkers' routes have at the end that `pick` takes.
fn ends(map: &Dungeon, pick: fn(&[Cell]) -> Option<&Cell>) -> usize {
    let walked = map.routes().iter().filter(|it| it.mover == Mover::Walker);
    BTreeSet::from_iter(walked.map(|it| pick(&it.waypoints))).len()
}

fn has_fork(map: &Dungeon) -> bool {
    let ends = |route: &Route| (route.waypoints[0], route.waypoints.last().copied());
    map.routes()[1..].iter().any(|it| ends(it) == ends(&map.routes()[0]))
}

#[test]
fn routes_differ_by_the_seed_on_roads_and_on_open_floor() {
    for style in [Style::Country, Style::Caves] {
        let maps = designs(style, 30);
        let counts = |pick| BTreeSet::from_iter(maps.iter().map(|map| ends(map, pick)));
        assert_eq!(counts(<[_]>::first), [1, 2, 3].into(), "entrances of {style:?}");
        assert_eq!(counts(<[_]>::last), [1, 2].into(), "exits of {style:?}");
        let varies = |has: fn(&Dungeon) -> bool| maps.iter().any(has) && !maps.iter().all(has);
        assert!(varies(has_fork), "{style:?}");
        assert!(varies(|map| map.routes().iter().any(|it| it.mover == Mover::Flyer)), "{style:?}");
        let has_open_ground = |map: &Dungeon| map.routes()[0].footing == Footing::AnyGround;
        assert_eq!(varies(has_open_ground), style == Style::Country);
    }
}

#[test]
fn every_route_is_whole_guarded_and_taken_by_a_wave() {
    for &style in Style::ALL {
        for (seed, map) in designs(style, 8).iter().enumerate() {
            assert_eq!(check(map), [], "{style:?} {seed}");
        }
    }
}

#[test]
fn waves_grow_bring_one_new_mob_and_route_at_a_time_and_end_with_a_boss() {
    let (mut casts, mut bosses, maps) =
        (BTreeSet::new(), BTreeSet::new(), designs(Style::Country, 30));
    for (seed, map) in maps.iter().enumerate() {
        let config = map.defense_config();
        let (mut kinds, mut routes) = (Vec::new(), BTreeSet::new());
        for wave in &config.waves {
            let known = (kinds.len(), routes.len());
            for group in &wave.groups {
                kinds.extend((!kinds.contains(&group.kind)).then(|| group.kind.clone()));
                let flies = config.mobs[config.mob_named(&group.kind).unwrap()].flies;
                routes.extend((!flies).then(|| group.route.clone().unwrap()));
            }
            assert!(kinds.len() <= known.0 + 1 && routes.len() <= known.1 + 1, "seed {seed}");
        }
        let strengths = Vec::from_iter(config.waves.iter().map(|it| it.strength(&config)));
        assert!(strengths.is_sorted_by(|a, b| a < b), "seed {seed}: {strengths:?}");
        let last = &config.waves.last().unwrap().groups;
        let boss = &config.mobs[config.mob_named(&last[0].kind).unwrap()];
        assert!(boss.lives >= 5 && last.len() > 2 && kinds.len() >= 6, "seed {seed}");
        bosses.insert(boss.name.clone());
        casts.insert(kinds);
    }
    assert_eq!(bosses.len(), 4);
    assert!(casts.len() >= 27, "{} casts in 30 maps", casts.len());
}

#[test]
fn the_themes_name_built_in_mobs_of_the_right_sort() {
    let config = Dungeon::new(sketch(&["", " = = ", ""])).defense_config();
    let flies = |name: &String| config.mobs[config.mob_named(name).expect(name)].flies;
    for theme in &STOCKING.waves.themes {
        assert!(!theme.plain.iter().chain(&theme.tricks).any(flies));
        assert!(theme.plain.len() >= 2 && theme.tricks.len() >= 2);
        assert!(theme.flyers.iter().all(flies) && !theme.flyers.is_empty());
        assert!(!flies(theme.bosses.last().unwrap()), "a map with no way for flyers needs a boss");
    }
}

#[test]
fn the_bot_wins_a_fitted_map_and_would_lose_to_mobs_three_times_as_tough() {
    for style in [Style::Country, Style::Rooms] {
        let recipe = Recipe::new(style, 5).for_defense();
        let mut map = recipe.generate(Size::new(24, 18).unwrap()).unwrap();
        let play = |map: &Dungeon| play_out(&mut Defense::new(map, 5).unwrap(), &mut Bot::new(5));
        assert_eq!(play(&map), Outcome::Won, "{style:?}");
        map.scale_waves(300);
        assert_eq!(play(&map), Outcome::Lost, "{style:?}");
    }
}

#[test]
fn a_map_that_the_gentlest_waves_win_is_refused() {
    // It is all road, so no tower can stand.
    let mut dungeon = Dungeon::new(sketch(&["", " = = = = ", ""]));
    dungeon.routes_mut().push(Route::new("main", vec![Cell::new(0, 0), Cell::new(3, 0)]));
    assert!(matches!(stock(&mut dungeon, 1), Err(StockError::Unwinnable)));
}
