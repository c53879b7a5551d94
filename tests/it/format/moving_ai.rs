//! Importing the maps of the Moving AI benchmarks.

use undercroft::format;
use undercroft::grid::{Cell, Size, Trait};

use super::{assert_refused, read};
use crate::places::sample;

#[test]
fn each_terrain_has_its_ground_and_its_obstacle() {
    let dungeon = format::read(sample("glade.map")).unwrap().dungeon;
    assert_eq!((dungeon.name(), dungeon.grid().size()), ("glade", Size::new(5, 3).unwrap()));
    let describe = |x, y| {
        let block = dungeon.grid().block(Cell::new(x, y));
        (block.has_ground(), block.holds(Trait::BlocksWalking))
    };
    assert_eq!([describe(0, 0), describe(1, 0), describe(2, 0)], [(true, false); 3]);
    assert_eq!([describe(3, 0), describe(0, 1)], [(true, true); 2]);
    assert_eq!([describe(4, 0), describe(4, 1)], [(false, false); 2]);
}

#[test]
fn letter_case_and_line_ends_make_no_difference() {
    let clean = read("a.map", "type octile\nheight 1\nwidth 2\nmap\nGT\n").dungeon;
    assert_eq!(read("a.map", "Type Octile\rWIDTH\t2\rHeight 1\rMap\rgt").dungeon, clean);
}

#[test]
fn mistakes_are_named() {
    for (rest, words) in [
        ("height 100000\nwidth 100000\nmap\n.", "outside the limit of 1×1 to 2048×2048"),
        ("height two\nwidth 2\nmap\n..", "line 2, column 1: the height must be"),
        ("height 1\nmap\n..", "a height and a width"),
        ("height 1\nwidth 2\n..", "line 4, column 1: a Moving AI map starts with"),
        ("height 2\nwidth 2\nmap\n..\n.", "line 6, column 2: the row has 1 cells"),
        ("height 1\nwidth 2\nmap\n.é", "line 5, column 2: 'é' is none of"),
        ("height 1\nwidth 2\nmap\n..\n..", "line 6, column 1: there are more rows"),
    ] {
        assert_refused("a.map", &format!("type octile\n{rest}"), words);
    }
}
