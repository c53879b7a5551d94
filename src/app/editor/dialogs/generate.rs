//! Generates the whole map or the selection, and shows the result before it is taken.

use egui::{ColorImage, Context, DragValue, Sense, TextureHandle, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::{Dialog, conclusion};
use crate::app::editor::asks::Ask;
use crate::app::editor::panels::form;
use crate::app::portrait::{self, Portraitist};
use crate::dungeon::Mode;
use crate::edit::{Command, Editor, Worker};
use crate::generate::{Difficulty, MIN_SIDE, Recipe, Style};
use crate::grid::{MAX_SIDE, Size};
use crate::random::fresh_seed;

const PREVIEW: Vec2 = vec2(460.0, 260.0);
const STYLES: [(Style, &str); 4] = [
    (Style::Rooms, "Rooms"),
    (Style::Caves, "Caves"),
    (Style::Maze, "Maze"),
    (Style::Country, "Country"),
];
const DIFFICULTIES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];

#[derive(Clone, Copy, PartialEq)]
struct Choices {
    style: Style,
    mode: Mode,
    difficulty: Difficulty,
    seed: u64,
    fills_selection: bool,
    sides: [i32; 2],
}

impl Choices {
    fn command(self) -> Option<Command> {
        let recipe = Recipe::new(self.style, self.seed);
        if self.fills_selection {
            return Some(Command::Generate(recipe));
        }
        let recipe = match self.mode {
            Mode::Defense => recipe.for_defense(),
            Mode::Quest => recipe.for_quest(self.difficulty),
            Mode::Walk => recipe,
        };
        Some(Command::GenerateMap(recipe, Size::new(self.sides[0], self.sides[1]).ok()?))
    }
}

pub(super) struct Generate {
    choices: Choices,
    previewed: Option<Choices>,
    previewer: Worker<Choices, (Choices, ColorImage)>,
    picture: Option<(Choices, TextureHandle)>,
}

impl Generate {
    pub fn new(ctx: &Context, editor: &Editor, portraitist: Portraitist) -> Self {
        let (dungeon, selection) = (editor.dungeon().clone(), editor.selection().clone());
        let size = dungeon.grid().size();
        let sides = [size.width(), size.height()].map(|side| side.max(MIN_SIDE));
        let is_defense = dungeon.mode() == Mode::Defense;
        let choices = Choices {
            style: if is_defense { Style::Country } else { Style::Rooms },
            mode: dungeon.mode(),
            difficulty: Difficulty::default(),
            seed: fresh_seed(),
            fills_selection: !selection.is_empty(),
            sides,
        };
        let ctx = ctx.clone();
        // The preview is the very command, run on a copy. A refusal is said when it is run for real.
        let preview = move |choices: Choices| {
            let mut copy = Editor::new(dungeon.clone());
            for command in [Command::Select(selection.clone())].into_iter().chain(choices.command())
            {
                let _ = copy.run(command);
            }
            let area = copy.selection().bounds().unwrap_or(copy.dungeon().grid().size().area());
            (choices, portraitist.draw(copy.dungeon(), area, PREVIEW))
        };
        let previewer = Worker::new(preview, move || ctx.request_repaint());
        Self { choices, previewed: None, previewer, picture: None }
    }
}

impl Dialog for Generate {
    fn title(&self) -> &'static str {
        "Generate a dungeon"
    }

    fn show(&mut self, ui: &mut Ui, editor: &Editor, asks: &mut Vec<Ask>) {
        ui.set_width(PREVIEW.x);
        self.previewer.collect();
        if let Some((choices, image)) = self.previewer.answer().map(|answer| &**answer)
            && self.picture.as_ref().is_none_or(|(shown, _)| shown != choices)
        {
            self.picture = Some((*choices, portrait::upload(ui.ctx(), image)));
        }
        let (shown, texture) = self.picture.as_ref().map(|(shown, it)| (*shown, it)).unzip();
        let remark = (shown != Some(self.choices)).then_some("Drawing…");
        portrait::show(ui, texture, remark, PREVIEW, Sense::hover());
        ui.add_space(4.0);

        let Choices { style, mode, difficulty, seed, fills_selection, sides } = &mut self.choices;
        *style = form::row(ui, "Style", |ui| form::choice(ui, *style, &STYLES)).unwrap_or(*style);
        form::row(ui, "Seed", |ui| {
            form::name(&ui.add_sized([80.0, 22.0], DragValue::new(seed)), "Seed");
            if ui.button((icon::DICE_FIVE, "Reroll")).clicked() {
                *seed = fresh_seed();
            }
        });
        if !editor.selection().is_empty() {
            let places = [(true, "The selection"), (false, "The whole map")];
            let chosen = form::row(ui, "Fill", |ui| form::choice(ui, *fills_selection, &places));
            *fills_selection = chosen.unwrap_or(*fills_selection);
        }
        if *fills_selection {
            ui.weak("It replaces what is selected, and joins the floor that it touches.");
        } else {
            *mode =
                form::row(ui, "Game", |ui| form::choice(ui, *mode, &form::MODES)).unwrap_or(*mode);
            if *mode == Mode::Quest {
                let chosen =
                    form::row(ui, "Danger", |ui| form::choice(ui, *difficulty, &DIFFICULTIES));
                *difficulty = chosen.unwrap_or(*difficulty);
            }
            form::row(ui, "Size", |ui| {
                for (side, suffix) in sides.iter_mut().zip([" wide", " high"]) {
                    ui.add_sized(
                        [80.0, 22.0],
                        DragValue::new(side).range(MIN_SIDE..=MAX_SIDE).suffix(suffix),
                    );
                }
            });
            let game = match mode {
                Mode::Defense => ", its waves",
                Mode::Quest => ", its quest",
                Mode::Walk => "",
            };
            ui.weak(format!(
                "It replaces the map, its routes{game} and its notes. Undo brings them back."
            ));
        }
        if self.previewed.replace(self.choices) != Some(self.choices) {
            self.previewer.ask(self.choices);
            ui.ctx().request_repaint();
        }
        if conclusion(ui, "Generate", true) {
            asks.extend(self.choices.command().map(Ask::Run));
            asks.extend((!self.choices.fills_selection).then_some(Ask::Fit));
        }
    }
}
