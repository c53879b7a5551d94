//! The editor in its real window, used with a real mouse and keyboard.

use std::time::Duration;

use undercroft::dungeon::Dungeon;
use undercroft::grid::{Area, Grid, Size};

use crate::desktop::{Desktop, wait_for};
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
