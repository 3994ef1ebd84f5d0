use std::ops::AddAssign;
use std::time::Duration;

/// What one drawing took of the CPU, by stage, and what it asked of a GPU.
///
/// A bottom and the top that follows it are one drawing, with any lone beams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawCost {
    /// Finding the smoke in view, cutting it by the walls, and projecting it. A 2D camera's is put in order here too.
    pub gather: Duration,
    /// Lighting it, and making its shadow.
    pub light: Duration,
    /// Putting it in order for a 3D camera.
    pub sort: Duration,
    /// Painting it, or handing it to the GPU.
    pub submit: Duration,
    /// About how many fragments a GPU's draws cover. An adapter's own passes, such as a copy of the depth, are not in it.
    pub fragments: u64,
    /// How many draws there were.
    pub draws: usize,
    /// How many instances they had in all.
    pub instances: usize,
}

impl DrawCost {
    /// All the stages together.
    pub fn total(&self) -> Duration {
        self.gather + self.light + self.sort + self.submit
    }
}

impl AddAssign for DrawCost {
    fn add_assign(&mut self, other: Self) {
        self.gather += other.gather;
        self.light += other.light;
        self.sort += other.sort;
        self.submit += other.submit;
        self.fragments = self.fragments.saturating_add(other.fragments);
        self.draws += other.draws;
        self.instances += other.instances;
    }
}
