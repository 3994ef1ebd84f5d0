//! Peers that need an engine. They are programs of their own, which are built only when a row asks for them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bench::race::{Race, Runner, Time, in_turns};
use bench::work::Flow;
use devkit::Display;

pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(devkit::workspace()).stderr(Stdio::inherit());
    cargo
}

pub fn cargo_run(what: &[&str]) -> Command {
    let mut cargo = cargo();
    cargo.arg("run").args(what).arg("--");
    cargo
}

/// Has a whole race run in a macroquad window.
pub fn macroquad(row: &str) -> Result<Race> {
    let display = Display::ensure()?;
    let run = |task: &str, environment: &[(&str, &str)]| {
        let mut command = cargo_run(&["--release", "--package", "bench-macroquad", "--bin", "bench-macroquad"]);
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

/// A runner in a process of its own, which times a frame whenever it is asked.
pub struct Engine {
    name: String,
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Engine {
    /// The `task` is `update` or `frame`.
    pub fn fyrox(task: &str, flow: Flow) -> Result<Self> {
        Self::peer("Fyrox's ParticleSystem", &["--package", "player-fyrox", "--bin", "bench_peer"], task, flow)
    }

    pub fn bevy(name: &'static str, flow: Flow) -> Result<Self> {
        Self::peer(name, &["--package", "bench-bevy"], name, flow)
    }

    /// It shares the build of its adapter's tests, whose profile optimizes the crates that it spends its time in.
    fn peer(name: &str, program: &[&str], task: &str, flow: Flow) -> Result<Self> {
        let mut command = cargo_run(program);
        command.arg(task).args([flow.alive as f32, flow.life[0], flow.life[1]].map(|number| number.to_string()));
        Self::start(name, command)
    }

    pub fn start(name: &str, mut command: Command) -> Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().with_context(|| format!("{name} has no output"))?);
        let mut engine = Self { name: name.into(), process, answers };
        engine.lap()?;
        Ok(engine)
    }

    fn lap(&mut self) -> Result<Duration> {
        let (mut answer, stopped) = (String::new(), || format!("{} has stopped", self.name));
        writeln!(self.process.stdin.as_mut().with_context(stopped)?).ok().with_context(stopped)?;
        self.answers.read_line(&mut answer)?;
        Ok(Duration::from_nanos(answer.trim().parse().ok().with_context(stopped)?))
    }

    pub fn race<const N: usize>(ours: impl Iterator<Item = Runner<'static>>, peers: [Self; N]) -> Result<Race> {
        let times = Self::in_turns(ours, peers.into())?;
        Ok(Race::of(times.len() - N, times))
    }

    /// The times of the runners, and then of the processes. It fails if one of those stops on the way.
    pub fn in_turns(runners: impl IntoIterator<Item = Runner<'static>>, processes: Vec<Self>) -> Result<Vec<Time>> {
        let mut processes: Vec<_> = processes.into_iter().map(|process| (process, Ok(()))).collect();
        let mut runners: Vec<Runner> = runners.into_iter().collect();
        runners.extend(processes.iter_mut().map(|(process, outcome)| {
            let name = process.name.clone();
            Runner::timing_itself(name, || process.lap().map_err(|error| *outcome = Err(error)).unwrap_or_default())
        }));
        let times = in_turns(runners);
        processes.into_iter().try_for_each(|(_, outcome)| outcome).map(|()| times)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // Waiting closes its standard input, which ends it.
        _ = self.process.wait();
    }
}
