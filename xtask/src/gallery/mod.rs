//! The gallery's page of the manual, and its pictures.

pub mod air;
mod effects;
mod gas;
mod library;

use anyhow::Result;
use smoke_core::Stock;

use effects::EXHIBITS;

/// One of the page's pictures.
pub struct Picture {
    /// Its file's name, without the ending.
    pub name: &'static str,
    /// In pixels.
    pub size: [u32; 2],
    /// Top row first.
    pub rgba: Vec<u8>,
}

/// Draws them all, one at a time.
pub fn pictures() -> impl Iterator<Item = Result<Picture>> {
    let effects = EXHIBITS.iter().map(|it| Ok(Picture { name: it.name, size: effects::SIZE, rgba: it.picture()? }));
    let library =
        Stock::ALL.iter().map(|&it| Ok(Picture { name: it.name(), size: library::SIZE, rgba: library::picture(it)? }));
    library
        .chain(effects)
        .chain(gas::SHOTS.iter().map(|it| Ok(Picture { name: it.name, size: it.size, rgba: (it.draw)()? })))
}

/// The page, in Markdown.
pub fn page() -> String {
    let image = |name: &str| format!("![{name}](images/gallery/{name}.png)");
    let effects = EXHIBITS.iter().map(|it| format!("| `{};` | {} |\n", it.code, image(it.name)));
    let shots = gas::SHOTS.iter().map(|it| format!("\n## {}\n\n{}\n\n{}\n", it.title, it.caption, image(it.name)));
    let films = air::FILMS.iter().map(|&air::Film { name, title, caption, .. }| {
        format!("\n### {title}\n\n{caption} [The scene](images/gallery/{name}.json).\n\n![{name}](images/gallery/{name}.webp)\n")
    });
    let air = "\n## Gas and air, in motion\n\nEach film shows a scene in 3D, and beside it the same in a 2D world. [Air](air.md) has the rules.\n";
    let library = Stock::ALL.iter().map(|&it| format!("\n`{};`\n\n{}\n", library::code(it), image(it.name())));
    let head = "# Gallery\n\n`cargo xtask gallery` remakes this page and its pictures.\n\n## The library of effects\n\n\
        From the left, a picture shows an [effect](effects.md) in 3D at three moments, and then at the second of them by night,\n\
        in 2D from the side, and from above as pixel art.\n";
    let presets = "\n## Bursts, screens and presets\n\n\
        Each is one line, with its default settings. From the left, a picture shows it in 2D in the classic and \
        billow looks,\nand then in 3D.\n\n| code | picture |\n| --- | --- |\n";
    [head.into()]
        .into_iter()
        .chain(library)
        .chain([presets.into()])
        .chain(effects)
        .chain(shots)
        .chain([air.into()])
        .chain(films)
        .collect()
}

fn side_by_side(panel_width: u32, panels: &[Vec<u8>]) -> Vec<u8> {
    let row = 4 * panel_width as usize;
    let rows = (0..panels[0].len() / row).flat_map(|y| panels.iter().flat_map(move |panel| &panel[y * row..][..row]));
    rows.copied().collect()
}
