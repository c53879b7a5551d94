//! Disjoint sets, for telling which parts of a map are joined.

/// Sets of the numbers from 0. The least member of each is its root.
pub(crate) struct UnionFind {
    /// For each number, a lesser one of its set; or itself, for a root.
    pub parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(count: u32) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Joins two, and says whether they were apart.
    #[inline]
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// The least member of the set that `member` is in.
    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }
}
