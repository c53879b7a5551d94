//! What the screen tells of mobs: before they come, and as they act.

use super::super::effects::Amount;
use super::*;
use crate::game::testing::place_named;
use crate::grid::Zone;
use crate::sketch::sketch;

impl Player {
    fn floats(&self, word: &str) -> bool {
        let mut floaters = self.state().effects.floaters.iter();
        floaters.any(|it| matches!(it.amount, Amount::Word(said, _) if said == word))
    }

    fn has_badge(&self, name: &str) -> bool {
        self.state().labels.bars.iter().flat_map(|it| &it.conditions).any(|it| it.name == name)
    }
}

fn against(kind: &str) -> Player {
    let mut player = Player::on(&meadow(14, 3, WaveGroup::new(kind, 1)));
    player.press(Key::N);
    player
}

#[test]
fn healing_shielding_hiding_and_splitting_are_each_named() {
    against("shaman").wait_until(|it| it.floats("Heals"));
    against("shield-bearer")
        .wait_until(|it| it.state().labels.bars.iter().any(|it| it.shield > 0.0));
    against("shade").wait_until(|it| it.has_badge("Hidden"));
    against("slime").defend().wait_until(|it| it.floats("Splits"));
}

#[test]
fn a_warning_fills_a_circle_of_its_radius_and_the_silenced_tower_counts_down() {
    let mut player = against("witch");
    player.wait_until(|it| it.captions() == ["Silencing towers"]);
    let circle = |it: &Player| it.state().labels.circles.first().map(|it| (it.radius, it.progress));
    let (radius, early) = circle(&player).unwrap();
    assert!(radius == 2.2 && circle(player.settle()).unwrap().1 > early);
    let cell = player.game().mobs().next().unwrap().position.cell().offset(0, -1);
    player.state_mut().command(crate::game::defense::Command::Build { cell, tower_type: 0 });
    player.wait_until(|it| it.captions().iter().any(|it| it.ends_with(" 3")));
}

#[test]
fn a_troll_is_seen_to_batter_a_door_and_to_break_it() {
    let mut dungeon = meadow(5, 1, WaveGroup::new("troll", 1));
    *dungeon.grid_mut() = sketch(&["", " , , , , ,", "   - - -", " , , , , ,", ""]);
    place_named(&mut dungeon, (Cell::new(2, 0), Zone::West), ("door", "door"), |it| {
        it.lock = Some("key".into())
    });
    let mut player = Player::on(&dungeon);
    player.press(Key::N).wait_until(|it| it.captions() == ["Breaking the door"]);
    player.wait_until(|it| it.floats("The door breaks"));
}

#[test]
fn a_boss_has_a_bar_and_each_phase_a_banner() {
    let king = WaveGroup { toughness: 10, ..WaveGroup::new("goblin-king", 1) };
    let mut player = Player::on(&meadow(14, 3, king));
    assert!(player.shows("A boss is coming") && player.defend().shows("Phase 1 of 3"));
    for phase in ["To me!", "Run for it"] {
        player.wait_until(|it| {
            it.state().effects.banner.as_ref().is_some_and(|it| it.title == phase)
        });
        assert!(player.shows(phase));
    }
}

#[test]
fn pointing_at_a_mob_shows_its_card_and_a_click_keeps_it() {
    let mut player = against("shellback");
    player.run_steps(30);
    player.press(Key::P);
    let mob = player.state().labels.bodies[0].rect(&player.state().viewport).center();
    let has_card =
        |it: &Player| it.shows("30 of 30") && it.shows("Takes 95% less piercing damage.");
    assert!(!has_card(&player));
    player.hover_at(mob);
    assert!(has_card(player.settle()) && !has_card(player.point_at(10, 0)));
    assert!(has_card(player.drag(&[mob]).point_at(10, 0)));
    assert!(!has_card(player.press(Key::Escape)));
}

#[test]
fn a_kind_is_announced_once_before_it_first_comes() {
    let mut dungeon = meadow(14, 3, WaveGroup::new("goblin", 1));
    dungeon.defense_mut().waves.extend(vec![Wave::new(vec![WaveGroup::new("shaman", 1)]); 2]);
    let mut player = Player::on(&dungeon);
    assert!(!player.shows("New:"));
    assert_eq!(player.press(Key::N).wait_for("New: Shaman").game().waves_started(), 1);
    player.wait_until(|it| !it.shows("New:"));
    assert!(!player.press(Key::N).shows("New:") && !player.press(Key::N).shows("New:"));
}

#[test]
fn each_entrance_counts_the_mobs_that_will_come_through_it() {
    let mut dungeon = meadow(7, 3, WaveGroup::new("goblin", 5));
    dungeon.routes_mut().push(Route::new("north", vec![Cell::new(3, 0), Cell::new(6, 1)]));
    let wolves = WaveGroup { route: Some("north".into()), ..WaveGroup::new("wolf", 4) };
    dungeon.defense_mut().waves[0].groups.push(wolves);
    let mut player = Player::on(&dungeon);
    let signs = [(Cell::new(0, 1), [(0, 3)].into()), (Cell::new(3, 0), [(0, 2), (1, 4)].into())];
    assert_eq!(player.state().ways.entrances, signs.into());
    player.hover_at(player.get_by_label("4 × Wolf").rect().center());
    assert_eq!(player.settle().state().selection.listed, Some(1));
}
