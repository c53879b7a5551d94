//! Difficulties, variants, offers and margins.

use std::ops::ControlFlow;

use super::*;
use crate::dungeon::Difficulty;
use crate::game::defense::data::{Challenge, Offer, Variant};
use crate::game::play_out;

fn map(waves: &[WaveGroup]) -> Dungeon {
    let mut dungeon = routed(field(14, 5), &[(0, 2), (13, 2)]);
    dungeon.defense_mut().waves = waves.iter().map(|it| Wave::new(vec![it.clone()])).collect();
    dungeon
}

fn of_variant(dungeon: &Dungeon, variant: Variant) -> Defense {
    Defense::with_setup(dungeon, Setup { variant, ..Setup::default() }, 1).unwrap()
}

#[test]
fn a_difficulty_scales_health_and_brings_its_own_groups() {
    let mut dungeon = map(&[group("goblin", 1, 0, 1000)]);
    let settings = dungeon.defense_mut();
    (settings.easy, settings.hard) = (Some(50), Some(150));
    settings.waves[0]
        .groups
        .push(WaveGroup { from: Some(Difficulty::Hard), ..group("rat", 1, 0, 100) });
    let healths = |&difficulty: &Difficulty| {
        let mut game =
            Defense::with_setup(&dungeon, difficulty.into(), 1).unwrap().restart(2).unwrap();
        game.call().run(1);
        Vec::from_iter(game.mobs().map(|it| it.health))
    };
    assert_eq!(
        Vec::from_iter(Difficulty::ALL.iter().map(healths)),
        [vec![50], vec![100], vec![150, 6]]
    );
}

#[test]
fn an_endless_game_goes_on_until_it_is_lost_and_counts_only_waves_that_are_gone() {
    let dungeon = map(&[group("goblin", 5, 500, 100), group("wolf", 5, 500, 100)]);
    let mut game = of_variant(&dungeon, Variant::Endless);
    let mut hasty = game.clone();
    assert_eq!(play_out(&mut game, &mut Bot::new(1)), Outcome::Lost);
    assert!(game.waves_cleared() > 20 && game.waves_cleared() < game.waves_started());
    (0..200).for_each(|_| _ = hasty.call());
    hasty.finish();
    assert!(hasty.waves_cleared() < 3 && hasty.wave_count().is_none());
}

#[test]
fn a_map_offers_what_it_names_and_its_challenge_narrows_that() {
    let mut dungeon = map(&one_goblin());
    let names = |all: &[&str]| Some(all.iter().map(|&it| it.to_owned()).collect());
    let settings = dungeon.defense_mut();
    settings.offered.towers = names(&["Frost", "archer"]);
    let offered = Offer { towers: names(&["frost"]), spells: names(&[]), hero: HeroChoice::Nobody };
    settings.challenge = Some(Challenge { lives: Some(2), offered, ..Challenge::default() });
    let [usual, mut hard] =
        [Variant::Standard, Variant::Challenge].map(|it| of_variant(&dungeon, it));
    let offers =
        |game: &Defense| [ARCHER, CANNON, FROST].map(|it| game.validate(build(1, 0, it)).is_ok());
    assert_eq!(
        (offers(&usual), usual.lives(), usual.hero().is_some()),
        ([true, false, true], 10, true)
    );
    assert_eq!(
        (offers(&hard), hard.lives(), hard.hero().is_some()),
        ([false, false, true], 2, false)
    );
    let cast = Command::Cast { spell: 0, cell: at(1, 1) };
    assert_eq!(hard.call().validate(cast), Err(Refusal::UnknownSpell));
    dungeon.defense_mut().offered.towers = names(&["laser"]);
    let fault = Defense::new(&dungeon, 1).unwrap_err().to_string();
    assert_eq!(fault, r#"the map offers "laser", and no tower has that name"#);
}

fn margins(dungeon: &Dungeon) -> [Margin; 2] {
    let of = |skill| margin(dungeon, Setup::default(), skill, 0..5, || ControlFlow::Continue(()));
    [Skill::Casual, Skill::Good].map(|skill| of(skill).unwrap().unwrap())
}

#[test]
fn twice_the_health_halves_a_margin_and_scaled_waves_get_the_rating_that_was_asked_for() {
    let mut dungeon = map(&[group("goblin", 20, 700, 300), group("orc", 15, 900, 200)]);
    dungeon.defense_mut().cash = Some(400);
    let [casual, good] = margins(&dungeon);
    assert!(Margin::NONE < casual && casual < good && good < Margin::MOST, "{casual:?} {good:?}");
    let mut doubled = dungeon.clone();
    doubled.scale_waves(200);
    assert!((2 * margins(&doubled)[1].0).abs_diff(good.0) <= good.0 / 8);
    for &target in Difficulty::ALL {
        let mut scaled = dungeon.clone();
        scaled.scale_waves(
            scale_for(&dungeon, target, 0..5, || ControlFlow::Continue(())).unwrap().unwrap(),
        );
        let [casual, good] = margins(&scaled);
        assert_eq!(rating(casual, good), Some(target), "{casual:?} {good:?}");
    }
    let cancelled =
        margin(&dungeon, Setup::default(), Skill::Good, 0..5, || ControlFlow::Break(()));
    assert_eq!(cancelled, Ok(None));
}
