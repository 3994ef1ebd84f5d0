//! Effects: named parts that play together.

mod body;
mod hole;
mod images;
mod instance;
mod light;
mod part;
mod play;
mod playing;
mod ring;
mod running;
mod track;
mod units;
mod vortex;

pub use hole::{HoleRecipe, HoleSettings};
pub use images::refusal_in;
pub(crate) use instance::Instance;
pub use light::{LightRecipe, LightSettings};
pub use part::{EffectPart, PartKind, PartRecipe, PartSettings, Trigger};
pub use play::{EffectId, Play};
pub(crate) use playing::{Foreign, Playing};
pub use ring::{RingPlane, RingRecipe, RingSettings};
pub(crate) use running::RunningEffects;
pub(crate) use track::{Release, Request};
pub use vortex::{VortexRecipe, VortexSettings};

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use crate::limits::{MAX_GENERATIONS, MAX_LIST};
use crate::simulation::settings::rule::broken;
use crate::simulation::sort::sort_compactly;
use crate::{Environment, Error, PartName, Space};

/// Parts that play together, such as the flash, the fireball, the sparks and the smoke of one blast.
///
/// It is plain data in metres, so one effect serves any world. It never changes, and a clone shares it.
///
/// ```
/// # use smoke_core::*;
/// let sparks = EmitterSettings::default().with_image("spark").with_additive(true).with_duration(0.2).with_max_speed(9.0);
/// let effect = Effect::new([
///     EffectPart::new("sparks", sparks),
///     EffectPart::new("smoke", BurstSettings::smoke()).with_delay(0.1),
/// ])?;
///
/// let mut world = World::new(Space::YDown);
/// world.play_at([320.0, 180.0], &effect)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<EffectPart>")]
pub struct Effect(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    parts: Vec<EffectPart>,
    /// One for each part, and parents before their children.
    roles: Vec<ResolvedPart>,
    /// Each part's place among those.
    places: Vec<usize>,
    digest: u64,
}

/// A part's place among the others.
#[derive(Debug)]
struct ResolvedPart {
    part: usize,
    parent: Option<usize>,
    /// Whether what becomes of each particle is noted, for its children or for events.
    is_logged: bool,
    /// Its name, if it raises events.
    reporter: Option<PartName>,
    /// Whether it is born of a gas, or of what is. It is stepped after the gases have been.
    is_on_gas: bool,
    recipe: PartRecipe,
    /// From its name, so that adding or moving a part changes no other's randomness.
    key: u64,
}

/// What is wrong with one part: with its own settings, or with those of its kind.
pub(crate) struct Fault {
    pub part: usize,
    #[cfg_attr(not(feature = "text"), expect(dead_code, reason = "only a file has places"))]
    pub is_in_kind: bool,
    pub error: Error,
}

impl Effect {
    /// Checks some parts. Under a 2D camera, later ones lie over earlier ones.
    ///
    /// # Errors
    /// Names the part that has an impossible setting, shares its name, or would spawn itself.
    pub fn new(parts: impl IntoIterator<Item = EffectPart>) -> Result<Self, Error> {
        // One more than the limit is enough to be refused.
        let parts: Vec<_> = parts.into_iter().take(MAX_LIST + 1).collect();
        Self::checked(&parts).map_err(|Fault { part, error, .. }| parts[part].blame(error))
    }

    pub(crate) fn checked(parts: &[EffectPart]) -> Result<Self, Fault> {
        resolve_parts(parts).map(|roles| Self::of(parts.into(), roles))
    }

    fn of(parts: Vec<EffectPart>, roles: Vec<ResolvedPart>) -> Self {
        let mut places = vec![0; parts.len()];
        roles.iter().enumerate().for_each(|(place, role)| places[role.part] = place);
        Self(Arc::new(Contents { digest: crate::simulation::save::hash(&parts), parts, roles, places }))
    }

    fn role(&self, part: usize) -> &ResolvedPart {
        &self.0.roles[self.0.places[part]]
    }

