//! The names in rules, dialogues and goals, and what each is the name of.

use super::{Action, Condition, Dialogue, Goal, Rule, Trigger};

/// What a name in a rule stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Named {
    /// An element, by its id.
    Element,
    /// An element by its id, or else an area by its name.
    Place,
    Flag,
    /// A key, or anything else that is carried.
    Item,
    Counter,
    Timer,
    Dialogue,
    Kind,
    /// Another level, relative to this one's file. The id that goes with it is that level's.
    File,
}

/// Declares a method that shows `visit` each name. It is made twice: to read, and to change.
macro_rules! visitors {
    ($visit:ident, $as_ref:ident $(, $mut:tt)?) => {
        impl Trigger {
            pub(crate) fn $visit<'a>(&'a $($mut)? self, visit: &mut impl FnMut(Named, &'a $($mut)? String)) {
                match self {
                    Self::Used(id) | Self::Opened(id) | Self::Closed(id) => visit(Named::Element, id),
                    Self::Taken(id) | Self::Died(id) => visit(Named::Element, id),
                    Self::Entered(name) | Self::Left(name) => visit(Named::Place, name),
                    Self::KindDied(kind) => visit(Named::Kind, kind),
                    Self::Timer(name) => visit(Named::Timer, name),
                    Self::Started | Self::HeroDied | Self::Every(_) => {}
                    Self::WaveStarted(_) | Self::WaveEnded(_) => {}
                }
            }
        }

        impl Condition {
            pub(crate) fn $visit<'a>(&'a $($mut)? self, visit: &mut impl FnMut(Named, &'a $($mut)? String)) {
                match self {
                    Self::Flag(name) => visit(Named::Flag, name),
                    Self::Has(name) => visit(Named::Item, name),
                    Self::IsOpen(id) | Self::IsShown(id) => visit(Named::Element, id),
                    Self::AtLeast(name, _) => visit(Named::Counter, name),
                    Self::Not(inner) => inner.$visit(visit),
                    Self::Any(all) => all.into_iter().for_each(|it| it.$visit(visit)),
                }
            }
        }

        impl Action {
            pub(crate) fn $visit<'a>(&'a $($mut)? self, visit: &mut impl FnMut(Named, &'a $($mut)? String)) {
                match self {
                    Self::Open(id) | Self::Close(id) | Self::Toggle(id) => visit(Named::Element, id),
                    Self::Show(id) | Self::Hide(id) | Self::Spawn(id) => visit(Named::Element, id),
                    Self::Light(id) | Self::Douse(id) => visit(Named::Element, id),
                    Self::Set(name) | Self::Clear(name) => visit(Named::Flag, name),
                    Self::Count(name, _) => visit(Named::Counter, name),
                    Self::Give(name) | Self::Take(name) => visit(Named::Item, name),
                    Self::Talk(name) => visit(Named::Dialogue, name),
                    Self::StartTimer(name, _) | Self::StopTimer(name) => visit(Named::Timer, name),
                    Self::Teleport(name) => visit(Named::Place, name),
                    Self::GoToLevel(to) => match (to.file.$as_ref(), to.marker.$as_ref()) {
                        (Some(file), _) => visit(Named::File, file),
                        (None, Some(id)) => visit(Named::Element, id),
                        (None, None) => {}
                    },
                    Self::Say(_) | Self::Hurt(_) | Self::Heal(_) | Self::Win | Self::Lose => {}
                }
            }
        }

        impl Rule {
            pub(crate) fn $visit<'a>(&'a $($mut)? self, visit: &mut impl FnMut(Named, &'a $($mut)? String)) {
                self.when.$visit(visit);
                (&$($mut)? self.only_if).into_iter().for_each(|it| it.$visit(visit));
                (&$($mut)? self.then).into_iter().for_each(|it| it.$visit(visit));
            }
        }

        impl Dialogue {
            /// Its own name is not among them.
            pub(crate) fn $visit<'a>(&'a $($mut)? self, visit: &mut impl FnMut(Named, &'a $($mut)? String)) {
                if !self.portrait.is_empty() {
                    visit(Named::Kind, &$($mut)? self.portrait);
                }
                for line in &$($mut)? self.lines {
                    if !line.portrait.is_empty() {
                        visit(Named::Kind, &$($mut)? line.portrait);
                    }
                    (&$($mut)? line.only_if).into_iter().for_each(|it| it.$visit(visit));
                    (&$($mut)? line.then).into_iter().for_each(|it| it.$visit(visit));
                    for choice in &$($mut)? line.choices {
                        (&$($mut)? choice.only_if).into_iter().for_each(|it| it.$visit(visit));
                        (&$($mut)? choice.then).into_iter().for_each(|it| it.$visit(visit));
                    }
                }
            }
        }

        impl Goal {
            pub(crate) fn $visit<'a>(&'a $($mut)? self, visit: &mut impl FnMut(Named, &'a $($mut)? String)) {
                (&$($mut)? self.shown_if).into_iter().for_each(|it| it.$visit(visit));
                (&$($mut)? self.done_if).into_iter().for_each(|it| it.$visit(visit));
            }
        }
    };
}

visitors!(names, as_ref);
visitors!(names_mut, as_mut, mut);
