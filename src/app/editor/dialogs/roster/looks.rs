//! Pictures of the kinds that entries are drawn as, and the menu in which one is chosen.

use egui::{Popup, PopupCloseBehavior, Rect, Sense, TextEdit, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use crate::app::editor::form;
use crate::app::text::Lines;
use crate::app::theme;
use crate::app::thumbnails::Thumbnails;
use crate::catalog::{Catalog, Entry, Group, title};
use crate::grid::Zone;

const TILE: Vec2 = vec2(50.0, 58.0);
const COLUMNS: usize = 8;
const GAP: f32 = 3.0;

#[derive(Default)]
pub struct Looks {
    thumbnails: Thumbnails,
    search: String,
}

impl Looks {
    pub fn paint(&mut self, ui: &Ui, rect: Rect, catalog: &Catalog, look: &str) {
        self.thumbnails.paint(ui, rect, catalog, &catalog.kind(look).into());
    }

    /// A picture of `look`, whose menu offers the kinds of `group` first, and returns one.
    pub fn choose(
        &mut self,
        ui: &mut Ui,
        catalog: &Catalog,
        look: &str,
        group: Group,
    ) -> Option<String> {
        let button = self.tile(ui, catalog, look, "Look", false);
        let name = ui.add(egui::Button::new(title(look)).right_text(icon::CARET_DOWN));
        let button = button | name;
        if button.clicked() {
            self.search.clear();
        }
        let menu = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        menu.show(|ui| self.gallery(ui, catalog, look, group))?.inner
    }

    fn gallery(
        &mut self,
        ui: &mut Ui,
        catalog: &Catalog,
        look: &str,
        group: Group,
    ) -> Option<String> {
        ui.set_width((TILE.x + GAP) * COLUMNS as f32 + 8.0);
        let search = TextEdit::singleline(&mut self.search);
        form::wide_text_field(ui, search, Lines::One, "Find a look", "Find a look");
        let words = self.search.trim().to_lowercase();
        let fits = |it: &&Entry| {
            it.definition().group.zone() == Some(Zone::Center)
                && (words.is_empty() || it.definition().title().to_lowercase().contains(&words))
        };
        let mut entries = Vec::from_iter(catalog.entries().iter().filter(fits));
        // The user's own come before the built-in ones.
        entries.sort_by_key(|it| (it.definition().group != group, !it.kind().name().contains(':')));
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let (mut chosen, rows) = (None, entries.len().div_ceil(COLUMNS));
        theme::scroll_area(TILE.y * 4.5).auto_shrink(false).show_rows(
            ui,
            TILE.y,
            rows,
            |ui, range| {
                for row in entries.chunks(COLUMNS).skip(range.start).take(range.len()) {
                    ui.horizontal(|ui| {
                        for entry in row {
                            let (name, title) = (entry.kind().name(), entry.definition().title());
                            let called = format!("Look like {}", title.to_lowercase());
                            let tile = self.tile(ui, catalog, name, &called, name == look);
                            if tile.on_hover_text(title).clicked() {
                                chosen = Some(name.to_owned());
                            }
                        }
                    });
                }
            },
        );
        chosen.inspect(|_| ui.close())
    }

    fn tile(
        &mut self,
        ui: &mut Ui,
        catalog: &Catalog,
        look: &str,
        name: &str,
        is_on: bool,
    ) -> egui::Response {
        let (rect, response) = ui.allocate_exact_size(TILE, Sense::click());
        ui.painter().rect_filled(rect, 6, theme::toggle(&response, name, is_on, theme::TILE).fill);
        self.paint(ui, rect.shrink(2.0), catalog, look);
        response
    }
}
