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
    /// Build this commit too, and take turns with it on the frames of games
    #[arg(long, value_name = "COMMIT")]
    pub against: Option<String>,
    /// Play those frames on this OBJ or glTF mesh, in metres with y up, in place of the built-in level
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Where to write the chart [default: target/bench.svg]
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    pub chart: Option<PathBuf>,
}
