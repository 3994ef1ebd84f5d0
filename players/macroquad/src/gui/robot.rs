//! Works an interface as a person does: it reads the screen, and sends real input through the X server.

use macroquad::prelude::{Conf, get_time, next_frame};
use tests::{Isolated, xdotool};

use super::Gui;
use super::egui::{Context, Pos2, Rect};

pub fn in_window(window: Conf, test: impl Future<Output = ()> + 'static) {
    Isolated::on_screen().run(|finish| {
        macroquad::Window::from_config(window, async {
            test.await;
            finish.done();
        });
    });
}

pub(super) fn read_screen(context: &Context, texts: &mut Vec<(String, Rect)>) {
    texts.clear();
    super::each_text(context, |text, clip| {
        let area = text.visual_bounding_rect();
        texts.extend(clip.contains(area.center()).then(|| (text.galley.text().into(), area)));
    });
}

pub trait Robot: Sized {
    fn gui(&self) -> &Gui;

    fn frame(&mut self);

    fn shows(&self, part: &str) -> bool {
        self.gui().texts.iter().any(|(text, _)| text.contains(part))
    }

    async fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = get_time() + 60.0;
        loop {
            next_frame().await;
            self.frame();
            if is_done(self) {
                return;
            }
            assert!(get_time() < deadline, "it never happened. On the screen: {:?}", self.gui().texts);
        }
    }

    /// Sends commands of `xdotool`, and plays the frames in which they act.
    async fn send(&mut self, commands: &str) {
        xdotool(["--class", "miniquad"], commands);
        for _ in 0..3 {
            self.until(|_| true).await;
        }
    }

    /// The middle of the topmost text that is just this, once it holds still.
    async fn find(&mut self, text: &str) -> Pos2 {
        let place = |it: &Self| it.gui().texts.iter().rfind(|(shown, _)| shown == text).map(|(_, rect)| rect.center());
        let last = std::cell::Cell::new(None);
        self.until(|it| place(it).is_some() && last.replace(place(it)) == place(it)).await;
        last.get().unwrap()
    }

    async fn click_at(&mut self, at: Pos2) {
        self.send(&format!("mousemove {:.0} {:.0} click 1", at.x, at.y)).await;
    }

    async fn click(&mut self, text: &str) {
        let at = self.find(text).await;
        self.click_at(at).await;
    }

    /// The text that is `index` places to the right of a label, in its row.
    async fn beside(&mut self, label: &str, index: usize) -> Pos2 {
        let label = self.find(label).await;
        let places = self.gui().texts.iter().map(|(_, rect)| rect.center());
        let mut row: Vec<_> = places.filter(|at| at.x > label.x && (at.y - label.y).abs() < 8.0).collect();
        row.sort_by(|a, b| a.x.total_cmp(&b.x));
        row.dedup();
        row[index]
    }

    /// Types a word into the field beside a label.
    async fn enter(&mut self, label: &str, word: &str) {
        let field = self.beside(label, 0).await;
        self.click_at(field).await;
        self.send(&format!("type {word}")).await;
        self.send("key Return").await;
    }

    async fn drag(&mut self, from: Pos2, to: Pos2) {
        self.send(&format!("mousemove {:.0} {:.0} mousedown 1", from.x, from.y)).await;
        for at in [from.lerp(to, 0.5), to] {
            self.send(&format!("mousemove {:.0} {:.0}", at.x, at.y)).await;
        }
        self.send("mouseup 1").await;
    }
}
