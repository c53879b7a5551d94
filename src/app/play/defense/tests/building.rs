use super::*;
use crate::game::defense::Refusal;
use crate::game::defense::data::Targeting;

#[test]
fn the_hints_lead_a_new_player_to_victory() {
    let mut player = Player::on(&small_meadow());
    assert!(player.shows("Pick a tower") && player.shows("2 × Goblin"));
    player.choose("Archer");
    assert!(player.shows("Click free ground"));
    player.click_cell(3, 0);
    assert!(player.shows("Cash: 950") && player.shows("start the first wave when"));
    player.click_cell(3, 2).choose("Start the first wave");
    assert!(player.shows("Click a tower") && player.shows("Wave: 1/1"));
    player.wait_for("Victory");
    assert!(player.shows("3 of 3 stars"));
}

#[test]
fn an_idle_player_is_told_why_it_was_lost_and_can_start_again() {
    let mut dungeon = small_meadow();
    dungeon.defense_mut().lives = Some(1);
    let mut player = Player::on(&dungeon);
    player.press(Key::N).wait_for("Defeat");
    assert!(player.shows("You had 1000 cash left"));
    player.press(Key::Enter);
    assert!(player.shows("Lives: 1") && player.shows("Start the first wave"));
    assert!(!player.shows("Defeat"));
}

#[test]
fn a_click_builds_under_the_pointer_at_every_rotation() {
    let mut player = Player::on(&small_meadow());
    player.press(Key::Num1);
    for x in 1..5 {
        player.click_cell(x, 0).press(Key::Period);
    }
    assert_eq!(player.towers(), [(1, 0), (2, 0), (3, 0), (4, 0)]);
}

#[test]
fn the_first_view_shows_both_ends_of_a_short_way_and_of_a_long_one() {
    for width in [3, 20, 150] {
        let player = Player::on(&meadow(width, 3, WaveGroup::new("goblin", 1)));
        let clear = egui::Rect::from_min_max(egui::pos2(280.0, 50.0), egui::pos2(974.0, 500.0));
        let ends = [0, width - 1].map(|x| player.place_of(x, 1, 0.0));
        assert!(ends.iter().all(|&end| clear.contains(end)), "{width}");
    }
}

#[test]
fn a_drag_builds_a_row_and_the_ghost_says_why_the_last_gap_stays_open() {
    let mut player = Player::on(&small_meadow());
    player.press(Key::Num1);
    player.hover_at(player.place_of(3, 1, 0.0));
    player.settle();
    let plan = |player: &Player| player.state().selection.ghost.as_ref().unwrap().plan.clone();
    assert_eq!(plan(&player).unwrap().detours.len(), 1);
    let column = [0, 2].map(|y| player.place_of(3, y, 0.0));
    player.drag(&column);
    assert_eq!(player.towers(), [(3, 0), (3, 1)]);
    assert_eq!(plan(&player), Err(Refusal::BlocksRoute));
    assert!(player.shows("It would block the mobs' only way."));
}

#[test]
fn a_click_on_a_towers_body_chooses_it_for_upgrading_aiming_and_selling() {
    let mut dungeon = small_meadow();
    dungeon.defense_mut().cash = Some(120);
    let mut player = Player::on(&dungeon);
    player.press(Key::Num1).click_cell(3, 2).press(Key::Escape);
    let body = player.place_of(3, 2, 34.0);
    player.drag(&[body]);
    assert_eq!(player.state().selection.held, Held::Tower(Cell::new(3, 2)));
    player.choose("Upgrade for 60").choose("Upgrade for 110");
    assert!(player.shows("Level 2 of 4") && player.shows("It needs 100 more cash."));
    player.choose("Strongest");
    assert_eq!(player.game().towers().next().unwrap().targeting, Some(Targeting::Strongest));
    player.choose("Sell for 110");
    assert!(player.shows("Cash: 120") && player.towers().is_empty() && !player.shows("Sell for"));
}

#[test]
fn the_keys_alone_do_everything() {
    let mut player = Player::on(&small_meadow());
    player.press_all(&[Key::Num2, Key::ArrowUp, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    player.press_all(&[Key::ArrowRight, Key::Enter]);
    let [(x, 0), (next, 0)] = player.towers()[..] else { panic!("{:?}", player.towers()) };
    assert_eq!(next, x + 1);
    player.press_all(&[Key::Tab, Key::U, Key::T, Key::Tab, Key::X, Key::N]);
    let towers =
        player.game().towers().map(|it| (it.cell.x, it.tower_type, it.level, it.targeting));
    assert_eq!(Vec::from_iter(towers), [(x, 1, 1, Some(Targeting::Last))]);
    assert_eq!(player.game().waves_started(), 1);
}

#[test]
fn speed_pause_and_the_menu_set_the_ticks_in_a_second() {
    let mut player = Player::on(&small_meadow());
    for (key, ticks) in
        [(Key::S, 120), (Key::S, 240), (Key::P, 0), (Key::P, 240), (Key::S, 60), (Key::Escape, 0)]
    {
        player.press(key);
        let before = player.game().ticks();
        player.run_steps(10);
        assert!((player.game().ticks() - before).abs_diff(ticks) <= 1, "{key:?}, for {ticks}");
    }
    player.press_all(&[Key::N, Key::Num1, Key::Escape]);
    assert_eq!((player.game().waves_started(), player.state().selection.held), (0, Held::Nothing));
    assert!(!player.shows("Resume"));
}
