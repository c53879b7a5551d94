//! What a walk tells the player: a card for a text to read, and short lines that fade.

use std::collections::VecDeque;

use egui::{Align2, RichText, Ui};

use super::hud;
use crate::app::theme;
use crate::game::walk::Event;
use crate::words::capitalised;

const LINE_SECONDS: f64 = 4.0;
const MAX_LINES: usize = 4;
const CARD_WIDTH: f32 = 460.0;

#[derive(Default)]
pub struct Messages {
    card: Option<Card>,
    lines: VecDeque<StatusLine>,
}

struct Card {
    heading: String,
    text: String,
}

struct StatusLine {
    text: String,
    /// When it was first shown.
    since: Option<f64>,
}

impl Messages {
    pub fn tell(&mut self, event: &Event) {
        let named =
            |key: &str| if key == "key" { "key".to_owned() } else { format!("“{key}” key") };
        match event {
            Event::SignRead { text, .. } if text.is_empty() => self.line("The sign is blank."),
            Event::SignRead { text, .. } => self.card("The sign reads", text),
            Event::NoteReached { text, .. } => self.card("You notice", text),
            Event::ChestOpened { text: Some(text), .. } => self.card("In the chest", text),
            Event::ChestOpened { .. } => self.line("You look into the chest."),
            Event::SecretFound { .. } => self.line("You find a secret door."),
            Event::Locked { key } => {
                self.line(format!("It is locked. It needs the {}.", named(key)))
            }
            Event::Unlocked { key } => self.line(format!("The {} opens it.", named(key))),
            Event::KeyTaken { key } => self.line(format!("You take the {}.", named(key))),
            Event::StairsTaken { .. } => self.line("You take the stairs."),
            Event::StairsLeadNowhere => self.line("These stairs are the way out."),
            Event::TravelFailed { message } => self.card("The stairs lead nowhere", message),
            Event::Said { text } | Event::Spoken { text, .. } => self.card("", text),
            Event::Barred => self.line("It won't move. Something else must open it."),
            Event::KeyLost { key } => self.line(format!("You part with the {}.", named(key))),
            Event::GoalDone { text } => self.line(format!("Done: {text}")),
            Event::RulesStopped => {
                self.line("Rules set each other off for ever, and were stopped.")
            }
            Event::TrapSprung { .. } => self.line("A trap!"),
            Event::Switched { .. } | Event::Teleported { .. } | Event::Spotted => {}
            Event::DoorOpened { .. } | Event::Hurt { .. } | Event::Healed { .. } => {}
        }
    }

    pub fn card(&mut self, heading: &str, text: &str) {
        self.card =
            (!text.is_empty()).then(|| Card { heading: heading.to_owned(), text: text.to_owned() });
    }

    /// Puts the card away, and says whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.card.take().is_some()
    }

    /// Shows `text` as a sentence.
    pub fn line(&mut self, text: impl ToString) {
        let text = sentence(text);
        self.lines.retain(|line| line.text != text);
        self.lines.push_back(StatusLine { text, since: None });
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    /// In a replay, the bottom of the screen is taken.
    pub fn ui(&mut self, ui: &Ui, is_replay: bool) {
        let now = ui.input(|input| input.time);
        self.lines.retain_mut(|line| now - *line.since.get_or_insert(now) < LINE_SECONDS);
        if self.card.is_none() && self.lines.is_empty() {
            return;
        }
        let anchor = if is_replay { Align2::LEFT_CENTER } else { Align2::CENTER_BOTTOM };
        hud::panel(ui, anchor, "messages", |ui| {
            ui.set_width(CARD_WIDTH);
            if let Some(Card { heading, text }) = &self.card {
                ui.label(RichText::new(heading).color(theme::GOLD));
                let text = RichText::new(text).size(16.0).strong();
                egui::ScrollArea::vertical().max_height(180.0).show(ui, |ui| ui.label(text));
            }
            for line in &self.lines {
                ui.label(RichText::new(&line.text).size(15.0));
            }
        });
    }
}

/// `text` with a capital letter and a full stop.
pub fn sentence(text: impl ToString) -> String {
    capitalised(text.to_string().trim_end_matches('.')) + "."
}
