//! Maps that mark their walls as real games do, in XML and in JSON, and in each orientation.

use serde_json::{Value, json};
use smoke_core::{Level, LevelFile, Reach, Space, Stops, World};

use super::{assert_damage_is_survived, no_files, open, plan, resaved, stops_at, world_with};

/// Tile 0 is a floor, 1 a wall by its class, 2 a wall by a property, 3 a window, 4 a slope up to the right, and 5 a ledge.
const TILESET: &str = r#"<tileset name="dungeon" tilewidth="16" tileheight="16">
 <tile id="0"><properties><property name="solid" type="bool" value="false"/></properties></tile>
 <tile id="1" type="wall"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="2"><properties><property name="solid" type="bool" value="true"/><property name="n" value="3"/></properties></tile>
 <tile id="3" class="window"/>
 <tile id="4" type="slope"><objectgroup><object x="0" y="16"><polygon points="0,0 16,0 16,-8"/></object></objectgroup></tile>
 <tile id="5" type="slope"><objectgroup><object x="0" y="0" width="16" height="4"/></objectgroup></tile>
</tileset>"#;

fn tileset_json() -> Value {
    let shape = |object: Value| json!({ "type": "objectgroup", "objects": [object] });
    let corners = json!([{ "x": 0, "y": 0 }, { "x": 16, "y": 0 }, { "x": 16, "y": -8 }]);
    json!({ "name": "dungeon", "type": "tileset", "tilewidth": 16, "tileheight": 16, "tiles": [
        { "id": 0, "properties": [{ "name": "solid", "type": "bool", "value": false }] },
        { "id": 1, "type": "wall", "objectgroup": shape(json!({ "x": 0, "y": 0, "width": 16, "height": 16 })) },
        { "id": 2, "properties": [{ "name": "solid", "value": true }, { "name": "n", "value": 3 }] },
        { "id": 3, "class": "window" },
        { "id": 4, "type": "slope", "objectgroup": shape(json!({ "x": 0, "y": 16, "polygon": corners })) },
        { "id": 5, "type": "slope", "objectgroup": shape(json!({ "x": 0, "y": 0, "width": 16, "height": 4 })) },
    ] })
}

