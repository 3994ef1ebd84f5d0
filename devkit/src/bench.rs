use std::path::PathBuf;

use clap::Parser;

/// What `bench` is asked for. The `bench` package reads it.
#[derive(Debug, Parser)]
pub struct BenchOptions {
    /// Run only the rows and tables whose names have this in them, such as `draw` or `scaling`
    pub filter: Option<String>,
    /// Print a line of JSON for each row, and no tables or chart
    #[arg(long)]
    pub json: bool,
    /// Where to write the chart [default: target/bench.svg]
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    pub chart: Option<PathBuf>,
}
