//! The moves from a cell, their lengths, and the estimate of the distance that is left.

use crate::grid::{Area, Cell, Direction};

/// The length of a straight step where there are diagonals. With [`DIAGONAL`] it gives √2 to six
/// figures, and the longest path on one storey still fits in 32 bits.
const STRAIGHT: u32 = 408;
/// The length of a diagonal step.
const DIAGONAL: u32 = 577;

/// The steps that a path may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// North, east, south and west.
    #[default]
    FourWay,
    /// Diagonals too, where both ways round the corner are allowed. A diagonal costs √2 times
    /// the dearer of the two steps by which those ways arrive.
    EightWay,
}

impl Moves {
    #[inline]
    pub(super) fn headings(self) -> impl Iterator<Item = Heading> {
        (0..if self == Self::FourWay { 4 } else { 8 }).map(Heading)
    }

    /// Visits its headings in code with no loop, so that each is a constant there.
    #[inline(always)]
    pub(super) fn each(self, mut visit: impl FnMut(Heading)) {
        for number in 0..4 {
            visit(Heading(number));
        }
        if self == Self::EightWay {
            for number in 4..8 {
                visit(Heading(number));
            }
        }
    }

    /// The mask of the headings that pass `test`.
    #[inline(always)]
    pub(super) fn mask_of(self, mut test: impl FnMut(Heading) -> bool) -> u8 {
        let mut mask = 0;
        self.each(
            #[inline(always)]
            |heading| mask |= u8::from(test(heading)) << heading.0,
        );
        mask
    }

    /// The length of a straight step.
    #[inline(always)]
    pub(super) const fn straight(self) -> u32 {
        match self {
            Self::FourWay => 1,
            Self::EightWay => STRAIGHT,
        }
    }

    /// The bits of a move mask that count.
    pub(super) const fn mask(self) -> u8 {
        match self {
            Self::FourWay => 0x0f,
            Self::EightWay => 0xff,
        }
    }

    /// The length of the way from `cell` to `goal` if nothing were in between.
    #[inline(always)]
    pub(super) fn estimate(self, cell: Cell, goal: Area) -> u32 {
        let across = (goal.min().x - cell.x).max(cell.x - goal.max().x).max(0) as u32;
        let along = (goal.min().y - cell.y).max(cell.y - goal.max().y).max(0) as u32;
        match self {
            Self::FourWay => across + along,
            Self::EightWay => {
                across.max(along) * STRAIGHT + across.min(along) * (DIAGONAL - STRAIGHT)
            }
        }
    }
}

/// One of the eight moves, and its bit in a mask: the four directions, then the diagonal that
/// lies clockwise of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Heading(u8);

impl Heading {
    pub const NORTH: Self = Self::straight(Direction::North);
    pub const EAST: Self = Self::straight(Direction::East);
    pub const SOUTH: Self = Self::straight(Direction::South);
    pub const WEST: Self = Self::straight(Direction::West);

    const OFFSETS: [(i32, i32); 8] =
        [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

    /// The heading that the low three bits of `number` name.
    pub const fn numbered(number: u8) -> Self {
        Self(number & 7)
    }

    /// The headings whose bits are set in `mask`.
    #[inline(always)]
    pub fn in_mask(mut mask: u8) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let lowest = std::num::NonZero::new(mask)?.trailing_zeros();
            mask &= mask - 1;
            Some(Self(lowest as u8))
        })
    }

    pub const fn straight(direction: Direction) -> Self {
        Self(direction as u8)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub const fn bit(self) -> u8 {
        1 << self.0
    }

    pub const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    /// Its direction or, for a diagonal, the first of its two going clockwise.
    pub const fn direction(self) -> Direction {
        Direction::ALL[(self.0 & 3) as usize]
    }

    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    /// The straight headings to its left and right: for a diagonal, the two that it is made of.
    #[inline(always)]
    pub const fn sides(self) -> [Self; 2] {
        let left = if self.is_diagonal() { self.0 } else { self.0 + 3 };
        [Self(left & 3), Self((self.0 + 1) & 3)]
    }

    /// The diagonals to the left and right of a straight heading.
    #[inline(always)]
    pub const fn diagonals(self) -> [Self; 2] {
        [Self((self.0 + 3) & 3 | 4), Self(self.0 | 4)]
    }

    /// The first leg of the way to an offset across open ground, and its steps: the diagonal
    /// part comes first or, with four ways, the vertical one.
    #[inline(always)]
    pub fn towards(east: i32, south: i32, moves: Moves) -> (Self, i32) {
        const BY_SIGNS: [u8; 9] = [7, 0, 4, 3, 0, 1, 6, 2, 5];
        let east = if moves == Moves::FourWay && south != 0 { 0 } else { east };
        let (less, more) = (east.abs().min(south.abs()), east.abs().max(south.abs()));
        let heading = Self(BY_SIGNS[(3 * south.signum() + east.signum() + 4) as usize]);
        (heading, if less == 0 { more } else { less })
    }

    /// How far this move goes in an array of the cells of a map that is so wide.
    #[inline(always)]
    pub const fn stride(self, width: i32) -> isize {
        let (east, south) = Self::OFFSETS[(self.0 & 7) as usize];
        (south * width + east) as isize
    }

    /// Where `steps` such moves from `cell` end.
    #[inline(always)]
    pub const fn steps_after(self, cell: Cell, steps: i32) -> Cell {
        let (east, south) = Self::OFFSETS[(self.0 & 7) as usize];
        Cell { x: cell.x + east * steps, y: cell.y + south * steps, ..cell }
    }

    #[inline(always)]
    pub const fn length(self, moves: Moves) -> u32 {
        if self.is_diagonal() { DIAGONAL } else { moves.straight() }
    }

    /// Where this move from `cell` ends.
    #[inline(always)]
    pub const fn after(self, cell: Cell) -> Cell {
        self.steps_after(cell, 1)
    }

    /// Where this move to `cell` began.
    #[inline(always)]
    pub const fn before(self, cell: Cell) -> Cell {
        self.steps_after(cell, -1)
    }
}

/// A move: one of the eight, which on stairs may change storey, straight up or down, or by teleporter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Along(Heading),
    Up,
    Down,
    Jump,
}

impl Way {
    /// Those that a validator is asked about.
    pub const STEPS: [Self; 6] = [
        Self::Along(Heading::NORTH),
        Self::Along(Heading::EAST),
        Self::Along(Heading::SOUTH),
        Self::Along(Heading::WEST),
        Self::Up,
        Self::Down,
    ];

    /// A bit at the number of each way but a jump.
    #[inline(always)]
    pub const fn mask(moves: Moves) -> u16 {
        moves.mask() as u16 | 1 << Self::Up.number() | 1 << Self::Down.number()
    }

    /// The ways whose bits are set in `mask`.
    #[inline(always)]
    pub fn in_mask(mut mask: u16) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let lowest = std::num::NonZero::new(mask)?.trailing_zeros();
            mask &= mask - 1;
            Some(Self::numbered(lowest as u8))
        })
    }

    #[inline(always)]
    pub const fn numbered(number: u8) -> Self {
        match number {
            0..8 => Self::Along(Heading(number)),
            8 => Self::Up,
            9 => Self::Down,
            _ => Self::Jump,
        }
    }

    #[inline(always)]
    pub const fn number(self) -> u8 {
        match self {
            Self::Along(heading) => heading.0,
            Self::Up => 8,
            Self::Down => 9,
            Self::Jump => 10,
        }
    }

    pub const fn length(self, moves: Moves) -> u32 {
        if let Self::Along(heading) = self { heading.length(moves) } else { moves.straight() }
    }
}
