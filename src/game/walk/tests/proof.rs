use super::*;
use crate::check::{Finding, check};
use crate::file::AssetSource;
use crate::game::play_out;

const WIN: &str = r#"(when: Entered("exit"), then: [Win]),"#;

fn verdicts(dungeon: &Dungeon) -> Vec<Finding> {
    let is_own =
        |it: &Finding| ["unwinnable", "dead-end", "rule-loop", "unproved"].contains(&it.lint());
    check(dungeon).into_iter().filter(is_own).collect()
}

fn lints(dungeon: &Dungeon) -> Vec<&'static str> {
    verdicts(dungeon).iter().map(Finding::lint).collect()
}

fn bot_s_outcome(dungeon: &Dungeon) -> Outcome {
    let mut walk = Walk::new(dungeon).unwrap();
    let mut bot = Bot::solving(&walk).unwrap();
    play_out(&mut walk, &mut bot)
}

#[test]
fn a_sound_puzzle_has_no_finding_and_the_bot_wins_it() {
    assert_eq!(check(&gatehouse(EXAMPLE)), []);
    assert_eq!(bot_s_outcome(&gatehouse(EXAMPLE)), Outcome::Won);
}

#[test]
fn the_bot_takes_no_short_cut_that_hurts_unless_it_is_the_only_way() {
    let short_cut = r#"(when: Used("lever"), then: [Hurt(1), Teleport("exit")]),"#;
    for (other, wounds) in [(r#"(when: Entered("plate"), then: [Open("gate")])"#, 0), ("", 1)] {
        let barred = r#"(when: Started, then: [Close("gate")]),"#;
        let mut walk =
            Walk::new(&gatehouse(&format!("{WIN} {barred} {short_cut} {other}"))).unwrap();
        let mut bot = Bot::solving(&walk).unwrap();
        assert_eq!(play_out(&mut walk, &mut bot), Outcome::Won);
        assert_eq!(walk.health().map(|it| it.most - it.left), Some(wounds));
    }
}

#[test]
fn a_gate_that_opens_only_from_behind_cannot_be_won() {
    let dungeon = gatehouse(r#"(when: Entered("exit"), then: [Open("gate"), Win])"#);
    let found = verdicts(&dungeon);
    assert_eq!((found.len(), found[0].lint(), found[0].cell()), (1, "unwinnable", at(4)));
}

#[test]
fn the_steps_to_a_dead_end_are_replayed() {
    let dungeon = gatehouse(&format!(
        r#"{WIN} (when: Used("lever"), only_if: [Not(Flag("jammed"))], then: [Open("gate")]),
        (when: Entered("plate"), then: [Set("jammed")])"#
    ));
    let found = verdicts(&dungeon);
    assert_eq!((found.len(), found[0].lint()), (1, "dead-end"));
    let mut playback = replay_of(&dungeon, found[0].play().unwrap()).unwrap().play();
    while !playback.is_over() {
        playback.tick();
    }
    assert_eq!((playback.divergence(), place_of(playback.game())), (None, at(2)));
    let mut walk = playback.into_game();
    use_named(&mut walk, "lever");
    assert!(walk.validate(GoTo(at(4))).is_err());
}

#[test]
fn a_boulder_that_is_pushed_away_shuts_no_room_off() {
    let mut dungeon = row(" @ .D. . ");
    named(&mut dungeon, at(1), Zone::Center, "boulder", "rock");
    assert_eq!(check(&dungeon).len(), 1);
    assert_eq!(check(&with_rules(dungeon, r#"(when: Used("rock"), then: [Hide("rock")])"#)), []);
}

#[test]
fn a_lever_behind_its_own_gate_is_named_and_its_rooms_are_not() {
    let mut dungeon = row(" @ . . . ");
    named(&mut dungeon, at(1), Zone::West, "door", "gate");
    named(&mut dungeon, at(3), Zone::Center, "lever", "lever");
    let found = check(&with_rules(dungeon, r#"(when: Used("lever"), then: [Open("gate")])"#));
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| (it.lint(), it.cell()))),
        [("lever-behind-gate", at(3))]
    );
}

#[test]
fn with_no_start_the_lints_set_out_where_the_hero_does() {
    let mut dungeon = row(" . . . . . . . . ");
    named(&mut dungeon, at(0), Zone::Center, "lever", "lever");
    named(&mut dungeon, at(4), Zone::West, "door", "gate");
    put(&mut dungeon, at(5), Zone::Center, thing("monk", |all| all.text = Some("Peace.".into())));
    let dungeon = with_rules(dungeon, r#"(when: Used("lever"), then: [Open("gate")])"#);
    assert!(place_of(&Walk::new(&dungeon).unwrap()).x >= 4);
    assert_eq!(check(&dungeon)[0].lint(), "lever-behind-gate");
}

#[test]
fn stairs_with_no_way_back_are_a_dead_end_in_both_levels() {
    let mut inn = row(" . @ . ");
    put(&mut inn, at(0), Zone::Center, stairs("down", to(Some("cellar.ron"), None)));
    named(&mut inn, at(2), Zone::Top, "marker", "exit");
    let mut cellar = row(" . @ ");
    cellar.set_first_level(Some("inn.ron".into()));
    let assets = AssetSource::memory([
        ("inn.ron", with_rules(inn, WIN).to_text()),
        ("cellar.ron", cellar.to_text()),
    ]);
    for (name, cell) in [("inn.ron", at(0)), ("cellar.ron", at(1))] {
        let found = verdicts(&Dungeon::load_from(&assets, name).unwrap());
        assert_eq!((found.len(), found[0].lint(), found[0].cell()), (1, "dead-end", cell));
        assert!(found[0].message().contains("for cellar.ron"), "{}", found[0]);
    }
}

#[test]
fn losing_is_no_dead_end() {
    assert_eq!(
        lints(&gatehouse(&format!(r#"{WIN} (when: Used("lever"), then: [Lose])"#))),
        [""; 0]
    );
}

#[test]
fn a_timed_gate_is_tried_at_the_hero_s_speed() {
    let timed = |milliseconds| {
        gatehouse(&format!(
            r#"{WIN} (when: Used("lever"), then: [Open("gate"), StartTimer("t", {milliseconds})]),
            (when: Timer("t"), then: [Close("gate")])"#
        ))
    };
    assert_eq!((lints(&timed(1000)), lints(&timed(100))), (vec![], vec!["unproved"]));
}

#[test]
fn a_counter_is_proved_up_to_its_limit_and_no_further() {
    let counting = |least| {
        gatehouse(&format!(
            r#"{WIN} (when: Used("lever"), then: [Count("n", 100)]),
            (when: Used("lever"), only_if: [AtLeast("n", {least})], then: [Open("gate")])"#
        ))
    };
    assert_eq!((lints(&counting(1023)), lints(&counting(1024))), (vec![], vec!["unwinnable"]));
    assert_eq!(bot_s_outcome(&counting(1023)), Outcome::Won);
}

#[test]
fn endless_rules_are_found_in_every_game() {
    let mut dungeon = gatehouse(
        r#"(when: Used("lever"), then: [Open("gate")]), (when: Opened("gate"), then: [Close("gate")]),
        (when: Closed("gate"), then: [Open("gate")])"#,
    );
    for &mode in Mode::ALL {
        dungeon.set_mode(mode);
        assert_eq!(lints(&dungeon), ["rule-loop"], "{mode:?}");
    }
}

#[test]
fn a_win_that_nothing_allows_is_found_in_every_game() {
    for (flag, expected) in [("pulled", &[][..]), ("other", &["unwinnable"])] {
        let mut dungeon = gatehouse(&format!(
            r#"(when: Used("lever"), then: [Set("pulled")]), (when: Entered("exit"), only_if: [Flag("{flag}")], then: [Win])"#
        ));
        for &mode in Mode::ALL {
            dungeon.set_mode(mode);
            assert_eq!(lints(&dungeon), expected, "{mode:?}");
        }
    }
}

#[test]
fn past_its_limit_the_search_claims_nothing() {
    let rule = |nth| {
        format!(r#"(when: Used("lever"), only_if: [Flag("{nth}")], then: [Set("done {nth}")]),"#)
    };
    assert_eq!(lints(&gatehouse(&(String::from_iter((0..40).map(rule)) + WIN))), ["unproved"]);
}

#[test]
fn the_proof_holds_across_levels_from_any_of_them() {
    for has_way_back in [true, false] {
        let mut inn = row(" . @ . . ");
        put(&mut inn, at(0), Zone::Center, stairs("down", to(Some("cellar.ron"), Some("up"))));
        put(&mut inn, at(3), Zone::West, locked("door", "ring"));
        named(&mut inn, at(3), Zone::Top, "marker", "exit");
        let mut cellar = row(" . @ . ");
        let back = if has_way_back {
            stairs("up", to(Some("inn.ron"), Some("down")))
        } else {
            marker("up")
        };
        put(&mut cellar, at(0), Zone::Center, back);
        put(&mut cellar, at(2), Zone::Center, kind("ring"));
        cellar.set_first_level(Some("inn.ron".into()));
        let files = [("inn.ron", with_rules(inn, WIN).to_text()), ("cellar.ron", cellar.to_text())];
        let assets = AssetSource::memory(files);
        for name in ["inn.ron", "cellar.ron"] {
            let found = check(&Dungeon::load_from(&assets, name).unwrap());
            let expected = if has_way_back { &[][..] } else { &["unwinnable"] };
            assert_eq!(Vec::from_iter(found.iter().map(Finding::lint)), expected, "{name}");
        }
        if has_way_back {
            assert_eq!(
                bot_s_outcome(&Dungeon::load_from(&assets, "inn.ron").unwrap()),
                Outcome::Won
            );
        }
    }
}
