//! Designing a quest.

use super::*;
use crate::game::quest::Quest;
use crate::game::quest::data::{Campaign, Exit, Goal};
use crate::game::quest::plugin::QuestEdit;
use crate::grid::Trait;

impl Window {
    /// The Game tab of a quest in which an orc stands at (2, 0), a chest at (3, 0) and stairs at (4, 0).
    pub(super) fn of_quest() -> Self {
        let mut window = Self::of(hall(&[]), &[]);
        window.settle().choose("Game").choose("Quest");
        for (x, name) in [(2, "Place orc"), (3, "Place chest"), (4, "Place stairs up")] {
            window.get_by_label(name).scroll_to_me();
            window.settle().settle().click(name).point(Tool::Paint, x, Zone::Center);
        }
        window.get_by_label("Quest").scroll_to_me();
        window.settle().settle();
        window
    }

    /// As `choose`, after scrolling to it.
    #[track_caller]
    pub(super) fn reach(&mut self, label: &str) -> &mut Self {
        self.get_all_by_label_contains(label).next_back().unwrap().scroll_to_me();
        self.settle().settle().choose(label)
    }
}

#[test]
fn every_piece_of_a_quest_is_painted_from_its_picture() {
    let mut window = Window::of_quest();
    window.choose("Place dwarf").point(Tool::Paint, 1, Zone::Center);
    window.choose("Place spear trap").point(Tool::Paint, 5, Zone::Center);
    let grid = window.dungeon().grid();
    let first = |one| grid.find(one).next().map(|(place, _)| place.cell.x);
    let found = [Trait::PartyStart, Trait::Monster, Trait::Container, Trait::Stairs, Trait::Trap];
    assert_eq!(found.map(first), [1, 2, 3, 4, 5].map(Some));
}

#[test]
fn objectives_are_chosen_from_what_is_on_the_map_and_numbered_there() {
    let mut window = Window::of_quest();
    window.choose("Goals").choose("Add an objective").choose("Orc at");
    window.choose("Add an objective").choose("Chest at");
    window.choose("Objective text").type_text("Loot it");
    window.choose("List it sooner").choose("Leave by…").choose("Stairs up at");
    let quest = window.dungeon().quest();
    let objectives = Vec::from_iter(quest.objectives.iter().map(|it| (it.goal, it.text.as_str())));
    assert_eq!(objectives, [(Goal::Fetch, "Loot it"), (Goal::Kill, "")]);
    assert_eq!(quest.exit, Exit::At("stairs-up 1".into()));

    let [orc, chest, stairs] = [2, 3, 4].map(|x| Cell::new(x, 0));
    assert_eq!(window.marks(), [Mark::Pin(chest, 1), Mark::Pin(orc, 2), Mark::Ring(stairs)]);
}

#[test]
fn the_reward_and_the_texts_reach_the_document() {
    let mut window = Window::of_quest();
    window.choose("Goals").set_number("Reward gold", "120").choose("Add an item").choose("Staff");
    window.choose("Texts").choose("Opening").type_text("Go.").choose("Closing").type_text("Done.");
    window.point(Tool::Select, 1, Zone::Bottom).choose("Write a text for this room");
    window.choose("Entering").type_text("Damp.");
    let quest = window.dungeon().quest();
    assert_eq!((quest.reward.gold, &quest.reward.items), (120, &vec!["staff".to_owned()]));
    let texts = [&quest.opening, &quest.closing, &quest.rooms[0].entering];
    assert_eq!(texts, ["Go.", "Done.", "Damp."]);
}

#[test]
fn the_inspector_gives_a_monster_loot_and_numbers_and_makes_it_an_objective() {
    let mut window = Window::of_quest();
    window.point(Tool::Select, 2, Zone::Center).settle();
    window.set_number("Gold", "35").choose("No item").choose("Dagger").set_number("Body", "4");
    window.reach("Objective: kill this");
    let all = window.properties(2, Zone::Center);
    assert_eq!((all.gold, all.item.as_deref()), (Some(35), Some("dagger")));
    let body = |window: &Window| {
        window.dungeon().quest_config().monster_of(&window.stack(2, Zone::Center)[0]).unwrap().body
    };
    assert_eq!((body(&window), window.dungeon().quest().objectives.len()), (4, 1));
    assert_eq!(body(window.reach("Use those of its kind")), 1);
}

