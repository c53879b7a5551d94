//! The fields that say what a kind is, and how its picture is drawn.

use egui::{DragValue, Slider, Ui};
use strum::VariantArray;

use super::{grid, menu, named, remove_button, row, text_field};
use crate::catalog::{Catalog, Definition, Group, Look, Shape, Sprite, title};
use crate::grid::{Colour, Footprint, Kind, Trait, Traits, Zone};
use crate::import::{plainest, shapes};

pub const GROUPS: [(Group, &str); 11] = [
    (Group::Floor, "Floor (bottom)"),
    (Group::Wall, "Wall (side)"),
    (Group::Door, "Door (side)"),
    (Group::Fixture, "On a wall (side)"),
    (Group::Prop, "Prop (center)"),
    (Group::Nature, "Nature (center)"),
    (Group::Figure, "Figure (center)"),
    (Group::Tower, "Tower (center)"),
    (Group::Hanging, "Hanging (top)"),
    (Group::Marker, "Marker (top)"),
    (Group::Roof, "Roof (top)"),
];
const UNITS: &str = "In units, of which a cell is 32 wide and a built-in wall 48 high.";

fn describe(shape: Shape) -> (&'static str, &'static str) {
    match shape {
        Shape::Floor => ("Diamond", "A flat tile, drawn in isometric."),
        Shape::Texture => ("Texture", "A flat picture, stretched over the ground or each face."),
        Shape::Wall => ("Wall", "A thin wall, drawn in isometric. It stands astride its edge."),
        Shape::WallTile => {
            ("Wall tile", "A wall drawn on a tile of its whole cell, against one edge.")
        }
        Shape::Box => ("Box", "A solid that fills its cells, drawn in isometric."),
        Shape::Upright => ("Upright", "A card that stands on its anchor and faces you."),
    }
}

/// The usual settings of `kind`, and the rest under a heading. `catalog` has the kinds that it may name.
pub fn show(ui: &mut Ui, kind: &mut Definition, catalog: &Catalog) {
    grid(ui, "kind", |ui| {
        group_row(ui, kind);
        stand_in_row(ui, kind);
        let group = kind.group;
        if let Some(sprite) = kind.look.sprite_mut() {
            picture_rows(ui, sprite, group)
        }
        row(ui, "Blocks", |ui, _| {
            let all = [
                (Trait::BlocksWalking, "Walking"),
                (Trait::BlocksFlying, "Flying"),
                (Trait::BlocksSight, "Sight"),
            ];
            all.into_iter().for_each(|(one, name)| trait_box(ui, &mut kind.traits, one, name));
        });
        walking_cost_row(ui, kind);
    });
    ui.collapsing("Size and light", |ui| {
        grid(ui, "size", |ui| {
            size_rows(ui, kind);
            light_rows(ui, kind);
        });
    });
    let is_ground = kind.traits.has(Trait::Ground);
    if let Some(sprite) = kind.look.sprite_mut() {
        ui.collapsing("Drawing", |ui| drawing(ui, sprite, is_ground, catalog));
    }
    ui.collapsing("Traits", |ui| traits(ui, &mut kind.traits));
    if !is_ground && kind.group != Group::Roof {
        ui.collapsing("Godot", |ui| godot_scene(ui, &mut kind.godot_scene));
    }
}

/// Only for what a walker can step on or through.
fn walking_cost_row(ui: &mut Ui, kind: &mut Definition) {
    let is_crossed = matches!(kind.group.zone(), Some(Zone::Bottom | Zone::Center))
        && !kind.traits.has(Trait::BlocksWalking)
        && !kind.traits.has(Trait::Figure);
    if is_crossed || kind.walking_cost > 1 {
        row(ui, "Costs", |ui, _| {
            let field = DragValue::new(&mut kind.walking_cost).speed(0.1);
            named(ui.add(field.range(1..=Kind::MAX_WALKING_COST)), "Walking cost")
                .on_hover_text("Routes that go by cost avoid what costs more.");
            ui.weak("to walk on; a plain floor costs 1");
        });
    }
}

fn godot_scene(ui: &mut Ui, scene: &mut Option<String>) {
    ui.weak("A scene of yours that stands for it, such as res://goblin.tscn.");
    let mut path = scene.clone().unwrap_or_default();
    if text_field(ui, "Godot scene", &mut path, 240.0).changed() {
        *scene = Some(path).filter(|it| !it.is_empty());
    }
}

