use super::*;
use crate::app::file_names::has_extension;

const OFFER: &str = "Recover unsaved work?";

fn folder(root: &TempDir) -> PathBuf {
    Folders::under(root.path()).data.join("autosave")
}

fn autosaves(root: &TempDir) -> usize {
    let files = folder(root).read_dir().into_iter().flatten().flatten();
    files.filter(|file| has_extension(&file.path(), &["ron"])).count()
}

#[test]
fn an_edit_is_autosaved_with_no_further_frame_and_is_not_offered_while_its_editor_runs() {
    let (root, _, first) = editing();
    eventually(|| autosaves(&root) == 1);
    assert!(!Window::new(&root).settle().shows(OFFER));
    drop(first);
    assert!(Window::new(&root).settle().shows(OFFER));
}

#[test]
fn recovered_work_knows_its_file_and_keeps_its_autosave_until_it_is_saved() {
    let (root, path) = home();
    let story = "\"#]] <b>&amp; \\ é 龍\n\"##";
    Window::editing(&root, &path).set_story(story);
    Window::new(&root).settle().click("Not now");
    Window::new(&root).settle().click("Recover");
    assert_eq!(autosaves(&root), 1);

    let mut window = Window::new(&root);
    assert_eq!(window.settle().click("Recover").title(), "crypt.ron* – undercroft");
    window.run(FileAction::Save);
    assert_eq!(story_in(&path), story);
    eventually(|| folder(&root).read_dir().unwrap().count() == 0);
}

#[test]
fn recovered_work_does_not_silently_overwrite_a_file_that_changed_since_the_crash() {
    let (root, path) = home();
    Window::editing(&root, &path);
    write_story(&path, "theirs");
    let mut window = Window::new(&root);
    assert!(window.settle().click("Recover").run(FileAction::Save).shows("Save over it"));
}

#[test]
fn work_that_is_given_up_is_not_offered_again() {
    let (root, path) = home();
    Window::editing(&root, &path);
    Window::new(&root).settle().click("Discard");
    assert_eq!(autosaves(&root), 0);
    let mut window = Window::editing(&root, &path);
    eventually(|| autosaves(&root) == 1);
    window.run(FileAction::Close).click("Don't save");
    assert_eq!(autosaves(&root), 0);
}

#[test]
fn a_dungeon_that_was_never_saved_comes_back_with_its_packs() {
    let (root, path) = home();
    let pack = path.with_file_name("cellar.pack.ron");
    fs::write(&pack, PACK).unwrap();
    let lost = Window::new(&root).command(Command::AddPack(pack)).dungeon().clone();
    let mut window = Window::new(&root);
    let found = window.settle().click("Recover").dungeon();
    assert_eq!((found, found.folder()), (&lost, Path::new("")));
    assert!(found.catalog().get("cellar:slate").is_some());
}

#[test]
fn an_autosave_that_cannot_be_written_says_so() {
    let (root, path) = home();
    fs::write(Folders::under(root.path()).data, "in the way").unwrap();
    Window::editing(&root, &path).until(|window| window.shows("Autosave is not working"));
}

#[test]
fn version_1_is_recovered_and_a_damaged_autosave_is_explained_and_kept() {
    let sample = include_str!("../../../../tests/samples/version-1.autosave.ron");
    let (root, _) = home();
    fs::create_dir_all(folder(&root)).unwrap();
    fs::write(folder(&root).join("1.ron"), &sample[..sample.len() / 2]).unwrap();
    assert!(Window::new(&root).settle().click("Recover").shows("could not be recovered"));
    assert_eq!(autosaves(&root), 1);

    fs::write(folder(&root).join("1.ron"), sample).unwrap();
    let mut window = Window::new(&root);
    assert_eq!(window.settle().click("Recover").dungeon().story(), "Unsaved.");
    assert_eq!(window.state().document.path(), Some(Path::new("/maps/crypt.ron")));
}

#[test]
fn an_import_that_was_never_saved_comes_back_with_its_picture() {
    let (root, path) = home();
    let source = path.with_extension("dd2vtt");
    crate::format::write(&Dungeon::load(&path).unwrap(), &source, &Default::default()).unwrap();
    let picture =
        |window: &Window| window.dungeon().details().tracing.as_ref().unwrap().bytes().unwrap();
    let lost = picture(&Window::editing(&root, &source));
    assert_eq!(picture(Window::new(&root).settle().click("Recover")), lost);
}

#[test]
fn work_whose_autosave_failed_is_written_when_the_window_ends() {
    let (root, path) = home();
    let obstacle = Folders::under(root.path()).data;
    fs::write(&obstacle, "a file where the folder should be").unwrap();
    let mut window = Window::editing(&root, &path);
    window.until(|window| window.shows("Autosave is not working"));
    fs::remove_file(obstacle).unwrap();
    drop(window);
    assert_eq!(autosaves(&root), 1);
}
