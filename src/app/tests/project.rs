//! Tabs, and the levels of a project, through the real widgets and on real files.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::app::command::{ProjectCommand, Source};
use crate::edit::project::Target;
use crate::edit::{Command, DetailEdit, KindEdit};
use crate::grid::{Area, Destination, Element, Place, Zone};
use crate::sketch::{at, floor, kind};

const STAIRS: Place = Place { cell: at(2, 2), zone: Zone::Center, index: 0 };
const CAMPAIGN: &str = r#"(version: 1, quests: ["cellar.ron"])"#;

/// Writes `inn.ron` and `cellar.ron`, whose stairs lead to each other, and gives their folder.
pub(super) fn two_levels(home: &Path) -> PathBuf {
    let folder = dunce::canonicalize(home).unwrap().join("tale");
    fs::create_dir_all(&folder).unwrap();
    for (name, other) in [("inn", "cellar"), ("cellar", "inn")] {
        let mut dungeon = Dungeon::new(floor(5, 5, "stone"));
        let (file, marker) = (Some(format!("{other}.ron")), Some(format!("{other} stairs")));
        let stairs = Element::new(kind("stairs-down")).with_properties(|all| {
            (all.id, all.leads_to) =
                (Some(format!("{name} stairs")), Some(Destination { file, marker }));
        });
        dungeon.grid_mut().place(STAIRS.cell, Zone::Center, stairs);
        dungeon.grid_mut().place(at(2, 3), Zone::Top, kind("start"));
        dungeon.save(folder.join(format!("{name}.ron"))).unwrap();
    }
    folder
}

pub(super) fn editing(home: &Path, file: PathBuf) -> Program {
    Program::start(home, Launch::File(file.clone(), crate::format::read(file).unwrap()), None)
}

fn at_the_inn() -> (TempDir, PathBuf, Program) {
    let home = tempfile::tempdir().unwrap();
    let folder = two_levels(home.path());
    let program = editing(home.path(), folder.join("inn.ron"));
    (home, folder, program)
}

fn leads_to(dungeon: &Dungeon) -> [String; 2] {
    let to = dungeon.grid().element(STAIRS).unwrap().properties().leads_to.clone().unwrap();
    [to.file, to.marker].map(Option::unwrap)
}

fn stored(folder: &Path, name: &str) -> Dungeon {
    Dungeon::load(folder.join(name)).unwrap()
}

impl Program {
    fn tabs(&self) -> Vec<String> {
        self.app().tab_names()
    }

    fn dungeon(&self) -> &Dungeon {
        self.app().document().editor.dungeon()
    }

    fn order(&mut self, command: AppCommand) -> &mut Self {
        self.app_mut().handle(command);
        self.settle()
    }

    fn open(&mut self, file: PathBuf) -> &mut Self {
        self.order(AppCommand::Open(Source::File(file)))
    }

    fn edit(&mut self, command: Command) -> &mut Self {
        self.app_mut().run_in_editor(command);
        self.settle()
    }

    fn tell(&mut self, story: &str) -> &mut Self {
        self.edit(Command::Details(DetailEdit::Story(story.into())))
    }

    fn inspect_stairs(&mut self) -> &mut Self {
        self.order(AppCommand::Project(ProjectCommand::GoTo(None, Some(Target::Element(STAIRS)))))
    }

    fn type_over(&mut self, text: &str) -> &mut Self {
        self.press_with(Modifiers::COMMAND, Key::A).send([Event::Text(text.into())])
    }

    /// Gives the stairs of the inn another id, and waits for the cellar to follow.
    fn rename_stairs(&mut self) -> &mut Self {
        self.inspect_stairs().click_field("Id").type_over("hat").until(|it| it.tabs().len() == 2);
        // The field keeps the keyboard when the tabs appear.
        self.send([Event::Text("ch".into())]).press(Key::Enter)
    }

    fn show_levels(&mut self) -> &mut Self {
        self.press_with(Modifiers::COMMAND, Key::L).until(|it| it.shows("on the map"))
    }

    fn undo(&mut self) -> &mut Self {
        self.press_with(Modifiers::COMMAND, Key::Z)
    }

    /// Where the editor has put what it last went to.
    fn middle_of_map(&mut self) -> Pos2 {
        self.app_mut().editor().map_rect().center()
    }
}

