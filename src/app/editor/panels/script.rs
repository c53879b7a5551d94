//! An actor's script in the inspector.

use egui::{DragValue, Ui};
use egui_phosphor::regular as icon;

use super::form::FACINGS;
use super::{PanelContext, controls, form};
use crate::edit::{Command, default_script};
use crate::grid::{Cell, Element, Fire, Move, Script};

const MILLISECONDS: std::ops::RangeInclusive<u32> = 100..=600_000;

/// Shows the script of `figure`, which is in `cell`. `set` is the command that gives it another.
pub fn show(
    ui: &mut Ui,
    cx: &mut PanelContext,
    figure: &Element,
    cell: Cell,
    set: impl Fn(Option<Script>) -> Command,
) {
    let Some(old) = &figure.properties().actor_script else {
        let button = ui.button(format!("{}  Give it a script", icon::FILM_SLATE));
        if button.on_hover_text("Moves that it makes when the dungeon is played").clicked() {
            cx.run_alone(set(Some(default_script(
                cx.editor.dungeon().grid(),
                cell,
                figure.facing(),
            ))));
        }
        return;
    };
    let button = |ui: &mut Ui| form::small_button(ui, icon::TRASH, "Remove the script");
    if form::section(ui, "Script", button).clicked() {
        return cx.run_alone(set(None));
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
            let (dragged, remove) =
                form::split_row(ui, |ui| move_fields(ui, cx, &name, one), remove);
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
        let name = if fires { "Fires every" } else { "Fires" };
        if ui.checkbox(&mut fires, name).on_hover_text("Its shots hurt nobody").changed() {
            new.fire = fires.then(Fire::default);
        }
        if let Some(fire) = &mut new.fire {
            is_dragged |= seconds(ui, cx, "Mean time between shots", &mut fire.milliseconds);
            is_dragged |= form::colour(ui, &mut fire.colour);
        }
    });
    match new != *old {
        true if is_dragged => cx.run(set(Some(new))),
        true => cx.run_alone(set(Some(new))),
        false => {}
    }
}

/// Says whether one of its numbers was changed.
fn move_fields(ui: &mut Ui, cx: &mut PanelContext, name: &str, one: &mut Move) -> bool {
    ui.spacing_mut().item_spacing.x = 3.0;
    let current = FACINGS.iter().find(|(way, _)| *way == one.way).map_or("", |(_, letter)| letter);
    controls::menu(ui, &format!("{name}: way"), 48.0, current.to_owned(), |ui| {
        FACINGS
            .into_iter()
            .for_each(|(way, letter)| _ = ui.selectable_value(&mut one.way, way, letter));
    });
    let unit = if one.cells == 1 { " cell" } else { " cells" };
    let cells = DragValue::new(&mut one.cells).speed(0.1).suffix(unit);
    controls::number(ui, cx, &format!("{name}: cells"), cells)
        | seconds(ui, cx, &format!("{name}: seconds"), &mut one.milliseconds)
}

fn seconds(ui: &mut Ui, cx: &mut PanelContext, name: &str, milliseconds: &mut u32) -> bool {
    controls::number(ui, cx, name, controls::seconds(milliseconds).range(MILLISECONDS))
}
