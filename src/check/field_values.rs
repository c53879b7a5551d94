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
    match dungeon.locate(name) {
        Ok(path) if !dungeon.has_folder() || dungeon.catalog().assets().contains(&path) => None,
        Ok(_) => Some(format!("names the file {name:?}, which is not there")),
        Err(cause) => Some(format!("names a file that can't be used: {cause}")),
    }
}

#[cfg(test)]
mod tests {
    use crate::check::{Severity, check};
    use crate::dungeon::Dungeon;
    use crate::file::AssetSource;

    /// The errors about fields, where a `kind` has `custom` values.
    fn errors(version: u8, declared: &str, kind: &str, custom: &str) -> Vec<String> {
        let text = format!(
            r#"(version: {version}, {declared} routes: [(name: "round", waypoints: [])], rows: [".x"],
            legend: {{".": (bottom: ["stone"], center: [(kind: "barrel", properties: (id: "keg"))]),
                "x": (bottom: ["stone"], center: [(kind: "{kind}", properties: (custom: {{{custom}}}))])}})"#
        );
        let assets = AssetSource::memory([("a.ron", &*text), ("hum.ogg", "")]);
        let found = check(&Dungeon::load_from(&assets, "a.ron").unwrap()).into_iter();
        let ours = found.filter(|it| ["wrong-value", "dangling-reference"].contains(&it.lint()));
        ours.filter(|it| it.severity() == Severity::Error).map(|it| it.to_string()).collect()
    }

    #[test]
    fn a_spawner_needs_a_route_and_a_figure_that_exist() {
        assert_eq!(errors(2, "", "spawner", r#""patrol": "round", "mob": "orc""#), [""; 0]);
        assert_eq!(
            errors(2, "", "spawner", r#""patrol": "No such route""#),
            [concat!(
                r#"error at (1, 0): The field "patrol" of this spawner names "No such route", but "#,
                "there is no such route. Choose another, or clear it. [dangling-reference]"
            )]
        );
        assert!(
            errors(2, "", "spawner", r#""mob": "barrel""#)[0].contains("not of the group Figure")
        );
    }

    #[test]
    fn each_type_has_its_mistakes() {
        for (declared, good, bad, cause) in [
            ("Int", "3", "3.0", "is 3.0, and must be a whole number."),
            ("Int, min: 1, max: 5", "5", "6", "must be a whole number from 1 to 5"),
            ("Float, min: 0", "0", "inf", "must be a number of 0 or more"),
            ("Text", r#""1""#, "1", "must be a text"),
            ("Bool", "false", r#""no""#, "must be true or false"),
            ("Colour", r##""#a0b0c0""##, r#""red""#, "must be a colour"),
            (r#"Choice(["a", "b"])"#, r#""b""#, r#""c""#, r#"must be "a" or "b""#),
            ("File", r#""hum.ogg""#, r#""buzz.ogg""#, r#"the file "buzz.ogg", which is not there"#),
            ("Cell", r#""1,0""#, r#""2,0""#, "is (2, 0), which is off the map"),
            ("Cell", r#""""#, r#""1""#, "must be a cell"),
            ("Kind", r#""Orc""#, r#""ork""#, "there is no such kind"),
            ("Reference", r#""keg""#, r#""cask""#, "nothing has that id"),
            ("Reference", "0", "4", "the object #4"),
            ("Reference, list: true", r#"["keg"]"#, r#"["keg", "cask"]"#, "nothing has that id"),
            ("Int, list: true", "[]", "1", "must be a list"),
        ] {
            let class =
                format!(r#"classes: [(name: "crate", fields: [(name: "a", type: {declared})])],"#);
            let found = |value| errors(2, &class, "crate", &format!(r#""a": {value}"#));
            assert_eq!(found(good), [""; 0]);
            assert!(matches!(&found(bad)[..], [only] if only.contains(cause)), "{:?}", found(bad));
        }
    }

    #[test]
    fn the_dungeon_s_own_values_and_defaults_are_checked_but_not_those_of_an_unused_kind() {
        let field = r#"fields: [(name: "a", type: Route, default: "gone")]"#;
        let found = errors(2, &format!(r#"{field}, custom: {{"a": 1}},"#), "crate", "");
        assert!(found[0].contains("of the dungeon is 1") && found[1].contains("The default of"));
        let kinds =
            format!(r#"kinds: [(name: "a:b", group: Prop, {field}, look: Model("bones"))],"#);
        assert_eq!(["crate", "a:b"].map(|kind| errors(2, &kinds, kind, "").len()), [0, 1]);
    }

    #[test]
    fn an_old_file_s_own_values_are_no_mistakes_whatever_they_are_called() {
        let custom = r#""damage": "2d6", "chases": 0.5, "patrol": "far", "mob": 3"#;
        for kind in ["pit-trap", "trapped-chest", "goblin", "barrel"] {
            assert_eq!(errors(1, "", kind, custom), [""; 0]);
        }
    }
}
