//! The priority queue of the compiled searches: a ring of buckets for what is due soon, and a heap
//! for the rest, so that a step may cost anything.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING: usize = 1024;

/// The end of a list.
const NONE: u32 = u32::MAX;

/// A queue whose lowest priority never falls. Among equals, the last in is the first out.
///
/// Each bucket is a list through one pool, whose slots are reused, so it all stays in the cache.
pub(super) struct BucketQueue<T> {
    /// The first slot of each bucket.
    ring: Box<[u32; RING]>,
    /// A bit for each bucket that may hold something.
    filled: [u64; RING / 64],
    lowest: u64,
    pool: Vec<Slot<T>>,
    /// The head of the free list.
    free: u32,
    /// What was too far ahead for the ring.
    distant: BinaryHeap<Reverse<(u64, T)>>,
}

#[derive(Clone, Copy)]
struct Slot<T> {
    item: T,
    next: u32,
}

impl<T: Ord> Default for BucketQueue<T> {
    fn default() -> Self {
        let (ring, (pool, distant)) = (Box::new([NONE; RING]), Default::default());
        Self { ring, filled: [0; RING / 64], lowest: 0, pool, free: NONE, distant }
    }
}

impl<T: Copy + Ord> BucketQueue<T> {
    pub fn clear(&mut self) {
        self.ring.fill(NONE);
        self.pool.clear();
        self.distant.clear();
        (self.filled, self.lowest, self.free) = ([0; RING / 64], 0, NONE);
    }

    /// A priority below that which [`Self::advance`] last gave counts as that.
    #[inline(always)]
    pub fn push(&mut self, priority: u64, item: T) {
        let priority = priority.max(self.lowest);
        if priority - self.lowest >= RING as u64 {
            return self.push_distant(priority, item);
        }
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

    #[cold]
    fn push_distant(&mut self, priority: u64, item: T) {
        self.distant.push(Reverse((priority, item)));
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
    #[inline(always)]
    pub fn advance(&mut self) -> Option<u64> {
        if self.ring[self.lowest as usize % RING] != NONE {
            return Some(self.lowest);
        }
        let distant = |queue: &Self| queue.distant.peek().map(|it| it.0);
        self.lowest = self.lowest_in_ring().or_else(|| Some(distant(self)?.0))?;
        while let Some((priority, item)) =
            distant(self).filter(|it| it.0 - self.lowest < RING as u64)
        {
            self.distant.pop();
            self.push(priority, item);
        }
        Some(self.lowest)
    }

    /// The present bucket must be empty.
    #[inline(always)]
    fn lowest_in_ring(&mut self) -> Option<u64> {
        let mut priority = self.lowest;
        let current = priority as usize % RING;
        self.filled[current / 64] &= !(1 << (current % 64));
        for _ in 0..=RING / 64 {
            let bucket = priority as usize % RING;
            let ahead = self.filled[bucket / 64] >> (bucket % 64);
            if ahead != 0 {
                return Some(priority + u64::from(ahead.trailing_zeros()));
            }
            priority += 64 - bucket as u64 % 64;
        }
        None
    }
}
