//! The editor's actions: commands with a name, an icon and keys. One list feeds the menus, the
//! buttons, the keys, the command finder and the help page.

mod edit;
mod file;
mod project;
mod storeys;
mod tools;
mod view;

use egui::{Context, Key, KeyboardShortcut, Modifiers, Response, Ui};

use super::EditorContext;
use super::ui_command::UiCommand;
use crate::app::{labels, theme};
use crate::edit::{Shape, Tool};
use crate::grid::Zone;
use crate::render::Cutaway;

pub use edit::*;
pub use file::*;
pub use project::*;
pub use storeys::*;
pub use tools::*;
pub use view::*;

/// A menu: its title, and its actions in sections.
pub struct Menu {
    pub title: &'static str,
    pub sections: Vec<Section>,
}

/// Actions that belong together. With a title, they are a submenu.
pub struct Section {
    pub title: Option<&'static str>,
    pub actions: Vec<Action>,
    /// The icon of a submenu whose entries come and go, and what draws them.
    pub list: Option<(&'static str, DynamicList)>,
}

type DynamicList = fn(&mut Ui, &mut EditorContext);

impl Section {
    fn of(actions: impl IntoIterator<Item = Action>) -> Self {
        Self { title: None, actions: actions.into_iter().collect(), list: None }
    }

    fn dynamic(title: &'static str, icon: &'static str, list: DynamicList) -> Self {
        Self { list: Some((icon, list)), ..Self::submenu(title, []) }
    }

    fn submenu(title: &'static str, actions: impl IntoIterator<Item = Action>) -> Self {
        Self { title: Some(title), ..Self::of(actions) }
    }
}

impl Menu {
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.sections.iter().flat_map(|section| section.actions.iter().copied())
    }
}

/// The menu bar, from left to right.
pub static MENUS: std::sync::LazyLock<Vec<Menu>> = std::sync::LazyLock::new(|| {
    vec![file_menu(), edit_menu(), map_menu(), tools_menu(), view_menu(), help_menu()]
});

pub fn all() -> impl Iterator<Item = Action> {
    MENUS.iter().flat_map(Menu::actions)
}

/// The action that `key` is bound to.
pub fn for_key(key: Key, held: Modifiers) -> Option<Action> {
    let bound = |held: Modifiers| {
        let matches =
            |keys: KeyboardShortcut| keys.logical_key == key && held.matches_exact(keys.modifiers);
        all().find(|action| action.keys().any(matches))
    };
    // Many keyboards need Shift, or on a Mac Option, for a sign or a digit.
    let mut letters = key.symbol_or_name().chars();
    let is_sign = letters.all(|it| it.is_ascii_punctuation() || it.is_ascii_digit());
    bound(held)
        .or_else(|| bound(Modifiers { shift: false, alt: false, ..held }).filter(|_| is_sign))
}

type Predicate = fn(&EditorContext) -> bool;

#[derive(Clone, Copy)]
enum Effect {
    Call(fn(&mut EditorContext)),
    UseTool(Tool),
    UseShape(Shape),
    ToggleZones(&'static [Zone]),
    ToggleCutaway(Cutaway),
}

#[derive(Clone, Copy)]
pub struct Action {
    pub name: &'static str,
    pub icon: &'static str,
    /// Other words by which the command finder finds it.
    pub alias: Option<&'static str>,
    keys: [Option<KeyboardShortcut>; 2],
    enabled: Predicate,
    checked: Option<Predicate>,
    /// Whether holding its key does it again and again.
    pub repeats: bool,
    /// Whether its key means nothing to a text field, so that it works there too.
    pub works_while_typing: bool,
    effect: Effect,
}

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
/// Ctrl, or ⌘ on a Mac.
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = COMMAND.plus(SHIFT);

impl Action {
    const fn new(name: &'static str, icon: &'static str, run: fn(&mut EditorContext)) -> Self {
        Self::with_effect(name, icon, Effect::Call(run))
    }

    const fn with_effect(name: &'static str, icon: &'static str, effect: Effect) -> Self {
        Self {
            name,
            icon,
            alias: None,
            keys: [None; 2],
            enabled: |_| true,
            checked: None,
            repeats: false,
            works_while_typing: false,
            effect,
        }
    }

    /// Binds a key. The first is the one that is shown.
    const fn key(mut self, held: Modifiers, key: Key) -> Self {
        self.keys[self.keys[0].is_some() as usize] = Some(KeyboardShortcut::new(held, key));
        self
    }

    const fn alias(self, words: &'static str) -> Self {
        Self { alias: Some(words), ..self }
    }

