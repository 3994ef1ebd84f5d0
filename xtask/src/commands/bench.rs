//! `bench`: starts the benchmarks, which are a package of their own because of their peers.

pub fn run() -> anyhow::Result<()> {
    super::hand_over(&["--package", "bench", "--release"], 2, None)
}
