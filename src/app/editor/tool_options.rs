//! The bar with the settings of the active tool.

use egui::{Margin, Panel, ScrollArea, Slider, Ui, vec2};
use egui_phosphor::regular as icon;

use super::actions::{self, Action};
use super::{EditorContext, form, palette};
use crate::app::theme;
use crate::catalog::Group;
use crate::edit::{MAX_BRUSH, ObjectMode, Options, RoutePart, SelectBy, Shape, Tool, Zones};
use crate::grid::Element;

const ROW: f32 = 28.0;
const TURNS: [Action; 4] =
    [actions::ROTATE_BACK, actions::ROTATE, actions::MIRROR_EAST_WEST, actions::MIRROR_NORTH_SOUTH];

pub fn show(ui: &mut Ui, cx: &mut EditorContext) {
    let frame = theme::bar().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 5));
    Panel::top("tool options").frame(frame).exact_size(ROW + 10.0).show(ui, |ui| {
        ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.spacing_mut().slider_width = 80.0;
                let tool = actions::tool(cx.editor().tool());
                ui.label(theme::title(format!("{}  {}", tool.icon, tool.name), 15.0));
                let before = cx.editor().options().clone();
                let mut options = before.clone();
                settings(ui, cx, &mut options);
                if options != before {
                    actions::set_options(cx, |old| *old = options);
                }
            });
        });
    });
}

fn settings(ui: &mut Ui, cx: &mut EditorContext, options: &mut Options) {
    let tool = cx.editor().tool();
    match tool {
        Tool::Select => {
            let ways = [
                (SelectBy::Rectangle, "Rectangle"),
                (SelectBy::Room, "Whole room"),
                (SelectBy::Lasso, "Lasso"),
            ];
            choice(ui, "By", &mut options.select_by, &ways);
            if cx.editor().dungeon().grid().has_storeys() {
                ui.toggle_value(&mut options.through_storeys, "All storeys")
                    .on_hover_ui(|ui| actions::THROUGH_STOREYS.tooltip(ui));
            }
            buttons(ui, cx, [actions::CUT, actions::COPY, actions::PASTE, actions::DELETE]);
            buttons(ui, cx, TURNS);
            buttons(ui, cx, [actions::FILL, actions::ENCLOSE, actions::STAMPS]);
        }
        Tool::Room => {
            kind(ui, cx, "Floor", &options.floor);
            kind(ui, cx, "Walls", &options.wall);
            divider(ui);
            ui.checkbox(&mut options.torches, "Torches");
            ui.add_space(8.0);
            ui.checkbox(&mut options.round_rooms, "Round");
        }
        Tool::Corridor => {
            kind(ui, cx, "Floor", &options.floor);
            kind(ui, cx, "Walls", &options.wall);
            kind(ui, cx, "Doors", &options.door);
            titled(ui, "Width");
            ui.add(Slider::new(&mut options.size, 1..=MAX_BRUSH));
        }
        Tool::Stairs => {
            choice(ui, "Leads", &mut options.stairs_down, &[(false, "Up"), (true, "Down")]);
            kind(ui, cx, "Landing", &options.floor);
            titled(ui, "Width");
            ui.add(Slider::new(&mut options.stairs_width, 1..=MAX_BRUSH));
        }
        Tool::Bridge => kind(ui, cx, "Deck", &options.deck),
        Tool::Note => choice(
            ui,
            "Pins",
            &mut options.names_rooms,
            &[(false, "A note"), (true, "A room's name")],
        ),
        Tool::Paint => kind(ui, cx, "With", &options.kind),
        Tool::Eraser => {
            let layers = [
                (None, "What is pointed at"),
                (Some(Zones::Bottom), "Ground"),
                (Some(Zones::Sides), "Sides"),
                (Some(Zones::Center), "Center"),
                (Some(Zones::Top), "Top"),
                (Some(Zones::Everything), "All"),
            ];
            choice(ui, "Takes", &mut options.erase, &layers);
        }
        Tool::Enclose => kind(ui, cx, "Walls", &options.wall),
        Tool::Scatter => {
            kind(ui, cx, "With", &options.scatter);
            titled(ui, "Density");
            ui.add(Slider::new(&mut options.density, 1..=100).suffix("%"));
        }
        Tool::Stamp => {
            divider(ui);
            match cx.editor().clip() {
                Some(clip) if let storeys @ 2.. = clip.dungeon().grid().storey_count() => {
                    ui.label(format!("{} cells, {storeys} storeys", clip.size()))
                }
                Some(clip) => ui.label(format!("{} cells", clip.size())),
                None => ui.weak("Select a part of the map and copy it, or choose a saved stamp."),
            };
            buttons(ui, cx, TURNS);
            divider(ui);
            if ui.button((actions::STAMPS.icon, "Saved stamps…")).clicked() {
                actions::STAMPS.run(cx);
            }
        }
        Tool::Object => {
            let names =
                ["Select", "Point", "Rectangle", "Ellipse", "Polygon", "Line", "Text", "Picture"];
            choice(
                ui,
                "Does",
                &mut options.object_mode,
                &Vec::from_iter(ObjectMode::ALL.into_iter().zip(names)),
            );
            if options.object_mode == ObjectMode::Picture {
                kind(ui, cx, "Of", &options.kind);
            }
        }
        Tool::Route => {
            let parts = [
                (RoutePart::Waypoints, "Waypoints"),
                (RoutePart::StartArea, "Start area"),
                (RoutePart::EndArea, "End area"),
            ];
            choice(ui, "Draws", &mut options.route_part, &parts);
            divider(ui);
            let new = actions::ADD_ROUTE;
            if ui.button((new.icon, "Begin another")).on_hover_ui(|ui| new.tooltip(ui)).clicked() {
                new.run(cx);
            }
        }
        _ => {}
    }
    let painted =
        cx.editor().dungeon().catalog().get(&options.kind).filter(|_| tool == Tool::Paint);
    let group = painted.map(|entry| entry.definition().group);
    if tool.definition().shaped
        && !matches!(group, Some(Group::Door | Group::Fixture | Group::Roof))
    {
        shapes(ui, cx, options, group != Some(Group::Wall));
    }
    if group.is_some_and(|group| group.zone().is_some() && group != Group::Roof) {
        if cx.editor().dungeon().catalog().tile(&options.kind).is_none() {
            choice(ui, "Facing", &mut options.facing, &form::FACINGS);
        }
        actions::ROTATE.button(ui, cx, ROW);
    }
    let dungeon = cx.editor().dungeon();
    let layers = dungeon.layers().iter().rev();
    let layers = Vec::from_iter(layers.filter(|it| {
        if tool == Tool::Object {
            it.holds_objects() && !cx.editor().objects().is_label_layer(it.id)
        } else {
            tool.paints() && it.holds_elements()
        }
    }));
    if !layers.is_empty() {
        titled(ui, "On");
        let current =
            layers.iter().find(|it| Some(it.id) == options.layer).map_or("No layer", |it| &it.name);
        let menu =
            egui::ComboBox::from_id_salt("layer").width(130.0).truncate().selected_text(current);
        let shown = menu.show_ui(ui, |ui| {
            layers
                .iter()
                .for_each(|it| _ = ui.selectable_value(&mut options.layer, Some(it.id), &it.name));
            ui.selectable_value(&mut options.layer, None, "No layer");
        });
        form::name(&shown.response, "Layer to paint on");
    }
}

