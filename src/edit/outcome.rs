//! What the editor tells the user when it won't do something, or does it with a caveat.

use super::MAX_ELEVATION;
use crate::catalog::GameError;
use crate::dungeon::{
    Ambient, BuildError, FieldNameTaken, Layers, Losses, Requirement, RouteNameTaken,
};
use crate::generate::TooSmall;
use crate::grid::{Cell, MAX_STACK, Size, SizeError};
use crate::words::counted;

/// How a command went. After a refusal, the document is as it was.
pub type Outcome = Result<Option<Warning>, Refusal>;

/// Why nothing was done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That is off the map. Resize the map to build there.")]
    OffMap,
    #[error("There is no ground there. Paint a floor first.")]
    NoGround,
    #[error("That hangs on a wall, and there is none there.")]
    NoWall,
    #[error(
        "A roof goes on a room above ground that is walled all round. Shift-click roofs a yard."
    )]
    NoRoom,
    #[error("That would reach through a wall. Turn it, or move it.")]
    ThroughWall,
    #[error("The {noun} at {cell} is in the corridor's way. Move it, or drag somewhere else.")]
    InTheWay { noun: String, cell: Cell },
    #[error("That cannot be built: {0}.")]
    CannotBuild(#[from] BuildError),
    #[error(
        "A floor there would leave no headroom at {0}. Take away the stairs, or lower the ground."
    )]
    OverStairs(Cell),
    #[error("There is nothing on this storey yet.")]
    EmptyStorey,
    /// It ends a stroke's preview early, and never the stroke itself.
    #[error("That is too large to preview.")]
    NotPreviewed,
    #[error("That is the only storey.")]
    OnlyStorey,
    #[error("A zone holds at most {MAX_STACK} elements.")]
    StackFull,
    #[error("Ground goes from 0 to {MAX_ELEVATION} steps high.")]
    ElevationLimit,
    #[error("No kind is called {0:?}. Its pack may be missing.")]
    UnknownKind(String),
    #[error("That kind does not go in that zone.")]
    WrongZone,
    #[error("Walls and doors cannot be scattered. Choose another kind.")]
    CannotScatter,
    #[error("There is nothing there.")]
    NothingThere,
    #[error("Select something first.")]
    NoSelection,
    #[error("Copy something first, or choose a stamp.")]
    NoClip,
    #[error("That is {clip} cells, and does not fit on this map of {map}. Resize the map first.")]
    ClipTooLarge { clip: Size, map: Size },
    #[error("The layer {0:?} is locked. Unlock it in the Layers tab.")]
    LayerLocked(String),
    #[error("The layer {0:?} is hidden. Show it in the Layers tab, or choose another.")]
    LayerHidden(String),
    #[error("That is on another layer. Choose that one in the Layers tab.")]
    OtherLayer,
    #[error("That stands for an object on the layer {0:?}. Change it with the object tool.")]
    FollowsObject(String),
    #[error("A dungeon has at most {} layers.", Layers::MAX)]
    TooManyLayers,
    #[error("That cannot be: {0}.")]
    PastLimit(String),
    #[error("A wire begins at a lever, a plate, a teleporter or some other thing, or in an area.")]
    NothingToWire,
    #[error("Those two are wired already. The inspector shows their rule.")]
    AlreadyWired,
    #[error("There is no plain wire there. Longer rules are removed in the Rules tab.")]
    NoWire,
    #[error("That is not {0}. Click one, or press Esc.")]
    NotTarget(Requirement),
    #[error("There is no such route.")]
    NoRoute,
    #[error("The route has no way through, so there is nowhere to lay road.")]
    NoWayThrough,
    #[error("No cell lies between that waypoint and the next. Click on the map to add one.")]
    NoRoomForWaypoint,
    #[error(transparent)]
    RouteNameTaken(#[from] RouteNameTaken),
    #[error(transparent)]
    FieldNameTaken(#[from] FieldNameTaken),
    #[error("That cannot be played: {0}.")]
    Unplayable(GameError),
    /// A game's own refusal, which is a whole sentence.
    #[error(transparent)]
    Game(GameError),
    #[error("Only doors, chests and levers open.")]
    DoesNotOpen,
    #[error("Something on a wall always faces away from it.")]
    DoesNotTurn,
    #[error("Another element already has the id {0:?}.")]
    IdTaken(String),
    #[error("Something else is called {0:?}, and the rules could not tell them apart.")]
    AmbiguousName(String),
    #[error("The map cannot have that size: {0}.")]
    BadSize(#[from] SizeError),
    #[error("That size would lose {0}.")]
    WouldLose(Losses),
    #[error("The pack cannot be used: {0}")]
    BadPack(String),
    #[error("The pack was not written: {0}")]
    PackNotWritten(String),
    #[error("Save the dungeon first, so that its pack has a folder.")]
    NoFolder,
    #[error("That cannot be: {0}.")]
    BadKind(String),
    #[error(
        "A built-in kind or a Tiled tile cannot be changed. A kind of your own can stand in for it."
    )]
    BuiltIn,
    #[error("Give it a name with a letter or a digit.")]
    NoName,
    #[error("Another kind is already called {0:?}.")]
    NameTaken(String),
    #[error(
        "That kind is on the map, so it keeps its zone and its size. Erase it there, or change a duplicate."
    )]
    KindInUse,
    #[error("Nothing can be generated there: {0}.")]
    CannotGenerate(#[from] TooSmall),
}

impl Refusal {
    pub(super) fn past_limit(cause: impl ToString) -> Self {
        Self::PastLimit(cause.to_string())
    }
}

/// Something to know about what was done.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("Cut off {0}. Undo brings it all back.")]
    Lost(Losses),
    #[error("These kinds are in no pack of this dungeon, and show as placeholders: {}.", .0.join(", "))]
    UnknownKinds(Vec<String>),
    #[error("Part of the route has no way through, and got no road.")]
    RoadHasGaps,
    #[error("The light is now {0:?}, to suit the ground. See the Dungeon tab.")]
    LightChanged(Ambient),
    #[error("That blocks the stairs at {0}.")]
    StairsBlocked(Cell),
    #[error("The ladder got no trapdoor: {0}.")]
    NoTrapdoor(BuildError),
    #[error("{} went with that.", counted(*.0, "wire"))]
    WiresRemoved(usize),
    #[error("Wrote {0}.")]
    PackWritten(String),
}
