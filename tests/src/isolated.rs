//! An engine allows a process one window, so a test starts its own program again, to run there alone.

use std::process::Command;
use std::{env, thread};

use devkit::Display;
use tempfile::TempDir;

const IS_CHILD: &str = "SMOKE_TEST_IS_ISOLATED";
const FINISHED: &str = "the isolated test ran to its end";

/// How the calling test's own process is started. It gets an empty working folder.
#[derive(Default)]
pub struct Isolated {
    needs_screen: bool,
    prepare: Option<fn(&Display, &mut Command)>,
}

/// Proof that a test was not cut short, as by an engine that ends the process.
pub struct Finish(());

impl Finish {
    /// The last thing that a test does.
    pub fn done(self) {
        println!("{FINISHED}");
    }
}

impl Isolated {
    /// With a display. Under X11 it is a private one, so that real keys reach no other window.
    pub fn on_screen() -> Self {
        Self { needs_screen: true, prepare: None }
    }

    /// Sets up the display or the process first.
    pub fn prepared(prepare: fn(&Display, &mut Command)) -> Self {
        Self { needs_screen: true, prepare: Some(prepare) }
    }

    /// Runs `body` in the new process. In the old one, it returns the new one's standard error.
    pub fn run(self, body: impl FnOnce(Finish)) -> Option<String> {
        if env::var_os(IS_CHILD).is_some() {
            body(Finish(()));
            return None;
        }
        let folder = TempDir::new().unwrap();
        let mut child = Command::new(env::current_exe().unwrap());
        child
            .args([thread::current().name().unwrap(), "--exact", "--nocapture"])
            .env(IS_CHILD, "1")
            .current_dir(&folder);
        let open = if cfg!(target_os = "linux") { Display::private } else { Display::ensure };
        let display = self.needs_screen.then(|| open().unwrap());
        if let Some(display) = &display {
            display.apply(&mut child);
            self.prepare.inspect(|prepare| prepare(display, &mut child));
        }
        let output = child.output().unwrap();
        let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        print!("{stdout}{stderr}");
        assert!(
            output.status.success() && stdout.contains(FINISHED),
            "the test's process ended with {}",
            output.status
        );
        Some(stderr.into_owned())
    }
}

/// Sends real input through the X server, to the window that two of `xdotool search`'s arguments find.
pub fn xdotool([by, name]: [&str; 2], commands: &str) {
    let focus = ["search", "--sync", "--onlyvisible", by, name, "windowfocus", "--sync"];
    for arguments in [focus.to_vec(), commands.split_whitespace().collect()] {
        assert!(Command::new("xdotool").args(arguments).status().expect("xdotool is installed").success());
    }
}
