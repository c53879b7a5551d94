use super::*;
use crate::app::play::defense::storeys::Cutaway;
use crate::grid::Zone;
use crate::sketch::kind;

/// [`small_meadow`], with a floor one storey up over each of these cells.
pub fn decked(cells: impl IntoIterator<Item = (i32, i32)>) -> Dungeon {
    let mut dungeon = small_meadow();
    dungeon.grid_mut().extend_to(1).unwrap();
    for cell in cells {
        dungeon.grid_mut().place(Cell::from(cell).above(), Zone::Bottom, kind("stone"));
    }
    dungeon
}

fn tower_cells(player: &Player) -> Vec<Cell> {
    player.game().towers().map(|tower| tower.cell).collect()
}

#[test]
fn the_first_view_keeps_a_bridge_over_the_way_and_cuts_a_floor_that_covers_it() {
    assert_eq!(Player::on(&decked((0..3).map(|y| (3, y)))).state().cutaway, Cutaway::Whole);
    assert_eq!(Player::on(&decked((0..7).map(|x| (x, 1)))).state().cutaway, Cutaway::UpTo(0));
}

#[test]
fn one_builds_on_a_bridge_and_a_storey_lower_under_it() {
    let mut player = Player::on(&decked((0..3).map(|y| (3, y))));
    let (under, deck) = (Cell::new(3, 0), player.place_of(3, 0, 48.0));
    player.press(Key::Num1).drag(&[deck]);
    assert_eq!(tower_cells(&player), [under.above()]);
    player.press(Key::PageDown).click_cell(3, 0);
    assert_eq!(tower_cells(&player), [under, under.above()]);
    player.press_all(&[Key::Escape, Key::Tab, Key::Tab]);
    assert_eq!(player.state().cutaway, Cutaway::Whole, "the chosen tower is shown");
}

#[test]
fn a_row_that_is_dragged_off_a_deck_keeps_to_its_storey() {
    let mut player = Player::on(&decked((1..4).map(|x| (x, 0))));
    let points =
        [player.place_of(1, 0, 48.0), player.place_of(3, 0, 48.0), player.place_of(6, 2, 0.0)];
    player.press(Key::Num1).drag(&points);
    assert_eq!(tower_cells(&player), [1, 2, 3].map(|x| Cell::new(x, 0).above()));
}
