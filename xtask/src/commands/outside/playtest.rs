//! Plays a new game as its owner would: presses Space, looks for smoke, edits the scene, and looks again.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use devkit::{Display, picture};

const PATIENCE: Duration = Duration::from_secs(90);
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
/// The share of the window that a wall of smoke fills at the least. Text and lamps fill far less.
const WALL: f64 = 0.02;

pub fn run(program: &Path, folder: &Path, screenshot: &Path) -> Result<()> {
    let display = Display::private()?;
    let process = display.apply(Command::new(program).current_dir(folder).stdout(Stdio::null())).spawn()?;
    let mut game = Game { process, display, screenshot };
    game.press_space_until("white smoke", |[r, g, b]| r.min(g).min(b) > 190)?;

    let scene = folder.join("scene.json");
    fs::write(&scene, fs::read_to_string(&scene)?.replace("\"blindRadius\"", "color: 'lime', blindRadius"))?;
    game.press_space_until("green smoke after an edit", |[r, g, b]| g > 180 && r.max(b) < 80)
}

struct Game<'a> {
    process: Child,
    display: Display,
    screenshot: &'a Path,
}

impl Game<'_> {
    fn press_space_until(&mut self, sight: &str, is_smoke: impl Fn([u8; 3]) -> bool) -> Result<()> {
        let (start, mut was_clear) = (Instant::now(), false);
        while start.elapsed() < PATIENCE {
            sleep(BETWEEN_LOOKS);
            ensure!(self.process.try_wait()?.is_none(), "the game ended");
            let Some(window) = self.window() else { continue };
            let (size, rgba) =
                decode_xwd(&self.tool("xwd", &["-silent", "-id", &window])?).context("bad screenshot")?;
            picture::write_png(self.screenshot, size, &rgba)?;
            let pixels = rgba.as_chunks().0;
            let smoky = pixels.iter().filter(|&&[r, g, b, _]| is_smoke([r, g, b])).count();
            match (was_clear, smoky as f64 > WALL * pixels.len() as f64) {
                (true, true) => return Ok(()),
                (false, true) => bail!("there was {sight} before any key was pressed"),
                (_, false) => was_clear = true,
            }
            self.tool("xdotool", &["windowfocus", &window, "key", "space"])?;
        }
        bail!("Space brought no {sight}")
    }

    fn window(&self) -> Option<String> {
        let found = self.tool("xdotool", &["search", "--onlyvisible", "--name", "^Smoke$"]).ok()?;
        Some(String::from_utf8_lossy(&found).lines().next()?.into())
    }

    fn tool(&self, program: &str, arguments: &[&str]) -> Result<Vec<u8>> {
        let output = self.display.apply(Command::new(program).args(arguments)).output();
        let output = output.with_context(|| format!("cannot run {program}"))?;
        ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
        Ok(output.stdout)
    }
}

impl Drop for Game<'_> {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The size and RGBA of a dump from Xvfb: a header of big-endian words, and at the end, rows of BGR pixels.
fn decode_xwd(dump: &[u8]) -> Option<([u32; 2], Vec<u8>)> {
    let word = |index: usize| dump.as_chunks().0.get(index).map(|&bytes| u32::from_be_bytes(bytes) as usize);
    let (width, height, pixel_bytes, row_bytes) = (word(4)?, word(5)?, word(11)? / 8, word(12)?);
    let rows = dump[dump.len().checked_sub(height * row_bytes)?..].chunks(row_bytes);
    let rgba = rows.flat_map(|row| row.chunks(pixel_bytes).take(width)).flat_map(|bgr| [bgr[2], bgr[1], bgr[0], 255]);
    Some(([width as u32, height as u32], rgba.collect()))
}
