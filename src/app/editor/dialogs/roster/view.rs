//! Draws the nodes of a form, and returns what the user does to one.

use egui::{Align, Button, DragValue, Id, Label, Layout, Popup, Response, RichText, Sense, Ui};
use egui::{UiBuilder, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icon;

use super::form::{Heading, Input, Node, Unit, Widget};
use super::looks::Looks;
use crate::app::editor::form::{self as widgets, Field};
use crate::app::theme;
use crate::catalog::Catalog;
use crate::edit::Refusal;

const NAME_WIDTH: f32 = 92.0;
const ROW: f32 = 22.0;
const MENU_HEIGHT: f32 = 340.0;

pub struct FormView<'a> {
    pub catalog: &'a Catalog,
    pub looks: &'a mut Looks,
    /// Why an input would be refused. Menus grey such options out.
    pub refusal: &'a dyn Fn(&Node, Input) -> Option<Refusal>,
    pub input: Option<(Node, Input)>,
    /// Whether a drag or a visit to a field began, which is a new undo step.
    pub begins_step: bool,
}

/// A line of a menu: what it is called, its tooltip, and what it does.
type Choice<'a> = (&'a str, &'a str, &'a Node, Input);

impl FormView<'_> {
    /// Short fields go two to a line, and the menu of the unused ones after the last of them.
    pub fn show(&mut self, ui: &mut Ui, nodes: &[Node]) {
        let (unused, used): (Vec<_>, Vec<_>) =
            nodes.iter().partition(|it| matches!(it.widget, Widget::Unused));
        let lists = used.iter().position(|it| matches!(it.widget, Widget::List { .. }));
        let (fields, rest) = used.split_at(lists.unwrap_or(used.len()));
        self.rows(ui, fields);
        if !unused.is_empty() {
            let button = add_button(ui, "More fields");
            let choices = unused.into_iter().map(|it| (&*it.name, it.about, it, Input::Use));
            self.menu(&button, choices, "");
        }
        self.rows(ui, rest);
    }

    fn rows(&mut self, ui: &mut Ui, nodes: &[&Node]) {
        let is_short = |node: &Node| {
            matches!(node.widget, Widget::Number { .. } | Widget::Flag | Widget::Menu { .. })
        };
        for run in nodes.chunk_by(|a, b| is_short(a) && is_short(b)) {
            if !is_short(run[0]) {
                self.node(ui, run[0]);
                continue;
            }
            for pair in run.chunks(2) {
                ui.columns(2, |columns| {
                    columns.iter_mut().zip(pair).for_each(|(ui, node)| self.node(ui, node));
                });
            }
        }
    }

    fn send(&mut self, node: &Node, input: Option<Input>) {
        self.input = self.input.take().or(input.map(|input| (node.clone(), input)));
    }

    fn node(&mut self, ui: &mut Ui, node: &Node) {
        // By name, so that a field keeps the keyboard while others come and go.
        let scope = UiBuilder::new().id(ui.id().with(&node.name));
        let input = ui.scope_builder(scope, |ui| match &node.widget {
            &Widget::Number { value, unit, is_optional } => {
                named(ui, node, |ui| self.number(ui, node, (value, unit), is_optional))
            }
            Widget::Flag => {
                let check = ui.horizontal(|ui| ui.checkbox(&mut true, &node.name)).inner;
                explained(check, node.about).clicked().then_some(Input::Remove)
            }
            Widget::Text(text) => {
                let typed = named(ui, node, |ui| Field::new(&node.name, text, node.about).bare(ui));
                self.begins_step |= typed.response.gained_focus();
                typed.text.map(Input::Text)
            }
            Widget::Look(look, group) => {
                named(ui, node, |ui| self.looks.choose(ui, self.catalog, look, *group))
                    .map(Input::Text)
            }
            Widget::Menu { current, options } => {
                let button = Button::new(current).right_text(icon::CARET_DOWN).truncate();
                let button = named(ui, node, |ui| ui.add(button.min_size(field_size(ui))));
                widgets::name(&button, &node.name);
                self.menu(&button, choices(node, options), current);
                None
            }
            Widget::Note => {
                ui.add(Label::new(RichText::new(&node.name).weak().size(12.5)).wrap());
                None
            }
            Widget::List { cards, noun, options } => self.list(ui, node, cards, (noun, options)),
            Widget::Card { .. } => {
                self.card(ui, node, true);
                None
            }
            Widget::Unused => None,
        });
        self.send(node, input.inner);
    }

    fn number(
        &mut self,
        ui: &mut Ui,
        node: &Node,
        (mut value, unit): (u32, Unit),
        is_optional: bool,
    ) -> Option<Input> {
        let old = value;
        let field = match unit.for_value(value) {
            Unit::Whole(suffix) => {
                DragValue::new(&mut value).suffix(suffix).speed((f64::from(old) / 100.0).max(0.05))
            }
            Unit::Thousandths(suffix) => widgets::thousandths(&mut value, suffix),
        };
        let response = ui.add_sized(field_size(ui), field.update_while_editing(false));
        widgets::name(&response, &node.name);
        self.begins_step |= response.drag_started() || response.gained_focus();
        if is_optional && remove_button(ui, &node.name).clicked() {
            return Some(Input::Remove);
        }
        // At 0 the field would go from under the mouse.
        let vanishes = is_optional && value == 0 && response.dragged();
        (value != old && !vanishes).then_some(Input::Number(value))
    }

    /// The menu under `button`, and whether a line of it was clicked.
    fn menu<'n>(
        &mut self,
        button: &Response,
        choices: impl Iterator<Item = Choice<'n>>,
        current: &str,
    ) -> bool {
        let lines = |ui: &mut Ui| {
            let mut is_chosen = false;
            for (name, about, node, input) in choices {
                let refusal = (self.refusal)(node, input.clone()).map(|it| it.to_string());
                let line =
                    ui.add_enabled(refusal.is_none(), Button::selectable(name == current, name));
                if explained(line, about)
                    .on_disabled_hover_text(refusal.unwrap_or_default())
                    .clicked()
                {
                    self.send(node, Some(input));
                    is_chosen = true;
                }
            }
            is_chosen
        };
        let shown = Popup::menu(button).show(|ui| {
            ui.set_min_width(150.0);
            egui::ScrollArea::vertical().max_height(MENU_HEIGHT).show(ui, lines).inner
        });
        shown.is_some_and(|it| it.inner)
    }

    /// One card is open at a time: the last that was clicked or added.
    fn list(
        &mut self,
        ui: &mut Ui,
        node: &Node,
        cards: &[Node],
        (noun, options): (&str, &[String]),
    ) -> Option<Input> {
        let id = ui.id().with("open");
        let mut open: Option<usize> = ui.data(|data| data.get_temp(id)).flatten();
        if !cards.is_empty() && !node.name.is_empty() {
            widgets::section(ui, &node.name, |_| ());
        }
        for (index, card) in cards.iter().enumerate() {
            let is_open = open == Some(index);
            if ui.push_id(index, |ui| self.card(ui, card, is_open)).inner {
                open = (!is_open).then_some(index);
            }
            open.take_if(|_| self.input.as_ref().is_some_and(|(it, _)| it.id == card.id));
        }
        let name = format!("Add {noun}");
        let (is_added, input) = if let [_] = options {
            let fits = (self.refusal)(node, Input::Choose(0)).is_none();
            let is_added = fits && add_button(ui, &name).clicked();
            (is_added, is_added.then_some(Input::Choose(0)))
        } else {
            (self.menu(&add_button(ui, &name), choices(node, options), ""), None)
        };
        ui.data_mut(|data| data.insert_temp(id, if is_added { Some(cards.len()) } else { open }));
        input
    }

    /// It returns whether its heading was clicked.
    fn card(&mut self, ui: &mut Ui, node: &Node, is_open: bool) -> bool {
        let Widget::Card { heading, nodes } = &node.widget else { return false };
        widgets::card(ui, |ui| {
            let top = Layout::right_to_left(Align::Min);
            let line = ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW), top, |ui| {
                let removes = remove_button(ui, &node.name).clicked();
                self.send(node, removes.then_some(Input::Remove));
                let left = ui.with_layout(Layout::left_to_right(Align::Min), |ui| match heading {
                    Some(heading) => self.heading(ui, heading, is_open),
                    None => ui.label(theme::caption(&node.name)),
                });
                left.inner.clicked()
            });
            if is_open || heading.is_none() {
                self.show(ui, nodes);
            }
            line.inner
        })
    }

    fn heading(&mut self, ui: &mut Ui, heading: &Heading, is_open: bool) -> Response {
        let shown = ui.scope(|ui| {
            ui.set_min_width(ui.available_width());
            ui.label(if is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT });
            if let Some(look) = &heading.look {
                let (rect, _) = ui.allocate_exact_size(vec2(34.0, 36.0), Sense::hover());
                self.looks.paint(ui, rect, self.catalog, look);
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                if !heading.title.is_empty() {
                    ui.label(RichText::new(&heading.title).color(theme::GOLD));
                }
                ui.add(Label::new(&heading.text).wrap());
            });
        });
        let response =
            ui.interact(shown.response.rect, Id::new(ui.id()).with("fold"), Sense::click());
        let name = format!("{} {}", heading.title, heading.text);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name.trim()));
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

