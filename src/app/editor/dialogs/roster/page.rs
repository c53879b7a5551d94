//! One list of a game's, with pictures, beside the form of the entry that is selected.

use egui::{Align2, FontId, Id, Rect, ScrollArea, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::form::{self, Input, Layout, Node};
use super::looks::Looks;
use super::view::{self, FormView};
use crate::app::editor::form::{self as widgets, Field};
use crate::app::theme;
use crate::catalog::title;
use crate::dungeon::Dungeon;
use crate::edit::{Command, Refusal};
use crate::game::{EntryEdit, Roster, RosterEdit, RosterEntry};

const LIST_WIDTH: f32 = 190.0;
const LINE: f32 = 36.0;

/// How one of a game's lists is shown.
pub struct RosterPage<T: 'static> {
    pub title: &'static str,
    pub roster: &'static Roster<T>,
    pub layout: Layout<T>,
    /// The kind whose picture stands for each entry.
    pub looks: fn(&Dungeon, &[T]) -> Vec<Option<String>>,
    /// A new entry, given the first that the dungeon inherits.
    pub new: fn(T) -> T,
}

/// A [`RosterPage`] of any type.
pub trait Page: Sync {
    fn title(&self) -> &'static str;

    /// What one of its entries is.
    fn noun(&self) -> &'static str;

    fn show(&self, ui: &mut Ui, dungeon: &Dungeon, state: &mut PageState) -> Vec<Command>;
}

#[derive(Default)]
pub struct PageState {
    /// The name of the entry whose form is shown. Without such an entry, the first's is.
    pub selected: String,
    /// Why the last edit was not made.
    pub refusal: Option<Refusal>,
    pub looks: Looks,
    /// The name that is being typed. References follow once it is finished.
    new_name: Option<String>,
    /// The entry that the list last scrolled to.
    scrolled_to: String,
    /// The node that the last edit came from.
    last_node: Option<form::NodeId>,
}

/// An edit, and whether it goes on with the undo step before it.
struct Request<T> {
    edit: Result<EntryEdit<T>, Refusal>,
    continues: bool,
}

impl<T: RosterEntry> Page for RosterPage<T> {
    fn title(&self) -> &'static str {
        self.title
    }

    fn noun(&self) -> &'static str {
        self.roster.noun
    }

    fn show(&self, ui: &mut Ui, dungeon: &Dungeon, state: &mut PageState) -> Vec<Command> {
        let (all, inherited) = ((self.roster.all)(dungeon), self.roster.inherited(dungeon));
        let Some(entry) = self.roster.find(&all, &state.selected).or(all.first()) else {
            return Vec::new();
        };
        let (name, area) = ((self.roster.name)(entry), ui.available_rect_before_wrap());
        let (left, right) = area.split_left_right_at_x(area.left() + LIST_WIDTH);
        let part = |rect| egui::UiBuilder::new().max_rect(rect);
        let list = ui.scope_builder(part(left), |ui| {
            let adds = widgets::wide_button(ui, (icon::PLUS, format!("New {}", self.roster.noun)));
            (adds.clicked(), self.list(ui, dungeon, (&all, &inherited), name, state))
        });
        let ((adds, clicked), mut commands) = (list.inner, Vec::new());
        let right = part(right.with_min_x(right.left() + 12.0)).id(Id::new((self.title, name)));
        let shown = ui.scope_builder(right, |ui| {
            let edit = self.header(ui, dungeon, entry, self.roster.find(&inherited, name), state);
            ui.separator();
            let scroll = ScrollArea::vertical().auto_shrink(false);
            let request = scroll.show(ui, |ui| self.form(ui, dungeon, entry, state)).inner;
            edit.map(|edit| Request { edit: Ok(edit), continues: false }).or(request)
        });
        let new = inherited.first().filter(|_| adds).map(|first| {
            let entry = self.roster.copy(dungeon, &(self.new)(first.clone()), self.roster.noun);
            Request { edit: Ok(EntryEdit::Add(entry)), continues: false }
        });
        // What was being typed is taken first, and for the entry that it was typed in.
        for request in shown.inner.into_iter().chain(new) {
            commands.extend(self.commands(dungeon, request, state));
        }
        if let Some(name) = clicked {
            (state.selected, state.refusal) = (name, None);
        }
        commands
    }
}

impl<T: RosterEntry> RosterPage<T> {
    /// `entry` after `input` to one of its form's nodes.
    pub fn attempt(
        &self,
        dungeon: &Dungeon,
        entry: &T,
        node: &Node,
        input: Input,
    ) -> Result<T, Refusal> {
        let check = |it: &T| RosterEdit(self.roster, EntryEdit::Set(it.clone())).check(dungeon);
        form::attempt(dungeon, (self.layout, entry), (node, input), check)
    }

    fn commands(
        &self,
        dungeon: &Dungeon,
        request: Request<T>,
        state: &mut PageState,
    ) -> Vec<Command> {
        let edit = request.edit.map(|edit| RosterEdit(self.roster, edit));
        let edit = edit.and_then(|edit| edit.check(dungeon).map(|()| edit));
        state.refusal = edit.as_ref().err().cloned();
        let Ok(edit) = edit else { return Vec::new() };
        match &edit.1 {
            EntryEdit::Add(entry) => state.selected.clone_from((self.roster.name)(entry)),
            EntryEdit::Rename { new, .. } => new.trim().clone_into(&mut state.selected),
            _ => {}
        }
        let end = (!request.continues).then_some(Command::EndTyping);
        end.into_iter().chain([edit.into()]).collect()
    }

