//! Generates the whole map or the selection, and shows the result before it is applied.

use egui::{DragValue, Sense, TextureHandle, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::{Dialog, footer};
use crate::app::editor::ui_command::UiCommand;
use crate::app::editor::{EditorContext, actions, form};
use crate::app::preview;
use crate::dungeon::Mode;
use crate::edit::{Command, Editor, Worker};
use crate::generate::{Difficulty, MAX_STOREYS, MIN_SIDE, Recipe, Style};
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
}

impl Parameters {
    fn command(self) -> Option<Command> {
        let recipe = Recipe::new(self.style, self.seed);
        if self.fills_selection {
            return Some(Command::Generate(recipe));
        }
        let recipe = recipe.with_storeys(self.storeys).for_game(self.mode, self.difficulty);
        Some(Command::GenerateMap(recipe, Size::new(self.sides[0], self.sides[1]).ok()?))
    }
}

struct GenerateDialog {
    params: Parameters,
    previewed: Option<Parameters>,
    previewer: Worker<Parameters, (Parameters, TextureHandle)>,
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
    super::open(cx, "Generate a dungeon", GenerateDialog { params, previewed: None, previewer });
}

impl Dialog for GenerateDialog {
    fn show(&mut self, ui: &mut Ui, editor: &Editor, commands: &mut Vec<UiCommand>) {
        ui.set_width(PREVIEW.x);
        self.previewer.collect();
        let (shown, texture) = self.previewer.answer().map(|it| (it.0, &it.1)).unzip();
        let remark = (shown != Some(self.params)).then_some("Drawing…");
        preview::show(ui, texture, remark, PREVIEW, Sense::hover());
        ui.add_space(4.0);

        let Parameters { style, mode, difficulty, seed, fills_selection, sides, storeys } =
            &mut self.params;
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
            let game = match mode {
                Mode::Defense => ", its waves",
                Mode::Quest => ", its quest",
                _ => "",
            };
            ui.weak(format!(
                "It replaces the map, its routes{game} and its notes. Undo brings them back."
            ));
        }
        if self.previewed.replace(self.params) != Some(self.params) {
            self.previewer.ask(self.params);
            ui.ctx().request_repaint();
        }
        if footer(ui, "Generate", true) {
            commands.extend(self.params.command().map(UiCommand::Run));
            let fit = UiCommand::Action(actions::FIT);
            commands.extend((!self.params.fills_selection).then_some(fit));
        }
    }
}