fn group_row(ui: &mut Ui, kind: &mut Definition) {
    let before = kind.group;
    row(ui, "It is", |ui, _| {
        let chosen = GROUPS.iter().find(|it| it.0 == kind.group).map_or("", |it| it.1);
        menu(ui, "Group", chosen, 170.0, |ui| {
            GROUPS
                .iter()
                .for_each(|&(group, name)| _ = ui.selectable_value(&mut kind.group, group, name));
        });
    });
    if kind.group != before {
        kind.traits = kind.traits.custom().fold(plainest(kind.group).traits, Traits::with_custom);
        kind.footprint.along = if kind.group.zone().is_some() { kind.footprint.along } else { 1 };
        let (suitable, sprite) = (shapes(kind.group), kind.look.sprite_mut());
        if let Some(sprite) = sprite.filter(|it| !suitable.contains(&it.shape)) {
            sprite.shape = suitable[0];
        }
    }
}

fn picture_rows(ui: &mut Ui, sprite: &mut Sprite, group: Group) {
    row(ui, "Shape", |ui, _| {
        for &shape in shapes(group) {
            let (name, meaning) = describe(shape);
            ui.selectable_value(&mut sprite.shape, shape, name).on_hover_text(meaning);
        }
    });
    if sprite.shape == Shape::Texture {
        return;
    }
    row(ui, "Scale", |ui, _| {
        let field = DragValue::new(&mut sprite.cell_pixels)
            .range(Sprite::SCALES)
            .update_while_editing(false);
        named(ui.add(field), "Scale in pixels");
        if sprite.shape != Shape::Upright {
            let half = sprite.cell_pixels.div_ceil(2);
            let mut height = sprite.cell_height.unwrap_or(half);
            let field = DragValue::new(&mut height).range(4..=1024).update_while_editing(false);
            ui.label("×");
            if named(ui.add(field), "Height of its diamond").changed() {
                sprite.cell_height = (height != half).then_some(height);
            }
        }
        ui.weak("of its pixels span a cell");
    });
    row(ui, "Anchor", |ui, _| {
        ui.add(DragValue::new(&mut sprite.anchor[0]).speed(0.2).prefix("x "));
        ui.add(DragValue::new(&mut sprite.anchor[1]).speed(0.2).prefix("y "));
        ui.weak("the middle of its foot");
    });
}

fn stand_in_row(ui: &mut Ui, kind: &mut Definition) {
    let built_in = Catalog::built_in();
    let hero = built_in.first_of(Group::Figure).name();
    let called =
        |name: &str| if name == hero { format!("{} (the hero)", title(name)) } else { title(name) };
    row(ui, "Plays as", |ui, _| {
        let chosen = kind.stands_in_for.as_deref().map_or("Itself".to_owned(), called);
        menu(ui, "Stands in for", &chosen, 170.0, |ui| {
            ui.weak("It is drawn in place of this built-in kind.");
            ui.selectable_value(&mut kind.stands_in_for, None, "Itself");
            let others = built_in.entries().iter().map(|entry| entry.definition());
            for other in
                others.filter(|it| it.group == kind.group && it.footprint == kind.footprint)
            {
                ui.selectable_value(
                    &mut kind.stands_in_for,
                    Some(other.name.clone()),
                    called(&other.name),
                );
            }
        });
    });
}

fn size_rows(ui: &mut Ui, kind: &mut Definition) {
    let is_on_side = kind.group.zone().is_none();
    row(ui, "Covers", |ui, _| {
        let cells = |ui: &mut Ui, count: &mut u8| {
            ui.add(DragValue::new(count).speed(0.05).range(1..=Footprint::MAX_SIDE));
        };
        cells(ui, &mut kind.footprint.across);
        if !is_on_side {
            ui.label("×");
            cells(ui, &mut kind.footprint.along);
        }
        ui.weak(if is_on_side { "edges" } else { "cells" });
    });
    row(ui, "Height", |ui, _| {
        named(ui.add(DragValue::new(&mut kind.height).speed(0.3)), "Height in units")
            .on_hover_text(UNITS);
        let mut thickness = crate::render::thickness(kind);
        if let Some(sprite) = kind.look.sprite_mut().filter(|_| is_on_side) {
            ui.weak("thickness");
            let field = DragValue::new(&mut thickness).speed(0.1).range(1..=Sprite::MAX_THICKNESS);
            if ui.add(field).on_hover_text(UNITS).changed() {
                sprite.thickness = Some(thickness);
            }
        }
    });
    row(ui, "Moved", |ui, _| {
        for (units, name) in kind.offset.iter_mut().zip(["aside ", "ahead ", "up "]) {
            ui.add(DragValue::new(units).speed(0.3).prefix(name)).on_hover_text(UNITS);
        }
    });
}

