//! The dialog that searches all of a project's levels, off the UI thread.

use std::path::PathBuf;
use std::sync::Arc;

use egui::text::{CCursor, CCursorRange};
use egui::{Align2, Context, Id, Key, Modal, Modifiers, Sense, TextEdit, Ui, vec2};
use egui_phosphor::regular as icon;

use super::ProjectIndex;
use super::level_list::paint_line;
use crate::app::command::ProjectCommand;
use crate::app::document::Document;
use crate::app::file_names::file_name;
use crate::app::text::{self, Lines};
use crate::app::theme;
use crate::dungeon::{Dungeon, Owner};
use crate::edit::Worker;
use crate::edit::project::{Found, Hit, Project, Target, search};
use crate::words::counted;

const WIDTH: f32 = 620.0;
const ROW: f32 = 26.0;
const MOST_LISTED: usize = 300;

pub(super) struct SearchDialog {
    pub query: String,
    chosen: usize,
    /// Made in the first frame.
    worker: Option<Worker<Job, Results>>,
    asked: Option<Job>,
}

#[derive(Clone)]
struct Job {
    query: String,
    /// The active document comes first, and need have no file.
    active: Dungeon,
    own: Option<PathBuf>,
    project: Option<Arc<Project>>,
}

#[derive(PartialEq)]
struct Results {
    query: String,
    /// By level. The active document has no path.
    levels: Vec<(Option<PathBuf>, Found)>,
}

impl Job {
    fn run(self) -> Results {
        let others = self.project.iter().flat_map(|it| &it.levels);
        let others = others.filter(|level| Some(&level.path) != self.own.as_ref());
        let others =
            others.filter_map(|it| Some((Some(it.path.clone()), it.dungeon.as_ref().ok()?)));
        let mut room = MOST_LISTED;
        let levels = [(None, &self.active)].into_iter().chain(others).map(|(path, dungeon)| {
            let found = search(dungeon, &self.query, room);
            room -= found.hits.len();
            (path, found)
        });
        let levels = levels.filter(|(_, found)| found.count > 0).collect();
        Results { query: self.query, levels }
    }
}

impl SearchDialog {
    pub fn new(query: String) -> Self {
        Self { query, chosen: 0, worker: None, asked: None }
    }

