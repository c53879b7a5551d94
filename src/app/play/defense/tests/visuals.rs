use super::super::effects::{Amount, Effects};
use super::super::labels::Labels;
use super::super::{DrawContext, figures, towers};
use super::*;
use crate::app::animation::lights::Lights;
use crate::app::test_window::stand_in;
use crate::game::defense::Command;
use crate::grid::{Area, Direction};
use crate::render::{Renderer, Stage};

#[test]
fn a_mob_flinches_when_it_is_hit_and_its_reward_floats_up_and_goes() {
    let mut player = Player::on(&meadow(7, 3, WaveGroup::new("goblin", 1)));
    player.defend();
    player.wait_until(|it| {
        it.game().mobs().any(|mob| it.state().effects.flinch_of(Combatant::Mob(mob.id)).is_some())
    });
    player.wait_until(|player| player.game().kills() == 1);
    assert!(player.state().effects.floaters.iter().any(|it| it.amount == Amount::Cash(6)));
    player.run_steps(15);
    assert!(player.state().effects.floaters.is_empty());
}

#[test]
fn a_tower_faces_its_aim() {
    let cell = Cell::new(5, 5);
    for side in Direction::ALL {
        let aim = cell.steps(side, 3).steps(side.turned(1), 2);
        assert_eq!(towers::facing(cell, aim.into()), side);
    }
}

#[test]
fn of_ten_thousand_mobs_only_a_few_in_each_cell_in_view_are_drawn() {
    let horde = WaveGroup { interval: 0, ..WaveGroup::new("goblin", 10_000) };
    let mut game = Defense::new(&meadow(40, 3, horde), 1).unwrap();
    game.apply(Command::CallWave).unwrap();
    game.tick();
    assert_eq!(game.mobs().len(), 10_000);
    let drawn = |from: i32| {
        let in_view = Area::spanning(Cell::new(from, 0), Cell::new(39, 2));
        let mut context = DrawContext { game: &game, renderer: &mut Renderer::new(), in_view };
        let mut stage = Stage::new(game.dungeon());
        let (labels, lights) = (&mut Labels::default(), &mut Lights::default());
        figures::add_mobs(&mut stage, &mut context, labels, lights, &Effects::default());
        stage.figures().len()
    };
    assert_eq!((drawn(0), drawn(5)), (4, 0));
}

#[test]
fn mobs_walk_and_are_hit_and_towers_strike_in_their_own_clips() {
    let mut dungeon = meadow(7, 3, WaveGroup::new("goblin", 1));
    let tower = dungeon.defense_config().towers[0].levels[0].look.clone();
    stand_in(&mut dungeon, &["goblin", &tower]);
    let (mut player, mut seen) = (Player::on(&dungeon), std::collections::BTreeSet::new());
    player.defend();
    for _ in 0..60 {
        let (game, effects) = (player.game(), &player.state().effects);
        let in_view = game.dungeon().grid().area();
        let mut context = DrawContext { game, renderer: &mut Renderer::new(), in_view };
        let mut stage = Stage::new(game.dungeon());
        let (labels, lights) = (&mut Labels::default(), &mut Lights::default());
        figures::add_mobs(&mut stage, &mut context, labels, lights, effects);
        towers::add(&mut stage, &mut context, labels, effects);
        let playing = |it: &crate::render::Figure| {
            Some((it.kind.name() == "goblin", it.playing.clone()?.state.into_owned()))
        };
        seen.extend(stage.figures().iter().filter_map(playing));
        player.step();
    }
    assert_eq!(
        Vec::from_iter(seen.iter().map(|it| (it.0, &*it.1))),
        [(false, "strike"), (true, "hit"), (true, "walk")]
    );
}
