//! The Game tab, and the list of what each game adds to the editor. A game that is not in the list
//! is edited with the common panels alone.

use egui::Ui;
use egui_phosphor::regular as icon;

use super::playtest::{Playtests, Scaler, Tester};
use super::{PanelContext, defense, form, quest};
use crate::app::editor::overlay::Marks;
use crate::dungeon::Mode;
use crate::edit::{Command, DetailEdit, Editor};
use crate::grid::{Cell, Element, Place};

const GAMES: &[(Mode, GamePanels)] =
    &[(Mode::Defense, defense::PANELS), (Mode::Quest, quest::PANELS)];

/// The title of the last page, which a game has if it has a tester.
pub const PLAYTEST: &str = "Playtest";

/// Draws a page. The number is the selected stage of the game, such as a wave.
type ShowPage = fn(&mut Ui, &mut PanelContext, &mut usize);

/// What one game adds to the editor.
pub struct GamePanels {
    /// Drawn above the pages.
    pub header: fn(&mut Ui, &mut PanelContext),
    pub pages: &'static [(&'static str, ShowPage)],
    pub tester: Option<Tester>,
    pub scaler: Option<Scaler>,
    /// The page that a click on a stage in a playtest's report leads to.
    pub stage_page: &'static str,
    pub inspect_cell: fn(&mut Ui, &mut PanelContext, Cell),
    pub inspect_element: fn(&mut Ui, &mut PanelContext, Place, &Element),
    /// Adds marks to the map, given the page on view. It is called whatever the dungeon's game.
    pub mark: fn(&mut Marks, &Editor, Option<&str>),
}

impl GamePanels {
    pub const NONE: Self = Self {
        header: |_, _| (),
        pages: &[],
        tester: None,
        scaler: None,
        stage_page: PLAYTEST,
        inspect_cell: |_, _, _| (),
        inspect_element: |_, _, _, _| (),
        mark: |_, _, _| (),
    };

    /// Those of the game that the dungeon is for.
    pub fn of(editor: &Editor) -> &'static Self {
        let listed = GAMES.iter().find(|(mode, _)| *mode == editor.dungeon().mode());
        listed.map_or(&Self::NONE, |(_, panels)| panels)
    }

    fn titles(&self) -> impl Iterator<Item = &'static str> {
        self.pages.iter().map(|&(title, _)| title).chain(self.tester.map(|_| PLAYTEST))
    }
}

#[derive(Default)]
pub(super) struct GameTab {
    page: &'static str,
    stage: usize,
    pub playtests: Playtests,
}

impl GameTab {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let game = GamePanels::of(cx.editor);
        mode_row(ui, cx);
        (game.header)(ui, cx);
        let Some(page) = self.page(game) else {
            let text = "Choose Defense or Quest to design a game here, and to let a bot test it.";
            return form::empty_state(ui, icon::SWORD, text);
        };
        ui.separator();
        let titles = Vec::from_iter(game.titles().map(|title| (title, title)));
        self.page = form::choice(ui, page, &titles).unwrap_or(page);
        if let Some((_, show)) = game.pages.iter().find(|(title, _)| *title == self.page) {
            show(ui, cx, &mut self.stage);
        } else if let Some(stage) =
            game.tester.and_then(|it| self.playtests.show(ui, cx, it, game.scaler))
        {
            (self.page, self.stage) = (game.stage_page, stage);
        }
    }

    /// Adds what belongs on the map. `is_shown` is whether this tab is on view.
    pub fn mark(&self, marks: &mut Marks, editor: &Editor, is_shown: bool) {
        let page = self.page(GamePanels::of(editor)).filter(|_| is_shown);
        GAMES.iter().for_each(|(_, game)| (game.mark)(marks, editor, page));
        if page == Some(PLAYTEST) {
            self.playtests.mark(marks);
        }
    }

    /// The selected page, or the first if `game` has none of that title.
    fn page(&self, game: &GamePanels) -> Option<&'static str> {
        game.titles().find(|&title| title == self.page).or(game.titles().next())
    }
}

pub(super) fn mode_row(ui: &mut Ui, cx: &mut PanelContext) {
    if let Some(mode) = form::mode_row(ui, cx.editor.dungeon().mode()) {
        cx.run(Command::Details(DetailEdit::Mode(mode)));
    }
}
