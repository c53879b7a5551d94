//! What the players read: the opening, the rooms' texts and the closing.

use egui::Ui;
use egui_phosphor::regular as icon;

use crate::app::editor::actions;
use crate::app::editor::form::Field;
use crate::app::editor::panels::{PanelContext, UiCommand, form};
use crate::edit::Command;
use crate::game::quest::data::RoomText;
use crate::game::quest::plugin::QuestEdit;

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let quest = cx.editor.dungeon().quest();
    form::section(ui, "Opening", |_| ());
    let typed = Field::new("Opening", &quest.opening, "Read before it begins").rows(4).bare(ui);
    cx.typed(typed, |text| Command::from(QuestEdit::Opening(text)));
    form::section(ui, "Closing", |_| ());
    let typed = Field::new("Closing", &quest.closing, "Read once it is won").rows(3).bare(ui);
    cx.typed(typed, |text| Command::from(QuestEdit::Closing(text)));
    (0..quest.rooms.len()).for_each(|index| room(ui, cx, index));
    ui.add_space(6.0);
    ui.weak("To give a room a text, click its floor with the select tool (V).");
    form::section(ui, "Campaign", |_| ());
    if form::wide_button(ui, "Put quests in order…").clicked() {
        cx.commands.push(UiCommand::Action(actions::CAMPAIGN));
    }
}

pub(super) fn room(ui: &mut Ui, cx: &mut PanelContext, index: usize) {
    let room = &cx.editor.dungeon().quest().rooms[index];
    let changed = |room| Command::from(QuestEdit::Room(index, room));
    ui.push_id(("room", index), |ui| {
        let (removes, shows) = form::section(ui, &format!("Room at {}", room.cell), |ui| {
            let removes = form::small_button(ui, icon::X, "Remove the room's text").clicked();
            (removes, form::small_button(ui, icon::CROSSHAIR, "Show the room").clicked())
        });
        cx.commands.extend(shows.then_some(UiCommand::LookAt(room.cell)));
        let typed = Field::new("Entering", &room.entering, "Read on entering").rows(2).bare(ui);
        cx.typed(typed, |entering| changed(RoomText { entering, ..room.clone() }));
        let typed = Field::new("Searching", &room.searching, "Read on searching").rows(2).bare(ui);
        cx.typed(typed, |searching| changed(RoomText { searching, ..room.clone() }));
        cx.edit(removes.then_some(QuestEdit::RemoveRoom(index)));
    });
}
