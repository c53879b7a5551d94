//! What was published, with its warnings and the buttons that try it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io;
use std::path::{Path, PathBuf};

use egui::{Color32, Context, Label, RichText, Ui};
use egui_phosphor::regular as icon;

use super::form::Platform;
use super::system;
use crate::app::question::Question;
use crate::app::theme;
use crate::publish::{Published, Server};

/// By the folders that they serve.
pub(super) type Servers = BTreeMap<PathBuf, Server>;

pub(super) struct Report {
    published: Published,
    folder: PathBuf,
    platform: Platform,
    /// Why the game or its folder could not be opened.
    error: Option<String>,
}

enum Answer {
    Try,
    ShowFolder,
    Close,
}

impl Report {
    pub fn new(published: Published, folder: PathBuf, platform: Platform) -> Self {
        Self { published, folder, platform, error: None }
    }

    /// Whether it stays open.
    pub fn show(&mut self, ctx: &Context, servers: &mut Servers) -> bool {
        let (try_it, advice) = match self.platform {
            Platform::Desktop => ("Play", "Give the whole folder to a friend."),
            Platform::Web => ("Try in browser", "Upload the whole folder to any web host."),
        };
        let answers =
            [(try_it, Answer::Try), ("Show folder", Answer::ShowFolder), ("Close", Answer::Close)];
        let Published { title, start, bytes, warnings, .. } = &self.published;
        let answer = Question::new("Published", answers).width(460.0).show(ctx, |ui| {
            ui.add(Label::new(RichText::new(title).strong().color(theme::GOLD)).truncate());
            ui.label(self.folder.display().to_string());
            ui.weak(format!("{:.1} MB. {advice}", *bytes as f64 / 1e6));
            if let Some(server) = servers.get(&self.folder) {
                ui.weak(format!("It is at {} while the editor runs.", server.address()));
            }
            egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
                for warning in warnings {
                    message(ui, icon::WARNING, theme::AMBER, &warning.briefly());
                }
            });
            self.error.iter().for_each(|it| message(ui, icon::WARNING_OCTAGON, theme::RED, it));
        });
        let outcome = match answer {
            None => return true,
            Some(Answer::Close) => return false,
            Some(Answer::ShowFolder) => system::open(self.folder.as_ref()),
            Some(Answer::Try) if self.platform == Platform::Desktop => system::run(start),
            Some(Answer::Try) => browse(&self.folder, servers),
        };
        self.error = outcome.err().map(|error| format!("It could not be opened: {error}"));
        true
    }
}

fn browse(folder: &Path, servers: &mut Servers) -> io::Result<()> {
    let server = match servers.entry(folder.to_owned()) {
        Entry::Occupied(running) => running.into_mut(),
        Entry::Vacant(place) => place.insert(Server::start(folder)?),
    };
    system::open(server.address().as_ref())
}

/// A line of `text` after a `symbol` in `colour`.
pub(super) fn message(ui: &mut Ui, symbol: &str, colour: Color32, text: &str) {
    ui.horizontal_top(|ui| {
        ui.colored_label(colour, symbol);
        ui.add(Label::new(text).wrap());
    });
}
