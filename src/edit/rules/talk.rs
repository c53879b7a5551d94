//! The dialogue that a figure is given to begin with: its own text, or a trade.

use std::collections::BTreeSet;

use super::{ListEdit, free_dialogue_name};
use crate::dungeon::{Action, Choice, Condition, Dialogue, Line, Next, Rule, Thing, Trigger};
use crate::dungeon::{Named, free_name};
use crate::edit::state::EditState;
use crate::edit::{Refusal, anchor};
use crate::grid::Place;
use crate::words::{mentions, readable};

/// An exchange of one key or item for another, which is made once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trade {
    pub wants: String,
    pub gives: String,
}

impl Trade {
    /// `done` is the flag that is set once it has been made.
    fn lines(self, done: String, locks: &BTreeSet<String>) -> [Line; 4] {
        // The lock "iron" takes the iron key.
        let noun = |item: &String| match locks.contains(item) && !mentions(item, &["key"]) {
            true => format!("{} key", readable(item)),
            false => readable(item),
        };
        let (wanted, given) = (noun(&self.wants), noun(&self.gives));
        let last = |only_if, text| Line { only_if, next: Next::End, ..Line::new(text) };
        let lacks = Condition::Not(Condition::Has(self.wants.clone()).into());
        let then =
            vec![Action::Take(self.wants), Action::Give(self.gives), Action::Set(done.clone())];
        let choices = vec![
            Choice { then, next: Next::Below, ..Choice::new(format!("Here is the {wanted}.")) },
            Choice::new("Not yet."),
        ];
        [
            last(vec![Condition::Flag(done)], "Thank you again.".to_owned()),
            last(vec![lacks], format!("Bring me the {wanted}, and you shall have the {given}.")),
            Line {
                choices,
                ..Line::new(format!("You found it! Will you take the {given} for it?"))
            },
            Line::new("Thank you."),
        ]
    }
}

pub(super) fn add(
    state: &mut EditState,
    place: Place,
    trade: Option<Trade>,
) -> Result<(), Refusal> {
    if trade.as_ref().is_some_and(|it| it.wants.is_empty() || it.gives.is_empty()) {
        return Err(Refusal::NoName);
    }
    let (place, figure) = anchor(state.dungeon.grid(), place)?;
    let id = state.name(Thing::Element(place))?;
    let dungeon = &mut state.dungeon;
    dungeon.grid_mut().alter(place, |it| it.with_properties(|all| all.text = None));
    let mut lines = Vec::from_iter(figure.properties().text.clone().map(Line::new));
    match trade {
        Some(trade) => {
            // Flags are shared by all levels, where another figure may have this id.
            let flags = dungeon.names_in_rules(|named| named == Named::Flag);
            let done = format!("{id} has {}", readable(&trade.wants));
            let locks = state.properties.names(dungeon.grid(), |all| &all.lock);
            lines.extend(trade.lines(free_name(&done, |it| flags.contains(it)), &locks));
        }
        None if lines.is_empty() => lines.push(Line::default()),
        None => {}
    }
    let (name, speaker) =
        (free_dialogue_name(dungeon, &id), dungeon.catalog().title_of(figure.kind()));
    let dialogue = Dialogue { speaker, ..Dialogue::new(&name, lines) };
    ListEdit::Insert(usize::MAX, dialogue).apply(dungeon.dialogues_mut())?;
    state.add_rule(Rule::new(Trigger::Used(id), vec![Action::Talk(name)]))
}
