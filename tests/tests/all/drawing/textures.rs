//! PNG files as artists save them, and the sheet that they share.

use png::{BitDepth, ColorType};
use smoke_raster::Texture;

use super::sprites::{STILL, at, flat, on_black, playing};
use super::*;

const SIDE: u32 = 9;

/// Three greys, of which the first is clear.
fn shade(x: u32, y: u32) -> usize {
    ((x / 2 + y) % 3) as usize
}

/// `pixel` gives the bytes of each shade. The data is not compressed, since the encoder cannot interlace.
fn file(
    color: ColorType,
    depth: BitDepth,
    is_interlaced: bool,
    chunks: [&[u8]; 2],
    pixel: impl Fn(usize) -> Vec<u8>,
) -> Vec<u8> {
    let adam7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
    let mut data = Vec::new();
    for &[left, top, across, down] in if is_interlaced { &adam7[..] } else { &[[0, 0, 1, 1]] } {
        for y in (top..SIDE).step_by(down as usize) {
            let row: Vec<_> = (left..SIDE).step_by(across as usize).flat_map(|x| pixel(shade(x, y))).collect();
            data.push(0);
            match depth {
                BitDepth::Four => data.extend(row.chunks(2).map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0))),
                _ => data.extend(row),
            }
        }
    }
    let (low, high) = data
        .iter()
        .fold((1, 0), |(low, high), &byte| ((low + u32::from(byte)) % 65_521, (high + low + u32::from(byte)) % 65_521));
    let length = data.len() as u16;
    let stored =
        [&[0x78, 1, 1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), &data, &(high << 16 | low).to_be_bytes()]
            .concat();
    let (mut bytes, mut info) = (Vec::new(), png::Info::with_size(SIDE, SIDE));
    (info.color_type, info.bit_depth, info.interlaced) = (color, depth, is_interlaced);
    [info.palette, info.trns] = chunks.map(|chunk| (!chunk.is_empty()).then(|| chunk.into()));
    png::Encoder::with_info(&mut bytes, info)
        .unwrap()
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &stored)
        .unwrap();
    bytes
}

fn drawn(painter: &mut CpuPainter, settings: &str) -> Vec<u8> {
    let part = format!("{{ name: 'card', emitter: {{ {STILL}, image: 'card.png', {settings} }} }}");
    on_black(painter, &playing(Space::YDown, Look::Classic, &part, 1.0), flat())
}

#[test]
fn png_files_of_each_kind_draw_alike_whatever_lies_under_their_clear_pixels() {
    let (grey, alpha) = ([17, 136, 255], [0, 255, 255]);
    let twice = |bytes: &[u8]| bytes.iter().flat_map(|&byte| [byte; 2]).collect();
    let (eight, sixteen, none) = (BitDepth::Eight, BitDepth::Sixteen, [&[][..]; 2]);
    let files = [false, true].into_iter().flat_map(|laced| {
        [
            file(ColorType::Rgba, eight, laced, none, |it| vec![grey[it], grey[it], grey[it], alpha[it]]),
            file(ColorType::Rgba, sixteen, laced, none, |it| {
                twice(&if it == 0 { [255, 0, 255, 0] } else { [grey[it], grey[it], grey[it], 255] })
            }),
            file(ColorType::Rgb, eight, laced, [&[], &[0, 17, 0, 17, 0, 17]], |it| vec![grey[it]; 3]),
            file(ColorType::GrayscaleAlpha, eight, laced, none, |it| vec![grey[it], alpha[it]]),
            file(ColorType::GrayscaleAlpha, sixteen, laced, none, |it| twice(&[grey[it], alpha[it]])),
            file(ColorType::Grayscale, BitDepth::Four, laced, [&[], &[0, 1]], |it| vec![grey[it] / 17]),
            file(ColorType::Grayscale, sixteen, laced, [&[], &[17, 17]], |it| twice(&[grey[it]])),
            file(ColorType::Indexed, BitDepth::Four, laced, [&[0, 255, 0, 136, 136, 136, 255, 255, 255], &[0]], |it| {
                vec![it as u8]
            }),
        ]
    });
    let pictures: Vec<_> = files
        .map(|file| {
            let mut painter = CpuPainter::new();
            painter.textures_mut().insert("card.png", Texture::from_png(&file).unwrap());
            drawn(&mut painter, "")
        })
        .collect();
    assert_eq!(pictures.iter().position(|picture| *picture != pictures[0]), None);
    assert!(
        pictures[0].chunks(4).all(|pixel| pixel[0] == pixel[1]) && pictures[0].chunks(4).any(|pixel| pixel[0] > 200)
    );
}

#[test]
fn the_edge_of_a_white_picture_has_no_dark_fringe() {
    let mut painter = CpuPainter::new();
    painter.textures_mut().insert_png("card.png", &tests::sprite_sheet([255; 4], [0; 4]));
    let world = playing(
        Space::YDown,
        Look::Classic,
        &format!("{{ name: 'card', emitter: {{ {STILL}, image: 'card.png', mottle: 0 }} }}"),
        1.0,
    );
    let darkest = picture(flat(), [255; 4], None, |canvas| painter.draw(&world, canvas)).into_iter().min();
    assert!(darkest >= Some(254), "{darkest:?}");
}

