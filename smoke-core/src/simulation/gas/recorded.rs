use super::Gas;
use super::cloud::Cloud;
use crate::simulation::step::Ticks;
use crate::simulation::tape::{Head, Recorded, Tape};

/// Its parcels change at most sixteen times a second, and not at all once it has settled, so they are in its still.
impl Recorded for Gas {
    fn still(&self) -> Self {
        let Self { key, is_keyed, owner, entity, fade, fade_shape, palette, keeps_side, part, carried, .. } = *self;
        let new = Self::new((key, is_keyed), self.settings.clone(), self.recipe.clone(), None);
        Self { owner, entity, fade, fade_shape, cloud: self.cloud.clone(), palette, keeps_side, part, carried, ..new }
    }

    fn fits(&self, still: &Self) -> bool {
        let names = |gas: &Self| (gas.key, gas.is_keyed, gas.owner, gas.entity, gas.part, gas.keeps_side);
        let looks = |gas: &Self| (gas.fade, gas.fade_shape, gas.palette);
        names(self) == names(still) && looks(self) == looks(still) && self.recipe == still.recipe && {
            let place = |it: &Cloud| (it.origin, it.bounds, it.stray, it.aim, it.floor);
            let progress = |it: &Cloud| (it.poured, it.is_carried, it.is_stopped, it.is_smothered);
            let (mine, theirs, bytes) = (&self.cloud, &still.cloud, bytemuck::cast_slice::<_, u8>);
            (place(mine), progress(mine)) == (place(theirs), progress(theirs))
                && bytes(&mine.parcels) == bytes(&theirs.parcels)
        }
    }

    fn record(&self, tape: &mut Tape) {
        tape.add([self.age.0, self.wait.0]);
    }

    fn play_back(&mut self, tape: &mut Head) {
        (self.age, self.wait) = (Ticks(tape.number()), Ticks(tape.number()));
    }
}
