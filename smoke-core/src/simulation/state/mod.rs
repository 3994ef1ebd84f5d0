//! What every piece of state needs: containers with a fixed order, copies that do not allocate, and checks on loading.

mod edges;
mod id_map;
mod id_set;
mod lazy;
mod memo;
mod page;

pub(crate) use edges::{Edge, Edges};
pub(crate) use id_map::IdMap;
pub(crate) use id_set::IdSet;
pub(crate) use lazy::Lazy;
pub use memo::{Bits, Memo, WordHasher};

use serde::de::{self, Deserialize, Deserializer};

/// Implements `Clone` with a `clone_from` that reuses each field's memory, which the derived one does not.
/// Fields after `..` are scratch: they are neither copied nor disturbed.
macro_rules! clone_by_field {
    ($name:ident $(<$param:ident>)? { $($field:ident),* $(; ..$($scratch:ident),*)? }) => {
        impl$(<$param: Clone>)? Clone for $name$(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* $($($scratch: Default::default(),)*)? }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_by_field;

/// Copies a list with as much room as its source has, so that a copy for rollback grows no more often than that does.
pub(crate) fn copy_with_room<T: Clone>(copy: &mut Vec<T>, source: &Vec<T>) {
    copy.reserve(source.capacity().saturating_sub(copy.len()));
    copy.clone_from(source);
}

/// State with invariants that a save could break.
pub(crate) trait Invariants {
    fn is_valid(&self) -> bool;
}

/// For `#[serde(deserialize_with)]`: refuses a value whose invariants do not hold.
pub(crate) fn checked<'de, D: Deserializer<'de>, T: Deserialize<'de> + Invariants>(from: D) -> Result<T, D::Error> {
    let broken = || de::Error::custom(format_args!("impossible values in {}", std::any::type_name::<T>()));
    Some(T::deserialize(from)?).filter(T::is_valid).ok_or_else(broken)
}

/// Whether each item is greater than the one before.
pub(crate) fn ascending<T: Ord>(items: &[T]) -> bool {
    items.is_sorted_by(|a, b| a < b)
}
