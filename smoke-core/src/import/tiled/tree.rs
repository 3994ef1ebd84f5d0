//! Tiled's XML and its JSON as one kind of tree, so that one reader serves both.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::import::{ImportError, Result, text_of};

const MAX_DEPTH: usize = 64;
/// Of elements and attributes, in a map and all that it names.
const MAX_ITEMS: usize = 4_000_000;

/// An element of XML, or an object of JSON. A list of objects is so many children under the list's name.
#[derive(Debug, Default)]
pub struct Element {
    pub name: Box<str>,
    pub attributes: Vec<(Box<str>, Box<str>)>,
    pub children: Vec<Element>,
    pub text: String,
    /// The tiles, where each is a JSON number or an element of its own.
    pub tiles: Vec<u32>,
    /// Where it starts, in XML.
    pub line: Option<usize>,
}

/// How many items have been read so far.
#[derive(Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    fn spend(&self, depth: usize) -> std::result::Result<(), &'static str> {
        self.0.set(self.0.get() + 1);
        match () {
            _ if depth > MAX_DEPTH => Err("it nests deeper than the limit of 64 levels"),
            _ if self.is_spent() => Err("it has more than the limit of 4 million elements and attributes"),
            _ => Ok(()),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() > MAX_ITEMS
    }
}

impl Element {
    pub fn parse(bytes: &[u8], budget: &Budget) -> Result<Self> {
        let text = text_of(bytes)?;
        if !text.trim_start().starts_with('{') {
            return parse_xml(&text, budget);
        }
        let (mut holder, mut json) = (Self::default(), serde_json::Deserializer::from_str(&text));
        let read = Member { holder: &mut holder, name: "", budget, depth: 0, is_listed: false }.deserialize(&mut json);
        read.and_then(|()| json.end())
            .map_err(|error| ImportError::new(format_args!("the JSON cannot be read: {error}")))?;
        Ok(holder.children.pop().unwrap_or_default())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(other, _)| **other == *name).map(|(_, value)| &**value)
    }

    /// Empty if it is missing.
    pub fn word(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// The default if it is missing.
    pub fn number<T: FromStr + Default>(&self, name: &str) -> Result<T> {
        let Some(text) = self.get(name) else { return Ok(T::default()) };
        text.trim().parse().map_err(|_| self.error(format_args!("\"{text}\" is no {name}")))
    }

    pub fn pair(&self, x: &str, y: &str) -> Result<glam::Vec2> {
        let pair = glam::Vec2::new(self.number(x)?, self.number(y)?);
        if pair.is_finite() { Ok(pair) } else { Err(self.error(format_args!("{x} and {y} must be finite"))) }
    }

    /// Those under XML's name for them, or JSON's.
    pub fn all<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = &'a Self> + Clone {
        self.children.iter().filter(|child| names.contains(&&*child.name))
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| *child.name == *name)
    }

    pub fn error(&self, cause: impl Display) -> ImportError {
        ImportError { line: self.line, ..ImportError::new(cause) }
    }
}

