//! No wave can be sent to and fro.

use super::*;
use crate::game::testing::{add_rules, place_named};

/// A wall across x = 3, with a gap at each end. The route runs between them.
fn two_gaps() -> Dungeon {
    let mut grid = field(7, 15);
    (1..14).for_each(|y| _ = grid.place(at(3, y), Zone::Center, kind("pillar")));
    routed(grid, &[(0, 7), (6, 7)])
}

/// Has `shut` close the gap in row 0 or 14 whenever a goblin comes near it, and counts how often it could.
fn turns(
    game: &mut Defense,
    mut shut: impl FnMut(&mut Defense, i32) -> Result<(), Refusal>,
) -> u32 {
    let (mut turns, mut last) = (0, None);
    game.call().run(1);
    while game.outcome().is_none() && turns < 20 {
        let y = game.leader().position.from.y;
        let gap = [0, 14].into_iter().find(|&gap| y.abs_diff(gap) == 1 && last != Some(gap));
        if let Some(gap) = gap {
            last = Some(gap);
            match shut(game, gap) {
                Ok(()) => turns += 1,
                Err(refusal) => assert_eq!(refusal, Refusal::TurnsMobsBack),
            }
        }
        game.tick();
    }
    turns
}

#[test]
fn towers_turn_a_mob_back_once_and_not_again() {
    let juggle = |game: &mut Defense, gap| {
        _ = game.apply(Command::Sell(at(3, 14 - gap)));
        game.apply(build(3, gap, ARCHER)).map(drop)
    };
    let goblin = [group("goblin", 1, 0, 100_000)];
    assert_eq!(turns(&mut game(&two_gaps(), &goblin), juggle), 1);
    assert_eq!(turns(&mut game_with(&two_gaps(), &goblin, |it| it.detour = None), juggle), 20);
}

#[test]
fn a_lever_turns_a_mob_back_once_and_not_again() {
    let mut dungeon = two_gaps();
    for (y, id) in [(0, "north"), (14, "south")] {
        place_named(&mut dungeon, (at(3, y), Zone::West), ("portcullis", id), |_| ());
    }
    let lever = place_named(&mut dungeon, (at(6, 0), Zone::Center), ("lever", "lever"), |_| ());
    add_rules(&mut dungeon, r#"(when: Used("lever"), then: [Toggle("north"), Toggle("south")])"#);
    add_rules(&mut dungeon, r#"(when: WaveStarted(1), then: [Open("north")])"#);
    let pull = |game: &mut Defense, _| game.apply(Command::Use(lever)).map(drop);
    assert_eq!(turns(&mut game(&dungeon, &one_goblin()), pull), 1);
}

#[test]
fn a_maze_can_still_grow_ahead_of_a_mob() {
    let mut game =
        game(&routed(field(20, 9), &[(0, 0), (19, 0)]), &[group("goblin", 1, 0, 100_000)]);
    game.call().run(30);
    for (x, rows) in [(6, 0..8), (10, 1..9)] {
        rows.for_each(|y| _ = game.must(build(x, y, ARCHER)));
    }
    assert_eq!(game.ways()[0].cells.len(), 20 + 16);
}
