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
mod crypt;
mod furnishing;
mod keep;
mod labels;
mod landscape;
mod layout;
mod levels;
mod main_path;
mod maze;
mod puzzle;
mod room;
mod room_specs;
mod rooms;
mod set_piece;
mod setting;
mod shell;
mod stairs;
mod surroundings;
mod texts;
mod theme;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::catalog::GameError;
use crate::dungeon::{Dungeon, Mode};
use crate::grid::{Area, Cell, Grid, Size, SizeError, Trait};
use crate::random::Random;

pub use crate::dungeon::plugin::Difficulty;
pub use levels::MAX_LEVELS;

use canvas::Canvas;
use layout::Layout;
use main_path::MainPath;
use setting::{LORE, Setting};
use surroundings::Surroundings;
use texts::Texts;

/// The fewest cells that a generated map has along either side.
pub const MIN_SIDE: i32 = 10;

/// The most storeys that a generated map has.
pub const MAX_STOREYS: u8 = 16;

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
    /// A castle or a manor in its grounds, with storeys above them.
    Keep,
    /// A chapel in its graveyard, with storeys below it.
    Crypt,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] =
        &[Self::Rooms, Self::Caves, Self::Maze, Self::Country, Self::Keep, Self::Crypt];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rooms => "rooms",
            Self::Caves => "caves",
            Self::Maze => "maze",
            Self::Country => "country",
            Self::Keep => "keep",
            Self::Crypt => "crypt",
        }
    }

    /// How many storeys it has, unless [`Recipe::with_storeys`] says otherwise.
    pub fn storeys(self) -> u8 {
        match self {
            Self::Keep => 4,
            Self::Crypt => 3,
            _ => 1,
        }
    }

    /// Whether it can have more than one storey.
    pub fn has_storeys(self) -> bool {
        self.storeys() > 1
    }

    fn lay_out(self, layout: &mut Layout, random: &mut Random) {
        match self {
            Self::Rooms => rooms::lay_out(layout, random),
            Self::Caves => caves::lay_out(layout, random),
            Self::Maze => maze::lay_out(layout, random),
            Self::Country => country::lay_out(layout, random),
            Self::Keep => keep::lay_out(layout, random),
            Self::Crypt => crypt::lay_out(layout, random),
        }
    }
}

/// A size, or a number of storeys, that can't be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct TooSmall(Shortage);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Shortage {
    #[error("a generated map needs at least {MIN_SIDE}×{MIN_SIDE} cells, and {0} is smaller")]
    BelowMinimum(Size),
    #[error("this seed leaves the game too little room in {0} cells: {1}")]
    ForGame(Size, GameError),
    #[error("this seed leaves no room for stairs in {0} cells")]
    ForPuzzle(Size),
    #[error("a generated keep or crypt has 1 to {MAX_STOREYS} storeys, and not {0}")]
    Storeys(u8),
    #[error("the style {0} has one storey; a keep or a crypt can have more")]
    OneStorey(&'static str),
    #[error(transparent)]
    TooManyCells(SizeError),
}

/// What to generate. The same recipe always gives the same result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    style: Style,
    seed: u64,
    storeys: u8,
    mode: Mode,
    difficulty: Difficulty,
    has_puzzle: bool,
}

impl Recipe {
    /// The place of `style` that `seed` stands for.
    pub fn new(style: Style, seed: u64) -> Self {
        let storeys = style.storeys();
        let (mode, difficulty) = (Mode::Walk, Difficulty::Normal);
        Self { style, seed, storeys, mode, difficulty, has_puzzle: false }
    }

    /// This place with goals, a puzzle and a way to win, if it is for [`Mode::Walk`].
    #[must_use]
    pub fn with_puzzle(self) -> Self {
        Self { has_puzzle: true, ..self }
    }

