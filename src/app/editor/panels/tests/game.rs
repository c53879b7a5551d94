//! Designing tower defense, and testing it with the bot.

use super::*;
use crate::dungeon::{Difficulty, Mode};
use crate::game::defense::Defense;
use crate::game::defense::data::{Setup, Variant, Wave, WaveGroup};
use crate::game::defense::plugin::DefenseEdit;

impl Window {
    /// The Game tab of a hall with a way along its south side, and `waves` of one group each.
    pub(super) fn of_defense(waves: &[(&str, u32, u32)]) -> Self {
        let mut window = Self::of(hall(&[]), &[(0, 1), (5, 1)]);
        let mut dungeon = window.dungeon().clone();
        let wave = |&(kind, count, toughness): &(&str, u32, u32)| {
            Wave::new(vec![WaveGroup { toughness, interval: 500, ..WaveGroup::new(kind, count) }])
        };
        dungeon.defense_mut().waves = waves.iter().map(wave).collect();
        window.state_mut().document.editor.open(dungeon);
        window.settle().choose("Game").choose("Defense");
        window
    }

    /// The cells that the sidebar washes on the map.
    pub(super) fn filled(&self) -> Vec<Cell> {
        let cell = |mark| if let Mark::Fill(cell) = mark { Some(cell) } else { None };
        self.marks().into_iter().filter_map(cell).collect()
    }

    pub(super) fn finish_playtest(&mut self) -> &mut Self {
        self.until(|it| !it.shows("Cancel"))
    }
}

#[test]
fn cash_lives_plots_and_towers_reach_the_game() {
    let mut window = Window::of_defense(&[]);
    window.set_number("Cash", "250").set_number("Lives", "3");
    assert_eq!(window.steps(), ["Change mode", "Change cash", "Change lives"]);
    window.choose("Use the default lives");
    let open = window.filled().len();
    window.choose("Forbid").point(Tool::Paint, 1, Zone::Top).point(Tool::Paint, 2, Zone::Top);
    window.choose("Allow").point(Tool::Paint, 2, Zone::Top);
    window.choose("Place cannon, level 2").point(Tool::Paint, 4, Zone::Center);
    let game = Defense::new(window.dungeon(), 0).unwrap();
    assert_eq!((game.cash(), game.lives()), (250, 10));
    assert_eq!([1, 2].map(|x| game.is_buildable(Cell::new(x, 0))), [false, true]);
    assert_eq!(game.tower(Cell::new(4, 0)).map(|it| (it.tower_type, it.level)), Some((1, 1)));
    assert_eq!((open, window.filled().len()), (12, 11));
    assert_eq!(window.choose("Waves").command(Command::UseTool(Tool::Select)).filled(), []);
}

#[test]
fn a_change_to_a_default_wave_makes_the_waves_the_map_s_own() {
    let mut window = Window::of_defense(&[]);
    let defaults = window.dungeon().defense_config().waves;
    assert!(window.choose("Waves").choose("Wave 2: strength").shows("the default waves."));
    assert_eq!(window.dungeon().defense().waves, []);
    window.set_number("Count", "7").set_number("Every", "0,25").set_number("After", "2 s");
    window.set_number("Health", "300").choose("By route").choose("North road");
    window.choose("Mob").choose("Ogre").choose("Send it sooner").choose("More mobs");
    let route = Some("North road".to_owned());
    let ogres = WaveGroup::new("ogre", 7);
    let ogres = WaveGroup { interval: 250, delay: 2000, toughness: 300, route, ..ogres };
    let waves = &window.dungeon().defense().waves;
    assert_eq!(waves[0].groups, [ogres, WaveGroup::new("goblin", 5)]);
    assert_eq!((&waves[1], &waves[2..]), (&defaults[0], &defaults[2..]));
    window.choose("Remove these mobs").choose("Duplicate the wave");
    assert!(window.shows("2.  Ogre ×7") && window.dungeon().defense().waves.len() == 11);
    assert!(window.choose("Delete the wave").shows("2.  Goblin ×6"));
    assert_eq!(window.choose("Use the default waves").dungeon().defense().waves, []);
}

#[test]
fn a_playtest_shows_the_win_rate_the_leaks_and_the_heat_until_the_map_changes() {
    let mut window = Window::of_defense(&[("goblin", 2, 100), ("wolf", 3, 100_000)]);
    window.choose("Playtest").click("5").choose("Run a playtest").finish_playtest();
    assert!(window.shows("wins 100%") && window.shows("5 won, 0 lost"));
    assert!(window.shows("Wave 1 never leaks") && !window.shows("has changed"));
    let damage = window.filled();
    let deaths = window.reach("Deaths").filled();
    assert!(!deaths.is_empty() && deaths.len() < damage.len());
    window.command(Command::from(DefenseEdit::Lives(Some(3))));
    assert!(window.shows("has changed"));
    assert!(window.reach("Run a playtest").finish_playtest().shows("wins 0%"));
    window.reach("Wave 2 leaks 3.0 mobs a game").reach("Waves").set_number("Count", "1");
    assert_eq!(window.dungeon().defense().waves[1].groups[0].count, 1);
}

