//! The frozen samples that hold the games' data in its second version, and the first bundle. Each
//! must go on opening whole. The map and the quest share a pack with an entry of every sort.

use std::fs;

use undercroft::check::check;
use undercroft::dungeon::{Dungeon, Mode};
use undercroft::format;
use undercroft::game::defense::{Defense, Idle};
use undercroft::game::quest::{Bot, CampaignProgress, Quest};
use undercroft::game::{Game, Outcome, Recording, Replay};
use undercroft::grid::{Cell, Trait};
use undercroft::path::Footing;
use undercroft::publish::Bundle;

use crate::places::sample;

/// The game at the end of `replay`, which must go as it was recorded.
#[track_caller]
fn end_of<G: Game>(replay: &Replay<G>) -> G {
    let mut playback = replay.play();
    playback.finish();
    assert_eq!(playback.divergence(), None);
    playback.into_game()
}

/// The save called `name`, whose own commands must lead to its state.
#[track_caller]
fn resumed<G: Game>(name: &str) -> Recording<G> {
    let save = Recording::<G>::resume(sample(name)).unwrap();
    assert_eq!(end_of(&save.replay()).state_hash(), save.game().state_hash());
    save
}

#[test]
fn the_defense_map_and_the_quest_are_saved_again_as_they_were() {
    for name in ["version-2-defense.ron", "version-2-quest.ron"] {
        let dungeon = Dungeon::load(sample(name)).unwrap();
        assert_eq!(check(&dungeon), [], "{name}");
        assert_eq!(dungeon.to_text(), fs::read_to_string(sample(name)).unwrap());
    }
}

#[test]
fn the_pack_gives_its_kinds_and_its_entries_to_both_games() {
    let map = Dungeon::load(sample("version-2-defense.ron")).unwrap();
    assert_eq!((map.grid().levels(), map.grid().find(Trait::Roof).count()), (0..=1, 1));
    assert_eq!(map.catalog().kind("mill:mire").walking_cost(), 5);
    assert_eq!(map.routes()[1].footing, Footing::ByCost);
    let defense = Defense::new(&map, 0).unwrap();
    let config = defense.config();
    assert!(config.mobs.iter().any(|it| it.name == "slime-queen" && it.phases.len() == 1));
    assert!(config.towers.iter().any(|it| it.name == "catapult" && it.forks.len() == 1));
    assert!(config.heroes.iter().any(|it| it.name == "miller"));
    assert!(config.spells.iter().any(|it| it.name == "flour"));

    let quest = Quest::new(&Dungeon::load(sample("version-2-quest.ron")).unwrap(), 0).unwrap();
    let config = quest.config();
    assert!(config.heroes.iter().any(|it| it.name == "tinker"));
    assert!(config.monsters.iter().any(|it| it.name == "Mother Gristle" && it.phases.len() == 1));
    assert!(config.skills.iter().any(|it| it.name == "sack-toss"));
}

#[test]
fn the_exports_of_the_defense_map_come_back_as_that_map() {
    let map = Dungeon::load(sample("version-2-defense.ron")).unwrap();
    for extension in ["tmx", "tmj", "json"] {
        let export = format::read(sample(&format!("version-2-defense-export.{extension}")));
        assert!(export.unwrap().dungeon == map, "{extension}");
    }
}

/// It is on hard. The hero has shut a gate, two spells are cast, and a boss is about to strike.
#[test]
fn a_defense_with_a_hero_forks_and_spells_resumes_and_replays() {
    let mut save = resumed::<Defense>("version-2-defense.save");
    let game = save.game();
    let towers = [(4, 2), (6, 2), (7, 0)].map(|(x, y)| game.tower(Cell::new(x, y)).unwrap());
    assert_eq!(towers.map(|it| it.level), [1, 0, 4]);
    assert!(game.hero().is_some() && game.fighters().count() > 3);
    assert_eq!((game.casts().count(), game.warnings().count()), (1, 1));

    assert_eq!(save.play_out(&mut Idle), Outcome::Won);
    let replay = Replay::<Defense>::load(sample("version-2-defense.replay")).unwrap();
    assert_eq!(end_of(&replay).state_hash(), save.game().state_hash());
}

/// A lever has opened the boss's room, and she has announced an attack.
#[test]
fn a_quest_with_skills_and_a_boss_resumes_and_replays() {
    let mut save = resumed::<Quest>("version-2-quest.save");
    let skills = save.game().heroes().map(|it| (it.sheet.level, it.sheet.skills.len()));
    assert_eq!(Vec::from_iter(skills), [(3, 3); 4]);
    assert_eq!(save.game().threats().count(), 1);

    assert_eq!(save.play_out(&mut Bot::default()), Outcome::Won);
    let replay = Replay::<Quest>::load(sample("version-2-quest.replay")).unwrap();
    assert_eq!(end_of(&replay).outcome(), Some(Outcome::Won));
}

#[test]
fn a_campaign_that_was_saved_at_camp_keeps_its_heroes_skills() {
    let mut progress = CampaignProgress::resume(sample("version-2-skills-campaign.save")).unwrap();
    assert_eq!((progress.won(), progress.quests().len()), (1, 2));
    let skills = progress.party().heroes.iter().map(|it| (it.level, it.skills.len()));
    assert_eq!(Vec::from_iter(skills), [(3, 3); 4]);
    assert!(progress.shop().monster("Mother Gristle").is_some());
    assert_eq!(progress.set_out().unwrap().play_out(&mut Bot::default()), Outcome::Won);
}

#[test]
fn the_first_bundle_has_both_games_with_their_pack() {
    let bundle = Bundle::load(sample("version-1.bundle")).unwrap();
    assert_eq!(bundle.title(), "The Mill");
    let games = bundle.games().iter().map(|it| Dungeon::load_from(bundle.assets(), it).unwrap());
    let [map, quest] = &Vec::from_iter(games)[..] else { panic!("{:?}", bundle.games()) };
    assert_eq!((map.mode(), quest.mode()), (Mode::Defense, Mode::Quest));
    assert_eq!((check(map), check(quest)), (vec![], vec![]));
    assert!(Defense::new(map, 0).unwrap().hero().is_some());
    let quest = Quest::new(quest, 0).unwrap();
    assert!(quest.config().monsters.iter().any(|it| it.name == "Mother Gristle"));
}
