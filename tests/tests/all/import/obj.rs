use smoke_core::{Level, Space};

use super::{assert_damage_is_survived, resaved, world_with};

/// A wall 6 wide and 3 high at z = 0, as one face with a doorway 2 wide and 2 high cut from it.
const DOORWAY: &str = "\
v 0 0 0
v 2 0 0
v 2 2 0
v 4 2 0
v 4 0 0
v 6 0 0
v 6 3 0
v 0 3 0
f 1 2 3 4 5 6 7 8
";

#[test]
fn a_concave_face_keeps_its_doorway_from_any_corner_and_in_either_winding() {
    for (first, step) in (0..8).flat_map(|first| [(first, 1), (first, 7)]) {
        let face: String = (0..8).map(|corner| format!(" {}", 1 + (first + corner * step) % 8)).collect();
        let world =
            world_with(Level::from_obj(DOORWAY.replace(" 1 2 3 4 5 6 7 8", &face).as_bytes()).unwrap(), Space::ThreeD);
        for (x, y) in (0..12 * 6).map(|cell| (0.23 + 0.5 * (cell % 12) as f32, 0.27 + 0.5 * (cell / 12) as f32)) {
            let is_open = (2.0..4.0).contains(&x) && y < 2.0;
            assert_eq!(world.visibility([x, y, -1.0], [x, y, 1.0]), f32::from(is_open), "{face}: {x}, {y}");
        }
    }
}

#[test]
fn whatever_else_an_exporter_writes_changes_nothing() {
    let face = "f 1 2 3 4 5 6 7 8";
    let texts = [
        format!("# Blender\nmtllib lost file.mtl\no Wand_ü\nusemtl\ns off\nvn -nan 0 0\nvt 0.5\n{DOORWAY}l 1 2\np 3\n"),
        DOORWAY.replace(face, "g\nf 1/1/1 2/2/9 3//1 4/1 5/ 6 7 8 # the wall"),
        DOORWAY.replace(face, "f -8 -7 -6 -5 \\\n  -4 -3 -2 -1"),
        DOORWAY.replace("v 6 3 0", "v\t6.0e0   +3.000  0 0.5 0.5 0.5 1").replace("v 2 2 0", "  v 2 2 0 1.0"),
        DOORWAY.trim_end().into(),
    ];
    let latin = [b"o caf\xe9\n", DOORWAY.as_bytes()].concat();
    for bytes in texts.map(String::into_bytes).into_iter().chain(resaved(DOORWAY)).chain([latin]) {
        assert_eq!(Level::from_obj(&bytes), Level::from_obj(DOORWAY.as_bytes()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn triangles_quads_and_objects_mix() {
    let text =
        "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 2 3 4\nf 1 3 4\no Far\nv 0 0 5\nv 1 0 5\nv 0 1 5\nf 5 6 7";
    let world = world_with(Level::from_obj(text.as_bytes()).unwrap(), Space::ThreeD);
    let through = |from: f32, to: f32| world.visibility([0.2, 0.3, from], [0.2, 0.3, to]);
    assert_eq!([through(-1.0, 1.0), through(1.0, 4.0), through(4.0, 6.0)], [0.0, 1.0, 0.0]);
}

#[test]
fn an_error_names_its_cause() {
    for (text, expected) in [
        (
            DOORWAY.replace("v 4 2 0", "v 4,5 2 0"),
            "line 4: expected three numbers, with a point before their decimals, found `v 4,5 2 0`",
        ),
        (DOORWAY.replace("7 8", "7 x"), "line 9: expected the numbers of its corners, found `f 1 2 3 4 5 6 7 x`"),
        (DOORWAY.replace("7 8", "7 9"), "a face has a corner that no `v` line gives"),
        (
            DOORWAY.replace("v 6 3 0", "v 6 inf 0"),
            "a corner is at [6, inf, 0], but coordinates must be from -1e9 to 1e9",
        ),
        (format!("v 0 0 0\nf{}", " 1".repeat(10_001)), "a face has more than the limit of 10000 corners"),
        ("version https://git-lfs".into(), "the file has no faces, read as OBJ"),
        (String::new(), "the file is empty"),
    ] {
        assert_eq!(Level::from_obj(text.as_bytes()).unwrap_err().to_string(), expected);
    }
}

#[test]
fn damage_is_survived() {
    assert_damage_is_survived(DOORWAY.as_bytes(), Level::from_obj);
}
