//! Results as text.

use std::fmt;

use bench::race::{Race, Time};
use serde::Serialize;

use crate::rows::Row;

/// A table in Markdown, with its columns lined up for a terminal.
pub struct TextTable(Vec<Vec<String>>);

impl TextTable {
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(vec![headings.into_iter().map(Into::into).collect()])
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = String>) {
        let cells = cells.into_iter().chain(std::iter::repeat(String::new()));
        self.0.push(cells.take(self.0[0].len()).collect());
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| self.0.iter().fold(3, |width, row| row[column].chars().count().max(width));
        let rule: Vec<_> = (0..self.0[0].len()).map(|column| "-".repeat(width(column))).collect();
        for row in [&self.0[0], &rule].into_iter().chain(&self.0[1..]) {
            row.iter().zip(&rule).try_for_each(|(cell, rule)| write!(formatter, "| {cell:0$} ", rule.len()))?;
            writeln!(formatter, "|")?;
        }
        Ok(())
    }
}

/// To three significant digits.
pub fn figure(value: f64) -> String {
    format!("{value:.0$}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}

pub fn with_spread(time: &Time) -> String {
    format!("{} ±{:.0}%", figure(time.milliseconds), time.spread * 100.0)
}

pub fn ratios(results: &[(&Row, Race)]) -> TextTable {
    let levels: Vec<_> = bench::Simd::all().map(|simd| simd.name).collect();
    let first = ["row", &format!("ours, {}, ms", levels[0]), "peer", "peer, ms", "ratio"].map(String::from);
    let lower = levels[1..].iter().flat_map(|level| [format!("ours, {level}, ms"), format!("ratio, {level}")]);
    let mut table = TextTable::new(first.into_iter().chain(lower));
    for (row, race) in results {
        let (ours, peer) = (&race.ours[0], &race.peers[0]);
        let cells = [row.name.into(), with_spread(ours), peer.name.clone(), with_spread(peer), figure(race.ratio())];
        let lower = race.ours[1..].iter().flat_map(|it| [with_spread(it), figure(peer.milliseconds / it.milliseconds)]);
        table.add(cells.into_iter().chain(lower));
        for peer in &race.peers[1..] {
            let ratio = figure(peer.milliseconds / ours.milliseconds);
            table.add([String::new(), String::new(), peer.name.clone(), with_spread(peer), ratio]);
        }
    }
    table
}

pub fn json(name: &str, race: &Race) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Line<'a> {
        name: &'a str,
        ours: f64,
        peer: Option<f64>,
        ratio: Option<f64>,
    }

    let (ours, peer) = (race.ours[0].milliseconds, race.peers.first().map(|peer| peer.milliseconds));
    serde_json::to_string(&Line { name, ours, peer, ratio: peer.map(|_| race.ratio()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_lines_up_figures_of_three_digits() {
        let mut table = TextTable::new(["row", "ms", "note"]);
        table.add(["quick".into(), figure(0.012_345)]);
        table.add(["slow".into(), figure(1234.5678), "ok".into()]);
        let lines = [
            "| row   | ms     | note |\n",
            "| ----- | ------ | ---- |\n",
            "| quick | 0.0123 |      |\n",
            "| slow  | 1235   | ok   |\n",
        ];
        assert_eq!(table.to_string(), lines.concat());
    }
}
