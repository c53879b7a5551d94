use std::path::Path;

use super::*;
use crate::game::Player;
use crate::game::quest::data::{Campaign, QuestConfig};

fn ware(name: &str) -> usize {
    QuestConfig::built_in().wares().position(|it| it.name == name).unwrap()
}

/// A dwarf's way through two easy quests, whose files are in `folder`.
fn begin(folder: &Path) -> CampaignProgress {
    let mut map = TestMap::new(ROOMS).put("dwarf", 0, 0).put("goblin", 4, 1).put("pit-trap", 1, 0);
    map.0.quest_mut().reward.gold = 300;
    map.0.save(folder.join("one.ron")).unwrap();
    let mut campaign = Campaign::default();
    (campaign.quests, campaign.gold) = (vec![folder.join("one.ron").display().to_string(); 2], 10);
    campaign.save(folder.join("Two.Campaign.RON")).unwrap();
    CampaignProgress::new(&Campaign::load(folder.join("Two.Campaign.RON")).unwrap(), map.party(), 1)
        .unwrap()
}

#[test]
fn the_shop_buys_sells_and_says_why_not() {
    let config = QuestConfig::built_in();
    let mut party = Party { gold: 450, ..Party::new(config.heroes[2..].to_vec()) };
    let mut trade = |trade| party.trade(&config, trade).map(|()| party.clone());
    let buy = |hero, name| Trade::Buy { hero, ware: ware(name) };
    assert_eq!(trade(buy(1, "helmet")), Err(TradeRefusal::Unfit));
    assert_eq!(trade(buy(0, "great-axe")), Err(TradeRefusal::TooDear(50)));
    assert_eq!(trade(Trade::Sell { hero: 2, item: 0 }), Err(TradeRefusal::Missing));
    trade(buy(0, "helmet")).unwrap();
    let Party { gold, heroes } = trade(buy(0, "broadsword")).unwrap();
    assert_eq!((gold, heroes[0].attack_dice(), heroes[0].defend_dice()), (0, 3, 3));
    let given = trade(Trade::Give { hero: 0, item: 0, to: 1 }).unwrap();
    assert!(given.heroes.iter().all(|it| it.defend_dice() == 2));
    assert_eq!(trade(Trade::Sell { hero: 1, item: 0 }).unwrap().gold, 100);
}

#[test]
fn played_alone_a_harder_quest_gives_a_better_kit() {
    let worth = |gargoyles| {
        let map = (0..gargoyles).fold(TestMap::new(HALL), |it, x| it.put("gargoyle", x, 2));
        let party = Quest::new(&map.0, 0).unwrap().party();
        party.heroes.iter().flat_map(|it| &it.items).map(|it| it.item.price).sum::<u32>()
    };
    assert!(worth(1) == 0 && 0 < worth(4) && worth(4) < worth(6));
}

#[test]
fn heroes_keep_their_gear_and_gold_and_heal_between_quests() {
    let folder = tempfile::tempdir().unwrap();
    let mut progress = begin(folder.path());
    assert_eq!((progress.campaign().name.as_str(), progress.party().gold), ("Two", 10));
    let first = progress.set_out().unwrap();
    first.apply(Command::Move { who: FIRST, to: at(1, 0) }).unwrap();
    assert_eq!(first.play_out(&mut Bot::default()), Outcome::Won);
    let helmet = Trade::Buy { hero: 0, ware: ware("helmet") };
    assert_eq!(progress.trade(helmet), Err(TradeRefusal::Away));
    assert_eq!((progress.come_back(), progress.won()), (Some(Outcome::Won), 1));
    progress.trade(helmet).unwrap();
    let (party, second) = (progress.party().clone(), progress.set_out().unwrap().game().clone());
    assert_eq!((second.at(FIRST).body, second.at(FIRST).defend_dice()), (7, 3));
    assert_eq!((progress.come_back(), progress.party(), progress.won()), (None, &party, 1));
    assert_ne!(progress.set_out().unwrap().game().origin().2, second.origin().2);
    progress.set_out().unwrap().play_out(&mut Bot::default());
    progress.come_back();
    assert!(progress.is_finished() && matches!(progress.set_out(), Err(CampaignError::NoQuest)));
}