    /// Its parts.
    pub fn parts(&self) -> &[EffectPart] {
        &self.0.parts
    }

    /// What it counts for against the limit on playing parts.
    pub(crate) fn weight(&self) -> usize {
        self.parts().len().max(1)
    }

    pub(crate) fn digest(&self) -> u64 {
        self.0.digest
    }
}

/// Checks each part, and finds its parent.
fn resolve_parts(parts: &[EffectPart]) -> Result<Vec<ResolvedPart>, Fault> {
    let environment = Environment::new(Space::ThreeD);
    let mut roles = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let fault = |error| Fault { part: index, is_in_kind: false, error };
        if index == MAX_LIST {
            return Err(fault(broken("parts", &parts.len(), "at most 64")));
        }
        if part.name.is_empty() || parts[..index].iter().any(|other| other.name == part.name) {
            return Err(fault(broken("name", &part.name, "a name that no other part has")));
        }
        let mut recipe = part.settings.resolve(&environment).map_err(fault)?;
        recipe.billow = part.settings.billow.unwrap_or(part.kind.burns());
        let too_long = || fault(broken("name", &part.name, "at most 31 bytes, for a part that raises events"));
        let reports = recipe.report_hits || recipe.report_deaths;
        let reporter = reports.then(|| PartName::new(&part.name).ok_or_else(too_long)).transpose()?;
        part.kind.in_force().map_err(|error| Fault { is_in_kind: true, ..fault(error) })?;
        let parent = parts.iter().position(|other| other.name == recipe.parent && other.kind.can_be_a_parent());
        if parent.is_none() && !recipe.parent.is_empty() {
            return Err(fault(broken(
                "parent",
                &recipe.parent,
                "the name of a part that is an emitter, a burst or a gas",
            )));
        }
        let has_children = parts.iter().any(|other| other.settings.parent.as_ref() == Some(&part.name));
        roles.push(ResolvedPart {
            part: index,
            parent,
            is_logged: has_children || reports,
            reporter,
            is_on_gas: false,
            recipe,
            key: crate::simulation::save::hash(&part.name),
        });
    }
    let parents: Vec<_> = roles.iter().map(|role| role.parent).collect();
    let ancestors = |part: usize| std::iter::successors(parents[part], |&it| parents[it]).take(parts.len());
    let refuse = |part: usize, expected| Fault {
        part,
        is_in_kind: false,
        error: broken("parent", &roles[part].recipe.parent, expected),
    };
    if let Some(part) = (0..parts.len()).find(|&part| ancestors(part).any(|it| it == part)) {
        return Err(refuse(part, "a part that is not born of this one, which would spawn itself"));
    }
    if let Some(part) = (0..parts.len()).find(|&part| ancestors(part).count() >= MAX_GENERATIONS) {
        return Err(refuse(part, "a part that has at most two generations before it"));
    }
    for role in &mut roles {
        role.is_on_gas = ancestors(role.part).any(|it| matches!(parts[it].kind, PartKind::Gas(_)));
    }
    let generations: Vec<_> = (0..parts.len()).map(|part| ancestors(part).count()).collect();
    sort_compactly(&mut roles, |a, b| (generations[a.part], a.part) < (generations[b.part], b.part));
    Ok(roles)
}

/// It has no parts, and finishes at once.
impl Default for Effect {
    fn default() -> Self {
        Self::of(Vec::new(), Vec::new())
    }
}

/// Takes the same time however many parts there are.
impl PartialEq for Effect {
    fn eq(&self, other: &Self) -> bool {
        self.digest() == other.digest()
    }
}

impl From<&Self> for Effect {
    fn from(effect: &Self) -> Self {
        effect.clone()
    }
}

impl TryFrom<Vec<EffectPart>> for Effect {
    type Error = Error;

    fn try_from(parts: Vec<EffectPart>) -> Result<Self, Error> {
        Self::new(parts)
    }
}

impl Serialize for Effect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.parts().serialize(serializer)
    }
}