    /// It returns the name that is clicked.
    fn list(
        &self,
        ui: &mut Ui,
        dungeon: &Dungeon,
        (all, inherited): (&[T], &[T]),
        selected: &str,
        state: &mut PageState,
    ) -> Option<String> {
        let mut clicked = None;
        ScrollArea::vertical().id_salt(self.title).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (entry, look) in all.iter().zip((self.looks)(dungeon, all)) {
                let name = (self.roster.name)(entry);
                let origin = match self.roster.find(inherited, name) {
                    None => "own",
                    Some(original) if original != entry => "changed",
                    Some(_) => "",
                };
                let (line, picture) = line(ui, &title(name), origin, name == selected);
                match look {
                    Some(look) => state.looks.paint(ui, picture, dungeon.catalog(), &look),
                    None => {
                        let (at, ink) = (picture.center(), theme::AMBER);
                        theme::paint_centred(ui.painter(), at, icon::SPARKLE, 22.0, ink)
                    }
                }
                if name == selected && state.scrolled_to != *name {
                    state.scrolled_to.clone_from(name);
                    line.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
                }
                clicked = line.clicked().then(|| name.clone()).or(clicked.take());
            }
        });
        clicked
    }

    /// The entry's name, and the buttons for it as a whole.
    fn header(
        &self,
        ui: &mut Ui,
        dungeon: &Dungeon,
        entry: &T,
        original: Option<&T>,
        state: &mut PageState,
    ) -> Option<EntryEdit<T>> {
        let name = (self.roster.name)(entry);
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let last = match original {
                None => ui
                    .button((icon::TRASH, "Remove"))
                    .clicked()
                    .then(|| EntryEdit::Remove(name.clone())),
                Some(original) => {
                    let button = egui::Button::new((icon::ARROW_COUNTER_CLOCKWISE, "Reset"));
                    let button = ui.add_enabled(original != entry, button);
                    let button = button.on_hover_text("Go back to the built-in one, or the pack's");
                    button.clicked().then(|| EntryEdit::Reset(name.clone()))
                }
            };
            let copies = ui.button((icon::COPY, "Duplicate")).clicked();
            copies.then(|| EntryEdit::Add(self.roster.copy(dungeon, entry, name))).or(last)
        };
        let field = |ui: &mut Ui| {
            if original.is_some() {
                let about = "It keeps its name. Duplicate it to make one of your own.";
                ui.label(theme::title(title(name), 17.0)).on_hover_text(about);
                return None;
            }
            let typed = view::row(ui, "Name", "", |ui| Field::new("Name", name, "").bare(ui));
            state.new_name = typed.text.or(state.new_name.take());
            let new = state.new_name.take_if(|_| !typed.response.has_focus())?;
            (new != *name).then(|| EntryEdit::Rename { old: name.clone(), new })
        };
        let (renames, clicked) = widgets::split_row(ui, field, buttons);
        renames.or(clicked)
    }

    fn form(
        &self,
        ui: &mut Ui,
        dungeon: &Dungeon,
        entry: &T,
        state: &mut PageState,
    ) -> Option<Request<T>> {
        let refusal = &|node: &Node, input| self.attempt(dungeon, entry, node, input).err();
        let (catalog, looks) = (dungeon.catalog(), &mut state.looks);
        let mut view = FormView { catalog, looks, refusal, input: None, begins_step: false };
        view.show(ui, &form::describe(dungeon, self.layout, entry));
        let FormView { input, begins_step, .. } = view;
        let last = if begins_step { state.last_node.take() } else { state.last_node };
        let (node, input) = input?;
        let is_typed =
            matches!(node.widget, form::Widget::Text(_)) || matches!(input, Input::Number(_));
        state.last_node = Some(node.id).filter(|_| is_typed);
        let edit = self.attempt(dungeon, entry, &node, input).map(EntryEdit::Set);
        Some(Request { edit, continues: is_typed && !begins_step && last == Some(node.id) })
    }
}

/// A line of the list, and where its picture goes.
fn line(ui: &mut Ui, name: &str, aside: &str, is_selected: bool) -> (egui::Response, Rect) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE), Sense::click());
    let idle = theme::ButtonColours { fill: theme::BAR, ink: theme::TEXT };
    let colours = theme::toggle(&response, name, is_selected, idle);
    ui.painter().rect_filled(rect, 5, colours.fill);
    let (at, font) = (rect.right_center() - vec2(6.0, 0.0), FontId::proportional(10.5));
    let aside = ui.painter().text(at, Align2::RIGHT_CENTER, aside, font, theme::AMBER);
    let (at, font) = (rect.left_center() + vec2(LINE + 6.0, 0.0), FontId::proportional(13.5));
    let painter = ui.painter().with_clip_rect(rect.with_max_x(aside.left() - 3.0));
    painter.text(at, Align2::LEFT_CENTER, name, font, colours.ink);
    (response, rect.with_max_x(rect.left() + LINE + 2.0).shrink(1.0))
}
