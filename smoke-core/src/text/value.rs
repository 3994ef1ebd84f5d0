//! The tree that a file's text becomes.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

/// How deep lists and objects may nest.
const MAX_DEPTH: usize = 64;
/// A message shows this many characters of a name or a value.
const SHOWN_CHARS: usize = 60;

/// A value, numbered in file order. A complaint keeps only that number; the path and the line are found from it.
#[derive(Debug)]
pub struct Value {
    pub number: u32,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Null,
    Bool(bool),
    /// However it was spelt: `2`, `2.0` or `2e0`.
    Whole(u64),
    Real(f64),
    Text(Box<str>),
    List(Box<[Value]>),
    Object(Box<[Member]>),
}

pub type Member = (Box<str>, Value);

impl Value {
    pub fn parse(text: &str) -> Result<Self, json5::Error> {
        json5::from_str(text)
    }

    /// Where the value with this number starts. Only the parser knows, so it runs again and is stopped there.
    pub fn position(text: &str, number: u32) -> Option<json5::Position> {
        let parser = Parser { count: &Cell::new(0), depth: 0, stop_at: Some(number) };
        parser.deserialize(&mut json5::Deserializer::from_str(text)).err()?.position()
    }

    /// The way down to the value with this number, as in `Car.tags[0]`.
    pub fn path(&self, number: u32) -> String {
        let (mut path, mut value) = (String::new(), self);
        while value.number != number {
            match &value.kind {
                Kind::List(items) => {
                    let index = items.partition_point(|item| item.number <= number) - 1;
                    path += &format!("[{index}]");
                    value = &items[index];
                }
                Kind::Object(members) => {
                    let (name, member) = &members[members.partition_point(|(_, member)| member.number <= number) - 1];
                    path += &format!("{}{}", if path.is_empty() { "" } else { "." }, shown(name));
                    value = member;
                }
                _ => break,
            }
        }
        path
    }

    /// The second use of a name within one object, anywhere in the tree.
    pub fn repeated_name(&self) -> Option<&Member> {
        match &self.kind {
            Kind::List(items) => items.iter().find_map(Self::repeated_name),
            Kind::Object(members) => {
                let mut sorted: Vec<&Member> = members.iter().collect();
                sorted.sort_by_key(|(name, _)| name);
                let here = sorted.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1]);
                here.or_else(|| members.iter().find_map(|(_, member)| member.repeated_name()))
            }
            _ => None,
        }
    }
}

/// A user's text, cut short and with nothing in it that a terminal would act on.
pub fn shown(text: &str) -> String {
    let escaped = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let mut chars = text.chars();
    let start: String = chars.by_ref().take(SHOWN_CHARS).map(escaped).collect();
    if chars.next().is_some() { start + "..." } else { start }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.kind {
            Kind::Null => f.write_str("null"),
            Kind::Bool(value) => value.fmt(f),
            Kind::Whole(value) => value.fmt(f),
            Kind::Real(value) => f.write_str(format!("{value:?}").trim_end_matches(".0")),
            Kind::Text(text) => write!(f, "\"{}\"", shown(text)),
            Kind::List(items) if items.len() > 5 => write!(f, "a list of {}", items.len()),
            Kind::List(items) => {
                let flat = |item: &Self| if let Kind::List(_) = item.kind { "[...]".into() } else { item.to_string() };
                write!(f, "[{}]", items.iter().map(flat).collect::<Vec<_>>().join(", "))
            }
            Kind::Object(_) => f.write_str("{...}"),
        }
    }
}

impl<'de> de::Deserialize<'de> for Value {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Parser { count: &Cell::new(0), depth: 0, stop_at: None }.deserialize(deserializer)
    }
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    count: &'a Cell<u32>,
    depth: usize,
    stop_at: Option<u32>,
}

impl Parser<'_> {
    fn inside<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom(format_args!("lists and objects nest deeper than the limit of {MAX_DEPTH} levels")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Parser<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        let number = self.count.replace(self.count.get() + 1);
        let kind = if self.stop_at == Some(number) {
            deserializer.deserialize_any(Halt)?
        } else {
            deserializer.deserialize_any(self)?
        };
        Ok(Value { number, kind })
    }
}

impl<'de> Visitor<'de> for Parser<'_> {
    type Value = Kind;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Kind, E> {
        Ok(Kind::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Kind, E> {
        Ok(Kind::Bool(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Kind, E> {
        Ok(Kind::Whole(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Kind, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Kind, E> {
        self.visit_f64(value as f64)
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Kind, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Kind, E> {
        let is_whole = value.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&value);
        Ok(if is_whole { Kind::Whole(value as u64) } else { Kind::Real(value) })
    }

    fn visit_str<E>(self, text: &str) -> Result<Kind, E> {
        Ok(Kind::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Kind, A::Error> {
        let parser = self.inside()?;
        let items = std::iter::from_fn(|| list.next_element_seed(parser).transpose());
        Ok(Kind::List(items.collect::<Result<_, _>>()?))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Kind, A::Error> {
        let parser = self.inside()?;
        let members = std::iter::from_fn(|| object.next_entry_seed(std::marker::PhantomData, parser).transpose());
        Ok(Kind::Object(members.collect::<Result<_, _>>()?))
    }
}

/// Accepts nothing, so that the parser says where it stands.
struct Halt;

impl Visitor<'_> for Halt {
    type Value = Kind;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("nothing")
    }
}
