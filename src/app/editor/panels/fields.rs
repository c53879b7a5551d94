//! The typed fields of an element, an object or the dungeon, and of all that is selected.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Align, Context, Label, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{PanelContext, form};
use crate::app::editor::field_form::{ValueChange, ValueForm};
use crate::app::job::Background;
use crate::app::theme;
use crate::catalog::{Catalog, Field, title};
use crate::dungeon::{Dungeon, Holder};
use crate::edit::{Command, Editor, FieldEdit, FieldPick, FieldSlot, Revision, holders_within};
use crate::grid::{Region, Value};
use crate::words::{capitalised, listed};

const NAME_WIDTH: f32 = 68.0;
const HEIGHT: f32 = 22.0;

/// One field of some things.
struct Row {
    field: Field,
    /// None where they differ.
    value: Option<Value>,
    /// Whether any has a value of its own.
    is_own: bool,
}

/// Things that have the same fields.
struct Group {
    holders: Arc<[Holder]>,
    rows: Vec<Row>,
}

impl Group {
    fn of(dungeon: &Dungeon, holders: Arc<[Holder]>) -> Self {
        let all = || holders.iter().filter_map(|&holder| dungeon.fields_at(holder));
        let row = |field: &Field| {
            let (own, default) =
                (|| all().map(|it| it.stored().get(&field.name)), field.default_value());
            let mut values = own().map(|value| value.unwrap_or(&default));
            let value = values.next().filter(|first| values.all(|it| it == *first)).cloned();
            Row { field: field.clone(), value, is_own: own().any(|it| it.is_some()) }
        };
        let rows = all().next().into_iter().flat_map(|first| first.declared()).map(row).collect();
        Self { holders, rows }
    }

    fn show(&self, ui: &mut Ui, cx: &mut PanelContext) {
        for row in &self.rows {
            let slot = FieldSlot { holders: self.holders.clone(), name: row.field.name.clone() };
            ui.push_id(("field", &row.field.name), |ui| row.show(ui, cx, slot));
        }
    }
}

impl Row {
    fn show(&self, ui: &mut Ui, cx: &mut PanelContext, slot: FieldSlot) {
        let (editor, field, name) = (cx.editor, &self.field, &title(&self.field.name));
        let picking = editor.field_pick().filter(|pick| pick.slot == slot).map(|pick| pick.item);
        let form = ValueForm { editor, field, name, can_pick: true, picking };
        let line = ui.horizontal_top(|ui| {
            self.name(ui, name);
            // Its room is kept, so that nothing moves as it appears.
            let size = vec2(ui.available_width() - HEIGHT - 1.0, HEIGHT);
            let layout = Layout::left_to_right(if field.list { Align::Min } else { Align::Center });
            let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
            let change = ui.allocate_ui_with_layout(size, layout, |ui| {
                ui.set_width(size.x);
                ui.spacing_mut().item_spacing.x = spacing;
                form.show(ui, self.value.as_ref())
            });
            let reset = format!("Reset {name} to its default");
            let reset = self.is_own
                && form::small_button(ui, icon::ARROW_COUNTER_CLOCKWISE, &reset).clicked();
            (change.inner, reset)
        });
        let (ValueChange { value, is_finished, pick }, is_reset) = line.inner;
        if let Some(fault) = self.fault(editor) {
            let colour = if field.lenient { theme::FAINT } else { theme::RED };
            ui.add(
                Label::new(RichText::new(format!("It {fault}.")).color(colour).size(11.5)).wrap(),
            );
        }
        if value.is_some() || is_reset {
            cx.run(Command::Fields(FieldEdit::Set(slot.clone(), value.filter(|_| !is_reset))));
        }
        if is_finished {
            cx.run(Command::EndTyping);
        }
        match pick {
            Some(_) if pick == picking => cx.run(Command::Escape),
            Some(item) => cx.run(Command::PickField(FieldPick { slot, item })),
            None => {}
        }
    }

    /// It is bright while the value is the thing's own.
    fn name(&self, ui: &mut Ui, name: &str) {
        let layout = Layout::left_to_right(Align::Center);
        ui.allocate_ui_with_layout(vec2(NAME_WIDTH, HEIGHT), layout, |ui| {
            ui.set_min_width(NAME_WIDTH);
            let text =
                RichText::new(name).color(if self.is_own { theme::BRIGHT } else { theme::FAINT });
            ui.add(Label::new(text).truncate().show_tooltip_when_elided(false)).on_hover_ui(|ui| {
                ui.set_max_width(ui.spacing().tooltip_width);
                ui.strong(&self.field.name);
                (!self.field.about.is_empty()).then(|| ui.label(&self.field.about));
                let default = self.field.default_value().to_string();
                ui.weak(format!("Default: {}", if default.is_empty() { "none" } else { &default }));
            });
        });
    }

