//! The shop, the towers' cards and the status panel.

use super::*;
use crate::dungeon::Difficulty;
use crate::game::defense::data::Variant;

#[test]
fn the_shop_has_only_what_the_map_offers_and_its_keys_count_that() {
    let mut dungeon = small_meadow();
    dungeon.defense_mut().offered.towers = Some(vec!["frost".into(), "barracks".into()]);
    dungeon.defense_mut().offered.spells = Some(vec!["militia".into()]);
    let mut player = Player::on(&dungeon);
    assert!(["Archer", "Firefall", "Warden"].iter().all(|it| !player.shows(it)));
    assert_eq!(player.press(Key::Num2).held(), Held::TowerType(5));
    assert_eq!(player.press(Key::Q).held(), Held::Spell(1));
}

#[test]
fn the_last_level_offers_both_forks_and_previews_the_one_pointed_at() {
    let mut player = Player::on(&field("goblin", 2));
    player.press(Key::Num1).click_cell(2, 0).click_cell(4, 0);
    assert!(player.press_all(&[Key::Tab, Key::U, Key::U, Key::U]).shows("Choose one of"));
    for words in ["Sniper for 200", "Volley for 200", "Three arrows", "Targets 3", "Sees hidden"] {
        assert!(player.shows(words), "{words}");
    }
    let (sniper, volley) = (player.button_rect("Sniper"), player.button_rect("Volley"));
    assert!(sniper.y_range() == volley.y_range() && sniper.right() <= volley.left());
    player.hover_at(volley.center());
    assert_eq!(player.settle().state().selection.fork, Some(4));
    assert!(player.choose("Sniper for").shows("Level 4 of 4") && !player.shows("Volley"));
    player.press_all(&[Key::Tab, Key::U, Key::U, Key::K]);
    assert_eq!(Vec::from_iter(player.game().towers().map(|it| it.level)), [3, 4]);
}

#[test]
fn every_fork_of_every_tower_has_a_card() {
    let config = small_meadow().defense_config();
    for (tower, key) in config.towers.iter().zip(1..) {
        for (fork, fork_key) in tower.forks.iter().zip([Key::J, Key::K]) {
            let mut player = Player::on(&small_meadow());
            player.press(Key::from_name(&key.to_string()).unwrap()).click_cell(2, 0);
            player.press_all(&[Key::Tab, Key::U, Key::U, fork_key]);
            assert!(player.shows(&fork.about) && player.shows("Level 4"), "{}", fork.name);
        }
    }
}

#[test]
fn a_card_says_that_selling_is_free_and_later_what_the_tower_has_done() {
    let mut player = Player::on(&meadow(7, 3, WaveGroup::new("goblin", 5)));
    player.press(Key::Num1).click_cell(2, 0).press_all(&[Key::Tab, Key::U]);
    assert!(player.shows("Selling is free") && player.shows("Sell for 110"));
    assert!(player.shows("Piercing damage") && player.shows("Hits flyers"));
    player.press(Key::N).wait_for("1 kill, 10 damage");
    assert!(!player.shows("Selling is free") && player.shows("Sell for 77"));
}

#[test]
fn a_haystack_has_no_target_rule() {
    let mut dungeon = small_meadow();
    let towers = &crate::app::test_window::shipped("tourney-field.ron").defense().towers.clone();
    dungeon.defense_mut().towers.extend(towers.iter().filter(|it| it.name == "haystack").cloned());
    let mut player = Player::on(&dungeon);
    assert!(player.pick("Haystack").click_cell(2, 0).press(Key::Tab).shows("Sell for"));
    assert!(!player.shows("Strongest") && !player.shows("Range"));
}

#[test]
fn an_endless_game_shows_its_difficulty_its_score_and_its_growing_mobs() {
    let mut dungeon = meadow(7, 3, WaveGroup { toughness: 200, ..WaveGroup::new("goblin", 1) });
    dungeon.defense_mut().hard = Some(150);
    let setup = Setup { difficulty: Difficulty::Hard, variant: Variant::Endless };
    let mut player = Player::with_setup(&dungeon, setup);
    assert!(player.shows("Hard · Endless · Score 0") && player.shows("30 health"));
    assert!(player.defend().shows("Wave: 1") && !player.shows("Wave: 1/"));
    assert!(player.shows("33 health"));
    player.wait_for("Score 1");
}