    /// It also says whether it has closed.
    pub fn show(
        &mut self,
        ctx: &Context,
        index: &ProjectIndex,
        document: &Document,
    ) -> (Option<ProjectCommand>, bool) {
        let id = Id::new("search");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 80.0]);
        let modal = Modal::new(id).area(area).show(ctx, |ui| {
            ui.set_width(WIDTH);
            let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
                .map(|key| ui.input_mut(|it| it.count_and_consume_key(Modifiers::NONE, key)));
            self.field(ui);
            let results = self.results(ctx, index, document, enter > 0)?;
            let hits =
                results.levels.iter().flat_map(|it| it.1.hits.iter().map(|hit| (&it.0, hit)));
            let hits = Vec::from_iter(hits);
            if hits.is_empty() {
                ui.weak(match results.query.trim() {
                    "" => "Kinds, ids, texts, locks, values, notes, routes, rules and dialogue.",
                    _ => "Nothing has those words.",
                });
                return None;
            }
            self.chosen = (self.chosen + down + up * (hits.len() - 1)) % hits.len();
            let clicked = self.list(ui, &results, &document.name(), up + down > 0);
            let (path, hit) = hits[clicked.or((enter > 0).then_some(self.chosen))?];
            Some(ProjectCommand::GoTo(path.clone(), Some(hit.target.clone())))
        });
        let closes = modal.should_close();
        (modal.inner, closes)
    }

    fn field(&mut self, ui: &mut Ui) {
        let id = ui.id().with("query");
        if self.worker.is_none() {
            select_all(ui.ctx(), id, &self.query);
        }
        let field = TextEdit::singleline(&mut self.query).id(id).hint_text("Search all levels");
        let field = text::edit(ui, field.margin(vec2(9.0, 7.0)).desired_width(WIDTH), Lines::One);
        if !field.has_focus() {
            field.request_focus();
        }
        if field.changed() {
            self.chosen = 0;
        }
    }

    /// The newest, which are those of the present query if it `waits`.
    fn results(
        &mut self,
        ctx: &Context,
        index: &ProjectIndex,
        document: &Document,
        waits: bool,
    ) -> Option<Arc<Results>> {
        let (project, waker) = (index.latest(), ctx.clone());
        let worker = self
            .worker
            .get_or_insert_with(|| Worker::new(Job::run, move || waker.request_repaint()));
        let scan = |project: &Option<Arc<Project>>| project.as_ref().map(Arc::as_ptr);
        let is_asked = |job: &Job| job.query == self.query && scan(&job.project) == scan(&project);
        if !self.asked.as_ref().is_some_and(is_asked) {
            let (query, active) = (self.query.clone(), document.editor.dungeon().clone());
            let own = document.real_path().map(PathBuf::from);
            worker.ask(self.asked.insert(Job { query, active, own, project }).clone());
        }
        if waits {
            worker.wait()
        } else {
            worker.collect()
        }
        worker.answer().cloned()
    }

    /// It gives the position of a hit that is clicked.
    fn list(&self, ui: &mut Ui, results: &Results, own: &str, scrolls: bool) -> Option<usize> {
        let (mut clicked, mut position) = (None, 0);
        let height = (ui.ctx().content_rect().height() - 220.0).clamp(120.0, 460.0);
        theme::scroll_area(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (path, found) in &results.levels {
                let name = path.as_deref().map_or(own.to_owned(), file_name);
                ui.add_space(6.0);
                ui.label(theme::caption(&format!("{name} · {}", counted(found.count, "result"))));
                for hit in &found.hits {
                    let row = row(ui, hit, position == self.chosen);
                    if scrolls && position == self.chosen {
                        row.scroll_to_me(None);
                    }
                    clicked = row.clicked().then_some(position).or(clicked);
                    position += 1;
                }
                if found.count > found.hits.len() {
                    ui.weak(format!("And {} more.", found.count - found.hits.len()));
                }
            }
        });
        clicked
    }
}

fn row(ui: &mut Ui, hit: &Hit, is_chosen: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let colours = theme::toggle(&response, &hit.title, is_chosen, theme::FLAT);
    if ui.is_rect_visible(rect) {
        ui.painter().rect_filled(rect, 4, colours.fill);
        let symbol = match hit.target {
            Target::Element(_) | Target::Marker(_) => icon::CUBE,
            Target::Note(_) => icon::NOTE,
            Target::Details => icon::CASTLE_TURRET,
            Target::Object(_) => icon::SHAPES,
            Target::Route(_) => icon::PATH,
            Target::Owner(Owner::Rule(_)) => icon::LIGHTNING,
            Target::Owner(Owner::Dialogue(_)) => icon::CHAT_TEXT,
            Target::Owner(Owner::Goal(_)) => icon::FLAG_CHECKERED,
        };
        let at = rect.left_center() + vec2(14.0, 0.0);
        theme::paint_centred(ui.painter(), at, symbol, 16.0, theme::FAINT);
        let words = rect.with_min_x(rect.left() + 30.0).with_max_x(rect.right() - 8.0);
        let (title, rest) = words.split_left_right_at_x(words.left() + 200.0);
        let (detail, place) = rest.split_left_right_at_x(rest.right() - 70.0);
        let cell = hit.cell.map(|cell| cell.to_string()).unwrap_or_default();
        paint_line(ui, title, Align2::LEFT_CENTER, hit.title.clone(), 13.5, colours.ink);
        let detail = detail.shrink2(vec2(6.0, 0.0));
        paint_line(ui, detail, Align2::LEFT_CENTER, hit.detail.clone(), 12.5, theme::FAINT);
        paint_line(ui, place, Align2::RIGHT_CENTER, cell, 11.0, theme::FAINT);
    }
    response
}

/// Selects the `text` of the field `id`, so that typing replaces it.
pub(super) fn select_all(ctx: &Context, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ctx, id);
}
