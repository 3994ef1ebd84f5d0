use fearless_simd::Level;
use smoke_core::World;
use smoke_raster::{CpuPainter, SimdLevel};

/// One SIMD level, for the simulation and the painter alike.
#[derive(Clone, Copy, Debug)]
pub struct Simd {
    level: Level,
    painting: SimdLevel,
}

impl Simd {
    /// The best level of this machine, and then AVX2 and SSE4.2 if they lie below it.
    pub fn all() -> impl Iterator<Item = Self> {
        let best = Level::new();
        SimdLevel::available().enumerate().filter_map(move |(rank, painting)| {
            let level = match painting.name() {
                _ if rank == 0 => best,
                #[cfg(target_arch = "x86_64")]
                "avx2" => Level::Avx2(best.as_avx2()?),
                #[cfg(target_arch = "x86_64")]
                "sse4.2" => Level::Sse4_2(best.as_sse4_2()?),
                _ => return None,
            };
            Some(Self { level, painting })
        })
    }

    /// Such as `avx2`.
    pub fn name(self) -> &'static str {
        self.painting.name()
    }

    /// A copy of a world that runs at this level.
    pub fn world(self, world: &World) -> World {
        let mut world = world.clone();
        world.set_simd(self.level);
        world
    }

    /// A painter that runs at this level.
    pub fn painter(self) -> CpuPainter {
        CpuPainter::new().with_simd(self.painting)
    }
}
