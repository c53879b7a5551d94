//! Tower defense by fingers alone.

use super::*;
use crate::app::test_touch::TOUCH_SCREENS;
use crate::game::defense::Command;
use crate::game::defense::data::Targeting;

impl Player {
    fn touch_cell(&mut self, x: i32, y: i32) -> &mut Self {
        self.touch_at(self.place_of(x, y, 0.0))
    }

    fn touch_first_tower_type(&mut self) -> &mut Self {
        let name = self.game().config().towers[0].title();
        self.touch(&name)
    }
}

#[test]
fn a_game_is_won_by_taps_on_every_screen() {
    for size in TOUCH_SCREENS {
        let mut dungeon = small_meadow();
        dungeon.defense_mut().cash = Some(1000);
        let mut player = Player::on(&dungeon);
        player.on_touch_screen(size).touch("See the whole way").assert_fits();
        player.touch("What comes next").assert_fits().touch("What comes next");
        assert!(player.touch_first_tower_type().assert_fits().shows("Tap free ground"));
        player.touch_cell(3, 0).touch_cell(2, 0).assert_fits();
        assert!(player.towers().is_empty());
        player.touch_cell(2, 0).touch_cell(4, 0).touch("Build").touch_cell(1, 0).touch_cell(1, 0);
        assert_eq!(player.towers().len(), 3, "on {size}");

        player.touch("Let go").touch_cell(1, 0).assert_fits().touch("Sell for");
        player.touch_cell(2, 0).touch("Upgrade for").touch("First").assert_fits();
        let tower = player.game().tower(Cell::new(2, 0)).unwrap();
        assert_eq!(
            (tower.level, tower.targeting, player.towers().len()),
            (1, Some(Targeting::Last), 2)
        );
        player.touch("Let go").touch("Start the first wave").touch("Pause").assert_fits();
        player.touch("1×").touch("2×").touch("Paused").wait_for("Victory").assert_fits();
        player.touch("Watch the replay").assert_fits();
    }
}

#[test]
fn no_drag_pinch_or_long_press_builds() {
    let mut player = Player::on(&small_meadow());
    player.on_touch_screen(TOUCH_SCREENS[0]).touch_first_tower_type().touch_cell(2, 0);
    let [ghost, other] = [2, 5].map(|x| player.place_of(x, 0, 0.0));
    player.pinch(ghost, other, other).swipe(ghost, other).swipe(other, ghost);
    player.hold(ghost).finger_move(0, other, other).finger_up(0, other, other).settle();
    assert!(player.towers().is_empty());
    // The long press has slid the ghost.
    assert_eq!(player.touch_cell(5, 0).towers(), [(5, 0)]);
}

#[test]
fn the_first_tap_on_a_far_map_zooms_in_and_the_second_builds_there() {
    let mut player = Player::on(&meadow(40, 9, WaveGroup::new("goblin", 2)));
    player.on_touch_screen(TOUCH_SCREENS[1]).touch_first_tower_type();
    let (at, far) = (player.place_of(20, 2, 0.0), player.state().viewport.scale());
    assert!(player.touch_at(at).state().viewport.scale() > 2.0 * far);
    assert_eq!(player.touch_at(at).towers(), [(20, 2)]);
}

#[test]
fn the_storey_buttons_stay_clear_of_a_tower_s_card() {
    for size in TOUCH_SCREENS {
        let mut player = Player::on(&storeys::decked([(6, 0)]));
        player.on_touch_screen(size).touch("See the whole way").touch_first_tower_type();
        assert!(player.touch_cell(2, 2).touch_cell(2, 2).touch_cell(2, 2).shows("Sell for"));
        let before = player.assert_fits().state().cutaway;
        assert_ne!(player.touch("Show a storey less").state().cutaway, before);
    }
}

#[test]
fn the_hero_a_spell_a_flag_and_a_fork_are_tapped_on_every_screen() {
    for size in TOUCH_SCREENS {
        let mut dungeon = field("goblin-king", 1);
        dungeon.defense_mut().waves[0].groups[0].toughness = 1000;
        let mut player = Player::on(&dungeon);
        player.on_touch_screen(size).touch("See the whole way").assert_fits();
        assert_eq!(player.touch("Warden").assert_fits().touch_cell(9, 1).hero_post(), (9, 1));
        let cell = Cell::new(3, 1);
        player.state_mut().command(Command::Build { cell, tower_type: 5 });
        player.touch_cell(3, 1).assert_fits().touch("Flag").assert_fits().touch_cell(2, 1);
        assert_eq!(player.game().tower(cell).unwrap().post, Some(Cell::new(2, 1)), "on {size}");

        player.touch("Upgrade for").touch("Upgrade for").assert_fits().touch("Berserkers for");
        assert!(player.game().tower(cell).unwrap().level == 2 && player.shows("Tap again"));
        assert_eq!(player.touch("Berserkers for").game().tower(cell).unwrap().level, 4);

        player.touch("Let go").touch("Start the first wave").run_steps(40);
        assert!(player.touch("Pause").assert_fits().shows("Phase 1 of 3"));
        player.touch("Firefall").assert_fits().touch_cell(5, 2);
        assert_eq!(player.game().casts().count(), 1, "on {size}");
        player.touch("Paused");
        let boss = player.state().labels.bodies[0].rect(&player.state().viewport).center();
        let held = player.touch_at(boss).assert_fits().held();
        assert!(player.shows("At 70% health"), "{held:?} at {boss} on {size}");
    }
}

#[test]
fn six_towers_are_in_view_and_each_card_of_forks_fits_on_the_least_screens() {
    for (size, tower_type) in
        TOUCH_SCREENS[2..4].iter().flat_map(|&it| (0..6).map(move |n| (it, n)))
    {
        let (mut player, cell) = (Player::on(&small_meadow()), Cell::new(2, 0));
        player.on_touch_screen(size);
        let shop = crate::app::play::hud::panel_rect(&player.ctx, "shop").unwrap();
        assert!(shop.contains_rect(player.button_rect("Barracks")));
        player.state_mut().command(Command::Build { cell, tower_type });
        player.press(Key::Tab).assert_fits().press_all(&[Key::U, Key::U]).assert_fits();
    }
}
