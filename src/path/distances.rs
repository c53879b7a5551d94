//! The distances that a search has found, in an array that needs no clearing between searches.

use std::ops::Add;

/// A sum of weights, each a move's cost times its length. Most searches fit in 32 bits.
pub(super) trait Distance:
    Copy + Ord + Default + Add<Output = Self> + From<u32> + Into<u64>
{
    /// A quarter of the range. No distance or weight may be greater.
    const LIMIT: u64;

    fn wrapping_sub(self, other: Self) -> Self;

    /// The low bits of `wide`.
    fn truncated(wide: u64) -> Self;
}

macro_rules! distances {
    ($($number:ty),*) => {$(
        impl Distance for $number {
            const LIMIT: u64 = Self::MAX as u64 / 4;

            #[inline(always)]
            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn truncated(wide: u64) -> Self {
                wide as Self
            }
        }
    )*};
}

distances!(u32, u64);

/// Each is stored above a base, which the next search raises past them all. So an old one seems vast.
#[derive(Default)]
pub(super) struct Distances<D> {
    /// The system lends zeroed memory only as it is touched.
    pub stored: Vec<D>,
    pub base: D,
    /// No distance of the last search is greater.
    pub greatest: u64,
}

impl<D: Distance> Distances<D> {
    /// Forgets every distance.
    pub fn restart(&mut self, cells: usize) {
        let base = self.base.into() + self.greatest + 1;
        (self.base, self.greatest) = (D::truncated(base), 0);
        if self.stored.len() != cells || base > D::LIMIT {
            (self.stored, self.base) = (vec![D::default(); cells], 1.into());
        }
    }

    /// That of a cell which was not reached is above twice [`Distance::LIMIT`].
    #[inline(always)]
    pub fn at(&self, index: usize) -> D {
        self.stored[index].wrapping_sub(self.base)
    }
}
