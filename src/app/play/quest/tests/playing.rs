use super::*;
use crate::app::play::quest::poses::ActorPoses;
use crate::game::quest::data::Find;
use crate::game::quest::{Status, Turn};
use crate::render::Pose;
use crate::sight::Visibility;

/// It stands in line with the door, so that whoever opens that can see it.
const GOBLIN: (&str, i32, i32) = ("goblin", 4, 1);

#[test]
fn the_briefing_chooses_the_party_and_keeps_at_least_one() {
    let mut player = Player::before(&rooms(&[GOBLIN]));
    assert!(player.shows("Kill every monster"));
    player.click("Barbarian").click("Elf").click("Wizard").click("Dwarf").choose("Begin");
    assert_eq!(Vec::from_iter(player.quest().heroes().map(Actor::title)), ["Dwarf"]);
    assert!(player.screen().page.is_none());
}

#[test]
fn one_click_moves_the_whole_party_while_all_is_calm() {
    let mut player = Player::on(&rooms(&[("goblin", 6, 0)]));
    let before = Vec::from_iter(player.quest().heroes().map(|it| it.cell));
    player.click_cell(2, 2);
    assert_eq!(player.figure("barbarian").cell, Cell::new(2, 2));
    let moved = player.quest().heroes().zip(before).filter(|(hero, cell)| hero.cell != *cell);
    assert!(moved.count() >= 3);
    let animator = &player.screen().animator;
    assert!(player.quest().actors().all(|it| animator.actor_view(it.id).unwrap().cell == it.cell));
}

#[test]
fn a_room_and_its_monster_show_only_once_the_door_is_seen_to_open() {
    let mut player = Player::on(&rooms(&[GOBLIN]));
    let shown = |player: &Player| {
        let animator = &player.screen().animator;
        (animator.actor_views.len(), animator.discovery.at(Cell::new(4, 1)))
    };
    player.hover(Point::above(Cell::new(5, 2), 0.0));
    assert!(player.screen().selection.hover.is_none(), "the dark is pointed at");
    player.tap(Point { x: 3.0, y: 1.5, z: 30.0 });
    assert_eq!((player.quest().actors().count(), shown(&player)), (5, (4, Visibility::Unseen)));
    assert_eq!(shown(player.settle()), (5, Visibility::InView));
}

#[test]
fn odds_show_before_a_blow_and_dice_after_it() {
    let mut player = Player::on(&rooms(&[("orc", 3, 1)]));
    let orc = player.open_the_door().chest_of("orc");
    player.hover(orc);
    assert!(player.shows("75% to wound") && player.shows("3 dice against 2"));
    let options = player.screen().selection.options.as_ref().unwrap();
    assert_eq!(options.targets, [player.figure("orc").id]);
    assert!(options.reachable.contains(&Cell::new(1, 0)));
    assert!(!options.reachable.contains(&player.figure("elf").cell));

    let (barbarian, mut poses) = (player.figure("barbarian").id, Vec::new());
    player.tap(player.chest_of("orc"));
    for _ in 0..6 {
        player.step();
        let shown = ActorPoses::of(&player.screen().animator, &mut Default::default());
        poses.push(shown.figure(barbarian).unwrap().pose);
    }
    assert!(poses.contains(&Pose::Strike), "{poses:?}");
    assert!(player.shows("Barbarian: ") && player.shows("Orc: ") && player.shows("shield"));
}

#[test]
fn a_spell_is_chosen_aimed_and_spent_and_escape_puts_it_away() {
    let mut player = Player::on(&rooms(&[GOBLIN]));
    player.open_the_door().press(Key::Num4).press(Key::C).choose("Wellspring");
    assert!(player.shows("Click a ringed target"));
    assert!(!player.press(Key::Escape).shows("Click a ringed target") && !player.shows("Resume"));
    player.press(Key::C).choose("Hot blood").choose("1. Barbarian");
    assert_eq!(player.figure("barbarian").conditions.might, 2);
    assert_eq!(player.figure("wizard").spells.len(), 8);
    assert!(player.press(Key::Escape).shows("Resume"));
}

#[test]
fn searches_go_round_the_party_and_the_dwarf_steps_up_to_a_trap() {
    let mut dungeon = rooms(&[("goblin", 6, 0), ("pit-trap", 2, 2)]);
    dungeon.quest_mut().finds = vec![Find::Gold(10)];
    let mut player = Player::on(&dungeon);
    (0..5).for_each(|_| _ = player.press(Key::T));
    assert_eq!(player.quest().gold(), 40);
    assert!(player.shows("searched this room already"));
    assert!(player.screen().animator.traps.is_empty());
    player.press(Key::F).hover(Point::above(Cell::new(2, 2), 0.0));
    assert!(player.shows("Dwarf: disarm the trap"));
    assert!(!player.click_cell(2, 2).screen().animator.traps.iter().any(|it| it.is_armed));
}

