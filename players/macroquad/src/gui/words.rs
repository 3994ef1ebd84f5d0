//! Names, docs and errors as a person would say them.

use adapter_macroquad::Error;

/// From `max_size`, `MaxSize` or `max-size` to `Max size`.
pub fn label(name: &str) -> String {
    let mut label = String::new();
    for letter in name.chars() {
        match letter {
            _ if label.is_empty() => label.extend(letter.to_uppercase()),
            '_' | '-' => label.push(' '),
            'A'..='Z' => label.extend([' ', letter.to_ascii_lowercase()]),
            _ => label.push(letter),
        }
    }
    label
}

/// A field's doc, with the fields that it names as they are labelled.
pub fn tip(doc: &str) -> String {
    let pieces = doc.split('`').enumerate();
    let quoted = pieces.map(|(index, piece)| match index % 2 {
        0 => piece.replace("1e9", "∞"),
        _ => format!("“{}”", piece.replace('_', " ")),
    });
    quoted.collect()
}

/// Leaves out the value, which is in view, and which the error holds as Rust would print it.
pub fn error(error: &Error) -> String {
    match error {
        Error::Setting { name, expected, .. } => {
            let expected = expected.replace("1e9", "a billion").replace("1e-9", "a billionth").replace('`', "");
            format!("{} must be {expected}.", label(name))
        }
        Error::Part { part, cause, .. } => format!("In “{part}”: {}", self::error(cause)),
        other => sentence(&other.to_string()),
    }
}

/// A message with a capital and a full stop, unless it begins with the name of a file.
pub fn sentence(message: &str) -> String {
    let (first, rest) = message.split_once(' ').unwrap_or((message, ""));
    let is_word = first.chars().all(|letter| letter.is_ascii_lowercase());
    let stop = if message.ends_with(['.', '?']) { "" } else { "." };
    format!("{} {rest}", if is_word { label(first) } else { first.into() }).trim_end().to_owned() + stop
}

#[cfg(test)]
mod tests {
    use adapter_macroquad::{Effect, EffectPart, EmitterSettings};

    #[test]
    fn an_error_names_the_part_and_the_row_and_holds_no_debug_text() {
        let part = EffectPart::new("sparks", EmitterSettings::default().with_aim([0.0; 3]));
        let said = super::error(&Effect::new([part]).unwrap_err());
        assert_eq!(said, "In “sparks”: Aim must be a finite vector other than zero.");
    }
}
