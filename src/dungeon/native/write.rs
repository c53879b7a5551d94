//! From a dungeon to the file's text: one line for each thing that can change by itself.

use std::iter::repeat_n;
use std::ops::Range;

use ron::ser::PrettyConfig;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::legend::{LISTED, LegendLine, MIN_WIDTH, SymbolOrder, SymbolUse};
use super::schema::{Block, FileVersion};
use super::symbol;
use crate::dungeon::{Details, Dungeon, SectionSink};
use crate::file;
use crate::grid::{Cell, Grid, GridBlock};

/// The file's text, and the order that its legend has.
pub(super) fn text(dungeon: &Dungeon) -> (String, SymbolOrder) {
    let Details {
        name,
        story,
        mode,
        ambient,
        cell_size,
        tracing,
        routes,
        notes,
        games,
        layers,
        objects,
        tiled,
        rules,
        dialogues,
        goals,
        first_level,
        link_sources: _,
        classes,
        fields,
        custom,
    } = dungeon.details();
    let (grid, sources) = (dungeon.grid(), dungeon.catalog().sources());
    let symbols = Symbols::in_use(dungeon);

    let mut writer = RonWriter("(\n".to_owned());
    writer.field("version", &FileVersion::default());
    writer.field("name", name);
    writer.field("story", story);
    writer.field("mode", mode);
    writer.field("ambient", ambient);
    if !file::is_default(cell_size) {
        writer.field("cell_size", cell_size);
    }
    first_level.iter().for_each(|file| writer.field("first_level", file));
    tracing.iter().for_each(|tracing| writer.field("tracing", tracing));
    writer.list("packs", &sources.packs);
    writer.list("kinds", &sources.kinds);
    if !classes.is_empty() {
        let unfolded = classes.iter().map(|it| unfolded(it, 2).replace('\n', "\n        "));
        writer.lines("classes", ['[', ']'], unfolded);
    }
    if !fields.is_empty() {
        writer.list("fields", fields);
    }
    if !custom.is_empty() {
        let pairs = custom.iter().map(|(name, value)| format!("{}: {}", line(name), line(value)));
        writer.lines("custom", ['{', '}'], pairs);
    }
    writer.section("tilesets", &sources.tilesets);
    tiled.iter().for_each(|tiled| writer.field("tiled", tiled));
    if !layers.is_empty() {
        writer.list("layers", layers);
    }
    writer.lines("legend", ['{', '}'], symbols.legend());
    writer.storey(grid, 0, &symbols);
    if grid.has_storeys() {
        let storeys = grid.levels().filter(|&level| level != 0).map(|level| {
            let mut writer = RonWriter("(\n".to_owned());
            writer.field("level", &level);
            writer.storey(grid, level, &symbols);
            (writer.0 + ")").replace('\n', "\n        ")
        });
        writer.lines("storeys", ['[', ']'], storeys);
    }
    writer.list("routes", routes);
    writer.list("notes", notes);
    if !objects.is_empty() {
        writer.list("objects", objects);
    }
    if !goals.is_empty() {
        writer.list("goals", goals);
    }
    if !rules.is_empty() {
        writer.list("rules", rules);
    }
    if !dialogues.is_empty() {
        let unfolded = dialogues.iter().map(|it| unfolded(it, 2).replace('\n', "\n        "));
        writer.lines("dialogues", ['[', ']'], unfolded);
    }
    games.write_changed(&mut writer);
    (dungeon.comments.restored_in(writer.0 + ")\n"), symbols.order)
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

struct RonWriter(String);

impl SectionSink for RonWriter {
    fn section<T: Serialize + Default + PartialEq>(&mut self, name: &str, value: &T) {
        if !file::is_default(value) {
            self.0 += &format!("    {name}: {},\n", unfolded(value, 2).replace('\n', "\n    "));
        }
    }
}

impl RonWriter {
    fn field(&mut self, name: &str, value: &impl Serialize) {
        self.0 += &format!("    {name}: {},\n", line(value));
    }

    /// The `rows` and `blocks` of one level. An empty storey above or below the ground needs none.
    fn storey(&mut self, grid: &Grid, level: i32, symbols: &Symbols) {
        if level != 0 && grid.blocks_on(level).all(|(_, block)| block.is_empty()) {
            return;
        }
        let rows = grid.area().on(level).rows().map(|first| symbols.row(grid, first));
        self.lines("rows", ['[', ']'], rows);
        let is_listed =
            |block: &GridBlock| block.has_properties() && !symbols.by_block.contains_key(block);
        let listed = (grid.blocks_on(level).filter(|(_, block)| is_listed(block)))
            .map(|(cell, block)| format!("{}: {}", line(&cell.flat()), block_text(block)));
        self.lines("blocks", ['{', '}'], listed);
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

/// The legend as it is written.
struct Symbols<'a> {
    /// Each is padded to `width`.
    by_block: FxHashMap<&'a GridBlock, String>,
    lines: Vec<LegendLine>,
    order: SymbolOrder,
    width: usize,
}

impl<'a> Symbols<'a> {
    fn in_use(dungeon: &'a Dungeon) -> Self {
        let (mut legend, grid) = (dungeon.legend.lock(), dungeon.grid());
        let (mut by_block, mut uses) = (FxHashMap::<_, String>::default(), Vec::new());
        let mut rows = None::<Range<i32>>;
        grid.blocks().for_each(|(cell, block)| {
            if !block.is_empty() {
                let rows = rows.get_or_insert(cell.y..cell.y);
                *rows = rows.start.min(cell.y)..rows.end.max(cell.y + 1);
            }
            if by_block.contains_key(block) {
                return;
            }
            let text = block_text(block);
            // A block with properties goes in `blocks`, unless the user has given it a symbol.
            if !block.has_properties() || legend.has(&text) {
                let symbol = legend.symbol(block, &text);
                by_block.insert(block, symbol.clone());
                uses.push(SymbolUse { line: LegendLine { symbol, text }, first_row: cell.y });
            }
        });
        let (mut lines, order) = legend.lines(uses, rows.unwrap_or_default());
        let width =
            lines.iter().map(|line| line.symbol.chars().count()).fold(MIN_WIDTH, usize::max);
        for symbol in by_block.values_mut().chain(lines.iter_mut().map(|line| &mut line.symbol)) {
            symbol.extend(repeat_n(' ', width - symbol.chars().count()));
        }
        Self { by_block, lines, order, width }
    }

    fn legend(&self) -> impl Iterator<Item = String> {
        self.lines.iter().map(|LegendLine { symbol, text }| format!("{symbol:?}: {text}"))
    }

    fn row(&self, grid: &Grid, first: Cell) -> String {
        let mut row = String::new();
        for block in (0..grid.size().width()).map(|x| grid.block(Cell { x, ..first })) {
            match self.by_block.get(block) {
                Some(symbol) => row.push_str(symbol),
                None => {
                    row.push(symbol::initial(block));
                    row.extend(repeat_n(LISTED, self.width - 1));
                }
            }
        }
        format!("{row:?}")
    }
}
