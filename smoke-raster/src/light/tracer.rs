use glam::Vec3;
use smoke_core::optics::Source;

/// The memory for asking which lines are clear of walls.
#[derive(Debug, Default)]
pub struct Tracer {
    are_clear: Vec<bool>,
}

impl Tracer {
    pub fn all(&mut self, walls: &dyn Source, lines: &[[Vec3; 2]]) -> &[bool] {
        self.levels(walls, lines);
        walls.trace_movable(lines, &mut self.are_clear);
        &self.are_clear
    }

    pub fn levels(&mut self, walls: &dyn Source, lines: &[[Vec3; 2]]) -> &[bool] {
        self.begin(lines.len());
        walls.each_broad_phase(&mut |world| world.trace_levels(lines, &mut self.are_clear));
        &self.are_clear
    }

    pub fn movable(&mut self, walls: &dyn Source, lines: &[[Vec3; 2]]) -> &[bool] {
        self.begin(lines.len());
        walls.trace_movable(lines, &mut self.are_clear);
        &self.are_clear
    }

    fn begin(&mut self, count: usize) {
        self.are_clear.clear();
        self.are_clear.reserve(count.max(1024));
        self.are_clear.resize(count, true);
    }
}