    /// What is wrong with the value, short of a file that is missing.
    fn fault(&self, editor: &Editor) -> Option<String> {
        let (field, value) = (&self.field, self.value.as_ref()?);
        let links = value.items().iter().flat_map(|item| field.read_item(item));
        let mut faults = links.filter_map(|link| {
            editor.dungeon().link_fault(field, &link, |id| editor.find_id(id).is_some())
        });
        field.read(value).err().map(|cause| cause.to_string()).or_else(|| faults.next())
    }
}

/// The fields of one thing.
pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext, holder: Holder) {
    Group::of(cx.editor.dungeon(), [holder].into()).show(ui, cx);
}

/// The selected things that have fields, as of one state of the editor.
#[derive(Default)]
pub(super) struct SelectedFields {
    /// Each with what its things are called.
    groups: Background<(Revision, Region, SameCatalog), Vec<(String, Group)>>,
}

/// Equals only its own clones.
struct SameCatalog(Catalog);

impl PartialEq for SameCatalog {
    fn eq(&self, other: &Self) -> bool {
        self.0.is(&other.0)
    }
}

impl SelectedFields {
    /// Shows a card for each group, and returns whether there is any.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        self.follow(ui.ctx(), cx.editor);
        let Some(groups) = self.groups.latest().filter(|all| !all.is_empty()) else { return false };
        ui.label(RichText::new("Selection").size(15.0).strong());
        for (index, (title, group)) in groups.iter().enumerate() {
            ui.push_id(("selected", index), |ui| {
                form::card(ui, |ui| {
                    ui.add(Label::new(RichText::new(title).strong()).truncate());
                    group.show(ui, cx);
                })
            });
        }
        ui.add_space(6.0);
        true
    }

    /// Keeps up with `editor`, and says whether anything selected has fields, once that is known.
    pub fn follow(&mut self, ctx: &Context, editor: &Editor) -> Option<bool> {
        let (dungeon, selection) = (editor.dungeon().clone(), editor.selection().clone());
        if editor.is_dragging() {
            return None;
        }
        if selection.is_empty() {
            self.groups = Background::default();
            return Some(false);
        }
        let catalog = SameCatalog(dungeon.catalog().clone());
        let key = (editor.history().revision(), selection.clone(), catalog);
        self.groups.follow(ctx, key, move || groups_within(&dungeon, &selection));
        self.groups.current().map(|groups| !groups.is_empty())
    }
}

fn groups_within(dungeon: &Dungeon, selection: &Region) -> Vec<(String, Group)> {
    let mut groups = Vec::<(Vec<&Field>, Vec<Holder>)>::new();
    for holder in holders_within(dungeon, selection) {
        let declared = || dungeon.fields_at(holder).into_iter().flat_map(|it| it.declared());
        match groups.iter_mut().find(|group| declared().eq(group.0.iter().copied())) {
            Some(group) => group.1.push(holder),
            None => groups.push((declared().collect(), vec![holder])),
        }
    }
    let titled = |all: Vec<Holder>| (census(dungeon, &all), Group::of(dungeon, all.into()));
    groups.into_iter().map(|group| titled(group.1)).collect()
}

/// Such as "2 × Goblin and 1 × Orc".
fn census(dungeon: &Dungeon, holders: &[Holder]) -> String {
    let mut counts = BTreeMap::<&str, (usize, Holder)>::new();
    let element = |holder: Holder| holder.thing()?.element(dungeon);
    for &holder in holders {
        let name = match holder {
            Holder::Object(index) => {
                dungeon.object(index).and_then(|it| it.class_names().find(|it| !it.is_empty()))
            }
            _ => element(holder).map(|it| it.kind().name()),
        };
        counts.entry(name.unwrap_or_default()).or_insert((0, holder)).0 += 1;
    }
    let counted = counts.into_iter().map(|(name, (count, first))| {
        let kind = element(first).map(|it| dungeon.catalog().title_of(it.kind()));
        format!("{count} × {}", kind.unwrap_or_else(|| capitalised(name)))
    });
    listed(counted, "and")
}
