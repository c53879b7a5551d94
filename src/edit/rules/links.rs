//! What leads to what on the map, through a rule, a dialogue or a destination.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dungeon::{Action, Thing};
use crate::edit::Editor;

/// One thing that acts on another, or leads there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub from: Thing,
    pub to: Thing,
    /// The rule that makes it. Stairs and teleporters need none.
    pub rule: Option<usize>,
}

impl Editor {
    pub(in crate::edit) fn find_links(&self) -> Vec<Link> {
        let (dungeon, things) = (self.dungeon(), self.things());
        let dialogues = FxHashMap::from_iter(dungeon.dialogues().iter().map(|it| (&it.name, it)));
        let mut links = Vec::new();
        for (index, rule) in dungeon.rules().iter().enumerate() {
            let Some(from) = rule.when.subject().and_then(|it| things.get(it)) else { continue };
            let said = rule.then.iter().filter_map(|action| match action {
                Action::Talk(name) => dialogues.get(name),
                _ => None,
            });
            let actions = rule.then.iter().chain(said.flat_map(|it| it.actions()));
            let mut seen = FxHashSet::from_iter([from]);
            let targets = actions.filter_map(|action| things.get(action.target()?));
            let targets = targets.filter(|&to| seen.insert(to));
            links.extend(targets.map(|to| Link { from, to, rule: Some(index) }));
        }
        for (place, element) in self.state.properties.elements(dungeon.grid()) {
            let within = element.properties().leads_to.as_ref().filter(|to| to.file.is_none());
            let to = within.and_then(|to| things.get(to.marker.as_ref()?));
            links.extend(to.map(|to| Link { from: Thing::Element(place), to, rule: None }));
        }
        links
    }
}