fn xml(attributes: &str, layers: &str) -> [(&'static str, String); 2] {
    let tileset = r#"<tileset firstgid="10" source="../art/dungeon.tsx"/>"#;
    let map = format!("<map {attributes} tilewidth=\"16\" tileheight=\"16\">\n{tileset}\n{layers}\n</map>");
    [("assets/maps/a.tmx", map), ("assets/art/dungeon.tsx", TILESET.into())]
}

fn layer(attributes: &str, columns: usize, tiles: &str) -> String {
    let rows = tiles.split(',').count() / columns;
    format!(r#"<layer {attributes} width="{columns}" height="{rows}"><data encoding="csv">{tiles}</data></layer>"#)
}

/// Two layers with no name, and objects.
fn castle() -> [(&'static str, String); 2] {
    let objects = r#"<objectgroup name="Things">
        <object name="gate" x="0" y="32" width="16" height="16"/>
        <object type="wall" x="16" y="32" width="16" height="16"/>
        <object x="32" y="32" width="16" height="16"><properties><property name="solid" value="1"/></properties></object>
        <object gid="11" x="48" y="48" width="16" height="16"/>
    </objectgroup>"#;
    xml("", &(layer("", 4, "10,11,12,13,10,10,10,10") + &layer("", 4, "0,0,0,0,11,0,0,12") + objects))
}

fn castle_json(tileset: Value) -> String {
    let tiles = |data: Value| json!({ "type": "tilelayer", "name": "", "width": 4, "height": 2, "data": data });
    let mut packed = tiles("AAAAAAAAAAAAAAAAAAAAAAsAAAAAAAAAAAAAAAwAAAA=".into());
    packed["encoding"] = "base64".into();
    let square = |x: u8, mut more: Value| {
        (more["x"], more["width"], more["height"]) = (x.into(), 16.into(), 16.into());
        more
    };
    let objects = [
        square(0, json!({ "y": 32, "name": "gate", "type": "" })),
        square(16, json!({ "y": 32, "type": "wall" })),
        square(32, json!({ "y": 32, "properties": [{ "name": "solid", "value": 1 }] })),
        square(48, json!({ "y": 48, "gid": 11 })),
    ];
    let things = json!({ "type": "objectgroup", "name": "Things", "objects": objects });
    let layers = json!([tiles(json!([10, 11.0, 12, 13, 10, 10, 10, 10])), { "type": "imagelayer" }, packed, things]);
    format!(
        "{:#}",
        json!({ "type": "map", "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": layers })
    )
}

#[test]
fn a_game_chooses_its_walls_by_layer_number_class_property_or_name() {
    let files = castle();
    let (mut file, plan) = (open(&files), |level| plan(Result::unwrap(level), [4, 3], 16.0));
    assert_eq!(plan(file.tiled("")), ["####", "####", "...."]);
    assert_eq!(plan(file.tiled("wall")), [".#..", "#...", ".#.#"]);
    assert_eq!(plan(file.tiled("solid")), ["..#.", "...#", "..#."]);
    assert_eq!(plan(file.tiled("gate")), ["....", "....", "#..."]);
    assert_eq!(plan(file.tiled("slope")), ["...."; 3]);
    assert_eq!(plan(file.tiled_with(|it| it.layer_index == 1)), ["....", "#..#", "...."]);
    assert_eq!(
        plan(file.tiled_with(|it| it.gid == Some(13) || it.property("n") == Some("3"))),
        ["..##", "...#", "...."]
    );
    let mixed = file.tiled_with(|piece| match (piece.tileset, piece.tile, piece.class()) {
        (_, _, "window") => Some(Stops::Smoke),
        ("dungeon", Some(2), _) => Some(Stops::Sight),
        _ => (piece.has_shapes && piece.object.is_none()).then_some(Stops::All),
    });
    assert_eq!(plan(mixed.clone()), [".#%=", "#..%", "...."]);
    assert_eq!(plan(mixed.clone().map(|level| level.with_stops(Stops::Smoke))), [".===", "=..=", "...."]);

    let mut world = World::new(Space::YDown);
    let level = world.add_level(mixed.unwrap()).unwrap();
    world.set_tile(level, [1, 0], false);
    let world = World::load(&world.save()).unwrap();
    assert_eq!([24.0, 40.0, 56.0].map(|x| stops_at(&world, [x, 8.0])), [[false; 2], [false, true], [true, false]]);
    assert!(file.tiled("Solid").unwrap_err().message.contains("Nor does any object, class or property have that name"));
}

#[test]
fn json_of_any_age_and_however_it_is_saved_gives_what_xml_does() {
    let mut embedded = tileset_json();
    embedded["firstgid"] = 10.into();
    let mut old = embedded.clone();
    let tiles = embedded["tiles"].as_array().unwrap().iter();
    old["tiles"] = tiles
        .map(|tile| (tile["id"].to_string(), json!({ "type": tile["type"], "objectgroup": tile["objectgroup"] })))
        .collect();
    old["tileproperties"] = json!({ "0": { "solid": false }, "2": { "solid": true } });
    let apart = ["../art/dungeon.tsj", "../art/dungeon.tsx"].map(|source| json!({ "firstgid": 10, "source": source }));
    for map in [embedded, old].into_iter().chain(apart).map(castle_json) {
        for (map, tileset) in resaved(&map).into_iter().zip(resaved(&format!("{:#}", tileset_json()))) {
            let files = [
                ("assets/maps/a.tmj", map),
                ("assets/art/dungeon.tsj", tileset),
                ("assets/art/dungeon.tsx", TILESET.into()),
            ];
            for name in ["", "wall", "solid", "gate", "Things"] {
                assert_eq!(open(&files).tiled(name).unwrap(), open(&castle()).tiled(name).unwrap(), "{name}");
            }
        }
    }
}

#[test]
fn a_tiles_own_shapes_are_its_walls_however_it_is_flipped() {
    let [across, down, diagonal] = [31, 30, 29].map(|bit| 1_u32 << bit);
    let tiles = [14, 14 | across, 14 | down, 15 | diagonal | across, 15].map(|it| it.to_string()).join(",");
    let stretched = format!(
        r#"<objectgroup name="a"><object gid="{}" x="80" y="32" width="16" height="32"/></objectgroup>"#,
        14 | across
    );
    let files = xml("", &(layer(r#"name="a""#, 5, &tiles) + &stretched));
    let world = world_with(open(&files).tiled("a").unwrap(), Space::YDown);
    let surface = |x: f32| world.raycast([x, -9.0], [x, 99.0]).map(|hit| hit.point.y.round());
    let expected = [Some(14.0), Some(10.0), Some(10.0), Some(14.0), Some(0.0), None, Some(0.0), Some(20.0)];
    assert_eq!([4.0, 12.0, 20.0, 28.0, 44.0, 52.0, 62.0, 84.0].map(surface), expected);
    let underside = |x: f32| world.raycast([x, 30.0], [x, -9.0]).map(|hit| hit.point.y.round());
    assert_eq!([36.0, 44.0, 62.0, 70.0].map(underside), [2.0, 6.0, 16.0, 4.0].map(Some));
    assert_eq!(plan(open(&files).with_whole_tiles(true).tiled("a").unwrap(), [6, 1], 16.0), ["######"]);
}

#[test]
fn an_isometric_map_gives_its_ground_plane() {
    let pillar = r#"<objectgroup name="a"><object x="48" y="0" width="16" height="32"/><object gid="10" x="16" y="48" width="32" height="50"/></objectgroup>"#;
    let mut files = xml(
        r#"orientation="isometric""#,
        &(layer(r#"name="a""#, 2, "10,0,0,11") + &layer(r#"name="a" offsetx="16" offsety="24""#, 1, "10") + pillar),
    );
    files[0].1 = files[0].1.replace("tilewidth=\"16\"", "tilewidth=\"32\"");
    // A diamond at the foot of a tall picture is just its cell, in the picture's pixels or on an isometric grid.
    for (grid, shape) in [
        ("", r#"<object x="16" y="34"><polygon points="0,0 16,8 0,16 -16,8"/></object>"#),
        (r#"<grid orientation="isometric" width="32" height="16"/>"#, r#"<object width="16" height="16"/>"#),
    ] {
        files[1].1 = format!(
            r#"<tileset tilewidth="32" tileheight="50">{grid}<tile id="1"><objectgroup>{shape}</objectgroup></tile></tileset>"#
        );
        let level = open(&files).tiled("a").unwrap();
        let world = world_with(level.clone(), Space::YDown);
        let met = |from: [f32; 2], to: [f32; 2]| world.raycast(from, to).unwrap().point.truncate().round().to_array();
        assert_eq!([met([8.0, 20.0], [40.0, 20.0]), met([20.0, 40.0], [20.0, 0.0])], [[16.0, 20.0], [20.0, 32.0]]);
        assert_eq!(plan(level, [4, 3], 16.0), ["#..#", if grid.is_empty() { "..##" } else { ".###" }, "#..."]);
    }
}

#[test]
fn staggered_and_hexagonal_cells_are_closed_and_have_no_wall_between_neighbours() {
    for (orientation, axis, index) in
        (0..8).map(|it| (["staggered", "hexagonal"][it % 2], ["y", "x"][it / 2 % 2], ["odd", "even"][it / 4]))
    {
        let attributes =
            format!(r#"orientation="{orientation}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="8""#);
        let is_solid = |column: usize, row: usize| (column * 7 + row * 3) % 5 < 3;
        let tiles: Vec<_> = (0..25).map(|it| if is_solid(it % 5, it / 5) { "10" } else { "0" }).collect();
        let world =
            world_with(open(&xml(&attributes, &layer("", 5, &tiles.join(",")))).tiled("").unwrap(), Space::YDown);
        let middle = |cell: usize| {
            let [along, row] = if axis == "y" { [cell % 5, cell / 5] } else { [cell / 5, cell % 5] };
            let shift = if (row % 2 == 1) == (index == "odd") { 8.0 } else { 0.0 };
            let place = [
                16.0 * along as f32 + shift + 8.0,
                row as f32 * if orientation == "staggered" { 8.0 } else { 12.0 } + 8.0,
            ];
            glam::Vec2::from(if axis == "y" { place } else { [place[1], place[0]] })
        };
        let reach = if orientation == "staggered" { 12.0 } else { 16.5 };
        for (a, b) in (0..625).map(|it| (it / 25, it % 25)).filter(|&(a, b)| middle(a).distance(middle(b)) < reach) {
            let are_alike = is_solid(a % 5, a / 5) == is_solid(b % 5, b / 5);
            assert_eq!(world.visibility(middle(a), middle(b)) == 1.0, are_alike, "{attributes} {a} {b}");
        }
    }
}

#[test]
fn a_tileset_that_the_walls_hang_on_must_be_there_and_within_reach() {
    let [map, _] = castle();
    let lost = [map.clone()];
    assert!(open(&lost).tiled("wall").unwrap_err().message.contains("cannot read assets/art/dungeon.tsx"));
    assert!(open(&lost).tiled("").unwrap_err().message.contains("cannot read assets/art/dungeon.tsx"));
    assert!(open(&lost).with_whole_tiles(true).tiled_with(|piece| piece.gid == Some(11)).is_ok());

    for name in ["//host/x.tsx", "/etc/x.tsx", "../../../x.tsx", "https://host/x.tsx"] {
        let template = format!(r#"<objectgroup name="a"><object template="{name}"/></objectgroup>"#);
        for text in [map.1.replace("../art/dungeon.tsx", name), xml("", &template)[0].1.replace("source", "unused")] {
            let only_the_map =
                |path: &str| Some(text.clone().into()).filter(|_| path == map.0).ok_or_else(|| panic!("{path}"));
            let error = LevelFile::open(map.0, only_the_map).unwrap().tiled("wall").unwrap_err();
            assert!(error.message.contains(name), "{error}");
            _ = Level::from_tiled(text.as_bytes(), "wall", |path| panic!("{path}"));
        }
    }
    let outside = [("maps/a.tmx", map.1), ("art/dungeon.tsx", TILESET.into())];
    assert!(open(&outside).tiled("wall").unwrap_err().message.contains("outside the game's assets"));
    assert!(open(&outside).with_reach(Reach::Folder("".into())).tiled("wall").is_ok());
}

#[test]
fn damage_is_survived() {
    let mut tileset = tileset_json();
    tileset["firstgid"] = 10.into();
    let embedded = |attributes: &str| {
        let layers = layer("", 3, "14,2684354575,11,0,12,13")
            + r#"<objectgroup><object gid="14" x="5" rotation="30"/></objectgroup>"#;
        let tileset = TILESET.replace("name=\"dungeon\"", "firstgid=\"10\"");
        format!(
            r#"<map {attributes} tilewidth="16" tileheight="8" hexsidelength="4" skewx="2">{tileset}{layers}</map>"#
        )
    };
    let maps = ["isometric", "hexagonal", "oblique"].map(|it| embedded(&format!("orientation=\"{it}\"")));
    for text in maps.into_iter().chain([castle_json(tileset)]) {
        assert_damage_is_survived(text.as_bytes(), |bytes| {
            let read = |path: &str| if path.is_empty() { Ok(bytes.into()) } else { no_files(path) };
            LevelFile::open("", read)?.tiled_with(|piece| piece.class() != "window")
        });
    }
}
