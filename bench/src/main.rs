//! `cargo xtask bench`: us and each peer on the same work, in turns, in one run.

mod chart;
mod report;
mod rows;
mod tables;

use std::io::{Write, stdout};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use devkit::{BenchOptions, files, say, workspace};
use rows::ROWS;
use tables::TABLES;

fn main() -> ExitCode {
    devkit::exit(run(&BenchOptions::parse()))
}

fn run(options: &BenchOptions) -> Result<()> {
    let filter = options.filter.as_deref().unwrap_or_default();
    let rows: Vec<_> = ROWS.iter().filter(|row| row.name.contains(filter)).collect();
    let known_tables = if options.json { &[][..] } else { &TABLES };
    let tables: Vec<_> = known_tables.iter().filter(|table| table.name.contains(filter)).collect();
    let names: Vec<_> = ROWS.iter().map(|row| row.name).chain(known_tables.iter().map(|table| table.name)).collect();
    ensure!(rows.len() + tables.len() > 0, "no name has {filter:?} in it; they are {}", names.join(", "));

    let mut results = Vec::new();
    for row in rows {
        say(format_args!("timing {}", row.name));
        let race = (row.run)()?;
        if options.json {
            writeln!(stdout(), "{}", report::json(row, &race)?)?;
        }
        results.push((row, race));
    }
    if !options.json && !results.is_empty() {
        let path = options.chart.clone().unwrap_or_else(|| workspace().join("target/bench.svg"));
        writeln!(stdout(), "{}", report::ratios(&results))?;
        files::replace(&path, chart::draw(&results).as_bytes())?;
        say(format_args!("wrote {}", path.display()));
    }
    for table in tables {
        say(format_args!("timing {}", table.name));
        writeln!(stdout(), "{}", (table.run)()?)?;
    }
    Ok(())
}