fn shapes(ui: &mut Ui, cx: &mut EditorContext, options: &mut Options, covers_cells: bool) {
    buttons(ui, cx, Shape::ALL.map(actions::shape));
    match options.shape {
        Shape::Brush | Shape::Line if covers_cells => {
            titled(ui, "Size");
            ui.add(Slider::new(&mut options.size, 1..=MAX_BRUSH));
        }
        Shape::Rectangle | Shape::Ellipse if covers_cells => {
            divider(ui);
            ui.checkbox(&mut options.filled, "Filled");
        }
        _ => {}
    }
}

fn divider(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(14.0).shrink(4.0));
}

fn titled(ui: &mut Ui, title: &str) {
    divider(ui);
    ui.weak(title);
}

fn buttons(ui: &mut Ui, cx: &mut EditorContext, actions: impl IntoIterator<Item = Action>) {
    divider(ui);
    actions.into_iter().for_each(|action| action.button(ui, cx, ROW));
}

fn choice<T: Copy + PartialEq>(ui: &mut Ui, title: &str, value: &mut T, all: &[(T, &str)]) {
    titled(ui, title);
    for &(one, name) in all {
        ui.selectable_value(value, one, name);
    }
}

/// The kind called `name`, as a button that offers the others.
fn kind(ui: &mut Ui, cx: &mut EditorContext, title: &str, name: &str) {
    titled(ui, title);
    let catalog = cx.document.editor.dungeon().catalog();
    let definition = catalog.get(name).map(|entry| entry.definition());
    let picture = ui.next_auto_id().with("picture");
    let text = definition.map_or(name.to_owned(), |definition| definition.title());
    let atoms = (egui::Atom::custom(picture, vec2(28.0, ROW - 6.0)), text, icon::CARET_DOWN);
    let button = egui::Button::new(atoms).atom_ui(ui);
    if let Some(rect) = button.rect(picture) {
        cx.services.thumbnails.paint(ui, rect, catalog, &Element::new(catalog.kind(name)));
    }
    let group = definition.map_or(Group::Floor, |definition| definition.group);
    egui::Popup::menu(&button.response).show(|ui| palette::picker(ui, cx, group));
}
