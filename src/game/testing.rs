//! What the tests of the games share: saves, replays and random buildings.

use std::path::Path;

use super::{Game, Playback, Replay, RestoreError};
use crate::grid::{Cell, Direction, Grid, GridBlock, Zone};
use crate::random::Random;
use crate::sketch::{floor, kind};

/// Any cell of a [`random_building`].
pub fn cell_in_building(random: &mut Random) -> Cell {
    Cell::new(random.range(0..=8), random.range(0..=5)).on(random.range(-1..=1))
}

/// A cellar, a ground floor and an upper floor of 9×6 cells, with holes, roofs, walls and doors,
/// and with staircases and ladders that may lead nowhere.
pub fn random_building(random: &mut Random) -> Grid {
    let mut grid = floor(9, 6, "stone");
    grid.set_levels(-1..=1).unwrap();
    [-1, 1].into_iter().for_each(|level| grid.set_storey(level, &floor(9, 6, "stone")));
    (0..24).for_each(|_| grid.set(cell_in_building(random), GridBlock::default()));
    for level in [-1, -1, 0, 0] {
        let (foot, way) =
            (cell_in_building(random).on(level), *random.pick(&Direction::ALL).unwrap());
        for height in 1..=3 {
            let risers = (0..height)
                .fold(GridBlock::default(), |it, _| it.with(Zone::Bottom, kind("riser")));
            grid.set(foot.steps(way, height), risers.with(Zone::Bottom, kind("stone")));
            grid.set(foot.steps(way, height).above(), GridBlock::default());
        }
        grid.place(cell_in_building(random).on(level), Zone::Center, kind("ladder"));
        grid.place(cell_in_building(random), Zone::Top, kind("flat-roof"));
    }
    for name in ["brick-wall", "low-wall", "door", "door"].repeat(8) {
        grid.place(cell_in_building(random), *random.pick(&Direction::ALL).unwrap(), kind(name));
    }
    grid
}

/// The replay at `path`, played to its end.
pub fn watched<G: Game>(path: &Path) -> Playback<G> {
    let mut playback = Replay::load(path).unwrap().play();
    while !playback.is_over() {
        playback.tick();
    }
    playback
}

/// Has copies of `game` `resume` its state with each number in turn replaced by each of `numbers`
/// that its type can hold. Returns how many refused, and those that did not.
pub fn with_a_number_changed<G: Game>(
    game: &G,
    numbers: &[i128],
    resume: fn(&mut G, G::Snapshot) -> Result<(), RestoreError>,
) -> (usize, Vec<G>) {
    let text = serde_json::to_string(game.snapshot()).unwrap();
    let (mut refused, mut resumed) = (0, Vec::new());
    for (start, _) in text.match_indices([':', '[', ',']) {
        let (before, rest) = text.split_at(start + 1);
        let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
        let texts = numbers.iter().map(|number| format!("{before}{number}{after}"));
        for state in texts.filter_map(|text| serde_json::from_str(&text).ok()) {
            let mut twin = game.clone();
            match resume(&mut twin, state) {
                Ok(()) => resumed.push(twin),
                Err(_) => refused += 1,
            }
        }
    }
    (refused, resumed)
}
