//! Where each value, comma and comment of a file is.

use std::ops::Range;

use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ast, parse_to_ast};

pub struct Node {
    pub range: Range<usize>,
    /// The bracket that begins it, if it is an object or a list.
    pub opener: Option<u8>,
    pub items: Vec<Item>,
}

/// A member of an object, or an element of a list, whose name is empty.
pub struct Item {
    pub name: String,
    /// Of its name, if it has one.
    pub start: usize,
    pub value: Node,
    /// The start of the comments that stand on the lines above it, or else its own.
    pub heading: usize,
    /// The comma after it.
    pub comma: Option<usize>,
    /// The end of that comma, and of the comments that follow on its line.
    pub tail: usize,
}

/// Each comma and comment, in order, with whether it is a comma.
type Marks = [(Range<usize>, bool)];

impl Node {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = masked(bytes);
        let collect = CollectOptions { comments: CommentCollectionStrategy::AsTokens, tokens: true };
        let parsed = parse_to_ast(&text, &collect, &Default::default()).map_err(|error| error.to_string())?;
        let marks = parsed.tokens.iter().flatten().filter_map(|it| {
            let is_mark = matches!(it.token, Token::Comma | Token::CommentLine(_) | Token::CommentBlock(_));
            is_mark.then_some((it.range.start..it.range.end, it.token == Token::Comma))
        });
        Ok(Self::of(&parsed.value.ok_or("it is empty")?, &text, &Vec::from_iter(marks)))
    }

    fn of(value: &ast::Value, text: &str, marks: &Marks) -> Self {
        let range = value.start()..value.end();
        let (opener, members) = match value {
            ast::Value::Object(it) => {
                (Some(b'{'), it.properties.iter().map(|it| (it.name.as_str(), it.start(), &it.value)).collect())
            }
            ast::Value::Array(it) => (Some(b'['), it.elements.iter().map(|it| ("", it.start(), it)).collect()),
            _ => (None, Vec::new()),
        };
        let between = |from: usize, to: usize| {
            marks[marks.partition_point(|(mark, _)| mark.start < from)..]
                .iter()
                .take_while(move |(mark, _)| mark.end <= to)
        };
        let ends_a_line = |from: usize, to: usize| text[from..to].contains(['\n', '\r']);
        let tail_of = |from: usize, to: usize| {
            between(from, to)
                .try_fold(from, |end, (mark, _)| if ends_a_line(end, mark.start) { Err(end) } else { Ok(mark.end) })
                .unwrap_or_else(|end| end)
        };
        let (mut items, mut last_tail) = (Vec::new(), None);
        for (place, &(name, start, value)) in members.iter().enumerate() {
            let next = members.get(place + 1).map_or(range.end, |&(_, start, _)| start);
            let comma = between(value.end(), next).find(|(_, is_comma)| *is_comma).map(|(mark, _)| mark.start);
            let tail = tail_of(comma.map_or(value.end(), |comma| comma + 1), next);
            let above = last_tail.replace(tail).unwrap_or_else(|| tail_of(range.start + 1, start));
            let heading = between(above, start).next().map_or(start, |(mark, _)| mark.start);
            items.push(Item { name: name.into(), start, value: Self::of(value, text, marks), heading, comma, tail });
        }
        Self { range, opener, items }
    }

    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.items.iter().position(|item| item.name == name)
    }
}

/// The file with each byte in its place, but plain where the parser takes less than JSON5 does, or than people save.
fn masked(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '\u{feff}' | '\u{b}' | '\u{c}' => text.extend(std::iter::repeat_n(' ', letter.len_utf8())),
                '$' => text.push('_'),
                _ => text.push(letter),
            }
        }
        text.extend(chunk.invalid().iter().map(|_| '_'));
    }
    if text.contains('\n') { text } else { text.replace('\r', "\n") }
}

pub fn line_start(bytes: &[u8], at: usize) -> usize {
    bytes[..at].iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |end| end + 1)
}

/// The spaces and tabs that begin the line which holds this place.
pub fn indent_at(bytes: &[u8], at: usize) -> &[u8] {
    let line = &bytes[line_start(bytes, at)..];
    &line[..line.iter().take_while(|byte| b" \t".contains(byte)).count()]
}
