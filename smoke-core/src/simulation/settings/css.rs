//! CSS colours, with the same bits on every platform.
//!
//! The parser turns `lab`, `lch`, `oklab` and `oklch` into sRGB with the platform's `powf` and `sin`, which round in
//! different ways. So it checks the text and does all else, and those four are converted here, through `libm`.

use std::f64::consts::TAU;

use glam::{DMat3, DVec3};

/// Straight sRGB and alpha, each from 0 to 1.
pub fn parse_color(text: &str) -> Option<[f32; 4]> {
    csscolorparser::parse(text).ok()?;
    Some(evaluate(&text.to_ascii_lowercase())?.map(|channel| channel.clamp(0.0, 1.0)))
}

/// The colour of lower-case text that the parser has accepted. Its channels may lie outside sRGB.
fn evaluate(text: &str) -> Option<[f32; 4]> {
    let call = text.trim().strip_suffix(')').and_then(|text| text.split_once('('));
    let Some((name, arguments)) = call else { return plainly(text) };
    let (name, arguments) = (name.trim(), split(arguments));
    match (Perceptual::named(name), &arguments[..]) {
        (Some(space), ["from", origin, channels @ ..]) => {
            // With its channels named r, g and b, the parser works the formulas out as it would for `rgb`.
            let [r, g, b, alpha] = evaluate(origin)?;
            let origin = exactly(space.channels_of(DVec3::new(r.into(), g.into(), b.into())), alpha);
            let channels: Vec<_> = channels.iter().map(|formula| space.in_rgb_terms(formula)).collect();
            let [x, y, z, alpha] = plainly(&relative("rgb", &origin, &channels))?;
            Some(space.to_srgb(DVec3::new(x.into(), y.into(), z.into()) * 255.0, alpha))
        }
        (Some(space), &[x, y, z, ..]) => {
            let chroma = space.full_chroma();
            let last = if space.is_polar { degrees(z)? } else { number(z, chroma)? };
            let channels = DVec3::new(number(x, if space.is_ok { 1.0 } else { 100.0 })?, number(y, chroma)?, last);
            Some(space.to_srgb(channels, csscolorparser::parse(text).ok()?.a))
        }
        (None, ["from", origin, channels @ ..]) if origin.contains("lab") || origin.contains("lch") => {
            let [r, g, b, alpha] = evaluate(origin)?;
            plainly(&relative(name, &exactly(DVec3::new(r.into(), g.into(), b.into()) * 255.0, alpha), channels))
        }
        _ => plainly(text),
    }
}

/// Not by `to_array`, which clamps.
fn plainly(text: &str) -> Option<[f32; 4]> {
    csscolorparser::parse(text).ok().map(|color| [color.r, color.g, color.b, color.a])
}

/// Text for a colour whose `r`, `g` and `b` are these numbers. A relative colour, because those are not clamped.
fn exactly(DVec3 { x, y, z }: DVec3, alpha: f32) -> String {
    format!("rgb(from black {} {} {} / {alpha})", x as f32, y as f32, z as f32)
}

fn relative(name: &str, origin: &str, channels: &[impl AsRef<str>]) -> String {
    let spaced = channels.iter().zip([" ", " ", " ", " / "]).flat_map(|(channel, gap)| [gap, channel.as_ref()]);
    format!("{name}(from {origin}{})", spaced.collect::<String>())
}

/// A function's arguments, less the spaces, commas and slashes between them.
fn split(arguments: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = arguments.split(|c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && (c.is_whitespace() || c == ',' || c == '/')
    });
    parts.filter(|part| !part.is_empty()).collect()
}

fn number(text: &str, full: f64) -> Option<f64> {
    match text.strip_suffix('%') {
        Some(percent) => Some(percent.parse::<f64>().ok()? / 100.0 * full),
        None if text == "none" => Some(0.0),
        None => text.parse().ok(),
    }
}

fn degrees(text: &str) -> Option<f64> {
    let units = [("deg", 1.0), ("grad", 0.9), ("rad", 360.0 / TAU), ("turn", 360.0), ("", 1.0)];
    units.into_iter().find_map(|(unit, size)| Some(number(text.strip_suffix(unit)?, 0.0)? * size))
}

/// CIELAB or Oklab, by two axes of colour or by a chroma and a hue.
#[derive(Clone, Copy)]
struct Perceptual {
    is_ok: bool,
    is_polar: bool,
}

const fn by_rows(rows: [[f64; 3]; 3]) -> DMat3 {
    let [[a, b, c], [d, e, f], [g, h, i]] = rows;
    DMat3::from_cols_array(&[a, d, g, b, e, h, c, f, i])
}

const OKLAB_TO_CONES: DMat3 = by_rows([
    [1.0, 0.3963377774, 0.2158037573],
    [1.0, -0.1055613458, -0.0638541728],
    [1.0, -0.0894841775, -1.291485548],
]);
const CONES_TO_RGB: DMat3 = by_rows([
    [4.0767416621, -3.3077115913, 0.2309699292],
    [-1.2684380046, 2.6097574011, -0.3413193965],
    [-0.0041960863, -0.7034186147, 1.707614701],
]);
const XYZ_TO_RGB: DMat3 = by_rows([
    [3.2404542, -1.5371385, -0.4985314],
    [-0.969266, 1.8760108, 0.041556],
    [0.0556434, -0.2040259, 1.0572252],
]);
/// D65, as the parser has it.
const WHITE: DVec3 = DVec3::new(0.95047, 1.0, 1.08883);
/// Where CIELAB's curve goes from a line to a cube.
const KNEE: f64 = 6.0 / 29.0;

