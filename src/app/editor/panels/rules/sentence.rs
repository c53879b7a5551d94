//! A rule in words, with its names picked out.

use std::fmt;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, TextFormat};

use super::vocabulary::{Argument, RulePart, Term, condition_terms, without_nots};
use crate::app::theme;
use crate::dungeon::{Action, Condition, Named, Rule, Trigger};

/// No line has room for more letters of a text.
const LONGEST_TEXT: usize = 120;

#[derive(Default)]
pub struct Sentence(Vec<Span>);

struct Span {
    text: String,
    /// What it names, if it is a name.
    named: Option<Named>,
}

impl Sentence {
    /// "When lever is used, if key is carried", and "open gate, set done".
    pub fn of(rule: &Rule) -> [Self; 2] {
        let (mut when, mut then, mut rule) = (Self::default(), Self::default(), rule.clone());
        when.words(if rule.once { "Once, when " } else { "When " });
        when.part(&mut rule.when, Trigger::TERMS);
        if !rule.only_if.is_empty() {
            when.words(", if ");
            when.conditions(&mut rule.only_if, " and ");
        }
        for (index, action) in rule.then.iter_mut().enumerate() {
            then.words(if index > 0 { ", " } else { "" });
            then.part(action, Action::TERMS);
        }
        then.words(if rule.then.is_empty() { "do nothing" } else { "" });
        [when, then]
    }

    fn words(&mut self, text: impl Into<String>) {
        self.0.push(Span { text: text.into(), named: None });
    }

    fn conditions(&mut self, all: &mut [Condition], conjunction: &str) {
        for (index, condition) in all.iter_mut().enumerate() {
            self.words(if index > 0 { conjunction } else { "" });
            let (plain, is_reversed) = without_nots(condition);
            self.part(plain, condition_terms(is_reversed));
        }
    }

    fn part<T: RulePart>(&mut self, part: &mut T, terms: &'static [Term<T>]) {
        for piece in part.term_in(terms).phrase.split_inclusive(['@', '#']) {
            self.words(piece.trim_end_matches(['@', '#']));
            if piece.ends_with('@')
                && let Some((named, name)) = part.name_mut()
            {
                self.0.push(Span { text: name.clone(), named: Some(named) });
            } else if piece.ends_with('#') {
                part.argument().into_iter().for_each(|it| self.argument(it));
            }
        }
    }

    fn argument(&mut self, argument: Argument) {
        match argument {
            Argument::Amount(number) => self.words(number.to_string()),
            Argument::Change(number) => self.words(number.to_string()),
            Argument::Wave(0) => self.words("any wave"),
            Argument::Wave(number) => self.words(format!("wave {number}")),
            Argument::Milliseconds(time) => self.words(format!("{} s", f64::from(*time) / 1000.0)),
            Argument::Text(text) => self.words(format!("“{}”", one_line(text))),
            Argument::Destination(to) => {
                let place = to.file.as_ref().or(to.marker.as_ref());
                let text = place.cloned().unwrap_or_else(|| "the start".to_owned());
                self.0.push(Span { text, named: Some(Named::File) });
            }
            Argument::Conditions(all) => {
                self.words("(");
                self.conditions(all, " or ");
                self.words(")");
            }
        }
    }

    /// One line of it that is cut short at `width`. A name is red unless it `is_known`.
    pub fn job(
        &self,
        width: f32,
        ink: Color32,
        is_known: impl Fn(Named, &str) -> bool,
    ) -> LayoutJob {
        let mut job =
            LayoutJob { wrap: TextWrapping::truncate_at_width(width), ..Default::default() };
        for Span { text, named } in
            self.0.iter().filter(|it| it.named.is_some() || !it.text.is_empty())
        {
            let (text, colour) = match named {
                None => (text.as_str(), ink),
                Some(_) if text.is_empty() => ("?", theme::RED),
                Some(named) if is_known(*named, text) => (text.as_str(), theme::GOLD),
                Some(_) => (text.as_str(), theme::RED),
            };
            job.append(text, 0.0, TextFormat::simple(FontId::proportional(13.0), colour));
        }
        job
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

/// The beginning of `text`, with no line breaks.
pub fn one_line(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).map(|it| if it == '\n' { ' ' } else { it }).collect()
}