#[test]
fn the_sheet_drinks_and_hands_on_what_was_found() {
    let mut dungeon = rooms(&[("goblin", 6, 0)]);
    dungeon.quest_mut().finds = vec![Find::Item("strength-potion".into())];
    let mut player = Player::on(&dungeon);
    player.press(Key::T).press(Key::I).choose("Give").choose("To the elf");
    assert!(matches!(player.screen().page, Some(QuestDialog::Inventory(_))));
    assert!(!player.shows("Drink"));
    player.choose("Elf's sheet").choose("Drink");
    assert_eq!(player.figure("elf").conditions.might, 2);
    assert!(player.screen().page.is_none());
}

#[test]
fn the_computer_runs_the_monsters_until_a_fifth_player_does() {
    let mut player = Player::on(&rooms(&[("mummy", 6, 0)]));
    let round = player.open_the_door().quest().round();
    assert_eq!(player.press(Key::Enter).quest().round(), round + 1);
    player.press(Key::K).press(Key::Enter);
    assert_eq!(player.quest().turn(), Turn::Keeper);
    assert!(player.shows("Fifth player"));
    let options = player.screen().selection.options.as_ref().unwrap();
    let to = *options.reachable.iter().filter(|it| it.x > 3).max_by_key(|it| it.x + it.y).unwrap();
    assert_eq!(player.click_cell(to.x, to.y).figure("mummy").cell, to);
    assert_eq!(player.press(Key::Enter).quest().turn(), Turn::Heroes);
}

#[test]
fn each_hint_goes_once_it_has_been_followed() {
    let mut player = Player::on(&rooms(&[("orc", 3, 1)]));
    assert!(!player.shows("Click the floor") && player.press(Key::H).shows("Click the floor"));
    assert!(player.click_cell(2, 2).shows("Click a door") && !player.shows("Click the floor"));
    assert!(player.open_the_door().shows("to see the odds"));
}

#[test]
fn a_quest_that_is_left_in_mid_fight_resumes_as_it_was() {
    let mut player = Player::on(&rooms(&[GOBLIN]));
    let hash = player.open_the_door().quest().state_hash();
    let player = player.reopen(|store| PlayScreen::open(&store.files()[0].path, store).unwrap());
    assert_eq!(player.quest().state_hash(), hash);
    assert!(player.screen().page.is_none() && player.shows("opens a door"));
}

#[test]
fn a_won_quest_can_be_watched_to_the_same_end() {
    let mut player = Player::on(&rooms(&[GOBLIN]));
    let hash = player.win().quest().state_hash();
    player.get_by_label_contains("Watch the replay").click();
    player.run_steps(2);
    assert!(player.quest().heroes().all(|it| it.status == Status::Standing));
    player.run_steps(120);
    assert_eq!(player.quest().state_hash(), hash);
    assert!(player.shows("Victory") && !player.shows("differs"));
}

#[test]
fn a_user_s_monster_fights_and_figures_play_each_of_their_clips() {
    let mut dungeon = rooms(&[]);
    crate::app::test_window::stand_in(&mut dungeon, &["goblin"]);
    let own = dungeon.catalog().kind("my:goblin");
    dungeon.grid_mut().place(Cell::new(4, 1), Zone::Center, own);
    let mut quest = Quest::new(&dungeon, 1).unwrap();
    let (mut animator, mut bot) =
        (super::super::animator::EventAnimator::new(&quest), crate::game::quest::Bot::default());
    let (mut seen, mut renderer) = (std::collections::BTreeSet::new(), Default::default());
    for _ in 0..2000 {
        if animator.is_idle() && quest.outcome().is_none() {
            let command = crate::game::Player::command(&mut bot, &quest);
            animator.queue(command.map(|it| quest.apply(it).unwrap()).unwrap_or_default());
            animator.queue(quest.tick());
        }
        animator.advance(0.05, &quest);
        let poses = ActorPoses::of(&animator, &mut renderer);
        let figures = animator.actor_views.iter().filter_map(|it| poses.figure(it.id));
        seen.extend(figures.filter_map(|it| Some(it.playing.clone()?.state.into_owned())));
    }
    assert_eq!(Vec::from_iter(seen), ["die", "hit", "strike", "walk"]);
}

#[test]
fn keys_lead_the_party_up_a_staircase_and_down_a_ladder() {
    use crate::world::testing::{at, put, rows, up};
    let mut dungeon = rows(" . . . . 1 2 3 . H .D. ", "               . .     ");
    put(&mut dungeon, at(3), Zone::Center, kind("barbarian"));
    put(&mut dungeon, at(10), Zone::Center, kind("goblin"));
    put(&mut dungeon, at(0), Zone::Center, kind("stairs-up"));
    let mut player = Player::on(&dungeon);
    player.press_all(&[Key::ArrowRight; 5]);
    assert_eq!(player.figure("barbarian").cell, up(8));
    assert!(player.shows("Go down"));
    player.press(Key::PageDown);
    assert_eq!(player.figure("barbarian").cell, at(8));
}
