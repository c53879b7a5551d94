//! The rules and dialogues that go with what is copied, and how they join those of a dungeon.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Clip;
use crate::dungeon::{Action, Dungeon, Named, PropertyIndex, Renamings, Rule, Trigger};
use crate::grid::{Grid, Size};

/// Whether `rule` goes with the elements and areas called `names`: one of them sets it off, or
/// nothing on the map does and it acts on them alone.
fn belongs_to(rule: &Rule, names: &BTreeSet<String>) -> bool {
    let is_theirs = |action: &Action| action.target().is_some_and(|it| names.contains(it));
    match rule.when.subject() {
        Some(subject) => names.contains(subject),
        None => !rule.then.is_empty() && rule.then.iter().all(is_theirs),
    }
}

/// Which of a dungeon's rules and dialogues are meant, by their places in its lists.
struct RuleSelection {
    rules: Vec<bool>,
    dialogues: Vec<bool>,
}

impl RuleSelection {
    /// These `rules` and `dialogues`, with all the timers' rules and dialogues that they set off.
    fn following(dungeon: &Dungeon, rules: Vec<bool>, dialogues: Vec<bool>) -> Self {
        let mut chosen = Self { rules, dialogues };
        let mut timers = FxHashMap::<&str, Vec<usize>>::default();
        for (index, rule) in dungeon.rules().iter().enumerate() {
            if let Trigger::Timer(name) = &rule.when {
                timers.entry(name).or_default().push(index);
            }
        }
        let named = dungeon.dialogues().iter().enumerate().map(|(at, it)| (it.name.as_str(), at));
        let mut talks = FxHashMap::from_iter(named.rev());
        let mut open = Vec::from_iter(kept(dungeon.rules(), &chosen.rules).flat_map(|it| &it.then));
        open.extend(kept(dungeon.dialogues(), &chosen.dialogues).flat_map(|it| it.actions()));
        while let Some(action) = open.pop() {
            match action {
                Action::StartTimer(name, _) => {
                    for index in timers.remove(name.as_str()).unwrap_or_default() {
                        chosen.rules[index] = true;
                        open.extend(&dungeon.rules()[index].then);
                    }
                }
                Action::Talk(name) if let Some(index) = talks.remove(name.as_str()) => {
                    chosen.dialogues[index] = true;
                    open.extend(dungeon.dialogues()[index].actions());
                }
                _ => {}
            }
        }
        chosen
    }

    /// All that goes with the elements and areas called `names`.
    fn with(dungeon: &Dungeon, names: &BTreeSet<String>) -> Self {
        let rules = dungeon.rules().iter().map(|rule| belongs_to(rule, names)).collect();
        Self::following(dungeon, rules, vec![false; dungeon.dialogues().len()])
    }

    fn keep_in(&self, dungeon: &mut Dungeon) {
        dungeon.details.rules = Vec::from_iter(kept(dungeon.rules(), &self.rules).cloned()).into();
        let dialogues = kept(dungeon.dialogues(), &self.dialogues).cloned();
        dungeon.details.dialogues = Vec::from_iter(dialogues).into();
    }
}

fn kept<'a, T>(all: &'a [T], keeps: &[bool]) -> impl Iterator<Item = &'a T> {
    all.iter().zip(keeps).filter(|(_, keeps)| **keeps).map(|(one, _)| one)
}

impl Clip {
    /// The ids of its elements and the names of its areas.
    fn names_on_map(&self) -> BTreeSet<String> {
        self.0.names_on_map(&PropertyIndex::of(self.0.grid()))
    }

    /// Takes the rules and dialogues of `dungeon` that go with what it holds, and no others.
    pub(super) fn copy_rules(&mut self, dungeon: &Dungeon) {
        let names = if dungeon.rules().is_empty() { BTreeSet::new() } else { self.names_on_map() };
        self.0.copy_rules_of(dungeon, &names);
    }

    /// Takes its rules and dialogues out of `dungeon`, which it has been cut from. A timer's rules
    /// and a dialogue stay if others set them off too.
    pub(crate) fn remove_rules_from(&self, dungeon: &mut Dungeon, index: &PropertyIndex) {
        if self.0.rules().is_empty() {
            return;
        }
        let gone = &self.names_on_map() - &dungeon.names_on_map(index);
        let cut = RuleSelection::with(dungeon, &gone);
        let others = |all: Vec<bool>| all.into_iter().map(|is_cut| !is_cut).collect();
        let mut staying =
            RuleSelection::following(dungeon, others(cut.rules), others(cut.dialogues));
        for (stays, rule) in staying.rules.iter_mut().zip(dungeon.rules()) {
            *stays &= !belongs_to(rule, &gone);
        }
        staying.keep_in(dungeon);
    }

