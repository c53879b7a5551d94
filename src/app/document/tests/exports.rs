use super::*;

impl Window {
    /// Exports in `format`, under the name that is offered.
    fn export(&mut self, format: &str) -> &mut Self {
        self.run(FileAction::Export).click(format).click("Export…").press(Key::Enter)
    }
}

#[test]
fn the_dialog_says_beforehand_what_will_be_dropped_and_each_format_keeps_its_choices() {
    let (root, path) = home();
    Dungeon::new(sketch(&["     ", " @S. ", "     "])).save(&path).unwrap();
    let mut window = Window::editing(&root, &path);
    window.run(FileAction::Export).click("Universal VTT");
    window.until(|it| it.shows("Turned 1 secret door into wall") && it.shows("200×100 pixels"));
    window.click("For the players").until(|it| it.shows("No warnings"));
    window.click("PDF plan or battle mat").click("Battle mat");
    window.until(|it| it.shows("1 sheet, and this guide"));
    assert!(!window.state().services.settings.export.player);
    window.click("Cancel").export("Universal VTT");
    window.until(|it| it.shows("Exported crypt-players.dd2vtt"));
}

#[test]
fn exporting_again_asks_nothing_unless_the_file_was_changed_or_is_another_documents() {
    let (root, path) = home();
    let (mut window, json) = (Window::editing(&root, &path), path.with_extension("json"));
    let story = || crate::format::read(&json).map(|it| it.dungeon.story().to_owned()).ok();
    let has_ended = |window: &Window| !window.shows("Exporting");
    window.export("Grid JSON").until(|it| it.shows("Exported crypt.json"));
    window.set_story("newer").run(FileAction::ExportAgain).until(has_ended);
    assert_eq!(story().as_deref(), Some("newer"));

    fs::write(&json, "theirs").unwrap();
    let asks = |window: &Window| window.shows("Replace the changed file?");
    (0..2).for_each(|_| _ = window.run(FileAction::ExportAgain).until(asks).click("Cancel"));
    assert_eq!(fs::read_to_string(&json).unwrap(), "theirs");
    window.run(FileAction::ExportAgain).until(asks).click("Export over it").until(has_ended);
    assert_eq!(story().as_deref(), Some("newer"));

    window.run(FileAction::OpenShipped(crate::dungeon::shipped()[0]));
    assert!(window.run(FileAction::ExportAgain).shows("Export…"));
    assert_eq!(story().as_deref(), Some("newer"));
}

#[test]
fn a_long_export_can_be_cancelled_and_leaves_no_file() {
    let (root, path) = home();
    Dungeon::new(crate::sketch::floor(120, 120, "stone")).save(&path).unwrap();
    let mut window = Window::editing(&root, &path);
    assert!(window.export("PNG picture").shows("Exporting crypt.png"));
    window.click("Cancel").until(|it| it.shows("The export of crypt.png was cancelled"));
    assert!(!path.with_extension("png").exists());
}

#[test]
fn an_export_never_replaces_the_file_that_was_imported() {
    let (root, path) = home();
    let source = path.with_file_name("tower.dd2vtt");
    let text = include_str!("../../../../tests/samples/tower.dd2vtt");
    fs::write(&source, text).unwrap();
    let mut window = Window::editing(&root, &source);
    window.export("Universal VTT").until(|it| it.shows("Exported tower-export.dd2vtt"));
    window.run(FileAction::Export).click("Export…").type_path(&source).click("Replace");
    window.until(|it| it.shows("tower.dd2vtt was not exported"));
    assert_eq!(fs::read_to_string(source).unwrap(), text);
}

#[test]
fn quitting_waits_for_an_export_and_stops_if_that_fails() {
    let (_root, path, mut window) = editing();
    window.run(FileAction::Save).export("Grid JSON").until(|it| it.shows("Exported crypt.json"));
    fs::write(path.with_extension("json"), "theirs").unwrap();
    window.state_mut().part.actions.push(FileAction::ExportAgain);
    assert!(
        window.run(FileAction::Close).shows("Replace the changed file?") && !window.has_closed()
    );
    assert!(window.click("Export over it").run(FileAction::Close).has_closed());
    assert_eq!(crate::format::read(path.with_extension("json")).unwrap().dungeon.story(), "new");
}

#[test]
fn after_save_as_exporting_again_asks_where() {
    let (_root, path, mut window) = editing();
    window.export("Grid JSON").until(|it| it.shows("Exported crypt.json"));
    window.run(FileAction::SaveAs).type_path(&path.with_file_name("variant"));
    assert!(window.run(FileAction::ExportAgain).shows("Export…"));
}

#[test]
fn the_dialog_offers_storeys_labels_and_painted_art_only_where_they_mean_something() {
    let (root, path, mut flat) = editing();
    flat.run(FileAction::Export).click("PDF plan or battle mat");
    assert!(!flat.shows("STOREY") && !flat.shows("Room numbers") && !flat.shows("Painted art"));
    assert!(flat.click("Battle mat").shows("Painted art"));
    drop(flat);

    fs::write(&path, include_str!("../../../../tests/samples/inn.ron")).unwrap();
    let mut window = Window::editing(&root, &path);
    window.run(FileAction::Export).click("SVG plan").until(|it| it.shows("in each of 3 files"));
    assert!(window.shows("STOREY") && window.shows("Room numbers"));
    window.click("Export…").press(Key::Enter).until(|it| it.shows("Exported crypt.svg"));
    assert!(path.with_file_name("crypt-storey-minus-1.svg").exists());
}
