//! The breaks that cargo-semver-checks reports, and whether the changelog names them.

use std::collections::BTreeSet;
use std::fmt;

/// One item of the API that has gone or changed.
#[derive(Debug, PartialEq, Eq)]
pub struct Break {
    /// The rule that it breaks, such as `struct_missing`.
    rule: String,
    /// What the checker says of it, less its place in the source.
    item: String,
}

impl Break {
    /// The item's name, and that of the type which it belongs to. Modules and the checker's own words are left out.
    fn names(&self) -> Vec<&str> {
        let words: Vec<_> = self.item.split(|c: char| !is_in_name(c) && c != ':').filter(|it| !it.is_empty()).collect();
        let is_capitalized = |name: &&str| name.starts_with(char::is_uppercase);
        let mut names = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let path: Vec<_> = word.split(':').filter(|name| !name.is_empty()).collect();
            let is_introduced = index > 0 && ["field", "feature"].contains(&words[index - 1]);
            names.extend(path.iter().copied().filter(is_capitalized));
            names.extend(path.last().filter(|_| path.len() > 1 || is_introduced || word.contains('_')));
        }
        // A function at a crate's root may be all that is said.
        if names.is_empty() { words } else { names }
    }
}

impl fmt::Display for Break {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({})", self.item, self.rule)
    }
}

/// Reads what cargo-semver-checks prints: for each broken rule a heading, and then an indented line for each item.
pub fn in_report(report: &str) -> Vec<Break> {
    let mut breaks = Vec::new();
    for section in report.split("--- failure ").skip(1) {
        let rule = section.split(':').next().unwrap_or_default();
        let items = section.lines().skip_while(|line| *line != "Failed in:").skip(1);
        for line in items.take_while(|line| line.starts_with(' ')) {
            let place = [", previously ", " in file ", " in /", " at /"].iter().filter_map(|it| line.find(it)).min();
            let item = line[..place.unwrap_or(line.len())].trim().trim_end_matches(',');
            breaks.push(Break { rule: rule.into(), item: item.into() });
        }
    }
    breaks
}

/// The names in each upgrade step of a changelog.
pub struct Changelog(Vec<BTreeSet<String>>);

impl Changelog {
    /// The steps under `### Upgrading`, from the top to the end of the section `## Since COMMIT`. Each is an item of a list.
    pub fn since(commit: &str, text: &str) -> Self {
        let mut steps = Vec::new();
        for section in text.split("\n## ") {
            let upgrading = section.split("\n### ").filter(|part| part.starts_with("Upgrading"));
            for step in upgrading.flat_map(|part| part.split("\n- ").skip(1)) {
                let code = step.split('`').skip(1).step_by(2);
                steps.push(code.flat_map(|code| code.split(|c| !is_in_name(c))).map(String::from).collect());
            }
            let release = section.lines().next().and_then(|heading| heading.strip_prefix("Since "));
            if release.is_some_and(|release| commit.starts_with(release)) {
                break;
            }
        }
        Self(steps)
    }

    /// Whether one step has all of a break's names, written as code.
    pub fn names(&self, found: &Break) -> bool {
        let names = found.names();
        self.0.iter().any(|step| names.iter().all(|&name| step.contains(name)))
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    const REPORT: &str = "
--- failure struct_missing: pub struct removed or renamed ---

Description:
A publicly-visible struct cannot be imported by its prior path.

Failed in:
  struct smoke_raster::gpu::Pass, previously in file /old/smoke-raster/src/gpu/plain.rs:25

--- failure inherent_method_missing: pub method removed or renamed ---

Failed in:
  Device::layer, previously in file /old/smoke-raster/src/gpu/plain.rs:40
  Device::beam, previously in file /old/smoke-raster/src/gpu/plain.rs:65

--- failure struct_pub_field_missing: pub struct's pub field removed or renamed ---

Failed in:
  field style of struct DrawList, previously in file /old/smoke-raster/src/list/mod.rs:23
";

    fn unnamed(commit: &str, changelog: &str) -> Vec<String> {
        let changelog = Changelog::since(commit, changelog);
        in_report(REPORT).into_iter().filter(|found| !changelog.names(found)).map(|found| found.item).collect()
    }

    #[test]
    fn a_break_is_named_only_by_one_upgrade_step_that_has_its_type_and_its_name_as_code() {
        let changelog = "# Changelog\n\n## Since abc1234\n\n### New\n\n- `Device::beam` is fast.\n\n### Upgrading\n\n\
            - `gpu::Pass` and `Device::{layer}` are gone,\n  and so is the beam.\n- `DrawList` has changed.\n- Use `style`.\n";
        assert_eq!(unnamed("abc1234", changelog), ["Device::beam", "field style of struct DrawList"]);
    }

    #[test]
    fn a_step_from_before_the_release_excuses_no_later_break() {
        let changelog = "# Changelog\n\n## Since bbb\n\n### Upgrading\n\n- `Pass`, `Device::layer`, `DrawList::style`\n\n\
            ## Since aaa\n\n### Upgrading\n\n- `Device::beam`\n";
        assert_eq!(unnamed("bbb", changelog), ["Device::beam"]);
        assert!(unnamed("aaa", changelog).is_empty());
    }
}
