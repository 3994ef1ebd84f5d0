//! Peers that need an engine. They are programs of their own, which are built only when a row asks for them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bench::race::Race;
use bench::work::Flow;
use devkit::Display;

fn cargo_run(what: &[&str]) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(devkit::workspace()).arg("run").args(what).arg("--").stderr(Stdio::inherit());
    cargo
}

/// Has a whole race run in a macroquad window.
pub fn macroquad(row: &str) -> Result<Race> {
    let display = Display::ensure()?;
    let run = |task: &str, environment: &[(&str, &str)]| {
        let mut command = cargo_run(&["--release", "--package", "bench-macroquad"]);
        let output = display.apply(command.arg(task).envs(environment.iter().copied())).output()?;
        ensure!(output.status.success(), "{task} failed in macroquad");
        Ok(output.stdout)
    };
    if row == "submit-100k" {
        run("compare-pictures", &[])?;
    }
    // Mesa then takes every call and draws nothing, which leaves the cost to the game's own thread.
    Ok(serde_json::from_slice(&run(row, &[("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")])?)?)
}

/// Fyrox's `ParticleSystem`, in a process that updates it when asked.
pub struct Fyrox {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Fyrox {
    /// It shares the build of the adapter's tests, whose profile optimizes the crates that this runs.
    pub fn start(flow: Flow) -> Result<Self> {
        let mut command = cargo_run(&["--package", "player-fyrox", "--bin", "bench_peer"]);
        command.args([flow.alive as f32, flow.life[0], flow.life[1]].map(|number| number.to_string()));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().context("Fyrox has no output")?);
        let mut fyrox = Self { process, answers };
        fyrox.update()?;
        Ok(fyrox)
    }

    /// How long an update takes.
    pub fn update(&mut self) -> Result<Duration> {
        let mut answer = String::new();
        writeln!(self.process.stdin.as_mut().context("Fyrox has no input")?).ok().context("Fyrox has stopped")?;
        self.answers.read_line(&mut answer)?;
        Ok(Duration::from_nanos(answer.trim().parse().context("Fyrox has stopped")?))
    }
}

impl Drop for Fyrox {
    fn drop(&mut self) {
        // Waiting closes its standard input, which ends it.
        _ = self.process.wait();
    }
}
