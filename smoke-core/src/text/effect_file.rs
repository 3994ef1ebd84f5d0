//! Effect files.

use std::sync::Arc;

use super::{Document, FileError, Problem, Reader, refusal, write};
use crate::fields::Settings;
use crate::simulation::effect::Fault;
use crate::{Effect, EffectPart, PartKind, PartSettings};

/// A release that lets a file say anything new raises this, so that earlier releases say why they refuse it.
const VERSION: u32 = 1;

impl Effect {
    /// Reads an effect file, as any editor saves it. `name` is for messages only. It needs the feature `text`.
    ///
    /// ```
    /// # use smoke_core::Effect;
    /// let effect = Effect::load(b"{ version: 1, parts: [{ name: 'wave', ring: { radius: 4 } }] }", "wave.effect")?;
    /// assert_eq!(Effect::load(effect.to_json().as_bytes(), "copy.effect")?, effect);
    /// # Ok::<(), smoke_core::text::FileError>(())
    /// ```
    ///
    /// # Errors
    /// Says what is wrong, and where in the file.
    pub fn load(bytes: &[u8], name: &str) -> Result<Self, FileError> {
        Ok(Document::parse(bytes, name)?.walk(read_file)?.0)
    }

    /// The text of its file, which holds only what was set.
    pub fn to_json(&self) -> String {
        let part = |part: &EffectPart| {
            let name = write::member("name", &write::quoted(&part.name));
            let own = write::members(PartSettings::FIELDS, |name| part.settings.get(name));
            let kind = write::block(write::members(part.kind.fields(), |name| part.kind.get(name)), "{}");
            write::block([name].into_iter().chain(own).chain([write::member(part.kind.name(), &kind)]), "{}")
        };
        let parts = write::block(self.parts().iter().map(part), "[]");
        write::block([write::member("version", &VERSION.to_string()), write::member("parts", &parts)], "{}") + "\n"
    }
}

fn read_file(root: Reader) -> Result<Effect, Problem> {
    let version = root.require("version")?;
    match version.read::<u32>()? {
        0 => return Err(version.expected("a version from 1 up")),
        found if found > VERSION => {
            return Err(version
                .error(format_args!("the file has format {found}, and this version reads formats up to {VERSION}")));
        }
        _ => {}
    }
    if let Some((name, member)) = root.without(&["$schema", "version", "parts"]).given()?.next() {
        return Err(member.blame(Problem::unknown("member", name, ["version", "parts"])));
    }
    read_parts(root.require("parts")?)
}

pub(crate) fn read_parts(list: Reader) -> Result<Effect, Problem> {
    // One more than the limit is enough to be refused.
    let sources: Vec<_> = list.items()?.take(crate::limits::MAX_LIST + 1).collect();
    let parts = sources.iter().map(|&source| read_part(source)).collect::<Result<Vec<_>, _>>()?;
    match Effect::checked(&parts) {
        Ok(effect) => Ok(effect),
        Err(Fault { error: crate::Error::Setting { name: "parts", .. }, .. }) => Err(list.expected("at most 64 parts")),
        Err(Fault { part, is_in_kind, error }) => {
            let (source, part) = (sources[part], &parts[part]);
            let problem = refusal(source.get(part.kind.name()).filter(|_| is_in_kind).unwrap_or(source), error);
            Err(Problem {
                message: format!("in the part \"{}\", {}", super::shown(&part.name), problem.message),
                ..problem
            })
        }
    }
}

fn read_part(source: Reader) -> Result<EffectPart, Problem> {
    let name: Arc<str> = source.require("name")?.read()?;
    let mut kinds =
        source.given()?.filter_map(|(name, member)| Some((read_kind(PartKind::named(name)?, member), member)));
    let Some((kind, _)) = kinds.next() else {
        return Err(source.error(format_args!("a part needs one of {}", PartKind::NAMES.join(", "))));
    };
    if let Some((_, second)) = kinds.next() {
        return Err(second.error("a part has only one kind: make this a part of its own"));
    }
    Ok(EffectPart { name, settings: source.without(PartKind::NAME_AND_KINDS).read()?, kind: kind? })
}

/// Reads the settings of a part, which is of the same kind as `blank`.
fn read_kind(blank: PartKind, source: Reader) -> Result<PartKind, Problem> {
    match blank {
        PartKind::Emitter(_) => source.read().map(PartKind::Emitter),
        PartKind::Burst(_) => source.read().map(PartKind::Burst),
        PartKind::Gas(_) => source.read().map(PartKind::Gas),
        PartKind::Ring(_) => source.read().map(PartKind::Ring),
        PartKind::Light(_) => source.read().map(PartKind::Light),
        PartKind::Hole(_) => source.read().map(PartKind::Hole),
        PartKind::Blast(_) => source.read().map(PartKind::Blast),
        PartKind::Vortex(_) => source.read().map(PartKind::Vortex),
    }
}

#[cfg(feature = "schema")]
pub(crate) mod schema {
    use schemars::JsonSchema;
    use schemars::generate::SchemaSettings;

    use crate::*;

    /// A Smoke effect. Its lengths are metres, y is up, and its nose is along z.
    #[derive(JsonSchema)]
    #[schemars(title = "Effect", deny_unknown_fields)]
    #[expect(dead_code, reason = "it is only described")]
    struct File {
        #[schemars(rename = "$schema")]
        schema: Option<String>,
        /// The format of the file.
        #[schemars(range(min = 1, max = super::VERSION))]
        version: u32,
        /// In 2D, later parts lie over earlier ones.
        #[schemars(length(max = limits::MAX_LIST))]
        parts: Vec<Part>,
    }

    /// One part of an effect. It has exactly one of `emitter`, `burst`, `gas`, `ring`, `light`, `hole`, `blast` and `vortex`.
    #[derive(JsonSchema)]
    #[schemars(deny_unknown_fields)]
    #[expect(dead_code, reason = "it is only described")]
    pub struct Part {
        /// No other part has it.
        name: String,
        #[schemars(flatten)]
        settings: PartSettings,
        emitter: Option<EmitterSettings>,
        burst: Option<BurstSettings>,
        gas: Option<GasSettings>,
        ring: Option<RingSettings>,
        light: Option<LightSettings>,
        hole: Option<HoleSettings>,
        blast: Option<BlastSettings>,
        vortex: Option<VortexSettings>,
    }

    impl Effect {
        /// The JSON Schema of effect files, with which an editor completes and checks them.
        pub fn json_schema() -> String {
            let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<File>().to_value();
            schema.sort_all_objects();
            format!("{schema:#}\n")
        }
    }
}
