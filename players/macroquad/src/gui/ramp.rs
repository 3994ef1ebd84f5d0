//! Gradients and curves. A stop is dragged, a click between stops adds one, and a right click removes one.

use adapter_macroquad::limits::MAX_LIST;
use adapter_macroquad::{Color, Stop};

use super::egui::{
    Align2, Color32, Mesh, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke, TextStyle, Ui, lerp, pos2, vec2,
};
use super::{ACCENT, color, number};

const HANDLE: f32 = 6.0;
const CHECKER: f32 = 8.0;

pub fn gradient(ui: &mut Ui, old: &[Stop<Color>], first: &[Stop<Color>]) -> Option<Vec<Stop<Color>>> {
    let (mut ramp, response) = Ramp::begin(ui, old, 1.5);
    let bar = response.rect.shrink2(vec2(HANDLE, 0.0)).with_max_y(response.rect.bottom() - HANDLE);
    let handle = |stop: &Stop<Color>| pos2(lerp(bar.x_range(), stop.at), bar.bottom());
    let mix = |a: Color, b: Color, t| std::array::from_fn(|it| lerp(a.to_array()[it]..=b.to_array()[it], t)).into();
    let pointer = |at: Pos2| pos2(at.x, bar.bottom());
    ramp.act(ui, &response, bar, first, |stop, at| handle(stop).distance(pointer(at)), mix);

    let painter = ui.painter();
    if let (Some(start), Some(end)) = (ramp.stops.first(), ramp.stops.last()) {
        checkers(ui, bar);
        let mut mesh = Mesh::default();
        for stop in [Stop::new(0.0, start.value)].iter().chain(&ramp.stops).chain(&[Stop::new(1.0, end.value)]) {
            let next = mesh.vertices.len() as u32;
            mesh.colored_vertex(pos2(handle(stop).x, bar.top()), color::shown(stop.value));
            mesh.colored_vertex(handle(stop), color::shown(stop.value));
            if next > 0 {
                mesh.indices.extend([next - 2, next - 1, next, next - 1, next, next + 1]);
            }
        }
        painter.add(mesh);
    }
    for (index, stop) in ramp.stops.iter().enumerate() {
        painter.circle(handle(stop), HANDLE, color::shown(Color { a: 1.0, ..stop.value }), ramp.outline(index));
    }
    ramp.end(ui, old, &response, color::picker)
}

pub fn curve(ui: &mut Ui, old: &[Stop<f32>], most: f64) -> Option<Vec<Stop<f32>>> {
    let (mut ramp, response) = Ramp::begin(ui, old, if old.is_empty() { 1.5 } else { 4.0 });
    let plot = response.rect.shrink(HANDLE);
    // The scale holds still under a drag, or the point would run away from the pointer.
    let top_id = response.id.with("top");
    let fitting = (1.2 * old.iter().fold(1.0, |top, stop| stop.value.max(top)) * 2.0).ceil() / 2.0;
    let top = ui.data(|data| data.get_temp(top_id)).filter(|_| response.dragged()).unwrap_or(fitting);
    ui.data_mut(|data| data.insert_temp(top_id, top));

    let point = |stop: &Stop<f32>| plot.lerp_inside(vec2(stop.at, 1.0 - stop.value / top));
    let first = [Stop::new(0.0, 1.0), Stop::new(1.0, 1.0)];
    let moved = ramp.act(ui, &response, plot, &first, |stop, at| point(stop).distance(at), |a, b, t| lerp(a..=b, t));
    if let Some(at) = moved {
        let value = top * (plot.bottom() - at.y) / plot.height();
        ramp.stops[ramp.chosen].value = hundredths(value).clamp(0.0, most as f32);
    }

    let painter = ui.painter_at(response.rect);
    if let (Some(start), Some(end)) = (ramp.stops.first(), ramp.stops.last()) {
        painter.rect_filled(response.rect, 2.0, ui.visuals().extreme_bg_color);
        let faint = ui.visuals().widgets.noninteractive.bg_stroke;
        for quarter in 0..=4 {
            painter.vline(lerp(plot.x_range(), quarter as f32 / 4.0), plot.y_range(), faint);
        }
        for level in [0.0, 1.0, top] {
            let left = point(&Stop::new(0.0, level));
            painter.hline(plot.x_range(), left.y, faint);
            let font = TextStyle::Small.resolve(ui.style());
            painter.text(left + vec2(9.0, 0.0), Align2::LEFT_CENTER, level, font, ui.visuals().weak_text_color());
        }
        let ends = [Stop::new(0.0, start.value), Stop::new(1.0, end.value)];
        let mut line: Vec<_> = ends[..1].iter().chain(&ramp.stops).chain(&ends[1..]).map(point).collect();
        line.dedup();
        painter.add(Shape::line(line, Stroke::new(1.5, Color32::from_rgb(0x78, 0xb4, 0xff))));
    }
    for (index, stop) in ramp.stops.iter().enumerate() {
        painter.circle(point(stop), HANDLE - 1.5, ui.visuals().panel_fill, ramp.outline(index));
    }
    ramp.end(ui, old, &response, |ui, width, value| number::drag(ui, width, value, [0.0, most]))
}

/// The stops while they are being edited.
struct Ramp<T> {
    stops: Vec<Stop<T>>,
    chosen: usize,
}

