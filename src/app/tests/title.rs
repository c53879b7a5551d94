//! Where the title screen leads.

use super::*;
use crate::app::notice::Notices;
use crate::app::settings::Settings;

fn at_title(home: &tempfile::TempDir) -> Program {
    Program::start(home.path(), Launch::Title, None)
}

#[test]
fn each_game_starts_from_the_menu_and_leaving_it_leads_back() {
    let home = tempfile::tempdir().unwrap();
    let mut program = at_title(&home);
    assert!(program.harness.query_by_label("Continue").is_none());
    program.click("Walk a random dungeon");
    assert!(matches!(program.shell().game(), Some(PlayScreen::Walk(_))));
    program.press(Modifiers::NONE, Key::F5).click("Campaign");
    assert!(matches!(program.shell().game(), Some(PlayScreen::Camp(_))));
    let map = format!("Start {}", shipped("ossuary.ron").name());
    program.press(Modifiers::NONE, Key::F5).click("Tower defense").click(&map);
    assert!(matches!(program.shell().game(), Some(PlayScreen::Defense(_))));
    assert!(program.press(Modifiers::NONE, Key::F5).click("Quit").shell().has_quit());
}

#[test]
fn the_keyboard_alone_works_the_menu() {
    let home = tempfile::tempdir().unwrap();
    let mut program = at_title(&home);
    for key in [Key::ArrowDown, Key::ArrowDown, Key::Enter] {
        program.press(Modifiers::NONE, key);
    }
    assert!(matches!(program.shell().game(), Some(PlayScreen::Camp(_))));
}

#[test]
fn unsaved_work_waits_behind_the_title_and_is_asked_about() {
    let home = tempfile::tempdir().unwrap();
    let mut program = at_title(&home);
    program.click("Design").draw_a_room().click("File").click("Title screen");
    assert_eq!(program.shell().window_title(), "undercroft");
    program.click("Edit Heron Keep").click("Cancel").click("Quit").click("Cancel").click("Design");
    assert!(!program.shell().has_quit() && program.shell().window_title().contains('*'));
}

#[test]
fn a_recent_file_is_continued_and_played_and_a_damaged_one_says_so() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("mine.ron");
    shipped("winding-road.ron").save(&file).unwrap();
    let loaded = crate::format::read(&file).unwrap();
    drop(Program::start(home.path(), Launch::File(file.clone(), loaded), None));
    assert!(at_title(&home).click("Continue").shell().window_title().starts_with("mine.ron"));
    assert!(at_title(&home).click("Play mine.ron").shell().game().is_some());

    std::fs::write(&file, "(version: 1, rows: [").unwrap();
    let mut program = at_title(&home);
    assert!(program.click("Play mine.ron").shell().game().is_none());
    assert!(program.harness.query_by_label_contains("could not be opened").is_some());
}

#[test]
fn settings_count_at_once_and_are_remembered() {
    let home = tempfile::tempdir().unwrap();
    let mut program = at_title(&home);
    program.click("Settings").harness.get_by_label("The title screen moves").click();
    program.settle().click("125%").click("Done");
    assert_eq!(program.harness.ctx.zoom_factor(), 1.25);
    let kept = Settings::load(&Folders::under(home.path()), &mut Notices::default()).preferences;
    assert_eq!((kept.scale, kept.moving_title), (125, false));
}
