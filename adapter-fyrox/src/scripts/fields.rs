//! A kind of settings as fields that Fyrox can reflect, save and inherit one by one.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::panic::UnwindSafe;

use fyrox::core::reflect::{FieldMetadata, FieldValue};
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::prelude::*;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;
use fyrox::gui::inspector::editors::enumeration::EnumPropertyEditorDefinition;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use smoke_core::fields::{Field, Kind, Settings, Value};

use super::mirror::{self, Mirror};

/// One setting. `None` is its default, which may follow other settings.
pub(super) trait Slot: FieldValue + Visit + Send + UnwindSafe {
    fn get(&self, kind: Kind) -> Option<Value>;

    /// Writing marks a field as changed from its prefab, so an equal value is not written.
    fn assign(&mut self, value: Option<&Value>);

    fn equals(&self, other: &dyn Any) -> bool;

    fn boxed(&self) -> Box<dyn Slot>;

    fn register_editors(&self, editors: &Editors);
}

impl<T: Mirror> Slot for InheritableVariable<Option<T>> {
    fn get(&self, kind: Kind) -> Option<Value> {
        self.as_ref().map(|value| value.restore(kind))
    }

    fn assign(&mut self, value: Option<&Value>) {
        let value = value.and_then(T::reflect);
        if **self != value {
            self.set_value_and_mark_modified(value);
        }
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn boxed(&self) -> Box<dyn Slot> {
        Box::new(self.clone())
    }

    fn register_editors(&self, editors: &Editors) {
        T::register_editors(editors);
        editors.insert(EnumPropertyEditorDefinition::<T>::new_optional());
        editors.insert(InheritablePropertyEditorDefinition::<Option<T>>::new());
    }
}

/// A slot for each of `S::FIELDS`.
pub(super) struct Fields<S>(Vec<Box<dyn Slot>>, PhantomData<S>);

impl<S: Settings> Fields<S> {
    pub fn new(settings: &S) -> Self {
        let mut fields = Self(S::FIELDS.iter().map(|field| mirror::empty_slot(field.kind)).collect(), PhantomData);
        fields.assign(settings);
        fields
    }

    pub fn settings(&self) -> S {
        let mut settings = S::default();
        for (field, slot) in S::FIELDS.iter().zip(&self.0) {
            settings.set(field.name, slot.get(field.kind)).expect("a slot has its field's kind");
        }
        settings
    }

    pub fn assign(&mut self, settings: &S) {
        S::FIELDS.iter().zip(&mut self.0).for_each(|(field, slot)| slot.assign(settings.get(field.name).as_ref()));
    }

    pub fn values(&self) -> impl Iterator<Item = &dyn FieldValue> {
        self.0.iter().map(|slot| &**slot as &dyn FieldValue)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut dyn FieldValue> {
        self.0.iter_mut().map(|slot| &mut **slot as &mut dyn FieldValue)
    }

    pub fn visit(&mut self, script: &mut Visitor) {
        S::FIELDS.iter().zip(&mut self.0).for_each(|(field, slot)| visit_optional(field.name, &mut **slot, script));
    }

    pub fn register_editors(&self, editors: &Editors) {
        self.0.iter().for_each(|slot| slot.register_editors(editors));
    }
}

impl<S> Clone for Fields<S> {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|slot| slot.boxed()).collect(), PhantomData)
    }
}

impl<S> PartialEq for Fields<S> {
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours.equals(&**theirs))
    }
}

impl<S: Settings + fmt::Debug> fmt::Debug for Fields<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.settings().fmt(formatter)
    }
}

/// A file from before a field was added still loads.
pub(super) fn visit_optional(name: &str, value: &mut dyn Visit, script: &mut Visitor) {
    value.visit(&capitalized(name, ""), script).ok();
}

/// Lends what the inspector shows beside each field: first a script's `own`, as names and docs, and then its settings.
pub(super) fn with_metadata(own: &[[&str; 2]], settings: &[Field], lend: impl FnOnce(&[FieldMetadata])) {
    let own = own.iter().map(|&[name, doc]| (name, doc, None));
    let rows: Vec<_> = own.chain(settings.iter().map(|field| (field.name, field.doc, field.range))).collect();
    let labels: Vec<_> = rows.iter().map(|(name, ..)| capitalized(name, " ")).collect();
    let metadata = rows.iter().zip(&labels).map(|(&(name, doc, range), label)| FieldMetadata {
        name,
        display_name: label,
        tag: "",
        doc,
        read_only: false,
        immutable_collection: false,
        min_value: range.map(|[least, _]| least),
        max_value: range.map(|[_, most]| most),
        step: None,
        precision: None,
    });
    lend(&metadata.collect::<Vec<_>>());
}

/// A field's name as Fyrox's own derives give it: `MaxCharges` in a file, and `Max Charges` in the inspector.
fn capitalized(name: &str, gap: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<_>>().join(gap)
}
