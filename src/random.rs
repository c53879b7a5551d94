//! The one seeded generator. Only PCG's raw numbers are taken from a crate, and all that is made
//! of them is made here, so that a seed means the same in every version. Uses no other module.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use rand_core::Rng;
use rand_pcg::Pcg32;

/// A stream of random numbers that its seed decides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Random(Pcg32);

impl Random {
    #[cfg(test)]
    pub fn new(seed: u64) -> Self {
        Self::with_stream(seed, 0)
    }

    /// One of many independent streams of one seed, such as one for rules and one for looks.
    pub fn with_stream(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(scramble(seed), scramble(stream)))
    }

    /// A number from 0 to `bound - 1`, each as likely as the next; or 0 if `bound` is.
    pub fn below(&mut self, bound: u32) -> u32 {
        // A 64-bit fraction of the bound is biased by less than one part in 2^32.
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// A number in `range`, or its start if it is empty.
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = range.into_inner();
        low.wrapping_add_unsigned(self.below(high.max(low).abs_diff(low).saturating_add(1)))
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in any order, each as likely as the next.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// SplitMix64's step, which makes neighbouring numbers unlike each other.
pub(crate) fn scramble(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// A seed that differs every time, and is short enough to be typed again.
pub(crate) fn fresh_seed() -> u64 {
    // In a browser `RandomState` is the same in every run.
    RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000
}

/// For a property test that tries the same `cases` in every run.
#[cfg(test)]
pub(crate) fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_numbers(mut random: Random) -> [u32; 6] {
        [(); 6].map(|()| random.below(1000))
    }

    #[test]
    fn a_seed_gives_the_same_numbers_in_every_version() {
        assert_eq!(scramble(0), 0xe220_a839_7b1d_cdaf);
        assert_eq!(first_numbers(Random::new(1)), [841, 777, 920, 389, 384, 338]);
    }

    #[test]
    fn seeds_and_streams_differ() {
        assert_ne!(first_numbers(Random::new(1)), first_numbers(Random::new(2)));
        assert_ne!(first_numbers(Random::new(1)), first_numbers(Random::with_stream(1, 1)));
    }

    #[test]
    fn a_range_is_covered_evenly_with_both_ends() {
        let mut random = Random::new(3);
        let mut counts = [0; 5];
        (0..5000).for_each(|_| counts[(random.range(-2..=2) + 2) as usize] += 1);
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }

    #[test]
    fn nothing_to_choose_from_is_no_panic() {
        let mut random = Random::new(4);
        assert_eq!(random.range(RangeInclusive::new(5, 2)), 5);
        assert_eq!(random.pick::<u8>(&[]), None);
        assert!((0..200).all(|_| !random.chance(0) && random.chance(100)));
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let mut random = Random::new(5);
        let shuffled = |_| {
            let mut items = [1, 2, 3];
            random.shuffle(&mut items);
            items
        };
        assert_eq!((0..100).map(shuffled).collect::<std::collections::BTreeSet<_>>().len(), 6);
    }
}