fn parse_xml(text: &str, budget: &Budget) -> Result<Element> {
    let (mut reader, mut open) = (Reader::from_str(text), vec![Element::default()]);
    reader.expand_empty_elements(true);
    let (mut line, mut counted) = (1, 0);
    loop {
        let event = reader.read_event();
        let read = &text.as_bytes()[counted..reader.buffer_position().clamp(counted, text.len())];
        (line, counted) = (line + read.iter().filter(|&&byte| byte == b'\n').count(), counted + read.len());
        let error = |cause: &dyn Display| ImportError { line: Some(line), ..ImportError::new(cause) };
        let depth = open.len();
        let inner = &mut open[depth - 1];
        match event.map_err(|cause| error(&cause))? {
            Event::Start(start) if start.name().as_ref() == b"tile" && matches!(&*inner.name, "data" | "chunk") => {
                let gid = start.try_get_attribute("gid").map_err(|cause| error(&cause))?;
                let gid = gid.map_or(Ok(0), |gid| tile_number(&String::from_utf8_lossy(&gid.value)));
                inner.tiles.push(gid.map_err(|cause| error(&cause))?);
                reader.read_to_end(start.name()).map_err(|cause| error(&cause))?;
            }
            Event::Start(start) => {
                let element = element_of(&start, budget, depth).map_err(|cause| error(&cause))?;
                open.push(Element { line: Some(line), ..element });
            }
            Event::Text(more) if !more.iter().all(u8::is_ascii_whitespace) => {
                inner.text += &more.unescape().map_err(|cause| error(&cause))?;
            }
            Event::CData(more) => inner.text += &String::from_utf8_lossy(&more),
            Event::End(_) if depth > 1 => {
                let closed = open.pop();
                open[depth - 2].children.extend(closed);
            }
            Event::Eof if depth > 1 => return Err(error(&"the file is cut off")),
            Event::Eof => return Ok(inner.children.drain(..).next().unwrap_or_default()),
            _ => {}
        }
    }
}

fn element_of(
    start: &BytesStart,
    budget: &Budget,
    depth: usize,
) -> std::result::Result<Element, Box<dyn std::error::Error>> {
    budget.spend(depth)?;
    let mut element =
        Element { name: String::from_utf8_lossy(start.local_name().as_ref()).into(), ..Element::default() };
    // The check for names that come twice takes time in the square of their number.
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute?;
        budget.spend(depth)?;
        element
            .attributes
            .push((String::from_utf8_lossy(attribute.key.as_ref()).into(), attribute.unescape_value()?.into()));
    }
    Ok(element)
}

pub fn tile_number(text: &str) -> std::result::Result<u32, String> {
    text.trim().parse().map_err(|_| format!("expected a tile's number, found \"{}\"", text.trim()))
}

/// Reads one JSON value into the object that holds it.
struct Member<'a> {
    holder: &'a mut Element,
    name: &'a str,
    budget: &'a Budget,
    depth: usize,
    is_listed: bool,
}

impl Member<'_> {
    fn attribute<E: de::Error>(self, value: impl Display) -> std::result::Result<(), E> {
        if self.is_listed && self.name == "data" {
            return Err(E::custom(format_args!("expected a tile's number, found \"{value}\"")));
        }
        self.budget.spend(0).map_err(E::custom)?;
        self.holder.attributes.extend((!self.is_listed).then(|| (self.name.into(), value.to_string().into())));
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Member<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Member<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> std::result::Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> std::result::Result<(), E> {
        self.attribute(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> std::result::Result<(), E> {
        self.attribute(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> std::result::Result<(), E> {
        let Some(tile) = u32::try_from(value).ok().filter(|_| self.is_listed && self.name == "data") else {
            return self.attribute(value);
        };
        self.holder.tiles.push(tile);
        Ok(())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> std::result::Result<(), E> {
        // A script that makes maps may write 12 as 12.0.
        if value == f64::from(value as u32) { self.visit_u64(value as u64) } else { self.attribute(value) }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> std::result::Result<(), E> {
        if self.name == "data" && !self.is_listed {
            self.holder.text = value.into();
            return Ok(());
        }
        self.attribute(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<(), A::Error> {
        let Self { holder, name, budget, depth, .. } = self;
        while items.next_element_seed(Member { holder, name, budget, depth, is_listed: true })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> std::result::Result<(), A::Error> {
        let (budget, depth) = (self.budget, self.depth + 1);
        budget.spend(depth).map_err(de::Error::custom)?;
        // Each item of a list takes a copy of its name, which only has to tell it from the few that are read.
        let mut holder = Element { name: self.name.chars().take(64).collect(), ..Element::default() };
        while let Some(name) = members.next_key::<String>()? {
            members.next_value_seed(Member { holder: &mut holder, name: &name, budget, depth, is_listed: false })?;
        }
        self.holder.children.push(holder);
        Ok(())
    }
}
