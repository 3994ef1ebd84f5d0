//! `gallery`: the manual's page of effects.

use std::io::Cursor;

use anyhow::Result;
use devkit::WebpFilm;
use xtask::gallery::{Picture, air, page, pictures};

pub fn run() -> Result<()> {
    let docs = devkit::workspace().join("docs");
    let folder = docs.join("images/gallery");
    std::fs::create_dir_all(&folder)?;
    for picture in pictures() {
        let Picture { name, size, rgba } = picture?;
        devkit::picture::write_png(&folder.join(name).with_extension("png"), size, &rgba)?;
    }
    for film in &air::FILMS {
        let mut bytes = Cursor::new(Vec::new());
        let mut webp = WebpFilm::new(&mut bytes, air::SIZE, Some(air::FPS))?;
        film.shoot(1, |frame| webp.add(frame))?;
        webp.finish()?;
        devkit::files::replace(&folder.join(film.name).with_extension("webp"), bytes.get_ref())?;
    }
    devkit::files::replace(&docs.join("gallery.md"), page().as_bytes())?;
    devkit::say(format_args!("wrote {} and {}", docs.join("gallery.md").display(), folder.display()));
    Ok(())
}
