//! An actor's script in the inspector.

use egui::{DragValue, Ui};
use egui_phosphor::regular as icon;

use super::{Desk, controls, form};
use crate::edit::{Command, pacing};
use crate::grid::{Cell, Colour, Direction, Element, Fire, Move, Script};

const WAYS: [(Direction, &str); 4] = super::element::FACINGS;
const MILLISECONDS: std::ops::RangeInclusive<u32> = 100..=600_000;

/// Shows the script of `figure`, which is in `cell`. `set` is the command that gives it another.
pub fn show(
    ui: &mut Ui,
    desk: &mut Desk,
    figure: &Element,
    cell: Cell,
    set: impl Fn(Option<Script>) -> Command,
) {
    let Some(old) = &figure.properties().actor_script else {
        let button = ui.button(format!("{}  Give it a script", icon::FILM_SLATE));
        if button.on_hover_text("Moves that it makes when the dungeon is played").clicked() {
            desk.run_alone(set(Some(pacing(desk.editor.dungeon().grid(), cell, figure.facing()))));
        }
        return;
    };
    if form::section(ui, "Script", |ui| form::small_button(ui, icon::TRASH, "Remove the script"))
        .clicked()
    {
        return desk.run_alone(set(None));
    }
    let mut new = old.clone();
    // A number that is dragged makes one step of the history, and a click makes its own.
    let mut is_dragged = false;
    let mut removed = None;
    for (index, one) in new.moves.iter_mut().enumerate() {
        if let Some(heading) = ["Enters, once", "Then, again and again"].get(index) {
            ui.weak(*heading);
        }
        ui.push_id(("move", index), |ui| {
            let name = format!("Move {}", index + 1);
            let remove = |ui: &mut Ui| {
                // Without the entrance, the next move would become it and leave the round.
                form::small_button_if(ui, index > 0, icon::X, &format!("Remove move {}", index + 1))
            };
            let (dragged, remove) = form::ends(ui, |ui| move_fields(ui, desk, &name, one), remove);
            is_dragged |= dragged;
            removed = removed.or(remove.then_some(index));
        });
    }
    if let Some(index) = removed {
        new.moves.remove(index);
    }
    if ui.button(format!("{}  Add a move", icon::PLUS)).clicked() {
        let way = new.moves.last().map_or(figure.facing(), |last| last.way.turned(1));
        new.moves.push(Move::new(way, 0, 1000));
    }
    ui.horizontal(|ui| {
        let mut fires = new.fire.is_some();
        if ui
            .checkbox(&mut fires, if new.fire.is_some() { "Fires every" } else { "Fires" })
            .on_hover_text("Its shots hurt nobody")
            .changed()
        {
            new.fire = fires.then(Fire::default);
        }
        if let Some(fire) = &mut new.fire {
            is_dragged |= seconds(ui, desk, "Mean time between shots", &mut fire.milliseconds);
            let mut rgb = fire.colour.rgb();
            is_dragged |= ui.color_edit_button_srgb(&mut rgb).on_hover_text("Colour").changed();
            fire.colour = Colour::from_rgb(rgb);
        }
    });
    match new != *old {
        true if is_dragged => desk.run(set(Some(new))),
        true => desk.run_alone(set(Some(new))),
        false => {}
    }
}

/// Says whether one of its numbers was changed.
fn move_fields(ui: &mut Ui, desk: &mut Desk, name: &str, one: &mut Move) -> bool {
    ui.spacing_mut().item_spacing.x = 3.0;
    let current = WAYS.iter().find(|(way, _)| *way == one.way).map_or("", |(_, letter)| letter);
    controls::menu(ui, &format!("{name}: way"), 48.0, current.to_owned(), |ui| {
        WAYS.into_iter()
            .for_each(|(way, letter)| _ = ui.selectable_value(&mut one.way, way, letter));
    });
    let unit = if one.cells == 1 { " cell" } else { " cells" };
    let cells = DragValue::new(&mut one.cells).speed(0.1).suffix(unit);
    controls::number(ui, desk, &format!("{name}: cells"), cells)
        | seconds(ui, desk, &format!("{name}: seconds"), &mut one.milliseconds)
}

fn seconds(ui: &mut Ui, desk: &mut Desk, name: &str, milliseconds: &mut u32) -> bool {
    controls::number(ui, desk, name, controls::seconds(milliseconds).range(MILLISECONDS))
}
