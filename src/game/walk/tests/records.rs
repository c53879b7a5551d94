//! Random walks through three linked levels play the same from a save or a replay.

use super::*;
use crate::dungeon::Note;
use crate::game::Recording;
use crate::game::testing::{watched, with_a_number_changed};
use crate::random::Random;

const LEVELS: [&str; 3] = ["a.ron", "b.ron", "c.ron"];

/// Writes levels that lead to each other and to a missing file, and starts in the first.
fn start(folder: &Path, seed: u64) -> Recording<Walk> {
    for (index, name) in LEVELS.into_iter().enumerate() {
        let picture =
            ["", " @ .D. . . ", " S   -   - ", " . ~|. 1P2 ", "   - D     ", " . . . . . ", ""];
        let mut level = Dungeon::new(sketch(&picture));
        let [next, last] = [1, 2].map(|by| LEVELS[(index + by) % 3]);
        for (x, y, zone, element) in [
            (0, 2, Zone::Center, holding("chest", name)),
            (1, 0, Zone::Center, kind("key").into()),
            (1, 0, Zone::Center, kind("wizard").into()),
            (4, 2, Zone::West, locked("door", next)),
            (2, 0, Zone::Center, stairs("down", to(Some(next), Some("up")))),
            (2, 2, Zone::Center, stairs("up", to(Some(last), None))),
            (4, 0, Zone::Center, stairs("lost", to(Some("missing.ron"), None))),
        ] {
            put(&mut level, Cell::new(x, y), zone, element);
        }
        level.notes_mut().push(Note::new(Cell::new(3, 0), "Dust"));
        level.routes_mut().push(Route::new("main", vec![Cell::new(0, 0), Cell::new(1, 2)]));
        std::fs::write(folder.join(name), level.to_text()).unwrap();
    }
    let file = folder.join(LEVELS[0]);
    Recording::new(Walk::from_file(&Dungeon::load(&file).unwrap(), Some(&file), seed).unwrap())
}

/// Gives `count` random commands, most of which cut the last one short.
fn play(recording: &mut Recording<Walk>, random: &mut Random, count: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..count {
        let (walk, cell) = (recording.game(), Cell::new(random.range(0..=4), random.range(0..=2)));
        let places = Vec::from_iter(walk.dungeon().grid().elements_at(cell).map(|it| it.0));
        let command = match random.below(12) {
            0 => Choose(if random.chance(25) { Mover::Flyer } else { Mover::Walker }),
            1..=3 => Step(*random.pick(&Direction::ALL).unwrap()),
            _ => walk.click(cell, random.pick(&places).copied()),
        };
        events.extend(recording.apply(command).unwrap_or_default());
        events.extend((0..random.below(70)).flat_map(|_| recording.tick()));
    }
    events
}

fn assert_alike(ours: &Walk, theirs: &Walk) {
    assert_eq!((ours.snapshot(), ours.state_hash()), (theirs.snapshot(), theirs.state_hash()));
    assert_eq!(ours.dungeon().grid(), theirs.dungeon().grid());
    assert_eq!(ours.discovery(), theirs.discovery());
    assert!(ours.figures().eq(theirs.figures()));
}

#[test]
fn a_walk_that_is_saved_and_resumed_goes_on_as_one_that_never_stopped() {
    let (mut in_mid_step, mut away) = (0, 0);
    for seed in 0..8 {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("walk.save");
        let (mut straight, mut resumed) = (start(folder.path(), seed), start(folder.path(), seed));
        let [mut ours, mut theirs] = [seed; 2].map(Random::new);
        for _ in 0..10 {
            assert_eq!(play(&mut straight, &mut ours, 8), play(&mut resumed, &mut theirs, 8));
            resumed.save(&path).unwrap();
            resumed = Recording::resume(&path).unwrap();
            assert_alike(straight.game(), resumed.game());
            in_mid_step += u32::from(resumed.game().is_moving());
            away += u32::from(resumed.game().state.level != Default::default());
        }
    }
    assert!(in_mid_step > 10 && away > 10, "{in_mid_step} in mid-step, {away} on other levels");
}

#[test]
fn a_replay_ends_alike_though_its_levels_have_gone_and_a_missing_one_has_come() {
    let (mut trips, mut failures) = (0, 0);
    for seed in 0..8 {
        let folder = tempfile::tempdir().unwrap();
        let mut recording = start(folder.path(), seed);
        for event in play(&mut recording, &mut Random::new(seed), 120) {
            trips += u32::from(matches!(event, Event::StairsTaken { .. }));
            failures += u32::from(matches!(event, Event::TravelFailed { .. }));
        }
        let path = |name| folder.path().join(name);
        recording.replay().save(path("walk.replay")).unwrap();
        std::fs::rename(path("b.ron"), path("missing.ron")).unwrap();
        std::fs::remove_file(path("a.ron")).unwrap();
        std::fs::write(path("c.ron"), row(" @ ").to_text()).unwrap();
        let playback = watched::<Walk>(&path("walk.replay"));
        assert_eq!(playback.divergence(), None, "seed {seed}");
        assert_alike(recording.game(), playback.game());
    }
    assert!(trips > 20 && failures > 3, "{trips} trips, {failures} failures");
}

#[test]
fn a_state_with_any_number_changed_is_refused_or_plays() {
    let folder = tempfile::tempdir().unwrap();
    let mut recording = start(folder.path(), 1);
    play(&mut recording, &mut Random::new(1), 25);
    let numbers = [1, -1, i32::MAX.into(), u64::MAX.into()];
    let (refused, mut resumed) = with_a_number_changed(recording.game(), &numbers, Walk::resume);
    resumed.iter_mut().for_each(|twin| drop(wait(twin, 20)));
    let played = resumed.iter().filter(|twin| twin.figures().count() > 0).count();
    assert!(refused > 10 && played > 10, "{refused} refused, {played} played");
}
