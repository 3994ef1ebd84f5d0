use smoke_core::__private::simd::{self, SimdLevel};
use smoke_core::World;
use smoke_raster::CpuPainter;

/// One SIMD level, for the simulation and the painter alike.
#[derive(Clone, Copy, Debug)]
pub struct Simd {
    /// Such as `avx2`.
    pub name: &'static str,
    level: SimdLevel,
}

impl Simd {
    /// The best level of this machine, and then AVX2, which most players have, if it lies below that.
    pub fn all() -> impl Iterator<Item = Self> {
        let levels = simd::levels().enumerate();
        levels.filter_map(|(rank, (name, level))| (rank == 0 || name == "avx2").then_some(Self { name, level }))
    }

    /// A copy of a world that runs at this level.
    pub fn world(self, world: &World) -> World {
        let mut world = world.clone();
        world.set_simd(self.level);
        world
    }

    /// A painter that runs at this level.
    pub fn painter(self) -> CpuPainter {
        CpuPainter::new().with_simd(self.level)
    }
}
