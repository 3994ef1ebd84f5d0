//! `gallery`: the manual's page of effects.

use anyhow::Result;
use xtask::gallery::{EXHIBITS, SIZE, page};

pub fn run() -> Result<()> {
    let docs = devkit::workspace().join("docs");
    let folder = docs.join("images/gallery");
    std::fs::create_dir_all(&folder)?;
    for exhibit in EXHIBITS {
        devkit::picture::write_png(&folder.join(exhibit.name).with_extension("png"), SIZE, &exhibit.picture()?)?;
    }
    devkit::files::replace(&docs.join("gallery.md"), page().as_bytes())?;
    devkit::say(format_args!("wrote {} and {}", docs.join("gallery.md").display(), folder.display()));
    Ok(())
}
