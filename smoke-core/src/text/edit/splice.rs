//! Changes to a file's bytes, each as small as it can be and in the style of what stands round it.

use std::ops::Range;

use super::layout::{Node, indent_at, line_start};

pub struct Text {
    bytes: Vec<u8>,
    root: Node,
    newline: &'static str,
}

impl Text {
    pub fn new(bytes: Vec<u8>) -> Result<Self, String> {
        let has = |newline: &&str| bytes.windows(newline.len()).any(|it| it == newline.as_bytes());
        let newline = ["\r\n", "\n", "\r"].into_iter().find(has).unwrap_or("\n");
        Ok(Self { root: Node::parse(&bytes)?, bytes, newline })
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub fn at(&self, path: &[usize]) -> &Node {
        path.iter().fold(&self.root, |node, &place| &node.items[place].value)
    }

    /// The changes are in order, and do not overlap.
    fn splice(&mut self, changes: Vec<(Range<usize>, Vec<u8>)>) -> Result<(), String> {
        changes.into_iter().rev().for_each(|(range, bytes)| _ = self.bytes.splice(range, bytes));
        self.root = Node::parse(&self.bytes)?;
        Ok(())
    }

    fn begins_a_line(&self, at: usize) -> bool {
        line_start(&self.bytes, at) + indent_at(&self.bytes, at).len() == at
    }

    /// A line break, and the indent of the line that holds this place.
    fn line_break(&self, at: usize) -> String {
        format!("{}{}", self.newline, String::from_utf8_lossy(indent_at(&self.bytes, at)))
    }

    /// A value on as many lines as it has, if the item beside which it stands begins one, and otherwise on one.
    fn laid_out(&self, value: &str, beside: usize) -> String {
        let lines: Vec<_> = value.lines().collect();
        if self.begins_a_line(beside) {
            lines.join(&self.line_break(beside))
        } else {
            lines.into_iter().map(str::trim).collect::<Vec<_>>().join(" ")
        }
    }

    pub fn replace(&mut self, path: &[usize], value: &str) -> Result<(), String> {
        let range = self.at(path).range.clone();
        let start = path.split_last().map_or(0, |(&place, holder)| self.at(holder).items[place].start);
        let value = match (self.bytes[range.start], value.strip_prefix('"').and_then(|it| it.strip_suffix('"'))) {
            (b'\'', Some(text)) if !text.contains(['\'', '\\']) => format!("'{text}'"),
            _ => self.laid_out(value, start),
        };
        self.splice(vec![(range, value.into())])
    }

    /// Adds a member to an object, or with an empty name an element to a list.
    pub fn append(&mut self, path: &[usize], name: &str, value: &str) -> Result<(), String> {
        let holder = self.at(path);
        let neighbour = holder.items.last().filter(|_| !name.is_empty()).or(self.root.items.first());
        let name = match neighbour.map(|item| self.bytes[item.start]) {
            _ if name.is_empty() => String::new(),
            Some(quote @ (b'"' | b'\'')) => format!("{0}{name}{0}: ", char::from(quote)),
            _ => format!("{name}: "),
        };
        let Some(last) = holder.items.last() else {
            let (inside, outer) = (holder.range.start + 1, self.line_break(holder.range.start));
            let is_bare = holder.range.len() == 2;
            let text = match value.contains('\n') {
                true => {
                    format!("\n{name}{value}").replace('\n', &format!("{outer}  ")) + if is_bare { &outer } else { "" }
                }
                false => format!(" {name}{value}{}", if is_bare { " " } else { "" }),
            };
            return self.splice(vec![(inside..inside, text.into())]);
        };
        let (item, end) = (name + &self.laid_out(value, last.start), last.value.range.end);
        let [before, after] = if last.comma.is_some() { ["", ","] } else { [",", ""] };
        let changes = if self.begins_a_line(last.start) {
            vec![
                (end..end, before.into()),
                (last.tail..last.tail, format!("{}{item}{after}", self.line_break(last.start)).into()),
            ]
        } else {
            vec![(end..end, format!(", {item}").into())]
        };
        self.splice(changes)
    }

    /// A setting leaves its comments behind. An element of a list takes those above it along.
    pub fn remove(&mut self, path: &[usize], place: usize) -> Result<(), String> {
        let items = &self.at(path).items;
        let (item, is_blank) = (&items[place], |byte: &&u8| b" \t".contains(byte));
        let (start, mut end) = (if item.name.is_empty() { item.heading } else { item.start }, item.value.range.end);
        let mut comma = item.comma.or_else(|| items[..place].last()?.comma);
        let blanks_after = |at: usize| at + self.bytes[at..].iter().take_while(is_blank).count();
        if let Some(own) = comma.take_if(|&mut comma| comma == blanks_after(end)) {
            end = own + 1;
        }
        let gone = match &self.bytes[blanks_after(end)..] {
            rest if self.begins_a_line(start) && rest.starts_with(self.newline.as_bytes()) => {
                line_start(&self.bytes, start)..blanks_after(end) + self.newline.len()
            }
            _ if self.begins_a_line(start) => start..blanks_after(end),
            _ => start - self.bytes[..start].iter().rev().take_while(is_blank).count()..end,
        };
        let mut ranges = Vec::from_iter(comma.map(|comma| comma..comma + 1));
        ranges.insert(usize::from(comma.is_some_and(|comma| comma < start)), gone);
        self.splice(ranges.into_iter().map(|range| (range, Vec::new())).collect())
    }

    /// Moves each element of a list to a new place, with the comments above it.
    pub fn reorder(&mut self, path: &[usize], places: &[usize]) -> Result<(), String> {
        let ranges: Vec<_> = self.at(path).items.iter().map(|item| item.heading..item.value.range.end).collect();
        let mut changes: Vec<_> = ranges.iter().map(|range| (range.clone(), Vec::new())).collect();
        ranges.into_iter().zip(places).for_each(|(range, &place)| changes[place].1 = self.bytes[range].into());
        self.splice(changes)
    }
}
