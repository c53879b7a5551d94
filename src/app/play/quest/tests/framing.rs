//! The camera, and the boxes among the actors.

use egui::Rect;

use super::*;
use crate::app::play::quest::boxes;
use crate::app::play::quest::poses::ActorPoses;
use crate::game::quest::data::RoomText;
use crate::game::quest::{Bot, Team};

impl Player {
    /// At 1280×720, in a hall of `width` by `depth` with a door in its west wall, and the party outside.
    fn at_hall(width: usize, depth: usize, monsters: &[(&str, i32, i32)]) -> Self {
        let wall = "+-".repeat(width + 2) + "+";
        let row =
            |y| format!("|. .{}{}|", if y == 1 { 'D' } else { '|' }, vec!["."; width].join(" "));
        let gap = format!("+   +{}+", " ".repeat(2 * width - 1));
        let rows =
            (0..depth).flat_map(|y| [row(y), if y + 1 < depth { &gap } else { &wall }.clone()]);
        let lines = Vec::from_iter([wall.clone()].into_iter().chain(rows));
        let mut dungeon = Dungeon::new(sketch(&Vec::from_iter(lines.iter().map(String::as_str))));
        let party = [("barbarian", 1, 1), ("dwarf", 1, 2), ("elf", 1, 0), ("wizard", 0, 1)];
        for &(name, x, y) in party.iter().chain(monsters).chain(&[("stairs-down", 0, 0)]) {
            assert!(dungeon.grid_mut().place(Cell::new(x, y), Zone::Center, kind(name)));
        }
        dungeon.set_mode(Mode::Quest);
        let entering = "A long hall, and the guards at their dinner.\n\nThey look up.".into();
        let text = RoomText { entering, ..RoomText::new(Cell::new(3, 1)) };
        dungeon.quest_mut().rooms.push(text);
        let mut player = Self::before(&dungeon);
        player.set_size(vec2(1280.0, 720.0));
        player.settle().press(Key::Enter).press(Key::H).press(Key::ArrowRight).run_steps(20);
        assert!(!player.quest().is_calm());
        player
    }

    fn actor_rects(&self) -> Vec<Rect> {
        let screen = self.screen();
        screen.shown_rects(&ActorPoses::of(&screen.animator, &mut Default::default()))
    }

    /// Lets the bot fight, while the mouse points at a monster. `check` sees each frame of the fight.
    fn watch_a_fight(&mut self, mut check: impl FnMut(&Self)) {
        let mut bot = Bot::default();
        for frame in 0..4000 {
            if self.screen().animator.is_calm || self.quest().outcome().is_some() {
                return;
            }
            let is_foe = |it: &&Actor| it.team == Team::Monster && it.is_on_board();
            if let Some(foe) = self.quest().actors().find(is_foe) {
                self.hover_at(self.screen().viewport.to_screen(Point::above(foe.cell, 14.0)));
            }
            if self.screen().is_ready() && frame % 5 == 4 {
                let command = crate::game::Player::command(&mut bot, self.quest()).unwrap();
                self.screen_mut().command(command);
            }
            self.step();
            check(self);
        }
        panic!("the fight never ends");
    }
}

#[test]
fn no_box_covers_an_actor_in_a_fight_at_1280_by_720() {
    let monsters =
        [("goblin-king", 8, 0), ("orc", 4, 4), ("zombie", 8, 5), ("goblin-archer", 3, 5)];
    let mut player = Player::at_hall(7, 6, &monsters);
    let (mut seen, mut covering) = (std::collections::HashSet::new(), Vec::new());
    player.watch_a_fight(|player| {
        let (actors, boxes) = (player.actor_rects(), boxes::shown(&player.ctx));
        let covers = |rect: &Rect| actors.iter().any(|it| it.shrink(1.0).intersects(*rect));
        let is_moving = |rect: &Rect| {
            player
                .screen()
                .camera
                .at_rest(&player.screen().viewport, *rect)
                .center()
                .distance(rect.center())
                > 4.0
        };
        let now = Vec::from_iter(boxes.iter().filter(|it| covers(&it.1)).copied());
        // A box is placed by the size that it had a frame ago, and the camera takes a moment.
        let lasting = now.iter().find(|it| covering.contains(&it.0) && !is_moving(&it.1));
        assert_eq!(lasting, None, "over one of {actors:?}");
        covering = now.iter().map(|it| it.0).collect();
        seen.extend(boxes.iter().map(|it| it.0));
    });
    for name in ["hint", "told", "tray", "aim", "log", "party", "threats"] {
        assert!(seen.contains(&egui::Id::new(name)), "{name} was never shown");
    }
}

#[test]
fn the_camera_is_still_while_the_whole_fight_is_in_view() {
    let mut player = Player::at_hall(3, 3, &[("mummy", 4, 0), ("zombie", 4, 2)]);
    let view = |player: &Player| {
        (player.screen().viewport.camera.focus(), player.screen().viewport.scale())
    };
    let (first, round) = (view(&player), player.quest().round());
    player.watch_a_fight(|it| assert!(it.screen().animator.is_calm || view(it) == first));
    assert!(player.quest().round() > round);
}

#[test]
fn plus_zooms_again_after_it_was_released_as_another_key() {
    let mut player = Player::at_hall(11, 8, &[("zombie", 12, 7), ("zombie", 2, 7)]);
    let event = |key, pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    };
    for _ in 0..2 {
        let before = player.screen().viewport.scale();
        player.send([event(Key::Plus, true), event(Key::Equals, false)]);
        assert!(player.screen().viewport.scale() > before);
    }
}

#[test]
fn the_camera_draws_back_for_a_wide_fight_but_leaves_the_player_s_zoom_alone() {
    let mut player = Player::at_hall(11, 8, &[("zombie", 12, 7), ("zombie", 2, 7)]);
    let screen = player.ctx.content_rect();
    assert!(player.screen().viewport.scale() < 2.0);
    assert!(player.actor_rects().iter().all(|&it| screen.contains_rect(it)));
    let scale = player.press(Key::Plus).press(Key::Plus).screen().viewport.scale();
    player.press(Key::E).run_steps(20);
    assert!(scale >= 2.0 && player.screen().viewport.scale() == scale);
    assert!(screen.contains_rect(player.actor_rects()[1]), "the dwarf acts");
}
