//! Where the title screen leads.

use super::*;
use crate::app::notice::Notices;
use crate::app::preferences::Preferences;
use crate::app::settings::Settings;

fn at_title(home: &tempfile::TempDir) -> Program {
    Program::start(home.path(), Launch::Title, None)
}

#[test]
fn each_game_starts_from_the_menu_and_leaving_it_leads_back() {
    let home = tempfile::tempdir().unwrap();
    let mut program = at_title(&home);
    assert!(program.query_by_label("Continue").is_none());
    program.click("Walk a random dungeon");
    assert!(matches!(program.app().game(), Some(PlayScreen::Walk(_))));
    program.press(Key::F5).click("Campaign");
    assert!(matches!(program.app().game(), Some(PlayScreen::Camp(_))));
    program.press(Key::F5).click("Tower defense").choose("Play on normal");
    assert!(matches!(program.app().game(), Some(PlayScreen::Defense(_))));
    assert!(program.press(Key::F5).click("Quit").app().has_quit());
}

#[test]
fn the_adventure_is_played_from_the_menu_and_its_card_opens_a_copy_with_every_level() {
    let home = tempfile::tempdir().unwrap();
    let mut program = at_title(&home);
    assert_eq!(program.click("Adventure").app().game().unwrap().dungeon().name(), "Gannet Harbour");
    program.press(Key::F5).until(|it| it.shows("Edit Gannet Harbour"));
    assert!(!program.shows("Salt Caves"));
    let document = program.click("Edit Gannet Harbour").app().document();
    let folder = document.path().unwrap().parent().unwrap();
    let levels = document.editor.dungeon().linked_files();
    assert!(levels.len() == 2 && levels.iter().all(|name| folder.join(name).is_file()));
}

#[test]
fn the_keyboard_alone_works_the_menu() {
    let home = tempfile::tempdir().unwrap();
    let mut program = at_title(&home);
    program.press_all(&[Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::Enter]);
    assert!(matches!(program.app().game(), Some(PlayScreen::Camp(_))));
}

#[test]
fn unsaved_work_waits_behind_the_title_and_is_asked_about() {
    let home = tempfile::tempdir().unwrap();
    let mut program = at_title(&home);
    program.click("Design").draw_a_room().click("File").click("Title screen");
    assert_eq!(program.app().window_title(), "undercroft");
    program.until(|it| it.shows("Edit Heron Keep")).click("Edit Heron Keep");
    program.click("File").click("Title screen").click("Quit").click("Cancel");
    assert!(!program.app().has_quit() && program.app().window_title().contains('*'));
}

#[test]
fn a_recent_file_is_continued_and_played_and_a_damaged_one_says_so() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("mine.ron");
    shipped("winding-road.ron").save(&file).unwrap();
    let loaded = crate::format::read(&file).unwrap();
    drop(Program::start(home.path(), Launch::File(file.clone(), loaded), None));
    assert!(at_title(&home).click("Continue").app().window_title().starts_with("mine.ron"));
    assert!(at_title(&home).click("Play mine.ron").app().game().is_some());

    std::fs::write(&file, "(version: 1, rows: [").unwrap();
    let mut program = at_title(&home);
    assert!(program.click("Play mine.ron").app().game().is_none());
    assert!(program.shows("could not be opened"));
}

#[test]
fn settings_count_at_once_and_are_remembered() {
    let home = tempfile::tempdir().unwrap();
    let mut program = at_title(&home);
    program.click("Settings").click("The title screen moves").click("125%").click("Done");
    assert_eq!(program.ctx.zoom_factor(), 1.25);
    let kept = Settings::load(&Folders::under(home.path()), &mut Notices::default()).preferences;
    assert_eq!((kept.scale, kept.moving_title), (125, false));
}

#[test]
fn the_words_shrink_again_in_a_window_that_is_too_small_for_them() {
    let (ctx, large) =
        (egui::Context::default(), Preferences { scale: 150, ..Preferences::default() });
    for (pixels, zoom) in [
        ([1280.0, 800.0], 1.5),
        ([1024.0, 640.0], 1.25),
        ([800.0, 500.0], 1.0),
        ([640.0, 400.0], 0.8),
    ] {
        for _ in 0..3 {
            let screen =
                egui::Rect::from_min_size(Pos2::ZERO, Vec2::from(pixels) / ctx.zoom_factor());
            let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
            _ = ctx.run_ui(input, |ui| large.fit(ui.ctx()));
        }
        assert_eq!(ctx.zoom_factor(), zoom);
    }
}

#[test]
fn a_game_on_a_phone_keeps_its_words_large_enough_to_read() {
    let ctx = egui::Context::default();
    for (pixels, zoom) in [
        ([844.0, 390.0], 0.85),
        ([390.0, 844.0], 0.85),
        ([360.0, 640.0], 0.82),
        ([820.0, 1180.0], 1.0),
    ] {
        for _ in 0..3 {
            let screen =
                egui::Rect::from_min_size(Pos2::ZERO, Vec2::from(pixels) / ctx.zoom_factor());
            let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
            _ = ctx.run_ui(input, |ui| Preferences::default().fit_game(ui.ctx()));
        }
        assert_eq!(ctx.zoom_factor(), zoom);
    }
}

#[test]
fn the_card_of_the_open_file_stands_for_it_as_it_is_in_the_editor() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("mine.ron");
    crate::app::document::blank_dungeon().save(&file).unwrap();
    let loaded = crate::format::read(&file).unwrap();
    let mut program = Program::start(home.path(), Launch::File(file, loaded), None);
    program.draw_a_room().click("File").click("Title screen").click("Play mine.ron");
    let played = program.app().game().unwrap().dungeon();
    assert!(played.grid().blocks().any(|(_, block)| block.has_ground()));
    program.press(Key::F5).click("Edit mine.ron");
    assert!(program.app().window_title().starts_with("mine.ron*"));
}

#[test]
fn the_row_of_dungeons_follows_the_arrow_keys() {
    let home = tempfile::tempdir().unwrap();
    let mut program = at_title(&home);
    program.press_all(&[Key::ArrowDown; 9]).press_all(&[Key::ArrowRight; 24]);
    let ctx = &program.settle().ctx;
    let lit = ctx.read_response(ctx.memory(|memory| memory.focused()).unwrap()).unwrap().rect;
    assert!(lit.left() > 600.0 && ctx.content_rect().contains_rect(lit), "{lit}");
}
