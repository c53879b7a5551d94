//! A rule, a dialogue or a goal that names something which isn't there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rule_sites::RuleSites;
use super::stairs_to_nowhere::ids_in_file;
use super::{Findings, Subject};
use crate::dungeon::{Action, Clause, Dialogue, Named, Next, Owner};
use crate::grid::Destination;

pub(super) fn check(subject: &Subject<'_>, findings: &mut Findings) {
    let (dungeon, sites) = (subject.dungeon, RuleSites::new(subject));
    let dialogues = FxHashSet::from_iter(dungeon.dialogues().iter().map(|it| it.name.as_str()));
    let (mut seen, mut ids_by_file) = (FxHashSet::default(), FxHashMap::default());
    let mut report = |owner, fault: String| {
        if seen.insert((owner, fault.clone())) {
            findings.error(sites.cell(owner), format_args!("{} {fault}", sites.title(owner)));
        }
    };
    for (owner, clause) in dungeon.clauses() {
        let Some((named, name)) = clause.name() else { continue };
        let lack = match named {
            _ if name.is_empty() => {
                report(
                    owner,
                    "has a name that is still blank. Fill it in, or remove that part.".into(),
                );
                continue;
            }
            Named::Element | Named::Place if sites.things.get(name).is_none() => {
                "nothing on the map is called that".to_owned()
            }
            Named::Dialogue if !dialogues.contains(name) => "there is no such dialogue".to_owned(),
            Named::Kind if !dungeon.catalog().knows(name) => "there is no such kind".to_owned(),
            Named::File => match ids_by_file
                .entry(name)
                .or_insert_with(|| ids_in_file(dungeon, name))
            {
                Err(cause) => format!("it can't be opened: {cause}"),
                Ok(Some(ids)) if let Some(id) = arrival(clause).filter(|&id| !ids.contains(id)) => {
                    format!("nothing there has the id {id:?}")
                }
                Ok(_) => continue,
            },
            _ => continue,
        };
        report(owner, format!("names {name:?}, but {lack}. Choose another, or remove that part."));
    }
    for (index, dialogue) in dungeon.dialogues().iter().enumerate() {
        for label in missing_labels(dialogue) {
            let fault =
                format!("leads to the line {label:?}, but no line has that label. Choose another.");
            report(Owner::Dialogue(index), fault);
        }
        let portraits = dialogue.lines.iter().map(|it| &it.portrait).chain([&dialogue.portrait]);
        for kind in portraits.filter(|it| !it.is_empty() && !dungeon.catalog().knows(it)) {
            let fault =
                format!("has the portrait {kind:?}, but there is no such kind. Choose another.");
            report(Owner::Dialogue(index), fault);
        }
    }
    if let Some(Err(cause)) = dungeon.first_level().map(|file| ids_in_file(dungeon, file)) {
        let message = format_args!("The first level can't be opened: {cause}. Choose another.");
        findings.error(sites.start, message);
    }
}

fn arrival(clause: Clause<'_>) -> Option<&String> {
    match clause {
        Clause::Then(Action::GoToLevel(Destination { marker, .. })) => marker.as_ref(),
        _ => None,
    }
}

fn missing_labels(dialogue: &Dialogue) -> impl Iterator<Item = &String> {
    let labels = FxHashSet::from_iter(dialogue.lines.iter().map(|line| &line.label));
    let lines = dialogue.lines.iter();
    let ways = lines.flat_map(|line| line.choices.iter().map(|it| &it.next).chain([&line.next]));
    ways.filter_map(move |next| match next {
        Next::Line(label) if !labels.contains(label) => Some(label),
        _ => None,
    })
}
