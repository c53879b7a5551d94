//! A pack's heroes, monsters and skills go wherever its quest goes without it.

use std::fs;

use undercroft::dungeon::Dungeon;
use undercroft::game::quest::data::Campaign;
use undercroft::game::quest::{CampaignProgress, Party};
use undercroft::publish::{Bundle, Options};

use crate::places::{Scratch, sample};

const QUEST: &str = "version-2-quest.ron";

#[test]
fn a_published_quest_has_the_numbers_of_its_source() {
    let (bundle, _) = Bundle::of(sample(QUEST), &Options::default()).unwrap();
    let published = Dungeon::load_from(bundle.assets(), &bundle.games()[0]).unwrap();
    assert!(published.quest_config() == Dungeon::load(sample(QUEST)).unwrap().quest_config());
}

#[test]
fn a_saved_campaign_has_the_numbers_of_the_quests_to_come() {
    let scratch = Scratch::new();
    for name in [QUEST, "version-2-games.pack.ron"] {
        fs::copy(sample(name), scratch.path(name)).unwrap();
    }
    let file = scratch.file("a.campaign.ron", format!(r#"(version: 1, quests: ["{QUEST}"])"#));
    let campaign = Campaign::load(file).unwrap();
    let party = Party::new(campaign.heroes().unwrap().into_iter().take(1));
    let begun = CampaignProgress::new(&campaign, party, 0).unwrap();
    begun.save(scratch.path("a.save")).unwrap();
    let config = CampaignProgress::resume(scratch.path("a.save")).unwrap().shop();
    assert!(config.monster("Mother Gristle").is_some() && config == begun.shop());
}