impl Perceptual {
    fn named(name: &str) -> Option<Self> {
        let kind = name.strip_prefix("ok").unwrap_or(name);
        matches!(kind, "lab" | "lch").then_some(Self { is_ok: kind != name, is_polar: kind == "lch" })
    }

    /// What 100% stands for.
    fn full_chroma(self) -> f64 {
        match (self.is_ok, self.is_polar) {
            (true, _) => 0.4,
            (false, true) => 150.0,
            (false, false) => 125.0,
        }
    }

    fn in_rgb_terms(self, formula: &str) -> String {
        let rename = |piece: &str| {
            let (word, rest) = piece.split_at(piece.find(|c: char| !c.is_alphanumeric()).unwrap_or(piece.len()));
            let word = match word {
                "l" => "r",
                "a" | "c" => "g",
                "h" => "b",
                other => other,
            };
            [word, rest].concat()
        };
        formula.split_inclusive(|c: char| !c.is_alphanumeric()).map(rename).collect()
    }

    fn to_srgb(self, channels: DVec3, alpha: f32) -> [f32; 4] {
        let (sin, cos) = libm::sincos(channels.z * (TAU / 360.0));
        let (lightness, chroma) = (channels.x.max(0.0), channels.y.max(0.0));
        let (a, b) = if self.is_polar { (chroma * cos, chroma * sin) } else { (channels.y, channels.z) };
        let linear = if self.is_ok {
            CONES_TO_RGB * each(OKLAB_TO_CONES * DVec3::new(lightness, a, b), |root| root * root * root)
        } else {
            let roots = DVec3::new(a / 500.0, 0.0, -b / 200.0) + (lightness + 16.0) / 116.0;
            let cube = |root| if root > KNEE { root * root * root } else { (root - 4.0 / 29.0) * 3.0 * KNEE * KNEE };
            XYZ_TO_RGB * (WHITE * each(roots, cube))
        };
        let encode = |it| if it < 0.0031308 { 12.92 * it } else { 1.055 * libm::pow(it, 1.0 / 2.4) - 0.055 };
        each(linear, encode).as_vec3().extend(alpha).to_array()
    }

    fn channels_of(self, srgb: DVec3) -> DVec3 {
        let linear = each(srgb, |it| if it < 0.04045 { it / 12.92 } else { libm::pow((it + 0.055) / 1.055, 2.4) });
        let lab = if self.is_ok {
            OKLAB_TO_CONES.inverse() * each(CONES_TO_RGB.inverse() * linear, libm::cbrt)
        } else {
            let root =
                |it| if it > KNEE * KNEE * KNEE { libm::cbrt(it) } else { it / (3.0 * KNEE * KNEE) + 4.0 / 29.0 };
            let DVec3 { x, y, z } = each(XYZ_TO_RGB.inverse() * linear / WHITE, root);
            DVec3::new(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
        };
        let hue = libm::atan2(lab.z, lab.y) * (360.0 / TAU);
        if self.is_polar { DVec3::new(lab.x, libm::hypot(lab.y, lab.z), hue) } else { lab }
    }
}

fn each(vector: DVec3, change: impl Fn(f64) -> f64) -> DVec3 {
    vector.to_array().map(change).into()
}

#[cfg(test)]
mod tests {
    use super::parse_color;

    fn colors() -> impl Iterator<Item = String> {
        let forms = [
            "oklch(0.7 0.1 #)",
            "OKLCH(70% 30% #deg / 50%)",
            "lch(60, 40%, #grad)",
            "lch(5 9 0.#turn)",
            "oklab(0.6 -0.0# none)",
            "lab(#% -30% 20 / 0.3)",
            "oklch(from hsl(# 60% 50% / 0.7) calc(l * 0.9) c calc(h + 40))",
            "lab(from oklch(0.7 0.1 #rad) l b calc(a/2) / calc(alpha - 0.5))",
            "hsl(from lch(60 40 #) h 50 l)",
        ];
        (0..360).flat_map(move |hue| forms.map(|form| form.replace('#', &hue.to_string())))
    }

    #[test]
    fn every_form_gives_the_colour_that_the_parser_gives() {
        for text in colors() {
            let (ours, theirs) =
                (parse_color(&text).unwrap(), csscolorparser::parse(&text).unwrap().clamp().to_array());
            assert!(ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() < 1e-3), "{text}: {ours:?}, not {theirs:?}");
        }
    }

    #[test]
    fn the_bits_are_pinned() {
        let bytes: Vec<_> = colors().flat_map(|text| parse_color(&text).unwrap()).flat_map(f32::to_le_bytes).collect();
        assert_eq!(xxhash_rust::xxh3::xxh3_64(&bytes), 417898695434312437);
    }
}
