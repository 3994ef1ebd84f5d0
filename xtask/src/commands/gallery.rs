//! `gallery`: the manual's page of effects.

use anyhow::Result;
use xtask::gallery::{Picture, page, pictures};

pub fn run() -> Result<()> {
    let docs = devkit::workspace().join("docs");
    let folder = docs.join("images/gallery");
    std::fs::create_dir_all(&folder)?;
    for picture in pictures() {
        let Picture { name, size, rgba } = picture?;
        devkit::picture::write_png(&folder.join(name).with_extension("png"), size, &rgba)?;
    }
    devkit::files::replace(&docs.join("gallery.md"), page().as_bytes())?;
    devkit::say(format_args!("wrote {} and {}", docs.join("gallery.md").display(), folder.display()));
    Ok(())
}
