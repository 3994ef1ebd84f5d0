//! The effect's image files, which are read again whenever they are saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use adapter_macroquad::fields::Value;
use adapter_macroquad::{Effect, Painter, Reach, Texture};
use macroquad::prelude::{Image, ImageFormat, get_time};

use crate::gui::egui::{self, Color32, ColorImage, Context, Rect, Stroke, TextureHandle, TextureOptions, Ui, lerp};
use crate::gui::words;
use crate::host;

const POLL_SECONDS: f64 = 0.25;
const THUMBNAIL_PIXELS: usize = 512;
const THUMBNAIL_HEIGHT: f32 = 140.0;

#[derive(Default)]
pub struct ImageFiles {
    /// By the name that the effect gives.
    files: BTreeMap<String, ImageFile>,
    /// Names that are neither a file's nor built in.
    strangers: Vec<String>,
    next_poll: f64,
}

struct ImageFile {
    source: (Result<PathBuf, String>, Option<host::Version>),
    thumbnail: Result<TextureHandle, String>,
}

impl ImageFiles {
    /// `file` is the effect's own.
    pub fn update(&mut self, context: &Context, effect: &Effect, file: &Path, painter: &mut Painter) {
        let names = effect.parts().iter().filter_map(|part| match part.kind.get("image")? {
            Value::Text(name) => Some(name.to_string()),
            _ => None,
        });
        self.strangers =
            names.filter(|it| !(it.is_empty() || it.contains('.') || Texture::BUILT_IN.contains(&&**it))).collect();
        for (name, _) in self.files.extract_if(.., |name, _| effect.image_files().all(|it| it != name)) {
            painter.textures().id(&name).map(|id| painter.textures_mut().remove(id));
        }
        if get_time() < self.next_poll && self.files.len() == effect.image_files().count() {
            return;
        }
        self.next_poll = get_time() + POLL_SECONDS;
        for name in effect.image_files() {
            let path = locate(file, name);
            let source = (path.clone(), path.as_deref().ok().and_then(host::version));
            if self.files.get(name).is_none_or(|image| image.source != source) {
                let thumbnail = path.and_then(|path| host::read(&path)).and_then(|bytes| {
                    let texture = Texture::from_png(&bytes).map_err(|error| format!("{name}: {error}"))?;
                    painter.textures_mut().insert(name, texture);
                    Ok(context.load_texture(name, thumbnail(&bytes), TextureOptions::LINEAR))
                });
                self.files.insert(name.into(), ImageFile { source, thumbnail });
            }
        }
    }

    /// The name under which the effect has an image that ends so, and whether it is still waiting for that.
    pub fn named_like(&self, ending: &Path) -> Option<(&str, bool)> {
        let is_like =
            |name: &str| if host::IS_BROWSER { Path::new(name).ends_with(ending) } else { Path::new(name) == ending };
        let (name, image) = self.files.iter().find(|(name, _)| is_like(&name.replace('\\', "/")))?;
        Some((name, image.thumbnail.is_err()))
    }

    pub fn problems(&self) -> impl Iterator<Item = String> {
        let unread = self.files.values().filter_map(|image| Some(words::sentence(image.thumbnail.as_ref().err()?)));
        let explain =
            |name| format!("“{name}” is not built in, so the game must supply it. A file's name has an ending.");
        unread.chain(self.strangers.iter().map(explain))
    }

    /// Shows a file with its cells marked, so that a wrong count of them is seen at once.
    pub fn show(&self, ui: &mut Ui, name: &str, [columns, rows]: [u32; 2]) {
        let Some(ImageFile { thumbnail: Ok(texture), .. }) = self.files.get(name) else { return };
        let room = egui::vec2(ui.available_width(), THUMBNAIL_HEIGHT);
        let size = texture.size_vec2() * (room / texture.size_vec2()).min_elem();
        let area = Rect::from_center_size(ui.allocate_space(egui::vec2(room.x, size.y)).1.center(), size);
        ui.painter().rect_filled(area, 0.0, Color32::from_gray(56));
        egui::Image::new(texture).paint_at(ui, area);
        let line = Stroke::new(1.0, crate::gui::ACCENT.gamma_multiply(0.6));
        for column in 0..=columns {
            ui.painter().vline(lerp(area.x_range(), column as f32 / columns as f32), area.y_range(), line);
        }
        for row in 0..=rows {
            ui.painter().hline(area.x_range(), lerp(area.y_range(), row as f32 / rows as f32), line);
        }
    }
}

/// Where an image is that the effect in `file` names. It may be anywhere in the `assets` or `data` folder round that.
pub fn locate(file: &Path, name: &str) -> Result<PathBuf, String> {
    let assets = file.ancestors().find(|folder| folder.ends_with("assets") || folder.ends_with("data"));
    let reach = match assets {
        // A page has only the files that were handed to it, by their last names.
        _ if host::IS_BROWSER => Reach::Anywhere,
        Some(assets) => Reach::Folder(assets.to_string_lossy().into()),
        None => Reach::Assets,
    };
    reach.locate(&file.to_string_lossy(), name).map(PathBuf::from).map_err(|cause| format!("the image {cause}"))
}

/// What the image field offers: the PNG files in a folder and in those within it, and the built-in images.
pub fn offers(folder: &Path) -> Vec<String> {
    let within = |name: String| match name.ends_with('/') {
        true => host::list(&folder.join(&name)).into_iter().map(|inner| format!("{name}{inner}")).collect(),
        false => vec![name],
    };
    let files = host::list(folder).into_iter().flat_map(within).filter(|name| is_png(Path::new(name)));
    files.chain(Texture::BUILT_IN.iter().map(|&name| name.into())).collect()
}

pub fn is_png(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
}

fn thumbnail(png: &[u8]) -> ColorImage {
    let Ok(image) = Image::from_file_with_format(png, Some(ImageFormat::Png)) else {
        return ColorImage::new([1, 1], Color32::TRANSPARENT);
    };
    let step = image.width().max(image.height()).div_ceil(THUMBNAIL_PIXELS);
    let rows = image.get_image_data().chunks(image.width()).step_by(step);
    let pixels = rows.flat_map(|row| row.iter().step_by(step));
    ColorImage {
        size: [image.width(), image.height()].map(|side| side.div_ceil(step)),
        pixels: pixels.map(|&[r, g, b, a]| Color32::from_rgba_unmultiplied(r, g, b, a)).collect(),
    }
}
