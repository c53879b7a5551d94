//! Heroes' skills, and how they are come by.

use super::*;
use crate::game::Player;
use crate::game::quest::data::{Campaign, QuestConfig};

/// A hero with a skill, between a gargoyle in (2, 1) and one in (1, 2).
fn beset(hero: &str, skill: &str) -> Quest {
    let map = TestMap::new(HALL).put(hero, 1, 1).put("gargoyle", 2, 1).put("gargoyle", 1, 2);
    let mut quest = map.start();
    quest.teach(FIRST, skill);
    quest
}

const FIRST_SKILL: Command = Command::UseAbility { who: FIRST, ability: 0, target: FIRST };

#[test]
fn a_skill_takes_the_action_and_is_ready_again_after_its_cooldown() {
    let mut quest = beset("barbarian", "cleave");
    assert_eq!(quest.validate(FIRST_SKILL).unwrap().cells.len(), 8);
    assert_eq!(victims(&quest.must(FIRST_SKILL)), [SECOND, THIRD]);
    assert!(quest.at(FIRST).has_acted);
    let refusals = [(); 3].map(|()| {
        quest.begin_round();
        quest.validate(FIRST_SKILL).err()
    });
    assert_eq!(refusals, [Some(Refusal::Cooldown(2)), Some(Refusal::Cooldown(1)), None]);
}

#[test]
fn a_skill_on_oneself_is_free_and_one_of_one_use_never_comes_back() {
    let mut quest = beset("barbarian", "second-wind");
    quest.at_mut(FIRST).body = 2;
    quest.must(FIRST_SKILL);
    assert!(quest.at(FIRST).body == 6 && !quest.at(FIRST).has_acted);
    (0..50).for_each(|_| quest.begin_round());
    assert_eq!(quest.refusal(FIRST_SKILL), Refusal::Spent);
}

#[test]
fn passive_skills_change_the_dice() {
    let dice = |quest: &Quest| {
        quest.validate(Command::Attack { who: FIRST, target: SECOND }).unwrap().odds.unwrap().attack
    };
    let mut quest = beset("barbarian", "rage");
    let whole = dice(&quest);
    quest.at_mut(FIRST).body = 4;
    assert_eq!((whole, dice(&quest), dice(&beset("barbarian", "brute-strength"))), (3, 5, 4));

    let map = TestMap::new(HALL).put("dwarf", 3, 1).put("elf", 0, 0).put("gargoyle", 4, 1);
    let mut quest = map.start();
    ["short-bow", "opening"].into_iter().for_each(|it| quest.teach(SECOND, it));
    ["bodyguard", "riposte"].into_iter().for_each(|it| quest.teach(FIRST, it));
    let shot = quest.validate(Command::Attack { who: SECOND, target: THIRD }).unwrap();
    assert!(shot.path.is_empty() && shot.odds.unwrap().attack == 3);
    let alone = quest.defence_of(quest.at(SECOND));
    quest.at_mut(SECOND).cell = at(2, 0);
    assert_eq!((alone, quest.defence_of(quest.at(SECOND))), (2, 3));
    quest.attack(THIRD, FIRST);
    assert_eq!(victims(&quest.events), [FIRST, THIRD]);
}

#[test]
fn the_bot_cleaves_two_foes_rather_than_strike_one() {
    assert_eq!(Bot::default().command(&beset("barbarian", "cleave")), Some(FIRST_SKILL));
}

#[test]
fn each_win_brings_a_level_and_a_choice_that_a_save_keeps() {
    let (campaign, folder) = (Campaign::shipped(), tempfile::tempdir().unwrap());
    let mut progress =
        CampaignProgress::new(&campaign, Party::new(campaign.heroes().unwrap()), 1).unwrap();
    let config = progress.shop();
    let learn = |name| Trade::Learn {
        hero: 0,
        skill: config.skills.iter().position(|it| it.name == name).unwrap(),
    };
    let skills = |it: &CampaignProgress| {
        Vec::from_iter(it.party().heroes[0].skills.iter().map(|it| it.title()))
    };
    assert_eq!(skills(&progress), ["Cleave"]);
    assert_eq!(progress.trade(learn("rage")), Err(TradeRefusal::NeedsLevel(2)));
    progress.set_out().unwrap().play_out(&mut Bot::default());
    assert_eq!(progress.come_back(), Some(Outcome::Won));
    assert!(progress.party().heroes.iter().all(|it| it.open_levels(&config) == [2]));
    assert_eq!(progress.trade(learn("bodyguard")), Err(TradeRefusal::Unfit));
    ["second-wind", "rage"].into_iter().for_each(|it| progress.trade(learn(it)).unwrap());
    progress.outfit();
    progress.save(folder.path().join("a.save")).unwrap();
    let resumed = CampaignProgress::resume(folder.path().join("a.save")).unwrap();
    assert_eq!(skills(&resumed), ["Cleave", "Rage"]);
    assert!(resumed.party().heroes.iter().all(|it| it.level == 2 && it.skills.len() == 2));
}

#[test]
fn played_alone_a_quest_gives_its_level_or_one_that_fits_its_kit() {
    let skills = |level, kit| {
        let mut map = TestMap::new(HALL).put("orc", 5, 2);
        (map.0.quest_mut().level, map.0.quest_mut().kit) = (level, Some(kit));
        Quest::new(&map.0, 0).unwrap().at(FIRST).sheet.skills.len()
    };
    assert_eq!(
        [skills(None, 0), skills(None, 800), skills(None, 99_999), skills(Some(2), 0)],
        [1, 3, 5, 2]
    );
}

#[test]
fn every_hero_has_a_skill_to_begin_with_and_a_choice_at_each_later_level() {
    let config = QuestConfig::built_in();
    for hero in Party::new(config.heroes.clone()).heroes {
        let offers = [1, 2, 3, 4, 5].map(|level| hero.skills_at(&config, level).len());
        assert_eq!(offers, [1, 2, 2, 2, 2], "{}", hero.creature.name);
    }
}
