//! The form of an entry, with no screen. One function for each type lists its fields; running it
//! describes them, and carries out one [`Input`]. It states no limits: [`attempt`] finds those by
//! asking the game.

use std::mem::{discriminant, take};

use crate::catalog::Group;
use crate::dungeon::Dungeon;
use crate::edit::Refusal;

/// Lists the fields of a `T`.
pub type Layout<T> = fn(&mut Form, &mut T);

/// Which node of a form is meant. It holds until a field appears or goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Number(u32),
    Text(String),
    /// One of a menu's options, or of what can be added to a list.
    Choose(usize),
    /// Puts an unused field to use.
    Use,
    Remove,
}

/// What a number counts, and so how it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A whole number, with what follows it.
    Whole(&'static str),
    Thousandths(&'static str),
}

pub const PLAIN: Unit = Unit::Whole("");
pub const PERCENT: Unit = Unit::Whole("%");
pub const SECONDS: Unit = Unit::Thousandths(" s");
pub const CELLS: Unit = Unit::Thousandths(" cells");
pub const SPEED: Unit = Unit::Thousandths(" cells/s");

impl Unit {
    /// It in the singular, if `value` is one of it.
    pub fn for_value(self, value: u32) -> Self {
        let singular = |plural: &'static str| match plural {
            " dice" => " die",
            " cells/s" => " cell/s",
            " s" => plural,
            _ => plural.trim_end_matches('s'),
        };
        match (self, value) {
            (Self::Whole(words), 1) => Self::Whole(singular(words)),
            (Self::Thousandths(words), 1000) => Self::Thousandths(singular(words)),
            _ => self,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub id: NodeId,
    pub name: String,
    /// What its tooltip says.
    pub about: &'static str,
    pub widget: Widget,
}

#[derive(Clone, Debug)]
pub enum Widget {
    Number {
        value: u32,
        unit: Unit,
        is_optional: bool,
    },
    /// Something that holds, until it is removed.
    Flag,
    Text(String),
    /// The name of a kind, and the group that is offered first.
    Look(String, Group),
    Menu {
        current: String,
        options: Vec<String>,
    },
    /// A field that is only in the menu of what can be added.
    Unused,
    /// A sentence to read.
    Note,
    /// Cards, and what can be added to them.
    List {
        cards: Vec<Node>,
        noun: &'static str,
        options: Vec<String>,
    },
    /// Fields that are removed together. With a heading, it is folded until it is clicked.
    Card {
        heading: Option<Heading>,
        nodes: Vec<Node>,
    },
}

/// What a folded card shows.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub title: String,
    pub text: String,
    pub look: Option<String>,
}

/// One list of a type's, apart from its entries.
pub struct ListLayout<'a, T> {
    pub title: &'a str,
    pub noun: &'static str,
    /// What can be added, by name.
    pub options: Vec<(&'static str, T)>,
    pub heading: fn(usize, &T) -> Option<Heading>,
}

pub struct Form<'a> {
    pub dungeon: &'a Dungeon,
    input: Option<(NodeId, Input)>,
    count: usize,
    nodes: Vec<Node>,
}

pub fn describe<T: Clone>(dungeon: &Dungeon, layout: Layout<T>, entry: &T) -> Vec<Node> {
    let mut form = Form { dungeon, input: None, count: 0, nodes: Vec::new() };
    layout(&mut form, &mut entry.clone());
    form.nodes
}

/// `entry` after `input` to `node`, if `check` takes it. A number stops at the last value that
/// `check` takes, on its way from where it was.
pub fn attempt<T: Clone>(
    dungeon: &Dungeon,
    (layout, entry): (Layout<T>, &T),
    (node, input): (&Node, Input),
    check: impl Fn(&T) -> Result<(), Refusal>,
) -> Result<T, Refusal> {
    let after = |input| {
        let (mut changed, input) = (entry.clone(), Some((node.id, input)));
        layout(&mut Form { dungeon, input, count: 0, nodes: Vec::new() }, &mut changed);
        check(&changed).map(|()| changed)
    };
    match (after(input.clone()), &node.widget, input) {
        (Err(_), &Widget::Number { value: mut taken, .. }, Input::Number(mut refused)) => {
            while taken.abs_diff(refused) > 1 {
                let middle = taken.midpoint(refused);
                *if after(Input::Number(middle)).is_ok() { &mut taken } else { &mut refused } =
                    middle;
            }
            after(Input::Number(taken))
        }
        (result, ..) => result,
    }
}

