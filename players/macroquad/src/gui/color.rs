//! A colour: a swatch that opens a picker, and its hex code.

use adapter_macroquad::Color;

use super::egui::color_picker::{Alpha, color_picker_hsva_2d, show_color_at};
use super::egui::ecolor::Hsva;
use super::egui::{Area, Color32, Frame, Key, Order, Sense, Ui, vec2};
use super::{refuse, text_field};

/// In points: the side of the picker's square, where the screen has room.
const SQUARE: f32 = 275.0;

pub fn picker(ui: &mut Ui, width: f32, old: Color) -> Option<Color> {
    // A grey has no hue, so the picker's own is kept for as long as it gives the same colour.
    let id = ui.id().with("hue");
    let [r, g, b, _] = bytes(old);
    let kept = ui.data(|data| data.get_temp::<Hsva>(id)).filter(|&it| of_hsva(it) == bytes(old));
    let mut hsva = kept.unwrap_or(Hsva { a: old.a, ..Hsva::from_srgb([r, g, b]) });
    let is_picked = swatch(ui, 0.38 * width, &mut hsva);
    ui.data_mut(|data| data.insert_temp(id, hsva));
    let typed = text_field(ui, 0.62 * width - ui.spacing().item_spacing.x, &hex(old));
    let new = typed.filter(|text| !text.is_empty()).and_then(|text| {
        let parsed = parse(&text, bytes(old)[3]);
        if parsed.is_none() {
            refuse(
                ui.ctx(),
                format!("“{text}” is not a colour. Give a code such as #ff8800, or a name such as tomato."),
            );
        }
        parsed
    });
    let new = new.or(is_picked.then(|| of_hsva(hsva)));
    // Whole bytes, so that the file has a hex code.
    new.map(|bytes| bytes.map(|byte| f32::from(byte) / 255.0).into())
}

/// Opens a picker that fits the screen, and returns whether that has changed the colour.
fn swatch(ui: &mut Ui, width: f32, hsva: &mut Hsva) -> bool {
    let (row, id) = (ui.spacing().interact_size.y, ui.id().with("picker"));
    let (area, button) = ui.allocate_exact_size(vec2(width, row), Sense::click());
    show_color_at(ui.painter(), (*hsva).into(), area);
    if button.clicked() {
        ui.memory_mut(|memory| memory.toggle_popup(id));
    }
    if !ui.memory(|memory| memory.is_popup_open(id)) {
        return false;
    }
    // Four rows go with the square.
    let room = ui.ctx().screen_rect().height() - 4.0 * (row + ui.spacing().item_spacing.y) - 24.0;
    let popup = Area::new(id).order(Order::Foreground).fixed_pos(area.max).show(ui.ctx(), |ui| {
        let spacing = ui.spacing_mut();
        spacing.slider_width = room.clamp(60.0, SQUARE);
        // Its numbers are all as wide, or at the screen's edge it would shift under the finger as they change.
        (spacing.button_padding.x, spacing.interact_size.x) = (3.0, 50.0);
        Frame::popup(ui.style()).show(ui, |ui| color_picker_hsva_2d(ui, hsva, Alpha::OnlyBlend)).inner
    });
    if !button.clicked() && (popup.response.clicked_elsewhere() || ui.input(|input| input.key_pressed(Key::Escape))) {
        ui.memory_mut(|memory| memory.close_popup());
    }
    popup.inner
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

/// Any colour of CSS. One with no alpha, as a paint program gives, leaves the alpha as it was.
fn parse(text: &str, alpha: u8) -> Option<[u8; 4]> {
    let digits = Some(text.trim_start_matches('#')).filter(|it| it.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let css = digits.map_or(text.into(), |digits| format!("#{digits}"));
    let [r, g, b, given] = bytes(serde_json::from_value(css.into()).ok()?);
    let has_alpha = given < u8::MAX || digits.is_some_and(|digits| digits.len() % 4 == 0);
    Some([r, g, b, if has_alpha { given } else { alpha }])
}
