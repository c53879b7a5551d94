//! Random dungeons. A style makes a layout of floors and openings, which is then connected, built
//! and furnished from the themes in `assets/generator`. Uses `random`, `grid`, `catalog`, `path`
//! and `dungeon`.
//!
//! ```
//! use undercroft::generate::{Recipe, Style};
//! use undercroft::grid::Size;
//!
//! let dungeon = Recipe::new(Style::Caves, 7).generate(Size::new(40, 30)?)?;
//! assert_eq!(dungeon.routes().len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod caves;
mod connectivity;
mod country;
mod furnishing;
mod landscape;
mod layout;
mod main_path;
mod maze;
mod room_specs;
mod rooms;
mod set_piece;
mod setting;
mod shell;
mod surroundings;
mod theme;

use crate::catalog::GameError;
use crate::dungeon::{Dungeon, Mode};
use crate::grid::{Area, Cell, Grid, Size, Trait};
use crate::random::Random;

pub use crate::dungeon::plugin::Difficulty;

use canvas::Canvas;
use layout::Layout;
use main_path::MainPath;
use setting::{LORE, Setting};
use surroundings::Surroundings;

/// The fewest cells that a generated map has along either side.
pub const MIN_SIDE: i32 = 10;

/// A sort of place to generate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Furnished rooms, joined by corridors.
    #[default]
    Rooms,
    /// Caverns, tunnels and pools.
    Caves,
    /// A maze of thin walls, with courts in it.
    Maze,
    /// Meadows, woods and ponds, crossed by a road.
    Country,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = &[Self::Rooms, Self::Caves, Self::Maze, Self::Country];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rooms => "rooms",
            Self::Caves => "caves",
            Self::Maze => "maze",
            Self::Country => "country",
        }
    }

    fn lay_out(self, layout: &mut Layout, random: &mut Random) {
        match self {
            Self::Rooms => rooms::lay_out(layout, random),
            Self::Caves => caves::lay_out(layout, random),
            Self::Maze => maze::lay_out(layout, random),
            Self::Country => country::lay_out(layout, random),
        }
    }
}

/// A size too small to generate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct TooSmall(Shortage);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Shortage {
    #[error("a generated map needs at least {MIN_SIDE}×{MIN_SIDE} cells, and {0} is smaller")]
    BelowMinimum(Size),
    #[error("this seed leaves the game too little room in {0} cells: {1}")]
    ForGame(Size, GameError),
}

/// What to generate. The same recipe always gives the same result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    style: Style,
    seed: u64,
    mode: Mode,
    difficulty: Difficulty,
}

impl Recipe {
    /// The place of `style` that `seed` stands for.
    pub fn new(style: Style, seed: u64) -> Self {
        Self { style, seed, mode: Mode::Walk, difficulty: Difficulty::Normal }
    }

    /// This place as a map for [`Mode::Defense`], which the bot can win.
    #[must_use]
    pub fn for_defense(self) -> Self {
        Self { mode: Mode::Defense, ..self }
    }

    /// This place stocked for [`Mode::Quest`], with no route.
    #[must_use]
    pub fn for_quest(self, difficulty: Difficulty) -> Self {
        Self { mode: Mode::Quest, difficulty, ..self }
    }

    /// This place for any game, which need not have a use for `difficulty`.
    pub(crate) fn for_game(self, mode: Mode, difficulty: Difficulty) -> Self {
        Self { mode, difficulty, ..self }
    }

    /// A whole dungeon, with a name, a story, a start and a route.
    pub fn generate(&self, size: Size) -> Result<Dungeon, TooSmall> {
        if size.width().min(size.height()) < MIN_SIDE {
            return Err(TooSmall(Shortage::BelowMinimum(size)));
        }
        let mut dungeon = Dungeon::new(Grid::new(size));
        let (setting, mut random) = self.begin();
        dungeon.set_name(LORE.name(setting, &mut random));
        dungeon.set_story(random.pick(&setting.stories).cloned().unwrap_or_default());
        dungeon.set_ambient(setting.ambient);
        let layout = Layout::new(setting, size.area(), size.area().cells());
        self.build(&mut dungeon, layout, &Surroundings::default(), &mut random);
        let stocked = dungeon.stock(self.mode, self.difficulty, self.seed);
        stocked.map_err(|cause| TooSmall(Shortage::ForGame(size, cause)))?;
        Ok(dungeon)
    }

    /// Replaces what is in `cells`, which may have any shape, and joins it to the floor that it
    /// touches. Routes that cross it stay whole. A dungeon with no start or no route gains one.
    pub fn fill(&self, dungeon: &mut Dungeon, cells: impl IntoIterator<Item = Cell>) {
        let cells: Vec<_> = cells.into_iter().filter(|&it| dungeon.grid().contains(it)).collect();
        let Some(bounds) = Area::around(cells.iter().copied()) else { return };
        let (setting, mut random) = self.begin();
        let mut layout = Layout::new(setting, bounds, cells.clone());
        let surroundings = Surroundings::clear_site(dungeon, &mut layout);
        self.build(dungeon, layout, &surroundings, &mut random);
        // A wide door on the site's border may have been walled up in part.
        for cell in cells {
            dungeon.grid_mut().take_where(cell, |grid, place, _| grid.lacks_part(place));
        }
    }

    fn begin(&self) -> (&'static Setting, Random) {
        let mut random = Random::with_stream(self.seed, self.style as u64);
        (Setting::pick(self.style, &mut random), random)
    }

    fn build(
        &self,
        dungeon: &mut Dungeon,
        mut layout: Layout,
        surroundings: &Surroundings,
        random: &mut Random,
    ) {
        self.style.lay_out(&mut layout, random);
        surroundings.anchor(&mut layout);
        connectivity::join_all(&mut layout);
        let needs_start = dungeon.grid().find(Trait::Start).next().is_none();
        let (main_path, distances) = MainPath::through(&mut layout, needs_start);
        let specs = room_specs::choose(&mut layout, main_path.start, distances, random);

        let mut canvas = Canvas::new(layout.bounds());
        shell::build(&layout, &mut canvas);
        surroundings.restore(&mut canvas);
        main_path.mark(&mut canvas);
        for spec in &specs {
            furnishing::furnish_room(spec, &mut layout, &mut canvas, random);
        }
        furnishing::furnish_open_ground(&mut layout, &mut canvas, random);
        canvas.commit(layout.site(), dungeon.grid_mut());
        if dungeon.routes().is_empty() {
            dungeon.routes_mut().extend(main_path.into_route());
        }
    }
}

#[cfg(test)]
mod tests;
