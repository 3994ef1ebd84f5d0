//! An adapter's examples, as a reader meets them: in the manual, and running.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use devkit::{Playtest, builds, workspace};

/// One of a package's examples.
pub struct Example {
    /// The package.
    pub package: &'static str,
    /// Its file, without the ending.
    pub name: &'static str,
}

impl Example {
    /// Its source, without the comment at its head.
    pub fn code(&self) -> String {
        let path = workspace().join(self.package).join("examples").join(self.name).with_extension("rs");
        fs::read_to_string(path).unwrap().split_once("\n\n").unwrap().1.into()
    }

    /// Whether a page, named from the root of the checkout, has it whole as a block of code.
    pub fn is_shown_in(&self, page: &str) -> bool {
        fs::read_to_string(workspace().join(page)).unwrap().contains(&format!("\n{}```", self.code()))
    }

    /// Builds and starts it. It runs in `folder`, where its last screen is kept.
    pub fn start(&self, title: &str, folder: &str) -> Playtest {
        let mut cargo = Command::new(env!("CARGO"));
        // Among the packages that it is tested with, its dependencies have the features that they were built with.
        cargo
            .args(["build", "--quiet", "--message-format=json", "--example", self.name])
            .args(builds::of(self.package));
        let built = cargo.current_dir(workspace()).stderr(Stdio::inherit()).output().unwrap();
        assert!(built.status.success(), "the example {} does not build", self.name);
        let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
        let program = messages.filter_map(|it| Some(it.ok()?["executable"].as_str()?.to_owned())).last().unwrap();
        let screenshot = Path::new(folder).join(format!("{}-{}.png", self.package, self.name));
        Playtest::start(Command::new(program).current_dir(folder), title, screenshot).unwrap()
    }
}
