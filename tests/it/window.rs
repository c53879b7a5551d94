//! The editor in its real window, used with a real mouse and keyboard.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use undercroft::dungeon::Dungeon;
use undercroft::game::Recording;
use undercroft::game::defense::Defense;
use undercroft::grid::{Area, Grid, Size};

use crate::desktop::{Desktop, wait_for};
use crate::places::repository;
use crate::program::run;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_room_and_a_route_drawn_with_the_mouse_are_in_the_saved_file() {
    let desktop = Desktop::new();
    let file = desktop.home.path("drawn.ron");
    Dungeon::new(Grid::new(Size::new(20, 20).unwrap())).save(&file).unwrap();
    let window = desktop.open(&[&"edit", &file]);

    window.drag([640, 300], [640, 540]);
    window.press("p");
    window.click([540, 420]);
    window.click([740, 420]);
    assert!(window.title().starts_with("drawn.ron*"), "{}", window.title());
    window.press("ctrl+s");
    wait_for("the save", || (!window.title().contains('*')).then_some(()));

    let saved = Dungeon::load(&file).unwrap();
    let floor = Vec::from_iter(saved.grid().blocks().filter(|(_, block)| block.has_ground()));
    let room = Area::around(floor.iter().map(|(cell, _)| *cell)).unwrap();
    assert!(room.width() >= 6 && room.height() >= 6, "{room:?}");
    assert_eq!(floor.len(), room.cells().count());
    let walls = saved.grid().edges().filter(|(_, _, edge)| edge.is_wall()).count();
    assert_eq!(walls as i32, 2 * (room.width() + room.height()));
    let [route] = saved.routes() else { panic!("{:?}", saved.routes()) };
    let [west, east] = route.waypoints[..] else { panic!("{route:?}") };
    assert!(room.contains(west) && room.contains(east) && west.x < east.x && west.y > east.y);
    assert_eq!(run("check", &[&file], "").code, 0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn an_idle_editor_uses_no_processor_time() {
    let desktop = Desktop::new();
    let window = desktop.open(&[&"edit"]);
    // With a preview under the cursor, and the text cursor in a field.
    window.press("b ctrl+f");
    window.act("mousemove 640 420");
    let ticks = window.cpu_ticks();
    assert!(ticks > 0);
    std::thread::sleep(Duration::from_secs(3));
    assert_eq!(window.cpu_ticks(), ticks);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn what_is_copied_in_one_window_is_pasted_in_another() {
    let desktop = Desktop::new();
    let file = desktop.home.path("pasted.ron");
    Dungeon::new(Grid::new(Size::new(64, 64).unwrap())).save(&file).unwrap();
    let first = desktop.open(&[&"edit"]);
    first.drag([640, 380], [640, 460]);
    first.press("ctrl+a ctrl+c");

    let second = desktop.open(&[&"edit", &file]);
    // Through the command finder, which has to ask the window for the clipboard.
    second.press("ctrl+k");
    second.press("p a s t e Return");
    second.click([640, 420]);
    second.press("ctrl+s");
    wait_for("the pasted room", || {
        let saved = Dungeon::load(&file).unwrap();
        (saved.grid().blocks().filter(|(_, block)| block.has_ground()).count() > 1).then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_gpu_driver_the_editor_says_so_and_exits_with_2() {
    let desktop = Desktop::new();
    let mut command = desktop.command(&[&"edit"]);
    let output = command.env("VK_DRIVER_FILES", desktop.home.path("none.json")).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && error.contains("no usable Vulkan"), "{output:?}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_window_follows_the_display_s_scale_as_far_as_the_screen_has_room() {
    let desktop = Desktop::with_screen([1700, 1100]);
    let window = desktop.open(&[&"edit"]);
    assert_eq!(window.size(), [1280, 800]);
    for (percent, size) in [(125, [1600, 1000]), (100, [1280, 800]), (250, [1700, 1100])] {
        window.change_scale(percent);
        wait_for(&format!("{size:?} at {percent}%"), || (window.size() == size).then_some(()));
        window.rest();
        assert_eq!(window.size(), size);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_window_opens_no_larger_than_the_screen() {
    for (screen, percent, size) in
        [([1366, 768], 100, [1280, 768]), ([1024, 600], 200, [1024, 600])]
    {
        let desktop = Desktop::with_screen(screen);
        desktop.set_scale(percent);
        assert_eq!(desktop.open(&[&"edit"]).size(), size);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_repainted_picture_shows_with_no_move_of_the_mouse() {
    let desktop = Desktop::new();
    let picture = desktop.home.path("cart.png");
    let paint = |rgba: [u8; 4]| image::RgbaImage::from_pixel(64, 64, rgba.into()).save(&picture);
    paint([200, 0, 0, 255]).unwrap();
    let file = desktop.home.file(
        "yard.ron",
        r#"(version: 1, kinds: [(name: "yard:cart", group: Prop, height: 20, look: Sprite((
            image: "cart.png", shape: Box, anchor: (32, 48),
            frames: [(x: 0, y: 0, width: 64, height: 64)])))],
            legend: {"c": (bottom: ["grass"], center: ["yard:cart"])}, rows: ["c"])"#,
    );
    let window = desktop.open(&[&"edit", &file]);
    let before = window.picture();
    paint([0, 0, 200, 255]).unwrap();
    wait_for("the new picture", || (window.picture() != before).then_some(()));
}

/// The files with this extension in one of the program's own folders.
fn own_files(desktop: &Desktop, folder: &str, extension: &str) -> Vec<PathBuf> {
    let folder = desktop.folder("XDG_DATA_HOME").join("undercroft").join(folder);
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_signal_to_end_keeps_the_work_of_the_last_moment() {
    for signal in ["TERM", "HUP", "INT"] {
        let desktop = Desktop::new();
        let window = desktop.open(&[&"edit"]);
        window.send("mousemove 640 300 mousedown 1 mousemove 640 540 mouseup 1");
        wait_for("the room", || window.title().contains('*').then_some(()));
        assert!(window.end_with(signal), "{signal}");
        let [autosave] = &own_files(&desktop, "autosave", "ron")[..] else { panic!("{signal}") };
        assert!(fs::read_to_string(autosave).unwrap().contains("wall"), "{signal}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_game_is_saved_as_it_goes_and_again_at_a_signal_to_end() {
    let desktop = Desktop::new();
    let window = desktop.launch(&[&"play", &repository("dungeons/winding-road.ron")]);
    let saves = || own_files(&desktop, "saves", "save");
    window.send("key n");
    let save = wait_for("the autosave", || saves().pop());
    let earlier = fs::metadata(&save).unwrap().modified().unwrap();
    assert!(window.end_with("TERM"));
    let [save] = &saves()[..] else { panic!("{:?}", saves()) };
    assert!(fs::metadata(save).unwrap().modified().unwrap() > earlier);
    assert!(Recording::<Defense>::resume(save).unwrap().game().waves_started() > 0);
}
