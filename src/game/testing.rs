//! What the tests of the games share: saves, replays, rules and random buildings.

use std::path::Path;

use super::{Game, Playback, Replay, RestoreError};
use crate::dungeon::{Dungeon, Rule};
use crate::grid::{Cell, Direction, Grid, GridBlock, Properties, Zone};
use crate::random::Random;
use crate::sketch::{floor, kind};
use crate::world::ElementId;
use crate::world::testing::{put, thing};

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

/// Adds rules that are written as in a file.
pub fn add_rules(dungeon: &mut Dungeon, rules: &str) {
    dungeon.rules_mut().extend(ron::from_str::<Vec<Rule>>(&format!("[{rules}]")).unwrap());
}

/// Places an element of the kind `name` that has an `id`, after `change` to its properties.
pub fn place_named(
    dungeon: &mut Dungeon,
    (cell, zone): (Cell, Zone),
    (name, id): (&str, &str),
    change: impl FnOnce(&mut Properties),
) -> ElementId {
    let element = thing(name, |all| all.id = Some(id.to_owned())).with_properties(change);
    put(dungeon, cell, zone, element)
}

/// Adds the dialogue "talk", whose first choice asks again, and whose second does `actions`.
pub fn add_dialogue(dungeon: &mut Dungeon, actions: &str) {
    let choices =
        format!(r#"(text: "What?", next: Line("top")), (text: "Yes.", then: [{actions}])"#);
    let text = format!(
        r#"(name: "talk", lines: [(label: "top", text: "Shall I?", choices: [{choices}])])"#
    );
    dungeon.dialogues_mut().push(ron::from_str(&text).unwrap());
}

/// Adds rules of every sort about the elements with these `ids`, whether they make sense or not.
/// One of those is "spawner".
pub fn add_random_rules(dungeon: &mut Dungeon, ids: &[&str], random: &mut Random) {
    let events = "Used(#) Used(#) Entered(#) Entered(#) Left(#) Opened(#) Closed(#) Taken(#) Died(#) \
        Started HeroDied KindDied(\"goblin\") WaveStarted(0) WaveEnded(1) Timer(\"t\") Every(3000)";
    let actions = "Open(#) Close(#) Toggle(#) Toggle(#) Toggle(#) Show(#) Show(#) Hide(#) Hide(#) Douse(#) \
        Teleport(#) Hurt(1) Heal(2) Spawn(\"spawner\") StartTimer(\"t\",1500) Talk(\"talk\") \
        Give(\"key\") Take(\"key\") Say(\"Hm.\")";
    let mut any = |all: &str| {
        let chosen = random.pick(&Vec::from_iter(all.split_whitespace())).unwrap().to_string();
        chosen.replace('#', &format!("{:?}", random.pick(ids).unwrap()))
    };
    for _ in 0..30 {
        add_rules(
            dungeon,
            &format!("(when: {}, then: [{}, {}])", any(events), any(actions), any(actions)),
        );
    }
    add_dialogue(dungeon, &any(actions));
}
