//! Announces each kind of mob before it first comes.

use std::collections::VecDeque;

use egui::{Sense, Ui, Vec2};

use super::card;
use crate::app::theme;
use crate::app::thumbnails::Thumbnails;
use crate::game::defense::Defense;
use crate::game::defense::data::{MobDefinition, Wave};

const SECONDS_EACH: f32 = 5.0;

pub struct Newcomers {
    /// How many waves have been announced.
    told: usize,
    /// The kinds that wait their turn, and how long the first has been shown.
    queue: VecDeque<usize>,
    age: f32,
}

/// Whether `wave` is the first of the game to have `mob`.
pub fn is_new(game: &Defense, wave: usize, mob: &MobDefinition) -> bool {
    let has_it = |it: &Wave| {
        it.groups.iter().any(|group| group.count > 0 && group.kind.eq_ignore_ascii_case(&mob.name))
    };
    // A plain mob at the start is no news.
    let is_plain = mob.abilities.is_empty() && !mob.is_boss() && !mob.flies;
    game.config().waves.iter().position(has_it) == Some(wave) && !(wave == 0 && is_plain)
}

/// Its own line, or else what it can do.
pub fn summary_of(mob: &MobDefinition) -> String {
    match mob.about.is_empty() {
        true => Vec::from_iter(mob.abilities.iter().map(ToString::to_string)).join(" "),
        false => mob.about.clone(),
    }
}

impl Newcomers {
    pub fn of(game: &Defense) -> Self {
        Self { told: game.waves_started(), queue: VecDeque::new(), age: 0.0 }
    }

    /// The kind to announce now. A wave's turn comes with its countdown, or when it is called.
    pub fn current(&mut self, game: &Defense) -> Option<usize> {
        let is_near = game.next_wave().is_some_and(|it| it.wave == 0 || it.countdown.is_some());
        let (due, mobs) = (game.waves_started() + usize::from(is_near), &game.config().mobs);
        for wave in self.told..due {
            self.queue.extend((0..mobs.len()).filter(|&it| is_new(game, wave, &mobs[it])));
            // A boss waits for no other.
            self.queue.make_contiguous().sort_by_key(|&it| !mobs[it].is_boss());
        }
        self.told = self.told.max(due);
        self.queue.front().copied()
    }

    /// The current one has been shown for `seconds` more.
    pub fn pass(&mut self, seconds: f32) {
        self.age += seconds;
        if self.age > SECONDS_EACH {
            self.age = 0.0;
            self.queue.pop_front();
        }
    }
}

pub fn show(ui: &mut Ui, game: &Defense, mob_type: usize, thumbnails: &mut Thumbnails) {
    let (mob, catalog) = (&game.config().mobs[mob_type], game.dungeon().catalog());
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(48.0), Sense::hover());
        thumbnails.paint(ui, rect, catalog, &catalog.kind(&mob.look).into());
        ui.vertical(|ui| {
            let news = if mob.is_boss() { "A boss is coming" } else { "New" };
            ui.label(theme::title(format!("{news}: {}", mob.title()), 16.0));
            card::small(ui, &summary_of(mob), theme::BRIGHT);
        });
    });
}
