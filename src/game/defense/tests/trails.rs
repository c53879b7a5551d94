//! Trails are held to whole flow fields.

use std::collections::BTreeSet;

use super::rules::spawner;
use super::*;
use crate::check::check;
use crate::dungeon::Mode;
use crate::game::defense::course::{Course, CourseLeg};
use crate::game::defense::terrain::{Move, Terrain};
use crate::game::testing::{add_rules, cell_in_building, place_named, random_building};
use crate::grid::Direction;
use crate::path::{FlowField, Footing};
use crate::random::Random;
use crate::sketch::link;
use crate::world::ElementId;

const WIDTH: i32 = 56;
const HEIGHT: i32 = 12;
const RULES: &str = r#"(when: Used("lever"), then: [Toggle("gate"), Toggle("postern")]),
    (when: Entered("plate"), then: [Teleport("far")])"#;

fn any_cell(random: &mut Random) -> Cell {
    at(random.range(0..=WIDTH - 1), random.range(0..=HEIGHT - 1))
}

/// A long map, with some of: walls, doors, towers, uneven ground, a teleporter, and gates.
fn long_map(random: &mut Random) -> (Dungeon, Option<ElementId>) {
    let mut grid = field(WIDTH, HEIGHT);
    let tower = Dungeon::new(field(1, 1)).defense_config().towers[ARCHER].levels[0].look.clone();
    for _ in 0..random.below(4) * random.below(25) {
        let wall = random.pick(&["brick-wall", "brick-wall", "low-wall", "door"]).unwrap();
        grid.place(any_cell(random), Direction::ALL[random.below(4) as usize], kind(wall));
        grid.place(any_cell(random), Zone::Bottom, kind("sand"));
    }
    (0..random.below(8)).for_each(|_| _ = grid.place(any_cell(random), Zone::Center, kind(&tower)));
    if random.chance(25) {
        link(&mut grid, any_cell(random), any_cell(random));
    }
    let [first, last] = [0, WIDTH - 1].map(|x| (x, random.range(0..=HEIGHT - 1)));
    let mut dungeon = routed(grid, &[first, last, any_cell(random).into()]);
    let route = &mut dungeon.routes_mut()[0];
    route.start = random.chance(30).then(|| (at(3, 0), at(4, 5)).into());
    route.end = random.chance(30).then(|| (at(9, 2), at(10, 7)).into());
    route.footing = if random.chance(30) { Footing::ByCost } else { Footing::AnyGround };
    let lever = random.chance(50).then(|| {
        let [gate, postern] = [0..=5, 6..=HEIGHT - 1].map(|rows| random.range(rows));
        for y in (0..HEIGHT).filter(|&y| y != gate && y != postern) {
            dungeon.grid_mut().place(at(40, y), Zone::West, kind("brick-wall"));
        }
        for (y, id) in [(gate, "gate"), (postern, "postern")] {
            place_named(&mut dungeon, (at(40, y), Zone::West), ("portcullis", id), |_| ());
        }
        place_named(&mut dungeon, (at(2, first.1), Zone::Top), ("marker", "plate"), |_| ());
        place_named(&mut dungeon, (at(30, 4), Zone::Top), ("marker", "far"), |_| ());
        add_rules(&mut dungeon, RULES);
        if random.chance(50) {
            add_rules(&mut dungeon, r#"(when: WaveStarted(1), then: [Open("postern")])"#);
        }
        place_named(&mut dungeon, (at(20, 0), Zone::Center), ("lever", "lever"), |_| ())
    });
    (dungeon, lever)
}

fn fast_game(dungeon: &Dungeon) -> Result<Defense, StartError> {
    let mut config = dungeon.defense_config();
    let groups = ["goblin", "troll", "bat"].map(|it| group(it, 3, 2500, 100_000));
    (config.waves, config.cash, config.lives) = (vec![Wave::new(groups.into())], 1_000_000, 1000);
    config.mobs.iter_mut().for_each(|mob| mob.speed = 9000);
    (config.offered.hero, config.detour) = (HeroChoice::Nobody, None);
    Defense::with_config(dungeon, config, 1)
}

/// The whole fields of `leg`, now and with every way open, with one more tower on any `site`.
fn fields(game: &Defense, course: &Course, leg: &CourseLeg, site: Option<Cell>) -> Vec<FlowField> {
    let is_taken = |cell| !course.flies() && (game.courses.is_taken(cell) || site == Some(cell));
    let field = |Terrain { finder, landings, .. }: &Terrain| {
        let mut field = finder.flow_field_by(landings, None, leg.goal, is_taken);
        field.favour(finder, leg.drawn.iter().copied());
        field
    };
    [&course.terrains.present]
        .into_iter()
        .chain(&course.terrains.open)
        .map(|it| field(it))
        .collect()
}

/// Each leg with its course, and the cells that the mobs on it are heading for.
fn legs(game: &Defense) -> impl Iterator<Item = (&Course, &CourseLeg, Vec<Cell>)> {
    game.courses.all.iter().enumerate().flat_map(move |(index, course)| {
        course.legs.iter().enumerate().map(move |(number, leg)| {
            let mobs = game.state.mobs.iter().filter(|it| (it.course, it.leg) == (index, number));
            (course, leg, course.cells_of(mobs))
        })
    })
}

fn assert_flows_are_those_of_whole_fields(game: &Defense, seed: u64) {
    for (course, leg, mobs) in legs(game) {
        let fields = fields(game, course, leg, None);
        for mut cell in [course.terrains.with_landings(leg.starts.clone()), mobs].concat() {
            while let Some(field) = fields.iter().find(|it| it.distance(cell).is_some()) {
                let found = leg.flow.distance(cell).map(|it| (it.cost, it.steps as usize + 1));
                assert_eq!(
                    found,
                    field.distance(cell).zip(Some(field.way_from(cell).count())),
                    "{seed}"
                );
                assert_eq!(
                    leg.flow.is_open_from(cell),
                    fields[0].distance(cell).is_some(),
                    "{seed}"
                );
                let next = field.next(cell).map(if field.jumps_from(cell) {
                    Move::Jump
                } else {
                    Move::Step
                });
                assert_eq!(leg.flow.next(cell), next, "seed {seed}, {cell}");
                let Some(to) = field.next(cell) else { break };
                cell = to;
            }
        }
    }
}

/// Whether by whole fields a tower on `site` would cut off the start of some leg.
fn blocks_route(game: &Defense, site: Cell) -> bool {
    legs(game).any(|(course, leg, _)| {
        let [old, new] = [None, Some(site)].map(|it| fields(game, course, leg, it));
        let is_lost = |&cell: &Cell| {
            old.iter()
                .zip(&new)
                .any(|(old, new)| old.distance(cell).is_some() && new.distance(cell).is_none())
        };
        leg.starts.iter().any(is_lost)
    })
}

/// Builds on and beside the ways, sells and pulls `lever`, while a wave goes by.
fn play(game: &mut Defense, lever: Option<ElementId>, random: &mut Random, seed: u64) {
    game.call();
    for _ in 0..24 {
        let ways = game.ways();
        let on_way = *random.pick(&ways[0].cells).unwrap();
        let near = on_way.offset(random.range(-2..=2), random.range(-2..=2));
        let towers = Vec::from_iter(game.towers().map(|tower| tower.cell));
        let command = match (random.below(10), lever, random.pick(&towers)) {
            (0 | 1, Some(lever), _) => Command::Use(lever),
            (2, _, Some(&tower)) => Command::Sell(tower),
            (nth, ..) => {
                Command::Build { cell: if nth < 7 { on_way } else { near }, tower_type: ARCHER }
            }
        };
        let preview = game.validate(command);
        if let (Command::Build { cell, .. }, Ok(_) | Err(Refusal::BlocksRoute)) =
            (command, &preview)
        {
            assert_eq!(
                [preview.is_err(), game.courses.is_blocked_by(cell)],
                [blocks_route(game, cell); 2],
                "{seed}"
            );
        }
        if let (Ok(preview), Ok(_), Command::Build { .. }) = (preview, game.apply(command), command)
        {
            let changed = game.ways().into_iter().filter(|way| !ways.contains(way));
            assert_eq!(preview.detours, Vec::from_iter(changed), "{seed}");
        }
        game.run(random.below(90));
        assert_flows_are_those_of_whole_fields(game, seed);
    }
}

#[test]
fn mobs_go_as_whole_flow_fields_would_send_them_whatever_is_built_sold_or_opened() {
    let mut played = 0;
    for seed in 0..24 {
        let mut random = Random::new(seed);
        let (dungeon, lever) = long_map(&mut random);
        if let Ok(mut game) = fast_game(&dungeon) {
            play(&mut game, lever, &mut random, seed);
            played += 1;
        }
    }
    assert!(played > 12, "{played}");
}

#[test]
fn so_they_do_in_buildings() {
    let mut played = 0;
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let mut dungeon = Dungeon::new(random_building(&mut random));
        let stops = [-1, 1].map(|level| cell_in_building(&mut random).on(level));
        dungeon.routes_mut().push(Route::new("main", stops.into()));
        if let Ok(mut game) = fast_game(&dungeon) {
            play(&mut game, None, &mut random, seed);
            played += 1;
        }
    }
    assert!(played > 3, "{played}");
}

#[test]
fn a_spawner_s_way_that_no_tower_can_reach_is_reported_at_the_spawner() {
    let mut dungeon = routed(floor(6, 1, "road"), &[(0, 0), (5, 0)]);
    dungeon.set_mode(Mode::Defense);
    spawner(&mut dungeon, at(2, 0), &[]);
    add_rules(&mut dungeon, r#"(when: WaveStarted(1), then: [Spawn("spawner")])"#);
    let found = check(&dungeon).into_iter().filter(|it| it.lint() == "no-tower-site");
    assert_eq!(BTreeSet::from_iter(found.map(|it| it.cell())), [at(0, 0), at(2, 0)].into());
}
