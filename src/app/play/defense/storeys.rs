//! Which storeys are shown, so that the player can watch and build on any.

use std::ops::RangeInclusive;

use egui::{Align2, Ui};
use egui_phosphor::regular as icon;

use super::DefenseScreen;
use crate::app::play::{hud, layout};
use crate::app::theme;
use crate::dungeon::Dungeon;
use crate::game::defense::Defense;
use crate::grid::{Cell, Grid, Trait};
use crate::render::Stage;
use crate::world::Climb;

/// The first view shows at least this percentage of what the best would show of the mobs' ways.
const LEAST_SHOWN: usize = 70;

/// How much of a building is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cutaway {
    /// Without the storeys above this one, and its own roofs.
    UpTo(i32),
    Whole,
}

impl Cutaway {
    /// The highest view in which most of the mobs' ways are in the open.
    pub fn best_for(game: &Defense) -> Self {
        let (grid, ways) = (game.dungeon().grid(), game.ways());
        let cells = ways.iter().flat_map(|way| &way.cells);
        let shown = |view: Self| cells.clone().filter(|&&cell| view.shows(grid, cell)).count();
        let views = Self::all(grid);
        let most = views.iter().map(|&view| shown(view)).max().unwrap_or(0);
        let best = views.into_iter().rfind(|&view| 100 * shown(view) >= LEAST_SHOWN * most);
        best.unwrap_or(Self::Whole)
    }

    /// The views of `grid` that differ, from the lowest.
    pub fn all(grid: &Grid) -> Vec<Self> {
        let (lowest, highest) = grid.levels().into_inner();
        let has_roof = grid.blocks_on(highest).any(|(_, block)| block.holds(Trait::Roof));
        (lowest..highest + i32::from(has_roof)).map(Self::UpTo).chain([Self::Whole]).collect()
    }

    pub fn levels(self, grid: &Grid) -> RangeInclusive<i32> {
        match self {
            Self::UpTo(level) => *grid.levels().start()..=level,
            Self::Whole => grid.levels(),
        }
    }

    /// Whether `cell` is drawn, with no floor or roof over it.
    pub fn shows(self, grid: &Grid, cell: Cell) -> bool {
        let top = *self.levels(grid).end();
        let mut ceilings = cell.level..top + i32::from(self == Self::Whole);
        cell.level <= top && ceilings.all(|level| grid.is_open_above(cell.on(level)))
    }

    /// The highest floor that is drawn in the column and row of `cell`, if there is one.
    pub fn top_floor(self, grid: &Grid, cell: Cell) -> Option<Cell> {
        grid.floors(cell).rfind(|floor| self.levels(grid).contains(&floor.level))
    }

    pub fn stage(self, dungeon: &Dungeon) -> Stage<'_> {
        match self {
            Self::UpTo(level) => Stage::new(dungeon).up_to(level),
            Self::Whole => Stage::new(dungeon),
        }
    }

    fn name(self) -> String {
        match self {
            Self::Whole => "All".to_owned(),
            Self::UpTo(level) => level.to_string(),
        }
    }
}

impl DefenseScreen {
    /// The buttons that change the cutaway, on a map that has more than one.
    pub(super) fn storey_controls(&mut self, ui: &Ui) {
        let (views, last) = (&self.cutaways, self.cutaways.len() - 1);
        let Some(mut index) = views.iter().position(|&it| it == self.cutaway && last > 0) else {
            return;
        };
        // In a replay, the keys move through time.
        let has_keys = !self.session.is_watching();
        // Under the other controls, they are clear of the cards.
        let (anchor, clearance) = match hud::panel_rect(ui, "controls") {
            Some(above) if !layout::is_narrow(ui) => (Align2::RIGHT_TOP, above.height() + 4.0),
            _ => (hud::free_side(ui), 0.0),
        };
        hud::panel_past(ui, anchor, clearance, "storeys", |ui| {
            for (key, way) in hud::CLIMBS {
                let (symbol, name, next) = match way {
                    Climb::Up => (icon::CARET_UP, "Show a storey more", last.min(index + 1)),
                    Climb::Down => {
                        (icon::CARET_DOWN, "Show a storey less", index.saturating_sub(1))
                    }
                };
                let is_asked = match has_keys {
                    true => hud::keyed_icon(ui, symbol, name, key, false),
                    false => hud::icon_button(ui, symbol, name, false).clicked(),
                };
                if is_asked {
                    index = next;
                }
                if way == Climb::Up {
                    let label = egui::Label::new(theme::title(self.cutaway.name(), 15.0));
                    ui.add_sized([layout::target(ui, 28.0), 20.0], label)
                        .on_hover_text("The highest storey that is shown");
                }
            }
        });
        if views[index] != std::mem::replace(&mut self.cutaway, views[index]) {
            let cursor = self.selection.cursor.filter(|_| self.selection.is_by_keys);
            cursor.into_iter().for_each(|cell| self.move_cursor_to(cell));
        }
    }

    /// Changes the cutaway, if it hides `cell`.
    pub(super) fn uncover(&mut self, cell: Cell) {
        let grid = self.session.game().dungeon().grid();
        let mut views = [self.cutaway].into_iter().chain(self.cutaways.iter().rev().copied());
        self.cutaway = views.find(|it| it.shows(grid, cell)).unwrap_or(self.cutaway);
    }
}
