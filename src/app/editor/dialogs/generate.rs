//! Generates the whole map or the selection, and shows the result before it is applied.

use std::path::{Path, PathBuf};

use egui::{Context, DragValue, Sense, TextureHandle, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::{Dialog, footer};
use crate::app::editor::ui_command::UiCommand;
use crate::app::editor::{EditorContext, actions, form};
use crate::app::job::Background;
use crate::app::picker::{Picked, Picker};
use crate::app::{preview, theme};
use crate::dungeon::Mode;
use crate::edit::{Command, Editor, Worker};
use crate::generate::{Difficulty, MAX_LEVELS, MAX_STOREYS, MIN_SIDE, Recipe, Style};
use crate::grid::{MAX_SIDE, Size};
use crate::random::fresh_seed;

const PREVIEW: Vec2 = vec2(460.0, 260.0);
const STYLES: [(Style, &str); 6] = [
    (Style::Rooms, "Rooms"),
    (Style::Caves, "Caves"),
    (Style::Maze, "Maze"),
    (Style::Country, "Country"),
    (Style::Keep, "Keep"),
    (Style::Crypt, "Crypt"),
];
const DIFFICULTIES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];

#[derive(Clone, Copy, PartialEq)]
struct Parameters {
    style: Style,
    mode: Mode,
    difficulty: Difficulty,
    seed: u64,
    fills_selection: bool,
    sides: [i32; 2],
    storeys: u8,
    has_puzzle: bool,
    levels: u8,
}

impl Parameters {
    fn recipe(self) -> Recipe {
        let recipe = Recipe::new(self.style, self.seed).with_storeys(self.storeys);
        let recipe = if self.has_puzzle { recipe.with_puzzle() } else { recipe };
        recipe.for_game(self.mode, self.difficulty)
    }

    fn command(self) -> Option<Command> {
        if self.fills_selection {
            return Some(Command::Generate(Recipe::new(self.style, self.seed)));
        }
        Some(Command::GenerateMap(self.recipe(), Size::new(self.sides[0], self.sides[1]).ok()?))
    }

    /// Whether it makes new files, and leaves the open dungeon as it is.
    fn writes_levels(self) -> bool {
        !self.fills_selection && self.mode == Mode::Walk && self.has_puzzle && self.levels > 1
    }

    fn save_levels(self, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
        self.recipe().save_levels(Size::new(self.sides[0], self.sides[1])?, self.levels, path)?;
        Ok(())
    }
}

struct GenerateDialog {
    params: Parameters,
    previewed: Option<Parameters>,
    previewer: Worker<Parameters, (Parameters, TextureHandle)>,
    /// Asks where the first of several levels goes.
    picker: Option<Picker>,
    /// How often a file has been picked, and the last one with what it is to get.
    picked: Option<(u32, PathBuf, Parameters)>,
    /// That level's file once all are written, or why they weren't.
    saved: Background<u32, Result<PathBuf, String>>,
}

pub fn open(cx: &mut EditorContext) {
    let (editor, renderer) = (cx.editor(), cx.screen.dialogs.renderer.clone());
    let (dungeon, selection) = (editor.dungeon().clone(), editor.selection().clone());
    let size = dungeon.grid().size();
    let sides = [size.width(), size.height()].map(|side| side.max(MIN_SIDE));
    let is_defense = dungeon.mode() == Mode::Defense;
    let params = Parameters {
        style: if is_defense { Style::Country } else { Style::Rooms },
        mode: dungeon.mode(),
        difficulty: Difficulty::default(),
        seed: fresh_seed(),
        fills_selection: !selection.is_empty(),
        sides,
        storeys: 1,
        has_puzzle: true,
        levels: 1,
    };
    let (ctx, waker) = (cx.egui.clone(), cx.egui.clone());
    // The preview is the real command, run on a copy. A refusal is reported later.
    let draw = move |params: Parameters| {
        let mut copy = Editor::new(dungeon.clone());
        for command in [Command::Select(selection.clone())].into_iter().chain(params.command()) {
            let _ = copy.run(command);
        }
        let area = copy.selection().bounds().unwrap_or(copy.dungeon().grid().area());
        (params, renderer.draw(&ctx, copy.dungeon(), area, PREVIEW))
    };
    let previewer = Worker::new(draw, move || waker.request_repaint());
    let dialog = GenerateDialog {
        params,
        previewed: None,
        previewer,
        picker: None,
        picked: None,
        saved: Background::default(),
    };
    super::open(cx, "Generate a dungeon", dialog);
}

