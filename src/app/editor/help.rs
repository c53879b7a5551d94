//! The help page of keys and mouse buttons.

use egui::{Align, Id, Layout, Modal, RichText, Ui};

use super::EditorContext;
use super::actions::MENUS;
use crate::app::{labels, theme};

const MOUSE: [(&str, &str); 8] = [
    ("Use the tool", "Drag"),
    ("Erase with the tool", "Right-drag"),
    ("Pick up a kind", "Alt-click"),
    ("Line or square", "Shift-drag"),
    ("Zoom", "Wheel"),
    ("Pan", "Middle-drag"),
    ("Pan", "Space-drag"),
    ("Pan", "Arrow keys"),
];
const COLUMNS: usize = 4;

pub fn show(cx: &mut EditorContext) {
    if !cx.screen.shows_help {
        return;
    }
    let window = cx.egui.content_rect().size();
    let modal = Modal::new(Id::new("help")).show(&cx.egui, |ui| {
        ui.set_width((window.x - 60.0).min(1000.0));
        let close = |ui: &mut Ui| ui.button("Close").clicked().then(|| ui.close());
        ui.horizontal(|ui| {
            ui.heading("Keys and mouse");
            ui.with_layout(Layout::right_to_left(Align::Center), close);
        });
        theme::scroll_area(window.y - 110.0).show(ui, bindings);
    });
    cx.screen.shows_help = !modal.should_close();
}

fn bindings(ui: &mut Ui) {
    let mouse = MOUSE.map(|(name, how)| (name, labels::local_keys(ui.ctx(), how)));
    let mut blocks = vec![("Mouse", mouse.to_vec())];
    blocks.extend(MENUS.iter().map(|menu| {
        let bound = menu.actions().filter(|action| action.keys().next().is_some());
        (menu.title, bound.map(|action| (action.name, action.key_text(ui.ctx()))).collect())
    }));
    ui.spacing_mut().item_spacing = egui::vec2(26.0, 3.0);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.columns_const(|columns: &mut [Ui; COLUMNS]| {
        for (title, lines) in blocks {
            let by_height =
                |a: &&mut Ui, b: &&mut Ui| a.cursor().top().total_cmp(&b.cursor().top());
            let Some(ui) = columns.iter_mut().min_by(by_height) else { return };
            ui.add_space(10.0);
            ui.label(theme::caption(title));
            for (name, keys) in lines {
                let keys = RichText::new(keys).color(theme::GOLD);
                let sides = egui::Sides::new().shrink_left().truncate();
                sides.show(ui, |ui| ui.label(name), |ui| ui.label(keys));
            }
        }
    });
}
