//! The fields that say what the frames are.

use egui::{ComboBox, DragValue, Response, Slider, TextEdit, Ui};

use crate::app::text::{self, Lines};
use crate::catalog::{Group, Shape, Sprite};
use crate::edit::art::{Import, ImportSettings};
use crate::grid::{Colour, Footprint, Trait};

const GROUPS: [(Group, &str); 9] = [
    (Group::Floor, "Floor (bottom)"),
    (Group::Wall, "Wall (side)"),
    (Group::Door, "Door (side)"),
    (Group::Fixture, "On a wall (side)"),
    (Group::Prop, "Prop (center)"),
    (Group::Nature, "Nature (center)"),
    (Group::Figure, "Figure (center)"),
    (Group::Hanging, "Hanging (top)"),
    (Group::Marker, "Marker (top)"),
];

fn describe(shape: Shape) -> (&'static str, &'static str) {
    match shape {
        Shape::Floor => ("Diamond", "A flat tile, drawn in isometric."),
        Shape::Texture => ("Texture", "A flat picture, stretched over the ground or each face."),
        Shape::Wall => ("Wall", "A thin wall, drawn in isometric."),
        Shape::Box => ("Box", "A solid that fills its cells, drawn in isometric."),
        Shape::Upright => ("Upright", "A card that stands on its anchor and faces you."),
    }
}

fn row(ui: &mut Ui, name: &str, fields: impl FnOnce(&mut Ui, &Response)) {
    let label = ui.label(name);
    ui.horizontal(|ui| fields(ui, &label));
    ui.end_row();
}

pub(super) fn show(ui: &mut Ui, import: &mut Import) {
    let mut settings = import.settings().clone();
    egui::Grid::new("settings").num_columns(2).spacing([12.0, 8.0]).show(ui, |ui| {
        row(ui, "Name", |ui, label| {
            let field = TextEdit::singleline(&mut import.name).desired_width(220.0);
            text::edit(ui, field, Lines::One).labelled_by(label.id);
        });
        kind_rows(ui, &mut settings);
        size_rows(ui, &mut settings);
        row(ui, "Blocks", |ui, _| {
            let (walking, flying) = (Trait::BlocksWalking, Trait::BlocksFlying);
            for (one, name) in
                [(walking, "Walking"), (flying, "Flying"), (Trait::BlocksSight, "Sight")]
            {
                let mut has = settings.traits.has(one);
                ui.checkbox(&mut has, name);
                let others = settings.traits.iter().filter(|&other| other != one);
                settings.traits = others.chain(has.then_some(one)).collect();
            }
        });
        light(ui, &mut settings);
    });
    import.set_settings(settings);
}

fn kind_rows(ui: &mut Ui, settings: &mut ImportSettings) {
    row(ui, "It is", |ui, label| {
        let (_, chosen) =
            GROUPS.iter().find(|(group, _)| *group == settings.group).unwrap_or(&GROUPS[0]);
        let list =
            ComboBox::from_id_salt("group").selected_text(*chosen).width(160.0).height(400.0);
        let entries = |ui: &mut Ui| {
            for (group, name) in GROUPS {
                ui.selectable_value(&mut settings.group, group, name);
            }
        };
        list.show_ui(ui, entries).response.labelled_by(label.id);
    });
    row(ui, "Shape", |ui, _| {
        for &shape in ImportSettings::shapes(settings.group) {
            let (name, meaning) = describe(shape);
            ui.selectable_value(&mut settings.shape, shape, name).on_hover_text(meaning);
        }
    });
    row(ui, "Facings", |ui, _| {
        let choices = [
            (1, "One", "Each frame is a kind of its own."),
            (2, "Two", "Two frames make a kind: facing south, then east."),
            (4, "Four", "Four frames make a kind: facing south, east, north, then west."),
        ];
        for (count, name, meaning) in choices {
            ui.selectable_value(&mut settings.facings, count, name).on_hover_text(meaning);
        }
    });
}

fn size_rows(ui: &mut Ui, settings: &mut ImportSettings) {
    if settings.shape != Shape::Texture {
        row(ui, "Anchor", |ui, _| {
            ui.add(DragValue::new(&mut settings.anchor[0]).speed(0.2).prefix("x "));
            ui.add(DragValue::new(&mut settings.anchor[1]).speed(0.2).prefix("y "));
            ui.weak("the middle of its foot");
        });
        row(ui, "Scale", |ui, _| {
            ui.add(DragValue::new(&mut settings.cell_pixels).range(Sprite::SCALES));
            ui.weak("of its pixels span a cell");
        });
    }
    if settings.group == Group::Floor {
        return;
    }
    row(ui, "Covers", |ui, _| {
        let cells = |ui: &mut Ui, count: &mut u8| {
            ui.add(DragValue::new(count).speed(0.05).range(1..=Footprint::MAX_SIDE));
        };
        cells(ui, &mut settings.footprint.across);
        if settings.group.zone().is_some() {
            ui.label("×");
            cells(ui, &mut settings.footprint.along);
        }
        ui.weak(if settings.group.zone().is_some() { "cells" } else { "edges" });
    });
    row(ui, "Height", |ui, _| {
        let units = "In units, of which a cell is 32 wide and a wall 48 high.";
        ui.add(DragValue::new(&mut settings.height).speed(0.3)).on_hover_text(units);
        ui.weak("raised by");
        ui.add(DragValue::new(&mut settings.lift).speed(0.3)).on_hover_text(units);
    });
}

fn light(ui: &mut Ui, settings: &mut ImportSettings) {
    row(ui, "Light", |ui, _| {
        let mut glows = settings.light.is_some();
        if ui.checkbox(&mut glows, "Gives light").changed() {
            settings.light = ImportSettings::usual_light().filter(|_| glows);
        }
        if let Some(light) = &mut settings.light {
            let mut rgb = light.colour.rgb();
            if ui.color_edit_button_srgb(&mut rgb).changed() {
                light.colour = Colour::from_rgb(rgb);
            }
        }
    });
    if let Some(light) = &mut settings.light {
        let strength = Slider::new(&mut light.strength, 0.1..=4.0).max_decimals(1);
        row(ui, "Strength", |ui, _| drop(ui.add(strength)));
        row(ui, "Reach", |ui, _| drop(ui.add(Slider::new(&mut light.radius, 16..=160))));
    }
}
