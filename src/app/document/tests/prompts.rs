use super::*;

#[test]
fn closing_with_unsaved_work_offers_to_cancel_to_give_it_up_or_to_save_it() {
    let (root, path, mut window) = editing();
    assert_eq!(window.title(), "crypt.ron* – undercroft");
    assert!(!window.run(FileAction::Close).click("Cancel").has_closed());
    assert!(!window.run(FileAction::Close).press(Key::Escape).shows("Save your changes?"));
    assert!(window.run(FileAction::Close).click("Don't save").has_closed());
    assert_eq!(story_in(&path), "old");

    let mut window = Window::editing(&root, &path);
    assert!(window.run(FileAction::Close).press(Key::Enter).has_closed());
    assert_eq!(story_in(&path), "new");
}

#[test]
fn work_that_is_undone_back_to_the_file_needs_no_prompt() {
    let (_root, _, mut window) = editing();
    assert_eq!(window.command(Command::Undo).title(), "crypt.ron – undercroft");
    assert!(window.run(FileAction::Close).has_closed());
}

#[test]
fn a_new_dungeon_has_the_chosen_size_and_no_file() {
    let (_root, path, mut window) = editing();
    window.run(FileAction::New).click("Large").click("Create");
    assert_eq!(story_in(&path), "old");
    assert_eq!(window.dungeon().grid().size().width(), 128);
    assert_eq!(window.title(), "Untitled – undercroft");
}

#[test]
fn a_bad_file_gets_a_message_and_the_open_work_stays() {
    let (_root, path, mut window) = editing();
    let bad = path.with_file_name("bad.ron");
    fs::write(&bad, "(version: 1, nmae: \"\")").unwrap();
    window.run(FileAction::OpenPath(bad));
    assert!(window.shows("bad.ron, line 1") && !window.shows("Save your changes?"));
    assert_eq!((window.dungeon().story(), &*window.title()), ("new", "crypt.ron* – undercroft"));
}

#[test]
fn a_dropped_import_is_saved_as_a_new_file_and_never_over_its_source() {
    let (root, path) = home();
    let (source, text) =
        (path.with_file_name("bends.json"), include_str!("../../../../tests/samples/bends.json"));
    fs::write(&source, text).unwrap();
    let mut window = Window::new(&root);
    let dropped = egui::DroppedFile { path: Some(source.clone()), ..Default::default() };
    window.input_mut().dropped_files.push(dropped);
    window.settle().set_story("new").run(FileAction::Save).press(Key::Enter);
    assert_eq!(story_in(&path.with_file_name("bends.ron")), "new");
    assert_eq!(fs::read_to_string(source).unwrap(), text);
    assert_eq!(window.title(), "bends.ron – undercroft");
}

#[test]
fn save_as_takes_a_typed_path_adds_the_extension_and_asks_before_replacing() {
    let (root, path) = home();
    for typed in [path.with_extension(""), path.clone()] {
        write_story(&path, "old");
        let mut window = Window::new(&root);
        window.set_story("new").run(FileAction::SaveAs).type_path(&typed);
        assert_eq!(story_in(&path), "old");
        window.click("Replace");
        assert_eq!(story_in(&path), "new");
        assert_eq!(window.dungeon().folder(), path.parent().unwrap());
        assert_eq!(window.state().services.settings.recent, std::slice::from_ref(&path));
    }
}

#[test]
fn comments_stay_through_a_save_and_through_a_recovery() {
    let (root, path) = home();
    let text = fs::read_to_string(&path).unwrap().replace("\"old\",", "\"old\", // Mine.");
    fs::write(&path, &text).unwrap();
    Window::editing(&root, &path).run(FileAction::Save).set_story("newer");
    assert_eq!(fs::read_to_string(&path).unwrap(), text.replace("old", "new"));
    Window::new(&root).settle().click("Recover").run(FileAction::Save);
    assert_eq!(fs::read_to_string(&path).unwrap(), text.replace("old", "newer"));
}

#[test]
fn an_export_has_the_chosen_view_and_leaves_the_work_unsaved() {
    let (_root, path, mut window) = editing();
    window.run(FileAction::Export).click("Top-down").click("Export…").press(Key::Enter);
    window.until(|window| window.shows("Exported crypt.png"));
    let size = window.dungeon().grid().size();
    let meant = (size.width() as u32 * 64, size.height() as u32 * 64);
    assert_eq!(image::image_dimensions(path.with_extension("png")).unwrap(), meant);
    assert_eq!(window.title(), "crypt.ron* – undercroft");
}
