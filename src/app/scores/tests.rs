use std::fs;
use std::path::Path;

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use proptest::prelude::*;

use super::*;
use crate::app::notice::Notices;
use crate::app::settings::Folders;

fn store_in(home: &Path) -> ScoreStore {
    ScoreStore::new(&Folders::under(home))
}

fn map(number: u32) -> MapId {
    MapId::Shipped(format!("{number}.ron"))
}

fn win(store: &ScoreStore, number: u32, stars: u8) -> Notices {
    let mut notices = Notices::default();
    store.raise(&map(number), Difficulty::Hard, Score { stars, ..Score::default() }, &mut notices);
    notices
}

fn stars(store: &ScoreStore, number: u32) -> usize {
    store.read(&mut Notices::default()).of(&map(number)).stars()
}

fn tells(mut notices: Notices, words: &str) -> bool {
    let window = Harness::new_ui(move |ui| notices.show(ui.ctx()));
    window.query_by_label_contains(words).is_some()
}

proptest! {
    #![proptest_config(crate::random::seeded_cases(24))]

    #[test]
    fn the_best_of_all_that_two_windows_earn_comes_back(
        games in prop::collection::vec((0..2_usize, 0..3_usize, 0..4_u8, 0..50_usize, any::<bool>()), 1..8),
    ) {
        let home = tempfile::tempdir().unwrap();
        let (windows, notices) = ([(); 2].map(|()| store_in(home.path())), &mut Notices::default());
        for &(window, difficulty, stars, waves, challenge) in &games {
            let score = Score { stars, waves, challenge };
            windows[window].raise(&MapId::File(7), Difficulty::ALL[difficulty], score, notices);
        }
        let kept = store_in(home.path()).read(notices).of(&MapId::File(7));
        for (index, &difficulty) in Difficulty::ALL.iter().enumerate() {
            let own = || games.iter().filter(|it| it.1 == index);
            let best = Score {
                stars: own().map(|it| it.2).max().unwrap_or(0),
                waves: own().map(|it| it.3).max().unwrap_or(0),
                challenge: own().any(|it| it.4),
            };
            prop_assert_eq!(kept.at(difficulty), best);
        }
    }
}

#[test]
fn version_1_still_loads() {
    let home = tempfile::tempdir().unwrap();
    let folder = Folders::under(home.path()).data.join("scores");
    fs::create_dir_all(&folder).unwrap();
    let sample = include_str!("../../../tests/samples/version-1.scores.ron");
    fs::write(folder.join("scores.ron"), sample).unwrap();
    let scores = store_in(home.path()).read(&mut Notices::default());
    let shipped = scores.of(&MapId::Shipped("winding-road.ron".into()));
    assert_eq!(shipped.at(Difficulty::Normal).stars, 3);
    assert_eq!(scores.of(&MapId::Bundled("sluice.ron".into())).at(Difficulty::Easy).waves, 50);
    assert_eq!(scores.of(&MapId::File(7)).challenge(), Some(Difficulty::Hard));
}

#[test]
fn windows_that_write_at_the_same_moment_lose_nothing() {
    let home = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for number in 0..8 {
            let store = store_in(home.path());
            scope.spawn(move || win(&store, number, 2));
        }
    });
    assert!((0..8).all(|number| stars(&store_in(home.path()), number) == 2));
}

#[test]
fn a_damaged_or_newer_file_is_reported_once_and_left_whole_and_counts_again_when_mended() {
    for (old, new, cause) in
        [("stars", "st", "line 4"), ("version: 1", "version: 2", "needs a newer")]
    {
        let home = tempfile::tempdir().unwrap();
        win(&store_in(home.path()), 0, 3);
        let path = home.path().join("data/scores/scores.ron");
        let whole = fs::read_to_string(&path).unwrap();
        fs::write(&path, whole.replace(old, new)).unwrap();

        let store = store_in(home.path());
        assert!(tells(win(&store, 1, 1), cause), "{whole}");
        assert!(!tells(win(&store, 1, 2), cause));
        assert_eq!(fs::read_to_string(&path).unwrap(), whole.replace(old, new));
        fs::write(&path, whole).unwrap();
        assert_eq!([0, 1].map(|number| stars(&store_in(home.path()), number)), [3, 2]);
    }
}

#[test]
fn a_score_that_cannot_be_written_says_so_still_counts_and_is_written_later() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("data"), "a file where the folder should be").unwrap();
    let store = store_in(home.path());
    assert!(tells(win(&store, 0, 2), "were not saved"));
    assert_eq!([stars(&store, 0), stars(&store_in(home.path()), 0)], [2, 0]);
    fs::remove_file(home.path().join("data")).unwrap();
    assert_eq!([stars(&store, 0), stars(&store_in(home.path()), 0)], [2, 2]);
}