impl GenerateDialog {
    fn show_levels_footer(&mut self, ui: &mut Ui, folder: &Path, commands: &mut Vec<UiCommand>) {
        ui.weak("Each level gets a new file. This dungeon stays as it is.");
        if let Some((count, path, params)) = self.picked.clone() {
            let save =
                move || params.save_levels(&path).map(|()| path).map_err(|it| it.to_string());
            self.saved.follow(ui.ctx(), count, save);
        }
        match self.saved.current() {
            Some(Ok(path)) => {
                commands.push(UiCommand::OpenGenerated(path.clone()));
                ui.close();
            }
            Some(Err(error)) => form::error_card(ui, error.clone()),
            None if self.saved.is_running() => _ = ui.label("Generating the levels…"),
            None => {}
        }
        ui.add_space(8.0);
        form::from_right(ui, |ui| {
            ui.spacing_mut().button_padding = theme::ANSWER_PADDING;
            if ui.button("Cancel").clicked() {
                ui.close();
            }
            if ui.add(theme::primary_button("Generate…")).clicked() {
                let picker = Picker::for_writing("The first level", folder, "adventure", &["ron"]);
                self.picker = Some(picker);
            }
        });
    }
}

impl Dialog for GenerateDialog {
    fn show_child(&mut self, ctx: &Context) -> bool {
        let Some(picked) = self.picker.as_mut().map(|it| it.show(ctx)) else { return false };
        if let Some(Picked::File(path)) = &picked {
            let count = self.picked.as_ref().map_or(0, |(count, ..)| *count);
            self.picked = Some((count + 1, path.clone(), self.params));
        }
        self.picker.take_if(|_| picked.is_some());
        true
    }

    fn show(&mut self, ui: &mut Ui, editor: &Editor, commands: &mut Vec<UiCommand>) {
        ui.set_width(PREVIEW.x);
        self.previewer.collect();
        let (shown, texture) = self.previewer.answer().map(|it| (it.0, &it.1)).unzip();
        let remark = (shown != Some(self.params)).then_some("Drawing…");
        preview::show(ui, texture, remark, PREVIEW, Sense::hover());
        ui.add_space(4.0);

        let Parameters {
            style,
            mode,
            difficulty,
            seed,
            fills_selection,
            sides,
            storeys,
            has_puzzle,
            levels,
        } = &mut self.params;
        let before = *style;
        form::set_choice(ui, "Style", style, &STYLES);
        if *style != before {
            *storeys = style.storeys();
        }
        form::row(ui, "Seed", |ui| {
            form::name(&ui.add_sized([80.0, 22.0], DragValue::new(seed)), "Seed");
            if ui.button((icon::DICE_FIVE, "Reroll")).clicked() {
                *seed = fresh_seed();
            }
        });
        if !editor.selection().is_empty() {
            let places = [(true, "The selection"), (false, "The whole map")];
            form::set_choice(ui, "Fill", fills_selection, &places);
        }
        if *fills_selection {
            ui.weak("It replaces what is selected, and joins the floor that it touches.");
            if style.has_storeys() {
                ui.weak("A selection gets rooms. Fill the whole map for a building with storeys.");
            }
        } else {
            *mode = form::mode_row(ui, *mode).unwrap_or(*mode);
            if *mode == Mode::Quest {
                form::set_choice(ui, "Danger", difficulty, &DIFFICULTIES);
            }
            form::row(ui, "Size", |ui| {
                for (side, suffix) in sides.iter_mut().zip([" wide", " high"]) {
                    let field = DragValue::new(side).range(MIN_SIDE..=MAX_SIDE).suffix(suffix);
                    ui.add_sized([80.0, 22.0], field);
                }
            });
            if style.has_storeys() {
                form::row(ui, "Storeys", |ui| {
                    let field = DragValue::new(storeys).range(1..=MAX_STOREYS).speed(0.05);
                    form::name(&ui.add_sized([80.0, 22.0], field), "Storeys");
                });
            }
            if *mode == Mode::Walk {
                form::row(ui, "Add", |ui| {
                    ui.checkbox(has_puzzle, "Goal and puzzle");
                    let suffix = if *levels == 1 { " level" } else { " levels" };
                    let field = DragValue::new(levels).range(1..=MAX_LEVELS).speed(0.05);
                    form::name(&ui.add_enabled(*has_puzzle, field.suffix(suffix)), "Levels");
                });
            }
        }
        if self.previewed.replace(self.params) != Some(self.params) {
            self.previewer.ask(self.params);
            ui.ctx().request_repaint();
        }
        if self.params.writes_levels() {
            return self.show_levels_footer(ui, editor.dungeon().folder(), commands);
        }
        if !self.params.fills_selection {
            let game = match self.params.mode {
                Mode::Defense => ", its waves",
                Mode::Quest => ", its quest",
                _ => "",
            };
            ui.weak(format!(
                "It replaces the map, its routes{game}, its rules and its notes. Undo brings them back."
            ));
        }
        if footer(ui, "Generate", true) {
            commands.extend(self.params.command().map(UiCommand::Run));
            let fit = UiCommand::Action(actions::FIT);
            commands.extend((!self.params.fills_selection).then_some(fit));
        }
    }
}
