//! Taking moves back.

use super::*;

fn step(who: ActorId, x: i32, y: i32) -> Command {
    Command::Move { who, to: at(x, y) }
}

#[test]
fn in_a_fight_moves_go_back_one_by_one_to_the_very_same_state() {
    let mut quest = TestMap::new(HALL).put("dwarf", 0, 0).put("elf", 0, 2).put("orc", 5, 1).start();
    assert_eq!(quest.refusal(Command::TakeBack), Refusal::NothingToTakeBack);
    let states = [step(FIRST, 1, 0), step(SECOND, 1, 2)].map(|command| {
        let before = quest.state.clone();
        quest.must(command);
        before
    });
    assert!(quest.at(FIRST).is_done);
    for before in states.into_iter().rev() {
        quest.must(Command::TakeBack);
        assert_eq!(quest.state, before);
    }
}

#[test]
fn a_march_goes_back_but_its_round_and_its_dice_stand() {
    let map = TestMap::new(ROOMS).put("dwarf", 0, 0).put("elf", 0, 1).put("orc", 4, 1);
    let mut quest = map.start();
    quest.must(Command::March { who: FIRST, to: at(1, 1) });
    let dice =
        |it: &Quest| (it.round(), it.state.rolls, it.at(FIRST).roll.clone(), it.at(FIRST).steps);
    let after = dice(&quest);
    quest.must(Command::TakeBack);
    assert_eq!([FIRST, SECOND].map(|it| quest.at(it).cell), [at(0, 0), at(0, 1)]);
    assert_eq!(dice(&quest), after);
}

#[test]
fn a_move_that_led_to_anything_stays_and_so_do_those_before_it() {
    let hall = || TestMap::new(HALL).put("dwarf", 0, 0).put("orc", 5, 2);
    let plate = {
        let mut map = hall().put_with("marker", 1, 1, |all| all.id = Some("spot".into()));
        crate::game::testing::add_rules(
            &mut map.0,
            r#"(when: Entered("spot"), then: [StartTimer("t", 9000)])"#,
        );
        map
    };
    let door = Command::Open { who: FIRST, cell: at(1, 0), side: Direction::East };
    let cases = [
        (hall().put("pit-trap", 1, 1), step(FIRST, 1, 1)),
        (hall().put("spikes", 1, 1), step(FIRST, 1, 1)),
        (hall().put("treasure", 1, 1), step(FIRST, 1, 1)),
        (plate, step(FIRST, 1, 1)),
        (TestMap::new(ROOMS).put("dwarf", 0, 0).put("orc", 4, 1), door),
        (hall(), Command::EndTurn(FIRST)),
    ];
    for (index, (map, command)) in cases.into_iter().enumerate() {
        let mut quest = map.start();
        quest.must(step(FIRST, 1, 0));
        assert!(quest.validate(Command::TakeBack).is_ok(), "{index}");
        quest.must(command);
        assert_eq!(quest.refusal(Command::TakeBack), Refusal::NothingToTakeBack, "{index}");
    }
}

#[test]
fn a_march_that_shows_new_ground_stays() {
    let mut quest = TestMap::corridor(20).put("dwarf", 0, 0).put("orc", 19, 0).start();
    quest.must(Command::March { who: FIRST, to: at(1, 0) });
    assert_eq!(quest.refusal(Command::TakeBack), Refusal::NothingToTakeBack);
}
