//! What the inspector adds in a quest: a room's texts, loot, a monster's numbers, objectives.

use egui::{Button, DragValue, Grid, RichText, Ui};
use egui_phosphor::regular as icon;

use super::goals::{gold, item_menu};
use super::{edit, texts};
use crate::app::editor::panels::{Desk, controls, form};
use crate::edit::{Command, ElementEdit};
use crate::game::quest::data::{Creature, Goal};
use crate::game::quest::plugin::QuestEdit;
use crate::grid::{Cell, Element, Place, Zone};

const DICE: std::ops::RangeInclusive<u32> = 0..=Creature::MOST_DICE;

/// The texts that are pinned to `cell`, or a button that pins one.
pub(in crate::app::editor::panels) fn room(ui: &mut Ui, desk: &mut Desk, cell: Cell) {
    match desk.editor.dungeon().quest().rooms.iter().position(|room| room.cell == cell) {
        Some(index) => texts::room(ui, desk, index),
        None => {
            let adds = wide_button(ui, icon::SCROLL, "Write a text for this room");
            edit(desk, adds.then_some(QuestEdit::AddRoom(cell)));
        }
    }
}

/// The gold and the item that `element` yields.
pub(in crate::app::editor::panels) fn loot(
    ui: &mut Ui,
    desk: &mut Desk,
    place: Place,
    element: &Element,
) {
    let (mut all, numbers) = (element.properties().clone(), desk.editor.dungeon().quest_config());
    let mut amount = all.gold.unwrap_or(0);
    if form::row(ui, "Gold", |ui| controls::number(ui, desk, "Gold", gold(&mut amount))) {
        all.gold = Some(amount);
    }
    form::row(ui, "Item", |ui| item_menu(ui, &numbers, "No item", &mut all.item));
    if all != *element.properties() {
        desk.run(Command::Element(place, ElementEdit::Properties(Box::new(all))));
    }
}

/// A monster's numbers, and a button that makes `element` an objective.
pub(in crate::app::editor::panels) fn role(
    ui: &mut Ui,
    desk: &mut Desk,
    place: Place,
    element: &Element,
) {
    let (dungeon, id) = (desk.editor.dungeon(), element.properties().id.as_ref());
    if let Some(monster) = dungeon.quest_config().monster_of(element) {
        champion(ui, desk, place, monster, id == Some(&monster.name));
    }
    let is_target = dungeon.quest().objectives.iter().any(|it| Some(&it.target) == id);
    if !is_target && place.zone != Zone::Bottom {
        let verb = Goal::of(element).verb().to_lowercase();
        let adds = wide_button(ui, icon::FLAG_PENNANT, &format!("Objective: {verb} this"));
        edit(desk, adds.then_some(QuestEdit::AddObjective(place)));
    }
}

fn champion(ui: &mut Ui, desk: &mut Desk, place: Place, old: &Creature, is_own: bool) {
    let resets = form::section(ui, "Its numbers", |ui| {
        form::small_button_if(ui, is_own, icon::ARROW_COUNTER_CLOCKWISE, "Use those of its kind")
    });
    let mut new = old.clone();
    let rows = [
        [("Attack", &mut new.attack, DICE), ("Defend", &mut new.defend, DICE)],
        [
            ("Body", &mut new.body, 1..=Creature::MOST_POINTS),
            ("Move", &mut new.pace, 0..=Creature::MOST_POINTS),
        ],
    ];
    Grid::new("numbers").min_col_width(0.0).spacing([4.0, 4.0]).show(ui, |ui| {
        for row in rows {
            for (name, value, range) in row {
                ui.label(RichText::new(name).weak().size(12.0));
                controls::number(ui, desk, name, DragValue::new(value).range(range).speed(0.05));
            }
            ui.end_row();
        }
    });
    edit(desk, resets.then_some(QuestEdit::Champion(place, None)));
    edit(desk, (new != *old).then(|| QuestEdit::Champion(place, Some(new.into()))));
}

fn wide_button(ui: &mut Ui, symbol: &str, text: &str) -> bool {
    ui.add_sized([ui.available_width(), 22.0], Button::new(format!("{symbol} {text}"))).clicked()
}