#[test]
fn a_playtest_can_be_cancelled_and_says_why_a_map_cannot_be_played() {
    let mut window = Window::of_defense(&[("goblin", 10_000, 1)]);
    assert!(window.choose("Playtest").choose("100").choose("Run a playtest").shows("of 100"));
    assert!(window.choose("Cancel").shows("Run a playtest") && !window.shows("100 won"));
    window.command(Command::Route(0, crate::edit::RouteEdit::Remove));
    assert!(window.choose("Run a playtest").finish_playtest().shows("needs a route"));
    assert_eq!(window.choose("Draw a route").editor().tool(), Tool::Route);
}

#[test]
fn a_playtest_gives_a_verdict_and_the_waves_are_scaled_in_one_step() {
    let mut window = Window::of_defense(&[("wolf", 4, 100_000)]);
    window.command(DefenseEdit::Lives(Some(1)).into()).command(DefenseEdit::Cash(Some(100)).into());
    window.choose("Playtest").click("5").choose("Run a playtest").finish_playtest();
    assert!(
        window.shows("It is too hard") && window.shows("CASUAL BOT") && window.shows("GOOD BOT")
    );
    let before = window.dungeon().clone();
    window.command(DefenseEdit::ScaleWaves(2).into()).command(Command::Undo);
    assert_eq!(*window.dungeon(), before);
    window.command(Command::Redo).choose("Scale to easy").finish_playtest();
    assert!(
        window.shows("It plays easy") && window.shows("% tougher") && !window.shows("has changed")
    );
    assert_eq!(window.steps()[3..], ["Scale waves"; 2]);
    assert_ne!(window.dungeon().defense().waves[0].groups[0].toughness, 2000);
}

#[test]
fn the_bots_and_test_play_take_the_chosen_difficulty_and_variant() {
    let mut window = Window::of_defense(&[("goblin", 1, 100)]);
    window.command(DefenseEdit::Lives(Some(1)).into()).choose("Waves").choose("More mobs");
    window.set_number("Health", "100000").choose("Difficulties").choose("On hard alone");
    window.choose("Playtest").click("5").choose("Run a playtest").finish_playtest();
    assert!(window.shows("wins 100%") && !window.shows("wins 0%"));
    assert!(window.click("Hard").shows("This test was of the standard game on normal"));
    assert!(!window.choose("Run a playtest").finish_playtest().shows("wins 100%"));
    let setup = Setup { difficulty: Difficulty::Hard, variant: Variant::Endless };
    assert_eq!(window.click("Endless").state().part.sidebar.setup(), setup);
}

#[test]
fn what_a_map_offers_its_difficulties_and_its_challenge_reach_the_game() {
    let mut window = Window::of_defense(&[]);
    let all = window.dungeon().defense_config().towers.len();
    window.choose("Options").choose("Offer cannon").choose("Offer militia");
    window.choose("Offer a hero").choose("Ranger").set_number("Hard", "200");
    window.set_number("Cash", "77").reach("Challenge offers archer");
    let config = |window: &Window, variant| {
        let setup = Setup { difficulty: Difficulty::Hard, variant };
        Defense::with_setup(window.dungeon(), setup, 0).unwrap().config().clone()
    };
    let [standard, challenge] =
        [Variant::Standard, Variant::Challenge].map(|it| config(&window, it));
    assert_eq!([&standard, &challenge].map(|it| it.offered_towers().count()), [all - 1, all - 2]);
    assert_eq!(
        (standard.toughness, standard.offered_spells().count(), challenge.cash),
        (200, 1, 77)
    );
    assert_eq!((&*standard.hero().unwrap().name, window.steps().len()), ("ranger", 7));
    assert_eq!(window.reach("Offer cannon").dungeon().defense().offered.towers, None);
    assert_eq!(window.dungeon().defense().waves, []);
}

#[test]
fn the_generator_makes_a_map_for_tower_defense() {
    let mut window = Window::of(hall(&[]), &[]);
    window.open(actions::GENERATE).set_number("Seed", "7").choose("Defense").choose("Generate");
    assert_eq!(window.dungeon().mode(), Mode::Defense);
    assert!(Defense::new(window.dungeon(), 0).is_ok());
}
