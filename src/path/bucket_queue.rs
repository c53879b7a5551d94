//! A bucket queue for A* with uniform costs, where no priority is far above the lowest.

use super::moves::DIAGONAL;

/// One move raises a priority by twice its length at most, so a ring this long never laps.
const RING: usize = (2 * DIAGONAL as usize + 64).next_power_of_two();

/// The end of a list.
const NONE: u32 = u32::MAX;

/// A ring of buckets, one for each priority. Among equals, the last in is the first out.
///
/// Each bucket is a list through one pool, whose slots are reused, so it all stays in the cache.
#[derive(Clone)]
pub(super) struct BucketQueue<T> {
    /// The first slot of each bucket.
    ring: Box<[u32; RING]>,
    /// A bit for each bucket that may hold something.
    filled: [u64; RING / 64],
    lowest: u32,
    pool: Vec<Slot<T>>,
    /// The head of the free list.
    free: u32,
}

#[derive(Clone, Copy)]
struct Slot<T> {
    item: T,
    next: u32,
}

impl<T> Default for BucketQueue<T> {
    fn default() -> Self {
        let ring = Box::new([NONE; RING]);
        Self { ring, filled: [0; RING / 64], lowest: 0, pool: Vec::new(), free: NONE }
    }
}

impl<T: Copy> BucketQueue<T> {
    /// Empties the queue, for priorities from `lowest` up.
    pub fn restart(&mut self, lowest: u32) {
        self.ring.fill(NONE);
        self.pool.clear();
        (self.filled, self.lowest, self.free) = ([0; RING / 64], lowest, NONE);
    }

    #[inline(always)]
    pub fn push(&mut self, priority: u32, item: T) {
        let bucket = priority as usize % RING;
        let slot = Slot { item, next: self.ring[bucket] };
        if let Some(free) = self.pool.get_mut(self.free as usize) {
            self.ring[bucket] = self.free;
            self.free = std::mem::replace(free, slot).next;
        } else {
            self.ring[bucket] = self.pool.len() as u32;
            self.pool.push(slot);
        }
        self.filled[bucket / 64] |= 1 << (bucket % 64);
    }

    /// Takes an item of the priority that [`Self::advance`] last gave.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let first = &mut self.ring[self.lowest as usize % RING];
        let slot = self.pool.get_mut(*first as usize)?;
        (*first, slot.next, self.free) = (slot.next, self.free, *first);
        Some(slot.item)
    }

    /// Moves on to the lowest priority that has items, and returns it.
    #[inline]
    pub fn advance(&mut self) -> Option<u32> {
        let current = self.lowest as usize % RING;
        if self.ring[current] == NONE {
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