impl<T: Copy + PartialEq> Ramp<T> {
    fn begin(ui: &mut Ui, old: &[Stop<T>], rows: f32) -> (Self, Response) {
        let size = vec2(ui.available_width(), ui.spacing().interact_size.y * if old.is_empty() { 1.0 } else { rows });
        let response = ui.allocate_response(size, Sense::CLICK | Sense::DRAG);
        if old.is_empty() {
            let (font, color) = (TextStyle::Small.resolve(ui.style()), ui.visuals().weak_text_color());
            ui.painter().rect_filled(response.rect, 2.0, ui.visuals().extreme_bg_color);
            ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, "None. Click to add one", font, color);
        }
        let chosen = ui.data(|data| data.get_temp(response.id)).unwrap_or(0).min(old.len().saturating_sub(1));
        (Self { stops: old.to_vec(), chosen }, response)
    }

    /// Chooses, adds, moves and removes. Returns where the pointer is, if it has put the chosen stop there.
    fn act(
        &mut self,
        ui: &Ui,
        response: &Response,
        area: Rect,
        first: &[Stop<T>],
        distance: impl Fn(&Stop<T>, Pos2) -> f32,
        mix: impl Fn(T, T, f32) -> T,
    ) -> Option<Pos2> {
        let pointer = response.interact_pointer_pos()?;
        let share = |at: Pos2| hundredths((at.x - area.left()) / area.width()).clamp(0.0, 1.0);
        if self.stops.is_empty() {
            self.stops.extend(first.iter().filter(|_| response.clicked()));
            return None;
        }
        let (is_dragged, mut is_added) = (response.dragged_by(PointerButton::Primary), false);
        if response.clicked() || response.secondary_clicked() || (is_dragged && response.drag_started()) {
            let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            let distances = self.stops.iter().map(|stop| distance(stop, origin)).enumerate();
            let (nearest, gap) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
            self.chosen = nearest;
            let is_on_it = gap < 0.6 * ui.spacing().interact_size.y;
            if response.secondary_clicked() {
                is_on_it.then(|| self.remove());
            } else if !is_on_it && self.stops.len() < MAX_LIST {
                self.insert(share(origin), mix);
                is_added = true;
            }
        }
        (is_dragged || is_added).then(|| {
            let [least, most] = self.room();
            self.stops[self.chosen].at = share(pointer).clamp(least, most);
            pointer
        })
    }

    /// Adds a stop that leaves the ramp as it is.
    fn insert(&mut self, at: f32, mix: impl Fn(T, T, f32) -> T) {
        self.chosen = self.stops.partition_point(|stop| stop.at <= at);
        let [before, after] = [self.chosen.max(1) - 1, self.chosen.min(self.stops.len() - 1)].map(|it| self.stops[it]);
        let t = if after.at > before.at { (at - before.at) / (after.at - before.at) } else { 0.0 };
        self.stops.insert(self.chosen, Stop::new(at, mix(before.value, after.value, t)));
    }

    fn remove(&mut self) {
        self.stops.remove(self.chosen);
        self.chosen = self.chosen.saturating_sub(1);
    }

    /// The chosen stop stays between its neighbours, so the stops are always in order.
    fn room(&self) -> [f32; 2] {
        let before = self.stops[..self.chosen].last().map_or(0.0, |stop| stop.at);
        [before, self.stops.get(self.chosen + 1).map_or(1.0, |stop| stop.at)]
    }

    fn outline(&self, index: usize) -> Stroke {
        if index == self.chosen { Stroke::new(2.0, ACCENT) } else { Stroke::new(1.5, Color32::from_gray(0xb0)) }
    }

    /// Adds the chosen stop's own row, and returns the stops if they have changed.
    fn end(
        mut self,
        ui: &mut Ui,
        old: &[Stop<T>],
        response: &Response,
        edit: impl FnOnce(&mut Ui, f32, T) -> Option<T>,
    ) -> Option<Vec<Stop<T>>> {
        if let Some(&Stop { at, value }) = self.stops.get(self.chosen) {
            let (width, room) = (ui.available_width(), self.room());
            let row = |ui: &mut Ui| {
                ui.weak("At");
                let at = number::drag(ui, 0.2 * width, at, [0.0, 1.0]).map_or(at, |at| at.clamp(room[0], room[1]));
                self.stops[self.chosen] = Stop::new(at, edit(ui, 0.52 * width, value).unwrap_or(value));
                ui.button("🗑").on_hover_text("Remove this stop").clicked()
            };
            let chosen = ui.data(|data| data.get_temp::<usize>(response.id));
            if ui.push_id(chosen, |ui| ui.horizontal(row).inner).inner {
                self.remove();
            }
        }
        ui.data_mut(|data| data.insert_temp(response.id, self.chosen));
        (self.stops != old).then_some(self.stops)
    }
}

fn hundredths(value: f32) -> f32 {
    (100.0 * value).round() / 100.0
}

/// What shows through a colour's alpha.
fn checkers(ui: &Ui, area: Rect) {
    let mut mesh = Mesh::default();
    for row in 0..(area.height() / CHECKER).ceil() as u16 {
        for column in 0..(area.width() / CHECKER).ceil() as u16 {
            let square =
                Rect::from_min_size(area.min + CHECKER * vec2(column.into(), row.into()), vec2(CHECKER, CHECKER));
            mesh.add_colored_rect(
                square.intersect(area),
                Color32::from_gray(if (row + column) % 2 == 0 { 40 } else { 80 }),
            );
        }
    }
    ui.painter().add(mesh);
}