fn choices<'a>(node: &'a Node, options: &'a [String]) -> impl Iterator<Item = Choice<'a>> {
    options.iter().enumerate().map(move |(index, name)| (&**name, "", node, Input::Choose(index)))
}

fn named<R>(ui: &mut Ui, node: &Node, add: impl FnOnce(&mut Ui) -> R) -> R {
    row(ui, &node.name, node.about, add)
}

/// A name, with `about` as its tooltip, and then what it names.
pub fn row<R>(ui: &mut Ui, name: &str, about: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        let centred = Layout::left_to_right(Align::Center);
        ui.allocate_ui_with_layout(vec2(NAME_WIDTH, ROW), centred, |ui| {
            ui.set_min_width(NAME_WIDTH);
            explained(ui.add(Label::new(RichText::new(name).weak()).truncate()), about);
        });
        add(ui)
    });
    line.inner
}

/// It leaves room for the button that removes a field.
fn field_size(ui: &Ui) -> egui::Vec2 {
    vec2(ui.available_width() - ROW - ui.spacing().item_spacing.x, ROW)
}

fn explained(response: Response, about: &str) -> Response {
    if about.is_empty() { response } else { response.on_hover_text(about) }
}

fn add_button(ui: &mut Ui, name: &str) -> Response {
    let text = RichText::new(format!("{} {name}", icon::PLUS)).color(theme::GOLD);
    ui.add(Button::new(text).frame_when_inactive(false))
}

fn remove_button(ui: &mut Ui, name: &str) -> Response {
    widgets::small_button(ui, icon::X, &format!("Remove {}", name.to_lowercase()))
}
