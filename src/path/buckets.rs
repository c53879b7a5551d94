//! A priority queue for A* with even costs, where no priority is far above the lowest.

use super::moves::DIAGONAL;

/// One move raises a priority by twice its length at most, so a ring this long never laps.
const RING: usize = (2 * DIAGONAL as usize + 64).next_power_of_two();

/// A ring of buckets, one for each priority. Among equals, the last in is the first out.
#[derive(Clone)]
pub(super) struct Buckets<T> {
    ring: Box<[Vec<T>; RING]>,
    /// A bit for each bucket that may hold something.
    filled: [u64; RING / 64],
    lowest: u32,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        let ring = Box::new(std::array::from_fn(|_| Vec::new()));
        Self { ring, filled: [0; RING / 64], lowest: 0 }
    }
}

impl<T> Buckets<T> {
    /// Empties the queue, for priorities from `lowest` up.
    pub fn restart(&mut self, lowest: u32) {
        while self.advance().is_some() {
            self.ring[self.lowest as usize % RING].clear();
        }
        self.lowest = lowest;
    }

    #[inline(always)]
    pub fn push(&mut self, priority: u32, item: T) {
        let bucket = priority as usize % RING;
        self.ring[bucket].push(item);
        self.filled[bucket / 64] |= 1 << (bucket % 64);
    }

    /// Takes an item of the priority that [`Self::advance`] last gave.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.ring[self.lowest as usize % RING].pop()
    }

    /// Moves on to the lowest priority that has items, and returns it.
    #[inline]
    pub fn advance(&mut self) -> Option<u32> {
        let current = self.lowest as usize % RING;
        if self.ring[current].is_empty() {
            self.filled[current / 64] &= !(1 << (current % 64));
        }
        for _ in 0..=RING / 64 {
            let bucket = self.lowest as usize % RING;
            let ahead = self.filled[bucket / 64] >> (bucket % 64);
            if ahead != 0 {
                self.lowest += ahead.trailing_zeros();
                return Some(self.lowest);
            }
            self.lowest += 64 - bucket as u32 % 64;
        }
        None
    }
}
