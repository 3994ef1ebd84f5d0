//! A TrueType font from drawings of its letters: each run of inked pixels is a rectangle. It has only the tables that egui
//! reads.

/// A drawing's side in pixels, each of which is one of the font's units. Its letter is drawn with an em of four fifths of that.
pub const SIDE: usize = 80;
pub const BASELINE: usize = 62;
const EM: i16 = SIDE as i16 * 4 / 5;

/// Each pixel's alpha, from the top row down.
pub type Drawing = [[u8; SIDE]; SIDE];

fn shorts(numbers: impl IntoIterator<Item = i16>) -> Vec<u8> {
    numbers.into_iter().flat_map(i16::to_be_bytes).collect()
}

fn longs(numbers: impl IntoIterator<Item = u32>) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_be_bytes).collect()
}

/// `draw` inks a letter, and returns how many pixels it advances.
pub fn trace(letters: &[char], draw: impl Fn(char, &mut Drawing) -> u16) -> Vec<u8> {
    let mut letters = letters[..letters.len().min(i16::MAX as usize - 1)].to_vec();
    letters.sort_unstable();
    // Glyph 0 stands for a letter that is missing, and is empty.
    let (mut outlines, mut starts, mut advances) = (Vec::new(), vec![0, 0], vec![0, 0]);
    for &letter in &letters {
        let mut drawing = [[0; SIDE]; SIDE];
        advances.extend([draw(letter, &mut drawing) as i16, 0]);
        outlines.extend(outline(&drawing));
        starts.push(outlines.len() as u32);
    }
    let (count, top, bottom) = (letters.len() as i16 + 1, BASELINE as i16, BASELINE as i16 - SIDE as i16);
    let groups = letters.iter().zip(1..).flat_map(|(&letter, glyph)| [letter.into(), letter.into(), glyph]);
    let by_letter = longs([16 + 12 * letters.len() as u32, 0, letters.len() as u32].into_iter().chain(groups));
    let tables = [
        (b"cmap", [shorts([0, 1, 0, 4, 0, 12, 12, 0]), by_letter].concat()),
        (b"glyf", outlines),
        (b"head", shorts([1].into_iter().chain([0; 8]).chain([EM]).chain([0; 15]).chain([1, 0]))),
        (b"hhea", shorts([1, 0, top - 4, bottom + 4].into_iter().chain([0; 13]).chain([count]))),
        (b"hmtx", shorts(advances)),
        (b"loca", longs(starts)),
        (b"maxp", shorts([0, 0x5000, count])),
    ];
    let (mut font, mut offset) = (shorts([1, 0, tables.len() as i16, 0, 0, 0]), 12 + 16 * tables.len());
    for (tag, table) in &tables {
        font.extend([tag.to_vec(), longs([0, offset as u32, table.len() as u32])].concat());
        offset += table.len();
    }
    font.into_iter().chain(tables.into_iter().flat_map(|(_, table)| table)).collect()
}

fn outline(drawing: &Drawing) -> Vec<u8> {
    let mut points = Vec::new();
    for (row, top) in drawing.iter().zip((i16::MIN..=BASELINE as i16).rev()) {
        let mut left = 0;
        for run in row.chunk_by(|a, b| a / 128 == b / 128) {
            let right = left + run.len() as i16;
            if run[0] >= 128 {
                points.extend([[left, top - 1], [left, top], [right, top], [right, top - 1]]);
            }
            left = right;
        }
    }
    if points.is_empty() {
        return Vec::new();
    }
    let contours = (points.len() / 4) as i16;
    let steps = |axis: usize| {
        shorts(points.iter().scan(0, |last, point| Some(point[axis] - std::mem::replace(last, point[axis]))))
    };
    let head = [contours, 0, BASELINE as i16 - SIDE as i16, SIDE as i16, BASELINE as i16];
    let ends = (0..contours).map(|contour| 4 * contour + 3);
    // No instructions, and each point on the curve.
    [shorts(head.into_iter().chain(ends).chain([0])), vec![1; points.len()], steps(0), steps(1)].concat()
}
