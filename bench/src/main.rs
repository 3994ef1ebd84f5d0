//! `cargo xtask bench`: us and each peer on the same work, in turns, in one run.

mod chart;
mod commit;
mod games;
mod report;
mod rows;
mod tables;

use std::io::{Write, stdout};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bench::race::Race;
use clap::Parser;
use commit::Commit;
use devkit::{BenchOptions, files, say, workspace};
use games::GAMES;
use rows::ROWS;
use tables::TABLES;

fn main() -> ExitCode {
    devkit::exit(run(&BenchOptions::parse()))
}

fn run(options: &BenchOptions) -> Result<()> {
    let filter = options.filter.as_deref().unwrap_or_default();
    // A commit and a level mean nothing to the rest.
    let only_games = options.against.is_some() || options.level.is_some();
    let known_rows = if only_games { &[][..] } else { &ROWS };
    let known_tables = if options.against.is_some() || options.json { &[][..] } else { &TABLES };
    let known_tables = || known_tables.iter().filter(|table| options.level.is_none() || table.takes_a_level());
    let known_games = || GAMES.iter().filter(|game| options.level.is_none() || game.takes_a_level());
    let games: Vec<_> = known_games().filter(|game| game.name.contains(filter)).collect();
    let rows: Vec<_> = known_rows.iter().filter(|row| row.name.contains(filter)).collect();
    let tables: Vec<_> = known_tables().filter(|table| table.name.contains(filter)).collect();
    let names = known_games().map(|game| game.name).chain(known_rows.iter().map(|row| row.name));
    let names: Vec<_> = names.chain(known_tables().map(|table| table.name)).collect();
    ensure!(games.len() + rows.len() + tables.len() > 0, "no name has {filter:?} in it; they are {}", names.join(", "));

    let (against, mut played) = (options.against.as_deref().map(Commit::check_out).transpose()?, Vec::new());
    for game in games {
        let times = game.run(against.as_ref(), options.level.as_deref())?;
        if options.json {
            writeln!(stdout(), "{}", report::json(game.name, &Race::of(1, times.clone()))?)?;
        }
        played.push((game, times));
    }
    if !options.json && !played.is_empty() {
        writeln!(stdout(), "{}", games::table(&played))?;
    }

    let mut results = Vec::new();
    for row in rows {
        say(format_args!("timing {}", row.name));
        let race = (row.run)()?;
        if options.json {
            writeln!(stdout(), "{}", report::json(row.name, &race)?)?;
        }
        results.push((row, race));
    }
    if !options.json && !results.is_empty() {
        let path = options.chart.clone().unwrap_or_else(|| workspace().join("target/bench.svg"));
        writeln!(stdout(), "{}", report::ratios(&results))?;
        if options.chart.is_none() {
            // Cargo makes no such folder when it is told to build elsewhere.
            std::fs::create_dir_all(workspace().join("target"))?;
        }
        files::replace(&path, chart::draw(&results).as_bytes())?;
        say(format_args!("wrote {}", path.display()));
    }
    for table in tables {
        say(format_args!("timing {}", table.name));
        writeln!(stdout(), "{}", (table.run)(options.level.as_deref())?)?;
    }
    Ok(())
}