#[test]
fn cells_do_not_bleed_into_each_other_at_any_size() {
    for (side, zoom) in [(9, 1.0), (150, 1.0), (150, 0.3), (150, 0.08), (3003, 1.0)] {
        let is_middle = |at: u32| 3 * at / side == 1;
        let texels = (0..side * side).flat_map(|at| {
            if is_middle(at % side) && is_middle(at / side) { [0, 255, 0, 255] } else { [255, 0, 0, 255] }
        });
        let mut painter = CpuPainter::new();
        painter.textures_mut().insert("card.png", Texture::from_rgba([side; 2], &texels.collect::<Vec<_>>()).unwrap());
        let part =
            format!("{{ name: 'card', emitter: {{ {STILL}, image: 'card.png', columns: 3, rows: 3, cell: 4 }} }}");
        let pixels = on_black(
            &mut painter,
            &playing(Space::YDown, Look::Classic, &part, 1.0),
            View::flat([128; 2], [0.0; 2], zoom).unwrap(),
        );
        assert!(
            pixels.chunks(4).all(|pixel| pixel[0] == 0) && at(&pixels, [64.0; 2]) == [0, 255, 0],
            "{side} at {zoom}"
        );
        let warnings = painter.textures().take_warnings();
        assert_eq!(
            warnings.iter().filter(|it| it.starts_with("the texture \"card.png\" is scaled down to")).count(),
            usize::from(side > 2048)
        );
    }
}

#[test]
fn a_missing_texture_is_reported_once_and_drawn_as_a_placeholder_until_it_comes() {
    let mut painter = CpuPainter::new();
    let pictures = [(); 2].map(|()| drawn(&mut painter, "columns: 2"));
    assert!(pictures[1].chunks(4).any(|pixel| pixel[..3] == [255, 0, 255]));
    assert_eq!(
        painter.textures().take_warnings(),
        ["the texture \"card.png\" is missing, and is drawn as a pink chessboard"]
    );

    painter.textures_mut().insert_png("card.png", &tests::sprite_sheet([0, 0, 255, 255], [0; 4]));
    painter.textures_mut().insert_png("card.png", b"GIF89a, or so it says");
    assert_eq!(at(&drawn(&mut painter, "columns: 2"), [64.0; 2]), [0, 0, 255]);
    assert!(
        matches!(&painter.textures().take_warnings()[..], [only] if only.starts_with("card.png: ") && only.contains("PNG"))
    );

    let id = painter.textures().id("card.png").unwrap();
    assert!(painter.textures_mut().remove(id).is_some() && painter.textures_mut().remove(id).is_none());
    assert_eq!(drawn(&mut painter, "columns: 2"), pictures[0]);
}

#[test]
fn every_built_in_image_is_there_and_clear_at_its_edges() {
    for name in Texture::BUILT_IN {
        let mut painter = CpuPainter::new();
        let part = format!("{{ name: 'card', emitter: {{ {STILL}, image: '{name}', orientation: 'upright' }} }}");
        let pixels = on_black(&mut painter, &playing(Space::YDown, Look::Classic, &part, 1.0), flat());
        assert!(
            painter.textures().take_warnings().is_empty() && pixels.chunks(4).any(|pixel| pixel[0] > 150),
            "{name}"
        );
        assert!((44..84).all(|x| [44.0, 83.0].iter().all(|&y| at(&pixels, [x as f32, y])[0] < 24)), "{name}");
    }
}

#[test]
fn a_damaged_or_huge_png_file_gives_an_error() {
    assert!(Texture::from_rgba([70_000, 1], &vec![0; 280_000]).is_err());
    let (sound, rng) = (tests::sprite_sheet([255; 4], [9; 4]), &mut Rng(1));
    assert!((0..sound.len() - 16).all(|length| Texture::from_png(&sound[..length]).is_err()));
    for _ in 0..2000 {
        let mut damaged = sound.clone();
        damaged[rng.below(sound.len())] ^= 1 << rng.below(8);
        assert!(Texture::from_png(&damaged).ok().is_none_or(|texture| texture.size() == [8, 4]));
    }
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 100_000, 100_000).write_header().unwrap();
    assert!(Texture::from_png(&huge).unwrap_err().to_string().contains("100000x100000"));
}

#[test]
fn an_effects_image_goes_when_the_effect_is_dropped_and_has_played_out() {
    use smoke_core::{Effect, EffectPart, RingSettings, Space, World};

    let (mut textures, png) = (smoke_raster::Textures::new(), tests::sprite_sheet([255; 4], [0; 4]));
    let mut load = |image: &str| {
        let effect = Effect::new([EffectPart::new("wave", RingSettings::default().with_image(image))]).unwrap();
        let effect = effect.located_at("fx/wave.effect");
        effect.image_files().for_each(|name| textures.insert_png_of(&effect, name, &png));
        effect
    };
    let [played, twin, unplayed, adopted] = ["a.png", "a.png", "b.png", "c.png"].map(&mut load);
    textures.insert_png("fx/c.png", &png);
    let mut world = World::new(Space::YDown);
    world.play_at([0.0, 0.0], &played).unwrap();
    let mut held = || {
        textures.release_unused();
        ["fx/a.png", "fx/b.png", "fx/c.png"].map(|name| textures.id(name).is_some())
    };
    assert_eq!(held(), [true; 3]);
    drop((played, twin, unplayed, adopted));
    assert_eq!(held(), [true, false, true]);
    world.update(1.0);
    assert_eq!(held(), [false, false, true]);
}
