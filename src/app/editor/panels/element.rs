//! The settings of one element in the inspector.

use egui::Ui;

use super::form::{self, Field, TextChange};
use super::game::GamePanels;
use super::{PanelContext, properties, script};
use crate::dungeon::Holder;
use crate::edit::{Command, Declarer, EditableFields, ElementEdit};
use crate::grid::{Place, Properties, Trait};

/// The command that gives the element at `place` the properties `all`, after `change`.
fn changed(place: Place, all: &Properties, change: impl FnOnce(&mut Properties)) -> Command {
    let mut all = Box::new(all.clone());
    change(&mut all);
    Command::Element(place, ElementEdit::Properties(all))
}

pub(super) fn show(ui: &mut Ui, cx: &mut PanelContext, place: Place) {
    let (editor, grid) = (cx.editor, cx.editor.dungeon().grid());
    let Some(element) = grid.whole(place).first().and_then(|&anchor| grid.element(anchor)) else {
        return;
    };
    let (fields, all) = (EditableFields::of(element, place.zone), element.properties());
    if fields.facing
        && let Some(facing) = form::choice_row(ui, "Faces", element.facing(), &form::FACINGS)
    {
        cx.run(Command::Element(place, ElementEdit::Face(facing)));
    }
    let states = match element.has(Trait::Switch) {
        true => [(false, "Off"), (true, "On")],
        false => [(false, "Closed"), (true, "Open")],
    };
    if fields.open
        && let Some(open) = form::choice_row(ui, "Starts", element.is_open(), &states)
    {
        cx.run(Command::Element(place, ElementEdit::Open(open)));
    }

    let mut set = |typed: TextChange, slot: fn(&mut Properties) -> &mut Option<String>| {
        cx.typed(typed, |text| changed(place, all, |all| *slot(all) = Some(text)));
    };
    if fields.text {
        set(field("Text", &all.text, "What the hero reads").rows(2).show(ui), |all| &mut all.text);
    }
    if fields.lock {
        let lock = field("Lock", &all.lock, "The key it needs");
        set(lock.with_options(ui, || editor.key_names()), |all| &mut all.lock);
    }
    if fields.key {
        let key = field("Key", &all.key, "The lock it opens");
        set(key.with_options(ui, || editor.key_names()), |all| &mut all.key);
    }
    if fields.destination {
        let to = all.leads_to.clone().unwrap_or_default();
        let file =
            field("Leads to", &to.file, "Another file").with_options(ui, || editor.levels_beside());
        set(file, |all| &mut all.leads_to.get_or_insert_default().file);
        let marker = field("Arrives", &to.marker, "At its start");
        let marker = marker.with_options(ui, || editor.ids_in(to.file.as_deref()));
        set(marker, |all| &mut all.leads_to.get_or_insert_default().marker);
    }
    let link = fields.destination.then(|| super::stairs::button(ui, place, element)).flatten();
    set(field("Id", &all.id, "A name to refer to").show(ui), |all| &mut all.id);
    cx.commands.extend(link.map(super::UiCommand::Project));
    (GamePanels::of(editor).inspect_element)(ui, cx, place, element);
    let anchor = grid.whole(place).first().copied().unwrap_or(place);
    super::fields::show(ui, cx, Holder::Element(anchor));
    super::rules::element(ui, cx, anchor, element);
    if fields.script {
        let set = |script| changed(place, all, |all| all.actor_script = script);
        script::show(ui, cx, element, place.cell, set);
    }
    let (own, kind) = (editor.dungeon().fields_of(element), element.kind().name().to_owned());
    let set = |custom| changed(place, all, |all| all.custom = custom);
    properties::show_undeclared(ui, cx, own, Some(Declarer::Class(kind)), set);
}

fn field<'a>(name: &'a str, text: &'a Option<String>, hint: &'a str) -> Field<'a> {
    Field::new(name, text.as_deref().unwrap_or_default(), hint)
}
