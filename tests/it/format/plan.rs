//! SVG and PDF. The ignored tests read them with librsvg and Poppler.

use std::fs;
use std::path::Path;
use std::process::Command;

use image::GrayImage;
use quick_xml::events::Event;
use undercroft::catalog::Catalog;
use undercroft::dungeon::{Dungeon, Note, Shipped};
use undercroft::format::{self, Options, Paper};
use undercroft::grid::{Area, Cell, Destination, Element, Grid, GridBlock, Size, Zone};

use super::{ODD_TEXT, field, written};
use crate::places::{Scratch, sample};

fn barrow() -> Dungeon {
    format::read(sample("barrow.ron")).unwrap().dungeon
}

/// The words of an SVG, which must be well formed.
fn svg_words(dungeon: &Dungeon, options: &Options) -> String {
    let scratch = Scratch::new();
    format::write(dungeon, scratch.path("a.svg"), options).unwrap();
    let text = fs::read_to_string(scratch.path("a.svg")).unwrap();
    assert!(!text.contains(|it: char| it.is_control() && it != '\n'));
    let (mut reader, mut words) = (quick_xml::Reader::from_str(&text), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == b"text" => {
                let raw = reader.read_text(tag.name()).unwrap().decode().unwrap();
                assert!(!raw.contains('<'));
                words.push(quick_xml::escape::unescape(&raw).unwrap().into_owned());
            }
            Event::Eof => return words.join(" "),
            _ => {}
        }
    }
}

