//! Why a dungeon is refused, when it is read or before it is written.

use std::fmt;

use super::legend::LISTED;
use crate::catalog::{DeclarationError, GameError, KindError};
use crate::dungeon::{Class, Object};
use crate::grid::{Area, Cell, MAX_STACK, Size, SizeError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum DungeonError {
    #[error(
        "the layer {0:?} needs an id of its own, finite numbers, and a place directly after its group or that group's other layers"
    )]
    Layer(String),
    #[error("the object {0:?} is on the layer {1}, and no layer of objects has that id")]
    NoObjectLayer(String, crate::grid::LayerId),
    #[error("the object {0:?} is past the limit of {points} points, or has a number past {distance:e}", points = Object::MAX_POINTS, distance = Object::MAX_DISTANCE)]
    ObjectTooLarge(String),
    #[error("solid shapes cover more than the limit of {0} cells")]
    ShapesTooLarge(usize),
    #[error("its tiles are 0 pixels wide or high")]
    ZeroTileSize,
    #[error(transparent)]
    Kind(#[from] KindError),
    #[error("the dungeon {0}")]
    Fields(DeclarationError),
    #[error("the class {0:?} {1}")]
    ClassFields(String, DeclarationError),
    #[error("the class {0:?} needs a name, and one that no other class has")]
    ClassName(String),
    #[error("there are more than the limit of {} classes", Class::MAX_COUNT)]
    TooManyClasses,
    #[error(transparent)]
    Game(#[from] GameError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("a {noun} is at {cell}, outside the {map}")]
    OffMap { noun: &'static str, cell: Cell, map: Extent },
    #[error("a {noun} of the route {route:?} is at {cell}, outside the {map}")]
    RouteOffMap { noun: &'static str, route: String, cell: Cell, map: Extent },
    #[error("the object {0:?} is on level {1}, where the map has no storey")]
    ObjectOffStoreys(String, i32),
    #[error("{0} has more than the limit of {MAX_STACK} elements in one zone")]
    StackTooHigh(Cell),

    #[error("the symbol \"\" is empty")]
    EmptySymbol,
    #[error("the symbol {symbol:?} must be as long as the first, which has {width} characters")]
    SymbolWidth { symbol: String, width: usize },
    #[error("the symbol {0:?} has a {LISTED}, which marks the cells that are in `blocks`")]
    ReservedSymbol(String),
    #[error(
        "the symbol {0:?} is in the legend twice: give one of them another, here and in its rows"
    )]
    RepeatedSymbol(String),
    #[error("{symbol:?} at {cell} is not in the legend")]
    UnknownSymbol { symbol: String, cell: Cell },
    #[error("the row at y = {row} has {length} characters, but each symbol has {width}")]
    PartialSymbol { row: usize, length: usize, width: usize },
    #[error("the row at y = {row} has {length} characters, but others have {usual}")]
    RowLength { row: usize, length: usize, usual: usize },
    #[error("{symbol:?} at {cell} is not in `blocks`")]
    MissingBlock { symbol: String, cell: Cell },
    #[error("{0} is in `blocks` twice")]
    RepeatedBlock(Cell),
    #[error("{0} is in `blocks`, so its symbol in `rows` must have a {LISTED}")]
    UnmarkedBlock(Cell),
    #[error("{cell} is in the `blocks` of level {level}: move it to those of its own storey")]
    BlockOnOtherLevel { cell: Cell, level: i32 },
    #[error("level 0 is the dungeon's own `rows`, so it can't be one of its `storeys` too")]
    GroundAmongStoreys,
    #[error("level {0} is in `storeys` twice")]
    RepeatedStorey(i32),
    #[error("the rows of level {level} make {size} cells, but those of level 0 make {ground}")]
    StoreySize { level: i32, size: Size, ground: Size },

    // In another format's file, whose rows hold numbers.
    #[error("the row at y = {row} doesn't have {width} cells like the others")]
    RowWidth { row: usize, width: usize },
    #[error("{number} at {cell} is not in the legend")]
    UnknownNumber { number: u32, cell: Cell },
}

/// All of a map, for a message: "8×8 map", and its levels if it has several.
#[derive(Debug)]
pub(crate) struct Extent(pub Area);

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{} map", self.0.width(), self.0.height())?;
        match self.0.levels().into_inner() {
            (lowest, highest) if lowest < highest => {
                write!(f, " with levels {lowest} to {highest}")
            }
            _ => Ok(()),
        }
    }
}
