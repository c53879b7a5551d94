//! What to draw, as plain data: a dungeon, and the figures, marks and lights of one moment.

use std::borrow::Cow;
use std::f32::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use super::{Point, Pose, Still};
use crate::catalog::{AnimationClip, ClipTime, Facing};
use crate::dungeon::{CellSize, Contours, Dungeon};
use crate::grid::{Area, Cell, Colour, Direction, Kind, LEVELS, Light, Zone};
use crate::sight::{Discovery, Visibility};

/// Everything in one frame.
#[derive(Clone)]
pub struct Stage<'a> {
    pub(super) dungeon: &'a Dungeon,
    pub(super) style: Style,
    pub(super) discovery: Option<&'a Discovery>,
    pub(super) region: Option<Area>,
    /// The highest storey that is drawn.
    pub(super) top_level: Option<i32>,
    /// The cells that nothing may hide.
    pub(super) revealed: Vec<Cell>,
    pub(super) figures: Vec<Figure>,
    pub(super) marks: Vec<(Mark, Colour)>,
    pub(super) dynamic_lights: Vec<(Point, Light)>,
    pub(super) seconds: f32,
    /// Whether `seconds` stays 0, so that water needs only its first frame baked.
    pub(super) is_timeless: bool,
    /// The one frame that every picture shows, for a tileset.
    pub(super) still: Option<Still<'a>>,
}

impl<'a> Stage<'a> {
    /// `dungeon` by itself, in the default style.
    pub fn new(dungeon: &'a Dungeon) -> Self {
        Self {
            dungeon,
            style: Style::default(),
            discovery: None,
            region: None,
            top_level: None,
            revealed: Vec::new(),
            figures: Vec::new(),
            marks: Vec::new(),
            dynamic_lights: Vec::new(),
            seconds: 0.0,
            is_timeless: false,
            still: None,
        }
    }

    /// Draws it in `style`.
    #[must_use]
    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Leaves out what hasn't been seen, and dims what is out of view.
    #[must_use]
    pub fn discovered(self, discovery: &'a Discovery) -> Self {
        Self { discovery: Some(discovery), ..self }
    }

    /// Cuts away the storeys above `level`, and its own roofs. Those below it are dimmed, and keep their walls whole.
    #[must_use]
    pub fn up_to(self, level: i32) -> Self {
        Self { top_level: Some(level), ..self }
    }

    /// Cuts away the storeys and roofs that would hide `cell`, room by room. It may be given several:
    /// give both ends of a step. Of two cells where one would be cut away for the other, the upper one is shown.
    #[must_use]
    pub fn revealing(mut self, cell: Cell) -> Self {
        self.revealed.push(cell);
        self
    }

    /// Moves flames, water and looping clips to where they are after this many seconds.
    #[must_use]
    pub fn at_time(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    /// Adds something that isn't on the grid.
    pub fn add_figure(&mut self, figure: Figure) {
        self.figures.push(figure);
    }

    #[cfg(all(test, feature = "app"))]
    pub(crate) fn figures(&self) -> &[Figure] {
        &self.figures
    }

    pub(crate) fn cell_size(&self) -> CellSize {
        self.dungeon.cell_size()
    }

    pub(super) fn is_in_region(&self, cell: Cell) -> bool {
        self.region.is_none_or(|region| region.contains(cell.on(region.min().level)))
    }

    /// The level of the storey in hand: the one that it is cut off above, or that of the first cell revealed.
    pub(super) fn level_in_hand(&self) -> Option<i32> {
        let level = self.top_level.or(self.revealed.first().map(|cell| cell.level))?;
        Some(level.clamp(*LEVELS.start(), *LEVELS.end()))
    }

    pub(super) fn contours(&self) -> Contours<'a> {
        self.dungeon.contours().repeating(self.style.period)
    }

    pub(super) fn is_seen(&self, cell: Cell) -> bool {
        self.discovery.is_none_or(|discovery| discovery.at(cell) != Visibility::Unseen)
    }

    /// Draws `mark` over the world, and over earlier marks.
    pub fn add_mark(&mut self, mark: Mark, colour: Colour) {
        self.marks.push((mark, colour));
    }

    /// Adds a light that isn't on the grid. Walls stop it like any other.
    pub fn add_light(&mut self, at: Point, light: Light) {
        self.dynamic_lights.push((at, light));
    }
}

/// How a dungeon is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Style {
    /// Torch light and shadow, or else even light.
    pub lighting: bool,
    /// Lines between the cells.
    pub grid: bool,
    /// Which walls are drawn low.
    pub cutaway: Cutaway,
    /// Shows what only the designer should see: markers, secret doors and locks.
    pub markers: bool,
    /// Darkens the corners of the picture.
    pub vignette: bool,
    /// Leaves the background clear.
    pub transparent: bool,
    pub(super) hidden_zones: [bool; 7],
    /// Shows the layers that only mark collision, as Tiled does.
    #[serde(skip)]
    pub(crate) collision: bool,
    /// Leaves out the posts and footings that tie a wall to its surroundings.
    #[serde(skip)]
    pub(super) isolated: bool,
    /// For a map that repeats to the east after this many cells: makes its random looks repeat too.
    #[serde(skip)]
    pub(crate) period: Option<i32>,
}

