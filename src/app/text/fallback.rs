//! Adds an installed font to egui when a letter on the screen needs it. Until one does, no font is
//! listed or read, and then that is done on a thread.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily, VariationCoords};
use egui::{Context, FontData, FontFamily, FontTweak};
use rustc_hash::FxHashSet;
use skrifa::{FontRef, MetadataProvider};

use crate::app::task::Task;
use crate::font::{self, Font, Region};

#[derive(Default)]
pub(super) struct Fallback {
    seen: FxHashSet<char>,
    /// Letters that egui has no font for, and that are yet to be looked up.
    wanted: Vec<(char, Option<Region>)>,
    lookup: Option<Task<()>>,
}

impl Fallback {
    pub fn note(&mut self, ctx: &Context, text: &str) {
        let mut region = None;
        for letter in text.chars().filter(|it| !it.is_ascii() && !it.is_control()) {
            if self.seen.insert(letter) && !is_loaded(ctx, letter) {
                self.wanted.push((letter, *region.get_or_insert_with(|| Region::of_text(text))));
            }
        }
    }

    pub fn look_up(&mut self, ctx: &Context) {
        if self.wanted.is_empty() {
            return;
        }
        let (mut wanted, earlier) = (std::mem::take(&mut self.wanted), self.lookup.take());
        // Of two fonts with a letter egui takes the first, so a language that is known goes first.
        wanted.sort_by_key(|(_, region)| region.is_none());
        let ctx = ctx.clone();
        let lookup = move || {
            _ = earlier.map(Task::join);
            let mut found: Vec<&Font> = Vec::new();
            for (letter, region) in wanted {
                if !found.iter().any(|font| font.has(letter)) {
                    found.extend(font::installed_with(letter, region));
                }
            }
            for font in found {
                ctx.add_font(insert(font));
                ctx.request_repaint();
            }
        };
        self.lookup = Some(Task::spawn(lookup));
    }

    /// The thread of the last lookup, if there was one.
    #[cfg(test)]
    pub fn take_lookup(&mut self) -> Option<Task<()>> {
        self.lookup.take()
    }
}

/// egui's own `has_glyph` denies every letter of the font that it takes its box from.
fn is_loaded(ctx: &Context, letter: char) -> bool {
    ctx.fonts(|fonts| {
        let fonts = fonts.definitions();
        let names = fonts.families.get(&FontFamily::Proportional).into_iter().flatten();
        (names.filter_map(|name| fonts.font_data.get(name)))
            .filter_map(|data| FontRef::from_index(&data.font, data.index).ok())
            .any(|font| font.charmap().map(letter).is_some_and(|glyph| glyph.to_u32() != 0))
    })
}

fn insert(font: &'static Font) -> FontInsert {
    // egui centres the fonts of a row on each other. This puts them on one baseline.
    let above_middle = |font: &Font| {
        let metrics = font.metrics();
        (metrics.ascent + metrics.descent - metrics.leading) / 2.0
    };
    let tweak = FontTweak {
        y_offset_factor: above_middle(Font::text()) - above_middle(font),
        coords: VariationCoords::new([(b"wght", f32::from(font::WEIGHT))]),
        ..FontTweak::default()
    };
    let families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    let data = FontData { index: font.index, tweak, ..FontData::from_static(font.file) };
    FontInsert::new(&format!("{} {:?}", font.name, font.id()), data, families.into())
}
