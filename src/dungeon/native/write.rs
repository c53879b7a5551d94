//! From a dungeon to the file's text: one line for each thing that can change by itself.

use std::iter::repeat_n;

use ron::ser::PrettyConfig;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::legend::{self, LISTED, MIN_WIDTH};
use super::schema::{Block, FileVersion};
use crate::dungeon::{Details, Dungeon};
use crate::file;
use crate::grid::{Cell, Grid, GridBlock};

pub(super) fn text(dungeon: &Dungeon) -> String {
    let Details { name, story, mode, ambient, tracing, routes, notes, defense, quest } =
        dungeon.details();
    let (grid, sources) = (dungeon.grid(), dungeon.catalog().sources());
    let symbols = Symbols::in_use(dungeon);
    let listed = (grid.blocks().filter(|(_, block)| block.has_properties()))
        .map(|(cell, block)| format!("{}: {}", line(&cell), block_text(block)));

    let mut page = Page("(\n".to_owned());
    page.field("version", &FileVersion::default());
    page.field("name", name);
    page.field("story", story);
    page.field("mode", mode);
    page.field("ambient", ambient);
    tracing.iter().for_each(|tracing| page.field("tracing", tracing));
    page.list("packs", &sources.packs);
    page.list("kinds", &sources.kinds);
    page.section("tilesets", &sources.tilesets);
    page.lines("legend", ['{', '}'], symbols.legend());
    page.lines("rows", ['[', ']'], (0..grid.size().height()).map(|y| symbols.row(grid, y)));
    page.lines("blocks", ['{', '}'], listed);
    page.list("routes", routes);
    page.list("notes", notes);
    page.section("defense", defense);
    page.section("quest", quest);
    page.0 + ")\n"
}

pub(super) fn block_text(block: &GridBlock) -> String {
    line(&Block::of(block))
}

fn line(value: &impl Serialize) -> String {
    unfolded(value, 0)
}

/// `value`, with a line for each of its parts down to `depth`.
fn unfolded(value: &impl Serialize, depth: usize) -> String {
    let text = file::ron_options()
        .to_string_pretty(value, PrettyConfig::new().depth_limit(depth).new_line("\n"))
        .expect("every part of a dungeon is plain, shallow data");
    // RON escapes every apostrophe, and needs none escaped.
    text.replace("\\'", "'")
}

struct Page(String);

impl Page {
    fn field(&mut self, name: &str, value: &impl Serialize) {
        self.0 += &format!("    {name}: {},\n", line(value));
    }

    /// A field that is left out until something in it is set.
    fn section<T: Serialize + Default + PartialEq>(&mut self, name: &str, value: &T) {
        if !file::is_default(value) {
            self.0 += &format!("    {name}: {},\n", unfolded(value, 2).replace('\n', "\n    "));
        }
    }

    fn list(&mut self, name: &str, values: &[impl Serialize]) {
        match values {
            [] => self.field(name, &values),
            _ => self.lines(name, ['[', ']'], values.iter().map(line)),
        }
    }

    fn lines(&mut self, name: &str, brackets: [char; 2], lines: impl Iterator<Item = String>) {
        self.0 += &format!("    {name}: {}\n", brackets[0]);
        lines.for_each(|line| self.0.extend(["        ", &line, ",\n"]));
        self.0 += &format!("    {},\n", brackets[1]);
    }
}

/// The part of the legend that the grid uses.
struct Symbols<'a> {
    entries: FxHashMap<&'a GridBlock, Entry>,
    width: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    symbol: String,
    text: String,
}

impl<'a> Symbols<'a> {
    fn in_use(dungeon: &'a Dungeon) -> Self {
        let mut legend = dungeon.legend.lock();
        let mut entries = FxHashMap::default();
        for (_, block) in dungeon.grid().blocks().filter(|(_, block)| !block.has_properties()) {
            entries.entry(block).or_insert_with(|| {
                let text = block_text(block);
                Entry { symbol: legend.symbol(block, &text), text }
            });
        }
        let length = |entry: &Entry| entry.symbol.chars().count();
        let width = entries.values().map(length).fold(MIN_WIDTH, usize::max);
        for entry in entries.values_mut() {
            entry.symbol.extend(repeat_n(' ', width - length(entry)));
        }
        Self { entries, width }
    }

    fn legend(&self) -> impl Iterator<Item = String> {
        let mut entries: Vec<&Entry> = self.entries.values().collect();
        entries.sort_unstable();
        // Kinds from two catalogs can differ and yet be written alike.
        entries.dedup();
        entries.into_iter().map(|Entry { symbol, text }| format!("{symbol:?}: {text}"))
    }

    fn row(&self, grid: &Grid, y: i32) -> String {
        let mut row = String::new();
        for block in (0..grid.size().width()).map(|x| grid.block(Cell::new(x, y))) {
            match self.entries.get(block) {
                Some(entry) => row.push_str(&entry.symbol),
                None => {
                    row.push(legend::initial(block));
                    row.extend(repeat_n(LISTED, self.width - 1));
                }
            }
        }
        format!("{row:?}")
    }
}
