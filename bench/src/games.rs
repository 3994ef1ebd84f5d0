//! The frames of games, by themselves or in turns with an earlier commit. Each side is a process of its own.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use bench::race::Time;
use devkit::{Display, say};

use crate::commit::Commit;
use crate::report::{TextTable, figure, with_spread};
use crate::rows::engines::{Engine, cargo_run};

pub struct Game {
    pub name: &'static str,
    /// The program, and the work that it is asked for.
    program: &'static str,
    work: &'static str,
    /// Whether it is on the level of 160,000 triangles, beside the same on that of 10,000.
    is_detailed: bool,
}

pub const GAMES: [Game; 11] = [
    Game::on_the_cpu("server"),
    Game::on_the_cpu("client"),
    Game::on_the_cpu("unseen"),
    Game::on_the_cpu("bloom"),
    Game::on_the_cpu("firefight"),
    Game::on_the_cpu("rollback"),
    Game::on_the_cpu("cones"),
    Game { name: "detail-server", is_detailed: true, ..Game::on_the_cpu("server") },
    Game { name: "detail-client", is_detailed: true, ..Game::on_the_cpu("client") },
    Game { name: "gpu-rim", program: "gpu", work: "rim", is_detailed: false },
    Game { name: "gpu-inside", program: "gpu", work: "inside", is_detailed: false },
];

impl Game {
    const fn on_the_cpu(name: &'static str) -> Self {
        Self { name, program: "bench-frame", work: name, is_detailed: false }
    }

    /// Whether a level of the user's can take the place of its own.
    pub fn takes_a_level(&self) -> bool {
        ["server", "client", "unseen", "bloom"].contains(&self.name)
    }

    /// Our time, and that of what it is beside, if anything.
    pub fn run(&self, against: Option<&Commit>, level: Option<&Path>) -> Result<Vec<Time>> {
        say(format_args!("timing {}", self.name));
        let display = (self.program == "gpu").then(Display::ensure).transpose()?;
        let start = |name: &str, mut command: Command, map: &Path| {
            command.arg(self.work);
            match &display {
                Some(display) => display.apply(&mut command),
                None => command.arg(map),
            };
            Engine::start(name, command)
        };
        let package = if self.program == "gpu" { "bench-macroquad" } else { self.program };
        let today = || cargo_run(&["--release", "--package", package, "--bin", self.program]);
        let mut sides = Vec::new();
        if self.is_detailed {
            sides.push(start("ours", today(), "fine-town".as_ref())?);
            sides.push(start("10,000 triangles", today(), "town".as_ref())?);
        } else {
            let map = level.map_or(Ok("town".into()), std::path::absolute)?;
            sides.push(start("ours", today(), &map)?);
            sides.extend(against.map(|commit| start(&commit.name, commit.run(self.program), &map)).transpose()?);
        }
        Engine::in_turns([], sides)
    }
}

pub fn table(results: &[(&Game, Vec<Time>)]) -> TextTable {
    let mut table = TextTable::new(["row", "ms", "beside", "its ms", "ratio"]);
    for (game, times) in results {
        let ratio = |other: &Time| figure(other.milliseconds / times[0].milliseconds);
        let beside = times[1..].iter().flat_map(|other| [other.name.clone(), with_spread(other), ratio(other)]);
        table.add([game.name.into(), with_spread(&times[0])].into_iter().chain(beside));
    }
    table
}
