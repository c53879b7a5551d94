//! The commands for rules, dialogues and goals.

mod links;
mod suggestions;
mod talk;
mod target_pick;
mod wiring;

use super::Refusal;
use super::history::{Field, Label};
use super::state::EditState;
use crate::dungeon::{Action, Dialogue, Dungeon, Goal, Named, Next, Owner, Rule, Thing, free_name};
use crate::grid::Place;

pub use links::Link;
pub use talk::Trade;
pub use target_pick::TargetPick;
pub(super) use wiring::needs_wire;

/// A change to a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListEdit<T> {
    /// Past the end, it is added at the end.
    Insert(usize, T),
    Set(usize, T),
    Move {
        from: usize,
        to: usize,
    },
    Remove(usize),
}

impl<T> ListEdit<T> {
    fn label(&self, noun: &str, owner: fn(usize) -> Owner) -> Label {
        let (verb, field) = match self {
            Self::Insert(..) => ("Add", None),
            Self::Set(index, _) => ("Edit", Some(Field::Rule(owner(*index)))),
            Self::Move { .. } => ("Move", None),
            Self::Remove(_) => ("Remove", None),
        };
        Label { name: format!("{verb} {noun}"), field }
    }

    /// Changes `list`, unless the entry isn't there or the list is full.
    pub fn apply(self, list: &mut Vec<T>) -> Result<(), Refusal> {
        match self {
            Self::Insert(..) if list.len() >= Dungeon::MAX_RULES => {
                let cause = format!("a list holds at most {} entries", Dungeon::MAX_RULES);
                return Err(Refusal::PastLimit(cause));
            }
            Self::Insert(index, new) => list.insert(index.min(list.len()), new),
            Self::Set(index, new) if index < list.len() => list[index] = new,
            Self::Move { from, to } if from.max(to) < list.len() => {
                let moved = list.remove(from);
                list.insert(to, moved);
            }
            Self::Remove(index) if index < list.len() => _ = list.remove(index),
            _ => return Err(Refusal::NothingThere),
        }
        Ok(())
    }
}

/// A change to the rules, the dialogues or the goals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleEdit {
    Rule(ListEdit<Rule>),
    Goal(ListEdit<Goal>),
    /// One that is inserted gets a name of its own, and one that is set keeps its name. The rules
    /// that only begin one go with it.
    Dialogue(ListEdit<Dialogue>),
    RenameDialogue(usize, String),
    /// Changes a line's label, and what leads to it.
    Relabel {
        dialogue: usize,
        line: usize,
        label: String,
    },
    /// Adds a rule that this thing sets off, and that does nothing yet.
    AddRuleFor(Thing),
    /// Gives the figure here a dialogue, which begins with its text, and may be a trade.
    AddTalk(Place, Option<Trade>),
    /// An empty name is this level.
    FirstLevel(String),
}

impl RuleEdit {
    pub(super) fn label(&self) -> Label {
        match self {
            Self::Rule(edit) => edit.label("rule", Owner::Rule),
            Self::Goal(edit) => edit.label("goal", Owner::Goal),
            Self::Dialogue(edit) => edit.label("dialogue", Owner::Dialogue),
            Self::RenameDialogue(index, _) => {
                Label::typing("Rename dialogue", Field::DialogueName(*index))
            }
            Self::Relabel { dialogue, line, .. } => {
                Label::typing("Label line", Field::LineLabel { dialogue: *dialogue, line: *line })
            }
            Self::AddRuleFor(_) => "Add rule".into(),
            Self::AddTalk(_, None) => "Add dialogue".into(),
            Self::AddTalk(_, Some(_)) => "Add trade".into(),
            Self::FirstLevel(_) => Label::typing("Change first level", Field::FirstLevel),
        }
    }

    pub(super) fn apply(self, state: &mut EditState) -> Result<(), Refusal> {
        let dungeon = &mut state.dungeon;
        match self {
            Self::Rule(edit) => edit.apply(dungeon.rules_mut())?,
            Self::Goal(edit) => edit.apply(dungeon.goals_mut())?,
            Self::Dialogue(edit) => edit_dialogues(dungeon, edit)?,
            Self::RenameDialogue(index, name) => rename_dialogue(dungeon, index, name)?,
            Self::Relabel { dialogue, line, label } => {
                let dialogue = dungeon.dialogues_mut().get_mut(dialogue);
                relabel(dialogue.ok_or(Refusal::NothingThere)?, line, label)?;
            }
            Self::AddRuleFor(thing) => {
                let when = wiring::event_of(&state.dungeon, thing)(state.name(thing)?);
                state.add_rule(Rule::new(when, Vec::new()))?;
            }
            Self::AddTalk(place, trade) => talk::add(state, place, trade)?,
            Self::FirstLevel(file) => {
                dungeon.set_first_level(Some(file).filter(|it| !it.is_empty()))
            }
        }
        // What could not be saved is refused.
        state.dungeon.validate().map_err(Refusal::past_limit)
    }
}

impl EditState {
    fn add_rule(&mut self, rule: Rule) -> Result<(), Refusal> {
        ListEdit::Insert(usize::MAX, rule).apply(self.dungeon.rules_mut())
    }
}

/// `wanted`, or a name like it that no dialogue has.
fn free_dialogue_name(dungeon: &Dungeon, wanted: &str) -> String {
    let wanted = if wanted.is_empty() { "dialogue" } else { wanted };
    free_name(wanted, |name| dungeon.dialogues().iter().any(|it| it.name == name))
}

fn edit_dialogues(dungeon: &mut Dungeon, mut edit: ListEdit<Dialogue>) -> Result<(), Refusal> {
    let name_at = |index: usize| Some(dungeon.dialogues().get(index)?.name.clone());
    match &mut edit {
        ListEdit::Insert(_, new) => new.name = free_dialogue_name(dungeon, &new.name),
        ListEdit::Set(index, new) => new.name = name_at(*index).unwrap_or_default(),
        ListEdit::Remove(index) => {
            let talk = Vec::from_iter(name_at(*index).map(Action::Talk));
            dungeon.rules_mut().retain(|it| it.then != talk || !it.only_if.is_empty() || it.once);
        }
        ListEdit::Move { .. } => {}
    }
    edit.apply(dungeon.dialogues_mut())
}

fn rename_dialogue(dungeon: &mut Dungeon, index: usize, new: String) -> Result<(), Refusal> {
    let old = dungeon.dialogues().get(index).ok_or(Refusal::NothingThere)?.name.clone();
    if new.is_empty() {
        return Err(Refusal::NoName);
    }
    if new != old && dungeon.dialogues().iter().any(|it| it.name == new) {
        return Err(Refusal::AmbiguousName(new));
    }
    dungeon.rename_in_rules(&|named, name| {
        (named == Named::Dialogue && name == old).then(|| new.clone())
    });
    dungeon.dialogues_mut()[index].name = new;
    Ok(())
}

fn relabel(dialogue: &mut Dialogue, line: usize, new: String) -> Result<(), Refusal> {
    let old = dialogue.lines.get(line).ok_or(Refusal::NothingThere)?.label.clone();
    if new != old && !new.is_empty() && dialogue.lines.iter().any(|it| it.label == new) {
        return Err(Refusal::AmbiguousName(new));
    }
    for line in dialogue.lines.iter_mut().filter(|_| !new.is_empty()) {
        for next in line.choices.iter_mut().map(|it| &mut it.next).chain([&mut line.next]) {
            if matches!(next, Next::Line(label) if *label == old) {
                *next = Next::Line(new.clone());
            }
        }
    }
    dialogue.lines[line].label = new;
    Ok(())
}