    const fn when(self, enabled: Predicate) -> Self {
        Self { enabled, ..self }
    }

    const fn checked(self, checked: Predicate) -> Self {
        Self { checked: Some(checked), ..self }
    }

    const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// Binds a key that works while a text field has the keyboard, too.
    const fn global_key(self, held: Modifiers, key: Key) -> Self {
        Self { works_while_typing: true, ..self.key(held, key) }
    }

    pub fn keys(&self) -> impl Iterator<Item = KeyboardShortcut> + use<> {
        self.keys.into_iter().flatten()
    }

    /// Its key as this system writes it, or nothing.
    pub fn key_text(&self, ctx: &Context) -> String {
        let Some(keys) = self.keys[0] else { return String::new() };
        let (text, key) = (ctx.format_shortcut(&keys), keys.logical_key);
        let sign = if key == Key::Minus { "-" } else { key.symbol_or_name() };
        if sign.is_ascii() { text.replace(key.name(), sign) } else { text }
    }

    pub fn is_enabled(&self, cx: &EditorContext) -> bool {
        (self.enabled)(cx)
    }

    pub fn is_checked(&self, cx: &EditorContext) -> bool {
        let editor = cx.editor();
        match self.effect {
            Effect::Call(_) => self.checked.is_some_and(|checked| checked(cx)),
            Effect::UseTool(tool) => editor.tool() == tool,
            Effect::UseShape(shape) => editor.options().shape == shape,
            Effect::ToggleCutaway(cutaway) => cx.layout().style.cutaway == cutaway,
            Effect::ToggleZones(zones) => zones.iter().all(|&zone| cx.layout().style.shows(zone)),
        }
    }

    /// Does it, if it can be done now.
    pub fn run(&self, cx: &mut EditorContext) {
        match self.effect {
            _ if cx.is_busy() => cx.defer(UiCommand::Action(*self)),
            _ if !self.is_enabled(cx) => {}
            Effect::Call(run) => run(cx),
            Effect::UseTool(tool) => cx.run(crate::edit::Command::UseTool(tool)),
            Effect::UseShape(shape) => set_options(cx, |options| options.shape = shape),
            Effect::ToggleCutaway(_) if self.is_checked(cx) => {
                cx.layout_mut().style.cutaway = Cutaway::Near
            }
            Effect::ToggleCutaway(cutaway) => cx.layout_mut().style.cutaway = cutaway,
            Effect::ToggleZones(zones) => {
                let shown = self.is_checked(cx);
                zones.iter().for_each(|&zone| cx.layout_mut().style.set_shown(zone, !shown));
            }
        }
    }

    /// A square button with its icon, and its name and key in a tooltip.
    pub fn button(&self, ui: &mut Ui, cx: &mut EditorContext, side: f32) {
        let on = self.is_checked(cx);
        let button = |ui: &mut Ui| theme::icon_button(ui, self.icon, self.name, on, side);
        let response = ui.add_enabled(self.is_enabled(cx), button);
        let tooltip = |ui: &mut Ui| self.tooltip(ui);
        if response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip).clicked() {
            self.run(cx);
        }
    }

    pub fn tooltip(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.strong(self.name);
            ui.colored_label(theme::GOLD, self.key_text(ui.ctx()));
        });
        if let Effect::UseTool(tool) = self.effect {
            ui.weak(labels::local_keys(ui.ctx(), tool.definition().hint));
        }
    }

    /// A line of a menu: its icon, name and key.
    pub fn row(&self, ui: &mut Ui, cx: &EditorContext, lit: bool) -> Response {
        let (on, enabled) = (self.is_checked(cx), self.is_enabled(cx));
        let icon = egui::RichText::new(self.icon).size(16.0);
        let icon = icon.color(if on { theme::GOLD } else { theme::FAINT });
        let tick = if on { egui_phosphor::regular::CHECK } else { "" };
        let button = egui::Button::selectable(lit, (icon, self.name, tick))
            .shortcut_text(self.key_text(ui.ctx()))
            .gap(8.0)
            .min_size(egui::vec2(ui.min_rect().width(), 0.0));
        let response = ui.add_enabled(enabled, button);
        let kind = egui::WidgetType::Button;
        response.widget_info(|| egui::WidgetInfo::selected(kind, enabled, on, self.name));
        response
    }

    /// A [`row`](Self::row) that does it when clicked.
    pub fn menu_item(&self, ui: &mut Ui, cx: &mut EditorContext) {
        if self.row(ui, cx, false).clicked() {
            self.run(cx);
        }
    }
}
