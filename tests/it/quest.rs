//! Quests from outside: the campaign's balance, the command line, exports and frozen files.

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use undercroft::check::check;
use undercroft::dungeon::{Dungeon, Mode};
use undercroft::format::{self, Options};
use undercroft::game::quest::data::Campaign;
use undercroft::game::quest::plugin::stock;
use undercroft::game::quest::{
    Bot, CampaignMatch, CampaignProgress, CampaignSource, Event, Party, Quest, playtest,
};
use undercroft::game::{Game, Outcome, Player, Recording, play_out};
use undercroft::generate::{Difficulty, Recipe, Style};
use undercroft::grid::{Size, Trait};

use crate::places::{Scratch, repository, sample};
use crate::program::run;

/// The quests and the stock were tuned on seeds below 1000.
const FRESH_SEEDS: u64 = 7000;
/// How often the bot may fail a quest on its way through the campaign.
const MOST_TRIES: usize = 20;

fn in_dungeons(name: &str) -> PathBuf {
    repository("dungeons").join(name)
}

fn generated(style: Style, difficulty: Difficulty, seed: u64) -> Dungeon {
    let recipe = Recipe::new(style, seed).for_quest(difficulty);
    recipe.generate(Size::new(32, 32).unwrap()).unwrap()
}

fn is_won(mut quest: Quest, what: &str) -> bool {
    let outcome = play_out(&mut quest, &mut Bot::default());
    assert_ne!(outcome, Outcome::Stalled, "{what}");
    outcome == Outcome::Won
}

/// For each quest, in how many campaigns the bot won it at the first try, with what it had earned.
fn first_tries(seeds: Range<u64>) -> [u32; 5] {
    let campaign = Campaign::load(in_dungeons("the-drowned-bell.campaign.ron")).unwrap();
    let mut wins = [0; 5];
    for seed in seeds {
        let party = Party::new(campaign.heroes().unwrap());
        let mut progress = CampaignProgress::new(&campaign, party, seed).unwrap();
        for (index, wins) in wins.iter_mut().enumerate() {
            progress.outfit();
            let mut attempt = |_: &usize| {
                let outcome = progress.set_out().unwrap().play_out(&mut Bot::default());
                assert_eq!(progress.come_back(), Some(outcome), "seed {seed}, quest {index}");
                outcome == Outcome::Won
            };
            let tries = if index < 4 { MOST_TRIES } else { 1 };
            let winning = (0..tries).find(&mut attempt);
            assert!(winning.is_some() || index == 4, "seed {seed}, quest {index}");
            *wins += u32::from(winning == Some(0));
        }
    }
    wins
}

#[test]
fn the_bot_wins_the_first_quest_mostly_and_the_last_about_half_the_time() {
    let wins = first_tries(FRESH_SEEDS..FRESH_SEEDS + 100);
    println!("wins in 100 campaigns: {wins:?}");
    assert!(wins[0] >= 80 && (30..=70).contains(&wins[4]), "{wins:?}");
}

#[test]
fn played_alone_each_quest_gives_a_kit_with_which_it_can_be_won() {
    let quests = Campaign::shipped().dungeons().unwrap();
    assert_eq!(quests.len(), 5);
    for dungeon in quests {
        let seeds = FRESH_SEEDS..FRESH_SEEDS + 20;
        let test = playtest(&dungeon, seeds, |_| ControlFlow::Continue(())).unwrap();
        println!("{}: {} of 20", dungeon.name(), test.won);
        assert!(test.stalled == 0 && test.won >= 5, "{}: {test:?}", dungeon.name());
        let quest = dungeon.quest();
        assert!(!quest.opening.is_empty() && !quest.closing.is_empty() && quest.rooms.len() > 3);
    }
}

