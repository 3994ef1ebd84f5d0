//! Keys, the mouse and fingers.

use macroquad::miniquad::window::dpi_scale;
use macroquad::prelude::*;

use super::hud;
use super::tools::Tool;

/// In pixels: a finger that has moved less is a tap, and one that has moved this far walks at full pace.
const SLOP: f32 = 12.0;
pub const STICK: f32 = 45.0;

/// What the player does in one frame.
#[derive(Default)]
pub struct Input {
    pub walk: Vec2,
    /// Where in the building the tool is used.
    pub aim: Option<Vec2>,
    /// Whether he dismisses a card.
    pub goes_on: bool,
}

struct Finger {
    id: u64,
    start: Vec2,
    last: Vec2,
    has_moved: bool,
}

pub struct Controls {
    pub tool: Tool,
    pub is_touched: bool,
    fingers: Vec<Finger>,
}

impl Controls {
    pub fn new() -> Self {
        simulate_mouse_with_touch(false);
        Self { tool: Tool::Smoke, is_touched: crate::host::is_touched(), fingers: Vec::new() }
    }

    /// Where the finger that walks came down, and where it is.
    pub fn stick(&self) -> Option<[Vec2; 2]> {
        self.fingers.iter().find(|finger| finger.has_moved).map(|finger| [finger.start, finger.last])
    }

    pub fn read(&mut self, camera: &Camera2D) -> Input {
        use KeyCode::*;
        let is_down = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(is_key_down));
        let keys = vec2(is_down([D, Right]) - is_down([A, Left]), is_down([S, Down]) - is_down([W, Up]));
        let pressed = Tool::ALL.into_iter().zip([Key1, Key2, Key3, Key4]).find(|&(_, key)| is_key_pressed(key));
        self.tool = pressed.map_or(self.tool, |(tool, _)| tool);

        let click = is_mouse_button_pressed(MouseButton::Left).then(|| mouse_position().into());
        let tap = self.follow_fingers().or(click);
        let button = hud::buttons().find(|(_, area)| tap.is_some_and(|tap| area.contains(tap)));
        self.tool = button.map_or(self.tool, |(tool, _)| tool);
        Input {
            walk: self.stick().map_or(keys, |[start, last]| (last - start) / STICK).clamp_length_max(1.0),
            aim: tap.filter(|_| button.is_none()).map(|tap| camera.screen_to_world(tap)),
            goes_on: tap.is_some() || is_key_pressed(Space) || is_key_pressed(Enter),
        }
    }

    /// Returns where one has tapped.
    fn follow_fingers(&mut self) -> Option<Vec2> {
        let mut tap = None;
        for Touch { id, phase, position } in touches() {
            self.is_touched = true;
            let at = position / dpi_scale();
            // A quick finger's first phase is lost between two frames.
            let index = self.fingers.iter().position(|finger| finger.id == id).unwrap_or_else(|| {
                self.fingers.push(Finger { id, start: at, last: at, has_moved: false });
                self.fingers.len() - 1
            });
            let finger = &mut self.fingers[index];
            finger.has_moved |= finger.start.distance(at) > SLOP;
            (finger.start, finger.last) = (at + (finger.start - at).clamp_length_max(STICK), at);
            if matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled) {
                tap = (!self.fingers.remove(index).has_moved && phase == TouchPhase::Ended).then_some(at).or(tap);
            }
        }
        tap
    }
}
