use super::*;
use crate::game::play_out;
use crate::path::Footing;
use crate::random::Random;

/// A road that swings from side to side across a meadow, with the default waves.
fn winding_road(seed: u64) -> Dungeon {
    let mut random = Random::new(seed);
    let (width, height) = (random.range(12..=30), random.range(8..=16));
    let (mut x, mut y, mut corners) = (0, 1, vec![(0, 1)]);
    while x < width - 1 {
        x = (x + random.range(2..=6)).min(width - 1);
        corners.push((x, y));
        let margin = random.range(1..=height / 2 - 2);
        y = if y < height / 2 { height - 1 - margin } else { margin };
        corners.push((x, y));
    }
    let mut grid = field(width, height);
    for pair in corners.windows(2) {
        for cell in crate::grid::Area::spanning(pair[0].into(), pair[1].into()).cells() {
            grid.place(cell, Zone::Bottom, kind("road"));
        }
    }
    let mut dungeon = routed(grid, &corners);
    dungeon.routes_mut()[0].footing = Footing::Road;
    dungeon
}

#[test]
fn with_default_waves_the_bot_wins_an_unseen_winding_road_and_an_idle_player_loses() {
    for seed in 7000..7040 {
        let game = Defense::new(&winding_road(seed), seed).unwrap();
        assert_eq!(play_out(&mut game.clone(), &mut Bot::new(seed)), Outcome::Won, "road {seed}");
        assert_eq!(play_out(&mut game.clone(), &mut Idle), Outcome::Lost, "road {seed}");
    }
}

/// Its bats cut straight across.
#[test]
fn with_default_waves_the_bot_wins_an_unseen_road_with_a_waypoint_at_each_end_only() {
    for seed in 8000..8040 {
        let mut dungeon = winding_road(seed);
        let waypoints = &mut dungeon.routes_mut()[0].waypoints;
        waypoints.drain(1..waypoints.len() - 1);
        let mut game = Defense::new(&dungeon, seed).unwrap();
        assert_eq!(play_out(&mut game, &mut Bot::new(seed)), Outcome::Won, "road {seed}");
    }
}

#[test]
fn the_bot_mazes_an_open_field_with_the_usual_towers() {
    let dungeon = routed(field(16, 7), &[(0, 3), (15, 3)]);
    let steps = |seed| {
        let mut game = Defense::new(&dungeon, seed).unwrap();
        assert_eq!(play_out(&mut game, &mut Bot::new(seed)), Outcome::Won);
        game.ways()[0].cells.len() - 1
    };
    let steps = Vec::from_iter((7000..7008).map(steps));
    assert!(steps.iter().sum::<usize>() >= steps.len() * 15 * 3 / 2, "15 steps became {steps:?}");
}

#[test]
fn a_rich_bot_stops_building_once_it_is_safe() {
    let dungeon = routed(field(60, 60), &[(0, 0), (59, 59)]);
    let mut game =
        game_with(&dungeon, &[group("orc", 20, 500, 300)], |it| it.cash = DefenseConfig::MOST);
    assert_eq!(play_out(&mut game, &mut Bot::new(1)), Outcome::Won);
    assert!(game.leaks() == 0 && game.towers().len() < 200, "{} towers", game.towers().len());
}
