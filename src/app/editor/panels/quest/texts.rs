//! What the players read: the opening, the rooms' texts and the closing.

use egui::Ui;
use egui_phosphor::regular as icon;

use super::edit;
use crate::app::editor::asks::Ask;
use crate::app::editor::dialogs::Purpose;
use crate::app::editor::panels::form::Field;
use crate::app::editor::panels::{Desk, form};
use crate::edit::Command;
use crate::game::quest::data::RoomText;
use crate::game::quest::plugin::QuestEdit;

pub(in crate::app::editor::panels) fn show(ui: &mut Ui, desk: &mut Desk) {
    let quest = desk.editor.dungeon().quest();
    form::section(ui, "Opening", |_| ());
    let typed = Field::new("Opening", &quest.opening, "Read before it begins").rows(4).bare(ui);
    desk.typed(typed, |text| Command::from(QuestEdit::Opening(text)));
    form::section(ui, "Closing", |_| ());
    let typed = Field::new("Closing", &quest.closing, "Read once it is won").rows(3).bare(ui);
    desk.typed(typed, |text| Command::from(QuestEdit::Closing(text)));
    (0..quest.rooms.len()).for_each(|index| room(ui, desk, index));
    ui.add_space(6.0);
    ui.weak("To give a room a text, click its floor with the select tool (V).");
    form::section(ui, "Campaign", |_| ());
    if ui
        .add_sized([ui.available_width(), 22.0], egui::Button::new("Put quests in order…"))
        .clicked()
    {
        desk.asks.push(Ask::Open(Purpose::Campaign));
    }
}

/// The fields of one room's texts.
pub(super) fn room(ui: &mut Ui, desk: &mut Desk, index: usize) {
    let room = &desk.editor.dungeon().quest().rooms[index];
    let changed = |room| Command::from(QuestEdit::Room(index, room));
    ui.push_id(("room", index), |ui| {
        let (removes, shows) = form::section(ui, &format!("Room at {}", room.cell), |ui| {
            let removes = form::small_button(ui, icon::X, "Remove the room's text").clicked();
            (removes, form::small_button(ui, icon::CROSSHAIR, "Show the room").clicked())
        });
        desk.asks.extend(shows.then_some(Ask::LookAt(room.cell)));
        let typed = Field::new("Entering", &room.entering, "Read on entering").rows(2).bare(ui);
        desk.typed(typed, |entering| changed(RoomText { entering, ..room.clone() }));
        let typed = Field::new("Searching", &room.searching, "Read on searching").rows(2).bare(ui);
        desk.typed(typed, |searching| changed(RoomText { searching, ..room.clone() }));
        edit(desk, removes.then_some(QuestEdit::RemoveRoom(index)));
    });
}
