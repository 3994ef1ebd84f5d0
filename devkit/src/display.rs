//! A screen for an engine's window, on a machine that has none.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Runs Xvfb for as long as its standard input is open, so that Xvfb ends however its owner does.
const KEEPER: &str = "trap 'kill $!; wait' EXIT; trap exit HUP INT TERM
    Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1920x1200x24 2>/dev/null &
    exec >&-; read -r _";

/// The user's own display, or an Xvfb server that ends when this is dropped.
#[derive(Debug)]
pub struct Display(Option<(String, Child)>);

impl Display {
    /// Whether windows can be opened as things are.
    pub fn exists() -> bool {
        !cfg!(target_os = "linux") || std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty())
    }

    /// The display that there is, or else a private one.
    pub fn ensure() -> Result<Self> {
        if Self::exists() { Ok(Self(None)) } else { Self::private() }
    }

    /// Starts a display that nothing else uses.
    pub fn private() -> Result<Self> {
        let keeper = Command::new("sh").args(["-c", KEEPER]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut keeper = keeper.context("cannot start Xvfb")?;
        let mut number = String::new();
        let read = keeper.stdout.take().map(|output| BufReader::new(output).read_line(&mut number));
        let display = Self(Some((format!(":{}", number.trim()), keeper)));
        ensure!(matches!(read, Some(Ok(1..))), "Xvfb did not start; `cargo xtask test` installs it (package xvfb)");
        Ok(display)
    }

    /// The value for `DISPLAY`, if it is a private one.
    pub fn name(&self) -> Option<&str> {
        self.0.as_ref().map(|(name, _)| name.as_str())
    }

    /// Makes a command open its windows here.
    pub fn apply<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        match self.name() {
            Some(name) => command.env("DISPLAY", name).env_remove("WAYLAND_DISPLAY"),
            None => command,
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Some((_, keeper)) = &mut self.0 {
            // Waiting closes its standard input.
            _ = keeper.wait();
        }
    }
}