#[test]
fn a_playtest_shows_the_win_rate_and_where_heroes_fall() {
    let mut window = Window::of_quest();
    window.choose("Playtest").choose("5").choose("Run a playtest").finish_playtest();
    assert!(window.shows("wins 100%") && window.shows("Wizard falls"));
    let orc = Place { cell: Cell::new(2, 0), zone: Zone::Center, index: 0 };
    let mut giant = window.dungeon().quest_config().monster("orc").unwrap().clone();
    (giant.attack, giant.defend, giant.body, giant.mind) = (12, 12, 40, 0);
    window.command(Command::from(QuestEdit::Champion(orc, Some(giant.into()))));
    window.command(Command::from(QuestEdit::Kit(Some(0))));
    assert!(window.choose("Run a playtest").finish_playtest().shows("wins 0%"));
    assert!(window.shows("100%") && !window.filled().is_empty());
}

#[test]
fn a_generated_quest_can_be_stocked_anew_in_one_step() {
    let mut window = Window::of(hall(&[]), &[]);
    window.open(actions::GENERATE).set_number("Seed", "7").choose("Quest").choose("Generate");
    let generated = window.dungeon().clone();
    window.choose("Game").choose("Hard");
    assert_eq!(window.steps().last(), Some(&"Stock the dungeon"));
    assert!(Quest::new(window.dungeon(), 0).is_ok() && *window.dungeon() != generated);
    assert_eq!(window.command(Command::Undo).dungeon(), &generated);
    assert!(Quest::new(&generated, 0).is_ok());
}

#[test]
fn each_change_to_a_campaign_goes_to_its_file() {
    let (mut window, folder) = (Window::of_quest(), tempfile::tempdir().unwrap());
    let [file, one, two] =
        ["long.campaign.ron", "one.ron", "two.ron"].map(|it| folder.path().join(it));
    Campaign::default().save(&file).unwrap();
    let mut campaign = Campaign::load(&file).unwrap();
    for quest in [&one, &two] {
        std::fs::write(quest, window.dungeon().to_text()).unwrap();
        campaign.add(quest).unwrap();
    }
    assert!(campaign.add(&file).is_err(), "a campaign is no quest");
    campaign.save(&file).unwrap();
    window.state_mut().document.editor.open(Dungeon::load(&one).unwrap());
    window.open(actions::CAMPAIGN).choose("long.campaign.ron").choose("Play two.ron sooner");
    window.choose("Ending").type_text("Home.").set_number("Starting gold", "60");
    let saved = Campaign::load(&file).unwrap();
    assert_eq!(saved.quests, ["two.ron", "one.ron"]);
    assert_eq!((saved.ending.as_str(), saved.gold), ("Home.", 60));
    window.choose("Remove two.ron");
    assert_eq!(Campaign::load(&file).unwrap().quests, ["one.ron"]);
}

#[test]
fn a_campaign_keeps_its_comments_and_is_not_saved_over_a_hand_edit_unasked() {
    let (mut window, folder) = (Window::of_quest(), tempfile::tempdir().unwrap());
    let [file, one] = ["long.campaign.ron", "one.ron"].map(|it| folder.path().join(it));
    let write = |gold: u32| {
        let quests = "[\n\"one.ron\", // Easy.\n\"two.ron\",\n]";
        std::fs::write(&file, format!("(version: 1, gold: {gold}, quests: {quests})")).unwrap();
    };
    let saved = || Campaign::load(&file).map(|it| (it.gold, it.quests[0].clone())).unwrap();
    write(1);
    std::fs::write(&one, window.dungeon().to_text()).unwrap();
    window.state_mut().document.editor.open(Dungeon::load(&one).unwrap());
    window.open(actions::CAMPAIGN).choose("long.campaign.ron");

    write(2);
    window.choose("Play two.ron sooner");
    assert_eq!(saved(), (2, "one.ron".into()));
    window.choose("Reload").choose("Play two.ron sooner");
    assert_eq!(saved(), (2, "two.ron".into()));
    assert!(std::fs::read_to_string(&file).unwrap().contains("\"one.ron\", // Easy."));

    write(3);
    window.choose("Play one.ron sooner").choose("Save over it");
    assert_eq!(saved(), (2, "one.ron".into()));
}
