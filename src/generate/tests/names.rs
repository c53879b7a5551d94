//! Rooms' names and numbers, and texts that never repeat.

use super::super::texts::WORDS;
use super::super::theme::THEMES;
use super::*;

fn texts(dungeon: &Dungeon) -> Vec<String> {
    let elements = dungeon.grid().blocks().flat_map(|(_, block)| block.elements());
    let written = elements.filter_map(|(_, it)| it.properties().text.clone());
    let names = dungeon.room_labels().into_iter().map(|it| it.name);
    written.chain(names).chain([dungeon.name(), dungeon.story()].map(str::to_owned)).collect()
}

fn assert_all_differ(texts: impl IntoIterator<Item = String>) {
    let mut seen = BTreeSet::new();
    for text in texts {
        assert!(text.starts_with(char::is_uppercase) && !text.contains(['{', '}']), "{text:?}");
        assert!(seen.insert(text.clone()), "{text:?} repeats");
    }
}

#[test]
fn no_text_repeats_in_a_dungeon() {
    for &style in Style::ALL {
        for (seed, side) in [(1, 32), (2, 48), (3, 160)] {
            assert_all_differ(texts(&made(style, seed, side, side)));
        }
    }
}

#[test]
fn there_are_short_texts_enough_for_the_largest_map() {
    let mut texts = Texts::new();
    let (mut random, nouns) = (Random::new(1), &THEMES["library"].names);
    let mut write =
        || [texts.room_name(nouns, &mut random), texts.sign(&mut random), texts.loot(&mut random)];
    let all = Vec::from_iter((0..20_000).map(|_| write()));
    assert!(
        all.iter().all(|[name, sign, loot]| name.len() < 50 && sign.len().max(loot.len()) < 160)
    );
    assert_all_differ(all.into_iter().flatten());
}

#[test]
fn every_slot_in_a_phrase_has_its_list() {
    for phrase in WORDS.values().flatten() {
        let mut names = phrase.split('{').skip(1).map(|it| it.split_once('}').unwrap().0);
        assert!(names.all(|name| name.is_empty() || WORDS.contains_key(name)), "{phrase}");
    }
}

#[test]
fn twenty_seeds_have_twenty_stories_and_twenty_outlines() {
    for style in [Style::Rooms, Style::Keep, Style::Crypt] {
        let dungeons = Vec::from_iter((1..=20).map(|seed| made(style, seed, 32, 32)));
        assert_all_differ(dungeons.iter().map(|it| it.story().to_owned()));
        let walls = |it: &Dungeon| {
            BTreeSet::from_iter(
                it.grid().edges().filter(|it| it.2.is_wall()).map(|it| (it.0, it.1)),
            )
        };
        let walls = Vec::from_iter(dungeons.iter().map(walls));
        for (index, ours) in walls.iter().enumerate() {
            for theirs in &walls[..index] {
                let shared = ours.intersection(theirs).count();
                assert!(
                    3 * shared < 2 * ours.len().max(theirs.len()),
                    "{style:?}, seed {}",
                    index + 1
                );
            }
        }
    }
}

#[test]
fn rooms_are_numbered_from_the_start_and_storey_by_storey() {
    for style in [Style::Rooms, Style::Keep, Style::Crypt] {
        for seed in 0..10 {
            let dungeon = made(style, seed, 32, 32);
            let (grid, labels) = (dungeon.grid(), dungeon.room_labels());
            assert!(
                labels.len() >= 5 && labels.iter().zip(1..).all(|(it, number)| it.number == number)
            );
            assert!(labels.is_sorted_by_key(|it| it.cell.level.abs()), "{style:?} {seed}");
            assert!(labels.iter().all(|it| grid.block(it.cell).has_ground()), "{style:?} {seed}");
            let start = grid.find(Trait::Start).next().unwrap().0.cell;
            let is_at_start = crate::sight::can_see(grid, start, labels[0].cell);
            assert!(style != Style::Rooms || is_at_start, "seed {seed}");
        }
    }
}

#[test]
fn a_room_is_named_for_what_is_in_it() {
    let dungeon = made(Style::Rooms, 1, 80, 80);
    let grid = dungeon.grid();
    for (noun, furniture) in
        [("Library", "study-table"), ("Throne Room", "throne"), ("Bath", "water")]
    {
        let labels = dungeon.room_labels().into_iter().filter(|it| it.name.ends_with(noun));
        let holds = |cell| grid.block(cell).elements().any(|it| it.1.kind().name() == furniture);
        let found =
            Vec::from_iter(labels.map(|it| Area::from(it.cell).grown(6).cells().any(holds)));
        assert!(found.iter().all(|&it| it), "{noun}");
        assert!(noun != "Library" || !found.is_empty());
    }
}

#[test]
fn a_filled_selection_loses_its_old_labels_and_repeats_no_text() {
    let mut dungeon = made(Style::Rooms, 4, 60, 40);
    let (site, before) = (Area::sized(Cell::new(0, 0), 30, 40), dungeon.room_labels());
    Recipe::new(Style::Rooms, 5).fill(&mut dungeon, site.cells());
    let after = dungeon.room_labels();
    assert!(before.iter().all(|it| after.contains(it) != site.contains(it.cell)));
    assert!(after.iter().any(|it| site.contains(it.cell)));
    assert_all_differ(texts(&dungeon));
}
