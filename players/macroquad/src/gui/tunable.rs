//! Settings that a form can show.

use adapter_macroquad::fields::{Field, Settings, Value};
use adapter_macroquad::{Environment, Error, PartKind, PartSettings};

/// As [`Settings`], for values whose fields are known only once they exist.
pub trait Tunable: Clone {
    fn fields(&self) -> &'static [Field];

    fn given(&self, name: &str) -> Option<Value>;

    fn give(&mut self, name: &str, value: Option<Value>) -> Result<(), Error>;

    fn filled(&self, environment: &Environment) -> Result<Self, Error>;

    /// With every field given. One that is impossible has its default, so that the rest can still be shown.
    fn filled_leniently(&self, environment: &Environment) -> Self {
        let mut sound = self.clone();
        loop {
            match sound.filled(environment) {
                Ok(filled) => return filled,
                Err(Error::Setting { name, .. }) if sound.given(name).is_some() => _ = sound.give(name, None),
                Err(_) => return sound,
            }
        }
    }

    /// Sets or resets a field. One end of a range pushes the other along, rather than crossing it.
    fn change(&mut self, name: &str, value: Option<Value>) {
        if let (Some(Value::F32(new)), Some((end @ ("min" | "max"), rest))) = (&value, name.split_once('_')) {
            let other = format!("{}_{rest}", if end == "min" { "max" } else { "min" });
            if matches!(self.given(&other), Some(Value::F32(it)) if if end == "min" { it < *new } else { it > *new }) {
                self.give(&other, value.clone()).expect("both ends are of one kind");
            }
        }
        self.give(name, value).expect("a row gives a value of its field's kind");
    }
}

impl Tunable for PartKind {
    fn fields(&self) -> &'static [Field] {
        self.fields()
    }

    fn given(&self, name: &str) -> Option<Value> {
        self.get(name)
    }

    fn give(&mut self, name: &str, value: Option<Value>) -> Result<(), Error> {
        self.set(name, value)
    }

    fn filled(&self, _: &Environment) -> Result<Self, Error> {
        self.in_force()
    }
}

impl Tunable for PartSettings {
    fn fields(&self) -> &'static [Field] {
        Self::FIELDS
    }

    fn given(&self, name: &str) -> Option<Value> {
        self.get(name)
    }

    fn give(&mut self, name: &str, value: Option<Value>) -> Result<(), Error> {
        self.set(name, value)
    }

    fn filled(&self, environment: &Environment) -> Result<Self, Error> {
        self.in_force(environment)
    }
}

#[cfg(test)]
mod tests {
    use adapter_macroquad::{EmitterSettings, Space};

    use super::*;

    #[test]
    fn one_end_of_a_range_pushes_the_other() {
        let sized = |min, max| PartKind::from(EmitterSettings::default().with_min_size(min).with_max_size(max));
        let mut kind = sized(1.0, 2.0);
        kind.change("min_size", Some(Value::F32(3.0)));
        assert_eq!(kind, sized(3.0, 3.0));
        kind.change("max_size", Some(Value::F32(0.5)));
        kind.change("max_size", Some(Value::F32(4.0)));
        assert_eq!(kind, sized(0.5, 4.0));
    }

    #[test]
    fn an_impossible_setting_leaves_the_others_to_be_shown() {
        let kind = PartKind::from(EmitterSettings::default().with_aim([0.0; 3]).with_drag(-1.0));
        let filled = kind.filled_leniently(&Environment::new(Space::ThreeD));
        assert!(kind.fields().iter().all(|field| filled.get(field.name).is_some()));
    }
}
