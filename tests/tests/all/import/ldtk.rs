use serde_json::{Value, json};
use smoke_core::{LevelFile, Stops};

use super::{assert_damage_is_survived, no_files, open, plan, resaved};

fn level() -> Value {
    let grid = |name: &str, left: u8, values: &[u8]| {
        json!({
            "__identifier": name, "__type": "IntGrid", "__cWid": 3, "__cHei": values.len() / 3, "__gridSize": 8,
            "__pxTotalOffsetX": left, "__pxTotalOffsetY": 0, "intGridCsv": values, "autoLayerTiles": [{ "px": [0, 0] }],
        })
    };
    let mut entities = grid("Entities", 0, &[]);
    entities["__type"] = "Entities".into();
    let layers = [entities, grid("Collisions", 0, &[1, 0, 2, 1, 1, 3]), grid("Decor", 8, &[0, 0, 1])];
    json!({ "identifier": "Cellar", "iid": "a1", "worldX": 900, "externalRelPath": null, "layerInstances": layers })
}

fn project(level: Value) -> Value {
    let values = json!([{ "value": 1, "identifier": "stone" }, { "value": 2, "identifier": "glass" }, { "value": 3, "identifier": null }]);
    let layers = json!([{ "identifier": "Collisions", "intGridValues": values }]);
    json!({ "jsonVersion": "1.5.3", "defs": { "layers": layers }, "levels": [{ "identifier": "Roof", "layerInstances": [] }, level] })
}

#[test]
fn a_game_chooses_its_walls_by_layer_or_by_value() {
    let files = [("game.ldtk", project(level()).to_string())];
    let (mut file, plan) = (open(&files), |level| plan(Result::unwrap(level), [4, 2], 8.0));
    assert_eq!(plan(file.ldtk("Cellar", "Collisions")), ["#.#.", "###."]);
    assert_eq!(plan(file.ldtk("a1", "stone")), ["#...", "##.."]);
    let mixed = file.ldtk_with("Cellar", |cell| match (cell.layer, cell.name, cell.value) {
        ("Decor", ..) => Some(Stops::Sight),
        (_, "glass", _) => Some(Stops::Smoke),
        (.., value) => (value != 3).then_some(Stops::All),
    });
    assert_eq!(plan(mixed), ["#.=%", "##.."]);
}

#[test]
fn a_level_is_the_same_in_a_world_in_its_own_file_and_however_it_is_saved() {
    let expected = open(&[("game.ldtk", project(level()).to_string())]).ldtk("Cellar", "Collisions");
    let in_a_world = json!({ "levels": [], "worlds": [{ "levels": [level()] }] });
    let apart =
        project(json!({ "identifier": "Cellar", "layerInstances": null, "externalRelPath": "game/Cellar.ldtkl" }));
    for text in [project(level()), in_a_world, apart, level()].map(|file| format!("{file:#}")) {
        for (file, own) in resaved(&text).into_iter().zip(resaved(&format!("{:#}", level()))) {
            assert_eq!(
                open(&[("maps/game.ldtk", file), ("maps/game/Cellar.ldtkl", own)]).ldtk("Cellar", "Collisions"),
                expected
            );
        }
    }
}

#[test]
fn an_error_names_its_cause() {
    let clean = project(level()).to_string();
    let apart = |name: &str| project(json!({ "identifier": "Cellar", "externalRelPath": name })).to_string();
    for (text, expected) in [
        (clean.replace("Cellar", "cellar"), r#"no level is named "Cellar"; the project has "Roof", "cellar""#),
        (clean.replace("Collisions", "Walls"), r#"the layers are "Walls", "Decor", and the values "stone", "glass""#),
        (
            clean.replace("[1,0,2,1,1,3]", "[1]"),
            r#"in the layer "Collisions", there should be 6 cells, and there are 1"#,
        ),
        (clean.replace("intGridCsv", "intGrid"), "before LDtk 0.8"),
        (clean.replace("\"__cWid\":3", "\"__cWid\":2000000000"), "64 million cells"),
        (apart("lost.ldtkl"), "cannot read lost.ldtkl"),
        (apart("../../x.ldtkl"), "outside the game's assets"),
        ("<map/>".into(), "this is not an LDtk project"),
    ] {
        let error = open(&[("game.ldtk", text)]).ldtk("Cellar", "Collisions").unwrap_err();
        assert!(error.message.contains(expected), "{error}");
    }
}

#[test]
fn damage_is_survived() {
    assert_damage_is_survived(project(level()).to_string().as_bytes(), |bytes| {
        LevelFile::open("", |path| if path.is_empty() { Ok(bytes.into()) } else { no_files(path) })?
            .ldtk("Cellar", "Collisions")
    });
}
