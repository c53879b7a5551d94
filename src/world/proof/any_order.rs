//! A model for games that have no lone hero: whatever rules wait for can happen, in any order. A
//! `Win` that no such play reaches is one that no real play does.

use super::{GameModel, Successor, Trial, TrialFacts};
use crate::dungeon::{Dungeon, Trigger};
use crate::grid::Trait;
use crate::world::keys::key_in;
use crate::world::solver::is_of_interest;
use crate::world::{Conversation, Effect, ElementId, Fact, Facts, Interpreter, LevelId, Rulebook};

pub(crate) struct AnyOrder<'a> {
    dungeon: &'a Dungeon,
    book: Rulebook,
}

#[derive(Clone)]
pub(crate) enum Happening {
    Event(Trigger),
    Find(String),
    Open(ElementId),
    Take(ElementId),
    Use(ElementId),
    Answer(Option<usize>),
}

impl<'a> AnyOrder<'a> {
    pub fn of(dungeon: &'a Dungeon) -> Self {
        Self { dungeon, book: Rulebook::new(dungeon) }
    }
}

impl GameModel for AnyOrder<'_> {
    type Node = Option<Conversation>;
    type Move = Happening;

    fn moves(&mut self, from: &Self::Node) -> Vec<Happening> {
        let book = &self.book;
        if let Some(at) = from {
            return book.answers(*at).map(Happening::Answer).collect();
        }
        let by_hand = book.elements().flat_map(|(id, element)| {
            let opens =
                element.has(Trait::Container) || element.has(Trait::Door) && !book.is_barred(id);
            let is_taken = element.has(Trait::Key) || element.has(Trait::Treasure);
            let others =
                [opens.then_some(Happening::Open(id)), is_taken.then_some(Happening::Take(id))];
            others.into_iter().flatten().chain([Happening::Use(id)])
        });
        let by_itself = book.triggers().filter(|trigger| {
            !matches!(
                trigger,
                Trigger::Used(_) | Trigger::Opened(_) | Trigger::Closed(_) | Trigger::Taken(_)
            )
        });
        let elements = self.dungeon.grid().elements_in(is_of_interest);
        let keys =
            elements.filter_map(|(_, it)| key_in(it)).map(|key| Happening::Find(key.to_owned()));
        by_hand.chain(by_itself.cloned().map(Happening::Event)).chain(keys).collect()
    }

    fn run(
        &mut self,
        from: &Self::Node,
        action: &mut Happening,
        trial: &mut Trial,
    ) -> Option<Successor<Self::Node>> {
        let (book, mut effects, mut conversation) = (&self.book, Vec::new(), *from);
        let level = LevelId::default();
        let mut facts = TrialFacts {
            trial,
            level,
            book,
            effects: &mut effects,
            conversation: &mut conversation,
        };
        if let Happening::Find(key) = action {
            facts.set(Fact::Has(key), true);
        }
        let mut rules = Interpreter::new(book, &mut facts);
        match action {
            Happening::Event(trigger) => rules.fire(trigger.clone()),
            Happening::Find(_) => {}
            Happening::Open(id) => rules.opened(*id),
            Happening::Take(id) => rules.taken(*id),
            Happening::Use(id) => rules.use_element(*id, book.is_watched_switch(*id)),
            Happening::Answer(choice) => rules.answer(*choice).then_some(())?,
        }
        Some(match effects.iter().find(|it| matches!(it, Effect::Win | Effect::Lose)) {
            Some(Effect::Win) => Successor::Won,
            Some(_) => Successor::Lost,
            None => Successor::Node(conversation),
        })
    }

    fn is_conversation(&self, node: &Self::Node) -> bool {
        node.is_some()
    }
}
