//! What the inspector adds in a quest: a room's texts, loot, a monster's stats, objectives.

use egui::{DragValue, Ui};
use egui_phosphor::regular as icon;

use super::goals::{gold, item_menu};
use super::texts;
use crate::app::editor::panels::{PanelContext, controls, form};
use crate::app::editor::ui_command::UiCommand;
use crate::edit::{Command, EditableFields, ElementEdit};
use crate::game::quest::data::{Creature, Goal, MAX_DICE, MAX_POINTS};
use crate::game::quest::plugin::QuestEdit;
use crate::grid::{Cell, Element, Place, Zone};

const DICE: std::ops::RangeInclusive<u32> = 0..=MAX_DICE;

/// The texts that are pinned to `cell`, or a button that pins one.
pub fn room(ui: &mut Ui, cx: &mut PanelContext, cell: Cell) {
    if !cx.editor.dungeon().grid().block(cell).has_ground() {
        return;
    }
    match cx.editor.dungeon().quest().rooms.iter().position(|room| room.cell == cell) {
        Some(index) => texts::room(ui, cx, index),
        None => {
            let text = format!("{} Write a text for this room", icon::SCROLL);
            let adds = form::wide_button(ui, text).clicked();
            cx.edit(adds.then_some(QuestEdit::AddRoom(cell)));
        }
    }
}

/// The gold and the item that `element` yields.
fn loot(ui: &mut Ui, cx: &mut PanelContext, place: Place, element: &Element) {
    let (mut all, config) = (element.properties().clone(), cx.editor.dungeon().quest_config());
    let mut amount = all.gold.unwrap_or(0);
    if form::row(ui, "Gold", |ui| controls::number(ui, cx, "Gold", gold(&mut amount))) {
        all.gold = Some(amount);
    }
    form::row(ui, "Item", |ui| item_menu(ui, &config, "No item", &mut all.item));
    if all != *element.properties() {
        cx.run(Command::Element(place, ElementEdit::Properties(Box::new(all))));
    }
}

/// Its loot, a monster's stats, and a button that makes `element` an objective.
pub fn element(ui: &mut Ui, cx: &mut PanelContext, place: Place, element: &Element) {
    if EditableFields::of(element, place.zone).loot {
        loot(ui, cx, place, element);
    }
    let (dungeon, id) = (cx.editor.dungeon(), element.properties().id.as_ref());
    if let Some(monster) = dungeon.quest_config().monster_of(element) {
        stats(ui, cx, place, monster, id == Some(&monster.name));
    }
    let is_target = dungeon.quest().objectives.iter().any(|it| Some(&it.target) == id);
    if !is_target && place.zone != Zone::Bottom {
        let verb = Goal::of(element).to_string().to_lowercase();
        let text = format!("{} Objective: {verb} this", icon::FLAG_PENNANT);
        let adds = form::wide_button(ui, text).clicked();
        cx.edit(adds.then_some(QuestEdit::AddObjective(place)));
    }
}

fn stats(ui: &mut Ui, cx: &mut PanelContext, place: Place, old: &Creature, is_own: bool) {
    let (resets, opens) = form::section(ui, "Its numbers", |ui| {
        let reset = "Use those of its kind";
        let resets = form::small_button_if(ui, is_own, icon::ARROW_COUNTER_CLOCKWISE, reset);
        let edit = if is_own { "Edit its abilities" } else { "Edit every monster of its kind" };
        (resets, form::small_button(ui, icon::PENCIL_SIMPLE, edit).clicked())
    });
    cx.commands.extend(opens.then(|| UiCommand::EditRoster("monster", old.name.clone())));
    let mut new = old.clone();
    let stat = |value, range| DragValue::new(value).range(range).speed(0.05);
    let (body, pace) = (1..=MAX_POINTS, 0..=MAX_POINTS);
    let rows = [
        [("Attack", stat(&mut new.attack, DICE)), ("Defend", stat(&mut new.defend, DICE))],
        [("Body", stat(&mut new.body, body)), ("Move", stat(&mut new.pace, pace))],
    ];
    controls::number_grid(ui, cx, "numbers", 4.0, rows);
    cx.edit(resets.then_some(QuestEdit::Champion(place, None)));
    cx.edit((new != *old).then(|| QuestEdit::Champion(place, Some(new.into()))));
}
