//! An actor's script in the inspector.

use super::*;
use crate::grid::Script;

fn script(window: &Window) -> Option<Script> {
    window.properties(1, Zone::Center).actor_script.clone()
}

#[test]
fn a_figure_is_given_a_script_that_is_changed_and_undone_a_click_at_a_time() {
    let mut grid = sketch(&["", " . . . ", ""]);
    grid.place(Cell::new(1, 0), Zone::Center, kind("knight"));
    let mut window = Window::of(grid, &[]);
    window.point(Tool::Select, 1, Zone::Center).choose("Give it a script");
    let first = script(&window).unwrap();
    window.choose("Remove move 2").choose("Add a move").choose("Fires");
    let changed = script(&window).unwrap();
    assert!(changed.moves[..2] == [first.moves[0], first.moves[2]] && changed.moves.len() == 3);
    assert!(changed.fire.is_some());

    window.command(Command::Undo);
    assert_eq!(script(&window), Some(Script { fire: None, ..changed }));
    window.choose("Remove the script");
    assert_eq!(script(&window), None);
}