#[test]
fn each_tab_has_its_own_history_and_they_share_the_clipboard() {
    let (_home, folder, mut program) = at_the_inn();
    assert!(!program.shows("Close inn.ron"));
    program.tell("Warm").edit(Command::Select(Area::from(at(2, 3)).into())).edit(Command::Copy);
    program.open(folder.join("cellar.ron")).open(folder.join("./cellar.ron")).tell("Damp").undo();
    assert_eq!(program.tabs(), ["inn.ron*", "cellar.ron"]);
    assert!(program.app().document().editor.clip().is_some());
    assert_eq!(program.click("inn.ron*").dungeon().story(), "Warm");
    program.press_with(Modifiers::COMMAND, Key::PageDown).press_with(Modifiers::COMMAND, Key::W);
    assert_eq!(program.tabs(), ["inn.ron*"]);
    program.press_with(Modifiers::COMMAND, Key::W).click("Save");
    assert_eq!((program.tabs(), program.app().has_quit()), (vec!["Untitled".into()], false));
    assert_eq!(stored(&folder, "inn.ron").story(), "Warm");
}

#[test]
fn quitting_asks_about_every_unsaved_tab_and_cancel_stops_it() {
    let (_home, folder, mut program) = at_the_inn();
    program.tell("Warm").open(folder.join("cellar.ron")).tell("Damp");
    program.order(AppCommand::NewDocument).click("Create").order(AppCommand::Quit);
    program.get_by_label_contains("inn.ron has changes");
    program.click("Save").get_by_label_contains("cellar.ron has changes");
    assert_eq!(program.click("Cancel").tabs(), ["cellar.ron*", "Untitled"]);
    assert_eq!(program.click("Close cellar.ron").click("Cancel").tabs().len(), 2);
    assert!(program.order(AppCommand::Quit).click("Don't save").app().has_quit());
    assert_eq!(
        ["inn.ron", "cellar.ron"].map(|it| stored(&folder, it).story().to_owned()),
        ["Warm", ""]
    );
}

#[test]
fn a_crash_leaves_every_tab_to_be_recovered() {
    let (home, folder, mut program) = at_the_inn();
    program.tell("Warm").open(folder.join("cellar.ron")).tell("Damp");
    program.crash();
    let mut program = editing(home.path(), folder.join("inn.ron"));
    let mut tabs = program.click("Recover").click("Recover").tabs();
    tabs.sort();
    assert_eq!(tabs, ["cellar.ron*", "inn.ron*"]);
    program.order(AppCommand::SaveAll);
    assert_eq!(
        ["inn.ron", "cellar.ron"].map(|it| stored(&folder, it).story().to_owned()),
        ["Warm", "Damp"]
    );
}

#[test]
fn a_double_click_on_stairs_opens_their_level_at_the_marker() {
    let (_home, _, mut program) = at_the_inn();
    let middle = program.inspect_stairs().middle_of_map();
    program.in_one_frame([stroke(&[middle]), stroke(&[middle])].concat());
    assert!(program.app().window_title().starts_with("cellar.ron"));
    assert_eq!(program.app().document().editor.inspected(), Some(STAIRS.cell));
    assert!(program.choose("Go there").app().window_title().starts_with("inn.ron"));
    assert_eq!(program.tabs(), ["inn.ron", "cellar.ron"]);
}

#[test]
fn one_click_gives_stairs_a_new_level_after_a_first_save() {
    let home = tempfile::tempdir().unwrap();
    let mut dungeon = Dungeon::new(floor(5, 5, "stone"));
    dungeon.grid_mut().place(STAIRS.cell, Zone::Center, kind("stairs-down"));
    let mut program = Program::start(home.path(), Launch::Dungeon(dungeon), None);
    program.inspect_stairs().choose("Lead to a new level").settle();
    let path = home.path().join("inn.ron");
    program.type_over(path.to_str().unwrap()).press(Key::Enter).settle();
    assert_eq!(program.tabs(), ["inn.ron*", "inn-2.ron"]);
    assert_eq!(program.dungeon().first_level(), Some("inn.ron"));
    assert_eq!(leads_to(program.choose("Go there").dungeon()), ["inn-2.ron", "stairs-up"]);
}

#[test]
fn a_test_walk_starts_at_the_cursor_and_reaches_the_unsaved_work_of_another_tab() {
    let (_home, folder, mut program) = at_the_inn();
    program.open(folder.join("cellar.ron")).tell("Damp").click("inn.ron").inspect_stairs();
    let walked = |program: &Program| program.app().game().unwrap().dungeon().story().to_owned();
    program.edit(Command::Inspect(Some(at(2, 1)))).press_with(Modifiers::SHIFT, Key::F5);
    let Some(PlayScreen::Walk(_)) = program.app().game() else { panic!("no walk began") };
    // From the start marker, the stairs would be the other way.
    program.key_down(Key::ArrowDown);
    program.run_steps(20);
    assert_eq!(walked(&program), "Damp");
}

