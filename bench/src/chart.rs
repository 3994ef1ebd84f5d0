//! The ratios as an SVG bar chart, on a logarithmic scale.

use bench::race::Race;

use crate::report::figure;
use crate::rows::Row;

const WIDTH: f64 = 860.0;
const TOP: f64 = 52.0;
const PITCH: f64 = 28.0;
/// Where a ratio of 1 lies, and how far each factor of ten takes a bar.
const EVEN: f64 = 270.0;
const DECADE: f64 = 160.0;

pub fn draw(results: &[(&Row, Race)]) -> String {
    let bottom = TOP + PITCH * results.len() as f64;
    let height = bottom + 30.0;
    let x = |ratio: f64| (EVEN + DECADE * ratio.clamp(0.1, 1000.0).log10()).round();
    let mut lines = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}">"#),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        r##"<g font-family="sans-serif" font-size="13" fill="#1c2029">"##.into(),
        r#"<text x="16" y="28" font-size="15">Times as fast as the peer.</text>"#.into(),
    ];
    for ratio in [1.0, 10.0, 100.0] {
        let (x, label) = (x(ratio), bottom + 18.0);
        lines.push(format!(r##"<path d="M{x} {TOP}V{bottom}" stroke="#c9d0dc"/>"##));
        lines.push(format!(r#"<text x="{x}" y="{label}" text-anchor="middle">{ratio}×</text>"#));
    }
    for (place, (row, race)) in results.iter().enumerate() {
        let (y, end) = (TOP + PITCH * (place as f64 + 0.5), x(race.ratio()));
        let (baseline, after) = (y + 4.0, end.max(EVEN) + 8.0);
        let (ratio, peer) = (figure(race.ratio()), &race.peers[0].name);
        lines.push(format!(r#"<text x="16" y="{baseline}">{}</text>"#, row.name));
        lines.push(format!(r##"<path d="M{EVEN} {y}H{end}" stroke="#7fa3d6" stroke-width="18"/>"##));
        lines.push(format!(
            r#"<text x="{after}" y="{baseline}"><tspan font-weight="bold">{ratio}×</tspan> {peer}</text>"#
        ));
    }
    lines.join("\n") + "\n</g>\n</svg>\n"
}