#[test]
fn in_play_each_boss_announces_attacks_and_the_bot_mostly_avoids_them() {
    for dungeon in Campaign::shipped().dungeons().unwrap() {
        let (mut games, mut attacks, mut hits) = (0, 0, 0);
        for seed in FRESH_SEEDS..FRESH_SEEDS + 20 {
            let (mut quest, mut bot) = (Quest::new(&dungeon, seed).unwrap(), Bot::default());
            let before = attacks;
            while quest.outcome().is_none() {
                let command = bot.command(&quest);
                let mut events = command.map(|it| quest.apply(it).unwrap()).unwrap_or_default();
                let is_boss = |who| quest.actor(who).is_some_and(|it| it.is_boss());
                let lands =
                    |it: &Event| matches!(*it, Event::AbilityUsed { who, .. } if is_boss(who));
                let is_hit = |it: &Event| matches!(*it, Event::Wounded { who, .. } if quest.heroes().any(|it| it.id == who));
                hits += usize::from(events.iter().skip_while(|it| !lands(it)).any(is_hit));
                events = quest.tick();
                let is_boss = |who| quest.actor(who).is_some_and(|it| it.is_boss());
                let announces =
                    |it: &&Event| matches!(**it, Event::Announced { who, .. } if is_boss(who));
                attacks += events.iter().filter(announces).count();
            }
            games += usize::from(attacks > before);
        }
        let figures =
            format!("{}: {attacks} announced in {games} games, {hits} hit", dungeon.name());
        println!("{figures}");
        assert!(games >= 15 && 2 * hits < attacks, "{figures}");
    }
}

#[test]
fn the_bot_wins_generated_quests_and_never_stalls() {
    let mut bosses = 0;
    let wins = (FRESH_SEEDS..FRESH_SEEDS + 100).filter(|&seed| {
        let style = Style::ALL[(seed as usize % 8).saturating_sub(4)];
        let dungeon = generated(style, Difficulty::Normal, seed);
        assert_eq!((dungeon.mode(), check(&dungeon)), (Mode::Quest, vec![]), "seed {seed}");
        assert_eq!(dungeon.quest().objectives.len(), 2, "seed {seed}");
        bosses += usize::from(dungeon.quest().monsters[0].is_boss());
        is_won(Quest::new(&dungeon, seed).unwrap(), &format!("seed {seed}"))
    });
    let wins = wins.count();
    println!("wins in 100 generated quests: {wins}, with a boss: {bosses}");
    assert!(wins >= 75 && bosses >= 75, "{wins} wins, {bosses} bosses");
}

#[test]
fn the_smallest_map_of_every_style_makes_a_quest_that_the_bot_wins() {
    for (&style, seed) in Style::ALL.iter().flat_map(|it| (0..6).map(move |seed| (it, seed))) {
        let recipe = Recipe::new(style, seed).for_quest(Difficulty::Hard);
        let dungeon = recipe.generate(Size::new(10, 10).unwrap()).unwrap();
        let what = format!("{style:?} {seed}");
        assert!(is_won(Quest::new(&dungeon, seed).unwrap(), &what), "{what}");
    }
}

#[test]
fn stocking_again_replaces_the_monsters_and_keeps_the_objectives() {
    let mut dungeon = generated(Style::Rooms, Difficulty::Hard, 1);
    let (objectives, config) = (dungeon.quest().objectives.clone(), dungeon.quest_config());
    let danger = |dungeon: &Dungeon| -> u32 {
        let monsters = dungeon.grid().find(Trait::Monster);
        monsters.map(|(_, it)| config.monster_of(it).unwrap().danger()).sum()
    };
    let hard = danger(&dungeon);
    stock(&mut dungeon, Difficulty::Easy, 2).unwrap();
    assert!(danger(&dungeon) < hard && dungeon.quest().objectives == objectives);
}

