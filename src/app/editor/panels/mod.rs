//! The sidebar on the right, and its panels, one to a file. A panel draws the editor's state and
//! returns commands; the rules are in `edit`.

mod chart;
mod controls;
mod defense;
mod dungeon;
mod element;
mod fields;
mod game;
mod history;
mod inspector;
mod layers;
mod object;
mod playtest;
mod problems;
mod properties;
mod quest;
mod routes;
mod rules;
mod script;
mod stairs;

use egui::{Context, Frame, Margin, Panel, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::overlay::Marks;
use super::ui_command::UiCommand;
use super::{form, long_list};
use crate::app::settings::{SidebarLayout, Tab};
use crate::app::theme;
use crate::app::thumbnails::Thumbnails;
use crate::check::{Finding, Severity};
use crate::edit::{BackgroundAnalysis, Command, Editor, Tool};
use crate::game::defense::data::Setup;
use crate::grid::{Cell, Region};
use game::GameTab;
use inspector::{Focus, Inspector};
use layers::LayersTab;

pub use rules::{RulesView, verb};

const WIDTHS: std::ops::RangeInclusive<f32> = 284.0..=440.0;
const TAB_TEXT: f32 = 10.5;
const LEAST_TAB_GAP: f32 = 6.0;

/// What a panel may read, and the commands that it has returned so far.
pub struct PanelContext<'a> {
    pub editor: &'a Editor,
    pub analysis: &'a BackgroundAnalysis,
    pub thumbnails: &'a mut Thumbnails,
    pub commands: &'a mut Vec<UiCommand>,
}

impl PanelContext<'_> {
    fn run(&mut self, command: Command) {
        self.commands.push(UiCommand::Run(command));
    }

    /// Runs a game's edit, if there is one.
    fn edit(&mut self, edit: Option<impl Into<Command>>) {
        self.commands.extend(edit.map(|edit| UiCommand::Run(edit.into())));
    }

    /// Runs `command` as a step of its own, even if the last one changed the same field.
    fn run_alone(&mut self, command: Command) {
        self.commands.extend([Command::EndTyping, command, Command::EndTyping].map(UiCommand::Run));
    }

    /// Runs what `command` makes of a text that is being typed. All typing in a field is one undo step.
    fn typed(&mut self, typed: form::TextChange, command: impl FnOnce(String) -> Command) {
        self.commands.extend(typed.text.map(command).map(UiCommand::Run));
        self.commands.extend(typed.is_finished.then_some(UiCommand::Run(Command::EndTyping)));
    }

    fn go_to(&mut self, cell: Cell) {
        self.commands
            .extend([UiCommand::Run(Command::Inspect(Some(cell))), UiCommand::LookAt(cell)]);
    }
}

const TABS: [(Tab, &str, &str); 8] = [
    (Tab::Inspector, "Inspector", icon::CUBE),
    (Tab::Dungeon, "Dungeon", icon::CASTLE_TURRET),
    (Tab::Layers, "Layers", icon::STACK),
    (Tab::Routes, "Routes", icon::PATH),
    (Tab::Rules, "Rules", icon::LIGHTNING),
    (Tab::Game, "Game", icon::SWORD),
    (Tab::Problems, "Problems", icon::WARNING),
    (Tab::History, "History", icon::CLOCK_COUNTER_CLOCKWISE),
];

