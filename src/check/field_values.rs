//! A field's value that doesn't fit its declaration, or that names something which isn't there.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::{Findings, Subject};
use crate::catalog::{Field, FieldValue, Fields};
use crate::dungeon::{Dungeon, Holder};
use crate::grid::{Cell, Value};

pub(super) fn wrong(subject: &Subject<'_>, findings: &mut Findings) {
    for (holder, fields) in holders(subject) {
        for field in fields.declared().filter(|field| !field.lenient) {
            let Some(Err(cause)) = fields.stored().get(&field.name).map(|it| field.read(it)) else {
                continue;
            };
            let (cell, noun) = site(subject, holder);
            let message = format_args!(
                "The field {:?} of {noun} {cause}. Change it, or reset it to its default.",
                field.name
            );
            findings.error(cell, message);
        }
    }
}

pub(super) fn dangling(subject: &Subject<'_>, findings: &mut Findings) {
    let dungeon = subject.dungeon;
    let elements = subject.with_properties.iter();
    let ids = LazyCell::new(|| {
        BTreeSet::from_iter(elements.filter_map(|(_, it)| it.properties().id.as_deref()))
    });
    let fault = |field: &Field, link: &FieldValue| match link {
        FieldValue::File(name) => missing_file(dungeon, name),
        _ => dungeon.link_fault(field, link, |id| ids.contains(id)),
    };
    for (holder, fields) in holders(subject) {
        for (field, link) in fields.links().filter(|(field, _)| !field.lenient) {
            let Some(fault) = fault(field, &link) else { continue };
            let ((cell, noun), name) = (site(subject, holder), &field.name);
            let message =
                format_args!("The field {name:?} of {noun} {fault}. Choose another, or clear it.");
            findings.error(cell, message);
        }
    }
    // A pack is shared, so its defaults need only hold where its kinds are used.
    let is_used = |kind| dungeon.uses_of(kind) > 0;
    let kinds = dungeon
        .catalog()
        .added()
        .iter()
        .map(|it| ("kind", it.kind().name(), it.fields(), Some(it.kind())));
    let classes = dungeon.classes().iter().map(|it| ("class", &*it.name, &*it.fields, None));
    let own = ("dungeon", dungeon.name(), &*dungeon.details().fields, None);
    for (sort, name, fields, kind) in kinds.chain(classes).chain([own]) {
        for field in fields {
            let links =
                field.default.iter().flat_map(Value::items).flat_map(|it| field.read_item(it));
            let faults = links.filter_map(|link| fault(field, &link));
            for fault in faults.filter(|_| kind.is_none_or(is_used)) {
                let message = format_args!(
                    "The default of the field {:?} of the {sort} {name:?} {fault}. Choose another.",
                    field.name
                );
                findings.error(Cell::default(), message);
            }
        }
    }
}

fn holders<'a>(subject: &'a Subject<'_>) -> impl Iterator<Item = (Holder, Fields<'a>)> {
    subject.dungeon.holders_among(subject.with_properties.iter().copied())
}

/// Where `holder` is, and what a sentence calls it.
fn site(subject: &Subject<'_>, holder: Holder) -> (Cell, String) {
    let dungeon = subject.dungeon;
    let noun = match holder {
        Holder::Dungeon => None,
        Holder::Element(place) => {
            subject.grid.element(place).map(|it| format!("this {}", subject.noun(it)))
        }
        Holder::Object(index) => {
            dungeon.object(index).map(|it| format!("the object {:?}", it.title()))
        }
    };
    let cell = holder.thing().and_then(|thing| thing.cell(dungeon));
    (cell.unwrap_or_default(), noun.unwrap_or_else(|| "the dungeon".to_owned()))
}

/// The files of a dungeon that has never been saved are taken on trust.
fn missing_file(dungeon: &Dungeon, name: &str) -> Option<String> {
    let assets = dungeon.catalog().assets();
    let is_trusted = assets.is_disk() && dungeon.folder().as_os_str().is_empty();
    match dungeon.locate(name) {
        Ok(path) if is_trusted || assets.contains(&path) => None,
        Ok(_) => Some(format!("names the file {name:?}, which is not there")),
        Err(cause) => Some(format!("names a file that can't be used: {cause}")),
    }
}