#[test]
fn one_command_stocks_an_imported_map_and_the_same_seed_gives_the_same_quest() {
    let scratch = Scratch::new();
    let (one, two) = (scratch.path("one.ron"), scratch.path("two.ron"));
    for name in ["one-page.json", "glade.map", "bends.json", "version-1.ron"] {
        for out in [&one, &two] {
            let stocked = run("stock", &[&sample(name), &"-o", out], "--difficulty EASY --seed 4");
            assert!(stocked.code == 0 && stocked.out.contains("(easy, seed 4)"), "{stocked:?}");
        }
        assert_eq!(std::fs::read(&one).unwrap(), std::fs::read(&two).unwrap());
        assert_eq!(run("simulate", &[&one], "--json").json(0)["outcome"], "won", "{name}");
    }
    let void = scratch.file("void.ron", r#"(version: 1, legend: {" ": ()}, rows: [" "])"#);
    run("stock", &[&void, &"-o", &one], "").assert_refused("no floor");
    assert_eq!(std::fs::read(&one).unwrap(), std::fs::read(&two).unwrap());
}

#[test]
fn simulate_plays_replays_and_idles_a_generated_quest() {
    let scratch = Scratch::new();
    let (map, replay) = (scratch.path("quest.ron"), scratch.path("a.replay"));
    assert_eq!(run("generate", &[&"-o", &map], "--mode quest --seed 5 --size 20x20").code, 0);
    let played = run("simulate", &[&map, &"--record", &replay], "--seed 3 --json").json(0);
    let facts = ["turns", "heroes_alive", "kills", "gold"].map(|key| played[key].as_u64().unwrap());
    assert!(played["outcome"] != "stalled" && facts[0] > 1 && facts[2] > 0, "{played}");
    assert_eq!(run("simulate", &[&map, &"--player", &replay], "--json").json(0), played);
    assert_ne!(run("simulate", &[&map], "--seed 4 --json").json(0)["hash"], played["hash"]);
    let idle = run("simulate", &[&map], "--player idle --json").json(0);
    assert!(idle["outcome"] == "stalled" && idle["kills"] == 0, "{idle}");
    run("generate", &[&"-o", &map], "--difficulty hard").assert_refused("--mode quest");
}

#[test]
fn a_pack_adds_a_monster_and_a_skill_and_a_bad_one_is_refused() {
    let scratch = Scratch::new();
    let pack = |rounds| {
        let monster = r#"(name: "queen", look: "my:queen", attack: 1, defend: 0, body: 1,
            abilities: [OnDeath(Summon("goblin", 3))])"#;
        let skill = format!(
            r#"(name: "spark", hero: "wizard", level: 1,
            ability: Every(rounds: {rounds}, effect: Cast(One(9), [Burn(1)])))"#
        );
        let kind =
            r#"(name: "queen", group: Figure, traits: [Figure, Monster], look: Model("slime"))"#;
        let text = format!(
            r#"(version: 2, name: "my", kinds: [{kind}], monsters: [{monster}], skills: [{skill}])"#
        );
        scratch.file("my.pack.ron", text)
    };
    let map = r#"(version: 2, mode: Quest, packs: ["my.pack.ron"], quest: (exit: Anywhere),
        legend: {".": (bottom: ["stone"]), "q": (bottom: ["stone"], center: ["my:queen"])},
        rows: [".......q", "........", "........"])"#;
    let map = scratch.file("a.ron", map);
    pack(1);
    let played = run("simulate", &[&map], "--json").json(0);
    assert!(played["outcome"] == "won" && played["kills"] == 4, "{played}");
    let wizard = &Quest::new(&Dungeon::load(&map).unwrap(), 0).unwrap().party().heroes[3];
    assert_eq!(wizard.skills[0].describe(), "Every round: a foe within 9 cells loses 1 body.");
    pack(0);
    run("simulate", &[&map], "").assert_refused("the skill \"spark\" has `rounds: 0`");
}

#[test]
fn check_and_simulate_say_why_a_quest_cannot_be_finished() {
    let scratch = Scratch::new();
    let text = std::fs::read_to_string(in_dungeons("founders-rest.ron")).unwrap();
    let map = scratch.file("a.ron", text.replace("key: \"moon key\"", "key: \"tin key\""));
    let findings = run("check", &[&map], "--json").json(1);
    let mut findings = findings["findings"].as_array().unwrap().iter();
    let proof = findings.find(|it| it["lint"] == "unfinishable-quest").unwrap();
    assert!(proof["message"].as_str().unwrap().contains("never find the key \"moon key\""));
    assert_eq!(proof["cell"], serde_json::json!([13, 0]));
    run("simulate", &[&map], "").assert_refused("never find the key \"moon key\"");
}

