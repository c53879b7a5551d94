//! A game that has only the tables of grid JSON finds the paths that `undercroft path` finds.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use pathfinding::directed::dijkstra::dijkstra_all;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;
use undercroft::dungeon::Dungeon;
use undercroft::format::Options;
use undercroft::grid::{Cell, Direction, GridBlock};
use undercroft::path::{Mover, Moves, Pathfinder};

use super::{inn, specimens, written};
use crate::places::{Scratch, repository};
use crate::program::run;

/// The length of a straight step.
const STRAIGHT: u64 = 1_000_000;
const DIAGONAL: u64 = 1_414_214;

struct Tables {
    file: Value,
    links: BTreeMap<Cell, Vec<Cell>>,
}

impl Tables {
    fn of(dungeon: &Dungeon) -> Self {
        let scratch = Scratch::new();
        written(dungeon, &scratch.path("a.json"), &Options::default());
        let file: Value =
            serde_json::from_slice(&fs::read(scratch.path("a.json")).unwrap()).unwrap();
        let cell = |list: &Value| {
            let [x, y, level] = [0, 1, 2].map(|nth| list[nth].as_i64().unwrap_or(0) as i32);
            Cell::new(x, y).on(level)
        };
        let mut links = BTreeMap::<_, Vec<_>>::new();
        for link in file["links"].as_array().unwrap() {
            links.entry(cell(&link["from"])).or_default().push(cell(&link["to"]));
        }
        Self { file, links }
    }

    fn at(&self, key: &str, cell: Cell) -> i64 {
        let mut storeys = self.file["storeys"].as_array().into_iter().flatten();
        let tables = storeys.find(|it| it["level"] == cell.level).unwrap_or(&self.file);
        tables[key][cell.y as usize][cell.x as usize].as_i64().unwrap()
    }

    fn steps(&self, cell: Cell, moves: Moves) -> Vec<(Cell, u64)> {
        let step = |from: Cell, side: Direction| {
            (self.at("exits", from) >> side as u32 & 1 == 1).then(|| from.step(side))
        };
        let diagonal = |one: Direction| {
            let other = one.turned(1);
            step(step(cell, one)?, other).and(step(step(cell, other)?, one))
        };
        let sides = Direction::ALL.into_iter();
        let straight = sides.clone().filter_map(|side| step(cell, side));
        let straight = straight.chain(self.links.get(&cell).into_iter().flatten().copied());
        let diagonals = sides.filter(|_| moves == Moves::EightWay).filter_map(diagonal);
        straight.map(|to| (to, STRAIGHT)).chain(diagonals.map(|to| (to, DIAGONAL))).collect()
    }

    /// The length of the shortest path to each cell that `start` reaches.
    fn lengths(&self, start: Cell, moves: Moves) -> BTreeMap<Cell, f64> {
        let found = dijkstra_all(&start, |&cell| self.steps(cell, moves));
        let found = found.into_iter().map(|(cell, (_, it))| (cell, it as f64 / STRAIGHT as f64));
        found.chain([(start, 0.0)]).collect()
    }

    fn floor(&self, dungeon: &Dungeon) -> Vec<Cell> {
        dungeon.grid().area().cells().filter(|&cell| self.at("walkable", cell) == 1).collect()
    }
}

#[track_caller]
fn assert_same(ours: Option<f64>, theirs: Option<f64>, place: &str) {
    let is_near = ours.zip(theirs).is_some_and(|(one, other)| (one - other).abs() < 1e-3);
    assert!(is_near || ours == theirs, "{place}: {ours:?} and {theirs:?}");
}

#[test]
fn the_tables_give_the_paths_of_the_pathfinder() {
    let (mut dice, mut means) = (Pcg32::seed_from_u64(18), BTreeSet::new());
    let names = ["kestrel-castle", "gannet-light/salt-caves"];
    let linked = names.map(|it| Dungeon::load(repository(&format!("dungeons/{it}.ron"))).unwrap());
    for mut dungeon in specimens().chain([inn()]).chain(linked) {
        // The next test has what rules change.
        dungeon.rules_mut().clear();
        for cell in dungeon.grid().area().cells() {
            let shown =
                dungeon.grid().block(cell).elements().filter(|it| !it.1.properties().starts_hidden);
            let shown = GridBlock::from_iter(shown.map(|(zone, it)| (zone, it.clone())));
            dungeon.grid_mut().set(cell, shown);
        }
        let (tables, mut finder) =
            (Tables::of(&dungeon), Pathfinder::new(dungeon.grid(), Mover::Walker));
        let floor = tables.floor(&dungeon);
        assert!(dungeon.grid().area().cells().filter(|&it| finder.can_stand(it)).eq(floor.clone()));
        let links = tables.file["links"].as_array().unwrap();
        means.extend(links.iter().map(|it| it["by"].as_str().unwrap().to_owned()));
        let mut any = || floor[dice.next_u32() as usize % floor.len()];
        for moves in [Moves::FourWay, Moves::EightWay].repeat(2) {
            let start = any();
            let lengths = tables.lengths(start, moves);
            let reach = finder.reach_with_teleporters(start);
            assert!(floor.iter().all(|&it| reach.contains(it) == lengths.contains_key(&it)));
            for goal in [(); 8].map(|()| any()) {
                let path = finder.path_with_teleporters(start, goal, moves);
                let place = format!("{} from {start} to {goal}", dungeon.name());
                assert_same(lengths.get(&goal).copied(), path.map(|it| it.length()), &place);
            }
        }
    }
    assert_eq!(Vec::from_iter(means), ["ladder", "stairs", "teleporter"]);
}

#[test]
fn the_tables_heed_rules_as_the_command_does() {
    let (mut dice, file) =
        (Pcg32::seed_from_u64(19), repository("dungeons/gannet-light/lighthouse.ron"));
    let dungeon = Dungeon::load(&file).unwrap();
    let tables = Tables::of(&dungeon);
    let floor = tables.floor(&dungeon);
    let mut any = || floor[dice.next_u32() as usize % floor.len()];
    let mut finder = Pathfinder::new(dungeon.grid(), Mover::Walker);
    let pairs = std::iter::repeat_with(|| (any(), any())).take(60);
    let answers = pairs.map(|(start, goal)| {
        let length = tables.lengths(start, Moves::FourWay).get(&goal).copied();
        (start, goal, length)
    });
    let (same, changed): (Vec<_>, Vec<_>) = answers.partition(|&(start, goal, length)| {
        finder.path_with_teleporters(start, goal, Moves::FourWay).map(|it| it.length()) == length
    });
    assert!(!changed.is_empty(), "the rules make no difference");
    for (start, goal, length) in same.iter().take(4).chain(changed.iter().take(4)) {
        let [from, to] = [start, goal].map(|it| format!("{},{},{}", it.x, it.y, it.level));
        let answer = run("path", &[&file], &format!("{from} {to} --json"));
        assert_same(*length, answer.json(length.is_none().into())["length"].as_f64(), &from);
    }
}
