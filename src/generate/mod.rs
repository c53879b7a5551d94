//! Random dungeons. A style lays out a plan of floors and openings; the plan is joined up, built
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

mod casting;
mod caves;
mod country;
mod draft;
mod furnish;
mod landscape;
mod layer;
mod link;
mod masonry;
mod maze;
mod plan;
mod rooms;
mod set_piece;
mod setting;
mod surroundings;
mod theme;
mod tour;

use crate::catalog::GameError;
use crate::dungeon::{Dungeon, Mode};
use crate::grid::{Area, Cell, Grid, Size, Trait};
use crate::random::Random;

pub use crate::dungeon::plugin::Difficulty;

#[doc(hidden)]
pub use crate::game::quest::plugin::stock;

use draft::Draft;
use plan::Plan;
use setting::{LORE, Setting};
use surroundings::Surroundings;
use tour::Tour;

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

    fn lay_out(self, plan: &mut Plan, random: &mut Random) {
        match self {
            Self::Rooms => rooms::lay_out(plan, random),
            Self::Caves => caves::lay_out(plan, random),
            Self::Maze => maze::lay_out(plan, random),
            Self::Country => country::lay_out(plan, random),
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

    /// This place as a map for tower defense, with waves that the bot can beat.
    #[must_use]
    pub fn for_defense(self) -> Self {
        Self { mode: Mode::Defense, ..self }
    }

    /// This place as a whole quest, which has no route.
    #[must_use]
    pub fn for_quest(self, difficulty: Difficulty) -> Self {
        Self { mode: Mode::Quest, difficulty, ..self }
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
        let plan = Plan::new(setting, size.area(), size.area().cells());
        self.build(&mut dungeon, plan, &Surroundings::default(), &mut random);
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
        let mut plan = Plan::new(setting, bounds, cells);
        let surroundings = Surroundings::clear_site(dungeon, &mut plan);
        self.build(dungeon, plan, &surroundings, &mut random);
    }

    fn begin(&self) -> (&'static Setting, Random) {
        let mut random = Random::with_stream(self.seed, self.style as u64);
        (Setting::pick(self.style, &mut random), random)
    }

    fn build(
        &self,
        dungeon: &mut Dungeon,
        mut plan: Plan,
        surroundings: &Surroundings,
        random: &mut Random,
    ) {
        self.style.lay_out(&mut plan, random);
        surroundings.anchor(&mut plan);
        link::join_all(&mut plan);
        let needs_start = dungeon.grid().find(Trait::Start).next().is_none();
        let tour = Tour::through(&mut plan, needs_start);
        let casting = casting::cast_rooms(&mut plan, &tour, random);

        let mut draft = Draft::new(plan.bounds());
        masonry::build(&plan, &mut draft);
        surroundings.restore(&mut draft);
        tour.mark(&mut draft);
        for role in &casting {
            furnish::furnish_room(role, &mut plan, &mut draft, random);
        }
        furnish::furnish_open_ground(&mut plan, &mut draft, random);
        draft.commit(plan.site(), dungeon.grid_mut());
        if dungeon.routes().is_empty() {
            dungeon.routes_mut().extend(tour.into_route());
        }
    }
}

#[cfg(test)]
mod tests;
