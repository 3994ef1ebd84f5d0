use super::egui::{self, Color32, Context, FontId, Frame, RichText, Stroke, TextStyle, Ui, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xc2, 0x38);
pub const ALARM: Color32 = Color32::from_rgb(0xff, 0x8a, 0x80);
pub const FILL: Color32 = Color32::from_rgb(0x36, 0x5c, 0x94);
const INK: Color32 = Color32::from_rgb(0xdd, 0xe2, 0xea);

pub fn apply(context: &Context, is_for_touch: bool) {
    let grey = |level: u8| Color32::from_rgb(level, level + 3, level + 10);
    let mut style = egui::Style { visuals: egui::Visuals::dark(), ..Default::default() };
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (grey(0x1b), grey(0x22), grey(0x10));
    visuals.selection.bg_fill = FILL;
    visuals.selection.stroke.color = Color32::WHITE;
    visuals.slider_trailing_fill = true;
    visuals.collapsing_header_frame = true;
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = grey(0xb4);
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, grey(0x32));
    widgets.inactive.fg_stroke.color = INK;
    for (widget, level) in [(&mut widgets.inactive, 0x2e), (&mut widgets.hovered, 0x3e), (&mut widgets.active, 0x48)] {
        (widget.bg_fill, widget.weak_bg_fill, widget.expansion) = (grey(level + 8), grey(level), 0.0);
    }

    let (row, letters) = if is_for_touch { (32.0, 15.0) } else { (21.0, 13.5) };
    style.spacing.interact_size = vec2(36.0, row);
    style.spacing.item_spacing = vec2(5.0, 4.0);
    style.spacing.button_padding = vec2(if is_for_touch { 9.0 } else { 6.0 }, 2.0);
    style.spacing.tooltip_width = 320.0;
    style.spacing.scroll = egui::style::ScrollStyle::solid();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    for text in [TextStyle::Body, TextStyle::Button] {
        style.text_styles.insert(text, FontId::proportional(letters));
    }
    style.text_styles.insert(TextStyle::Small, FontId::proportional(letters - 2.0));
    style.text_styles.insert(TextStyle::Heading, FontId::proportional(letters + 3.0));
    context.set_theme(egui::Theme::Dark);
    context.set_style(style);
}

/// Something that is wrong, on a red plate.
pub fn complaint(ui: &mut Ui, text: &str) {
    Frame::new().fill(Color32::from_rgb(0x6b, 0x12, 0x16)).inner_margin(6.0).corner_radius(3.0).show(ui, |ui| {
        ui.add(egui::Label::new(RichText::new(text).color(Color32::WHITE)).wrap());
    });
}
