//! The puzzles of dungeons for walking, and adventures of several levels.

use super::*;
use crate::dungeon::{Action, Trigger};

/// A label, a place, and the same with its puzzle.
fn puzzles() -> impl Iterator<Item = (String, Dungeon, Dungeon)> {
    Style::ALL.iter().flat_map(|&style| {
        (0..32).map(move |seed| {
            let (mut random, most) = (Random::new(seed), [10, 18, 34, 50][seed as usize % 4]);
            let [width, height] = [(); 2].map(|()| random.range((most / 2).max(10)..=most));
            let recipe = Recipe::new(style, seed).with_puzzle();
            let label = format!("{style:?} {width}x{height}, seed {seed}");
            let puzzle = recipe.generate(Size::new(width, height).unwrap()).expect(&label);
            (label, made(style, seed, width, height), puzzle)
        })
    })
}

fn wins(dungeon: &Dungeon) -> bool {
    dungeon.actions().any(|it| *it == Action::Win)
}

#[test]
fn every_puzzle_has_goals_and_a_way_to_win_and_no_finding() {
    let (mut all, mut barred) = (0, 0);
    for (label, _, dungeon) in puzzles() {
        assert!(wins(&dungeon) && !dungeon.goals().is_empty(), "{label}");
        assert_sound(&dungeon, &label);
        let text = dungeon.to_text();
        let (_, rules) = text.split_once("goals:").unwrap();
        assert!(!rules.contains(['<', '{']), "{label}: {rules}");
        let is_barred = dungeon.actions().any(|it| matches!(it, Action::Set(_)));
        assert!(is_barred || dungeon.grid().size().cell_count() < 400, "{label}");
        (all, barred) = (all + 1, barred + usize::from(is_barred));
    }
    assert!(barred * 10 > all * 9, "{barred} of {all}");
}

#[test]
fn a_puzzle_leaves_the_map_of_its_seed_as_it_is() {
    for (label, place, puzzle) in puzzles() {
        assert_eq!((place.name(), place.story()), (puzzle.name(), puzzle.story()), "{label}");
        assert_eq!(place.routes()[0], puzzle.routes()[0], "{label}");
        assert_eq!(place.room_labels(), puzzle.room_labels(), "{label}");
        let gates = puzzle.grid().find(Trait::Door).filter(|it| it.1.properties().id.is_some());
        let gates = Vec::from_iter(gates.map(|(at, _)| (at.cell, at.zone.side().unwrap())));
        for (cell, block) in place.grid().blocks() {
            for (zone, element) in block.elements() {
                let is_gate = zone.side().is_some_and(|side| {
                    gates.contains(&(cell, side))
                        || gates.contains(&(cell.step(side), side.opposite()))
                });
                let mut now = puzzle.grid().block(cell).stack(zone).iter();
                assert!(is_gate || now.any(|it| it.kind() == element.kind()), "{label}: {cell}");
            }
        }
    }
}

#[test]
fn twenty_seeds_have_every_sort_of_task_and_hazard() {
    let size = Size::new(32, 32).unwrap();
    let recipes = (0..20).map(|seed| Recipe::new(Style::Rooms, seed).with_puzzle());
    let text = String::from_iter(recipes.map(|it| it.generate(size).unwrap().to_text()));
    for word in [
        "\"lever-2\"",
        "\"plate\"",
        "\"teleporter-2\"",
        "\"gate-2\"",
        "Talk(",
        "starts_hidden",
        "\"spikes\"",
        "chases: true",
    ] {
        assert!(text.contains(word), "no {word}");
    }
}

#[test]
fn the_stairs_of_each_level_lead_on_and_back_and_only_the_last_can_be_won() {
    for (seed, &style) in (0..).zip(Style::ALL) {
        let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(22, 20).unwrap());
        let recipe = Recipe::new(style, seed);
        let saved = recipe.save_levels(size, 3, &folder.path().join("lair.ron")).unwrap();
        let levels = Vec::from_iter(saved.iter().map(|it| Dungeon::load(&it.0).unwrap()));
        assert_eq!(levels[0].name(), recipe.generate(size).unwrap().name());
        let links = |level: &Dungeon| {
            let stairs = level.grid().find(Trait::Stairs).map(|it| it.1.properties());
            BTreeSet::from_iter(stairs.filter_map(|it| it.leads_to.clone()?.file))
        };
        let linked: [&[&str]; 3] = [&["lair-2.ron"], &["lair-3.ron", "lair.ron"], &["lair-2.ron"]];
        for (depth, level) in levels.iter().enumerate() {
            assert_eq!(Vec::from_iter(links(level)), linked[depth], "{style:?}");
            assert_eq!(level.first_level(), (depth > 0).then_some("lair.ron"));
            assert_eq!(wins(level), depth == 2, "{style:?}");
            assert_eq!(check(level), [], "{style:?}, level {depth}");
        }
        let prize = Trigger::Entered("prize".into());
        assert!(levels[2].rules().iter().any(|it| it.when == prize));
    }
}

#[test]
fn a_later_level_replaces_no_other_file() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(12, 12).unwrap());
    let (first, second) = (folder.path().join("a.ron"), folder.path().join("a-2.ron"));
    let save = |seed| Recipe::new(Style::Rooms, seed).save_levels(size, 2, &first).map(drop);
    save(1).unwrap();
    save(1).unwrap();
    let before = [&first, &second].map(|it| std::fs::read(it).unwrap());
    let refusal = save(2).unwrap_err().to_string();
    assert!(refusal.contains("a-2.ron") && refusal.contains("another name"), "{refusal}");
    assert_eq!([&first, &second].map(|it| std::fs::read(it).unwrap()), before);
}