#[test]
fn a_campaign_saves_at_any_point_and_needs_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut progress, save) = (begin(folder.path()), folder.path().join("mine.save.ron"));
    std::fs::remove_file(folder.path().join("one.ron")).unwrap();
    let (mut resumed, mut bot) = (progress.clone(), Bot::default());
    while !progress.is_finished() {
        resumed.save(&save).unwrap();
        resumed = CampaignProgress::resume(&save).unwrap();
        let command = bot.command(progress.set_out().unwrap().game());
        let hashes = [&mut progress, &mut resumed].map(|progress| {
            let game = progress.set_out().unwrap();
            command.inspect(|&command| drop(game.apply(command).unwrap()));
            game.tick();
            let (hash, is_over) = (game.game().state_hash(), game.game().outcome().is_some());
            (hash, is_over.then(|| progress.come_back()))
        });
        assert_eq!(hashes[0], hashes[1]);
        if hashes[0].1.is_some() {
            bot = Bot::default();
        }
    }
    assert_eq!(resumed.party(), progress.party());
}

#[test]
fn a_damaged_save_gets_a_clear_message_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (mut progress, save) = (begin(folder.path()), folder.path().join("mine.save.ron"));
    progress.set_out().unwrap();
    progress.save(&save).unwrap();
    let whole = std::fs::read_to_string(&save).unwrap();
    let damages = [
        (whole.replacen("won: 0", "won: 1", 1), "is damaged"),
        (whole[..900].to_owned(), "cut off"),
    ];
    for (damaged, words) in damages {
        std::fs::write(&save, &damaged).unwrap();
        let message = CampaignProgress::resume(&save).unwrap_err().to_string();
        assert!(message.contains("mine.save.ron") && message.contains(words), "{message}");
        for refusal in [progress.save(&save), progress.current().unwrap().save(&save)] {
            assert!(refusal.unwrap_err().to_string().contains("was left as it is"));
        }
        assert_eq!(std::fs::read_to_string(&save).unwrap(), damaged);
    }
}

#[test]
fn a_campaign_that_cannot_be_played_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.campaign.ron");
    TestMap::new(HALL).0.save(folder.path().join("bare.ron")).unwrap();
    let cases = [
        ("(version: 1, quests: [])", "no quest left"),
        ("(version: 1, quests: [\"gone.ron\"])", "gone.ron"),
        ("\u{feff}(version: 1,\r\n quests: [\"bare.ron\"])", "the quest \"bare\" can't be played"),
        ("(version: 2, quests: [])", "needs a newer undercroft"),
        ("(version: 1, gold: 1000001, quests: [])", "`gold: 1000001`"),
    ];
    for (text, reason) in cases {
        std::fs::write(&path, text).unwrap();
        let party = TestMap::new(HALL).put("elf", 0, 0).party();
        let begun = Campaign::load(&path)
            .map_err(Into::into)
            .and_then(|it| CampaignProgress::new(&it, party, 0));
        let message = begun.unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_campaign_saved_in_another_folder_still_finds_its_quests() {
    let folder = tempfile::tempdir().unwrap();
    let (here, there) =
        (folder.path().join("a.campaign.ron"), folder.path().join("b/a.campaign.ron"));
    TestMap::new(HALL).0.save(folder.path().join("one.ron")).unwrap();
    std::fs::write(&here, "(version: 1, quests: [\"one.ron\"])").unwrap();
    std::fs::create_dir(folder.path().join("b")).unwrap();
    Campaign::load(&here).unwrap().save(&there).unwrap();
    let moved = Campaign::load(&there).unwrap();
    assert!(moved.quests == ["../one.ron"] && moved.dungeons().is_ok());
}
