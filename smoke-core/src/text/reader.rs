//! Reads a value into any serde type, and pins what goes wrong on the value at fault.

use std::cell::RefCell;
use std::fmt::Display;

use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, IntoDeserializer, Visitor};

use super::problem::Problem;
use super::value::{Kind, Value};

/// Warnings after this many are only counted.
const MAX_WARNINGS: usize = 100;

#[derive(Default)]
pub struct Warnings {
    pub kept: Vec<Problem>,
    pub left_out: usize,
}

/// A cursor on one value. A struct that does not deny unknown fields gets a warning for each.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    value: &'a Value,
    /// Members that were already read by hand.
    taken: &'static [&'static str],
    warnings: &'a RefCell<Warnings>,
}

impl<'a> Reader<'a> {
    pub fn new(value: &'a Value, warnings: &'a RefCell<Warnings>) -> Self {
        Self { value, taken: &[], warnings }
    }

    pub fn read<T: DeserializeOwned>(self) -> Result<T, Problem> {
        T::deserialize(self).map_err(|problem| self.blame(problem))
    }

    /// A reader of this object that passes over some members.
    pub fn without(self, taken: &'static [&'static str]) -> Self {
        Self { taken, ..self }
    }

    pub fn members(self) -> Result<impl Iterator<Item = (&'a str, Self)>, Problem> {
        let Kind::Object(members) = &self.value.kind else { return Err(self.expected("an object")) };
        let members = members.iter().map(move |(name, value)| (&**name, Self::new(value, self.warnings)));
        Ok(members.filter(move |(name, _)| !self.taken.contains(name)))
    }

    pub fn items(self) -> Result<impl Iterator<Item = Self>, Problem> {
        let Kind::List(items) = &self.value.kind else { return Err(self.expected("a list")) };
        Ok(items.iter().map(move |value| Self::new(value, self.warnings)))
    }

    /// The members that have a value. One that is `null` counts as left out.
    pub fn given(self) -> Result<impl Iterator<Item = (&'a str, Self)>, Problem> {
        Ok(self.members()?.filter(|(_, member)| !member.is_null()))
    }

    /// A member that is given.
    pub fn get(self, name: &str) -> Option<Self> {
        self.given().ok()?.find(|(other, _)| *other == name).map(|(_, member)| member)
    }

    pub fn require(self, name: &'static str) -> Result<Self, Problem> {
        self.members().map(drop)?;
        self.get(name).ok_or_else(|| self.blame(Problem::missing_field(name)))
    }

    pub fn kind(self) -> &'a Kind {
        &self.value.kind
    }

    fn is_null(self) -> bool {
        matches!(self.value.kind, Kind::Null)
    }

    pub fn expected(self, what: impl Display) -> Problem {
        self.blame(Problem::expected(what))
    }

    pub fn error(self, message: impl Display) -> Problem {
        self.blame(Problem::custom(message))
    }

    /// Pins a problem on this value, unless a value inside it has it already.
    pub fn blame(self, mut problem: Problem) -> Problem {
        problem.value.get_or_insert(self.value.number);
        if let Some(rest) = problem.after_value.take() {
            problem.message += &format!("{}{rest}", self.value);
        }
        problem
    }

    pub fn warn(self, problem: impl FnOnce() -> Problem) {
        let mut warnings = self.warnings.borrow_mut();
        if warnings.kept.len() < MAX_WARNINGS {
            warnings.kept.push(self.blame(problem()));
        } else {
            warnings.left_out += 1;
        }
    }

    fn whole(self, max: u64) -> Result<u64, Problem> {
        match self.value.kind {
            Kind::Whole(value) if value <= max => Ok(value),
            _ => Err(self.expected(format_args!("a whole number from 0 to {max}"))),
        }
    }

    fn real(self, max: f64) -> Result<f64, Problem> {
        match self.value.kind {
            Kind::Whole(value) => Ok(value as f64),
            Kind::Real(value) if value.abs() <= max => Ok(value),
            Kind::Real(_) => Err(self.expected("a finite number")),
            _ => Err(self.expected("a number")),
        }
    }

    fn feed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Problem> {
        seed.deserialize(self).map_err(|problem| self.blame(problem))
    }
}

impl<'a> de::Deserializer<'a> for Reader<'a> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        match &self.value.kind {
            Kind::Null => visitor.visit_unit(),
            Kind::Bool(value) => visitor.visit_bool(*value),
            Kind::Whole(value) => visitor.visit_u64(*value),
            Kind::Real(_) => visitor.visit_f64(self.real(f64::MAX)?),
            Kind::Text(text) => visitor.visit_borrowed_str(text),
            Kind::List(_) => self.deserialize_seq(visitor),
            Kind::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_u64(self.whole(u32::MAX.into())?)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_u64(self.whole(u64::MAX)?)
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_f32(self.real(f32::MAX.into())? as f32)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_f64(self.real(f64::MAX)?)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        let mut items = Items(self.items()?);
        let read = visitor.visit_seq(&mut items)?;
        if items.0.next().is_some() { Err(self.expected("a shorter list")) } else { Ok(read) }
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, len: usize, visitor: V) -> Result<V::Value, Problem> {
        match &self.value.kind {
            Kind::List(items) if items.len() == len => self.deserialize_seq(visitor),
            _ => Err(self.expected(format_args!("a list of {len} numbers"))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(self, _: &str, len: usize, visitor: V) -> Result<V::Value, Problem> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_map(Members { rest: self.members()?, current: self })
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        let read = self.deserialize_map(visitor)?;
        for (name, member) in self.members()?.filter(|(name, _)| !fields.contains(name)) {
            member.warn(|| Problem::unknown_field(name, fields));
        }
        Ok(read)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match &self.value.kind {
            Kind::Text(name) => visitor.visit_enum(IntoDeserializer::<Problem>::into_deserializer(&**name)),
            _ => Err(self.expected(format_args!("one of {}", variants.join(", ")))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>> bool i8 i16 i32 i64 u8 u16 char str string bytes byte_buf unit unit_struct identifier
    }
}

struct Items<I>(I);

impl<'a, I: Iterator<Item = Reader<'a>>> de::SeqAccess<'a> for Items<I> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        self.0.next().map(|item| item.feed(seed)).transpose()
    }
}

struct Members<'a, I> {
    rest: I,
    current: Reader<'a>,
}

impl<'a, I: Iterator<Item = (&'a str, Reader<'a>)>> de::MapAccess<'a> for Members<'a, I> {
    type Error = Problem;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        let Some((name, member)) = self.rest.next() else { return Ok(None) };
        self.current = member;
        seed.deserialize(name.into_deserializer()).map(Some).map_err(|problem| member.blame(problem))
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Problem> {
        self.current.feed(seed)
    }
}

impl Display for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.value.fmt(f)
    }
}