impl Form<'_> {
    /// Adds a node, and returns the input if that is for it.
    fn add(&mut self, name: &str, about: &'static str, widget: Widget) -> Option<Input> {
        let id = NodeId(self.count);
        self.count += 1;
        self.nodes.push(Node { id, name: name.to_owned(), about, widget });
        self.input.take_if(|(target, _)| *target == id).map(|(_, input)| input)
    }

    /// The nodes that `fill` adds, apart from the rest.
    fn nested(&mut self, fill: impl FnOnce(&mut Self)) -> Vec<Node> {
        let outer = take(&mut self.nodes);
        fill(self);
        std::mem::replace(&mut self.nodes, outer)
    }

    pub fn note(&mut self, text: &str) {
        self.add(text, "", Widget::Note);
    }

    pub fn text(&mut self, name: &str, hint: &'static str, text: &mut String) {
        if let Some(Input::Text(new)) = self.add(name, hint, Widget::Text(text.clone())) {
            *text = new;
        }
    }

    pub fn look(&mut self, look: &mut String, group: Group) {
        if let Some(Input::Text(new)) = self.add("Look", "", Widget::Look(look.clone(), group)) {
            *look = new;
        }
    }

    pub fn number(&mut self, name: &str, about: &'static str, value: &mut u32, unit: Unit) {
        let widget = Widget::Number { value: *value, unit, is_optional: false };
        if let Some(Input::Number(new)) = self.add(name, about, widget) {
            *value = new;
        }
    }

    /// A number that is unused at 0, and is `first` when it is put to use.
    pub fn extra(
        &mut self,
        name: &str,
        about: &'static str,
        value: &mut u32,
        unit: Unit,
        first: u32,
    ) {
        let widget = Widget::Number { value: *value, unit, is_optional: true };
        match self.add(name, about, if *value == 0 { Widget::Unused } else { widget }) {
            Some(Input::Number(new)) => *value = new,
            Some(Input::Use) => *value = first,
            Some(Input::Remove) => *value = 0,
            _ => {}
        }
    }

    /// Whether it is put to use, which it isn't already.
    pub fn unused(&mut self, name: &str, about: &'static str) -> bool {
        self.add(name, about, Widget::Unused).is_some()
    }

    pub fn flag(&mut self, name: &str, about: &'static str, is_on: &mut bool) {
        *is_on ^=
            self.add(name, about, if *is_on { Widget::Flag } else { Widget::Unused }).is_some();
    }

    /// A menu of `options`, of which the first that `is_current` is shown, or else `otherwise`.
    fn choose<T>(
        &mut self,
        name: &str,
        options: Vec<(String, T)>,
        is_current: impl Fn(&T) -> bool,
        otherwise: &str,
    ) -> Option<T> {
        let current = options.iter().find(|(_, it)| is_current(it));
        let current = current.map_or(otherwise, |(name, _)| name).to_owned();
        let (names, values): (_, Vec<_>) = options.into_iter().unzip();
        match self.add(name, "", Widget::Menu { current, options: names })? {
            Input::Choose(index) => values.into_iter().nth(index).filter(|it| !is_current(it)),
            _ => None,
        }
    }

    /// A menu of an enum's variants. Another than the current one starts as its option is.
    pub fn variant<T>(&mut self, name: &str, value: &mut T, options: Vec<(&str, T)>) {
        let (options, current) = (owned(options), discriminant(value));
        if let Some(new) = self.choose(name, options, |it| discriminant(it) == current, "") {
            *value = new;
        }
    }

    /// A menu of the `names` of another list's entries.
    pub fn name_among(&mut self, name: &str, value: &mut String, names: Vec<String>) {
        let options = names.into_iter().map(|it| (crate::catalog::title(&it), it)).collect();
        if let Some(new) = self.choose(name, options, |it| it.eq_ignore_ascii_case(value), value) {
            *value = new;
        }
    }

    /// Adds a card of what `fill` adds, and returns whether it is removed.
    fn card(&mut self, name: &str, heading: Option<Heading>, fill: impl FnOnce(&mut Self)) -> bool {
        let nodes = self.nested(fill);
        self.add(name, "", Widget::Card { heading, nodes }).is_some()
    }

    /// Fields that are used together or not at all, and start as `first`.
    pub fn optional<T>(
        &mut self,
        (name, about): (&str, &'static str),
        value: &mut Option<T>,
        first: impl FnOnce() -> T,
        fill: impl FnOnce(&mut Self, &mut T),
    ) {
        match value {
            None => *value = self.unused(name, about).then(first),
            Some(_) => _ = value.take_if(|it| self.card(name, None, |form| fill(form, it))),
        }
    }

    pub fn list<T>(
        &mut self,
        layout: ListLayout<T>,
        list: &mut Vec<T>,
        fill: impl Fn(&mut Self, &mut T),
    ) {
        let ListLayout { title, noun, options, heading } = layout;
        let cards = self.nested(|form| {
            let mut numbers = 1..;
            list.retain_mut(|entry| {
                let number = numbers.next().unwrap_or_default();
                let name = format!("{noun} {number}");
                !form.card(&name, heading(number, entry), |form| fill(form, entry))
            });
        });
        let (options, values): (_, Vec<_>) = owned(options).into_iter().unzip();
        let widget = Widget::List { cards, noun, options };
        if let Some(Input::Choose(index)) = self.add(title, "", widget) {
            list.extend(values.into_iter().nth(index));
        }
    }
}

fn owned<T>(options: Vec<(&str, T)>) -> Vec<(String, T)> {
    options.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