    /// Renames each of its areas that a rule names, if `dungeon` has that name already, and
    /// returns whether there was one.
    pub(super) fn rename_areas(&mut self, dungeon: &Dungeon, index: &PropertyIndex) -> bool {
        if self.0.objects().len() == 0 {
            return false;
        }
        let named =
            &self.0.names_in_rules(Named::is_on_map) | &dungeon.names_in_rules(Named::is_on_map);
        let (ours, theirs) = (self.0.area_names(), dungeon.names_on_map(index));
        let shared = ours.iter().filter(|&name| named.contains(name) && theirs.contains(name));
        let renamed = Renamings::avoiding(shared, &(&named | &theirs) | &self.names_on_map());
        for object in self.0.objects_mut().iter_mut().filter(|it| renamed.get(&it.name).is_some()) {
            renamed.apply(&mut std::sync::Arc::make_mut(object).name);
        }
        // An element comes before an area of the same name.
        let own = PropertyIndex::of(self.0.grid());
        let ids = own.names(self.0.grid(), |all| &all.id);
        self.0.rename_references(&own, &|named, name| {
            renamed.get(name).filter(|_| named == Named::Place && !ids.contains(name))
        });
        !renamed.is_empty()
    }
}

impl Dungeon {
    fn copy_rules_of(&mut self, source: &Self, names: &BTreeSet<String>) {
        self.details.rules = source.details.rules.clone();
        self.details.dialogues = source.details.dialogues.clone();
        RuleSelection::with(source, names).keep_in(self);
    }

    /// Gives the element called `copy` rules and dialogues like those of `original`, and returns
    /// whether there were any.
    pub(crate) fn duplicate_rules(&mut self, original: &str, copy: &str) -> bool {
        let Ok(size) = Size::new(1, 1) else { return false };
        let mut part = Self::new(Grid::new(size));
        part.copy_rules_of(self, &BTreeSet::from([original.to_owned()]));
        part.rename_in_rules(&|named, name| {
            (named.is_on_map() && name == original).then(|| copy.to_owned())
        });
        let has_rules = !part.rules().is_empty();
        self.paste_rules(part, true);
        has_rules
    }

    /// Adds the rules and dialogues of `clip` that it lacks. If `is_copy`, they stand beside their
    /// originals, and so get timers and dialogues of their own.
    pub(super) fn paste_rules(&mut self, mut clip: Self, is_copy: bool) {
        if clip.rules().is_empty() {
            return;
        }
        let dialogues = |it: &Self| {
            let named = it.names_in_rules(|named| named == Named::Dialogue);
            BTreeSet::from_iter(it.dialogues().iter().map(|it| it.name.clone()).chain(named))
        };
        let clashing = clip.dialogues().iter().filter(|ours| {
            let theirs = self.dialogues().iter().find(|it| it.name == ours.name);
            theirs.is_some_and(|theirs| is_copy || theirs != *ours)
        });
        let talks =
            Renamings::avoiding(clashing.map(|it| &it.name), &dialogues(self) | &dialogues(&clip));
        let [ours, theirs] = [&clip, &*self].map(|it| it.names_in_rules(|it| it == Named::Timer));
        let started = BTreeSet::from_iter(clip.actions().filter_map(|action| match action {
            Action::StartTimer(name, _) if is_copy && theirs.contains(name) => Some(name),
            _ => None,
        }));
        let timers = Renamings::avoiding(started, &ours | &theirs);
        clip.dialogues_mut().iter_mut().for_each(|it| talks.apply(&mut it.name));
        clip.rename_in_rules(&|named, name| match named {
            Named::Dialogue => talks.get(name),
            Named::Timer => timers.get(name),
            _ => None,
        });

        let mut own = FxHashMap::<&Trigger, Vec<&Rule>>::default();
        self.rules().iter().for_each(|rule| own.entry(&rule.when).or_default().push(rule));
        let is_new = |rule: &&Rule| own.get(&rule.when).is_none_or(|like| !like.contains(rule));
        let rules = Vec::from_iter(clip.rules().iter().filter(is_new).cloned());
        let known = FxHashSet::from_iter(self.dialogues().iter().map(|it| &it.name));
        let new = clip.dialogues().iter().filter(|it| !known.contains(&it.name));
        let new = Vec::from_iter(new.cloned());
        self.rules_mut().extend(rules);
        self.dialogues_mut().extend(new);
    }
}
