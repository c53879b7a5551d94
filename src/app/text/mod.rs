//! Text in every script, in every widget: fonts from the system, and right-to-left order. Both work
//! on what egui is about to draw, so a screen need do nothing, but add its text fields with [`edit`].

mod fallback;
mod field;
mod order;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::epaint::{Shape, TextShape};
use egui::text::LayoutJob;
use egui::{Context, FullOutput};

use fallback::Fallback;
pub use field::{Lines, edit};

/// Gives `ctx` the built-in fonts, and from then on whichever others its text needs.
pub fn install(ctx: &Context) {
    if ctx.plugin_opt::<Scripts>().is_none() {
        let mut fonts = built_in_fonts();
        egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
        ctx.set_fonts(fonts);
        ctx.add_plugin(Scripts::default());
    }
}

#[cfg(feature = "app")]
fn built_in_fonts() -> egui::FontDefinitions {
    egui::FontDefinitions::default()
}

/// Of egui's four fonts, the two that games use. The others would add 300 kB to each download.
#[cfg(not(feature = "app"))]
fn built_in_fonts() -> egui::FontDefinitions {
    use egui::{FontData, FontTweak};
    use epaint_default_fonts::{NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};

    let mut fonts = egui::FontDefinitions::empty();
    for (name, file, scale) in [("text", UBUNTU_LIGHT, 1.0), ("emoji", NOTO_EMOJI_REGULAR, 0.81)] {
        let data = FontData::from_static(file).tweak(FontTweak { scale, ..Default::default() });
        fonts.font_data.insert(name.to_owned(), data.into());
        fonts.families.values_mut().for_each(|family| family.push(name.to_owned()));
    }
    fonts
}

#[derive(Default)]
struct Scripts {
    fallback: Fallback,
    /// The texts of this frame that a field has already put in order.
    ordered: Vec<Arc<LayoutJob>>,
}

impl egui::Plugin for Scripts {
    fn debug_name(&self) -> &'static str {
        "scripts"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        for clipped in &mut output.shapes {
            self.visit(ctx, &mut clipped.shape);
        }
        self.ordered.clear();
        self.fallback.look_up(ctx);
    }
}

impl Scripts {
    fn visit(&mut self, ctx: &Context, shape: &mut Shape) {
        match shape {
            Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| self.visit(ctx, shape)),
            Shape::Text(TextShape { galley, .. }) if !galley.text().is_ascii() => {
                self.fallback.note(ctx, galley.text());
                let is_ordered = self.ordered.iter().any(|job| Arc::ptr_eq(job, &galley.job));
                if !is_ordered && order::is_needed(galley.text()) {
                    order::apply(Arc::make_mut(galley));
                }
            }
            _ => {}
        }
    }
}
