use std::fs;

use tempfile::TempDir;

use super::*;
use crate::app::test_window::{shipped, store_in};
use crate::game::Recording;
use crate::game::defense::Defense;
use crate::game::quest::{CampaignSource, Party};

fn store() -> (TempDir, SaveStore) {
    let home = tempfile::tempdir().unwrap();
    let store = store_in(home.path());
    (home, store)
}

fn leave_game(store: &SaveStore, name: &str, seed: u64) -> PathBuf {
    let game = Recording::new(Defense::new(&shipped("winding-road.ron"), seed).unwrap());
    let label = SaveLabel { dungeon: name.into(), progress: "wave 1".into() };
    store.autosave(PendingSave { label, write: Box::new(move |to| game.save(to)) }, None).unwrap()
}

fn start_of(file: &Path) -> CampaignProgress {
    let campaign = Campaign::load(file).unwrap();
    let party = Party::new(campaign.heroes().unwrap().into_iter().take(1));
    CampaignProgress::new(&campaign, party, 0).unwrap().with_source(CampaignSource::file(file))
}

/// Writes `my.campaign.ron` and its one quest into a new `folder`.
fn campaign_in(folder: &Path, name: &str, quest: &str) -> PathBuf {
    fs::create_dir(folder).unwrap();
    shipped(quest).save(folder.join("one.ron")).unwrap();
    let file = folder.join("my.campaign.ron");
    fs::write(&file, format!(r#"(version: 1, name: "{name}", quests: ["one.ron"])"#)).unwrap();
    file
}

fn save_campaign(store: &SaveStore, file: &Path) -> PathBuf {
    let start = start_of(file);
    let label =
        SaveLabel { dungeon: start.campaign().name.clone(), progress: "before quest 1".into() };
    let game = PendingSave { label, write: Box::new(move |to| start.save(to)) };
    store.add(game, RecordKind::Campaign).unwrap()
}

#[test]
fn an_autosave_gives_way_only_to_newer_ones_of_its_own_playthrough() {
    let (_home, store) = store();
    let others = [leave_game(&store, "Road", 1), leave_game(&store, "Ford", 2)];
    let own = Vec::from_iter((0..12).map(|_| leave_game(&store, "Road", 2)));
    assert!(others.iter().all(|path| path.exists()) && own[11].exists());
    assert_eq!(store.files().len(), 2 + MOST_AUTOSAVES);
}

#[test]
fn test_plays_give_way_only_to_newer_ones_of_their_own_dungeon() {
    let (_home, store) = store();
    let tests = store.for_purpose(Purpose::Test);
    let (real, other) = (leave_game(&store, "Con", 0), leave_game(&tests, "Con deep", 0));
    let own = Vec::from_iter((0..12).map(|seed| leave_game(&tests, "Con", seed)));
    assert!(other.exists() && own[11].parent().unwrap().ends_with("test-plays/con-1"));
    assert_eq!(tests.files().len(), 1 + MOST_AUTOSAVES);
    assert!(tests.for_save(&real).purpose == Purpose::Real);
    assert!(store.for_save(&other).purpose == Purpose::Test);
    assert_eq!(store.newest_save().unwrap().path, real);
}

#[test]
fn campaigns_of_one_name_each_find_their_own_save() {
    let ((home, store), name) = (store(), "The long way round ".repeat(4));
    let [a, b] = ["a", "b"].map(|it| campaign_in(&home.path().join(it), &name, "toll-house.ron"));
    let of_a = save_campaign(&store, &a);
    assert_eq!(store.newest_campaign(&start_of(&b)), None);
    let of_b = save_campaign(&store, &b);
    let roundabout = home.path().join("b/../a/my.campaign.ron");
    assert_eq!(store.newest_campaign(&start_of(&roundabout)), Some(of_a));
    assert_eq!(store.newest_campaign(&start_of(&b)), Some(of_b));
}

#[test]
fn a_campaign_keeps_its_save_when_its_quests_are_edited_or_its_folder_is_moved() {
    let (home, store) = store();
    let [old, new, other] = ["old", "new", "other"].map(|it| home.path().join(it));
    let file = campaign_in(&old, "Saga", "toll-house.ron");
    let save = save_campaign(&store, &file);
    shipped("mill-cellars.ron").save(old.join("one.ron")).unwrap();
    assert_eq!(store.newest_campaign(&start_of(&file)), Some(save.clone()));

    shipped("toll-house.ron").save(old.join("one.ron")).unwrap();
    fs::rename(old, &new).unwrap();
    assert_eq!(store.newest_campaign(&start_of(&new.join("my.campaign.ron"))), Some(save));
    let namesake = campaign_in(&other, "Saga", "mill-cellars.ron");
    assert_eq!(store.newest_campaign(&start_of(&namesake)), None);
}

#[test]
fn a_save_of_version_1_is_offered_to_its_campaign_and_not_to_a_namesake() {
    let (home, store) = store();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let save = store.root.join("two-errands-quest-2-round-1.auto.save");
    fs::create_dir_all(&store.root).unwrap();
    fs::copy(samples.join("version-1-campaign.save"), &save).unwrap();
    let namesake = campaign_in(&home.path().join("b"), "Two errands", "toll-house.ron");
    assert_eq!(store.newest_campaign(&start_of(&namesake)), None);
    let own = start_of(&samples.join("version-1.campaign.ron"));
    assert_eq!(store.newest_campaign(&own), Some(save));
}