#[derive(Default)]
pub struct Sidebar {
    inspector: Inspector,
    game: GameTab,
    layers: LayersTab,
    /// The object that was selected when the editor was last looked at.
    object: Option<usize>,
    /// And the cells that were.
    selection: Region,
    /// Whether it is yet to be seen if any of those have fields.
    is_selection_new: bool,
    /// The tool and the count of inspections when the editor was last looked at.
    seen: Option<(Tool, u64)>,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, layout: &mut SidebarLayout, cx: &mut PanelContext) {
        self.follow(ui.ctx(), layout, cx.editor);
        if !layout.shown {
            return;
        }
        let panel =
            Panel::right("sidebar").resizable(true).default_size(layout.width).size_range(WIDTHS);
        let shown = panel.frame(Frame::new().fill(theme::PANEL)).show(ui, |ui| {
            tabs(ui, &mut layout.tab, cx.analysis.findings().unwrap_or_default());
            let scroll = ScrollArea::vertical().id_salt(layout.tab).auto_shrink(false);
            scroll.show(ui, |ui| {
                Frame::new().inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
                    match layout.tab {
                        Tab::Inspector => match cx.editor.selected_object() {
                            Some(index) => _ = ui.push_id(index, |ui| object::show(ui, cx, index)),
                            None => self.inspector.show(ui, cx),
                        },
                        Tab::Layers => self.layers.show(ui, cx),
                        Tab::Dungeon => dungeon::show(ui, cx),
                        Tab::Routes => routes::show(ui, cx),
                        Tab::Rules => rules::show(ui, cx),
                        Tab::Game => self.game.show(ui, cx),
                        Tab::Problems => problems::show(ui, cx),
                        Tab::History => history::show(ui, cx),
                    }
                });
            });
        });
        if !ui.input(|input| input.pointer.any_down()) {
            layout.width = shown.response.rect.width().round();
        }
    }

    /// Adds what the panels show on the map.
    pub fn mark(&self, marks: &mut Marks, layout: SidebarLayout, editor: &Editor) {
        self.game.mark(marks, editor, layout.shown && layout.tab == Tab::Game);
        if layout.shown && layout.tab == Tab::Layers {
            self.layers.mark(marks, editor);
        }
    }

    /// Drops what was found out about the dungeon that was open before. Roles that were guessed for
    /// the new one are shown.
    pub fn start_on(&mut self, editor: &Editor, layout: &mut SidebarLayout) {
        self.inspector.selected = Default::default();
        self.layers = LayersTab::new(editor);
        if self.layers.tints {
            (layout.shown, layout.tab) = (true, Tab::Layers);
        }
        self.game.playtests.clear();
    }

    /// The difficulty and the variant that were chosen for test play.
    pub fn setup(&self) -> Setup {
        self.game.playtests.setup
    }

    /// Switches to the tab that suits the user's last action.
    fn follow(&mut self, ctx: &Context, layout: &mut SidebarLayout, editor: &Editor) {
        let (tool, inspection) = (editor.tool(), editor.inspection());
        let Some((old_tool, old_count)) = self.seen.replace((tool, inspection.count)) else {
            return;
        };
        if tool != old_tool && matches!(tool, Tool::Route | Tool::Probe) {
            layout.tab = Tab::Routes;
        }
        if std::mem::replace(&mut self.object, editor.selected_object()) != self.object
            && self.object.is_some()
        {
            layout.tab = Tab::Inspector;
        }
        if !editor.is_dragging() && self.selection != *editor.selection() {
            (self.selection, self.is_selection_new) = (editor.selection().clone(), true);
        }
        // The other tabs have their own uses for a selection.
        self.is_selection_new &= layout.tab == Tab::Dungeon;
        if self.is_selection_new
            && let Some(has_fields) = self.inspector.selected.follow(ctx, editor)
        {
            self.is_selection_new = false;
            layout.tab = if has_fields { Tab::Inspector } else { layout.tab };
        }
        if inspection.count != old_count {
            // A new wire is listed in the Rules tab too.
            if tool != Tool::Wire || layout.tab != Tab::Rules {
                layout.tab = Tab::Inspector;
            }
            // A note can't be written without its field.
            layout.shown |= tool == Tool::Note;
            let is_noted =
                editor.dungeon().notes().iter().any(|it| Some(it.cell) == editor.inspected());
            let focus = if editor.options().names_rooms || !is_noted {
                Focus::RoomName
            } else {
                Focus::Note
            };
            self.inspector.select(inspection.element, (tool == Tool::Note).then_some(focus));
        }
    }
}

fn tabs(ui: &mut Ui, current: &mut Tab, findings: &[Finding]) {
    let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::hover());
    ui.painter().rect_filled(strip, 0, theme::BAR);
    let width = |name: &str| {
        let font = egui::FontId::proportional(TAB_TEXT);
        ui.painter().layout_no_wrap(name.to_owned(), font, theme::TEXT).size().x
    };
    // The names shrink before they would touch.
    let (count, names) = (TABS.len() as f32, TABS.iter().map(|it| width(it.1)).sum::<f32>());
    let scale = ((strip.width() - count * LEAST_TAB_GAP) / names).min(1.0);
    let gap = (strip.width() - names * scale) / count;
    let mut rect = strip.with_max_x(strip.left());
    for (tab, name, symbol) in TABS {
        rect = rect.with_min_x(rect.right()).with_max_x(rect.right() + width(name) * scale + gap);
        let response = ui.interact(rect, ui.id().with(tab), Sense::click());
        if response.clicked() {
            *current = tab;
            ui.ctx().request_repaint();
        }
        let (painter, is_current) = (ui.painter(), *current == tab);
        let worst = findings.first().filter(|_| tab == Tab::Problems).map(Finding::severity);
        let called = worst.map_or(name.to_owned(), |_| format!("{name} ({})", findings.len()));
        let idle = theme::ButtonColours { fill: theme::BAR, ink: theme::FAINT };
        let ink = theme::toggle(&response, &called, is_current, idle).ink;
        if is_current {
            painter.rect_filled(rect, 0, theme::PANEL);
            painter.hline(rect.x_range(), rect.top() + 1.0, (2.0, theme::GOLD));
        }
        let write = |by, text: &str, size, ink| {
            theme::paint_centred(painter, rect.center() + by, text, size, ink)
        };
        write(vec2(0.0, -6.0), symbol, 18.0, ink);
        write(vec2(0.0, 12.0), name, TAB_TEXT * scale, ink);
        if let Some(worst) = worst {
            let count = if findings.len() > 99 { "99+".into() } else { findings.len().to_string() };
            let (by, size) = (vec2(13.0, -11.0), vec2(8.0 + 6.0 * count.len() as f32, 14.0));
            let fill = if worst == Severity::Error { theme::RED } else { theme::AMBER };
            painter.rect_filled(egui::Rect::from_center_size(rect.center() + by, size), 7, fill);
            write(by, &count, 10.5, theme::WELL);
        }
    }
}

#[cfg(test)]
mod tests;
