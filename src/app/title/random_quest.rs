//! A quest that is generated for one game, and the dialog that chooses its difficulty and its seed.

use egui::{Context, TextEdit};

use crate::app::question::Question;
use crate::app::services::Services;
use crate::app::settings::QuestChoice;
use crate::app::task::Task;
use crate::app::text;
use crate::dungeon::{Difficulty, Dungeon};
use crate::generate::{Recipe, Style, TooSmall};
use crate::grid::Size;
use crate::random::fresh_seed;
use crate::words::capitalised;

const STYLES: [Style; 3] = [Style::Rooms, Style::Rooms, Style::Caves];
const SIDE: i32 = 32;

#[derive(Default)]
pub struct RandomQuest {
    dialog: Option<Dialog>,
    generating: Option<Task<Result<Dungeon, TooSmall>>>,
}

struct Dialog {
    difficulty: Difficulty,
    /// As it is typed.
    seed: String,
}

impl RandomQuest {
    /// Begins to generate one at the remembered difficulty, from `seed` or a new one.
    pub fn start(&mut self, services: &mut Services, seed: Option<u64>) {
        let (choice, seed) = (&mut services.settings.random_quest, seed.unwrap_or_else(fresh_seed));
        choice.seed = Some(seed);
        let difficulty = choice.difficulty;
        self.generating = Some(Task::spawn(move || generate(seed, difficulty)));
    }

    /// The dialog offers the last quest again.
    pub fn open_dialog(&mut self, QuestChoice { difficulty, seed }: QuestChoice) {
        self.dialog =
            Some(Dialog { difficulty, seed: seed.map(|it| it.to_string()).unwrap_or_default() });
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Draws the dialog, if it is open, and returns the quest once that is ready.
    pub fn update(&mut self, ctx: &Context, services: &mut Services) -> Option<Dungeon> {
        if let Some(plays) = self.dialog.as_mut().and_then(|it| it.show(ctx))
            && let Some(Dialog { difficulty, seed }) = self.dialog.take().filter(|_| plays)
        {
            services.settings.random_quest.difficulty = difficulty;
            self.start(services, seed.trim().parse().ok());
        }
        if self.generating.is_some() {
            ctx.set_cursor_icon(egui::CursorIcon::Progress);
            ctx.request_repaint();
        }
        let quest = self.generating.take_if(|task| task.is_finished())?.join()?;
        quest.map_err(|cause| services.notices.error("No quest came of that seed", cause)).ok()
    }
}

impl Dialog {
    /// Once it is answered, returns whether to play.
    fn show(&mut self, ctx: &Context) -> Option<bool> {
        let is_valid = self.seed.trim().is_empty() || self.seed.trim().parse::<u64>().is_ok();
        let question = Question::new("A random quest", [("Play", true), ("Cancel", false)]);
        question.width(340.0).ready(is_valid).show(ctx, |ui| {
            ui.spacing_mut().item_spacing.y = 10.0;
            if ui.input(|input| input.has_touch_screen()) {
                ui.spacing_mut().interact_size.y = 44.0;
            }
            ui.horizontal(|ui| {
                ui.label("Difficulty");
                for &one in Difficulty::ALL {
                    ui.selectable_value(&mut self.difficulty, one, capitalised(one.name()));
                }
            });
            ui.horizontal(|ui| {
                let label = ui.label("Seed");
                let field = TextEdit::singleline(&mut self.seed).hint_text("A new one");
                text::edit(ui, field.desired_width(150.0), text::Lines::One).labelled_by(label.id);
                if ui.button("Another").clicked() {
                    self.seed = fresh_seed().to_string();
                }
            });
            match is_valid {
                true => ui.weak("The same seed and difficulty give the same quest."),
                false => ui.colored_label(
                    ui.visuals().error_fg_color,
                    "A seed is a whole number of up to 19 digits.",
                ),
            };
        })
    }
}

/// Its story and its opening say how to get it again, so its saves do too.
fn generate(seed: u64, difficulty: Difficulty) -> Result<Dungeon, TooSmall> {
    let recipe = Recipe::new(STYLES[(seed % STYLES.len() as u64) as usize], seed);
    let size = Size::new(SIDE, SIDE).expect("it is small");
    let mut dungeon = recipe.for_quest(difficulty).generate(size)?;
    let terms = format!("A random quest on {}, from seed {seed}.", difficulty.name());
    dungeon.set_story(format!("{terms}\n\n{}", dungeon.story()));
    let opening = &mut dungeon.quest_mut().opening;
    if !opening.is_empty() {
        *opening = format!("{terms}\n\n{opening}");
    }
    Ok(dungeon)
}
