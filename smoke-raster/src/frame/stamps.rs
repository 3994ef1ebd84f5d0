//! What a stamp may have beyond its 48 bytes. It is kept beside the stamps, so that plain ones pay nothing for it.

use glam::{Vec3, Vec4};
use smoke_core::optics::{Cuts, Layer, Mixing, Optics, Profile};

use super::{HeatSpot, Holes, Spot, StampLight};
use crate::list::BirthOrder;
use crate::{Stamp, View};

/// How a stamp is drawn among those of other layers and looks. The shaders know these by their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Material {
    #[default]
    ClassicBottom,
    ClassicSprite,
    ClassicTop,
    Flash,
    BillowBottom,
    BillowSprite,
    BillowTop,
    Beam,
    Quad,
}

impl Material {
    pub fn of(optics: &Optics, layer: Layer) -> Self {
        let by_layer = match optics.layer(layer).mixing {
            Mixing::Density => [Self::BillowBottom, Self::BillowSprite, Self::BillowTop, Self::Flash],
            _ => [Self::ClassicBottom, Self::ClassicSprite, Self::ClassicTop, Self::Flash],
        };
        by_layer[layer as usize]
    }

    pub fn is_billow(self) -> bool {
        matches!(self, Self::BillowBottom | Self::BillowSprite | Self::BillowTop)
    }

    pub fn is_coverage(self) -> bool {
        matches!(self, Self::ClassicBottom | Self::ClassicTop)
    }

    /// The shape of its ball. A volume's stamps have the peak in their strength.
    pub fn profile(self) -> &'static Profile {
        if self.is_billow() || self == Self::ClassicBottom { &Profile::WIDE } else { &Profile::TIGHT }
    }
}

/// A stamp's links to the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tag {
    /// Its place in [`Details::cuts`].
    pub cuts: Option<u32>,
    /// Its ball's place among those that were lit.
    pub ball: u32,
    /// A random number that it keeps for life.
    pub identity: u32,
    /// What its neighbours add to its heat.
    pub surrounding_heat: HeatSpot,
    pub material: Material,
    /// The number of its [own colours](super::Palettes), or 0.
    pub palette: u8,
    /// Whether holes go through it.
    pub is_pierced: bool,
}

/// The planes that cut a stamp, in view space. An offset from its centre, in radii, is kept while its dot product with
/// a plane's xyz is below 1, and w is how steeply the smoke thickens from there. Those that are not used are zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StampCuts {
    pub planes: [Vec4; Cuts::MOST],
    pub count: usize,
}

impl StampCuts {
    /// The steepness of a cut with no feather.
    const SHARP: f32 = 1e6;
    pub const NONE: Self = Self { planes: [Vec4::new(0.0, 0.0, 0.0, Self::SHARP); Cuts::MOST], count: 0 };

    /// `bleed` is how far scaling up will spread each of the layer's pixels, in world units. The cuts retreat by as
    /// much, so that nothing is smeared over a wall.
    pub fn seen(cuts: &Cuts, radius: f32, view: &View, bleed: f32) -> Self {
        let mut seen = Self { count: cuts.as_slice().len(), ..Self::NONE };
        for (plane, cut) in seen.planes.iter_mut().zip(cuts.as_slice()) {
            let turned = view.turn(cut.plane) * Vec3::new(1.0, 1.0, view.is_3d().into());
            let turned = turned / (1.0 - bleed * (turned.x.abs() + turned.y.abs())).max(1e-3);
            *plane = (turned * radius).extend((cut.feather * turned.length()).recip().min(Self::SHARP));
        }
        seen
    }
}

/// What there is among some tags, so that nothing need search them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Variety {
    pub has_billows: bool,
    pub has_coverage: bool,
    has_cuts: bool,
    is_pierced: bool,
}

impl Variety {
    #[inline]
    pub(super) fn add(&mut self, tag: &Tag) {
        self.has_billows |= tag.material.is_billow();
        self.has_coverage |= tag.material.is_coverage();
        self.has_cuts |= tag.cuts.is_some();
        self.is_pierced |= tag.is_pierced;
    }
}

/// Stamps that are drawn together.
#[derive(Debug, Default)]
pub(super) struct Group {
    pub stamps: Vec<Stamp>,
    /// One for each stamp, or none at all.
    pub tags: Vec<Tag>,
    /// The same.
    pub lights: Vec<StampLight>,
    pub variety: Variety,
    pub order: BirthOrder,
    spare_tags: Vec<Tag>,
}

impl Group {
    pub fn clear(&mut self) {
        self.stamps.clear();
        self.tags.clear();
        self.lights.clear();
        self.variety = Variety::default();
        self.order.clear();
    }

    /// Tags the stamp that was pushed last.
    #[inline]
    pub fn tag(&mut self, tag: Tag) {
        self.tags.resize(self.stamps.len() - 1, Tag::default());
        self.variety.add(&tag);
        self.tags.push(tag);
    }

    /// Gives every stamp a tag if any has one, and sorts those whose births were noted.
    pub fn finish(&mut self, view: &View) {
        if !self.tags.is_empty() {
            self.tags.resize(self.stamps.len(), Tag::default());
        }
        if !self.order.is_empty() {
            self.order.sort(&mut self.stamps, view);
            if !self.tags.is_empty() {
                self.order.follow(&mut self.tags, &mut self.spare_tags);
            }
        }
    }
}

/// The cuts, holes and light of some stamps.
#[derive(Clone, Copy)]
pub(crate) struct Details<'a> {
    /// One for each stamp, or none if all are plain.
    pub tags: &'a [Tag],
    pub variety: Variety,
    /// One for each stamp, or none if they take no light.
    pub lights: &'a [StampLight],
    pub cuts: &'a [StampCuts],
    pub holes: &'a Holes,
    pub spots: &'a [Spot],
}

impl<'a> Details<'a> {
    pub fn is_lit(&self) -> bool {
        !self.lights.is_empty()
    }

    #[inline]
    pub fn cuts_of(&self, tag: &Tag) -> Option<&'a StampCuts> {
        tag.cuts.map(|index| &self.cuts[index as usize])
    }

    /// Whether a hole may go through any of the stamps.
    pub fn is_pierced(&self) -> bool {
        !self.holes.all.is_empty() && self.variety.is_pierced
    }

    /// Whether no stamp is cut, pierced or lit.
    pub fn is_plain(&self) -> bool {
        !self.is_lit() && !self.is_pierced() && !self.variety.has_cuts
    }
}