impl Style {
    /// For one element by itself, in even light on a clear background.
    pub(super) fn isolated(cutaway: Cutaway, markers: bool) -> Self {
        let (lighting, transparent) = (false, true);
        Self { lighting, cutaway, markers, transparent, isolated: true, ..Self::default() }
    }

    /// Whether what is in `zone` is drawn.
    pub fn shows(&self, zone: Zone) -> bool {
        !self.hidden_zones[zone as usize]
    }

    /// Shows or hides what is in `zone`.
    pub fn set_shown(&mut self, zone: Zone, shown: bool) {
        self.hidden_zones[zone as usize] = !shown;
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            lighting: true,
            grid: false,
            cutaway: Cutaway::Near,
            markers: false,
            vignette: false,
            transparent: false,
            hidden_zones: [false; 7],
            collision: false,
            isolated: false,
            period: None,
        }
    }
}

/// Which walls are drawn low, so that what is behind them shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cutaway {
    /// Those that would hide a floor.
    #[default]
    Near,
    /// None.
    None,
    /// All.
    All,
}

/// Something that moves freely over the grid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    /// What it looks like.
    pub kind: Kind,
    /// Where its feet are.
    pub at: Point,
    /// The way it faces.
    pub facing: Direction,
    /// How it stands. A picture shows the clip that is likest, unless it is [playing](Self::playing) one.
    pub pose: Pose,
    /// How far above its feet and its shadow it is drawn, in units.
    pub lift: f32,
    /// A colour to wash it with, and how much, from 0 to 1.
    pub tint: Option<(Colour, f32)>,
    /// Whether it shows faintly through walls and furniture.
    pub shows_through: bool,
    /// The way it faces more exactly, for a picture that has eight facings.
    pub heading: Option<Facing>,
    pub(crate) playing: Option<Playing>,
    /// The part of `lift` that only acts out its clip, which a picture with that clip needs none of.
    pub(crate) bob: f32,
}

/// A moment of one of a figure's clips.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Playing {
    pub state: Cow<'static, str>,
    pub time: ClipTime,
}

impl Figure {
    /// A figure at rest.
    pub fn new(kind: Kind, at: Point, facing: Direction) -> Self {
        let (pose, lift, tint, shows_through, heading, playing, bob) = Default::default();
        Self { kind, at, facing, pose, lift, tint, shows_through, heading, playing, bob }
    }

    /// This figure with the pose and the bob that it has `phase` of the way through a walk cycle,
    /// from 0 to 1. One cycle suits one cell: see [`super::Renderer::walking_point`].
    #[must_use]
    pub fn walking(self, phase: f32) -> Self {
        let poses = [Pose::StepLeft, Pose::Rest, Pose::StepRight, Pose::Rest];
        let lift = (phase * TAU - PI / 4.0).sin().abs() * 1.5;
        let mut figure = Self { pose: poses[(phase * 4.0) as usize % 4], lift, bob: lift, ..self };
        figure.play(AnimationClip::WALK, ClipTime::Share(phase.rem_euclid(1.0)));
        figure
    }

    /// This figure at `time` in its clip for `state`, which is one of [`AnimationClip`]'s or a name
    /// of your own. A picture that lacks the clip stays at rest. A built-in model takes the pose for
    /// walking, striking, dying or standing open.
    ///
    /// ```
    /// # use undercroft::catalog::{AnimationClip, Catalog, ClipTime};
    /// # use undercroft::render::{Figure, Point, Pose};
    /// let hero = Figure::new(Catalog::built_in().kind("knight"), Point::default(), Default::default());
    /// let hero = hero.playing(AnimationClip::STRIKE, ClipTime::Seconds(0.2));
    /// assert_eq!(hero.pose, Pose::Strike);
    /// ```
    #[must_use]
    pub fn playing(mut self, state: impl Into<Cow<'static, str>>, time: ClipTime) -> Self {
        let state = state.into();
        let (ClipTime::Seconds(phase) | ClipTime::Share(phase)) = time;
        match &*state.to_ascii_lowercase() {
            AnimationClip::WALK => self = self.walking(phase.rem_euclid(1.0)),
            AnimationClip::STRIKE => self.pose = Pose::Strike,
            AnimationClip::DIE => self.pose = Pose::Fallen,
            AnimationClip::OPEN => self.pose = Pose::Open,
            _ => self.pose = Pose::Rest,
        }
        self.play(state, time);
        self
    }

    /// Sets the clip that a picture shows, and leaves a model's pose as it is.
    pub(crate) fn play(&mut self, state: impl Into<Cow<'static, str>>, time: ClipTime) {
        self.playing = Some(Playing { state: state.into(), time });
    }
}

/// Something drawn over the lit world. Where the world hides it, it shows faintly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    /// A see-through wash over a cell.
    Fill(Cell),
    /// A line along one side of a cell.
    Border(Cell, Direction),
    /// The same line, lying on the ground, so that figures stand in front of it.
    Rim(Cell, Direction),
    /// Dots from the middle of one cell to the middle of its neighbour.
    Step(Cell, Cell),
    /// A ring on a cell.
    Ring(Cell),
    /// A numbered pin in a ring.
    Pin(Cell, u16),
    /// A pin that stands for a note.
    Note(Cell),
    /// A round glow, with its radius in pixels at 1:1.
    Glow(Point, u8),
    /// A spark, or from a radius of 3 an outlined ball, with its radius in pixels at 1:1.
    Mote(Point, u8),
}
