//! The dialog in which a game's lists are edited: its mobs, towers, monsters, heroes and the like.
//! Each change is made at once. A game lists its pages, and each page the fields of its type.

mod defense;
mod form;
mod looks;
mod page;
mod quest;
mod view;

use egui::{Key, KeyboardShortcut, Modifiers, Ui, vec2};
use egui_phosphor::regular as icon;

use super::Dialog;
use crate::app::editor::ui_command::UiCommand;
use crate::app::editor::{EditorContext, form as widgets};
use crate::app::theme;
use crate::dungeon::Mode;
use crate::edit::{Command, Editor};
use page::{Page, PageState};

const WIDTH: f32 = 760.0;
const HEIGHTS: std::ops::RangeInclusive<f32> = 300.0..=640.0;
/// What the rest of the dialog and its margins take of the window's height.
const FRAME_HEIGHT: f32 = 170.0;

/// Opens the page of the list of `noun`s, at the entry called `name` or else the first.
pub fn open(cx: &mut EditorContext, noun: &str, name: String) {
    let (title, pages) = match cx.editor().dungeon().mode() {
        Mode::Quest => ("Monsters and heroes", quest::PAGES),
        _ => ("Mobs and towers", defense::PAGES),
    };
    let page = pages.iter().position(|it| it.noun() == noun).unwrap_or(0);
    let mut state = PageState::default();
    state.selected = name;
    cx.run(Command::EndTyping);
    super::open(cx, title, RosterDialog { pages, page, state });
}

struct RosterDialog {
    pages: &'static [&'static dyn Page],
    page: usize,
    state: PageState,
}

impl Dialog for RosterDialog {
    fn show(&mut self, ui: &mut Ui, editor: &Editor, commands: &mut Vec<UiCommand>) {
        ui.set_width(WIDTH);
        let titles = Vec::from_iter(self.pages.iter().map(|it| it.title()).enumerate());
        let chosen = widgets::choice(ui, self.page, &titles);
        ui.add_space(4.0);
        let room = ui.ctx().content_rect().height() - FRAME_HEIGHT;
        let size = vec2(WIDTH, room.clamp(*HEIGHTS.start(), *HEIGHTS.end()));
        let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
        let body = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect));
        let edits = self.pages[self.page].show(body, editor.dungeon(), &mut self.state);
        commands.extend(edits.into_iter().chain(self.footer(ui, editor)).map(UiCommand::Run));
        if let Some(page) = chosen {
            (self.page, self.state.refusal) = (page, None);
            self.state.selected.clear();
        }
    }
}

impl RosterDialog {
    /// A dialog takes the editor's keys, so undo and redo are here too.
    fn footer(&self, ui: &mut Ui, editor: &Editor) -> Option<Command> {
        ui.add_space(6.0);
        let history = editor.history();
        let left = |ui: &mut Ui| {
            let buttons = [
                (history.next_undo().is_some(), icon::ARROW_U_UP_LEFT, "Undo", Command::Undo),
                (history.next_redo().is_some(), icon::ARROW_U_UP_RIGHT, "Redo", Command::Redo),
            ];
            let clicked = widgets::small_buttons(ui, buttons);
            let text = match &self.state.refusal {
                Some(refusal) => egui::RichText::new(refusal.to_string()).color(theme::RED),
                None => egui::RichText::new("Changes are kept in this dungeon alone.").weak(),
            };
            ui.add(egui::Label::new(text).truncate());
            clicked
        };
        let (clicked, done) = widgets::split_row(ui, left, |ui| {
            ui.spacing_mut().button_padding = theme::ANSWER_PADDING;
            ui.add(theme::primary_button("Done"))
        });
        if done.clicked() {
            ui.close();
        }
        let keys = [
            (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z, Command::Redo),
            (Modifiers::COMMAND, Key::Y, Command::Redo),
            (Modifiers::COMMAND, Key::Z, Command::Undo),
        ];
        let pressed = keys.into_iter().find(|&(held, key, _)| {
            !ui.ctx().text_edit_focused()
                && ui.input_mut(|it| it.consume_shortcut(&KeyboardShortcut::new(held, key)))
        });
        clicked.or(pressed.map(|(.., command)| command))
    }
}

#[cfg(test)]
mod tests;
