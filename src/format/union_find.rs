//! Disjoint sets of the numbers below a count.

pub(crate) struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    pub(crate) fn new(count: usize) -> Self {
        Self {
            parents: (0..count).collect(),
        }
    }

    pub(crate) fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// Whether they were apart. The set of `into` keeps its representative.
    pub(crate) fn join(&mut self, member: usize, into: usize) -> bool {
        let (member, into) = (self.find(member), self.find(into));
        self.parents[member] = into;
        member != into
    }
}