    /// This keep or crypt with 1 to [`MAX_STOREYS`] storeys, of which the ground is one.
    /// [`Self::generate`] refuses any other number, and more than one for another style.
    #[must_use]
    pub fn with_storeys(self, storeys: u8) -> Self {
        Self { storeys, ..self }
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

    /// A whole dungeon, with a name, a story, named rooms, a start and a route.
    pub fn generate(&self, size: Size) -> Result<Dungeon, TooSmall> {
        if size.width().min(size.height()) < MIN_SIDE {
            return Err(TooSmall(Shortage::BelowMinimum(size)));
        }
        let mut grid = Grid::new(size);
        grid.set_levels(self.levels().map_err(TooSmall)?)
            .map_err(|cause| TooSmall(Shortage::TooManyCells(cause)))?;
        let (area, mut dungeon) = (grid.area(), Dungeon::new(grid));
        let ((setting, mut random), mut texts) = (self.begin(), Texts::new());
        dungeon.set_name(LORE.name(setting, &mut random));
        dungeon.set_story(texts.story(&setting.stories, &mut random));
        dungeon.set_ambient(setting.ambient);
        let layout = Layout::new(setting, area, area.cells());
        self.build(&mut dungeon, layout, &Surroundings::default(), texts, &mut random);
        if (self.style, self.mode) == (Style::Keep, Mode::Defense) {
            // A keep is attacked from outside.
            dungeon.routes_mut().iter_mut().for_each(|route| route.waypoints.reverse());
        }
        let stocked = dungeon.stock(self.mode, self.difficulty, self.seed);
        stocked.map_err(|cause| TooSmall(Shortage::ForGame(size, cause)))?;
        if self.has_puzzle && self.mode == Mode::Walk {
            self.add_puzzle(&mut dungeon, puzzle::Links::default())?;
        }
        Ok(dungeon)
    }

    fn add_puzzle(&self, dungeon: &mut Dungeon, links: puzzle::Links) -> Result<(), TooSmall> {
        let shortage = Shortage::ForPuzzle(dungeon.grid().size());
        puzzle::add(dungeon, self.style, self.seed, links).ok_or(TooSmall(shortage))
    }

    /// Replaces what is in `cells`, which may have any shape, and joins it to the floor that it
    /// touches. Routes that cross it stay whole. A dungeon with no start or no route gains one.
    ///
    /// Each storey of `cells` is filled by itself, so a keep or a crypt gives only its rooms.
    pub fn fill(&self, dungeon: &mut Dungeon, cells: impl IntoIterator<Item = Cell>) {
        let mut storeys = BTreeMap::<_, Vec<_>>::new();
        for cell in cells.into_iter().filter(|&it| dungeon.grid().contains(it)) {
            storeys.entry(cell.level).or_default().push(cell);
        }
        let style = if self.style == Style::Keep { Style::Rooms } else { self.style };
        let recipe = Self { style, ..self.clone() };
        let (setting, mut random) = recipe.begin();
        for cells in storeys.into_values() {
            recipe.fill_storey(dungeon, cells, setting, &mut random);
        }
    }

    fn fill_storey(
        &self,
        dungeon: &mut Dungeon,
        cells: Vec<Cell>,
        setting: &'static Setting,
        random: &mut Random,
    ) {
        let Some(bounds) = Area::around(cells.iter().copied()) else { return };
        let mut layout = Layout::new(setting, bounds, cells.clone());
        let surroundings = Surroundings::clear_site(dungeon, &mut layout);
        dungeon.remove_room_labels(|cell| layout.in_site(cell));
        let texts = Texts::beside(dungeon);
        self.build(dungeon, layout, &surroundings, texts, random);
        // A wide door on the site's border may have been walled up in part.
        for cell in cells {
            dungeon.grid_mut().take_where(cell, |grid, place, _| grid.lacks_part(place));
        }
    }

    fn levels(&self) -> Result<RangeInclusive<i32>, Shortage> {
        let others = i32::from(self.storeys) - 1;
        match (self.style, self.storeys) {
            (_, 1) => Ok(0..=0),
            (Style::Keep, 2..=MAX_STOREYS) => Ok(0..=others),
            (Style::Crypt, 2..=MAX_STOREYS) => Ok(-others..=0),
            (Style::Keep | Style::Crypt, storeys) => Err(Shortage::Storeys(storeys)),
            (style, _) => Err(Shortage::OneStorey(style.name())),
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
        mut texts: Texts,
        random: &mut Random,
    ) {
        self.style.lay_out(&mut layout, random);
        surroundings.anchor(&mut layout);
        // A style with several storeys joins them itself.
        let bounds = layout.bounds();
        if bounds.storey_count() == 1 {
            connectivity::join_all(&mut layout, bounds);
        }
        let needs_start = dungeon.grid().find(Trait::Start).next().is_none();
        let (main_path, distances) = MainPath::through(&mut layout, needs_start);
        let specs = room_specs::choose(&mut layout, main_path.start, &distances, random);
        let order = labels::walking_order(&specs, &layout, &distances);
        drop(distances);

        let mut canvas = Canvas::new(bounds);
        shell::build(&layout, &mut canvas);
        surroundings.restore(&mut canvas);
        main_path.mark(&mut canvas);
        for spec in &specs {
            furnishing::furnish_room(spec, &mut layout, &mut canvas, &mut texts, random);
        }
        furnishing::furnish_open_ground(&mut layout, &mut canvas, &mut texts, random);
        let label =
            |&place: &usize| labels::label(&specs[place], &layout, &canvas, &mut texts, random);
        dungeon.name_rooms(order.iter().map(label));
        canvas.commit(layout.site(), dungeon.grid_mut());
        shell::bend_walls(&layout, dungeon.grid_mut());
        if dungeon.routes().is_empty() {
            dungeon.routes_mut().extend(main_path.into_route());
        }
    }
}

#[cfg(test)]
mod tests;
