use std::ops::AddAssign;

/// What a [`Renderer`](super::Renderer) asked of the GPU in one drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DrawCost {
    /// About how many fragments the draws cover. An adapter's own passes, such as a copy of the depth, are not in it.
    pub fragments: u64,
    /// How many draws there were.
    pub draws: usize,
    /// How many instances they had in all.
    pub instances: usize,
}

impl AddAssign for DrawCost {
    fn add_assign(&mut self, other: Self) {
        self.fragments = self.fragments.saturating_add(other.fragments);
        self.draws += other.draws;
        self.instances += other.instances;
    }
}