#[test]
fn problems_follow_a_linked_level_on_the_disk() {
    let (_home, folder, mut program) = at_the_inn();
    program.until(|it| it.shows("Problems")).click("Problems").until(|it| it.shows("No problems"));
    let text = fs::read_to_string(folder.join("cellar.ron")).unwrap();
    fs::write(folder.join("cellar.ron"), text.replace("cellar stairs", "pit")).unwrap();
    program.until(|it| it.shows("nothing in cellar.ron has that id"));
}

#[test]
fn a_renamed_id_is_followed_in_a_closed_level_and_saved_or_undone_with_it() {
    let (_home, folder, mut program) = at_the_inn();
    let arrives = || leads_to(&stored(&folder, "cellar.ron"))[1].clone();
    assert_eq!(program.rename_stairs().tabs(), ["inn.ron*", "cellar.ron*"]);
    assert_eq!(arrives(), "inn stairs");
    program
        .press_with(Modifiers::COMMAND, Key::S)
        .until(|it| it.tabs() == ["inn.ron", "cellar.ron"]);
    assert_eq!(arrives(), "hatch");
    program.undo().until(|it| it.tabs() == ["inn.ron*", "cellar.ron*"]);
    assert!(program.order(AppCommand::Quit).click("Save").app().has_quit());
    assert_eq!(arrives(), "inn stairs");
}

#[test]
fn a_renamed_id_that_is_given_up_is_given_up_everywhere() {
    let (_home, folder, mut program) = at_the_inn();
    program.rename_stairs().click("Close inn.ron").click("Don't save");
    assert_eq!(program.tabs(), ["cellar.ron"]);
    assert_eq!(program.dungeon(), &stored(&folder, "cellar.ron"));
}

#[test]
fn a_renamed_id_that_is_saved_in_a_copy_is_not_followed() {
    let (_home, folder, mut program) = at_the_inn();
    program.rename_stairs().press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S).settle();
    program.type_over("tavern").press(Key::Enter).settle();
    assert_eq!(program.tabs(), ["tavern.ron", "cellar.ron"]);
    assert_eq!(leads_to(&stored(&folder, "cellar.ron")), ["inn.ron", "inn stairs"]);
}

#[test]
fn a_renamed_file_is_followed_by_tabs_files_and_campaigns_and_undo_takes_it_back() {
    let (_home, folder, mut program) = at_the_inn();
    fs::write(folder.join("saga.campaign.ron"), CAMPAIGN).unwrap();
    let saga = || fs::read_to_string(folder.join("saga.campaign.ron")).unwrap();
    program.open(folder.join("cellar.ron")).tell("Damp").click("inn.ron").show_levels();
    program.click("More for cellar.ron").click("Rename the file…");
    program.send([Event::Text("vault".into())]).press(Key::Enter).click("Done");
    assert_eq!(program.tabs(), ["inn.ron", "vault.ron*"]);
    assert_eq!(program.dungeon(), &stored(&folder, "inn.ron"));
    assert_eq!(leads_to(program.dungeon())[0], "vault.ron");
    assert!(saga().contains("vault.ron") && stored(&folder, "vault.ron").story().is_empty());

    fs::write(folder.join("cellar.ron"), "in the way").unwrap();
    assert!(program.undo().shows("such a file already"));
    assert_eq!(leads_to(program.dungeon())[0], "vault.ron");
    fs::remove_file(folder.join("cellar.ron")).unwrap();
    assert_eq!(program.undo().tabs(), ["inn.ron", "cellar.ron*"]);
    assert_eq!(leads_to(&stored(&folder, "inn.ron"))[0], "cellar.ron");
    assert!(saga().contains("cellar.ron") && !folder.join("vault.ron").exists());
    program.order(AppCommand::SaveAll);
    assert_eq!(stored(&folder, "cellar.ron").story(), "Damp");
}

