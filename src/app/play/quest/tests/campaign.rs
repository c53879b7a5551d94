use super::*;
use crate::game::quest::data::Campaign;

/// A campaign of two short quests, of which the first pays 300 gold.
pub fn begin() -> (Player, PathBuf) {
    let home = tempfile::tempdir().unwrap();
    let (file, mut campaign) = (home.path().join("errand.campaign.ron"), Campaign::default());
    for name in ["First", "Second"] {
        let (mut dungeon, path) =
            (rooms(&[("goblin", 4, 1)]), home.path().join(format!("{name}.ron")));
        dungeon.set_name(name);
        dungeon.quest_mut().reward.gold = 300;
        std::fs::write(&path, dungeon.to_text()).unwrap();
        campaign.add(&path).unwrap();
    }
    (campaign.story, campaign.ending) = ("Off you go.".into(), "Home again.".into());
    campaign.save(&file).unwrap();
    (Player::of(home, |store| PlayScreen::open(&file, store).unwrap()), file)
}

#[test]
fn a_party_wins_shops_quits_resumes_and_finishes() {
    let (mut player, file) = begin();
    assert!(player.shows("Off you go.") && !player.shows("Go on where"));
    player.choose("Begin with these").choose("Set out: First").choose("Begin").win();
    player.choose("Back to camp").grow().choose("Dwarf's sheet").choose("Buy Broadsword");
    assert!(player.shows(" 50 gold") && player.choose("Undo").shows(" 300 gold"));
    player.choose("Buy Broadsword");

    let mut player = player.reopen(|store| PlayScreen::open(&file, store).unwrap());
    player.choose("Go on where").choose("Set out: Second").choose("Begin");
    assert_eq!((player.figure("dwarf").sheet.attack_dice(), player.quest().gold()), (3, 50));
    assert!(player.win().choose("Back to camp").shows("Home again.") && !player.shows("Set out"));
}

#[test]
fn a_save_in_mid_quest_holds_the_campaign_and_a_win_is_kept_at_once() {
    let (mut player, file) = begin();
    player.press(Key::Enter).press(Key::Enter).press(Key::Enter).press(Key::F);
    let hash = player.quest().state_hash();
    let mut player = player.reopen(|store| PlayScreen::open(&file, store).unwrap());
    assert_eq!(player.choose("Go on where").quest().state_hash(), hash);
    player.win();
    let player = player.reopen(|store| PlayScreen::open(&store.files()[0].path, store).unwrap());
    assert!(player.shows("Set out: Second") && player.shows("300 gold"));
}

#[test]
fn only_the_chosen_heroes_set_out() {
    let (mut player, _) = begin();
    player.click("Elf").choose("Begin with these").choose("Set out");
    let party = Vec::from_iter(player.quest().heroes().map(Actor::title));
    assert_eq!(party, ["Barbarian", "Dwarf", "Wizard"]);
}

#[test]
fn a_damaged_save_is_named_and_left_as_it_is() {
    let (mut player, file) = begin();
    player.choose("Begin with these").choose("Save");
    let save = player.saves().remove(0);
    let damaged = std::fs::read_to_string(&save).unwrap().replace("Off you go", "Off we go");
    std::fs::write(&save, &damaged).unwrap();
    let mut player = player.reopen(|store| PlayScreen::open(&file, store).unwrap());
    assert!(player.choose("Go on where").shows("is damaged"));
    player.choose("Begin anew").choose("Save");
    assert_eq!((player.saves().len(), std::fs::read_to_string(&save).unwrap()), (2, damaged));
}

#[test]
fn a_win_that_could_not_be_saved_is_saved_on_leaving() {
    for goes_back_to_camp in [false, true] {
        let (mut player, file) = begin();
        player.choose("Begin with these").choose("Set out: First").choose("Begin");
        let [data, away] = ["data", "away"].map(|name| player.home().join(name));
        std::fs::rename(&data, &away).unwrap();
        std::fs::write(&data, "a file where the folder should be").unwrap();
        assert!(player.win().shows("The campaign was not saved"));
        std::fs::remove_file(&data).unwrap();
        if goes_back_to_camp {
            player.press(Key::Enter);
        }
        let mut player = player.reopen(|store| PlayScreen::open(&file, store).unwrap());
        player.choose("Go on where");
        match goes_back_to_camp {
            true => assert!(player.shows("Set out: Second")),
            false => assert!(player.quest().is_won()),
        }
    }
}
