//! No work is lost when the real editor is killed, or when the system refuses a save.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use undercroft::dungeon::Dungeon;
use undercroft::grid::{Grid, Size};

use crate::desktop::{Desktop, Window, wait_for};

/// An empty map, alone in a folder.
fn empty_map(desktop: &Desktop) -> PathBuf {
    let file = desktop.folder("maps").join("crypt.ron");
    Dungeon::new(Grid::new(Size::new(20, 20).unwrap())).save(&file).unwrap();
    file
}

fn save(window: &Window, file: &Path) -> Dungeon {
    window.press("ctrl+s");
    wait_for("the save", || (!window.title().contains('*')).then_some(()));
    Dungeon::load(file).unwrap()
}

fn floor_cells(dungeon: &Dungeon) -> usize {
    dungeon.grid().blocks().filter(|(_, block)| block.has_ground()).count()
}

/// The texts of the autosaves.
fn autosaves(desktop: &Desktop) -> Vec<String> {
    let folder = desktop.folder("XDG_DATA_HOME").join("undercroft/autosave");
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "ron"));
    paths.flat_map(fs::read_to_string).collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_edits_of_a_killed_editor_are_recovered() {
    let desktop = Desktop::new();
    let file = empty_map(&desktop);
    let before = fs::read(&file).unwrap();
    let window = desktop.open(&[&"edit", &file]);
    window.drag([640, 300], [640, 540]);
    window.press("p");
    window.click([540, 420]);
    window.click([740, 420]);
    let has_route = |text: &String| text.contains("waypoints: [(") && text.contains("), (");
    wait_for("the autosave", || autosaves(&desktop).into_iter().find(has_route));
    window.act("mousemove 640 360 mousedown 1 mousemove 660 380");
    drop(window);
    assert_eq!(fs::read(&file).unwrap(), before);

    let window = desktop.open(&[&"edit"]);
    window.act("mouseup 1 key Return");
    assert!(window.title().starts_with("crypt.ron*"), "{}", window.title());
    let recovered = save(&window, &file);
    assert!(floor_cells(&recovered) >= 36);
    assert_eq!(Vec::from_iter(recovered.routes().iter().map(|it| it.waypoints.len())), [2]);
    wait_for("the autosave to go", || autosaves(&desktop).is_empty().then_some(()));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_full_disk_or_a_read_only_folder_leaves_the_old_file_whole_and_the_work_open() {
    let desktop = Desktop::new();
    let file = empty_map(&desktop);
    let (before, folder) = (fs::read(&file).unwrap(), file.parent().unwrap());
    let window = desktop.open(&[&"edit", &file]);
    window.drag([640, 300], [640, 540]);
    let assert_refused = || {
        window.press("ctrl+s");
        assert_eq!(fs::read(&file).unwrap(), before);
        assert_eq!(folder.read_dir().unwrap().count(), 1);
        assert!(window.title().starts_with("crypt.ron*"), "{}", window.title());
    };

    fs::set_permissions(folder, PermissionsExt::from_mode(0o555)).unwrap();
    assert_refused();
    fs::set_permissions(folder, PermissionsExt::from_mode(0o755)).unwrap();
    window.limit_files_to("100");
    assert_refused();
    window.limit_files_to("unlimited");
    assert!(floor_cells(&save(&window, &file)) >= 36);
}
