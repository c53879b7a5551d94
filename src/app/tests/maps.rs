//! The title's tower defense maps, shipped and the user's own, and its random quest.

use super::*;
use crate::app::notice::Notices;
use crate::app::play::MapSeries;
use crate::app::scores::Score;
use crate::app::test_window::short_road;
use crate::dungeon::Difficulty;
use crate::game::defense::data::{MapId, Setup, Variant};

/// Gives the first `count` shipped maps a star each.
pub(super) fn win_maps(home: &Path, count: usize) {
    for map in &MapSeries::of(None).0[..count] {
        let score = Score { stars: 1, ..Score::default() };
        store_in(home).scores.raise(&map.id, Difficulty::Easy, score, &mut Notices::default());
    }
}

fn editing(home: &Path, dungeon: &Dungeon) -> Program {
    let file = home.join("winding-road.ron");
    dungeon.save(&file).unwrap();
    Program::start(home, Launch::File(file.clone(), crate::format::read(file).unwrap()), None)
}

impl Program {
    fn play_out(&mut self) -> &mut Self {
        self.press_all(&[Key::N, Key::S, Key::S]).until(|it| it.shows("Watch the replay"))
    }

    fn played(&self) -> (Option<MapId>, Setup) {
        let config = self.app().game().unwrap().defense_game().unwrap().config();
        (config.map.clone(), config.setup)
    }
}

#[test]
fn the_shipped_maps_open_one_after_another_in_their_order() {
    let (series, home) = (MapSeries::of(None), tempfile::tempdir().unwrap());
    let names =
        Vec::from_iter(series.0.iter().map(|it| it.path.file_stem().unwrap().to_str().unwrap()));
    let order = "winding-road ossuary tourney-field last-bridge mill-race gatehouse sunken-crypt \
        high-pass dragons-roost";
    assert_eq!(names.join(" "), order);
    for (index, map) in series.0.iter().enumerate() {
        win_maps(home.path(), index);
        let scores = store_in(home.path()).scores.read(&mut Notices::default());
        let open = series.0.iter().filter(|it| series.locked_by(&it.id, &scores).is_none());
        assert_eq!(open.count(), index + 1);
        assert_eq!(
            series.after(&map.id).map(|it| &it.id),
            series.0.get(index + 1).map(|it| &it.id)
        );
    }
}

#[test]
fn the_card_of_a_locked_map_leads_to_the_list_and_that_of_an_open_one_to_the_game() {
    let home = tempfile::tempdir().unwrap();
    let mut program = Program::start(home.path(), Launch::Title, None);
    program.set_size(Vec2::new(2000.0, 700.0));
    program.until(|it| it.shows("Play The Ossuary")).click("Play The Ossuary");
    assert!(program.shows("Win The Winding Road, at any") && program.app().game().is_none());
    win_maps(home.path(), 1);
    program.press(Key::Escape).click("Play The Ossuary");
    assert_eq!(program.played().0, Some(MapId::Shipped("ossuary.ron".into())));
}

#[test]
fn an_own_map_with_a_shipped_one_s_names_has_its_own_stars_and_no_lock_and_a_test_play_earns_none()
{
    let home = tempfile::tempdir().unwrap();
    let mut program = editing(home.path(), &short_road("The Winding Road"));
    assert!(!program.press(Key::F5).play_out().shows("A new best"));
    program.press(Key::F5).click("File").click("Title screen").click("Tower defense");
    program.until(|it| it.query_all_by_label("winding-road.ron").count() == 2);
    assert!(!program.shows("2 stars"));
    program.press_all(&[Key::ArrowDown; 3]).press(Key::E);
    assert_eq!(program.played().1.variant, Variant::Endless);
    program.press_all(&[Key::Escape, Key::M, Key::Num1, Key::Enter]).play_out();
    assert!(
        program.shows("A new best on easy") && !program.shows("On to") && !program.shows("Opened")
    );
    program.press(Key::F5).click("Tower defense");
    assert!(
        program.shows("winding-road.ron, 2 stars on easy") && program.shows("The Ossuary, locked")
    );
}

#[test]
fn an_exact_copy_of_a_shipped_map_counts_as_that_map() {
    let mut copy = shipped("ossuary.ron");
    let id = |map: &Dungeon| crate::app::play::file_id(map, Path::new("ossuary.ron"));
    assert_eq!(id(&copy), MapId::Shipped("ossuary.ron".into()));
    copy.defense_mut().lives = Some(999);
    assert!(matches!(id(&copy), MapId::File(_)));
}

#[test]
fn a_random_quest_tells_its_seed_is_continued_and_comes_again_from_that_seed() {
    let home = tempfile::tempdir().unwrap();
    let quest = |program: &mut Program| {
        program.until(|it| it.app().game().is_some()).app().game().unwrap().dungeon().clone()
    };
    let mut program = Program::start(home.path(), Launch::Title, None);
    program.click("Difficulty and seed").click("Hard").click_field("Seed");
    assert!(program.send([Event::Text("7x".into())]).shows("A seed is a whole number"));
    let first = quest(program.press(Key::Backspace).click("Play"));
    assert!(
        program.shows("A random quest on hard, from seed 7.")
            && first.mode() == crate::dungeon::Mode::Quest
    );
    program.press_all(&[Key::Enter, Key::E, Key::F5]);
    drop(program);

    let mut program = Program::start(home.path(), Launch::Title, None);
    assert_eq!(quest(program.click("Continue")).story(), first.story());
    assert!(quest(program.press(Key::F5).click("Difficulty and seed").click("Play")) == first);
    let fresh = quest(program.press_all(&[Key::Enter, Key::F5]).click("Random quest"));
    assert!(fresh.story().contains("on hard") && fresh.grid() != first.grid());
}

#[test]
fn test_play_is_at_the_difficulty_and_in_the_variant_of_the_playtest_page() {
    let home = tempfile::tempdir().unwrap();
    let mut program = editing(home.path(), &shipped("winding-road.ron"));
    program.click("Game").click("Playtest").click("Hard").click("Endless").press(Key::F5);
    let setup = Setup { difficulty: Difficulty::Hard, variant: Variant::Endless };
    assert_eq!(program.played(), (None, setup));
}
