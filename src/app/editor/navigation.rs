//! Going to something that a search or stairs name, and passing commands on to the project.

use super::EditorContext;
use super::panels::RulesView;
use super::ui_command::UiCommand;
use crate::app::command::{AppCommand, ProjectCommand};
use crate::app::settings::Tab;
use crate::dungeon::Owner;
use crate::edit::project::{ProjectChange, Target};
use crate::edit::{Command, Tool};
use crate::grid::{Cell, Place, Trait};

impl EditorContext<'_> {
    /// Goes to `target` in the next frame.
    pub fn go_to(&mut self, target: Option<Target>) {
        self.screen.target = target;
    }

    pub(super) fn send_to_project(&mut self, command: ProjectCommand) {
        self.send(AppCommand::Project(command));
    }

    /// What `command` comes to, if it concerns the whole project.
    pub(super) fn project_change(&self, command: &Command) -> Option<ProjectChange> {
        let Command::Kinds(edit) = command else { return None };
        ProjectChange::of_kind_edit(edit, self.editor().dungeon(), self.document.project_folder()?)
    }

    /// After a double click, whose first half has inspected the block.
    pub(super) fn follow_inspected_stairs(&mut self) {
        let editor = self.editor();
        let Some(cell) = editor.inspected().filter(|_| editor.tool() == Tool::Select) else {
            return;
        };
        let grid = editor.dungeon().grid();
        let stairs = grid.elements_at(cell).find(|(_, element)| element.has(Trait::Stairs));
        let stairs = stairs.and_then(|(place, _)| grid.element(*grid.whole(place).first()?));
        match stairs.map(|it| it.properties().leads_to.clone()) {
            Some(Some(to)) => self.send_to_project(ProjectCommand::Follow(to)),
            Some(None) => self.services.notices.toast("It leads nowhere yet. See the inspector."),
            None => {}
        }
    }

    pub(super) fn reach_target(&mut self) {
        let is_busy = self.is_busy();
        let Some(target) = self.screen.target.take_if(|_| !is_busy) else { return };
        self.run(Command::UseTool(Tool::Select));
        let dungeon = self.editor().dungeon().clone();
        match target {
            Target::Marker(Some(id)) => match self.editor().find_id(&id) {
                Some((place, _)) => self.show_element(place),
                None => {
                    self.services.notices.toast(format_args!("Nothing here has the id {id:?}."))
                }
            },
            Target::Marker(None) => {
                self.editor().start().into_iter().for_each(|place| self.show_element(place))
            }
            Target::Element(place) => self.show_element(place),
            Target::Note(cell) => {
                self.run(Command::SelectObject(None));
                self.run(Command::Inspect(Some(cell)));
                self.show_in(Tab::Inspector, Some(cell));
            }
            Target::Details => self.show_in(Tab::Dungeon, None),
            Target::Object(index) => {
                self.run(Command::SelectObject(Some(index)));
                let cell = dungeon.object(index).map(|it| dungeon.placed(it).nearest_cell());
                self.show_in(Tab::Inspector, cell);
            }
            Target::Route(index) => {
                self.run(Command::ActivateRoute(index));
                let start = dungeon.routes().get(index).and_then(|route| route.waypoints.first());
                self.show_in(Tab::Routes, start.copied());
            }
            Target::Owner(owner) => self.show_owner(owner),
        }
        self.egui.request_repaint();
    }

    fn show_owner(&mut self, owner: Owner) {
        let cell = self.editor().things().cell_of(owner);
        RulesView::open(&self.egui, owner);
        self.show_in(Tab::Rules, cell);
    }

    fn show_element(&mut self, place: Place) {
        self.run(Command::InspectElement(place));
        self.show_in(Tab::Inspector, Some(place.cell));
    }

    fn show_in(&mut self, tab: Tab, cell: Option<Cell>) {
        let sidebar = &mut self.layout_mut().sidebar;
        (sidebar.shown, sidebar.tab) = (true, tab);
        cell.into_iter().for_each(|cell| self.handle(UiCommand::LookAt(cell)));
    }
}
