//! What the key of a plan says of the elements that rules name.

use rustc_hash::FxHashMap;

use crate::dungeon::{Action, Dungeon, Named, Trigger};
use crate::words::listed;

/// Some sentences for each id.
pub type Effects<'a> = FxHashMap<&'a str, String>;

pub fn of(dungeon: &Dungeon) -> Effects<'_> {
    let mut all = Effects::default();
    dungeon.rule_names(|named, id| {
        if matches!(named, Named::Element | Named::Place) {
            all.entry(id).or_insert_with(|| format!("Rules call it “{id}”."));
        }
    });
    for rule in dungeon.rules() {
        let (id, event) = match &rule.when {
            Trigger::Used(id) => (id, "used"),
            Trigger::Entered(id) => (id, "entered"),
            Trigger::Left(id) => (id, "left"),
            Trigger::Opened(id) => (id, "opened or put on"),
            Trigger::Closed(id) => (id, "closed or put off"),
            Trigger::Taken(id) => (id, "taken"),
            Trigger::Died(id) => (id, "killed"),
            _ => continue,
        };
        let deeds = listed(rule.then.iter().filter_map(|it| deed(it, dungeon)), "and");
        if let Some(text) = all.get_mut(id.as_str()).filter(|_| !deeds.is_empty()) {
            let proviso = if rule.only_if.is_empty() { "" } else { " if its conditions hold" };
            let stop = if proviso.is_empty() && deeds.ends_with(".”") { "" } else { "." };
            text.push_str(&format!(" When {event}, it {deeds}{proviso}{stop}"));
        }
    }
    all
}

/// What `action` does, if players would notice.
fn deed(action: &Action, dungeon: &Dungeon) -> Option<String> {
    let (verb, name) = match action {
        Action::Open(id) => ("opens", id),
        Action::Close(id) => ("closes", id),
        Action::Toggle(id) => ("opens or closes", id),
        Action::Show(id) => ("shows", id),
        Action::Hide(id) => ("hides", id),
        Action::Light(id) => ("lights", id),
        Action::Douse(id) => ("puts out", id),
        Action::Give(item) => ("gives", item),
        Action::Take(item) => ("takes", item),
        Action::Say(text) => ("says", text),
        Action::Spawn(id) => ("sets off", id),
        Action::Teleport(id) => ("teleports to", id),
        Action::GoToLevel(to) => ("leads to", to.file.as_ref().or(to.marker.as_ref())?),
        Action::Talk(name) => {
            let lines = &dungeon.dialogues().iter().find(|it| it.name == *name)?.lines;
            let first = lines.iter().find(|it| it.only_if.is_empty()).or(lines.first())?;
            ("says", &first.text)
        }
        Action::Hurt(damage) => return Some(format!("takes {damage} health")),
        Action::Heal(health) => return Some(format!("gives {health} health")),
        Action::Win => return Some("wins the game".to_owned()),
        Action::Lose => return Some("loses the game".to_owned()),
        _ => return None,
    };
    Some(format!("{verb} “{name}”"))
}
