use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::catalog::{Catalog, Look};
use crate::dungeon::{Ambient, Mode, Note};
use crate::file::Position;
use crate::grid::{Cell, Direction, Element, Grid, GridBlock, MAX_STACK, Part, Size, Trait};
use crate::grid::{Value, Zone};
use crate::path::{Footing, Mover, Route};
use crate::sketch::{kind, sketch};

/// Frozen: every later release must read this file as it is.
const SAMPLE_PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/version-1.ron");
const SAMPLE: &str = include_str!("../../../tests/samples/version-1.ron");

fn parse(text: &str) -> Dungeon {
    Dungeon::from_text(text, SAMPLE_PATH).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// A file of version 1 as a save leaves it: only its number changes.
fn upgraded(text: &str) -> String {
    text.replace("\r\n", "\n").replacen("version: 1", "version: 2", 1)
}

#[test]
fn the_version_1_sample_of_actors_keeps_its_script_and_its_bytes() {
    let text = include_str!("../../../tests/samples/version-1-actors.ron");
    let dungeon = parse(text);
    assert!(dungeon.to_text().lines().eq(upgraded(text).lines()));
    let knight = dungeon.grid().block(Cell::new(0, 0)).get(Zone::Center, 0).unwrap();
    let script = knight.properties().actor_script.as_ref().unwrap();
    assert_eq!(script.moves[0], crate::grid::Move::new(Direction::East, 3, 1500));
    assert_eq!((script.moves.len(), script.fire.unwrap().milliseconds), (3, 900));
}

#[test]
fn the_version_1_sample_keeps_its_meaning_and_its_bytes() {
    let dungeon = Dungeon::load(SAMPLE_PATH).unwrap();
    assert_eq!(dungeon.to_text(), upgraded(SAMPLE));
    assert_eq!(dungeon.story(), "\"]] <b>&amp; \\ é 龍\nA second line.");
    assert_eq!((dungeon.mode(), dungeon.ambient()), (Mode::Quest, Ambient::Dark));
    let grid = dungeon.grid();
    assert_eq!(grid.size(), Size::new(4, 3).unwrap());
    assert!(grid.edge(Cell::new(2, 0), Direction::East).is_locked());
    assert!(grid.edge(Cell::new(2, 1), Direction::South).is_wall());
    assert!(!grid.edge(Cell::new(2, 1), Direction::East).is_closed());
    assert!(grid.block(Cell::new(1, 1)).holds(Trait::BlocksWalking));
    let raised = grid.block(Cell::new(0, 2));
    assert_eq!((raised.elevation(), raised.ground().unwrap().kind().name()), (1, "cellar:slate"));
    let organ = grid.block(Cell::new(1, 2)).get(Zone::Center, 0).unwrap();
    assert_eq!((organ.facing(), organ.part()), (Direction::East, Part { across: 0, along: 1 }));
    assert_eq!(organ.properties().custom["weight"], Value::Float(2.0));
    let [round, escape] = dungeon.routes() else { panic!("two routes") };
    assert_eq!((round.mover, round.patrol, escape.footing), (Mover::Flyer, true, Footing::Road));
    assert_eq!(dungeon.notes(), [Note::new(Cell::new(2, 1), "The door creaks.")]);
    let problems: Vec<_> = dungeon.catalog().problems().map(FileError::path).collect();
    assert!(matches!(problems[..], [missing] if missing.ends_with("art/idol.png")));
}

#[test]
fn the_rows_look_like_the_map() {
    let grid = sketch(&["+-+-+-+ +", "|. . .D= ", "+ + + + +", "|. O ~   ", "+ + + + +"]);
    let text = Dungeon::new(grid).to_text();
    let rows = text.lines().skip_while(|line| !line.contains("rows:")).skip(1).take(2);
    let initials = rows.map(|row| String::from_iter(row.trim().chars().skip(1).step_by(2).take(4)));
    assert_eq!(Vec::from_iter(initials), ["#--+", "|P~ "], "{text}");
    assert!(text.contains("~~  \","), "{text}");
}

#[test]
fn a_file_typed_by_hand_is_tidied_and_keeps_its_symbols_and_comments() {
    let typed = "Dungeon(version: 1, story: \"one\r\ntwo\", // by hand\r\n\
        legend: {\"é\": (bottom: [\"STONE\"]), \"x\": (top: [\"cage\"])}, rows: [\"éé\"])";
    let dungeon = parse(typed);
    assert_eq!(dungeon.story(), "one\ntwo");
    let tidy = dungeon.to_text();
    assert!(tidy.contains("\"é \": (bottom: [\"stone\"]),\n        \"x \": (top:"), "{tidy}");
    assert_eq!(parse(&tidy).to_text(), tidy);
    assert!(tidy.contains("two\", // by hand\n"), "{tidy}");
}

#[test]
fn a_commented_file_keeps_its_bytes_and_a_block_s_comment_moves_with_it() {
    let text = include_str!("../../../tests/samples/commented.ron").replace("\r\n", "\n");
    let mut dungeon = parse(&text);
    assert_eq!(dungeon.to_text(), text);
    let sign = dungeon.grid().block(Cell::new(1, 1)).clone();
    dungeon.grid_mut().set(Cell::new(1, 1), GridBlock::default());
    dungeon.grid_mut().set(Cell::new(0, 0), sign);
    let moved = dungeon.to_text();
    let line = moved.lines().find(|line| line.ends_with("// A clue.")).unwrap();
    assert!(line.trim().starts_with("(0, 0): "), "{moved}");
}

#[test]
fn a_legend_line_with_a_comment_stays_when_its_block_is_painted_over() {
    let mut dungeon = parse(
        "(version: 1, legend: {\"a\": (bottom: [\"dirt\"]), // Graves.\n\
         \"b\": (bottom: [\"road\"])}, rows: [\"ab\"])",
    );
    *dungeon.grid_mut() = Grid::new(dungeon.grid().size());
    let text = dungeon.to_text();
    assert!(text.contains("[\"dirt\"]), // Graves.") && !text.contains("road"), "{text}");
}

#[test]
fn a_new_symbol_follows_from_its_block_and_its_line_from_its_row() {
    // A room of five rows, on a large map.
    let mut grid = Grid::new(Size::new(9, 48).unwrap());
    for (y, ground) in (2..).zip(["stone", "dirt", "sand", "wood", "grass"]) {
        grid.set(Cell::new(1, y), GridBlock::default().with(Zone::Bottom, kind(ground)));
    }
    let base = &Dungeon::new(grid).to_text();
    let added_lines = |props: &[(i32, &str)]| {
        let mut dungeon = parse(base);
        for &(y, name) in props {
            let block = GridBlock::default().with(Zone::Bottom, kind("stone"));
            dungeon.grid_mut().set(Cell::new(0, y), block.with(Zone::Center, kind(name)));
        }
        let text = dungeon.to_text();
        let lines = text.lines().map(str::to_owned).enumerate();
        Vec::from_iter(lines.filter(|(_, line)| line.contains("bottom") && !base.contains(line)))
    };
    let [barrel, bed] = [(2, "barrel"), (4, "bed")].map(|prop| added_lines(&[prop]).remove(0));
    assert!(barrel.0 < bed.0 && barrel.1.split(':').next() != bed.1.split(':').next());
    assert_eq!(added_lines(&[(2, "barrel"), (4, "bed")]), [barrel, (bed.0 + 1, bed.1)]);
}

#[test]
fn each_mistake_has_its_line_column_and_cause() {
    let tall = format!("\"..\": (bottom: [{}", "\"rug\",".repeat(MAX_STACK));
    let cases = [
        ("version: 1", "version: 3", 2, "needs a newer undercroft"),
        ("ambient:", "ambience:", 6, "`ambience`"),
        ("facing: West", "facing: Left", 21, "`Left`"),
        ("open: true", "opne: true", 17, "`opne`"),
        ("[\"low-wall\"]", "[fence]", 17, "quotation marks"),
        ("\"..\": (bottom: [", &tall, 18, "limit of 32 elements in one zone"),
    ];
    for (right, wrong, line, cause) in cases {
        let error = Dungeon::from_text(&SAMPLE.replacen(right, wrong, 1), "a.ron").unwrap_err();
        assert_eq!(error.position().unwrap().line, line, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
    let cases = [
        ("name: \"own:idol", "name: \"idol", (12, 9), "needs a prefix"),
        ("\"++\":", "/* again */ \"##\":", (17, 21), "in the legend twice"),
        ("\"++\":", "\"+++\":", (17, 9), "as long as the first"),
        ("\"++\":", "\"+*\":", (17, 9), "has a *"),
        ("OOOa++", "OOOa+?", (25, 14), "\"+?\" at (2, 1) is not in the legend"),
        ("OOOa++", "OOOa+*", (25, 14), "is not in `blocks`"),
        ("##-*..+*", "##-*..", (24, 16), "y = 0 has 6 characters, but others have 8"),
        ("^^.*..  ", "^^.*.. ", (26, 17), "each symbol has 2"),
        ("##-*", "##..", (29, 9), "must have a *"),
        ("(3, 0):", "(1, 0):", (30, 9), "in `blocks` twice"),
        ("(3, 0):", "(4, 0):", (30, 9), "outside the 4×3 map"),
        ("(2, 0), (2, 2)", "(2, 0), (2, 3)", (35, 120), "\"round\" is at (2, 3), outside"),
        ("end: ((1, 2)", "end: ((-1, 2)", (36, 9), "an area of the route \"escape\""),
        ("cell: (2, 1)", "cell: (9, 1)", (39, 9), "a note is at (9, 1)"),
    ];
    for (right, wrong, (line, column), cause) in cases {
        let error = Dungeon::from_text(&SAMPLE.replacen(right, wrong, 1), "a.ron").unwrap_err();
        assert_eq!(error.position(), Some(Position { line, column }), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_file_cut_off_anywhere_is_an_error() {
    for (end, _) in SAMPLE.trim_end().char_indices() {
        assert!(Dungeon::from_text(&SAMPLE[..end], "a.ron").is_err(), "cut at {end}");
    }
}

#[test]
fn maps_past_the_limit_are_refused() {
    let wide = format!("\"{}\"", "..".repeat(2049));
    for (rows, cause) in [(wide, "2049×1"), ("\"..\",".repeat(2049), "2048 rows")] {
        let text = format!("(version: 1, legend: {{\"..\": ()}}, rows: [{rows}])");
        let error = Dungeon::from_text(&text, "a.ron").unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("limit"), "{error}");
    }
}

#[test]
fn symbols_grow_longer_only_when_they_run_out() {
    let distinct_blocks = |rows: i32| {
        let mut grid = Grid::new(Size::new(90, rows).unwrap());
        for cell in grid.area().cells() {
            let part = Part { across: cell.x as u8, along: cell.y as u8 };
            let element = Element::new(kind("stone")).with_part(part);
            grid.set(cell, GridBlock::default().with(Zone::Bottom, element));
        }
        Dungeon::new(grid)
    };
    assert!(distinct_blocks(90).to_text().contains("\"..\": "));
    let crowded = distinct_blocks(95);
    let text = crowded.to_text();
    assert!(text.contains("\".. \": "));
    let loaded = parse(&text);
    assert!(loaded == crowded && loaded.to_text() == text);
}

#[test]
fn saving_in_another_folder_keeps_paths_leading_to_the_same_files() {
    let root = tempfile::tempdir().unwrap();
    let [home, away] = ["home", "far/away"].map(|name| root.path().join(name));
    [&home, &away].into_iter().for_each(|folder| std::fs::create_dir_all(folder).unwrap());
    let pack = Path::new(SAMPLE_PATH).with_extension("pack.ron");
    std::fs::copy(pack, home.join("version-1.pack.ron")).unwrap();

    Dungeon::from_text(SAMPLE, home.join("a.ron")).unwrap().save(away.join("b.ron")).unwrap();
    let moved = Dungeon::load(away.join("b.ron")).unwrap();
    assert!(moved.catalog().get("cellar:slate").is_some());
    let Look::Sprite(idol) = &moved.catalog().sources().kinds[1].look else { panic!("a sprite") };
    assert_eq!(idol.image, "../../home/art/idol.png");
    assert!(moved.to_text().contains("file: \"../../home/below/crypt.ron\""));

    moved.save(home.join("c.ron")).unwrap();
    assert_eq!(std::fs::read_to_string(home.join("c.ron")).unwrap(), parse(SAMPLE).to_text());
}

#[test]
fn what_could_not_be_loaded_again_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    let sound = Dungeon::new(sketch(&["   ", " . ", "   "]));
    sound.save(&path).unwrap();
    let (mut astray, mut tall) = (sound.clone(), sound.clone());
    astray.routes_mut().push(Route::new("main", vec![Cell::new(1, 0)]));
    (0..MAX_STACK)
        .for_each(|_| _ = tall.grid_mut().place(Cell::new(0, 0), Zone::Bottom, kind("rug")));
    for unsound in [astray, tall] {
        assert!(unsound.save(&path).unwrap_err().to_string().contains("it was not saved"));
    }
    assert_eq!(Dungeon::load(&path).unwrap(), sound);
}

fn any_text() -> impl Strategy<Value = String> {
    prop::collection::vec(any::<char>(), 0..8).prop_map(String::from_iter)
}

fn any_element() -> impl Strategy<Value = Element> {
    let names = prop::sample::select(&["stone", "brick-wall", "door", "bed", "lost:\"it's\""][..]);
    let value = prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        any::<i64>().prop_map(Value::Int),
        any::<f64>().prop_map(Value::Float),
        any_text().prop_map(Value::Text),
    ];
    let properties = prop::option::weighted(0.1, (any_text(), value));
    (names, 0..4, 0..2u8, prop::bool::weighted(0.1), properties).prop_map(
        |(name, turns, along, open, properties)| {
            Element::new(Catalog::built_in().kind(name))
                .with_facing(Direction::South.turned(turns))
                .with_part(Part { across: 0, along })
                .with_open(open)
                .with_properties(|all| {
                    all.text = properties.as_ref().map(|(text, _)| text.clone());
                    all.custom.extend(properties);
                })
        },
    )
}

fn any_block() -> impl Strategy<Value = GridBlock> {
    prop::collection::vec((prop::sample::select(&Zone::ALL[..]), any_element()), 0..4)
        .prop_map(GridBlock::from_iter)
}

fn any_dungeon() -> impl Strategy<Value = Dungeon> {
    (1..6, 1..6, prop::collection::vec(any_block(), 1..25), any_text()).prop_map(
        |(width, height, blocks, text)| {
            let mut grid = Grid::new(Size::new(width, height).unwrap());
            let cells = grid.area().cells();
            cells.zip(blocks.iter().cycle()).for_each(|(cell, one)| grid.set(cell, one.clone()));
            let mut dungeon = Dungeon::new(grid);
            dungeon.set_name(&text);
            dungeon.routes_mut().push(Route::new(&text, vec![Cell::new(width - 1, 0)]));
            dungeon.notes_mut().push(Note::new(Cell::new(0, height - 1), text));
            dungeon
        },
    )
}

/// The lines that are added, removed or rewritten, where a rewritten row counts once.
fn changed_lines(before: &str, after: &str) -> usize {
    let lines = |text: &str| -> BTreeSet<(usize, String)> {
        let (head, rest) = text.split_once("    rows: [\n").unwrap();
        let (rows, tail) = rest.split_once("\n    ],\n").unwrap();
        let others = head.lines().chain(tail.lines()).map(|line| (0, line));
        (1..).zip(rows.lines()).chain(others).map(|(row, line)| (row, line.to_owned())).collect()
    };
    let (before, after) = (lines(before), lines(after));
    let changed = before.symmetric_difference(&after);
    changed.filter(|line| line.0 == 0 || after.contains(line)).count()
}

proptest! {
    #![proptest_config(crate::random::seeded_cases(96))]

    #[test]
    fn any_dungeon_comes_back_equal_and_with_the_same_bytes(dungeon in any_dungeon()) {
        let text = dungeon.to_text();
        let loaded = parse(&text);
        prop_assert_eq!(&loaded, &dungeon);
        prop_assert_eq!(loaded.to_text(), text);
    }

    #[test]
    fn comments_anywhere_change_nothing_and_outlast_any_edit(
        dungeon in any_dungeon(),
        other in any_dungeon(),
        places in prop::collection::vec((any::<prop::sample::Index>(), any::<bool>()), 1..8),
    ) {
        let mut text = dungeon.to_text();
        for (number, (place, is_block)) in places.iter().enumerate() {
            let comment = match is_block {
                true => format!("/* <{number}>\n \" */"),
                false => format!("// <{number}> /* \"\n"),
            };
            // Any place at which RON allows one.
            let places = Vec::from_iter(text.match_indices(['(', '[', ']', ',', ':', '\n']).map(|it| it.0 + 1));
            let commented = places.iter().cycle().skip(place.index(places.len())).map(|&at| {
                format!("{}{comment}{}", &text[..at], &text[at..])
            });
            let is_alike = |it: &String| Dungeon::from_text(it, "a.ron").is_ok_and(|it| it == dungeon);
            text = commented.take(places.len()).find(is_alike).unwrap();
        }
        let mut loaded = parse(&text);
        let tidy = loaded.to_text();
        prop_assert_eq!(&parse(&tidy), &dungeon);
        (loaded.grid, loaded.details) = (other.grid.clone(), other.details.clone());
        let edited = loaded.to_text();
        prop_assert_eq!(&parse(&edited), &other);
        for mark in (0..places.len()).map(|number| format!("<{number}>")) {
            prop_assert_eq!([&tidy, &edited].map(|it| it.matches(&mark).count()), [1, 1], "{}", text);
        }
    }

    #[test]
    fn an_edit_changes_at_most_three_lines_and_its_undoing_restores_the_bytes(
        dungeon in any_dungeon(),
        edits in prop::collection::vec((0..5, 0..5, any_block()), 1..6),
    ) {
        let original = dungeon.to_text();
        let mut dungeon = parse(&original);
        let (grid, mut before) = (dungeon.grid().clone(), original.clone());
        for (x, y, block) in edits {
            let size = grid.size();
            dungeon.grid_mut().set(Cell::new(x % size.width(), y % size.height()), block);
            let after = dungeon.to_text();
            prop_assert!(changed_lines(&before, &after) <= 3, "{before}\n{after}");
            before = after;
        }
        *dungeon.grid_mut() = grid;
        prop_assert_eq!(dungeon.to_text(), original);
    }
}

#[test]
fn a_mistake_in_or_beside_a_section_is_placed() {
    let with = |fields: &str| {
        let text = format!("(version: 1, legend: {{\" \": ()}}, rows: [\" \"],\n{fields})");
        Dungeon::from_text(&text, "a.ron").unwrap_err().to_string()
    };
    for (fields, place, cause) in [
        ("defence: ()", "line 2, column 1:", "`defense`"),
        ("walk: ()", "line 2, column 1:", "`walk`"),
        ("quest: (),\nquest: ()", "line 3", "duplicate field named `quest`"),
        ("defense: (\ncahs: 1)", "line 3, column 1:", "`cahs`"),
        ("quest: (),\ndefense: (lives: 0)", "line 3, column 10:", "`lives: 0`"),
        ("quest: (rooms: [(cell: (1, 0))])", "line 2, column 8:", "a room text is at (1, 0)"),
    ] {
        let error = with(fields);
        assert!(error.contains(place) && error.contains(cause), "{error}");
    }
}