/// What a program of Poppler's or librsvg's prints. It must have no complaint.
fn tool(name: &str, arguments: &[&dyn AsRef<std::ffi::OsStr>]) -> String {
    let output = Command::new(name).args(arguments).output().expect(name);
    assert!(output.status.success() && output.stderr.is_empty(), "{name}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn pdf_words(path: &Path) -> String {
    tool("pdftotext", &[&"-raw", &path, &"-"]).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn pdf_fact(path: &Path, name: &str) -> String {
    let facts = tool("pdfinfo", &[&path]);
    facts.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().to_owned()
}

const BARROW_KEY: [&str; 12] = [
    "The reeve lies",
    "Read first: Bring back what was stolen.",
    "Objective: Kill the mummy (see 4)",
    "Objective: Recover the crown (see 5)",
    "Reward: 200 gold",
    "A draught comes from the east.",
    "On entering: Dust stirs. On searching: A ring, worth little.",
    "“A poisoned needle.” It needs the bone key. It yields 40 gold.",
    "Secret door",
    "Pit trap",
    "Goblin",
    "Route: sentry",
];

#[test]
fn the_key_tells_the_quest_the_notes_and_the_symbols() {
    let words = svg_words(&barrow(), &Options::default());
    BARROW_KEY.iter().for_each(|part| assert!(words.contains(part), "{part}: {words}"));
}

#[test]
fn the_key_sends_a_teleporter_to_the_number_of_its_other_end() {
    let kind = |name| Catalog::built_in().kind(name);
    let floor = GridBlock::default().with(Zone::Bottom, kind("stone"));
    let mut grid = Grid::filled(Size::new(4, 1).unwrap(), floor);
    for (x, id, other) in [(0, "west", "east"), (3, "east", "west")] {
        let mut end = Destination::default();
        end.marker = Some(other.into());
        let teleporter = Element::new(kind("teleporter"))
            .with_properties(|all| (all.id, all.leads_to) = (Some(id.into()), Some(end)));
        grid.place(Cell::new(x, 0), Zone::Center, teleporter);
    }
    let words = svg_words(&Dungeon::new(grid), &Options::default());
    let places = ["Teleporter. To 2.", "Teleporter. To 1."].map(|part| words.find(part));
    assert!(places[0].is_some() && places[0] < places[1], "{words}");
}

#[test]
fn the_key_names_a_chief_and_gives_the_stats_that_players_never_see() {
    let mut cellars = Shipped::named("mill-cellars.ron").unwrap().dungeon();
    cellars.quest_mut().objectives[0].text.clear();
    cellars.quest_mut().wanderer = Some("zombie".to_owned());
    let mut options = Options::default();
    let words = svg_words(&cellars, &options);
    for part in [
        "Objective: Kill Snig (see",
        "Snig (goblin king). It yields 30 gold. An objective.",
        " Sn Snig (goblin king)",
        " Or Orc",
        "Snig: move 7, attack 2, defend 2, body 7, mind 2. King, by having found a crown.",
        "Barrel roll: Every 2 rounds",
        "From body 4 (Tantrum):",
        "Orc: move 8, attack 3, defend 2, body 1, mind 2.",
        "Zombie: move 4",
        "Pit trap: 1 wound. The floor gives way.",
    ] {
        assert!(words.contains(part), "{part}: {words}");
    }
    assert_eq!(words.matches("Goblin: move 10, attack 2, defend 1, body 1, mind 1.").count(), 1);
    options.player = true;
    let words = svg_words(&cellars, &options);
    assert!(!["Snig", "Stats", "attack", "trap"].iter().any(|it| words.contains(it)), "{words}");
}

#[test]
fn a_window_has_a_symbol_of_its_own() {
    let house = format::read(sample("window.dd2vtt")).unwrap().dungeon;
    let words = svg_words(&house, &Options::default());
    assert!(words.contains("Window") && !words.contains("Low wall"), "{words}");
}

#[test]
fn the_plan_of_a_region_keeps_its_numbers_and_leaves_the_rest_out() {
    let mut options = Options::default();
    options.region = Some(Area::spanning(Cell::new(6, 0), Cell::new(6, 1)));
    let words = svg_words(&barrow(), &options);
    assert!(words.contains("4 Mummy. An objective.") && !words.contains("draught"), "{words}");
    assert!(!words.contains("Goblin") && !words.contains("sentry"), "{words}");
}

#[test]
fn ground_from_pictures_has_their_colour_and_no_number_in_the_legend() {
    let scratch = Scratch::new();
    let halves = |x, _| image::Rgba(if x < 32 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    image::RgbaImage::from_fn(64, 32, halves).save(scratch.path("tiles.png")).unwrap();
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="2" columns="2">
        <image source="tiles.png" width="64" height="32"/></tileset>
        <layer name="Floor" width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#;
    let dungeon = format::read(scratch.file("field.tmx", map)).unwrap().dungeon;
    format::write(&dungeon, scratch.path("a.svg"), &Options::default()).unwrap();
    let text = fs::read_to_string(scratch.path("a.svg")).unwrap();
    let fills = text.split("fill=\"#").skip(1).map(|it| u32::from_str_radix(&it[..6], 16).unwrap());
    let redness = fills.map(u32::to_be_bytes).map(|[_, r, _, b]| i32::from(r) - i32::from(b));
    assert!(redness.clone().any(|it| it > 80) && redness.clone().any(|it| it < -80), "{text}");
    assert!(!svg_words(&dungeon, &Options::default()).contains('0'));
}

#[test]
fn any_text_stays_text_in_svg() {
    let mut dungeon = field(2, 2);
    dungeon.set_name(format!("{ODD_TEXT}\u{1}"));
    dungeon.notes_mut().push(Note::new(Cell::new(0, 0), format!("</text>\u{0}{ODD_TEXT}")));
    let words = svg_words(&dungeon, &Options::default());
    assert_eq!(words.matches(r#""]] <b>&amp; \ é 龍"#).count(), 2, "{words}");
}

#[test]
fn what_a_pdf_cannot_do_is_said() {
    let mut dungeon = field(300, 300);
    // Unicode will never give this number to a letter.
    dungeon.set_name("Crypt \u{fdd0}");
    let (scratch, mut options) = (Scratch::new(), Options::default());
    let warnings = written(&dungeon, &scratch.path("a.pdf"), &options);
    assert!(warnings.contains("under a millimetre") && warnings.contains("1 letter"), "{warnings}");
    assert!(warnings.contains("no installed font has: \u{fdd0} (U+FDD0)"), "{warnings}");
    options.mat = true;
    let error = format::write(&dungeon, scratch.path("b.pdf"), &options).unwrap_err().to_string();
    assert!(error.contains("1290 sheets, past the limit of 1000"), "{error}");
}

#[test]
#[ignore = "needs Poppler"]
fn a_plan_is_one_page_of_the_paper_asked_for_with_its_key() {
    let (scratch, mut options) = (Scratch::new(), Options::default());
    let path = scratch.path("a.pdf");
    for (paper, name) in [(None, "(A4)"), (Some(Paper::Letter), "(letter)")] {
        options.paper = paper;
        assert_eq!(written(&barrow(), &path, &options), "");
        assert_eq!(pdf_fact(&path, "Pages:"), "1");
        assert!(pdf_fact(&path, "Page size:").ends_with(name));
        let words = pdf_words(&path);
        BARROW_KEY.iter().for_each(|part| assert!(words.contains(part), "{part}: {words}"));
    }
}

#[test]
#[ignore = "needs Poppler"]
fn a_long_key_shrinks_to_one_page_and_a_longer_one_loses_no_note() {
    for (count, is_one_page) in [(120, true), (1200, false)] {
        let (scratch, mut dungeon) = (Scratch::new(), field(40, 30));
        let cells = dungeon.grid().size().area().cells().take(count);
        let text = |cell: Cell| format!("Niche x{}y{}z holds an urn.", cell.x, cell.y);
        *dungeon.notes_mut() = cells.map(|cell| Note::new(cell, text(cell))).collect();
        let path = scratch.path("a.pdf");
        let warnings = written(&dungeon, &path, &Options::default());
        assert_eq!(pdf_fact(&path, "Pages:") == "1", is_one_page);
        assert_eq!(warnings.contains("for the rest of the key"), !is_one_page);
        let words = pdf_words(&path);
        assert!(dungeon.notes().iter().all(|note| words.contains(&note.text)));
    }
}

const OTHER_SCRIPTS: [&str; 9] = [
    "龙之巢穴在北方",
    "竜の巣は北にある",
    "용의 둥지는 북쪽에",
    "מאורת הדרקון בצפון",
    "عرين التنين في الشمال",
    "السلام على الباب",
    "السَّلَامُ عَلَيْكُمْ",
    "שָׁלוֹם עֲלֵיכֶם",
    "Hang rồng ở phía bắc",
];

fn with_notes(texts: &[&str]) -> Dungeon {
    let mut dungeon = field(8, 2);
    let cells = dungeon.grid().size().area().cells();
    *dungeon.notes_mut() = cells.zip(texts).map(|(cell, &text)| Note::new(cell, text)).collect();
    dungeon
}

#[test]
#[ignore = "needs Poppler and Noto fonts"]
fn a_pdf_embeds_the_letters_of_any_script_and_they_can_be_read_back() {
    let scratch = Scratch::new();
    let path = scratch.path("a.pdf");
    assert_eq!(written(&with_notes(&OTHER_SCRIPTS), &path, &Options::default()), "");
    let words = tool("pdftotext", &[&path, &"-"]);
    OTHER_SCRIPTS.iter().for_each(|text| assert!(words.contains(text), "{text}: {words}"));
    let fonts = tool("pdffonts", &[&path]);
    assert!(["CJK", "Hebrew", "Arabic"].iter().all(|it| fonts.contains(it)), "{fonts}");
    assert!(fonts.lines().skip(2).all(|font| font.contains("yes yes yes")), "{fonts}");
    assert!(fs::metadata(&path).unwrap().len() < 100_000, "only the letters used");
    tool("pdftoppm", &[&"-r", &"30", &"-png", &path, &scratch.path("page")]);
}

#[test]
#[ignore = "needs Poppler and Noto fonts"]
fn long_texts_in_any_script_stay_within_the_margins() {
    let scratch = Scratch::new();
    let path = scratch.path("a.pdf");
    for text in OTHER_SCRIPTS {
        let mut dungeon = with_notes(&[&text.repeat(40)]);
        dungeon.set_name(text.repeat(20));
        written(&dungeon, &path, &Options::default());
        tool("pdftoppm", &[&"-r", &"72", &"-png", &"-singlefile", &path, &scratch.path("page")]);
        let page = image::open(scratch.path("page.png")).unwrap().into_luma8();
        let inked = page.enumerate_pixels().filter(|(.., shade)| shade.0[0] < 200);
        let inside = 33..page.width() - 33;
        assert!(inked.map(|(x, ..)| x).all(|x| inside.contains(&x)), "{text}");
    }
}

#[test]
fn an_svg_keeps_hebrew_as_text_that_runs_from_the_right() {
    let words = svg_words(&with_notes(&["מאורת הדרקון."]), &Options::default());
    assert!(words.contains("\u{202b}מאורת הדרקון.\u{202c}"), "{words}");
}

/// Where the thin lines cross a line of pixels, between the first and the last.
fn lines(shades: impl Iterator<Item = u8>) -> Vec<usize> {
    let shades: Vec<_> = shades.collect();
    (1..shades.len()).filter(|&at| shades[at] < 215 && shades[at - 1] >= 215).collect()
}

/// Holds that the grid through the pixel at `x` and `y` has so many cells, each of `side` pixels.
#[track_caller]
fn assert_grid(picture: &GrayImage, [x, y]: [u32; 2], cells: [usize; 2], side: usize) {
    let across = lines((0..picture.width()).map(|x| picture.get_pixel(x, y).0[0]));
    let down = lines((0..picture.height()).map(|y| picture.get_pixel(x, y).0[0]));
    for (lines, cells) in [(across, cells[0]), (down, cells[1])] {
        let is_even =
            |run: &[usize]| (0..).zip(run).all(|(nth, at)| at.abs_diff(run[0] + nth * side) <= 2);
        assert!(lines.windows(cells + 1).any(is_even), "{lines:?}");
    }
}

#[test]
#[ignore = "needs Poppler"]
fn a_mat_has_cells_of_one_inch_and_sheets_that_name_their_neighbours() {
    let (scratch, mut options) = (Scratch::new(), Options::default());
    let (path, picture) = (scratch.path("a.pdf"), scratch.path("sheet"));
    for paper in [Paper::A4, Paper::Letter] {
        (options.paper, options.mat) = (Some(paper), true);
        assert_eq!(written(&field(14, 20), &path, &options), "");
        assert_eq!(pdf_fact(&path, "Pages:"), "5", "four sheets and the guide");
        tool("pdftoppm", &[&"-r", &"100", &"-png", &"-singlefile", &path, &picture]);
        let picture = image::open(picture.with_extension("png")).unwrap().into_luma8();
        assert_grid(&picture, [220, 220], [7, 10], 100);
        let first = tool("pdftotext", &[&"-l", &"1", &path, &"-"]);
        assert!(["Sheet A1", "B1", "A2"].iter().all(|it| first.contains(it)), "{first}");
    }
}

#[test]
#[ignore = "needs librsvg"]
fn an_svg_draws_with_cells_of_the_size_asked_for() {
    let (scratch, mut options) = (Scratch::new(), Options::default());
    let (path, picture) = (scratch.path("a.svg"), scratch.path("a.png"));
    options.cell_pixels = Some(100);
    written(&field(5, 4), &path, &options);
    tool("rsvg-convert", &[&path, &"-o", &picture]);
    let picture = image::open(picture).unwrap().into_luma8();
    assert_grid(&picture, [picture.width() / 2, 260], [5, 4], 100);
}