#[test]
fn a_rename_is_undone_with_the_list_of_levels_still_open() {
    let (_home, folder, mut program) = at_the_inn();
    program.show_levels().click("More for cellar.ron").click("Rename the file…");
    program.send([Event::Text("vault".into())]).press(Key::Enter);
    assert!(folder.join("vault.ron").exists());
    assert!(program.undo().shows("Done"));
    assert!(folder.join("cellar.ron").exists() && !folder.join("vault.ron").exists());
}

#[test]
fn a_kind_of_the_project_s_pack_is_renamed_everywhere_and_undone() {
    let (home, folder, _) = at_the_inn();
    let pack = r#"(version: 1, name: "yard", kinds: [(name: "cart", group: Prop, look: Model("barrel"))])"#;
    let level = r#"(version: 1, packs: ["yard.pack.ron"], rows: ["c"],
        legend: {"c": (bottom: ["stone"], center: ["yard:cart"])})"#;
    let files = [("yard.pack.ron", pack), ("a.ron", level), ("b.ron", level), ("c.ron", level)];
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    let mut program = editing(home.path(), folder.join("b.ron"));
    let all_have = |program: &Program, name: &str| {
        let has = |it: &Dungeon| it.uses_of(&it.catalog().try_kind(name).unwrap()) == 1;
        assert!(has(program.dungeon()) && files[1..].iter().all(|it| has(&stored(&folder, it.0))));
        assert_eq!(program.tabs(), ["b.ron", "a.ron"]);
    };
    let rename = KindEdit::Rename { kind: "yard:cart".into(), name: "wagon".into() };
    all_have(program.open(folder.join("a.ron")).edit(Command::Kinds(rename)), "yard:wagon");
    all_have(program.undo(), "yard:cart");
}

#[test]
fn a_folder_opens_as_a_list_in_which_levels_are_made_and_one_is_the_first() {
    let home = tempfile::tempdir().unwrap();
    let folder = two_levels(home.path());
    let mut program = Program::start(home.path(), Launch::Folder(folder.clone()), None);
    program.until(|it| it.shows("Open inn.ron"));
    assert_eq!(program.click("cellar.ron on the map").tabs(), ["cellar.ron"]);
    program.show_levels().click("More for inn.ron").click("The adventure begins here");
    assert_eq!(stored(&folder, "cellar.ron").first_level(), Some("inn.ron"));
    program.choose("New level").send([Event::Text("The Old Well".into())]).press(Key::Enter);
    assert_eq!(program.tabs(), ["cellar.ron", "the-old-well.ron"]);
    let well = stored(&folder, "the-old-well.ron");
    assert_eq!((well.name(), well.first_level()), ("The Old Well", Some("inn.ron")));
}

#[test]
fn a_search_goes_to_what_it_finds_in_a_closed_level() {
    let (_home, _, mut program) = at_the_inn();
    program.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::F);
    program.send([Event::Text("inn.ron stairs".into())]).until(|it| it.shows("“cellar stairs”"));
    assert_eq!(program.press(Key::Enter).tabs(), ["inn.ron", "cellar.ron"]);
    assert_eq!(program.app().document().editor.inspection().element, Some(STAIRS));
}

#[test]
fn a_project_is_exported_with_its_unsaved_tabs_and_replaces_only_its_own_exports_unasked() {
    let (_home, folder, mut program) = at_the_inn();
    program.tell("Warm").open(folder.join("cellar.ron")).tell("Damp");
    program.click("File").choose("Export project…").click("Grid JSON");
    program.until(|it| it.shows("2 levels: cellar.json and inn.json")).click("Export");
    program.until(|it| it.shows("Exported the project to export"));
    let exported = |name| crate::format::read(folder.join("export").join(name)).unwrap().dungeon;
    assert_eq!([exported("inn.json").story(), exported("cellar.json").story()], ["Warm", "Damp"]);
    assert_eq!(leads_to(&exported("inn.json"))[0], "cellar.json");
    assert_eq!(stored(&folder, "inn.ron").story(), "");

    let again = Modifiers::COMMAND | Modifiers::SHIFT;
    program.tell("Dry").press_with(again, Key::E).until(|it| !it.shows("Exporting"));
    assert_eq!(exported("cellar.json").story(), "Dry");
    fs::write(folder.join("export/inn.json"), "theirs").unwrap();
    program.tell("Wet").press_with(again, Key::E).until(|it| it.shows("Replace the files?"));
    assert_eq!(exported("cellar.json").story(), "Dry");
    program.click("Export over them").until(|it| !it.shows("Exporting"));
    assert_eq!([exported("inn.json").story(), exported("cellar.json").story()], ["Warm", "Wet"]);
}
