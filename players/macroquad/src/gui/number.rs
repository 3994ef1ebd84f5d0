//! Numbers, which are dragged sideways or clicked and typed.

use adapter_macroquad::Vec3;
use adapter_macroquad::limits::MAX_SECONDS;

use super::egui::emath::Numeric;
use super::egui::{Button, Color32, DragValue, Rect, Shape, Ui, vec2};
use super::theme::FILL;

/// A range no wider than this is crossed in one drag, and shows as a bar.
const BAR_SPAN: f64 = 2.0;
const FOR_EVER: &str = "for ever";

pub fn drag<T: Numeric>(ui: &mut Ui, width: f32, old: T, [least, most]: [f64; 2]) -> Option<T> {
    let is_bar = most - least <= BAR_SPAN;
    // Ranges reach to a billion, so the step follows the value.
    let smallest_step = if T::INTEGRAL { 0.1 } else { 0.005 };
    let step = if is_bar { (most - least) / 200.0 } else { (0.01 * old.to_f64().abs()).max(smallest_step) };
    let (mut value, context) = (old, ui.ctx().clone());
    let field = DragValue::new(&mut value)
        .range(least..=most)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(step)
        .custom_formatter(|value, _| shortly(value))
        .custom_parser(|text| {
            let number = text.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite());
            if number.is_none() && !text.trim().is_empty() {
                super::refuse(&context, format!("“{}” is not a number.", text.trim()));
            }
            number
        });

    let (behind, bar) = (ui.painter().add(Shape::Noop), ui.painter().add(Shape::Noop));
    let scope = ui.scope(|ui| {
        ui.spacing_mut().interact_size.x = width;
        ui.spacing_mut().button_padding.x = 2.0;
        let widgets = &mut ui.visuals_mut().widgets;
        for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            widget.weak_bg_fill = Color32::TRANSPARENT;
        }
        ui.add_sized(vec2(width, ui.spacing().interact_size.y), field)
    });
    let rect = scope.inner.rect;
    ui.painter().set(behind, Shape::rect_filled(rect, 2.0, ui.style().interact(&scope.inner).weak_bg_fill));
    if is_bar {
        let share = ((value.to_f64() - least) / (most - least)).clamp(0.0, 1.0) as f32;
        ui.painter()
            .set(bar, Shape::rect_filled(Rect::from_min_size(rect.min, rect.size() * vec2(share, 1.0)), 2.0, FILL));
    }
    // Leaving the text as it was shown must not round the value.
    (shortly(value.to_f64()) != shortly(old.to_f64())).then_some(value)
}

fn shortly(value: f64) -> String {
    let decimals = if value.abs() < 1.0 { 4 } else { 3 };
    format!("{:.decimals$}", value + 0.0).trim_end_matches('0').trim_end_matches('.').into()
}

/// Seconds that may be for ever.
pub fn span(ui: &mut Ui, seconds: f64) -> Option<f64> {
    let height = ui.spacing().interact_size.y;
    let size = vec2(ui.available_width() - height - 4.0 - ui.spacing().item_spacing.x, height);
    let (is_endless, last_id) = (seconds >= MAX_SECONDS, ui.id().with("last span"));
    let (mut edited, mut is_switched) = (None, false);
    if is_endless {
        is_switched = ui.add_sized(size, Button::new(FOR_EVER)).clicked();
    } else {
        ui.data_mut(|data| data.insert_temp(last_id, seconds));
        edited = drag(ui, size.x, seconds, [0.0, MAX_SECONDS]);
    }
    is_switched |= ui.add(Button::new("∞").selected(is_endless)).on_hover_text("For ever").clicked();
    match (is_switched, is_endless) {
        (true, true) => Some(ui.data(|data| data.get_temp(last_id)).unwrap_or(1.0)),
        (true, false) => Some(MAX_SECONDS),
        _ => edited,
    }
}

pub fn vector(ui: &mut Ui, old: Vec3, range: [f64; 2]) -> Option<Vec3> {
    const AXES: [Color32; 3] =
        [Color32::from_rgb(0xd9, 0x5f, 0x5f), Color32::from_rgb(0x6f, 0xbf, 0x6a), Color32::from_rgb(0x5f, 0x93, 0xe0)];
    ui.spacing_mut().item_spacing.x = 2.0;
    let (width, mut new) = ((ui.available_width() - 4.0) / 3.0, old);
    for (axis, color) in AXES.into_iter().enumerate() {
        let corner = ui.cursor().min;
        new[axis] = drag(ui, width, old[axis], range).unwrap_or(old[axis]);
        ui.painter().rect_filled(Rect::from_min_size(corner, vec2(2.0, ui.spacing().interact_size.y)), 1.0, color);
    }
    (new != old).then_some(new)
}
