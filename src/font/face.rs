//! One font: its letters, their outlines, and shaping with it.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use harfrust::{Direction, GlyphBuffer, Script, ShapePlan, ShaperData, ShaperInstance};
use kurbo::{Affine, BezPath};
use rustc_hash::FxHashMap;
use skrifa::instance::{Location, Size};
use skrifa::metrics::Metrics;
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// The weight of the built-in font, which the others match as nearly as they can.
pub const WEIGHT: u16 = 300;

static TEXT: LazyLock<Font> =
    LazyLock::new(|| built_in("Ubuntu-Light", epaint_default_fonts::UBUNTU_LIGHT));
static EMOJI: LazyLock<Font> =
    LazyLock::new(|| built_in("NotoEmoji-Regular", epaint_default_fonts::NOTO_EMOJI_REGULAR));

fn built_in(name: &str, file: &'static [u8]) -> Font {
    Font::new(name, file, 0).expect("the built-in fonts are sound")
}

/// A font, which stays loaded until the program ends.
pub struct Font {
    /// Its PostScript name.
    pub name: String,
    pub file: &'static [u8],
    /// Which of the file's fonts it is.
    pub index: u32,
    pub(super) tables: FontRef<'static>,
    /// Where [`WEIGHT`] is among its variations, if it has any.
    location: Location,
    shaper: ShaperData,
    plans: Mutex<FxHashMap<(Script, Direction), Arc<ShapePlan>>>,
}

impl Font {
    pub(super) fn new(name: &str, file: &'static [u8], index: u32) -> Option<Self> {
        let tables = FontRef::from_index(file, index).ok()?;
        tables.head().ok().filter(|head| head.units_per_em() > 0)?;
        Some(Self {
            name: name.to_owned(),
            file,
            index,
            location: tables.axes().location([("wght", f32::from(WEIGHT))]),
            shaper: ShaperData::new(&tables),
            plans: Mutex::default(),
            tables,
        })
    }

    /// The built-in font, with Latin, Greek and Cyrillic.
    pub fn text() -> &'static Self {
        &TEXT
    }

    pub(super) fn emoji() -> &'static Self {
        &EMOJI
    }

    /// Tells it from every other font, as each is loaded once and never moves.
    pub fn id(&'static self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    pub fn has(&self, letter: char) -> bool {
        self.tables.charmap().map(letter).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    /// In ems.
    pub fn metrics(&self) -> Metrics {
        let mut metrics = self.tables.metrics(Size::unscaled(), &self.location);
        let scaled = |units: f32| units * self.unit() as f32;
        (metrics.ascent, metrics.descent) = (scaled(metrics.ascent), scaled(metrics.descent));
        metrics.leading = scaled(metrics.leading);
        metrics.cap_height = metrics.cap_height.map(scaled);
        metrics.bounds = metrics.bounds.map(|bounds| bounds.scale(scaled(1.0)));
        metrics
    }

    /// In ems, without kerning.
    pub fn advance(&self, glyph: u16) -> f64 {
        let metrics = self.tables.glyph_metrics(Size::unscaled(), &self.location);
        f64::from(metrics.advance_width(glyph.into()).unwrap_or_default()) * self.unit()
    }

    /// In ems, with y growing upwards.
    pub fn outline(&self, glyph: u16) -> BezPath {
        let mut pen = OutlineBuilder(BezPath::new());
        let outline = self.tables.outline_glyphs().get(glyph.into());
        match outline.map(|it| it.draw((Size::unscaled(), &self.location), &mut pen)) {
            Some(Ok(_)) => Affine::scale(self.unit()) * pen.0,
            _ => BezPath::new(),
        }
    }

    /// The size in ems of the unit that the font's own numbers are in.
    pub(super) fn unit(&self) -> f64 {
        self.tables.head().map_or(0.0, |head| 1.0 / f64::from(head.units_per_em()))
    }

    /// The glyphs of `text`, from left to right.
    pub(super) fn shape(&self, text: &str, script: Script, direction: Direction) -> GlyphBuffer {
        let coords = self.location.coords().iter().copied();
        let instance = ShaperInstance::from_coords(&self.tables, coords);
        let shaper = self.shaper.shaper(&self.tables).instance(Some(&instance)).build();
        let plan = (self.plans.lock().unwrap_or_else(PoisonError::into_inner))
            .entry((script, direction))
            .or_insert_with(|| ShapePlan::new(&shaper, direction, Some(script), None, &[]).into())
            .clone();
        let mut buffer = harfrust::UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_script(script);
        buffer.set_direction(direction);
        shaper.shape_with_plan(&plan, buffer, &[])
    }
}

/// Whether `font` has an outline for `letter`. Some have only a picture, or claim every letter
/// and draw none.
pub(super) fn has_outline(font: &FontRef, letter: char) -> bool {
    let glyph = font.charmap().map(letter).filter(|&glyph| glyph != GlyphId::NOTDEF);
    let mut pen = OutlineBuilder(BezPath::new());
    let outline = glyph.and_then(|glyph| font.outline_glyphs().get(glyph));
    outline.is_some_and(|outline| outline.draw(Size::unscaled(), &mut pen).is_ok())
        && (letter.is_whitespace() || !pen.0.is_empty())
}

struct OutlineBuilder(BezPath);

impl OutlinePen for OutlineBuilder {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.0.quad_to((ax, ay), (x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.curve_to((ax, ay), (bx, by), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