#[test]
fn check_takes_a_campaign_for_all_of_its_quests() {
    let campaign = crate::places::sample("version-1.campaign.ron");
    run("info", &[&campaign], "").assert_refused("it is a campaign");
    let whole = run("check", &[&in_dungeons("the-drowned-bell.campaign.ron")], "");
    assert_eq!((whole.code, whole.out.trim()), (0, "0 errors and 0 warnings in 5 files"));
    let scratch = Scratch::new();
    let lacking = scratch.file("a.campaign.ron", r#"(version: 1, quests: ["gone.ron"])"#);
    run("check", &[&lacking], "").assert_refused("gone.ron");
}

#[test]
fn a_quest_survives_the_lossless_exports() {
    let scratch = Scratch::new();
    for dungeon in Campaign::shipped().dungeons().unwrap() {
        for path in ["a.ron", "a.json", "a.tmx"].map(|name| scratch.path(name)) {
            format::write(&dungeon, &path, &Options::default()).unwrap();
            assert_eq!(format::read(&path).unwrap().dungeon, dungeon, "{path:?}");
        }
    }
}

#[test]
fn a_copy_for_players_has_no_objective_trap_monster_treasure_or_secret_door() {
    let legend = r#"{
        ".": (bottom: ["stone"]), "|": (bottom: ["stone"], west: ["brick-wall"]),
        "D": (bottom: ["stone"], west: ["door"]), "S": (bottom: ["stone"], west: ["secret-door"]),
        "c": (bottom: ["stone"], center: ["chest"]), "t": (bottom: ["stone"], center: ["trapped-chest"]),
        "^": (bottom: ["stone"], top: ["pit-trap"]), "?": (bottom: ["stone"], top: ["hidden-treasure"]),
        "o": (bottom: ["stone"], center: ["orc"]), "r": (bottom: ["stone"], center: ["relic"]),
    }"#;
    let plain = r#"rows: ["c.|..", "..|..", "..D.."]"#;
    let full = r#"rows: ["t.|.o", "^.S.r", "?.D.."], mode: Quest, quest: (
        objectives: [(goal: Kill, target: "Grask")], rooms: [(cell: (3, 0), entering: "Boo.")])"#;
    let scratch = Scratch::new();
    let export = |rest: &str, name: &str, options: &str| {
        let map = scratch.file("a.ron", format!("(version: 1, legend: {legend}, {rest})"));
        let converted = run("convert", &[&map, &scratch.path(name)], options);
        assert_eq!(converted.code, 0, "{converted:?}");
        std::fs::read(scratch.path(name)).unwrap()
    };
    for name in ["a.png", "a.dd2vtt"] {
        assert!(export(full, name, "--player") == export(plain, name, "--player"), "{name}");
        assert!(export(full, name, "") != export(plain, name, ""), "{name}");
    }
}

#[test]
fn the_second_version_of_saved_campaigns_still_opens_and_knows_its_source() {
    let save = sample("version-2-campaign.save");
    let mut progress = CampaignProgress::resume(&save).unwrap();
    let source = CampaignSource::File("/maps/errands.campaign.ron".into());
    let matched = progress.clone().with_source(source).compare_with_save(&save).unwrap();
    assert_eq!(matched, CampaignMatch::Same);
    progress.current_mut().unwrap().play_out(&mut Bot::default());
    assert!(progress.come_back() == Some(Outcome::Won) && progress.is_finished());
}

#[test]
fn the_first_version_of_campaigns_and_their_saves_still_opens() {
    let campaign = Campaign::load(sample("version-1.campaign.ron")).unwrap();
    assert_eq!((campaign.name.as_str(), campaign.gold), ("Two errands", 300));
    let party = Party::new(campaign.heroes().unwrap());
    assert_eq!(CampaignProgress::new(&campaign, party, 0).unwrap().quests().len(), 2);

    let mut quest = Recording::<Quest>::resume(sample("version-1-quest.save")).unwrap();
    assert!(quest.game().round() > 1 && quest.game().traps().count() > 0);
    assert_eq!(quest.play_out(&mut Bot::default()), Outcome::Won);

    let (map, replay) = (sample("version-1-quest.ron"), sample("version-1-quest.replay"));
    let summary = run("simulate", &[&map, &"--player", &replay], "--json").json(0);
    assert!(summary["outcome"] == "won" && summary["diverged_at"].is_null(), "{summary}");

    let mut progress = CampaignProgress::resume(sample("version-1-campaign.save")).unwrap();
    assert!(progress.won() == 1 && !progress.party().heroes[0].items.is_empty());
    assert!(progress.party().heroes.iter().all(|it| it.level == 2 && it.skills.len() == 1));
    progress.current_mut().unwrap().play_out(&mut Bot::default());
    assert!(progress.come_back() == Some(Outcome::Won) && progress.is_finished());
}