fn light_rows(ui: &mut Ui, kind: &mut Definition) {
    row(ui, "Light", |ui, _| {
        let mut glows = kind.light.is_some();
        if ui.checkbox(&mut glows, "Gives light").changed() {
            let torch = Catalog::built_in().first_of(Group::Fixture).light().copied();
            kind.light = torch.filter(|_| glows);
        }
        if let Some(light) = &mut kind.light {
            let mut rgb = light.colour.rgb();
            if ui.color_edit_button_srgb(&mut rgb).changed() {
                light.colour = Colour::from_rgb(rgb);
            }
        }
    });
    if let Some(light) = &mut kind.light {
        // A value that a pack has set beyond a slider's ends stays as it is.
        let mut slider = |name, slider: Slider| {
            row(ui, name, |ui, _| _ = ui.add(slider.clamping(egui::SliderClamping::Edits)))
        };
        slider("Strength", Slider::new(&mut light.strength, 0.1..=4.0).max_decimals(2));
        slider("Reach", Slider::new(&mut light.radius, 16..=160));
        slider("Above", Slider::new(&mut light.height, 0..=96));
    }
}

fn drawing(ui: &mut Ui, sprite: &mut Sprite, is_ground: bool, catalog: &Catalog) {
    for (flag, name, meaning) in [
        (
            &mut sprite.smooth,
            "Smooth when enlarged",
            "For painted art. Pixel art keeps its square pixels.",
        ),
        (&mut sprite.outlined, "Outlined", "With the dark line that built-in art has."),
        (&mut sprite.shaded, "Shaded", "Lit in bands, and darker along walls, as built-in art is."),
        (&mut sprite.mirrors, "Mirrors missing facings", "Left is drawn as right, flipped."),
    ] {
        ui.checkbox(flag, name).on_hover_text(meaning);
    }
    if is_ground {
        ui.horizontal(|ui| {
            ui.label("Sides").on_hover_text("What shows where this ground drops.");
            let chosen = sprite.sides.as_deref().map_or("None".to_owned(), title);
            menu(ui, "Sides of the ground", &chosen, 170.0, |ui| {
                ui.selectable_value(&mut sprite.sides, None, "None");
                let is_flat = |look: &Look| {
                    matches!(look, Look::Surface(_))
                        || look.sprite().is_some_and(|it| it.shape == Shape::Texture)
                };
                for other in catalog
                    .entries()
                    .iter()
                    .map(|it| it.definition())
                    .filter(|it| is_flat(&it.look))
                {
                    ui.selectable_value(&mut sprite.sides, Some(other.name.clone()), other.title());
                }
            });
        });
    }
}

fn trait_box(ui: &mut Ui, traits: &mut Traits, one: Trait, name: &str) {
    let mut has = traits.has(one);
    if ui.checkbox(&mut has, name).changed() {
        let own = traits.iter().filter(|&other| other != one).chain(has.then_some(one));
        // A teleporter leads somewhere only as stairs do.
        let own = own.chain((has && one == Trait::Teleporter).then_some(Trait::Stairs));
        *traits = traits.custom().fold(own.collect(), Traits::with_custom);
    }
}

fn traits(ui: &mut Ui, traits: &mut Traits) {
    egui::Grid::new("traits").show(ui, |ui| {
        for three in Trait::VARIANTS.chunks(3) {
            three.iter().for_each(|&one| trait_box(ui, traits, one, &format!("{one:?}")));
            ui.end_row();
        }
    });
    for name in traits.custom() {
        if ui
            .horizontal(|ui| (ui.label(name), remove_button(ui, &format!("Remove {name}"))).1)
            .inner
        {
            let others = traits.custom().filter(|&other| other != name);
            *traits = others.fold(traits.iter().collect(), Traits::with_custom);
        }
    }
    ui.horizontal(|ui| {
        let id = ui.id().with("custom");
        let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        text_field(ui, "A trait of your own", &mut name, 150.0);
        let has_room = traits.custom().count() < Traits::MAX_CUSTOM && !name.trim().is_empty();
        if ui.add_enabled(has_room, egui::Button::new("Add a trait of your own")).clicked() {
            *traits = traits.with_custom(std::mem::take(&mut name).trim());
        }
        ui.data_mut(|data| data.insert_temp(id, name));
    });
}
