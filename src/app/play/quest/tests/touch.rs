//! A quest and its camp by fingers alone.

use super::*;
use crate::app::test_touch::TOUCH_SCREENS;

impl Player {
    /// Drags `point` to the middle, as a player would if a panel covered it, and taps it.
    pub(super) fn touch_point(&mut self, point: Point) -> &mut Self {
        self.run_steps(10);
        let middle = self.ctx.content_rect().center() - vec2(0.0, 40.0);
        let by = middle - self.screen().viewport.to_screen(point);
        if by.length() > 30.0 {
            self.swipe(middle, middle + by);
        }
        self.touch_at(self.screen().viewport.to_screen(point))
    }

    /// Swipes a list until the button with `words` is at its top or as high as it goes, and taps it.
    fn touch_in_list(&mut self, from: &str, words: &str) -> &mut Self {
        let [from, to] = [from, words].map(|it| self.button_rect(it).center());
        let end = from - (to - from);
        let first = from - vec2(0.0, 20.0);
        self.finger_down(0, from, from)
            .finger_move(0, first, first)
            .finger_move(0, end, end)
            .run_steps(3);
        self.finger_up(0, end, end).run_steps(10);
        self.touch(words)
    }

    pub(super) fn touch_the_door_open(&mut self) -> &mut Self {
        let door = Point { x: 3.0, y: 1.5, z: 30.0 };
        assert!(self.touch_point(door).assert_fits().shows("Open the door"));
        self.touch_point(door)
    }
}

#[test]
fn a_campaign_s_quest_is_won_by_taps_on_every_screen() {
    for size in TOUCH_SCREENS {
        let (mut player, _) = campaign::begin();
        player.on_touch_screen(size).assert_fits().touch("Begin with these").touch("Set out");
        player.settle().assert_fits().touch("Begin").touch("Hints").assert_fits();
        assert!(player.shows("Tap the floor"));
        player.touch("4. Wizard").touch("Sheet").assert_fits().touch("Close").touch_the_door_open();
        player.touch("4. Wizard").touch("Spells").assert_fits().touch("Cinder");
        let goblin = player.chest_of("goblin");
        assert!(player.touch_point(goblin).assert_fits().shows("Cast Cinder"));
        assert_eq!(player.quest().kills(), 0);
        player.touch_point(goblin).touch_point(Point::above(Cell::new(6, 2), 0.0));
        player.touch("Confirm").run_steps(20);
        assert!(player.assert_fits().shows("Victory"), "on {size}");
        player.touch("Back to camp").settle();
        (0..4).for_each(|_| _ = player.assert_fits().touch("Learn"));
        if size.x < 800.0 {
            player.touch("Shop").assert_fits();
        }
        assert!(player.touch_in_list("Dwarf's sheet", "Buy Dagger").shows(" 225 gold"));
    }
}

#[test]
fn the_first_tap_shows_the_odds_and_only_a_second_on_the_same_thing_strikes() {
    let mut player = Player::before(&rooms(&[("orc", 3, 1)]));
    player.on_touch_screen(TOUCH_SCREENS[1]).assert_fits().touch("Begin").touch_the_door_open();
    let (orc, hash) = (player.chest_of("orc"), player.quest().state_hash());
    assert!(player.touch_point(orc).assert_fits().shows("75% to wound"));
    assert!(!player.touch_point(Point::above(Cell::new(1, 0), 0.0)).shows("to wound"));
    assert!(player.touch_point(orc).touch("Cancel").shows("End turn"));
    assert_eq!(player.touch_point(orc).quest().state_hash(), hash);
    assert_ne!(player.touch_point(orc).quest().state_hash(), hash);
    let round = player.quest().round();
    assert_eq!(player.touch("End round").quest().round(), round + 1);
}

#[test]
fn the_last_spell_is_swiped_to_and_is_put_away_by_the_button_for_spells() {
    let mut player = Player::before(&rooms(&[("orc", 6, 0)]));
    player.on_touch_screen(TOUCH_SCREENS[2]).assert_fits().touch("Begin").touch("4. Wizard");
    player.touch("Spells").touch_in_list("Hot blood", "Tailwind");
    assert!(player.assert_fits().shows("Tailwind: ") && player.shows("Tap a ringed target"));
    assert!(!player.touch("Spells").shows("Tap a ringed target"));
}

#[test]
fn a_mouse_that_clicks_after_a_tap_gives_its_own_order() {
    let mut player = Player::on(&rooms(&[("orc", 6, 0)]));
    let [tapped, clicked] = [Cell::new(2, 0), Cell::new(2, 2)];
    assert!(player.touch_point(Point::above(tapped, 0.0)).shows("Confirm"));
    let at = player.screen().viewport.to_screen(Point::above(clicked, 0.0));
    player.frame([button(at, true)]).frame([]).frame([button(at, false)]).settle();
    assert_eq!(player.figure("barbarian").cell, clicked);
}
