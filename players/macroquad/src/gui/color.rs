//! A colour: a swatch that opens a picker, and its hex code.

use adapter_macroquad::Color;

use super::egui::color_picker::{Alpha, color_edit_button_hsva};
use super::egui::ecolor::Hsva;
use super::egui::{Color32, Ui};
use super::text_field;

pub fn picker(ui: &mut Ui, width: f32, old: Color) -> Option<Color> {
    // A grey has no hue, so the picker's own is kept for as long as it gives the same colour.
    let id = ui.id().with("hue");
    let [r, g, b, _] = bytes(old);
    let kept = ui.data(|data| data.get_temp::<Hsva>(id)).filter(|&it| of_hsva(it) == bytes(old));
    let mut hsva = kept.unwrap_or(Hsva { a: old.a, ..Hsva::from_srgb([r, g, b]) });
    let swatch = ui.scope(|ui| {
        ui.spacing_mut().interact_size.x = 0.38 * width;
        color_edit_button_hsva(ui, &mut hsva, Alpha::OnlyBlend)
    });
    ui.data_mut(|data| data.insert_temp(id, hsva));
    let typed = text_field(ui, 0.62 * width - ui.spacing().item_spacing.x, &hex(old));
    let new = typed.and_then(|text| parse(&text, bytes(old)[3])).or(swatch.inner.changed().then(|| of_hsva(hsva)));
    // Whole bytes, so that the file has a hex code.
    new.map(|bytes| bytes.map(|byte| f32::from(byte) / 255.0).into())
}

/// Blended as the painter blends, in sRGB.
pub fn shown(color: Color) -> Color32 {
    let [r, g, b, a] = bytes(Color::new(color.r * color.a, color.g * color.a, color.b * color.a, color.a));
    Color32::from_rgba_premultiplied(r, g, b, a)
}

fn bytes(color: Color) -> [u8; 4] {
    color.to_array().map(|channel| (255.0 * channel).round() as u8)
}

fn of_hsva(hsva: Hsva) -> [u8; 4] {
    let [r, g, b] = hsva.to_srgb();
    [r, g, b, (255.0 * hsva.a).round() as u8]
}

fn hex(color: Color) -> String {
    let code = format!("#{:08x}", u32::from_be_bytes(bytes(color)));
    code.strip_suffix("ff").unwrap_or(&code).into()
}

/// A code with no alpha, as a paint program gives, leaves the alpha as it was.
fn parse(text: &str, alpha: u8) -> Option<[u8; 4]> {
    let digits = text.trim_start_matches('#').chars().map(|digit| digit.to_digit(16).map(|it| it as u8));
    let digits = digits.collect::<Option<Vec<_>>>()?;
    let channels: Vec<_> = match digits.len() {
        3 | 4 => digits.iter().map(|digit| 17 * digit).collect(),
        6 | 8 => digits.chunks(2).map(|pair| 16 * pair[0] + pair[1]).collect(),
        _ => return None,
    };
    Some([channels[0], channels[1], channels[2], channels.get(3).copied().unwrap_or(alpha)])
}
