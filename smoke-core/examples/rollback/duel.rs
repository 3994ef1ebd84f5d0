//! A game for two, each of whom drives a car and lays screens to hide from the other.

use std::net::SocketAddr;

use ggrs::{GgrsRequest, InputStatus, PredictRepeatLast};
use serde::{Deserialize, Serialize};
use smoke_core::{Error, Event, Preset, ScreenSettings, Space, Vec3, World};

pub const FRAMES_PER_SECOND: usize = 60;
const DT: f32 = 1.0 / FRAMES_PER_SECOND as f32;
const TAGS: [&str; 2] = ["red", "blue"];

/// What one player does in one frame. Keys never reach the world: they differ from machine to machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    steer: i8,
    deploy: bool,
}

impl Input {
    /// Stands in for a person at the keys.
    pub fn scripted(player: usize, frame: usize) -> Self {
        Self { steer: [2, 1, 2, 3, 2][(frame / 47 + player) % 5], deploy: frame % (173 + 38 * player) == 20 }
    }
}

/// The whole state of the game. The smoke is one more field of it.
#[derive(Clone)]
pub struct Duel {
    pub smoke: World,
    cars: [(Vec3, f32); 2],
    pub times_hidden: [u32; 2],
}

impl ggrs::Config for Duel {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Self;
    type Address = SocketAddr;
}

impl Duel {
    pub fn new() -> Result<Self, Error> {
        let mut smoke = World::new(Space::ThreeD);
        for (car, other) in [(0, 1), (1, 0)] {
            smoke.tag(car, TAGS[car as usize]);
            smoke.add_screen(car, ScreenSettings::default().with_pursuer_tag(TAGS[other as usize]))?;
            smoke.add_emitter(car, Preset::Exhaust)?;
            smoke.watch(car, other);
        }
        Ok(Self {
            smoke,
            cars: [(Vec3::new(-9.0, 0.5, 0.0), 0.0), (Vec3::new(9.0, 0.5, 0.0), 3.0)],
            times_hidden: [0; 2],
        })
    }

    /// Does what GGRS asks: keep this frame, go back to a kept one, or go on.
    pub fn handle(&mut self, requests: Vec<GgrsRequest<Self>>) {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.clone()), Some(self.smoke.hash().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    let kept = cell.data().expect("GGRS loads only what was saved");
                    self.smoke.clone_from(&kept.smoke);
                    (self.cars, self.times_hidden) = (kept.cars, kept.times_hidden);
                }
                GgrsRequest::AdvanceFrame { inputs } => self.advance(&inputs),
            }
        }
    }

    fn advance(&mut self, inputs: &[(Input, InputStatus)]) {
        for (car, ((position, yaw), (input, _))) in (0..).zip(self.cars.iter_mut().zip(inputs)) {
            *yaw += f32::from(input.steer) * 0.7 * DT;
            // The library's own trigonometry, which is the same on every machine.
            *position += Space::ThreeD.heading(*yaw) * 14.0 * DT;
            self.smoke.place(car, *position, *yaw);
            if input.deploy {
                self.smoke.deploy(car);
            }
        }
        self.smoke.update(DT);
        for event in self.smoke.events() {
            if let Event::SightLost { target, .. } = event {
                self.times_hidden[*target as usize] += 1;
            }
        }
    }
}
